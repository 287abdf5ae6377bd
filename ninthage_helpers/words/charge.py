"""A charge in words: the ruling first, then the roll and the way."""

from collections.abc import Iterator

from ..i18n import N_, _, number
from ..rules.arcs import Arc
from ..rules.charge import Charge, Need
from ..rules.editions import rules_of
from ..rules.hills import is_on_a_hill
from .claims import Claims
from .contact import about_contact, counts_of
from .sight import about_sight

POSSIBLE = {
    Arc.FRONT: N_("The charge is possible, into the front."),
    Arc.RIGHT_FLANK: N_("The charge is possible, into the right flank."),
    Arc.REAR: N_("The charge is possible, into the rear."),
    Arc.LEFT_FLANK: N_("The charge is possible, into the left flank."),
    None: N_("The charge is possible."),
}


def about_charge(charge: Charge) -> str:
    if charge.sight.overlap:
        return about_sight(charge.sight)
    if charge.is_engaged:
        return _("There is no charge: the unit is already in contact with an enemy.")
    if not charge.sees:
        reason = _("No model of the front rank sees the enemy.") if charge.sight else about_sight(charge.sight)
        return _("There is no charge.") + " " + reason
    if Need.RANGE in charge.broken:
        return _("There is no charge: the enemy is too far away.") + " " + _about_roll(charge)
    if charge.contact is None:
        return " ".join(_about_no_room(charge))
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


def _about_no_room(charge: Charge) -> Iterator[str]:
    yield _("We find no room for this charge with one wheel, trying every degree.")
    if rules_of(charge.edition).aligns_by_lifting:
        yield _("The book may still allow it unaligned, or as a blocked path, which we do not work out.")
    else:
        yield _(
            "The book may still allow it by turning the target, by touching a second enemy, or as a blocked path, "
            "which we do not work out."
        )


def claims_of_charge(charge: Charge) -> Claims:
    numbers = {"distance": f"{number(charge.distance, 2)}″", "needs": str(charge.needs)}
    answers = {"possible": charge.possible, "impossible": not charge.possible}
    answers |= {str(arc): charge.possible and arc == charge.side for arc in Arc}
    if charge.possible and charge.contact is not None:
        answers |= {f"needs_{charge.needs}": True, counts_of(charge.contact): True}
    return Claims(answers, numbers)
