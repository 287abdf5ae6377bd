"""Layers that show base contact, and a charge that ends in it."""

import math
from itertools import chain

import numpy as np
import shapely
from shapely.ops import substring

from ...i18n import N_, number
from ...rules import INCH, Arc, rules_of
from ...rulings import Charge, Contact, Course, Need, Reason, solid
from ...rulings.charge.no_room import Attempt, best_attempt
from ..marks import against_its_limit, bent, cross_out, format_inches, is_explained, label_line, remark, say, stroke
from ..shapes import Points, nearest_point, point_in
from ..style import BLACK, BLUE, LINES, MARKS, RED, Ink
from .bases import UnitOnPage, draw_ghost, embolden

CERTAIN = {0.0: N_("even {n} {on}\nfalls short"), 1.0: N_("any roll will do")}  # by the charge's chance
PLAIN_DICE = {1: N_("on one die"), 2: N_("on two dice")}  # by how many of them count
SWIFT_DICE = {1: N_("on the better\nof two dice"), 2: N_("on the best two\nof three dice")}


def contact(drawn: UnitOnPage) -> None:
    """Make both units' models in contact bold, and join with a line those that meet across a gap."""
    for index, ruling in drawn.rulings(Contact).items():
        first = UnitOnPage(drawn.canvas, drawn.scene, index)
        for side, each in enumerate((first, drawn)):
            with drawn.canvas.drawing(each.part):
                embolden(each, sorted({pair[side] for pair in ruling.pairs}))
        square = drawn if first.unit.base.is_round else first
        lines = [_across(first.base_of(one), drawn.base_of(other), square) for one, other in sorted(ruling.across_gaps)]
        drawn.canvas.lines(lines, Ink(MARKS, line=BLUE, width=1))
        if drawn.canvas.style.grey:  # with no colour, a bare line would pass for the edge of a base
            for end in chain.from_iterable(lines):
                drawn.canvas.dot(end, BLUE)


def _across(one: shapely.Polygon, other: shapely.Polygon, square_to: UnitOnPage) -> Points:
    """Return a line between two bases that is square to a unit's side, in the middle of the width that they share."""
    axes = np.array([square_to.outward[Arc.FRONT], square_to.outward[Arc.RIGHT_FLANK]])
    spans = [shapely.get_coordinates(base) @ axes.T for base in (one, other)]
    low, high = np.max([span.min(axis=0) for span in spans], 0), np.min([span.max(axis=0) for span in spans], 0)
    beyond = abs(spans[1].mean(axis=0) - square_to.centre @ axes.T) - (square_to.depth / 2, square_to.width / 2)
    shared = int(np.argmax(high - low - 1e-3 * beyond))  # a circle's edge may be level with a corner both ways
    middle = (low + high) / 2 @ axes
    line = shapely.LineString([middle - 1e4 * axes[1 - shared], middle + 1e4 * axes[1 - shared]])
    return np.array([nearest_point(line.intersection(base.buffer(0.1)), middle) for base in (one, other)])


def charge(drawn: UnitOnPage) -> None:
    """Draw a charge's distance and its way: to a ghost in contact, or if there is no room, to where it stops."""
    canvas = drawn.canvas
    for index, ruling in drawn.rulings(Charge).items():
        charger, cause = UnitOnPage(canvas, drawn.scene, index), ruling.causes[0]
        if ruling.possible and ruling.contact:
            ghost = charger.standing_as(ruling.contact.unit)
            _way(charger, ruling.course, ghost)
            _end(ghost, drawn, ruling.contact)
            if is_explained(drawn.scene):
                canvas.keep_clear(ghost.corners, ground=True)
                canvas.tinted += map(shapely.Polygon, (ghost.corners, charger.corners))
                words = remark("ends here, and the\nbold bases touch")
                say(canvas, words, ghost.unit.centre, BLACK, is_a_detail=True).is_needed = True
        elif ruling.broken == (Need.ROOM,) and ruling.no_room and ruling.no_room.searches:
            _attempt(charger, best_attempt(ruling.no_room), ruling)
        is_beside_the_point = "cause" in charger.show and cause.reason not in (Reason.IN_RANGE, Reason.OUT_OF_RANGE)
        if ruling.distance and not is_beside_the_point:
            ends, text = canvas.view.to_page(ruling.relation.closest), format_inches(ruling.distance)
            colour = RED if Need.RANGE in ruling.broken else BLUE
            is_too_far = cause.reason is Reason.OUT_OF_RANGE  # No way is drawn then, so an arrow shows who charges.
            stroke(canvas, ends[::-1], "arrow" if is_too_far else "dimension", "dashed", colour)
            text = against_its_limit(cause) if is_too_far else text
            if "cause" in charger.show:
                text += f"\n{_roll(ruling)}"
            label_line(canvas, ends, text, colour).is_needed = "cause" in charger.show


