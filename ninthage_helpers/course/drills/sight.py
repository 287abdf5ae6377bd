"""Can it see the enemy?"""

from functools import partial
from random import Random

import shapely

from ...drawing.shapes import Rect
from ...figures.from_objects import scene_of
from ...i18n import _
from ...rules.asking import sight
from ...rules.extents import Thing, solid
from ...rules.geometry import Point
from ...rules.heights import NAMED
from ...rules.sight import Sight
from ...rules.terrain import Terrain
from ...rules.units import Unit
from ...words.sight import height_name
from .question import Draft, Option, Question, rock, veiled


def can_it_see(rng: Random, edition: int) -> Draft | None:
    """Something always lies on the line from centre to centre, so that heights and the picture both count."""
    ours, theirs = rng.choices(list(NAMED), (4, 3, 2, 1), k=2)
    unit = Unit(2, rng.randint(3, 5), centre=(0, 0), height=ours)
    enemy = Unit(2, rng.randint(2, 4), height=theirs).placed((rng.uniform(-90, 90), 190), 180 + rng.uniform(-30, 30))
    share = rng.uniform(0.42, 0.58)
    at = Point(share * enemy.centre.x + rng.uniform(-55, 55), share * enemy.centre.y)
    between: Thing
    if rng.random() < 0.25:
        between = rock(rng, at, rng.uniform(45, 60))
        text = _("Can the green unit see the purple enemy past the rock?")
    else:
        (height,) = rng.choices(list(NAMED), (1, 3, 3, 4))
        between = Unit(1, rng.randint(3, 7), base="25x25", centre=at, facing=rng.uniform(-15, 15), height=height)
        named = {"green": height_name(ours), "blue": height_name(height), "purple": height_name(theirs)}
        text = _("Heights: green is {green}, blue is {blue}, purple is {purple}. Can green see purple?", **named)
    if not shapely.intersects(shapely.LineString([unit.centre, enemy.centre]), solid(between).core):
        return None
    ruling = sight(unit, enemy, [between], edition)
    if ruling.overlap or (not ruling.blockers and rng.random() < 0.8):  # or heights alone would settle nearly all
        return None
    left, _bottom, right, _top = shapely.bounds(solid(between).core)
    wins = [ruling.visible, isinstance(between, Terrain) == ruling.visible, (right - left < 120) == ruling.visible]
    has_a_giant = isinstance(between, Unit) and "gigantic" in (ours, between.height, theirs)
    wins.append(has_a_giant != ruling.visible)
    return Draft(partial(_question, ruling, text), wins)


def _question(ruling: Sight, text: str) -> Question | None:
    (unit, enemy), shown = ruling.units, scene_of(ruling)
    for moved in (enemy.placed((enemy.centre.x + shift, enemy.centre.y)) for shift in (-12, 12)):
        if sight(unit, moved, ruling.others, ruling.edition).visible != ruling.visible:  # it could not be judged by eye
            return None
    hint = _("Any point of the front edge may look, and at any part of the enemy.") if ruling.blockers else ""
    options = (
        Option(_("Yes"), ruling.visible, ruling.why, shown),
        Option(_("No"), not ruling.visible, f"{ruling.why} {hint}".strip() if ruling.visible else ruling.why, shown),
    )
    return Question("sight", text, veiled(shown), options, Rect(-150, -28, 150, 235))
