"""A move in words: the ruling first, then its reason."""

from collections.abc import Iterator

from ..i18n import N_, _, number
from ..rules.editions import rules_of
from ..rules.extents import Thing
from ..rules.move import Limit, Move, WrongStep
from ..rules.placing import is_off_the_table
from ..rules.steps import INCH_TOLERANCE, Gap, Passing
from ..rules.units import Unit
from .claims import Claims

WRONG_STEPS = {
    WrongStep.ENGAGED: N_("A unit in contact with an enemy is engaged, and does not move."),
    WrongStep.ROUND_BASE_WHEELS: N_("A round base has no corner to wheel about. Let it pivot."),
    WrongStep.BLOCK_PIVOTS: N_("Only a single model may pivot during a move. A larger unit wheels, or reforms."),
    WrongStep.MARCH_IS_NOT_FORWARD: N_("A march goes only forward."),
    WrongStep.TWO_DIRECTIONS: N_("An advance goes one way only: forward with any wheels, back, or to one side."),
    WrongStep.NOT_FORWARD: N_("In this edition no move goes back or sideways. Pivot first, or reform."),
    WrongStep.MARCH_PIVOTS: N_("In this edition a march has no pivot."),
    WrongStep.PIVOT_IS_NOT_FIRST: N_("In this edition a unit pivots once, at the very start of an advance."),
    WrongStep.TURNS_TOO_FAR: N_("In this edition a unit must face within 90° of its start or its pivot."),
    WrongStep.MARCH_THROUGH_WATER: N_("In this edition no unit marches into, through or out of water. It may advance."),
}


def about_move(move: Move) -> str:
    if any(each.runs_into and each.runs_into.unit is move.unit for each in move.passings) and not move.wrong_step:
        return _("The unit starts on top of something else, so it cannot move clear. Set them apart.")
    if is_off_the_table(move.unit, move.table):
        return _("The unit does not start wholly on the table, so there is no ruling. Move it onto the table.")
    verdict = _("The move is legal.") if move.legal else _("The move is not legal.")
    if move.wrong_step:
        return f"{verdict} {_(WRONG_STEPS[move.wrong_step])}"
    said = [verdict, *_about_distances(move), *_about_reach(move)]
    starts_near = any(each.starts_near for each in move.passings)
    if move.legal and move.gap_on_the_way and move.gap_at_the_end and not starts_near:
        said.append(about_gaps(move.gap_on_the_way, move.gap_at_the_end, move.edition))
    said += dict.fromkeys(sentence for each in move.passings for sentence in _about_passing(each))
    if move.ends_off_the_table:
        said.append(_("It must end wholly on the table."))
    elif move.strays_off_the_table and rules_of(move.edition).front_edge_stays_on_table:
        said.append(_("On the way its front edge must stay on the table."))
    elif move.strays_off_the_table:
        said.append(_("On the way half of each model must stay on the table."))
    return " ".join(said)


def _about_distances(move: Move) -> Iterator[str]:
    if move.allowance < move.rate:
        yield _("Back or sideways, an advance goes at half its rate.")
    allowance, cost = (_inches(each, move.allowance) for each in (move.allowance, move.cost))
    if Limit.COST in move.broken:
        yield _("It costs {cost}″, which is more than {rate}″.", cost=cost, rate=allowance)
    else:
        yield _("It costs {cost}″ of {rate}″.", cost=cost, rate=allowance)


def _about_reach(move: Move) -> Iterator[str]:
    rate, farthest = (_inches(each, move.reach) for each in (move.reach, move.farthest))
    is_too_far = move.farthest > move.reach + INCH_TOLERANCE
    if rules_of(move.edition).corners_limit_a_move and not move.unit.base.is_round:
        yield (
            _(
                "A corner ends {farthest}″ from the nearest starting corner, which is more than {rate}″.",
                farthest=farthest,
                rate=rate,
            )
            if is_too_far
            else _("Each corner ends within {farthest}″ of a starting corner.", farthest=farthest)
        )
    elif is_too_far:
        yield _("A model ends {farthest}″ from its start, which is more than {rate}″.", farthest=farthest, rate=rate)
    elif move.allowance == move.rate:
        yield _("The farthest model ends {farthest}″ from its start.", farthest=farthest)
    least, known = move.farthest_in_a_pivot
    if least > move.reach + INCH_TOLERANCE:
        yield _(
            "However the models change places, the pivot carries one at least {farthest}″, which is more than {rate}″.",
            farthest=_inches(least, move.reach),
            rate=rate,
        )
    elif known > move.reach + INCH_TOLERANCE:
        yield _(
            "In the pivot its models must change places, so that none goes over {rate}″. We take it that they can.",
            rate=rate,
        )


def _about_passing(passing: Passing) -> Iterator[str]:
    thing, way, end = _from(passing.thing), passing.way, passing.end
    if passing.runs_into:
        yield _("It starts within 1″ of {thing} and may stay so near, but must not run into it.", thing=thing)
    elif passing.starts_near and not passing.is_too_near_on_the_way and not passing.ends_too_near:
        yield _(
            "It starts within 1″ of {thing}. We take it that it came there lawfully, so it may stay or leave.",
            thing=thing,
        )
    elif way and passing.is_too_near_on_the_way and not (end and end.inches <= way.inches + 1e-3):
        gap = _inches(way.inches, 0.5)
        yield _("On the way it comes {gap}″ from {thing}, and must keep 0.5″ away.", gap=gap, thing=thing)
    if end and passing.ends_too_near:
        gap = _inches(end.inches, 1)
        yield _("It ends {gap}″ from {thing}, and must end more than 1″ away.", gap=gap, thing=thing)


def about_gaps(way: Gap, end: Gap, edition: int) -> str:
    gaps = {"way": _inches(way.inches, 0.5), "end": _inches(end.inches, 1)}
    if rules_of(edition).only_front_edge_keeps_spacing:
        return _("The least gap is {way}″ on the way, where only the front edge counts, and {end}″ at the end.", **gaps)
    return _("The least gap is {way}″ on the way and {end}″ at the end.", **gaps)


def _inches(value: float, limit: float) -> str:
    """Write inches to two places, or to more if they would then read as the limit."""
    for digits in range(2, 6):
        if round(value, digits) != limit:
            return number(value, digits)
    return number(value, 2)


def _from(obstacle: Thing) -> str:
    """Return a thing's name, as it reads after “from”."""
    if obstacle.name:
        return _("“{name}”", name=obstacle.name)
    return _("another unit") if isinstance(obstacle, Unit) else _("the terrain")


def claims_of_move(move: Move) -> Claims:
    numbers = {"cost": f"{number(move.cost, 2)}″", "rate": f"{number(move.rate, 2)}″"}
    answers = {"legal": move.legal, "illegal": not move.legal} | {str(limit): limit in move.broken for limit in Limit}
    return Claims(answers | {"one_limit": len(move.broken) == 1}, numbers)
