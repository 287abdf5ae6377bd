"""Where a charge may end, and the ways there: forward, one wheel, and forward.

An end is flush against one side of the target, at any offset from corner to corner. Given an end and the angle of the
wheel, the first point of contact is known, and the two straight stretches follow from two linear equations. So only
the angle is sampled, at every degree.

Places are complex numbers in the charger's frame. At the start its front edge runs from 0 to its width, and 1j is
ahead.
"""

import math
from collections.abc import Iterator, Set
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...i18n import _
from ...rules import INCH, TOLERANCE, Arc, Model, OwnRect, Point, Unit, rules_of
from ..gaps import WAYS, exposed
from ..move.steps import Course, MoveStep
from ..placing import Side
from ..sight.light import Indices
from ..sight.lines import Array
from .room import Complex, Flags, Room, turned

# Beside the offsets at which the edges of two bases are in line, more are tried at an even pitch. That is a share of
# the gap between the units, since a near charger has little leeway, but it stays within these mm.
PITCH_PER_GAP, LEAST_PITCH, MOST_PITCH = 1 / 50, 0.25, 2
MOST_AT_A_PITCH = 500  # Along a side that would have more such offsets, they stand farther apart.
MOST_ENDS = 5000  # Each end has a way for each degree, so this bounds the memory.
LARGEST_BATCH = 1024  # So many ways are tested at once.
SAME_LIFT = 15  # Of ways whose lifts differ by fewer mm than this, the one with the smaller wheel is shown.

Steps = tuple[float, float, float]  # inches forward, degrees of the wheel, and inches forward again


class FlushEnds(NamedTuple):
    """Each array here has an entry for each end.

    Lengths run across the target, from the charger's left to its right.
    """

    turn: float | None  # degrees clockwise from the charger's first facing. Any will do against a round base.
    left: Array  # where the charger's left corner is
    corner: Complex  # This is the same corner as a place, or for a round base, that base's centre.
    touches: Array  # where the stretch in contact begins and ends
    charger_models: Indices  # At most so many of the charger's models are in contact.
    target_models: Indices
    contact_group: Indices  # Ends that have the same models in contact share a number here.


def course_by(unit: Unit, steps: Steps) -> Course:
    course = []
    for step in (MoveStep("forward", steps[0]), MoveStep("wheel", steps[1]), MoveStep("forward", steps[2])):
        course.append((unit, step))
        unit = step.taken_by(unit)
    return course


def in_frame(unit: Unit, point: Point) -> complex:
    x, y = unit.own_frame.to_own(point)
    return complex(x - unit.formation.box.left, y)


def flush_ends(unit: Unit, target: Unit, arc: Arc | None, edition: int, uncounted: Set[Model]) -> FlushEnds:
    """List the ends against one side of a target, whose `uncounted` models add nothing to the contact."""
    width, start = unit.width, unit.formation.box.left
    front = np.array([(box.left - start, box.right - start) for box in unit.formation.stands.values() if not box.front])
    pitch = min(max(PITCH_PER_GAP * unit.footprint.distance(target.footprint), LEAST_PITCH), MOST_PITCH)
    if arc is None or target.base.is_round:
        return _against_a_circle(unit, target, front, pitch)
    side = Side(target, arc)
    turn = (side.bearing - unit.facing) % 360 - 180
    origin, across = in_frame(unit, side.at(side.length, 0)), np.exp(-1j * np.radians(turn))
    outer = exposed(target.formation.stands, WAYS[list(Arc).index(arc)])
    models = _spans(side, [box for _model, box in outer])
    counted = models[[model not in uncounted for model, _box in outer]]
    ground = _spans(side, [target.formation.box]) if rules_of(edition).measures_to_rectangle else models
    in_line = np.subtract.outer(np.unique(models[:, :2]), np.unique(front.round(9)))
    straight = np.append(in_line, _offsets_without_a_wheel(origin, across, width, side.length))
    left, groups = _offsets(straight, -width, side.length, pitch)

    meets = _meet(left, left + width, ground)
    out = np.where(meets, ground[:, 2], -np.inf).max(axis=1)
    meets &= ground[:, 2] >= out[:, None] - TOLERANCE
    first, last = np.where(meets, ground[:, 0], np.inf).min(axis=1), np.where(meets, ground[:, 1], -np.inf).max(axis=1)
    touches = np.column_stack([np.maximum(first, left), np.minimum(last, left + width)])
    of_charger, of_target = _meet(-left, side.length - left, front), _meet(left, left + width, counted)
    corner = origin + (left - 1j * out) * across
    return FlushEnds(turn, left, corner, touches, of_charger.sum(axis=1), of_target.sum(axis=1), groups)


