"""Drawing lines, shapes and notes."""

import math
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np
import shapely
from shapely.ops import substring

from ..figures.marks import Line, Note, Shape
from ..figures.scene import Scene
from ..figures.texts import Words, in_language, macro_of
from ..i18n import number
from ..rules.geometry import INCH
from . import style
from .canvas import Canvas, LabelWish, Spot
from .shapes import Points, curve
from .style import BLACK, LINES, MARKS, TABLETOP, TINTS, WHITE, Ink
from .symbols import draw_symbol

STROKES: dict[str, tuple[float, tuple[float, ...]]] = {  # width and dashes, in pt
    "none": (0, ()),
    "plain": (0.7, ()),
    "bold": (2, ()),
    "dashed": (0.7, (3, 2.2)),
    "dotted": (0.8, (0.8, 1.6)),
}


def course_of(line: Line, scene: Scene) -> Points:
    """The line on the table, with its bends."""
    points = np.array([scene.locate(place) for place in line.points], float)
    parts = [points[:1]]
    for start, end in pairwise(points):
        if math.dist(start, end):
            parts.append(bent(start, end, line.bend)[1:] if abs(line.bend) > 0.1 else end[None])
    return np.concatenate(parts)


def bent(start: Points, end: Points, degrees: float) -> Points:
    """The part of a circle that turns so far clockwise on its way."""
    dx, dy = (end - start) / 2
    middle = (start + end) / 2 + np.array((dy, -dx)) / math.tan(math.radians(degrees / 2))
    bearing = math.degrees(math.atan2(*(start - middle)))
    return np.asarray(middle + math.dist(start, middle) * curve((0, 0), 100, bearing, degrees) / 100)


def draw_line(canvas: Canvas, line: Line, scene: Scene) -> None:
    course = course_of(line, scene)
    text = in_language(line.text)
    if line.ends == "dimension":
        inches = as_inches(shapely.LineString(course).length / INCH)
        text = text.replace("{length}", inches) if text else inches
    colour = style.strong(line.colour)
    points = canvas.view.to_page(course)
    stroke(canvas, points, line.ends, line.style, colour)
    if text:
        label_line(canvas, points, text, colour, macro_of(line.text))


def as_inches(inches: float) -> str:
    return f"{number(inches, 2)}″"


def stroke(canvas: Canvas, points: Points, ends: str, look: str, colour: str) -> None:
    width, dashes = STROKES[look]
    path = shapely.LineString(points)
    if path.length < 0.01:  # too short to see, or to point anywhere
        return
    head = min(3.4 + 2.2 * width, 0.4 * path.length)
    first = head if ends in ("arrows", "dimension") else 0
    last = 0 if ends == "none" else head
    shaft = shapely.get_coordinates(substring(path, 0.8 * first, path.length - 0.8 * last))
    canvas.lines([shaft], Ink(LINES, line=colour, width=width, dashes=dashes))
    canvas.needed += list(points)
    for tip, neck, size in ((points[0], first, first), (points[-1], path.length - last, last)):
        if size:
            back = shapely.get_coordinates(path.interpolate(neck))[0] - tip
            across = np.array((back[1], -back[0]))
            outline = [tip, tip + back + 0.4 * across, tip + back - 0.4 * across]
            canvas.area([outline], Ink(LINES, colour))
            canvas.keep_clear(outline)
            if ends == "dimension":
                canvas.lines([[tip + 0.6 * across, tip - 0.6 * across]], Ink(LINES, line=colour, width=0.5))


def label_line(canvas: Canvas, points: Points, text: str, colour: str, macro: str = "") -> None:
    path = shapely.LineString(points)
    middle = shapely.get_coordinates(path.interpolate(0.5, normalized=True))[0]

    def spots() -> Iterator[Spot]:
        for gap in (0.35, 0.9, 1.8):
            for share in (0.5, 0.35, 0.65, 0.2, 0.8):
                before, after = shapely.get_coordinates(path.interpolate([share - 0.01, share + 0.01], normalized=True))
                dx, dy = (after - before) / (math.dist(before, after) or 1)
                for side in (1, -1):
                    yield (before + after) / 2, (side * dy, -side * dx), gap * canvas.em

    anywhere = chain(spots(), canvas.beside(middle, (1, 2, 3.5, 5, 7)))
    canvas.ask(LabelWish(text, anywhere, turn=0.7, colour=colour, wrap=9, points_at=middle, along=path, macro=macro))


