"""Line of sight: a unit sees what any one of its models sees."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import shapely

from . import arcs
from .arcs import Arc
from .editions import rules_of
from .extents import Extent, Thing, as_polygon, extent, is_a_hill, opaque, overlap, refuse_a_crowd, solid
from .geometry import TOLERANCE, OwnRect, Point
from .hills import level_on, not_overlooked, stands_in
from .lines import blocking, free_line
from .relation import Relation
from .ruling import PairRuling
from .terrain import Terrain
from .units import NAMED, Unit

if TYPE_CHECKING:
    from .table import Table

FEW = 6


@dataclass(frozen=True, repr=False)
class Sight(PairRuling):
    """This rules on whether `unit` sees `other`. It sees nothing while either stands on something."""

    FACTS = ("visible", "line")

    def __post_init__(self) -> None:
        refuse_a_crowd(self.others)

    @cached_property
    def overlap(self) -> bool:
        ours, theirs, *rest = (extent(each, self.edition) for each in (*self.units, *self.obstacles))
        return overlap(ours, theirs) or any(overlap(end, ground) for end in (ours, theirs) for ground in rest)

    @cached_property
    def line(self) -> tuple[Point, Point] | None:
        """Return one line of sight from a model to what it sees, or None if there is none."""
        return None if self.overlap else self._line_to(extent(self.other, self.edition), self.blockers)

    @property
    def visible(self) -> bool:
        return self.line is not None

    def __bool__(self) -> bool:
        return self.visible

    @cached_property
    def blockers(self) -> list[Thing]:
        """List all that is tall enough to block, wherever it stands."""
        return blockers_for(self.table, self.unit, self.other)

    @cached_property
    def blocked_by(self) -> list[Thing]:
        """List what stops every line, if something does.

        Of a few things, none is named that the rest could do without.
        """
        target = extent(self.other, self.edition)
        if self.line or self.overlap or not Relation(self.table, self.unit, self.other).in_view:
            return []
        found = self._between(target, self.blockers)
        for thing in sorted(found, key=lambda each: isinstance(each, Terrain)) if len(found) <= FEW else ():
            rest = [each for each in found if each is not thing]
            if rest and self._line_to(target, rest) is None:
                found = rest
        return found

    @cached_property
    def models(self) -> frozenset[tuple[int, int]]:
        """Return the rank and file of each model that sees the target."""
        target, boxes = extent(self.other, self.edition), looking_from(self.unit, self.edition)
        seeing = {box for box in set(boxes.values()) if self.line and self._line_to(target, self.blockers, [box])}
        return frozenset(model for model, box in boxes.items() if box in seeing)

    @cached_property
    def sees_a_model(self) -> bool:
        """Tell whether a base of the target is seen, and not just an empty part of its rectangle."""
        if self.line is None:
            return False
        bases = solid(self.other)
        if shapely.dwithin(bases.core, shapely.Point(self.line[1]), bases.radius + 10 * TOLERANCE):
            return True
        return self._line_to(bases, self.blockers) is not None

    def line_from(self, boxes: Iterable[OwnRect], to_a_model: bool = False) -> tuple[Point, Point] | None:
        """Find one line of sight from the front edge of one of some bases, or return None."""
        target = solid(self.other) if to_a_model else extent(self.other, self.edition)
        return None if self.overlap else self._line_to(target, self.blockers, boxes)

    def sees_from(self, box: OwnRect, point: Point) -> bool:
        """Tell whether a model sees the other unit from one point of its edge."""
        return self._line_to(extent(self.other, self.edition), self.blockers, [box], point) is not None

    def _line_to(
        self, target: Extent, things: Sequence[Thing], boxes: Iterable[OwnRect] = (), point: Point | None = None
    ) -> tuple[Point, Point] | None:
        """Find a line of sight past some things, from some bases or else from any, and from one point of them if that
        is given.
        """
        boxes = boxes or looking_from(self.unit, self.edition).values()
        for view in views(self.unit, boxes, self._between(target, things)):
            part = Extent(shapely.intersection(as_polygon(target), view.onto.outline), 0) if view.onto else target
            if (part.radius or shapely.area(part.core)) and (line := self._line_in(view, part, point)):
                return line
        return None

    def _line_in(self, view: "View", target: Extent, point: Point | None) -> tuple[Point, Point] | None:
        """Find a line of sight from one of a view's bases, and try the nearest bases first."""
        unit, body, eye = self.unit, _body(self.unit), point and Extent(shapely.Point(point), 0)
        blockers = blocking(tuple(opaque(each, self.edition) for each in view.things))
        if unit.base.is_round:
            return free_line(eye or body, target, None, blockers)
        reach = shapely.hausdorff_distance(body.core, target.core) + target.radius + 2 * (unit.width + unit.depth)
        if view.boxes[1:] and free_line(body, target, front_arc(unit, unit.formation.box, reach), blockers) is None:
            return None  # With no line from the whole unit, no one model has one.
        aim = unit.own_frame.to_own(shapely.get_coordinates(shapely.centroid(target.core))[0])
        for box in sorted(view.boxes, key=lambda box: (-box.front, math.dist(box.middle, aim))):
            edge, arc = lookout(unit, box, reach)
            if line := free_line(eye or Extent(edge, 0), target, arc, blockers):
                return line
        return None

    def _between(self, target: Extent, things: Sequence[Thing]) -> list[Thing]:
        body = _body(self.unit)
        near = shapely.convex_hull(shapely.geometrycollections([body.core, target.core]))
        margin = max(body.radius, target.radius) + TOLERANCE
        grounds = ((each, opaque(each, self.edition)) for each in things)
        return [each for each, (core, radius) in grounds if shapely.dwithin(near, core, radius + margin)]


