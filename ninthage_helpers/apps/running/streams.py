"""Printed text as JupyterLab shows and stores it, with its carriage returns and backspaces acted on."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from nbformat.v4 import new_output


def as_stored(outputs: Iterable[Any]) -> list[Any]:
    """Join each run of outputs of one stream, and give it the text that is left on the screen."""
    stored: list[Any] = []
    for name, run in groupby(outputs, key=lambda output: output.get("name")):
        if name:
            stored.append(new_output("stream", name=name, text=_as_shown("".join(each.text for each in run))))
        else:
            stored += run
    return stored


def _as_shown(text: str) -> str:
    lines = []
    for line in text.split("\n"):
        shown, cursor = "", 0
        for piece in re.split(r"([\r\x08])", line):
            if piece == "\r":
                cursor = 0
            elif piece != "\b":
                shown, cursor = shown[:cursor] + piece + shown[cursor + len(piece) :], cursor + len(piece)
            elif cursor:  # JupyterLab deletes on both sides of the cursor.
                shown, cursor = shown[: cursor - 1] + shown[cursor + 1 :], cursor - 1
        lines.append(shown)
    return "\n".join(lines)
