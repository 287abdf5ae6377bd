"""Cover: for each model that can shoot, how much of the target is obscured from the point that suits it best."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from ..errors import InputError, RuleError
from ..i18n import _
from .across_gaps import Model
from .arcs import FLANKS, Arc
from .editions import rules_of
from .extents import Extent, Thing, as_polygon, closest, refuse_a_crowd, solid
from .geometry import Box, Point
from .hills import not_overlooked, stands_in
from .light import Geometry
from .lines import Array
from .obscuring import (
    DEGREES,
    HAIR,
    Degree,
    cover_from_terrain,
    cover_from_unit,
    is_enough,
    obscured_part,
    obscured_points,
    share_of,
)
from .relation import Relation
from .ruling import PairRuling
from .sight import Sight, looking_from
from .terrain import Terrain

SHOOTING_RANKS = 2
CLOSE_CALL = 0.62  # a share under this is looked at from more points


class Screens(NamedTuple):
    """What may obscure the target from one model."""

    hard: tuple[Thing, ...]
    every: tuple[Thing, ...]
    underfoot: tuple[Thing, ...]  # the terrain that it stands in, and so ignores


class Shot(NamedTuple):
    """One model's, from one point."""

    cover: Degree
    share: float  # of what is tested, that is obscured. For hard cover it is that which hard things alone obscure.
    point: Point
    tested: Geometry  # the target's footprint, one of its sides, or some points
    obscured: Geometry
    screens: Screens

    @property
    def things(self) -> tuple[Thing, ...]:
        """Those that were counted, whether or not they are in the way."""
        return self.screens.hard if self.cover == "hard" else self.screens.every

    @property
    def order(self) -> tuple[int, float]:
        return DEGREES.index(self.cover), round(self.share, 6)

    def is_obscured_by(self, thing: Thing) -> bool:
        if self.tested.length:
            return share_of(obscured_part(self.tested, self.point, (thing,)), self.tested) > HAIR
        return bool(obscured_points(shapely.get_coordinates(self.tested), np.array([self.point]), [thing]).any())


