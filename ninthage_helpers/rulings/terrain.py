"""Terrain, and what each kind of it does."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import shapely
from shapely.affinity import rotate, scale, translate

from ..errors import RuleError
from ..i18n import N_, _
from ..rules import TOLERANCE, Point, Position, Shown, as_point

MOST_CORNERS = 100


class Effects(NamedTuple):
    is_impassable: bool = False
    is_opaque: bool = False
    cover: Literal["none", "soft", "hard"] = "none"
    covers_only_inside: bool = False


TERRAIN_KINDS = {
    "impassable": Effects(is_impassable=True, is_opaque=True, cover="hard"),
    "hill": Effects(is_opaque=True, cover="hard"),
    "forest": Effects(cover="soft"),
    "field": Effects(cover="soft", covers_only_inside=True),
    "ruins": Effects(cover="hard", covers_only_inside=True),
    "water": Effects(),
}


@dataclass(frozen=True, init=False)
class Terrain(Shown):
    """This is a piece of terrain.

    By default it is a rock, a house or the like, which blocks sight and cannot be entered.

    Args:
        points: The corners of its outline, in order, in mm. It need not be convex.
        name: Drawn on or beside it.
        kind: "impassable", "hill", "forest", "field", "ruins" or "water".

    >>> Terrain([(0, 0), (60, 0), (60, 40)], name="Wood", kind="forest").outline.area
    1200.0
    """

    points: tuple[Point, ...]
    name: str
    kind: str

    def __init__(self, points: Iterable[Position], name: str = "", kind: str = "impassable") -> None:
        corners = tuple(map(as_point, points)) if isinstance(points, Iterable) else ()
        polygon_through(corners)
        vars(self).update(points=corners, name=str(name), kind=checked_kind(kind))  # The class is frozen.

    @property
    def effects(self) -> Effects:
        return TERRAIN_KINDS[self.kind]

    @cached_property
    def outline(self) -> shapely.Polygon:
        return shapely.Polygon(self.points)

    @property
    def facing(self) -> float:
        """Return the degrees clockwise by which it is turned. At 0, the first edge of its outline runs to the right."""
        (x, y), (to_x, to_y) = self.points[:2]
        return round(math.degrees(math.atan2(y - to_y, to_x - x)), 11) % 360

    @property
    def size(self) -> Point:
        """Return its width along that first edge, and its depth across it."""
        left, bottom, right, top = rotate(self.outline, self.facing, (0, 0)).bounds
        return Point(right - left, top - bottom)

    @property
    def centre(self) -> Point:
        """Return the middle of the rectangle that has its size."""
        middle = rotate(self.outline, self.facing, (0, 0)).envelope.centroid
        return Point(*rotate(middle, -self.facing, (0, 0)).coords[0])

    def moved(self, right: float, up: float) -> "Terrain":
        return self._with_outline(translate(self.outline, right, up))

    def turned(self, degrees: float) -> "Terrain":
        return self._with_outline(rotate(self.outline, -degrees, self.centre))

    def resized(self, width: float, depth: float) -> "Terrain":
        upright = rotate(self.outline, self.facing, self.centre)
        resized = scale(upright, width / self.size.x, depth / self.size.y, origin=self.centre)
        return self._with_outline(rotate(resized, -self.facing, self.centre))

    def _with_outline(self, outline: shapely.Polygon) -> "Terrain":
        return Terrain((Point(*at) for at in outline.exterior.coords[:-1]), self.name, self.kind)


def checked_kind(kind: object) -> str:
    if (plain := str(kind).strip().lower()) in TERRAIN_KINDS:
        return plain
    known = N_("Terrain is one of: {kinds}. We do not work out walls, or buildings that can be entered.")
    raise RuleError(_("“{word}” is not known here.", word=plain[:60]) + " " + _(known, kinds=", ".join(TERRAIN_KINDS)))


def polygon_through(corners: tuple[Point, ...]) -> shapely.Polygon:
    if not 3 <= len(corners) <= MOST_CORNERS:
        raise RuleError(_("An outline has from 3 to 100 corners, as in [[0, 0], [60, 0], [60, 40]]."))
    polygon = shapely.Polygon(corners)
    if not polygon.is_valid or polygon.area <= TOLERANCE:
        cause = _("This outline crosses itself or encloses nothing. List its corners in order, going round once.")
        raise RuleError(cause)
    return polygon
