"""An advance or a march: its steps, and the limits that it must keep."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import accumulate, product

import numpy as np
import shapely

from ...errors import InputError, RuleError
from ...i18n import N_, _, speaking
from ...rules import INCH, TOLERANCE, Point, Unit, is_within, parse_inches, rules_of
from ...rules.geometry import plain
from ..causes import MOVING, OF_A_MOVE, Cause, Reason
from ..contact import engagement
from ..extents import extent, refuse_a_crowd, shrunk
from ..placing import is_off_the_table, point_off_the_table
from ..ruling import Ruling
from .limits import causes_of_move
from .steps import INCH_TOLERANCE, Course, Direction, Gap, MoveStep, Passing, passing, runs_into

MOVE_KINDS = ("advance", "march")
MOST_STEPS, MOST_INCHES = 20, 100
TOO_LONG = N_("This step is from {least} to 100 inches, not {value}.")
SIZES = {  # the least and the most of each kind of step, and what is said of one beyond them
    **dict.fromkeys(("forward", "back"), (0, MOST_INCHES, TOO_LONG)),
    "sideways": (-MOST_INCHES, MOST_INCHES, TOO_LONG),
    "wheel": (-90, 90, N_("A wheel is at most 90° either way, not {value}. Make two wheels.")),
    "pivot": (-360, 360, N_("A pivot is at most 360° either way, not {value}.")),
}


class Limit(StrEnum):
    STEPS = "steps"
    COST = "cost"
    FARTHEST = "farthest"
    ON_THE_WAY = "on_the_way"
    AT_THE_END = "at_the_end"
    EDGE = "edge"


@dataclass(frozen=True, repr=False)
class Move(Ruling):
    """This rules on the steps that `unit` has taken so far. Each further step gives a new move."""

    FACTS = ("legal", "broken", "cost", "farthest", "end", "undecided")

    rate: float
    kind: str | None = None  # With None, the move is judged as each kind that may have its steps.
    steps: tuple[MoveStep, ...] = ()

    def __post_init__(self) -> None:
        if not is_within(self.rate, 0, MOST_INCHES) or self.rate == 0:
            raise RuleError(_("A rate is more than 0 and at most 100 inches, not {value}.", value=repr(self.rate)))
        if self.kind not in (None, *MOVE_KINDS):
            raise InputError(_("A move's kind is “advance” or “march”, not {value}.", value=repr(self.kind)))
        refuse_a_crowd(self.others)

    def forward(self, inches: float | str) -> "Move":
        return self.then(MoveStep("forward", parse_inches(inches)))

    def back(self, inches: float | str) -> "Move":
        return self.then(MoveStep("back", parse_inches(inches)))

    def sideways(self, inches: float | str) -> "Move":
        """Add a step to the unit's right, or with a negative length, to its left."""
        return self.then(MoveStep("sideways", parse_inches(inches)))

    def wheel(self, degrees: float) -> "Move":
        """Add a wheel clockwise about the right front corner, or if negative, to the left about the left one."""
        return self.then(MoveStep("wheel", plain(degrees)))

    def pivot(self, degrees: float) -> "Move":
        """Add a pivot, clockwise about the centre."""
        return self.then(MoveStep("pivot", plain(degrees)))

    def then(self, step: MoveStep) -> "Move":
        """Add a step of any kind, and check its size."""
        least, most, refusal = SIZES[step.kind]
        with speaking(self.lang):
            if step.kind == "wheel" and self.unit.base.is_round:
                raise RuleError(_("A round base has no corner to wheel about. Let it pivot."))
            if not is_within(step.amount, least, most):
                raise RuleError(_(refusal, least=least, value=repr(step.amount)))
            if len(self.steps) == MOST_STEPS:
                raise InputError(_("A move can have at most 20 steps here."))
        return replace(self, steps=(*self.steps, step))

    @cached_property
    def stages(self) -> tuple[Unit, ...]:
        return tuple(accumulate(self.steps, lambda unit, step: step.taken_by(unit), initial=self.unit))

    @property
    def end(self) -> Unit:
        return self.stages[-1]

    @property
    def cost(self) -> float:
        """Return the inches that the steps have spent."""
        return math.fsum(step.cost(self.unit, self.edition) for step in self.steps)

    @cached_property
    def longest_journey(self) -> tuple[Point, Point]:
        """Return the two ends of the longest journey: of a model's centre, or in the 3rd edition of a corner from the
        nearest.
        """
        if not rules_of(self.edition).corners_limit_a_move or self.unit.base.is_round:
            return _longest_journey(self.unit, self.end)
        journeys = (min(product(self.unit.corners, [end]), key=_length_of) for end in self.end.corners)
        return max(journeys, key=_length_of)

    @property
    def farthest(self) -> float:
        """Return the length of the longest journey, in inches."""
        return math.dist(*self.longest_journey) / INCH

    @cached_property
    def farthest_in_a_pivot(self) -> tuple[float, float]:
        """Return two bounds on the inches that a pivot carries a model, if the edition limits that.

        Models may change places. No arrangement does better than the first, and we know one that does the second.
        """
        pivots = [_pivot_bounds(unit, step) for unit, step in self.course if step.kind == "pivot"]
        return max(pivots) if pivots and rules_of(self.edition).corners_limit_a_move else (0, 0)

    @property
    def reach(self) -> float:
        """Return the inches that a journey or a pivot may carry a model: the rate, or in the 3rd edition twice the
        Mobility.
        """
        is_doubled = self.kind != "march" and rules_of(self.edition).corners_limit_a_move
        return 2 * self.rate if is_doubled else self.rate

    @property
    def known_kind(self) -> str | None:
        """Return the kind that was given, or "advance" if there is a step that no march may have, or else None."""
        only_its_own = {"pivot"} if rules_of(self.edition).advance_opens_with_a_pivot else {"back", "sideways"}
        return self.kind or (None if only_its_own.isdisjoint(self._taken) else "advance")

    @cached_property
    def as_a_march(self) -> "Move":
        return replace(self, kind="march")

    @cached_property
    def undecided(self) -> bool:
        """Tell whether the move has no kind, and is legal as an advance but not as a march."""
        is_open = not (self.known_kind or self.broken)
        return is_open and bool(self.as_a_march.wrong_steps or self.as_a_march.goes_too_far)

    @property
    def goes_too_far(self) -> bool:
        return max(self.farthest, self.farthest_in_a_pivot[0]) > self.reach + INCH_TOLERANCE

    @property
    def rule(self) -> str:
        heading, by_kind = super().rule, OF_A_MOVE.get(self.known_kind or "")
        is_a_limit = self.causes[0].reason in (Reason.COST, Reason.FARTHEST) and heading in MOVING
        return by_kind[self.edition - 1] if by_kind and is_a_limit else heading

    @property
    def _taken(self) -> list[str]:
        return [step.kind for step in self.steps if step.amount]

    @property
    def directions(self) -> list[Direction]:
        """List the directions that the steps take, each once and in order."""
        return [*dict.fromkeys(step.direction for step in self.steps if step.amount and step.kind != "pivot")]

    @property
    def allowance(self) -> float:
        """Return the inches that the move may spend, which is half of its rate if it goes back or sideways."""
        is_halved = rules_of(self.edition).may_go_back_or_sideways and self.directions not in ([], [("forward", True)])
        return self.rate / 2 if is_halved else self.rate

    @property
    def most_turn(self) -> float:
        """Return the most degrees, clockwise, that the wheels together have turned the unit at any moment."""
        return max(accumulate(step.amount for step in self.steps if step.kind == "wheel"), key=abs, default=0)

    @cached_property
    def wrong_steps(self) -> tuple[Cause, ...]:
        """List each way in which the steps are not those that this unit may take."""
        rules, taken = rules_of(self.edition), self._taken
        is_wrong = {Reason.ROUND_BASE_WHEELS: "wheel" in taken and self.unit.base.is_round}
        if rules.advance_opens_with_a_pivot:
            is_wrong[Reason.MARCH_PIVOTS] = "pivot" in taken and self.kind == "march"
            is_wrong[Reason.PIVOT_IS_NOT_FIRST] = "pivot" in taken[1:] and self.kind != "march"
        else:
            is_wrong[Reason.BLOCK_PIVOTS] = "pivot" in taken and self.unit.models > 1
        if rules.may_go_back_or_sideways:
            is_wrong[Reason.MARCH_IS_NOT_FORWARD] = self.kind == "march" and self.allowance < self.rate
            is_wrong[Reason.TWO_DIRECTIONS] = len(self.directions) > 1 and self.kind != "march"
        else:
            is_wrong[Reason.NOT_FORWARD] = "back" in taken or "sideways" in taken
        causes = [*engagement(Reason.MOVER_ENGAGED, self.unit, self.table), *map(Cause, filter(is_wrong.get, is_wrong))]
        if abs(self.most_turn) > rules.most_turn + TOLERANCE:
            causes.append(Cause(Reason.TURNS_TOO_FAR, (), abs(self.most_turn), rules.most_turn))
        is_barred = not rules.may_march_through_water and self.kind == "march" and taken
        waters = (each for each in self.table.terrain if is_barred and each.kind == "water")
        if crossed := tuple(each for each in waters if runs_into(self.course, each, self.edition)):
            causes.append(Cause(Reason.MARCH_THROUGH_WATER, crossed))
        return tuple(causes)

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        return causes_of_move(self)

    @property
    def course(self) -> Course:
        return list(zip(self.stages, self.steps, strict=False))

    @cached_property
    def passings(self) -> tuple[Passing, ...]:
        return tuple(passing(self.course, self.end, thing, self.edition) for thing in self.obstacles)

    @property
    def gap_on_the_way(self) -> Gap | None:
        return min((each.way for each in self.passings if each.way), key=lambda gap: gap.inches, default=None)

    @property
    def gap_at_the_end(self) -> Gap | None:
        return min((each.end for each in self.passings if each.end), key=lambda gap: gap.inches, default=None)

    @cached_property
    def ends_off_the_table(self) -> Point | None:
        """Return a point of the unit that ends off the table, or None."""
        core, radius = extent(self.end, self.edition)
        return point_off_the_table(shapely.get_coordinates(core), radius, self.table)

    @cached_property
    def strays_off_the_table(self) -> Point | None:
        """Return a point that leaves the table on the way though it must not, or None."""
        for unit, step in self.course if self.table.size else ():
            points = [unit.own_frame.to_table(box.middle) for box in unit.formation.stands.values()]
            radius = 0.0
            if rules_of(self.edition).front_edge_stays_on_table:
                points, radius = (points, unit.width / 2) if unit.base.is_round else ([*unit.corners[:2]], 0)
            passed = step.tracks(unit, np.array(points), step.shares).reshape(-1, 2)
            if found := point_off_the_table(passed, radius, self.table):
                return found
        return None

    @cached_property
    def broken(self) -> tuple[Limit, ...]:
        is_broken = {
            Limit.STEPS: self.wrong_steps,
            Limit.COST: self.cost > self.allowance + INCH_TOLERANCE,
            Limit.FARTHEST: self.goes_too_far,
            Limit.ON_THE_WAY: any(each.is_too_near_on_the_way for each in self.passings),
            Limit.AT_THE_END: any(each.ends_too_near for each in self.passings),
            Limit.EDGE: is_off_the_table(self.unit, self.table) or self.ends_off_the_table or self.strays_off_the_table,
        }
        return tuple(limit for limit in Limit if is_broken[limit])

    @property
    def legal(self) -> bool | None:
        return None if self.undecided else not self.broken


