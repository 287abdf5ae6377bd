"""Which models are in contact across a gap, once their units touch."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import shapely

from .editions import rules_of
from .extents import Thing, opaque
from .geometry import TOLERANCE, Box
from .units import Unit

Model = tuple[int, int]  # by its rank and file
Pair = tuple[Model, Model]
Way = tuple[int, int]  # a direction in the first unit's own frame, square to one of its sides
WAYS: tuple[Way, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
HAIR = 1e-4  # mm: edges that are nearer than this are in line


def facing_each_other(unit: Unit, other: Unit, edition: int, things: Sequence[Thing]) -> Iterator[Pair]:
    """The models that a line square to the side in contact joins over empty ground, corner to corner included."""
    if unit.base.is_round:
        if not other.base.is_round:
            yield from ((ours, theirs) for theirs, ours in facing_each_other(other, unit, edition, things))
        return
    ours, theirs = unit.formation.stands, _seen_from(unit, other)
    bases = [*ours.values(), *([] if other.base.is_round else theirs.values())]
    for way in _ways_to_circle(unit, other, edition) if other.base.is_round else _ways_along(unit, other, edition):
        for (one, box), (another, other_box) in product(exposed(ours, way), exposed(theirs, _opposite(way))):
            near = _reach(box, way)
            far = other.width / 2 * other.base.is_round - _reach(other_box, _opposite(way))  # a circle's is its middle
            if _shared_width(box, other_box, way) >= -HAIR and near <= far + HAIR:
                gap = _gap_between(box, other_box, way, near, far)
                if not _is_filled(gap, [*bases, *_parts_in(gap, unit, things, edition)], way):
                    yield one, another


def _seen_from(unit: Unit, other: Unit) -> dict[Model, Box]:
    """The other's bases in the unit's own frame. They are true boxes only if the two stand square to each other."""
    if other.base.is_round:
        (x, y), radius = unit.own_frame.to_own(other.centre), other.width / 2
        return {(1, 1): Box(x - radius, y - radius, x + radius, y + radius)}
    return {model: _carried(box, other, unit) for model, box in other.formation.stands.items()}


def _carried(box: Box, owner: Unit, to: Unit) -> Box:
    """From one unit's own frame to another's."""
    xs, ys = zip(*(to.own_frame.to_own(owner.own_frame.to_table(at)) for at in box.corners[::2]), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def measured_to(unit: Unit, edition: int) -> list[Box]:
    return [unit.formation.box] if rules_of(edition).measures_to_rectangle else [*unit.formation.stands.values()]


def _ways_along(unit: Unit, other: Unit, edition: int) -> set[Way]:
    """Those in which the two share a stretch of a side, and not just a corner."""
    askew = abs((unit.facing - other.facing + 45) % 90 - 45)
    if askew > 1e-6:
        return set()
    ours, theirs = measured_to(unit, edition), [_carried(box, other, unit) for box in measured_to(other, edition)]
    ours_near, theirs_near = ([shapely.box(*box) for box in boxes] for boxes in (ours, theirs))
    touching = shapely.STRtree(theirs_near).query(ours_near, predicate="dwithin", distance=HAIR).T
    return {
        way
        for (one, another), way in product(touching, WAYS)
        if _shared_width(ours[one], theirs[another], way) > HAIR
        and abs(_reach(ours[one], way) + _reach(theirs[another], _opposite(way))) <= HAIR
    }


def _ways_to_circle(unit: Unit, other: Unit, edition: int) -> set[Way]:
    """Each side that it touches, and both sides of a corner that it touches. In a notch there may be three."""
    (x, y), ways = unit.own_frame.to_own(other.centre), set[Way]()
    for box in measured_to(unit, edition):
        dx, dy = x - min(max(x, box.left), box.right), y - min(max(y, box.rear), box.front)
        if math.hypot(dx, dy) <= other.width / 2 + TOLERANCE:
            ways |= {way for way in WAYS if dx * way[0] + dy * way[1] > 0.1}
    return ways


def _gap_between(one: Box, other: Box, way: Way, near: float, far: float) -> Box:
    """Across the width that two share, which is none if they meet corner to corner."""
    start, end = sorted((near * sum(way), far * sum(way)))
    if way[0]:
        return Box(start, max(one.rear, other.rear), end, min(one.front, other.front))
    return Box(max(one.left, other.left), start, min(one.right, other.right), end)


def _parts_in(gap: Box, unit: Unit, things: Sequence[Thing], edition: int) -> Iterator[Box]:
    """The bounds of whatever else reaches into a gap, in the unit's own frame."""
    on_table = shapely.MultiPoint([*map(unit.own_frame.to_table, gap.corners)]).convex_hull
    grounds = (opaque(each, edition) for each in things)
    for core, radius in (each for each in grounds if shapely.dwithin(on_table, each.core, each.radius + 1)):
        own = shapely.transform(core, lambda points: np.array([unit.own_frame.to_own(at) for at in points]))
        within = shapely.intersection(
            shapely.buffer(own, radius), shapely.MultiPoint(gap.corners).convex_hull.buffer(10 * HAIR)
        )
        yield from (Box(*part.bounds) for part in shapely.get_parts(within) if part.area)


def _is_filled(gap: Box, boxes: Sequence[Box], way: Way) -> bool:
    """Whether things stand in a gap across its whole width, or for a mere line, whether it runs inside one."""
    along = (way[1], way[0])
    spans = sorted(_span(box, way) for box in boxes if _shared_width(box, gap, along) > 20 * HAIR)
    low, high = _span(gap, way)
    if high - low <= HAIR:
        return any(start < low - HAIR and end > high + HAIR for start, end in spans)
    for start, end in spans:
        low = max(low, end) if start <= low + HAIR else low
    return low >= high - HAIR


def exposed(boxes: dict[Model, Box], way: Way) -> list[tuple[Model, Box]]:
    """The models whose side in that direction is not wholly covered by comrades."""
    starting: dict[float, list[Box]] = {}
    for box in boxes.values():
        starting.setdefault(round(-_reach(box, _opposite(way)), 4), []).append(box)
    return [
        (model, box)
        for model, box in boxes.items()
        if not _is_covered(box, starting.get(round(_reach(box, way), 4), []), way)
    ]


def _is_covered(box: Box, by: list[Box], way: Way) -> bool:
    return sum(max(_shared_width(box, each, way), 0) for each in by) >= _shared_width(box, box, way) - HAIR


def _reach(box: Box, way: Way) -> float:
    """How far a box extends in a direction."""
    return {(0, 1): box.front, (1, 0): box.right, (0, -1): -box.rear, (-1, 0): -box.left}[way]


def _opposite(way: Way) -> Way:
    return -way[0], -way[1]


def _span(box: Box, way: Way) -> tuple[float, float]:
    """Across a direction."""
    return (box.rear, box.front) if way[0] else (box.left, box.right)


def _shared_width(one: Box, other: Box, way: Way) -> float:
    """Across a direction: 0 where they meet corner to corner, and less where no line joins them."""
    (start, end), (other_start, other_end) = _span(one, way), _span(other, way)
    return min(end, other_end) - max(start, other_start)
