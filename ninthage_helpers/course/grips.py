"""The parts of a live picture that answer to a pointer or the keys. The browser only says where the pointer is."""

import math
from dataclasses import replace

from ..drawing.shapes import Transform
from ..drawing.steady import HANDLE_REACH
from ..drawing.views import kept_in_view
from ..i18n import _
from ..rules.geometry import Point, clockwise
from ..rules.units import Unit
from .activity import Grip, Nudged, Pointed
from .forming import Wish
from .unit_sliders import moved_to

FINGER = 26  # pt: the least that a grip measures


def body(name: str, unit: Unit, view: Transform) -> Grip:
    size = max(unit.width * view.scale, FINGER), max(unit.depth * view.scale, FINGER)
    return Grip(name, "move", _("Drag to move, or use the arrow keys"), unit.centre, size, unit.facing)


def handle(name: str, unit: Unit, view: Transform) -> Grip:
    cos, sin = clockwise(unit.facing)
    behind = unit.depth / 2 + HANDLE_REACH / view.scale
    at = Point(unit.centre.x - behind * sin, unit.centre.y - behind * cos)
    return Grip(name, "move", _("Drag to turn, or use the arrow keys"), at, (FINGER, FINGER))


def spot(name: str, at: Point) -> Grip:
    return Grip(name, "move", _("Drag to move, or use the arrow keys"), at, (1.4 * FINGER, 1.4 * FINGER))


def gaps(unit: Unit, view: Transform) -> list[Grip]:
    """One for each place in the last rank."""
    hint = _("Click to take a model away or put it back. The rank keeps at least one.")
    size = unit.base.width * view.scale, unit.base.depth * view.scale
    grips = []
    for file in unit.formation.rear_room if unit.ranks > 1 else ():
        at = unit.own_frame.to_table(unit.formation.cell(unit.ranks, file).middle)
        grips.append(Grip(f"file_{file}", "click", hint, at, size, unit.facing))
    return grips


def aim(event: Pointed | Nudged, now: Point) -> Point:
    """Where an event asks a thing to go."""
    return event.at if isinstance(event, Pointed) else Point(now.x + event.right, now.y + event.up)


def dragged(wish: Wish, event: Pointed | Nudged) -> Wish:
    return moved_to(wish, kept_in_view(event.view, aim(event, wish.unit.centre), wish.unit))


def turned(wish: Wish, event: Pointed | Nudged) -> Wish:
    """The handle is behind the unit, so the unit looks away from the pointer."""
    centre = wish.unit.centre
    if isinstance(event, Pointed):
        facing = math.degrees(math.atan2(centre.x - event.at.x, centre.y - event.at.y))
    else:
        facing = round(wish.unit.facing) + event.right + event.up
    return replace(wish, facing=round(facing) % 360)
