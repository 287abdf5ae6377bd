"""Where a charge may end, and the ways there: forward, one wheel, and forward.

An end is flush against one side of the target, at any offset from corner to corner. Given an end and the angle of the
wheel, the first point of contact is known, and the two straight stretches follow from two linear equations. So only
the angle is sampled, at every degree.

Places are complex numbers in the charger's frame. At the start its front edge runs from 0 to its width, and 1j is
ahead.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from .arcs import Arc
from .contact import WAYS, exposed, measured_to
from .editions import rules_of
from .extents import Thing, extent, shrunk
from .geometry import INCH, TOLERANCE, OwnRect, Point
from .light import Indices
from .lines import Array
from .placing import Side
from .steps import TOUCH_TOLERANCE
from .units import Unit

if TYPE_CHECKING:
    from .table import Table

Complex = NDArray[np.complex128]
PITCH = 2  # mm between the offsets that are tried, beside those at which the edges of two bases are in line


class Ends(NamedTuple):
    """Each array here has an entry for each end.

    Lengths run across the target, from the charger's left to its right.
    """

    turn: float | None  # degrees clockwise from the charger's first facing. Any will do against a round base.
    left: Array  # where the charger's left corner is
    corner: Complex  # This is the same corner as a place, or for a round base, that base's centre.
    touches: Array  # where the stretch in contact begins and ends
    ours: NDArray[np.intp]  # no more of the charger's models than this are in contact
    theirs: NDArray[np.intp]
    alike: NDArray[np.intp]  # the same number for ends that have the same models in contact


def in_frame(unit: Unit, point: Point) -> complex:
    x, y = unit.own_frame.to_own(point)
    return complex(x - unit.formation.box.left, y)


def flush_ends(unit: Unit, target: Unit, arc: Arc | None, edition: int) -> Ends:
    width, start = unit.width, unit.formation.box.left
    front = np.array([(box.left - start, box.right - start) for box in unit.formation.stands.values() if not box.front])
    if arc is None or target.base.is_round:
        return _against_a_circle(unit, target, front)
    side = Side(target, arc)
    turn = (side.bearing - unit.facing) % 360 - 180
    origin, across = in_frame(unit, side.at(side.length, 0)), np.exp(-1j * np.radians(turn))
    models = _spans(side, [box for _model, box in exposed(target.formation.stands, WAYS[list(Arc).index(arc)])])
    ground = _spans(side, measured_to(target, edition))
    straight = [*_straight_ahead(origin, across, width, side.length), *(models[:, :2, None] - front.ravel()).ravel()]
    left, alike = _offsets(straight, -width, side.length)

    meets = _meet(left, left + width, ground)
    out = np.where(meets, ground[:, 2], -np.inf).max(axis=1)
    meets &= ground[:, 2] >= out[:, None] - TOLERANCE
    first, last = np.where(meets, ground[:, 0], np.inf).min(axis=1), np.where(meets, ground[:, 1], -np.inf).max(axis=1)
    touches = np.column_stack([np.maximum(first, left), np.minimum(last, left + width)])
    ours, theirs = _meet(-left, side.length - left, front).sum(axis=1), _meet(left, left + width, models).sum(axis=1)
    return Ends(turn, left, origin + (left - 1j * out) * across, touches, ours, theirs, alike)


def _against_a_circle(unit: Unit, target: Unit, front: Array) -> Ends:
    """List the ends against a round base, with lengths that run from its centre."""
    radius, centre = target.width / 2, in_frame(unit, target.centre)
    left, alike = _offsets([-centre.real, *(radius - front.ravel()), *(-radius - front.ravel())], -unit.width, 0)
    ours = _meet(-left - radius, -left + radius, front).sum(axis=1)
    return Ends(None, left, np.full(len(left), centre), np.zeros((len(left), 2)), ours, np.ones_like(ours), alike)


def _spans(side: Side, boxes: list[OwnRect]) -> Array:
    """Return a row for each box of the target: where it begins and ends across the side, and how far out it comes."""
    offsets = np.array([[side.offsets(side.unit.own_frame.to_table(at)) for at in box.corners[::2]] for box in boxes])
    return np.column_stack([np.sort(side.length - offsets[..., 0]), offsets[..., 1].max(axis=1)]).round(9)


def _straight_ahead(origin: complex, across: complex, width: float, length: float) -> list[float]:
    """List the offsets that a charge with no wheel may come to, by either of its corners or either of the target's."""
    if across.real < TOLERANCE:
        return []
    by_ours = [(corner - origin.real) / across.real - corner for corner in (0, width)]
    return [*by_ours, *(along - (origin + along * across).real for along in (0, length))]


def _offsets(exact: list[float], least: float, most: float) -> tuple[Array, NDArray[np.intp]]:
    """List the offsets to try: the exact ones, their middles, and more at an even pitch.

    Also number each one's interval.
    """
    marks = np.unique(np.clip([least, *exact, most], least, most).round(9))
    offsets = np.unique(np.concatenate([marks, (marks[1:] + marks[:-1]) / 2, np.arange(least, most, PITCH).round(9)]))
    return offsets, np.searchsorted(marks, offsets, "left") + np.searchsorted(marks, offsets, "right")


