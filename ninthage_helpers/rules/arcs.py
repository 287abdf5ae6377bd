"""The four arcs of a rectangle, in the unit's own frame."""

import math
from enum import StrEnum

from .geometry import TOLERANCE, Box, Point


class Arc(StrEnum):
    """The four arcs, clockwise. Left and right are the unit's own. Each is a string too.

    >>> Arc.RIGHT_FLANK == "right_flank"
    True
    """

    FRONT = "front"
    RIGHT_FLANK = "right_flank"
    REAR = "rear"
    LEFT_FLANK = "left_flank"


FLANKS = (Arc.RIGHT_FLANK, Arc.LEFT_FLANK)


def beyond(box: Box, point: Point) -> dict[Arc, float]:
    """How far a point lies beyond each side. Two of these are equal on a line that leaves a corner at 135°."""
    x, y = point
    return dict(zip(Arc, (y - box.front, x - box.right, box.rear - y, box.left - x), strict=True))


def arcs_at(box: Box, point: Point) -> tuple[Arc, ...]:
    """A point is in the arc of the side that it is farthest beyond: in two on a line, in none inside."""
    distances = beyond(box, point)
    farthest = max(distances.values())
    if farthest < -TOLERANCE:
        return ()
    return tuple(arc for arc, distance in distances.items() if (farthest - distance) / math.sqrt(2) <= TOLERANCE)


def outline(box: Box, arc: Arc, reach: float) -> tuple[Point, ...]:
    """An arc as far as `reach` beyond its side: in along one line, along the side, out along the other line."""
    near = box.corners
    far = Box(box.left - reach, box.rear - reach, box.right + reach, box.front + reach).corners
    first = list(Arc).index(arc)
    second = (first + 1) % 4
    return far[first], near[first], near[second], far[second]
