"""Line of sight: a unit sees what any one of its models sees."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import shapely

from . import arcs
from .arcs import Arc
from .causes import Cause, Reason
from .contact import Model
from .editions import rules_of
from .extents import (
    Extent,
    Thing,
    as_polygon,
    extent,
    is_a_hill,
    opaque,
    refuse_a_crowd,
    share_ground,
    shrunk,
    solid,
)
from .geometry import TOLERANCE, OwnRect, Point
from .hills import bases_on_a_hill, is_overlooked, level_on, level_with, models_on_a_hill, stands_in
from .lines import GRAZE, blocking, free_line
from .relation import Relation
from .ruling import PairRuling
from .terrain import Terrain
from .units import NAMED, Unit

if TYPE_CHECKING:
    from .table import Table

FEW = 6


class Overlook(NamedTuple):
    """This says which lines pass over which things, because they begin or end on a hill."""

    things: frozenset[Thing]  # These stop no line that begins at one of the `models`, or ends on the `ground`.
    models: frozenset[Model]
    ground: shapely.Geometry


LEVEL_GROUND = Overlook(frozenset(), frozenset(), shapely.Polygon())


class View(NamedTuple):
    """A view groups the bases whose lines the same things stop. The light is cast view by view too."""

    boxes: list[OwnRect]
    things: list[Thing]
    part: shapely.Geometry | None = None  # If this is given, the lines must end on it.


@dataclass(frozen=True, repr=False)
class Sight(PairRuling):
    """This rules on whether `unit` sees `other`. It sees nothing while either stands on something, or off the table."""

    FACTS = ("visible", "line")

    def __post_init__(self) -> None:
        refuse_a_crowd(self.others)

    @property
    def overlap(self) -> bool:
        return self.misplacement is not None and self.misplacement.reason is Reason.OVERLAP

    @property
    def is_misplaced(self) -> bool:
        """Tell whether either unit stands where no unit may, so that there is no ruling."""
        return self.misplacement is not None

    @cached_property
    def line(self) -> tuple[Point, Point] | None:
        """Return one line of sight from a model to what it sees, or None if there is none."""
        return self.line_from(self._boxes)

    @property
    def visible(self) -> bool:
        return self.line is not None

    def __bool__(self) -> bool:
        return self.visible

    @cached_property
    def blockers(self) -> list[Thing]:
        """List all that is tall enough to block some line between the two, wherever it stands."""
        is_raised = any(len(models_on_a_hill(each, self.table)) == len(each.formation.stands) for each in self.units)
        return blockers_for(self.table, self.unit, self.other, is_raised)

    @cached_property
    def overlook(self) -> Overlook:
        """Return which of the blockers some lines pass over, because only a part of a unit is on a hill."""
        models, ground = models_on_a_hill(self.unit, self.table), bases_on_a_hill(self.other, self.table)
        if not models and shapely.is_empty(ground):
            return LEVEL_GROUND
        passed = frozenset(self.blockers).difference(blockers_for(self.table, self.unit, self.other, is_raised=True))
        return Overlook(passed, models, ground)

    @cached_property
    def blocked_by(self) -> list[Thing]:
        """List what stops every line, if something does."""
        if self.line or self.is_misplaced or not self._relation.in_view:
            return []
        return self.hiding(self._boxes)

    def hiding(self, models: Collection[Model], to_a_model: bool = False) -> list[Thing]:
        """List what hides the target from some models that do not see it, or nothing if it is out of their arcs.

        Of a few things, none is named that the rest could do without.
        """
        target = solid(self.other) if to_a_model else extent(self.other, self.edition)
        found = self._between
        for thing in sorted(found, key=lambda each: isinstance(each, Terrain)) if len(found) <= FEW else ():
            rest = [each for each in found if each is not thing]
            if self._line_to(target, rest, models) is None:
                found = rest
        return found

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        if self.misplacement:
            return (self.misplacement,)
        if self.blocked_by:
            return (Cause(Reason.BLOCKED, tuple(self.blocked_by)),)
        reason, things = self._why_seen(shapely.LineString(self.line)) if self.line else (Reason.OUT_OF_ARC, [])
        return (Cause(reason, tuple(things), is_close=self._relation.is_at_the_edge_of_view),)

    def _why_seen(self, line: shapely.LineString) -> tuple[Reason, list[Thing]]:
        """Find what a player might think to be in the way of a line of sight, and why it is not."""
        near = [each for each in self.others if shapely.dwithin(line, *opaque(each, self.edition))]
        crossed = [each for each in near if share_ground(as_polygon(opaque(each, self.edition)), line)]
        units: list[Thing] = [each for each in crossed if isinstance(each, Unit)]
        on_level_ground = blockers_for(self.table, self.unit, self.other, is_raised=False) if units else []
        if tall := [each for each in units if each in on_level_ground]:
            return Reason.SEEN_BY_A_HILL, tall
        if units:
            return Reason.SEEN_OVER, units
        if passed := [each for each in self._between if each not in crossed]:
            return Reason.SEEN_PAST, passed
        terrain = [each for each in crossed if not is_a_hill(each)]
        return Reason.SEEN_THROUGH if terrain else Reason.OPEN, terrain

    @cached_property
    def models(self) -> frozenset[Model]:
        """Return the rank and file of each model that sees the target."""
        alike = {model: self.viewpoint(model) for model in self._boxes if self.line}
        one_of_each = {viewpoint: model for model, viewpoint in alike.items()}
        seeing = {viewpoint for viewpoint, model in one_of_each.items() if self.line_from([model])}
        return frozenset(model for model, viewpoint in alike.items() if viewpoint in seeing)

    @cached_property
    def sees_a_model(self) -> bool:
        """Tell whether a base of the target is seen, and not just an empty part of its rectangle."""
        if self.line is None:
            return False
        bases = solid(self.other)
        if shapely.dwithin(bases.core, shapely.Point(self.line[1]), bases.radius + 10 * TOLERANCE):
            return True
        return self.line_from(self._boxes, to_a_model=True) is not None

    def viewpoint(self, model: Model) -> tuple[OwnRect, bool]:
        """Return the base that a model looks from, and whether it is on a hill. Models that share both see alike."""
        return self._boxes[model], model in self.overlook.models

    def line_from(self, models: Iterable[Model], to_a_model: bool = False) -> tuple[Point, Point] | None:
        """Find one line of sight from any of some models, or return None."""
        target = solid(self.other) if to_a_model else extent(self.other, self.edition)
        return None if self.is_misplaced else self._line_to(target, self._between, models)

    def sees_from(self, model: Model, point: Point) -> bool:
        """Tell whether a model sees the other unit from one point of its edge."""
        return self._line_to(extent(self.other, self.edition), self._between, [model], point) is not None

    @cached_property
    def _relation(self) -> Relation:
        return Relation(self.table, self.unit, self.other)

    @cached_property
    def _boxes(self) -> dict[Model, OwnRect]:
        return looking_from(self.unit, self.edition)

    def _line_to(
        self, target: Extent, things: Sequence[Thing], models: Iterable[Model], point: Point | None = None
    ) -> tuple[Point, Point] | None:
        """Find a line of sight from some models past some things, and from one point if that is given."""
        boxes = {model: self._boxes[model] for model in models}
        for view in views(self.unit, boxes, things, as_polygon(target), self.overlook):
            if line := self._line_in(view, target if view.part is None else Extent(view.part, 0), point):
                return line
        return None

    def _line_in(self, view: View, target: Extent, point: Point | None) -> tuple[Point, Point] | None:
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

    @cached_property
    def _between(self) -> list[Thing]:
        """List the blockers that some line between the two units could meet."""
        body, target = _body(self.unit), extent(self.other, self.edition)
        near = shapely.convex_hull(shapely.geometrycollections([body.core, target.core]))
        margin = max(body.radius, target.radius) + TOLERANCE
        grounds = ((each, opaque(each, self.edition)) for each in self.blockers)
        return [each for each, (core, radius) in grounds if shapely.dwithin(near, core, radius + margin)]


def views(
    unit: Unit, boxes: dict[Model, OwnRect], things: Sequence[Thing], ground: shapely.Geometry, overlook: Overlook
) -> Iterator[View]:
    """Group the lines from some models to some ground by what stops them.

    A line that begins or ends at a model on a hill passes over more.
    """
    taller = [each for each in things if each not in overlook.things]
    if len(taller) == len(things):
        yield from _views_past_hills(unit, boxes.values(), things, ground)
        return
    raised = [box for model, box in boxes.items() if model in overlook.models]
    lower = [box for box in boxes.values() if box not in raised]
    yield from _views_past_hills(unit, raised, taller, ground)
    yield from _views_past_hills(unit, lower, things, ground)
    if shapely.area(overlook.ground):
        for view in _views_past_hills(unit, lower, taller, overlook.ground):
            yield view._replace(part=view.part or overlook.ground)


def _views_past_hills(
    unit: Unit, boxes: Iterable[OwnRect], things: Sequence[Thing], ground: shapely.Geometry
) -> Iterator[View]:
    """Group lines by the hills that stop them. A hill stops a line through it, but not one out of it or into it."""
    hills = [each for each in things if isinstance(each, Terrain) and is_a_hill(each)]
    rest = [each for each in things if not is_a_hill(each)]
    ahead: dict[tuple[Terrain, ...], list[OwnRect]] = {}
    for box in dict.fromkeys(boxes):
        ahead.setdefault(tuple(hill for hill in hills if not stands_in(unit, box, hill)), []).append(box)
    for theirs, own in ahead.items():
        yield View(own, [*rest, *theirs])
        for hill in theirs:
            part = shapely.intersection(ground, shrunk(hill.outline, GRAZE))  # To touch a hill is not to be on it.
            if shapely.area(part):
                yield View(own, [*rest, *(each for each in theirs if each is not hill)], part)


class Lookout(NamedTuple):
    """A model sees along any free line from a point of `edge` that ends in `arc`. The light is cast from these too."""

    edge: shapely.LineString
    arc: shapely.Polygon


def looking_from(unit: Unit, edition: int) -> dict[Model, OwnRect]:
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


def blockers_for(table: "Table", unit: Unit, target: Unit | None, is_raised: bool) -> list[Thing]:
    """List all that can stop a line between two units, where `is_raised` says if either end of it is on a hill.

    With no target, heights are judged for a standard one.
    """
    rules, ends = rules_of(table.edition), [unit, target] if target else [unit]
    levels = [level_with(end, is_raised, table.edition) for end in ends]
    tallest = rules.heights[max(*levels, 0 if target else NAMED["standard"])]

    def blocks(thing: Thing) -> bool:
        if isinstance(thing, Terrain):
            return thing.effects.is_opaque
        if is_raised and is_overlooked(thing, table):
            return False
        height = rules.heights[level_on(thing, table)]
        return height >= tallest if rules.equal_height_blocks else height > tallest

    return list(filter(blocks, table.apart_from(*ends)))


def _body(unit: Unit) -> Extent:
    """Return a unit's circle, or its whole rectangle."""
    return solid(unit) if unit.base.is_round else Extent(unit.rectangle, 0)
