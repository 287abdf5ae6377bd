"""The tools that have one control, or one kind of click."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...drawing.live_page import FIELD
from ...drawing.shapes import Transform
from ...drawing.views import kept_in_view
from ...figures.marks import Note
from ...figures.scene import Piece, Scene
from ...i18n import _
from ...rules.geometry import Point
from ..activity import Grip, Pointed
from ..controls import Choice, Row, Slider, Value, edition_switch
from .explorer import Setup, Tool


class Layers(Tool[Setup]):
    """How many of the first unit's layers are drawn."""

    def __init__(self, first: Piece) -> None:
        self.every = first.show

    def rows(self, state: Setup) -> Iterator[Row]:
        yield Slider("layers", _("Layers shown"), len(state.scene.pieces[0].show), 0, len(self.every))

    def moved(self, state: Setup, control: str, value: Value) -> Setup:
        return state.with_piece(0, show=self.every[: int(value)])


class Switches(Tool[Setup]):
    def __init__(self, first: Piece) -> None:
        self.counts = tuple((str(models), models) for models in dict.fromkeys((5, 3, 1, first.full_rank)))

    def rows(self, state: Setup) -> Iterator[Row]:
        yield Choice("full_rank", _("Models to a full rank"), state.scene.pieces[0].full_rank, self.counts, True)
        yield edition_switch(state.scene.edition)

    def moved(self, state: Setup, control: str, value: Value) -> Setup:
        return state.with_scene(edition=value) if control == "edition" else state.with_piece(0, full_rank=value)


class LastRankGaps(Tool[Setup]):
    """A click on a place in the last rank takes its model away, or puts it back."""

    def grips(self, state: Setup, view: Transform) -> Iterator[Grip]:
        unit = state.scene.as_drawn(0)
        hint = _("Click to take a model away or put it back. The rank keeps at least one.")
        size = unit.base.width * view.scale, unit.base.depth * view.scale
        for file in unit.formation.rear_room if unit.ranks > 1 else ():
            at = unit.own_frame.to_table(unit.formation.cell(unit.ranks, file).middle)
            yield Grip(f"file_{file}", "click", hint, at, size, partial(self._toggled, file), unit.facing)

    def _toggled(self, file: int, state: Setup, event: Pointed) -> Setup:
        return state.with_wish(0, state.wishes[0].toggled(file))


class Guess(Tool[Setup]):
    """The first unit's layers are hidden until a click guesses at its centre."""

    def grips(self, state: Setup, view: Transform) -> Iterator[Grip]:
        hint, middle = _("Click where you think the centre is."), Point(*view.to_table(FIELD.middle))
        grip = Grip("guess", "point", hint, middle, (FIELD.width, FIELD.height), self._guessed)
        yield grip._replace(
            carries=(f"note-{len(state.scene.notes)}",), measures=(state.unit(0).centre, _miss("{gap}"))
        )

    def _guessed(self, state: Setup, event: Pointed) -> Setup:
        return replace(state, guess=(state.unit(0), kept_in_view(event.view, event.at)))

    def shown(self, state: Setup, scene: Scene, caption: str) -> tuple[Scene, str]:
        if (guess := _guess(state)) is None:
            return state.with_piece(0, show=(), marks_front=False).scene, _("Click where you think the centre is.")
        miss = _miss(math.dist(guess, state.unit(0).centre))
        return replace(scene, notes=(*scene.notes, Note("?", guess))), f"{miss} {caption}"

    def still(self, state: Setup) -> str:
        return "" if _guess(state) else _("Where is the centre of this unit?")


def _guess(state: Setup) -> Point | None:
    return state.guess[1] if state.guess and state.guess[0] == state.unit(0) else None


def _miss(gap: float | str) -> str:
    return _("Your guess is {gap} mm from the centre.", gap=gap)
