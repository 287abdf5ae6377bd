"""The table: all that stands on it, and the questions that can be put to it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..errors import InputError
from ..i18n import LanguageLike, _, speaking
from .charge import Charge
from .contact import Contact
from .cover import Cover
from .editions import rules_of
from .extents import Thing
from .geometry import in_inches, is_within
from .move import Move
from .relation import Relation
from .shown import Shown
from .sight import Sight
from .terrain import Terrain
from .units import Unit


@dataclass(frozen=True, init=False)
class Table(Shown):
    """A position. Ask it about any of its units, by name or as itself, and all the rest is taken into account.

    Args:
        things: Units and terrain, or lists of them.
        edition: 1, 2 or 3.
        size: Its width and depth in inches, from the corner at (0, 0). Without a size it has no edge.

    >>> archers = Unit(2, 5, name="Archers", centre=("30in", "12in"))
    >>> knights = Unit(1, 5, base="25x50", name="Knights", centre=("30in", "30in"), facing=180)
    >>> Table(archers, knights, size=(72, 48)).sight("Archers", "Knights").visible
    True
    """

    things: tuple[Thing, ...]
    edition: int
    size: tuple[float, float] | None

    def __init__(
        self, *things: Thing | Iterable[Thing], edition: int = 1, size: tuple[float | str, float | str] | None = None
    ) -> None:
        rules_of(edition)
        listed = [each for thing in things for each in (thing if isinstance(thing, Iterable) else [thing])]
        if not all(isinstance(each, Unit | Terrain) for each in listed):
            raise InputError(_("A table holds units and terrain, such as Terrain([(0, 0), (60, 0), (60, 40)])."))
        object.__setattr__(self, "things", tuple(listed))
        object.__setattr__(self, "edition", int(edition))
        object.__setattr__(self, "size", None if size is None else checked_size(size))

    @property
    def units(self) -> tuple[Unit, ...]:
        return tuple(each for each in self if isinstance(each, Unit))

    @property
    def terrain(self) -> tuple[Terrain, ...]:
        return tuple(each for each in self if isinstance(each, Terrain))

    def __iter__(self) -> Iterator[Thing]:
        return iter(self.things)

    def __getitem__(self, name: str) -> Thing:
        found = [each for each in self if each.name and each.name.casefold() == str(name).casefold()]
        if len(found) > 1:
            raise InputError(_("Several things on this table are called “{name}”. Rename all but one.", name=name))
        if not found:
            names = ", ".join(each.name for each in self if each.name) or "—"
            raise InputError(_("Nothing here is called “{name}”. The names are: {names}.", name=name, names=names))
        return found[0]

    def relation(self, unit: Unit | str, other: Unit | str, *, lang: LanguageLike = None) -> Relation:
        """Which of the unit's arcs the other stands in, and how far away."""
        with speaking(lang):
            return Relation(self, self._unit(unit), self._unit(other))

    def sight(self, unit: Unit | str, other: Unit | str, *, lang: LanguageLike = None) -> Sight:
        """Whether the unit sees the other."""
        with speaking(lang):
            return Sight(self, self._unit(unit), self._unit(other))

    def contact(self, unit: Unit | str, other: Unit | str, *, lang: LanguageLike = None) -> Contact:
        """Whether the two are in base contact, and which of their models."""
        with speaking(lang):
            return Contact(self, self._unit(unit), self._unit(other))

    def move(self, unit: Unit | str, rate: float | str, kind: str | None = None, *, lang: LanguageLike = None) -> Move:
        """The start of an "advance" or a "march" of at most `rate` inches, to be continued by its steps."""
        with speaking(lang):
            return Move(self, self._unit(unit), in_inches(rate), kind)

    def cover(self, unit: Unit | str, other: Unit | str, *, lang: LanguageLike = None) -> Cover:
        """Which of the unit's models can shoot at the other, and what cover it has against each."""
        with speaking(lang):
            return Cover(self, self._unit(unit), self._unit(other))

    def charge(
        self,
        unit: Unit | str,
        other: Unit | str,
        speed: float | str | None = None,
        swift: bool = False,
        *,
        lang: LanguageLike = None,
    ) -> Charge:
        """Whether the unit can charge the other. `speed` is added to its roll, and `swift` is Swiftstride."""
        with speaking(lang):
            return Charge(self, self._unit(unit), self._unit(other), in_inches(speed), swift)

    def apart_from(self, *units: Unit) -> tuple[Thing, ...]:
        """An equal copy of a unit is that unit."""
        return tuple(each for each in self if each not in units)

    def _unit(self, asked: Unit | str) -> Unit:
        unit = self[asked] if isinstance(asked, str) else asked
        if not isinstance(unit, Unit) or unit not in self.things:
            raise InputError(_("A table is asked about the units that stand on it. Give one of those, or its name."))
        return unit


def checked_size(size: object) -> tuple[float, float]:
    sides = [in_inches(side) for side in size] if isinstance(size, Iterable) and not isinstance(size, str) else []
    if len(sides) != 2 or not all(is_within(side, 1, 1000) for side in sides):
        raise InputError(_("A table's size is its width and depth, each from 1 to 1,000 inches, such as (72, 48)."))
    return float(sides[0]), float(sides[1])
