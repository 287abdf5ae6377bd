"""The layer that marks what decides a ruling, so that the picture gives its reason without the caption."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import shapely

from ...i18n import N_
from ...rules import Arc, Unit, rules_of
from ...rulings import INCH_TOLERANCE, Cause, Charge, Contact, Cover, Move, PairRuling, Reason, Ruling, Sight
from ...rulings.extents import Thing, as_polygon, extent, opaque, solid
from ...rulings.sight.statures import are_skirmishers, is_overlooked
from ...scenes import in_language
from ...words import as_percent, inches_beside
from ..marks import against_its_limit, cross_out, is_explained, label_line, remark, say, stroke
from ..shapes import nearest_point, point_in
from ..style import BLACK, BLUE, MARKS, RED, Ink
from .arcs import colour_front_edge, one_arc
from .bases import UnitOnPage
from .move import swept_by

ENGAGED = (Reason.SHOOTING_ENGAGED, Reason.CHARGER_ENGAGED, Reason.MOVER_ENGAGED)
UNSEEN = (Reason.BLOCKED, Reason.FRONT_RANK_BLIND, Reason.NO_MODEL_SEEN)
OUTCOMES = {"none": N_("{hidden}:\nno cover"), "soft": N_("{hidden}:\nsoft cover"), "hard": N_("{hidden}:\nhard cover")}
NO_COVER = {  # why terrain that a shot crosses gives no cover
    Reason.NOT_INSIDE: N_("no cover: {share}% of\nthe target is in it"),
    Reason.TOO_TALL: N_("too low for this target"),
    Reason.HILL_HIDES_TOO_LITTLE: N_("hides too little to count"),
}
NOT_IN_THE_WAY, ONLY_SOFT = N_("{compared},\nso not in the way"), N_("{compared},\nso only soft cover")
ONLY_TALLER_BLOCKS = N_("{compared},\nand in this edition\nonly a taller one blocks")
ENDS = N_("the viewer"), N_("the target")
COMPARED = {-1: N_("lower than {name}"), 0: N_("as tall as {name}"), 1: N_("taller than {name}")}


def cause(drawn: UnitOnPage) -> None:
    """Mark the cause of the ruling that this unit asks for. Several rulings' marks could not be told apart."""
    question, *more = drawn.scene.questions or [None]
    if question is None or more or question.unit != drawn.index:
        return
    ruling = drawn.scene.rulings[question]
    first = ruling.causes[0] if ruling.causes else None
    if first and first.reason in (Reason.OVERLAP, Reason.OFF_THE_TABLE):
        _outline(drawn, first.things)
    elif first and first.reason in ENGAGED:
        _engaged(drawn, ruling, first)
    elif first and (first.reason is Reason.OUT_OF_ARC or (first.reason in UNSEEN and not first.things)):
        one_arc(drawn, Arc.FRONT, is_tinted="light" not in drawn.show)
        _out_of_arc(_target(drawn))
    elif first and first.reason in UNSEEN and isinstance(ruling, PairRuling):
        _outline(drawn, first.things)
        _stopped_line(drawn, ruling, first.things)
        _heights(drawn, first, RED)
        if not ruling.unit.base.is_round and ruling.table.relation(*ruling.units).inside != (Arc.FRONT,):
            one_arc(drawn, Arc.FRONT, is_tinted="light" not in drawn.show)  # Its edge hides the rest of the target.
    elif type(ruling) in OF_ITS_KIND:
        OF_ITS_KIND[type(ruling)](drawn, ruling)


def _sight(drawn: UnitOnPage, sight: Sight) -> None:
    (seen,) = sight.causes
    if seen.reason is Reason.SEEN_BY_A_HILL and sight.line and seen.ends:
        end = sight.line[0 if seen.ends[0].is_raised else 1]
        say(drawn.canvas, remark("on a hill"), end, BLUE)
    else:
        _heights(drawn, seen, BLUE)


