"""A unit on the page, which every layer is given, and what is always drawn of it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, product

import numpy as np
import shapely
from numpy.typing import ArrayLike

from ...rules import FLANKS, Arc, OwnRect, Unit
from ...rulings import Cover, Ruled
from ...scenes import LAYERS, Scene, Words, in_language, macro_of
from .. import style
from ..canvas import Canvas, Spot
from ..marks import draw_symbol, is_explained, shows_a_cause
from ..shapes import Points, curve
from ..style import BASES, BLACK, GREY, GROUND, LINES, MARKS, WHITE, Ink


class UnitOnPage:
    """This holds one unit on one canvas, with its corners, middle and directions in the page's points."""

    def __init__(self, canvas: Canvas, scene: Scene, index: int) -> None:
        """Lay out the piece with this index."""
        piece = scene.pieces[index]
        self.canvas, self.scene, self.edition = canvas, scene, scene.edition
        self.piece, self.index, self.show = piece, index, piece.show
        self.part = f"piece-{index}"
        self.unit = scene.as_drawn(index)
        self.fill, self.line = style.troops(scene.colour_of(index))
        # Only the first unit with arcs tints and names them.
        self.leads = not any("arcs" in earlier.show for earlier in scene.pieces[:index])
        self.scale, self.em = canvas.view.scale, canvas.em
        a, b, d, e, x, y = self.unit.own_frame
        self._matrix, self._origin = np.array([[a, d], [b, e]]) * self.scale, canvas.view.to_page((x, y))
        self.outward = dict(zip(Arc, np.array([(b, e), (a, d), (-b, -e), (-a, -d)], float), strict=True))
        self.corners = self.own(self.unit.formation.box.corners)
        self.centre = canvas.view.to_page(self.unit.centre)
        self.width, self.depth = self.unit.width * self.scale, self.unit.depth * self.scale
        self.footprint = self.own(shapely.get_coordinates(self.unit.formation.footprint)[:-1])

    def rulings(self, kind: type[Ruled]) -> dict[int, Ruled]:
        """Return the rulings of a kind in which this unit is the target, by the index of the unit that asks."""
        return {pieces[0]: ruling for pieces, ruling in self.scene.ruled(kind).items() if self.index in pieces[1:]}

    @property
    def room_on_a_base(self) -> float:
        """Return the size in em of the largest words that one base has room for."""
        return float(0.68 * self.scale * (self.unit.base.width * self.unit.base.depth) ** 0.5 / self.em)

    @property
    def has_written_bases(self) -> bool:
        """Tell whether its shooters carry their penalties. If none has one, a picture that counts them needs none."""
        asked = [each for pieces, each in self.scene.ruled(Cover).items() if pieces[0] == self.index and each.models]
        is_needed = any(not is_explained(self.scene) or not each.is_unhindered for each in asked)
        has_room = self.room_on_a_base > max(1.2 * self.canvas.style.SMALLEST, 0.68)
        return is_needed and has_room and not self.scene.hides_answer

    def standing_as(self, unit: Unit) -> "UnitOnPage":
        """Lay out this piece as it would stand in another place."""
        ghost = self.scene.with_piece(self.index, unit=unit, colour=self.scene.colour_of(self.index), ghost=True)
        return UnitOnPage(self.canvas, replace(ghost, questions=()), self.index)

    def own(self, points: ArrayLike) -> Points:
        """Carry points from the unit's own frame to the page."""
        on_page: Points = np.asarray(points, float) @ self._matrix + self._origin
        return on_page

    def base_of(self, spot: tuple[int, int]) -> shapely.Polygon:
        """Return the outline on the page of one model's base, given its rank and file."""
        corners = self.unit.formation.stands[spot].corners
        return shapely.Polygon(self.footprint if self.unit.base.is_round else self.own(corners))

    def side(self, arc: Arc) -> Points:
        """Return the middle of one side of the unit's rectangle, on the page."""
        half = (self.width if arc in FLANKS else self.depth) / 2
        middle: Points = self.centre + self.outward[arc] * half
        return middle

    def outside(self, arcs: Iterable[Arc], gaps: Iterable[float]) -> list[Spot]:
        """List spots for a label that face the middles of some sides, nearest first. Gaps are in em."""
        sides = [(self.side(arc).tolist(), self.outward[arc].tolist()) for arc in arcs]
        return [(middle, outward, gap * self.em) for gap in gaps for middle, outward in sides]

    def along(self, arc: Arc, gaps: Iterable[float]) -> Iterator[Spot]:
        """Yield spots for a label that face one side, off its middle. Gaps are in em."""
        return (self.spot(arc, shift, gap) for gap, shift in product(gaps, (0.4, -0.4, 0.8, -0.8)))

    def spot(self, arc: Arc, shift: float, gap: float, widening: float = 0) -> Spot:
        """Return a spot so many em out from a side, and aside by a share of half that side and of `widening`."""
        (x, y), (dx, dy) = self.side(arc).tolist(), self.outward[arc].tolist()
        along = shift * ((self.depth if arc in FLANKS else self.width) / 2 + widening)
        return (x + dy * along, y - dx * along), (dx, dy), gap * self.em

    def all_round(self) -> Iterator[Spot]:
        """Yield spots all round the unit, for a label that has found no better one."""
        for gap in (0.5, 1.5, 3, 4.5, 6.5):
            for arc in (Arc.REAR, Arc.RIGHT_FLANK, Arc.LEFT_FLANK, Arc.FRONT):
                yield from self.along(arc, [gap])


