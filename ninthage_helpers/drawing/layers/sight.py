"""Layers that show what a unit sees, and what cover its target has."""

import math
from functools import partial
from itertools import chain

import numpy as np
import shapely

from ...i18n import N_
from ...rules import Arc
from ...rulings import Cover, Shot, Sight, light_of, obscured_part, solid, tabletop
from ...rulings.sight.views import front_arc
from .. import style
from ..canvas import Canvas
from ..marks import is_explained, label_line, remark, say
from ..shapes import Points, grid_over, point_in
from ..style import BLACK, GREEN, GREY, LINES, RED, TINTS, WHITE, Ink
from .bases import UnitOnPage

SPECK = 3  # A shadow that holds no more spots than this, half an em apart, is too small to name.


def light(drawn: UnitOnPage) -> None:
    """Light the ground that the unit sees. Heights are judged for its first target, or else for a standard one."""
    canvas, unit, scene = drawn.canvas, drawn.piece.unit, drawn.scene
    if canvas.is_endless:
        return
    targets = (ruling.other for (viewer, _other), ruling in scene.ruled(Sight).items() if viewer == drawn.index)
    reach = canvas.reach(canvas.view.to_page(unit.centre))
    panel: shapely.geometry.base.BaseGeometry = shapely.box(*canvas.view.rect_to_table(canvas.box))
    if scene.table.size:  # the light ends at the table's edge, unless none of the table is on show
        panel = panel.intersection(tabletop(scene.table.size)) or panel
    arc = panel if unit.base.is_round else front_arc(unit, unit.formation.box, 2 * reach).intersection(panel)
    lit = light_of(scene.table, unit, next(targets, None), panel.bounds)
    if not is_explained(scene) or _name_the_shadow(drawn, arc, lit):
        canvas.region(arc, Ink(TINTS, style.SHADOW))
    canvas.region(lit, Ink(TINTS, style.LIGHT))


def _name_the_shadow(drawn: UnitOnPage, arc: shapely.Geometry, lit: shapely.Geometry) -> bool:
    """Say what the dark ground is, at a bare spot in the midst of it. Tell whether there was enough of it for that."""
    canvas = drawn.canvas
    spots = canvas.view.to_table(grid_over(canvas.box, canvas.em / 2))
    spots = spots[shapely.contains_xy(arc, *spots.T)]
    for ground in (*shapely.get_parts(lit), *(solid(each).core for each in drawn.scene.table)):
        spots = spots[~shapely.intersects_xy(ground, *spots.T)]
    if len(spots) > SPECK:
        say(canvas, remark("hidden ground"), min(spots, key=partial(math.dist, np.median(spots, 0))), GREY, True)
    return len(spots) > SPECK


def line_of_sight(drawn: UnitOnPage) -> None:
    for line in (each.line for each in drawn.rulings(Sight).values() if each.line):
        ends = drawn.canvas.view.to_page(line)
        drawn.canvas.lines([ends], Ink(LINES, line=GREEN, width=1.4))
        for end in ends:
            drawn.canvas.dot(end, GREEN, 0.25)
        if is_explained(drawn.scene):
            label_line(drawn.canvas, ends, remark("clear line"), GREEN)


STRIPE_PITCH, MOST_STRIPES = 4.5, 150  # pt between a soft shadow's stripes, and the most of them
RESULTS = {  # the fill of a shooter's base, what is written on it, what that means, and what the fill is called
    "hard": ("#e2938e", "−2", N_("{n} at −2, hard cover"), N_("red")),
    "soft": ("#f6d9d7", "−1", N_("{n} at −1, soft cover"), N_("pink")),
    "none": (WHITE, "0", N_("{n} with no penalty"), N_("white")),
    "blind": ("#c4c7cb", "×", N_("{n} with the target out of arc"), N_("grey")),
}


def cover(drawn: UnitOnPage) -> None:
    """Mark each shooter's result. For one of them, draw its point, the shadows, and the obscured part of this unit."""
    for index, ruling in drawn.rulings(Cover).items():
        shooters = UnitOnPage(drawn.canvas, drawn.scene, index)
        with drawn.canvas.drawing(shooters.part):
            _results(shooters, ruling)
        if ruling.worst:
            _shadows(drawn.canvas, ruling.worst, is_explained(drawn.scene))
            _shot(shooters, ruling.worst)
            if is_explained(drawn.scene):
                are_alike = len({*ruling.models.values()}) == 1
                whose = remark("one shooter's view") if are_alike else remark("the worst shooter's view")
                say(drawn.canvas, whose, ruling.worst.point, BLACK, is_a_detail=True)