def _meet(starts: Array, ends: Array, spans: Array) -> NDArray[np.bool_]:
    """Tell whether each stretch meets each span, even at a point."""
    return np.asarray((starts[:, None] <= spans[:, 1] + TOLERANCE) & (ends[:, None] >= spans[:, 0] - TOLERANCE))


Flags = NDArray[np.bool_]
ARC = np.linspace(0, 1, 46)  # the points of a sector's curve, which then strays by under a tenth of a mm in 500


class Ways:
    """This holds every way that the equations give, in arrays, the smallest wheels first.

    Each is tried at most once.
    """

    def __init__(self, table: "Table", unit: Unit, target: Unit, obstacles: Iterable[Thing], ends: Ends) -> None:
        self.ends, self.width, self.rules = ends, unit.width, rules_of(table.edition)
        self.room = Room(table, unit, target, obstacles)
        angles = np.unique(
            [*range(-90, 91), *([] if ends.turn is None or abs(ends.turn) > 90 else [round(ends.turn, 9)])]
        )
        angles = angles if ends.turn is None else angles[abs(angles - ends.turn) < 90]
        angles = angles[np.argsort(abs(angles), kind="stable")]
        wheel, end = np.repeat(angles, len(ends.left)), np.tile(np.arange(len(ends.left)), len(angles))
        turn = wheel if ends.turn is None else np.full(len(wheel), ends.turn)
        across = ends.touches[end, (wheel < turn).astype(int)]  # the corner that leads touches first
        along = across - ends.left[end]  # that point of the front edge
        if ends.turn is None:
            point = ends.corner[end] - 1j * _turned(wheel) * target.width / 2
        else:
            point = ends.corner[end] + along * _turned(turn)
        first, second = self._stretches(wheel, along, point)
        kept = (first >= -TOLERANCE) & (second >= -TOLERANCE)
        self.wheel, self.turn, self.end = wheel[kept], turn[kept], end[kept]
        self.across, self.along = across[kept], along[kept]
        self.point, self.first, self.second = point[kept], first[kept].clip(0), second[kept].clip(0)
        self.is_blocked = np.zeros(len(self.wheel), bool)

    def _stretches(self, wheel: Array, along: Array, point: Complex) -> tuple[Array, Array]:
        pivot = np.where(wheel > 0, self.width, 0)
        rest, sines = point - pivot - (along - pivot) * _turned(wheel), np.sin(np.radians(wheel))
        is_in_line = np.where(abs(rest.real) <= TOLERANCE, 0.0, -1.0)
        second = np.divide(rest.real, sines, out=is_in_line, where=wheel != 0)
        return rest.imag - second * np.cos(np.radians(wheel)), second

    def find(self, wanted: Flags) -> tuple[int, int] | None:
        """Find a clear way to one of the wanted ends, and return the indices of both, or None."""
        if self.ends.turn is not None:
            (chosen,) = np.nonzero(wanted)
            wanted = wanted.copy()
            wanted[chosen] = self.room.holds(self.ends.corner[chosen], np.full(len(chosen), self.ends.turn))
        leads_to = np.where(wanted[self.end], self.end, -1)
        # The charger may be lifted to any end that keeps the point of contact.
        if self.rules.aligns_by_lifting and self.ends.turn is not None:
            for end in np.flatnonzero(wanted):
                start, stop = self.ends.touches[end]
                leads_to[(leads_to < 0) & (self.across >= start - TOLERANCE) & (self.across <= stop + TOLERANCE)] = end
        untried, size = np.flatnonzero((leads_to >= 0) & ~self.is_blocked), 8
        while len(untried):
            batch, untried, size = untried[:size], untried[size:], 4 * size
            if len(clear := self._clear(batch)):
                return clear[0], leads_to[clear[0]]
            self.is_blocked[batch] = True
        return None

    def placed(self, way: int, end: int) -> tuple[complex, float]:
        """Return the charger's left front corner at the end, and how far it has turned."""
        if self.ends.turn is None:
            return self.point[way] - self.along[way] * _turned(self.wheel)[way], self.wheel[way]
        return self.ends.corner[end], self.ends.turn

    def _clear(self, ways: Indices) -> Indices:
        """Return those of the ways that have room. The cheapest tests come first."""
        room = self.room
        ways = ways[self.first[ways] <= room.ahead]
        ways = ways[room.lets_forward(self._wheeled(ways), self.wheel[ways], self.second[ways])]
        pivot = np.where(self.wheel[ways] > 0, self.width, 0)
        ways = ways[room.lets_front_turn(1j * self.first[ways], pivot, self.wheel[ways])]
        arrived = self.point[ways] - self.along[ways] * _turned(self.wheel[ways])
        if self.ends.turn is None:
            ways = ways[room.holds(arrived, self.wheel[ways])]
        if self.rules.only_front_edge_keeps_spacing:
            return ways
        ways = ways[room.holds(self._wheeled(ways), self.wheel[ways], is_the_end=False)]
        pivot = np.where(self.wheel[ways] > 0, self.width, 0)
        ways = ways[room.lets_turn(1j * self.first[ways], np.zeros(len(ways)), pivot, self.wheel[ways])]
        wheel, along = self.wheel[ways], self.along[ways]
        return ways[room.lets_turn(self.point[ways] - along * _turned(wheel), wheel, along, self.turn[ways] - wheel)]

    def _wheeled(self, ways: Indices) -> Complex:
        """Return where the charger's left front corner is after the wheel of each way."""
        pivot = np.where(self.wheel[ways] > 0, self.width, 0)
        return np.asarray(1j * self.first[ways] + pivot * (1 - _turned(self.wheel[ways])))


