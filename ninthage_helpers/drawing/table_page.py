"""The page of the free table. It has the shape of a gaming table, with inches marked along two edges."""

import math
from dataclasses import replace

from matplotlib.path import Path

from ..i18n import number
from ..rules import INCH, Rect
from ..rulings import Ruling
from ..scenes import Scene
from .canvas import Canvas
from .live_page import STYLE, WIDTH, Knobs, draw_live, view_at
from .scene import draw_things
from .shapes import InkedPath, Page, Transform, around, grown
from .style import GREY, LABELS, WHITE, Ink

HEIGHT = 250  # pt
TABLE_FIELD = Rect(19, 16, WIDTH, HEIGHT)  # The rulers have the rest.
LEAST_FONT = 5  # pt
CLOSEST = 1.2  # pt to the mm
NUMBERED = (1, 2, 3, 6, 12, 24, 48, 120, 240, 480, 1200, 2400)  # A ruler has a number at every so many inches.


class Backdrop:
    """This is a canvas with the rulers and the things that stand still, on which each step of a drag is drawn."""

    def __init__(self, scene: Scene, view: Transform, pixels: float, dragged: int | None = None) -> None:
        """Size the labels to be as high, on a picture so many pixels wide, as they are on a phone."""
        font_size = min(max(math.ceil(STYLE.font_size * WIDTH / pixels), LEAST_FONT), STYLE.font_size)
        self.canvas = canvas = Canvas(TABLE_FIELD, view, replace(STYLE, font_size=font_size))
        every = set(range(len(scene.pieces) + len(scene.terrain)))
        asked = {index for question in scene.questions for index in question.pieces}
        layered = {index for index, piece in enumerate(scene.pieces) if piece.show}
        self.changing = every if dragged is None else {dragged, *asked, *layered}
        canvas.only_clear = True
        draw_things(canvas, scene, every - self.changing)
        canvas.place_labels()
        canvas.shapes = _joined(canvas.shapes)
        self.rulers = Canvas(TABLE_FIELD, view, canvas.style)
        _rulers(self.rulers)

    def page(self, scene: Scene, knobs: Knobs) -> Page:
        canvas = self.canvas.copy()
        draw_live(canvas, scene, knobs, self.changing)
        shapes, labels = canvas.shapes + self.rulers.shapes, canvas.labels + self.rulers.labels
        return Page(WIDTH, HEIGHT, shapes, labels, canvas.style, canvas.view, canvas.crowded)


def _joined(shapes: list[InkedPath]) -> list[InkedPath]:
    """Join the shapes of each ink into one, which is far quicker to paint and to show."""
    by_ink: dict[Ink, list[Path]] = {}
    for shape in shapes:
        by_ink.setdefault(shape.ink, []).append(shape.path)
    return [InkedPath(Path.make_compound_path(*paths), ink) for ink, paths in by_ink.items()]


def showing(ground: Rect) -> Transform:
    """Return the view in which some ground fills the field."""
    scale = min(CLOSEST, TABLE_FIELD.width / ground.width, TABLE_FIELD.height / ground.height)
    return view_at(scale, ground.middle, TABLE_FIELD.middle)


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
            if not inches % numbered and start + axis * canvas.em / 2 <= at < end - canvas.em:
                text = number(inches) + ("" if axis else "″")
                _lines, width, height = canvas.measure(text, 99)
                x, y = (left - 4 - width / 2, at) if axis else (at, bottom - 2.5 - height / 2)
                canvas.write(text, x, y, colour=GREY)
    canvas.lines(ticks, Ink(LABELS, line=GREY, width=0.4), keep_clear=False)
