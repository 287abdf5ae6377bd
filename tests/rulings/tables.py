"""Random tables, and carrying one to another place."""

from itertools import islice

import numpy as np
import shapely
from shapely.affinity import rotate, translate

from ninthage_helpers import Table, Terrain, Unit
from ninthage_helpers.rulings.sight.light import light_of


def patch(left, bottom, right, top, kind="impassable", name=""):
    return Terrain([(left, bottom), (right, bottom), (right, top), (left, top)], name, kind)


def blob(rng, x, y, least, most, kind="impassable"):
    spokes = [(rng.uniform(least, most), angle) for angle in np.linspace(0, 6.28, 7)[:-1]]
    return Terrain([(x + radius * np.sin(angle), y + radius * np.cos(angle)) for radius, angle in spokes], kind=kind)


def carried(table, angle):
    """Turned clockwise, and shifted."""

    def moved(shape):
        return translate(rotate(shape, -angle, (0, 0)), 500, -90)

    def one(thing):
        if isinstance(thing, Terrain):
            return Terrain(moved(thing.outline).exterior.coords[:-1], thing.name, thing.kind)
        return thing.placed(moved(shapely.Point(thing.centre)), thing.facing + angle)

    return Table(map(one, table), edition=table.edition)


TROOPS = [
    *[{"ranks": 4, "files": 5}, {"ranks": 3, "files": 8}, {"ranks": 4, "files": 6, "base": "25x25"}],
    *[{"ranks": 2, "files": 5}, {"files": 5, "base": "25x50", "height": 2}],
    *[{"ranks": 2, "files": 3, "base": "40x40", "height": 3}, {"base": "50x100", "height": 5}],
]


def mid_game(rng, edition):
    """Nine units a side, closing on each other over six pieces of terrain, and each more than 1″ from the rest."""
    kinds = ["impassable", "hill", "forest", "field", "ruins", "water"]
    things = [blob(rng, rng.uniform(150, 1680), rng.uniform(200, 1020), 50, 110, kind) for kind in kinds]
    taken = things[0].outline
    while len(things) < 24:
        player = 1 + len(things) % 2
        centre = rng.uniform(130, 1700), 610 + rng.uniform(-40, 330) * (-1) ** player
        unit = Unit(**rng.choice(TROOPS), player=player, centre=centre, facing=180 * (player - 1) + rng.gauss(0, 22))
        if taken.distance(unit.rectangle) > 25.4:
            things, taken = [*things, unit], taken | unit.rectangle
    return Table(things, edition=edition, size=(72, 48))


def nearest_charges(table):
    """Each unit's charge at the nearest enemy that it sees and can reach."""
    for unit in table.units:
        enemies = [each for each in table.units if each.player != unit.player]
        enemies.sort(key=lambda each: each.rectangle.distance(unit.rectangle))
        charges = (table.charge(unit, enemy, speed=4) for enemy in enemies)
        if found := [*islice((each for each in charges if each.chance and each.sees), 1)]:
            yield found[0]


def lit_ground(unit, others, edition, bounds):
    """What a unit sees of the ground, for a target of standard height."""
    return light_of(Table(unit, others, edition=edition), unit, None, bounds)
