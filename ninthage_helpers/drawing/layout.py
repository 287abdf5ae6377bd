"""From a figure to a page that fits it: one scale for all panels, and room for every label."""

import math
from collections.abc import Sequence

from matplotlib.transforms import Affine2D

from ..errors import InputError
from ..figures.figure import PANEL_LETTERS, Figure, Panel, in_language
from ..i18n import _, label
from ..rules.geometry import Box
from .marks import Label, Page, Shape, View, around, grown
from .panels import draw_panel
from .sheet import Sheet
from .style import BLACK, LINES, POINTS_PER_MM, Ink, Style
from .timeline import draw_timeline

LARGEST = 1.7  # pt to the mm at the usual width, so that a lone model is not drawn as large as a plate
TALLEST = 0.7  # of the page's width, for the units alone
RULER = 100  # mm


def lay_out(figure: Figure, style: Style) -> Page:
    em, panels = style.font_size, figure.panels
    width = (style.width or figure.width or (120 if len(panels) == 1 else 170)) * POINTS_PER_MM
    gutter = 1.5 * em
    room = width - gutter * (len(panels) - 1)
    scale, frames = _fit(panels, style, room)
    needed = math.fsum(frame.right - frame.left for frame in frames)  # sum() rounds differently from Python 3.12
    if style.true_scale:
        room = max(needed, RULER * POINTS_PER_MM + 4 * em - (width - room))
        width = room + gutter * (len(panels) - 1)
    # The page is built downwards from y = 0, and lifted when its height is known.
    height = max(frame.front - frame.rear for frame in frames)
    sheets, x = [], 0.0
    for panel, frame in zip(panels, frames, strict=True):
        box = Box(x, -height, x + frame.right - frame.left + (room - needed) / len(panels), 0)
        sheet = Sheet(box, View(scale, box.middle.x - frame.middle.x, box.middle.y - frame.middle.y), style)
        if panel.turns:
            draw_timeline(sheet, panel)
        else:
            draw_panel(sheet, panel)
        sheets.append(sheet)
        x = box.right + gutter
    letters = [f"{letter})" for letter in PANEL_LETTERS] if len(panels) > 1 else [""]
    bottom = -height
    for letter, panel, sheet in zip(letters, panels, sheets, strict=False):
        words = "\n".join(in_language(note.text) for note in panel.notes if not note.at)
        bottom = min(bottom, _caption(sheet, f"{letter} {words}".strip(), -height))
    foot = Sheet(Box(0, bottom, width, 0), sheets[0].view, style)
    bottom = _caption(foot, "\n".join(map(in_language, figure.notes)), bottom)
    if style.true_scale:
        bottom = _ruler(foot, bottom)
    return _page([*sheets, foot], width, -bottom)


def with_caption(page: Page, words: str) -> Page:
    """The same page with a sentence under it."""
    sheet = Sheet(Box(0, 0, page.width, page.height), page.view, page.style)
    sheet.shapes, sheet.labels = list(page.shapes), list(page.labels)
    below = -_caption(sheet, words, 0)
    return _page([sheet], page.width, page.height + below, lift=below)


def ground(panel: Panel) -> Box:
    """The part of the table, in mm, that a panel has things on."""
    points = [corner for piece in panel.pieces for corner in piece.unit.corners]
    points += [at for at in (panel.marker, *(note.at for note in panel.notes)) if at]
    return around(points or [(0, 0)])


def _fit(panels: Sequence[Panel], style: Style, room: float) -> tuple[float, list[Box]]:
    """The largest scale at which the panels fit `room` side by side, and the frame that each then needs."""
    if style.true_scale:
        return POINTS_PER_MM, [_frame(panel, POINTS_PER_MM, style, 110 * POINTS_PER_MM) for panel in panels]
    grounds = [ground(panel) for panel in panels]
    across = max(math.fsum(box.right - box.left for box in grounds), 1)
    down = max(1, *(box.front - box.rear for box in grounds))
    scale = min(room / across, TALLEST * room / down, LARGEST * max(1, room / 340))
    for attempt in range(12):  # labels keep their size as the scale changes, so close in on it
        frames = [_frame(panel, scale, style, room / len(panels)) for panel in panels]
        excess = math.fsum(frame.right - frame.left for frame in frames) - room
        if excess <= 1e-6:
            return scale, frames
        scale = max(scale - excess / across, scale / 2) * (1 - 0.01 * attempt)
    raise InputError(_("The labels do not fit the figure's width. Make the figure wider or the labels smaller."))


def _frame(panel: Panel, scale: float, style: Style, share: float) -> Box:
    """What a panel needs at a scale, found by drawing it on a sheet with no edges."""
    if panel.turns:
        if share < 22 * style.font_size:
            return Box(0, 0, math.inf, 0)
        return Box(0, -draw_timeline(Sheet(Box(0, 0, share, 0), View(scale), style), panel), share, 0)
    units = Box(*(scale * edge for edge in ground(panel)))
    sheet = Sheet(
        grown(units, 60 * style.font_size + units.right - units.left + units.front - units.rear), View(scale), style
    )
    draw_panel(sheet, panel)
    needed = list(grown(around(sheet.needed or [(0, 0)]), 0.8 * style.font_size).corners)
    for piece in panel.pieces:  # arc lines need some length to be seen as lines
        if {"arcs", "long_diagonals"} & set(piece.show):
            needed += grown(around(sheet.view.to_page(piece.unit.corners)), 5 * style.font_size).corners
    return around(needed)


def _caption(sheet: Sheet, words: str, top: float) -> float:
    """Writes under `top`, across the sheet, and returns the new bottom."""
    if not words:
        return top
    wrap = (sheet.box.right - sheet.box.left) / sheet.em - 1
    height = sheet.measure(words, wrap)[2]
    return sheet.write(words, sheet.box.middle.x, top - 0.6 * sheet.em - height / 2, wrap).rear - 0.4 * sheet.em


def _ruler(sheet: Sheet, top: float) -> float:
    left, y = sheet.box.middle.x - RULER * POINTS_PER_MM / 2, top - 2 * sheet.em
    lines = [[(left, y), (left + RULER * POINTS_PER_MM, y)]]
    for mm in range(RULER + 1):
        x = left + mm * POINTS_PER_MM
        lines.append([(x, y), (x, y + (8 if mm % 10 == 0 else 5.5 if mm % 5 == 0 else 3))])
    sheet.lines(lines, Ink(LINES, line=BLACK, width=0.35))
    return _caption(sheet, label("True scale: print at 100%, and this ruler measures {length} mm.", length=RULER), y)


def _page(sheets: Sequence[Sheet], width: float, height: float, lift: float | None = None) -> Page:
    up = height if lift is None else lift
    shapes, labels = [], list[Label]()
    for sheet in sheets:
        shapes += [Shape(path.transformed(Affine2D().translate(0, up)), ink) for path, ink in sheet.shapes]
        for each in sheet.labels:
            labels.append(each._replace(box=each.box._replace(rear=each.box.rear + up, front=each.box.front + up)))
    view = sheets[0].view
    return Page(
        width,
        height,
        shapes,
        labels,
        sheets[0].style,
        view._replace(y=view.y + up),
        sum(each.crowded for each in sheets),
    )
