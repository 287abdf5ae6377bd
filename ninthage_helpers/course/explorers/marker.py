"""A marker that goes round a unit, and its two sliders."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ...drawing.shapes import Transform
from ...drawing.views import kept_in_view
from ...i18n import _
from ...rules.geometry import Point, clockwise
from ..activity import Grip, Pointed
from ..controls import Row, Slider, Value
from .dragging import FINGER, drag_hint
from .explorer import Setup, Tool

NAMES = ("marker_angle", "marker_distance")


class Marker(Tool[Setup]):
    """Angle and distance are taken from where the unit's centre first was, so a changed unit moves no marker."""

    def __init__(self, origin: Point, first: Point) -> None:
        self.origin, self.farthest = origin, max(200, math.ceil(math.dist(first, origin)))

    def rows(self, state: Setup) -> Iterator[Row]:
        angle, distance = state.bearing
        yield Slider("marker_angle", _("Marker round the unit, °"), round(angle) % 360, 0, 359)
        yield Slider("marker_distance", _("Marker from the centre, mm"), round(distance), 0, self.farthest)

    def moved(self, state: Setup, control: str, value: Value) -> Setup:
        angle, distance = state.bearing
        if control == "marker_angle":
            return self._polar(state, int(value), distance)
        return self._polar(state, angle, int(value))

    def grips(self, state: Setup, view: Transform) -> Iterator[Grip]:
        if at := state.scene.marker:
            size = 1.4 * FINGER, 1.4 * FINGER
            yield Grip("marker", "move", drag_hint(), at, size, self._dragged, moves=NAMES, carries=("marker",))

    def put(self, state: Setup, at: Point) -> Setup:
        x, y = at.x - self.origin.x, at.y - self.origin.y
        angle, distance = math.degrees(math.atan2(x, y)), math.hypot(x, y)
        if distance > self.farthest:
            return self._polar(state, angle, self.farthest)
        return replace(state, bearing=(angle, distance)).with_scene(marker=at)

    def _dragged(self, state: Setup, event: Pointed) -> Setup:
        return self.put(state, kept_in_view(event.view, event.at))

    def _polar(self, state: Setup, angle: float, distance: float) -> Setup:
        cos, sin = clockwise(angle)
        at = Point(self.origin.x + distance * sin, self.origin.y + distance * cos)
        return replace(state, bearing=(angle, distance)).with_scene(marker=at)
