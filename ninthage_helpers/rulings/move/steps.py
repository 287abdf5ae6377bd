"""The steps of a move: where each carries a unit, and whether it keeps its spacing from other things on the way."""

import math
from typing import Literal, NamedTuple

import numpy as np
import shapely

from ...rules import INCH, TOLERANCE, Point, Unit, clockwise, rules_of
from ..extents import Extent, Thing, are_enemies, closest, extent, shrunk
from ..sight.lines import Array

# Each straight step goes so many degrees clockwise from the unit's facing.
BEARINGS = {"forward": 0, "sideways": 90, "back": 180}
FINE = 0.25  # degrees between the points of a curved track, which then strays by under a thousandth of a mm in 400
Direction = tuple[str, bool]  # a kind of straight step, and whether its length is more than 0


class MoveStep(NamedTuple):
    kind: Literal["forward", "back", "sideways", "wheel", "pivot"]
    amount: float  # inches, or degrees clockwise. Sideways, less than 0 is to the left.

    @property
    def is_straight(self) -> bool:
        return self.kind in BEARINGS

    @property
    def direction(self) -> Direction:
        """Return the way that the step goes. Wheeling is going forward, and left is another way than right."""
        return ("forward", True) if self.kind == "wheel" else (self.kind, self.amount > 0)

    @property
    def shares(self) -> Array:
        """Return the fractions of the step at which to trace its track.

        A pivot lifts the unit, so only its end counts.
        """
        if self.kind == "pivot":
            return np.ones(2)
        return np.linspace(0, 1, 2 if self.is_straight else 2 + int(abs(self.amount) / FINE))

    def corners(self, unit: Unit) -> tuple[Point, Point]:
        """Return the front corner that a wheel turns about, and the outer one."""
        left, right = unit.corners[:2]
        return (right, left) if self.kind == "wheel" and self.amount >= 0 else (left, right)

    def tracks(self, unit: Unit, points: Array, shares: Array) -> Array:
        """Return where each point that moves with the unit is, after each share of the step."""
        if self.is_straight:
            cos, sin = clockwise(unit.facing + BEARINGS[self.kind])
            return np.asarray(points[:, None] + np.outer(shares * self.amount * INCH, (sin, cos)))
        about = self.corners(unit)[0] if self.kind == "wheel" else unit.centre
        x, y = (points - about).T[..., None]
        angles = np.radians(shares * self.amount)
        cosines, sines = np.cos(angles), np.sin(angles)
        return np.asarray(np.stack([x * cosines + y * sines, y * cosines - x * sines], axis=2) + about)

    def taken_by(self, unit: Unit, share: float = 1) -> Unit:
        x, y = self.tracks(unit, np.array([unit.centre]), np.array([share]))[0, 0].tolist()
        return unit.placed((x, y), None if self.is_straight else unit.facing + share * self.amount)

    def cost(self, unit: Unit, edition: int) -> float:
        """Return the step's cost in inches. A wheel costs what the outer front corner travels, and a pivot nothing."""
        if self.kind != "wheel":
            return abs(self.amount) if self.is_straight else 0
        angle = math.radians(abs(self.amount))
        widths = {"curve": angle, "chord": 2 * math.sin(angle / 2), "way_forward": math.sin(angle)}
        return unit.width * widths[rules_of(edition).wheel_costs] / INCH


Course = list[tuple[Unit, MoveStep]]  # each step, after the unit as it stands before it


AT_THE_END = 1  # A move ends more than so many inches from anything.
ON_THE_WAY = 0.5  # On the way, a move never comes nearer than so many inches.
INCH_TOLERANCE = TOLERANCE / INCH
TOUCH_TOLERANCE = 0.01  # mm: a unit that may touch a thing may seem to cut so far into it
HIT = TOUCH_TOLERANCE / 2 / INCH  # A gap this small counts as none, because a traced curve is not exact.


class Gap(NamedTuple):
    inches: float
    unit: Unit  # This is the unit as it stands at that moment.
    ends: tuple[Point, Point]


class Passing(NamedTuple):
    """This says how near a moving unit comes to one thing.

    If it starts within 1″, it is free until they are farther apart.
    """

    thing: Thing
    way: Gap | None  # This is the least gap over the stretch on which the spacing holds.
    end: Gap | None  # This is the gap at the end, if the spacing holds there.
    starts_near: bool = False
    runs_into: Gap | None = None  # where it overlaps the thing while it is free

    @property
    def is_too_near_on_the_way(self) -> bool:
        return self.runs_into is not None or (self.way is not None and self.way.inches < ON_THE_WAY - INCH_TOLERANCE)

    @property
    def ends_too_near(self) -> bool:
        return self.end is not None and self.end.inches <= AT_THE_END + INCH_TOLERANCE


def passing(course: Course, end: Unit, thing: Thing, edition: int) -> Passing:
    """Measure the least gap to a thing on the way, and the gap at the end.

    A unit that starts within 1″ of the thing need only keep from overlapping it, until the two have parted.
    """
    ground, start = extent(thing, edition), course[0][0] if course else end
    if _gap(start, ground, edition).inches > AT_THE_END + INCH_TOLERANCE:
        return Passing(thing, _least(start, course, ground, edition), _gap(end, ground, edition))
    free, bound = _parting(course, ground, edition)
    missed = _inside(ground) if _may_touch(start, thing, edition) else ground
    gaps = [_gap(start, missed, edition), _least(start, free, missed, edition)]
    gaps += [] if bound else [_gap(end, missed, edition)]
    hit = next((gap for gap in gaps if gap.inches <= HIT), None)
    if not bound:
        return Passing(thing, None, None, True, hit)
    return Passing(thing, _least(bound[0][0], bound, ground, edition), _gap(end, ground, edition), True, hit)