class Room:
    """This tells whether the charger has room, for many poses at once. A pose is its left front corner and its turn.

    It may touch its target, a friend and terrain, but no other unit. Its front edge keeps to the table, and at the end
    all of it does.
    """

    def __init__(self, table: "Table", unit: Unit, target: Unit, obstacles: Iterable[Thing]) -> None:
        def in_frame(shape: shapely.Geometry) -> shapely.Geometry:
            a, b, d, e, x, y = unit.own_frame
            return shapely.transform(shape, lambda at: (at - (x, y)) @ ((a, b), (d, e)) - (unit.formation.box.left, 0))

        def ground(thing: Thing) -> shapely.Geometry:
            is_friend = isinstance(thing, Unit) and unit.player is not None and thing.player == unit.player
            spare = -TOUCH_TOLERANCE if thing is target or is_friend or not isinstance(thing, Unit) else TOUCH_TOLERANCE
            core, radius = extent(thing, table.edition)
            return shapely.buffer(core, radius + spare, quad_segs=64) if radius else shrunk(core, -spare)

        self.width = unit.width
        self.body = _places(shapely.get_coordinates(in_frame(extent(unit, table.edition).core))[:-1])
        self.taken = self.kept_out = in_frame(shapely.union_all([*map(ground, (target, *obstacles))]))
        if table.size:
            inside = shapely.box(0, 0, *np.multiply(table.size, INCH))
            self.kept_out = shapely.union(
                self.taken, in_frame(shapely.difference(shrunk(inside, -1e4), shrunk(inside, -TOUCH_TOLERANCE)))
            )
        shapely.prepare([self.taken, self.kept_out])
        lane = shapely.intersection(self.kept_out, shapely.box(0, 0, self.width, 1e6))
        self.ahead = np.inf if lane.is_empty else shapely.bounds(lane)[1]  # mm that it can go before it wheels

    def holds(self, corner: Complex, turn: Array, is_the_end: bool = True) -> Flags:
        outlines = corner[:, None] + self.body * _turned(turn)[:, None]
        return _miss(self.kept_out if is_the_end else self.taken, outlines)

    def lets_forward(self, corner: Complex, turn: Array, mm: Array) -> Flags:
        """Tell for each pose whether the lane ahead of the front edge is clear for so many mm."""
        lanes = self.width * np.array([0, 1, 1, 0]) + 1j * mm[:, None] * np.array([0, 0, 1, 1])
        return _miss(self.kept_out, corner[:, None] + lanes * _turned(turn)[:, None])

    def lets_front_turn(self, corner: Complex, pivot: Array, by: Array) -> Flags:
        return _miss(self.kept_out, _sectors(corner + pivot, (self.width - 2 * pivot).astype(complex), by))

    def lets_turn(self, corner: Complex, turn: Array, pivot: Array, by: Array) -> Flags:
        """Tell for each pose whether the unit can turn about a point of its front edge, where each corner sweeps a
        sector.
        """
        is_clear = np.ones(len(by), bool)
        for each in self.body:
            (live,) = np.nonzero(is_clear & (abs(by) > TOLERANCE))
            facing = _turned(turn[live])
            sectors = _sectors(corner[live] + pivot[live] * facing, (each - pivot[live]) * facing, by[live])
            is_clear[live] = _miss(self.taken, sectors)
        return is_clear


def _turned(degrees: Array) -> Complex:
    """Return the complex numbers that turn a place so many degrees clockwise when it is multiplied by them."""
    return np.asarray(np.exp(-1j * np.radians(degrees)))


def _places(points: Array) -> Complex:
    return np.asarray(points[:, 0] + 1j * points[:, 1])


def _sectors(centres: Complex, spokes: Complex, degrees: Array) -> Complex:
    return np.column_stack([centres, centres[:, None] + spokes[:, None] * _turned(degrees[:, None] * ARC)])


def _miss(ground: shapely.Geometry, outlines: Complex) -> Flags:
    if not len(outlines):
        return np.zeros(0, bool)
    return np.asarray(~shapely.intersects(ground, shapely.polygons(np.stack([outlines.real, outlines.imag], axis=-1))))
