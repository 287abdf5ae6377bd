"""Runs in the notebook's kernel, and notes which controls the notebook's own code reads.

A control that a later cell or a button reads is wired, though moving it shows nothing.
"""

import sys

import ipywidgets

LIBRARIES = ("ipywidgets", "traitlets", "IPython", "ipykernel", "comm", "ninthage_helpers")
_read: set[str] = set()


def watch_controls() -> None:
    """Patch ipywidgets, so that each control is noted when the notebook's own code reads its value."""

    def getattribute(widget: ipywidgets.ValueWidget, name: str) -> object:
        if name in ("value", "index", "label"):
            reader = sys._getframe(1).f_globals.get("__name__", "")
            if reader.partition(".")[0] not in LIBRARIES and widget.comm:
                _read.add(widget.model_id)
        return object.__getattribute__(widget, name)

    ipywidgets.ValueWidget.__getattribute__ = getattribute


def taken() -> str:
    """Return the ids of the controls that were read since the last call, with spaces between them."""
    found = " ".join(_read)
    _read.clear()
    return found
