"""The four questions as plain functions. Each lays a table and asks it."""

from collections.abc import Iterable

from ..i18n import LanguageLike, speaking
from .contact import Contact
from .extents import Thing
from .move import Move
from .relation import Relation
from .sight import Sight
from .table import Table
from .units import Unit


def relation(unit: Unit, other: Unit, edition: int = 1, *, lang: LanguageLike = None) -> Relation:
    """Front or flank, and why.

    Args:
        unit: The unit whose arcs are asked about.
        other: The unit that stands in them.
        edition: 1, 2 or 3.
        lang: The language of `why`: "en", "ru" or a .po file.

    >>> ruling = relation(Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(150, 0), facing=270))
    >>> ruling.located, ruling.in_view
    ((<Arc.RIGHT_FLANK: 'right_flank'>,), False)
    """
    with speaking(lang):
        return Table(unit, other, edition=edition).relation(unit, other)


def move(
    unit: Unit,
    rate: float | str,
    others: Iterable[Thing] = (),
    edition: int = 1,
    *,
    kind: str | None = None,
    lang: LanguageLike = None,
) -> Move:
    """Begin an advance or a march, to be continued by `forward`, `wheel`, `back`, `sideways` and `pivot`.

    An illegal move is no error: its `legal` is false, and its `why` names the limit that it breaks.

    Args:
        unit: The unit where it starts.
        rate: The inches that it may move.
        others: The units and terrain that it must keep away from.
        edition: 1, 2 or 3.
        kind: "advance" or "march". By default it is a march, unless it has a step that only an advance may have.
        lang: The language of `why`: "en", "ru" or a .po file.

    >>> march = move(Unit(ranks=1, files=5, base="40x40"), rate=12, edition=2).forward(3).wheel(-45).forward(2)
    >>> round(march.cost, 2), march.legal
    (11.03, True)
    """
    with speaking(lang):
        return Table(unit, others, edition=edition).move(unit, rate, kind)


def sight(
    unit: Unit, other: Unit, others: Iterable[Thing] = (), edition: int = 1, *, lang: LanguageLike = None
) -> Sight:
    """Can one unit see another, past whatever else is on the table?

    Args:
        unit: The unit that looks.
        other: The unit that it looks for.
        others: The units and terrain that may be in the way.
        edition: 1, 2 or 3.
        lang: The language of `why`: "en", "ru" or a .po file.

    >>> archers, enemy = Unit(2, 5, centre=(0, 0)), Unit(2, 5, centre=(0, 200), facing=180)
    >>> screen = Unit(1, 10, centre=(0, 100))
    >>> [sight(archers, enemy, others=[screen], edition=edition).visible for edition in (1, 2)]
    [True, False]
    """
    with speaking(lang):
        return Table(unit, other, others, edition=edition).sight(unit, other)


def contact(unit: Unit, other: Unit, edition: int = 1, *, lang: LanguageLike = None) -> Contact:
    """Are two units in base contact, and which of their models?

    A model goes by its rank and file, from 1. A character goes by its front-left place, and beside the block its
    file is 0 or one more than the unit's files.

    Args:
        unit: One unit, whose model comes first in each pair.
        other: The other unit.
        edition: 1, 2 or 3.
        lang: The language of `why`: "en", "ru" or a .po file.

    >>> fight = contact(Unit(ranks=2, files=5), Unit(centre=(110, 10), facing=180))
    >>> fight.touching, set(fight.pairs)
    (True, {((1, 5), (1, 1))})
    """
    with speaking(lang):
        return Table(unit, other, edition=edition).contact(unit, other)
