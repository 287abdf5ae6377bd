"""The explorer of a move."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..drawing.scene import ground
from ..drawing.shapes import Transform, around, grown
from ..drawing.views import TableView
from ..figures.places import standing_at
from ..i18n import _
from ..rules.moves import Leg, Move
from ..rules.units import Unit
from . import grips
from .activity import Grip, Moved, Nudged, Pointed
from .controls import Control, Slider
from .forming import Wish
from .table_play import RulingExplorer, grips_of, scene_of, with_one_dragged

LARGEST = 10  # ranks or files on a slider


def with_steps(move: Move) -> Move:
    """One with no steps gets some to move."""
    if move.steps:
        return move
    return move.forward(0) if move.unit.base.is_round else move.forward(0).wheel(0)


def step_names(move: Move) -> list[str]:
    """forward, wheel, forward_2 and so on."""
    names = []
    for index, step in enumerate(move.steps):
        nth = sum(earlier.kind == step.kind for earlier in move.steps[: index + 1])
        names.append(step.kind if nth == 1 else f"{step.kind}_{nth}")
    return names


def move_controls(move: Move) -> list[str]:
    return [*step_names(move), *([] if move.unit.base.is_round else ["ranks", "files"]), "rate", "edition"]


class MoveExplorer(RulingExplorer[Move]):
    def __init__(self, move: Move, names: Sequence[str]) -> None:
        super().__init__(move, names)
        self.steps = step_names(move)
        self.wheel = next((name for name in reversed(self.steps) if "wheel" in name and name in names), None)
        swung = [self.moved(move, Moved(self.wheel, degrees)) for degrees in (-90, -45, 45, 90)] if self.wheel else []
        room = around([corner for each in (move, *swung) for corner in ground(scene_of(each)).corners])
        self.view = TableView(scene_of(move), (), grown(room, 14))

    def own_controls(self, ruling: Move) -> list[Control]:
        first, unit = self.first.ruling, ruling.unit
        controls: list[Control] = []
        for name, step, given in zip(self.steps, ruling.steps, first.steps, strict=True):
            if step.kind == "wheel":
                controls.append(Slider(name, _("Wheel left or right, °"), round(step.amount), -90, 90))
            else:
                title = _("Forward, inches") if name == self.steps[0] else _("Then forward, inches")
                controls.append(Slider(name, title, round(step.amount), 0, math.ceil(max(first.rate, given.amount))))
        return [
            *controls,
            Slider("ranks", _("Ranks"), unit.ranks, 1, max(first.unit.ranks, LARGEST)),
            Slider("files", _("Files"), unit.files, 1, max(first.unit.files, LARGEST)),
            Slider("rate", _("It may move, inches"), max(round(ruling.rate), 1), 1, max(math.ceil(first.rate), 20)),
        ]

    def moved(self, ruling: Move, event: Moved) -> Move:
        name, value, unit = event.control, int(event.value), ruling.unit
        if name in self.steps:
            steps = (
                Leg(step.kind, value) if each == name else step
                for each, step in zip(self.steps, ruling.steps, strict=True)
            )
            return replace(ruling, steps=tuple(steps))
        if name in ("ranks", "files"):
            return replace(
                ruling,
                unit=self._formed(value if name == "ranks" else unit.ranks, value if name == "files" else unit.files),
            )
        return replace(ruling, rate=value) if name == "rate" else replace(ruling, edition=value)

    def _formed(self, ranks: int, files: int) -> Unit:
        """A block whose front stays where the first one's was."""
        first = self.first.ruling.unit
        if (ranks, files) == (first.ranks, first.files):
            return first
        wish = replace(Wish.of(first, counts_models=False, keeps_centre=True), ranks=ranks, files=files)
        return standing_at(wish.unit, "front", first.midpoint)

    def grips(self, ruling: Move, view: Transform) -> Iterator[Grip]:
        yield from grips_of(ruling.others, view)
        if self.wheel:
            left, right = ruling.stages[self.steps.index(self.wheel) + 1].corners[:2]
            hint = _("Drag to wheel, or use the arrow keys")
            for name, at in (("corner_left", left), ("corner_right", right)):
                yield Grip(name, "move", hint, at, (grips.FINGER, grips.FINGER), moves=(self.wheel,))

    def gripped(self, ruling: Move, event: Pointed | Nudged) -> Move:
        if not self.wheel or event.grip.startswith("other"):
            return replace(ruling, others=tuple(with_one_dragged(ruling.others, event)))
        index = self.steps.index(self.wheel)
        if isinstance(event, Nudged):
            degrees = min(max(ruling.steps[index].amount + event.right + event.up, -90), 90)
        else:  # the corner swings about the other one
            before, way = ruling.stages[index], 1 if event.grip == "corner_left" else -1
            box, (x, y) = before.formation.box, before.own_frame.to_own(event.at)
            across = box.right - x if way == 1 else x - box.left
            degrees = way * min(max(math.degrees(math.atan2(y, across)), 0), 90)
        return self.moved(ruling, Moved(self.wheel, round(degrees)))
