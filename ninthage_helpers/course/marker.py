"""A marker that goes round a unit, and its two sliders."""

import math
from dataclasses import dataclass, replace

from ..i18n import _
from ..rules.geometry import Point, clockwise
from .controls import Slider

NAMES = ("marker_angle", "marker_distance")


@dataclass(frozen=True)
class Marker:
    """Angle and distance are taken from where the unit's centre first was, so a changed unit moves no marker."""

    origin: Point
    farthest: int  # mm
    at: Point
    angle: float
    distance: float

    @classmethod
    def first(cls, at: Point, origin: Point) -> "Marker":
        farthest = max(200, math.ceil(math.dist(at, origin)))
        return cls(origin, farthest, at, 0, 0).moved_to(at)

    def moved(self, slider: str, value: int) -> "Marker":
        if slider == "marker_angle":
            return self._polar(value, self.distance)
        return self._polar(self.angle, value)

    def moved_to(self, at: Point) -> "Marker":
        x, y = at.x - self.origin.x, at.y - self.origin.y
        angle, distance = math.degrees(math.atan2(x, y)), math.hypot(x, y)
        if distance > self.farthest:
            return self._polar(angle, self.farthest)
        return replace(self, at=at, angle=angle, distance=distance)

    def sliders(self) -> list[Slider]:
        return [
            Slider("marker_angle", _("Marker round the unit, °"), round(self.angle) % 360, 0, 359),
            Slider("marker_distance", _("Marker from the centre, mm"), round(self.distance), 0, self.farthest),
        ]

    def _polar(self, angle: float, distance: float) -> "Marker":
        cos, sin = clockwise(angle)
        at = Point(self.origin.x + distance * sin, self.origin.y + distance * cos)
        return replace(self, at=at, angle=angle, distance=distance)
