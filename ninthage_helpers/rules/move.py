"""An advance or a march: forward, with any number of wheels, and clear of everything else."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from ..errors import InputError, RuleError
from ..i18n import _, speaking
from .editions import rules_of
from .extents import Thing, closest, extent, refuse_a_crowd
from .geometry import INCH, TOLERANCE, Point, clockwise, in_inches, is_within
from .ruling import Ruling
from .units import Unit

AT_THE_END = 1  # inches: a move ends more than this from anything
ON_THE_WAY = 0.5  # inches: and it never comes nearer than this
MOST_STEPS, MOST_INCHES = 20, 100
FINE = 0.25  # degrees between the points of a curved track, which then strays by under a thousandth of a mm in 400


class Limit(StrEnum):
    STEPS = "steps"
    COST = "cost"
    FARTHEST = "farthest"
    ON_THE_WAY = "on_the_way"
    AT_THE_END = "at_the_end"


class Leg(NamedTuple):
    """One step of a move."""

    kind: Literal["forward", "wheel"]
    amount: float  # inches, or degrees clockwise

    def corners(self, unit: Unit) -> tuple[Point, Point]:
        """The front corner that a wheel turns about, and the outer one."""
        left, right = unit.corners[:2]
        return (left, right) if self.kind == "forward" or self.amount < 0 else (right, left)

    def tracks(self, unit: Unit, points: NDArray[np.float64], shares: NDArray[np.float64]) -> NDArray[np.float64]:
        """Where each point that moves with the unit is, after each share of the step."""
        if self.kind == "forward":
            cos, sin = clockwise(unit.facing)
            return np.asarray(points[:, None] + np.outer(shares * self.amount * INCH, (sin, cos)))
        pivot, angles = self.corners(unit)[0], np.radians(shares * self.amount)
        x, y = (points - pivot).T[..., None]
        cosines, sines = np.cos(angles), np.sin(angles)
        return np.asarray(np.stack([x * cosines + y * sines, y * cosines - x * sines], axis=2) + pivot)

    def taken_by(self, unit: Unit, share: float = 1) -> Unit:
        x, y = self.tracks(unit, np.array([unit.centre]), np.array([share]))[0, 0].tolist()
        return unit.placed((x, y), unit.facing + share * self.amount if self.kind == "wheel" else None)

    def cost(self, unit: Unit, edition: int) -> float:
        """What the outer front corner travels, in inches."""
        if self.kind == "forward":
            return self.amount
        angle = math.radians(abs(self.amount))
        return unit.width * (2 * math.sin(angle / 2) if rules_of(edition).wheel_costs_the_chord else angle) / INCH


class Gap(NamedTuple):
    """How near the unit comes to something."""

    inches: float
    obstacle: Thing
    unit: Unit  # as it stands at that moment
    ends: tuple[Point, Point]


@dataclass(frozen=True, repr=False)
class Move(Ruling):
    """The steps that `unit` has taken so far. Each further step gives a new move."""

    FACTS = ("legal", "broken", "cost", "farthest", "end")

    rate: float
    steps: tuple[Leg, ...] = ()

    def __post_init__(self) -> None:
        if not is_within(self.rate, 0, MOST_INCHES) or self.rate == 0:
            raise RuleError(_("A rate is more than 0 and at most 100 inches, not {value}.", value=repr(self.rate)))
        refuse_a_crowd(self.others)

    def forward(self, inches: float | str) -> "Move":
        with speaking(self.lang):
            if not is_within(in_inches(inches), 0, MOST_INCHES):
                raise RuleError(_("A step forward is from 0 to 100 inches, not {value}.", value=repr(inches)))
            return self._then(Leg("forward", in_inches(inches)))

    def wheel(self, degrees: float) -> "Move":
        """Clockwise about the right front corner, or with negative degrees, to the left about the left one."""
        with speaking(self.lang):
            if self.unit.base.is_round:
                raise RuleError(_("A round base has no corner to wheel about. Set its facing before the move."))
            if not is_within(degrees, -90, 90):
                raise RuleError(
                    _("A wheel is at most 90° either way, not {value}. Make two wheels.", value=repr(degrees))
                )
            return self._then(Leg("wheel", degrees))

    def _then(self, step: Leg) -> "Move":
        if len(self.steps) == MOST_STEPS:
            raise InputError(_("A move can have at most 20 steps here."))
        return replace(self, steps=(*self.steps, step))

    @cached_property
    def stages(self) -> tuple[Unit, ...]:
        stages = [self.unit]
        for step in self.steps:
            stages.append(step.taken_by(stages[-1]))
        return tuple(stages)

    @property
    def end(self) -> Unit:
        return self.stages[-1]

    @property
    def cost(self) -> float:
        """The inches spent."""
        return math.fsum(step.cost(self.unit, self.edition) for step in self.steps)

    @cached_property
    def farthest_model(self) -> tuple[Point, Point]:
        """Where the centre of the model that ends farthest from its start begins and ends."""
        centres = [box.middle for box in self.unit.formation.stands.values()]
        journeys = ((self.unit.own_frame.to_table(at), self.end.own_frame.to_table(at)) for at in centres)
        return max(journeys, key=lambda journey: round(math.dist(*journey), 6))

    @property
    def farthest(self) -> float:
        """In inches."""
        return math.dist(*self.farthest_model) / INCH

    @cached_property
    def gap_at_the_end(self) -> Gap | None:
        return min((self._gap(self.end, other) for other in self.others), key=_inches, default=None)

    @cached_property
    def gap_on_the_way(self) -> Gap | None:
        """The least over the whole swept ground, the start too."""
        gaps = [self._gap(self.unit, other) for other in self.others]
        for step, unit in zip(self.steps, self.stages, strict=False):
            gaps += [self._gap(step.taken_by(unit, self._nearest(step, unit, other)), other) for other in self.others]
        return min(gaps, key=_inches, default=None)

    @cached_property
    def broken(self) -> tuple[Limit, ...]:
        slack, way, end = TOLERANCE / INCH, self.gap_on_the_way, self.gap_at_the_end
        is_broken = {
            Limit.STEPS: self.unit.base.is_round and any(step.kind == "wheel" for step in self.steps),
            Limit.COST: self.cost > self.rate + slack,
            Limit.FARTHEST: self.farthest > self.rate + slack,
            Limit.ON_THE_WAY: way and way.inches < ON_THE_WAY - slack,
            Limit.AT_THE_END: end and end.inches <= AT_THE_END + slack,
        }
        return tuple(limit for limit in Limit if is_broken[limit])

    @property
    def legal(self) -> bool:
        return not self.broken

    def __bool__(self) -> bool:
        return self.legal

    @property
    def breaks_a_rule(self) -> bool:
        return not self.legal

    def _gap(self, unit: Unit, other: Thing) -> Gap:
        mm, ends = closest(extent(unit, self.edition), extent(other, self.edition))
        return Gap(max(mm, 0) / INCH, other, unit, ends)

    def _nearest(self, step: Leg, unit: Unit, other: Thing) -> float:
        """The share of a step at which the unit is nearest to something.

        Two outlines are nearest at a corner of one of them. So follow the unit's corners past the other thing, and
        that thing's corners backwards past the unit.
        """
        ours, theirs = extent(unit, self.edition).core, extent(other, self.edition).core
        shares = np.linspace(0, 1, 2 if step.kind == "forward" else 2 + int(abs(step.amount) / FINE))
        found = []
        for moving, still, way in ((ours, theirs, 1), (theirs, ours, -1)):
            tracks = np.asarray(shapely.linestrings(step.tracks(unit, shapely.get_coordinates(moving), way * shares)))
            gaps = shapely.distance(tracks, still)
            track = tracks[gaps.argmin()]
            at = shapely.get_point(shapely.shortest_line(track, still), 0)
            found.append((gaps.min(), track.project(at, normalized=True) if track.length > TOLERANCE else 0))
        return float(min(found)[1])


def _inches(gap: Gap) -> float:
    return gap.inches
