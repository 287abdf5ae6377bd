"""The shape that every explorer and drill has. widgets/ plays it live."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from ..drawing.shapes import Page, Transform
from ..figures.scene import Panel
from ..rules.geometry import Point
from .controls import Row, Value

State = TypeVar("State")


@dataclass(frozen=True)
class Moved:
    """A slider or a switch was set."""

    control: str
    value: Value


@dataclass(frozen=True)
class Pressed:
    button: str


@dataclass(frozen=True)
class Pointed:
    """A grip was clicked, dragged or nudged to a place on the table, as seen through `view`."""

    grip: str
    at: Point
    view: Transform
    dragging: bool = False


@dataclass(frozen=True)
class Nudged:
    """The arrow keys were used on a grip."""

    grip: str
    right: int
    up: int
    view: Transform


Event = Moved | Pressed | Pointed | Nudged


class Grip(NamedTuple):
    """A part of the picture that answers to the pointer."""

    name: str
    kind: Literal["move", "click", "point"]  # dragged; clicked; clicked where the exact place matters
    hint: str
    at: Point  # mm
    size: tuple[float, float]  # pt
    facing: float = 0
    moves: tuple[str, ...] = ()  # the sliders that a drag of it stands for

    def on(self, page: Page) -> dict[str, object]:
        """For the browser, in fractions of the picture from its top left."""
        x, y = page.view.to_page(self.at).tolist()
        return {
            "name": self.name,
            "kind": self.kind,
            "hint": self.hint,
            "at": [x / page.width, 1 - y / page.height],
            "size": [self.size[0] / page.width, self.size[1] / page.height],
            "facing": float(self.facing),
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
