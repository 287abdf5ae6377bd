"""Adding, copying, removing, selecting and dragging the things on a free table."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, product
from typing import Any

import shapely
from shapely.affinity import translate

from ...activity import Grip, Pointed
from ...controls import Button, Menu, Row, Value
from ...drawing import KNOB, TABLE_FIELD, Transform, around, ground
from ...i18n import _
from ...rules import INCH, Point, Rect, Unit
from ...rulings import Terrain, Thing, misplaced, snapped, tabletop
from ...rulings.extents import as_polygon, boundary
from ...scenes import Line, Piece, Scene, TerrainPiece, with_marks_by_id
from ...words.names import called
from ..dragging import Handle, to_whole_mm
from ..explorer import Tool
from .state import FreeTableState, name_of, with_table

NOTHING = -1
SMALLEST_OUTLINE = 80  # square pt


class ThingsTool(Tool[FreeTableState]):
    def rows(self, state: FreeTableState) -> Iterator[Row]:
        yield Button("add_unit", _("Add a unit"), "edit")
        yield Button("add_terrain", _("Add terrain"), "edit")
        yield Button("copy", _("Copy"), "edit", disabled=state.selected is None)
        yield Button("remove", _("Remove"), "edit", disabled=state.selected is None, once=True)
        names = [(name_of(state.scene, index), index) for index in _selectable(state.scene)]
        selected = NOTHING if state.selected is None else state.selected
        yield Menu("selected", _("Selected"), selected, (("—", NOTHING), *names))

    def moved(self, state: FreeTableState, control: str, value: Value) -> FreeTableState:
        return replace(state, selected=None if value == NOTHING else int(value))

    def pressed(self, state: FreeTableState, button: str) -> FreeTableState:
        (x, y), scene = map(round, ground(state.scene).middle), state.scene
        if button == "add_unit":
            player = next((piece.unit.player for piece in reversed(scene.pieces) if piece.unit.player), 1)
            name, facing = _free_name(scene, _("Unit")), 180 if player == 2 else 0
            return _added(state, Unit(2, 5, name=name, centre=(x, y), facing=facing, player=player))
        if button == "add_terrain":
            corners = Rect(x - 2 * INCH, y - 2 * INCH, x + 2 * INCH, y + 2 * INCH).corners
            return _added(state, Terrain(corners, _free_name(scene, _("Terrain"))))
        if state.selected is None:
            return state
        if button == "remove":
            return _removed(state, state.selected)
        name = _free_name(scene, name_of(scene, state.selected))
        return _added(state, replace(thing_at(scene, state.selected), name=name))

    def grips(self, state: FreeTableState, view: Transform) -> Iterator[Grip]:
        """Make a grip for the bare table, and one for each thing in view.

        A later grip lies on top, and is the one taken. So units come after terrain, and small things after large ones.
        """
        scene, middle = state.scene, Point(*view.to_table(TABLE_FIELD.middle).tolist())
        yield Grip("table", "point", "", middle, (TABLE_FIELD.width, TABLE_FIELD.height), _deselected)
        things = {index: thing_at(scene, index) for index in _selectable(scene)}
        for index in sorted(things, key=lambda n: (isinstance(things[n], Unit), -_ground(things[n]).area)):
            if in_view(things[index], view):
                grip = _grip_of(things[index], f"thing_{index + 1}", view, partial(_dragged, index))
                yield grip._replace(hint=name_of(scene, index), selects=True, is_selected=index == state.selected)
        if state.selected is not None and state.selected < len(scene.pieces):
            for grip in Handle("handle", state.selected, "facing").grips(state, view):
                yield grip._replace(size=(2 * KNOB, 2 * KNOB))

    def shown(self, state: FreeTableState, scene: Scene, caption: str) -> tuple[Scene, str]:
        """The selected thing gets a dashed outline, and a unit that cannot stand where it is, a red one."""
        lines, said = [], []
        if state.selected is not None:
            lines.append(Line(_outline(thing_at(scene, state.selected), 7), style="dashed", colour="blue"))
        named = scene.with_names_translated()
        selected = None if state.selected is None else thing_at(named, state.selected)
        for unit, on in misplaced(named.table):
            moved, other = (on, unit) if on is selected else (unit, on)
            lines.append(Line(_outline(moved, 1), style="bold", colour="red"))
            name = name_of(scene, [each.unit for each in named.pieces].index(unit))
            if isinstance(other, str):
                said.append(_("{name} must stand wholly on the table.", name=name))
            elif state.selected is not None and moved is selected:
                name = name_of(scene, state.selected)
                said.append(_("{name} cannot stand there. In the way: {thing}.", name=name, thing=called(other)))
            else:
                said.append(_("{name} and {thing} stand on each other.", name=name, thing=called(other)))
        return replace(scene, lines=(*scene.lines, *lines)), "\n".join([*said[:3], caption]).strip()


def thing_at(scene: Scene, index: int) -> Thing:
    return scene.pieces[index].unit if index < len(scene.pieces) else scene.terrain[index - len(scene.pieces)].terrain


def _selectable(scene: Scene) -> list[int]:
    return [*scene.real_pieces, *range(len(scene.pieces), len(scene.pieces) + len(scene.terrain))]


def in_view(thing: Thing, view: Transform) -> bool:
    return bool(shapely.intersects(_ground(thing), shapely.box(*view.rect_to_table(TABLE_FIELD))))


def _middle(thing: Thing) -> Point:
    return thing.centre if isinstance(thing, Unit) else around(thing.points).middle


def _grip_of(thing: Thing, name: str, view: Transform, act: Callable[[Any, Pointed], Any]) -> Grip:
    """Make a grip that covers a thing. Terrain answers only inside its outline, unless it is too small to hit so."""
    if isinstance(thing, Unit):
        size = thing.width * view.scale, thing.depth * view.scale
        return Grip(name, "move", "", thing.centre, size, act, thing.facing)
    box = around(thing.points)
    outline = thing.points if thing.outline.area * view.scale**2 > SMALLEST_OUTLINE else ()
    return Grip(name, "move", "", box.middle, (box.width * view.scale, box.height * view.scale), act, outline=outline)


def _deselected(state: FreeTableState, event: Pointed) -> FreeTableState:
    return replace(state, selected=None)


def _dragged(index: int, state: FreeTableState, event: Pointed) -> FreeTableState:
    """Select a thing, and move it: by an arrow key's step, or to the pointer's nearest whole mm in the picture."""
    now, to = _middle(thing_at(state.scene, index)), event.at
    is_dropped = state.held is not None and not event.dragging
    if event.dragging or is_dropped:
        left, bottom, right, top = around([*event.view.rect_to_table(TABLE_FIELD).corners, now])
        to = to_whole_mm(now, Point(min(max(to.x, left), right), min(max(to.y, bottom), top)))
    state = replace(_shifted(state, index, to.x - now.x, to.y - now.y) if to != now else state, selected=index)
    if is_dropped and state.is_mid_drag and index < len(state.scene.pieces):
        return state.with_placed(index, snapped(state.unit(index), state.scene.table))
    return state


def _shifted(state: FreeTableState, index: int, right: float, up: float) -> FreeTableState:
    thing = thing_at(state.scene, index)
    if isinstance(thing, Terrain):
        return with_terrain(state, index, terrain=thing.moved(right, up))
    return state.with_placed(index, thing.placed((thing.centre.x + right, thing.centre.y + up)))


def with_terrain(state: FreeTableState, index: int, **changes: Any) -> FreeTableState:
    """Change a piece of terrain, whose index comes after those of the units."""
    return replace(state, scene=state.scene.with_terrain(index - len(state.scene.pieces), **changes))


def _ground(thing: Thing) -> Any:
    return as_polygon(boundary(thing))


def _outline(thing: Thing, spare: float) -> tuple[Point, ...]:
    around_it = _ground(thing).buffer(spare, join_style="mitre").simplify(0.5)
    return tuple(Point(*at) for at in shapely.get_coordinates(shapely.get_exterior_ring(around_it)))


def _free_name(scene: Scene, name: str) -> str:
    taken, stem = {thing.name for thing in scene.table}, name.rstrip("0123456789 ")
    return next(f"{stem} {n}" for n in count(2 if stem in taken else 1) if f"{stem} {n}" not in taken)


def _added(state: FreeTableState, thing: Thing) -> FreeTableState:
    """Add a thing at the nearest place that is clear and on the table, if there is one, and select it."""
    scene, own = state.scene, _ground(thing)
    taken = shapely.union_all([_ground(each) for each in scene.table]).buffer(INCH)
    table = scene.table.size and tabletop(scene.table.size)
    shifts = sorted(product(range(1500, -1501, -50), repeat=2), key=lambda shift: math.hypot(*shift))
    clear = (shift for shift in shifts if not taken.intersects(translate(own, *shift)))
    right, up = next((shift for shift in clear if table is None or table.covers(translate(own, *shift))), (0, 0))
    if isinstance(thing, Terrain):
        scene = replace(scene, terrain=(*scene.terrain, TerrainPiece(thing.moved(right, up), thing.name)))
        return replace(state, scene=scene, selected=len(scene.pieces) + len(scene.terrain) - 1)
    scene = replace(scene, pieces=(*scene.pieces, Piece(thing.placed((thing.centre.x + right, thing.centre.y + up)))))
    return replace(state, scene=scene, selected=len(scene.pieces) - 1)


def _removed(state: FreeTableState, gone: int) -> FreeTableState:
    scene, units = with_marks_by_id(state.scene, gone), len(state.scene.pieces)
    pieces = tuple(piece for index, piece in enumerate(scene.pieces) if index != gone)
    terrain = tuple(terrain_piece for index, terrain_piece in enumerate(scene.terrain, units) if index != gone)

    questions = tuple(each.among([index for index in range(units) if index != gone]) for each in state.questions)
    scene = replace(scene, pieces=pieces, terrain=terrain, questions=())
    if not (scene.pieces or scene.terrain or scene.shapes):  # A figure file must have something in it.
        scene = with_table(scene)
    return replace(state, scene=scene, questions=questions, selected=None, typed_files=None)
