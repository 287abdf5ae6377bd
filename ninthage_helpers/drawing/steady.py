"""The page of a live picture. It holds still: one point stays put, and the scale changes only in steps."""

from collections.abc import Iterable
from itertools import chain, islice

import numpy as np

from ..figures.scene import Scene, TurnChart
from ..i18n import lettering
from ..rules.arcs import Arc
from ..rules.geometry import Point
from .canvas import Canvas
from .layers.unit_on_page import UnitOnPage
from .layout import ground
from .scene import draw_scene
from .shapes import Page, Rect, Transform, around, curve, grown
from .style import BLACK, LINES, MARKS, WHITE, Ink, Style
from .turn_chart import draw_turn_chart

STYLE = Style(font_size=9)
WIDTH, HEIGHT, FOOT = 360, 290, 18  # pt; the scale bar has the foot to itself
FIELD = Rect(0, FOOT, WIDTH, HEIGHT)
CHART_HEIGHT = 212 + FOOT
HANDLE_REACH = 17  # pt behind the unit
BAR = 50  # pt
STEPS = [mm * 10**power for power in range(4) for mm in (25, 30, 40, 50, 75, 100, 150, 200)]  # what the bar stands for


class SteadyPage:
    """Centres the first scene that it is given, and from then on keeps `pivot` at the same spot on the page.

    `also` is a second scene that the first view must hold. `aside` shifts the view right, in points.
    """

    def __init__(self, first: Scene, pivot: Point, also: Scene | None = None, aside: float = 0) -> None:
        has_arcs = any("arcs" in piece.show for piece in first.pieces)
        # Where units move about, a label gives way to them; elsewhere the view steps back to make room for it.
        self._roaming = len(first.pieces) > 1 and not also
        closest = 50 if self._roaming else 40 if has_arcs else 25 if also else 30  # room to move, for arcs, or to grow
        self._steps = STEPS[STEPS.index(closest) :]
        self._limit = grown(FIELD, -6)
        self._unit_limit = (
            Rect(40, FOOT + 20, WIDTH - 40, HEIGHT - 20) if has_arcs and not self._roaming else self._limit
        )
        scenes = [first, also] if also else [first]
        self._pivot = around([corner for scene in scenes for corner in ground(scene).corners]).middle
        self._spot = Point(FIELD.middle.x + aside, FIELD.middle.y - 8)
        self.first_view = min(self.page(scene).view for scene in scenes)
        self._pivot, self._spot = pivot, Point(*self.first_view.to_page(pivot).tolist())

    def page(self, scene: Scene, hold: Transform | None = None, handles: Iterable[int] = ()) -> Page:
        """The scene at the closest step that has room for it, or in the view to `hold`. Some units get handles."""
        everything, units = ground(scene), ground(Scene(scene.pieces))
        fitting = (
            view
            for view in map(self._view, self._steps)
            if self._limit.holds(view.rect_to_page(everything)) and self._unit_limit.holds(view.rect_to_page(units))
        )
        canvas = None
        for view in [hold] if hold else islice(chain(fitting, [self._view(STEPS[-1])]), 8):
            canvas = Canvas(FIELD, view, STYLE)
            canvas.only_clear = self._roaming
            for index in handles:
                _handle(UnitOnPage(canvas, scene, index))
            draw_scene(canvas, scene)
            whole = all(0 < x < WIDTH and FOOT < y < HEIGHT for x, y in canvas.needed)
            if self._roaming or (whole and not canvas.crowded):
                break
        assert canvas
        _scale_bar(canvas)
        return Page(WIDTH, HEIGHT, canvas.shapes, canvas.labels, STYLE, canvas.view)

    def _view(self, step: int) -> Transform:
        scale = BAR / step
        return Transform(scale, self._spot.x - scale * self._pivot.x, self._spot.y - scale * self._pivot.y)


def chart_page(chart: TurnChart) -> Page:
    """Tall enough for either edition, so that the switch moves nothing."""
    canvas = Canvas(Rect(0, 0, WIDTH, CHART_HEIGHT), Transform(1), STYLE)
    draw_turn_chart(canvas, chart)
    return Page(WIDTH, CHART_HEIGHT, canvas.shapes, canvas.labels, STYLE, canvas.view)


def kept_in_view(view: Transform, point: Point, half_width: float = 0, half_depth: float = 0) -> Point:
    """The nearest place, in mm, where a thing that is dragged stays in the picture."""
    left, bottom, right, top = view.rect_to_table(grown(FIELD, -8))
    x = min(max(point.x, left + half_width), right - half_width)
    y = min(max(point.y, bottom + half_depth), top - half_depth)
    return Point(x, y)


def _scale_bar(canvas: Canvas) -> None:
    left, right, y = 4, 4 + BAR, FOOT / 2 - 3
    canvas.lines([[(left, y + 4), (left, y), (right, y), (right, y + 4)]], Ink(LINES, line=BLACK, width=0.8), False)
    text = lettering("{length} mm", length=BAR / canvas.view.scale)
    canvas.write(text, right + 5 + canvas.measure(text, 99, 0.9)[1] / 2, y + 2, size=0.9)


def _handle(drawn: UnitOnPage) -> None:
    """A knob on a stalk behind the unit, to turn it by."""
    if not drawn.unit.base.is_round:
        rear = drawn.side(Arc.REAR)
        knob = rear + drawn.outward[Arc.REAR] * HANDLE_REACH
        drawn.canvas.lines([[rear, knob]], Ink(LINES, line=drawn.line, width=0.9))
        drawn.canvas.area([ring := curve(knob, 6)], Ink(MARKS, WHITE, drawn.line, 0.9))
        drawn.canvas.keep_clear(ring)
        drawn.canvas.lines([curve(knob, 3, 80, 270)], Ink(MARKS, line=drawn.line, width=0.9), keep_clear=False)
        drawn.canvas.area([knob + np.array([(-0.8, 4.8), (2.2, 2.8), (-0.8, 1.2)])], Ink(MARKS, drawn.line))
