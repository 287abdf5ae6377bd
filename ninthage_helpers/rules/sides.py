"""A side of a unit's rectangle, and an enemy that stands flush against it."""

import math
from typing import NamedTuple

from .arcs import Arc
from .editions import rules_of
from .geometry import TOLERANCE, Point, clockwise
from .units import Unit


class Side(NamedTuple):
    """One side of a unit's rectangle. Along it is clockwise, from the corner where it starts."""

    unit: Unit
    arc: Arc

    @property
    def bearing(self) -> float:
        return self.unit.facing + 90 * list(Arc).index(self.arc)

    @property
    def length(self) -> float:
        return self.unit.width if self.arc in (Arc.FRONT, Arc.REAR) else self.unit.depth

    def offsets(self, point: Point) -> tuple[float, float]:
        """How far along the side a point is, and how far out from it."""
        (cos, sin), start = clockwise(self.bearing), self.unit.corners[list(Arc).index(self.arc)]
        x, y = point.x - start.x, point.y - start.y
        return x * cos - y * sin, x * sin + y * cos

    def at(self, along: float, out: float) -> Point:
        (cos, sin), start = clockwise(self.bearing), self.unit.corners[list(Arc).index(self.arc)]
        return Point(start.x + along * cos + out * sin, start.y - along * sin + out * cos)

    def range_for(self, enemy: Unit) -> tuple[int, int]:
        """Of the enemy's nearer edge along the side: from corner to corner."""
        spare = enemy.width / 2 if enemy.base.is_round else 0
        return math.ceil(spare - enemy.width), math.floor(self.length - spare)

    def slide_of(self, enemy: Unit) -> int:
        least, most = self.range_for(enemy)
        return min(max(round(self.offsets(enemy.centre)[0] - enemy.width / 2), least), most)

    def touched_by(self, enemy: Unit, slide: int, edition: int) -> Unit:
        """The enemy facing this side, and moved in until it meets what the edition measures to."""
        least, most = self.range_for(enemy)
        along, half = min(max(slide, least), most) + enemy.width / 2, enemy.width / 2
        formation, outs = self.unit.formation, []
        for box in [formation.box] if rules_of(edition).measures_to_rectangle else formation.stands.values():
            alongs, heights = zip(*(self.offsets(self.unit.own_frame.to_table(at)) for at in box.corners), strict=True)
            aside = max(min(alongs) - along, along - max(alongs), 0)
            if aside <= half + TOLERANCE:
                outs.append(
                    max(heights) + (math.sqrt(max(half**2 - aside**2, 0)) if enemy.base.is_round else enemy.depth / 2)
                )
        return enemy.placed(self.at(along, max(outs)), self.bearing + 180)
