"""A move: its track, and the bands that it must keep out of."""

import math
from collections.abc import Sequence, Set

import numpy as np
import shapely

from ...i18n import N_, lettering, number
from ...rules import INCH, Arc, rules_of
from ...rulings import AT_THE_END, ON_THE_WAY, Cause, Direction, Limit, Move, MoveStep, Reason, extent, is_an_obstacle
from ...words import inches_beside
from .. import style
from ..canvas import Canvas
from ..marks import against_its_limit, cross_out, format_inches, is_explained, label_line, remark, say, stroke
from ..shapes import curve, grown
from ..style import BLACK, BLUE, LINES, RED, TINTS, Ink
from .bases import UnitOnPage, draw_ghost

NEARLY = 0.75  # A legal move shows its longest journey once that is this share of its limit.
NEAR = 2.5  # inches from a move's way, within which an obstacle has its bands
GAPS = {
    Reason.GAP_ON_THE_WAY: N_("passes at {gap}″,\nand needs 0.5″"),
    Reason.GAP_AT_THE_END: N_("ends {gap}″ off,\nand needs over 1″"),
}
BANDS = {AT_THE_END: N_("keep 1″ off at the end"), ON_THE_WAY: N_("keep 0.5″ off on the way")}
FARTHEST = N_("farthest model,\nstart to end\n{inches}"), N_("farthest from any\nstarting corner\n{inches}")
STEP_NAMES = {
    "forward": N_("forward {inches}"),
    "back": N_("back {inches}"),
    "sideways": N_("sideways {inches}"),
    "wheel": N_("wheel {inches}"),
    "way_forward": N_("wheel: only the way\nahead counts, {inches}"),
    "pivot": N_("free pivot"),
}


def swept_by(move: Move) -> shapely.geometry.base.BaseGeometry:
    """Return roughly the ground that a move passes over."""
    return shapely.convex_hull(shapely.union_all([unit.rectangle for unit in move.stages]))


def spacing(drawn: UnitOnPage) -> None:
    """Draw the bands round every obstacle that this unit may not enter, and may not end in.

    A picture that explains a move has only those near its way, and says of the nearest what its bands are.
    """
    obstacles = [*filter(is_an_obstacle, drawn.scene.table.apart_from(drawn.piece.unit))]
    canvas, move = drawn.canvas, drawn.scene.ruled(Move).get((drawn.index,))
    widths = {each: [AT_THE_END, ON_THE_WAY] for each in obstacles}
    if move is not None and is_explained(drawn.scene):
        if move.broken or drawn.scene.moves_are_ghosts:  # A thing has only the first band that the ruling turns on.
            near = [cause for cause in move.causes if cause.reason in GAPS][: None if move.broken else 1]
            widths = {cause.things[0]: [cause.limit] for cause in reversed(near)}
        way, extents = swept_by(move), {each: extent(each, drawn.edition) for each in widths}
        gaps = {each: shapely.distance(way, core) - radius for each, (core, radius) in extents.items()}
        obstacles = sorted((each for each in gaps if gaps[each] < NEAR * INCH), key=gaps.__getitem__)
        for (core, radius), named in ((extents[each], widths[each]) for each in obstacles[:1] if not move.broken):
            whole = shapely.buffer(core, radius + sum(named) / len(named) * INCH).boundary
            ring = shapely.clip_by_rect(whole, *canvas.view.rect_to_table(grown(canvas.box, -2 * drawn.em))) or whole
            aside = max(shapely.get_coordinates(ring), key=lambda at: shapely.distance(way, shapely.Point(at)))
            say(canvas, "\n".join(remark(BANDS[each]) for each in named), aside, BLUE).bold = False
    for other in (each for each in obstacles if id(each) not in canvas.banded):
        canvas.banded.append(id(other))
        core, radius = extent(other, drawn.edition)
        for inches in widths[other]:
            band = shapely.buffer(core, radius + inches * INCH, quad_segs=6)
            for outline in canvas.region(band, Ink(TINTS, style.BAND, opacity=0.3)):
                canvas.needed += list(outline)
                canvas.tinted.append(shapely.Polygon(outline))


def track(move: Move, drawn: UnitOnPage) -> None:
    """Draw a move: a ghost at its start or its end, each step with its cost, and each limit that it breaks."""
    canvas, causes = drawn.canvas, () if drawn.scene.hides_answer else move.causes
    broken = {} if move.legal else {cause.reason: cause for cause in causes}
    end = drawn.standing_as(move.end)
    draw_ghost(end if drawn.scene.moves_are_ghosts else drawn.standing_as(move.unit))
    _steps(move, drawn, broken.keys())
    _farthest(move, canvas, causes, is_asked=drawn.scene.hides_answer, in_words=is_explained(drawn.scene))
    for cause in causes:
        if cause.reason is Reason.REAR_SWINGS:
            _swing(move, drawn)
        elif cause.reason is Reason.TURNS_TOO_FAR:
            _turn(move, end, cause)
        elif cause.reason in GAPS and broken:
            _too_close(drawn, cause)
        elif cause.where and broken:
            cross_out(canvas, cause.where[0])


