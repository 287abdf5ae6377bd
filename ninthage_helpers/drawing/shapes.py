"""The shapes and labels that a picture is made of. All measures are in points, from the page's lower left."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from ..rules import Point, Rect
from .fonts import LEADING
from .style import BLACK, Ink, Style

Points = NDArray[np.float64]
XY = Sequence[float] | Points  # one point, or one direction
Polyline = Sequence[XY] | Points


class Transform(NamedTuple):
    """A transform takes the table's mm to the page's points: it multiplies by `scale`, and adds (`x`, `y`)."""

    scale: float
    x: float = 0
    y: float = 0

    def to_page(self, points: ArrayLike) -> Points:
        return np.asarray(np.multiply(points, self.scale) + self[1:], float)

    def to_table(self, points: ArrayLike) -> Points:
        return np.asarray(np.subtract(points, self[1:]) / self.scale, float)

    def rect_to_table(self, rect: Rect) -> Rect:
        return Rect(*self.to_table([rect[:2], rect[2:]]).ravel().tolist())


class InkedPath(NamedTuple):
    path: Path
    ink: Ink
    part: str = ""  # the thing that it is a drawing of, which a finger may carry


class Label(NamedTuple):
    lines: tuple[str, ...]
    box: Rect
    size: float
    colour: str = BLACK
    bold: bool = False
    backed: bool = False  # stands on a white patch, because there are bases under it
    macro: str = ""  # the rulebook's LaTeX name for it
    letter: str = ""  # The panel's letter begins the first line, and is no part of what the macro stands for.
    upright: bool = False  # reads from the bottom up
    is_letter: bool = False  # The label is a unit's letter.
    part: str = ""
    is_flush_left: bool = False

    def baselines(self) -> Iterable[tuple[str, float, float]]:
        """Yield each line of the label with the x and y of its baseline's middle, or of its start if flush left."""
        for row, line in enumerate(self.lines):
            down = self.size * (row * LEADING + 0.94)
            if self.upright:
                yield line, self.box.left + down, self.box.middle.y
            else:
                yield line, self.box.left if self.is_flush_left else self.box.middle.x, self.box.top - down


class Page(NamedTuple):
    width: float
    height: float
    shapes: list[InkedPath]
    labels: list[Label]
    style: Style
    view: Transform  # This is the view of the first panel.
    crowded: int = 0  # labels that touch a line or each other
    is_cramped: bool = False  # the labels have left the subject too little room

    def as_fractions(self, at: Point) -> list[float]:
        """Return where a point of the table is in the picture, as fractions of its size from the top left."""
        x, y = self.view.to_page(at).tolist()
        return [x / self.width, 1 - y / self.height]


def compound(parts: Iterable[Polyline], closed: bool) -> Path:
    """Join many polygons or lines into one path, which is far quicker to paint than a path for each."""
    vertices: list[XY] = []
    codes: list[np.uint8] = []
    for part in parts:
        points = part.tolist() if isinstance(part, np.ndarray) else list(part)
        vertices += points
        codes += [Path.MOVETO] + [Path.LINETO] * (len(points) - 1)
        if closed:
            vertices.append(points[0])
            codes.append(Path.CLOSEPOLY)
    path = Path(np.array(vertices, float).reshape(-1, 2).round(2), codes)
    path.should_simplify = False
    return path


def curve(centre: XY, radius: float, start: float = 0, sweep: float = 360) -> Points:
    """Return part of a circle, in degrees clockwise from up, in steps too short to see."""
    steps = max(8, math.ceil(abs(sweep) / 360 * 16 * math.sqrt(radius)))
    angles = np.radians(start + sweep / steps * np.arange(steps + 1))
    points: Points = np.asarray(centre) + radius * np.column_stack([np.sin(angles), np.cos(angles)])
    return points


def rounded(box: Rect, radius: float) -> Points:
    left, bottom, right, top = grown(box, -radius)
    centres = ((right, top), (right, bottom), (left, bottom), (left, top))
    return np.concatenate([curve(centre, radius, 90 * n, 90) for n, centre in enumerate(centres)])


def grown(box: Rect, by: float) -> Rect:
    return Rect(box.left - by, box.bottom - by, box.right + by, box.top + by)


def around(points: Polyline) -> Rect:
    xs, ys = zip(*(points.tolist() if isinstance(points, np.ndarray) else points), strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))


def grid_over(box: Rect, pitch: float) -> Points:
    xs, ys = np.meshgrid(np.arange(box.left, box.right, pitch), np.arange(box.bottom, box.top, pitch))
    return np.column_stack([xs.ravel(), ys.ravel()])


def point_in(ground: shapely.Geometry) -> Points:
    return np.asarray(shapely.get_coordinates(shapely.point_on_surface(ground))[0])


def nearest_point(ground: shapely.Geometry, to: XY) -> Points:
    return np.asarray(shapely.get_coordinates(shapely.shortest_line(ground, shapely.Point(to)))[0])