def _results(shooters: UnitOnPage, ruling: Cover) -> None:
    """Write its penalty on each shooter's base if there is room, and count the shooters beside the unit."""
    canvas, in_words = shooters.canvas, bool(ruling.models) and is_explained(shooters.scene)
    results = dict.fromkeys(ruling.shooters if in_words else (), "blind") | dict(ruling.models)
    fits, counts = shooters.has_written_bases, list[str]()
    for degree, (fill, sign, meaning, colour) in reversed(RESULTS.items()):
        own = [shooters.base_of(model) for model, found in results.items() if found == degree]
        if not (in_words and ruling.is_unhindered):  # The count would say all that there is to say.
            canvas.area([shapely.get_coordinates(base)[:-1] for base in own], Ink(LINES, fill, shooters.line))
        for base in own if fits else ():
            canvas.write(sign, base.centroid.x, base.centroid.y, size=min(0.9, 0.81 * shooters.room_on_a_base))
        if degree == "blind" and own and ruling.causes[-1].things:
            meaning = N_("{n} with their view blocked")
        if own:
            is_known = len(own) == len(results) or (fits and sign in meaning)
            key = "" if is_known else f"\N{NO-BREAK SPACE}({sign if fits else remark(colour)})"
            counts.insert(0, remark(meaning, n=len(own)) + key)
    if counts and (in_words or not fits):
        text, ink = "\n".join([remark("Shooters:"), *counts]), BLACK if "none" in results.values() else RED
        spots = chain(shooters.outside(Arc, (0.5, 1.2)), shooters.all_round())
        label = canvas.add_label(text, spots, 0, ink, wrap=14 if in_words else 20, points_at=shooters.centre)
        label.along, label.is_needed, label.is_backed = shapely.Polygon(shooters.corners), True, True


def _shadows(canvas: Canvas, shot: Shot, is_labelled: bool) -> None:
    """Light what a shooter looks through. Hard things cast a dark shadow, and soft ones a pale, striped one."""
    wedge = shapely.union(shot.tested, shapely.Point(shot.point)).convex_hull
    if not wedge.area or canvas.is_endless:
        return
    hard, every = shot.obstructions
    canvas.tinted += [shapely.transform(wedge, canvas.view.to_page)] if is_labelled else []
    if is_labelled and not shot.tested.length:  # Three lines decide, and the ground between them does not.
        return
    canvas.region(wedge, Ink(TINTS, style.LIGHT))
    if hard != every and not (is_labelled and shot.cover == "hard"):  # Soft things add nothing to hard cover.
        soft = obscured_part(wedge, shot.point, every)
        is_striped = shot.cover != "none" or not is_labelled  # Stripes would promise a cover that there is not.
        canvas.region(soft, Ink(TINTS, style.SOFT_SHADOW if is_striped else style.HARD_SHADOW))
        if is_striped:
            stripes = _stripes(shapely.transform(soft, canvas.view.to_page))
            canvas.lines(stripes, Ink(TINTS, line=GREY, width=0.45), keep_clear=False)
        only_soft = shapely.difference(soft, obscured_part(wedge, shot.point, hard))
        if is_labelled and shot.cover == "soft" and only_soft.area:
            say(canvas, remark("stripes:\nsoft cover"), point_in(only_soft), GREY, is_a_detail=True).is_needed = True
    canvas.region(obscured_part(wedge, shot.point, hard), Ink(TINTS, style.HARD_SHADOW))


def _stripes(ground: shapely.Geometry) -> list[Points]:
    """Return slanting lines that fill some ground on the page."""
    if shapely.is_empty(ground):
        return []
    left, bottom, right, top = shapely.bounds(ground)
    pitch = max(STRIPE_PITCH, (right - left + top - bottom) / MOST_STRIPES)
    starts = np.arange((left - top) // pitch, (right - bottom) / pitch) * pitch
    lines = shapely.MultiLineString([[(x + bottom, bottom), (x + top, top)] for x in starts])
    return [shapely.get_coordinates(part) for part in shapely.get_parts(lines.intersection(ground)) if part.length]


def _shot(shooters: UnitOnPage, shot: Shot) -> None:
    canvas = shooters.canvas
    eye, to_page = canvas.view.to_page(shot.point), canvas.view.to_page
    hidden_ink = GREY if shot.cover == "none" else RED
    if shot.tested.area:
        canvas.region(shot.obscured, Ink(LINES, hidden_ink, hidden_ink, 0.8, opacity=0.78))  # Any less looks brown.
    elif shot.tested.length:
        hidden = [to_page(part.coords) for part in shapely.get_parts(shot.obscured) if part.length]
        if not is_explained(shooters.scene):
            canvas.lines([to_page(shapely.get_coordinates(shot.tested))], Ink(LINES, line=BLACK, width=1.6))
        canvas.lines(hidden, Ink(LINES, line=hidden_ink, width=4.5))
    else:
        for point in shapely.get_parts(shot.tested):
            is_hidden, end = shot.obscured.intersects(point), to_page(point.coords[0])
            is_clear = not shot._replace(tested=point).share_behind(*shot.obstructions.every)
            colour, dashes = (GREEN, ()) if is_clear else (hidden_ink if is_hidden else GREY, (3, 2))
            canvas.lines([[eye, end]], Ink(LINES, line=colour, width=1, dashes=dashes))
            canvas.dot(end, colour, 0.28)
            if not is_clear and not is_hidden and is_explained(shooters.scene):
                label_line(canvas, np.array([eye, end]), remark("only soft cover here"), GREY)
    if math.dist(eye, shooters.side(Arc.FRONT)) < 0.3 * canvas.em and not shooters.unit.base.is_round:
        return  # The facing marker stands there, and marks the point.
    # The dot stands just ahead of its point, so that it hides no number.
    ahead = to_page(shapely.get_coordinates(shapely.centroid(shot.tested))[0]) - eye
    canvas.dot(eye + 0.2 * canvas.em * ahead / (np.hypot(*ahead) or 1), BLACK, 0.26)
