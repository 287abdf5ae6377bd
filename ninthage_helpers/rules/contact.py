"""Base contact: between two units, and between their models, which may also count across a gap."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
import shapely

from .causes import TAPE, Cause, Reason
from .editions import rules_of
from .extents import Thing, are_enemies, are_friends, closest, extent, opaque, overlap
from .geometry import INCH, TOLERANCE, OwnRect
from .ruling import PairRuling
from .units import Unit

if TYPE_CHECKING:
    from .table import Table

Model = tuple[int, int]  # A model goes by its rank and file.
Pair = tuple[Model, Model]
Way = tuple[int, int]  # a direction in the first unit's own frame, square to one of its sides
WAYS: tuple[Way, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
IN_LINE = 1e-4  # mm: edges that are nearer than this are in line


@dataclass(frozen=True, repr=False)
class Contact(PairRuling):
    """This rules on whether two units are in base contact. Units that overlap are not."""

    FACTS = ("touching", "pairs")

    @cached_property
    def overlap(self) -> bool:
        return overlap(*(extent(each, self.edition) for each in self.units))

    @cached_property
    def touching(self) -> bool:
        return not self.overlap and closest(*(extent(each, self.edition) for each in self.units))[0] <= TOLERANCE

    @cached_property
    def pairs(self) -> frozenset[Pair]:
        """Return each pair of models in contact, by rank and file, with the model of `unit` first."""
        if not self.touching:
            return frozenset()
        return frozenset(
            [*_bases_that_touch(*self.units), *facing_each_other(self.unit, self.other, self.edition, self.obstacles)]
        )

    @cached_property
    def across_gaps(self) -> frozenset[Pair]:
        """Return the pairs of models that are in contact though their bases do not touch."""
        return self.pairs.difference(_bases_that_touch(*self.units))

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        if self.overlap:
            return (Cause(Reason.OVERLAP, self.units),)
        if self.touching:
            return (Cause(Reason.ACROSS_GAPS if self.across_gaps else Reason.TOUCHING),)
        mm, ends = closest(*(extent(each, self.edition) for each in self.units))
        return (Cause(Reason.APART, number=mm / INCH, is_close=mm / INCH < TAPE, where=ends),)

    def __bool__(self) -> bool:
        return self.touching


def fights_of(unit: Unit, table: "Table", enemy: Unit | None = None) -> list[Contact]:
    """List a unit's contacts with enemies. It is engaged if it has any.

    An `enemy` and its friends count as enemies even if the unit has no player.
    """

    def is_an_enemy(other: Unit) -> bool:
        return are_enemies(unit, other) or (enemy is not None and (other == enemy or are_friends(enemy, other)))

    contacts = (Contact(table, unit, other) for other in table.units if other != unit and is_an_enemy(other))
    return [each for each in contacts if each.touching]


def _bases_that_touch(unit: Unit, other: Unit) -> Iterator[Pair]:
    ours, theirs = list(unit.formation.stands), list(other.formation.stands)
    radii = sum(each.width / 2 for each in (unit, other) if each.base.is_round)
    found = shapely.STRtree(_bases(other)).query(_bases(unit), predicate="dwithin", distance=radii + TOLERANCE)
    return ((ours[one], theirs[another]) for one, another in found.T)


def _bases(unit: Unit) -> list[shapely.Geometry]:
    if unit.base.is_round:
        return [shapely.Point(unit.centre)]
    return [shapely.Polygon(list(map(unit.own_frame.to_table, box.corners))) for box in unit.formation.stands.values()]


def facing_each_other(unit: Unit, other: Unit, edition: int, things: Sequence[Thing]) -> Iterator[Pair]:
    """Yield the pairs of models that a line square to the side in contact joins over empty ground, corners included."""
    if unit.base.is_round:
        if not other.base.is_round:
            yield from ((ours, theirs) for theirs, ours in facing_each_other(other, unit, edition, things))
        return
    ours, theirs = unit.formation.stands, _seen_from(unit, other)
    bases = [*ours.values(), *([] if other.base.is_round else theirs.values())]
    for way in _ways_to_circle(unit, other, edition) if other.base.is_round else _ways_along(unit, other, edition):
        for (one, box), (another, other_box) in product(exposed(ours, way), exposed(theirs, _opposite(way))):
            near = _reach(box, way)
            far = -_reach(other_box, _opposite(way))
            if other.base.is_round:
                far += other.width / 2  # A tangent meets a circle level with its centre.
            if _shared_width(box, other_box, way) >= -IN_LINE and near <= far + IN_LINE:
                gap = _gap_between(box, other_box, way, near, far)
                if not _is_filled(gap, [*bases, *_parts_in(gap, unit, things, edition)], way):
                    yield one, another


def _seen_from(unit: Unit, other: Unit) -> dict[Model, OwnRect]:
    """Return the other's bases in the unit's own frame. They are exact only if the two stand square to each other."""
    if other.base.is_round:
        (x, y), radius = unit.own_frame.to_own(other.centre), other.width / 2
        return {(1, 1): OwnRect(x - radius, y - radius, x + radius, y + radius)}
    return {model: _carried(box, other, unit) for model, box in other.formation.stands.items()}


def _carried(box: OwnRect, owner: Unit, to: Unit) -> OwnRect:
    """Carry a rectangle from one unit's own frame to another's."""
    xs, ys = zip(*(to.own_frame.to_own(owner.own_frame.to_table(at)) for at in box.corners[::2]), strict=True)
    return OwnRect(min(xs), min(ys), max(xs), max(ys))


def measured_to(unit: Unit, edition: int) -> list[OwnRect]:
    return [unit.formation.box] if rules_of(edition).measures_to_rectangle else [*unit.formation.stands.values()]


def _ways_along(unit: Unit, other: Unit, edition: int) -> set[Way]:
    """Return the directions in which two units share a stretch of a side, and not just a corner."""
    askew = abs((unit.facing - other.facing + 45) % 90 - 45)
    if askew > 1e-6:
        return set()
    ours, theirs = measured_to(unit, edition), [_carried(box, other, unit) for box in measured_to(other, edition)]
    ours_near, theirs_near = ([shapely.box(*box) for box in boxes] for boxes in (ours, theirs))
    touching = shapely.STRtree(theirs_near).query(ours_near, predicate="dwithin", distance=IN_LINE).T
    return {
        way
        for (one, another), way in product(touching, WAYS)
        if _shared_width(ours[one], theirs[another], way) > IN_LINE
        and abs(_reach(ours[one], way) + _reach(theirs[another], _opposite(way))) <= IN_LINE
    }


def _ways_to_circle(unit: Unit, other: Unit, edition: int) -> set[Way]:
    """Return the direction of each side that a round base touches. At a corner it touches two, and in a notch three."""
    (x, y), ways = unit.own_frame.to_own(other.centre), set[Way]()
    for box in measured_to(unit, edition):
        dx, dy = x - min(max(x, box.left), box.right), y - min(max(y, box.rear), box.front)
        if math.hypot(dx, dy) <= other.width / 2 + TOLERANCE:
            ways |= {way for way in WAYS if dx * way[0] + dy * way[1] > 0.1}
    return ways


def _gap_between(one: OwnRect, other: OwnRect, way: Way, near: float, far: float) -> OwnRect:
    """Return the ground between two bases across the width that they share, which is a line if they meet corner to
    corner.
    """
    start, end = sorted((near * sum(way), far * sum(way)))
    if way[0]:
        return OwnRect(start, max(one.rear, other.rear), end, min(one.front, other.front))
    return OwnRect(max(one.left, other.left), start, min(one.right, other.right), end)


def _parts_in(gap: OwnRect, unit: Unit, things: Sequence[Thing], edition: int) -> Iterator[OwnRect]:
    """Yield the bounds of whatever else reaches into a gap, in the unit's own frame."""
    on_table = shapely.MultiPoint([*map(unit.own_frame.to_table, gap.corners)]).convex_hull
    grounds = (opaque(each, edition) for each in things)
    for core, radius in (each for each in grounds if shapely.dwithin(on_table, each.core, each.radius + 1)):
        own = shapely.transform(core, lambda points: np.array([unit.own_frame.to_own(at) for at in points]))
        within = shapely.intersection(
            shapely.buffer(own, radius), shapely.MultiPoint(gap.corners).convex_hull.buffer(10 * IN_LINE)
        )
        yield from (OwnRect(*part.bounds) for part in shapely.get_parts(within) if part.area)


