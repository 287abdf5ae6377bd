"""How one unit stands to another: inside which arcs, located in which, in view or not, and how far away."""

import math
from dataclasses import dataclass
from functools import cached_property

import shapely

from ..errors import InputError
from ..i18n import _
from ..rules import INCH, TOLERANCE, Arc, Unit, arcs, is_within, parse_inches, rules_of
from .causes import CLOSE_SHARE, TAPE, Cause, Reason
from .extents import extent, shrunk
from .ruling import PairRuling


@dataclass(frozen=True, repr=False)
class Relation(PairRuling):
    """This rules on how `other` stands as seen from `unit`. Units that overlap are in no arc and not in view."""

    FACTS = ("located", "inside", "shares", "in_view", "distance", "overlap")

    @cached_property
    def inside(self) -> tuple[Arc, ...]:
        """Return every arc of the unit that the other one touches."""
        if self.overlap:
            return ()
        if self.unit.base.is_round:
            return (Arc.FRONT,) if rules_of(self.edition).round_base_has_front else ()
        core, radius = extent(self.other, self.edition)
        regions = {arc: region(self.unit, arc, self.other) for arc in Arc}
        return tuple(arc for arc in Arc if shapely.dwithin(regions[arc], core, radius + TOLERANCE))

    @cached_property
    def shares(self) -> dict[Arc, float]:
        """Return the share of the other's front edge that lies in each arc, from 0 to 1."""
        if self.overlap or self.other.base.is_round:
            return {}
        if self.unit.base.is_round:
            return dict.fromkeys(self.inside, 1.0)
        return {arc: end - start for arc, (start, end) in front_edge_by_arc(self.unit, self.other).items()}

    @cached_property
    def located(self) -> tuple[Arc, ...]:
        """Return the arc from which the other would have to charge. More than one is a tie, to be decided at random."""
        rules, other = rules_of(self.edition), self.other
        if self.overlap or self.unit.base.is_round:
            return self.inside
        if rules.locates_by_point(other.base):
            found = self.unit.arcs_at(other.midpoint)
        else:
            most = max(self.shares.values(), default=0)
            found = tuple(arc for arc, share in self.shares.items() if (most - share) * other.width <= 2 * TOLERANCE)
        return tuple(arc for arc in found if arc in arcs.FLANKS) if len(found) > 1 and rules.tie_is_flank else found

    @property
    def in_view(self) -> bool:
        """Tell whether the other could be seen on an open table. A `Sight` also counts what is in the way."""
        return not self.overlap and (self.unit.base.is_round or Arc.FRONT in self.inside)

    @property
    def is_at_the_edge_of_view(self) -> bool:
        """Tell whether the other reaches into the front arc, or misses it, by less than a tape can tell."""
        if self.unit.base.is_round:
            return False
        (core, radius), front = extent(self.other, self.edition), region(self.unit, Arc.FRONT, self.other)
        is_near = shapely.dwithin(front, core, radius + TAPE * INCH)
        return bool(is_near and not shapely.dwithin(shrunk(front, TAPE * INCH), core, radius))

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        if self.overlap:
            return (Cause(Reason.OVERLAP, self.units),)
        if self.unit.base.is_round or not self.located:
            return (Cause(Reason.LOCATED),)
        if rules_of(self.edition).locates_by_point(self.other.base):
            point = self.other.midpoint
            beyond = sorted(arcs.beyond(self.unit.formation.box, self.unit.own_frame.to_own(point)).values())
            from_the_line = (beyond[-1] - beyond[-2]) / math.sqrt(2) / INCH
            return (Cause(Reason.LOCATED, is_close=from_the_line < TAPE, where=(point,)),)
        *_rest, second, most = sorted([0, *self.shares.values()])
        lead = (most - second) / 2  # So much of the edge would have to cross the line to make a tie.
        is_close = lead < CLOSE_SHARE or lead * self.other.width / INCH < TAPE
        return (Cause(Reason.LOCATED, number=most, is_close=is_close),)

    @property
    def verdict(self) -> object:
        return self.located, self.in_view

    def within(self, inches: float | str) -> bool:
        """Tell whether the other is within so many inches.

        At exactly that range the 1st edition says no, and later ones yes.
        """
        if not is_within(parse_inches(inches), -math.inf, math.inf):
            raise InputError(_("A range is a number of inches, not {value}.", value=repr(inches)))
        spare: float = (parse_inches(inches) - self.distance) * INCH
        return spare >= -TOLERANCE if rules_of(self.edition).within_includes_equal else spare > TOLERANCE


def region(unit: Unit, arc: Arc, other: Unit) -> shapely.Polygon:
    """Return one of a unit's arcs on the table, out to beyond `other`."""
    reach = math.dist(unit.centre, other.centre) + other.width + other.depth
    return shapely.Polygon([unit.own_frame.to_table(point) for point in arcs.outline(unit.formation.box, arc, reach)])


def front_edge_by_arc(unit: Unit, other: Unit) -> dict[Arc, tuple[float, float]]:
    """Return the stretch of the other's front edge in each arc, as fractions of the way from its left end."""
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
