"""What the words of every kind of ruling share, and what a figure may claim of one."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from ..i18n import N_, _
from ..rules import Unit
from ..rulings import Cause, Reason, Ruling, are_enemies
from .names import called, the_other, the_unit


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
    is_known = any(are_enemies(unit, each) for each in cause.things)
    return [] if is_known else [_("With no players given, we take the two for enemies.")]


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


class Claims(NamedTuple):
    answers: Mapping[str, bool]  # the words that `expect` may state, the verdicts first, and whether each is true
    numbers: Mapping[str, str] = {}  # for a note, which takes them from its panel's first ruling of the kind
    counted: Mapping[str, Set[object]] = {}  # things that a note may count, over all of those rulings


def distance_as_answer(distance: float) -> str:
    """Spell a distance as `expect` does, in the same way in every language."""
    return f"{round(distance, 2):g}in"
