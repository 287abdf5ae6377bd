"""Can it see the enemy?"""

from random import Random

import shapely

from ...drawing.shapes import Rect
from ...figures.from_objects import scene_of
from ...i18n import _
from ...rules.asking import sight
from ...rules.extents import Thing, solid
from ...rules.geometry import Point
from ...rules.terrain import Terrain
from ...rules.units import HEIGHTS, Unit
from ...words.sight import HEIGHT_NAMES
from .question import Draft, Option, Question, rock, veiled


def can_it_see(rng: Random, edition: int) -> Draft | None:
    """Something always lies on the line from centre to centre."""
    low = (*HEIGHTS, *HEIGHTS[:2])
    unit = Unit(2, rng.randint(3, 5), centre=(0, 0), height=rng.choice(low))
    enemy = Unit(
        2,
        rng.randint(2, 4),
        centre=(rng.uniform(-90, 90), 190),
        facing=180 + rng.uniform(-30, 30),
        height=rng.choice(low),
    )
    share = rng.uniform(0.42, 0.58)
    at = Point(share * enemy.centre.x + rng.uniform(-30, 30), share * enemy.centre.y)
    between: Thing
    if rng.random() < 0.3:
        between = rock(rng, at, rng.uniform(45, 60))
        text = _("Can the green unit see the purple enemy past the rock?")
    else:
        between = Unit(
            1, rng.randint(4, 7), base="25x25", centre=at, facing=rng.uniform(-15, 15), height=rng.choice(HEIGHTS[1:])
        )
        heights = [_(HEIGHT_NAMES[each.height]) for each in (unit, between, enemy)]
        text = _(
            "Heights: green is {green}, blue is {blue}, purple is {purple}. Can green see purple?",
            green=heights[0],
            blue=heights[1],
            purple=heights[2],
        )
    if not shapely.intersects(shapely.LineString([unit.centre, enemy.centre]), solid(between).core):
        return None
    ruling = sight(unit, enemy, [between], edition)
    shifted = (sight(unit, enemy.placed((enemy.centre.x + dx, enemy.centre.y)), [between], edition) for dx in (-12, 12))
    if ruling.overlap or any(each.visible != ruling.visible for each in shifted):  # it could not be judged by eye
        return None
    shown = scene_of(ruling)
    asked = veiled(shown)
    hint = _("Any point of the front edge may look, and at any part of the enemy.") if ruling.blockers else ""
    options = (
        Option(_("Yes"), ruling.visible, ruling.why, shown),
        Option(_("No"), not ruling.visible, f"{ruling.why} {hint}".strip() if ruling.visible else ruling.why, shown),
    )
    left, _bottom, right, _top = shapely.bounds(solid(between).core)
    wins = [ruling.visible, isinstance(between, Terrain) == ruling.visible, (right - left < 120) == ruling.visible]
    has_a_giant = isinstance(between, Unit) and HEIGHTS[-1] in (unit.height, between.height, enemy.height)
    wins.append(has_a_giant != ruling.visible)
    return Draft(Question("sight", text, asked, options, Rect(-150, -28, 150, 235)), wins)
