"""Which models of two units in contact face each other across a gap."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import shapely

from ..rules import TOLERANCE, Model, OwnRect, Unit, rules_of
from .extents import Thing, as_polygon, opaque, solid
from .sight.lines import Array, Blockers

Pair = tuple[Model, Model]
Way = tuple[int, int]  # a direction in a unit's own frame, square to one of its sides
WAYS: tuple[Way, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
FORWARD = WAYS[0]
IN_LINE = 1e-4  # mm: edges that are nearer than this are in line


def facing_each_other(unit: Unit, other: Unit, edition: int, things: Sequence[Thing]) -> Iterator[Pair]:
    """Yield the pairs of models that a line square to the side in contact joins over empty ground, corners included."""
    if unit.base.is_round:
        if not other.base.is_round:
            yield from ((ours, theirs) for theirs, ours in facing_each_other(other, unit, edition, things))
        return
    if not other.base.is_round and _are_askew(unit, other):
        yield from _fighting_askew(unit, other, edition, things) if rules_of(edition).fights_over_gaps_askew else ()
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
    """Return the directions in which two units that stand square to each other fight.

    Those are where they share a stretch of a side. At a mere corner two would do, of which a front goes first.
    """
    ours, theirs = measured_to(unit, edition), [_carried(box, other, unit) for box in measured_to(other, edition)]
    ours_near, theirs_near = ([shapely.box(*box) for box in boxes] for boxes in (ours, theirs))
    touching = shapely.STRtree(theirs_near).query(ours_near, predicate="dwithin", distance=IN_LINE).T
    meetings = [
        (way, _shared_width(ours[one], theirs[another], way))
        for (one, another), way in product(touching, WAYS)
        if abs(_reach(ours[one], way) + _reach(theirs[another], _opposite(way))) <= IN_LINE
    ]
    at_a_corner = {way for way, _width in meetings}
    into_their_front = _opposite(WAYS[round((other.facing - unit.facing) / 90) % 4])
    along_a_side = {way for way, width in meetings if width > IN_LINE}
    return along_a_side or at_a_corner & {FORWARD, into_their_front} or at_a_corner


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
    widened = shapely.MultiPoint(gap.corners).convex_hull.buffer(10 * IN_LINE)
    grounds = (opaque(each, edition) for each in things)
    for core, radius in (each for each in grounds if shapely.dwithin(on_table, each.core, each.radius + 1)):
        own = shapely.transform(core, lambda points: np.array([unit.own_frame.to_own(at) for at in points]))
        within = shapely.intersection(shapely.buffer(own, radius), widened)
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
    starting: dict[float, list[OwnRect]] = defaultdict(list)
    for box in boxes.values():
        starting[round(-_reach(box, _opposite(way)), 4)].append(box)
    return [(model, box) for model, box in boxes.items() if not _is_covered(box, starting, way)]


def _is_covered(box: OwnRect, starting: dict[float, list[OwnRect]], way: Way) -> bool:
    covered = sum(max(_shared_width(box, each, way), 0) for each in starting[round(_reach(box, way), 4)])
    return covered >= _shared_width(box, box, way) - IN_LINE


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


def _are_askew(unit: Unit, other: Unit) -> bool:
    return abs((unit.facing - other.facing + 45) % 90 - 45) > 1e-6


def _fighting_askew(unit: Unit, other: Unit, edition: int, things: Sequence[Thing]) -> Iterator[Pair]:
    """Yield the pairs of models of which one, drawn out through the side that its unit fights on, meets the other."""
    walls = Blockers([solid(unit), solid(other), *(opaque(each, edition) for each in things)])
    for way, other_way in _sides_that_fight(unit, other):
        yield from _drawn_out(unit, way, other, other_way, walls)
        yield from ((ours, theirs) for theirs, ours in _drawn_out(other, other_way, unit, way, walls))


def _sides_that_fight(unit: Unit, other: Unit) -> list[tuple[Way, Way]]:
    """Return a side of each of two askew units. They touch and face each other, and if one can be a front, it is."""
    ranked: dict[tuple[bool, float], list[tuple[Way, Way]]] = {}
    for way, other_way in product(WAYS, WAYS):
        ours = shapely.LineString(_edge(unit, unit.formation.box, way))
        theirs = shapely.LineString(_edge(other, other.formation.box, other_way))
        facing_it = -round(float(_on_table(unit, way) @ _on_table(other, other_way)), 9)
        if facing_it > 0 and shapely.dwithin(ours, theirs, IN_LINE):
            ranked.setdefault((FORWARD in (way, other_way), facing_it), []).append((way, other_way))
    return ranked[max(ranked)] if ranked else []


def _drawn_out(unit: Unit, way: Way, other: Unit, other_way: Way, walls: Blockers) -> Iterator[Pair]:
    """Yield each model on a unit's side with each enemy on the other's side that lies straight out from it."""
    out = _on_table(unit, way)
    across = np.array([out[1], -out[0]])
    corners = shapely.get_coordinates(np.array([as_polygon(each) for each in walls.solids])) @ across
    ours = [(model, _edge(unit, box, way)) for model, box in exposed(unit.formation.stands, way)]
    theirs = [(model, _edge(other, box, other_way)[::-1]) for model, box in exposed(other.formation.stands, other_way)]
    for (one, near), (another, far) in product(ours, theirs):
        low, high = max(near[0] @ across, far[0] @ across), min(near[1] @ across, far[1] @ across)
        if low > high + IN_LINE:
            continue
        # If any line between the two is free, so is one along the edge of the strip or past a corner.
        places = np.array([low, high, *corners[(low < corners) & (corners < high)]])
        starts = np.column_stack([np.interp(places, near @ across, axis) for axis in near.T])
        ends = np.column_stack([np.interp(places, far @ across, axis) for axis in far.T])
        if (((ends - starts) @ out >= -IN_LINE) & ~walls.stop(starts, ends)).any():
            yield one, another


def _edge(unit: Unit, box: OwnRect, way: Way) -> Array:
    """Return the two ends on the table of a rectangle's side in a direction, clockwise."""
    first = WAYS.index(way)
    return np.array([unit.own_frame.to_table(box.corners[n % 4]) for n in (first, first + 1)])


def _on_table(unit: Unit, way: Way) -> Array:
    return np.subtract(unit.own_frame.to_table(way), unit.own_frame.to_table((0, 0)))
