"""The turn sequence: the whole game as a strip, and one game turn opened out beneath it."""

from ..figures.figure import Panel
from ..i18n import label, number
from ..rules.editions import rules_of
from ..rules.geometry import Box
from ..rules.turns import GAME_TURNS, Step, game
from ..rules.words import PHASE_LABELS
from .marks import rounded
from .sheet import Sheet
from .style import BASES, BLACK, GREY, GROUND, LINES, PALE, TROOPS, WHITE, Ink

PLAYERS = {1: TROOPS["green"], 2: TROOPS["blue"]}


def draw_timeline(sheet: Sheet, panel: Panel) -> float:
    """Draws down from the top of the sheet, and returns the height used."""
    em, (left, _rear, right, top) = sheet.em, sheet.box
    left, right = left + 0.5 * em, right - 0.5 * em
    title = label("Game turns")
    y = top - 0.4 * em - sheet.measure(title, (right - left) / em, bold=True)[2] / 2
    y = sheet.write(title, (left + right) / 2, y, (right - left) / em, bold=True).rear - 0.3 * em
    opened = _strip(sheet, panel, Box(left, y - 3.3 * em, right, y))
    y = opened.rear - 2.4 * em
    funnel = [(opened.left, opened.rear), (opened.right, opened.rear), (right, y), (left, y)]
    bottom = _game_turn(sheet, panel, left, right, y)
    sheet.area([[*funnel[:3], (right, bottom), (left, bottom), funnel[3]]], Ink(GROUND, PALE))
    return top - bottom + 0.5 * em


def _strip(sheet: Sheet, panel: Panel, box: Box) -> Box:
    """Six numbered game turns over a cell for each phase. Returns the box of the one to open out."""
    em, steps = sheet.em, game(panel.edition)
    now = steps.index(panel.step) if panel.step else None
    gap = 0.4 * em
    pitch = (box.right - box.left + gap) / GAME_TURNS
    turns = [
        Box(box.left + n * pitch, box.rear, box.left + (n + 1) * pitch - gap, box.front) for n in range(GAME_TURNS)
    ]
    opened = turns[panel.step.game_turn - 1 if panel.step else 0]
    each = len(steps) // GAME_TURNS
    cells: dict[Ink, list[object]] = {}
    for index, step in enumerate(steps):
        x = turns[step.game_turn - 1].left + index % each * (pitch - gap) / each
        fill, line = PLAYERS[step.player]
        ink = Ink(BASES, BLACK if index == now else fill if now is None or index < now else WHITE, line, 0.4)
        cells.setdefault(ink, []).append(Box(x, box.rear, x + (pitch - gap) / each, box.rear + 1.4 * em).corners)
    for ink, outlines in cells.items():
        sheet.area(outlines, ink)
    for n, turn in enumerate(turns, 1):
        head = turn._replace(rear=turn.rear + 1.4 * em)
        sheet.area([head.corners], Ink(GROUND, GREY if turn is opened else PALE, GREY, 0.4))
        sheet.write(number(n), *head.middle, colour=WHITE if turn is opened else BLACK, bold=turn is opened)
    return opened


def _game_turn(sheet: Sheet, panel: Panel, left: float, right: float, top: float) -> float:
    """Two columns of phases, one for each player turn. Returns where they end."""
    em, step, phases = sheet.em, panel.step, rules_of(panel.edition).phases
    width = (right - left - 4 * em) / 2
    wrap = width / em - 1
    heads = [label("First player's turn"), label("Second player's turn")]
    names = [f"{number(n)}. {label(PHASE_LABELS[phase])}" for n, phase in enumerate(phases, 1)]
    head_height = max(sheet.measure(head, wrap, bold=True)[2] for head in heads) + 0.6 * em
    row = max(sheet.measure(name, wrap, bold=True)[2] for name in names) + 0.8 * em
    y = top
    for player, x in ((1, left + 0.8 * em), (2, right - 0.8 * em - width)):
        fill, line = PLAYERS[player]
        sheet.write(heads[player - 1], x + width / 2, top - head_height / 2, wrap, colour=line, bold=True)
        y = top - head_height
        for phase, name in zip(phases, names, strict=True):
            now = step is not None and step == Step(step.game_turn, player, phase)
            box = Box(x, y - row, x + width, y)
            sheet.area([rounded(box, 0.35 * em)], Ink(BASES, BLACK if now else fill, line))
            sheet.write(
                "?" if panel.veiled and not now else name, *box.middle, wrap, colour=WHITE if now else BLACK, bold=now
            )
            y -= row + 0.4 * em
        if step:
            role = label("Active player") if step.player == player else label("Reactive player")
            height = sheet.measure(role, wrap, bold=True)[2]
            y = sheet.write(role, x + width / 2, y - height / 2, wrap, bold=step.player == player).rear
    # From the first player's last phase to the second player's first.
    start, end, middle = left + 0.8 * em + width, right - 0.8 * em - width, (left + right) / 2
    first = top - head_height - row / 2
    last = first - (len(phases) - 1) * (row + 0.4 * em)
    sheet.lines([[(start, last), (middle, last), (middle, first), (end - 2, first)]], Ink(LINES, line=GREY, width=0.8))
    sheet.area(
        [[(end, first), (end - 0.7 * em, first + 0.3 * em), (end - 0.7 * em, first - 0.3 * em)]], Ink(LINES, GREY)
    )
    return y - 0.4 * em
