"""A charge that has no room: what is in its way, where its best attempt stops, and what exception may allow it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely

from ...rules import INCH, TOLERANCE, OwnRect, Point, Unit, rules_of
from ..causes import Cause, Reason
from ..contact import fights_of
from ..extents import Thing, are_friends, as_polygon, base_at, beyond_the_edge, extent, shrunk
from ..move.steps import TOUCH_TOLERANCE, Course
from ..placing import Side
from .room import Room
from .ways import Search, Steps, course_by, in_frame

if TYPE_CHECKING:
    from .charge import Charge


@dataclass(frozen=True)
class NoRoom:
    charge: "Charge"
    searches: tuple[Search, ...]  # There is one for each side that may have to be charged, and none has found a way.

    @property
    def cause(self) -> Cause:
        reason = self.loophole or (Reason.NO_ROOM_TO_ALIGN if self.can_touch else Reason.NO_WAY)
        return Cause(reason, tuple(self.blocked_by))

    @cached_property
    def blocked_by(self) -> list[Thing]:
        """List things that together deny the charge room, of which none could be spared.

        The list is empty if there would be no room on a clear table either.
        """
        if not self._has_room_among([]):
            return []
        # Take in the nearest things until they are enough. The last is then needed, but an earlier one may not be.
        nearest = sorted(self.charge.obstacles, key=self._mm_from_the_direct_line)
        enough = next((n for n in range(1, len(nearest)) if not self._has_room_among(nearest[:n])), len(nearest))
        found = nearest[:enough]
        for thing in reversed(found[:-1]):
            rest = [each for each in found if each is not thing]
            if not self._has_room_among(rest):
                found = rest
        return found

    @property
    def friend_may_go_first(self) -> bool:
        """Tell whether a friend is in the way that is not engaged, and so may charge first and be gone."""
        return any(are_friends(self.charge.unit, each) and not self._is_engaged(each) for each in self.blocked_by)

    @cached_property
    def without_the_edge(self) -> "Charge | None":
        """Return the same charge on a table with no edge, if it is the edge that leaves it no room."""
        charge = self.charge
        if self.blocked_by or charge.table.size is None:
            return None
        free = replace(charge, table=type(charge.table)(charge.units, edition=charge.edition))
        return free if free.steps else None

    @cached_property
    def can_touch(self) -> bool:
        """Tell whether the charger can reach the side that it must charge, though it cannot then align."""
        return any(search.touching_way() is not None for search in self.searches)

    @cached_property
    def loophole(self) -> Reason | None:
        """Return the exception of the book that may apply, or None if none can."""
        charge, rules = self.charge, rules_of(self.charge.edition)
        if charge.is_engaged:
            return None
        touching_others = []
        if rules.may_charge_a_second_enemy and any(map(self._is_an_enemy, self.blocked_by)):
            touching_others = self.searches_among(charge.obstacles, may_touch_all=True)
        if any(search.any_way() for search in touching_others):
            return Reason.SECOND_ENEMY
        if rules.aligns_by_lifting and self.can_touch:
            return Reason.UNALIGNED
        if not charge.targets_fights and self.can_touch:
            return Reason.TARGET_TURNS
        if not charge.targets_fights and any(search.touching_way() is not None for search in touching_others):
            return Reason.SECOND_ENEMY
        return Reason.BLOCKED_PATH if self._meets_the_target_ahead() and self._may_call_the_path_blocked() else None

    def _meets_the_target_ahead(self) -> bool:
        """Tell whether the target is the first thing straight ahead of the charger, and is within its range there."""
        charge, box = self.charge, self.charge.unit.formation.box
        reach = charge.reach * INCH + TOLERANCE
        ahead = OwnRect(box.left + TOUCH_TOLERANCE, TOUCH_TOLERANCE, box.right - TOUCH_TOLERANCE, reach)
        lane, front = base_at(charge.unit, ahead), shapely.LineString(charge.unit.corners[:2])

        def mm_to(thing: Thing) -> float:
            core, radius = extent(thing, charge.edition)
            part = shapely.intersection(lane, shapely.buffer(core, radius, quad_segs=64) if radius else core)
            return math.inf if part.is_empty else front.distance(part)

        to_target = mm_to(charge.other)
        return to_target < math.inf and all(mm_to(each) >= to_target - TOUCH_TOLERANCE for each in charge.obstacles)

    def _may_call_the_path_blocked(self) -> bool:
        """Tell whether the edition's rule on a blocked path is meant for what is in the way here."""
        charge = self.charge
        if not rules_of(charge.edition).only_enemies_block_a_path:
            return not any(self._is_on_the_charged_side(fight.other) for fight in charge.targets_fights)
        if charge.targets_fights:
            return False
        staying = [each for each in charge.obstacles if not self._is_an_enemy(each) or self._is_engaged(each)]
        return not self.blocked_by or self._has_room_among(staying)

    def _is_on_the_charged_side(self, friend: Unit) -> bool:
        """Tell whether a friend that fights the target touches the side to be charged, at more than a corner."""
        charge = self.charge
        if charge.other.base.is_round or charge.side is None:
            return True
        side, (core, radius) = Side(charge.other, charge.side), extent(friend, charge.edition)
        edge = shapely.LineString([side.at(along, 0) for along in (TOUCH_TOLERANCE, side.length - TOUCH_TOLERANCE)])
        return bool(shapely.dwithin(edge, core, radius + TOLERANCE))

    def _is_an_enemy(self, thing: Thing) -> bool:
        return isinstance(thing, Unit) and not are_friends(self.charge.unit, thing)

    def _is_engaged(self, thing: Thing) -> bool:
        enemy = self.charge.unit if self._is_an_enemy(thing) else self.charge.other
        return isinstance(thing, Unit) and bool(fights_of(thing, self.charge.table, enemy))

    def _mm_from_the_direct_line(self, thing: Thing) -> float:
        core, radius = extent(thing, self.charge.edition)
        line = shapely.LineString([self.charge.unit.midpoint, self.charge.other.centre])
        return round(line.distance(core) - radius, 6)

    def _has_room_among(self, obstacles: Iterable[Thing]) -> bool:
        """Tell whether there would be room if only these obstacles were on the table."""
        return any(search.any_way() for search in self.searches_among(obstacles))

    def searches_among(self, obstacles: Iterable[Thing], may_touch_all: bool = False) -> list[Search]:
        room = Room(self.charge.table, self.charge.unit, self.charge.other, obstacles, may_touch_all)
        return [Search(search.ways, room) for search in self.searches]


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
    if no_room.without_the_edge is not None and charge.table.size:
        return beyond_the_edge(charge.table.size)
    things = no_room.blocked_by or [charge.other]
    return shapely.union_all([as_polygon(extent(each, charge.edition)) for each in things])


def _stopped(course: Course, end: Unit, stoppers: shapely.Geometry) -> Attempt:
    shared = shapely.intersection(end.rectangle, stoppers)
    at = shared.centroid if shared.area else shapely.get_point(shapely.shortest_line(stoppers, end.rectangle), 0)
    return Attempt(course, end, Point(at.x, at.y))
