"""The page of a live picture. It holds still: one point stays put, and the scale changes only in steps."""

from ..figures.figure import Panel
from ..i18n import label
from ..rules.geometry import Box, Point
from .layout import ground
from .marks import Page, View, around, grown
from .panels import draw_panel
from .sheet import Sheet
from .style import BLACK, LINES, Ink, Style
from .timeline import draw_timeline

STYLE = Style(font_size=9)
WIDTH, HEIGHT, FOOT = 360, 290, 18  # pt; the scale bar has the foot to itself
TABLE = Box(0, FOOT, WIDTH, HEIGHT)
TIMELINE_HEIGHT = 212 + FOOT
BAR = 50  # pt
STEPS = [mm * 10**power for power in range(4) for mm in (25, 30, 40, 50, 75, 100, 150, 200)]  # what the bar stands for


class Stage:
    """Centres the first panel that it is given, and from then on keeps `pivot` at the same spot on the page.

    `also` is a second panel that the first view must hold.
    """

    def __init__(self, first: Panel, pivot: Point, also: Panel | None = None) -> None:
        has_arcs = any("arcs" in piece.show for piece in first.pieces)
        self._steps = STEPS[2 if has_arcs else 0 if also else 1 :]  # leave room for arcs, and for a unit to grow
        self._limit = Box(40, FOOT + 20, WIDTH - 40, HEIGHT - 20) if has_arcs else grown(TABLE, -6)
        panels = [first, also] if also else [first]
        self._pivot = around([corner for panel in panels for corner in ground(panel).corners]).middle
        self._spot = Point(TABLE.middle.x, TABLE.middle.y - 8)
        self.first_view = min(self.page(panel).view for panel in panels)
        self._pivot, self._spot = pivot, Point(*self.first_view.to_page(pivot).tolist())

    def page(self, panel: Panel, hold: View | None = None) -> Page:
        """The panel at the closest step that has room for it and its labels, or in the view to `hold`."""
        box, limit = ground(panel), self._limit
        views = [hold] if hold else [view for view in map(self._view, self._steps) if _within(box, view, limit)]
        best = None
        for view in views[:8] or [self._view(STEPS[-1])]:
            sheet = Sheet(TABLE, view, STYLE)
            draw_panel(sheet, panel)
            if not sheet.crowded and all(0 < x < WIDTH and FOOT < y < HEIGHT for x, y in sheet.needed):
                best = sheet
                break
            best = best or sheet
        assert best
        _scale_bar(best)
        return Page(WIDTH, HEIGHT, best.shapes, best.labels, STYLE, best.view)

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
