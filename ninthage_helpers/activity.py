"""What every explorer and drill is made of: controls, events and frames, all as plain values.

widgets/ plays an activity live, and recorder.py plays it for the export.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from .drawing.shapes import Page, Transform
from .i18n import _, number
from .rules.edition_in_use import is_settled
from .rules.geometry import Point
from .scenes.scene import Panel
from .words.names import edition_names

Value = float | str


@dataclass(frozen=True)
class Slider:
    name: str
    title: str
    value: float
    least: int
    most: int
    disabled: bool = False
    readout: bool = True  # The slider shows its number, which can be typed over.
    step: float = 1

    @property
    def is_circular(self) -> bool:
        """Tell whether the slider holds the degrees of a whole turn, so that a typed -90 means 270."""
        return (self.least, self.most) == (0, 359)


@dataclass(frozen=True)
class Choice:
    """A choice offers several options, on a slider or as a row of buttons."""

    name: str
    title: str
    value: Value
    options: tuple[tuple[str, Value], ...]  # what each is called, and its value
    as_buttons: bool = False
    disabled: bool = False


@dataclass(frozen=True)
class Button:
    name: str
    title: str
    does: Literal["reset", "back", "next", "answer", "save", "open", "undo", "redo", "edit"]
    value: Value = ""  # the index of the option that it answers with, or the ending of the file that it saves
    disabled: bool = False
    tone: Literal["", "primary", "success", "danger"] = ""
    once: bool = False  # a double click counts as one
    hidden: bool = False


@dataclass(frozen=True)
class Play:
    """This control counts from 1 to `most` by itself."""

    name: str
    value: int
    most: int
    slider: str  # This names the slider that shows the count.


@dataclass(frozen=True)
class Text:
    name: str
    text: str
    bold: bool = False
    lessons: tuple[tuple[str, str], ...] = ()  # links that follow the text: a title and a file's stem


@dataclass(frozen=True)
class Menu:
    """A menu offers options that may change from state to state."""

    name: str
    title: str
    value: Value
    options: tuple[tuple[str, Value], ...]
    hidden: bool = False


@dataclass(frozen=True)
class Field:
    """A field takes a typed number or word, and hands it on as it was typed."""

    name: str
    title: str
    value: Value
    hidden: bool = False

    @property
    def text(self) -> str:
        return (
            self.value if isinstance(self.value, str) else f"{round(self.value, 3) + 0:g}".replace(".", decimal_sign())
        )


Control = Slider | Choice | Button | Play | Text | Menu | Field


@dataclass(frozen=True)
class Tabs:
    titles: tuple[str, ...]
    pages: tuple[tuple[Control, ...], ...]


Row = Control | Tabs


def each_control(rows: Iterable[Row]) -> Iterator[Control]:
    for row in rows:
        if isinstance(row, Tabs):
            for page in row.pages:
                yield from page
        else:
            yield row


def edition_switch(edition: int) -> Choice:
    options = tuple((name, each) for each, name in edition_names().items())
    return Choice("edition", _("Edition"), edition, options, as_buttons=True)


def without_a_settled_edition(names: Iterable[str]) -> list[str]:
    """Leave the edition's switch out of a picture's usual controls, if the text beside it is of one edition."""
    return [name for name in names if name != "edition" or not is_settled()]


def decimal_sign() -> str:
    return number(0.5, 1)[1]


def play_words() -> list[str]:
    """Return the names that a screen reader gives to the two buttons of a `Play`."""
    return [_("Play or pause"), _("Stop and go back to the start")]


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
        return {
            "name": self.name,
            "kind": self.kind,
            "hint": self.hint,
            "at": page.as_fractions(self.at),
            "size": [self.size[0] / page.width, self.size[1] / page.height],
            "facing": float(self.facing),
            "presses": self.presses,
            "selects": self.selects,
            **({"outline": [*map(page.as_fractions, self.outline)]} if self.outline else {}),
            **({"selected": True} if self.is_selected else {}),
        }


class Frame(NamedTuple):
    panel: Panel
    page: Page
    caption: str
    tone: Literal["", "right", "wrong"] = ""
    grips: tuple[Grip, ...] = ()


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

    def still_caption(self, state: State) -> str:
        """Return the words that take the caption's place under a still, or nothing if the caption will do."""
        return ""

    def answer(self, state: State) -> str:
        """Return the answer that a page folds away under a still, or nothing if there is none."""
        return ""
