"""Base contact: between two units, and between their models."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import shapely

from .across_gaps import Pair, facing_each_other
from .extents import closest, extent, overlap
from .geometry import TOLERANCE
from .ruling import PairRuling
from .units import Unit


@dataclass(frozen=True, repr=False)
class Contact(PairRuling):
    """Units that overlap are not in contact."""

    FACTS = ("touching", "pairs")

    @cached_property
    def overlap(self) -> bool:
        return overlap(*(extent(each, self.edition) for each in self.units))

    @cached_property
    def touching(self) -> bool:
        return not self.overlap and closest(*(extent(each, self.edition) for each in self.units))[0] <= TOLERANCE

    @cached_property
    def pairs(self) -> frozenset[Pair]:
        """The models in contact, ours first."""
        if not self.touching:
            return frozenset()
        return frozenset(
            [*_bases_that_touch(*self.units), *facing_each_other(self.unit, self.other, self.edition, self.obstacles)]
        )

    @cached_property
    def across_gaps(self) -> frozenset[Pair]:
        """Those of the pairs whose bases do not touch."""
        return self.pairs.difference(_bases_that_touch(*self.units))

    def __bool__(self) -> bool:
        return self.touching


def _bases_that_touch(unit: Unit, other: Unit) -> Iterator[Pair]:
    ours, theirs = list(unit.formation.stands), list(other.formation.stands)
    radii = sum(each.width / 2 for each in (unit, other) if each.base.is_round)
    found = shapely.STRtree(_bases(other)).query(_bases(unit), predicate="dwithin", distance=radii + TOLERANCE)
    return ((ours[one], theirs[another]) for one, another in found.T)


def _bases(unit: Unit) -> list[shapely.Geometry]:
    if unit.base.is_round:
        return [shapely.Point(unit.centre)]
    return [shapely.Polygon(list(map(unit.own_frame.to_table, box.corners))) for box in unit.formation.stands.values()]
