"""A move in words: the ruling first, then every limit that it breaks."""

from collections.abc import Iterator
from dataclasses import replace

from ..i18n import N_, _, number
from ..rules import rules_of
from ..rulings import AT_THE_END, INCH_TOLERANCE, ON_THE_WAY, Cause, Gap, Limit, Move, Reason
from .names import all_called, inches_beside, the_unit
from .ruling import Claims, about_engagement, about_misplacement, if_close, paragraph

NUMBERS = ("cost", "farthest", "gap", "angle")
BROKEN = {  # Each may use the cause's {things}, its limit as {rate}, and its number by any of the NUMBERS.
    Reason.MOVER_ENGAGED: N_("A unit in contact with an enemy is engaged, and does not move."),
    Reason.ROUND_BASE_WHEELS: N_("A round base has no corner to wheel about. Let it pivot."),
    Reason.BLOCK_PIVOTS: N_("Only a single model may pivot during a move. A larger unit wheels, or reforms."),
    Reason.MARCH_IS_NOT_FORWARD: N_("A march goes only forward."),
    Reason.TWO_DIRECTIONS: N_("An advance goes one way only: forward with any wheels, back, or to one side."),
    Reason.NOT_FORWARD: N_("In this edition no advance or march goes back or sideways."),
    Reason.MARCH_PIVOTS: N_("In this edition a march has no pivot."),
    Reason.PIVOT_IS_NOT_FIRST: N_("In this edition a unit pivots once, at the very start of an advance."),
    Reason.TURNS_TOO_FAR: N_("Its wheels turn the unit by {angle}°, and this edition allows 90°."),
    Reason.MARCH_THROUGH_WATER: N_("In this edition water allows an advance, but no march."),
    Reason.COST: N_("It costs {cost}″, which is more than {rate}″."),
    Reason.FARTHEST: N_("A model ends {farthest}″ from its start, which is more than {rate}″."),
    Reason.PIVOT_TOO_FAR: N_("The pivot carries some model at least {farthest}″, which is more than {rate}″."),
    Reason.RUNS_INTO: N_("It runs into {things}."),
    Reason.GAP_ON_THE_WAY: N_("It passes {things} at {gap}″, and must keep 0.5″ away."),
    Reason.GAP_AT_THE_END: N_("It ends {gap}″ from {things}, and must end more than 1″ away."),
    Reason.ENDS_OFF_THE_TABLE: N_("It must end wholly on the table."),
    Reason.STRAYS_OFF_THE_TABLE: N_("On the way half of each model must stay on the table."),
}
KEPT = {
    Reason.COST: N_("It costs {cost}″ of {rate}″."),
    Reason.FARTHEST: N_("No model ends more than {farthest}″ from its start."),
    Reason.GAP_ON_THE_WAY: N_("It passes {things} at {gap}″, and 0.5″ is enough."),
    Reason.GAP_AT_THE_END: N_("It ends {gap}″ from {things}, just over the 1″ that it must keep."),
    Reason.REAR_SWINGS: N_("The rear may swing close to or across {things}: only the front edge must keep away."),
}


def about_move(move: Move) -> str:
    if move.causes[0].reason in (Reason.OVERLAP, Reason.OFF_THE_TABLE):
        return about_misplacement(move, move.causes[0])
    if move.undecided:
        said = [_("As an advance, {unit} can make this move.", unit=the_unit(move))]
        said += _why_legal(replace(move, kind="advance"))
        return paragraph(move, [*said, _("As a march, it cannot."), *_why_illegal(move.as_a_march)])
    if move.legal:
        return paragraph(move, [_("{unit} can make this move.", unit=the_unit(move)), *_why_legal(move)])
    return paragraph(move, [_("{unit} cannot make this move.", unit=the_unit(move)), *_why_illegal(move)])


def _why_legal(move: Move) -> Iterator[str]:
    yield from _about_causes(move, KEPT)
    if move.farthest_in_a_pivot[1] > move.reach + INCH_TOLERANCE:
        yield _(
            "In the pivot its models must change places, so that none goes over {rate}″. We take it that they can.",
            rate=number(move.reach, 2),
        )
    if near := [each.thing for each in move.passings if each.starts_near]:
        things = all_called(near, N_("a neighbouring unit"))
        yield _("It starts within 1″ of {things}, lawfully as we take it, so it may stay or leave.", things=things)
    yield from if_close(*move.causes)


def _why_illegal(move: Move) -> Iterator[str]:
    yield from _about_causes(move, BROKEN)
    if move.causes[0].reason is Reason.MOVER_ENGAGED:
        yield from about_engagement(move.unit, move.causes[0])
    if all(cause.is_close for cause in move.causes):
        yield from if_close(*move.causes)


def _about_causes(move: Move, sentences: dict[Reason, str]) -> Iterator[str]:
    """Say one sentence for each reason. Of several gaps it gives the least, and of several collisions, all."""
    for reason in dict.fromkeys(cause.reason for cause in move.causes):
        alike = [cause for cause in move.causes if cause.reason is reason]
        cause = min(alike, key=lambda each: each.number)
        things = (thing for each in alike if each.number == cause.number for thing in each.things)
        if reason is Reason.COST and move.kind != "march" and move.allowance < move.rate:
            yield _("Back or sideways, an advance goes at half its rate.")
        said = _as_the_edition_has_it(move, cause) or sentences[reason]
        numbers = dict.fromkeys(NUMBERS, inches_beside(cause.number, cause.limit))
        yield _(said, things=all_called(things, N_("a neighbouring unit")), rate=number(cause.limit, 2), **numbers)
        also = [thing for each in alike if each.number > cause.number for thing in each.things]
        if also and not move.legal:
            yield _("It is too close to {things} as well.", things=all_called(also, N_("a neighbouring unit")))


def _as_the_edition_has_it(move: Move, cause: Cause) -> str | None:
    rules = rules_of(move.edition)
    if cause.reason is Reason.STRAYS_OFF_THE_TABLE and rules.front_edge_stays_on_table:
        return N_("On the way its front edge must stay on the table.")
    if cause.reason is not Reason.FARTHEST or not rules.corners_limit_a_move or move.unit.base.is_round:
        return None
    if move.legal:
        return N_("Each corner ends within {farthest}″ of a starting corner.")
    return N_("A corner ends {farthest}″ from the nearest starting corner, which is more than {rate}″.")


def about_gaps(way: Gap, end: Gap, edition: int) -> str:
    gaps = {"way": inches_beside(way.inches, ON_THE_WAY), "end": inches_beside(end.inches, AT_THE_END)}
    if rules_of(edition).only_front_edge_keeps_spacing:
        return _("The least gap is {way}″ on the way, where only the front edge counts, and {end}″ at the end.", **gaps)
    return _("The least gap is {way}″ on the way and {end}″ at the end.", **gaps)


def claims_of_move(move: Move) -> Claims:
    numbers = {"cost": f"{number(move.cost, 2)}″", "rate": f"{number(move.rate, 2)}″"}
    answers = {"legal": bool(move), "illegal": bool(move.broken), "undecided": move.undecided}
    answers |= {str(limit): limit in move.broken for limit in Limit}
    return Claims(answers | {"one_limit": len(move.broken) == 1}, numbers)