class View(NamedTuple):
    """A view groups the bases whose lines the same things stop. The light is cast view by view too."""

    boxes: list[OwnRect]
    things: list[Thing]
    onto: Terrain | None = None  # they all end on this hill, which therefore does not stop them


def views(unit: Unit, boxes: Iterable[OwnRect], things: Sequence[Thing]) -> Iterator[View]:
    """Group some bases by what blocks their sight, since a hill stops a line through it but not one out of it or into
    it.
    """
    hills = [each for each in things if isinstance(each, Terrain) and is_a_hill(each)]
    rest = [each for each in things if not is_a_hill(each)]
    ahead: dict[tuple[Terrain, ...], list[OwnRect]] = {}
    for box in dict.fromkeys(boxes):
        ahead.setdefault(tuple(hill for hill in hills if not stands_in(unit, box, hill)), []).append(box)
    for theirs, own in ahead.items():
        yield View(own, [*rest, *theirs])
        yield from (View(own, [*rest, *(each for each in theirs if each is not hill)], hill) for hill in theirs)


class Lookout(NamedTuple):
    """A model sees along any free line from a point of `edge` that ends in `arc`. The light is cast from these too."""

    edge: shapely.LineString
    arc: shapely.Polygon


def looking_from(unit: Unit, edition: int) -> dict[tuple[int, int], OwnRect]:
    """Return the base from whose front edge each model looks.

    In the 1st and 3rd editions that is at the front of its file.
    """
    if rules_of(edition).rear_ranks_look_from_their_place:
        return unit.formation.stands
    stands, depth = unit.formation.stands, unit.base.depth
    return {model: OwnRect(box.left, -depth, box.right, 0) if box.front else box for model, box in stands.items()}


def lookout(unit: Unit, box: OwnRect, reach: float) -> Lookout:
    arc = front_arc(unit, box, reach)
    if box.front:  # in a rear rank, only what is in the unit's own front arc counts
        arc = shapely.convex_hull(arc.intersection(front_arc(unit, unit.formation.box, reach)))  # type: ignore[assignment]
    return Lookout(shapely.LineString([unit.own_frame.to_table(at) for at in box.corners[:2]]), arc)


def front_arc(unit: Unit, box: OwnRect, reach: float) -> shapely.Polygon:
    """Return the front arc of a unit's rectangle or of one base, widened by a tolerance so that touching its line
    counts.
    """
    wider = OwnRect(box.left - TOLERANCE, box.rear, box.right + TOLERANCE, box.front - TOLERANCE)
    return shapely.Polygon([unit.own_frame.to_table(at) for at in arcs.outline(wider, Arc.FRONT, reach - box.front)])


def blockers_for(table: "Table", unit: Unit, target: Unit | None) -> list[Thing]:
    """List all that can stop a line between two units.

    With no target, heights are judged for a standard one on the ground.
    """
    rules, ends = rules_of(table.edition), [unit, target] if target else [unit]
    tallest = rules.heights[max(*(level_on(end, table) for end in ends), 0 if target else NAMED["standard"])]

    def blocks(thing: Thing) -> bool:
        if isinstance(thing, Terrain):
            return thing.effects.is_opaque
        height = rules.heights[level_on(thing, table)]
        return height >= tallest if rules.equal_height_blocks else height > tallest

    return list(filter(blocks, not_overlooked(table, *ends)))


def _body(unit: Unit) -> Extent:
    """Return a unit's circle, or its whole rectangle."""
    return solid(unit) if unit.base.is_round else Extent(unit.rectangle, 0)
