"""Dragging and turning what stands on the table. The browser only says where the pointer is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...drawing.live_page import HANDLE_REACH
from ...drawing.shapes import Rect, Transform, around
from ...drawing.views import kept_in_view
from ...i18n import _
from ...rules.geometry import Point, clockwise
from ...rules.units import Unit
from ..activity import Grip, Pointed
from .explorer import Setup, Tool

FINGER = 26  # pt: the least that a grip measures


@dataclass
class DragUnit(Tool[Setup]):
    name: str
    index: int
    moves: tuple[str, ...] = ()  # the sliders that follow it, if it has any
    least: float = FINGER

    def grips(self, state: Setup, view: Transform) -> Iterator[Grip]:
        unit = state.scene.as_drawn(self.index)
        size = max(unit.width * view.scale, self.least), max(unit.depth * view.scale, self.least)
        grip = Grip(self.name, "move", drag_hint(), unit.centre, size, self.dragged, unit.facing, self.moves)
        yield grip._replace(carries=(f"piece-{self.index}", f"{self.name}_handle"))

    def dragged(self, state: Setup, event: Pointed) -> Setup:
        unit = state.scene.as_drawn(self.index)
        return _drawn_at(state, self.index, landing(event, unit.centre, unit if self.moves else around(unit.corners)))


@dataclass
class DragTerrain(Tool[Setup]):
    name: str
    index: int
    least: float = FINGER

    def grips(self, state: Setup, view: Transform) -> Iterator[Grip]:
        box = around(state.scene.terrain[self.index].terrain.points)
        size = max(box.width * view.scale, self.least), max(box.height * view.scale, self.least)
        yield Grip(self.name, "move", drag_hint(), box.middle, size, self.dragged, carries=(f"terrain-{self.index}",))

    def dragged(self, state: Setup, event: Pointed) -> Setup:
        features = list(state.scene.terrain)
        terrain = features[self.index].terrain
        box = around(terrain.points)
        now, to = box.middle, landing(event, box.middle, box)
        points = tuple(Point(x + to.x - now.x, y + to.y - now.y) for x, y in terrain.points)
        features[self.index] = replace(features[self.index], terrain=replace(terrain, points=points))
        return state.with_scene(terrain=tuple(features))


@dataclass
class Handle(Tool[Setup]):
    """A knob behind a unit, so the unit looks away from the pointer."""

    name: str
    index: int
    slider: str

    def grips(self, state: Setup, view: Transform) -> Iterator[Grip]:
        unit = state.scene.as_drawn(self.index)
        if not unit.base.is_round:
            (cos, sin), behind = clockwise(unit.facing), unit.depth / 2 + HANDLE_REACH / view.scale
            at = Point(unit.centre.x - behind * sin, unit.centre.y - behind * cos)
            hint = _("Drag to turn, or use the arrow keys")
            grip = Grip(self.name, "move", hint, at, (FINGER, FINGER), self.turned, moves=(self.slider,))
            yield grip._replace(knob=self.index, carries=(self.name,))

    def turned(self, state: Setup, event: Pointed) -> Setup:
        drawn, wish = state.scene.as_drawn(self.index), state.wishes[self.index]
        away = math.degrees(math.atan2(drawn.centre.x - event.at.x, drawn.centre.y - event.at.y))
        by = event.nudge or away - drawn.facing
        state = state.with_wish(self.index, replace(wish, facing=round(wish.unit.facing + by) % 360))
        return _drawn_at(state, self.index, drawn.centre)


def drag_hint() -> str:
    return _("Drag to move, or use the arrow keys")


def landing(event: Pointed, now: Point, room: Unit | Rect) -> Point:
    """Where a thing goes: to the nearest whole mm at which it stays in the picture."""
    to = kept_in_view(event.view, event.at, room)
    return Point(*(was if abs(asked - was) < 0.5 else round(asked) for was, asked in zip(now, to, strict=True)))


def _drawn_at(state: Setup, index: int, at: Point) -> Setup:
    """A unit that moves is held by its end, and its start goes along."""
    drawn, start = state.scene.as_drawn(index).centre, state.unit(index)
    if drawn == at:
        return state
    return state.with_placed(
        index, start.placed((at.x + (start.centre.x - drawn.x), at.y + (start.centre.y - drawn.y)))
    )
