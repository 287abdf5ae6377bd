"""Cover: what gives it, and for each model that can shoot, how much of the target is obscured from its best point."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import permutations
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from ..errors import InputError, RuleError
from ..i18n import _
from .arcs import FLANKS, Arc
from .causes import CLOSE_SHARE, Cause, Reason
from .contact import Model, fights_of
from .editions import rules_of
from .extents import (
    Extent,
    Thing,
    are_friends,
    as_polygon,
    closest,
    extent,
    is_a_hill,
    refuse_a_crowd,
    share_ground,
    shrunk,
    solid,
)
from .geometry import TOLERANCE, OwnRect, Point
from .hills import is_on_a_hill, is_overlooked, level_on, level_with, models_on_a_hill, stands_in
from .light import Geometry, seen_towards
from .lines import Array, Blockers, blocking
from .relation import Relation
from .ruling import PairRuling
from .sight import Sight, looking_from
from .terrain import Terrain
from .units import LEVELS, Unit, level_of

Degree = Literal["none", "soft", "hard"]
SHARE_TOLERANCE = 1e-4  # Lines that only graze a thing change a share by less than this.
DEGREES: tuple[Degree, ...] = ("none", "soft", "hard")
SHOOTING_RANKS = 2
MAIN_POINTS = 3  # A model always looks from the two ends and the middle of its edge.
CLOSE_CALL = 0.62  # If no more than this share is obscured from one of those, it looks from the other points too.


class Shooter(NamedTuple):
    """This is all that matters of where a model stands. Models that are alike in it have the same shot."""

    box: OwnRect  # It looks from the front edge of this base.
    is_raised: bool  # It is on a hill.
    underfoot: tuple[Terrain, ...]


class Obstructions(NamedTuple):
    """These are the things that may obscure the target from one model."""

    near: tuple[Thing, ...]  # all that lies between the units, without any unit that a hill lets the model ignore
    hard: tuple[Thing, ...]
    every: tuple[Thing, ...]
    underfoot: tuple[Thing, ...]  # the terrain that it stands in, and so ignores


class Shot(NamedTuple):
    """A shot is what one model sees of the target from one point of its front edge, and the cover that this gives."""

    cover: Degree
    share: float  # This much of `tested` is obscured. For hard cover, only hard things count.
    point: Point
    tested: Geometry  # the target's footprint, one of its sides, or some points
    obscured: Geometry
    obstructions: Obstructions

    @property
    def things(self) -> tuple[Thing, ...]:
        """Return the things that were counted for this degree of cover, whether or not they are in the way."""
        return self.obstructions.hard if self.cover == "hard" else self.obstructions.every

    @property
    def order(self) -> tuple[int, float]:
        return DEGREES.index(self.cover), round(self.share, 6)

    def share_behind(self, *things: Thing) -> float:
        """Return the share of what is tested that some things obscure by themselves."""
        if self.tested.length:
            return share_of(obscured_part(self.tested, self.point, things), self.tested)
        return float(obscured_points(shapely.get_coordinates(self.tested), np.array([self.point]), things).mean())

    def in_the_way(self, things: Iterable[Thing]) -> tuple[Thing, ...]:
        return tuple(each for each in things if self.share_behind(each) > SHARE_TOLERANCE)

    def cause(self, reason: Reason, things: tuple[Thing, ...], share: float) -> Cause:
        is_measured = bool(self.tested.length)  # Lines to points are counted instead.
        return Cause(reason, things, share, 0.5, is_close=is_measured and abs(share - 0.5) < CLOSE_SHARE)


@dataclass(frozen=True, repr=False)
class Cover(PairRuling):
    """This rules on the cover that `other` has against each shooting model of `unit`."""

    FACTS = ("models",)

    def __post_init__(self) -> None:
        if self.unit == self.other:
            raise InputError(_("A question is about two different units."))
        if are_friends(self.unit, self.other):
            raise RuleError(
                _("Both units are player {player}'s. Cover is asked about an enemy.", player=self.unit.player)
            )
        refuse_a_crowd(self.others)

    @property
    def models(self) -> dict[Model, Degree]:
        """Return the target's cover against each model that can shoot, by that model's rank and file."""
        return {model: shot.cover for model, shot in self.shots.items()}

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.table, self.unit, self.other, lang=self.lang)

    @cached_property
    def engaged(self) -> Unit | None:
        """Return the shooter or else the target, if it is engaged. Such a unit neither shoots nor is shot at."""
        return next((one for one, enemy in permutations(self.units) if fights_of(one, self.table, enemy)), None)

    @cached_property
    def shooters(self) -> dict[Model, Shooter]:
        """Return each model of the first two ranks, with where it stands."""
        boxes, raised = looking_from(self.unit, self.edition), models_on_a_hill(self.unit, self.table)
        bases = self.unit.formation.stands if rules_of(self.edition).own_base_stands_in_terrain else boxes
        terrain = [each for each in self.between if isinstance(each, Terrain)]
        return {
            model: Shooter(box, model in raised, tuple(t for t in terrain if stands_in(self.unit, bases[model], t)))
            for model, box in sorted(boxes.items())
            if model[0] <= SHOOTING_RANKS
        }

    @cached_property
    def shots(self) -> dict[Model, Shot]:
        if self.engaged:
            return {}
        one_of_each = {shooter: model for model, shooter in self.shooters.items()}
        lines = {model: self.sight.line_from([model], to_a_model=True) for model in one_of_each.values()}
        shots = {self.shooters[model]: self._best_shot(model, line[0]) for model, line in lines.items() if line}
        return {model: shots[shooter] for model, shooter in self.shooters.items() if shooter in shots}

    @cached_property
    def marked_model(self) -> Model | None:
        """Pick the model whose shot is explained: one with the most cover against it, near the middle of the front."""
        middle = (self.unit.files + 1) / 2
        ranked = sorted(self.shots, key=lambda model: (-self.shots[model].order[0], model[0], abs(model[1] - middle)))
        return ranked[0] if ranked else None

    @cached_property
    def marked(self) -> Shot | None:
        """Return the marked model's shot from its very best point, where `shots` has the first that settles it."""
        if self.marked_model is None:
            return None
        model, first = self.marked_model, self.shots[self.marked_model]
        if first.share <= SHARE_TOLERANCE:
            return first
        if not first.tested.length:
            return self._best_by_lines(model, first.point, first.tested, first.obstructions, counts_lines=True)
        others = (self._shot(at, first.tested, first.obstructions) for at in self._points_on(self.shooters[model].box))
        return min([first, *(each for each in others if each.cover == first.cover)], key=lambda shot: shot.order)

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        if self.engaged and not self.sight.is_misplaced:
            enemy = self.other if self.engaged is self.unit else self.unit
            fights = fights_of(self.engaged, self.table, enemy)
            return (Cause(Reason.SHOOTING_ENGAGED, tuple(fight.other for fight in fights)),)
        if not self.sight:
            return self.sight.causes
        causes = list(_causes_of(self.marked)) if self.marked else []
        if blind := [model for model in self.shooters if model not in self.shots]:
            things = tuple(self.sight.hiding(blind, to_a_model=True))
            causes.append(Cause(Reason.NO_MODEL_SEEN, things))
        return tuple(causes)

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
        best = self._shot(points[0], tested, obstructions)
        for tried, point in enumerate(points[1:], 1):
            has_tried_the_main_points = tried == MAIN_POINTS and not self.unit.base.is_round
            if best.cover == "none" or (has_tried_the_main_points and best.share > CLOSE_CALL):
                break
            best = min(best, self._shot(point, tested, obstructions), key=lambda shot: shot.order)
        return best

    def _shot(self, point: Point, tested: Geometry, obstructions: Obstructions) -> Shot:
        obscured = obscured_part(tested, point, obstructions.every)
        if not is_enough(share := share_of(obscured, tested), self.edition):
            return Shot("none", share, point, tested, obscured, obstructions)
        by_hard = (
            obscured if obstructions.hard == obstructions.every else obscured_part(tested, point, obstructions.hard)
        )
        if is_enough(share_of(by_hard, tested), self.edition):
            return Shot("hard", share_of(by_hard, tested), point, tested, by_hard, obstructions)
        return Shot("soft", share, point, tested, obscured, obstructions)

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
        usable = (
            n
            for n in np.lexsort((lines, covers) if counts_lines else (covers,))
            if n == 0 or not must_see or self.sight.sees_from(model, Point(*eyes[n]))
        )
        n = next(usable)
        cover, eye = DEGREES[covers[n]], Point(*eyes[n].tolist())
        hidden = by_hard[n] if cover == "hard" else by_all[n]
        return Shot(cover, hidden.mean(), eye, tested, shapely.MultiPoint(points[hidden]), obstructions)

    def _tested(self, box: OwnRect) -> Geometry:
        other, tests = self.other, rules_of(self.edition).cover_tests
        if tests == "footprint":
            return other.footprint
        middle = (
            self.unit.centre if self.unit.base.is_round else self.unit.own_frame.to_table((box.middle.x, box.front))
        )
        if other.base.is_round:
            return shapely.MultiPoint([closest(Extent(shapely.Point(middle), 0), solid(other))[1][1]])
        arcs = other.arcs_at(middle) if tests == "side" else Relation(self.table, other, self.unit).located
        first = list(Arc).index(next((arc for arc in arcs if arc in FLANKS), arcs[0]))
        side = shapely.LineString([other.corners[first], other.corners[(first + 1) % 4]])
        return (
            side if tests == "side" else shapely.MultiPoint([side.coords[0], side.centroid.coords[0], side.coords[1]])
        )

    @cached_property
    def between(self) -> list[Thing]:
        """List the things between the two units."""
        hull = shapely.convex_hull(shapely.geometrycollections([self.unit.rectangle, self.other.rectangle]))
        return [each for each in self.others if shapely.dwithin(hull, *solid(each))]

    def _obstructions(self, shooter: Shooter, tested: Geometry) -> Obstructions:
        is_raised = shooter.is_raised or is_on_a_hill(self.other, self.table)
        near = tuple(each for each in self.between if not (is_raised and is_overlooked(each, self.table)))
        levels = [level_with(end, is_raised, self.edition) for end in self.units]
        degrees = {
            each: cover_from_terrain(each, self.other, tested, self.edition)
            if isinstance(each, Terrain)
            else cover_from_unit(level_on(each, self.table), levels, self.edition)
            for each in near
            if each not in shooter.underfoot
        }
        hard = tuple(each for each, degree in degrees.items() if degree == "hard")
        every = tuple(each for each, degree in degrees.items() if degree != "none")
        return Obstructions(near, hard, every, shooter.underfoot)

    def _points_on(self, box: OwnRect) -> list[Point]:
        """List points to look from: an edge's ends, middle and eighths, or 32 points of a round base's rim."""
        if self.unit.base.is_round:
            rim = [Point(*at) for at in shapely.get_coordinates(as_polygon(solid(self.unit)))[1:].tolist()]
            return sorted(rim, key=lambda at: math.dist(at, self.other.centre))
        shares = (n / 8 for n in (0, 8, 4, 2, 6, 1, 3, 5, 7))
        return [
            self.unit.own_frame.to_table((box.left + share * (box.right - box.left), box.front)) for share in shares
        ]

    def _between_shadows(self, box: OwnRect, points: Array, things: Sequence[Thing]) -> Iterator[Point]:
        """Yield a point of a model's edge between each two places from which a line to the target passes a corner."""
        frame = self.unit.own_frame
        outlines = shapely.get_coordinates(np.array([as_polygon(solid(each)) for each in things], dtype=object))
        ends, corners = (np.array([*map(frame.to_own, each)]).reshape(-1, 2) for each in (points, outlines))
        ways = corners - ends[:, None]
        with np.errstate(divide="ignore", invalid="ignore"):
            xs = ends[:, :1] + ways[..., 0] * (box.front - ends[:, 1:]) / ways[..., 1]
        xs = np.unique([box.left, *xs[(box.left < xs) & (xs < box.right)], box.right])
        return (frame.to_table((x, box.front)) for x in (xs[1:] + xs[:-1]) / 2 if not self.unit.base.is_round)


