"""What a unit's sliders ask for, and the legal unit nearest to that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ...errors import RuleError
from ...rules.bases import Base
from ...rules.characters import Character
from ...rules.geometry import Point
from ...rules.units import Unit

LARGEST = 20  # ranks or files on a slider


class Formed(NamedTuple):
    unit: Unit
    problem: str = ""  # the rule that keeps a character out, if any


@dataclass(frozen=True)
class Wish:
    """Remembers what was asked for, so that a slider which had to follow another returns when it can."""

    first: Unit  # gives the name, and any characters after the first
    models: int | None  # ordinary ones. If given, they and the files decide the ranks.
    ranks: int
    files: int
    last_rank: int | tuple[int, ...] | None  # None is full, and stays so
    base: Base
    character: Base | None  # with None there are no characters at all
    place: int | str | None  # a file or a side
    facing: float
    centre: Point | None  # None keeps the block's front-left corner at (0, 0)

    @classmethod
    def of(cls, unit: Unit, counts_models: bool, keeps_centre: bool) -> "Wish":
        leader = unit.characters[0] if unit.characters else None
        return cls(
            first=unit,
            models=unit.models - len(unit.characters) if counts_models else None,
            ranks=unit.ranks,
            files=unit.files,
            last_rank=None if unit.formation.is_full else unit.last_rank,
            base=unit.base,
            character=leader.base if leader else None,
            place=(leader.file or leader.side) if leader else "right",
            facing=unit.facing,
            centre=unit.centre if keeps_centre or unit.centre != unit.formation.box.middle else None,
        )

    @property
    def unit(self) -> Unit:
        return self.formed.unit

    @cached_property
    def formed(self) -> Formed:
        """The unit, without characters who cannot join it."""
        if self.base.is_round:  # a unit of one model: the other sliders wait, disabled
            return Formed(self._form([]))
        others = self.first.characters[1:] if self.character else ()
        try:
            return Formed(self._form([self._leader(self.character), *others] if self.character else []))
        except RuleError as error:
            problem = str(error)
        try:
            unit = self._form(others)
        except RuleError:
            unit = replace(self, ranks=min(self.ranks, LARGEST), files=min(self.files, LARGEST))._form([])
        return Formed(unit, problem)

    def toggled(self, file: int) -> "Wish":
        """With the last rank's model in a file taken away, or put back. The rank is never left empty."""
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
        elif self.last_rank is not None and ranks > 1:
            room = Unit(ranks, files, None, self.base, characters).formation.rear_room
            least = 1 if len(room) == files else 0
            if isinstance(self.last_rank, tuple):
                last_rank = [file for file in self.last_rank if file in room] or least
            else:
                last_rank = min(max(self.last_rank, least), len(room))
        return replace(
            self.first,
            ranks=ranks,
            files=files,
            last_rank=last_rank,  # type: ignore[arg-type]  # Unit takes more than it keeps
            base=self.base,
            characters=tuple(characters),
            centre=self.centre,  # type: ignore[arg-type]
            facing=self.facing,
        )

    def _leader(self, base: Base) -> Character:
        if not isinstance(self.place, int):
            return Character(base, side=self.place)
        if span := base.covers(self.base):
            wide = span[0]
            files = self.files if self.models is None else min(self.files, self.models + wide)
            if self.place <= files - wide + 1:
                return Character(base, file=self.place)
        return Character(base, side="left" if self.place == 1 else "right")
