"""What every explorer and drill is made of, beside its controls: events, grips and frames, all as plain values.

widgets/ plays an activity live, and recorder.py plays it for the export.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from .controls import Button, Row, Value
from .drawing import Page, Transform
from .rules import Point
from .scenes import Panel

State = TypeVar("State")


class Moved(NamedTuple):
    """A slider or a switch was set."""

    control: str
    value: Value


class Pressed(NamedTuple):
    button: Button


class Pointed(NamedTuple):
    """A grip was clicked, dragged or nudged to a place on the table, as seen through `view`."""

    grip: "Grip"
    at: Point
    view: Transform
    dragging: bool = False
    nudge: int = 0  # the steps that the arrow keys made, for a grip that turns something


class Opened(NamedTuple):
    """A file was chosen."""

    name: str
    data: bytes


Event = Moved | Pressed | Pointed | Opened


class Grip(NamedTuple):
    """A grip is a part of the picture that answers to the pointer."""

    name: str
    kind: Literal["move", "click", "point"]  # It is dragged, clicked, or clicked where the exact place matters.
    hint: str
    at: Point  # mm
    size: tuple[float, float]  # pt
    act: Callable[[Any, Pointed], Any]  # This returns the state after the grip is used.
    facing: float = 0
    moves: tuple[str, ...] = ()  # the sliders that a drag of it stands for
    presses: str = ""  # This names the button that a click on the grip stands for.
    selects: bool = False  # it is used as soon as it has the focus
    # The grip is drawn, as the handle of the piece with this index or as a ring on this point.
    knob: int | Point | None = None
    carries: tuple[str, ...] = ()  # the parts of the drawing that go with it
    measures: tuple[Point, str] | None = None  # A click's distance from this point fills {gap} in this sentence.
    outline: tuple[Point, ...] = ()  # If it has these corners on the table, only what is inside them answers.
    up: int = 1  # For a grip that turns something, the Up key turns it clockwise, or with -1 the other way.
    is_selected: bool = False  # The arrow keys move it, even without the focus.

    def on(self, page: Page) -> dict[str, object]:
        """Describe the grip for the browser, in fractions of the page."""
        described: dict[str, object] = {name: getattr(self, name) for name in ("name", "kind", "hint", "presses")}
        described |= {"selects": self.selects, "selected": self.is_selected, "facing": float(self.facing)}
        described |= {"at": page.as_fractions(self.at), "size": [self.size[0] / page.width, self.size[1] / page.height]}
        return described | {"outline": [*map(page.as_fractions, self.outline)] or None}


class Frame(NamedTuple):
    panel: Panel
    page: Page
    caption: str
    tone: Literal["", "right", "wrong"] = ""
    grips: tuple[Grip, ...] = ()
    still_caption: str = ""  # These words take the caption's place under a still, if the caption will not do.
    answer: str = ""  # A page folds this away under a still.


class Activity(ABC, Generic[State]):
    """An activity is an explorer or a drill.

    It does not change as it is played: each event gives a new, immutable state.
    """

    first: State
    is_free = False  # it has too many states to record, and needs a large picture
    leader: "Activity[State] | None" = None  # It has no controls on show, and follows those of this one.

    @abstractmethod
    def update(self, state: State, event: Event) -> State:
        """Return the state after an event."""

    @abstractmethod
    def frame(self, state: State) -> Frame:
        """Draw a state, and return the picture with its caption and its grips."""

    @abstractmethod
    def controls(self, state: State) -> list[Row]:
        """Return the controls as they should now read. Every state has the same rows."""

    def caption_after(self, state: State, control: str) -> str:
        """Return the words that take the caption's place when a control has just moved, or nothing if it will do."""
        return ""
