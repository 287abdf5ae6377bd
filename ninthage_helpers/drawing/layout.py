"""From a figure to a page that fits it: one scale for all panels, and room for every label."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from matplotlib.transforms import Affine2D

from ..errors import InputError
from ..i18n import _, lettering
from ..rules import Rect
from ..scenes import PANEL_LETTERS, Figure, Panel, Scene, TurnChart, Words, in_language, macro_of
from .canvas import Canvas
from .scene import draw_scene, ground
from .shapes import InkedPath, Label, Page, Transform, around, grown
from .style import BLACK, LINES, POINTS_PER_MM, Ink, Style
from .turn_chart import draw_turn_chart

LARGEST = 1.7  # pt to the mm at the usual width, so that a lone model is not drawn as large as a plate
# The units take at most this share of the page's width in height, in one row and in several.
TALLEST, TALLEST_ROWS = 0.7, 1.1
LEAST = 0.4  # Below this share of the scale that the panels would have with no labels, the drawing is too small.
RULER = 100  # mm

Item = TypeVar("Item")


class Fit(NamedTuple):
    scale: float
    frames: list[Rect]  # what each panel needs at that scale
    upright: bool = False  # labels to either side of a unit stand on end, to leave it room
    share: float = 1  # This is the share that is left of the scale that the panels would have with no labels.


def lay_out(figure: Figure, style: Style) -> Page:
    em, panels = style.font_size, figure.panels
    columns = min(figure.columns or len(panels), len(panels))
    width = (style.width or figure.width or (120 if len(panels) == 1 else 170)) * POINTS_PER_MM
    gutter = 1.5 * em
    room = width - gutter * (columns - 1)
    fit = _best_fit(figure, columns, style, room)
    widths = _column_widths(fit.frames, columns)
    needed = math.fsum(widths)  # sum() rounds differently from Python 3.12
    if style.true_scale:
        room = max(needed, RULER * POINTS_PER_MM + 4 * em - (width - room))
        width = room + gutter * (columns - 1)
    # The page is built downwards from y = 0, and lifted when its height is known.
    letters = [f"{letter})" for letter in PANEL_LETTERS] if len(panels) > 1 else [""]
    canvases, top = [], 0.0
    for row in _rows(list(zip(panels, fit.frames, letters, strict=False)), columns):
        foot = bottom = top - max(frame.height for _panel, frame, _letter in row)
        x = 0.0
        for (panel, frame, letter), column in zip(row, widths, strict=False):
            box = Rect(x, foot, x + column + (room - needed) / columns, top)
            view = Transform(fit.scale, box.middle.x - frame.middle.x, box.middle.y - frame.middle.y)
            canvas = Canvas(box, view, style, fit.upright)
            if isinstance(panel, TurnChart):
                draw_turn_chart(canvas, panel)
                texts = [note.text for note in panel.notes if not note.at]
            else:
                draw_scene(canvas, panel)
                texts = [panel.words_of(note) for note in panel.notes if not note.at and style.captions]
            bottom = min(bottom, _captions(canvas, texts, foot, letter))
            canvases.append(canvas)
            x = box.right + gutter
        top = bottom - gutter
    under_all = Canvas(Rect(0, bottom, width, 0), canvases[0].view, style)
    bottom = _captions(under_all, figure.notes, bottom)
    if style.true_scale:
        bottom = _ruler(under_all, bottom)
    return _page([*canvases, under_all], width, -bottom)._replace(is_cramped=fit.share < LEAST)


def with_caption(page: Page, words: str) -> Page:
    """Return the same page with a sentence under it."""
    canvas = Canvas(Rect(0, 0, page.width, page.height), page.view, page.style)
    canvas.shapes, canvas.labels = list(page.shapes), list(page.labels)
    below = -_caption(canvas, words, 0)
    return _page([canvas], page.width, page.height + below, lift=below)


def _rows(items: Sequence[Item], columns: int) -> list[Sequence[Item]]:
    return [items[start : start + columns] for start in range(0, len(items), columns)]


def _column_widths(frames: Sequence[Rect], columns: int) -> list[float]:
    return [max(frame.width for frame in frames[column::columns]) for column in range(columns)]


def _shared(figure: Figure, frames: list[Rect]) -> list[Rect]:
    """Give all the scenes one frame if the figure asks for that, so that what has not moved does not jump between
    panels.
    """
    if not figure.same_frame or not figure.scenes:
        return frames
    framed = [*zip(figure.panels, frames, strict=True)]
    union = around([corner for panel, frame in framed if isinstance(panel, Scene) for corner in frame.corners])
    return [union if isinstance(panel, Scene) else frame for panel, frame in framed]


def _best_fit(figure: Figure, columns: int, style: Style, room: float) -> Fit:
    if style.true_scale:
        frames = [_frame(panel, POINTS_PER_MM, style, 110 * POINTS_PER_MM, False) for panel in figure.panels]
        return Fit(POINTS_PER_MM, _shared(figure, frames))
    fits = [_fit(figure, columns, style, room, upright=False)]
    if fits[0] is None or fits[0].share < LEAST:
        fits.append(_fit(figure, columns, style, room, upright=True))
    if found := [fit for fit in fits if fit]:
        return max(found, key=lambda fit: fit.scale)
    advice = " " + _("Or put fewer panels in a row, as with columns = {n}.", n=columns // 2) if columns > 1 else ""
    cause = _("The labels do not fit the figure's width. Make the figure wider or the labels smaller.")
    raise InputError(cause + advice)


def _fit(figure: Figure, columns: int, style: Style, room: float, upright: bool) -> Fit | None:
    """Find the largest scale at which the columns fit `room`, or return None if their labels never do."""
    grounds = _shared(figure, [ground(panel) for panel in figure.panels])
    rows = _rows(grounds, columns)
    across = max(math.fsum(_column_widths(grounds, columns)), 1)
    down = max(math.fsum(max(box.height for box in row) for row in rows), 1)
    tallest = TALLEST if len(rows) == 1 else TALLEST_ROWS
    scale = unlabelled = min(room / across, tallest * room / down, LARGEST * max(1, room / 340))
    for attempt in range(12):  # labels keep their size as the scale changes, so close in on it
        frames = _shared(figure, [_frame(panel, scale, style, room / columns, upright) for panel in figure.panels])
        excess = math.fsum(_column_widths(frames, columns)) - room
        if excess <= 1e-6:
            return Fit(scale, frames, upright, scale / unlabelled)
        if excess > across * scale:  # The labels alone are too wide, however small the units are drawn.
            break
        scale = max(scale - excess / across, scale / 2) * (1 - 0.01 * attempt)
    return None


def _frame(panel: Panel, scale: float, style: Style, share: float, upright: bool) -> Rect:
    """Find the room that a panel needs at a scale, by drawing it on a canvas with no edges."""
    if isinstance(panel, TurnChart):
        if share < 22 * style.font_size:
            return Rect(0, 0, math.inf, 0)
        return Rect(0, -draw_turn_chart(Canvas(Rect(0, 0, share, 0), Transform(scale), style), panel), share, 0)
    units = Rect(*(scale * edge for edge in ground(panel)))
    endless = grown(units, 60 * style.font_size + units.width + units.height)
    canvas = Canvas(endless, Transform(scale), style, upright)
    canvas.is_endless = True
    draw_scene(canvas, panel)
    needed = list(grown(around(canvas.needed or [(0, 0)]), 0.8 * style.font_size).corners)
    for piece in panel.pieces:
        if piece.needs_room:
            reach = (3 if upright else 5) * style.font_size
            needed += grown(around(canvas.view.to_page(piece.unit.corners)), reach).corners
    return around(needed)


def _captions(canvas: Canvas, notes: Sequence[Words], top: float, letter: str = "") -> float:
    """Write the notes under a panel and return the new bottom. A note with a LaTeX macro becomes a label of its own."""
    notes = notes if canvas.style.captions else []
    if not any(map(macro_of, notes)):
        return _caption(canvas, " ".join([letter, "\n".join(map(in_language, notes))]).strip(), top)
    for note in notes:
        top = _caption(canvas, f"{letter} {in_language(note)}".strip(), top)
        if macro_of(note) and in_language(note).strip():
            canvas.labels[-1] = canvas.labels[-1]._replace(macro=macro_of(note), letter=letter)
        letter = ""
    return top


def _caption(canvas: Canvas, words: str, top: float) -> float:
    """Write words under `top`, across the canvas, and return the new bottom."""
    if not words:
        return top
    wrap = (canvas.box.right - canvas.box.left) / canvas.em - 1
    lines, _width, height = canvas.measure(words, wrap)
    box = canvas.write(words, canvas.box.middle.x, top - 0.6 * canvas.em - height / 2, wrap)
    canvas.labels[-1] = canvas.labels[-1]._replace(is_flush_left=len(lines) > 1)
    return box.bottom - 0.4 * canvas.em


def _ruler(canvas: Canvas, top: float) -> float:
    left, y = canvas.box.middle.x - RULER * POINTS_PER_MM / 2, top - 2 * canvas.em
    lines = [[(left, y), (left + RULER * POINTS_PER_MM, y)]]
    for mm in range(RULER + 1):
        x = left + mm * POINTS_PER_MM
        lines.append([(x, y), (x, y + (8 if mm % 10 == 0 else 5.5 if mm % 5 == 0 else 3))])
    canvas.lines(lines, Ink(LINES, line=BLACK, width=0.35))
    words = lettering("True scale: print at 100%, and this ruler measures {length} mm.", length=RULER)
    return _caption(canvas, words, y)


def _page(canvases: Sequence[Canvas], width: float, height: float, lift: float | None = None) -> Page:
    up, view = height if lift is None else lift, canvases[0].view
    shapes, labels = [], list[Label]()
    for canvas in canvases:
        shapes += [InkedPath(each.path.transformed(Affine2D().translate(0, up)), each.ink) for each in canvas.shapes]
        for each in canvas.labels:
            labels.append(each._replace(box=each.box._replace(bottom=each.box.bottom + up, top=each.box.top + up)))
    crowded = sum(each.crowded for each in canvases)
    return Page(width, height, shapes, labels, canvases[0].style, view._replace(y=view.y + up), crowded)
