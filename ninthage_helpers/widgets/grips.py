"""The parts of a live picture that answer to a pointer or the keys. The browser only says where the pointer is."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from ..drawing.marks import View, around
from ..drawing.stage import HANDLE_REACH, Stage
from ..i18n import _
from ..rules.geometry import Point, clockwise
from .live import Grip
from .marker import MarkerControls
from .unit_controls import UnitControls

FINGER = 26  # pt: the least that a grip measures


def unit_grips(name: str, sliders: UnitControls, stage: Stage, view: View, turns: bool) -> Iterator[Grip]:
    unit = sliders.unit
    if "x" in sliders.controls:
        box = around(unit.corners)

        def move(point: Point) -> None:
            x, y = stage.kept_on(view, point, (box.right - box.left) / 2, (box.front - box.rear) / 2)
            sliders.moved("x", round(x))
            sliders.moved("y", round(y))

        size = max(unit.width * view.scale, FINGER), max(unit.depth * view.scale, FINGER)
        yield Grip(
            name,
            "move",
            _("Drag to move, or use the arrow keys"),
            unit.centre,
            size,
            unit.facing,
            move,
            _nudger(unit.centre, move),
        )
    if turns and not unit.base.is_round:
        (cos, sin), behind = clockwise(unit.facing), unit.depth / 2 + HANDLE_REACH / view.scale

        def turn(point: Point) -> None:
            sliders.moved(
                "facing", round(math.degrees(math.atan2(unit.centre.x - point.x, unit.centre.y - point.y))) % 360
            )

        def nudge(right: int, up: int) -> None:
            sliders.moved("facing", (round(unit.facing) + right + up) % 360)

        at = Point(unit.centre.x - behind * sin, unit.centre.y - behind * cos)
        yield Grip(
            f"{name}_handle", "move", _("Drag to turn, or use the arrow keys"), at, (FINGER, FINGER), 0, turn, nudge
        )


def marker_grip(marker: MarkerControls, stage: Stage, view: View) -> Grip:
    def move(point: Point) -> None:
        marker.move_to(stage.kept_on(view, point))

    hint = _("Drag to move, or use the arrow keys")
    return Grip("marker", "move", hint, marker.at, (1.4 * FINGER, 1.4 * FINGER), 0, move, _nudger(marker.at, move))


def gap_grips(sliders: UnitControls, view: View) -> Iterator[Grip]:
    """One for each place in the last rank: a click takes its model away, or puts it back."""
    unit, base = sliders.unit, sliders.unit.base
    for file in unit._rear_room if unit.ranks > 1 else ():
        at = unit._to_table(((file - 0.5) * base.width, (0.5 - unit.ranks) * base.depth))
        size, hint = (
            (base.width * view.scale, base.depth * view.scale),
            _("Click to take a model away or put it back. The rank keeps at least one."),
        )
        yield Grip(f"file_{file}", "click", hint, at, size, unit.facing, partial(sliders.toggle, file))


def _nudger(at: Point, move: Callable[[Point], None]) -> Callable[[int, int], None]:
    return lambda right, up: move(Point(at.x + right, at.y + up))
