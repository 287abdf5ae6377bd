"""Which part of the table a live picture shows.

What stays still on the table stays still on the page, and what moves there moves the same way here. So turning never
moves a unit's centre, and a zoom never carries a thing backwards.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ..figures.scene import Scene
from ..rules.geometry import INCH, Point
from ..rules.units import Unit
from .live_page import FIELD, HANDLE_REACH, KNOB
from .scene import ground
from .shapes import Rect, Transform, around, grown

EDGE = 4  # pt that stay free all round the field
MARKER = 7  # pt
CLOSEST = 2  # pt to the mm
DRIFT = 20  # pt: the farthest that a lone unit's centre moves on the page
SPOT = Rect(0, 0, 0, 0)


class Claim(NamedTuple):
    """A part of the table that must be in the picture, with some points to spare across and down."""

    ground: Rect
    across: float = 0
    down: float = 0


def framing(frame: Rect) -> Transform:
    """A view with `frame` in its middle, for a picture in which nothing changes its size."""
    return _view(min(CLOSEST, _fitting([Claim(frame)], frame.middle, FIELD.middle)), frame.middle, FIELD.middle)


class UnitView:
    """Follows a lone unit as sliders change it. It grows until it fills the picture, and from then on stays as large.

    `turns` says whether a slider sets its facing. The unit as it first is can then turn with no change of scale.
    """

    def __init__(self, first: Scene, turns: bool, aside: float) -> None:
        unit = first.pieces[0].unit
        self.origin, self.spot = unit.centre, Point(FIELD.middle.x + aside, FIELD.middle.y)
        self.spare = (62, 30) if first.pieces[0].needs_room else (32, 26)  # for labels
        claims = [Claim(_turning_circle(unit) if turns else around(unit.corners), *self.spare)]
        if first.marker:  # all the way round
            claims.append(Claim(_disc(self.origin, math.dist(first.marker, self.origin)), MARKER, MARKER))
        self.closest = min(CLOSEST, self._fitting(claims, self.origin))
        if not turns:  # it has room to grow
            self.closest = min(self.closest, 0.8 * self._fitting(claims[:1], self.origin))

    def of(self, scene: Scene) -> Transform:
        """The centre's place on the page depends on its place on the table alone, and never on the scale."""
        unit, *others = (piece.unit for piece in scene.pieces)
        x = self.spot.x + _eased((unit.centre.x - self.origin.x) * self.closest)
        y = self.spot.y + _eased((unit.centre.y - self.origin.y) * self.closest)
        rest = [*(Claim(around(other.corners), 24, 24) for other in others), *_spots(scene)]
        own = self._fitting([Claim(around(unit.corners), *self.spare)], unit.centre)
        return _view(min(self.closest, own, _fitting(rest, unit.centre, Point(x, y))), unit.centre, Point(x, y))

    def _fitting(self, claims: list[Claim], centre: Point) -> float:
        """Wherever the centre may drift to: right and down as the unit grows, and less far the other way."""
        x, y = self.spot
        return min(_fitting(claims, centre, Point(x + DRIFT, y - DRIFT)), _fitting(claims, centre, self.spot))


class TableView:
    """Holds the table still while units move on it, and shrinks it smoothly as one of them reaches the edge.

    `movers` are the places among the pieces of those that can be moved or turned. A `room` must be on show too.
    """

    def __init__(self, first: Scene, movers: Collection[int], room: Rect | None) -> None:
        self.movers = movers
        is_a_pair = len(first.pieces) == 2 and not room
        self.home = first.pieces[0].unit.centre if is_a_pair else None  # what the enemy goes round
        claims = list(self._claims(first, room))
        self.origin = around([corner for claim in claims for corner in claim.ground.corners]).middle
        self.closest = min(CLOSEST if room else 1, 0.98 * _fitting(claims, self.origin, FIELD.middle))

    def of(self, scene: Scene, room: Rect | None) -> Transform:
        scale = min(self.closest, _fitting(self._claims(scene, room), self.origin, FIELD.middle))
        return _view(scale, self.origin, FIELD.middle)

    def _claims(self, scene: Scene, room: Rect | None) -> Iterator[Claim]:
        units = [piece.unit for piece in scene.pieces]
        for index, unit in enumerate(units):
            yield from _room_to_turn(unit, unit.centre) if index in self.movers else [Claim(around(unit.corners))]
        if room:
            yield Claim(room)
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


def _eased(shift: float) -> float:
    """A small shift is shown nearly as it is. A larger one still grows, but stays under DRIFT."""
    return shift / math.hypot(1, shift / DRIFT)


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