def _against_a_circle(unit: Unit, target: Unit, front: Array, pitch: float) -> FlushEnds:
    """List the ends against a round base, with lengths that run from its centre."""
    radius, centre = target.width / 2, in_frame(unit, target.centre)
    left, groups = _offsets(np.append([radius - front, -radius - front], -centre.real), -unit.width, 0, pitch)
    models, touches = _meet(-left - radius, -left + radius, front).sum(axis=1), np.zeros((len(left), 2))
    return FlushEnds(None, left, np.full(len(left), centre), touches, models, np.ones_like(models), groups)


def _spans(side: Side, boxes: list[OwnRect]) -> Array:
    """Return a row for each box of the target: where it begins and ends across the side, and how far out it comes."""
    offsets = np.array([[side.offsets(side.unit.own_frame.to_table(at)) for at in box.corners[::2]] for box in boxes])
    return np.column_stack([np.sort(side.length - offsets[..., 0]), offsets[..., 1].max(axis=1)]).round(9)


def _offsets_without_a_wheel(origin: complex, across: complex, width: float, length: float) -> list[float]:
    """List where along the target's side the charger's left corner ends, if it goes straight ahead and then aligns.

    The side starts at `origin`, and runs for its `length` in the direction `across`. There is one offset for first
    contact by each corner of the charger's `width`, and of the side. A side that faces away has none.
    """
    if across.real < TOLERANCE:
        return []
    by_the_charger = [(corner - origin.real) / across.real - corner for corner in (0, width)]
    return [*by_the_charger, *(along - (origin + along * across).real for along in (0, length))]


def _offsets(exact: Array, least: float, most: float, pitch: float) -> tuple[Array, Indices]:
    """List the offsets to try: the exact ones, their middles, and more at an even pitch.

    Also number each one's interval.
    """
    bounds = np.unique(np.clip(np.append(exact, (least, most)), least, most).round(9))
    # The pitch is the same from either end, so that a mirrored table gets the same ruling.
    even = np.linspace(least, most, 1 + min(math.ceil((most - least) / pitch - TOLERANCE), MOST_AT_A_PITCH))
    offsets = np.unique(np.concatenate([bounds, (bounds[1:] + bounds[:-1]) / 2, even]).round(9))
    if len(offsets) > MOST_ENDS:
        raise InputError(_("These units have too many models along their sides for us to work out a charge."))
    return offsets, np.searchsorted(bounds, offsets, "left") + np.searchsorted(bounds, offsets, "right")


def _meet(starts: Array, ends: Array, spans: Array) -> Flags:
    """Tell whether each stretch meets each span, even at a point."""
    return np.asarray((starts[:, None] <= spans[:, 1] + TOLERANCE) & (ends[:, None] >= spans[:, 0] - TOLERANCE))


def _wheels(turn: float | None) -> tuple[Array, Flags]:
    """List the wheels to try, the smallest first, and whether the right end of the stretch in contact leads in each.

    The wheel that arrives flush touches with both ends at once, and so is listed once for each.
    """
    angles = np.arange(-90.0, 91)
    right_leads = np.zeros(len(angles), bool)
    if turn is not None:
        angles = angles[(abs(angles - turn) > 1e-8) & (abs(angles - turn) < 90 - TOLERANCE)]
        right_leads = angles < turn
        if abs(flush := round(turn, 9)) <= 90:
            angles, right_leads = np.append(angles, [flush, flush]), np.append(right_leads, [False, True])
    order = np.argsort(abs(angles), kind="stable")
    return angles[order], right_leads[order]


