"""The fields of the selected thing on a free table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from shapely.affinity import rotate, scale, translate

from ....drawing.shapes import around
from ....errors import InputError
from ....i18n import N_, _
from ....rules.bases import Base
from ....rules.formation import Character
from ....rules.geometry import INCH, Point, as_point, count, is_within
from ....rules.terrain import Terrain
from ....rules.units import LEVELS, Unit, level_of
from ....scenes.marks import Anchor, standing_at
from ....scenes.scene import Scene
from ....words.sight import height_name
from ...activity import Field, Menu, Row, Value
from ..explorer import Tool
from ..main_tools import KIND_TITLES
from ..unit_request import character_in_file, fitted_last_rank
from ..unit_sliders import TITLES
from .state import FreeTableState, name_of
from .things import thing_at

# The hidden fields read these.
BLANK_UNIT = Unit()
BLANK_TERRAIN = Terrain([(0, 0), (1, 0), (0, 1)])


class FieldsTool(Tool[FreeTableState]):
    """These are the typed fields of the selected thing.

    The fields for the other sort of thing are there too, but hidden.
    """

    def rows(self, state: FreeTableState) -> Iterator[Row]:
        thing = None if state.selected is None else thing_at(state.scene, state.selected)
        unit = thing if isinstance(thing, Unit) else BLANK_UNIT
        terrain = thing if isinstance(thing, Terrain) else BLANK_TERRAIN
        x, y = _place(thing or unit, state.anchor)
        common = [
            Field("name", _("Name"), "" if state.selected is None else name_of(state.scene, state.selected)),
            Field("x", _("From the left edge, inches"), round(x / INCH, 2), 0.5),
            Field("y", _("From the near edge, inches"), round(y / INCH, 2), 0.5),
        ]
        yield from (replace(row, hidden=thing is None) for row in common)
        yield from (replace(row, hidden=thing is not unit) for row in _of_unit(unit, state))
        yield from (replace(row, hidden=thing is not terrain) for row in _of_terrain(terrain))

    def moved(self, state: FreeTableState, control: str, value: Value) -> FreeTableState:
        if control == "anchor":
            return replace(state, anchor=str(value))
        if state.selected is None:
            return state
        thing = thing_at(state.scene, state.selected)
        if isinstance(thing, Unit):
            return _with_unit_edited(state, state.selected, control, value)
        terrain_pieces = list(state.scene.terrain)
        index = state.selected - len(state.scene.pieces)
        terrain = _terrain_edited(thing, control, value)
        name = terrain.name if control == "name" else terrain_pieces[index].name
        terrain_pieces[index] = replace(terrain_pieces[index], terrain=terrain, name=name)
        return state.with_scene(terrain=tuple(terrain_pieces))

    def shown(self, state: FreeTableState, scene: Scene, caption: str) -> tuple[Scene, str]:
        """Until there is a question, put the selected unit's models and height in the caption."""
        if state.question.unit is not None or state.selected is None or state.selected >= len(scene.pieces):
            return scene, caption
        name, unit = name_of(scene, state.selected), state.unit(state.selected)
        height = height_name(level_of(unit.height))
        return scene, _("{name}. Models: {n}. Height: {height}.", name=name, n=unit.models, height=height)


def _place(thing: Unit | Terrain, anchor: str) -> Point:
    if isinstance(thing, Terrain):
        return around(thing.points).middle
    return thing.centre if thing.base.is_round else Anchor("", anchor).on(thing)


def _of_unit(unit: Unit, state: FreeTableState) -> list[Field | Menu]:
    heroes = ", ".join(each.base.spelling for each in unit.characters)
    heights = tuple((f"{level} · {height_name(level)}", level) for level in LEVELS)
    return [
        Menu(
            "anchor",
            _("Point measured"),
            state.anchor,
            ((_("its centre"), "centre"), (_("its front left corner"), "front_left")),
        ),
        Field("facing", _(TITLES["facing"]), round(unit.facing, 1), 5),
        Field("ranks", _(TITLES["ranks"]), unit.ranks),
        Field("files", _(TITLES["files"]), unit.files),
        Field("last_rank", _(TITLES["last_rank"]), len(unit.formation.rear_files)),
        Field("base", _("Base, as 25x50 or 60 round"), unit.base.spelling),
        Field("characters", _("Characters, as 25x25, 40x40"), heroes),
        Menu("height", _("Height"), level_of(unit.height), heights),
        Menu("player", _("Player"), unit.player or 0, (("—", 0), ("1", 1), ("2", 2))),
    ]


