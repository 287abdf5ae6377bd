"""What the words of every ruling share: naming things, joining sentences, and what a figure may claim.

A name may be singular or plural, and cannot be declined. So it is never the subject of a verb that must agree with it,
and a language may wrap it in a noun that it can decline, by its translation of “{unit}”.
"""

import string
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from ..i18n import N_, _, listed, number
from ..rules.units import Unit
from ..rulings.causes import Cause, Reason
from ..rulings.extents import Thing, are_enemies, are_friends
from ..rulings.ruling import Ruling

MOST_NAMED = 3
TERRAIN_NAMES = {
    "impassable": N_("impassable terrain"),
    "hill": N_("a hill"),
    "forest": N_("a forest"),
    "field": N_("a field"),
    "ruins": N_("ruins"),
    "water": N_("water"),
}


def called(thing: Thing, unnamed_unit: str = N_("a unit in between")) -> str:
    """Return what a thing is called, in the form that a sentence's subject takes."""
    if not isinstance(thing, Unit):
        return _("{name}", name=thing.name) if thing.name else _(TERRAIN_NAMES[thing.kind])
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


def paragraph(ruling: Ruling, sentences: Iterable[str]) -> str:
    """Join sentences, each said once and begun with a capital, unless it begins with a name as the user wrote it."""
    names = tuple(each.name for each in ruling.table.things if each.name)
    said = (each if each.startswith(names) else each[:1].upper() + each[1:] for each in sentences)
    return " ".join(dict.fromkeys(said))


def about_misplacement(ruling: Ruling, cause: Cause) -> str:
    """Say that a unit stands on something else or off the table, so that there is no ruling."""
    roles = zip(ruling.units, (the_unit, the_other), strict=False)
    names = {id(unit): name(ruling) for unit, name in roles}
    unit, *others = (names.get(id(each)) or called(each, N_("a neighbouring unit")) for each in cause.things)
    if cause.reason is Reason.OVERLAP:
        return _("There is no ruling, because {unit} and {other} overlap. Move them apart.", unit=unit, other=others[0])
    return _("There is no ruling, because {unit} must stand wholly on the table.", unit=unit)


def about_engagement(unit: Unit, cause: Cause) -> list[str]:
    """Say so if a unit is engaged with one that we only take for its enemy."""
    if any(are_enemies(unit, each) for each in cause.things):
        return []
    return [_("With no players given, we take the two for enemies.")]


CLOSE_TO = {
    Reason.LOCATED: N_("the line between two arcs"),
    Reason.APART: N_("touching"),
    Reason.OUT_OF_RANGE: N_("the longest charge"),
    **dict.fromkeys((Reason.OBSCURED, Reason.NOT_HARD, Reason.NOT_INSIDE, Reason.HILL_HIDES_TOO_LITTLE), N_("a half")),
    **dict.fromkeys((Reason.COST, Reason.FARTHEST, Reason.PIVOT_TOO_FAR), N_("the most that it may move")),
    **dict.fromkeys((Reason.GAP_ON_THE_WAY, Reason.GAP_AT_THE_END), N_("the least gap that is allowed")),
}


def if_close(*causes: Cause) -> list[str]:
    """Warn that a ruling is close, and say to what, if any of these causes is. The other causes are of sight."""
    limits = [CLOSE_TO.get(each.reason, N_("the edge of the front arc")) for each in causes if each.is_close]
    return [_("This is so close to {limit} that a tape may show otherwise.", limit=_(each)) for each in limits[:1]]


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


class Claims(NamedTuple):
    answers: Mapping[str, bool]  # the words that `expect` may state, the verdicts first, and whether each is true
    numbers: Mapping[str, str] = {}  # for a note, which takes them from its panel's first ruling of the kind
    counted: Mapping[str, Set[object]] = {}  # things that a note may count, over all of those rulings


def distance_as_answer(distance: float) -> str:
    """Spell a distance as `expect` does, in the same way in every language."""
    return f"{round(distance, 2):g}in"


def said_by_edition(edition: int, ruling: str) -> str:
    return _("{edition} edition: {ruling}", edition=edition_names()[edition], ruling=ruling)