def _roll(charge: Charge) -> str:
    """Say what the dice themselves must show, without what the edition adds to them."""
    speed, (dice, bonus) = number(charge.speed or 0), rules_of(charge.edition).charge_roll
    added = N_("speed {speed}, and this\nedition adds {bonus}") if bonus else N_("speed {speed}")
    roll, best = CERTAIN.get(charge.chance, N_("roll {n} or more\n{on}")), max(charge.rolls)
    on = remark((SWIFT_DICE if charge.has_swiftstride else PLAIN_DICE)[dice])
    return remark(added, speed=speed, bonus=bonus) + ":\n" + remark(roll, n=min(charge.needs, best) - bonus, on=on)


def _way(charger: UnitOnPage, course: Course, ghost: UnitOnPage) -> None:
    """Draw the track of the middle of the charger's front edge.

    If aligning takes the charger far from where it arrives, a dotted arrow shows that.
    """
    canvas, shares = charger.canvas, np.linspace(0, 1, 16)
    tracks = (step.tracks(unit, np.array([unit.midpoint]), shares)[0] for unit, step in course)
    middle = canvas.view.to_page(np.concatenate([*tracks]))
    track, body = shapely.LineString(middle), shapely.Polygon(ghost.corners)
    entries = shapely.get_coordinates(track.intersection(body)).tolist()
    length = min((track.project(shapely.Point(at)) for at in entries), default=track.length)
    if length > 2 * canvas.em:  # The arrow ends where it meets the ghost, clear of the models in contact.
        stroke(canvas, shapely.get_coordinates(substring(track, 0, length)), "arrow", "plain", BLACK)
    if not entries and math.dist(middle[-1], ghost.side(Arc.FRONT)) > canvas.em:
        stroke(canvas, lift := bent(middle[-1], ghost.centre, 60), "arrow", "dotted", BLACK)
        label_line(canvas, lift, remark("then lines up with\nthe target, for free"), BLACK).is_needed = True


def _end(ghost: UnitOnPage, target: UnitOnPage, contact: Contact) -> None:
    canvas = ghost.canvas
    draw_ghost(ghost, marks_front=False)
    bases = ghost.own([box.corners for box in ghost.unit.formation.stands.values()])
    canvas.area(bases, Ink(LINES, line=ghost.line, width=0.25))
    embolden(ghost, sorted({ours for ours, _theirs in contact.pairs}))
    with canvas.drawing(target.part):
        embolden(target, sorted({theirs for _ours, theirs in contact.pairs}))


def _attempt(charger: UnitOnPage, attempt: Attempt, ruling: Charge) -> None:
    canvas, ghost = charger.canvas, charger.standing_as(attempt.end)
    _way(charger, attempt.course, ghost)
    canvas.area([ghost.corners], Ink(LINES, RED, RED, 1, (2.5, 1.6), opacity=0.15))
    canvas.keep_clear(ghost.corners, ground=True)
    words = N_("undecided: no room, but not ruled out") if ruling.undecided else N_("no room: its best try stops here")
    cross_out(canvas, attempt.stopped_at, remark(words))
    for ground in (solid(each).core for each in ruling.blocked_by if "cause" in charger.show):
        if not shapely.dwithin(ground, attempt.end.rectangle, INCH):
            say(canvas, remark("a way round\nwould hit this"), point_in(ground), RED)
