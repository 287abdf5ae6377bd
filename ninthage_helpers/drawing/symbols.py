"""A few symbols, drawn as paths so that no font needs them."""

import numpy as np

from .canvas import Canvas
from .shapes import Points, Rect, curve, rounded
from .style import BLACK, GREEN, MARKS, RED, WHITE, Ink

_CORNERS = [(-1, 1), (1, -1), (1, 1), (-1, -1)]
PIPS = {
    "die_1": [(0, 0)],
    "die_2": _CORNERS[:2],
    "die_3": [*_CORNERS[:2], (0, 0)],
    "die_4": _CORNERS,
    "die_5": [*_CORNERS, (0, 0)],
    "die_6": [*_CORNERS, (-1, 0), (1, 0)],
}
TICK = np.array([(-1, 0.05), (-0.72, 0.33), (-0.33, -0.1), (0.72, 0.95), (1, 0.67), (-0.33, -0.7)])
ARM = np.array([(0, 0.27), (0.62, 0.89), (0.89, 0.62)])
CROSS = np.concatenate([ARM @ np.linalg.matrix_power([[0, -1], [1, 0]], turn) for turn in range(4)])
BURST = np.array([curve((0, 0), 0.5 if n % 2 else 1, 22.5 * n, 1)[0] for n in range(16)])


def draw_symbol(canvas: Canvas, symbol: str, at: Points, radius: float, colour: str | None = None) -> None:
    if symbol == "none":
        return
    if symbol == "dot":
        canvas.dot(at, colour or BLACK)
        return
    square = Rect(at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius)
    if symbol in PIPS:
        canvas.area([rounded(square, 0.3 * radius)], Ink(MARKS, WHITE, colour or BLACK, 0.7))
        pips = [curve(at + 0.5 * radius * np.array(pip), 0.17 * radius) for pip in PIPS[symbol]]
        canvas.area(pips, Ink(MARKS, colour or BLACK))
    elif symbol == "casualty":  # a struck-out ring
        canvas.area([curve(at, 0.9 * radius)], Ink(MARKS, WHITE, colour or BLACK, 0.7))
        canvas.area([at + 0.62 * radius * CROSS], Ink(MARKS, colour or BLACK))
    else:
        outline, usual = {"tick": (TICK, GREEN), "cross": (CROSS, RED), "hit": (BURST, RED)}[symbol]
        canvas.area([at + radius * outline], Ink(MARKS, colour or usual, WHITE, 0.4))
    canvas.keep_clear(square.corners)
