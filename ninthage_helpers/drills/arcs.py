"""Questions on arcs: which one a marker is in, and which one an enemy is located in.

Each stands near one of the lines and offers two arcs, since the others would fool nobody.
"""

import math
from random import Random

import shapely

from ..i18n import _, lettering
from ..rules import FLANKS, Arc, Point, Rect, Unit, clockwise
from ..rulings import region
from ..rulings.table import relation
from ..scenes import Piece, Scene
from ..words import ARC_LABELS, about_marker, why_in_arc
from ..words.relation import about_located
from .question import CLEAR, Draft, DrillQuestion, Option, frame_round, ragged_unit

ARCS = tuple(Arc)


def which_arc(rng: Random, edition: int) -> Draft:
    unit, corner = ragged_unit(rng), rng.choice([0, 1, 2, 2, 3, 3])  # the rear corners are the empty ones
    out = rng.uniform(30, 55)
    # The marker is 11° or more off the line, so that the eye can judge it.
    aside = rng.choice([-1, 1]) * rng.uniform(0.2 * out, 0.2 * out + 7)
    marker = _near_line(unit, corner, out, aside)
    (right,) = unit.arcs_at(marker)
    wrong = ARCS[corner - 1] if right is ARCS[corner] else ARCS[corner]
    if right in FLANKS and rng.random() < 0.25:
        wrong = next(arc for arc in FLANKS if arc is not right)
        marker = _near_line(unit, corner, out, math.copysign(0.8 * out, aside))  # plainly in a flank
    by_diagonals, by_bases = _by_diagonals(unit, marker), _by_corners_of_bases(unit, marker, corner)
    show, hint = ("rectangle", "arcs"), ""
    mistaken: tuple[str, ...] = show
    if wrong in FLANKS and right in FLANKS:
        hint = _("Left and right are the unit's own: look the way its arrowhead points.")
    elif wrong is by_bases:
        hint = _("The lines start at the rectangle's corners, empty ones too.")
    elif wrong is by_diagonals:
        mistaken = (*show, "long_diagonals")
        hint = _("The red dashes continue the diagonals. The arc lines do not: they leave the corners at 135°.")
    asked = Scene((Piece(unit),), edition=edition, marker=marker)
    why = f"{about_marker(unit, marker, edition)} {why_in_arc(right)}"
    options = {
        right: Option(lettering(ARC_LABELS[right]), True, why, asked.with_piece(0, show=show)),
        wrong: Option(lettering(ARC_LABELS[wrong]), False, f"{why} {hint}".strip(), asked.with_piece(0, show=mistaken)),
    }
    in_order = tuple(options[arc] for arc in ARCS if arc in options)
    frame = Rect(-132, -132, 132, 132)
    wins = [by_diagonals is right, by_bases is right, right in FLANKS, in_order[0].is_right]
    wins.append((right in FLANKS) == (unit.width < unit.depth))  # This shortcut picks the arc of the longer side.
    return Draft(lambda: DrillQuestion("arcs", _("Which arc is the blue marker in?"), asked, in_order, frame), wins)


def where_located(rng: Random, edition: int) -> Draft | None:
    unit, corner = ragged_unit(rng), rng.randrange(4)
    formed = Unit(rng.randint(2, 5), rng.randint(3, 4), base="20x20")
    midpoint = _near_line(unit, corner, rng.uniform(45, 70), rng.choice([-1, 1]) * rng.uniform(CLEAR + 1, 15))
    # The enemy looks along the line, but askew.
    facing = unit.facing + 135 + 90 * corner + rng.choice([-1, 1]) * rng.uniform(20, 65)
    cos, sin = clockwise(facing)
    enemy = formed.placed((midpoint.x - sin * formed.depth / 2, midpoint.y - cos * formed.depth / 2), facing)
    ruling = relation(unit, enemy, edition)
    if len(ruling.inside) != 2 or ruling.distance < 0.5 or not 0.62 < max(ruling.shares.values()) < 0.9:
        return None
    by_centre, by_corner = unit.arcs_at(enemy.centre), unit.arcs_at(ruling.closest[1])
    by_area = max(ruling.inside, key=lambda arc: region(unit, arc, enemy).intersection(enemy.footprint).area)
    asked = Scene((Piece(unit, ("rectangle", "arcs")), Piece(enemy)), edition=edition)
    shown = asked.with_piece(1, show=("front_edge",)).asking_what_it_shows()
    # What is said of an option goes by the point that leads to it. A later entry wins.
    hints = {by_corner: _("Its nearest corner does not decide."), by_centre: _("Its centre does not decide.")}
    options = []
    for arc in ruling.inside:
        hint = "" if (arc,) == ruling.located else hints.get((arc,), _("Being inside an arc is not enough."))
        options.append(Option(lettering(ARC_LABELS[arc]), not hint, f"{about_located(ruling)} {hint}".strip(), shown))
    (right,) = ruling.located
    wins = [by_centre == (right,), by_corner == (right,), by_area is right, right in FLANKS, options[0].is_right]
    text = _("Which arc of the green unit is the enemy located in?")
    return Draft(lambda: DrillQuestion("located", text, asked, tuple(options), frame_round(asked, 14)), wins)


def _near_line(unit: Unit, corner: int, out: float, aside: float) -> Point:
    """Return the point that is `out` mm along the arc line from a corner, and `aside` mm to its clockwise side."""
    cos, sin = clockwise(unit.facing - 45 + 90 * corner)
    x, y = unit.corners[corner]
    return Point(x + out * sin + aside * cos, y + out * cos - aside * sin)


def _by_diagonals(unit: Unit, at: Point) -> Arc:
    """Return the arc that a player would name who took the continued diagonals for the arc lines."""
    own, middle = unit.own_frame.to_own(at), unit.formation.box.middle
    x, y = (own.x - middle.x) / unit.width, (own.y - middle.y) / unit.depth
    return max(zip((y, x, -y, -x), Arc, strict=True))[1]


def _by_corners_of_bases(unit: Unit, at: Point, corner: int) -> Arc:
    """Return the arc that a player would name who drew the line from the nearest corner that has a base."""
    corners = shapely.get_coordinates(unit.footprint).tolist()
    x, y = min(corners, key=lambda each: math.dist(each, unit.corners[corner]))
    cos, sin = clockwise(unit.facing - 45 + 90 * corner)
    return ARCS[corner] if (at.x - x) * cos - (at.y - y) * sin > 0 else ARCS[corner - 1]
