"""The fields of the selected thing on a free table, and reading a number as a player types it from a tape."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...controls import Button, Field, Menu, Row, Text, Value
from ...drawing import ground
from ...errors import InputError
from ...i18n import N_, _
from ...rules import INCH, SCALE, Base, Character, Point, Unit, as_point, checked_height, is_within, on_the_scale
from ...rulings import Terrain
from ...scenes import USUAL_SIZE, Anchor, Figure, Scene, standing_at
from ...words import KIND_TITLES, about_formation, height_name
from ..explorer import Tool
from ..unit_request import character_in_file
from ..unit_sliders import TITLES
from .state import FreeTableState, name_of, opened, size_of_table, with_table
from .things import NOTHING, thing_at, with_terrain

FARTHEST_OFF = 48  # A typed place is at most so many inches beyond all that is on the table.
MOST_TYPED = 100  # models or files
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
        name = "" if state.selected is None else name_of(state.scene, state.selected)
        is_by_corner = state.anchor != "centre" and thing is unit and not unit.base.is_round
        point = _("Front left corner") if is_by_corner else _("Centre")
        anchors = (_("its centre"), "centre"), (_("its front left corner"), "front_left")
        yield Field("name", _("Name"), name, hidden=thing is None)
        yield Field("x", _("{point}: inches from the left", point=point), x / INCH, thing is None)
        yield Field("y", _("{point}: inches from the near edge", point=point), y / INCH, thing is None)
        yield Menu("anchor", _("Point measured"), state.anchor, anchors, hidden=thing is not unit)
        for row in _of_unit(unit, state.files_of(unit), state.scene.edition):
            if isinstance(row, Text):
                yield row if thing is unit else replace(row, text="")
            else:
                yield replace(row, hidden=row.hidden or thing is not unit)
        yield from (replace(row, hidden=thing is not terrain) for row in _of_terrain(terrain))

    def moved(self, state: FreeTableState, control: str, value: Value) -> FreeTableState:
        if control == "anchor":
            return replace(state, anchor=str(value))
        if state.selected is None:
            return state
        thing = thing_at(state.scene, state.selected)
        _check(control, value, state, state.selected)
        if isinstance(thing, Unit):
            return _with_marks_that_fit(_with_unit_edited(state, state.selected, control, value), state.selected)
        terrain = _terrain_edited(thing, control, value)
        renaming = {"name": terrain.name} if control == "name" else {}
        return with_terrain(state, state.selected, terrain=terrain, **renaming)

    def shown(self, state: FreeTableState, scene: Scene, caption: str) -> tuple[Scene, str]:
        """Until there is a question, put the selected unit's models and height in the caption."""
        if state.question.unit is not None or state.selected is None or state.selected >= len(scene.pieces):
            return scene, caption
        name, unit = name_of(scene, state.selected), state.unit(state.selected)
        height = height_name(unit.height, scene.edition)
        return scene, _("{name}. Models: {n}. Height: {height}.", name=name, n=unit.models, height=height)


class TableTool(Tool[FreeTableState]):
    """While nothing is selected, these controls set the table's size, clear it, and bring back what was cleared."""

    def rows(self, state: FreeTableState) -> Iterator[Row]:
        (width, depth), hidden = size_of_table(state.scene) or USUAL_SIZE, state.selected is not None
        yield Field("table_width", _("Table's width, inches"), width / INCH, hidden)
        yield Field("table_depth", _("Table's depth, inches"), depth / INCH, hidden)
        yield Button("clear", _("New empty table"), "edit", once=True, hidden=hidden)
        yield Button("former", _("Bring back the last position"), "edit", once=True, hidden=hidden or not state.former)

    def moved(self, state: FreeTableState, control: str, value: Value) -> FreeTableState:
        if not is_within(value, 6, 240):
            raise InputError(_("A table is from 6 to 240 inches across."))
        size, mm = size_of_table(state.scene) or USUAL_SIZE, float(value) * INCH
        size = size._replace(x=mm) if control == "table_width" else size._replace(y=mm)
        return replace(state, scene=with_table(state.scene, size))

    def pressed(self, state: FreeTableState, button: str) -> FreeTableState:
        if button == "former":
            return state.former or state
        empty = with_table(Scene(edition=state.scene.edition), size_of_table(state.scene) or USUAL_SIZE)
        return replace(opened(Figure((empty,))), anchor=state.anchor)


