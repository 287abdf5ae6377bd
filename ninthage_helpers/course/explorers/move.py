"""Exploring a move: a slider for each step, and rings to wheel by."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...drawing.scene import ground
from ...drawing.shapes import Rect, Transform, around, grown
from ...figures.places import standing_at
from ...figures.scene import Ask, Scene
from ...i18n import _
from ...rules.move import Move
from ..activity import Grip, Pointed
from ..controls import Row, Slider, Value
from .dragging import FINGER
from .explorer import Setup
from .subject import Subject


class Moving(Subject):
    def __init__(self, scene: Scene, controls: str | Iterable[str] | None) -> None:
        move = _move(scene)
        if not move.steps:  # it gets some to move
            move = move.forward(0) if move.unit.base.is_round else move.forward(0).wheel(0)
        self.first, self.steps = move, list(_step_names(move))
        super().__init__(_making(move, scene), controls)
        wheels = (name for name, step in zip(self.steps, move.steps, strict=True) if step.kind == "wheel")
        self.wheel = next((name for name in reversed([*wheels]) if name in self.names), None)  # the rings' own

    def own(self) -> Sequence[str]:
        return [*self.steps, "rate"]

    def usual(self) -> Sequence[str]:
        return [*self.own(), *(() if self.first.unit.base.is_round else ("ranks", "files")), "edition"]

    def room(self, first: Setup) -> Rect:
        swung = [self.moved(first, self.wheel, degrees) for degrees in (-90, -45, 45, 90)] if self.wheel else []
        return grown(around([corner for each in (first, *swung) for corner in ground(each.scene).corners]), 14)

    def rows(self, state: Setup) -> Iterator[Row]:
        move, first = _move(state.scene), self.first
        for name, step, given in zip(self.steps, move.steps, first.steps, strict=True):
            if step.kind == "wheel":
                yield Slider(name, _("Wheel left or right, °"), round(step.amount), -90, 90)
            else:
                title = _("Forward, inches") if name == self.steps[0] else _("Then forward, inches")
                yield Slider(name, title, round(step.amount), 0, math.ceil(max(first.rate, given.amount)))
        yield Slider("rate", _("It may move, inches"), max(round(move.rate), 1), 1, max(math.ceil(first.rate), 20))

    def moved(self, state: Setup, control: str, value: Value) -> Setup:
        move = _move(state.scene)
        if control == "rate":
            return replace(state, scene=_making(replace(move, rate=float(value)), state.scene))
        steps, index = list(move.steps), self.steps.index(control)
        steps[index] = steps[index]._replace(amount=float(value))
        return replace(state, scene=_making(replace(move, steps=tuple(steps)), state.scene))

    def kept(self, before: Setup, after: Setup) -> Setup:
        """In another formation, the unit's front stays where it was."""
        if after.unit(0).formation == before.unit(0).formation:
            return after
        return after.with_placed(0, standing_at(after.unit(0), "front", before.unit(0).midpoint))

    def grips(self, state: Setup, view: Transform) -> Iterator[Grip]:
        if self.wheel:
            left, right = _move(state.scene).stages[self.steps.index(self.wheel) + 1].corners[:2]
            hint = _("Drag to wheel, or use the arrow keys")
            for name, at, way in (("corner_left", left, 1), ("corner_right", right, -1)):
                swung = partial(self._swung, self.wheel, way)
                yield Grip(name, "move", hint, at, (FINGER, FINGER), swung, moves=(self.wheel,), is_ring=True)

    def _swung(self, wheel: str, way: int, state: Setup, event: Pointed) -> Setup:
        """A front corner swings about the other one. The left one wheels the unit clockwise, which is `way` 1."""
        move, index = _move(state.scene), self.steps.index(wheel)
        if event.nudge:
            degrees = min(max(move.steps[index].amount + event.nudge, -90), 90)
        else:
            box, (x, y) = move.unit.formation.box, move.stages[index].own_frame.to_own(event.at)
            across = box.right - x if way == 1 else x - box.left
            degrees = way * min(max(math.degrees(math.atan2(y, across)), 0), 90)
        return self.moved(state, wheel, round(degrees))


def _move(scene: Scene) -> Move:
    return scene.ruled(Move)[0,]


def _making(move: Move, scene: Scene) -> Scene:
    return replace(scene, asks=(Ask.of(move, (0,)), *scene.asks[1:]))


def _step_names(move: Move) -> Iterator[str]:
    """forward, wheel, forward_2 and so on."""
    for index, step in enumerate(move.steps):
        nth = sum(earlier.kind == step.kind for earlier in move.steps[: index + 1])
        yield step.kind if nth == 1 else f"{step.kind}_{nth}"
