"""Points, boxes, and the checks that a count, a length or a position is one."""

import math
import re
from numbers import Integral, Real
from typing import Any, NamedTuple

from ..errors import RuleError
from ..i18n import _

INCH = 25.4
TOLERANCE = 1e-6  # mm: nearer than this is "on the line"
FARTHEST = 100_000  # mm from the origin
DIGITS = r"([-+]?\d{1,15}(?:\.\d*|,\d{1,2})?|[-+]?\.\d+)"
INCHES = re.compile(rf"""\s*{DIGITS}\s*(?:in|inch|inches|"|''|″|”|дюйм|дюйма|дюймов)\.?\s*""", re.IGNORECASE)


Position = tuple[float | str, float | str]  # as a user gives one: in mm, or as "12in"


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    """A rectangle in a unit's own frame."""

    left: float
    rear: float
    right: float
    front: float

    @property
    def middle(self) -> Point:
        return Point((self.left + self.right) / 2, (self.rear + self.front) / 2)

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise from the front left."""
        left, rear, right, front = self
        return Point(left, front), Point(right, front), Point(right, rear), Point(left, rear)


def clockwise(degrees: float) -> tuple[float, float]:
    """Cosine and sine, exact at right angles so that a unit turned square has tidy coordinates."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (round(cos), round(sin)) if degrees % 90 == 0 else (cos, sin)


def in_inches(value: Any) -> Any:
    """The number in "12in", '12"' or "12 дюймов". Anything else comes back as it is, for the caller to check."""
    spelt = isinstance(value, str) and INCHES.fullmatch(value)
    return float(spelt[1].replace(",", ".")) if spelt else plain(value)


def plain(value: Any) -> Any:
    """Python's own number for one of numpy's, whose precision may be less."""
    return value.item() if isinstance(value, Real) and hasattr(value, "item") else value


def in_mm(value: Any) -> Any:
    return in_inches(value) * INCH if isinstance(value, str) and INCHES.fullmatch(value) else plain(value)


def is_within(value: object, least: float, most: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and least <= float(value) <= most


def as_point(value: Any) -> Point:
    """A pair of lengths, or anything with .x and .y, checked to be a place on a table."""
    try:
        x, y = (value.x, value.y) if hasattr(value, "x") else map(in_mm, value)
        if math.hypot(x, y) <= FARTHEST:
            return Point(float(x), float(y))
    except (TypeError, ValueError, OverflowError):
        pass
    raise RuleError(
        _("A position is two finite numbers in mm, within 100 m, such as (200, 150). Got {value}.", value=repr(value))
    )


def count(name: str, value: object, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise RuleError(
            _("{name} must be a whole number, {least} or more, not {value}.", name=name, least=least, value=repr(value))
        )
    return int(value)
