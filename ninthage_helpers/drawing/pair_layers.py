"""Layers that show how a unit stands to the first unit of its panel."""

import math
from collections.abc import Callable

import shapely

from ..i18n import label, number
from ..rules.arcs import Arc
from ..rules.editions import rules_of
from ..rules.relations import extent, front_edge_by_arc, region
from ..rules.verdicts import as_percent
from .layers import Pen
from .sheet import Spot, Wish
from .style import ARC_STRONG, BASES, BLACK, LINES, MARKS, RED, SEEN, WHITE, Ink


def sight(pen: Pen) -> None:
    """The part of the unit that the first unit has in view."""
    if pen.relation and pen.relation.in_view:
        first, (core, radius) = pen.relation.unit, extent(pen.unit, pen.edition)
        seen = pen.unit.footprint if radius else core
        seen = seen if first.base.is_round else shapely.intersection(seen, region(first, Arc.FRONT, pen.unit))
        parts = [pen.sheet.view.to_page(shapely.get_coordinates(part)) for part in shapely.get_parts(seen) if part.area]
        pen.sheet.area(parts, Ink(BASES, SEEN, ARC_STRONG[Arc.FRONT], 0.8))


def distance(pen: Pen) -> None:
    if pen.relation and pen.relation.distance:
        ends = pen.sheet.view.to_page(pen.relation.closest)
        pen.sheet.lines([ends], Ink(LINES, line=BLACK, width=1))
        for end in ends:
            pen.sheet.dot(end, BLACK, 0.2)
        middle, (dx, dy) = ends.mean(axis=0), (ends[1] - ends[0]) / math.dist(*ends)
        spots: list[Spot] = [
            (middle, (s * dy, -s * dx), gap * pen.em) for gap in (0.3, 1, 2, 3.5, 5.5) for s in (1, -1)
        ]
        spots += pen.sheet.beside(middle, (2, 4, 7))
        pen.sheet.ask(Wish(f"{number(pen.relation.distance, 2)}″", spots, turn=1, bold=True, points_at=middle))


def front_edge(pen: Pen) -> None:
    """The front edge coloured by arc, with what the edition rules by: the shares, or the midpoint."""
    if not pen.relation or pen.relation.overlap:
        return
    left, right = pen.corners[:2]
    by_midpoint = rules_of(pen.edition).locates_by_point(pen.unit.base)
    stretches = front_edge_by_arc(pen.relation.unit, pen.unit)
    for arc, (start, end) in stretches.items():
        stretch = [left + (right - left) * start, left + (right - left) * end]
        pen.sheet.lines([stretch], Ink(LINES, line=WHITE, width=4.2), keep_clear=False)
        pen.sheet.lines([stretch], Ink(LINES, line=ARC_STRONG[arc], width=3))
        if len(stretches) > 1 and not by_midpoint:
            ahead, along = (
                pen.outward[Arc.FRONT],
                [left + (right - left) * (start + t * (end - start)) for t in (0.5, 0.2, 0.8)],
            )
            spots: list[Spot] = [
                (at, way, gap * pen.em) for gap in (0.5, 1.3, 2.4) for way in (-ahead, ahead) for at in along
            ]
            spots += pen.sheet.beside(along[0], (1, 2.5, 4))
            text = f"{as_percent(end - start)}%"
            pen.sheet.ask(Wish(text, spots, 0, ARC_STRONG[arc], bold=True, over_bases=True, points_at=along[0]))
    if by_midpoint:
        midpoint(pen)


def midpoint(pen: Pen) -> None:
    pen.sheet.dot(pen.sheet.view.to_page(pen.unit.midpoint), RED, 0.3)


def overlap(pen: Pen) -> None:
    """Where the unit's rectangle and the first unit's cover the same ground."""
    first = pen.panel.pieces[0].unit
    shared = first.rectangle.intersection(pen.unit.rectangle)
    if first is not pen.unit and shared.area:
        outline = pen.sheet.view.to_page(shapely.get_coordinates(shared))
        pen.sheet.area([outline], Ink(MARKS, RED))
        pen.sheet.keep_clear(outline)
        at = pen.sheet.view.to_page(shared.centroid.coords[0])
        spots = pen.sheet.beside(at, (1, 2, 3, 4.5, 6, 8, 11))
        pen.sheet.ask(Wish(label("Overlap"), spots, colour=RED, bold=True, points_at=at))


LAYERS: dict[str, Callable[[Pen], None]] = {
    layer.__name__: layer for layer in (sight, distance, front_edge, midpoint, overlap)
}
