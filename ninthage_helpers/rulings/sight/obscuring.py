"""How much of a footprint, a side or some points is obscured from one point."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce

import numpy as np
import shapely
from numpy.typing import NDArray

from ...rules.geometry import TOLERANCE, Point
from ..extents import is_a_hill, share_ground, shrunk
from .light import Geometry, seen_towards
from .lines import Array, Blockers, blocking
from .statures import Part


def share_of(part: Geometry, whole: Geometry) -> float:
    if whole.area:
        return part.area / whole.area
    if whole.length:
        return part.length / whole.length
    return len(shapely.get_coordinates(part)) / len(shapely.get_coordinates(whole))


@lru_cache(maxsize=64)  # two neighbours look from the corner that they share
def obscured_part(tested: Geometry, eye: Point, parts: tuple[Part, ...]) -> Geometry:
    """Return the part of a footprint or a side that some things obscure from one point."""
    # The side is cut only once, since shapely would count twice what two of its pieces share.
    clear = []
    for blockers, top in _groups(parts, tested):
        seen = seen_towards(tested, eye, blockers)
        clear.append(shapely.union(seen, top) if top else seen)
    return shapely.difference(tested, reduce(shapely.intersection, clear)) if clear else shapely.Polygon()


def obscured_points(points: Array, eyes: Array, parts: Sequence[Part]) -> NDArray[np.bool_]:
    """Return a row for each eye, which says of each point whether the line to it passes through something."""
    starts, ends = np.repeat(eyes, len(points), axis=0), np.tile(points, (len(eyes), 1))
    stopped = np.zeros(len(ends), bool)
    for blockers, top in _groups(parts, shapely.MultiPoint(points)):
        stopped |= blockers.stop(starts, ends) & ~shapely.intersects_xy(top, *ends.T)
    return stopped.reshape(len(eyes), -1)


def _groups(parts: Sequence[Part], tested: Geometry) -> Iterator[tuple[Blockers, Geometry]]:
    """Group the things that obscure, and yield each group with the ground that it leaves clear.

    A hill leaves its own top clear, edge and all, for what reaches onto it. What only stands against it is behind it.
    """
    if rest := tuple(each.ground for each in parts if not is_a_hill(each.thing)):
        yield blocking(rest), shapely.Polygon()
    for hill in (each.ground for each in parts if is_a_hill(each.thing)):
        top = shrunk(hill.core, -10 * TOLERANCE) if share_ground(hill.core, tested) else shapely.Polygon()
        yield blocking((hill,)), top  # type: ignore[misc]