STAR = np.array([curve((0, 0), 0.42 if n % 2 else 1, 36 * n, 1)[0] for n in range(10)])


def bases(drawn: UnitOnPage) -> None:
    """Draw what every unit has: its bases, a star on each character, the facing marker and its name."""
    canvas, unit = drawn.canvas, drawn.unit
    width, depth = unit.base.width, unit.base.depth
    thin = min(0.5, 0.07 * drawn.scale * min(width, depth))
    if drawn.piece.ghost:
        draw_ghost(drawn)
        _name(drawn)
        return
    spread = [_outline(drawn, box) for box in unit.formation.stands.values()] if unit.spread else []
    canvas.area(spread or [drawn.footprint], Ink(BASES, drawn.fill, drawn.line, max(thin, 0.4)))
    canvas.keep_clear(drawn.footprint, ground=True)
    canvas.units.append(shapely.Polygon(drawn.footprint))
    canvas.keep_off([*drawn.footprint.tolist(), drawn.footprint[0].tolist()])
    if unit.ranks * unit.files > 1 and not spread:  # the lines between bases: one for each rank and file
        filled = set(unit.formation.rear_files)
        between = [((0.0, -rank * depth), (unit.files * width, -rank * depth)) for rank in range(1, unit.ranks)]
        for file in range(1, unit.files):
            ranks = unit.ranks - filled.isdisjoint((file, file + 1))
            between.append(((file * width, 0), (file * width, -ranks * depth)))
        canvas.lines(list(drawn.own(between)), Ink(BASES, line=drawn.line, width=thin), keep_clear=False)
    boxes = [place.box for place in unit.formation.places]
    if boxes:
        characters = drawn.own([box.corners for box in boxes])  # They are a darker shade of their unit.
        canvas.area(characters, Ink(BASES, drawn.fill))
        canvas.area(characters, Ink(BASES, drawn.line, drawn.line, max(thin, 0.4), opacity=0.14))
    lettered = _marked_models(drawn) if drawn.piece.models else set()
    stars = [_star(drawn, box) for box in boxes if box not in lettered]
    canvas.area(stars, Ink(BASES, drawn.line))
    for star in stars:
        canvas.keep_clear(star)
    if drawn.piece.marks_front and not unit.base.is_round:  # a round base has no side that is its front
        is_bold = drawn.piece.models or any(LAYERS[name].is_bold for each in drawn.scene.pieces for name in each.show)
        is_on_dark = is_bold and not drawn.has_written_bases
        _facing_marker(drawn, Ink(MARKS, BLACK, WHITE, 0.7) if is_on_dark else Ink(MARKS, BLACK))
    _name(drawn)


def _star(drawn: UnitOnPage, box: OwnRect) -> Points:
    size = min(0.22 * min(box.right - box.left, box.front - box.rear), 0.8 * drawn.em / drawn.scale)
    return np.asarray(drawn.own(box.middle) + STAR * size * drawn.scale)


def embolden(drawn: UnitOnPage, spots: Iterable[tuple[int, int]]) -> None:
    """Draw a heavy frame inside each of these models' bases, so that two which touch stay apart."""
    base = drawn.unit.base
    width = min(1.5, 0.11 * drawn.scale * min(base.width, base.depth))  # On a small base it must not close up.
    outlines = [_outline(drawn, drawn.unit.formation.stands[spot], inset=width * 8 / 15) for spot in spots]
    drawn.canvas.area(outlines, Ink(LINES, line=BLACK, width=width))


def _outline(drawn: UnitOnPage, box: OwnRect, inset: float = 0) -> Points:
    if drawn.unit.base.is_round:
        return curve(drawn.centre, max(drawn.width / 2 - inset, 0.1))
    mm = inset / drawn.scale
    if gap := drawn.unit.spread:
        own, shared = drawn.unit.base, drawn.unit.formation.base
        left, front = box.left / shared.width * (own.width + gap), box.front / shared.depth * (own.depth + gap)
        box = OwnRect(left, front - own.depth, left + own.width, front)
    return drawn.own(OwnRect(box.left + mm, box.rear + mm, box.right - mm, box.front - mm).corners)


