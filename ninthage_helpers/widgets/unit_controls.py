"""The sliders that describe one unit, and the legal unit nearest to what they ask for."""

from collections.abc import Collection
from typing import Any

from ..errors import RuleError
from ..i18n import N_, _
from ..rules.bases import USUAL_BASES, Base
from ..rules.formation import Character
from ..rules.units import Unit
from .controls import choice, follow, slider

NAMES = {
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
NONE = "none"
REACH = 600  # mm each way that a unit can be moved


class UnitControls:
    """Remembers what was asked for, so that a slider which had to follow another returns when it can.

    The character's sliders describe the unit's first character; any others stay as they are.
    """

    def __init__(self, unit: Unit, names: Collection[str]) -> None:
        self.first = self.unit = unit
        self.problem = ""  # the rule that the sliders break, if any
        self.refused: Base | None = None  # the base of a character who cannot join
        self._movable = "x" in names or "y" in names
        self.reset()
        self.controls = {name: self._control(name) for name in NAMES if name in names}

    def reset(self) -> None:
        unit, leader = self.first, next(iter(self.first.characters), None)
        self.wish: dict[str, Any] = {
            "models": unit.models - len(unit.characters),
            "ranks": unit.ranks,
            "files": unit.files,
            "last_rank": None if unit._rear_files == unit._rear_room else unit.last_rank,
            "base": unit.base.spelling,
            "character": leader.base.spelling if leader else NONE,
            "place": (leader.file or leader.side) if leader else "right",
            "facing": unit.facing,
            "centre": unit.centre if self._movable or unit.centre != unit._box.middle else None,
        }

    def moved(self, name: str, value: Any) -> None:
        if name == "last_rank" and value == self.controls[name].max:
            value = None  # full, and stays so
        elif name == "place":
            value = {1: "left", self.controls[name].max: "right"}.get(value, value)
        elif name in ("x", "y"):
            start = getattr(self.first.centre, name)
            within = min(max(value, round(start) - REACH), round(start) + REACH)
            name, value = "centre", self.wish["centre"]._replace(**{name: within})
        self.wish[name] = value

    def toggle(self, file: int, _point: object) -> None:
        """Take the last rank's model in a file away, or put it back. The rank is never left empty."""
        unit, left = self.unit, set(self.unit._rear_files) ^ {file}
        if left or len(unit._rear_room) < unit.files:
            self.wish["last_rank"] = tuple(sorted(left))

    def settle(self) -> None:
        """Form the unit, without characters who cannot join it."""
        self.problem, self.refused = "", None
        base, others = Base.parse(self.wish["base"]), self.first.characters[1:]
        leader = None if self.wish["character"] == NONE else Base.parse(self.wish["character"])
        try:
            self.unit = self._form(base, [self._character(leader, base), *others] if leader else others)
        except RuleError as error:
            self.problem, self.refused = str(error), leader
            try:
                self.unit = self._form(base, others)
            except RuleError:
                self.unit = self._form(base, (), most=20)

    def _form(self, base: Base, characters: Collection[Character], most: int | None = None) -> Unit:
        wish = self.wish
        ranks, files = (1 if base.is_round else min(wish[key], most or wish[key]) for key in ("ranks", "files"))
        where = {"name": self.first.name, "centre": wish["centre"], "facing": wish["facing"]}
        if "models" in self.controls and not base.is_round:
            return Unit.from_models(max(wish["models"], 1), files, base, characters)._with(**where)
        full = Unit(ranks, files, None, base, characters, **where)
        last, room = wish["last_rank"], full._rear_room
        if last is None or ranks == 1:
            return full
        least = int(len(room) == files)
        if isinstance(last, tuple):
            return full._with(last_rank=[file for file in last if file in room] or least)
        return full._with(last_rank=min(max(last, least), len(room)))

    def _character(self, base: Base, troops: Base) -> Character:
        place, span = self.wish["place"], base.covers(troops)
        if not isinstance(place, int):
            return Character(base, side=place)
        files = self.wish["files"]
        if span and "models" in self.controls:
            files = min(files, self.wish["models"] + span[0])
        if span and place <= files - span[0] + 1:
            return Character(base, file=place)
        return Character(base, side="left" if place == 1 else "right")

    def follow(self) -> None:
        unit, control, lone = self.unit, self.controls.get, self.unit.base.is_round
        follow(control("models"), value=unit.models - len(unit.characters), disabled=lone)
        follow(control("ranks"), value=unit.ranks, disabled=lone)
        follow(control("files"), value=unit.files, disabled=lone)
        follow(control("facing"), value=round(unit.facing) % 360, disabled=lone)
        follow(control("x"), value=round(unit.centre.x))
        follow(control("y"), value=round(unit.centre.y))
        follow(control("base"), value=self.wish["base"])
        follow(control("character"), value=self.wish["character"])
        most = len(unit._rear_room)
        least = most if unit.ranks == 1 else int(most == unit.files)
        follow(control("last_rank"), (least, most), value=len(unit._rear_files), disabled=least == most)
        if self.wish["character"] == NONE or self.refused:
            return follow(control("place"), description=_(NAMES["place"]), disabled=True)
        place = unit._places[0]
        if place.files:
            at, last, where = place.files.start, unit.files - len(place.files) + 1, _("file {n}", n=place.files.start)
        else:
            at, last, where = (1, 2, _("left")) if place.box.left < 0 else (2, 2, _("right"))
        return follow(
            control("place"), (1, last), value=at, description=f"{_(NAMES['place'])}: {where}", disabled=last == 1
        )

    def _control(self, name: str) -> Any:
        title, wish = _(NAMES[name]), self.wish.get(name, 0)
        if name in ("base", "character"):
            own = [] if wish == NONE else [Base.parse(wish)]
            bases = sorted({*USUAL_BASES, *own}, key=lambda base: (base.is_round, base.width, base.depth))
            options = [(_("none"), NONE)] * (name == "character") + [(str(base), base.spelling) for base in bases]
            return choice(title, options, wish)
        if name == "place":  # a SelectionSlider would read better, but a browser keeps its first number of options
            return slider(title, 2, 1, 2, readout=False)
        if name in ("x", "y"):
            start = round(getattr(self.first.centre, name))
            return slider(title, start, start - REACH, start + REACH)
        if name == "facing":
            return slider(title, wish, 0, 359)
        if name == "last_rank":
            return slider(title, 1, 1, 1)
        return slider(title, wish, 1, max(wish, 80 if name == "models" else 20))
