"""The table with all that stands on it, its questions, and four of those as functions that lay a table first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from ..errors import InputError
from ..i18n import LanguageLike, _, speaking
from ..rules import Position, Shown, Unit, edition_in_use, is_within, parse_inches
from .charge.charge import Charge
from .contact import Contact
from .extents import Thing
from .move.move import Move
from .relation import Relation
from .ruling import Ruled
from .sight.cover import Cover
from .sight.sight import Sight
from .terrain import Terrain

Named = Unit | str  # a unit, or its name
InInches = float | str


@dataclass(frozen=True, init=False)
class Table(Shown):
    """A table holds a position. Ask it about any of its units, and all the rest is taken into account.

    Args:
        things: Units and terrain, or lists of them.
        edition: 1, 2 or 3. By default the one in use.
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
        self, *things: Thing | Iterable[Thing], edition: int | None = None, size: Position | None = None
    ) -> None:
        listed = [each for thing in things for each in (thing if isinstance(thing, Iterable) else [thing])]
        if not all(isinstance(each, Unit | Terrain) for each in listed):
            raise InputError(_("A table holds units and terrain, such as Terrain([(0, 0), (60, 0), (60, 40)])."))
        inches = None if size is None else checked_size(size)
        vars(self).update(things=tuple(listed), edition=edition_in_use(edition), size=inches)  # The class is frozen.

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

    def relation(self, unit: Named, other: Named, *, lang: LanguageLike = None) -> Relation:
        """Rule on which of the unit's arcs the other stands in, and how far away."""
        return self._ruling(Relation, unit, other, lang)

    def sight(self, unit: Named, other: Named, *, lang: LanguageLike = None) -> Sight:
        """Rule on whether the unit sees the other."""
        return self._ruling(Sight, unit, other, lang)

    def contact(self, unit: Named, other: Named, *, lang: LanguageLike = None) -> Contact:
        """Rule on whether the two are in base contact, and which of their models."""
        return self._ruling(Contact, unit, other, lang)

    def move(self, unit: Named, rate: InInches, kind: str | None = None, *, lang: LanguageLike = None) -> Move:
        """Begin an "advance" or a "march" of at most `rate` inches, to be continued by its steps."""
        with speaking(lang):
            return Move(self, self._unit(unit), parse_inches(rate), kind)

    def cover(self, unit: Named, other: Named, *, lang: LanguageLike = None) -> Cover:
        """Rule on which of the unit's models can shoot at the other, and what cover it has against each."""
        return self._ruling(Cover, unit, other, lang)

    def charge(
        self,
        unit: Named,
        other: Named,
        speed: InInches | None = None,
        swift: bool | None = None,
        *,
        lang: LanguageLike = None,
    ) -> Charge:
        """Rule on whether the unit can charge the other. `speed` is added to its roll.

        `swift` is Swiftstride. By default the unit has it if the edition's book gives it to troops of its height.
        """
        return self._ruling(partial(Charge, speed=parse_inches(speed), swift=swift), unit, other, lang)

    def placed(self, unit: Named, centre: Position | None = None, facing: float | None = None) -> "Table":
        """Return a copy of the table on which one unit is moved, turned or both. The edition and size stay.

        >>> table = Table(Unit(name="Scout"), edition=2).placed("Scout", centre=(300, 200), facing=90)
        >>> table["Scout"].facing, table.edition
        (90, 2)
        """
        chosen = self._unit(unit)
        things = (chosen.placed(centre, facing) if each == chosen else each for each in self)
        return Table(things, edition=self.edition, size=self.size)

    def apart_from(self, *units: Unit) -> tuple[Thing, ...]:
        """Return all that is on the table but these units. An equal copy of a unit counts as that unit."""
        return tuple(each for each in self if each not in units)

    def _ruling(self, kind: Callable[..., Ruled], unit: Named, other: Named, lang: LanguageLike) -> Ruled:
        with speaking(lang):
            return kind(self, self._unit(unit), self._unit(other))

    def _unit(self, asked: Named) -> Unit:
        unit = self[asked] if isinstance(asked, str) else asked
        if not isinstance(unit, Unit) or unit not in self.things:
            raise InputError(_("A table is asked about the units that stand on it. Give one of those, or its name."))
        return unit


def checked_size(size: object) -> tuple[float, float]:
    sides = [parse_inches(side) for side in size] if isinstance(size, Iterable) and not isinstance(size, str) else []
    if len(sides) != 2 or not all(is_within(side, 1, 1000) for side in sides):
        raise InputError(_("A table's size is its width and depth, each from 1 to 1,000 inches, such as (72, 48)."))
    return float(sides[0]), float(sides[1])


def relation(unit: Unit, other: Unit, edition: int | None = None, *, lang: LanguageLike = None) -> Relation:
    """Rule on whether one unit stands in another's front or flank, and why.

    Args:
        unit: The unit whose arcs are asked about.
        other: The unit that stands in them.
        edition: 1, 2 or 3. By default the one in use.
        lang: The language of `why`: "en", "ru" or a .po file.

    >>> ruling = relation(Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(150, 0), facing=270))
    >>> ruling.located, ruling.in_view
    ((<Arc.RIGHT_FLANK: 'right_flank'>,), False)
    """
    with speaking(lang):
        return Table(unit, other, edition=edition).relation(unit, other)


def move(
    unit: Unit,
    rate: InInches,
    others: Iterable[Thing] = (),
    edition: int | None = None,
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
        edition: 1, 2 or 3. By default the one in use.
        kind: "advance" or "march". Without it, the move is `undecided` where the two kinds differ.
        lang: The language of `why`: "en", "ru" or a .po file.

    >>> march = move(Unit(ranks=1, files=5, base="40x40"), rate=12, edition=2).forward(3).wheel(-45).forward(2)
    >>> round(march.cost, 2), march.legal
    (11.03, True)
    """
    with speaking(lang):
        return Table(unit, others, edition=edition).move(unit, rate, kind)


def sight(
    unit: Unit, other: Unit, others: Iterable[Thing] = (), edition: int | None = None, *, lang: LanguageLike = None
) -> Sight:
    """Rule on whether one unit can see another, past whatever else is on the table.

    Args:
        unit: The unit that looks.
        other: The unit that it looks for.
        others: The units and terrain that may be in the way.
        edition: 1, 2 or 3. By default the one in use.
        lang: The language of `why`: "en", "ru" or a .po file.

    >>> archers, enemy = Unit(2, 5, centre=(0, 0)), Unit(2, 5, centre=(0, 200), facing=180)
    >>> screen = Unit(1, 10, centre=(0, 100))
    >>> [sight(archers, enemy, others=[screen], edition=edition).visible for edition in (1, 2)]
    [True, False]
    """
    with speaking(lang):
        return Table(unit, other, others, edition=edition).sight(unit, other)


def contact(unit: Unit, other: Unit, edition: int | None = None, *, lang: LanguageLike = None) -> Contact:
    """Rule on whether two units are in base contact, and which of their models.

    A model goes by its rank and file, from 1. A character goes by its front-left place, and beside the block its
    file is 0 or one more than the unit's files.

    Args:
        unit: One unit, whose model comes first in each pair.
        other: The other unit.
        edition: 1, 2 or 3. By default the one in use.
        lang: The language of `why`: "en", "ru" or a .po file.

    >>> fight = contact(Unit(ranks=2, files=5), Unit(centre=(110, 10), facing=180))
    >>> fight.touching, set(fight.pairs)
    (True, {((1, 5), (1, 1))})
    """
    with speaking(lang):
        return Table(unit, other, edition=edition).contact(unit, other)
