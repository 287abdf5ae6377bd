"""The layer that shows cover."""

import shapely

from ...rules.cover import Cover, Shot
from ...rules.obscuring import obscured_part
from .. import style
from ..canvas import Canvas
from ..style import BLACK, GREY, LINES, MARKS, RED, TINTS, WHITE, Ink
from .unit_on_page import UnitOnPage

RESULTS = {  # the fill of a model's base, what is written on it, and in which colour
    "none": (WHITE, "0", BLACK),
    "soft": ("#c9ccd0", "−1", BLACK),
    "hard": ("#4a5057", "−2", WHITE),
}


def cover(drawn: UnitOnPage) -> None:
    """Each shooter's result, and for one of them its point, the shadows, and the part of this unit that is obscured."""
    for index, ruling in drawn.rulings(Cover).items():
        shooters = UnitOnPage(drawn.canvas, drawn.scene, index)
        with drawn.canvas.drawing(shooters.part):
            _results(shooters, ruling)
        if ruling.marked:
            _shot(drawn.canvas, ruling.marked)


def _results(shooters: UnitOnPage, ruling: Cover) -> None:
    canvas = shooters.canvas
    for degree, (fill, text, colour) in RESULTS.items():
        bases = [shooters.base_of(model) for model, found in ruling.models.items() if found == degree]
        canvas.area([shapely.get_coordinates(base)[:-1] for base in bases], Ink(LINES, fill, shooters.line))
        for base in bases:
            size = min(0.9, 0.55 * base.area**0.5 / canvas.em)
            if size > 0.5:
                canvas.write(text, base.centroid.x, base.centroid.y, size=size, colour=colour)


def _shot(canvas: Canvas, shot: Shot) -> None:
    eye, to_page = canvas.view.to_page(shot.point), canvas.view.to_page
    wedge = shapely.union(shot.tested, shapely.Point(shot.point)).convex_hull
    if wedge.area:
        canvas.region(wedge, Ink(TINTS, style.LIGHT))
        canvas.region(obscured_part(wedge, shot.point, shot.things), Ink(TINTS, style.SHADOW))
    if shot.tested.area:
        canvas.region(shot.obscured, Ink(LINES, RED, RED, 0.8, opacity=0.55))
    elif shot.tested.length:
        hidden = [to_page(part.coords) for part in shapely.get_parts(shot.obscured) if part.length]
        canvas.lines([to_page(shapely.get_coordinates(shot.tested))], Ink(LINES, line=BLACK, width=1.6))
        canvas.lines(hidden, Ink(LINES, line=RED, width=4.5))
    else:
        for point in shapely.get_parts(shot.tested):
            is_hidden, end = shot.obscured.intersects(point), to_page(point.coords[0])
            colour, dashes = (RED, (3, 2)) if is_hidden else (GREY, ())
            canvas.lines([[eye, end]], Ink(MARKS, line=colour, width=1, dashes=dashes))
            canvas.dot(end, colour, 0.28)
    canvas.dot(eye, RED, 0.36)
