"""A unit on the table: its footprint, rectangle, centre and arcs.

All is worked out in the unit's own frame, where the block's front-left corner is (0, 0) and the unit faces up,
and only then turned to the table's. Uniting bases that are already turned would leave cracks between them.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property
from numbers import Real
from typing import Any

import shapely
from shapely.affinity import affine_transform

from ..errors import RuleError
from ..i18n import _
from . import arcs
from .arcs import Arc
from .bases import Base
from .editions import rules_of
from .formation import MOST_MODELS, Character, Place, check_size, count, fill_last_rank, form_up
from .geometry import TOLERANCE, Box, Point, as_point, clockwise
from .shown import Shown


@dataclass(frozen=True, init=False)
class Unit(Shown):
    """A block of `ranks` by `files` as it stands on the table, with any characters who joined it.

    `last_rank` is how many ordinary models fill that rank from the left, or the files that they stand in.
    `facing` is in degrees clockwise from up. With no `centre`, the block's front-left corner is at (0, 0).
    """

    ranks: int
    files: int
    last_rank: int | tuple[int, ...]
    base: Base
    characters: tuple[Character, ...]
    name: str
    centre: Point
    facing: float
    models: int = field(compare=False, repr=False)  # everyone, characters too
    _places: tuple[Place, ...] = field(compare=False, repr=False)
    _rear_files: tuple[int, ...] = field(compare=False, repr=False)  # where the last rank's ordinary models stand
    _rear_room: tuple[int, ...] = field(compare=False, repr=False)  # and where they could
    _box: Box = field(compare=False, repr=False)  # the rectangle in the unit's own frame

    def __init__(
        self,
        ranks: int = 1,
        files: int = 1,
        last_rank: int | Iterable[int] | None = None,
        base: Base | str = "20x20",
        characters: Iterable[Character] = (),
        *,
        name: str = "",
        centre: tuple[float, float] | None = None,
        facing: float = 0,
    ) -> None:
        ranks, files, base, characters = (
            count("ranks", ranks),
            count("files", files),
            Base.parse(base),
            _all(characters),
        )
        if base.is_round and (ranks * files > 1 or characters):
            raise RuleError(_("A round base is always a unit of one model. Use one rank, one file and no character."))
        if not isinstance(facing, Real) or not math.isfinite(facing):
            raise RuleError(_("A facing is a finite number of degrees, not {value}.", value=repr(facing)))
        check_size(max(files, (ranks - 1) * files + 1, len(characters)))
        places, free = form_up(ranks, files, base, characters)
        room = tuple(sorted(free[-1]))
        filled = fill_last_rank(last_rank, room, ranks, files)
        models = sum(map(len, free[:-1])) + len(filled) + len(characters)
        check_size(models)
        boxes = [Box(0, -ranks * base.depth, files * base.width, 0), *(place.box for place in places)]
        box = Box(min(b.left for b in boxes), min(b.rear for b in boxes), max(b.right for b in boxes), 0)
        vars(self).update(
            ranks=ranks,
            files=files,
            last_rank=len(filled) if filled == room[: len(filled)] else filled,
            base=base,
            characters=characters,
            name=str(name),
            centre=box.middle if centre is None else as_point(centre),
            facing=facing % 360,
            models=models,
            _places=places,
            _rear_files=filled,
            _rear_room=room,
            _box=box,
        )

    @classmethod
    def from_models(
        cls,
        models: int,
        files: int = 5,
        base: Base | str = "20x20",
        characters: Iterable[Character] = (),
        *,
        name: str = "",
    ) -> "Unit":
        """Form up an army list's count of ordinary models. Those that characters displace go to the rear."""
        models, base, characters = count("models", models), Base.parse(base), _all(characters)
        check_size(models + len(characters))
        spans = [span for character in characters if (span := character.base.covers(base))]
        files = min(count("files", files), models + sum(wide for wide, _deep in spans))
        check_size(files)
        enough = min(math.ceil(models / files) + sum(deep for _wide, deep in spans), MOST_MODELS // files + 1)
        places, free = form_up(enough, files, base, characters)
        ranks = 1
        while ranks < enough and models > len(free[ranks - 1]):
            models -= len(free[ranks - 1])
            ranks += 1
        needed = max((place.ranks.start for place in places), default=0)
        if needed > ranks:
            if models < len(free[ranks - 1]) or any(free[ranks : needed - 1]):
                raise RuleError(
                    _("Only the last rank may have gaps, and these models are too few for that. Add models or files.")
                )
            ranks, models = needed, 0
        if models > len(free[ranks - 1]):
            check_size(MOST_MODELS + 1)
        return cls(ranks, files, models, base, characters, name=name)

    def placed(self, centre: tuple[float, float] | None = None, facing: float | None = None) -> "Unit":
        """The same unit moved, turned about its centre, or both."""
        changes = {key: value for key, value in (("centre", centre), ("facing", facing)) if value is not None}
        return self._with(**changes)

    @property
    def width(self) -> float:
        return self._box.right - self._box.left

    @property
    def depth(self) -> float:
        return self._box.front - self._box.rear

    @cached_property
    def footprint(self) -> shapely.Polygon:
        """The ground under all the bases, and no more."""
        return self._on_table(self._own_footprint)

    @property
    def footprint_area(self) -> float:
        """In mm², and exact for a round base, whose `footprint` is a polygon with many sides."""
        return math.pi * self.width**2 / 4 if self.base.is_round else self._own_footprint.area

    @cached_property
    def rectangle(self) -> shapely.Polygon:
        """The smallest rectangle round the footprint with sides parallel to the unit's own."""
        return shapely.Polygon(self.corners)

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """The rectangle's corners, empty ones too, clockwise from the front left."""
        return tuple(map(self._to_table, self._box.corners))

    @property
    def midpoint(self) -> Point:
        """The middle of the front edge; for a round base, which has none, the centre."""
        return self.centre if self.base.is_round else self._to_table((self._box.middle.x, 0))

    def arcs_at(self, point: tuple[float, float], edition: int = 1) -> tuple[Arc, ...]:
        """The arc that a point is in: two on a line, none inside the rectangle."""
        has_front, point = rules_of(edition).round_base_has_front, as_point(point)
        if self.base.is_round:
            outside = math.dist(point, self.centre) >= self.width / 2 - TOLERANCE
            return (Arc.FRONT,) if has_front and outside else ()
        return arcs.arcs_at(self._box, self._to_own(point))

    def full_ranks(self, of: int = 5) -> int:
        """Ranks of at least `of` models. A matching character counts as those it covers, a mismatching one as none."""
        of = count("of", of)
        last = self.files - len(self._rear_room) + len(self._rear_files)
        return (self.ranks - 1) * (self.files >= of) + (last >= of)

    def count_files(self, edition: int = 1) -> int:
        """The files as an edition counts them: the 2nd adds one for each character beside the block."""
        beside = sum(not place.files for place in self._places)
        return self.files + beside * rules_of(edition).character_beside_is_a_file

    @cached_property
    def _own_footprint(self) -> shapely.Polygon:
        if self.base.is_round:
            return shapely.Point(self._box.middle).buffer(self.width / 2, quad_segs=64)
        width, depth = self.base.width, self.base.depth
        front, rear = (1 - self.ranks) * depth, -self.ranks * depth
        boxes = [place.box for place in self._places]
        if self.ranks > 1:
            boxes.append(Box(0, front, self.files * width, 0))
        filled = set(self._rear_files)  # one box for each run of neighbours
        starts = [file for file in self._rear_files if file - 1 not in filled]
        ends = [file for file in self._rear_files if file + 1 not in filled]
        boxes += [Box((start - 1) * width, rear, end * width, front) for start, end in zip(starts, ends, strict=True)]
        united = shapely.union_all([shapely.box(*box) for box in boxes]).simplify(0)
        assert isinstance(united, shapely.Polygon)  # every base touches the front rank or the one before it
        return united

    @cached_property
    def _transform(self) -> tuple[float, float, float, float, float, float]:
        """From the unit's own frame to the table's, as shapely's (a, b, d, e, x offset, y offset)."""
        (cos, sin), (x, y) = clockwise(self.facing), self._box.middle
        return cos, sin, -sin, cos, self.centre.x - cos * x - sin * y, self.centre.y + sin * x - cos * y

    def _on_table(self, shape: shapely.Polygon) -> shapely.Polygon:
        return affine_transform(shape, self._transform)

    def _to_table(self, point: tuple[float, float]) -> Point:
        (a, b, d, e, dx, dy), (x, y) = self._transform, point
        return Point(a * x + b * y + dx, d * x + e * y + dy)

    def _to_own(self, point: tuple[float, float]) -> Point:
        a, b, d, e, dx, dy = self._transform
        x, y = point[0] - dx, point[1] - dy
        return Point(a * x + d * y, b * x + e * y)

    def _with(self, **changes: Any) -> "Unit":
        return Unit(**{**{f.name: getattr(self, f.name) for f in fields(self) if f.compare}, **changes})


def _all(characters: Any) -> tuple[Character, ...]:
    """Forgives a lone character without its list, and a base without its Character."""
    if isinstance(characters, str) or not isinstance(characters, Iterable):
        characters = [] if characters is None else [characters]
    return tuple(each if isinstance(each, Character) else Character(each) for each in characters)
