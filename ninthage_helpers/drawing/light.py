"""The ground that a unit sees, for lighting it. The ruling itself is in rules/sight.py.

Every lit point has a line of sight that passes through a corner: of a model's front edge, or of a blocker. So the
light is made of fans, one from each corner, cut into sectors by the directions of the other corners.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from ..rules.extents import Extent, Thing, solid
from ..rules.geometry import Box
from ..rules.lines import GRAZE, Array, Blockers
from ..rules.sight import front_arc, front_edge, lookouts
from ..rules.units import Unit
from .shapes import Rect, around, grown

Geometry = shapely.geometry.base.BaseGeometry


@lru_cache(maxsize=8)  # it stays as it is while the target alone is dragged
def lit_ground(unit: Unit, blockers: tuple[Thing, ...], edition: int, panel: Rect) -> Geometry:
    """Within a part of the table. Its fans overlap, and are left so: uniting them would cost more than all the rest."""
    whole = around([*panel.corners, *unit.corners])
    limit, reach = shapely.box(*grown(whole, 1)), 2 * (whole.width + whole.height)
    shown: Geometry = shapely.box(*panel)
    if not unit.base.is_round:
        shown = shapely.intersection(shown, front_arc(unit, unit.formation.box, reach))
    near = shapely.convex_hull(shapely.union(shown, unit.rectangle))
    solids = [Extent(_polygon(each), 0) for each in map(solid, blockers) if shapely.dwithin(near, *each)]
    walls = _edges([*Blockers(solids).walls, limit])
    corners = np.unique(shapely.get_coordinates([limit, *(each.core for each in solids)]), axis=0)
    parts = []
    if unit.base.is_round:
        parts.append(shapely.intersection(_fans(_polygon(solid(unit)), corners, walls, -180, 360), shown))
    else:
        whole_front = front_edge(unit, unit.formation.box)
        parts.append(shapely.intersection(_fans(whole_front, corners, walls, unit.facing - 45, 90), shown))
        left, right = unit.corners[:2]
        close_by = shapely.Polygon(
            [left, right, unit.own_frame.to_table((unit.formation.box.middle.x, unit.width / 2))]
        )
        if any(shapely.intersects(close_by, [each.core for each in solids])):  # no corner of the edge looks here at 45°
            parts.append(shapely.intersection(_fans(whole_front, corners, walls, unit.facing - 90, 180), close_by))
        else:
            parts.append(np.array([close_by], dtype=object))
        for box in _worth_adding(unit, edition, solids, reach):
            fans = _fans(front_edge(unit, box), corners, walls, unit.facing - 90, 180)
            parts.append(shapely.intersection(fans, shapely.intersection(shown, front_arc(unit, box, reach))))
    return shapely.GeometryCollection(shapely.get_parts(np.concatenate(parts)).tolist())


def _worth_adding(unit: Unit, edition: int, solids: Sequence[Extent], reach: float) -> list[Box]:
    """The models that may see more than the whole front edge does within 45° of straight ahead.

    Those are at the sides in a rear rank, or else have a blocker within a base's width of one of their own arc lines.
    """
    found, cores = [], [each.core for each in solids]
    for box in lookouts(unit, edition):
        if box.front == 0:
            half = (box.right - box.left) / 2
            steep = front_arc(unit, Box(box.middle.x, box.rear, box.middle.x, half), reach)  # from both of its corners
            is_worth_it = any(shapely.intersects(shapely.difference(front_arc(unit, box, reach), steep), cores))
        else:
            is_worth_it = box.left == 0 or box.right == unit.files * unit.base.width
        if is_worth_it:
            found.append(box)
    return found


def _polygon(shape: Extent) -> Geometry:
    return shapely.buffer(shape.core, shape.radius, quad_segs=5) if shape.radius else shapely.buffer(shape.core, 0)


def _edges(shapes: Sequence[shapely.Geometry]) -> Array:
    points, owners = shapely.get_coordinates(shapes, return_index=True)
    return np.asarray(np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]])


def _cross(one: Array, other: Array) -> Array:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])


def _distances(origins: Array, ways: Array, edges: Array) -> Array:
    """How far along each ray it meets each edge: negative behind its origin, and NaN for a miss."""
    span_x, span_y = (edges[:, 1] - edges[:, 0]).T
    way_x, way_y = ways[:, :1], ways[:, 1:]
    x, y = edges[:, 0, 0] - origins[:, :1], edges[:, 0, 1] - origins[:, 1:]
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = way_x * span_y - way_y * span_x
        share = (x * way_y - y * way_x) / slant
        return np.where((share >= -1e-9) & (share <= 1 + 1e-9), (x * span_y - y * span_x) / slant, np.nan)


def _fans(source: Geometry, corners: Array, walls: Array, first: float, sweep: int) -> NDArray[np.object_]:
    """Over `sweep` degrees clockwise from the bearing `first`."""
    own = np.unique(shapely.get_coordinates(source), axis=0)
    points = np.vstack([own, corners])
    between = points - points[:, None]
    half_turn = np.degrees(np.arctan2(between[..., 0], between[..., 1]))
    bounds = np.hstack([(half_turn - first) % 180, np.tile([0, 180], (len(points), 1))])
    bounds = np.sort(np.hstack([bounds, bounds + 180]) if sweep > 180 else np.minimum(bounds, sweep), axis=1) + first
    owners, sectors = np.nonzero(np.diff(bounds) > 1e-7)
    left, right = bounds[owners, sectors], bounds[owners, sectors + 1]
    ways = _way((left + right) / 2)
    back = np.fmax.reduce(_distances(points[owners], ways, _edges([source])), axis=1)
    back[owners < len(own)] = 0
    owners, left, right, ways, back = (each[back <= GRAZE] for each in (owners, left, right, ways, back))
    met = _distances(points[owners], ways, walls)
    ahead = np.where(met > 0, met, np.inf)
    is_lit = (
        ~((met <= 0) & (met > back[:, None])).any(axis=1) & (ahead.min(axis=1) > 0.05) & (ahead.min(axis=1) < np.inf)
    )
    owners, left, right, wall = owners[is_lit], left[is_lit], right[is_lit], walls[ahead.argmin(axis=1)[is_lit]]
    span, origins = wall[:, 1] - wall[:, 0], points[owners]
    tips = [wall[:, 0] + span * _share(wall[:, 0] - origins, span, way) for way in map(_way, (left, right))]
    begins = np.r_[True, (owners[1:] != owners[:-1]) | (left[1:] - right[:-1] > 1e-6)][: len(owners)]
    same_wall = np.r_[False, (wall[1:] == wall[:-1]).all(axis=(1, 2))][: len(owners)] & ~begins
    kept = np.column_stack(
        [begins, ~same_wall, ~np.r_[same_wall[1:], False][: len(owners)]]
    )  # a fan's apex, and its rim's corners
    fan_of = np.repeat(np.cumsum(begins) - 1, 3).reshape(-1, 3)
    if not kept.any():
        return np.array([], dtype=object)
    rings = shapely.linearrings(np.stack([origins, *tips], axis=1)[kept], indices=fan_of[kept])
    return np.asarray(shapely.buffer(np.asarray(shapely.polygons(rings)), 0))


def _share(offsets: Array, spans: Array, ways: Array) -> Array:
    """How far along its wall each ray meets it, from 0 to 1."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.nan_to_num(_cross(offsets, ways) / _cross(ways, spans)).clip(0, 1)[:, None])


def _way(degrees: Array) -> Array:
    return np.column_stack([np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
