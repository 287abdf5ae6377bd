"""Where a charge may end: flush against one side of the target, at any offset from corner to corner.

All is in the charger's frame, as complex numbers. At the start its front edge runs from 0 to its width, and
1j is ahead.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .across_gaps import WAYS, exposed, measured_to
from .arcs import Arc
from .geometry import TOLERANCE, Box, Point
from .lines import Array
from .sides import Side
from .units import Unit

Complex = NDArray[np.complex128]
PITCH = 2  # mm between the offsets that are tried, beside those at which the edges of two bases are in line


class Ends(NamedTuple):
    """Each array has an entry for each end. Lengths run across the target, from the charger's left to its right."""

    turn: float | None  # degrees clockwise from the charger's first facing. Any will do against a round base.
    left: Array  # where the charger's left corner is
    corner: Complex  # the same, as a place. For a round base, that of its centre.
    touches: Array  # where the stretch in contact begins and ends
    ours: NDArray[np.intp]  # no more of the charger's models than this are in contact
    theirs: NDArray[np.intp]
    alike: NDArray[np.intp]  # the same number for ends that have the same models in contact


def in_frame(unit: Unit, point: Point) -> complex:
    x, y = unit.own_frame.to_own(point)
    return complex(x - unit.formation.box.left, y)


def flush_ends(unit: Unit, target: Unit, arc: Arc | None, edition: int) -> Ends:
    width, start = unit.width, unit.formation.box.left
    front = np.array([(box.left - start, box.right - start) for box in unit.formation.stands.values() if not box.front])
    if arc is None or target.base.is_round:
        return _against_a_circle(unit, target, front)
    side = Side(target, arc)
    turn = (side.bearing - unit.facing) % 360 - 180
    origin, across = in_frame(unit, side.at(side.length, 0)), np.exp(-1j * np.radians(turn))
    models = _spans(side, [box for _model, box in exposed(target.formation.stands, WAYS[list(Arc).index(arc)])])
    ground = _spans(side, measured_to(target, edition))
    straight = [*_straight_ahead(origin, across, width, side.length), *(models[:, :2, None] - front.ravel()).ravel()]
    left, alike = _offsets(straight, -width, side.length)

    meets = _meet(left, left + width, ground)
    out = np.where(meets, ground[:, 2], -np.inf).max(axis=1)
    meets &= ground[:, 2] >= out[:, None] - TOLERANCE
    first, last = np.where(meets, ground[:, 0], np.inf).min(axis=1), np.where(meets, ground[:, 1], -np.inf).max(axis=1)
    touches = np.column_stack([np.maximum(first, left), np.minimum(last, left + width)])
    ours, theirs = _meet(-left, side.length - left, front).sum(axis=1), _meet(left, left + width, models).sum(axis=1)
    return Ends(turn, left, origin + (left - 1j * out) * across, touches, ours, theirs, alike)


def _against_a_circle(unit: Unit, target: Unit, front: Array) -> Ends:
    """Lengths run from its centre."""
    radius, centre = target.width / 2, in_frame(unit, target.centre)
    left, alike = _offsets([-centre.real, *(radius - front.ravel()), *(-radius - front.ravel())], -unit.width, 0)
    ours = _meet(-left - radius, -left + radius, front).sum(axis=1)
    return Ends(None, left, np.full(len(left), centre), np.zeros((len(left), 2)), ours, np.ones_like(ours), alike)


def _spans(side: Side, boxes: list[Box]) -> Array:
    """For each of the target's boxes: where it begins and ends across the side, and how far out it comes."""
    offsets = np.array([[side.offsets(side.unit.own_frame.to_table(at)) for at in box.corners[::2]] for box in boxes])
    return np.column_stack([np.sort(side.length - offsets[..., 0]), offsets[..., 1].max(axis=1)]).round(9)


def _straight_ahead(origin: complex, across: complex, width: float, length: float) -> list[float]:
    """The offsets that a charge with no wheel may come to: by either of its corners, or by either of the target's."""
    if across.real < TOLERANCE:
        return []
    by_ours = [(corner - origin.real) / across.real - corner for corner in (0, width)]
    return [*by_ours, *(along - (origin + along * across).real for along in (0, length))]


def _offsets(exact: list[float], least: float, most: float) -> tuple[Array, NDArray[np.intp]]:
    """The exact ones, the middles between them, and more at an even pitch. Those in one interval are alike."""
    marks = np.unique(np.clip([least, *exact, most], least, most).round(9))
    offsets = np.unique(np.concatenate([marks, (marks[1:] + marks[:-1]) / 2, np.arange(least, most, PITCH).round(9)]))
    return offsets, np.searchsorted(marks, offsets, "left") + np.searchsorted(marks, offsets, "right")


def _meet(starts: Array, ends: Array, spans: Array) -> NDArray[np.bool_]:
    """Whether each stretch meets each span, even at a point."""
    return np.asarray((starts[:, None] <= spans[:, 1] + TOLERANCE) & (ends[:, None] >= spans[:, 0] - TOLERANCE))
