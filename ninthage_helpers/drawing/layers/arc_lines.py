"""Layers about a unit's arcs."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
import shapely

from ...i18n import lettering
from ...rules import arcs as arc_rules
from ...rules.arcs import Arc
from ...rules.editions import rules_of
from ...rules.relation import Relation
from ...words.units import ARC_LABELS
from .. import style
from ..canvas import LabelWish, Spot
from ..shapes import Polyline, curve
from ..style import BLACK, GREY, LINES, TINTS, Ink
from .unit_on_page import UnitOnPage

ARC_MACROS = dict(zip(Arc, ("frontarc", "rightflankarc", "reararc", "leftflankarc"), strict=True))


def arcs(drawn: UnitOnPage) -> None:
    canvas, unit, marker = drawn.canvas, drawn.unit, drawn.scene.marker
    if unit.base.is_round:
        _all_round(drawn)
        return
    picked = unit.arcs_at(marker) if marker else ()
    relations = drawn.scene.ruled(Relation)
    rulings = [ruling for (_unit, other), ruling in relations.items() if "front_edge" in drawn.scene.pieces[other].show]
    if len(rulings) == 1 and rulings[0].unit is unit:
        picked += rulings[0].located
    outlines = {arc: drawn.own(arc_rules.outline(unit.formation.box, arc, canvas.reach(drawn.centre))) for arc in Arc}
    rays = [part for outline in outlines.values() for part in canvas.clipped(shapely.LineString(outline[:2]))]
    canvas.lines(rays, Ink(LINES, line=BLACK if drawn.leads else drawn.line, width=0.7))
    canvas.keep_clear(drawn.corners, ground=True)
    for arc, outline in outlines.items() if drawn.leads else ():
        tint = (style.ARC_PICKED if arc in picked else style.ARC_TINTS)[arc]
        canvas.area(canvas.clipped(shapely.Polygon(outline)), Ink(TINTS, tint))
        is_aside = abs(drawn.outward[arc][0]) > 0.4
        upright = is_aside and canvas.upright
        wrap = 6 if is_aside and not upright else 12
        canvas.ask(
            LabelWish(
                lettering(ARC_LABELS[arc]),
                _spots_in(arc, drawn),
                turn=2,
                wrap=wrap,
                macro=ARC_MACROS[arc],
                upright=upright,
            )
        )


def _spots_in(arc: Arc, drawn: UnitOnPage) -> Iterator[Spot]:
    """Straight out from the side's middle if possible. A shift along the side is never enough to leave the arc."""
    (x, y), (dx, dy) = drawn.side(arc).tolist(), drawn.outward[arc].tolist()
    half = (drawn.depth if arc in arc_rules.FLANKS else drawn.width) / 2
    for gaps in ((1, 0.5, 1.6, 2.3), (3, 3.8, 4.8), (6, 7.5, 9, 12)):
        for shift, gap in product((0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9), gaps):
            along = shift * (half + gap * drawn.em)
            yield (x + dy * along, y - dx * along), (dx, dy), gap * drawn.em


def _all_round(drawn: UnitOnPage) -> None:
    canvas, radius = drawn.canvas, drawn.width / 2
    if drawn.leads:
        canvas.area([canvas.box.corners], Ink(TINTS, style.ARC_TINTS[Arc.FRONT]))
    out = curve((0, 0), 1, 22.5)[:-1:2]
    tips = drawn.centre + out * (radius + 2.6 * drawn.em)
    across = out[:, ::-1] * (0.25 * drawn.em, -0.25 * drawn.em)
    necks = tips - out * 0.7 * drawn.em
    canvas.lines(list(np.stack([drawn.centre + out * radius, necks], axis=1)), Ink(LINES, line=GREY, width=0.7))
    for head in np.stack([tips, necks + across, necks - across], axis=1):
        canvas.area([head], Ink(LINES, GREY))
        canvas.keep_clear(head)
    has_front = rules_of(drawn.edition).round_base_has_front
    text = lettering("Front arc all round") if has_front else lettering("No arcs: sees all round")
    canvas.ask(LabelWish(text, drawn.outside((Arc.FRONT, Arc.REAR), (3, 3.6, 4.5, 6)), turn=2, wrap=20))


def angles(drawn: UnitOnPage) -> None:
    """The 90° that the front arc opens, and the 135° between an arc line and a side."""
    canvas, facing, ink = drawn.canvas, drawn.unit.facing, Ink(LINES, line=GREY, width=0.6)
    if drawn.unit.base.is_round:
        if rules_of(drawn.edition).round_base_has_front:
            ring = curve(drawn.centre, drawn.width / 2 + 0.8 * drawn.em)
            canvas.lines([ring], ink)
            canvas.ask(LabelWish("360°", drawn.outside(Arc, (1.2, 2, 3.2)), turn=0))
        return
    apex = drawn.side(Arc.FRONT) - drawn.outward[Arc.FRONT] * drawn.width / 2  # where the front arc's lines would meet
    opening = drawn.width / math.sqrt(2) + 2.4 * drawn.em
    corner, small = drawn.corners[1], min(1.6 * drawn.em, 0.7 * drawn.depth)
    marks = [curve(apex, opening, facing - 45, 90), curve(corner, small, facing + 45, 135)]
    canvas.lines(marks, ink)
    canvas.needed += [*marks[0], *marks[1]]
    if "arcs" not in drawn.show:  # the marks need their lines
        rays: list[Polyline] = [[drawn.corners[0], marks[0][0]], [corner, marks[0][-1]], drawn.corners[1:3]]
        canvas.lines(rays, Ink(LINES, line=BLACK, width=0.7))
    for text, macro, middle, radius, bearings in (
        ("135°", "secondangle", corner, small, (100, 88, 115, 130, 76)),
        ("90°", "firstangle", apex, opening, (24, 0, -24, 12, -12, 33, -33)),
    ):
        ways = [(math.sin(math.radians(facing + b)), math.cos(math.radians(facing + b))) for b in bearings]
        x, y = middle.tolist()
        spots = [((x + radius * dx, y + radius * dy), (dx, dy), gap) for gap in (2.2, 5, 9, 14) for dx, dy in ways]
        canvas.ask(LabelWish(text, spots, turn=0, macro=macro, gives_way=True))
