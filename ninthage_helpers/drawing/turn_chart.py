"""The turn sequence: the whole game as a strip, and one game turn opened out beneath it."""

from ..i18n import _, lettering, number
from ..rules import GAME_TURNS, Rect, Step, game, rules_of
from ..scenes import TurnChart
from ..words.turns import PHASE_LABELS
from .canvas import Canvas
from .shapes import Polyline, rounded
from .style import BASES, BLACK, GREY, GROUND, LINES, PALE, TROOPS, WHITE, Ink

PLAYERS = {1: TROOPS["green"], 2: ("#8db9e6", TROOPS["blue"][1])}  # paler than the troops, since it bears words


def draw_turn_chart(canvas: Canvas, chart: TurnChart) -> float:
    """Draw the chart down from the top of the canvas, and return the height that it takes."""
    em, (left, _bottom, right, top) = canvas.em, canvas.box
    if chart.hides_answer and chart.step:
        return _one_step(canvas, chart.step)
    left, right = left + 0.5 * em, right - 0.5 * em
    title = lettering("Game turns")
    y = top - 0.4 * em - canvas.measure(title, (right - left) / em, bold=True)[2] / 2
    y = canvas.write(title, (left + right) / 2, y, (right - left) / em, bold=True).bottom - 0.3 * em
    opened = _strip(canvas, chart, Rect(left, y - 3.3 * em, right, y))
    y = opened.bottom - 2.4 * em
    funnel = [(opened.left, opened.bottom), (opened.right, opened.bottom), (right, y), (left, y)]
    bottom = _game_turn(canvas, chart, left, right, y)
    canvas.area([[*funnel[:3], (right, bottom), (left, bottom), funnel[3]]], Ink(GROUND, PALE))
    return top - bottom + 0.5 * em


def _strip(canvas: Canvas, chart: TurnChart, box: Rect) -> Rect:
    """Draw six numbered game turns over a cell for each phase, and return the box of the turn to be opened out."""
    em, steps = canvas.em, game(chart.edition)
    now = steps.index(chart.step) if chart.step else None
    gap = 0.4 * em
    pitch = (box.right - box.left + gap) / GAME_TURNS
    turns = [box._replace(left=box.left + n * pitch, right=box.left + (n + 1) * pitch - gap) for n in range(GAME_TURNS)]
    opened = turns[chart.step.game_turn - 1 if chart.step else 0]
    each = len(steps) // GAME_TURNS
    cells: dict[Ink, list[Polyline]] = {}
    for index, step in enumerate(steps):
        x = turns[step.game_turn - 1].left + index % each * (pitch - gap) / each
        fill, line = PLAYERS[step.player]
        ink = Ink(BASES, BLACK if index == now else fill if now is None or index < now else WHITE, line, 0.4)
        cells.setdefault(ink, []).append(Rect(x, box.bottom, x + (pitch - gap) / each, box.bottom + 1.4 * em).corners)
    for ink, outlines in cells.items():
        canvas.area(outlines, ink)
    for n, turn in enumerate(turns, 1):
        head = turn._replace(bottom=turn.bottom + 1.4 * em)
        canvas.area([head.corners], Ink(GROUND, GREY if turn is opened else PALE, GREY, 0.4))
        canvas.write(number(n), *head.middle, colour=WHITE if turn is opened else BLACK, bold=turn is opened)
    return opened


def _game_turn(canvas: Canvas, chart: TurnChart, left: float, right: float, top: float) -> float:
    """Draw two columns of phases, one for each player turn, and return the y at which they end."""
    em, step, phases = canvas.em, chart.step, rules_of(chart.edition).phases
    width = (right - left - 4 * em) / 2
    wrap = width / em - 1
    heads = [_player_turn(1), _player_turn(2)]
    names = [f"{number(n)}. {lettering(PHASE_LABELS[phase])}" for n, phase in enumerate(phases, 1)]
    head_height = max(canvas.measure(head, wrap, bold=True)[2] for head in heads) + 0.6 * em
    row = max(canvas.measure(name, wrap, bold=True)[2] for name in names) + 0.8 * em
    y = top
    for player, x in ((1, left + 0.8 * em), (2, right - 0.8 * em - width)):
        fill, line = PLAYERS[player]
        canvas.write(heads[player - 1], x + width / 2, top - head_height / 2, wrap, colour=line, bold=True)
        y = top - head_height
        for phase, name in zip(phases, names, strict=True):
            now = step is not None and step == Step(step.game_turn, player, phase)
            box = Rect(x, y - row, x + width, y)
            canvas.area([rounded(box, 0.35 * em)], Ink(BASES, BLACK if now else fill, line))
            canvas.write(name, *box.middle, wrap, colour=WHITE if now else BLACK, bold=now)
            y -= row + 0.4 * em
        if step:
            role = lettering("Active player") if step.player == player else lettering("Reactive player")
            height = canvas.measure(role, wrap, bold=True)[2]
            y = canvas.write(role, x + width / 2, y - height / 2, wrap, bold=step.player == player).bottom
    # From the first player's last phase to the second player's first.
    start, end, middle = left + 0.8 * em + width, right - 0.8 * em - width, (left + right) / 2
    first = top - head_height - row / 2
    last = first - (len(phases) - 1) * (row + 0.4 * em)
    canvas.lines([[(start, last), (middle, last), (middle, first), (end - 2, first)]], Ink(LINES, line=GREY, width=0.8))
    arrowhead = [(end, first), (end - 0.7 * em, first + 0.3 * em), (end - 0.7 * em, first - 0.3 * em)]
    canvas.area([arrowhead], Ink(LINES, GREY))
    return y - 0.4 * em


def _one_step(canvas: Canvas, step: Step) -> float:
    """Draw a step alone, with nothing to tell what follows it."""
    em, (x, y) = canvas.em, canvas.box.middle
    fill, line = PLAYERS[step.player]
    canvas.area([rounded(Rect(x - 13 * em, y - 6 * em, x + 13 * em, y + 6 * em), em)], Ink(BASES, fill, line))
    lines = (_("Game turn {n}", n=step.game_turn), _player_turn(step.player), lettering(PHASE_LABELS[step.phase]))
    for row, text in enumerate(lines):
        canvas.write(text, x, y + 3.2 * em * (1 - row), wrap=17, size=1.4, bold=row == 2)
    return canvas.box.height


def _player_turn(player: int) -> str:
    return lettering("First player's turn") if player == 1 else lettering("Second player's turn")
