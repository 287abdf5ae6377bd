"""The layer that shows a charge."""

from dataclasses import replace

import numpy as np

from ...figures.scene import Piece
from ...rules.charge import Charge, Need
from ...rules.contact import Contact
from ..marks import as_inches, label_line, stroke
from ..style import BLACK, BLUE, GROUND, LINES, RED, Ink
from .bases import draw_ghost, embolden
from .unit_on_page import UnitOnPage


def charge(drawn: UnitOnPage) -> None:
    """The distance, and for a possible charge its way, a ghost at its end, and the models in contact, bold."""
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
            label_line(canvas, ends, as_inches(ruling.distance), colour)


def _way(charger: UnitOnPage, ruling: Charge) -> None:
    """The ground that its front edge sweeps, and the track of that edge's middle."""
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
    ghost = UnitOnPage(canvas, replace(charger.scene, pieces=tuple(pieces), asks=()), charger.index)
    draw_ghost(ghost)
    bases = ghost.own([box.corners for box in ghost.unit.formation.stands.values()])
    canvas.area(bases, Ink(LINES, line=ghost.line, width=0.25))
    embolden(ghost, sorted({ours for ours, _theirs in contact.pairs}))
    with canvas.drawing(target.part):
        embolden(target, sorted({theirs for _ours, theirs in contact.pairs}))
