"""Controls as plain values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ..i18n import _

Value = float | str


@dataclass(frozen=True)
class Slider:
    name: str
    title: str
    value: float
    least: int
    most: int
    disabled: bool = False
    readout: bool = True  # shows its number, which can be typed over
    step: float = 1

    @property
    def is_circular(self) -> bool:
        """Degrees of a whole turn, so that a typed -90 means 270."""
        return (self.least, self.most) == (0, 359)


@dataclass(frozen=True)
class Choice:
    """One of several options, on a slider or as a row of buttons."""

    name: str
    title: str
    value: Value
    options: tuple[tuple[str, Value], ...]  # what each is called, and its value
    as_buttons: bool = False
    disabled: bool = False


@dataclass(frozen=True)
class Button:
    name: str
    title: str  # with none, the button is hidden
    does: Literal["reset", "back", "next", "answer", "save", "undo", "redo", "edit"]
    value: Value = ""  # the index of the option that it answers with, or the ending of the file that it saves
    disabled: bool = False
    tone: Literal["", "primary", "success", "danger"] = ""
    once: bool = False  # a double click counts as one


@dataclass(frozen=True)
class Play:
    """Counts from 1 to `most` by itself."""

    name: str
    value: int
    most: int
    slider: str  # the one that shows the count


@dataclass(frozen=True)
class Text:
    name: str
    text: str
    bold: bool = False
    lessons: tuple[tuple[str, str], ...] = ()  # links that follow the text: a title and a file's stem


@dataclass(frozen=True)
class Menu:
    """One of several options, which may change."""

    name: str
    title: str  # with none, it is hidden
    value: Value
    options: tuple[tuple[str, Value], ...]


@dataclass(frozen=True)
class Field:
    """A number or a word to type."""

    name: str
    title: str  # with none, it is hidden
    value: Value
    step: float = 1


@dataclass(frozen=True)
class Upload:
    name: str
    title: str


Control = Slider | Choice | Button | Play | Text | Menu | Field | Upload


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
    return Choice("edition", _("Edition"), edition, ((_("1st"), 1), (_("2nd"), 2), (_("3rd"), 3)), as_buttons=True)


def play_words() -> list[str]:
    """The names of a Play's two buttons."""
    return [_("Play or pause"), _("Stop and go back to the start")]
