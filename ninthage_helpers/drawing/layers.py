"""One function for each layer of a unit's picture. Each is computed from the rule that it shows."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np
import shapely

from ..figures.figure import COLOURS, Panel
from ..i18n import label, number
from ..rules import arcs as arc_rules
from ..rules.arcs import Arc
from ..rules.editions import rules_of
from ..rules.words import ARC_LABELS
from . import style
from .marks import Points, curve
from .sheet import Sheet, Spot, Wish
from .style import BASES, BLACK, BLUE, GREY, GROUND, LINES, MARKS, PALE, RED, TABLE, Ink

ARC_MACROS = dict(zip(Arc, ("frontarc", "rightflankarc", "reararc", "leftflankarc"), strict=True))
STAR = np.array([curve((0, 0), 0.42 if n % 2 else 1, 36 * n, 1)[0] for n in range(10)])


class Pen:
    """One unit on one sheet: its corners, middle and directions in the page's points."""

    def __init__(self, sheet: Sheet, panel: Panel, index: int) -> None:
        piece = panel.pieces[index]
        self.sheet, self.panel, self.unit, self.show, self.edition = sheet, panel, piece.unit, piece.show, panel.edition
        self.fill, self.line = style.troops(piece.colour or COLOURS[index % len(COLOURS)])
        self.leads = not any("arcs" in earlier.show for earlier in panel.pieces[:index])  # tints and names the arcs
        self.relation = panel.relations.get(index)
        self.scale, self.em = sheet.view.scale, sheet.em
        a, b, d, e, x, y = self.unit._transform
        self._matrix, self._origin = np.array([[a, d], [b, e]]) * self.scale, sheet.view.to_page((x, y))
        self.outward = dict(zip(Arc, np.array([(b, e), (a, d), (-b, -e), (-a, -d)], float), strict=True))
        self.corners = self.own(self.unit._box.corners)
        self.centre = sheet.view.to_page(self.unit.centre)
        self.width, self.depth = self.unit.width * self.scale, self.unit.depth * self.scale
        self.footprint = self.own(shapely.get_coordinates(self.unit._own_footprint)[:-1])

    def own(self, points: Any) -> Points:
        """From the unit's own frame to the page."""
        on_page: Points = np.asarray(points, float) @ self._matrix + self._origin
        return on_page

    def side(self, arc: Arc) -> Points:
        """The middle of a side of the rectangle."""
        half = (self.width if arc in arc_rules.FLANKS else self.depth) / 2
        middle: Points = self.centre + self.outward[arc] * half
        return middle

    def outside(self, arcs: Iterable[Arc], gaps: Iterable[float]) -> list[Spot]:
        """Spots facing the middles of some sides, nearest first. Gaps are in em."""
        sides = [(self.side(arc).tolist(), self.outward[arc].tolist()) for arc in arcs]
        return [(middle, outward, gap * self.em) for gap in gaps for middle, outward in sides]