def _check(control: str, value: Value, state: FreeTableState, index: int) -> None:
    """Refuse a typed value that can only be a slip."""
    scene = state.scene
    if control == "name":
        others = (name_of(scene, each) for each in range(len(scene.pieces) + len(scene.terrain)) if each != index)
        if str(value).strip().casefold() in map(str.casefold, others):
            raise InputError(_("“{name}” is taken. Give each thing a name of its own.", name=str(value).strip()))
    elif control in ("x", "y"):
        box = ground(replace(scene, questions=()))
        least, most = (box.left, box.right) if control == "x" else (box.bottom, box.top)
        if not is_within(value, least / INCH - FARTHEST_OFF, most / INCH + FARTHEST_OFF):
            raise InputError(_("That place is far off the table. Type it in inches."))
    elif control in ("models", "files"):
        if not (is_within(value, 1, MOST_TYPED) and float(value).is_integer()):
            raise InputError(_("“{field}” takes a whole number from 1 to 100.", field=_(TITLES[control])))
    elif control in ("facing", "turn") and not is_within(value, -720, 720):
        raise InputError(_("An angle is from 0 to 360°."))


def _with_marks_that_fit(state: FreeTableState, index: int) -> FreeTableState:
    piece = state.scene.pieces[index]
    marks = tuple(each for each in piece.models if each.are_in(piece.unit))
    if marks == piece.models:
        return state
    notice = _("A marked model is gone, and so is its mark. Undo brings both back.")
    return replace(state.with_piece(index, models=marks), notice=notice)


def _place(thing: Unit | Terrain, anchor: str) -> Point:
    if isinstance(thing, Terrain):
        return thing.centre
    return thing.centre if thing.base.is_round else Anchor("", anchor).on(thing)


def _of_unit(unit: Unit, files: int, edition: int) -> list[Field | Menu | Text]:
    heroes = ", ".join(str(each.base) for each in unit.characters)
    heights = tuple((height_name(each, edition), each) for each in SCALE)
    own = next((on_the_scale(each.height) for each in unit.characters[:1] if each.height is not None), NOTHING)
    return [
        Field("facing", _("Facing, ° clockwise from straight up"), round(unit.facing, 1)),
        Field("models", _(TITLES["models"]), unit.models - len(unit.characters)),
        Field("files", _(TITLES["files"]), files),
        Field("base", _("Base, as 25x50 or 60 round"), str(unit.base)),
        Field("characters", _("Characters, as 25x25, 40x40"), heroes),
        Text("formation", about_formation(unit, edition)),
        Menu("height", _("Height"), on_the_scale(unit.height), heights),
        Menu("character_height", _("Characters' height"), own, ((_("as the unit's"), NOTHING), *heights), not heroes),
        Menu("player", _("Player"), unit.player or 0, (("—", 0), ("1", 1), ("2", 2))),
    ]


def _of_terrain(terrain: Terrain) -> list[Field | Menu]:
    (width, depth), titles = terrain.size, KIND_TITLES | {"impassable": N_("impassable, as a house is")}
    return [
        Menu("kind", _("Kind of terrain"), terrain.kind, tuple((_(title), kind) for kind, title in titles.items())),
        Field("width", _("Width, inches"), width / INCH),
        Field("depth", _("Depth, inches"), depth / INCH),
        Field("turn", _("Turned, ° clockwise"), round(terrain.facing, 1)),
    ]


