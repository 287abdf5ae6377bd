"""Drawing what a scene has beside its units: lines, shapes, notes, symbols and terrain."""

import math
from collections.abc import Iterator
from itertools import chain, pairwise, product

import numpy as np
import shapely
from shapely.ops import substring

from ..i18n import number, translation
from ..rules import INCH, Rect
from ..rulings import INCH_TOLERANCE, Cause, Geometry
from ..scenes import Line, Note, Scene, Shape, TerrainPiece, Words, in_language, macro_of
from ..words import inches_beside
from . import style
from .canvas import Canvas, PendingLabel, Spot
from .shapes import XY, Points, curve, point_in, rounded
from .style import BLACK, GREEN, GREY, GROUND, LABELS, LINES, MARKS, RED, TABLETOP, TINTS, WHITE, Ink

STROKES: dict[str, tuple[float, tuple[float, ...]]] = {  # width and dashes, in pt
    "none": (0, ()),
    "plain": (0.7, ()),
    "bold": (2, ()),
    "dashed": (0.7, (3, 2.2)),
    "dotted": (0.8, (0.8, 1.6)),
}


def course_of(line: Line, scene: Scene) -> Points:
    """Return the points of a line on the table, with its bends."""
    points = np.array([scene.locate(place) for place in line.points], float)
    parts = [points[:1]]
    for start, end in pairwise(points):
        if math.dist(start, end):
            parts.append(bent(start, end, line.bend)[1:] if abs(line.bend) > 0.1 else end[None])
    return np.concatenate(parts)


def bent(start: Points, end: Points, degrees: float) -> Points:
    """Return the part of a circle from `start` to `end` that turns so many degrees clockwise on its way."""
    dx, dy = (end - start) / 2
    middle = (start + end) / 2 + np.array((dy, -dx)) / math.tan(math.radians(degrees / 2))
    bearing = math.degrees(math.atan2(*(start - middle)))
    return np.asarray(middle + math.dist(start, middle) * curve((0, 0), 100, bearing, degrees) / 100)


def draw_line(canvas: Canvas, line: Line, scene: Scene) -> None:
    course = course_of(line, scene)
    text = in_language(line.text)
    if line.ends == "dimension":
        inches = format_inches(shapely.LineString(course).length / INCH)
        text = text.replace("{length}", inches) if text else inches
    colour, points = style.strong(line.colour), canvas.view.to_page(course)
    stroke(canvas, points, line.ends, line.style, colour)
    if text:
        label_line(canvas, points, text, colour, macro_of(line.text))


def format_inches(inches: float) -> str:
    return f"{number(inches, 2)}″"


def against_its_limit(cause: Cause) -> str:
    """Write the inches that a cause has measured beside its limit, as 9.2″ > 8″."""
    sign = ">" if cause.number > cause.limit + INCH_TOLERANCE else "≤"
    return "\N{NO-BREAK SPACE}".join([f"{inches_beside(cause.number, cause.limit)}″", sign, format_inches(cause.limit)])


def cross_out(canvas: Canvas, at: XY, why: str = "") -> None:
    """Put a red cross on the point of the table at which something is stopped, and say why beside it."""
    middle = canvas.view.to_page(at)
    canvas.area([middle + 0.72 * canvas.em * CROSS], Ink(LABELS, RED, WHITE, 0.8))
    canvas.keep_clear(middle + 0.7 * canvas.em * np.array(_CORNERS)[[0, 2, 1, 3]])
    say(canvas, why, at, RED)


def remark(message: str, **values: object) -> str:
    """Translate a word that explains a ruling's picture. A language file need not have it."""
    return translation(message, required=False).format(**values)


def is_explained(scene: Scene) -> bool:
    """Tell whether a picture says in words what its marks mean: it shows one ruling's cause, and has no caption."""
    return shows_a_cause(scene) and all(note.at for note in scene.notes)


def shows_a_cause(scene: Scene) -> bool:
    return len(scene.questions) == 1 and "cause" in scene.pieces[scene.questions[0].pieces[0]].show


def say(canvas: Canvas, text: str, on_table: XY, colour: str, is_a_detail: bool = False) -> PendingLabel:
    """Write a word beside a point of the table. A detail is not bold, comes last, and always has a pointer."""
    at, turn = canvas.view.to_page(on_table), 0.95 if is_a_detail else 0.4
    spots = canvas.beside(at, (0.9, 1.5, 2.3, 3.2, 4.5, 6, 8)[is_a_detail:])
    label = canvas.add_label(text, spots, turn, colour, wrap=_wrap(text), points_at=at, is_backed=True)
    label.bold = label.is_needed = not is_a_detail
    return label


