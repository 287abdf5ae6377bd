"""Terrain that is opaque and impassable."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import shapely

from ..errors import RuleError
from ..i18n import _
from .geometry import TOLERANCE, Point, Position, as_point
from .shown import Shown

MOST_CORNERS = 100


@dataclass(frozen=True, init=False)
class Terrain(Shown):
    """A rock, a house or the like: it blocks sight, and no unit may enter it.

    Args:
        points: The corners of its outline, in order, in mm. It need not be convex.
        name: Drawn on or beside it.

    >>> Terrain([(0, 0), (60, 0), (60, 40)], name="Rock").outline.area
    1200.0
    """

    points: tuple[Point, ...]
    name: str

    def __init__(self, points: Iterable[Position], name: str = "") -> None:
        corners = tuple(map(as_point, points)) if isinstance(points, Iterable) else ()
        polygon_through(corners)
        object.__setattr__(self, "points", corners)
        object.__setattr__(self, "name", str(name))

    @cached_property
    def outline(self) -> shapely.Polygon:
        return shapely.Polygon(self.points)


def polygon_through(corners: tuple[Point, ...]) -> shapely.Polygon:
    if not 3 <= len(corners) <= MOST_CORNERS:
        raise RuleError(_("An outline has from 3 to 100 corners, as in [[0, 0], [60, 0], [60, 40]]."))
    polygon = shapely.Polygon(corners)
    if not polygon.is_valid or polygon.area <= TOLERANCE:
        raise RuleError(
            _("This outline crosses itself or encloses nothing. List its corners in order, going round once.")
        )
    return polygon
