"""Which part of the table a live picture shows.

What stays still on the table stays still on the page, and what moves there moves the same way here. So turning never
changes a view, and a zoom never carries a thing backwards.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ..figures.scene import Scene
from ..rules.geometry import INCH, Point
from ..rules.units import Unit
from .live_page import BAR, FIELD, HANDLE_REACH, KNOB, stepped
from .scene import ground
from .shapes import Rect, Transform, around, grown

EDGE = 4  # pt that stay free all round the field
MARKER = 7  # pt
SPOT = Rect(0, 0, 0, 0)


class Claim(NamedTuple):
    """A part of the table that must be in the picture, with some points to spare across and down."""

    ground: Rect
    across: float = 0
    down: float = 0


def framing(frame: Rect, closest: float = BAR / 30) -> Transform:
    """A view with `frame` in its middle, for a picture in which nothing changes its size."""
    scale = stepped(min(closest, _fitting([Claim(frame)], frame.middle, FIELD.middle)))
    return _view(scale, frame.middle, FIELD.middle)


class UnitView:
    """Follows a lone unit as sliders change it. `turns` says whether one of them is its facing."""

    def __init__(self, first: Scene, turns: bool, aside: float = 0) -> None:
        piece = first.pieces[0]
        self.turns, self.origin = turns, piece.unit.centre
        self.spot = Point(FIELD.middle.x + aside, FIELD.middle.y)
        has_arcs = piece.needs_room
        self.spare = (64, 30) if has_arcs else (32, 26)  # for labels
        claims = list(self._claims(first))
        if first.marker:  # all the way round
            claims.append(Claim(_disc(self.origin, math.dist(first.marker, self.origin)), MARKER, MARKER))
        self.closest = stepped(min(BAR / 40 if has_arcs else BAR / 30, _fitting(claims, self.origin, self.spot)))

    def of(self, scene: Scene) -> Transform:
        """The centre's place on the page depends on its place on the table alone, and never on the scale."""
        centre = scene.pieces[0].unit.centre
        x = self.spot.x + _eased((centre.x - self.origin.x) * self.closest, 30)
        y = self.spot.y + _eased((centre.y - self.origin.y) * self.closest, 18)
        claims, scale = list(self._claims(scene)), self.closest
        if _fitting(claims, centre, Point(x, y)) < scale:  # a small unit's arcs are narrow, so labels go farther out
            scale = stepped(
                _fitting([Claim(box, 1.35 * across, 1.4 * down) for box, across, down in claims], centre, Point(x, y))
            )
        scale = min(scale, _fitting(_spots(scene), centre, Point(x, y)))
        return _view(scale, centre, Point(x, y))

    def _claims(self, scene: Scene) -> Iterator[Claim]:
        unit, *others = (piece.unit for piece in scene.pieces)
        yield Claim(_turning_circle(unit) if self.turns else around(unit.corners), *self.spare)
        for other in others:
            yield Claim(around(other.corners), 24, 24)


class TableView:
    """Holds the table still while units move on it, and shrinks it smoothly as one of them reaches the edge.

    `movers` are the places among the pieces of those that can be moved or turned. `room` is always on show.
    """

    def __init__(self, first: Scene, movers: Collection[int], room: Rect | None = None) -> None:
        self.movers, self.room = movers, room
        self.home = (
            first.pieces[0].unit.centre if len(first.pieces) == 2 and not room else None
        )  # what the enemy goes round
        self.origin = around([corner for claim in self._claims(first) for corner in claim.ground.corners]).middle
        self.closest = stepped(
            min(BAR / 30 if room else 1, 0.98 * _fitting(self._claims(first), self.origin, FIELD.middle))
        )

    def of(self, scene: Scene) -> Transform:
        scale = min(self.closest, _fitting(self._claims(scene), self.origin, FIELD.middle))
        return _view(scale, self.origin, FIELD.middle)

    def _claims(self, scene: Scene) -> Iterator[Claim]:
        units = [piece.unit for piece in scene.pieces]
        for index, unit in enumerate(units):
            yield from _room_to_turn(unit, unit.centre) if index in self.movers else [Claim(around(unit.corners))]
        if self.room:
            yield Claim(self.room)
        if self.home:  # the enemy must fit in each of the unit's arcs
            unit, enemy = units[:2]
            apart = max(unit.width, unit.depth) / 2 + INCH + enemy.depth / 2
            for corner in _disc(self.home, apart).corners[::2]:
                yield from _room_to_turn(enemy, corner)
        yield from _spots(scene)


def kept_in_view(view: Transform, point: Point, room: Unit | Rect = SPOT) -> Point:
    """The nearest place where a box stays in the picture, or a unit with its handle however it turns."""
    claims = _room_to_turn(room, Point(0, 0)) if isinstance(room, Unit) else [Claim(room, MARKER, MARKER)]
    across = max(claim.ground.width / 2 + claim.across / view.scale for claim in claims) + 1  # it lands on whole mm
    down = max(claim.ground.height / 2 + claim.down / view.scale for claim in claims) + 1
    left, bottom, right, top = view.rect_to_table(grown(FIELD, -EDGE))
    return Point(min(max(point.x, left + across), right - across), min(max(point.y, bottom + down), top - down))


def _room_to_turn(unit: Unit, at: Point) -> list[Claim]:
    handle = HANDLE_REACH + KNOB
    return [Claim(_disc(at, _radius(unit))), Claim(_disc(at, unit.depth / 2), handle, handle)]


def _spots(scene: Scene) -> list[Claim]:
    points = [scene.marker, *(note.at for note in scene.notes)]
    claims = [Claim(_disc(scene.locate(at), 0), MARKER, MARKER) for at in points if at]
    if scene.lines or scene.shapes or scene.terrain or any(each.stages[1:] for each in scene.rulings.values()):
        claims.append(Claim(ground(scene)))
    return claims


def _radius(unit: Unit) -> float:
    return unit.width / 2 if unit.base.is_round else math.hypot(unit.width, unit.depth) / 2


def _turning_circle(unit: Unit) -> Rect:
    return _disc(unit.centre, _radius(unit))


def _disc(at: Point, radius: float) -> Rect:
    return Rect(at.x - radius, at.y - radius, at.x + radius, at.y + radius)


def _eased(shift: float, true_within: float) -> float:
    """A small shift is shown as it is. Beyond that it still grows, but slowly enough to stay on the page."""
    beyond = abs(shift) - true_within
    return shift if beyond <= 0 else math.copysign(true_within + 4 * math.log1p(beyond / 6), shift)


def _fitting(claims: Iterable[Claim], anchor: Point, spot: Point) -> float:
    """The largest scale that meets every claim while `anchor` on the table lies at `spot` on the page."""
    field, scale = grown(FIELD, -EDGE), math.inf
    for box, across, down in claims:
        for mm, pt in (
            (anchor.x - box.left, spot.x - field.left - across),
            (box.right - anchor.x, field.right - spot.x - across),
            (anchor.y - box.bottom, spot.y - field.bottom - down),
            (box.top - anchor.y, field.top - spot.y - down),
        ):
            if mm > 0:
                scale = min(scale, pt / mm)
    return scale


def _view(scale: float, anchor: Point, spot: Point) -> Transform:
    return Transform(scale, spot.x - scale * anchor.x, spot.y - scale * anchor.y)
