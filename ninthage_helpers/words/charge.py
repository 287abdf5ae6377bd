"""A charge in words: the ruling first, then the one fact that decides."""

from collections.abc import Iterator

from ..i18n import N_, _, number
from ..rules import Arc, by_arc, rules_of
from ..rulings import Cause, Charge, Reason
from ..rulings.charge.no_room import NoRoom
from .contact import counts_of
from .names import all_called, inches_beside, the_target, the_unit
from .relation import why_located
from .ruling import Claims, about_engagement, about_misplacement, if_close, paragraph
from .sight import why_unseen

CHARGED_IN = by_arc(N_("in the front"), N_("in the right flank"), N_("in the rear"), N_("in the left flank"))
SIDES = {  # as they read after “to”
    Arc.FRONT: N_("the enemy's front"),
    Arc.RIGHT_FLANK: N_("the enemy's right flank"),
    Arc.REAR: N_("the enemy's rear"),
    Arc.LEFT_FLANK: N_("the enemy's left flank"),
    None: N_("the enemy's base"),
}
DICE = N_("the best two of three dice (Swiftstride)"), N_("two dice (no Swiftstride)")
DICE_WITH_A_BONUS = N_("the better of two dice plus {bonus} (Swiftstride)"), N_("one die plus {bonus} (no Swiftstride)")
LOOPHOLES = {
    Reason.TARGET_TURNS: N_("The target may have to turn to meet the charge, which we do not work out."),
    Reason.UNALIGNED: N_("An unaligned charge may be allowed, which we do not work out."),
    Reason.SECOND_ENEMY: N_("It may be allowed to charge two enemies at once, which we do not work out."),
    Reason.BLOCKED_PATH: N_(
        "The target is straight ahead, so the rule on a blocked path may apply, which we do not work out."
    ),
}


def about_charge(charge: Charge) -> str:
    if charge.sight.misplacement:
        return about_misplacement(charge, charge.sight.misplacement)
    cause, names = charge.causes[0], {"unit": the_unit(charge), "target": the_target(charge)}
    if cause.reason is Reason.IN_RANGE:
        return paragraph(charge, _about_a_possible_charge(charge, names))
    if cause.reason in LOOPHOLES:
        verdict = _("We cannot say whether {unit} can charge {target}.", **names)
    else:
        verdict = _("{unit} cannot charge {target}.", **names)
    return paragraph(charge, [verdict, *_why_not(charge, cause)])


def _about_a_possible_charge(charge: Charge, names: dict[str, str]) -> Iterator[str]:
    in_range, located = charge.causes
    if charge.side is None or charge.other.base.is_round:
        yield _("{unit} can charge {target}.", **names)
    elif len(charge.relation.located) > 1:
        yield _("{unit} can charge {target} {side}.", side=_(CHARGED_IN[charge.side]), **names)
        yield _("It stands on a tie, so a die may send it to the other side.")
    else:
        reason = why_located(charge.relation, _("the charging front"), _("all of the charging front"))
        said = N_("{unit} can charge {target} {side}, because {reason}.")
        yield _(said, side=_(CHARGED_IN[charge.side]), reason=reason, **names)
        yield from if_close(located)
    yield _about_roll(charge)
    if in_range.is_close:
        yield _("That is close: a tape may show a distance that takes a different roll.")
    if charge.rerolls and charge.chance < 1:
        yield _("That counts the reroll for charging downhill.")


def _dice(charge: Charge) -> str:
    """Name the dice that are rolled, and say whether Swiftstride is among them."""
    _count, bonus = rules_of(charge.edition).charge_roll
    swift, slow = DICE_WITH_A_BONUS if bonus else DICE
    return _(swift if charge.has_swiftstride else slow, bonus=bonus)


def _about_roll(charge: Charge) -> str:
    facts = {"distance": _beyond_whole_inches(charge.distance), "roll": _dice(charge)}
    if charge.chance == 1:
        return _("At {distance}″ it cannot fail with {roll}.", **facts)
    percent = number(100 * charge.chance, 1 if charge.chance > 0.99 else 0)
    said = N_("At {distance}″ and speed {speed}, it needs a total of {needs} from {roll}: a chance of {percent}%.")
    return _(said, speed=charge.speed, needs=charge.needs, percent=percent, **facts)


def _beyond_whole_inches(inches: float) -> str:
    """Write a distance to two places, or to more if it would then read as one that a lower roll reaches."""
    return next(number(inches, digits) for digits in (2, 3, 5) if round(inches, digits) % 1 or digits == 5)


def _why_not(charge: Charge, cause: Cause) -> Iterator[str]:
    if cause.reason is Reason.CHARGER_ENGAGED:
        yield _("A unit in contact with an enemy is engaged, and does not charge.")
        yield from about_engagement(charge.unit, cause)
    elif not charge.sight:
        yield from why_unseen(charge.sight)
    elif cause.reason is Reason.FRONT_RANK_BLIND:
        yield _("A charge needs sight from the front rank, and only the rear ranks see the target.")
    elif cause.reason is Reason.OUT_OF_RANGE:
        inches = {"distance": inches_beside(cause.number, cause.limit), "reach": number(cause.limit, 2)}
        said = N_("The target is {distance}″ away, and speed {speed} with {roll} reaches only {reach}″.")
        yield _(said, roll=_dice(charge), speed=charge.speed, **inches)
        yield from if_close(cause)
    elif charge.no_room:
        yield _about_the_obstacle(charge.no_room)
        if cause.reason in LOOPHOLES:
            yield _(LOOPHOLES[cause.reason])
        elif cause.reason is Reason.NO_ROOM_TO_ALIGN:
            yield _("An engaged target does not turn to meet a charge.")
        if charge.no_room.friend_may_go_first:
            yield _("The friend in the way may charge first, and so leave room.")


def _about_the_obstacle(no_room: NoRoom) -> str:
    facts = {"side": _(SIDES[no_room.charge.side]), "things": all_called(no_room.blocked_by, N_("a neighbouring unit"))}
    if no_room.without_the_edge is not None:
        facts["things"] = _("the table's edge")
    if no_room.can_touch and facts["things"]:
        return _("The charger can touch the target, but cannot align without running into {things}.", **facts)
    if no_room.can_touch:
        return _("The charger can touch the target, but has no room to align.")
    if facts["things"]:
        return _("With only one wheel, every way to {side} runs into {things}.", **facts)
    return _("From where the charger stands, one wheel cannot bring it to {side}.", **facts)


def claims_of_charge(charge: Charge) -> Claims:
    numbers = {"distance": f"{number(charge.distance, 2)}″", "needs": str(charge.needs)}
    answers = {"possible": bool(charge), "impossible": charge.possible is False, "undecided": charge.undecided}
    answers |= {str(arc): bool(charge) and arc == charge.side for arc in Arc}
    if charge.possible and charge.contact is not None:
        answers |= {f"needs_{charge.needs}": True, counts_of(charge.contact): True}
    return Claims(answers, numbers)
