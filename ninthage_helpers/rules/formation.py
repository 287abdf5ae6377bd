"""Who stands where in a unit: the block of ordinary models, and the characters inside it or beside it.

All is in the unit's own frame, where the block's front-left corner is (0, 0) and the unit faces up.
Bases are united here and only then turned to the table: uniting turned ones would leave cracks between them.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import shapely

from ..errors import RuleError
from ..i18n import N_, _
from .bases import Base
from .geometry import OwnRect, count
from .heights import Height, checked_height

NO_FILE_BESIDE = N_("{base} does not match {troops}, so the character stands beside the unit. Give a side, not a file.")
TOO_LARGE = N_("A unit can have at most 2,000 models here. Use fewer ranks or files.")
TOO_WIDE = N_(
    "A matching character cannot be wider than the block. "
    "For {base}, raise the files to {files}, or choose a narrower base."
)
NOT_FOREMOST = N_(
    "A character stands as far forward as it can, and rank {rank} has room at file {file}. "
    "Choose that file, or give none."
)
Model = tuple[int, int]  # A model goes by its rank and file.


@dataclass(frozen=True, init=False)
class Character:
    """A character is a single model who joins a unit.

    A matching one stands inside the block, by default near the middle. A mismatching one stands beside it, by
    default on the right if that is free.

    Args:
        base: A rectangular base, as "25x50".
        side: "left" or "right": that end of the rank, or that side of the block.
        file: For a matching base, in place of `side`: its leftmost file.
        height: As a unit's. By default it is that of the unit that the character has joined.

    >>> Character("40x40", file=2).base.covers(Base(20, 20))
    (2, 2)
    """

    base: Base
    side: str | None
    file: int | None
    height: Height | None

    def __init__(
        self, base: Base | str, side: str | None = None, file: int | None = None, height: Height | None = None
    ) -> None:
        base = Base.parse(base)
        side = None if side is None else str(side).strip().lower()
        if base.is_round:
            raise RuleError(_("A character on a round base cannot join a unit (our reading). Use a rectangular base."))
        if side not in (None, "left", "right"):
            raise RuleError(_("A character's side is “left” or “right”, not “{side}”.", side=side))
        if side is not None and file is not None:
            raise RuleError(_("A character stands in one place: give a side or a file, not both."))
        file, height = None if file is None else count("file", file), None if height is None else checked_height(height)
        vars(self).update(base=base, side=side, file=file, height=height)  # The class is frozen.


class CharacterPlace(NamedTuple):
    """This says where a character stands. Beside the block it covers no files or ranks."""

    character: Character
    box: OwnRect
    files: range = range(0)
    ranks: range = range(0)

    @property
    def is_beside(self) -> bool:
        return not self.files


def as_characters(given: "Iterable[Character | Base | str] | Character | None") -> tuple[Character, ...]:
    """Make a tuple of characters, and forgive a lone character without its list or a base without its Character."""
    if given is None:
        return ()
    listed = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    return tuple(each if isinstance(each, Character) else Character(each) for each in listed)


def place_characters(
    ranks: int, files: int, base: Base, characters: Sequence[Character]
) -> tuple[tuple[CharacterPlace, ...], list[set[int]]]:
    """Return each character's place, and for each rank the files that are left for ordinary models."""
    free = [set(range(1, files + 1)) for _rank in range(ranks)]
    sides = _sides([character for character in characters if not character.base.covers(base)], base)
    places = []
    for character in characters:
        if span := character.base.covers(base):
            across, down = _take_place(character, span, free, files)
            left, right = (across.start - 1) * base.width, across[-1] * base.width
            front, rear = (1 - down.start) * base.depth, -down[-1] * base.depth
            places.append(CharacterPlace(character, OwnRect(left, rear, right, front), across, down))
        else:
            width, edge = character.base.width, files * base.width
            left, right = (-width, 0.0) if sides.pop(0) == "left" else (edge, edge + width)
            places.append(CharacterPlace(character, OwnRect(left, -character.base.depth, right, 0)))
    return tuple(places), free


