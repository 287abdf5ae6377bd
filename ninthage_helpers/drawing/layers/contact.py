"""Layers that show base contact, and a charge that ends in it."""

from dataclasses import replace
from itertools import chain

import numpy as np
import shapely

from ...rules.arcs import Arc
from ...rules.charge import Charge, Need
from ...rules.contact import Contact
from ...scenes.scene import Piece
from ..marks import format_inches, label_line, stroke
from ..shapes import Points
from ..style import BLACK, BLUE, GROUND, LINES, MARKS, RED, Ink
from .bases import UnitOnPage, draw_ghost, embolden


def contact(drawn: UnitOnPage) -> None:
    """Make both units' models in contact bold, and join with a line those that meet across a gap."""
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
    """Return a line between two bases that is square to a unit's side, in the middle of the width that they share."""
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


def charge(drawn: UnitOnPage) -> None:
    """Draw a charge's distance and, if it is possible, its way, a ghost at its end, and the models in contact."""
    canvas = drawn.canvas
    for index, ruling in drawn.rulings(Charge).items():
        if ruling.possible and ruling.contact:
            charger = UnitOnPage(canvas, drawn.scene, index)
            _way(charger, ruling)
            _end(charger, drawn, ruling.contact)
        if ruling.distance:
            ends = canvas.view.to_page(ruling.relation.closest)
            colour = RED if Need.RANGE in ruling.broken else BLUE
            stroke(canvas, ends, "dimension", "dashed", colour)
            label_line(canvas, ends, format_inches(ruling.distance), colour)


def _way(charger: UnitOnPage, ruling: Charge) -> None:
    """Draw the ground that the charger's front edge sweeps, and the track of that edge's middle."""
    canvas, tracks = charger.canvas, []
    for unit, step in ruling.course:
        front = np.array([unit.corners[0], unit.midpoint, unit.corners[1]])
        tracks.append(canvas.view.to_page(step.tracks(unit, front, np.linspace(0, 1, 2 if step.is_straight else 16))))
    left, middle, right = np.concatenate(tracks, axis=1)
    canvas.area([[*left, *right[::-1]]], Ink(GROUND, charger.fill, opacity=0.22))
    canvas.needed += [*left, *right]
    stroke(canvas, middle, "arrow", "plain", BLACK)


def _end(charger: UnitOnPage, target: UnitOnPage, contact: Contact) -> None:
    canvas, pieces = charger.canvas, list(charger.scene.pieces)
    pieces[charger.index] = Piece(contact.unit, colour=charger.piece.colour, ghost=True)
    ghost = UnitOnPage(canvas, replace(charger.scene, pieces=tuple(pieces), questions=()), charger.index)
    draw_ghost(ghost)
    bases = ghost.own([box.corners for box in ghost.unit.formation.stands.values()])
    canvas.area(bases, Ink(LINES, line=ghost.line, width=0.25))
    embolden(ghost, sorted({ours for ours, _theirs in contact.pairs}))
    with canvas.drawing(target.part):
        embolden(target, sorted({theirs for _ours, theirs in contact.pairs}))
