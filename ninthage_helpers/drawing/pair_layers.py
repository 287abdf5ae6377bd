"""Layers that show how a unit stands to the first unit of its panel."""

from collections.abc import Callable

import shapely

from ..i18n import label
from ..rules.arcs import Arc
from .layers import Pen
from .sheet import Wish
from .style import MARKS, RED, Ink


def midpoint(pen: Pen) -> None:
    """What the 2nd edition locates a unit by: the middle of its front edge, or the centre of a round base."""
    pen.sheet.dot(pen.centre if pen.unit.base.is_round else pen.side(Arc.FRONT), RED, 0.28)


def overlap(pen: Pen) -> None:
    """Where the unit's rectangle and the first unit's cover the same ground."""
    first = pen.panel.pieces[0].unit
    shared = first.rectangle.intersection(pen.unit.rectangle)
    if first is not pen.unit and shared.area:
        outline = pen.sheet.view.to_page(shapely.get_coordinates(shared))
        pen.sheet.area([outline], Ink(MARKS, RED))
        pen.sheet.keep_clear(outline)
        at = pen.sheet.view.to_page(shared.centroid.coords[0])
        spots = pen.sheet.beside(at, (1, 2, 3, 4.5, 6, 8, 11))
        pen.sheet.ask(Wish(label("Overlap"), spots, colour=RED, bold=True, points_at=at))


LAYERS: dict[str, Callable[[Pen], None]] = {layer.__name__: layer for layer in (midpoint, overlap)}
