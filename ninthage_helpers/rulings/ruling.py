"""What every ruling has: the table and the units that were asked about, its facts, and its reason."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, TypeVar

from ..i18n import Language, language, speaking
from ..rules import INCH, TOLERANCE, Point, Shown, Unit
from .causes import Cause, Reason
from .extents import Thing, closest, extent, is_an_obstacle, overlap
from .placing import is_off_the_table

if TYPE_CHECKING:
    from .table import Table


@dataclass(frozen=True, repr=False)
class Ruling(Shown):
    """A ruling's fields are the question. Each part of the answer is worked out when it is first read."""

    FACTS: ClassVar[tuple[str, ...]]  # the attributes that `measure` reports, the verdict first

    table: "Table"
    unit: Unit
    lang: Language = field(default_factory=language, compare=False, kw_only=True)

    @property
    def edition(self) -> int:
        return self.table.edition

    @property
    def units(self) -> tuple[Unit, ...]:
        """Return the units that were asked about."""
        return (self.unit,)

    @cached_property
    def others(self) -> tuple[Thing, ...]:
        """Return everything else on the table."""
        return self.table.apart_from(*self.units)

    @cached_property
    def obstacles(self) -> tuple[Thing, ...]:
        """Return the other things on the table that no unit may stand on."""
        return tuple(filter(is_an_obstacle, self.others))

    @property
    def stages(self) -> tuple[Unit, ...]:
        """Return the unit at the start, and after each step that the question makes it take."""
        return (self.unit,)

    @property
    def verdict(self) -> object:
        """Return the part of the answer that two editions must agree on to rule alike."""
        return getattr(self, self.FACTS[0])

    @property
    def breaks_a_rule(self) -> bool:
        return "broken" in self.FACTS and getattr(self, self.FACTS[0]) is False

    def __bool__(self) -> bool:
        """Give the verdict if it is a yes or a no. One that is undecided is false, and one of another sort is true."""
        return getattr(self, self.FACTS[0]) not in (False, None)

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        """List what the ruling turns on, beginning with what decides it."""
        return ()

    @property
    def rule(self) -> str:
        """Return the heading under which the edition's book gives the rule that decides. It is in English."""
        return self.causes[0].reason.headings[self.edition - 1] if self.causes else ""

    @cached_property
    def misplacement(self) -> Cause | None:
        """Return why one of the units cannot stand where it does, or None. The cause names that unit first."""
        for unit in self.units:
            ground = extent(unit, self.edition)
            for thing in (*self.units, *self.obstacles):
                if thing is not unit and overlap(ground, extent(thing, self.edition)):
                    return Cause(Reason.OVERLAP, (unit, thing))
        off = [unit for unit in self.units if is_off_the_table(unit, self.table)]
        return Cause(Reason.OFF_THE_TABLE, tuple(off)) if off else None

    @cached_property
    def why(self) -> str:
        """Give the ruling and its reason, in the language that it was asked in."""
        from ..scenes.kinds import about_ruling

        with speaking(self.lang):
            return about_ruling(self)

    def __str__(self) -> str:
        return self.why

    def __repr__(self) -> str:
        facts = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.FACTS[:2])
        return f"{type(self).__name__}({facts}, edition={self.edition})"


@dataclass(frozen=True, repr=False)
class PairRuling(Ruling):
    other: Unit

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.unit, self.other

    @cached_property
    def overlap(self) -> bool:
        return overlap(*(extent(each, self.edition) for each in self.units))

    @cached_property
    def _gap(self) -> tuple[float, tuple[Point, Point]]:
        return closest(*(extent(each, self.edition) for each in self.units))

    @property
    def distance(self) -> float:
        """Return the distance between the two, in inches."""
        return self._gap[0] / INCH if self._gap[0] > TOLERANCE else 0.0

    @property
    def closest(self) -> tuple[Point, Point]:
        """Return the points on the unit and on the other that the distance runs between."""
        return self._gap[1]


Ruled = TypeVar("Ruled", bound=Ruling)