def _causes_of(shot: Shot) -> Iterator[Cause]:
    """Yield what obscures the target, why that is not hard cover, and what is in the way but does not count."""
    near, hard, every, underfoot = shot.obstructions
    things = shot.in_the_way(shot.things)
    yield shot.cause(Reason.OBSCURED, things, shot.share)
    if shot.cover == "soft":
        hard = tuple(each for each in things if each in hard)
        yield shot.cause(Reason.NOT_HARD, hard, shot.share_behind(*hard) if hard else 0)
    if shot.cover != "hard":
        ignored = shot.in_the_way(each for each in near if each not in every and each not in underfoot)
        yield from (Cause(Reason.IGNORED, (each,)) for each in (*ignored, *underfoot))


def cover_from_unit(level: int, ends: Sequence[int], edition: int) -> Degree:
    """Return the cover that a unit gives, from its height and those of the shooter and the target."""
    rules, (lower, taller) = rules_of(edition), sorted(ends)
    if rules.heights[level] >= rules.heights[taller]:
        return "hard"
    if rules.tallest_that_giants_overlook is None:
        return "soft" if level >= lower else "none"
    return "none" if taller == LEVELS[-1] and level <= rules.tallest_that_giants_overlook else "soft"


def cover_from_terrain(terrain: Terrain, target: Unit, tested: Geometry, edition: int) -> Degree:
    rules, ground = rules_of(edition), as_polygon(extent(target, edition))
    if is_a_hill(terrain) and rules.hill_is_soft_for_a_unit_on_it and share_ground(ground, terrain.outline):
        return "soft"
    if not terrain.effects.covers_only_inside:
        return terrain.effects.cover
    if rules.cover_tests == "three_points":
        is_inside = bool(shapely.dwithin(ground, terrain.outline, TOLERANCE))
    else:
        # A side that lies along the terrain's edge is inside only if the unit behind it is.
        inside = tested.intersection(shrunk(terrain.outline, -TOLERANCE))
        is_inside = share_ground(ground, terrain.outline) and is_enough(share_of(inside, tested), edition)
    return terrain.effects.cover if is_inside and level_of(target.height) <= rules.tallest_covered_inside else "none"


