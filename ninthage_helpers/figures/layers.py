"""The registry of layers. Each is drawn by the function of its name in drawing/layers/, in this order."""

from typing import NamedTuple


class Layer(NamedTuple):
    """What a layer needs."""

    shows: str = ""  # the kind of ruling on this unit that it draws
    other_unit: bool = False  # it shows how this unit stands to another: unless a question says which, the first
    corners: bool = False  # it draws nothing of a round base
    room: bool = False  # its lines run out from the unit, and need some length to be seen
    bold: bool = False  # it gives some models a heavy frame or a dark fill
    clings: bool = False  # it lies on its unit, and goes with it under a finger


LAYERS = {
    "footprint": Layer(clings=True),
    "rectangle": Layer(corners=True, clings=True),
    "diagonals": Layer(corners=True, clings=True),
    "long_diagonals": Layer(corners=True, room=True),
    "centre": Layer(clings=True),
    "mass": Layer(clings=True),
    "arcs": Layer(room=True),
    "angles": Layer(),
    "ranks": Layer(corners=True),
    "sides": Layer(corners=True),
    "sight": Layer("relation", other_unit=True, clings=True),
    "distance": Layer("relation", other_unit=True),
    "front_edge": Layer("relation", other_unit=True, clings=True),
    "midpoint": Layer(clings=True),
    "overlap": Layer(other_unit=True),
    "light": Layer(),
    "line_of_sight": Layer("sight", other_unit=True),
    "contact": Layer("contact", other_unit=True, bold=True),
    "spacing": Layer(),
    "cover": Layer("cover", other_unit=True, bold=True),
    "charge": Layer(other_unit=True, bold=True),  # which asks nothing by itself, since a charge needs a speed
}
FIGURE_1_LAYERS = ("rectangle", "diagonals", "centre", "arcs", "angles")
