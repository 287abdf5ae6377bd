"""Who stands on a hill, and what that does to heights."""

from typing import TYPE_CHECKING

import shapely

from .editions import rules_of
from .extents import Thing, is_a_hill, share_ground
from .geometry import OwnRect
from .terrain import Terrain
from .units import LEVELS, Unit, level_of

if TYPE_CHECKING:
    from .table import Table


def base_at(unit: Unit, box: OwnRect) -> shapely.Polygon:
    return unit.footprint if unit.base.is_round else shapely.Polygon([*map(unit.own_frame.to_table, box.corners)])


def stands_in(unit: Unit, box: OwnRect, terrain: Terrain) -> bool:
    """Tell whether any part of one model's base is in a piece of terrain."""
    return terrain.outline.intersects(unit.rectangle) and share_ground(base_at(unit, box), terrain.outline)


def is_on_a_hill(unit: Unit, table: "Table") -> bool:
    """Tell whether more than half of a unit's models are on a hill, as the edition judges that."""
    hills = [each.outline for each in table.terrain if is_a_hill(each) and each.outline.intersects(unit.rectangle)]
    if not hills:
        return False
    ground, bases = shapely.union_all(hills), [base_at(unit, box) for box in unit.formation.stands.values()]
    shares = shapely.area(shapely.intersection(bases, ground)) / shapely.area(bases)
    are_on = {
        "most_of_base": shares > 0.5 + 1e-9,
        "centre": shapely.dwithin(shapely.centroid(bases), ground, 1e-6),
        "whole_base": shares > 1 - 1e-9,
    }
    return bool(are_on[rules_of(table.edition).on_a_hill_by].mean() > 0.5)


def level_on(unit: Unit, table: "Table") -> int:
    """Return a unit's height on our scale where it stands, which in the 1st edition is the greatest on a hill."""
    is_raised = rules_of(table.edition).hill_gives_the_greatest_height and is_on_a_hill(unit, table)
    return LEVELS[-1] if is_raised else level_of(unit.height)


def not_overlooked(table: "Table", *ends: Unit) -> list[Thing]:
    """List all else on the table, without the units that can be ignored because one of the two ends is on a hill."""
    others = table.apart_from(*ends)
    if rules_of(table.edition).hill_gives_the_greatest_height or not any(is_on_a_hill(end, table) for end in ends):
        return list(others)
    return [each for each in others if isinstance(each, Terrain) or is_on_a_hill(each, table)]