def _is_filled(gap: OwnRect, boxes: Sequence[OwnRect], way: Way) -> bool:
    """Tell whether things stand in a gap across its whole width, or for a mere line, whether it runs inside one."""
    along = (way[1], way[0])
    spans = sorted(_span(box, way) for box in boxes if _shared_width(box, gap, along) > 20 * IN_LINE)
    low, high = _span(gap, way)
    if high - low <= IN_LINE:
        return any(start < low - IN_LINE and end > high + IN_LINE for start, end in spans)
    for start, end in spans:
        low = max(low, end) if start <= low + IN_LINE else low
    return low >= high - IN_LINE


def exposed(boxes: dict[Model, OwnRect], way: Way) -> list[tuple[Model, OwnRect]]:
    """List the models whose side in a direction is not wholly covered by their own unit's other models."""
    starting: dict[float, list[OwnRect]] = {}
    for box in boxes.values():
        starting.setdefault(round(-_reach(box, _opposite(way)), 4), []).append(box)
    return [
        (model, box)
        for model, box in boxes.items()
        if not _is_covered(box, starting.get(round(_reach(box, way), 4), []), way)
    ]


def _is_covered(box: OwnRect, by: list[OwnRect], way: Way) -> bool:
    return sum(max(_shared_width(box, each, way), 0) for each in by) >= _shared_width(box, box, way) - IN_LINE


def _reach(box: OwnRect, way: Way) -> float:
    """Return how far a box extends in a direction."""
    return {(0, 1): box.front, (1, 0): box.right, (0, -1): -box.rear, (-1, 0): -box.left}[way]


def _opposite(way: Way) -> Way:
    return -way[0], -way[1]


def _span(box: OwnRect, way: Way) -> tuple[float, float]:
    """Return where a rectangle begins and ends across a direction."""
    return (box.rear, box.front) if way[0] else (box.left, box.right)


def _shared_width(one: OwnRect, other: OwnRect, way: Way) -> float:
    """Measure the width that two rectangles share across a direction: 0 corner to corner, and less if no line joins
    them.
    """
    (start, end), (other_start, other_end) = _span(one, way), _span(other, way)
    return min(end, other_end) - max(start, other_start)