def _steps(move: Move, drawn: UnitOnPage, broken: Set[Reason]) -> None:
    """Draw an arrow with its cost for each step. It is red if the steps cost too much, and crossed out if wrong."""
    canvas, in_words = drawn.canvas, is_explained(drawn.scene)
    wheels = [step for step in move.steps if step.kind == "wheel" and step.amount]
    taken = [(unit, step) for unit, step in move.course if step.amount]
    for nth, (unit, step) in enumerate(taken):
        fault = _fault(step, nth, move.directions[:1], broken)
        outer = (wheels[0] if step.kind == "forward" and wheels else step).corners(unit)[1]
        colour = RED if fault or Reason.COST in broken else BLACK
        on_table = step.tracks(unit, np.array([outer]), np.linspace(0, 1, 25))[0]
        path = canvas.view.to_page(on_table)
        paid = "chord" if step.is_straight else "curve"
        if step.kind == "wheel" and not drawn.scene.moves_are_ghosts:  # The free table shows only where it goes.
            paid = rules_of(move.edition).wheel_costs
        if paid == "chord":
            path = path[[0, -1]]
        elif paid == "way_forward":
            ahead = MoveStep("forward", step.cost(unit, move.edition)).tracks(unit, np.array([outer]), np.array([0, 1]))
            ahead = canvas.view.to_page(ahead[0])
            stroke(canvas, path if in_words else np.array([ahead[1], path[-1]]), "none", "dotted", colour)
            path = ahead
        stroke(canvas, path, "arrow", "dotted" if step.kind == "pivot" else "plain", colour)
        if fault:
            cross_out(canvas, on_table[len(on_table) // 2], remark(fault))
        else:
            cost = format_inches(step.cost(unit, move.edition))
            name = STEP_NAMES.get(paid, STEP_NAMES[step.kind])
            label_line(canvas, path, remark(name, inches=cost) if in_words else cost, colour)


def _fault(step: MoveStep, nth: int, first: Sequence[Direction], broken: Set[Reason]) -> str:
    """Say what is wrong with one step, given the reasons that the move breaks. A step that is right gets nothing."""
    is_a_pivot, is_aside = step.kind == "pivot", step.kind in ("back", "sideways")
    faults = {
        Reason.ROUND_BASE_WHEELS: (step.kind == "wheel", N_("no such step")),
        Reason.NOT_FORWARD: (is_aside, N_("no such step")),
        Reason.BLOCK_PIVOTS: (is_a_pivot, N_("single models only")),
        Reason.MARCH_PIVOTS: (is_a_pivot, N_("not in a march")),
        Reason.MARCH_IS_NOT_FORWARD: (is_aside, N_("not in a march")),
        Reason.PIVOT_IS_NOT_FIRST: (is_a_pivot and nth > 0, N_("only at the start")),
        Reason.TWO_DIRECTIONS: (not is_a_pivot and step.direction not in first, N_("a second direction")),
    }
    return next((words for reason, (applies, words) in faults.items() if applies and reason in broken), "")


def _farthest(move: Move, canvas: Canvas, causes: tuple[Cause, ...], is_asked: bool, in_words: bool) -> None:
    """Draw the longest journey, if the ruling turns on it or a drill asks about it."""
    is_a_cause = any(each.reason is Reason.FARTHEST for each in causes) and not math.isclose(move.farthest, move.cost)
    has_wheeled = any(step.kind == "wheel" and step.amount for step in move.steps)
    if move.legal:
        is_shown = (is_a_cause or has_wheeled) and move.farthest > NEARLY * move.reach
    else:
        is_shown = is_a_cause and not (in_words and Limit.COST in move.broken)  # The cost is the plainer reason.
    if is_shown or (has_wheeled and is_asked):
        journey, colour = canvas.view.to_page(move.longest_journey), RED if is_shown and not move.legal else BLUE
        stroke(canvas, journey, "arrow", "dashed", colour)
        canvas.dot(journey[0], colour, 0.2)
        inches = against_its_limit(Cause(Reason.FARTHEST, (), move.farthest, move.reach))
        is_a_corner = rules_of(move.edition).corners_limit_a_move and not move.unit.base.is_round
        plain = inches if colour == RED else format_inches(move.farthest)
        text = remark(FARTHEST[is_a_corner], inches=inches) if in_words else plain
        label_line(canvas, journey, text, colour).is_backed = in_words


def _swing(move: Move, drawn: UnitOnPage) -> None:
    """Draw the ground that the rear sweeps in each wheel."""
    canvas, shares = drawn.canvas, np.linspace(0, 1, 16)
    for unit, step in ((unit, step) for unit, step in move.course if step.kind == "wheel" and step.amount):
        inner, corner = step.corners(unit)[0], unit.corners[3 if step.amount > 0 else 2]
        path = canvas.view.to_page(step.tracks(unit, np.array([corner]), shares)[0])
        canvas.area([[canvas.view.to_page(inner), *path]], Ink(LINES, drawn.fill, opacity=0.35))


def _turn(move: Move, drawn: UnitOnPage, cause: Cause) -> None:
    """Draw the angle between the facing that the wheels began with and the farthest that they have turned."""
    canvas, at, radius = drawn.canvas, drawn.side(Arc.FRONT), 2.6 * drawn.em
    first = next(unit.facing for unit, step in move.course if step.kind == "wheel")
    angle = curve(at, radius, first, move.most_turn)
    canvas.mark([at, *angle], Ink(LINES, RED, RED, 0.8, opacity=0.18))
    label_line(canvas, angle, f"{number(cause.number, 1)}° > {number(cause.limit)}°", RED)


def _too_close(drawn: UnitOnPage, cause: Cause) -> None:
    canvas, ends = drawn.canvas, drawn.canvas.view.to_page(cause.where)
    middle = ends.mean(axis=0)
    canvas.lines([ends], Ink(LINES, line=RED, width=2))
    canvas.dot(middle, RED, 0.35)
    gap, spots = inches_beside(cause.number, cause.limit), canvas.beside(middle, (0.8, 1.8, 3, 4.5, 6.5))
    text = remark(GAPS[cause.reason], gap=gap) if is_explained(drawn.scene) else lettering("Too close")
    canvas.add_label(text, spots, 0, RED, bold=True, wrap=13, over_bases=True, points_at=middle, is_needed=True)
