"""Can it charge, and which side?"""

from dataclasses import replace
from functools import partial
from random import Random

from ...figures.from_objects import scene_of
from ...i18n import _, number
from ...rules.arcs import FLANKS, Arc
from ...rules.charge import Charge, Need
from ...rules.geometry import Point, clockwise
from ...rules.table import Table
from ...rules.units import Unit
from .question import Draft, Option, Question, frame_round, veiled


def can_it_charge(rng: Random, edition: int) -> Draft | None:
    """The enemy stands near a line of the charger's front arc or of its own, and near the limit of the range."""
    unit, bearing = Unit(2, 5, base="25x25", centre=(0, 0)), rng.choice([-1, 1]) * rng.uniform(10, 78)
    (cos, sin), far = clockwise(bearing), rng.uniform(330, 450)
    facing = bearing + 180 + rng.choice([-1, 1]) * rng.uniform(25, 65)
    enemy = Unit(rng.randint(2, 5), rng.randint(3, 7), centre=Point(far * sin, far * cos), facing=facing)
    ruling = Table(unit, enemy, edition=edition).charge(unit, enemy, speed=0)
    speed = ruling.needs - max(ruling.rolls) + rng.choice([-1, -1, 0, 0, 1, 1, 2])
    if not 2 <= speed <= 9 or not 0.1 < ruling.distance % 1 < 0.9:
        return None
    ruling = replace(ruling, speed=speed)
    can = ruling.chance and ruling.table.relation(unit, enemy).in_view
    right = int(ruling.relation.located != (Arc.FRONT,)) if can else 2
    by_centre, is_aside = int(enemy.arcs_at(unit.centre) != (Arc.FRONT,)), abs(bearing) > 45
    guesses = (
        0,
        1,
        2,
        2 * (speed < 4),
        *[2 * is_aside] * 2,
        2 if is_aside else by_centre,
        int(enemy.depth > enemy.width),
    )
    return Draft(partial(_question, ruling), [each == right for each in guesses])


def _question(ruling: Charge) -> Question | None:
    """Where no room is found we could not say that a charge is impossible, so that is never asked."""
    if not _is_plain(ruling.unit, ruling.other, ruling.edition) or ruling.broken == (Need.ROOM,):
        return None
    right = int(ruling.side in FLANKS) if ruling else 2
    shown, titles = scene_of(ruling), (_("Yes, into the front"), _("Yes, into a flank"), _("No"))
    options = tuple(Option(title, n == right, ruling.why, shown) for n, title in enumerate(titles))
    facts = {"speed": ruling.speed, "distance": number(ruling.distance, 1)}
    text = _("The green unit has speed {speed}, and the enemy is {distance}″ away. Can it declare a charge?", **facts)
    return Question("charges", text, veiled(shown), options, frame_round(shown, 25))


def _is_plain(unit: Unit, enemy: Unit, edition: int) -> bool:
    """Whether the arcs can be judged by eye: turning either unit a little changes nothing."""
    found = set()
    for by in (-7, 7):
        ours, theirs = (each.placed(facing=each.facing + by) for each in (unit, enemy))
        table = Table(ours, theirs, edition=edition)
        found.add((table.relation(ours, theirs).in_view, table.relation(theirs, ours).located))
    return len(found) == 1
