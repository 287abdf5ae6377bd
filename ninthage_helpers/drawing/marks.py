"""The shapes and labels that a picture is made of. All measures are in points, from the page's lower left."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

from ..rules.geometry import Box
from .fonts import LEADING
from .style import Ink, Style

Points = NDArray[np.float64]


class View(NamedTuple):
    """From the table's mm to the page's points: times `scale`, plus (`x`, `y`)."""

    scale: float
    x: float = 0
    y: float = 0

    def to_page(self, points: Any) -> Points:
        return np.asarray(np.multiply(points, self.scale) + self[1:], float)

    def to_table(self, points: Any) -> Points:
        return np.asarray(np.subtract(points, self[1:]) / self.scale, float)


class Shape(NamedTuple):
    path: Path
    ink: Ink


class Label(NamedTuple):
    lines: tuple[str, ...]
    box: Box
    size: float
    colour: str
    bold: bool = False
    backed: bool = False  # stands on a white patch, because there are bases under it
    macro: str = ""  # the rulebook's LaTeX name for it

    def baselines(self) -> Iterable[tuple[str, float]]:
        for row, line in enumerate(self.lines):
            yield line, self.box.front - self.size * (row * LEADING + 0.94)


class Page(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]
    labels: list[Label]
    style: Style
    view: View  # of the first panel
    crowded: int = 0  # labels that touch a line or each other


def compound(parts: Iterable[Any], closed: bool) -> Path:
    """One path for many polygons or lines, which is far quicker to paint than a path for each."""
    vertices: list[Any] = []
    codes: list[Any] = []
    for part in parts:
        points = part.tolist() if isinstance(part, np.ndarray) else list(part)
        vertices += points + points[:closed]
        codes += [Path.MOVETO] + [Path.LINETO] * (len(points) - 1) + [Path.CLOSEPOLY] * closed
    path = Path(np.array(vertices, float).reshape(-1, 2).round(2), codes)
    path.should_simplify = False
    return path


def curve(centre: Any, radius: float, start: float = 0, sweep: float = 360) -> Points:
    """Part of a circle, in degrees clockwise from up, in steps too short to see."""
    steps = max(8, math.ceil(abs(sweep) / 360 * 16 * math.sqrt(radius)))
    angles = np.radians(start + sweep / steps * np.arange(steps + 1))
    points: Points = np.asarray(centre) + radius * np.column_stack([np.sin(angles), np.cos(angles)])
    return points


def rounded(box: Box, radius: float) -> Points:
    left, rear, right, front = grown(box, -radius)
    centres: Sequence[Any] = ((right, front), (right, rear), (left, rear), (left, front))
    return np.concatenate([curve(centre, radius, 90 * n, 90) for n, centre in enumerate(centres)])


def grown(box: Box, by: float) -> Box:
    return Box(box.left - by, box.rear - by, box.right + by, box.front + by)


def around(points: Any) -> Box:
    xs, ys = zip(*(points.tolist() if isinstance(points, np.ndarray) else points), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))