class Ways:
    """This holds every way that the equations give, in arrays, the smallest wheels first."""

    def __init__(self, unit: Unit, target: Unit, ends: FlushEnds, edition: int) -> None:
        self.unit, self.ends, self.width, self.rules = unit, ends, unit.width, rules_of(edition)
        # The arrays have a row for each angle and a column for each end, until those that go backwards are dropped.
        angles, right_leads = _wheels(ends.turn)
        wheel = angles[:, None]
        turn = wheel if ends.turn is None else np.full(wheel.shape, ends.turn)
        across = np.where(right_leads[:, None], ends.touches[:, 1], ends.touches[:, 0])
        along = across - ends.left  # that point of the front edge
        if ends.turn is None:
            point = ends.corner - 1j * turned(wheel) * target.width / 2
        else:
            point = ends.corner + along * turned(turn)
        first, second = self._stretches(wheel, along, point)
        kept = (first >= -TOLERANCE) & (second >= -TOLERANCE)
        row, self.end = np.nonzero(kept)
        self.wheel, self.turn = wheel[row, 0], turn[row, 0]
        self.across, self.along = across[kept], along[kept]  # that touch, across the target and along the front edge
        self.point = point[kept]  # The charger first touches the target here.
        self.before, self.after = first[kept].clip(0), second[kept].clip(0)  # the mm forward, either side of the wheel

    def _stretches(self, wheel: Array, along: Array, point: Complex) -> tuple[Array, Array]:
        pivot = np.where(wheel > 0, self.width, 0)
        rest, sines = point - pivot - (along - pivot) * turned(wheel), np.sin(np.radians(wheel))
        is_in_line = np.where(abs(rest.real) <= TOLERANCE, 0.0, -1.0)
        second = np.divide(rest.real, sines, out=is_in_line, where=wheel != 0)
        return rest.imag - second * np.cos(np.radians(wheel)), second

    def steps(self, way: int) -> Steps:
        return float(self.before[way]) / INCH, float(self.wheel[way]), float(self.after[way]) / INCH

    def placed(self, way: int, end: int) -> Unit:
        """Return the charger as it stands at an end, once it has come there by a way."""
        unit, turn = self.unit, float(self.wheel[way] if self.ends.turn is None else self.ends.turn)
        facing = np.exp(-1j * math.radians(turn))
        corner = self.point[way] - self.along[way] * facing if self.ends.turn is None else self.ends.corner[end]
        centre = corner + complex(unit.width, -unit.depth) / 2 * facing
        on_table = unit.own_frame.to_table((centre.real + unit.formation.box.left, centre.imag))
        return unit.placed(on_table, unit.facing + turn)

    def lifted_to(self, wanted: Flags) -> Indices:
        """Return for each way the nearest of the wanted ends that keeps its point of contact, or else -1."""
        points, nth = np.unique(self.across, return_inverse=True)
        (chosen,) = np.nonzero(wanted)
        keeps = _meet(points, points, self.ends.touches[chosen])
        first, last = keeps.argmax(axis=1)[nth], len(chosen) - 1 - keeps[:, ::-1].argmax(axis=1)[nth]
        nearest = np.searchsorted(chosen, self.end).clip(first, last)
        nearest = np.where(keeps[nth, nearest], nearest, first)
        return np.where(keeps[nth, nearest], chosen[nearest], -1)

    def lift(self, ways: Indices, ends: Indices) -> Array:
        """Return the mm that the middle of the front edge is lifted, from where each way arrives to its end."""
        arrived = self.point[ways] + (self.width / 2 - self.along[ways]) * turned(self.wheel[ways])
        return np.asarray(abs(self.ends.corner[ends] + self.width / 2 * turned(self.turn[ways]) - arrived))

    def arriving(self, ways: Indices, room: Room) -> Indices:
        """Return those of some ways that have room as far as the first touch. The cheapest tests come first."""
        ways = ways[room.lets_forward(self.wheeled(ways), self.wheel[ways], self.after[ways])]
        ways = ways[room.lets_front_turn(1j * self.before[ways], self._pivot(ways), self.wheel[ways])]
        if self.rules.only_front_edge_keeps_spacing:
            return ways
        ways = ways[room.holds(self.wheeled(ways), self.wheel[ways], is_the_end=False)]
        return ways[room.lets_turn(1j * self.before[ways], np.zeros(len(ways)), self._pivot(ways), self.wheel[ways])]

    def aligning(self, ways: Indices, room: Room) -> Indices:
        """Return those of some ways that have room to align after the first touch."""
        wheel, along = self.wheel[ways], self.along[ways]
        arrived = self.point[ways] - along * turned(wheel)
        if self.ends.turn is None:
            return ways[room.holds(arrived, wheel)]
        if self.rules.aligns_by_lifting:
            return ways
        return ways[room.lets_turn(arrived, wheel, along, self.turn[ways] - wheel)]

    def wheeled(self, ways: Indices) -> Complex:
        """Return where the charger's left front corner is after the wheel of each way."""
        return np.asarray(1j * self.before[ways] + self._pivot(ways) * (1 - turned(self.wheel[ways])))

    def _pivot(self, ways: Indices) -> Array:
        return np.where(self.wheel[ways] > 0, self.width, 0.0)


