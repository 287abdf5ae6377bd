"""The tools that have one or two controls, or one kind of click."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..activity import Grip, Pointed
from ..controls import Choice, Row, Slider, Value, edition_switch
from ..drawing import FIELD, Transform, kept_in_view
from ..i18n import _
from ..rules import Point, clockwise
from ..scenes import Note, Piece, Scene
from .dragging import FINGER, drag_hint
from .explorer import ExplorerState, Tool


class Layers(Tool[ExplorerState]):
    """This slider sets how many of the first unit's layers are drawn."""

    def __init__(self, first: Piece) -> None:
        self.every = first.show

    def rows(self, state: ExplorerState) -> Iterator[Row]:
        yield Slider("layers", _("Layers shown"), len(state.scene.pieces[0].show), 0, len(self.every))

    def moved(self, state: ExplorerState, control: str, value: Value) -> ExplorerState:
        return state.with_piece(0, show=self.every[: int(value)])


class Switches(Tool[ExplorerState]):
    def __init__(self, first: Piece) -> None:
        self.counts = tuple((str(models), models) for models in dict.fromkeys((5, 3, 1, first.full_rank or 5)))

    def rows(self, state: ExplorerState) -> Iterator[Row]:
        piece = state.scene.pieces[0]
        yield Choice("full_rank", _("Models to a full rank"), piece.full_rank or piece.unit.full_rank, self.counts)
        yield edition_switch(state.scene.edition)

    def moved(self, state: ExplorerState, control: str, value: Value) -> ExplorerState:
        return state.with_scene(edition=value) if control == "edition" else state.with_piece(0, full_rank=value)


class LastRankGaps(Tool[ExplorerState]):
    """A click on a place in the last rank takes its model away, or puts it back."""

    def grips(self, state: ExplorerState, view: Transform) -> Iterator[Grip]:
        """Make each place in the last rank something to click on."""
        unit = state.scene.as_drawn(0)
        hint = _("Click to take a model away or put it back. The rank keeps at least one.")
        size = unit.formation.base.width * view.scale, unit.formation.base.depth * view.scale
        for file in unit.formation.rear_room if unit.ranks > 1 else ():
            at = unit.own_frame.to_table(unit.formation.cell(unit.ranks, file).middle)
            yield Grip(f"file_{file}", "click", hint, at, size, partial(self._toggled, file), unit.facing)

    def _toggled(self, file: int, state: ExplorerState, event: Pointed) -> ExplorerState:
        return state.with_request(0, state.requests[0].toggled(file))


class GuessTheCentre(Tool[ExplorerState]):
    """The first unit's layers are hidden until a click guesses at its centre."""

    def grips(self, state: ExplorerState, view: Transform) -> Iterator[Grip]:
        hint, middle = _("Click where you think the centre is."), Point(*view.to_table(FIELD.middle))
        grip = Grip("guess", "point", hint, middle, (FIELD.width, FIELD.height), self._guessed)
        note = f"note-{len(state.scene.notes)}"
        yield grip._replace(carries=(note,), measures=(state.unit(0).centre, _miss("{gap}")))

    def _guessed(self, state: ExplorerState, event: Pointed) -> ExplorerState:
        return replace(state, guess=(state.unit(0), kept_in_view(event.view, event.at)))

    def shown(self, state: ExplorerState, scene: Scene, caption: str) -> tuple[Scene, str]:
        if (guess := _guess(state)) is None:
            return state.with_piece(0, show=(), marks_front=False).scene, _("Click where you think the centre is.")
        miss = _miss(math.dist(guess, state.unit(0).centre))
        return replace(scene, notes=(*scene.notes, Note("?", guess))), f"{miss} {caption}"

    def still_caption(self, state: ExplorerState) -> str:
        return "" if _guess(state) else _("Where is the centre of this unit?")


def _guess(state: ExplorerState) -> Point | None:
    return state.guess[1] if state.guess and state.guess[0] == state.unit(0) else None


def _miss(gap: float | str) -> str:
    return _("Your guess is {gap} mm from the centre.", gap=gap)


MARKER_SLIDERS = ("marker_angle", "marker_distance")


class Marker(Tool[ExplorerState]):
    """This tool moves a marker by its angle and distance from where the unit's centre first was."""

    def __init__(self, origin: Point, first: Point) -> None:
        self.origin, self.farthest = origin, max(200, math.ceil(math.dist(first, origin)))

    def rows(self, state: ExplorerState) -> Iterator[Row]:
        """Give a slider for the marker's angle round the unit, and one for its distance from the centre."""
        angle, distance = state.bearing
        yield Slider("marker_angle", _("Marker round the unit, °"), round(angle) % 360, 0, 359)
        yield Slider("marker_distance", _("Marker from the centre, mm"), round(distance), 0, self.farthest)

    def moved(self, state: ExplorerState, control: str, value: Value) -> ExplorerState:
        angle, distance = state.bearing
        if control == "marker_angle":
            return self._polar(state, int(value), distance)
        return self._polar(state, angle, int(value))

    def grips(self, state: ExplorerState, view: Transform) -> Iterator[Grip]:
        if at := state.scene.marker:
            grip = Grip("marker", "move", drag_hint(), at, (1.4 * FINGER, 1.4 * FINGER), self._dragged)
            yield grip._replace(moves=MARKER_SLIDERS, carries=("marker",))

    def put(self, state: ExplorerState, at: Point) -> ExplorerState:
        """Put the marker at a point, or as near to it as the slider for its distance reaches."""
        x, y = at.x - self.origin.x, at.y - self.origin.y
        state = self._polar(state, math.degrees(math.atan2(x, y)), min(math.hypot(x, y), self.farthest))
        return state.with_scene(marker=at) if math.hypot(x, y) <= self.farthest else state

    def _dragged(self, state: ExplorerState, event: Pointed) -> ExplorerState:
        return self.put(state, kept_in_view(event.view, event.at))

    def _polar(self, state: ExplorerState, angle: float, distance: float) -> ExplorerState:
        cos, sin = clockwise(angle)
        at = Point(self.origin.x + distance * sin, self.origin.y + distance * cos)
        return replace(state, bearing=(angle, distance)).with_scene(marker=at)
