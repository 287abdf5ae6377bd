"""A marker that goes round a unit, and its two sliders."""

import math
from collections.abc import Collection

from ..i18n import _
from ..rules.geometry import Point, clockwise
from .controls import follow, slider

NAMES = ("marker_angle", "marker_distance")


class MarkerControls:
    """Angle and distance are taken from where the unit's centre first was, so a changed unit moves no marker."""

    def __init__(self, at: Point, centre: Point, names: Collection[str]) -> None:
        self.first, self.centre = at, centre
        self.reset()
        self.farthest = max(200, math.ceil(self.wish["marker_distance"]))
        sliders = {
            "marker_angle": (_("Marker round the unit, °"), 359),
            "marker_distance": (_("Marker from the centre, mm"), self.farthest),
        }
        self.controls = {name: slider(title, 0, 0, most) for name, (title, most) in sliders.items() if name in names}

    def reset(self) -> None:
        self.at, self.wish = self.first, self._polar(self.first)

    def moved(self, name: str, value: float) -> None:
        self.wish[name] = value
        (cos, sin), distance = clockwise(self.wish["marker_angle"]), self.wish["marker_distance"]
        self.at = Point(self.centre.x + distance * sin, self.centre.y + distance * cos)

    def move_to(self, point: Point) -> None:
        self.at, self.wish = point, self._polar(point)
        if self.wish["marker_distance"] > self.farthest:
            self.moved("marker_distance", self.farthest)

    def follow(self) -> None:
        follow(self.controls.get("marker_angle"), value=round(self.wish["marker_angle"]) % 360)
        follow(self.controls.get("marker_distance"), value=round(self.wish["marker_distance"]))

    def _polar(self, point: Point) -> dict[str, float]:
        x, y = point.x - self.centre.x, point.y - self.centre.y
        return {"marker_angle": math.degrees(math.atan2(x, y)), "marker_distance": math.hypot(x, y)}
