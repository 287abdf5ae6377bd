"""The sliders that describe a unit: how each reads, and what moving it asks for."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ..controls import Choice, Row, Slider, Tabs, Text, Value
from ..i18n import N_, Language, _, language
from ..rules import USUAL_BASES, Base, Unit
from ..words.units import about_change, is_like_figure_1
from .explorer import ExplorerState, Tool
from .unit_request import LARGEST, UnitRequest

TITLES = {
    "models": N_("Ordinary models"),
    "ranks": N_("Ranks"),
    "files": N_("Files"),
    "last_rank": N_("Models in the last rank"),
    "base": N_("Troops' base"),
    "character": N_("Character's base"),
    "place": N_("Character's place"),
    "facing": N_("Facing, °"),
    "x": N_("Left or right, mm"),
    "y": N_("Down or up, mm"),
}
PREFIXES = ("", "enemy_")  # The names of the first and the second unit's sliders start with these.
BOTH = [*zip((0, 1), ("unit", "enemy"), PREFIXES, strict=True)]  # each of the two units, with its name and prefix
LATER_TITLES = {"character": N_("Base of character {n}"), "place": N_("Place of character {n}")}
# Each of a unit's sliders has a kind, and the index of the character that it is for.
OF_A_UNIT = {name: (name, 0) for name in TITLES} | {
    f"{name}_{n + 1}": (name, n) for n in (1, 2, 3) for name in LATER_TITLES
}
SLIDERS = {prefix + name: (index, name) for index, prefix in enumerate(PREFIXES) for name in OF_A_UNIT}
NONE = "none"
REACH = 600  # mm each way that a slider can move a unit


def for_every_character(names: Sequence[str], units: Sequence[Unit]) -> list[str]:
    """Give each later character the sliders that the first has, and drop those for a character that is not there."""
    later = {
        prefix + name: n < len(unit.characters) and (prefix + kind in names or prefix + name in names)
        for prefix, unit in zip(PREFIXES, units, strict=False)
        for name, (kind, n) in OF_A_UNIT.items()
        if n
    }
    return [name for name in dict.fromkeys([*names, *later]) if later.get(name, True)]


class UnitSliders(Tool[ExplorerState]):
    def __init__(self, names: Collection[str]) -> None:
        in_order = sorted(OF_A_UNIT, key=lambda name: OF_A_UNIT[name][0] in ("facing", "x", "y"))
        self.groups = [[name for name in in_order if prefix + name in names] for prefix in PREFIXES]

    def rows(self, state: ExplorerState) -> Iterator[Row]:
        groups = tuple(
            tuple(_slider(request, name, prefix + name) for name in names)
            for request, names, prefix in zip(state.requests, self.groups, PREFIXES, strict=False)
        )
        titles = (_("Your unit"), _("The enemy"))
        if not self.groups[1]:
            yield from groups[0]
        elif sum(map(len, groups)) > 7:
            yield Tabs(titles, groups)
        else:
            for name, title, group in zip(("unit", "enemy"), titles, groups, strict=True):
                yield from [Text(f"{name}_heading", title, bold=True), *group] if group else ()

    def moved(self, state: ExplorerState, control: str, value: Value) -> ExplorerState:
        index, name = SLIDERS[control]
        return state.with_request(index, _moved(state.requests[index], name, value))

    def caption_after(self, state: ExplorerState, control: str) -> str:
        scene, request, (kind, wish) = state.scene, state.requests[0], OF_A_UNIT[SLIDERS[control][1]]
        is_alone = len(scene.pieces) == 1 and not scene.marker and not scene.questions
        if not (is_alone and is_like_figure_1(scene.pieces[0].show)) or request.refusal or request.base.is_round:
            return ""
        return about_change(request.unit, kind, request.index_of(wish), scene.edition)


def _moved(request: UnitRequest, slider: str, value: Value) -> UnitRequest:
    name, wish = OF_A_UNIT[slider]
    if name == "base":
        return replace(request, base=Base.parse(value))
    if name == "character":
        return request.wishing(wish, base=None if value == NONE else Base.parse(value))
    number = int(value)
    match name:
        case "last_rank":
            return replace(request, last_rank=None if number >= len(request.unit.formation.rear_room) else number)
        case "place":
            ends = {1: "left", _place_of(request, wish)[1]: "right"}
            return request.wishing(wish, place=ends.get(number, number))
        case "x" | "y":
            return replace(request, centre=request.unit.centre._replace(**{name: number}))
    return replace(request, **{name: number})  # type: ignore[arg-type]  # the rest are counts, or the facing


def _slider(request: UnitRequest, slider: str, name: str) -> Slider | Choice:
    kind, wish = OF_A_UNIT[slider]
    title = _(LATER_TITLES[kind], n=wish + 1) if wish else _(TITLES[kind])
    unit, first = request.unit, request.first
    lone = unit.base.is_round
    match kind:
        case "models":
            most = max(first.models - len(first.characters), 80)
            return Slider(name, title, max(unit.models - len(unit.characters), 1), 1, most, disabled=lone)
        case "ranks":
            return Slider(name, title, unit.ranks, 1, max(first.ranks, unit.ranks, LARGEST), disabled=lone)
        case "files":
            return Slider(name, title, unit.files, 1, max(first.files, LARGEST), disabled=lone)
        case "last_rank":
            most = len(unit.formation.rear_room)
            may_be_empty = most < unit.files  # A character stands in the last rank.
            least = most if unit.ranks == 1 else 0 if may_be_empty else 1
            return Slider(name, title, len(unit.formation.rear_files), least, most, disabled=least == most)
        case "base":
            return Choice(name, title, request.base.spelling, _bases(first.base, language()), as_buttons=False)
        case "character":
            own = first.characters[wish].base if first.characters else first.base
            options = ((_("none"), NONE), *_bases(own, language()))
            waits = lone or bool(wish and not request.characters[0].base)
            base = None if waits else request.characters[wish].base
            return Choice(name, title, base.spelling if base else NONE, options, as_buttons=False, disabled=waits)
        case "place":
            at, last, where = _place_of(request, wish)  # A `Choice` would keep its first length in a browser.
            return Slider(name, title + where, at, 1, last, disabled=last == 1 or not where, readout=False)
        case "facing":
            return Slider(name, title, round(unit.facing) % 360, 0, 359, disabled=lone)
    now, start = (unit.centre.x, first.centre.x) if kind == "x" else (unit.centre.y, first.centre.y)
    return Slider(name, title, round(now), round(min(start - REACH, now)), round(max(start + REACH, now)))


def _place_of(request: UnitRequest, wish: int) -> tuple[int, int, str]:
    """Return the number of a character's place, that of the last place, and the words that end its slider's title."""
    if (index := request.index_of(wish)) is None:
        return 2, 2, ""
    place = request.unit.formation.places[index]
    if place.is_beside:
        return (1, 2, ": " + _("left")) if place.box.left < 0 else (2, 2, ": " + _("right"))
    return place.files.start, request.unit.files - len(place.files) + 1, ": " + _("file {n}", n=place.files.start)


@lru_cache(maxsize=32)
def _bases(own: Base, _lang: Language) -> tuple[tuple[str, Value], ...]:
    bases = sorted({*USUAL_BASES, own}, key=lambda base: (base.is_round, base.width, base.depth))
    return tuple((str(base), base.spelling) for base in bases)
