"""The shape that every explorer and drill has. widgets/ plays it live."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from ..drawing.shapes import Page, Transform
from ..figures.scene import Panel
from ..rules.geometry import Point
from .controls import Button, Row, Value

State = TypeVar("State")


@dataclass(frozen=True)
class Moved:
    """A slider or a switch was set."""

    control: str
    value: Value


@dataclass(frozen=True)
class Pressed:
    button: Button


@dataclass(frozen=True)
class Pointed:
    """A grip was clicked, dragged or nudged to a place on the table, as seen through `view`."""

    grip: "Grip"
    at: Point
    view: Transform
    dragging: bool = False
    nudge: int = 0  # the steps that the arrow keys made, for a grip that turns something


@dataclass(frozen=True)
class Opened:
    """A file was chosen."""

    name: str
    data: bytes


Event = Moved | Pressed | Pointed | Opened


class Grip(NamedTuple):
    """A part of the picture that answers to the pointer."""

    name: str
    kind: Literal["move", "click", "point"]  # dragged; clicked; clicked where the exact place matters
    hint: str
    at: Point  # mm
    size: tuple[float, float]  # pt
    act: Callable[[Any, Pointed], Any]  # gives the state after it is used
    facing: float = 0
    moves: tuple[str, ...] = ()  # the sliders that a drag of it stands for
    presses: str = ""  # or the button that a click on it does
    selects: bool = False  # it is used as soon as it has the focus
    knob: int | Point | None = None  # it is drawn: as the handle of a piece, or as a ring on a point
    carries: tuple[str, ...] = ()  # the parts of the drawing that go with it
    measures: tuple[Point, str] | None = None  # a click is so far from a point, as a sentence with {gap} says

    def on(self, page: Page) -> dict[str, object]:
        """For the browser."""
        return {
            "name": self.name,
            "kind": self.kind,
            "hint": self.hint,
            "at": page.as_fractions(self.at),
            "size": [self.size[0] / page.width, self.size[1] / page.height],
            "facing": float(self.facing),
            "presses": self.presses,
            "selects": self.selects,
        }


class Frame(NamedTuple):
    panel: Panel
    page: Page
    caption: str
    tone: Literal["", "right", "wrong"] = ""
    grips: tuple[Grip, ...] = ()


class Activity(ABC, Generic[State]):
    """States are immutable values, and an activity does not change as it is played."""

    first: State
    is_free = False  # it has too many states to record, and needs a large picture

    @abstractmethod
    def update(self, state: State, event: Event) -> State:
        """The state after an event."""

    @abstractmethod
    def frame(self, state: State) -> Frame:
        """The picture, its sentence and its grips."""

    @abstractmethod
    def controls(self, state: State) -> list[Row]:
        """The same rows in every state, each as it should now read."""

    def still(self, state: State) -> str:
        """What stands under the picture, after its caption, where nothing can be moved."""
        return ""

    def answer(self, state: State) -> str:
        """What a page that cannot be played folds away under the picture."""
        return ""
