"""What is always drawn of a unit."""

from itertools import chain

import numpy as np

from ...rules.arcs import Arc
from .. import style
from ..canvas import LabelWish, Spot
from ..shapes import curve
from ..style import BASES, BLACK, MARKS, Ink
from .unit_on_page import UnitOnPage

STAR = np.array([curve((0, 0), 0.42 if n % 2 else 1, 36 * n, 1)[0] for n in range(10)])


def bases(drawn: UnitOnPage) -> None:
    """Always drawn: the bases, a star on each character, the facing marker and the unit's name."""
    canvas, unit = drawn.canvas, drawn.unit
    width, depth = unit.base.width, unit.base.depth
    thin = min(0.5, 0.07 * drawn.scale * min(width, depth))
    canvas.area([drawn.footprint], Ink(BASES, drawn.fill, drawn.line, max(thin, 0.4)))
    canvas.keep_clear(drawn.footprint, ground=True)
    canvas.keep_off([*drawn.footprint.tolist(), drawn.footprint[0].tolist()])
    if unit.ranks * unit.files > 1:  # the lines between bases: one for each rank and file, however many models
        filled = set(unit.formation.rear_files)
        between: list[tuple[tuple[float, float], ...]] = [
            ((0, -rank * depth), (unit.files * width, -rank * depth)) for rank in range(1, unit.ranks)
        ]
        for file in range(1, unit.files):
            ranks = unit.ranks - filled.isdisjoint((file, file + 1))
            between.append(((file * width, 0), (file * width, -ranks * depth)))
        canvas.lines(list(drawn.own(between)), Ink(BASES, line=drawn.line, width=thin), keep_clear=False)
    if unit.formation.places:
        boxes = [place.box for place in unit.formation.places]
        canvas.area(drawn.own([box.corners for box in boxes]), Ink(BASES, style.CHARACTER, drawn.line, max(thin, 0.4)))
        sizes = [min(0.22 * min(b.right - b.left, b.front - b.rear), 0.8 * drawn.em / drawn.scale) for b in boxes]
        stars = [drawn.own(box.middle) + STAR * size * drawn.scale for box, size in zip(boxes, sizes, strict=True)]
        canvas.area(stars, Ink(BASES, drawn.line))
        for star in stars:
            canvas.keep_clear(star)
    if drawn.piece.marks_front and not unit.base.is_round:  # a round base has no side that is its front
        size = min(
            0.9 * drawn.em, max(0.27 * drawn.scale * min(width, depth), 3.5), 0.6 * min(drawn.width, drawn.depth)
        )
        tip, ahead, right = drawn.side(Arc.FRONT), drawn.outward[Arc.FRONT], drawn.outward[Arc.RIGHT_FLANK]
        marker = [tip, tip + size * (0.7 * right - ahead), tip - size * (0.7 * right + ahead)]
        canvas.area([marker], Ink(MARKS, BLACK))
        canvas.keep_clear(marker)
    if unit.name:
        _name(drawn)


def _name(drawn: UnitOnPage) -> None:
    _lines, width, height = drawn.canvas.measure(drawn.unit.name, 10, bold=True)
    fits = max(width, height) < min(2.5 * drawn.em, 0.6 * drawn.width, 0.6 * drawn.depth)  # a letter or two
    spots: list[Spot] = [(drawn.centre, (0, 0), 0), *drawn.canvas.beside(drawn.centre, [0.6])] if fits else []
    spots += drawn.outside((Arc.REAR, Arc.LEFT_FLANK, Arc.RIGHT_FLANK, Arc.FRONT), (0.4, 1.2, 2.5, 4))
    drawn.canvas.ask(
        LabelWish(drawn.unit.name, chain(spots, drawn.all_round()), turn=1, bold=True, wrap=10, over_bases=fits)
    )
