"""Where units may stand, and putting one against another."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import shapely

from .arcs import Arc
from .extents import Thing, closest, extent, is_an_obstacle, overlap
from .geometry import INCH, TOLERANCE
from .sides import Side
from .table import Table
from .units import Unit

NEAR, DEEP, ASKEW = 10, 30, 25  # mm apart, mm of overlap and degrees, within which a unit is meant to touch another


class Misplaced(NamedTuple):
    unit: Unit
    on: Thing | Literal["edge"]


def misplaced(table: Table) -> Iterator[Misplaced]:
    """Each unit that stands on an earlier unit or on impassable terrain, or is not wholly on the table."""
    things: list[Thing] = [*filter(is_an_obstacle, table.terrain), *table.units]
    grounds = [extent(each, table.edition) for each in things]
    bounds = np.array([shapely.bounds(core) + radius * np.array((-1, -1, 1, 1)) for core, radius in grounds])
    for index, unit in enumerate(things):
        if isinstance(unit, Unit):
            low, high = bounds[index, :2], bounds[index, 2:]
            (near,) = np.nonzero(((bounds[:index, :2] <= high) & (bounds[:index, 2:] >= low)).all(axis=1))
            yield from (Misplaced(unit, things[n]) for n in near if overlap(grounds[index], grounds[n]))
            if table.size and max(*-low, *(high - np.multiply(table.size, INCH))) > 100 * TOLERANCE:
                yield Misplaced(unit, "edge")


def snapped(unit: Unit, table: Table) -> Unit:
    """In true contact with the nearest other unit, if it stands almost so."""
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
