"""Who stands where in a unit.

All is in the unit's own frame, where the block's front-left corner is (0, 0) and the unit faces up.
Bases are united here and only then turned to the table: uniting turned ones would leave cracks between them.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import shapely

from ..errors import RuleError
from ..i18n import N_, _
from .bases import Base
from .characters import Character, CharacterPlace, place_characters
from .geometry import Box, count

MOST_MODELS = 2000


@dataclass(frozen=True)
class Formation:
    ranks: int
    files: int
    base: Base
    places: tuple[CharacterPlace, ...]  # of the characters
    rear_room: tuple[int, ...]  # the files of the last rank where an ordinary model could stand
    rear_files: tuple[int, ...]  # and those where one does
    models: int  # everyone, characters too

    @classmethod
    def of_block(
        cls, ranks: int, files: int, last_rank: int | Iterable[int] | None, base: Base, characters: Sequence[Character]
    ) -> "Formation":
        ranks, files = count("ranks", ranks), count("files", files)
        if base.is_round and (ranks * files > 1 or characters):
            rule = _("A round base is always a unit of one model. Use one rank, one file and no character.")
            raise RuleError(rule + " " + _('For a square base, write "{size}x{size}".', size=format(base.width, "g")))
        _check_size(max(files, (ranks - 1) * files + 1, len(characters)))  # before any work is done on a huge one
        places, free = place_characters(ranks, files, base, characters)
        room = tuple(sorted(free[-1]))
        filled = _fill_last_rank(last_rank, room, ranks, files)
        models = sum(map(len, free[:-1])) + len(filled) + len(characters)
        _check_size(models)
        return cls(ranks, files, base, places, room, filled, models)

    @property
    def is_full(self) -> bool:
        return self.rear_files == self.rear_room

    @property
    def last_rank(self) -> int | tuple[int, ...]:
        """A count if the rank is filled from the left, or else the files."""
        models = len(self.rear_files)
        return models if self.rear_files == self.rear_room[:models] else self.rear_files

    @cached_property
    def box(self) -> Box:
        """The rectangle round the footprint."""
        block = Box(0, -self.ranks * self.base.depth, self.files * self.base.width, 0)
        boxes = [block, *(place.box for place in self.places)]
        return Box(min(b.left for b in boxes), min(b.rear for b in boxes), max(b.right for b in boxes), 0)

    @cached_property
    def footprint(self) -> shapely.Polygon:
        if self.base.is_round:
            return shapely.Point(self.box.middle).buffer(self.base.width / 2, quad_segs=64)
        width, depth = self.base.width, self.base.depth
        front, rear = (1 - self.ranks) * depth, -self.ranks * depth
        boxes = [place.box for place in self.places]
        if self.ranks > 1:
            boxes.append(Box(0, front, self.files * width, 0))
        filled = set(self.rear_files)  # one box for each run of neighbours
        starts = [file for file in self.rear_files if file - 1 not in filled]
        ends = [file for file in self.rear_files if file + 1 not in filled]
        boxes += [Box((start - 1) * width, rear, end * width, front) for start, end in zip(starts, ends, strict=True)]
        united = shapely.union_all([shapely.box(*box) for box in boxes]).simplify(0)
        assert isinstance(united, shapely.Polygon)  # every base touches the front rank or the one before it
        return united

    def cell(self, rank: int, file: int) -> Box:
        """The place of one ordinary base in the block."""
        width, depth = self.base.width, self.base.depth
        return Box((file - 1) * width, -rank * depth, file * width, (1 - rank) * depth)

    @cached_property
    def stands(self) -> dict[tuple[int, int], Box]:
        """Every model's base, by rank and file. A character goes by its front-left place, or by file 0 or files + 1."""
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
    """The ranks, files and last rank that a count of ordinary models fills."""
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
            raise RuleError(
                _("Only the last rank may have gaps, and these models are too few for that. Add models or files.")
            )
        ranks, left = needed, 0
    if left > len(free[ranks - 1]):
        raise _too_large()
    return ranks, files, left


def _check_size(models: int) -> None:
    if models > MOST_MODELS:
        raise _too_large()


def _too_large() -> RuleError:
    return RuleError(_("A unit can have at most 2,000 models here. Use fewer ranks or files."))


def _fill_last_rank(wish: int | Iterable[int] | None, free: Sequence[int], ranks: int, files: int) -> tuple[int, ...]:
    """The files in which the last rank's ordinary models stand."""
    if wish is None:
        return tuple(free)
    if isinstance(wish, Iterable) and not isinstance(wish, str):
        filled = sorted(count("last_rank", file) for file in wish)
        if len(set(filled)) < len(filled) or not set(filled) <= set(free):
            cause = N_("The last rank's models keep to the free files, one in each. Choose among {free}.")
            raise RuleError(_(cause, free=str(list(free))))
    elif (models := count("last_rank", wish, least=0)) <= len(free):
        filled = list(free[:models])
    else:
        raise RuleError(
            _("The last rank cannot be wider than the others. Lower last_rank to {most}, or add files.", most=len(free))
        )
    if ranks == 1 and len(filled) < len(free):
        raise RuleError(_("A unit of one rank has no gaps. Fill the rank, or use fewer files."))
    if not filled and len(free) == files:
        raise RuleError(_("The last rank cannot be empty. Put a model in it, or use one rank fewer."))
    return tuple(filled)
