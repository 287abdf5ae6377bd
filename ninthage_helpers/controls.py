"""The controls of an explorer or a drill, as plain values. widgets/ and the export each show them in their own way."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from .i18n import _, number
from .keywords import Names, some_of
from .rules import is_settled
from .words import edition_names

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
    """A choice offers several options, as a row of buttons or on a slider."""

    name: str
    title: str
    value: Value
    options: tuple[tuple[str, Value], ...]  # what each is called, and its value
    as_buttons: bool = True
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
        if isinstance(self.value, str):
            return self.value
        return f"{round(self.value, 3) + 0:g}".replace(".", decimal_sign())


Control = Slider | Choice | Button | Play | Text | Menu | Field


@dataclass(frozen=True)
class Tabs:
    titles: tuple[str, ...]
    pages: tuple[tuple[Control, ...], ...]


Row = Control | Tabs


def each_control(rows: Iterable[Row]) -> Iterator[Control]:
    for row in rows:
        yield from chain(*row.pages) if isinstance(row, Tabs) else [row]


def edition_switch(edition: int) -> Choice:
    options = tuple((name, each) for each, name in edition_names().items())
    return Choice("edition", _("Edition"), edition, options)


def chosen_controls(asked: Names | None, usual: Iterable[str], known: Collection[str]) -> Sequence[str]:
    """Return the controls that were asked for, or else the usual ones, with no switch if the edition is settled."""
    return [name for name in usual if name != "edition" or not is_settled()] if asked is None else some_of(asked, known)


def decimal_sign() -> str:
    return number(0.5, 1)[1]


def play_words() -> list[str]:
    """Return the names that a screen reader gives to the two buttons of a `Play`."""
    return [_("Play or pause"), _("Stop and go back to the start")]


def css_classes(control: Control) -> list[str]:
    """Name the classes by which a style sheet, a script and `ninthage check` know a control."""
    applies = {
        "halves": isinstance(control, Slider) and control.step != 1,
        "circular": isinstance(control, Slider) and control.is_circular,
        "switch": isinstance(control, Choice) and control.as_buttons,
        "choice": isinstance(control, Choice) and not control.as_buttons,
        "once": isinstance(control, Button) and control.once,
        "prompt": isinstance(control, Text) and control.bold,
    }
    return [f"ninthage-{name}" for name in (*filter(applies.get, applies), f"control-{control.name}")]
