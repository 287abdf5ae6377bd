"""Adding, copying, removing, selecting and dragging the things on a free table."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, product

import shapely
from shapely.affinity import translate

from ....drawing.live_page import FIELD
from ....drawing.scene import ground
from ....drawing.shapes import Transform, around
from ....i18n import _
from ....rules.extents import Thing
from ....rules.geometry import INCH, Point, Rect
from ....rules.placing import misplaced, snapped
from ....rules.terrain import Terrain
from ....rules.units import Unit
from ....scenes.marks import Line, TerrainPiece
from ....scenes.scene import Piece, Scene
from ....words.names import called
from ...activity import Button, Grip, Menu, Pointed, Row, Value
from ..dragging import DragTerrain, DragUnit, Handle
from ..explorer import Tool
from .state import FreeTableState, name_of, with_marks_by_id

NOTHING = -1
SMALLEST_GRIP = 9  # pt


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
        (x, y), scene = ground(state.scene).middle, state.scene
        if button == "add_unit":
            return _added(state, Unit(2, 5, name=_free_name(scene, _("Unit")), centre=(x, y), player=1))
        if button == "add_terrain":
            corners = Rect(x - 2 * INCH, y - 2 * INCH, x + 2 * INCH, y + 2 * INCH).corners
            return _added(state, Terrain(corners, _free_name(scene, _("Terrain"))))
        if state.selected is None:
            return state
        if button == "remove":
            return _removed(state, state.selected)
        return _added(
            state, replace(thing_at(scene, state.selected), name=_free_name(scene, name_of(scene, state.selected)))
        )

    def grips(self, state: FreeTableState, view: Transform) -> Iterator[Grip]:
        """Make a grip for each thing in view.

        Terrain comes first, so that a unit on it lies on top and is the one taken.
        """
        units = len(state.scene.pieces)
        for index in sorted(_selectable(state.scene), key=lambda index: index < units):
            name = f"thing_{index + 1}"
            drag = (
                DragUnit(name, index, least=SMALLEST_GRIP)
                if index < units
                else DragTerrain(name, index - units, SMALLEST_GRIP)
            )
            for grip in drag.grips(state, view):
                if FIELD.holds(around([view.to_page(grip.at)])):
                    yield grip._replace(
                        hint=name_of(state.scene, index), act=partial(_dragged, grip, index), selects=True
                    )
        if state.selected is not None and state.selected < units:
            yield from Handle("handle", state.selected, "facing").grips(state, view)

    def shown(self, state: FreeTableState, scene: Scene, caption: str) -> tuple[Scene, str]:
        """The selected thing gets a dashed outline, and a unit that cannot stand where it is, a red one."""
        lines, said = [], []
        if state.selected is not None:
            thing = (
                scene.as_drawn(state.selected)
                if state.selected < len(scene.pieces)
                else thing_at(scene, state.selected)
            )
            lines.append(Line(_outline(thing, 7), style="dashed", colour="blue"))
        named = scene.with_names_translated()
        for unit, on in misplaced(named.table):
            lines.append(Line(_outline(unit, 1), style="bold", colour="red"))
            name = name_of(scene, [piece.unit for piece in named.pieces].index(unit))
            said.append(
                _("{name} must stand wholly on the table.", name=name)
                if isinstance(on, str)
                else _("{name} cannot stand there. In the way: {thing}.", name=name, thing=called(on))
            )
        return replace(scene, lines=(*scene.lines, *lines)), "\n".join([*said[:3], caption]).strip()


def thing_at(scene: Scene, index: int) -> Thing:
    return scene.pieces[index].unit if index < len(scene.pieces) else scene.terrain[index - len(scene.pieces)].terrain


def _selectable(scene: Scene) -> list[int]:
    ghosts = {index for index, piece in enumerate(scene.pieces) if piece.ghost}
    return [index for index in range(len(scene.pieces) + len(scene.terrain)) if index not in ghosts]


def _dragged(grip: Grip, index: int, state: FreeTableState, event: Pointed) -> FreeTableState:
    is_dropped = state.held is not None and not event.dragging
    if event.at != grip.at:
        state = grip.act(state, event)
    state = replace(state, selected=index)
    if is_dropped and index < len(state.scene.pieces):
        return state.with_placed(index, snapped(state.unit(index), state.scene.table))
    return state


def _ground(thing: Thing) -> shapely.Polygon:
    if isinstance(thing, Terrain):
        return thing.outline
    return thing.footprint if thing.base.is_round else thing.rectangle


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
    table = next((scene.outline(shape) for shape in scene.shapes if shape.table), None)
    shifts = sorted(product(range(1500, -1501, -50), repeat=2), key=lambda shift: math.hypot(*shift))
    clear = (shift for shift in shifts if not taken.intersects(translate(own, *shift)))
    right, up = next((shift for shift in clear if table is None or table.covers(translate(own, *shift))), (0, 0))
    if isinstance(thing, Terrain):
        terrain_piece = TerrainPiece(
            replace(thing, points=tuple(Point(x + right, y + up) for x, y in thing.points)), thing.name
        )
        return replace(
            state.with_scene(terrain=(*scene.terrain, terrain_piece)), selected=len(scene.pieces) + len(scene.terrain)
        )
    scene = replace(scene, pieces=(*scene.pieces, Piece(thing.placed((thing.centre.x + right, thing.centre.y + up)))))
    return replace(state, scene=scene, selected=len(scene.pieces) - 1)


def _removed(state: FreeTableState, gone: int) -> FreeTableState:
    scene, units = with_marks_by_id(state.scene, gone), len(state.scene.pieces)
    pieces = tuple(piece for index, piece in enumerate(scene.pieces) if index != gone)
    terrain = tuple(terrain_piece for index, terrain_piece in enumerate(scene.terrain, units) if index != gone)

    def renumbered(index: int | None) -> int | None:
        if index is None or index == gone:
            return None
        return index - 1 if index > gone else index

    questions = tuple(
        each._replace(unit=renumbered(each.unit), other=renumbered(each.other)) for each in state.questions
    )
    scene = replace(scene, pieces=pieces, terrain=terrain, questions=())
    return replace(state, scene=scene, questions=questions, selected=None)
