"""One function for each layer in figures/layers.py, under its name. Each is computed from the rule that it shows."""

from collections.abc import Callable

from ...figures.layers import LAYERS
from . import arc_lines, outlines, rulings, table_play
from .unit_on_page import UnitOnPage

PAINTERS: dict[str, Callable[[UnitOnPage], None]] = {
    name: next(getattr(module, name) for module in (outlines, arc_lines, rulings, table_play) if hasattr(module, name))
    for name in LAYERS
}
