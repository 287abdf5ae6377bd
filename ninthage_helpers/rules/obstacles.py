"""The other things on the table: what a move must keep away from, and what may block sight."""

from collections.abc import Iterable

import shapely

from ..errors import InputError
from ..i18n import _
from .relations import Extent, extent
from .terrain import Terrain
from .units import Unit

Obstacle = Unit | Terrain
MOST_OBSTACLES, MOST_CORNERS = 60, 1000


def as_obstacles(others: Iterable[Obstacle] | Obstacle, *apart_from: Unit) -> tuple[Obstacle, ...]:
    """Forgives a lone one without its list, and a list of the whole table with the units in question among them."""
    given = list(others) if isinstance(others, Iterable) else [others]
    if not all(isinstance(each, Unit | Terrain) for each in given):
        raise InputError(_("others= lists units and terrain, such as [enemy, Terrain([(0, 0), (60, 0), (60, 40)])]."))
    found = tuple(each for each in given if not any(each is unit for unit in apart_from))
    if (
        len(found) > MOST_OBSTACLES
        or sum(shapely.get_num_coordinates(solid(each).core) - 1 for each in found) > MOST_CORNERS
    ):
        raise InputError(
            _("A ruling can take in at most 60 other things, with 1,000 corners in all. Leave out far ones.")
        )
    return found


def boundary(obstacle: Obstacle, edition: int) -> Extent:
    """What is measured to."""
    return extent(obstacle, edition) if isinstance(obstacle, Unit) else Extent(obstacle.outline, 0)


def solid(obstacle: Obstacle) -> Extent:
    """Only bases block, never the empty parts of a rectangle."""
    if isinstance(obstacle, Terrain):
        return Extent(obstacle.outline, 0)
    if obstacle.base.is_round:
        return Extent(shapely.Point(obstacle.centre), obstacle.width / 2)
    return Extent(obstacle.footprint, 0)
