"""Whether a charger has room for each part of its way. Places are complex numbers, as in ways.py."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import shapely
from numpy.typing import NDArray

from ...rules import TOLERANCE, Unit
from ..extents import Thing, are_friends, beyond_the_edge, extent, shrunk
from ..move.steps import TOUCH_TOLERANCE
from ..sight.lines import Array

if TYPE_CHECKING:
    from ..table import Table

Complex = NDArray[np.complex128]
Flags = NDArray[np.bool_]
ARC = np.linspace(0, 1, 46)  # the points of a sector's curve, which then strays by under a tenth of a mm in 500


class Room:
    """This tells whether the charger has room, for many poses at once. A pose is its left front corner and its turn.

    It may touch its target, a friend and terrain, but no other unit unless `may_touch_all`. Its front edge keeps to the
    table, and at the end all of it does.
    """

    def __init__(
        self, table: "Table", unit: Unit, target: Unit, obstacles: Iterable[Thing], may_touch_all: bool = False
    ) -> None:
        def in_frame(shape: shapely.Geometry) -> shapely.Geometry:
            a, b, d, e, x, y = unit.own_frame
            return shapely.transform(shape, lambda at: (at - (x, y)) @ ((a, b), (d, e)) - (unit.formation.box.left, 0))

        def ground(thing: Thing) -> shapely.Geometry:
            may_touch = may_touch_all or thing is target or are_friends(unit, thing) or not isinstance(thing, Unit)
            spare = -TOUCH_TOLERANCE if may_touch else TOUCH_TOLERANCE
            core, radius = extent(thing, table.edition)
            return shapely.buffer(core, radius + spare, quad_segs=64) if radius else shrunk(core, -spare)

        self.width = unit.width
        self.body = _places(shapely.get_coordinates(in_frame(extent(unit, table.edition).core))[:-1])
        self.taken = self.kept_out = in_frame(shapely.union_all([*map(ground, (target, *obstacles))]))
        if table.size:
            self.kept_out = shapely.union(self.taken, in_frame(beyond_the_edge(table.size, TOUCH_TOLERANCE)))
        shapely.prepare([self.taken, self.kept_out])
        self.corners = _places(shapely.get_coordinates(shapely.simplify(self.taken, 2, preserve_topology=False)))
        lane = shapely.intersection(self.kept_out, shapely.box(0, 0, self.width, 1e6))
        self.ahead = np.inf if lane.is_empty else shapely.bounds(lane)[1]  # mm that it can go before it wheels

    def holds(self, corner: Complex, turn: Array, is_the_end: bool = True) -> Flags:
        outlines = corner[:, None] + self.body * turned(turn)[:, None]
        return _miss(self.kept_out if is_the_end else self.taken, outlines)

    def lets_forward(self, corner: Complex, turn: Array, mm: Array) -> Flags:
        """Tell for each pose whether the lane ahead of the front edge is clear for so many mm."""
        lanes = self.width * np.array([0, 1, 1, 0]) + 1j * mm[:, None] * np.array([0, 0, 1, 1])
        outlines = corner[:, None] + lanes * turned(turn)[:, None]
        # Most lanes that are blocked have a corner of something inside, which is far quicker to test than an outline.
        seen = (self._corners_near(outlines) - corner[:, None]) * turned(-turn)[:, None]
        is_inside = (seen.real > 0) & (seen.real < self.width) & (seen.imag > 0) & (seen.imag < mm[:, None])
        is_clear = np.asarray(~is_inside.any(axis=1))
        is_clear[is_clear] = _miss(self.kept_out, outlines[is_clear])
        return is_clear

    def _corners_near(self, places: Complex) -> Complex:
        """Return the corners of what is taken that lie in a circle round all of some places."""
        middle = places.mean()
        return np.asarray(self.corners[abs(self.corners - middle) <= abs(places - middle).max()])

    def lets_front_turn(self, corner: Complex, pivot: Array, by: Array) -> Flags:
        return _miss(self.kept_out, _sectors(corner + pivot, (self.width - 2 * pivot).astype(complex), by))

    def lets_turn(self, corner: Complex, turn: Array, pivot: Array, by: Array) -> Flags:
        """Tell for each pose whether the unit can turn about a point of its front edge, where each corner sweeps a
        sector.
        """
        is_clear = np.ones(len(by), bool)
        for each in self.body:
            (live,) = np.nonzero(is_clear & (abs(by) > TOLERANCE))
            facing = turned(turn[live])
            sectors = _sectors(corner[live] + pivot[live] * facing, (each - pivot[live]) * facing, by[live])
            is_clear[live] = _miss(self.taken, sectors)
        return is_clear


def turned(degrees: Array) -> Complex:
    """Return the complex numbers that turn a place so many degrees clockwise when it is multiplied by them."""
    return np.asarray(np.exp(-1j * np.radians(degrees)))


def _places(points: Array) -> Complex:
    return np.asarray(points[:, 0] + 1j * points[:, 1])


def _sectors(centres: Complex, spokes: Complex, degrees: Array) -> Complex:
    return np.column_stack([centres, centres[:, None] + spokes[:, None] * turned(degrees[:, None] * ARC)])


def _miss(ground: shapely.Geometry, outlines: Complex) -> Flags:
    if not len(outlines):
        return np.zeros(0, bool)
    return np.asarray(~shapely.intersects(ground, shapely.polygons(np.stack([outlines.real, outlines.imag], axis=-1))))
