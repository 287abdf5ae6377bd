"""Layers that show a unit's arcs, and how another unit stands in them."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
import shapely

from ...i18n import N_, lettering, number
from ...rules import Arc, by_arc, rules_of
from ...rules import arcs as arc_rules
from ...rulings import Relation, extent, front_edge_by_arc, region, share_ground
from ...scenes import in_language
from ...words import ARC_LABELS, as_percent
from .. import style
from ..canvas import Spot
from ..marks import is_explained, label_line, remark, say, stroke
from ..shapes import Polyline, curve
from ..style import ARC_STRONG, BASES, BLACK, BLUE, GREY, LINES, MARKS, RED, SEEN, TINTS, WHITE, Ink
from .bases import UnitOnPage

ARC_MACROS = by_arc("frontarc", "rightflankarc", "reararc", "leftflankarc")


def arcs(drawn: UnitOnPage) -> None:
    canvas, unit, marker = drawn.canvas, drawn.unit, drawn.scene.marker
    if unit.base.is_round:
        _all_round(drawn)
        return
    picked = (unit.arcs_at(marker) if marker else ()) + _deciding_arcs(drawn)
    outlines = {arc: drawn.own(arc_rules.outline(unit.formation.box, arc, canvas.reach(drawn.centre))) for arc in Arc}
    rays = [part for outline in outlines.values() for part in canvas.clipped(shapely.LineString(outline[:2]))]
    canvas.lines(rays, Ink(LINES, line=BLACK if drawn.leads else drawn.line, width=0.7))
    canvas.keep_clear(drawn.corners, ground=True)
    for arc, outline in outlines.items() if drawn.leads else ():
        tint = (style.ARC_PICKED if arc in picked else style.ARC_TINTS)[arc]
        if drawn.scene.has_tints or arc in picked:
            canvas.area(canvas.clipped(shapely.Polygon(outline)), Ink(TINTS, tint))
        is_aside = abs(drawn.outward[arc][0]) > 0.4
        upright = is_aside and canvas.upright
        wrap = 6 if is_aside and not upright else 12
        label = canvas.add_label(lettering(ARC_LABELS[arc]), _spots_in(arc, drawn), turn=2, wrap=wrap, upright=upright)
        label.macro = ARC_MACROS[arc]
        if arc in picked and is_explained(drawn.scene):
            label.turn, label.bold, label.is_backed, label.is_needed = 0.3, True, True, True


def one_arc(drawn: UnitOnPage, arc: Arc, is_tinted: bool = True) -> None:
    """Draw the two lines of the arc that a ruling turns on."""
    canvas = drawn.canvas
    outline = drawn.own(arc_rules.outline(drawn.unit.formation.box, arc, canvas.reach(drawn.centre)))
    rays = [part for ray in (outline[:2], outline[2:]) for part in canvas.clipped(shapely.LineString(ray))]
    canvas.lines(rays, Ink(LINES, line=ARC_STRONG[arc], width=1))
    canvas.needed += list(drawn.own(arc_rules.outline(drawn.unit.formation.box, arc, 2 * drawn.em / drawn.scale)))
    if is_tinted:
        canvas.area(canvas.clipped(shapely.Polygon(outline)), Ink(TINTS, style.ARC_PICKED[arc], opacity=0.45))
    text, name = lettering(ARC_LABELS[arc]), in_language(drawn.piece.name)
    if name and is_explained(drawn.scene):
        text = remark("{arc} of {name}", arc=text, name=name)
    elif drawn.index != drawn.scene.questions[0].unit and is_explained(drawn.scene):
        text = remark("{arc} of the target", arc=text)
    # It cannot leave its arc, so it picks a spot before the labels of lines, which a pointer lets stand anywhere.
    canvas.add_label(text, _spots_in(arc, drawn), 0.45, ARC_STRONG[arc], wrap=9, is_needed=True)


def _deciding_arcs(drawn: UnitOnPage) -> tuple[Arc, ...]:
    """Find the arcs of this unit that a ruling turns on, if just one ruling draws an enemy's front edge in arcs."""
    scene = drawn.scene
    found = [each for (_unit, other), each in scene.ruled(Relation).items() if "front_edge" in scene.pieces[other].show]
    return found[0].located if len(found) == 1 and found[0].unit is drawn.unit else ()


def _spots_in(arc: Arc, drawn: UnitOnPage) -> Iterator[Spot]:
    """Yield spots for an arc's label, straight out from the side's middle first. None of them leaves the arc."""
    for gaps in ((1, 0.5, 1.6, 2.3), (3, 3.8, 4.8), (6, 7.5, 9, 12)):
        for shift, gap in product((0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9), gaps):
            yield drawn.spot(arc, shift, gap, widening=gap * drawn.em)


def _all_round(drawn: UnitOnPage) -> None:
    canvas, radius = drawn.canvas, drawn.width / 2
    if drawn.leads and drawn.scene.has_tints:
        canvas.area([canvas.box.corners], Ink(TINTS, style.ARC_TINTS[Arc.FRONT]))
    out = curve((0, 0), 1, 22.5)[:-1:2]
    tips = drawn.centre + out * (radius + 2.6 * drawn.em)
    across = out[:, ::-1] * (0.25 * drawn.em, -0.25 * drawn.em)
    necks = tips - out * 0.7 * drawn.em
    canvas.lines(list(np.stack([drawn.centre + out * radius, necks], axis=1)), Ink(LINES, line=GREY, width=0.7))
    for head in np.stack([tips, necks + across, necks - across], axis=1):
        canvas.mark(head, Ink(LINES, GREY))
    has_front = rules_of(drawn.edition).round_base_has_front
    text = lettering("Front arc all round") if has_front else lettering("No arcs: sees all round")
    canvas.add_label(text, drawn.outside((Arc.FRONT, Arc.REAR), (3, 3.6, 4.5, 6)), turn=2, wrap=20)


