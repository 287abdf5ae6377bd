"""Unit spacing: how near a moving unit comes to one other thing, and whether it may."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from .editions import rules_of
from .extents import Extent, Thing, closest, extent, shrunk
from .geometry import INCH, TOLERANCE, Point
from .steps import Course, Leg
from .units import Unit

AT_THE_END = 1  # inches: a move ends more than this from anything
ON_THE_WAY = 0.5  # inches: and it never comes nearer than this
SLACK = TOLERANCE / INCH
BRUSH = 0.01  # mm: a unit that may touch a thing may seem to cut so far into it


class Gap(NamedTuple):
    inches: float
    unit: Unit  # as it stands at that moment
    ends: tuple[Point, Point]


class Passing(NamedTuple):
    """A unit that starts within 1″ of a thing is free of the spacing to it until they are more than 1″ apart."""

    thing: Thing
    way: Gap | None  # the least, over the stretch on which the spacing holds
    end: Gap | None  # if it holds there
    starts_near: bool = False
    runs_into: Gap | None = None  # where it overlaps the thing while it is free

    @property
    def is_too_near_on_the_way(self) -> bool:
        return self.runs_into is not None or (self.way is not None and self.way.inches < ON_THE_WAY - SLACK)

    @property
    def ends_too_near(self) -> bool:
        return self.end is not None and self.end.inches <= AT_THE_END + SLACK


def passing(course: Course, end: Unit, thing: Thing, edition: int) -> Passing:
    ground, start = extent(thing, edition), course[0][0] if course else end
    if _gap(start, ground, edition).inches > AT_THE_END + SLACK:
        return Passing(thing, _least(start, course, ground, edition), _gap(end, ground, edition))
    free, bound = _parting(course, ground, edition)
    missed = _inside(ground) if _may_touch(start, thing, edition) else ground
    gaps = [_gap(start, missed, edition), _least(start, free, missed, edition)]
    gaps += [] if bound else [_gap(end, missed, edition)]
    hit = next((gap for gap in gaps if gap.inches <= SLACK), None)
    if not bound:
        return Passing(thing, None, None, True, hit)
    return Passing(thing, _least(bound[0][0], bound, ground, edition), _gap(end, ground, edition), True, hit)


def runs_into(course: Course, thing: Thing, edition: int) -> bool:
    return _least(course[0][0], course, _inside(extent(thing, edition)), edition).inches <= SLACK


def _may_touch(unit: Unit, thing: Thing, edition: int) -> bool:
    """Only a charge may touch an enemy. The 3rd edition says so of any unit, though one that touches may leave."""
    if isinstance(thing, Unit) and not rules_of(edition).near_units_may_touch:
        return _gap(unit, extent(thing, edition), edition).inches <= SLACK
    return not are_enemies(unit, thing)


def _inside(ground: Extent) -> Extent:
    return Extent(ground.core, ground.radius - BRUSH) if ground.radius else Extent(shrunk(ground.core, BRUSH), 0)


def are_enemies(unit: Unit, thing: Thing) -> bool:
    return isinstance(thing, Unit) and {unit.player, thing.player} == {1, 2}


def _parting(course: Course, ground: Extent, edition: int) -> tuple[Course, Course]:
    """The course before and after the unit is first more than 1″ away, which is looked for at every mm."""
    for index, (unit, step) in enumerate(course):
        core, radius = extent(unit, edition)
        mm = abs(step.amount) * (INCH if step.is_straight else math.radians(math.hypot(unit.width, unit.depth)))
        shares = np.ones(1) if step.kind == "pivot" else np.linspace(0, 1, 2 + int(mm))
        outlines = step.tracks(unit, shapely.get_coordinates(core), shares).swapaxes(0, 1)
        places = shapely.points(outlines[:, 0]) if radius else shapely.polygons(outlines)
        gaps = shapely.distance(places, ground.core) - radius - ground.radius
        if len(apart := shares[gaps / INCH > AT_THE_END + SLACK]):
            before, after = (step._replace(amount=float(share) * step.amount) for share in (apart[0], 1 - apart[0]))
            return [*course[:index], (unit, before)], [(before.taken_by(unit), after), *course[index + 1 :]]
    return course, []


def _least(start: Unit, course: Course, ground: Extent, edition: int) -> Gap:
    """Over the whole swept ground. A pivot sweeps none, and then the whole unit counts where it is put down."""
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
    """What must keep its spacing while the unit moves. A round base's front is its whole rim."""
    if rules_of(edition).only_front_edge_keeps_spacing and not unit.base.is_round:
        return Extent(shapely.LineString(unit.corners[:2]), 0)
    return extent(unit, edition)


def _nearest(step: Leg, unit: Unit, ground: Extent, edition: int) -> float:
    """The share of a step at which the unit is nearest to something.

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
