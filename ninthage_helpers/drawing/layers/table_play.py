"""Layers for moving, seeing and touching."""

import numpy as np
import shapely

from ...i18n import lettering, number
from ...rules.arcs import Arc
from ...rules.editions import rules_of
from ...rules.geometry import INCH
from ...rules.moves import AT_THE_END, ON_THE_WAY, Gap, Limit, Move
from ...rules.obstacles import boundary
from ...rules.sight import blocks, front_arc
from .. import style
from ..canvas import Canvas, LabelWish
from ..light import lit_ground
from ..marks import label_line, stroke
from ..shapes import Points
from ..style import BLACK, BLUE, GROUND, LINES, MARKS, RED, TINTS, Ink
from .bases import embolden
from .unit_on_page import UnitOnPage


def light(drawn: UnitOnPage) -> None:
    """What the unit sees, under the bases. Heights are judged for the first target, or else for a standard one."""
    canvas, unit, scene = drawn.canvas, drawn.unit, drawn.scene
    if canvas.is_endless:
        return
    targets = [ruling.other for ruling in scene.sights.values() if ruling.unit is unit][:1]
    height = targets[0].height if targets else "standard"
    others = scene.obstacles(apart_from=[unit, *targets])
    blockers = tuple(each for each in others if blocks(each, unit, height, scene.edition))
    reach = canvas.reach(drawn.centre)
    panel = shapely.box(*canvas.view.rect_to_table(canvas.box))
    arc = panel if unit.base.is_round else front_arc(unit, unit.formation.box, 2 * reach).intersection(panel)
    canvas.region(arc, Ink(TINTS, style.SHADOW))
    canvas.region(
        lit_ground(unit, blockers, scene.edition, canvas.view.rect_to_table(canvas.box)), Ink(TINTS, style.LIGHT)
    )


def line_of_sight(drawn: UnitOnPage) -> None:
    ruling = drawn.scene.sights.get(drawn.index)
    if ruling and ruling.line:
        ends = drawn.canvas.view.to_page(ruling.line)
        drawn.canvas.lines([ends], Ink(LINES, line=RED, width=1.2))
        for end in ends:
            drawn.canvas.dot(end, RED, 0.22)


def contact(drawn: UnitOnPage) -> None:
    """Both units' models in contact turn bold, and a line joins those that meet across a gap."""
    ruling = drawn.scene.contacts.get(drawn.index)
    if ruling is None:
        return
    first = UnitOnPage(drawn.canvas, drawn.scene, 0)
    for side, each in enumerate((first, drawn)):
        embolden(each, sorted({pair[side] for pair in ruling.pairs}))
    square = drawn if first.unit.base.is_round else first
    lines = [_across(first.base_of(ours), drawn.base_of(theirs), square) for ours, theirs in sorted(ruling.across_gaps)]
    drawn.canvas.lines(lines, Ink(MARKS, line=RED, width=1))


def _across(one: shapely.Polygon, other: shapely.Polygon, square_to: UnitOnPage) -> Points:
    """A line square to a unit's side, in the middle of the width that two bases share."""
    axes = np.array([square_to.outward[Arc.FRONT], square_to.outward[Arc.RIGHT_FLANK]])
    spans = [shapely.get_coordinates(base) @ axes.T for base in (one, other)]
    low, high = np.max([span.min(axis=0) for span in spans], 0), np.min([span.max(axis=0) for span in spans], 0)
    beyond = abs(spans[1].mean(axis=0) - square_to.centre @ axes.T) - (square_to.depth / 2, square_to.width / 2)
    shared = int(np.argmax(high - low - 1e-3 * beyond))  # a circle's edge may be level with a corner both ways
    middle = (low + high) / 2 @ axes
    line = shapely.LineString([middle - 1e4 * axes[1 - shared], middle + 1e4 * axes[1 - shared]])
    ends = [
        shapely.get_coordinates(shapely.shortest_line(line.intersection(base.buffer(0.1)), shapely.Point(middle)))[0]
        for base in (one, other)
    ]
    return np.array(ends)


def spacing(drawn: UnitOnPage) -> None:
    """The bands round everything else that this unit may not enter, and may not end in."""
    for other in drawn.scene.obstacles(apart_from=[drawn.piece.unit]):
        core, radius = boundary(other, drawn.edition)
        for inches in (AT_THE_END, ON_THE_WAY):
            band = shapely.buffer(core, radius + inches * INCH, quad_segs=6)
            for outline in drawn.canvas.region(band, Ink(TINTS, style.BAND, opacity=0.3)):
                drawn.canvas.needed += list(outline)


def draw_move(canvas: Canvas, move: Move, with_verdict: bool) -> None:
    """The outer corner's track with the cost of each step, the farthest model, and where a limit is broken."""
    broken = move.broken if with_verdict else ()
    wheels = [step for step in move.steps if step.kind == "wheel" and step.amount]
    for step, unit in zip(move.steps, move.stages, strict=False):
        if not step.amount:
            continue
        outer = (wheels[0] if step.kind == "forward" and wheels else step).corners(unit)[1]
        is_curve = step.kind == "wheel" and not rules_of(move.edition).wheel_costs_the_chord
        track = canvas.view.to_page(step.tracks(unit, np.array([outer]), np.linspace(0, 1, 25 if is_curve else 2))[0])
        colour = RED if Limit.COST in broken else BLACK
        stroke(canvas, track, "arrow", "plain", colour)
        label_line(canvas, track, _inches(step.cost(unit, move.edition)), colour)
    if wheels:
        journey, colour = canvas.view.to_page(move.farthest_model), RED if Limit.FARTHEST in broken else BLUE
        stroke(canvas, journey, "arrow", "dashed", colour)
        canvas.dot(journey[0], colour, 0.2)
        label_line(canvas, journey, _inches(move.farthest), colour)
    if move.gap_at_the_end and Limit.AT_THE_END in broken:
        _too_near(canvas, move.gap_at_the_end)
    elif move.gap_on_the_way and Limit.ON_THE_WAY in broken:
        outline = canvas.view.to_page(shapely.get_coordinates(move.gap_on_the_way.unit.footprint))
        canvas.area([outline], Ink(GROUND, None, RED, 0.7, (2, 1.6)))
        _too_near(canvas, move.gap_on_the_way)


def _too_near(canvas: Canvas, gap: Gap) -> None:
    ends = canvas.view.to_page(gap.ends)
    canvas.lines([ends], Ink(LINES, line=RED, width=2))
    canvas.dot(ends.mean(axis=0), RED, 0.35)
    spots = canvas.beside(ends.mean(axis=0), (0.8, 1.8, 3, 4.5, 6.5))
    canvas.ask(
        LabelWish(lettering("Too close"), spots, 0, RED, bold=True, over_bases=True, points_at=ends.mean(axis=0))
    )


def _inches(inches: float) -> str:
    return f"{number(inches, 2)}″"