def _cover(drawn: UnitOnPage, cover: Cover) -> None:
    obscured, *rest = cover.causes
    _outline(drawn, obscured.things if cover.worst and cover.worst.cover != "none" else ())
    is_by_share = bool(cover.worst and cover.worst.tested.length)
    not_hard = next((each for each in rest if each.reason is Reason.NOT_HARD), None)
    too_little = not_hard.things if not_hard and is_by_share else ()  # These would give hard cover, if they hid more.
    if not_hard and too_little:
        share = _short_of_its_limit(not_hard)
        words = remark("too little for hard cover: {share}", share=share) if is_explained(drawn.scene) else share
        say(drawn.canvas, words, point_in(solid(too_little[0]).core), BLUE)
    if cover.worst and cover.worst.cover != "none":
        _heights(drawn, obscured, RED, but=too_little)
    for each in rest:
        if each.reason is Reason.IGNORED:
            _heights(drawn, each, BLUE)
        elif each.reason in NO_COVER and is_explained(drawn.scene):
            words = remark(NO_COVER[each.reason], share=as_percent(each.number))
            say(drawn.canvas, words, point_in(solid(each.things[0]).core), BLUE)
    if cover.worst and (obscured.things if is_by_share else is_explained(drawn.scene)):
        hidden = remark("{share}% hidden", share=as_percent(obscured.number))
        if not is_by_share:
            lines = shapely.get_num_coordinates(cover.worst.tested)
            hidden = remark("{n} of {lines} lines blocked", n=round(obscured.number * lines), lines=lines)
        colour = BLUE if cover.worst.cover == "none" else RED
        words = remark(OUTCOMES[cover.worst.cover], hidden=hidden)
        words = words if is_explained(drawn.scene) else f"{as_percent(obscured.number)}%"
        say(drawn.canvas, words, point_in(cover.worst.obscured or cover.worst.tested), colour)


def _short_of_its_limit(cause: Cause) -> str:
    """Write a share that is not enough beside its limit, as 43% < 50%."""
    share, limit = as_percent(cause.number), as_percent(cause.limit)
    return "\N{NO-BREAK SPACE}".join([f"{share}%", "≤" if share == limit else "<", f"{limit}%"])


def _contact(drawn: UnitOnPage, contact: Contact) -> None:
    (apart,) = contact.causes
    if apart.reason is Reason.APART:
        ends = drawn.canvas.view.to_page(apart.where)
        stroke(drawn.canvas, ends, "dimension", "plain", RED)
        gap = remark("{gap}″ apart", gap=inches_beside(apart.number, 0))
        label_line(drawn.canvas, ends, gap, RED).is_needed = True


def _charge(drawn: UnitOnPage, charge: Charge) -> None:
    if charge.causes[0].reason is Reason.OUT_OF_RANGE:
        return
    _outline(drawn, charge.blocked_by)
    if charge.side and not charge.other.base.is_round:
        one_arc(_target(drawn), charge.side)
        if charge.possible and len(charge.relation.inside) > 1:  # In one arc alone, it plainly stands there.
            with drawn.canvas.drawing(drawn.part):
                colour_front_edge(drawn, charge.relation, only=charge.side)


def _move(drawn: UnitOnPage, move: Move) -> None:
    if move.undecided:
        say(drawn.canvas, remark("an advance, but no march"), move.end.centre, BLACK)
    for each in move.causes:
        if each.reason is Reason.COST and move.cost:
            spots = [*drawn.outside(Arc, (0.5, 1.5)), *drawn.all_round()]
            colour = RED if each.number > each.limit + INCH_TOLERANCE else BLACK
            words = remark("in all {inches}", inches=against_its_limit(each))
            drawn.canvas.add_label(words, spots, 0.6, colour, bold=True, wrap=20)
        elif each.reason is Reason.PIVOT_TOO_FAR:
            say(drawn.canvas, against_its_limit(each), move.unit.centre, RED)
        elif each.reason in (Reason.RUNS_INTO, Reason.MARCH_THROUGH_WATER):
            _outline(drawn, each.things)
        if each.reason is Reason.RUNS_INTO and each.where:
            say(drawn.canvas, remark("runs into it"), each.where[0], RED)
        if each.reason is Reason.MARCH_THROUGH_WATER:
            water = solid(each.things[0]).core
            cross_out(drawn.canvas, point_in(swept_by(move).intersection(water) or water), remark("no marching"))