def _wrap(text: str) -> float:
    return 15 if "\n" in text else 9  # A text of several lines is broken already.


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
            canvas.mark([tip, tip + back + 0.4 * across, tip + back - 0.4 * across], Ink(LINES, colour))
            if ends == "dimension":
                canvas.lines([[tip + 0.6 * across, tip - 0.6 * across]], Ink(LINES, line=colour, width=0.5))


def label_line(canvas: Canvas, points: Points, text: str, colour: str, macro: str = "") -> PendingLabel:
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
    return canvas.add_label(text, anywhere, 0.7, colour, wrap=_wrap(text), points_at=middle, along=path, macro=macro)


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
    if shape.table and is_explained(scene):
        edges = shapely.clip_by_rect(shapely.transform(ground.boundary, canvas.view.to_page), *canvas.box)
        for edge in shapely.get_parts(edges):
            canvas.lines([shapely.get_coordinates(edge)], Ink(GROUND, line=BLACK, width=1))  # over the arcs' tints
            label_line(canvas, shapely.get_coordinates(edge), remark("table edge"), GREY).turn = 1.3
    if not ground.is_empty:
        label_ground(canvas, ground, shape.text, line)


def label_ground(canvas: Canvas, ground: Geometry, words: Words, colour: str, is_solid: bool | None = None) -> None:
    """Label some ground: inside it where there is room, or else beside it. Terrain says whether it `is_solid`."""
    outline = shapely.transform(ground, canvas.view.to_page)
    if not words or not canvas.shows(outline):
        return
    left, bottom, right, top = outline.bounds
    middle = point_in(outline.centroid if outline.contains(outline.centroid) else outline)
    xs, ys = ([low + (high - low) * n / 10 for n in range(1, 10)] for low, high in ((left, right), (bottom, top)))
    grid: list[XY] = [middle, *sorted(product(xs, ys), key=lambda at: math.dist(at, middle))]
    spots: list[Spot] = [(at, (0, 0), 0) for at in grid if shapely.contains_xy(outline, *at)]
    rim = [((left + right) / 2, top), ((left + right) / 2, bottom), (right, middle[1]), (left, middle[1])]
    ways = [(0, 1), (0, -1), (1, 0), (-1, 0)]
    spots += [(at, way, gap * canvas.em) for gap in (0.4, 1.2, 2.5, 4) for at, way in zip(rim, ways, strict=True)]
    label = canvas.add_label(in_language(words), spots, 1.5, colour, wrap=11, points_at=middle, along=outline)
    label.macro, label.stands_on, label.is_backed = macro_of(words), outline if is_solid else None, is_solid is False


def draw_note(canvas: Canvas, note: Note, at: Points) -> None:
    text, colour, macro = in_language(note.text).strip(), style.strong(note.colour), macro_of(note.text)
    if len(text) == 1 and note.symbol == "dot":  # a letter stands on its point, in a ring
        canvas.area([curve(at, 0.68 * canvas.em)], Ink(MARKS, WHITE, colour, 0.7))
        canvas.write(text, at[0], at[1], size=0.9, colour=colour, bold=True, macro=macro)
        return
    draw_symbol(canvas, note.symbol, at, canvas.em, note.colour and colour)
    label = canvas.add_label(text, (), 0, colour, wrap=12, over_bases=True, macro=macro)
    if note.symbol == "dot":
        label.spots, label.points_at = canvas.beside(at, (0.5, 1.5, 3, 5, 8)), at
    elif note.symbol == "none":  # the words alone, on the point if they can be
        label.spots = [(at, (0, 0), 0), *canvas.beside(at, (0, 0.7, 1.5, 3))]
    else:  # A symbol that covers another is as bad as a label that does.
        canvas.crowded += any(abs(at - other).max() < 1.8 * canvas.em for other in canvas.symbols)
        canvas.symbols.append(at)
        label.spots = canvas.beside(at, (1.3, 2, 3), ((1, 0), (0, -1), (-1, 0), (0, 1)))


_CORNERS = [(-1, 1), (1, -1), (1, 1), (-1, -1)]
_PAIRS = [*_CORNERS, (-1, 0), (1, 0)]  # A die has so many of these pips, and an odd one in its middle.
PIPS = {f"die_{n}": _PAIRS[: n - n % 2] + [(0, 0)] * (n % 2) for n in range(1, 7)}
TICK = np.array([(-1, 0.05), (-0.72, 0.33), (-0.33, -0.1), (0.72, 0.95), (1, 0.67), (-0.33, -0.7)])
ARM = np.array([(0, 0.27), (0.62, 0.89), (0.89, 0.62)])
CROSS = np.concatenate([ARM @ np.linalg.matrix_power([[0, -1], [1, 0]], turn) for turn in range(4)])
BURST = np.array([curve((0, 0), 0.5 if n % 2 else 1, 22.5 * n, 1)[0] for n in range(16)])


