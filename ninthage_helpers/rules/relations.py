"""How one unit stands to another: inside which arcs, located in which, in view or not, and how far away."""

import math
from dataclasses import dataclass, field
from numbers import Real
from typing import NamedTuple

import shapely

from ..errors import InputError
from ..i18n import Language, LanguageLike, _, language, speaking
from . import arcs
from .arcs import Arc
from .editions import rules_of
from .geometry import INCH, TOLERANCE, Point
from .shown import Ruling
from .units import Unit


class Extent(NamedTuple):
    """What is measured to and seen: all within `radius` of `core`. So a round base stays a true circle."""

    core: shapely.Geometry
    radius: float


@dataclass(frozen=True)
class Relation(Ruling):
    """How `other` stands as seen from `unit`. Units that overlap are in no arc and not in view."""

    unit: Unit = field(repr=False)
    other: Unit = field(repr=False)
    edition: int
    overlap: bool
    inside: tuple[Arc, ...]  # every arc that it touches
    located: tuple[Arc, ...]  # the arc that it must charge; more than one is a tie, to be decided at random
    shares: dict[Arc, float] = field(hash=False)  # of its front edge, from 0 to 1
    in_view: bool  # on an open table; `sight` counts what is in the way
    distance: float  # in inches
    closest: tuple[Point, Point]  # on the unit and on the other, in mm
    lang: Language = field(repr=False, compare=False)

    def within(self, inches: float) -> bool:
        """At exactly the range, the 2nd edition says yes and the 1st no."""
        if not isinstance(inches, Real) or math.isnan(inches):
            raise InputError(_("A range is a number of inches, not {value}.", value=repr(inches)))
        spare = (inches - self.distance) * INCH
        return spare >= -TOLERANCE if rules_of(self.edition).within_includes_equal else spare > TOLERANCE


def relation(unit: Unit, other: Unit, edition: int = 1, *, lang: LanguageLike = None) -> Relation:
    """Front or flank, and why.

    Args:
        unit: The unit whose arcs are asked about.
        other: The unit that stands in them.
        edition: 1 or 2.
        lang: The language of `why`: "en", "ru" or a .po file.

    >>> ruling = relation(Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(150, 0), facing=270))
    >>> ruling.located, ruling.in_view
    ((<Arc.RIGHT_FLANK: 'right_flank'>,), False)
    """
    with speaking(lang):
        if not isinstance(unit, Unit) or not isinstance(other, Unit):
            raise InputError(_("A relation is between two units, such as Unit(ranks=3, files=5)."))
        ours, theirs = extent(unit, edition), extent(other, edition)
    gap, ends = closest(ours, theirs)
    overlaps = overlap(ours, theirs)
    inside: tuple[Arc, ...] = ()
    located: tuple[Arc, ...] = ()
    shares: dict[Arc, float] = {}
    if unit.base.is_round and not overlaps:
        inside = located = (Arc.FRONT,) if rules_of(edition).round_base_has_front else ()
        shares = {} if other.base.is_round else dict.fromkeys(inside, 1.0)
    elif not overlaps:
        inside = tuple(
            a for a in Arc if shapely.dwithin(region(unit, a, other), theirs.core, theirs.radius + TOLERANCE)
        )
        shares = {arc: end - start for arc, (start, end) in front_edge_by_arc(unit, other).items()}
        located = _located(unit, other, shares, edition)
    in_view = not overlaps and (unit.base.is_round or Arc.FRONT in inside)
    distance = gap / INCH if gap > TOLERANCE else 0.0
    return Relation(unit, other, edition, overlaps, inside, located, shares, in_view, distance, ends, language(lang))


def extent(unit: Unit, edition: int) -> Extent:
    to_rectangle = rules_of(edition).measures_to_rectangle
    if unit.base.is_round:
        return Extent(shapely.Point(unit.centre), unit.width / 2)
    return Extent(unit.rectangle if to_rectangle else unit.footprint, 0)


def region(unit: Unit, arc: Arc, other: Unit) -> shapely.Polygon:
    """One of a unit's arcs on the table, out to beyond `other`."""
    reach = math.dist(unit.centre, other.centre) + other.width + other.depth
    return shapely.Polygon([unit.own_frame.to_table(point) for point in arcs.outline(unit.formation.box, arc, reach)])


def front_edge_by_arc(unit: Unit, other: Unit) -> dict[Arc, tuple[float, float]]:
    """The stretch of the other's front edge in each arc, as fractions of the way from its left end."""
    if unit.base.is_round or other.base.is_round:
        return {}
    left, right = (arcs.beyond(unit.formation.box, unit.own_frame.to_own(corner)) for corner in other.corners[:2])
    stretches = {}
    for arc in Arc:
        # An arc is where its side's distance is greatest and not negative. Margins change evenly along the edge.
        start, end = 0.0, 1.0
        for margins in [(left[arc], right[arc]), *((left[arc] - left[a], right[arc] - right[a]) for a in Arc)]:
            first, last = (0 if abs(margin) <= TOLERANCE else margin for margin in margins)
            if first < 0:
                start = max(start, first / (first - last)) if last > 0 else 1
            elif last < 0:
                end = min(end, first / (first - last))
        if (end - start) * other.width > TOLERANCE:
            stretches[arc] = (start, end)
    return stretches


def _located(unit: Unit, other: Unit, shares: dict[Arc, float], edition: int) -> tuple[Arc, ...]:
    rules = rules_of(edition)
    if rules.locates_by_point(other.base):
        found = unit.arcs_at(other.midpoint)
    else:
        most = max(shares.values(), default=0)
        found = tuple(arc for arc, share in shares.items() if (most - share) * other.width <= 2 * TOLERANCE)
    return tuple(arc for arc in found if arc in arcs.FLANKS) if len(found) > 1 and rules.tie_is_flank else found


def closest(ours: Extent, theirs: Extent) -> tuple[float, tuple[Point, Point]]:
    """The gap in mm, negative where a round base overlaps, and the points that it runs between."""
    (x, y), (to_x, to_y) = shapely.get_coordinates(shapely.shortest_line(ours.core, theirs.core)).tolist()
    length = math.dist((x, y), (to_x, to_y))
    dx, dy = ((to_x - x) / length, (to_y - y) / length) if length else (0, 0)
    ends = (
        Point(x + dx * ours.radius, y + dy * ours.radius),
        Point(to_x - dx * theirs.radius, to_y - dy * theirs.radius),
    )
    return length - ours.radius - theirs.radius, ends


def overlap(one: Extent, other: Extent) -> bool:
    gap = shapely.distance(one.core, other.core) - one.radius - other.radius
    return bool(gap < -TOLERANCE or (gap <= 0 and share_ground(one.core, other.core)))


def share_ground(one: shapely.Geometry, other: shapely.Geometry) -> bool:
    """Bases in contact share a line, or a sliver of rounding error. That is no overlap."""
    shared = shapely.intersection(one, other)
    return bool(shared.area > TOLERANCE * shared.length / 2)
