"""Line of sight: a unit sees what any one of its models sees."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import shapely

from ...rules import TOLERANCE, Model, Point, Unit
from .. import extents
from ..causes import Cause, Reason
from ..extents import Extent, Thing, as_polygon, boundary, extent, is_a_hill, opaque, share_ground, solid
from ..relation import Relation
from ..ruling import PairRuling
from ..terrain import Terrain
from .lines import blocking, free_line
from .statures import Ends, Part, are_skirmishers, as_a_whole, blocking_parts, blocks, parts_of, stature_of
from .views import Eye, View, eyes_of, front_arc, lookout, to_be_seen, views

FEW = 6


class Seen(NamedTuple):
    line: tuple[Point, Point]
    ends: Ends


@dataclass(frozen=True, repr=False)
class Sight(PairRuling):
    """This rules on whether `unit` sees `other`. It sees nothing while either stands on something, or off the table."""

    FACTS = ("visible", "line")

    def __post_init__(self) -> None:
        extents.refuse_a_crowd(self.others)

    @cached_property
    def overlap(self) -> bool:
        return self.misplacement is not None and self.misplacement.reason is Reason.OVERLAP

    @cached_property
    def _seen(self) -> Seen | None:
        return None if self.misplacement else self._find(self.eyes, self._between)

    @property
    def line(self) -> tuple[Point, Point] | None:
        """Return one line of sight from a model to what it sees, or None if there is none."""
        return self._seen.line if self._seen else None

    @property
    def visible(self) -> bool:
        return self.line is not None

    @cached_property
    def eyes(self) -> dict[Model, Eye]:
        return eyes_of(self.unit, self.table)

    @cached_property
    def blockers(self) -> list[Thing]:
        """List all that is tall enough to block some line between the two, wherever it stands."""
        return [each for each in self.others if self._may_block(each)]

    @property
    def blocked_by(self) -> list[Thing]:
        """List what stops every line, if something does."""
        return [*self.causes[0].things] if self.causes[0].reason is Reason.BLOCKED else []

    def _hiding(self, models: Collection[Model], to_a_model: bool) -> list[Thing]:
        """List what hides the target from some models that do not see it, or nothing if it is out of their arcs.

        Of a few things, none is named that the rest could do without.
        """
        found = self._between
        for thing in sorted(found, key=lambda each: isinstance(each, Terrain)) if len(found) <= FEW else ():
            rest = [each for each in found if each is not thing]
            if self._find(models, rest, to_a_model) is None:
                found = rest
        return found

    def why_hidden(self, reason: Reason, models: Collection[Model], to_a_model: bool = False) -> Cause:
        """Give what hides the target from some models, and its parts that are too tall for the tallest of them."""
        things = self._hiding(models, to_a_model)
        units = [each for each in things if isinstance(each, Unit)]
        lookers = sorted({self.eyes[model].stature for model in models}, reverse=True)
        aims = sorted({part.stature for part in self._aims[to_a_model]}, reverse=True)
        for ends in product(lookers, aims):
            if parts := [part for each in units for part in blocking_parts(each, ends, self.table)]:
                return Cause(reason, tuple(things), ends=ends, parts=tuple(parts))
        return Cause(reason, tuple(things))

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        if self.misplacement:
            return (self.misplacement,)
        if not self.line and self._relation.in_view and (hidden := self.why_hidden(Reason.BLOCKED, self.eyes)).things:
            return (hidden,)
        cause = self._why_seen(self._seen) if self._seen else Cause(Reason.OUT_OF_ARC)
        return (cause._replace(is_close=self._relation.is_at_the_edge_of_view),)

    def _why_seen(self, seen: Seen) -> Cause:
        """Find what a player might think to be in the way of a line of sight, and why it is not."""
        line = shapely.LineString(seen.line)
        near = [each for each in self.others if shapely.dwithin(line, *opaque(each, self.edition))]
        crossed = [each for each in near if share_ground(as_polygon(opaque(each, self.edition)), line)]
        if parts := tuple(self._tallest_on(line, each) for each in crossed if isinstance(each, Unit)):
            return self._why_seen_over(parts, seen.ends)
        if passed := tuple(each for each in self._between if each not in crossed):
            return Cause(Reason.SEEN_PAST, passed)
        terrain = tuple(each for each in crossed if not is_a_hill(each))
        return Cause(Reason.SEEN_THROUGH if terrain else Reason.OPEN, terrain)

    def _tallest_on(self, line: shapely.LineString, unit: Unit) -> Part:
        """Return the tallest part of a unit that a line crosses, or its rectangle if it crosses only empty ground."""
        crossed = [part for part in parts_of(unit, self.table) if share_ground(as_polygon(part.ground), line)]
        return crossed[-1] if crossed else as_a_whole(unit, self.table)

    def _why_seen_over(self, parts: tuple[Part, ...], ends: Ends) -> Cause:
        reason = Reason.SEEN_OVER
        below = [stature_of(each.commonest_heights[0], False, self.edition) for each in self.units]
        off_the_hill = [low if end.is_raised else end for end, low in zip(ends, below, strict=True)]
        if loose := tuple(part for part in parts if are_skirmishers(part.thing, self.edition)):
            reason, parts = Reason.SEEN_THROUGH_SKIRMISHERS, loose
        elif tall := tuple(part for part in parts if blocks(part, (off_the_hill[0], off_the_hill[1]), self.edition)):
            reason, parts = Reason.SEEN_BY_A_HILL, tall
        return Cause(reason, tuple(part.thing for part in parts), ends=ends, parts=parts)

    @cached_property
    def models(self) -> frozenset[Model]:
        """Return the rank and file of each model that sees the target."""
        one_of_each = {eye: model for model, eye in self.eyes.items() if self.line}
        seeing = {eye for eye, model in one_of_each.items() if self.line_from([model])}
        return frozenset(model for model, eye in self.eyes.items() if eye in seeing)

    @cached_property
    def sees_a_model(self) -> bool:
        """Tell whether a base of the target is seen, and not just an empty part of its rectangle."""
        if self.line is None:
            return False
        bases, end = solid(self.other), shapely.Point(self.line[1])
        is_of_one_stature = len(parts_of(self.other, self.table)) == 1
        if is_of_one_stature and shapely.dwithin(bases.core, end, bases.radius + 10 * TOLERANCE):
            return True
        return self.line_from(self.eyes, to_a_model=True) is not None

    def line_from(self, models: Iterable[Model], to_a_model: bool = False) -> tuple[Point, Point] | None:
        """Find one line of sight from any of some models, or return None."""
        seen = None if self.misplacement else self._find(models, self._between, to_a_model)
        return seen.line if seen else None

    def sees_from(self, model: Model, point: Point) -> bool:
        """Tell whether a model sees the other unit from one point of its edge."""
        return self._find([model], self._between, point=point) is not None

    @cached_property
    def _relation(self) -> Relation:
        return Relation(self.table, self.unit, self.other)

    def _may_block(self, thing: Thing) -> bool:
        lookers = {part.stature for part in parts_of(self.unit, self.table)}
        aims = {part.stature for part in self._aims[False]}
        return any(blocking_parts(thing, ends, self.table) for ends in product(lookers, aims))

    @cached_property
    def _aims(self) -> dict[bool, list[Part]]:
        """Return the parts of the target that a line may end on, by whether it must end on a model."""
        return {to_a_model: to_be_seen(self.other, self.table, to_a_model) for to_a_model in (False, True)}

    def _find(
        self, models: Iterable[Model], things: Sequence[Thing], to_a_model: bool = False, point: Point | None = None
    ) -> Seen | None:
        """Find a line of sight from some models past some things, and from one point if that is given."""
        whole = solid(self.other) if to_a_model else extent(self.other, self.edition)
        eyes = [self.eyes[model] for model in models]
        for view in views(self.table, self.unit, eyes, things, self._aims[to_a_model], whole):
            if line := self._line_in(view, point):
                return Seen(line, view.ends)
        return None

    def _line_in(self, view: View, point: Point | None) -> tuple[Point, Point] | None:
        """Find a line of sight from one of a view's bases, and try the nearest bases first."""
        unit, body, eye = self.unit, boundary(self.unit), point and Extent(shapely.Point(point), 0)
        target, blockers = view.aim, blocking(view.walls)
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
        body, target = boundary(self.unit), extent(self.other, self.edition)
        near = shapely.convex_hull(shapely.geometrycollections([body.core, target.core]))
        margin = max(body.radius, target.radius) + TOLERANCE
        grounds = ((each, opaque(each, self.edition)) for each in self.others)
        met = (each for each, (core, radius) in grounds if shapely.dwithin(near, core, radius + margin))
        return [each for each in met if self._may_block(each)]
