"""Dragging and turning what stands on the table. The browser only says where the pointer is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..activity import Grip, Pointed
from ..drawing import HANDLE_REACH, Transform, around, kept_in_view
from ..i18n import _
from ..rules import Point, Rect, Unit, clockwise
from .explorer import ExplorerState, Tool

FINGER = 26  # pt: the least that a grip measures


@dataclass
class DragUnit(Tool[ExplorerState]):
    name: str
    index: int
    moves: tuple[str, ...] = ()  # the sliders that follow it, if it has any

    def grips(self, state: ExplorerState, view: Transform) -> Iterator[Grip]:
        unit = state.scene.as_drawn(self.index)
        size = max(unit.width * view.scale, FINGER), max(unit.depth * view.scale, FINGER)
        grip = Grip(self.name, "move", drag_hint(), unit.centre, size, self.dragged, unit.facing, self.moves)
        yield grip._replace(carries=(f"piece-{self.index}", f"{self.name}_handle"))

    def dragged(self, state: ExplorerState, event: Pointed) -> ExplorerState:
        unit = state.scene.as_drawn(self.index)
        return _drawn_at(state, self.index, landing(event, unit.centre, unit if self.moves else around(unit.corners)))


@dataclass
class DragTerrain(Tool[ExplorerState]):
    name: str
    index: int

    def grips(self, state: ExplorerState, view: Transform) -> Iterator[Grip]:
        box = around(state.scene.terrain[self.index].terrain.points)
        size = max(box.width * view.scale, FINGER), max(box.height * view.scale, FINGER)
        yield Grip(self.name, "move", drag_hint(), box.middle, size, self.dragged, carries=(f"terrain-{self.index}",))

    def dragged(self, state: ExplorerState, event: Pointed) -> ExplorerState:
        terrain = state.scene.terrain[self.index].terrain
        box = around(terrain.points)
        now, to = box.middle, landing(event, box.middle, box)
        moved = terrain.moved(to.x - now.x, to.y - now.y)
        return replace(state, scene=state.scene.with_terrain(self.index, terrain=moved))


@dataclass
class Handle(Tool[ExplorerState]):
    """A handle is a knob behind a unit that turns it, so the unit looks away from the pointer."""

    name: str
    index: int
    slider: str

    def grips(self, state: ExplorerState, view: Transform) -> Iterator[Grip]:
        unit = state.scene.as_drawn(self.index)
        if not unit.base.is_round:
            (cos, sin), behind = clockwise(unit.facing), unit.depth / 2 + HANDLE_REACH / view.scale
            at = Point(unit.centre.x - behind * sin, unit.centre.y - behind * cos)
            hint = _("Drag to turn, or use the arrow keys")
            grip = Grip(self.name, "move", hint, at, (FINGER, FINGER), self.turned, unit.facing, (self.slider,))
            yield grip._replace(knob=self.index, carries=(self.name,))

    def turned(self, state: ExplorerState, event: Pointed) -> ExplorerState:
        drawn = state.scene.as_drawn(self.index)
        away = math.degrees(math.atan2(drawn.centre.x - event.at.x, drawn.centre.y - event.at.y))
        by = event.nudge or away - drawn.facing
        turned = state.unit(self.index).placed(facing=round(state.unit(self.index).facing + by))
        return _drawn_at(state.with_placed(self.index, turned), self.index, drawn.centre)


def drag_hint() -> str:
    return _("Drag to move, or use the arrow keys")


def landing(event: Pointed, now: Point, room: Unit | Rect) -> Point:
    """Return where a dragged thing goes: to the nearest whole mm at which it stays in the picture."""
    return to_whole_mm(now, kept_in_view(event.view, event.at, room))


def to_whole_mm(now: Point, to: Point) -> Point:
    return Point(*(was if abs(asked - was) < 0.5 else round(asked) for was, asked in zip(now, to, strict=True)))


def _drawn_at(state: ExplorerState, index: int, at: Point) -> ExplorerState:
    """Shift a unit so that it is drawn at a place.

    A unit that moves is drawn at its end, and its start shifts along.
    """
    drawn, start = state.scene.as_drawn(index).centre, state.unit(index)
    shifted = start.placed((at.x + (start.centre.x - drawn.x), at.y + (start.centre.y - drawn.y)))
    return state if drawn == at else state.with_placed(index, shifted)