def bases(pen: Pen) -> None:
    """Always drawn: the bases, a star on each character, the facing marker and the unit's name."""
    sheet, unit = pen.sheet, pen.unit
    width, depth = unit.base.width, unit.base.depth
    thin = min(0.5, 0.07 * pen.scale * min(width, depth))
    sheet.area([pen.footprint], Ink(BASES, pen.fill, pen.line, max(thin, 0.4)))
    sheet.keep_clear(pen.footprint, ground=True)
    sheet.keep_off([*pen.footprint.tolist(), pen.footprint[0].tolist()])
    if unit.ranks * unit.files > 1:  # the lines between bases: one for each rank and file, however many models
        filled = set(unit._rear_files)
        between: list[Any] = [
            ((0, -rank * depth), (unit.files * width, -rank * depth)) for rank in range(1, unit.ranks)
        ]
        for file in range(1, unit.files):
            ranks = unit.ranks - filled.isdisjoint((file, file + 1))
            between.append(((file * width, 0), (file * width, -ranks * depth)))
        sheet.lines(list(pen.own(between)), Ink(BASES, line=pen.line, width=thin), keep_clear=False)
    if unit._places:
        boxes = [place.box for place in unit._places]
        sheet.area(pen.own([box.corners for box in boxes]), Ink(BASES, style.CHARACTER, pen.line, max(thin, 0.4)))
        sizes = [min(0.22 * min(b.right - b.left, b.front - b.rear), 0.8 * pen.em / pen.scale) for b in boxes]
        stars = [pen.own(box.middle) + STAR * size * pen.scale for box, size in zip(boxes, sizes, strict=True)]
        sheet.area(stars, Ink(BASES, pen.line))
        for star in stars:
            sheet.keep_clear(star)
    if not unit.base.is_round:  # a round base has no side that is its front
        size = min(0.9 * pen.em, max(0.27 * pen.scale * min(width, depth), 3.5), 0.6 * min(pen.width, pen.depth))
        tip, ahead, right = pen.side(Arc.FRONT), pen.outward[Arc.FRONT], pen.outward[Arc.RIGHT_FLANK]
        marker = [tip, tip + size * (0.7 * right - ahead), tip - size * (0.7 * right + ahead)]
        sheet.area([marker], Ink(MARKS, BLACK))
        sheet.keep_clear(marker)
    if unit.name:
        _name(pen)


def _name(pen: Pen) -> None:
    _lines, width, height = pen.sheet.measure(pen.unit.name, 10, bold=True)
    fits = max(width, height) < min(2.5 * pen.em, 0.6 * pen.width, 0.6 * pen.depth)  # a letter or two
    spots: list[Spot] = [(pen.centre, (0, 0), 0), *pen.sheet.beside(pen.centre, [0.6])] if fits else []
    spots += pen.outside((Arc.REAR, Arc.LEFT_FLANK, Arc.RIGHT_FLANK, Arc.FRONT), (0.4, 1.2, 2.5, 4))
    pen.sheet.ask(Wish(pen.unit.name, spots, turn=1, bold=True, wrap=10, over_bases=fits))


def footprint(pen: Pen) -> None:
    pen.sheet.area([pen.footprint], Ink(LINES, line=pen.line, width=1.8))
    edge = pen.own((pen.unit.base.width / 2, 0)) if not pen.unit.base.is_round else pen.side(Arc.FRONT)
    ahead = pen.outward[Arc.FRONT]
    spots = [(edge, ahead, gap * pen.em) for gap in (1.2, 2, 3, 4.5)] + pen.sheet.beside(edge, (1.5, 3, 5))
    pen.sheet.ask(Wish(label("Footprint"), spots, colour=pen.line, bold=True, points_at=edge))


def rectangle(pen: Pen) -> None:
    pen.sheet.area([pen.corners], Ink(GROUND, PALE))
    pen.sheet.lines([pen.corners[[0, 1, 2, 3, 0]]], Ink(LINES, line=BLACK, width=0.6, dashes=(2.6, 1.8)))
    pen.sheet.keep_clear(pen.corners, ground=True)


def diagonals(pen: Pen) -> None:
    pen.sheet.lines([pen.corners[[0, 2]], pen.corners[[1, 3]]], Ink(LINES, line=RED, width=0.8))


def long_diagonals(pen: Pen) -> None:
    """The diagonals continued, which players mistake for the arc lines."""
    times = pen.sheet.reach(pen.centre) * pen.scale / math.dist(pen.centre, pen.corners[0])
    rays = [shapely.linestrings([corner, corner + (corner - pen.centre) * times]) for corner in pen.corners]
    parts = [part for ray in rays for part in pen.sheet.clipped(ray)]
    pen.sheet.lines(parts, Ink(MARKS, line=RED, width=0.8, dashes=(3, 2.5)))


def centre(pen: Pen) -> None:
    pen.sheet.dot(pen.centre, RED, min(0.3, max(0.16, 0.12 * min(pen.width, pen.depth) / pen.em)))
    _point_label(pen, label("Centre"), pen.centre, RED, "centreofunit")


