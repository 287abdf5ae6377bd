"""The best attempt at a charge that has no room, and where it stops."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from ...rules.editions import rules_of
from ...rules.geometry import INCH, Point
from ...rules.units import Unit
from ..extents import as_polygon, extent, shrunk
from ..move.steps import Course
from ..placing import Side
from .no_room import NoRoom
from .ways import Steps, course_by, in_frame

PACES = 60  # Each step of the attempt is tried at so many places.


class Attempt(NamedTuple):
    course: Course  # It goes as far as the charger gets.
    end: Unit  # The charger stops here, or would have to stand here to align.
    stopped_at: Point


def best_attempt(no_room: NoRoom) -> Attempt:
    charge, (steps, aligned) = no_room.charge, _most_hopeful(no_room)
    course, stoppers = course_by(charge.unit, steps), _stoppers(no_room)
    for index, (unit, step) in enumerate(() if no_room.can_touch else course):
        corners = unit.corners[:2] if rules_of(charge.edition).only_front_edge_keeps_spacing else unit.corners
        shares = np.linspace(0, 1, PACES)
        places = shapely.convex_hull(shapely.multipoints(step.tracks(unit, np.array(corners), shares).swapaxes(0, 1)))
        hits = shares[shapely.intersects(places, shrunk(stoppers, 0.1))]
        if len(hits) and hits[0]:
            last = step._replace(amount=float(hits[0]) * step.amount)
            return _stopped([*course[:index], (unit, last)], last.taken_by(unit), stoppers)
    unit, step = course[-1]
    return _stopped(course, aligned or step.taken_by(unit), stoppers)


def _most_hopeful(no_room: NoRoom) -> tuple[Steps, Unit | None]:
    """Pick a way that touches the side, or else one that a clear table would allow, and the end that it aims for."""
    for search in no_room.searches:
        if (way := search.touching_way()) is not None:
            return search.ways.steps(way), search.ways.placed(way, search.ways.end[way])
    for search in no_room.searches_among([]):
        if found := search.any_way():
            return search.ways.steps(found[0]), search.ways.placed(*found)
    free = no_room.without_the_edge
    if free is not None and free.steps:
        return free.steps, free.end
    charge = no_room.charge
    side = Side(charge.other, charge.side) if charge.side else None
    middle = side.at(side.length / 2, 0) if side else charge.other.centre
    aim = in_frame(charge.unit, middle) - charge.unit.width / 2
    wheel = min(max(math.degrees(math.atan2(aim.real, aim.imag)), -90), 90)
    return (0, wheel, abs(aim) / INCH), None


def _stoppers(no_room: NoRoom) -> shapely.Geometry:
    """Return the ground that is to blame: some things, what lies beyond the table's edge, or else the target."""
    charge = no_room.charge
    if no_room.is_for_the_edge and charge.table.size:
        table = shapely.box(0, 0, *np.multiply(charge.table.size, INCH))
        return shapely.difference(shrunk(table, -1e4), table)
    things = no_room.blocked_by or [charge.other]
    return shapely.union_all([as_polygon(extent(each, charge.edition)) for each in things])


def _stopped(course: Course, end: Unit, stoppers: shapely.Geometry) -> Attempt:
    shared = shapely.intersection(end.rectangle, stoppers)
    at = shared.centroid if shared.area else shapely.get_point(shapely.shortest_line(stoppers, end.rectangle), 0)
    return Attempt(course, end, Point(at.x, at.y))
