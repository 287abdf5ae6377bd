"""The page of the free table. It has the shape of a gaming table, with inches marked along two edges."""

import math
from dataclasses import replace

from ..i18n import number
from ..rules.geometry import INCH, Rect
from ..rules.ruling import Ruling
from ..scenes.scene import Scene
from .canvas import Canvas
from .live_page import STYLE, WIDTH, Knobs, draw_live
from .shapes import Page, Transform, around, grown
from .style import GREY, LABELS, WHITE, Ink

HEIGHT = 250  # pt
TABLE_FIELD = Rect(19, 16, WIDTH, HEIGHT)  # The rulers have the rest.
LEAST_FONT = 5  # pt
CLOSEST = 1.2  # pt to the mm
NUMBERED = (1, 2, 3, 6, 12, 24, 48, 120, 240, 480, 1200, 2400)  # A ruler has a number at every so many inches.


def table_page(scene: Scene, view: Transform, knobs: Knobs, pixels: float) -> Page:
    """Draw a scene with labels that are as high, on a picture so many pixels wide, as they are on a phone."""
    font_size = min(max(math.ceil(STYLE.font_size * WIDTH / pixels), LEAST_FONT), STYLE.font_size)
    canvas = Canvas(TABLE_FIELD, view, replace(STYLE, font_size=font_size))
    draw_live(canvas, scene, knobs)
    _rulers(canvas)
    return Page(WIDTH, HEIGHT, canvas.shapes, canvas.labels, canvas.style, view, canvas.crowded)


def showing(ground: Rect) -> Transform:
    """Return the view in which some ground fills the field."""
    scale = min(CLOSEST, TABLE_FIELD.width / ground.width, TABLE_FIELD.height / ground.height)
    (x, y), middle = TABLE_FIELD.middle, ground.middle
    return Transform(scale, x - scale * middle.x, y - scale * middle.y)


def closing_in(ruling: Ruling) -> Transform:
    """Return a view that is filled by the units of one ruling, with room round them for what it turns on."""
    corners = [at for unit in (*ruling.units, *ruling.stages) for at in unit.corners]
    return showing(grown(around(corners), (2 if len(ruling.units) > 1 else 3.5) * INCH))


def _rulers(canvas: Canvas) -> None:
    """Mark the inches from the table's left edge under the field, and those from its near edge beside it."""
    left, bottom, right, top = canvas.box
    # The lower margin also covers whatever is drawn below the field, where a caption may go.
    canvas.area([Rect(0, -4 * HEIGHT, WIDTH, bottom).corners, Rect(0, bottom, left, top).corners], Ink(LABELS, WHITE))
    pitch, origin = INCH * canvas.view.scale, canvas.view[1:]
    numbered = next((each for each in NUMBERED if each * pitch > 3.2 * canvas.em), NUMBERED[-1])
    every = 1 if pitch > 2 else numbered
    ticks = [[(left, top), (left, bottom), (right, bottom)]]
    for axis, (start, end) in enumerate(((left, right), (bottom, top))):
        first, last = (start - origin[axis]) / pitch / every, (end - origin[axis]) / pitch / every
        for inches in range(every * max(math.ceil(first), 0), every * math.floor(last) + 1, every):
            at, length = origin[axis] + inches * pitch, 1.5 if inches % numbered else 3
            ticks.append([(left, at), (left - length, at)] if axis else [(at, bottom), (at, bottom - length)])
            if not inches % numbered and at < end - canvas.em:
                text = number(inches) + ("" if axis else "″")
                _lines, width, height = canvas.measure(text, 99)
                x, y = (left - 4 - width / 2, at) if axis else (at, bottom - 2.5 - height / 2)
                canvas.write(text, x, y, colour=GREY)
    canvas.lines(ticks, Ink(LABELS, line=GREY, width=0.4), keep_clear=False)