class Search:
    """This looks for a clear way in one room, and remembers those that it has found blocked."""

    def __init__(self, ways: Ways, room: Room) -> None:
        self.ways, self.room = ways, room
        self._may_arrive = ways.before <= room.ahead
        self._may_align = np.ones(len(ways.before), bool)

    def find(self, wanted: Flags, is_shown: bool = False) -> tuple[int, int] | None:
        """Find a clear way to one of the wanted ends, and return the indices of both, or None.

        A way that `is_shown` is one that arrives as near to its end as any does.
        """
        ways, ends = self.ways, self.ways.ends
        if not self._may_arrive.any():
            return None
        if ends.turn is not None:
            (chosen,) = np.nonzero(wanted)
            wanted = wanted.copy()
            wanted[chosen] = self.room.holds(ends.corner[chosen], np.full(len(chosen), ends.turn))
        leads_to = np.where(wanted[ways.end], ways.end, -1)
        is_lifted = ways.rules.aligns_by_lifting and ends.turn is not None and wanted.any()
        if is_lifted:
            leads_to = np.where(leads_to < 0, ways.lifted_to(wanted), leads_to)
        untried = np.flatnonzero((leads_to >= 0) & self._may_align & self._may_arrive)
        if is_lifted and is_shown:
            untried = untried[np.argsort(ways.lift(untried, leads_to[untried]) // SAME_LIFT, kind="stable")]
        for batch in self._arriving(untried):
            if len(clear := ways.aligning(batch, self.room)):
                return clear[0], leads_to[clear[0]]
            self._may_align[batch] = False
        return None

    def any_way(self) -> tuple[int, int] | None:
        return self.find(np.ones(len(self.ways.ends.left), bool))

    def touching_way(self) -> int | None:
        """Find a way on which the charger reaches the side, whether or not it can then align."""
        return next((batch[0] for batch in self._arriving(np.flatnonzero(self._may_arrive)) if len(batch)), None)

    def _arriving(self, untried: Indices) -> Iterator[Indices]:
        """Yield those of some ways that have room as far as the first touch, in batches that grow."""
        size = 8
        while len(untried):
            batch, untried, size = untried[:size], untried[size:], min(4 * size, LARGEST_BATCH)
            arriving = self.ways.arriving(batch, self.room)
            self._may_arrive[np.setdiff1d(batch, arriving)] = False
            yield arriving
