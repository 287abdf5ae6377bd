"""The registry of layers. Each is drawn by the function of its name in drawing/layers/, in this order."""

from collections.abc import Iterable
from typing import NamedTuple


class Layer(NamedTuple):
    """What a layer needs."""

    first_unit: bool = False  # it shows how this unit stands to the first of its scene
    relation: bool = False  # and needs the ruling on that, which then becomes the caption
    corners: bool = False  # it draws nothing of a round base
    room: bool = False  # its lines run out from the unit, and need some length to be seen


LAYERS = {
    "footprint": Layer(),
    "rectangle": Layer(corners=True),
    "diagonals": Layer(corners=True),
    "long_diagonals": Layer(corners=True, room=True),
    "centre": Layer(),
    "mass": Layer(),
    "arcs": Layer(room=True),
    "angles": Layer(),
    "ranks": Layer(corners=True),
    "sides": Layer(corners=True),
    "sight": Layer(first_unit=True, relation=True),
    "distance": Layer(first_unit=True, relation=True),
    "front_edge": Layer(first_unit=True, relation=True),
    "midpoint": Layer(),
    "overlap": Layer(first_unit=True),
    "light": Layer(),
    "line_of_sight": Layer(first_unit=True),
    "contact": Layer(first_unit=True),
    "spacing": Layer(),
}
FIGURE_1_LAYERS = ("rectangle", "diagonals", "centre", "arcs", "angles")


def needs(show: Iterable[str]) -> Layer:
    """What several layers need between them."""
    each = [LAYERS[name] for name in show]
    return Layer(*map(any, zip(*each, strict=True)))
