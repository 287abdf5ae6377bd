"""What things, editions, lengths and shares are called in a sentence.

A name may be singular or plural, and cannot be declined. So it is never the subject of a verb that must agree with it,
and a language may wrap it in a noun that it can decline, by its translation of “{unit}”.
"""

import string
from collections.abc import Iterable

from ..i18n import N_, _, listed, number
from ..rules import Unit
from ..rulings import Ruling, Thing, are_friends

MOST_NAMED = 3
TERRAIN_NAMES = {  # in a sentence, and on a button
    "impassable": (N_("impassable terrain"), N_("rock")),
    "hill": (N_("a hill"), N_("hill")),
    "forest": (N_("a forest"), N_("forest")),
    "field": (N_("a field"), N_("field")),
    "ruins": (N_("ruins"), N_("ruins")),
    "water": (N_("water"), N_("water")),
}
KIND_TITLES = {kind: title for kind, (_name, title) in TERRAIN_NAMES.items()}


def called(thing: Thing, unnamed_unit: str = N_("a unit in between")) -> str:
    """Return what a thing is called, in the form that a sentence's subject takes."""
    if not isinstance(thing, Unit):
        return _("{name}", name=thing.name) if thing.name else _(TERRAIN_NAMES[thing.kind][0])
    if thing.name.isdecimal():
        return _("unit {n}", n=thing.name)
    return _("{unit}", unit=thing.name) if thing.name else _(unnamed_unit)


def all_called(things: Iterable[Thing], unnamed_unit: str = N_("a unit in between")) -> str:
    """List some things, the terrain first. Units with names share one noun, in a language that gives them one."""
    by_name = {called(each, unnamed_unit): each for each in sorted(things, key=lambda each: isinstance(each, Unit))}
    names = [*by_name]
    are_named_units = all(isinstance(each, Unit) and each.name.strip(string.digits) for each in by_name.values())
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [_("{n} more", n=len(names) - MOST_NAMED)]
    elif len(names) > 1 and are_named_units:
        units = listed([_("{name}", name=each.name) for each in by_name.values()])
        return _("{units}", units=units)
    return listed(names)


def the_unit(ruling: Ruling) -> str:
    return called(ruling.unit, N_("the unit"))


def the_other(ruling: Ruling) -> str:
    """Name the second unit of a ruling as a sentence's subject."""
    return called(ruling.units[1], N_("the friendly unit") if are_friends(*ruling.units) else N_("the enemy unit"))


def the_target(ruling: Ruling) -> str:
    """Name the second unit of a ruling as a sentence's object."""
    return called(ruling.units[1], N_("the friend") if are_friends(*ruling.units) else N_("the enemy"))


def inches_beside(value: float, limit: float) -> str:
    """Write inches to two places, or to more if they would then read as the limit."""
    return number(value, next((digits for digits in range(2, 6) if round(value, digits) != limit), 2))


def as_percent(share: float) -> str:
    """Write a share as a percentage in whole numbers, unless that would pass for none, a tie or all."""
    percent = 100 * share
    return number(percent, next((digits for digits in range(3) if round(percent, digits) not in (0, 50, 100)), 0))


def edition_names() -> dict[int, str]:
    return {1: _("1st"), 2: _("2nd"), 3: _("3rd")}


def edition_title(edition: int) -> str:
    return _("{edition} edition", edition=edition_names()[edition])


def said_by_edition(edition: int, ruling: str) -> str:
    return _("{edition} edition: {ruling}", edition=edition_names()[edition], ruling=ruling)