def _of_terrain(terrain: Terrain) -> list[Field | Menu]:
    box, titles = around(terrain.points), KIND_TITLES | {"impassable": N_("impassable, as a house is")}
    return [
        Menu("kind", _("Kind of terrain"), terrain.kind, tuple((_(title), kind) for kind, title in titles.items())),
        Field("width", _("Width, inches"), round(box.width / INCH, 2), 0.5),
        Field("depth", _("Depth, inches"), round(box.height / INCH, 2), 0.5),
        Field("turn", _("Turn it by, °"), 0, 15),
    ]


def _with_unit_edited(state: FreeTableState, index: int, control: str, value: Value) -> FreeTableState:
    """Apply one typed field to a unit, and keep the point that its place is measured to where it is."""
    unit = state.unit(index)
    at = _place(unit, state.anchor)
    match control:
        case "name":
            state = state.with_piece(index, names="")  # The translations were those of the old name.
            unit = replace(unit, name=str(value).strip()[:60])
        case "player":
            state = state.with_piece(index, colour=None)  # It takes its player's colour.
            unit = replace(unit, player=int(value) or None)
        case "height":
            unit = replace(unit, height=int(value))
        case "x" | "y":
            at = as_point(at._replace(**{control: float(value) * INCH}))
        case "facing":
            unit = unit.placed(facing=float(value))
        case "base":
            unit = _rebased(unit, Base.parse(value) if unit.base.is_round else _square(str(value)))
        case "characters":
            unit = _reformed(unit, characters=_characters(unit, str(value)))
        case "last_rank":
            unit = _reformed(unit, last_rank=int(value))
        case "ranks" | "files":
            unit = _reformed(unit, **{control: count(_(TITLES[control]), int(value))})
    return state.with_placed(index, standing_at(unit, "centre" if unit.base.is_round else state.anchor, at))


def _rebased(unit: Unit, base: Base) -> Unit:
    if base.is_round:  # A round base is always a unit of one model.
        return _reformed(unit, base=base, ranks=1, files=1, characters=())
    return _reformed(unit, base=base)


def _reformed(unit: Unit, **changes: Any) -> Unit:
    """Change a unit's formation. A short last rank and a character's file give way if they no longer fit."""
    last_rank = changes.pop("last_rank", None if unit.formation.is_full else unit.last_rank)
    troops, files = changes.get("base", unit.base), changes.get("files", unit.files)
    changes["characters"] = tuple(
        character_in_file(each.base, each.file, troops, files) if each.file else each
        for each in changes.get("characters", unit.characters)
    )
    full = replace(unit, last_rank=None, **changes)  # type: ignore[arg-type]  # Unit takes more than it keeps.
    return replace(full, last_rank=fitted_last_rank(last_rank, full))  # type: ignore[arg-type]


def _square(typed: str) -> Base:
    """Read a base, and take one number alone for the side of a square."""
    return Base.parse(f"{typed}x{typed}" if typed.strip().isdigit() else typed)


def _characters(unit: Unit, typed: str) -> tuple[Character, ...]:
    """Read a list of characters' bases. A character who was already in the unit keeps their place."""
    before = {(nth, each.base): each for nth, each in enumerate(unit.characters)}
    bases = [_square(word) for word in re.split(r"[;,](?!\d\b)", typed) if word.strip()]
    return tuple(before.get((nth, base)) or Character(base) for nth, base in enumerate(bases))


def _terrain_edited(terrain: Terrain, control: str, value: Value) -> Terrain:
    if control in ("name", "kind"):
        return replace(terrain, **{control: str(value).strip()[:60]})  # type: ignore[arg-type]
    outline, box, mm = terrain.outline, around(terrain.points), float(value) * INCH
    if control in ("width", "depth") and not is_within(value, 0.1, 1000):
        raise InputError(_("Terrain is from 0.1 to 1,000 inches across."))
    changed = {
        "x": lambda: translate(outline, mm - box.middle.x, 0),
        "y": lambda: translate(outline, 0, mm - box.middle.y),
        "width": lambda: scale(outline, mm / box.width, 1),
        "depth": lambda: scale(outline, 1, mm / box.height),
        "turn": lambda: rotate(outline, -float(value)),
    }[control]()
    return replace(terrain, points=tuple(map(as_point, changed.exterior.coords[:-1])))
