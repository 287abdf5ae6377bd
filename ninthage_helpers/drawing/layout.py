"""From a figure to a page that fits it: one scale for all panels, and room for every label."""

import math
from collections.abc import Sequence

from matplotlib.transforms import Affine2D

from ..errors import InputError
from ..figures.figure import PANEL_LETTERS, Figure
from ..figures.layers import needs
from ..figures.scene import Panel, TurnChart
from ..figures.texts import in_language
from ..i18n import _, lettering
from .canvas import Canvas
from .scene import draw_scene
from .shapes import Label, Page, Rect, Shape, Transform, around, grown
from .style import BLACK, LINES, POINTS_PER_MM, Ink, Style
from .turn_chart import draw_turn_chart

LARGEST = 1.7  # pt to the mm at the usual width, so that a lone model is not drawn as large as a plate
TALLEST = 0.7  # of the page's width, for the units alone
RULER = 100  # mm


def lay_out(figure: Figure, style: Style) -> Page:
    em, panels = style.font_size, figure.panels
    width = (style.width or figure.width or (120 if len(panels) == 1 else 170)) * POINTS_PER_MM
    gutter = 1.5 * em
    room = width - gutter * (len(panels) - 1)
    scale, frames = _fit(panels, style, room)
    needed = math.fsum(frame.width for frame in frames)  # sum() rounds differently from Python 3.12
    if style.true_scale:
        room = max(needed, RULER * POINTS_PER_MM + 4 * em - (width - room))
        width = room + gutter * (len(panels) - 1)
    # The page is built downwards from y = 0, and lifted when its height is known.
    height = max(frame.height for frame in frames)
    canvases, x = [], 0.0
    for panel, frame in zip(panels, frames, strict=True):
        box = Rect(x, -height, x + frame.right - frame.left + (room - needed) / len(panels), 0)
        canvas = Canvas(box, Transform(scale, box.middle.x - frame.middle.x, box.middle.y - frame.middle.y), style)
        if isinstance(panel, TurnChart):
            draw_turn_chart(canvas, panel)
        else:
            draw_scene(canvas, panel)
        canvases.append(canvas)
        x = box.right + gutter
    letters = [f"{letter})" for letter in PANEL_LETTERS] if len(panels) > 1 else [""]
    bottom = -height
    for letter, panel, canvas in zip(letters, panels, canvases, strict=False):
        words = "\n".join(in_language(note.text) for note in panel.notes if not note.at)
        bottom = min(bottom, _caption(canvas, f"{letter} {words}".strip(), -height))
    foot = Canvas(Rect(0, bottom, width, 0), canvases[0].view, style)
    bottom = _caption(foot, "\n".join(map(in_language, figure.notes)), bottom)
    if style.true_scale:
        bottom = _ruler(foot, bottom)
    return _page([*canvases, foot], width, -bottom)


def with_caption(page: Page, words: str) -> Page:
    """The same page with a sentence under it."""
    canvas = Canvas(Rect(0, 0, page.width, page.height), page.view, page.style)
    canvas.shapes, canvas.labels = list(page.shapes), list(page.labels)
    below = -_caption(canvas, words, 0)
    return _page([canvas], page.width, page.height + below, lift=below)


def ground(panel: Panel) -> Rect:
    """The part of the table, in mm, that a panel has things on."""
    if isinstance(panel, TurnChart):
        return around([note.at for note in panel.notes if note.at] or [(0, 0)])
    points = [corner for piece in panel.pieces for corner in piece.unit.corners]
    points += [at for at in (panel.marker, *(note.at for note in panel.notes)) if at]
    return around(points or [(0, 0)])


def _fit(panels: Sequence[Panel], style: Style, room: float) -> tuple[float, list[Rect]]:
    """The largest scale at which the panels fit `room` side by side, and the frame that each then needs."""
    if style.true_scale:
        return POINTS_PER_MM, [_frame(panel, POINTS_PER_MM, style, 110 * POINTS_PER_MM) for panel in panels]
    grounds = [ground(panel) for panel in panels]
    across = max(math.fsum(box.width for box in grounds), 1)
    down = max(1, *(box.height for box in grounds))
    scale = min(room / across, TALLEST * room / down, LARGEST * max(1, room / 340))
    for attempt in range(12):  # labels keep their size as the scale changes, so close in on it
        frames = [_frame(panel, scale, style, room / len(panels)) for panel in panels]
        excess = math.fsum(frame.width for frame in frames) - room
        if excess <= 1e-6:
            return scale, frames
        scale = max(scale - excess / across, scale / 2) * (1 - 0.01 * attempt)
    raise InputError(_("The labels do not fit the figure's width. Make the figure wider or the labels smaller."))


def _frame(panel: Panel, scale: float, style: Style, share: float) -> Rect:
    """What a panel needs at a scale, found by drawing it on a canvas with no edges."""
    if isinstance(panel, TurnChart):
        if share < 22 * style.font_size:
            return Rect(0, 0, math.inf, 0)
        return Rect(0, -draw_turn_chart(Canvas(Rect(0, 0, share, 0), Transform(scale), style), panel), share, 0)
    units = Rect(*(scale * edge for edge in ground(panel)))
    canvas = Canvas(
        grown(units, 60 * style.font_size + units.right - units.left + units.top - units.bottom),
        Transform(scale),
        style,
    )
    draw_scene(canvas, panel)
    needed = list(grown(around(canvas.needed or [(0, 0)]), 0.8 * style.font_size).corners)
    for piece in panel.pieces:  # arc lines need some length to be seen as lines
        if needs(piece.show).room:
            needed += grown(around(canvas.view.to_page(piece.unit.corners)), 5 * style.font_size).corners
    return around(needed)


def _caption(canvas: Canvas, words: str, top: float) -> float:
    """Writes under `top`, across the canvas, and returns the new bottom."""
    if not words:
        return top
    wrap = (canvas.box.right - canvas.box.left) / canvas.em - 1
    height = canvas.measure(words, wrap)[2]
    return canvas.write(words, canvas.box.middle.x, top - 0.6 * canvas.em - height / 2, wrap).bottom - 0.4 * canvas.em


def _ruler(canvas: Canvas, top: float) -> float:
    left, y = canvas.box.middle.x - RULER * POINTS_PER_MM / 2, top - 2 * canvas.em
    lines = [[(left, y), (left + RULER * POINTS_PER_MM, y)]]
    for mm in range(RULER + 1):
        x = left + mm * POINTS_PER_MM
        lines.append([(x, y), (x, y + (8 if mm % 10 == 0 else 5.5 if mm % 5 == 0 else 3))])
    canvas.lines(lines, Ink(LINES, line=BLACK, width=0.35))
    return _caption(
        canvas, lettering("True scale: print at 100%, and this ruler measures {length} mm.", length=RULER), y
    )


def _page(canvases: Sequence[Canvas], width: float, height: float, lift: float | None = None) -> Page:
    up = height if lift is None else lift
    shapes, labels = [], list[Label]()
    for canvas in canvases:
        shapes += [Shape(path.transformed(Affine2D().translate(0, up)), ink) for path, ink in canvas.shapes]
        for each in canvas.labels:
            labels.append(each._replace(box=each.box._replace(bottom=each.box.bottom + up, top=each.box.top + up)))
    view = canvases[0].view
    return Page(
        width,
        height,
        shapes,
        labels,
        canvases[0].style,
        view._replace(y=view.y + up),
        sum(each.crowded for each in canvases),
    )