def angles(drawn: UnitOnPage) -> None:
    """Draw the 90° that the front arc opens, and the 135° between an arc line and a side."""
    canvas, facing, ink = drawn.canvas, drawn.unit.facing, Ink(LINES, line=GREY, width=0.6)
    if drawn.unit.base.is_round:
        if rules_of(drawn.edition).round_base_has_front:
            canvas.lines([curve(drawn.centre, drawn.width / 2 + 0.8 * drawn.em)], ink)
            canvas.add_label("360°", drawn.outside(Arc, (1.2, 2, 3.2)), turn=0)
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
        canvas.add_label(text, spots, turn=0, macro=macro, gives_way=True)


def sight(drawn: UnitOnPage) -> None:
    """Shade the part of this unit that the other has in its front arc."""
    for viewer in (each.unit for each in drawn.rulings(Relation).values() if each.in_view):
        core, radius = extent(drawn.unit, drawn.edition)
        seen = drawn.unit.footprint if radius else core
        seen = seen if viewer.base.is_round else shapely.intersection(seen, region(viewer, Arc.FRONT, drawn.unit))
        parts = (shapely.get_coordinates(part) for part in shapely.get_parts(seen) if part.area)
        drawn.canvas.area(map(drawn.canvas.view.to_page, parts), Ink(BASES, SEEN, ARC_STRONG[Arc.FRONT], 0.8))


def distance(drawn: UnitOnPage) -> None:
    for relation in (each for each in drawn.rulings(Relation).values() if each.distance):
        ends = drawn.canvas.view.to_page(relation.closest)
        stroke(drawn.canvas, ends, "dimension", "dashed", BLUE)  # A black line would pass for the edge of an arc.
        gap, in_words = number(relation.distance, 2), is_explained(drawn.scene)
        label_line(drawn.canvas, ends, remark("{gap}″ apart", gap=gap) if in_words else f"{gap}″", BLUE)


def front_edge(drawn: UnitOnPage) -> None:
    """Colour this unit's front edge by the other's arcs, and mark what the edition rules by: the shares, or the
    midpoint.
    """
    relation = next(iter(drawn.rulings(Relation).values()), None)  # one edge can show only one unit's arcs
    if relation is not None and not relation.overlap:
        colour_front_edge(drawn, relation)


def colour_front_edge(drawn: UnitOnPage, relation: Relation, only: Arc | None = None) -> None:
    left, right = drawn.corners[:2]
    by_midpoint = rules_of(drawn.edition).locates_by_point(drawn.unit.base)
    stretches = front_edge_by_arc(relation.unit, drawn.unit)
    if by_midpoint and (only or is_explained(drawn.scene)):  # Where one point decides, no share matters.
        stretches = {}
    elif only:  # The other arcs are not drawn.
        stretches = {only: stretches[only]}
    for arc, (start, end) in stretches.items():
        stretch = [left + (right - left) * start, left + (right - left) * end]
        drawn.canvas.lines([stretch], Ink(LINES, line=WHITE, width=4.2), keep_clear=False)
        drawn.canvas.lines([stretch], Ink(LINES, line=ARC_STRONG[arc], width=3))
        if (only or len(stretches) > 1 or is_explained(drawn.scene)) and not by_midpoint:
            ahead = drawn.outward[Arc.FRONT]
            along = [left + (right - left) * (start + t * (end - start)) for t in (0.5, 0.2, 0.8)]
            near = [(at, way, gap * drawn.em) for gap in (0.5, 1.3, 2.4) for way in (-ahead, ahead) for at in along]
            spots = [*near, *drawn.canvas.beside(along[0], (1, 2.5, 4))]
            share = as_percent(end - start)
            text = remark("{share}% of its front", share=share) if is_explained(drawn.scene) else f"{share}%"
            drawn.canvas.add_label(text, spots, 0, ARC_STRONG[arc], bold=True, over_bases=True, points_at=along[0])
    if by_midpoint:
        midpoint(drawn)
        if is_explained(drawn.scene):
            point = N_("its centre") if drawn.unit.base.is_round else N_("middle of its front")
            say(drawn.canvas, remark(point), drawn.unit.midpoint, BLACK)


def midpoint(drawn: UnitOnPage) -> None:
    drawn.canvas.dot(drawn.canvas.view.to_page(drawn.unit.midpoint), BLACK, 0.3)


def overlap(drawn: UnitOnPage) -> None:
    """Mark in red the ground that this unit and the first one both cover with their rectangles or round bases."""
    first = drawn.scene.pieces[0].unit
    ours, theirs = (unit.footprint if unit.base.is_round else unit.rectangle for unit in (first, drawn.unit))
    shared = ours.intersection(theirs)
    if first is not drawn.unit and share_ground(ours, theirs):
        drawn.canvas.mark(drawn.canvas.view.to_page(shapely.get_coordinates(shared)), Ink(MARKS, RED))
        at = drawn.canvas.view.to_page(shared.centroid.coords[0])
        spots = drawn.canvas.beside(at, (1, 2, 3, 4.5, 6, 8, 11))
        drawn.canvas.add_label(lettering("Overlap"), spots, colour=RED, bold=True, points_at=at)
