"""The ways to a charge's ends: forward, one wheel, and forward. The frame is that of charge_ends.py.

Given an end and the angle of the wheel, the first point of contact is known, and the two straight stretches follow from
two linear equations. So only the angle is sampled, at every degree.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import shapely
from numpy.typing import NDArray

from .charge_ends import Complex, Ends
from .editions import rules_of
from .extents import Thing, extent, shrunk
from .geometry import INCH, TOLERANCE
from .light import Indices
from .lines import Array
from .spacing import BRUSH
from .units import Unit

if TYPE_CHECKING:
    from .table import Table

Flags = NDArray[np.bool_]
ARC = np.linspace(0, 1, 46)  # the points of a sector's curve, which then strays by under a tenth of a mm in 500


class Ways:
    """Every way that the equations give, in arrays, with the smallest wheels first. Each is tried at most once."""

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
        """A clear way, and which of some ends it leads to."""
        if self.ends.turn is not None:
            (chosen,) = np.nonzero(wanted)
            wanted = wanted.copy()
            wanted[chosen] = self.room.holds(self.ends.corner[chosen], np.full(len(chosen), self.ends.turn))
        leads_to = np.where(wanted[self.end], self.end, -1)
        if self.rules.aligns_by_lifting and self.ends.turn is not None:  # to any end that keeps the point of contact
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
        """The charger's left front corner at the end, and how far it has turned."""
        if self.ends.turn is None:
            return self.point[way] - self.along[way] * _turned(self.wheel)[way], self.wheel[way]
        return self.ends.corner[end], self.ends.turn

    def _clear(self, ways: Indices) -> Indices:
        """Those that have room. The cheapest tests come first."""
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
        """The left front corner after the wheel."""
        pivot = np.where(self.wheel[ways] > 0, self.width, 0)
        return np.asarray(1j * self.first[ways] + pivot * (1 - _turned(self.wheel[ways])))


class Room:
    """Whether the charger has room, for many poses at once. A pose is its left front corner and its turn.

    It may touch its target, a friend and terrain, but no other unit. Its front edge keeps to the table, and at the end
    all of it does.
    """

    def __init__(self, table: "Table", unit: Unit, target: Unit, obstacles: Iterable[Thing]) -> None:
        def in_frame(shape: shapely.Geometry) -> shapely.Geometry:
            a, b, d, e, x, y = unit.own_frame
            return shapely.transform(shape, lambda at: (at - (x, y)) @ ((a, b), (d, e)) - (unit.formation.box.left, 0))

        def ground(thing: Thing) -> shapely.Geometry:
            is_friend = isinstance(thing, Unit) and unit.player is not None and thing.player == unit.player
            spare = -BRUSH if thing is target or is_friend or not isinstance(thing, Unit) else BRUSH
            core, radius = extent(thing, table.edition)
            return shapely.buffer(core, radius + spare, quad_segs=64) if radius else shrunk(core, -spare)

        self.width = unit.width
        self.body = _places(shapely.get_coordinates(in_frame(extent(unit, table.edition).core))[:-1])
        self.taken = self.kept_out = in_frame(shapely.union_all([*map(ground, (target, *obstacles))]))
        if table.size:
            inside = shapely.box(0, 0, *np.multiply(table.size, INCH))
            self.kept_out = shapely.union(
                self.taken, in_frame(shapely.difference(shrunk(inside, -1e4), shrunk(inside, -BRUSH)))
            )
        shapely.prepare([self.taken, self.kept_out])
        lane = shapely.intersection(self.kept_out, shapely.box(0, 0, self.width, 1e6))
        self.ahead = np.inf if lane.is_empty else shapely.bounds(lane)[1]  # mm that it can go before it wheels

    def holds(self, corner: Complex, turn: Array, is_the_end: bool = True) -> Flags:
        outlines = corner[:, None] + self.body * _turned(turn)[:, None]
        return _miss(self.kept_out if is_the_end else self.taken, outlines)

    def lets_forward(self, corner: Complex, turn: Array, mm: Array) -> Flags:
        """All of the unit follows in the lane that its front edge sweeps."""
        lanes = self.width * np.array([0, 1, 1, 0]) + 1j * mm[:, None] * np.array([0, 0, 1, 1])
        return _miss(self.kept_out, corner[:, None] + lanes * _turned(turn)[:, None])

    def lets_front_turn(self, corner: Complex, pivot: Array, by: Array) -> Flags:
        return _miss(self.kept_out, _sectors(corner + pivot, (self.width - 2 * pivot).astype(complex), by))

    def lets_turn(self, corner: Complex, turn: Array, pivot: Array, by: Array) -> Flags:
        """About a point of its front edge. Beyond its first and last poses, it sweeps a sector for each corner."""
        is_clear = np.ones(len(by), bool)
        for each in self.body:
            (live,) = np.nonzero(is_clear & (abs(by) > TOLERANCE))
            facing = _turned(turn[live])
            sectors = _sectors(corner[live] + pivot[live] * facing, (each - pivot[live]) * facing, by[live])
            is_clear[live] = _miss(self.taken, sectors)
        return is_clear


def _turned(degrees: Array) -> Complex:
    """What turns a place so far clockwise."""
    return np.asarray(np.exp(-1j * np.radians(degrees)))


def _places(points: Array) -> Complex:
    return np.asarray(points[:, 0] + 1j * points[:, 1])


def _sectors(centres: Complex, spokes: Complex, degrees: Array) -> Complex:
    return np.column_stack([centres, centres[:, None] + spokes[:, None] * _turned(degrees[:, None] * ARC)])


def _miss(ground: shapely.Geometry, outlines: Complex) -> Flags:
    if not len(outlines):
        return np.zeros(0, bool)
    return np.asarray(~shapely.intersects(ground, shapely.polygons(np.stack([outlines.real, outlines.imag], axis=-1))))
