"""The explorers of a move, a line of sight and a base contact. Each one's state is the ruling itself."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from ..drawing.shapes import Transform
from ..drawing.steady import scene_page
from ..drawing.views import TableView, kept_in_view
from ..figures.given import panel_of
from ..figures.scene import Scene
from ..i18n import _
from ..rules.contact import Contact
from ..rules.geometry import Point
from ..rules.moves import Move
from ..rules.obstacles import Obstacle
from ..rules.sight import Sight
from ..rules.terrain import Terrain
from . import grips
from .activity import Activity, Event, Frame, Grip, Moved, Nudged, Pointed, Pressed
from .controls import Button, Control, Row, edition_switch

Ruled = TypeVar("Ruled", Move, Sight, Contact)


@dataclass(frozen=True)
class OnShow(Generic[Ruled]):
    ruling: Ruled
    held: Transform | None = None  # the view does not change under a drag


class RulingExplorer(Activity[OnShow[Ruled]], Generic[Ruled]):
    """A subclass says what its controls and grips are, and what each does to the ruling."""

    view: TableView

    def __init__(self, ruling: Ruled, names: Sequence[str]) -> None:
        self.first: OnShow[Ruled] = OnShow(ruling)
        self.names = names

    def update(self, state: OnShow[Ruled], event: Event) -> OnShow[Ruled]:
        match event:
            case Pressed():
                return self.first
            case Moved():
                return OnShow(self.moved(state.ruling, event))
            case Pointed(dragging=True):
                return OnShow(self.gripped(state.ruling, event), event.view)
        return OnShow(self.gripped(state.ruling, event))

    def frame(self, state: OnShow[Ruled]) -> Frame:
        scene = scene_of(state.ruling)
        view = state.held or self.view.of(scene)
        found = tuple(self.grips(state.ruling, view))
        page = scene_page(scene, view, knobs=[grip.at for grip in found if grip.name.startswith("corner")])
        is_illegal = isinstance(state.ruling, Move) and not state.ruling.legal
        return Frame(scene, page, state.ruling.why, "wrong" if is_illegal else "", found)

    def controls(self, state: OnShow[Ruled]) -> list[Row]:
        every: list[Control] = [*self.own_controls(state.ruling), edition_switch(state.ruling.edition)]
        return [*(control for control in every if control.name in self.names), Button("reset", _("Start again"))]

    @abstractmethod
    def own_controls(self, ruling: Ruled) -> list[Control]:
        """All that it can have, apart from the edition and the reset."""

    @abstractmethod
    def moved(self, ruling: Ruled, event: Moved) -> Ruled:
        """The ruling after a control has moved."""

    @abstractmethod
    def grips(self, ruling: Ruled, view: Transform) -> Iterator[Grip]:
        """What can be dragged."""

    @abstractmethod
    def gripped(self, ruling: Ruled, event: Pointed | Nudged) -> Ruled:
        """The ruling after a drag."""


def scene_of(ruling: Move | Sight | Contact) -> Scene:
    scene = panel_of([ruling])
    assert isinstance(scene, Scene)
    return scene


def grips_of(others: Sequence[Obstacle], view: Transform) -> Iterator[Grip]:
    for number, other in enumerate(others, 1):
        if isinstance(other, Terrain):
            left, bottom, right, top = other.outline.bounds
            size = max((right - left) * view.scale, grips.FINGER), max((top - bottom) * view.scale, grips.FINGER)
            yield grips.spot(f"other_{number}", _middle(other))._replace(size=size)
        else:
            yield grips.body(f"other_{number}", other, view)


def with_one_dragged(others: Sequence[Obstacle], event: Pointed | Nudged) -> list[Obstacle]:
    index = int(event.grip.removeprefix("other_")) - 1
    return [dragged(other, event) if n == index else other for n, other in enumerate(others)]


Thing = TypeVar("Thing", bound=Obstacle)


def dragged(thing: Thing, event: Pointed | Nudged) -> Thing:
    now = _middle(thing)
    corners = thing.points if isinstance(thing, Terrain) else thing.corners
    half = max(abs(at.x - now.x) for at in corners), max(abs(at.y - now.y) for at in corners)
    x, y = kept_in_view(event.view, grips.aim(event, now), half=half)
    dx, dy = math.trunc(x - now.x), math.trunc(y - now.y)  # whole mm from where it was
    if isinstance(thing, Terrain):
        return replace(thing, points=tuple(Point(at.x + dx, at.y + dy) for at in thing.points))
    return replace(thing, centre=Point(now.x + dx, now.y + dy))


def _middle(thing: Obstacle) -> Point:
    if isinstance(thing, Terrain):
        left, bottom, right, top = thing.outline.bounds
        return Point((left + right) / 2, (bottom + top) / 2)
    return thing.centre
