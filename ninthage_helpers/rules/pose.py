"""Where a unit stands and which way it looks, and the turn from its own frame to the table's."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple, TypeVar

import shapely
from shapely.affinity import affine_transform

from ..errors import RuleError
from ..i18n import _
from .geometry import Point, as_point, clockwise

Shape = TypeVar("Shape", bound=shapely.Geometry)


class OwnFrame(NamedTuple):
    """A unit's own frame, laid on the table. The six numbers are shapely's affine matrix."""

    a: float
    b: float
    d: float
    e: float
    x: float
    y: float

    def to_table(self, point: tuple[float, float]) -> Point:
        x, y = point
        return Point(self.a * x + self.b * y + self.x, self.d * x + self.e * y + self.y)

    def to_own(self, point: tuple[float, float]) -> Point:
        x, y = point[0] - self.x, point[1] - self.y
        return Point(self.a * x + self.d * y, self.b * x + self.e * y)

    def shape_on_table(self, shape: Shape) -> Shape:
        return affine_transform(shape, self)


@dataclass(frozen=True)
class Pose:
    centre: Point
    facing: float  # degrees clockwise from up, at least 0 and under 360

    @classmethod
    def checked(cls, centre: tuple[float, float], facing: float) -> "Pose":
        if not isinstance(facing, Real) or not math.isfinite(facing):
            raise RuleError(_("A facing is a finite number of degrees, not {value}.", value=repr(facing)))
        turned = facing % 360
        return cls(as_point(centre), 0 if turned == 360 else turned)  # a hair below 0 rounds up to 360

    def own_frame(self, middle: Point) -> OwnFrame:
        """The frame whose point `middle` lies on the centre."""
        cos, sin = clockwise(self.facing)
        x = self.centre.x - cos * middle.x - sin * middle.y
        y = self.centre.y + sin * middle.x - cos * middle.y
        return OwnFrame(cos, sin, -sin, cos, x, y)
