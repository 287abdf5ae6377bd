"""What gives cover, and how much of a target it obscures."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

import numpy as np
import shapely
from numpy.typing import NDArray

from .editions import rules_of
from .extents import Thing, as_polygon, extent, is_a_hill, share_ground, solid
from .geometry import TOLERANCE, Point
from .heights import LEVELS, level_of
from .hills import level_on
from .light import Geometry, shadow_on
from .lines import Array, Blockers, blocking
from .terrain import Terrain
from .units import Unit

if TYPE_CHECKING:
    from .table import Table

Degree = Literal["none", "soft", "hard"]
HAIR = 1e-4  # of a share: more than what lines that only graze can take from it
DEGREES: tuple[Degree, ...] = ("none", "soft", "hard")


def cover_from_unit(between: Unit, table: "Table", ends: Sequence[Unit]) -> Degree:
    rules, level = rules_of(table.edition), level_on(between, table)
    lower, taller = sorted(level_on(end, table) for end in ends)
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
        is_inside = is_enough(share_of(tested.intersection(terrain.outline), tested), edition)
    return terrain.effects.cover if is_inside and level_of(target.height) <= rules.tallest_covered_inside else "none"


def is_enough(share: float, edition: int) -> bool:
    """Half of a footprint is, but a side needs more than half. Two points of three are more than half."""
    return share >= 0.5 - HAIR if rules_of(edition).cover_tests == "footprint" else share > 0.5 + HAIR


def share_of(part: Geometry, whole: Geometry) -> float:
    if whole.area:
        return part.area / whole.area
    return (
        part.length / whole.length
        if whole.length
        else len(shapely.get_coordinates(part)) / len(shapely.get_coordinates(whole))
    )


@lru_cache(maxsize=64)  # two neighbours look from the corner that they share
def obscured_part(tested: Geometry, eye: Point, things: tuple[Thing, ...]) -> Geometry:
    """Of a footprint or a side."""
    return shapely.union_all([shadow_on(tested, eye, blockers).difference(top) for blockers, top in _groups(things)])


def obscured_points(points: Array, eyes: Array, things: Sequence[Thing]) -> NDArray[np.bool_]:
    """A row for each eye, which says of each point whether the line to it passes through something."""
    starts, ends = np.repeat(eyes, len(points), axis=0), np.tile(points, (len(eyes), 1))
    stopped = np.zeros(len(ends), bool)
    for blockers, top in _groups(things):
        stopped |= blockers.stop(starts, ends) & ~shapely.intersects_xy(top, *ends.T)
    return stopped.reshape(len(eyes), -1)


def _groups(things: Sequence[Thing]) -> Iterator[tuple[Blockers, Geometry]]:
    """Each with the ground that it does not obscure: a hill's own top."""
    if rest := tuple(solid(each) for each in things if not is_a_hill(each)):
        yield blocking(rest), shapely.Polygon()
    for hill in (solid(each) for each in things if is_a_hill(each)):
        yield blocking((hill,)), hill.core  # type: ignore[misc]
