"""Which models stand on a hill, or in other terrain."""

from functools import lru_cache
from itertools import compress
from typing import TYPE_CHECKING

import shapely

from ...rules import TOLERANCE, Model, OwnRect, Unit, rules_of
from ..extents import base_at, is_a_hill, share_ground, shrunk
from ..terrain import Terrain

if TYPE_CHECKING:
    from ..table import Table


@lru_cache(maxsize=256)  # Sight and cover both ask it for each model.
def stands_in(unit: Unit, box: OwnRect, terrain: Terrain) -> bool:
    """Tell whether any part of one model's base is in a piece of terrain."""
    return terrain.outline.intersects(unit.rectangle) and share_ground(base_at(unit, box), terrain.outline)


def models_on_a_hill(unit: Unit, table: "Table") -> frozenset[Model]:
    """Return the rank and file of each of a unit's models that is on a hill, as the edition judges that."""
    hills = tuple(each for each in table.terrain if is_a_hill(each) and each.outline.intersects(unit.rectangle))
    return _models_on(unit, hills, table.edition) if hills else frozenset()


@lru_cache(maxsize=64)  # It is asked of each unit in between, for each model that shoots.
def _models_on(unit: Unit, hills: tuple[Terrain, ...], edition: int) -> frozenset[Model]:
    ground = shapely.union_all([each.outline for each in hills])
    bases = [base_at(unit, box) for box in unit.formation.stands.values()]
    way = rules_of(edition).on_a_hill_by
    if way == "centre":
        are_on = shapely.dwithin(shapely.centroid(bases), ground, TOLERANCE)
    else:
        # The ground is grown a little, since shapely can miss or invent an overlap of edges that lie in line.
        shares = shapely.area(shapely.intersection(bases, shrunk(ground, -TOLERANCE))) / shapely.area(bases)
        are_on = shares > (0.5 + 1e-5 if way == "most_of_base" else 1 - 1e-9)
    return frozenset(compress(unit.formation.stands, are_on))


def is_on_a_hill(unit: Unit, table: "Table") -> bool:
    """Tell whether more than half of a unit's models are on a hill."""
    return 2 * len(models_on_a_hill(unit, table)) > len(unit.formation.stands)