def _sides(mismatching: Sequence[Character], troops: Base) -> list[str]:
    for character in mismatching:
        if character.file is not None:
            raise RuleError(_(NO_FILE_BESIDE, base=character.base, troops=troops))
    asked = [character.side for character in mismatching if character.side]
    if len(mismatching) > 2 or len(set(asked)) < len(asked):
        cause = _("Only one mismatching character can stand on each side. Use the other side, or a matching base.")
        raise RuleError(cause)
    spare = [side for side in ("right", "left") if side not in asked]
    return [character.side or spare.pop(0) for character in mismatching]


def _take_place(character: Character, span: tuple[int, int], free: list[set[int]], files: int) -> tuple[range, range]:
    """Put a matching character in the foremost rank that has room, and strike its places out of `free`."""
    wide, deep = span
    last = files - wide + 1
    if last < 1:
        raise RuleError(_(TOO_WIDE, base=character.base, files=wide))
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
                raise RuleError(_(NOT_FOREMOST, rank=rank, file=file))
            for row in rows:
                row.difference_update(range(file, file + wide))
            return range(file, file + wide), range(rank, rank + deep)
    raise RuleError(_("The block has no room for the character on {base}. Add a rank or a file.", base=character.base))


MOST_MODELS = 2000


@dataclass(frozen=True)
class Formation:
    ranks: int
    files: int
    base: Base
    places: tuple[CharacterPlace, ...]  # The characters stand here.
    rear_room: tuple[int, ...]  # the files of the last rank where an ordinary model could stand
    rear_files: tuple[int, ...]  # An ordinary model does stand in these files of the last rank.
    models: int  # This counts the characters too.

    @classmethod
    def of_block(
        cls, ranks: int, files: int, last_rank: int | Iterable[int] | None, base: Base, characters: Sequence[Character]
    ) -> "Formation":
        ranks, files = count("ranks", ranks), count("files", files)
        if base.is_round and (ranks * files > 1 or characters):
            rule = _("A round base is always a unit of one model. Use one rank, one file and no character.")
            raise RuleError(rule + " " + _('For a square base, write "{size}x{size}".', size=format(base.width, "g")))
        # A huge unit is refused before any work is done on it.
        _check_size(max(files, (ranks - 1) * files + 1, len(characters)))
        places, free = place_characters(ranks, files, base, characters)
        room = tuple(sorted(free[-1]))
        filled = _fill_last_rank(last_rank, room, ranks, files)
        models = sum(map(len, free[:-1])) + len(filled) + len(characters)
        _check_size(models)
        return cls(ranks, files, base, places, room, filled, models)

    def spread(self, gap: float) -> "Formation":
        """Return the block of skirmishers, in which each base has grown by its share of the gaps between them."""
        if self.places or self.base.is_round:
            raise RuleError(_("Only a block with no characters can be spread. Draw a character as a unit."))
        width, depth = self.base.width + gap - gap / self.files, self.base.depth + gap - gap / self.ranks
        return replace(self, base=Base(width, depth))

    @property
    def is_full(self) -> bool:
        return self.rear_files == self.rear_room

    @property
    def last_rank(self) -> int | tuple[int, ...]:
        """Return the last rank as a count if it is filled from the left, or else as the files that are filled."""
        models = len(self.rear_files)
        return models if self.rear_files == self.rear_room[:models] else self.rear_files

    @cached_property
    def box(self) -> OwnRect:
        """Return the rectangle round the footprint."""
        block = OwnRect(0, -self.ranks * self.base.depth, self.files * self.base.width, 0)
        boxes = [block, *(place.box for place in self.places)]
        return OwnRect(min(b.left for b in boxes), min(b.rear for b in boxes), max(b.right for b in boxes), 0)

    @cached_property
    def footprint(self) -> shapely.Polygon:
        if self.base.is_round:
            return shapely.Point(self.box.middle).buffer(self.base.width / 2, quad_segs=64)
        width, depth = self.base.width, self.base.depth
        front, rear = (1 - self.ranks) * depth, -self.ranks * depth
        boxes = [place.box for place in self.places]
        if self.ranks > 1:
            boxes.append(OwnRect(0, front, self.files * width, 0))
        filled = set(self.rear_files)
        starts = [file for file in self.rear_files if file - 1 not in filled]
        ends = [file for file in self.rear_files if file + 1 not in filled]
        for start, end in zip(starts, ends, strict=True):  # one box for each run of neighbours
            boxes.append(OwnRect((start - 1) * width, rear, end * width, front))
        united = shapely.union_all([shapely.box(*box) for box in boxes]).simplify(0)
        assert isinstance(united, shapely.Polygon)  # every base touches the front rank or the one before it
        return united

    def cell(self, rank: int, file: int) -> OwnRect:
        """Return the place of one ordinary base in the block."""
        width, depth = self.base.width, self.base.depth
        return OwnRect((file - 1) * width, -rank * depth, file * width, (1 - rank) * depth)

    @cached_property
    def stands(self) -> dict[Model, OwnRect]:
        """Return every model's base, by rank and file.

        A character goes by its front-left place, or by file 0 or files + 1.
        """
        found = {}
        for rank in range(1, self.ranks + 1):
            for file in self.rear_files if rank == self.ranks else range(1, self.files + 1):
                found[rank, file] = self.cell(rank, file)
        for place in self.places:
            if place.is_beside:
                found[1, 0 if place.box.left < 0 else self.files + 1] = place.box
                continue
            for spot in product(place.ranks, place.files):
                found.pop(spot, None)
            found[place.ranks.start, place.files.start] = place.box
        return found


