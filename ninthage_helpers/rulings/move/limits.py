"""What a move turns on: every limit that it breaks, or if it is legal, the limits that it comes nearest to.

An undecided move turns on what it would break as a march.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...rules import rules_of
from ..causes import Cause, Reason, is_within_a_tape
from ..placing import is_off_the_table
from .steps import AT_THE_END, HIT, INCH_TOLERANCE, ON_THE_WAY, Passing, swing

if TYPE_CHECKING:
    from .move import Move

LEAST_GAPS = {Reason.GAP_ON_THE_WAY: ON_THE_WAY, Reason.GAP_AT_THE_END: AT_THE_END}


def causes_of_move(move: "Move") -> tuple[Cause, ...]:
    stood_on = [each.thing for each in move.passings if each.runs_into and each.runs_into.unit is move.unit]
    if stood_on and move.misplacement:
        return (move.misplacement,)
    if is_off_the_table(move.unit, move.table):
        return (Cause(Reason.OFF_THE_TABLE, move.units),)
    if move.undecided:
        return move.as_a_march.causes
    return tuple(_kept(move) if move.legal else _broken(move))


def _broken(move: "Move") -> Iterator[Cause]:
    yield from move.wrong_steps
    for passing in move.passings:
        yield from _too_near(passing)
    in_a_pivot = _length(move, Reason.PIVOT_TOO_FAR, move.farthest_in_a_pivot[0], move.reach)
    yield from (each for each in (*_lengths(move), in_a_pivot) if each.number > each.limit + INCH_TOLERANCE)
    if move.ends_off_the_table:
        yield Cause(Reason.ENDS_OFF_THE_TABLE, where=(move.ends_off_the_table,))
    elif move.strays_off_the_table:
        yield Cause(Reason.STRAYS_OFF_THE_TABLE, where=(move.strays_off_the_table,))


def _kept(move: "Move") -> Iterator[Cause]:
    cost, farthest = _lengths(move)
    yield cost
    if farthest.number / farthest.limit > cost.number / cost.limit + 0.001:  # It is the tighter limit.
        yield farthest
    for passing in move.passings:
        yield from (each for each in _gaps(passing) if each.is_close)
        if rules_of(move.edition).only_front_edge_keeps_spacing and passing.way and not passing.starts_near:
            gap = swing(move.course, passing.thing)
            if gap and gap.inches < ON_THE_WAY - INCH_TOLERANCE:
                yield Cause(Reason.REAR_SWINGS, (passing.thing,), gap.inches, ON_THE_WAY, where=gap.ends)


def _lengths(move: "Move") -> tuple[Cause, Cause]:
    cost = _length(move, Reason.COST, move.cost, move.allowance)
    return cost, _length(move, Reason.FARTHEST, move.farthest, move.reach)


def _length(move: "Move", reason: Reason, inches: float, limit: float) -> Cause:
    # A straight step is just chosen, and a pivot costs nothing.
    measured = ("wheel",) if reason is Reason.COST else ("wheel", "pivot")
    is_measured = any(step.amount and step.kind in measured for step in move.steps)
    return Cause(reason, (), inches, limit, is_close=is_measured and is_within_a_tape(inches, limit))


def _gaps(passing: Passing) -> Iterator[Cause]:
    for (reason, limit), gap in zip(LEAST_GAPS.items(), (passing.way, passing.end), strict=True):
        if gap:
            yield Cause(reason, (passing.thing,), gap.inches, limit, is_within_a_tape(gap.inches, limit), gap.ends)


def _too_near(passing: Passing) -> Iterator[Cause]:
    way, end = passing.way, passing.end
    if hit := passing.runs_into or next((gap for gap in (end, way) if gap and gap.inches <= HIT), None):
        yield Cause(Reason.RUNS_INTO, (passing.thing,), where=hit.ends)
        return
    ends_nearest = way and end and end.inches <= way.inches + 1e-3
    broken = {ON_THE_WAY: passing.is_too_near_on_the_way and not ends_nearest, AT_THE_END: passing.ends_too_near}
    yield from (each for each in _gaps(passing) if broken[each.limit])
