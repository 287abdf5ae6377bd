"""What a unit's sliders ask for, and the legal unit nearest to that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import RuleError
from ..rules import Base, Character, Height, Point, Unit

LARGEST = 20  # ranks or files on a slider


class Wish(NamedTuple):
    """This is what the sliders ask for one character."""

    base: Base | None  # With None he is left out. Without the first there are no characters at all.
    place: int | str | None  # a file or a side
    height: Height | None = None


@dataclass(frozen=True)
class UnitRequest:
    """This remembers what a unit's sliders asked for, so that one which had to follow another returns when it can."""

    first: Unit  # This is the unit as it began, which gives the name and the height.
    models: int | None  # If the ordinary models are counted, they and the files decide the ranks.
    ranks: int
    files: int
    last_rank: int | tuple[int, ...] | None  # None is full, and stays so
    base: Base
    characters: tuple[Wish, ...]  # There is always a first.
    facing: float
    centre: Point | None  # None keeps the block's front-left corner at (0, 0)

    @classmethod
    def of(cls, unit: Unit, counts_models: bool, keeps_centre: bool) -> "UnitRequest":
        wishes = tuple(Wish(each.base, each.file or each.side, each.height) for each in unit.characters)
        models = unit.models - len(unit.characters) if counts_models else None
        block = unit.ranks, unit.files, None if unit.formation.is_full else unit.last_rank, unit.base
        centre = unit.centre if keeps_centre or unit.centre != unit.formation.box.middle else None
        return cls(unit, models, *block, wishes or (Wish(None, "right"),), unit.facing, centre)

    @property
    def unit(self) -> Unit:
        """Return the legal unit that is nearest to what was asked for."""
        return self._granted[0]

    @property
    def refusal(self) -> str:
        """Return the rule that keeps a character out of the unit, or nothing if all could join."""
        return self._granted[2]

    @property
    def left_out(self) -> Base:
        """Return the base of the first character who could not join."""
        bases = (each.base for n, each in enumerate(self.characters) if n not in self._granted[1])
        return next(filter(None, bases), self.base)

    def index_of(self, wish: int) -> int | None:
        """Find one of the characters that were asked for among those of the unit."""
        return self._granted[1].index(wish) if wish in self._granted[1] else None

    def wishing(self, number: int, **changes: Any) -> "UnitRequest":
        wishes = (each._replace(**changes) if n == number else each for n, each in enumerate(self.characters))
        return replace(self, characters=tuple(wishes))

    @cached_property
    def _granted(self) -> tuple[Unit, list[int], str]:
        """Return the unit, the numbers of the wishes that it grants, and the rule against any that it does not."""
        if self.base.is_round or not self.characters[0].base:  # A round base is one model, and the other sliders wait.
            return self._form([]), [], ""
        asked = {n: (each.base, each) for n, each in enumerate(self.characters) if each.base}
        refusal = ""
        for dropped in (None, *asked):
            granted = [n for n in asked if n != dropped]
            try:
                return self._form([self._character(*asked[n]) for n in granted]), granted, refusal
            except RuleError as error:
                refusal = refusal or str(error)
        return replace(self, ranks=min(self.ranks, LARGEST), files=min(self.files, LARGEST))._form([]), [], refusal

    def toggled(self, file: int) -> "UnitRequest":
        """Take the last rank's model in a file away, or put it back. The rank is never left empty."""
        formation = self.unit.formation
        left = set(formation.rear_files) ^ {file}
        holds_a_character = len(formation.rear_room) < formation.files
        return replace(self, last_rank=tuple(sorted(left))) if left or holds_a_character else self

    def _form(self, characters: Sequence[Character]) -> Unit:
        ranks, files = (1, 1) if self.base.is_round else (self.ranks, self.files)
        last_rank: int | Sequence[int] | None = None
        if self.models is not None and not self.base.is_round:
            counted = Unit.from_models(max(self.models, 1), files, self.base, characters)
            ranks, files, last_rank = counted.ranks, counted.files, counted.last_rank
        elif self.last_rank is not None:
            last_rank = fitted_last_rank(self.last_rank, Unit(ranks, files, None, self.base, characters))
        kept: dict[str, Any] = {name: getattr(self.first, name) for name in ("name", "height", "player")}
        kept |= {"centre": self.centre, "facing": self.facing, "spread": 0 if self.base.is_round else self.first.spread}
        return Unit(ranks, files, last_rank, self.base, characters, **kept)

    def _character(self, base: Base, wish: Wish) -> Character:
        """Make a character, who goes to a side if the file that was asked for cannot be had."""
        if not isinstance(wish.place, int):
            return Character(base, side=wish.place, height=wish.height)
        span = base.covers(self.base)
        files = self.files if self.models is None or span is None else min(self.files, self.models + span[0])
        return character_in_file(Character(base, file=wish.place, height=wish.height), self.base, files)


def character_in_file(character: Character, troops: Base, files: int) -> Character:
    """Move a character from its file to a side, if the base does not match or would stick out of the block there."""
    span = character.base.covers(troops)
    if character.file is None or (span and character.file + span[0] - 1 <= files):
        return character
    return replace(character, file=None, side="left" if character.file == 1 else "right")


def fitted_last_rank(wanted: int | tuple[int, ...] | None, full: Unit) -> int | list[int] | None:
    """Cut a last rank, given as a count or as files, down to what fits a block whose last rank is `full`."""
    if wanted is None or full.ranks == 1:
        return None
    room = full.formation.rear_room
    least = 1 if len(room) == full.files else 0  # A rank that holds a character needs no other model.
    if isinstance(wanted, tuple):
        return [file for file in wanted if file in room] or least
    return min(max(wanted, least), len(room))
