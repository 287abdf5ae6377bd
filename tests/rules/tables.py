"""Random tables, and carrying one to another place."""

import numpy as np
import shapely
from shapely.affinity import rotate, translate

from ninthage_helpers import Table, Terrain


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
