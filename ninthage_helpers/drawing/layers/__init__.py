"""One function for each layer in figures/layers.py, under its name. Each is computed from the rule that it shows."""

from collections.abc import Callable

from ...figures.layers import LAYERS
from . import arc_lines, charge, contact, cover, move, outlines, relation, sight
from .unit_on_page import UnitOnPage

_MODULES = (outlines, arc_lines, relation, sight, contact, move, cover, charge)
PAINTERS: dict[str, Callable[[UnitOnPage], None]] = {
    name: next(getattr(module, name) for module in _MODULES if hasattr(module, name)) for name in LAYERS
}
