"""One model's shot from one point: how much of the target is obscured, and the cover that this gives."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from ...rules import TOLERANCE, Point, rules_of
from ..causes import CLOSE_SHARE, Cause, Reason
from ..extents import is_a_hill, share_ground, shrunk
from .light import Geometry, seen_towards
from .lines import Array, Blockers, blocking
from .statures import Degree, Ends, Part

SHARE_TOLERANCE = 1e-4  # Lines that only graze a thing change a share by less than this.
DEGREES: tuple[Degree, ...] = ("none", "soft", "hard")


class Obstructions(NamedTuple):
    """These are the things that may obscure the target from one model."""

    hard: tuple[Part, ...]
    every: tuple[Part, ...]

    def without(self, parts: Sequence[Part]) -> "Obstructions":
        return Obstructions(*(tuple(each for each in own if each not in parts) for own in self))


class Shot(NamedTuple):
    """A shot is what one model sees of the target from one point of its front edge, and the cover that this gives."""

    cover: Degree
    share: float  # This much of `tested` is obscured. For hard cover, only hard things count.
    point: Point
    tested: Geometry  # the target's footprint, one of its sides, or some points
    obscured: Geometry
    obstructions: Obstructions

    @property
    def counted(self) -> tuple[Part, ...]:
        """Return what was counted for this degree of cover, whether or not it is in the way."""
        return self.obstructions.hard if self.cover == "hard" else self.obstructions.every

    @property
    def order(self) -> tuple[int, float]:
        return DEGREES.index(self.cover), round(self.share, 6)

    def share_behind(self, *parts: Part) -> float:
        """Return the share of what is tested that some things obscure by themselves."""
        if self.tested.length:
            return share_of(obscured_part(self.tested, self.point, parts), self.tested)
        return float(obscured_points(shapely.get_coordinates(self.tested), np.array([self.point]), parts).mean())

    def in_the_way(self, parts: Iterable[Part]) -> tuple[Part, ...]:
        return tuple(each for each in parts if self.share_behind(each) > SHARE_TOLERANCE)

    def cause(self, reason: Reason, parts: tuple[Part, ...], share: float, ends: Ends) -> Cause:
        is_measured = bool(self.tested.length)  # Lines to points are counted instead.
        things = tuple(dict.fromkeys(part.thing for part in parts))
        return Cause(reason, things, share, 0.5, is_measured and abs(share - 0.5) < CLOSE_SHARE, (), ends, parts)


def is_enough(share: float, edition: int) -> bool:
    """Tell whether an obscured share gives cover: half of a footprint does, but a side or three points need more than
    half.
    """
    is_a_footprint = rules_of(edition).cover_tests == "footprint"
    return share >= 0.5 - SHARE_TOLERANCE if is_a_footprint else share > 0.5 + SHARE_TOLERANCE


def shot_from(point: Point, tested: Geometry, obstructions: Obstructions, edition: int) -> Shot:
    """Work out a shot at a footprint or a side."""
    obscured = obscured_part(tested, point, obstructions.every)
    if not is_enough(share := share_of(obscured, tested), edition):
        return Shot("none", share, point, tested, obscured, obstructions)

    def hides_too_little(hill: Part) -> bool:
        alone = share_of(obscured_part(tested, point, (hill,)), tested)
        return alone <= 0.5 + SHARE_TOLERANCE if hill in obstructions.hard else not is_enough(alone, edition)

    # In the 1st edition a hill counts only if it obscures enough by itself, and a hard one needs over half.
    hills = [each for each in obstructions.every if is_a_hill(each.thing)]
    if rules_of(edition).hill_must_give_cover_alone and (too_low := [*filter(hides_too_little, hills)]):
        return shot_from(point, tested, obstructions.without(too_low), edition)
    by_hard = obscured_part(tested, point, obstructions.hard)
    if is_enough(share_of(by_hard, tested), edition):
        return Shot("hard", share_of(by_hard, tested), point, tested, by_hard, obstructions)
    return Shot("soft", share, point, tested, obscured, obstructions)


def share_of(part: Geometry, whole: Geometry) -> float:
    if whole.area:
        return part.area / whole.area
    if whole.length:
        return part.length / whole.length
    return len(shapely.get_coordinates(part)) / len(shapely.get_coordinates(whole))


@lru_cache(maxsize=64)  # two neighbours look from the corner that they share
def obscured_part(tested: Geometry, eye: Point, parts: tuple[Part, ...]) -> Geometry:
    """Return the part of a footprint or a side that some things obscure from one point."""
    # The side is cut only once, since shapely would count twice what two of its pieces share.
    clear = []
    for blockers, top in _groups(parts, tested):
        seen = seen_towards(tested, eye, blockers)
        clear.append(shapely.union(seen, top) if top else seen)
    return shapely.difference(tested, reduce(shapely.intersection, clear)) if clear else shapely.Polygon()


def obscured_points(points: Array, eyes: Array, parts: Sequence[Part]) -> NDArray[np.bool_]:
    """Return a row for each eye, which says of each point whether the line to it passes through something."""
    starts, ends = np.repeat(eyes, len(points), axis=0), np.tile(points, (len(eyes), 1))
    stopped = np.zeros(len(ends), bool)
    for blockers, top in _groups(parts, shapely.MultiPoint(points)):
        stopped |= blockers.stop(starts, ends) & ~shapely.intersects_xy(top, *ends.T)
    return stopped.reshape(len(eyes), -1)


def _groups(parts: Sequence[Part], tested: Geometry) -> Iterator[tuple[Blockers, Geometry]]:
    """Group the things that obscure, and yield each group with the ground that it leaves clear.

    A hill leaves its own top clear, edge and all, for what reaches onto it. What only stands against it is behind it.
    """
    if rest := tuple(each.ground for each in parts if not is_a_hill(each.thing)):
        yield blocking(rest), shapely.Polygon()
    for hill in (each.ground for each in parts if is_a_hill(each.thing)):
        top = shrunk(hill.core, -10 * TOLERANCE) if share_ground(hill.core, tested) else shapely.Polygon()
        yield blocking((hill,)), top  # type: ignore[misc]
