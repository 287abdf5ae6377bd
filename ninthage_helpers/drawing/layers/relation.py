"""Layers that show how a unit stands to another's arcs."""

import math

import shapely

from ...i18n import lettering
from ...rules.arcs import Arc
from ...rules.editions import rules_of
from ...rules.extents import extent, share_ground
from ...rules.relation import Relation, front_edge_by_arc, region
from ...words.relation import as_percent
from ..canvas import LabelWish, Spot
from ..marks import as_inches
from ..style import ARC_STRONG, BASES, BLACK, LINES, MARKS, RED, SEEN, WHITE, Ink
from .unit_on_page import UnitOnPage


def sight(drawn: UnitOnPage) -> None:
    """The part of the unit that the other has in view."""
    for viewer in (each.unit for each in drawn.rulings(Relation).values() if each.in_view):
        core, radius = extent(drawn.unit, drawn.edition)
        seen = drawn.unit.footprint if radius else core
        seen = seen if viewer.base.is_round else shapely.intersection(seen, region(viewer, Arc.FRONT, drawn.unit))
        parts = [
            drawn.canvas.view.to_page(shapely.get_coordinates(part)) for part in shapely.get_parts(seen) if part.area
        ]
        drawn.canvas.area(parts, Ink(BASES, SEEN, ARC_STRONG[Arc.FRONT], 0.8))


def distance(drawn: UnitOnPage) -> None:
    for relation in (each for each in drawn.rulings(Relation).values() if each.distance):
        ends = drawn.canvas.view.to_page(relation.closest)
        drawn.canvas.lines([ends], Ink(LINES, line=BLACK, width=1))
        for end in ends:
            drawn.canvas.dot(end, BLACK, 0.2)
        middle, (dx, dy) = ends.mean(axis=0), (ends[1] - ends[0]) / math.dist(*ends)
        spots: list[Spot] = [
            (middle, (s * dy, -s * dx), gap * drawn.em) for gap in (0.3, 1, 2, 3.5, 5.5) for s in (1, -1)
        ]
        spots += drawn.canvas.beside(middle, (2, 4, 7))
        drawn.canvas.ask(LabelWish(as_inches(relation.distance), spots, turn=1, bold=True, points_at=middle))


def front_edge(drawn: UnitOnPage) -> None:
    """The front edge coloured by arc, with what the edition rules by: the shares, or the midpoint."""
    relation = next(iter(drawn.rulings(Relation).values()), None)  # one edge can show only one unit's arcs
    if relation is None or relation.overlap:
        return
    left, right = drawn.corners[:2]
    by_midpoint = rules_of(drawn.edition).locates_by_point(drawn.unit.base)
    stretches = front_edge_by_arc(relation.unit, drawn.unit)
    for arc, (start, end) in stretches.items():
        stretch = [left + (right - left) * start, left + (right - left) * end]
        drawn.canvas.lines([stretch], Ink(LINES, line=WHITE, width=4.2), keep_clear=False)
        drawn.canvas.lines([stretch], Ink(LINES, line=ARC_STRONG[arc], width=3))
        if len(stretches) > 1 and not by_midpoint:
            ahead, along = (
                drawn.outward[Arc.FRONT],
                [left + (right - left) * (start + t * (end - start)) for t in (0.5, 0.2, 0.8)],
            )
            spots: list[Spot] = [
                (at, way, gap * drawn.em) for gap in (0.5, 1.3, 2.4) for way in (-ahead, ahead) for at in along
            ]
            spots += drawn.canvas.beside(along[0], (1, 2.5, 4))
            text = f"{as_percent(end - start)}%"
            drawn.canvas.ask(LabelWish(text, spots, 0, ARC_STRONG[arc], bold=True, over_bases=True, points_at=along[0]))
    if by_midpoint:
        midpoint(drawn)


def midpoint(drawn: UnitOnPage) -> None:
    drawn.canvas.dot(drawn.canvas.view.to_page(drawn.unit.midpoint), RED, 0.3)


def overlap(drawn: UnitOnPage) -> None:
    """Where the unit's rectangle, or round base, and the first unit's cover the same ground."""
    first = drawn.scene.pieces[0].unit
    ours, theirs = (unit.footprint if unit.base.is_round else unit.rectangle for unit in (first, drawn.unit))
    shared = ours.intersection(theirs)
    if first is not drawn.unit and share_ground(ours, theirs):
        outline = drawn.canvas.view.to_page(shapely.get_coordinates(shared))
        drawn.canvas.area([outline], Ink(MARKS, RED))
        drawn.canvas.keep_clear(outline)
        at = drawn.canvas.view.to_page(shared.centroid.coords[0])
        spots = drawn.canvas.beside(at, (1, 2, 3, 4.5, 6, 8, 11))
        drawn.canvas.ask(LabelWish(lettering("Overlap"), spots, colour=RED, bold=True, points_at=at))
