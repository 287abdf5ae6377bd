"""One step of a move, and where it carries a unit."""

import math
from typing import Literal, NamedTuple

import numpy as np

from .editions import rules_of
from .geometry import INCH, Point, clockwise
from .lines import Array
from .units import Unit

BEARINGS = {"forward": 0, "sideways": 90, "back": 180}  # of the straight steps, from the unit's facing
FINE = 0.25  # degrees between the points of a curved track, which then strays by under a thousandth of a mm in 400


class Leg(NamedTuple):
    kind: Literal["forward", "back", "sideways", "wheel", "pivot"]
    amount: float  # inches, or degrees clockwise. Sideways, less than 0 is to the left.

    @property
    def is_straight(self) -> bool:
        return self.kind in BEARINGS

    @property
    def shares(self) -> Array:
        """Those that trace its track. A pivot lifts the unit off the table, so only its end counts."""
        if self.kind == "pivot":
            return np.ones(2)
        return np.linspace(0, 1, 2 if self.is_straight else 2 + int(abs(self.amount) / FINE))

    def corners(self, unit: Unit) -> tuple[Point, Point]:
        """The front corner that a wheel turns about, and the outer one."""
        left, right = unit.corners[:2]
        return (right, left) if self.kind == "wheel" and self.amount >= 0 else (left, right)

    def tracks(self, unit: Unit, points: Array, shares: Array) -> Array:
        """Where each point that moves with the unit is, after each share of the step."""
        if self.is_straight:
            cos, sin = clockwise(unit.facing + BEARINGS[self.kind])
            return np.asarray(points[:, None] + np.outer(shares * self.amount * INCH, (sin, cos)))
        about = self.corners(unit)[0] if self.kind == "wheel" else unit.centre
        x, y = (points - about).T[..., None]
        angles = np.radians(shares * self.amount)
        cosines, sines = np.cos(angles), np.sin(angles)
        return np.asarray(np.stack([x * cosines + y * sines, y * cosines - x * sines], axis=2) + about)

    def taken_by(self, unit: Unit, share: float = 1) -> Unit:
        x, y = self.tracks(unit, np.array([unit.centre]), np.array([share]))[0, 0].tolist()
        return unit.placed((x, y), None if self.is_straight else unit.facing + share * self.amount)

    def cost(self, unit: Unit, edition: int) -> float:
        """In inches. A wheel costs what the outer front corner travels, and a pivot nothing."""
        if self.kind != "wheel":
            return abs(self.amount) if self.is_straight else 0
        angle = math.radians(abs(self.amount))
        widths = {"curve": angle, "chord": 2 * math.sin(angle / 2), "way_forward": math.sin(angle)}
        return unit.width * widths[rules_of(edition).wheel_costs] / INCH


Course = list[tuple[Unit, Leg]]  # each step, after the unit as it stands before it
