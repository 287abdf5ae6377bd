"""Base contact: between two units, and between their models."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import shapely
from shapely.affinity import translate

from .extents import closest, extent, overlap
from .geometry import TOLERANCE, Box
from .ruling import PairRuling
from .units import Unit

Model = tuple[int, int]  # by its rank and file
Pair = tuple[Model, Model]
Way = tuple[int, int]  # a direction in the first unit's own frame, square to one of its sides
WAYS: tuple[Way, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))


@dataclass(frozen=True, repr=False)
class Contact(PairRuling):
    """Units that overlap are not in contact."""

    FACTS = ("touching", "pairs")

    @cached_property
    def overlap(self) -> bool:
        return overlap(*(extent(each, self.edition) for each in self.units))

    @cached_property
    def touching(self) -> bool:
        return not self.overlap and closest(*(extent(each, self.edition) for each in self.units))[0] <= TOLERANCE

    @cached_property
    def pairs(self) -> frozenset[Pair]:
        """The models in contact, ours first."""
        if not self.touching:
            return frozenset()
        return frozenset([*_bases_that_touch(*self.units), *_facing_each_other(self.unit, self.other, self.edition)])

    @cached_property
    def across_gaps(self) -> frozenset[Pair]:
        """Those of the pairs whose bases do not touch."""
        return self.pairs.difference(_bases_that_touch(*self.units))

    def __bool__(self) -> bool:
        return self.touching


def _bases_that_touch(unit: Unit, other: Unit) -> Iterator[Pair]:
    ours, theirs = list(unit.formation.stands), list(other.formation.stands)
    radii = sum(each.width / 2 for each in (unit, other) if each.base.is_round)
    found = shapely.STRtree(_bases(other)).query(_bases(unit), predicate="dwithin", distance=radii + TOLERANCE)
    return ((ours[one], theirs[another]) for one, another in found.T)


def _bases(unit: Unit) -> list[shapely.Geometry]:
    if unit.base.is_round:
        return [shapely.Point(unit.centre)]
    return [shapely.Polygon(list(map(unit.own_frame.to_table, box.corners))) for box in unit.formation.stands.values()]


def _facing_each_other(unit: Unit, other: Unit, edition: int) -> Iterator[Pair]:
    """The models that a line square to the side in contact joins, corner to corner included."""
    if unit.base.is_round:
        if not other.base.is_round:
            yield from ((ours, theirs) for theirs, ours in _facing_each_other(other, unit, edition))
        return
    ours, theirs = unit.formation.stands, _seen_from(unit, other)
    for way in (
        _ways_to_circle(unit, other, edition) if other.base.is_round else _ways_along_sides(unit, other, edition)
    ):
        back = (-way[0], -way[1])
        for (one, box), (another, other_box) in product(_exposed(ours, way), _exposed(theirs, back)):
            if _shared_width(box, other_box, way) < -TOLERANCE:
                continue
            if other.base.is_round:
                is_joined = _reach(box, way) <= _reach(other_box, way) - other.width / 2 and not _is_behind(
                    box, ours, way
                )
            else:
                is_joined = _reach(box, way) <= TOLERANCE - _reach(other_box, back)
            if is_joined:
                yield one, another


def _seen_from(unit: Unit, other: Unit) -> dict[Model, Box]:
    """The other's bases in the unit's own frame. They are true boxes only if the two stand square to each other."""
    if other.base.is_round:
        (x, y), radius = unit.own_frame.to_own(other.centre), other.width / 2
        return {(1, 1): Box(x - radius, y - radius, x + radius, y + radius)}
    boxes = {}
    for model, box in other.formation.stands.items():
        xs, ys = zip(*(unit.own_frame.to_own(other.own_frame.to_table(at)) for at in box.corners[::2]), strict=True)
        boxes[model] = Box(min(xs), min(ys), max(xs), max(ys))
    return boxes


def _ways_along_sides(unit: Unit, other: Unit, edition: int) -> list[Way]:
    """Those in which a small push would make the two overlap: there they share a side, and not just a corner."""
    askew = abs((unit.facing - other.facing + 45) % 90 - 45)
    if askew > 1e-6:
        return []
    ours, theirs, push = extent(unit, edition).core, extent(other, edition).core, 1e-3
    (x, y), ways = unit.own_frame.to_table((0, 0)), []
    for way in WAYS:
        to_x, to_y = unit.own_frame.to_table((push * way[0], push * way[1]))
        pushed = translate(ours, to_x - x, to_y - y)
        if shapely.intersection(pushed, theirs).area > push * 0.01:
            ways.append(way)
    return ways


def _ways_to_circle(unit: Unit, other: Unit, edition: int) -> list[Way]:
    """The side that it touches, or both sides if it touches their corner."""
    x, y = unit.own_frame.to_own(closest(extent(unit, edition), extent(other, edition))[1][0])
    to_x, to_y = unit.own_frame.to_own(other.centre)
    return [way for way in WAYS if (to_x - x) * way[0] + (to_y - y) * way[1] > 1e-3]


def _exposed(boxes: dict[Model, Box], way: Way) -> list[tuple[Model, Box]]:
    """The models whose side in that direction is not wholly covered by comrades."""
    starting: dict[float, list[Box]] = {}
    for box in boxes.values():
        starting.setdefault(round(-_reach(box, (-way[0], -way[1])), 4), []).append(box)
    return [
        (model, box)
        for model, box in boxes.items()
        if not _is_covered(box, starting.get(round(_reach(box, way), 4), []), way)
    ]


def _is_behind(box: Box, comrades: dict[Model, Box], way: Way) -> bool:
    return any(
        _is_covered(box, [each], way) for each in comrades.values() if _reach(each, way) > _reach(box, way) + TOLERANCE
    )


def _is_covered(box: Box, by: list[Box], way: Way) -> bool:
    return sum(max(_shared_width(box, each, way), 0) for each in by) >= _shared_width(box, box, way) - 1e-4


def _reach(box: Box, way: Way) -> float:
    """How far a box extends in a direction."""
    return {(0, 1): box.front, (1, 0): box.right, (0, -1): -box.rear, (-1, 0): -box.left}[way]


def _shared_width(one: Box, other: Box, way: Way) -> float:
    """Across a direction: 0 where they meet corner to corner, and less where no line joins them."""
    if way[0]:
        return min(one.front, other.front) - max(one.rear, other.rear)
    return min(one.right, other.right) - max(one.left, other.left)
