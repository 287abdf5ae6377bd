"""What a unit's sliders ask for, and the legal unit nearest to that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...errors import RuleError
from ...rules.bases import Base
from ...rules.formation import Character
from ...rules.geometry import Point
from ...rules.units import Unit

LARGEST = 20  # ranks or files on a slider


@dataclass(frozen=True)
class UnitRequest:
    """This remembers what a unit's sliders asked for, so that one which had to follow another returns when it can."""

    first: Unit  # This is the unit as it began, which gives the name and any characters after the first.
    models: int | None  # If the ordinary models are counted, they and the files decide the ranks.
    ranks: int
    files: int
    last_rank: int | tuple[int, ...] | None  # None is full, and stays so
    base: Base
    character: Base | None  # with None there are no characters at all
    place: int | str | None  # a file or a side
    facing: float
    centre: Point | None  # None keeps the block's front-left corner at (0, 0)

    @classmethod
    def of(cls, unit: Unit, counts_models: bool, keeps_centre: bool) -> "UnitRequest":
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
        """Return the legal unit that is nearest to what was asked for."""
        return self._unit_and_refusal[0]

    @property
    def refusal(self) -> str:
        """Return the rule that keeps a character out of the unit, or nothing if all could join."""
        return self._unit_and_refusal[1]

    @cached_property
    def _unit_and_refusal(self) -> tuple[Unit, str]:
        if self.base.is_round:  # a unit of one model: the other sliders wait, disabled
            return self._form([]), ""
        others = self.first.characters[1:] if self.character else ()
        try:
            return self._form([self._leader(self.character), *others] if self.character else []), ""
        except RuleError as error:
            refusal = str(error)
        try:
            unit = self._form(others)
        except RuleError:
            unit = replace(self, ranks=min(self.ranks, LARGEST), files=min(self.files, LARGEST))._form([])
        return unit, refusal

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
        return replace(
            self.first,
            ranks=ranks,
            files=files,
            last_rank=last_rank,  # type: ignore[arg-type]  # Unit takes more than it keeps
            base=self.base,
            characters=tuple(characters),
            centre=self.centre,  # type: ignore[arg-type]
            facing=self.facing,
            spread=0 if self.base.is_round else self.first.spread,
        )

    def _leader(self, base: Base) -> Character:
        """Make the first character, who goes to a side if the file that was asked for cannot be had."""
        height = self.first.characters[0].height if self.first.characters else None
        if not isinstance(self.place, int):
            return Character(base, side=self.place, height=height)
        span = base.covers(self.base)
        files = self.files if self.models is None or span is None else min(self.files, self.models + span[0])
        return character_in_file(Character(base, file=self.place, height=height), self.base, files)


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
