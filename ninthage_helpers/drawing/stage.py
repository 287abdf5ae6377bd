"""The page of a live picture. It holds still: one point stays put, and the scale changes only in steps."""

from collections.abc import Iterable
from itertools import chain, islice

import numpy as np

from ..figures.figure import Panel
from ..i18n import label
from ..rules.arcs import Arc
from ..rules.geometry import Box, Point
from .layers import Pen
from .layout import ground
from .marks import Page, View, around, curve, grown
from .panels import draw_panel
from .sheet import Sheet
from .style import BLACK, LINES, MARKS, WHITE, Ink, Style
from .timeline import draw_timeline

STYLE = Style(font_size=9)
WIDTH, HEIGHT, FOOT = 360, 290, 18  # pt; the scale bar has the foot to itself
TABLE = Box(0, FOOT, WIDTH, HEIGHT)
TIMELINE_HEIGHT = 212 + FOOT
HANDLE_REACH = 17  # pt behind the unit
BAR = 50  # pt
STEPS = [mm * 10**power for power in range(4) for mm in (25, 30, 40, 50, 75, 100, 150, 200)]  # what the bar stands for


class Stage:
    """Centres the first panel that it is given, and from then on keeps `pivot` at the same spot on the page.

    `also` is a second panel that the first view must hold. `aside` shifts the view right, in points.
    """

    def __init__(self, first: Panel, pivot: Point, also: Panel | None = None, aside: float = 0) -> None:
        has_arcs = any("arcs" in piece.show for piece in first.pieces)
        # Where units move about, a label gives way to them; elsewhere the view steps back to make room for it.
        self._roaming = len(first.pieces) > 1 and not also
        closest = 50 if self._roaming else 40 if has_arcs else 25 if also else 30  # room to move, for arcs, or to grow
        self._steps = STEPS[STEPS.index(closest) :]
        self._limit = grown(TABLE, -6)
        self._unit_limit = (
            Box(40, FOOT + 20, WIDTH - 40, HEIGHT - 20) if has_arcs and not self._roaming else self._limit
        )
        panels = [first, also] if also else [first]
        self._pivot = around([corner for panel in panels for corner in ground(panel).corners]).middle
        self._spot = Point(TABLE.middle.x + aside, TABLE.middle.y - 8)
        self.first_view = min(self.page(panel).view for panel in panels)
        self._pivot, self._spot = pivot, Point(*self.first_view.to_page(pivot).tolist())

    def page(self, panel: Panel, hold: View | None = None, handles: Iterable[int] = ()) -> Page:
        """The panel at the closest step that has room for it, or in the view to `hold`. Some units get handles."""
        everything, units = ground(panel), ground(Panel(panel.pieces))
        fitting = (
            view
            for view in map(self._view, self._steps)
            if _within(everything, view, self._limit) and _within(units, view, self._unit_limit)
        )
        sheet = None
        for view in [hold] if hold else islice(chain(fitting, [self._view(STEPS[-1])]), 8):
            sheet = Sheet(TABLE, view, STYLE)
            sheet.only_clear = self._roaming
            for index in handles:
                _handle(Pen(sheet, panel, index))
            draw_panel(sheet, panel)
            whole = all(0 < x < WIDTH and FOOT < y < HEIGHT for x, y in sheet.needed)
            if self._roaming or (whole and not sheet.crowded):
                break
        assert sheet
        _scale_bar(sheet)
        return Page(WIDTH, HEIGHT, sheet.shapes, sheet.labels, STYLE, sheet.view)

    def kept_on(self, view: View, point: Point, half_width: float = 0, half_depth: float = 0) -> Point:
        """The nearest place, in mm, where a thing that is dragged stays in the picture."""
        (left, rear), (right, front) = view.to_table(grown(self._limit, -2).corners[3:0:-2]).tolist()
        x, y = (
            min(max(point.x, left + half_width), right - half_width),
            min(max(point.y, rear + half_depth), front - half_depth),
        )
        return Point(x, y)

    def _view(self, step: int) -> View:
        scale = BAR / step
        return View(scale, self._spot.x - scale * self._pivot.x, self._spot.y - scale * self._pivot.y)


def timeline_page(panel: Panel) -> Page:
    """Tall enough for either edition, so that the switch moves nothing."""
    sheet = Sheet(Box(0, 0, WIDTH, TIMELINE_HEIGHT), View(1), STYLE)
    draw_timeline(sheet, panel)
    return Page(WIDTH, TIMELINE_HEIGHT, sheet.shapes, sheet.labels, STYLE, sheet.view)


def _within(box: Box, view: View, limit: Box) -> bool:
    across = limit.left <= box.left * view.scale + view.x and box.right * view.scale + view.x <= limit.right
    return across and limit.rear <= box.rear * view.scale + view.y and box.front * view.scale + view.y <= limit.front


def _scale_bar(sheet: Sheet) -> None:
    left, right, y = 4, 4 + BAR, FOOT / 2 - 3
    sheet.lines([[(left, y + 4), (left, y), (right, y), (right, y + 4)]], Ink(LINES, line=BLACK, width=0.8), False)
    text = label("{length} mm", length=BAR / sheet.view.scale)
    sheet.write(text, right + 5 + sheet.measure(text, 99, 0.9)[1] / 2, y + 2, size=0.9)


def _handle(pen: Pen) -> None:
    """A knob on a stalk behind the unit, to turn it by."""
    if not pen.unit.base.is_round:
        rear = pen.side(Arc.REAR)
        knob = rear + pen.outward[Arc.REAR] * HANDLE_REACH
        pen.sheet.lines([[rear, knob]], Ink(LINES, line=pen.line, width=0.9))
        pen.sheet.area([ring := curve(knob, 6)], Ink(MARKS, WHITE, pen.line, 0.9))
        pen.sheet.keep_clear(ring)
        pen.sheet.lines([curve(knob, 3, 80, 270)], Ink(MARKS, line=pen.line, width=0.9), keep_clear=False)
        pen.sheet.area([knob + np.array([(-0.8, 4.8), (2.2, 2.8), (-0.8, 1.2)])], Ink(MARKS, pen.line))
