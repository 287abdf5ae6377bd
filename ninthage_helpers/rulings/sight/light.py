"""The ground that a unit sees, from the same lookouts and past the same walls as its line of sight.

A free line to a lit point can be turned about that point until it meets a corner: an end of the edge that it starts
on, or a corner of a blocker. So the light is made of fans, and each fan is part of what one such corner sees.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import shapely
from numpy.typing import NDArray

from ...rules import NAMED, Point, Unit
from ..extents import Extent, as_polygon, extent, is_a_hill, shrunk, solid
from .lines import GRAZE, Array, Blockers
from .statures import Part, height_of_unit, stature_of
from .views import Lookout, View, eyes_of, front_arc, lookout, to_be_seen, views

if TYPE_CHECKING:
    from ..table import Table

Indices = NDArray[np.intp]
Geometry = shapely.geometry.base.BaseGeometry
Bounds = tuple[float, float, float, float]


class Outlook:
    """An outlook is what one point sees: the sectors between the directions of all corners, and the wall that ends
    each.

    Each direction comes with its opposite, so a sector's opposite lies half of their number further on.
    """

    def __init__(self, eye: Array, walls: Array, more_bounds: Array) -> None:
        self.eye, self.walls = eye, walls - eye
        half = np.unique(np.concatenate([_bearings(self.walls).ravel(), more_bounds]) % math.pi)
        self.bounds = np.concatenate([half - math.pi, half, half[:1] + math.pi])
        self.middles = (self.bounds[:-1] + self.bounds[1:]) / 2
        wall, sector, distance = self.crossing(self.walls)
        self.depth = np.full(len(self.middles), np.inf)
        np.minimum.at(self.depth, sector, distance)
        self.wall = np.zeros(len(self.middles), np.intp)
        is_nearest = distance == self.depth[sector]
        self.wall[sector[is_nearest]] = wall[is_nearest]

    def crossing(self, edges: Array) -> tuple[Indices, Indices, Array]:
        """List each edge with each sector that it lies across, and how far away. `edges` are measured from the eye."""
        ends = np.searchsorted(self.middles, _bearings(edges))
        turn = _cross(edges[:, 0], edges[:, 1])
        first, last = np.where(turn < 0, ends.T, ends.T[::-1])
        counts = np.where(abs(turn) > 1e-12, (last - first) % len(self.middles), 0)
        edge = np.repeat(np.arange(len(edges)), counts)
        sector = (np.arange(len(edge)) + (first - counts.cumsum() + counts)[edge]) % len(self.middles)
        with np.errstate(divide="ignore"):
            distance = abs(turn[edge] / _cross(_ways(self.middles)[sector], (edges[:, 1] - edges[:, 0])[edge]))
        return edge, sector, distance

    def fans(self, sectors: Indices) -> Iterator[Array]:
        """Yield the outline of each run of neighbours among some sectors."""
        sectors = np.unique(sectors[(self.depth[sectors] > 0.01) & (self.depth[sectors] < np.inf)])
        for run in np.split(sectors, np.flatnonzero(np.diff(sectors) > 1) + 1) if len(sectors) else ():
            starts = np.flatnonzero(np.diff(self.wall[run], prepend=-1))  # where another wall begins
            ends = np.append(starts[1:] - 1, len(run) - 1)
            ways = _ways(self.bounds[np.column_stack([run[starts], run[ends] + 1])])
            start, end = self.walls[self.wall[run[starts]]].swapaxes(0, 1)[:, :, None]
            with np.errstate(divide="ignore", invalid="ignore"):
                share = np.nan_to_num(_cross(start, ways) / _cross(ways, end - start)).clip(0, 1)
            yield self.eye + np.vstack([(0, 0), (start + (end - start) * share[..., None]).reshape(-1, 2)])


def light_of(table: "Table", unit: Unit, target: Unit | None, part: Bounds) -> shapely.GeometryCollection:
    """Return the ground within some bounds where a unit would see a model as tall as the target, or a standard one.

    It comes as fans that overlap, since uniting them would be slow.
    """
    shown, edition = Extent(shapely.box(*part), 0), table.edition
    height = height_of_unit(target, edition) if target else NAMED["standard"]
    aims = [Part(unit, shown, stature_of(height, False, edition))]
    near = shapely.convex_hull(shapely.union(shown.core, unit.rectangle))
    things = [each for each in table.apart_from(unit, target or unit) if shapely.dwithin(near, *extent(each, edition))]
    hills = shapely.union_all([solid(each).core for each in things if is_a_hill(each)])
    if target and shapely.intersects(hills, ground := as_polygon(extent(target, edition))):
        hills = shapely.difference(hills, shrunk(ground, -GRAZE))
    if shapely.area(hills):
        aims.append(Part(unit, Extent(hills, 0), stature_of(height, True, edition)))
    if target:  # Under the target itself, the light goes by its models as they stand.
        aims += [each for each in to_be_seen(target, table) if each.stature != aims[0].stature]
    found = views(table, unit, eyes_of(unit, table).values(), things, aims, shown)
    return shapely.GeometryCollection([fan for view in found for fan in _lit_in(view, unit, shown.core)])


def seen_towards(tested: Geometry, eye: Point, things: Blockers) -> Geometry:
    """Return the ground that one point sees past some things, in the directions in which a shape lies."""
    hull = shapely.convex_hull(tested)
    edges = _edges([hull]) - eye
    walls = _enclosed(_walls(things), np.vstack([shapely.get_coordinates(hull), eye]))
    outlook = Outlook(np.array(eye), walls, _bearings(edges).ravel())
    outlines = outlook.fans(outlook.crossing(edges)[1])
    fans = [shapely.buffer(shapely.Polygon(outline), 1e-7, quad_segs=1) for outline in outlines]
    seen = fans[0] if len(fans) == 1 else shapely.union_all(fans)
    for circle in things.circles:  # Its walls are those of a polygon, whose shadow is a little too narrow.
        seen = shapely.difference(seen, _behind(circle, eye))
    return seen


def _behind(circle: Extent, eye: Point) -> shapely.Polygon:
    """Return the ground behind a round base, between the two lines from a point that graze it."""
    to_centre = shapely.get_coordinates(circle.core)[0] - eye
    distance = math.hypot(*to_centre)
    half = math.asin(min(circle.radius / distance, 1))
    left, middle, right = _ways(_bearings(to_centre) + np.array([-half, 0, half]))
    near, far = distance * math.cos(half), 1e5
    return shapely.Polygon(np.array([near * left, far * left, far * middle, far * right, near * right]) + eye)


@lru_cache(maxsize=64)  # Most views stay as they are while the target alone is dragged.
def _lit_in(view: View, unit: Unit, bounds: Geometry) -> list[Geometry]:
    shown = shapely.intersection(bounds, as_polygon(view.aim))
    limit = shapely.envelope(shapely.buffer(shapely.union(shown, unit.rectangle), 1))
    if unit.base.is_round:
        rim = shapely.get_coordinates(as_polygon(solid(unit)))
        lookouts = [Lookout(shapely.LineString(ends), limit) for ends in pairwise(rim)]  # type: ignore[arg-type]
    else:
        shown = shapely.intersection(shown, front_arc(unit, unit.formation.box, limit.length))
        lookouts = [lookout(unit, box, limit.length) for box in view.boxes]
    if not shown.area:
        return []
    near = shapely.convex_hull(shapely.union(shown, unit.rectangle))
    solids = Blockers([each for each in view.walls if shapely.dwithin(near, *each)])
    walls = _enclosed(_walls(solids), shapely.get_coordinates(limit))
    corners = np.concatenate([np.empty((0, 2)), *(_grazed_corners(as_polygon(each), unit) for each in solids.solids)])
    fans = [*_from_the_edges(lookouts, walls), *_past_the_corners(unit, lookouts, walls, corners, near)]
    outlines = shapely.buffer([shapely.Polygon(outline) for outline, _arc in fans], 0)
    lit = shapely.intersection(shapely.intersection(outlines, [arc for _outline, arc in fans]), shown)
    # Without `normalize`, each operating system would start an outline at another corner.
    return [each.normalize() for each in shapely.get_parts(lit) if each.area]


def _from_the_edges(lookouts: list[Lookout], walls: Array) -> Iterator[tuple[Array, Geometry]]:
    """Yield the outline of all that each end of a front edge sees, with the arc that it is to be cut to."""
    arcs: dict[tuple[float, ...], list[Geometry]] = {}
    for each in lookouts:
        for end in each.edge.coords:
            arcs.setdefault(end, []).append(each.arc)
    for end, theirs in arcs.items():
        # Two neighbours' arcs together are convex. A union could be invalid, since their edges lie almost in line.
        outlook, arc = Outlook(np.array(end), walls, np.zeros(1)), shapely.GeometryCollection(theirs).convex_hull
        for half in np.split(np.arange(len(outlook.middles)), 2):
            yield from ((outline, arc) for outline in outlook.fans(half))


def _past_the_corners(
    unit: Unit, lookouts: list[Lookout], walls: Array, corners: Array, near: Geometry
) -> Iterator[tuple[Array, Geometry]]:
    """Yield what each corner sees in those directions in whose opposite it sees a model's front edge."""
    edges, arcs = _edges([each.edge for each in lookouts]), np.array([each.arc for each in lookouts], dtype=object)
    facing, spread = math.radians(unit.facing), math.pi if unit.base.is_round else math.pi / 4
    for corner in corners[shapely.intersects_xy(near, *corners.T)]:
        (looking,) = np.nonzero(shapely.intersects_xy(arcs, *corner))
        bounds = np.append(_bearings(edges[looking] - corner), (facing - spread, facing + spread))
        sides = _cross((walls - corner)[:, :, None], unit.corners - corner).reshape(len(walls), -1)
        # These walls lie in line with the corner and some part of the unit.
        in_line = (sides.min(axis=1) <= 0) & (sides.max(axis=1) >= 0)
        outlook = Outlook(corner, walls[in_line], bounds)
        edge, behind, distance = outlook.crossing(edges[looking] - corner)
        is_free = distance < outlook.depth[behind]
        model, ahead = looking[edge[is_free]], (behind[is_free] + len(outlook.middles) // 2) % len(outlook.middles)
        # A line within 45° of straight ahead never leaves its model's arc, so those of all models can go together.
        is_wide = np.cos(outlook.middles[ahead] - facing) < math.cos(spread)
        yield from ((outline, near) for outline in outlook.fans(ahead[~is_wide]))
        for each in np.unique(model[is_wide]):
            yield from ((outline, arcs[each]) for outline in outlook.fans(ahead[is_wide & (model == each)]))


def _grazed_corners(outline: shapely.Geometry, unit: Unit) -> Array:
    """Return the corners of an outline that stick out, and that some line from the unit passes without going inside."""
    corners = shapely.get_coordinates(shapely.orient_polygons(shapely.remove_repeated_points(outline)))[:-1]
    before, after = (np.roll(corners, shift, axis=0) - corners for shift in (1, -1))
    to_unit = np.array(unit.corners)[:, None] - corners
    one, other = _cross(to_unit, before), _cross(to_unit, after)
    is_cut = ((one > 0) & (other < 0)).all(axis=0) | ((one < 0) & (other > 0)).all(axis=0)
    return corners[(_cross(after, before) > 0) & ~is_cut]


@lru_cache(maxsize=4)
def _walls(things: Blockers) -> Array:
    """Return the edges of some blockers, cut where they cross, so that one wall is the nearest all through a sector."""
    outlines = [*things.walls, *map(as_polygon, things.circles)]
    return _edges([shapely.union_all(outlines)] if len(outlines) > 1 else outlines)


def _enclosed(walls: Array, points: Array) -> Array:
    """Add four more walls that go round the others and the points, and so cross none."""
    inside = np.vstack([walls.reshape(-1, 2), points])
    (left, near), (right, far) = inside.min(axis=0) - 1, inside.max(axis=0) + 1
    corners = [(right, near), (right, far), (left, far), (left, near), (right, near)]
    return np.concatenate([walls, list(pairwise(corners))])


def _edges(shapes: list[shapely.Geometry]) -> Array:
    points, owners = shapely.get_coordinates(shapely.get_parts(shapes), return_index=True)
    return np.asarray(np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]])


def _bearings(points: Array) -> Array:
    """Return the direction of each point from the origin, in radians clockwise from up."""
    return np.arctan2(points[..., 0], points[..., 1])


def _ways(bearings: Array) -> Array:
    return np.stack([np.sin(bearings), np.cos(bearings)], axis=-1)


def _cross(one: Array, other: Array) -> Array:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])
