"""Base contact: between two units, and between their models, which may also count across a gap."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import shapely

from ..rules import TOLERANCE, Unit
from .causes import TAPE, Cause, Reason
from .extents import are_enemies, are_friends, base_at, extent, solid
from .gaps import Pair, facing_each_other
from .ruling import PairRuling

if TYPE_CHECKING:
    from .table import Table


@dataclass(frozen=True, repr=False)
class Contact(PairRuling):
    """This rules on whether two units are in base contact. Units that overlap are not."""

    FACTS = ("touching", "pairs")

    @property
    def touching(self) -> bool:
        return not self.overlap and not self.distance

    @cached_property
    def pairs(self) -> frozenset[Pair]:
        """Return each pair of models in contact, by rank and file, with the model of `unit` first."""
        across = facing_each_other(self.unit, self.other, self.edition, self.obstacles)
        return frozenset([*_bases_that_touch(*self.units), *across] if self.touching else ())

    @cached_property
    def across_gaps(self) -> frozenset[Pair]:
        """Return the pairs of models that are in contact though their bases do not touch."""
        return self.pairs.difference(_bases_that_touch(*self.units))

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        if self.overlap:
            return (Cause(Reason.OVERLAP, self.units),)
        if self.touching:
            return (Cause(Reason.ACROSS_GAPS if self.across_gaps else Reason.TOUCHING),)
        return (Cause(Reason.APART, number=self.distance, is_close=self.distance < TAPE, where=self.closest),)


def fights_of(unit: Unit, table: "Table", enemy: Unit | None = None) -> list[Contact]:
    """List a unit's contacts with enemies. It is engaged if it has any.

    Where a player is not given, two units are enemies if one meets the other with its front, as only a charge allows.
    An `enemy` and its friends count as enemies too.
    """

    def is_an_enemy(other: Unit) -> bool:
        is_named = enemy is not None and (other == enemy or are_friends(enemy, other))
        return is_named or are_enemies(unit, other) or _may_have_charged(unit, other, table.edition)

    others = (each for each in table.units if each != unit and not are_friends(unit, each) and _are_near(unit, each))
    contacts = (Contact(table, unit, other) for other in others)
    return [each for each in contacts if each.touching and is_an_enemy(each.other)]


def _are_near(unit: Unit, other: Unit) -> bool:
    """Tell whether the circles round two units meet, which is far quicker than a test of their contact."""
    diagonals = math.hypot(unit.width, unit.depth) + math.hypot(other.width, other.depth)
    return math.dist(unit.centre, other.centre) <= diagonals / 2 + TOLERANCE


def _may_have_charged(one: Unit, another: Unit, edition: int) -> bool:
    """Tell whether either unit has the other against its front edge, and not merely beside it."""
    for unit, other in ((one, another), (another, one)):
        core, radius = extent(other, edition)
        is_ahead = not unit.base.is_round and unit.own_frame.to_own(other.centre).y > 0
        if is_ahead and shapely.dwithin(shapely.LineString(unit.corners[:2]), core, radius + TOLERANCE):
            return True
    return False


def _bases_that_touch(unit: Unit, other: Unit) -> Iterator[Pair]:
    ours, theirs = list(unit.formation.stands), list(other.formation.stands)
    radii = sum(each.width / 2 for each in (unit, other) if each.base.is_round)
    found = shapely.STRtree(_bases(other)).query(_bases(unit), predicate="dwithin", distance=radii + TOLERANCE)
    return ((ours[one], theirs[another]) for one, another in found.T)


def _bases(unit: Unit) -> list[shapely.Geometry]:
    return [solid(unit).core] if unit.base.is_round else [base_at(unit, box) for box in unit.formation.stands.values()]


def engagement(reason: Reason, unit: Unit, table: "Table", enemy: Unit | None = None) -> tuple[Cause, ...]:
    """Return the cause that names the enemies with which a unit is engaged, or nothing if it is free."""
    enemies = tuple(fight.other for fight in fights_of(unit, table, enemy))
    return (Cause(reason, enemies),) if enemies else ()