def mass(pen: Pen) -> None:
    """The centre of mass: the tempting wrong answer."""
    at, arm = pen.own(pen.unit._own_footprint.centroid.coords[0]), 0.3 * pen.em
    cross = [[at - (arm, arm), at + np.array((arm, arm))], [at - (arm, -arm), at + np.array((arm, -arm))]]
    pen.sheet.lines(cross, Ink(MARKS, line=BLUE, width=1.2))
    _point_label(pen, label("Centre of mass"), at, BLUE)


def _point_label(pen: Pen, text: str, at: Points, colour: str, macro: str = "") -> None:
    """Beside a point inside the unit if there is room, or else outside, with a line to it."""
    sides = (Arc.REAR, Arc.FRONT, Arc.RIGHT_FLANK, Arc.LEFT_FLANK)
    roomy = min(pen.width, pen.depth) > 4 * pen.em
    spots: list[Spot] = [(at, pen.outward[arc], gap * pen.em) for arc in sides for gap in (0.65, 1.2, 1.9) if roomy]
    spots += pen.outside(sides, (0.5, 1.2, 2.2, 3.5, 5))
    pen.sheet.ask(Wish(text, spots, colour=colour, wrap=5, over_bases=True, points_at=at, macro=macro))


def arcs(pen: Pen) -> None:
    sheet, unit, marker = pen.sheet, pen.unit, pen.panel.marker
    if unit.base.is_round:
        return _all_round(pen)
    picked = unit.arcs_at(marker) if marker else ()
    rulings = [ruling for n, ruling in pen.panel.relations.items() if "front_edge" in pen.panel.pieces[n].show]
    if len(rulings) == 1 and rulings[0].unit is unit:
        picked += rulings[0].located
    outlines = {arc: pen.own(arc_rules.outline(unit._box, arc, sheet.reach(pen.centre))) for arc in Arc}
    rays = [part for outline in outlines.values() for part in sheet.clipped(shapely.linestrings(outline[:2]))]
    sheet.lines(rays, Ink(LINES, line=BLACK if pen.leads else pen.line, width=0.7))
    sheet.keep_clear(pen.corners, ground=True)
    for arc, outline in outlines.items() if pen.leads else ():
        tint = (style.ARC_PICKED if arc in picked else style.ARC_TINTS)[arc]
        sheet.area(sheet.clipped(shapely.polygons(outline)), Ink(TABLE, tint))
        wrap = 6 if abs(pen.outward[arc][0]) > 0.4 else 12
        sheet.ask(Wish(label(ARC_LABELS[arc]), _spots_in(arc, pen), turn=2, wrap=wrap, macro=ARC_MACROS[arc]))
    return None


def _spots_in(arc: Arc, pen: Pen) -> Iterator[Spot]:
    """Straight out from the side's middle if possible. A shift along the side is never enough to leave the arc."""
    (x, y), (dx, dy) = pen.side(arc).tolist(), pen.outward[arc].tolist()
    half = (pen.depth if arc in arc_rules.FLANKS else pen.width) / 2
    for gaps in ((1, 0.5, 1.6, 2.3), (3, 3.8, 4.8), (6, 7.5, 9, 12)):
        for shift, gap in product((0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9), gaps):
            along = shift * (half + gap * pen.em)
            yield (x + dy * along, y - dx * along), (dx, dy), gap * pen.em


def _all_round(pen: Pen) -> None:
    sheet, radius = pen.sheet, pen.width / 2
    if pen.leads:
        sheet.area([sheet.box.corners], Ink(TABLE, style.ARC_TINTS[Arc.FRONT]))
    out = curve((0, 0), 1, 22.5)[:-1:2]
    tips = pen.centre + out * (radius + 2.6 * pen.em)
    across = out[:, ::-1] * (0.25 * pen.em, -0.25 * pen.em)
    necks = tips - out * 0.7 * pen.em
    sheet.lines(list(np.stack([pen.centre + out * radius, necks], axis=1)), Ink(LINES, line=GREY, width=0.7))
    for head in np.stack([tips, necks + across, necks - across], axis=1):
        sheet.area([head], Ink(LINES, GREY))
        sheet.keep_clear(head)
    has_front = rules_of(pen.edition).round_base_has_front
    text = label("Front arc all round") if has_front else label("No arcs: sees all round")
    sheet.ask(Wish(text, pen.outside((Arc.FRONT, Arc.REAR), (3, 3.6, 4.5, 6)), turn=2, wrap=20))


