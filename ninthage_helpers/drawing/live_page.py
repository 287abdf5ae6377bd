"""The page of a live picture. It has one size, so that nothing round it moves."""

from collections.abc import Iterable

import numpy as np

from ..figures.scene import Scene, TurnChart
from ..i18n import lettering
from ..rules.arcs import Arc
from ..rules.geometry import Point
from .canvas import Canvas
from .layers.unit_on_page import UnitOnPage
from .scene import draw_scene
from .shapes import Page, Rect, Transform, curve
from .style import BLACK, LABELS, LINES, MARKS, WHITE, Ink, Style
from .turn_chart import draw_turn_chart

STYLE, LARGE = Style(font_size=9), Style(font_size=6)
WIDTH, HEIGHT, FOOT = 360, 290, 18  # pt; the scale bar has the foot to itself
FIELD = Rect(0, FOOT, WIDTH, HEIGHT)
CHART_HEIGHT = 234 + FOOT
HANDLE_REACH, KNOB = 17, 6  # pt from the unit's rear to the middle of its handle; the handle's radius
BAR = 50  # pt: the most that the scale bar measures
LENGTHS = [mm * 10**power for power in range(5) for mm in (10, 15, 20, 25, 30, 40, 50, 60, 75)]  # and stands for


def scene_page(
    scene: Scene, view: Transform, knobs: Iterable[tuple[str, int | Point]] = (), is_large: bool = False
) -> Page:
    """Each knob has a name, and is a unit's handle or a ring on a point. A label gives way to things that move.

    A large picture has smaller labels, and may show only a part of its table.
    """
    canvas = Canvas(FIELD, view, LARGE if is_large else STYLE)
    canvas.only_clear = len(scene.pieces) > 1 or bool(scene.asks)
    for name, on in knobs:
        with canvas.drawing(name):
            if isinstance(on, int):
                _handle(UnitOnPage(canvas, scene, on))
            else:
                ring = curve(view.to_page(on), 4)
                canvas.area([ring], Ink(MARKS, WHITE, BLACK, 0.9))
                canvas.keep_clear(ring)
    draw_scene(canvas, scene)
    if is_large:  # and so under the field, where a caption may go, nothing must show
        canvas.area([Rect(0, -HEIGHT, WIDTH, FOOT).corners], Ink(LABELS, WHITE))
    _scale_bar(canvas)
    return Page(WIDTH, HEIGHT, canvas.shapes, canvas.labels, canvas.style, view, canvas.crowded)


def chart_page(chart: TurnChart) -> Page:
    """Tall enough for any edition, so that the switch moves nothing."""
    canvas = Canvas(Rect(0, 0, WIDTH, CHART_HEIGHT), Transform(1), STYLE)
    draw_turn_chart(canvas, chart)
    return Page(WIDTH, CHART_HEIGHT, canvas.shapes, canvas.labels, STYLE, canvas.view)


def _scale_bar(canvas: Canvas) -> None:
    scale = canvas.view.scale
    length = max((mm for mm in LENGTHS if mm * scale <= BAR + 1e-9), default=LENGTHS[0])
    left, right, y = 4, 4 + length * scale, FOOT / 2 - 3
    canvas.lines([[(left, y + 4), (left, y), (right, y), (right, y + 4)]], Ink(LABELS, line=BLACK, width=0.8), False)
    text = lettering("{length} mm", length=length)
    canvas.write(text, 9 + BAR + canvas.measure(text, 99, 0.9)[1] / 2, y + 2, size=0.9)


def _handle(drawn: UnitOnPage) -> None:
    """A knob on a stalk behind the unit, to turn it by."""
    if drawn.unit.base.is_round:
        return
    canvas, rear = drawn.canvas, drawn.side(Arc.REAR)
    knob = rear + drawn.outward[Arc.REAR] * HANDLE_REACH
    ring = curve(knob, KNOB)
    canvas.lines([[rear, knob]], Ink(LINES, line=drawn.line, width=0.9))
    canvas.area([ring], Ink(MARKS, WHITE, drawn.line, 0.9))
    canvas.keep_clear(ring)
    canvas.lines([curve(knob, 3, 80, 270)], Ink(MARKS, line=drawn.line, width=0.9), keep_clear=False)
    canvas.area([knob + np.array([(-0.8, 4.8), (2.2, 2.8), (-0.8, 1.2)])], Ink(MARKS, drawn.line))