def _marked_models(drawn: UnitOnPage) -> set[OwnRect]:
    """Draw the marks that a figure puts on single models, and return the bases that now carry words or a symbol."""
    canvas, stands, lettered = drawn.canvas, drawn.unit.formation.stands, set()
    for models in drawn.piece.models:
        spots = [spot for spot in stands if models.include(*spot)]
        outlines = [_outline(drawn, stands[spot]) for spot in spots]
        if models.colour:
            canvas.area(outlines, Ink(BASES, style.troops(models.colour)[0], drawn.line, 0.5))
        if "pale" in models.style:
            canvas.area(outlines, Ink(BASES, WHITE, opacity=0.68))
        if "bold" in models.style:
            embolden(drawn, spots)
        for box in (stands[spot] for spot in spots if models.text or models.symbol != "none"):
            at, size = drawn.own(box.middle), min(box.right - box.left, box.front - box.rear) * drawn.scale
            lettered.add(box)
            draw_symbol(canvas, models.symbol, at, min(0.33 * size, drawn.em))
            if models.text:
                _on_model(drawn, models.text, at, size, is_taken=models.symbol != "none")
    return lettered


def _on_model(drawn: UnitOnPage, words: Words, at: Points, size: float, is_taken: bool) -> None:
    text, canvas = in_language(words), drawn.canvas
    _lines, width, height = canvas.measure(text, 99, 0.9)
    if max(width + 1.5, height) < size and not is_taken:
        canvas.write(text, at[0], at[1], size=0.9, macro=macro_of(words))
    else:
        spots = canvas.beside(at, (1.2, 2, 3, 4.5, 6, 8, 11))
        canvas.add_label(text, spots, turn=0.8, wrap=9, points_at=at, macro=macro_of(words))


def draw_ghost(drawn: UnitOnPage, marks_front: bool = True) -> None:
    """Draw a unit as a see-through outline, under whatever is really there."""
    drawn.canvas.area([drawn.footprint], Ink(GROUND, drawn.fill, drawn.line, 0.5, (2, 1.6), opacity=0.28))
    drawn.canvas.keep_off([*drawn.footprint, drawn.footprint[0]])
    drawn.canvas.needed += list(drawn.footprint)
    if marks_front and not drawn.unit.base.is_round:
        _facing_marker(drawn, Ink(GROUND, drawn.line, opacity=0.45))


def _facing_marker(drawn: UnitOnPage, ink: Ink) -> None:
    """Draw an arrowhead that points out of the front: inside the unit, or ahead of it where it would hide too much."""
    base = drawn.unit.base
    size = min(0.9 * drawn.em, max(0.27 * drawn.scale * min(base.width, base.depth), 0.65 * drawn.em))
    size = min(size, 0.7 * drawn.width)
    tip, ahead, right = drawn.side(Arc.FRONT), drawn.outward[Arc.FRONT], drawn.outward[Arc.RIGHT_FLANK]
    if drawn.has_written_bases:
        size = min(size, 0.65 * drawn.em)
        tip = tip + size * ahead
    elif any(LAYERS[name].dots_front for name in drawn.piece.show):
        tip = tip - 0.4 * drawn.em * ahead
    else:
        tip = tip + max(size - 0.7 * drawn.depth, 0) * ahead
    notch = tip - 0.68 * size * ahead  # Without it, the marker of a turned unit seems to point three ways.
    drawn.canvas.mark([tip, tip + size * (0.7 * right - ahead), notch, tip - size * (0.7 * right + ahead)], ink)


def _name(drawn: UnitOnPage) -> None:
    name, outline = in_language(drawn.piece.name), shapely.Polygon(drawn.corners)
    if not name or not drawn.canvas.shows(outline):
        return
    _lines, width, height = drawn.canvas.measure(name, 10, bold=True)
    # Only a letter or two fits on a unit.
    fits = max(width, height) < min(2.5 * drawn.em, 0.8 * drawn.width, 0.8 * drawn.depth)
    fits = fits and not drawn.has_written_bases
    spots: list[Spot] = []
    if fits:
        spots = [(drawn.centre, (0, 0), 0), *drawn.canvas.beside(drawn.centre, [0.6])]
        for back, across in product((0.5, 0.75, 0.25), (0.5, 0.3, 0.7, 0.15, 0.85)):
            at = drawn.own((drawn.unit.formation.box.left + across * drawn.unit.width, -back * drawn.unit.depth))
            spots.append((at, (0, 0), 0))
    sides = (Arc.REAR, Arc.LEFT_FLANK, Arc.RIGHT_FLANK, Arc.FRONT)
    spots += drawn.outside(sides, (0.4, 1.2))
    spots += [spot for arc in sides for spot in drawn.along(arc, (0.4, 1.2))]
    spots += drawn.outside(sides, (2.5, 4))
    colour, every = GREY if drawn.piece.ghost else BLACK, chain(spots, drawn.all_round())
    pending = drawn.canvas.add_label(name, every, 1, colour, bold=True, wrap=10, over_bases=fits)
    if shows_a_cause(drawn.scene):
        (ruling,) = drawn.scene.rulings.values()
        pending.bold = drawn.index in drawn.scene.questions[0].pieces
        pending.is_needed = pending.bold or any(drawn.piece.unit in cause.things for cause in ruling.causes)
        pending.turn, pending.is_optional = (1, False) if pending.is_needed else (1.2, True)
    pending.macro, pending.is_letter = macro_of(drawn.piece.name), len(name) == 1
    pending.names, pending.stands_on = outline, outline if fits else None
