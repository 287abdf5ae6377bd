"""Exploring a charge: its speed and its dice. Everything can be dragged."""

import math
from collections.abc import Iterator, Sequence

from ...drawing.shapes import Rect, around
from ...i18n import _
from ...rules.charge import Charge
from ..controls import Choice, Row, Slider, Value
from .explorer import Setup
from .subject import OpenTable

FARTHER = 130  # mm


class Charging(OpenTable):
    def own(self) -> Sequence[str]:
        return "speed", "swift"

    def usual(self) -> Sequence[str]:
        return *super().usual(), "enemy_facing"

    def room(self, state: Setup) -> Rect:
        """And for the enemy to go some inches farther off."""
        box, (start, end) = super().room(state), (piece.unit.centre for piece in self.scene.pieces[:2])
        onward = 1 + FARTHER / max(math.dist(start, end), 1)
        return around([*box.corners, (start.x + (end.x - start.x) * onward, start.y + (end.y - start.y) * onward)])

    def rows(self, state: Setup) -> Iterator[Row]:
        first, now = (scene.ruled(Charge)[0, 1] for scene in (self.scene, state.scene))
        yield Slider("speed", _("Speed, inches"), round(now.speed or 0), 0, max(math.ceil(first.speed or 0), 12))
        yield Choice("swift", _("Swiftstride"), int(now.swift), ((_("No"), 0), (_("Yes"), 1)), as_buttons=True)

    def moved(self, state: Setup, control: str, value: Value) -> Setup:
        ask, *rest = state.scene.asks
        terms = dict(ask.terms) | {control: bool(value) if control == "swift" else value}
        return state.with_scene(asks=(ask._replace(terms=tuple(terms.items())), *rest))
