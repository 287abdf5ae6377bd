"""The sliders that describe a unit: how each reads, and what moving it asks for."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from ...i18n import N_, Language, _, language
from ...rules.bases import USUAL_BASES, Base
from ...rules.geometry import Point
from ..activity import Choice, Row, Slider, Tabs, Text, Value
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
SLIDERS = {prefix + name: (index, name) for index, prefix in enumerate(PREFIXES) for name in TITLES}
NONE = "none"
REACH = 600  # mm each way that a slider can move a unit


class UnitSliders(Tool[ExplorerState]):
    def __init__(self, names: Collection[str]) -> None:
        self.groups = [[name for name in TITLES if prefix + name in names] for prefix in PREFIXES]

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


def _moved(request: UnitRequest, name: str, value: Value) -> UnitRequest:
    if name == "base":
        return replace(request, base=Base.parse(value))
    if name == "character":
        return replace(request, character=None if value == NONE else Base.parse(value))
    number = int(value)
    match name:
        case "last_rank":
            return replace(request, last_rank=None if number >= len(request.unit.formation.rear_room) else number)
        case "place":
            ends = {1: "left", _place(request, name).most: "right"}
            return replace(request, place=ends.get(number, number))
        case "x":
            return replace(request, centre=Point(number, request.unit.centre.y))
        case "y":
            return replace(request, centre=Point(request.unit.centre.x, number))
    return replace(request, **{name: number})  # type: ignore[arg-type]  # the rest are counts, or the facing


def _slider(request: UnitRequest, kind: str, name: str) -> Slider | Choice:
    title, unit, first = _(TITLES[kind]), request.unit, request.first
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
            return Choice(name, title, request.base.spelling, _bases(first.base, language()))
        case "character":
            own = first.characters[0].base if first.characters else first.base
            options = ((_("none"), NONE), *_bases(own, language()))
            value = request.character.spelling if request.character and not lone else NONE
            return Choice(name, title, value, options, disabled=lone)
        case "place":
            return _place(request, name)
        case "facing":
            return Slider(name, title, round(unit.facing) % 360, 0, 359, disabled=lone)
    now, start = (unit.centre.x, first.centre.x) if kind == "x" else (unit.centre.y, first.centre.y)
    return Slider(name, title, round(now), round(min(start - REACH, now)), round(max(start + REACH, now)))


def _place(request: UnitRequest, name: str) -> Slider:
    """Make the slider for the character's place. It is no `Choice`, because a browser keeps a choice's first length."""
    title, unit = _(TITLES["place"]), request.unit
    if not unit.characters or request.refusal:
        return Slider(name, title, 2, 1, 2, disabled=True, readout=False)
    place = unit.formation.places[0]
    if not place.is_beside:
        at, last, where = place.files.start, unit.files - len(place.files) + 1, _("file {n}", n=place.files.start)
    elif place.box.left < 0:
        at, last, where = 1, 2, _("left")
    else:
        at, last, where = 2, 2, _("right")
    return Slider(name, f"{title}: {where}", at, 1, last, disabled=last == 1, readout=False)


@lru_cache(maxsize=32)
def _bases(own: Base, _lang: Language) -> tuple[tuple[str, Value], ...]:
    bases = sorted({*USUAL_BASES, own}, key=lambda base: (base.is_round, base.width, base.depth))
    return tuple((str(base), base.spelling) for base in bases)
