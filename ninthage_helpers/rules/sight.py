"""Line of sight: a unit sees what any one of its models sees."""

import math
from dataclasses import dataclass
from functools import cached_property

import shapely

from . import arcs
from .arcs import Arc
from .editions import rules_of
from .extents import Extent, Thing, extent, overlap, refuse_a_crowd, solid
from .geometry import TOLERANCE, Box, Point
from .lines import Blockers, free_line
from .ruling import PairRuling
from .terrain import Terrain
from .units import HEIGHTS, Unit


@dataclass(frozen=True, repr=False)
class Sight(PairRuling):
    """Whether `unit` sees `other`. It sees nothing while either stands on something."""

    FACTS = ("visible", "line")

    def __post_init__(self) -> None:
        refuse_a_crowd(self.others)

    @cached_property
    def overlap(self) -> bool:
        ours, theirs, *rest = (extent(each, self.edition) for each in (*self.units, *self.others))
        return overlap(ours, theirs) or any(overlap(end, ground) for end in (ours, theirs) for ground in rest)

    @cached_property
    def line(self) -> tuple[Point, Point] | None:
        """One line of sight, from a model to what it sees."""
        return None if self.overlap else _line(self.unit, extent(self.other, self.edition), self.blockers, self.edition)

    @property
    def visible(self) -> bool:
        return self.line is not None

    def __bool__(self) -> bool:
        return self.visible

    @property
    def blockers(self) -> list[Thing]:
        return [each for each in self.others if blocks(each, self.unit, self.other.height, self.edition)]

    @cached_property
    def sees_a_model(self) -> bool:
        """And not just an empty part of the rectangle."""
        if self.line is None:
            return False
        bases = solid(self.other)
        if shapely.dwithin(bases.core, shapely.Point(self.line[1]), bases.radius + 10 * TOLERANCE):
            return True
        return _line(self.unit, bases, self.blockers, self.edition) is not None


def blocks(obstacle: Thing, unit: Unit, target_height: str, edition: int) -> bool:
    if isinstance(obstacle, Terrain):
        return True
    above = HEIGHTS.index(obstacle.height) - max(HEIGHTS.index(unit.height), HEIGHTS.index(target_height))
    return above >= 0 if rules_of(edition).equal_height_blocks else above > 0


def lookouts(unit: Unit, edition: int) -> list[Box]:
    """The bases from whose front edges a unit looks. In the 1st edition a whole file looks from its front."""
    stands = unit.formation.stands
    return [
        box for (rank, _file), box in stands.items() if rank == 1 or rules_of(edition).rear_ranks_look_from_their_place
    ]


def front_arc(unit: Unit, box: Box, reach: float) -> shapely.Polygon:
    """That of the unit's rectangle, or of one model's base. It is a hair wide, so that touching its line counts."""
    wider = Box(box.left - TOLERANCE, box.rear, box.right + TOLERANCE, box.front - TOLERANCE)
    return shapely.Polygon([unit.own_frame.to_table(at) for at in arcs.outline(wider, Arc.FRONT, reach)])


def front_edge(unit: Unit, box: Box) -> shapely.LineString:
    return shapely.LineString([unit.own_frame.to_table(at) for at in box.corners[:2]])


def _line(unit: Unit, target: Extent, obstacles: list[Thing], edition: int) -> tuple[Point, Point] | None:
    body = extent(unit, edition=2)  # its circle or its whole rectangle
    near = shapely.convex_hull(shapely.geometrycollections([body.core, target.core]))
    solids = [
        each
        for each in map(solid, obstacles)
        if shapely.dwithin(near, each.core, each.radius + max(body.radius, target.radius) + TOLERANCE)
    ]
    blockers = Blockers(solids)
    if unit.base.is_round:
        return free_line(body, target, None, blockers)
    reach = shapely.hausdorff_distance(body.core, target.core) + target.radius + 2 * (unit.width + unit.depth)
    whole_arc = front_arc(unit, unit.formation.box, reach)
    if free_line(body, target, whole_arc, blockers) is None:  # then no one model has a line
        return None
    for box in _nearest_first(unit, target, edition):
        arc = front_arc(unit, box, reach).intersection(whole_arc)
        assert isinstance(arc, shapely.Polygon)  # two front arcs always share a convex part
        if line := free_line(Extent(front_edge(unit, box), 0), target, arc, blockers):
            return line
    return None


def _nearest_first(unit: Unit, target: Extent, edition: int) -> list[Box]:
    aim = unit.own_frame.to_own(shapely.get_coordinates(shapely.centroid(target.core))[0])
    return sorted(lookouts(unit, edition), key=lambda box: (-box.front, math.dist(box.middle, aim)))
