"""The turn from a unit's own frame to the table's, and back."""

from typing import NamedTuple

import shapely
from shapely.affinity import affine_transform

from .geometry import Point, clockwise


class OwnFrame(NamedTuple):
    """A unit's own frame, laid on the table. The six numbers are shapely's affine matrix."""

    a: float
    b: float
    d: float
    e: float
    x: float
    y: float

    @classmethod
    def laid(cls, middle: Point, centre: Point, facing: float) -> "OwnFrame":
        """With its point `middle` on the table's point `centre`."""
        cos, sin = clockwise(facing)
        x, y = centre.x - cos * middle.x - sin * middle.y, centre.y + sin * middle.x - cos * middle.y
        return cls(cos, sin, -sin, cos, x, y)

    def to_table(self, point: tuple[float, float]) -> Point:
        x, y = point
        return Point(self.a * x + self.b * y + self.x, self.d * x + self.e * y + self.y)

    def to_own(self, point: tuple[float, float]) -> Point:
        x, y = point[0] - self.x, point[1] - self.y
        return Point(self.a * x + self.d * y, self.b * x + self.e * y)

    def shape_on_table(self, shape: shapely.Polygon) -> shapely.Polygon:
        return affine_transform(shape, self)
