"""Layers about a unit's own shape: its footprint, rectangle, centre, ranks and files."""

import math
from itertools import chain

import numpy as np
import shapely

from ...i18n import lettering, number
from ...rules import Arc
from ..canvas import Spot
from ..marks import is_explained
from ..shapes import Points
from ..style import BLACK, BLUE, GREY, GROUND, LINES, MARKS, PALE, RED, Ink
from .bases import UnitOnPage


def footprint(drawn: UnitOnPage) -> None:
    drawn.canvas.area([drawn.footprint], Ink(LINES, line=drawn.line, width=1.8))
    edge = drawn.own((drawn.unit.base.width / 2, 0)) if not drawn.unit.base.is_round else drawn.side(Arc.FRONT)
    ahead = drawn.outward[Arc.FRONT]
    spots = [(edge, ahead, gap * drawn.em) for gap in (1.2, 2, 3, 4.5)] + drawn.canvas.beside(edge, (1.5, 3, 5))
    if "ranks" in drawn.show and not drawn.unit.base.is_round:  # the front is full of numbers
        edge = max(drawn.footprint, key=lambda corner: corner @ (drawn.outward[Arc.RIGHT_FLANK] - 0.01 * ahead))
        spots = drawn.canvas.beside(edge, (1.2, 2, 3, 5, 7))
    drawn.canvas.add_label(lettering("Footprint"), spots, colour=drawn.line, bold=True, points_at=edge)


def rectangle(drawn: UnitOnPage) -> None:
    if drawn.scene.has_tints:
        drawn.canvas.area([drawn.corners], Ink(GROUND, PALE))
    if len(drawn.footprint) > 4 or not is_explained(drawn.scene):  # Round a full block, it would pass for a ghost.
        drawn.canvas.lines([drawn.corners[[0, 1, 2, 3, 0]]], Ink(LINES, line=BLACK, width=0.6, dashes=(2.6, 1.8)))
    drawn.canvas.keep_clear(drawn.corners, ground=True)


def diagonals(drawn: UnitOnPage) -> None:
    drawn.canvas.lines([drawn.corners[[0, 2]], drawn.corners[[1, 3]]], Ink(LINES, line=RED, width=0.8))


def long_diagonals(drawn: UnitOnPage) -> None:
    """Continue the diagonals beyond the corners, which is what players mistake for the arc lines."""
    times = drawn.canvas.reach(drawn.centre) * drawn.scale / math.dist(drawn.centre, drawn.corners[0])
    rays = [shapely.LineString([corner, corner + (corner - drawn.centre) * times]) for corner in drawn.corners]
    parts = [part for ray in rays for part in drawn.canvas.clipped(ray)]
    drawn.canvas.lines(parts, Ink(MARKS, line=RED, width=0.8, dashes=(3, 2.5)))


def centre(drawn: UnitOnPage) -> None:
    drawn.canvas.dot(drawn.centre, RED, min(0.3, max(0.16, 0.12 * min(drawn.width, drawn.depth) / drawn.em)))
    _point_label(drawn, lettering("Centre"), drawn.centre, RED, "centreofunit")


def mass(drawn: UnitOnPage) -> None:
    """Mark the centre of mass, which is the tempting wrong answer for the centre."""
    at, arm = drawn.own(drawn.unit.formation.footprint.centroid.coords[0]), 0.3 * drawn.em
    cross = [[at - (arm, arm), at + np.array((arm, arm))], [at - (arm, -arm), at + np.array((arm, -arm))]]
    drawn.canvas.lines(cross, Ink(MARKS, line=BLUE, width=1.2))
    _point_label(drawn, lettering("Centre of mass"), at, BLUE)


def _point_label(drawn: UnitOnPage, text: str, at: Points, colour: str, macro: str = "") -> None:
    """Label a point inside the unit: beside it if there is room, or else outside, with a line to it."""
    ends, flanks = (Arc.REAR, Arc.FRONT), (Arc.RIGHT_FLANK, Arc.LEFT_FLANK)
    sides = (*flanks, *ends) if drawn.depth > 4 * drawn.width else (*ends, *flanks)  # a column's ends are far off
    roomy = min(drawn.width, drawn.depth) > 4 * drawn.em
    spots: list[Spot] = [(at, drawn.outward[arc], gap * drawn.em) for arc in sides for gap in (0.65, 1.2, 1.9) if roomy]
    spots += drawn.outside(sides, (0.5, 1.2, 2.2, 3.5, 5))
    drawn.canvas.add_label(text, spots, colour=colour, wrap=5, over_bases=True, points_at=at, macro=macro)


def ranks(drawn: UnitOnPage) -> None:
    """Number the files along the front and the ranks down the left. A full rank's number is bold."""
    unit, full = drawn.unit, drawn.unit.full_ranks(drawn.piece.full_rank)
    width, depth = unit.formation.base.width, unit.formation.base.depth
    files = [(file + 0.5) * width for file in range(unit.files)]
    if unit.count_files(drawn.edition) > unit.files:
        files = sorted(files + [place.box.middle.x for place in unit.formation.places if place.is_beside])
    rows = [(unit.formation.box.left, -(rank + 0.5) * depth) for rank in range(unit.ranks)]
    _number(drawn, Arc.FRONT, drawn.own([(x, 0) for x in files]), width, lettering("Files"), bold=0)
    _number(drawn, Arc.LEFT_FLANK, drawn.own(rows), depth, lettering("Ranks"), bold=full)


def _number(drawn: UnitOnPage, arc: Arc, at: Points, pitch: float, title: str, bold: int) -> None:
    """Number some places along one side, as many as have room. The numbers up to `bold` are bold."""
    canvas, outward = drawn.canvas, [drawn.outward[arc]]
    every = next((n for n in (1, 2, 5, 10, 20, 50, 100, 500) if n * pitch * drawn.scale > 1.6 * drawn.em), len(at))
    for n in range(min(every, len(at)), len(at) + 1, every):
        spots = canvas.beside(at[n - 1], (0.35, 0.8, 1.6), outward)
        canvas.add_label(number(n), spots, 0, BLACK if n <= bold else GREY, bold=n <= bold, size=0.9)
    spots = canvas.beside(at.mean(axis=0), (1.7, 2.3, 3, 4, 5), outward)
    canvas.add_label(title, chain(spots, drawn.along(arc, (1.7, 2.3, 3, 4))), 0.5, GREY)


def sides(drawn: UnitOnPage) -> None:
    """Name the four sides, which the book calls Facings."""
    names = (lettering("Front"), lettering("Right flank"), lettering("Rear"), lettering("Left flank"))
    for arc, name in zip(Arc, names, strict=True):
        spots = chain(drawn.outside([arc], (0.4, 1, 1.8)), drawn.along(arc, (0.4, 1, 1.8, 3)))
        drawn.canvas.add_label(name, spots, turn=0.5, colour=drawn.line, wrap=5)