def angles(pen: Pen) -> None:
    """The 90° that the front arc opens, and the 135° between an arc line and a side."""
    sheet, facing, ink = pen.sheet, pen.unit.facing, Ink(LINES, line=GREY, width=0.6)
    if pen.unit.base.is_round:
        if rules_of(pen.edition).round_base_has_front:
            ring = curve(pen.centre, pen.width / 2 + 0.8 * pen.em)
            sheet.lines([ring], ink)
            sheet.ask(Wish("360°", pen.outside(Arc, (1.2, 2, 3.2)), turn=0))
        return
    apex = pen.side(Arc.FRONT) - pen.outward[Arc.FRONT] * pen.width / 2  # where the front arc's lines would meet
    opening = pen.width / math.sqrt(2) + 2.4 * pen.em
    corner, small = pen.corners[1], min(1.6 * pen.em, 0.7 * pen.depth)
    marks = [curve(apex, opening, facing - 45, 90), curve(corner, small, facing + 45, 135)]
    sheet.lines(marks, ink)
    sheet.needed += [*marks[0], *marks[1]]
    if "arcs" not in pen.show:  # the marks need their lines
        rays = [[pen.corners[0], marks[0][0]], [corner, marks[0][-1]], pen.corners[1:3]]
        sheet.lines(rays, Ink(LINES, line=BLACK, width=0.7))
    for text, macro, middle, radius, bearings in (
        ("135°", "secondangle", corner, small, (100, 88, 115, 130, 76)),
        ("90°", "firstangle", apex, opening, (24, 0, -24, 12, -12, 33, -33)),
    ):
        ways = [(math.sin(math.radians(facing + b)), math.cos(math.radians(facing + b))) for b in bearings]
        x, y = middle.tolist()
        spots = [((x + radius * dx, y + radius * dy), (dx, dy), gap) for gap in (2.2, 5, 9, 14) for dx, dy in ways]
        sheet.ask(Wish(text, spots, turn=0, macro=macro))


def ranks(pen: Pen) -> None:
    """Numbers the files along the front and the ranks down the left; a full rank's number is bold."""
    sheet, unit = pen.sheet, pen.unit
    if unit.base.is_round:
        return
    width, depth, full = unit.base.width, unit.base.depth, unit.full_ranks()
    files = [(file + 0.5) * width for file in range(unit.files)]
    if unit.count_files(pen.edition) > unit.files:
        files = sorted(files + [place.box.middle.x for place in unit._places if not place.files])
    for arc, places, pitch, title in (
        (Arc.FRONT, [(x, 0.0) for x in files], width, label("Files")),
        (
            Arc.LEFT_FLANK,
            [(unit._box.left, -(rank + 0.5) * depth) for rank in range(unit.ranks)],
            depth,
            label("Ranks"),
        ),
    ):
        at, outward = pen.own(places), pen.outward[arc]
        every = next((n for n in (1, 2, 5, 10, 20, 50, 100, 500) if n * pitch * pen.scale > 1.6 * pen.em), len(at))
        for n in range(min(every, len(at)), len(at) + 1, every):
            bold = arc is Arc.LEFT_FLANK and n <= full
            spots = [(at[n - 1], outward, gap * pen.em) for gap in (0.35, 0.8, 1.6)]
            sheet.ask(Wish(number(n), spots, turn=0, size=0.9, bold=bold, colour=BLACK if bold else GREY))
        spots = [(at.mean(axis=0), outward, gap * pen.em) for gap in (1.7, 2.3, 3, 4, 5)]
        sheet.ask(Wish(title, spots, colour=GREY))


LAYERS: dict[str, Callable[[Pen], None]] = {
    layer.__name__: layer
    for layer in (footprint, rectangle, diagonals, long_diagonals, centre, mass, arcs, angles, ranks)
}