def block_for(models: int, files: int, base: Base, characters: Sequence[Character]) -> tuple[int, int, int]:
    """Return the ranks, files and last rank that a count of ordinary models fills."""
    models = count("models", models)
    _check_size(models + len(characters))
    spans = [span for character in characters if (span := character.base.covers(base))]
    files = min(count("files", files), models + sum(wide for wide, _deep in spans))
    _check_size(files)
    enough = min(math.ceil(models / files) + sum(deep for _wide, deep in spans), MOST_MODELS // files + 1)
    places, free = place_characters(enough, files, base, characters)
    ranks, left = 1, models
    while ranks < enough and left > len(free[ranks - 1]):
        left -= len(free[ranks - 1])
        ranks += 1
    needed = max((place.ranks.start for place in places), default=0)
    if needed > ranks:
        if left < len(free[ranks - 1]) or any(free[ranks : needed - 1]):
            cause = _("Only the last rank may have gaps, and these models are too few for that. Add models or files.")
            raise RuleError(cause)
        ranks, left = needed, 0
    if left > len(free[ranks - 1]):
        raise RuleError(_(TOO_LARGE))
    return ranks, files, left


def _check_size(models: int) -> None:
    if models > MOST_MODELS:
        raise RuleError(_(TOO_LARGE))


def _fill_last_rank(asked: int | Iterable[int] | None, free: Sequence[int], ranks: int, files: int) -> tuple[int, ...]:
    """Return the files in which the last rank's ordinary models stand."""
    if asked is None:
        return tuple(free)
    if isinstance(asked, Iterable) and not isinstance(asked, str):
        filled = sorted(count("last_rank", file) for file in asked)
        if len(set(filled)) < len(filled) or not set(filled) <= set(free):
            cause = N_("The last rank's models keep to the free files, one in each. Choose among {free}.")
            raise RuleError(_(cause, free=str(list(free))))
    elif (models := count("last_rank", asked, least=0)) <= len(free):
        filled = list(free[:models])
    else:
        cause = N_("The last rank cannot be wider than the others. Lower last_rank to {most}, or add files.")
        raise RuleError(_(cause, most=len(free)))
    if ranks == 1 and len(filled) < len(free):
        raise RuleError(_("A unit of one rank has no gaps. Fill the rank, or use fewer files."))
    if not filled and len(free) == files:
        raise RuleError(_("The last rank cannot be empty. Put a model in it, or use one rank fewer."))
    return tuple(filled)