def _with_unit_edited(state: FreeTableState, index: int, control: str, value: Value) -> FreeTableState:
    """Apply one typed field to a unit, and keep the point that its place is measured to where it is."""
    unit = state.unit(index)
    at, models, files = _place(unit, state.anchor), unit.models - len(unit.characters), state.files_of(unit)
    match control:
        case "name":
            state = state.with_piece(index, names="")  # The translations were those of the old name.
            unit = replace(unit, name=str(value).strip()[:60])
        case "player":
            state = state.with_piece(index, colour=None)  # It takes its player's colour.
            unit = replace(unit, player=int(value) or None)
        case "height":
            unit = replace(unit, height=checked_height(value))
        case "character_height":
            height = None if value == NOTHING else checked_height(value)
            unit = replace(unit, characters=tuple(replace(each, height=height) for each in unit.characters))
        case "x" | "y":
            at = as_point(at._replace(**{control: float(value) * INCH}))
        case "facing":
            unit = unit.placed(facing=float(value))
        case "base":
            unit = _formed(unit, models, files, base=Base.parse(value) if unit.base.is_round else _square(str(value)))
        case "characters":
            unit = _formed(unit, models, files, characters=_characters(unit, str(value)))
        case "models":
            unit = _formed(unit, int(value), files)
        case "files":
            unit = _formed(unit, models, files := int(value))
    state = replace(state, typed_files=(index, files))
    return state.with_placed(index, standing_at(unit, "centre" if unit.base.is_round else state.anchor, at))


def _formed(unit: Unit, models: int, files: int, **changes: Any) -> Unit:
    """Form a unit anew from its ordinary models and its files, which decide its ranks."""
    base = changes.get("base", unit.base)
    if base.is_round and "base" in changes:  # A round base is always a unit of one model.
        return replace(unit, base=base, ranks=1, files=1, last_rank=None, characters=(), spread=0)  # type: ignore[arg-type]
    characters = [character_in_file(each, base, files) for each in changes.get("characters", unit.characters)]
    block = Unit.from_models(max(models, 1), files, base, characters)
    shape = {name: getattr(block, name) for name in ("ranks", "files", "last_rank", "base", "characters")}
    has_the_same_rear = (block.files, len(block.formation.rear_files)) == (unit.files, len(unit.formation.rear_files))
    if has_the_same_rear and block.formation.rear_room == unit.formation.rear_room:
        shape["last_rank"] = unit.last_rank  # with its gaps
    return replace(unit, **shape)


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
    if control in ("width", "depth") and not is_within(value, 0.1, 240):
        raise InputError(_("Terrain is from 0.1 to 240 inches across."))
    (x, y), (width, depth), mm = terrain.centre, terrain.size, float(value) * INCH
    if control in ("x", "y"):
        return terrain.moved(mm - x, 0) if control == "x" else terrain.moved(0, mm - y)
    if control in ("width", "depth"):
        return terrain.resized(mm, depth) if control == "width" else terrain.resized(width, mm)
    return terrain.turned(float(value) - terrain.facing)


NUMBER = re.compile(
    r"""
    (?P<sign>[-+−–]?) \s*
    (?: (?:(?P<whole>\d{1,9}) [\s-]+)? (?P<above>\d{1,3}) \s*[/⁄]\s* (?P<below>[1-9]\d{0,2})  # 2 1/2
      | (?P<before>\d{0,9}) \s* (?P<sign_of_a_part>[¼-¾⅓⅔⅛-⅞])                               # 2½
      | (?P<decimal>\d{1,9}(?:[.,]\d*)? | [.,]\d+) )
    \s* (?:["″”°]|''|in|inch|inches|дюйм|дюйма|дюймов)?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def typed_number(text: str) -> float:
    """Read a number such as 2,5 or 2 1/2″, and refuse whatever might have been meant as another."""
    found = NUMBER.fullmatch(text.strip())
    if not found or (found["above"] and int(found["above"]) >= int(found["below"])):  # 21/2 has lost its space.
        raise InputError(_("“{typed}” is not a number. Type one such as 12, 2.5 or 2 1/2.", typed=text.strip()[:30]))
    if found["above"]:
        size = int(found["whole"] or 0) + int(found["above"]) / int(found["below"])
    elif found["sign_of_a_part"]:
        size = int(found["before"] or 0) + unicodedata.numeric(found["sign_of_a_part"])
    else:
        size = float(found["decimal"].replace(",", "."))
    value = size if found["sign"] in ("", "+") else -size
    return int(value) if value.is_integer() else value
