"""What cover has the enemy?"""

from functools import partial
from random import Random

import shapely

from ...drawing.shapes import Rect
from ...figures.from_objects import scene_of
from ...i18n import N_, _
from ...rules.cover import Cover
from ...rules.geometry import Point
from ...rules.table import Table
from ...rules.terrain import Terrain
from ...rules.units import Unit
from .question import Draft, Option, Question, rock, veiled

TITLES = {"none": N_("No cover"), "soft": N_("Soft cover"), "hard": N_("Hard cover")}
KINDS = ("impassable", "impassable", "forest", "forest", "hill", "ruins", "field")


def what_cover(rng: Random, edition: int) -> Draft | None:
    """One model shoots past two pieces of terrain. They may cover the enemy's middle, its ends, or neither."""
    unit, enemy = Unit(centre=(0, 0)), Unit(2, 6, centre=(rng.uniform(-25, 25), 200), facing=180)
    terrain = [_terrain(rng, enemy, y) for y in (rng.uniform(70, 90), rng.uniform(122, 135))]
    ruling = Table(unit, enemy, terrain, edition=edition).cover(unit, enemy)
    middle = shapely.LineString([unit.centre, enemy.centre])
    on_the_line = [each.effects.cover for each in terrain if middle.intersects(each.outline)]
    if (not on_the_line and rng.random() < 0.5) or not ruling.models:
        return None
    by_the_middle = "hard" if "hard" in on_the_line else "soft" if on_the_line else "none"
    largest = max(terrain, key=lambda each: each.outline.area)
    guesses = (*TITLES, *TITLES, *[by_the_middle] * 3, largest.effects.cover, *(each.effects.cover for each in terrain))
    return Draft(partial(_question, ruling), [guess == ruling.models[1, 1] for guess in guesses])


def _question(ruling: Cover) -> Question | None:
    (unit, enemy), shown = ruling.units, scene_of(ruling)
    for moved in (enemy.placed((enemy.centre.x + shift, enemy.centre.y)) for shift in (-8, 8)):
        if Table(unit, moved, ruling.others, edition=ruling.edition).cover(unit, moved).models != ruling.models:
            return None  # it could not be judged by eye
    options = tuple(Option(_(title), each == ruling.models[1, 1], ruling.why, shown) for each, title in TITLES.items())
    text = _("What cover has the purple enemy against the green model's shot?")
    return Question("cover", text, veiled(shown), options, Rect(-150, -20, 150, 245))


def _terrain(rng: Random, enemy: Unit, y: float) -> Terrain:
    kind, share = rng.choice(KINDS), y / enemy.centre.y
    at = Point(share * (enemy.centre.x + rng.uniform(-55, 55)), y)
    radius = rng.uniform(18, 44) * (share + 0.25)
    if kind in ("ruins", "field") and share > 0.5 and rng.random() < 0.5:  # round the enemy
        at, radius = Point(enemy.centre.x + rng.uniform(-50, 50), 185), 55
    return Terrain(rock(rng, at, radius).points, kind=kind)
