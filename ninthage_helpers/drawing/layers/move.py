"""A move: its track, and the bands that it must keep out of."""

import numpy as np
import shapely

from ...i18n import lettering
from ...rules.editions import rules_of
from ...rules.extents import extent, is_an_obstacle
from ...rules.geometry import INCH, Point
from ...rules.move import Limit, Move
from ...rules.spacing import AT_THE_END, ON_THE_WAY
from ...rules.steps import Leg
from .. import style
from ..canvas import Canvas, LabelWish
from ..marks import as_inches, label_line, stroke
from ..style import BLACK, BLUE, GROUND, LINES, RED, TINTS, Ink
from .bases import draw_ghost
from .unit_on_page import UnitOnPage, under_the_bases


def spacing(drawn: UnitOnPage) -> None:
    """The bands round everything else that this unit may not enter, and may not end in."""
    for other in filter(is_an_obstacle, drawn.scene.table.apart_from(drawn.piece.unit)):
        core, radius = extent(other, drawn.edition)
        for inches in (AT_THE_END, ON_THE_WAY):
            band = shapely.buffer(core, radius + inches * INCH, quad_segs=6)
            for outline in drawn.canvas.region(band, Ink(TINTS, style.BAND, opacity=0.3)):
                drawn.canvas.needed += list(outline)


@under_the_bases.register
def _track(move: Move, drawn: UnitOnPage) -> None:
    """A ghost at the start, the outer corner's track with each step's cost, the farthest model, and what is broken."""
    canvas, broken = drawn.canvas, () if drawn.scene.veiled else move.broken
    draw_ghost(UnitOnPage(canvas, drawn.scene, drawn.index, at_start=True))
    wheels = [step for step in move.steps if step.kind == "wheel" and step.amount]
    for unit, step in ((unit, step) for unit, step in move.course if step.amount):
        outer = (wheels[0] if step.kind == "forward" and wheels else step).corners(unit)[1]
        colour = RED if Limit.COST in broken or Limit.STEPS in broken else BLACK
        track = canvas.view.to_page(step.tracks(unit, np.array([outer]), np.linspace(0, 1, 25))[0])
        paid = "chord" if step.is_straight else rules_of(move.edition).wheel_costs if step.kind == "wheel" else "curve"
        if paid == "chord":
            track = track[[0, -1]]
        elif paid == "way_forward":
            ahead = Leg("forward", step.cost(unit, move.edition)).tracks(unit, np.array([outer]), np.array([0, 1]))
            ahead = canvas.view.to_page(ahead[0])
            stroke(canvas, np.array([ahead[1], track[-1]]), "none", "dotted", colour)
            track = ahead
        stroke(canvas, track, "arrow", "dotted" if step.kind == "pivot" else "plain", colour)
        label_line(canvas, track, as_inches(step.cost(unit, move.edition)), colour)
    if wheels and move.farthest > 0.005:
        journey, colour = canvas.view.to_page(move.longest_journey), RED if Limit.FARTHEST in broken else BLUE
        stroke(canvas, journey, "arrow", "dashed", colour)
        canvas.dot(journey[0], colour, 0.2)
        label_line(canvas, journey, as_inches(move.farthest), colour)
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
    canvas.ask(LabelWish(text, spots, 0, RED, bold=True, over_bases=True, points_at=middle))