def draw_shape(canvas: Canvas, shape: Shape, scene: Scene) -> None:
    ground = scene.outline(shape)
    fill, line = style.troops(shape.colour or "grey")
    width, dashes = STROKES[shape.style]
    if shape.table:
        ink = Ink(TABLETOP, fill if shape.colour else style.CLOTH, BLACK, 1)
    else:
        ink = Ink(TINTS, fill, line if width else None, width, dashes, opacity=0.5)
    for outline in canvas.region(ground, ink):
        canvas.needed += list(outline)
        if width:
            canvas.keep_off(outline)
    if not ground.is_empty:
        label_ground(canvas, ground, shape.text, line)


def label_ground(
    canvas: Canvas,
    ground: shapely.geometry.base.BaseGeometry,
    words: Words,
    colour: str,
    is_solid: bool = False,
    is_patterned: bool = False,
) -> None:
    """Inside it where there is room, or else beside it, with a line to it."""
    outline = shapely.transform(ground, canvas.view.to_page)
    if not words or not canvas.shows(outline):
        return
    left, bottom, right, top = outline.bounds
    middle = shapely.get_coordinates(
        outline.centroid if outline.contains(outline.centroid) else outline.point_on_surface()
    )[0]
    grid = [
        (left + (right - left) * x / 10, bottom + (top - bottom) * y / 10) for x in range(1, 10) for y in range(1, 10)
    ]
    inside = [
        middle,
        *sorted((at for at in grid if shapely.contains_xy(outline, *at)), key=lambda at: math.dist(at, middle)),
    ]
    rim = [((left + right) / 2, top), ((left + right) / 2, bottom), (right, middle[1]), (left, middle[1])]
    ways = [(0, 1), (0, -1), (1, 0), (-1, 0)]
    spots: list[Spot] = [(at, (0, 0), 0) for at in inside]
    spots += [(at, way, gap * canvas.em) for gap in (0.4, 1.2, 2.5, 4) for at, way in zip(rim, ways, strict=True)]
    wish = LabelWish(
        in_language(words), spots, 1.5, colour, wrap=11, points_at=middle, along=outline, macro=macro_of(words)
    )
    wish.stands_on, wish.is_backed = outline if is_solid else None, is_patterned
    canvas.ask(wish)


def draw_note(canvas: Canvas, note: Note, at: Points) -> None:
    text, colour, macro = in_language(note.text).strip(), style.strong(note.colour), macro_of(note.text)
    if len(text) == 1 and note.symbol == "dot":  # a letter stands on its point, in a ring
        canvas.area([curve(at, 0.68 * canvas.em)], Ink(MARKS, WHITE, colour, 0.7))
        canvas.write(text, at[0], at[1], size=0.9, colour=colour, bold=True, macro=macro)
        return
    draw_symbol(canvas, note.symbol, at, canvas.em, note.colour and colour)
    if note.symbol not in ("dot", "none"):  # one that covers another is as bad as a label that does
        canvas.crowded += any(abs(at - other).max() < 1.8 * canvas.em for other in canvas.symbols)
        canvas.symbols.append(at)
    wish = LabelWish(text, canvas.beside(at, (0.5, 1.5, 3, 5, 8)), 0, colour, wrap=12, over_bases=True, macro=macro)
    if note.symbol == "dot":
        wish.points_at = at
    elif note.symbol == "none":  # the words alone, on the point if they can be
        wish.spots = [(at, (0, 0), 0), *canvas.beside(at, (0, 0.7, 1.5, 3))]
    else:
        wish.spots = [(at, way, gap * canvas.em) for gap in (1.3, 2, 3) for way in ((1, 0), (0, -1), (-1, 0), (0, 1))]
    canvas.ask(wish)
