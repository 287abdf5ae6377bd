"""What a recording holds: frames that share their parts, and stills for paper."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...activity import Frame
from ...controls import Control, Row, css_classes, each_control
from ...drawing import paint

BETWEEN_ELEMENTS = "\n <"  # matplotlib writes this between two elements of an SVG.

Json = dict[str, object]


class Still(NamedTuple):
    svg: str
    caption: str
    answer: str = ""


class Recording(NamedTuple):
    reel: Json | None  # what the player needs; None if there is nothing to move
    stills: list[Still]  # for print, and for a page with no script
    has_more: bool = False
    left_out: Sequence[str] = ()  # the names of controls that did not fit
    serves_every_edition: bool = False
    thinned: Sequence[str] = ()


class Reel:
    """A reel holds recorded frames.

    They share most of their elements, sentences and controls, so each is stored once.
    """

    def __init__(self) -> None:
        self.frames: list[Json] = []
        self._shared: dict[str, int] = {}

    def add(self, frame: Frame, grips: Sequence[Json], rows: Iterable[Row]) -> Json:
        recorded: Json = {
            "svg": [self.index(part) for part in paint.to_svg(frame.page, in_parts=True).split(BETWEEN_ELEMENTS)],
            "caption": self.index(frame.caption),
            "tone": frame.tone,
            "grips": self.index(json.dumps(grips)),
            "controls": [self.index(json.dumps(_as_json(row))) for row in each_control(rows)],
        }
        self.frames.append(recorded)
        return recorded

    def as_json(self) -> Json:
        return {"shared": list(self._shared), "frames": self.frames}

    def index(self, text: str) -> int:
        return self._shared.setdefault(text, len(self._shared))


def _as_json(row: Control) -> Json:
    """Describe a control for panel.js."""
    return {"kind": type(row).__name__, "classes": css_classes(row), **vars(row)}
