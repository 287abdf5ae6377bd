"""Cover: what gives it, and for each model that can shoot, how much of the target is obscured from its best point."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np
import shapely

from ...errors import InputError, RuleError
from ...i18n import N_, _
from ...rules import FLANKS, TOLERANCE, Arc, Model, OwnRect, Point, Unit, rules_of
from .. import extents
from ..causes import Cause, Reason
from ..contact import engagement, fights_of
from ..extents import as_polygon, closest, extent, is_a_hill, share_ground, shrunk, solid
from ..relation import Relation
from ..ruling import PairRuling
from ..terrain import Terrain
from . import statures
from .hills import is_on_a_hill, stands_in
from .light import Geometry
from .lines import Array
from .shot import DEGREES, SHARE_TOLERANCE, Obstructions, Shot, is_enough, obscured_points, share_of, shot_from
from .sight import Sight
from .statures import Degree, Part, Stature, height_of_unit, stature_of

SHOOTING_RANKS = 2
MAIN_POINTS = 3  # A model always looks from the two ends and the middle of its edge.
CLOSE_CALL = 0.62  # If no more than this share is obscured from one of those, it looks from the other points too.


class Shooter(NamedTuple):
    """This is all that matters of where a model stands. Models that are alike in it have the same shot."""

    box: OwnRect  # It looks from the front edge of this base.
    stature: Stature
    underfoot: tuple[Terrain, ...]


@dataclass(frozen=True, repr=False)
class Cover(PairRuling):
    """This rules on the cover that `other` has against each shooting model of `unit`."""

    FACTS = ("models", "distance")

    def __post_init__(self) -> None:
        if self.unit == self.other:
            raise InputError(_("A question is about two different units."))
        if extents.are_friends(self.unit, self.other):
            cause = N_("Both units are player {player}'s. Cover is asked about an enemy.")
            raise RuleError(_(cause, player=self.unit.player))
        extents.refuse_a_crowd(self.others)

    @property
    def models(self) -> dict[Model, Degree]:
        """Return the target's cover against each model that can shoot, by that model's rank and file."""
        return {model: shot.cover for model, shot in self.shots.items()}

    @property
    def is_unhindered(self) -> bool:
        """Tell whether every shooter can shoot, and the target has no cover against any."""
        return [*self.models.values()] == ["none"] * len(self.shooters)

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.table, self.unit, self.other, lang=self.lang)

    @cached_property
    def engaged(self) -> Unit | None:
        """Return the shooter or else the target, if it is engaged. Such a unit neither shoots nor is shot at."""
        return next((one for one, enemy in permutations(self.units) if fights_of(one, self.table, enemy)), None)

    @cached_property
    def shooters(self) -> dict[Model, Shooter]:
        """Return each model of the ranks that may shoot, with where it stands."""
        own_base, stands = rules_of(self.edition).own_base_stands_in_terrain, self.unit.formation.stands
        terrain = [each for each in self.between if isinstance(each, Terrain)]

        def underfoot(base: OwnRect) -> tuple[Terrain, ...]:
            return tuple(each for each in terrain if stands_in(self.unit, base, each))

        return {
            model: Shooter(box, stature, underfoot(stands[model] if own_base else box))
            for model, (box, stature) in sorted(self.sight.eyes.items())
            if model[0] <= SHOOTING_RANKS or statures.are_skirmishers(self.unit, self.edition)
        }

    @cached_property
    def target_stature(self) -> Stature:
        """Return how tall the target stands for cover, which goes by most of its models."""
        return stature_of(height_of_unit(self.other, self.edition), is_on_a_hill(self.other, self.table), self.edition)

    @cached_property
    def shots(self) -> dict[Model, Shot]:
        if self.engaged:
            return {}
        one_of_each = {shooter: model for model, shooter in self.shooters.items()}
        lines = {model: self.sight.line_from([model], to_a_model=True) for model in one_of_each.values()}
        shots = {self.shooters[model]: self._best_shot(model, line[0]) for model, line in lines.items() if line}
        return {model: shots[shooter] for model, shooter in self.shooters.items() if shooter in shots}

    @cached_property
    def worst_model(self) -> Model | None:
        """Pick the model whose shot is explained: one with the most cover against it, near the middle of the front."""
        middle = (self.unit.files + 1) / 2
        ranked = sorted(self.shots, key=lambda model: (-self.shots[model].order[0], model[0], abs(model[1] - middle)))
        return ranked[0] if ranked else None

    @cached_property
    def worst(self) -> Shot | None:
        """Return the worst model's shot from its very best point, where `shots` has the first that settles it."""
        if self.worst_model is None:
            return None
        model, first = self.worst_model, self.shots[self.worst_model]
        if first.share <= SHARE_TOLERANCE:
            return first
        if not first.tested.length:
            return self._best_by_lines(model, first.point, first.tested, first.obstructions, counts_lines=True)
        others = (
            shot_from(at, first.tested, first.obstructions, self.edition)
            for at in self._points_on(self.shooters[model].box)
        )
        return min([first, *(each for each in others if each.cover == first.cover)], key=lambda shot: shot.order)

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        if self.engaged and not self.sight.misplacement:
            enemy = self.other if self.engaged is self.unit else self.unit
            return engagement(Reason.SHOOTING_ENGAGED, self.engaged, self.table, enemy)
        if not self.sight:
            return self.sight.causes
        causes = [*self._causes_of_the_worst_shot()]
        if blind := [model for model in self.shooters if model not in self.shots]:
            causes.append(self.sight.why_hidden(Reason.NO_MODEL_SEEN, blind, to_a_model=True))
        return tuple(causes)

    def _causes_of_the_worst_shot(self) -> Iterator[Cause]:
        """Yield what obscures the target, why that is not hard cover, and what is in the way but does not count."""
        if self.worst is None or self.worst_model is None:
            return
        shot, shooter = self.worst, self.shooters[self.worst_model]
        ends = shooter.stature, self.target_stature
        yield shot.cause(Reason.OBSCURED, shot.in_the_way(shot.counted), shot.share, ends)
        if shot.cover == "soft":
            hard = shot.in_the_way(shot.obstructions.hard)
            yield shot.cause(Reason.NOT_HARD, hard, shot.share_behind(*hard) if hard else 0, ends)
        if shot.cover != "hard":
            counted = {part.thing for part in shot.in_the_way(shot.obstructions.every)}
            for thing in (each for each in self.between if each not in counted):
                parts = statures.parts_of(thing, self.table)
                if parts := parts if thing in shooter.underfoot else shot.in_the_way(parts):
                    yield self._why_ignored(parts[-1], shot, shooter)

    def _why_ignored(self, part: Part, shot: Shot, shooter: Shooter) -> Cause:
        thing, ends = part.thing, (shooter.stature, self.target_stature)
        if isinstance(thing, Terrain) and thing not in shooter.underfoot:
            if is_a_hill(thing):
                return shot.cause(Reason.HILL_HIDES_TOO_LITTLE, (part,), shot.share_behind(part), ends)
            if thing.effects.covers_only_inside and self._is_too_tall:
                return Cause(Reason.TOO_TALL, (thing,))
            if thing.effects.covers_only_inside:
                return shot.cause(Reason.NOT_INSIDE, (part,), self._share_inside(thing, shot.tested), ends)
        return Cause(Reason.IGNORED, (thing,), ends=ends, parts=(part,))

    def _best_shot(self, model: Model, seeing: Point) -> Shot:
        """Find the point of a model's edge that gives the least cover.

        `seeing` is one from which it does see the target.
        """
        box = self.shooters[model].box
        tested = self._tested(box)
        obstructions = self._obstructions(self.shooters[model], tested)
        if not tested.length:
            return self._best_by_lines(model, seeing, tested, obstructions)
        points = self._points_on(box)
        best = shot_from(points[0], tested, obstructions, self.edition)
        for tried, point in enumerate(points[1:], 1):
            has_tried_the_main_points = tried == MAIN_POINTS and not self.unit.base.is_round
            if best.cover == "none" or (has_tried_the_main_points and best.share > CLOSE_CALL):
                break
            best = min(best, shot_from(point, tested, obstructions, self.edition), key=lambda shot: shot.order)
        return best

    def _best_by_lines(
        self, model: Model, seeing: Point, tested: Geometry, obstructions: Obstructions, counts_lines: bool = False
    ) -> Shot:
        """Find the best shot where lines to a few points decide. In the 3rd edition its point must see the target.

        With `counts_lines`, of the points that give the least cover take one with the fewest lines obscured.
        """
        box, points = self.shooters[model].box, shapely.get_coordinates(tested)
        eyes = np.array([seeing, *self._points_on(box), *self._between_shadows(box, points, obstructions.every)])
        by_hard, by_all = (obscured_points(points, eyes, things) for things in (obstructions.hard, obstructions.every))
        covers = (by_hard.mean(axis=1) > 0.5).astype(int) + (by_all.mean(axis=1) > 0.5)
        must_see = rules_of(self.edition).cover_tests == "three_points"
        lines = np.where(covers == DEGREES.index("hard"), by_hard.sum(axis=1), by_all.sum(axis=1))
        best_first = np.lexsort((lines, covers) if counts_lines else (covers,))
        n = next(n for n in best_first if n == 0 or not must_see or self.sight.sees_from(model, Point(*eyes[n])))
        cover, eye = DEGREES[covers[n]], Point(*eyes[n].tolist())
        hidden = by_hard[n] if cover == "hard" else by_all[n]
        return Shot(cover, hidden.mean(), eye, tested, shapely.MultiPoint(points[hidden]), obstructions)

    def _tested(self, box: OwnRect) -> Geometry:
        unit, other, tests = self.unit, self.other, rules_of(self.edition).cover_tests
        if tests == "footprint":
            return other.footprint
        middle = unit.centre if unit.base.is_round else unit.own_frame.to_table((box.middle.x, box.front))
        if other.base.is_round:
            return shapely.MultiPoint([closest(extents.Extent(shapely.Point(middle), 0), solid(other))[1][1]])
        arcs = other.arcs_at(middle) if tests == "side" else Relation(self.table, other, unit).located
        first = list(Arc).index(next((arc for arc in arcs if arc in FLANKS), arcs[0]))
        start, end = other.corners[first], other.corners[(first + 1) % 4]
        side = shapely.LineString([start, end])
        return side if tests == "side" else shapely.MultiPoint([start, side.centroid.coords[0], end])

    @cached_property
    def between(self) -> list[extents.Thing]:
        """List the things between the two units."""
        hull = shapely.convex_hull(shapely.geometrycollections([self.unit.rectangle, self.other.rectangle]))
        return [each for each in self.others if shapely.dwithin(hull, *solid(each))]

    def _obstructions(self, shooter: Shooter, tested: Geometry) -> Obstructions:
        ends = shooter.stature, self.target_stature
        things = [each for each in self.between if each not in shooter.underfoot]
        of_terrain = {each: self._cover_from_terrain(each, tested) for each in things if isinstance(each, Terrain)}

        def giving(*degrees: Degree) -> tuple[Part, ...]:
            def counts(part: Part) -> bool:
                if isinstance(part.thing, Terrain):
                    return of_terrain[part.thing] in degrees
                return statures.cover_from_models(part, ends, self.edition) in degrees

            return tuple(part for each in things for part in statures.parts_that(counts, each, self.table))

        return Obstructions(giving("hard"), giving("soft", "hard"))

    def _cover_from_terrain(self, terrain: Terrain, tested: Geometry) -> Degree:
        if is_a_hill(terrain) and rules_of(self.edition).hill_is_soft_for_a_unit_on_it:
            return "soft" if share_ground(self._target_ground, terrain.outline) else "hard"
        if not terrain.effects.covers_only_inside:
            return terrain.effects.cover
        is_inside = is_enough(self._share_inside(terrain, tested), self.edition)
        return terrain.effects.cover if is_inside and not self._is_too_tall else "none"

    def _share_inside(self, terrain: Terrain, tested: Geometry) -> float:
        """Return how much of what is tested lies in some terrain. In the 3rd edition a touch counts as all of it."""
        if rules_of(self.edition).cover_tests == "three_points":
            return float(shapely.dwithin(self._target_ground, terrain.outline, TOLERANCE))
        # A side that lies along the terrain's edge is inside only if the unit behind it is.
        if not share_ground(self._target_ground, terrain.outline):
            return 0
        return share_of(tested.intersection(shrunk(terrain.outline, -TOLERANCE)), tested)

    @property
    def _target_ground(self) -> shapely.Geometry:
        return as_polygon(extent(self.other, self.edition))

    @property
    def _is_too_tall(self) -> bool:
        """Tell whether the target is too tall for a field or ruins to cover it."""
        rules = rules_of(self.edition)
        return rules.own_height(height_of_unit(self.other, self.edition)) > rules.tallest_covered_inside

    def _points_on(self, box: OwnRect) -> list[Point]:
        """List points to look from: an edge's ends, middle and eighths, or 32 points of a round base's rim."""
        if self.unit.base.is_round:
            rim = [Point(*at) for at in shapely.get_coordinates(as_polygon(solid(self.unit)))[1:].tolist()]
            return sorted(rim, key=lambda at: math.dist(at, self.other.centre))
        xs = (box.left + eighths / 8 * (box.right - box.left) for eighths in (0, 8, 4, 2, 6, 1, 3, 5, 7))
        return [self.unit.own_frame.to_table((x, box.front)) for x in xs]

    def _between_shadows(self, box: OwnRect, points: Array, parts: Sequence[Part]) -> Iterator[Point]:
        """Yield a point of a model's edge between each two places from which a line to the target passes a corner."""
        frame = self.unit.own_frame
        outlines = shapely.get_coordinates(np.array([as_polygon(each.ground) for each in parts], dtype=object))
        ends, corners = (np.array([*map(frame.to_own, each)]).reshape(-1, 2) for each in (points, outlines))
        ways = corners - ends[:, None]
        with np.errstate(divide="ignore", invalid="ignore"):
            xs = ends[:, :1] + ways[..., 0] * (box.front - ends[:, 1:]) / ways[..., 1]
        xs = np.unique([box.left, *xs[(box.left < xs) & (xs < box.right)], box.right])
        return (frame.to_table((x, box.front)) for x in (xs[1:] + xs[:-1]) / 2 if not self.unit.base.is_round)