Marking = Callable[[UnitOnPage, Any], None]
OF_ITS_KIND: dict[type, Marking] = {Sight: _sight, Cover: _cover, Contact: _contact, Charge: _charge, Move: _move}


def _target(drawn: UnitOnPage) -> UnitOnPage:
    return UnitOnPage(drawn.canvas, drawn.scene, drawn.scene.questions[0].pieces[1])


def _outline(drawn: UnitOnPage, things: Sequence[Thing]) -> None:
    for thing in things:
        drawn.canvas.region(as_polygon(opaque(thing, drawn.edition)), Ink(MARKS, line=RED, width=1.6))


def _engaged(drawn: UnitOnPage, ruling: Ruling, cause: Cause) -> None:
    """Outline the two units that fight, and mark where they touch."""
    engaged = ruling.engaged if isinstance(ruling, Cover) and ruling.engaged else ruling.unit
    _outline(drawn, (engaged, *cause.things))
    for enemy in cause.things:
        ours, theirs = (shapely.buffer(as_polygon(extent(each, drawn.edition)), 1) for each in (engaged, enemy))
        cross_out(drawn.canvas, point_in(shapely.intersection(ours, theirs)), remark("engaged"))


def _out_of_arc(target: UnitOnPage) -> None:
    spots = [*target.outside(Arc, (0.4, 1.2)), *target.all_round()]
    label = target.canvas.add_label(remark("not in the arc"), spots, 0.4, RED, bold=True, points_at=target.centre)
    label.names, label.is_backed, label.is_needed = shapely.Polygon(target.corners), True, True


def _stopped_line(drawn: UnitOnPage, ruling: Ruling, things: Sequence[Thing]) -> None:
    """Draw a line from the front of the unit towards its target, crossed out where it meets one of some things."""
    unit, other = ruling.units
    line = shapely.LineString([unit.midpoint, other.centre])
    ground = shapely.union_all([as_polygon(opaque(each, drawn.edition)) for each in things])
    stop = nearest_point(line.intersection(ground) or ground, unit.midpoint)
    stroke(drawn.canvas, drawn.canvas.view.to_page(np.array([unit.midpoint, stop])), "none", "dashed", RED)
    cross_out(drawn.canvas, stop, remark("every line is blocked") if is_explained(drawn.scene) else "")


def _heights(drawn: UnitOnPage, cause: Cause, colour: str, but: Sequence[Thing] = ()) -> None:
    """Say of each unit in between how the models that count compare with the two ends, or with the taller one."""
    if cause.ends is None:
        return
    heights = [each.height for each in cause.ends]
    pieces = (drawn.scene.pieces[index] for index in drawn.scene.questions[0].pieces)
    names = [in_language(piece.name) or remark(unnamed) for piece, unnamed in zip(pieces, ENDS, strict=True)]
    taller, both = names[heights.index(max(heights))], remark("{first} and {last}", first=names[0], last=names[1])
    tallest = {part.thing: part for part in cause.parts if isinstance(part.thing, Unit) and part.thing not in but}
    for part in tallest.values():
        sign, so = int(np.sign(part.stature.height - max(heights))), NOT_IN_THE_WAY
        if are_skirmishers(part.thing, drawn.edition):
            text = remark("skirmishers")
        elif is_overlooked(part, cause.ends, drawn.edition):
            text = remark("below the hill")
        elif cause.reason is Reason.IGNORED and rules_of(drawn.edition).tallest_that_giants_overlook is not None:
            text = remark("far lower than {name}", name=taller)  # One that is merely lower gives soft cover here.
        else:
            is_between = heights[0] != heights[1] and min(heights) <= part.stature.height <= max(heights)
            text = remark(COMPARED[sign], name=taller if is_between else both)
            so = NOT_IN_THE_WAY if sign else ONLY_TALLER_BLOCKS
        if is_explained(drawn.scene) and (colour == BLUE or sign < 0):
            text = remark(so if colour == BLUE else ONLY_SOFT, compared=text)
        label = say(drawn.canvas, text, point_in(part.ground.core), colour)
        label.names = shapely.transform(as_polygon(solid(part.thing)), drawn.canvas.view.to_page)
