"""Drawing terrain. Each kind has a pattern of its own, so that it can be told in grey."""

import math

import numpy as np
import shapely

from ..figures.marks import Feature
from . import style
from .canvas import Canvas
from .marks import label_ground
from .shapes import Points
from .style import BLACK, GROUND, Ink

PITCH, MOST = 15, 400  # pt between a pattern's signs, and the most of them in one piece
WAVE = np.linspace(-4.5, 4.5, 13)
SIGNS: dict[str, list[Points]] = {  # lines, in pt
    "forest": [np.array([(0, -4), (0, -2), (-3, -2), (0, 4), (3, -2), (0, -2)])],
    "field": [np.array([(-2.5, 2), (0, -2), (2.5, 2)]), np.array([(0, -2), (0, 3)])],
    "ruins": [
        np.array(
            [(-3.5, -2.5), (-3.5, 3), (-1.5, 3), (-1.5, 0.5), (1, 0.5), (1, -1), (3.5, -1), (3.5, -2.5), (-3.5, -2.5)]
        )
    ],
    "water": [np.column_stack([WAVE, np.sin(WAVE * math.pi / 2.25)])],
}


def draw_terrain(canvas: Canvas, feature: Feature) -> None:
    """What a unit may stand on is see-through, so that light and shadow show on it."""
    terrain, is_solid = feature.terrain, feature.terrain.effects.is_impassable
    fill, line = style.troops(feature.colour) if feature.colour else style.TERRAIN[terrain.kind]
    ink = Ink(GROUND, fill, line, 1.1) if is_solid else Ink(GROUND, fill, line, 0.7, opacity=0.6)
    for outline in canvas.region(terrain.outline, ink):
        canvas.keep_off(outline)
        canvas.needed += list(outline)
        if is_solid:
            canvas.keep_clear(outline, ground=True)
    if not is_solid and not canvas.is_endless:
        on_page = shapely.transform(terrain.outline, canvas.view.to_page)
        pattern = _contours(on_page) if terrain.kind == "hill" else _signs(on_page, SIGNS[terrain.kind])
        canvas.lines(pattern, Ink(GROUND, line=line, width=0.5), keep_clear=False)
    label_ground(canvas, terrain.outline, feature.name, BLACK, is_solid, is_patterned=not is_solid)


def _contours(outline: shapely.Polygon) -> list[Points]:
    step = outline.area / outline.length / 1.6
    levels = (outline.buffer(-(n + 0.4) * step, quad_segs=3).buffer(0.4 * step, quad_segs=3) for n in (0.6, 1.4, 2.2))
    return [
        shapely.get_coordinates(part.exterior) for level in levels for part in shapely.get_parts(level) if part.area
    ]


def _signs(outline: shapely.Polygon, sign: list[Points]) -> list[Points]:
    """In staggered rows from its middle, so that they move with it."""
    left, bottom, right, top = outline.bounds
    pitch = max(PITCH, math.sqrt((right - left) * (top - bottom) / MOST), (right - left + top - bottom) / MOST)
    across, down = (math.ceil(length / pitch / 2) for length in (right - left, top - bottom))
    grid = [(x + y % 2 / 2, y) for x in range(-across, across + 1) for y in range(-down, down + 1)]
    spots = np.array(grid) * pitch + ((left + right) / 2, (bottom + top) / 2)
    return [at + line for at in spots[shapely.contains_xy(outline.buffer(-4), *spots.T)] for line in sign]
