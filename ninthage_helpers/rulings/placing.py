"""Where units may stand, and putting one flush against the side of another."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
import shapely

from ..rules import INCH, TOLERANCE, Arc, Point, Unit, clockwise
from .extents import Thing, closest, extent, is_an_obstacle, overlap
from .gaps import measured_to
from .sight.lines import Array

if TYPE_CHECKING:
    from .table import Table


class Side(NamedTuple):
    """This is one side of a unit's rectangle. Lengths along it run clockwise, from the corner where it starts."""

    unit: Unit
    arc: Arc

    @property
    def bearing(self) -> float:
        return self.unit.facing + 90 * list(Arc).index(self.arc)

    @property
    def length(self) -> float:
        return self.unit.width if self.arc in (Arc.FRONT, Arc.REAR) else self.unit.depth

    def offsets(self, point: Point) -> tuple[float, float]:
        """Return how far along the side a point is, and how far out from it."""
        (cos, sin), start = clockwise(self.bearing), self.unit.corners[list(Arc).index(self.arc)]
        x, y = point.x - start.x, point.y - start.y
        return x * cos - y * sin, x * sin + y * cos

    def at(self, along: float, out: float) -> Point:
        (cos, sin), start = clockwise(self.bearing), self.unit.corners[list(Arc).index(self.arc)]
        return Point(start.x + along * cos + out * sin, start.y - along * sin + out * cos)

    def range_for(self, enemy: Unit) -> tuple[int, int]:
        """Return the least and the most that an enemy's nearer edge can slide along this side while the two still
        touch.
        """
        spare = enemy.width / 2 if enemy.base.is_round else 0
        return math.ceil(spare - enemy.width), math.floor(self.length - spare)

    def slide_of(self, enemy: Unit) -> int:
        least, most = self.range_for(enemy)
        return min(max(round(self.offsets(enemy.centre)[0] - enemy.width / 2), least), most)

    def touched_by(self, enemy: Unit, slide: int, edition: int) -> Unit:
        """Return the enemy facing this side, and moved in until it meets what the edition measures to."""
        least, most = self.range_for(enemy)
        along, half = min(max(slide, least), most) + enemy.width / 2, enemy.width / 2
        outs = []
        for box in measured_to(self.unit, edition):
            alongs, heights = zip(*(self.offsets(self.unit.own_frame.to_table(at)) for at in box.corners), strict=True)
            aside = max(min(alongs) - along, along - max(alongs), 0)
            if aside <= half + TOLERANCE:
                to_its_centre = math.sqrt(max(half**2 - aside**2, 0)) if enemy.base.is_round else enemy.depth / 2
                outs.append(max(heights) + to_its_centre)
        return enemy.placed(self.at(along, max(outs)), self.bearing + 180)


NEAR, DEEP, ASKEW = 10, 30, 25  # mm apart, mm of overlap and degrees, within which a unit is meant to touch another


def misplaced(table: "Table") -> Iterator[tuple[Unit, Thing | Literal["edge"]]]:
    """Yield each unit that stands on an earlier unit or on impassable terrain, or is not wholly on the table."""
    things: list[Thing] = [*filter(is_an_obstacle, table.terrain), *table.units]
    grounds = [extent(each, table.edition) for each in things]
    bounds = np.array([shapely.bounds(core) + radius * np.array((-1, -1, 1, 1)) for core, radius in grounds])
    for index, unit in enumerate(things):
        if isinstance(unit, Unit):
            low, high = bounds[index, :2], bounds[index, 2:]
            (near,) = np.nonzero(((bounds[:index, :2] <= high) & (bounds[:index, 2:] >= low)).all(axis=1))
            yield from ((unit, things[n]) for n in near if overlap(grounds[index], grounds[n]))
            if is_off_the_table(unit, table):
                yield unit, "edge"


def is_off_the_table(unit: Unit, table: "Table") -> bool:
    core, radius = extent(unit, table.edition)
    return point_off_the_table(shapely.get_coordinates(core), radius - 99 * TOLERANCE, table) is not None


def point_off_the_table(points: Array, radius: float, table: "Table") -> Point | None:
    """Return the one of some points, each with a radius, that reaches farthest over the table's edge, if any does."""
    if table.size is None:
        return None
    beyond = np.maximum(-points, points - np.multiply(table.size, INCH)).max(axis=1) + radius
    return Point(*points[beyond.argmax()].tolist()) if beyond.max() > TOLERANCE else None


def snapped(unit: Unit, table: "Table") -> Unit:
    """Put a unit in true contact with the nearest other one if it stands almost so, and otherwise leave it as it is."""
    others = [each for each in table.apart_from(unit) if isinstance(each, Unit)]
    gaps = [closest(extent(unit, table.edition), extent(each, table.edition))[0] for each in others]
    if min(gaps, default=np.inf) > NEAR:
        return unit
    other = others[gaps.index(min(gaps))]
    askew = 0 if unit.base.is_round or other.base.is_round else (other.facing - unit.facing + 45) % 90 - 45
    moved = unit.placed(facing=unit.facing + askew) if abs(askew) <= ASKEW else unit
    out, side = max((min(Side(other, arc).offsets(at)[1] for at in moved.corners), arc) for arc in Arc)
    if out < -DEEP:
        return unit
    back = np.subtract(Side(other, side).at(0, max(1 - out, 0)), Side(other, side).at(0, 0))
    moved = moved.placed(tuple(back + moved.centre))
    _gap, (start, end) = closest(extent(moved, table.edition), extent(other, table.edition))
    return moved.placed(tuple(np.subtract(end, start) + moved.centre))
