"""Points, rectangles and a unit's own frame, and the checks that a count, a length or a position is one."""

import math
import re
from numbers import Integral, Real
from typing import Any, NamedTuple

import shapely
from shapely.affinity import affine_transform

from ..errors import RuleError
from ..i18n import N_, _

INCH = 25.4
TOLERANCE = 1e-6  # mm: nearer than this is "on the line"
FARTHEST = 100_000  # mm from the origin
DIGITS = r"([-+]?\d{1,15}(?:\.\d*|,\d{1,2})?|[-+]?\.\d+)"
INCHES = re.compile(rf"""\s*{DIGITS}\s*(?:in|inch|inches|"|''|″|”|дюйм|дюйма|дюймов)\.?\s*""", re.IGNORECASE)


Position = tuple[float | str, float | str]  # as a user gives one: in mm, or as "12in"


class Point(NamedTuple):
    x: float
    y: float


class Rect(NamedTuple):
    """This is an upright rectangle on the table or on the page."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def about(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> Point:
        return Point((self.left + self.right) / 2, (self.bottom + self.top) / 2)

    @property
    def corners(self) -> tuple[Point, ...]:
        """List the corners clockwise from the top left."""
        left, bottom, right, top = self
        return Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)

    def holds(self, other: "Rect") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.bottom <= other.bottom and other.top <= self.top


class OwnRect(NamedTuple):
    """This is a rectangle in a unit's own frame, in which the unit faces up."""

    left: float
    rear: float
    right: float
    front: float

    @property
    def middle(self) -> Point:
        return Point((self.left + self.right) / 2, (self.rear + self.front) / 2)

    @property
    def corners(self) -> tuple[Point, ...]:
        """List the corners clockwise from the front left."""
        left, rear, right, front = self
        return Point(left, front), Point(right, front), Point(right, rear), Point(left, rear)


def clockwise(degrees: float) -> tuple[float, float]:
    """Return an angle's cosine and sine, exact at right angles so that a unit turned square has tidy coordinates."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (round(cos), round(sin)) if degrees % 90 == 0 else (cos, sin)


def parse_inches(value: Any) -> Any:
    """Read the number in "12in", '12"' or "12 дюймов". Anything else comes back as it is, for the caller to check."""
    spelt = isinstance(value, str) and INCHES.fullmatch(value)
    return float(spelt[1].replace(",", ".")) if spelt else plain(value)


def plain(value: Any) -> Any:
    """Turn one of numpy's numbers, whose precision may be less, into Python's own.

    Anything else comes back as it is.
    """
    return value.item() if isinstance(value, Real) and hasattr(value, "item") else value


def parse_mm(value: Any) -> Any:
    return parse_inches(value) * INCH if isinstance(value, str) and INCHES.fullmatch(value) else plain(value)


def is_within(value: object, least: float, most: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and least <= float(value) <= most


def as_point(value: Any) -> Point:
    """Make a point from two lengths or anything with .x and .y, or raise RuleError if it is no place on a table."""
    try:
        x, y = (value.x, value.y) if hasattr(value, "x") else map(parse_mm, value)
        if math.hypot(x, y) <= FARTHEST:
            return Point(float(x), float(y))
    except (TypeError, ValueError, OverflowError):
        pass
    cause = N_("A position is two finite numbers in mm, within 100 m, such as (200, 150). Got {value}.")
    raise RuleError(_(cause, value=repr(value)))


def count(name: str, value: object, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        cause = N_("{name} must be a whole number, {least} or more, not {value}.")
        raise RuleError(_(cause, name=name, least=least, value=repr(value)))
    return int(value)


class OwnFrame(NamedTuple):
    """This carries points from a unit's own frame to the table and back.

    The six numbers are shapely's affine matrix.
    """

    a: float
    b: float
    d: float
    e: float
    x: float
    y: float

    @classmethod
    def laid(cls, middle: Point, centre: Point, facing: float) -> "OwnFrame":
        """Lay a frame so that its point `middle` lies on the table's point `centre`, and turn it to a facing."""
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
