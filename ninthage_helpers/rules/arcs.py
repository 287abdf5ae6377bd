"""The four arcs of a rectangle, in the unit's own frame."""

import math
from enum import StrEnum

from .geometry import TOLERANCE, OwnRect, Point


class Arc(StrEnum):
    """These are the four arcs, clockwise. Left and right are the unit's own. Each is a string too.

    >>> Arc.RIGHT_FLANK == "right_flank"
    True
    """

    FRONT = "front"
    RIGHT_FLANK = "right_flank"
    REAR = "rear"
    LEFT_FLANK = "left_flank"


FLANKS = (Arc.RIGHT_FLANK, Arc.LEFT_FLANK)


def by_arc(*words: str) -> dict[Arc, str]:
    """Give each arc its words, clockwise from the front."""
    return dict(zip(Arc, words, strict=True))


def beyond(box: OwnRect, point: Point) -> dict[Arc, float]:
    """Return how far a point lies beyond each side. Two of these are equal on a line that leaves a corner at 135°."""
    x, y = point
    return dict(zip(Arc, (y - box.front, x - box.right, box.rear - y, box.left - x), strict=True))


def arcs_at(box: OwnRect, point: Point) -> tuple[Arc, ...]:
    """Return the arcs of the sides that a point is farthest beyond: two on a line, and none inside the rectangle."""
    distances = beyond(box, point)
    farthest = max(distances.values())
    if farthest < -TOLERANCE:
        return ()
    return tuple(arc for arc, distance in distances.items() if (farthest - distance) / math.sqrt(2) <= TOLERANCE)


def outline(box: OwnRect, arc: Arc, reach: float) -> tuple[Point, ...]:
    """Return an arc's four corners as far as `reach` beyond its side: in along one line, and out along the other."""
    near = box.corners
    far = OwnRect(box.left - reach, box.rear - reach, box.right + reach, box.front + reach).corners
    first = list(Arc).index(arc)
    second = (first + 1) % 4
    return far[first], near[first], near[second], far[second]
