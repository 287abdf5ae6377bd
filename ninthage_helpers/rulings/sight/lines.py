"""Is there a straight line from here to there that nothing stops? Exactly, and with no sampling.

A free line can be slid and turned until it touches two corners, or circles, and it stays free. So it is enough to
try the lines through each two of them.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from ...rules import TOLERANCE, Point
from ..extents import Extent, shrunk

Array = NDArray[np.float64]
GRAZE = 1e-4  # mm: a line may cut so far into a blocker and still only graze it


class Blockers:
    def __init__(self, solids: Sequence[Extent]) -> None:
        self.solids = solids
        self.circles = [each for each in solids if each.radius]
        inner = [each.core if each.radius else shrunk(each.core, GRAZE) for each in solids]
        self.walls = [shape for shape, each in zip(inner, solids, strict=True) if not each.radius]
        for (one, one_inner), (other, other_inner) in combinations(zip(solids, inner, strict=True), 2):
            if shapely.dwithin(one.core, other.core, one.radius + other.radius + TOLERANCE):
                self.walls.append(shapely.shortest_line(one_inner, other_inner))  # stops the seam between the two
        shapely.prepare(self.walls)

    def stop(self, starts: Array, ends: Array) -> NDArray[np.bool_]:
        lines = np.asarray(shapely.linestrings(np.stack([starts, ends], axis=1)))
        stopped = np.zeros(len(lines), bool)
        for wall in self.walls:
            stopped[~stopped] = shapely.intersects(wall, lines[~stopped])
        for centre, radius in self.circles:
            stopped |= shapely.dwithin(centre, lines, radius - GRAZE)
        return stopped


blocking = lru_cache(maxsize=16)(Blockers)  # model after model looks past the same things


class Lines(NamedTuple):
    """This holds many lines, each as a point on it and a direction of length 1."""

    points: Array
    ways: Array

    def at(self, along: Array) -> Array:
        return self.points + along[:, None] * self.ways

    def where(self, chosen: NDArray[np.bool_]) -> "Lines":
        return Lines(self.points[chosen], self.ways[chosen])

    def crossings(self, shape: Extent) -> Array:
        """Return how far along each line it meets a shape's outline, a row to a line, with NaN where it does not."""
        if shape.radius:
            along, aside = self._offsets(shapely.get_coordinates(shape.core))
            spare = np.where(abs(aside) <= shape.radius + TOLERANCE, np.maximum(shape.radius**2 - aside**2, 0), np.nan)
            return np.hstack([along - np.sqrt(spare), along + np.sqrt(spare)])
        found = []
        for part in shapely.get_parts(shape.core):
            along, aside = self._offsets(shapely.get_coordinates(part))
            is_on = abs(aside) <= TOLERANCE
            before, after = aside[:, :-1], aside[:, 1:]
            share = before / np.where(before * after < 0, before - after, np.nan)
            found += [np.where(is_on, along, np.nan), along[:, :-1] + share * np.diff(along)]
        return np.hstack(found)

    def _offsets(self, corners: Array) -> tuple[Array, Array]:
        """Return how far along each line, and how far to its side, each corner lies."""
        x, y = corners[:, 0] - self.points[:, :1], corners[:, 1] - self.points[:, 1:]
        dx, dy = self.ways[:, :1], self.ways[:, 1:]
        return x * dx + y * dy, x * dy - y * dx


def free_line(
    source: Extent, target: Extent, arc: shapely.Polygon | None, blockers: Blockers
) -> tuple[Point, Point] | None:
    """Find an unblocked line from the source to the part of the target in a convex `arc`, from middle to middle if it
    can.
    """
    if arc is not None:
        if not shapely.dwithin(arc, target.core, target.radius):
            return None
        if not target.radius:
            target, arc = Extent(arc.intersection(target.core), 0), None
    lines = _through_each_two(_touching_points(source, target, arc, blockers))
    lines = lines.where(~np.isnan(np.fmax.reduce(lines.crossings(source), axis=1)))
    start = np.fmax.reduce(lines.crossings(source), axis=1)
    hits = lines.crossings(target)
    if arc is not None:  # The target is a circle, so take the stretch of each line that is in both it and the arc.
        within = lines.crossings(Extent(arc, 0))
        first = np.maximum(hits[:, 0], np.fmin.reduce(within, axis=1))
        last = np.minimum(hits[:, 1], np.fmax.reduce(within, axis=1))
        hits = np.where(first <= last + TOLERANCE, first, np.nan)[:, None]
    end = np.fmin.reduce(np.where(hits >= start[:, None] - TOLERANCE, hits, np.nan), axis=1)
    arrives = ~np.isnan(end)
    starts, ends = lines.at(start)[arrives], lines.at(end)[arrives]
    free = np.flatnonzero(~blockers.stop(starts, ends))
    return (Point(*starts[free[0]].tolist()), Point(*ends[free[0]].tolist())) if len(free) else None


def _touching_points(source: Extent, target: Extent, arc: shapely.Polygon | None, blockers: Blockers) -> Array:
    """List what a free line may touch, as rows of x, y and a radius.

    A circle has a row for each side that it may pass.
    """
    ends = [shapely.buffer(each.core, 1.01 * each.radius + GRAZE, quad_segs=8) for each in (source, target)]
    between = shapely.convex_hull(shapely.geometrycollections(ends))
    middles = shapely.get_coordinates(shapely.centroid([source.core, target.core]))
    rows = [(x, y, 0.0) for x, y in middles.tolist()]
    for core, radius in (source, target, *blockers.solids):
        corners = np.array(sorted({(x, y) for x, y in shapely.get_coordinates(core).tolist()}))
        if radius and shapely.dwithin(between, core, radius):
            rows += [(corners[0, 0], corners[0, 1], side * radius) for side in (1, -1)]
        elif not radius:
            rows += [(x, y, 0.0) for x, y in corners[shapely.intersects_xy(between, *corners.T)].tolist()]
    if arc is not None:  # Add the points where the arc's lines cut the circle.
        corners = shapely.get_coordinates(arc)
        ways = np.diff(corners, axis=0)
        edges = Lines(corners[:-1], ways / np.hypot(*ways.T)[:, None])
        cuts = np.vstack([edges.at(along) for along in edges.crossings(target).T])
        rows += [(x, y, 0.0) for x, y in cuts[~np.isnan(cuts[:, 0])].tolist()]
    return np.array(rows)


def _through_each_two(circles: Array) -> Lines:
    """Return each line that touches two of the circles, both ways round. A corner is a circle with no radius."""
    one, other = (circles[index] for index in np.triu_indices(len(circles), 1))
    between, growth = other[:, :2] - one[:, :2], other[:, 2] - one[:, 2]
    square = (between**2).sum(axis=1)
    exists = (square > TOLERANCE**2) & (square >= growth**2)
    one, between, growth, square = one[exists], between[exists], growth[exists, None], square[exists, None]
    ways = (np.sqrt(square - growth**2) * between + growth * between[:, ::-1] * (1, -1)) / square
    points = one[:, :2] + one[:, 2:] * ways[:, ::-1] * (1, -1)
    return Lines(np.vstack([points, points]), np.vstack([ways, -ways]))
