"""A move: its track, and the bands that it must keep out of."""

import numpy as np
import shapely

from ...i18n import lettering
from ...rules.editions import rules_of
from ...rules.extents import extent, is_an_obstacle
from ...rules.geometry import INCH, Point
from ...rules.move import Limit, Move
from ...rules.steps import AT_THE_END, ON_THE_WAY, MoveStep
from .. import style
from ..canvas import Canvas, PendingLabel
from ..marks import format_inches, label_line, stroke
from ..style import BLACK, BLUE, GROUND, LINES, RED, TINTS, Ink
from .bases import UnitOnPage, draw_ghost


def spacing(drawn: UnitOnPage) -> None:
    """Draw the bands round every obstacle that this unit may not enter, and may not end in."""
    for other in filter(is_an_obstacle, drawn.scene.table.apart_from(drawn.piece.unit)):
        core, radius = extent(other, drawn.edition)
        for inches in (AT_THE_END, ON_THE_WAY):
            band = shapely.buffer(core, radius + inches * INCH, quad_segs=6)
            for outline in drawn.canvas.region(band, Ink(TINTS, style.BAND, opacity=0.3)):
                drawn.canvas.needed += list(outline)


def track(move: Move, drawn: UnitOnPage) -> None:
    """Draw a move: a ghost at its start, each step with its cost, the farthest model, and each limit that it breaks."""
    canvas, broken = drawn.canvas, () if drawn.scene.hides_answer else move.broken
    draw_ghost(UnitOnPage(canvas, drawn.scene, drawn.index, at_start=True))
    wheels = [step for step in move.steps if step.kind == "wheel" and step.amount]
    for unit, step in ((unit, step) for unit, step in move.course if step.amount):
        outer = (wheels[0] if step.kind == "forward" and wheels else step).corners(unit)[1]
        colour = RED if Limit.COST in broken or Limit.STEPS in broken else BLACK
        path = canvas.view.to_page(step.tracks(unit, np.array([outer]), np.linspace(0, 1, 25))[0])
        paid = "chord" if step.is_straight else "curve"
        if step.kind == "wheel":
            paid = rules_of(move.edition).wheel_costs
        if paid == "chord":
            path = path[[0, -1]]
        elif paid == "way_forward":
            ahead = MoveStep("forward", step.cost(unit, move.edition)).tracks(unit, np.array([outer]), np.array([0, 1]))
            ahead = canvas.view.to_page(ahead[0])
            stroke(canvas, np.array([ahead[1], path[-1]]), "none", "dotted", colour)
            path = ahead
        stroke(canvas, path, "arrow", "dotted" if step.kind == "pivot" else "plain", colour)
        label_line(canvas, path, format_inches(step.cost(unit, move.edition)), colour)
    if wheels and move.farthest > 0.005:
        journey, colour = canvas.view.to_page(move.longest_journey), RED if Limit.FARTHEST in broken else BLUE
        stroke(canvas, journey, "arrow", "dashed", colour)
        canvas.dot(journey[0], colour, 0.2)
        label_line(canvas, journey, format_inches(move.farthest), colour)
    for passing in move.passings if broken else ():
        if passing.end and passing.ends_too_near:
            _mark(canvas, passing.end.ends, lettering("Too close"))
        elif (gap := passing.runs_into or passing.way) and passing.is_too_near_on_the_way:
            outline = canvas.view.to_page(shapely.get_coordinates(gap.unit.footprint))
            canvas.area([outline], Ink(GROUND, None, RED, 0.7, (2, 1.6)))
            _mark(canvas, gap.ends, lettering("Too close"))
    if broken and (beyond := move.ends_off_the_table or move.strays_off_the_table):
        _mark(canvas, (beyond, beyond), "")


def _mark(canvas: Canvas, between: tuple[Point, Point], text: str) -> None:
    ends = canvas.view.to_page(between)
    middle = ends.mean(axis=0)
    canvas.lines([ends], Ink(LINES, line=RED, width=2))
    canvas.dot(middle, RED, 0.35)
    spots = canvas.beside(middle, (0.8, 1.8, 3, 4.5, 6.5))
    canvas.add_label(PendingLabel(text, spots, 0, RED, bold=True, over_bases=True, points_at=middle))
