"""A figure: one or more panels that are printed together."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .scene import Panel, Scene
from .texts import Words

PANEL_LETTERS = "abcdefgh"


@dataclass(frozen=True)
class Figure:
    panels: tuple[Panel, ...]
    title: Words = ""  # not drawn: the book sets its own captions
    notes: tuple[Words, ...] = ()  # under all the panels
    width: float | None = None  # mm
    columns: int | None = None  # by default, all the panels stand in one row
    same_frame: bool = False
    macros: Mapping[str, str] = field(default_factory=dict)  # LaTeX names for the layers' labels, by their English
    doubts: tuple[str, ...] = field(default=(), compare=False)  # warnings about the file that it came from
    has_asks: bool = field(default=False, compare=False)  # that file put its questions by [[ask]]

    @property
    def scenes(self) -> list[Scene]:
        return [panel for panel in self.panels if isinstance(panel, Scene)]

    def in_edition(self, edition: int) -> "Figure":
        return replace(self, panels=tuple(replace(panel, edition=edition) for panel in self.panels))
