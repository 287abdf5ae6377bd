"""The layer that shows base contact."""

from itertools import chain

import numpy as np
import shapely

from ...rules.arcs import Arc
from ...rules.contact import Contact
from ..shapes import Points
from ..style import MARKS, RED, Ink
from .bases import embolden
from .unit_on_page import UnitOnPage


def contact(drawn: UnitOnPage) -> None:
    """Both units' models in contact turn bold, and a line joins those that meet across a gap."""
    for index, ruling in drawn.rulings(Contact).items():
        first = UnitOnPage(drawn.canvas, drawn.scene, index)
        for side, each in enumerate((first, drawn)):
            with drawn.canvas.drawing(each.part):
                embolden(each, sorted({pair[side] for pair in ruling.pairs}))
        square = drawn if first.unit.base.is_round else first
        lines = [_across(first.base_of(one), drawn.base_of(other), square) for one, other in sorted(ruling.across_gaps)]
        drawn.canvas.lines(lines, Ink(MARKS, line=RED, width=1))
        if drawn.canvas.style.grey:  # with no red, a bare line would pass for the edge of a base
            for end in chain.from_iterable(lines):
                drawn.canvas.dot(end, RED)


def _across(one: shapely.Polygon, other: shapely.Polygon, square_to: UnitOnPage) -> Points:
    """A line square to a unit's side, in the middle of the width that two bases share."""
    axes = np.array([square_to.outward[Arc.FRONT], square_to.outward[Arc.RIGHT_FLANK]])
    spans = [shapely.get_coordinates(base) @ axes.T for base in (one, other)]
    low, high = np.max([span.min(axis=0) for span in spans], 0), np.min([span.max(axis=0) for span in spans], 0)
    beyond = abs(spans[1].mean(axis=0) - square_to.centre @ axes.T) - (square_to.depth / 2, square_to.width / 2)
    shared = int(np.argmax(high - low - 1e-3 * beyond))  # a circle's edge may be level with a corner both ways
    middle = (low + high) / 2 @ axes
    line = shapely.LineString([middle - 1e4 * axes[1 - shared], middle + 1e4 * axes[1 - shared]])
    ends = [
        shapely.get_coordinates(shapely.shortest_line(line.intersection(base.buffer(0.1)), shapely.Point(middle)))[0]
        for base in (one, other)
    ]
    return np.array(ends)