def _longest_journey(start: Unit, end: Unit) -> tuple[Point, Point]:
    centres = [box.middle for box in start.formation.stands.values()]
    return max(((start.own_frame.to_table(at), end.own_frame.to_table(at)) for at in centres), key=_length_of)


def _pivot_bounds(unit: Unit, pivot: MoveStep) -> tuple[float, float]:
    turned = pivot.taken_by(unit)
    inches = _length_of(_longest_journey(unit, turned)) / INCH
    if unit.formation.is_full and not unit.characters:  # A plain block covers the same ground if it faces about.
        inches = min(inches, _length_of(_longest_journey(unit, turned.placed(facing=turned.facing + 180))) / INCH)
    # Wherever a model ends, its whole base is inside the rectangle.
    stands = unit.formation.stands.values()
    margin = min(min(box.right - box.left, box.front - box.rear) for box in stands) / 2 - 10 * TOLERANCE
    starts = shapely.points([unit.own_frame.to_table(box.middle) for box in stands])
    return float(shapely.distance(starts, shrunk(turned.rectangle, margin)).max()) / INCH, inches


def _length_of(journey: tuple[Point, Point]) -> float:
    """Measure a journey, rounded so that the first of equals is chosen on every machine."""
    return round(math.dist(*journey), 6)
