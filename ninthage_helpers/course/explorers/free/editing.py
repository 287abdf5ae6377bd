"""The fields of the selected thing on a free table."""

import re
from collections.abc import Iterator
from dataclasses import replace

from shapely.affinity import rotate, scale, translate

from ....drawing.shapes import around
from ....errors import InputError
from ....figures.places import Anchor, standing_at
from ....figures.scene import Scene
from ....i18n import N_, _
from ....rules.bases import Base
from ....rules.characters import Character
from ....rules.geometry import INCH, Point, as_point, count, is_within
from ....rules.heights import LEVELS, level_of
from ....rules.terrain import Terrain
from ....rules.units import Unit
from ....words.sight import height_name
from ...controls import Field, Menu, Row, Value
from ..cover import KIND_TITLES
from ..explorer import Tool
from ..unit_sliders import TITLES
from ..wish import Wish
from .state import FreeSetup, name_of
from .things import thing_at

BLANKS = Unit(), Terrain([(0, 0), (1, 0), (0, 1)])  # what the hidden fields read


class Editing(Tool[FreeSetup]):
    def rows(self, state: FreeSetup) -> Iterator[Row]:
        thing = None if state.selected is None else thing_at(state.scene, state.selected)
        unit, terrain = (
            thing if isinstance(thing, Unit) else BLANKS[0],
            thing if isinstance(thing, Terrain) else BLANKS[1],
        )
        x, y = _place(thing or unit, state.anchor)
        common: list[Field | Menu] = [
            Field("name", _("Name"), "" if state.selected is None else name_of(state.scene, state.selected)),
            Field("x", _("From the left edge, inches"), round(x / INCH, 2), 0.5),
            Field("y", _("From the near edge, inches"), round(y / INCH, 2), 0.5),
        ]
        for rows, is_shown in (
            (common, thing),
            (_of_unit(unit, state), thing is unit),
            (_of_terrain(terrain), thing is terrain),
        ):
            yield from (row if is_shown else replace(row, title="") for row in rows)

    def moved(self, state: FreeSetup, control: str, value: Value) -> FreeSetup:
        if control == "anchor" or state.selected is None:
            return replace(state, anchor=str(value)) if control == "anchor" else state
        index, thing = state.selected, thing_at(state.scene, state.selected)
        if isinstance(thing, Unit):
            return _unit_edited(state, index, control, value)
        features, index = list(state.scene.terrain), index - len(state.scene.pieces)
        terrain = _terrain_edited(thing, control, value)
        features[index] = replace(
            features[index], terrain=terrain, name=terrain.name if control == "name" else features[index].name
        )
        return state.with_scene(terrain=tuple(features))

    def shown(self, state: FreeSetup, scene: Scene, caption: str) -> tuple[Scene, str]:
        """Until there is a question, the caption tells what the picture cannot."""
        if state.question.unit is not None or state.selected is None or state.selected >= len(scene.pieces):
            return scene, caption
        name, unit = name_of(scene, state.selected), state.unit(state.selected)
        height = height_name(level_of(unit.height))
        return scene, _("{name}. Models: {n}. Height: {height}.", name=name, n=unit.models, height=height)


def _place(thing: Unit | Terrain, anchor: str) -> Point:
    if isinstance(thing, Terrain):
        return around(thing.points).middle
    return thing.centre if thing.base.is_round else Anchor("", anchor).on(thing)


def _of_unit(unit: Unit, state: FreeSetup) -> list[Field | Menu]:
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


def _unit_edited(state: FreeSetup, index: int, control: str, value: Value) -> FreeSetup:
    """The point that its place is measured to stays where it is."""
    wish, at = state.wishes[index], _place(state.unit(index), state.anchor)
    match control:
        case "name":
            state, wish = (
                state.with_piece(index, names=""),
                replace(wish, first=replace(wish.first, name=str(value).strip()[:60])),
            )
        case "player":
            state, wish = (
                state.with_piece(index, colour=None),
                replace(wish, first=replace(wish.first, player=int(value) or None)),
            )
        case "height":
            wish = replace(wish, first=replace(wish.first, height=int(value)))
        case "x" | "y":
            at = as_point(at._replace(**{control: float(value) * INCH}))
        case "facing":
            wish = replace(wish, facing=float(value))
        case "base":
            wish = replace(wish, base=Base.parse(value) if wish.base.is_round else _square(str(value)))
        case "characters":
            wish = _with_characters(wish, str(value))
        case "last_rank":
            wish = replace(wish, last_rank=None if int(value) >= len(wish.unit.formation.rear_room) else int(value))
        case _:
            wish = replace(wish, **{control: count(_(TITLES[control]), int(value))})  # type: ignore[arg-type]
            Unit(wish.ranks, wish.files)  # refuses too many models, which a wish would quietly cut down
    placed = standing_at(wish.unit, "centre" if wish.base.is_round else state.anchor, at)
    return state.with_wish(index, replace(wish, centre=placed.centre))


def _square(typed: str) -> Base:
    """Here one number alone is the side of a square."""
    return Base.parse(f"{typed}x{typed}" if typed.strip().isdigit() else typed)


def _with_characters(wish: Wish, typed: str) -> Wish:
    """One who is still there keeps their place."""
    unit, before = wish.unit, {(nth, each.base): each for nth, each in enumerate(wish.unit.characters)}
    bases = [_square(word) for word in re.split(r"[;,](?!\d\b)", typed) if word.strip()]
    characters = tuple(before.get((nth, base)) or Character(base) for nth, base in enumerate(bases))
    joined = replace(unit, characters=characters, last_rank=None)  # type: ignore[arg-type]
    return replace(Wish.of(joined, counts_models=False, keeps_centre=True), last_rank=wish.last_rank)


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
