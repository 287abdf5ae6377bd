"""The ground that a thing takes up, and how near two things are."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import shapely

from ..errors import InputError
from ..i18n import _
from ..rules import INCH, TOLERANCE, OwnRect, Point, Unit, rules_of
from .terrain import Terrain

Thing = Unit | Terrain
MOST_THINGS, MOST_CORNERS = 60, 1000


class Extent(NamedTuple):
    """An extent is all that lies within `radius` of `core`, so that a round base stays a true circle."""

    core: shapely.Geometry
    radius: float


def is_an_obstacle(thing: Thing) -> bool:
    """Tell whether a thing is a unit or impassable terrain, on which no unit may stand."""
    return isinstance(thing, Unit) or thing.effects.is_impassable


def is_a_hill(thing: Thing) -> bool:
    return isinstance(thing, Terrain) and thing.kind == "hill"


def are_enemies(unit: Unit, thing: Thing) -> bool:
    return isinstance(thing, Unit) and {unit.player, thing.player} == {1, 2}


def are_friends(unit: Unit, thing: Thing) -> bool:
    return isinstance(thing, Unit) and unit.player is not None and unit.player == thing.player


def as_polygon(shape: Extent) -> shapely.Geometry:
    return shapely.buffer(shape.core, shape.radius, quad_segs=8) if shape.radius else shape.core


def solid(thing: Thing) -> Extent:
    """Return the ground that a thing really covers: for a unit its bases, without the empty parts of its rectangle."""
    if isinstance(thing, Terrain):
        return Extent(thing.outline, 0)
    if thing.base.is_round:
        return Extent(shapely.Point(thing.centre), thing.width / 2)
    return Extent(thing.footprint, 0)


def boundary(thing: Thing) -> Extent:
    """Return a unit's whole rectangle, or its circle, or the outline of terrain."""
    return Extent(thing.rectangle, 0) if isinstance(thing, Unit) and not thing.base.is_round else solid(thing)


def extent(thing: Thing, edition: int) -> Extent:
    """Return the ground that an edition measures to and can see: a unit's bases, or its whole rectangle."""
    return boundary(thing) if rules_of(edition).measures_to_rectangle else solid(thing)


def opaque(thing: Thing, edition: int) -> Extent:
    """Return the ground on which a thing stops a line of sight in an edition, if it is tall enough."""
    return boundary(thing) if rules_of(edition).rectangles_block else solid(thing)


def refuse_a_crowd(others: Sequence[Thing]) -> None:
    """Raise InputError if there is too much on the table for a ruling whose work grows with all that is there."""
    corners = sum(shapely.get_num_coordinates(solid(each).core) - 1 for each in others)
    if len(others) > MOST_THINGS or corners > MOST_CORNERS:
        cause = _("A ruling can take in at most 60 other things, with 1,000 corners in all. Leave out far ones.")
        raise InputError(cause)


def closest(ours: Extent, theirs: Extent) -> tuple[float, tuple[Point, Point]]:
    """Return the gap in mm between two extents, negative where a round base overlaps, and the two closest points."""
    start, end = shapely.get_coordinates(shapely.shortest_line(ours.core, theirs.core)).tolist()
    length = math.dist(start, end)
    dx, dy = ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (0, 0)
    near = Point(start[0] + dx * ours.radius, start[1] + dy * ours.radius)
    far = Point(end[0] - dx * theirs.radius, end[1] - dy * theirs.radius)
    return length - ours.radius - theirs.radius, (near, far)


def overlap(one: Extent, other: Extent) -> bool:
    gap = shapely.distance(one.core, other.core) - one.radius - other.radius
    return bool(gap < -TOLERANCE or (gap <= 0 and share_ground(one.core, other.core)))


def share_ground(one: shapely.Geometry, other: shapely.Geometry) -> bool:
    """Tell whether two shapes overlap by more than the line, or sliver of rounding error, that bases in contact share.

    Shapely's `intersection` cannot be asked: of two rectangles that only touch, it may return the whole of one.
    """
    return bool(shapely.intersects(shrunk(one, 10 * TOLERANCE), other))


def shrunk(shape: shapely.Geometry, by: float) -> shapely.Geometry:
    return shapely.buffer(shape, -by, join_style="mitre")


def base_at(unit: Unit, box: OwnRect) -> shapely.Polygon:
    return unit.footprint if unit.base.is_round else shapely.Polygon([*map(unit.own_frame.to_table, box.corners)])


def tabletop(size: tuple[float, float]) -> shapely.Polygon:
    """Return the ground of a table whose size is in inches."""
    return shapely.box(0, 0, size[0] * INCH, size[1] * INCH)


def beyond_the_edge(size: tuple[float, float], spare: float = 0) -> shapely.Geometry:
    return shapely.difference(shrunk(tabletop(size), -1e4), shrunk(tabletop(size), -spare))
