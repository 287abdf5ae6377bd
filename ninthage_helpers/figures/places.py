"""Points that go by a unit, so that they follow when it is edited."""

from typing import NamedTuple

from ..rules.geometry import Point
from ..rules.units import Unit

# Each point of a unit's rectangle, as fractions of its width to the right and of its depth forward from the centre.
POINTS = {
    "centre": (0, 0),
    "front": (0, 0.5),
    "rear": (0, -0.5),
    "left": (-0.5, 0),
    "right": (0.5, 0),
    "front_left": (-0.5, 0.5),
    "front_right": (0.5, 0.5),
    "rear_left": (-0.5, -0.5),
    "rear_right": (0.5, -0.5),
}


class Anchor(NamedTuple):
    unit: str  # its id, its name or its number in the panel
    point: str = "centre"  # one of POINTS
    right: float = 0  # mm from there, as the unit looks
    ahead: float = 0

    def on(self, unit: Unit) -> Point:
        across, along = POINTS[self.point]
        if unit.base.is_round and across and along:  # it has no corners, so take the rim
            across, along = across / 2**0.5, along / 2**0.5
        middle = unit.formation.box.middle
        return unit.own_frame.to_table(
            (middle.x + across * unit.width + self.right, middle.y + along * unit.depth + self.ahead)
        )


Place = Point | Anchor


def standing_at(unit: Unit, own_point: str, at: Point) -> Unit:
    """The unit moved so that one of its own points lies at a place."""
    offset = Anchor("", own_point).on(unit.placed((0, 0)))
    return unit.placed((at.x - offset.x, at.y - offset.y))
