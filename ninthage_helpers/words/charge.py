"""A charge in words: the ruling first, then the roll and the way."""

from collections.abc import Iterator

from ..i18n import N_, _, listed, number
from ..rules.arcs import Arc
from ..rules.charge import Charge, Need
from ..rules.editions import rules_of
from ..rules.hills import is_on_a_hill
from ..rules.no_room import Loophole, NoRoom
from .claims import Claims
from .contact import about_contact, counts_of
from .sight import about_sight, called

POSSIBLE = {
    Arc.FRONT: N_("The charge is possible, into the front."),
    Arc.RIGHT_FLANK: N_("The charge is possible, into the right flank."),
    Arc.REAR: N_("The charge is possible, into the rear."),
    Arc.LEFT_FLANK: N_("The charge is possible, into the left flank."),
    None: N_("The charge is possible."),
}
SIDES = {  # as they read after “cannot reach”
    Arc.FRONT: N_("the enemy's front"),
    Arc.RIGHT_FLANK: N_("the enemy's right flank"),
    Arc.REAR: N_("the enemy's rear"),
    Arc.LEFT_FLANK: N_("the enemy's left flank"),
    None: N_("the enemy's base"),
}
LOOPHOLES = {
    Loophole.TARGET_TURNS: N_(
        "The unit can touch the enemy, but cannot align. The enemy may have to turn to meet it, "
        "which we do not work out."
    ),
    Loophole.UNALIGNED: N_(
        "The unit can touch the enemy, but cannot align. It may make an unaligned charge, which we do not work out."
    ),
    Loophole.SECOND_ENEMY: N_(
        "The unit cannot avoid touching a second enemy. It may charge both, which we do not work out."
    ),
    Loophole.BLOCKED_PATH: N_(
        "No usual way is open, but the enemy is straight ahead. The rule on a blocked path may apply, "
        "which we do not work out."
    ),
}


def about_charge(charge: Charge) -> str:
    if charge.sight.is_misplaced:
        return about_sight(charge.sight)
    if charge.is_engaged:
        return _("There is no charge: the unit is already in contact with an enemy.")
    if not charge.sees:
        reason = _("No model of the front rank sees the enemy.") if charge.sight else about_sight(charge.sight)
        return _("There is no charge.") + " " + reason
    if Need.RANGE in charge.broken:
        return _("There is no charge: the enemy is too far away.") + " " + _about_roll(charge)
    if charge.no_room:
        return " ".join(_about_no_room(charge.no_room))
    assert charge.contact
    said = [_(POSSIBLE[charge.side]), _about_roll(charge), _about_way(charge), about_contact(charge.contact)]
    is_downhill = is_on_a_hill(charge.unit, charge.table) and not is_on_a_hill(charge.other, charge.table)
    if is_downhill and rules_of(charge.edition).rerolls_downhill and charge.chance < 1:
        said.append(_("Charging downhill it rerolls a failed roll, which these odds leave out."))
    if len(charge.relation.located) > 1:
        said.append(_("It stands on a tie, so a die may send it to the other side."))
    return " ".join(said)


def _about_roll(charge: Charge) -> str:
    dice, bonus = rules_of(charge.edition).charge_roll
    roll = f"D6+{bonus}" if bonus else f"{dice}D6"
    roll = _("{dice} with Swiftstride", dice=roll) if charge.swift else roll
    facts = {
        "distance": _beyond_whole_inches(charge.distance),
        "speed": charge.speed,
        "needs": charge.needs,
        "roll": roll,
    }
    if not charge.chance:
        return _("It is {distance}″ away, so at speed {speed} it would need {needs} on {roll}.", **facts)
    percent = number(100 * charge.chance, 1 if charge.chance > 0.99 else 0)
    return _(
        "It is {distance}″ away, so at speed {speed} it needs {needs} on {roll}: {percent}%.", percent=percent, **facts
    )


def _beyond_whole_inches(inches: float) -> str:
    """Write a distance to two places, or to more if it would then read as one that a lower roll reaches."""
    return next(number(inches, digits) for digits in (2, 3, 5) if round(inches, digits) % 1 or digits == 5)


def _about_way(charge: Charge) -> str:
    assert charge.steps
    first, wheel, second = charge.steps
    if not wheel:
        return _("It needs no wheel.")
    steps = {"first": number(first, 1), "wheel": number(abs(wheel), 0), "second": number(second, 1)}
    return _("One way: {first}″ forward, a wheel of {wheel}°, and {second}″ forward.", **steps)


def _about_no_room(no_room: NoRoom) -> Iterator[str]:
    charge = no_room.charge
    if no_room.loophole:
        yield _("The charge is undecided.")
        yield _(LOOPHOLES[no_room.loophole])
    elif no_room.can_touch:
        yield _("There is no charge: the unit has no room to align, and an engaged enemy does not turn to meet it.")
    else:
        yield _("There is no charge: with one wheel the unit cannot reach {side}.", side=_(SIDES[charge.side]))
    if no_room.blocked_by:
        yield _("In the way: {things}.", things=listed([*dict.fromkeys(map(called, no_room.blocked_by))]))
    elif no_room.is_for_the_edge:
        yield _("The table's edge is in the way.")
    else:
        yield _("Nothing else is in the way: the cause is where the unit stands.")
    if no_room.friend_may_go_first:
        yield _("A friend in the way may charge first, and be gone.")
    if no_room.loophole:
        yield _about_roll(charge)


def claims_of_charge(charge: Charge) -> Claims:
    numbers = {"distance": f"{number(charge.distance, 2)}″", "needs": str(charge.needs)}
    answers = {"possible": charge.possible, "impossible": not charge.possible, "undecided": charge.undecided}
    answers |= {str(arc): charge.possible and arc == charge.side for arc in Arc}
    if charge.possible and charge.contact is not None:
        answers |= {f"needs_{charge.needs}": True, counts_of(charge.contact): True}
    return Claims(answers, numbers)