def draw_symbol(canvas: Canvas, symbol: str, at: Points, radius: float, colour: str | None = None) -> None:
    square, ink = Rect.about(at[0], at[1], 2 * radius, 2 * radius), colour or BLACK
    if symbol == "dot":
        canvas.dot(at, ink)
    elif symbol in PIPS:
        canvas.area([rounded(square, 0.3 * radius)], Ink(MARKS, WHITE, ink, 0.7))
        canvas.area([curve(at + 0.5 * radius * np.array(pip), 0.17 * radius) for pip in PIPS[symbol]], Ink(MARKS, ink))
    elif symbol == "casualty":  # a struck-out ring
        canvas.area([curve(at, 0.9 * radius)], Ink(MARKS, WHITE, ink, 0.7))
        canvas.area([at + 0.62 * radius * CROSS], Ink(MARKS, ink))
    elif symbol != "none":
        outline, usual = {"tick": (TICK, GREEN), "cross": (CROSS, RED), "hit": (BURST, RED)}[symbol]
        canvas.area([at + radius * outline], Ink(MARKS, colour or usual, WHITE, 0.4))
    if symbol not in ("dot", "none"):
        canvas.keep_clear(square.corners)


PITCH, MOST_SIGNS = 15, 400  # pt between a pattern's signs, and the most of them in one piece
WAVE = np.linspace(-4.5, 4.5, 13)
WALL = [(-3.5, -2.5), (-3.5, 3), (-1.5, 3), (-1.5, 0.5), (1, 0.5), (1, -1), (3.5, -1), (3.5, -2.5)]
SIGNS: dict[str, list[Points]] = {  # lines, in pt
    "forest": [np.array([(0, -4), (0, -2), (-3, -2), (0, 4), (3, -2), (0, -2)])],
    "field": [np.array([(-2.5, 2), (0, -2), (2.5, 2)]), np.array([(0, -2), (0, 3)])],
    "ruins": [np.array([*WALL, WALL[0]])],
    "water": [np.column_stack([WAVE, np.sin(WAVE * math.pi / 2.25)])],
}


def draw_terrain(canvas: Canvas, terrain_piece: TerrainPiece) -> None:
    """Draw terrain with a pattern that tells its kind in grey too.

    What a unit may stand on lets light and shadow through.
    """
    terrain, is_solid = terrain_piece.terrain, terrain_piece.terrain.effects.is_impassable
    fill, line = style.troops(terrain_piece.colour) if terrain_piece.colour else style.TERRAIN[terrain.kind]
    ink = Ink(GROUND, fill, line, 1.1) if is_solid else Ink(GROUND, fill, line, 0.7, opacity=0.6)
    for outline in canvas.region(terrain.outline, ink):
        canvas.keep_off(outline)
        canvas.needed += list(outline)
        if is_solid:
            canvas.keep_clear(outline, ground=True)
    if not is_solid and not canvas.is_endless:
        on_page = shapely.transform(terrain.outline, canvas.view.to_page)
        canvas.patterns.append(on_page)
        pattern = _contours(on_page) if terrain.kind == "hill" else _signs(on_page, SIGNS[terrain.kind])
        canvas.lines(pattern, Ink(GROUND, line=line, width=0.5), keep_clear=False)
    label_ground(canvas, terrain.outline, terrain_piece.name, BLACK if is_solid else line, is_solid)


def _contours(outline: shapely.Polygon) -> list[Points]:
    step = outline.area / outline.length / 1.6
    levels = [outline.buffer(-(n + 0.4) * step, quad_segs=3).buffer(0.4 * step, quad_segs=3) for n in (0.6, 1.4, 2.2)]
    return [shapely.get_coordinates(part.exterior) for part in shapely.get_parts(levels) if part.area]


def _signs(outline: shapely.Polygon, sign: list[Points]) -> list[Points]:
    """Repeat a sign over an outline, in staggered rows from its middle, so that the pattern moves with the terrain."""
    left, bottom, right, top = outline.bounds
    width, height = right - left, top - bottom
    pitch = max(PITCH, math.sqrt(width * height / MOST_SIGNS), (width + height) / MOST_SIGNS)
    across, down = math.ceil(width / pitch / 2), math.ceil(height / pitch / 2)
    grid = [(x + y % 2 / 2, y) for x in range(-across, across + 1) for y in range(-down, down + 1)]
    spots = np.array(grid) * pitch + ((left + right) / 2, (bottom + top) / 2)
    return [at + line for at in spots[shapely.contains_xy(outline.buffer(-4), *spots.T)] for line in sign]