def is_enough(share: float, edition: int) -> bool:
    """Tell whether an obscured share gives cover: half of a footprint does, but a side or three points need more than
    half.
    """
    return (
        share >= 0.5 - SHARE_TOLERANCE
        if rules_of(edition).cover_tests == "footprint"
        else share > 0.5 + SHARE_TOLERANCE
    )


def share_of(part: Geometry, whole: Geometry) -> float:
    if whole.area:
        return part.area / whole.area
    if whole.length:
        return part.length / whole.length
    return len(shapely.get_coordinates(part)) / len(shapely.get_coordinates(whole))


@lru_cache(maxsize=64)  # two neighbours look from the corner that they share
def obscured_part(tested: Geometry, eye: Point, things: tuple[Thing, ...]) -> Geometry:
    """Return the part of a footprint or a side that some things obscure from one point."""
    # The side is cut only once, since shapely would count twice what two of its pieces share.
    clear = []
    for blockers, top in _groups(things, tested):
        seen = seen_towards(tested, eye, blockers)
        clear.append(shapely.union(seen, top) if top else seen)
    return shapely.difference(tested, reduce(shapely.intersection, clear)) if clear else shapely.Polygon()


def obscured_points(points: Array, eyes: Array, things: Sequence[Thing]) -> NDArray[np.bool_]:
    """Return a row for each eye, which says of each point whether the line to it passes through something."""
    starts, ends = np.repeat(eyes, len(points), axis=0), np.tile(points, (len(eyes), 1))
    stopped = np.zeros(len(ends), bool)
    for blockers, top in _groups(things, shapely.MultiPoint(points)):
        stopped |= blockers.stop(starts, ends) & ~shapely.intersects_xy(top, *ends.T)
    return stopped.reshape(len(eyes), -1)


def _groups(things: Sequence[Thing], tested: Geometry) -> Iterator[tuple[Blockers, Geometry]]:
    """Group the things that obscure, and yield each group with the ground that it leaves clear.

    A hill leaves its own top clear, edge and all, for what reaches onto it. What only stands against it is behind it.
    """
    if rest := tuple(solid(each) for each in things if not is_a_hill(each)):
        yield blocking(rest), shapely.Polygon()
    for hill in (solid(each) for each in things if is_a_hill(each)):
        top = shrunk(hill.core, -10 * TOLERANCE) if share_ground(hill.core, tested) else shapely.Polygon()
        yield blocking((hill,)), top  # type: ignore[misc]
