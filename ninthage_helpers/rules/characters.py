"""Characters, and where they stand: inside the block or beside it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import RuleError
from ..i18n import N_, _
from .bases import Base
from .geometry import Box, count


@dataclass(frozen=True, init=False)
class Character:
    """A character who joins a unit.

    A matching one stands inside the block, by default near the middle. A mismatching one stands beside it, by
    default on the right if that is free.

    Args:
        base: A rectangular base, as "25x50".
        side: "left" or "right": that end of the rank, or that side of the block.
        file: For a matching base, in place of `side`: its leftmost file.

    >>> Character("40x40", file=2).base.covers(Base(20, 20))
    (2, 2)
    """

    base: Base
    side: str | None
    file: int | None

    def __init__(self, base: Base | str, side: str | None = None, file: int | None = None) -> None:
        base = Base.parse(base)
        side = None if side is None else str(side).strip().lower()
        if base.is_round:
            raise RuleError(_("A character on a round base cannot join a unit (our reading). Use a rectangular base."))
        if side not in (None, "left", "right"):
            raise RuleError(_("A character's side is “left” or “right”, not “{side}”.", side=side))
        if side is not None and file is not None:
            raise RuleError(_("A character stands in one place: give a side or a file, not both."))
        object.__setattr__(self, "base", base)
        object.__setattr__(self, "side", side)
        object.__setattr__(self, "file", None if file is None else count("file", file))


class CharacterPlace(NamedTuple):
    """Where a character stands. Beside the block it covers no files or ranks."""

    character: Character
    box: Box
    files: range = range(0)
    ranks: range = range(0)

    @property
    def is_beside(self) -> bool:
        return not self.files


def as_characters(given: "Iterable[Character | Base | str] | Character | None") -> tuple[Character, ...]:
    """Forgives a lone character without its list, and a base without its Character."""
    if given is None:
        return ()
    listed = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    return tuple(each if isinstance(each, Character) else Character(each) for each in listed)


def place_characters(
    ranks: int, files: int, base: Base, characters: Sequence[Character]
) -> tuple[tuple[CharacterPlace, ...], list[set[int]]]:
    """Each character's place, and for each rank the files that are left for ordinary models."""
    free = [set(range(1, files + 1)) for _rank in range(ranks)]
    sides = _sides([character for character in characters if not character.base.covers(base)], base)
    places = []
    for character in characters:
        if span := character.base.covers(base):
            across, down = _take_place(character, span, free, files)
            left, right = (across.start - 1) * base.width, across[-1] * base.width
            front, rear = (1 - down.start) * base.depth, -down[-1] * base.depth
            places.append(CharacterPlace(character, Box(left, rear, right, front), across, down))
        else:
            width, edge = character.base.width, files * base.width
            left, right = (-width, 0.0) if sides.pop(0) == "left" else (edge, edge + width)
            places.append(CharacterPlace(character, Box(left, -character.base.depth, right, 0)))
    return tuple(places), free


def _sides(mismatching: Sequence[Character], troops: Base) -> list[str]:
    for character in mismatching:
        if character.file is not None:
            cause = N_(
                "{base} does not match {troops}, so the character stands beside the unit. Give a side, not a file."
            )
            raise RuleError(_(cause, base=character.base, troops=troops))
    asked = [character.side for character in mismatching if character.side]
    if len(mismatching) > 2 or len(set(asked)) < len(asked):
        raise RuleError(
            _("Only one mismatching character can stand on each side. Use the other side, or a matching base.")
        )
    spare = [side for side in ("right", "left") if side not in asked]
    return [character.side or spare.pop(0) for character in mismatching]


def _take_place(character: Character, span: tuple[int, int], free: list[set[int]], files: int) -> tuple[range, range]:
    """Put a matching character in the foremost rank that has room, and strike its places out of `free`."""
    wide, deep = span
    last = files - wide + 1
    if last < 1:
        raise RuleError(
            _(
                "A matching character cannot be wider than the block. "
                "For {base}, raise the files to {files}, or choose a narrower base.",
                base=character.base,
                files=wide,
            )
        )
    if character.file is not None and character.file > last:
        raise RuleError(_("That character would stick out of the block. Choose a file from 1 to {last}.", last=last))
    wanted = character.file or {"left": 1, "right": last, None: (1 + last) / 2}[character.side]
    for rank, first_row in enumerate(free, 1):
        if len(first_row) < wide:
            continue
        rows = free[rank - 1 : rank - 1 + deep]
        clear = set.intersection(*rows)
        if room := [file for file in clear if clear.issuperset(range(file, file + wide))]:
            file = min(room, key=lambda file: (abs(file - wanted), file))
            if character.file not in (None, file):
                raise RuleError(
                    _(
                        "A character stands as far forward as it can, and rank {rank} has room at file {file}. "
                        "Choose that file, or give none.",
                        rank=rank,
                        file=file,
                    )
                )
            for row in rows:
                row.difference_update(range(file, file + wide))
            return range(file, file + wide), range(rank, rank + deep)
    raise RuleError(_("The block has no room for the character on {base}. Add a rank or a file.", base=character.base))
