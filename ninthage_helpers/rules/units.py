"""A unit on the table: a formation in its place, with its height, footprint, rectangle, centre and arcs."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any

import shapely

from ..errors import RuleError
from ..i18n import _
from . import arcs
from .arcs import Arc
from .bases import Base
from .editions import edition_in_use, rules_of
from .formation import Character, Formation, Model, as_characters, block_for
from .geometry import TOLERANCE, OwnFrame, Point, Position, as_point, count, is_within, plain
from .heights import FULL_RANKS, SCALE, Height, checked_height, on_the_scale
from .shown import Shown


@dataclass(frozen=True, init=False)
class Unit(Shown):
    """A unit is a block of models as it stands on the table, with any characters who joined it.

    Args:
        ranks: The rows of the block.
        files: Its columns.
        last_rank: How many ordinary models fill that rank from the left, or the files that they stand in.
        base: The troops' base, as "25x50" or "60 round".
        characters: Those who joined it.
        name: Drawn on or beside it.
        centre: Its place in mm, or as ("30in", "12in"). By default the block's front-left corner is at (0, 0).
        facing: Degrees clockwise from up.
        height: 0 to 5, or "standard" (1), "cavalry" (2), "large" (3), "large cavalry" or "gigantic" (5).
        player: 1 or 2. Without it, a unit is taken for the enemy of one that it meets with its front.
        spread: For skirmishers, the mm between their bases.

    >>> unit = Unit(ranks=3, files=5, last_rank=3, characters=[Character("25x25", side="right")])
    >>> unit.models, unit.centre
    (14, Point(x=62.5, y=-30.0))
    """

    ranks: int
    files: int
    last_rank: int | tuple[int, ...]
    base: Base
    characters: tuple[Character, ...]
    name: str
    centre: Point
    facing: float
    height: Height
    player: int | None
    spread: float
    formation: Formation = field(init=False, compare=False, repr=False)

    def __init__(
        self,
        ranks: int = 1,
        files: int = 1,
        last_rank: int | Iterable[int] | None = None,
        base: Base | str = "20x20",
        characters: Iterable[Character] = (),
        *,
        name: str = "",
        centre: Position | None = None,
        facing: float = 0,
        height: Height = "standard",
        player: int | None = None,
        spread: float = 0,
    ) -> None:
        base, characters = Base.parse(base), as_characters(characters)
        formation = Formation.of_block(ranks, files, last_rank, base, characters)
        if not is_within(spread, 0, 1000):
            raise RuleError(_("Skirmishers stand from 0 to 1,000 mm apart, not {value}.", value=repr(spread)))
        if spread:
            formation = formation.spread(spread)
        if not isinstance(facing, Real) or not math.isfinite(facing):
            raise RuleError(_("A facing is a finite number of degrees, not {value}.", value=repr(facing)))
        if isinstance(player, bool) or player not in (None, 1, 2):
            raise RuleError(_("A player is 1 or 2, not {value}.", value=repr(player)))
        fill = vars(self).update  # This is the way to set the fields of a frozen dataclass.
        fill(formation=formation, ranks=formation.ranks, files=formation.files, last_rank=formation.last_rank)
        fill(base=base, characters=characters, name=str(name), spread=plain(spread), player=player and int(player))
        fill(centre=as_point(formation.box.middle if centre is None else centre), height=checked_height(height))
        fill(facing=plain(facing) % 360 % 360)  # A hair below 0 first rounds up to 360.

    @classmethod
    def from_models(
        cls, models: int, files: int = 5, base: Base | str = "20x20", characters: Iterable[Character] = (), **rest: Any
    ) -> "Unit":
        """Form up an army list's count of ordinary models. Those that characters displace go to the rear.

        The other arguments, such as `name`, are those of `Unit`.

        >>> Unit.from_models(13, files=5).last_rank
        3
        """
        base, characters = Base.parse(base), as_characters(characters)
        block = block_for(models, files, base, characters)
        return cls(*block, base, characters, **rest)

    def placed(self, centre: Position | None = None, facing: float | None = None) -> "Unit":
        """Return the same unit moved, turned about its centre, or both."""
        at = self.centre if centre is None else as_point(centre)
        return replace(self, centre=at, facing=self.facing if facing is None else facing)

    @property
    def models(self) -> int:
        """Count all the models, characters too."""
        return self.formation.models

    @cached_property
    def heights(self) -> dict[Model, Height]:
        """Return each model's step on the scale of heights, by rank and file."""
        heights = dict.fromkeys(self.formation.stands, on_the_scale(self.height))
        own = {box: each.height for each, box, *_where in self.formation.places if each.height is not None}
        return heights | {model: on_the_scale(own[box]) for model, box in self.formation.stands.items() if box in own}

    @cached_property
    def commonest_heights(self) -> list[Height]:
        """List the heights that most of the models have, the lowest first. There are several only in a tie."""
        if not self.characters:
            return [on_the_scale(self.height)]
        counts = Counter(self.heights.values())
        return [height for height in SCALE if counts[height] == max(counts.values())]

    @property
    def full_rank(self) -> int:
        """Return how many models make a full rank at the unit's height."""
        return FULL_RANKS[self.commonest_heights[0]]

    @property
    def width(self) -> float:
        return self.formation.box.right - self.formation.box.left

    @property
    def depth(self) -> float:
        return self.formation.box.front - self.formation.box.rear

    @cached_property
    def own_frame(self) -> OwnFrame:
        """Return the frame that carries the formation's points to the table, and back."""
        return OwnFrame.laid(self.formation.box.middle, self.centre, self.facing)

    @cached_property
    def footprint(self) -> shapely.Polygon:
        """Return the ground under all the bases, and no more."""
        return self.own_frame.shape_on_table(self.formation.footprint)

    @property
    def footprint_area(self) -> float:
        """Return the footprint's area in mm². It is exact for a round base, whose `footprint` is a polygon with many
        sides.
        """
        return math.pi * self.width**2 / 4 if self.base.is_round else self.formation.footprint.area

    @cached_property
    def rectangle(self) -> shapely.Polygon:
        """Return the smallest rectangle round the footprint with sides parallel to the unit's own."""
        return shapely.Polygon(self.corners)

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Return the rectangle's corners, empty ones too, clockwise from the front left."""
        return tuple(map(self.own_frame.to_table, self.formation.box.corners))

    @property
    def midpoint(self) -> Point:
        """Return the middle of the front edge, or the centre of a round base, which has no such edge."""
        return self.centre if self.base.is_round else self.own_frame.to_table((self.formation.box.middle.x, 0))

    def arcs_at(self, point: Position, edition: int | None = None) -> tuple[Arc, ...]:
        """Return the arc that a point is in: two on a line, none inside the rectangle."""
        has_front, at = rules_of(edition_in_use(edition)).round_base_has_front, as_point(point)
        if self.base.is_round:
            outside = math.dist(at, self.centre) >= self.width / 2 - TOLERANCE
            return (Arc.FRONT,) if has_front and outside else ()
        return arcs.arcs_at(self.formation.box, self.own_frame.to_own(at))

    def full_ranks(self, of: int | None = None) -> int:
        """Count the ranks of at least `of` models, or of as many as the unit's height asks for.

        A matching character counts as those it covers, and any other as none.
        """
        of = self.full_rank if of is None else count("of", of)
        if self.files < of:
            return 0
        gaps = len(self.formation.rear_room) - len(self.formation.rear_files)
        return self.ranks if self.files - gaps >= of else self.ranks - 1

    def count_files(self, edition: int | None = None) -> int:
        """Count the files as an edition does: the 2nd and 3rd add one for each character beside the block."""
        beside = sum(place.is_beside for place in self.formation.places)
        return self.files + beside if rules_of(edition_in_use(edition)).character_beside_is_a_file else self.files