def runs_into(course: Course, thing: Thing, edition: int) -> bool:
    return _least(course[0][0], course, _inside(extent(thing, edition)), edition).inches <= HIT


def swing(course: Course, thing: Thing) -> Gap | None:
    """Find how near to a thing a wheel swings any part of a unit's rectangle, or return None if no wheel comes near."""
    edition = 2  # It measures to the whole rectangle on the way.
    ground = extent(thing, edition)
    wheels = ((unit, step) for unit, step in course if step.kind == "wheel" and step.amount)
    gaps = [_least(unit, [(unit, step)], ground, edition) for unit, step in wheels if _may_swing_near(unit, ground)]
    return min(gaps, key=lambda gap: gap.inches, default=None)


def _may_swing_near(unit: Unit, ground: Extent) -> bool:
    reach = math.hypot(unit.width, unit.depth) + ground.radius + ON_THE_WAY * INCH
    return bool(shapely.dwithin(unit.rectangle, ground.core, reach))


def _may_touch(unit: Unit, thing: Thing, edition: int) -> bool:
    """Tell whether a unit that starts near may touch a thing: never an enemy, and in the 3rd edition no new unit."""
    if isinstance(thing, Unit) and not rules_of(edition).near_units_may_touch:
        return _gap(unit, extent(thing, edition), edition).inches <= INCH_TOLERANCE
    return not are_enemies(unit, thing)


def _inside(ground: Extent) -> Extent:
    core, radius = ground
    return Extent(core, radius - TOUCH_TOLERANCE) if radius else Extent(shrunk(core, TOUCH_TOLERANCE), 0)


def _parting(course: Course, ground: Extent, edition: int) -> tuple[Course, Course]:
    """Split a course where the unit is first more than 1″ from some ground, which is looked for at every mm."""
    for index, (unit, step) in enumerate(course):
        core, radius = extent(unit, edition)
        mm = abs(step.amount) * (INCH if step.is_straight else math.radians(math.hypot(unit.width, unit.depth)))
        shares = np.ones(1) if step.kind == "pivot" else np.linspace(0, 1, 2 + int(mm))
        outlines = step.tracks(unit, shapely.get_coordinates(core), shares).swapaxes(0, 1)
        places = shapely.points(outlines[:, 0]) if radius else shapely.polygons(outlines)
        gaps = shapely.distance(places, ground.core) - radius - ground.radius
        if len(apart := shares[gaps / INCH > AT_THE_END + INCH_TOLERANCE]):
            before, after = (step._replace(amount=float(share) * step.amount) for share in (apart[0], 1 - apart[0]))
            return [*course[:index], (unit, before)], [(before.taken_by(unit), after), *course[index + 1 :]]
    return course, []


def _least(start: Unit, course: Course, ground: Extent, edition: int) -> Gap:
    """Find the least gap over all the ground that a course sweeps.

    A pivot sweeps none, and counts where it is put down.
    """
    gaps = [_gap(start, ground, edition, is_moving=True)]
    for unit, step in course:
        if step.kind != "pivot":
            nearest = step.taken_by(unit, _nearest(step, unit, ground, edition))
            gaps.append(_gap(nearest, ground, edition, is_moving=True))
        elif step.amount:
            gaps.append(_gap(step.taken_by(unit), ground, edition))
    return min(gaps, key=lambda gap: gap.inches)


def _gap(unit: Unit, ground: Extent, edition: int, is_moving: bool = False) -> Gap:
    mm, ends = closest(_on_the_way(unit, edition) if is_moving else extent(unit, edition), ground)
    return Gap(max(mm, 0) / INCH, unit, ends)


def _on_the_way(unit: Unit, edition: int) -> Extent:
    """Return the part of a unit that must keep its spacing while it moves. A round base's front is its whole rim."""
    if rules_of(edition).only_front_edge_keeps_spacing and not unit.base.is_round:
        return Extent(shapely.LineString(unit.corners[:2]), 0)
    return extent(unit, edition)


def _nearest(step: MoveStep, unit: Unit, ground: Extent, edition: int) -> float:
    """Return the fraction of a step at which the unit is nearest to something.

    Two outlines are nearest at a corner of one of them. So follow the unit's corners past the other thing, and that
    thing's corners backwards past the unit.
    """
    ours, found = _on_the_way(unit, edition).core, []
    for moving, still, way in ((ours, ground.core, 1), (ground.core, ours, -1)):
        tracks = np.asarray(shapely.linestrings(step.tracks(unit, shapely.get_coordinates(moving), way * step.shares)))
        gaps = shapely.distance(tracks, still)
        track = tracks[gaps.argmin()]
        at = shapely.get_point(shapely.shortest_line(track, still), 0)
        found.append((gaps.min(), track.project(at, normalized=True) if track.length > TOLERANCE else 0))
    return float(min(found)[1])
