"""Exploring a move: a slider for each step, and rings to wheel by."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..activity import Grip, Pointed
from ..controls import Row, Slider, Value
from ..drawing import XY, Transform, around, ground, grown
from ..i18n import N_, _
from ..keywords import Names
from ..rules import Rect
from ..rulings import Move, MoveStep
from ..scenes import Question, Scene, standing_at
from .dragging import FINGER
from .explorer import ExplorerState
from .main_tools import MainTool

TITLES = {
    "forward": N_("Forward, inches"),
    "back": N_("Back, inches"),
    "sideways": N_("Left or right, inches"),
    "wheel": N_("Wheel left or right, °"),
    "pivot": N_("Pivot left or right, °"),
}


class MoveTool(MainTool):
    def __init__(self, scene: Scene, controls: Names | None) -> None:
        move = _move(scene)
        if not move.steps:  # A move with no steps gets some of no length, for the sliders to change.
            move = move.pivot(0).forward(0) if move.unit.base.is_round else move.forward(0).wheel(0)
        self.first, self.steps = move, list(_step_names(move))
        self.own = [*self.steps, "rate"]
        super().__init__(_making(move, scene), controls)
        wheels = (name for name, step in zip(self.steps, move.steps, strict=True) if step.kind == "wheel")
        # The rings on the front corners set the last wheel that has a slider.
        self.wheel = next((name for name in reversed([*wheels]) if name in self.names), None)

    def usual(self) -> Sequence[str]:
        return [*self.own, *(() if self.first.unit.base.is_round else ("ranks", "files")), "edition"]

    def room(self, state: ExplorerState) -> Rect:
        """Leave room for the whole swing of the wheel either way, so that its ring never leaves the picture."""
        corners: list[XY] = [*ground(state.scene).corners]
        if self.wheel:
            unit = _move(state.scene).stages[self.steps.index(self.wheel)]
            for degrees in (-90, 90):
                swing = MoveStep("wheel", degrees).tracks(unit, np.array(unit.corners), np.linspace(0, 1, 9))
                corners += swing.reshape(-1, 2).tolist()
        return grown(around(corners), 14)

    def rows(self, state: ExplorerState) -> Iterator[Row]:
        move, first = _move(state.scene), self.first
        for name, step, given in zip(self.steps, move.steps, first.steps, strict=True):
            goes_on = step.kind == "forward" and name != self.steps[0]
            title = _("Then forward, inches") if goes_on else _(TITLES[step.kind])
            if step.is_straight:
                most = math.ceil(max(first.rate, abs(given.amount)))
                least = -most if step.kind == "sideways" else 0
                yield Slider(name, title, round(2 * step.amount) / 2, least, most, step=0.5)
            else:
                most = 90 if step.kind == "wheel" else max(math.ceil(abs(given.amount)), 180)
                yield Slider(name, title, round(step.amount), -most, most)
        rate, most = max(round(2 * move.rate) / 2, 1), max(math.ceil(first.rate), 20)
        yield Slider("rate", _("It may move, inches"), rate, 1, most, step=0.5)

    def moved(self, state: ExplorerState, control: str, value: Value) -> ExplorerState:
        move = _move(state.scene)
        if control == "rate":
            return replace(state, scene=_making(replace(move, rate=float(value)), state.scene))
        steps, index = list(move.steps), self.steps.index(control)
        steps[index] = steps[index]._replace(amount=float(value))
        return replace(state, scene=_making(replace(move, steps=tuple(steps)), state.scene))

    def adjusted(self, before: ExplorerState, after: ExplorerState) -> ExplorerState:
        """Keep the unit's front where it was when its formation changes."""
        if after.unit(0).formation == before.unit(0).formation:
            return after
        return after.with_placed(0, standing_at(after.unit(0), "front", before.unit(0).midpoint))

    def grips(self, state: ExplorerState, view: Transform) -> Iterator[Grip]:
        """Put a ring on each front corner, but not on one that the unit has wheeled about, where a touch would undo it
        all.
        """
        if self.wheel:
            move, index = _move(state.scene), self.steps.index(self.wheel)
            hint, (left, right) = _("Drag to wheel, or use the arrow keys"), move.stages[index + 1].corners[:2]
            for name, at, way in (("corner_left", left, 1), ("corner_right", right, -1)):
                if way * move.steps[index].amount >= 0:
                    swung = partial(self._swung, self.wheel, way)
                    grip = Grip(name, "move", hint, at, (FINGER, FINGER), swung, moves=(self.wheel,))
                    yield grip._replace(knob=at, carries=(name,), up=way)

    def _swung(self, wheel: str, way: int, state: ExplorerState, event: Pointed) -> ExplorerState:
        """Set the wheel from a drag of one front corner.

        `way` is 1 for the left corner, which wheels clockwise, or else -1.
        """
        move, index = _move(state.scene), self.steps.index(wheel)
        box, (x, y) = move.unit.formation.box, move.stages[index].own_frame.to_own(event.at)
        degrees = math.degrees(math.atan2(y, box.right - x if way == 1 else x - box.left))
        if event.nudge:
            degrees = way * (move.steps[index].amount + event.nudge)
        return self.moved(state, wheel, way * round(min(max(degrees, 0), 90)))


def _move(scene: Scene) -> Move:
    return scene.ruled(Move)[0,]


def _making(move: Move, scene: Scene) -> Scene:
    return replace(scene, questions=(Question.of(move, 0), *scene.questions[1:]))


def _step_names(move: Move) -> Iterator[str]:
    """Name the slider of each step: forward, wheel, forward_2 and so on."""
    for index, step in enumerate(move.steps):
        nth = sum(earlier.kind == step.kind for earlier in move.steps[: index + 1])
        yield step.kind if nth == 1 else f"{step.kind}_{nth}"