@dataclass(frozen=True, repr=False)
class Cover(PairRuling):
    """What `other` gets against the shots of `unit`."""

    FACTS = ("models",)

    def __post_init__(self) -> None:
        if self.unit == self.other:
            raise InputError(_("A question is about two different units."))
        if self.unit.player and self.unit.player == self.other.player:
            raise RuleError(
                _("Both units are player {player}'s. Cover is asked about an enemy.", player=self.unit.player)
            )
        refuse_a_crowd(self.others)

    @property
    def models(self) -> dict[Model, Degree]:
        """By rank and file, for those that can shoot."""
        return {model: shot.cover for model, shot in self.shots.items()}

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.table, self.unit, self.other, lang=self.lang)

    @cached_property
    def shooters(self) -> dict[Model, Box]:
        """The first two ranks, and the base that each looks from."""
        return {
            model: box for model, box in looking_from(self.unit, self.edition).items() if model[0] <= SHOOTING_RANKS
        }

    @cached_property
    def shots(self) -> dict[Model, Shot]:
        lines = {box: self.sight.line_from([box], to_a_model=True) for box in dict.fromkeys(self.shooters.values())}
        shots = {box: self._best_shot(box, line[0]) for box, line in lines.items() if line}
        return {model: shots[box] for model, box in sorted(self.shooters.items()) if box in shots}

    @property
    def marked(self) -> Shot | None:
        """That of a model with the most cover against it: of the front rank if it can be, and near the middle."""
        middle = (self.unit.files + 1) / 2
        ranked = sorted(self.shots, key=lambda model: (-self.shots[model].order[0], model[0], abs(model[1] - middle)))
        return self.shots[ranked[0]] if ranked else None

    def _best_shot(self, box: Box, seeing: Point) -> Shot:
        """`seeing` is a point from which it does see the target."""
        tested = self._tested(box)
        screens = self._screens(box, tested)
        if not tested.length:
            return self._best_by_lines(box, seeing, tested, screens)
        best = None
        for number, point in enumerate(self._points_on(box)):
            if best and (
                best.cover == "none" or (number == 3 and best.share > CLOSE_CALL and not self.unit.base.is_round)
            ):
                break
            shot = self._shot(point, tested, screens)
            best = shot if best is None or shot.order < best.order else best
        assert best
        return best

    def _shot(self, point: Point, tested: Geometry, screens: Screens) -> Shot:
        obscured = obscured_part(tested, point, screens.every)
        if not is_enough(share := share_of(obscured, tested), self.edition):
            return Shot("none", share, point, tested, obscured, screens)
        by_hard = obscured if screens.hard == screens.every else obscured_part(tested, point, screens.hard)
        if is_enough(share_of(by_hard, tested), self.edition):
            return Shot("hard", share_of(by_hard, tested), point, tested, by_hard, screens)
        return Shot("soft", share, point, tested, obscured, screens)

    def _best_by_lines(self, box: Box, seeing: Point, tested: Geometry, screens: Screens) -> Shot:
        """Where lines to a few points decide. In the 3rd edition they start from a point that sees the target."""
        points = shapely.get_coordinates(tested)
        eyes = np.array([seeing, *self._points_on(box), *self._between_shadows(box, points, screens.every)])
        by_hard, by_all = (obscured_points(points, eyes, things) for things in (screens.hard, screens.every))
        covers = (by_hard.mean(axis=1) > 0.5).astype(int) + (by_all.mean(axis=1) > 0.5)
        must_see = rules_of(self.edition).cover_tests == "three_points"
        usable = (
            n
            for n in np.argsort(covers, kind="stable")
            if n == 0 or not must_see or self.sight.sees_from(box, Point(*eyes[n]))
        )
        n = next(usable)
        cover, eye = DEGREES[covers[n]], Point(*eyes[n].tolist())
        hidden = by_hard[n] if cover == "hard" else by_all[n]
        return Shot(cover, hidden.mean(), eye, tested, shapely.MultiPoint(points[hidden]), screens)

    def _tested(self, box: Box) -> Geometry:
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
    def near(self) -> list[Thing]:
        """All that lies between the two units, and is not overlooked."""
        between = shapely.convex_hull(shapely.geometrycollections([self.unit.rectangle, self.other.rectangle]))
        return [each for each in not_overlooked(self.table, *self.units) if shapely.dwithin(between, *solid(each))]

    def _screens(self, box: Box, tested: Geometry) -> Screens:
        underfoot = tuple(each for each in self.near if isinstance(each, Terrain) and stands_in(self.unit, box, each))
        degrees = {
            each: cover_from_terrain(each, self.other, tested, self.edition)
            if isinstance(each, Terrain)
            else cover_from_unit(each, self.table, self.units)
            for each in self.near
            if each not in underfoot
        }
        hard = tuple(each for each, degree in degrees.items() if degree == "hard")
        return Screens(hard, tuple(each for each, degree in degrees.items() if degree != "none"), underfoot)

    def _points_on(self, box: Box) -> list[Point]:
        """The ends and the middle of its edge, and then each eighth of it. For a round base, 32 points of its rim."""
        if self.unit.base.is_round:
            rim = [Point(*at) for at in shapely.get_coordinates(as_polygon(solid(self.unit)))[1:].tolist()]
            return sorted(rim, key=lambda at: math.dist(at, self.other.centre))
        shares = (n / 8 for n in (0, 8, 4, 2, 6, 1, 3, 5, 7))
        return [
            self.unit.own_frame.to_table((box.left + share * (box.right - box.left), box.front)) for share in shares
        ]

    def _between_shadows(self, box: Box, points: Array, things: Sequence[Thing]) -> Iterator[Point]:
        """A point of its edge between each two places where a line to the target passes a corner."""
        frame = self.unit.own_frame
        outlines = shapely.get_coordinates(np.array([as_polygon(solid(each)) for each in things], dtype=object))
        ends, corners = (np.array([*map(frame.to_own, each)]).reshape(-1, 2) for each in (points, outlines))
        ways = corners - ends[:, None]
        with np.errstate(divide="ignore", invalid="ignore"):
            xs = ends[:, :1] + ways[..., 0] * (box.front - ends[:, 1:]) / ways[..., 1]
        xs = np.unique([box.left, *xs[(box.left < xs) & (xs < box.right)], box.right])
        return (frame.to_table((x, box.front)) for x in (xs[1:] + xs[:-1]) / 2 if not self.unit.base.is_round)
