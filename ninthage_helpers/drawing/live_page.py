"""The page of a live picture, and which part of the table it shows.

The page has one size, so that nothing round it moves. What stays still on the table stays still on the page, and what
moves there moves the same way here. So turning never moves a unit's centre, and a zoom never carries a thing backwards.
"""

import math
from collections.abc import Collection, Container, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..i18n import lettering
from ..rules import INCH, Arc, Point, Rect, Unit
from ..scenes import Scene, TurnChart
from .canvas import Canvas
from .fonts import ON_SCREEN
from .layers.bases import UnitOnPage
from .scene import draw_scene, ground
from .shapes import Page, Transform, around, curve, grown
from .style import BLACK, LABELS, LINES, MARKS, Ink, ScreenStyle
from .turn_chart import draw_turn_chart

STYLE = ScreenStyle(font=ON_SCREEN, font_size=11)  # On a phone a point of the page is a pixel.
WIDTH, HEIGHT, FOOT = 360, 290, 18  # pt; the scale bar has the foot to itself
FIELD = Rect(0, FOOT, WIDTH, HEIGHT)
CHART_HEIGHT = 286 + FOOT
HANDLE_REACH, KNOB = 17, 6  # pt from the unit's rear to the middle of its handle; the handle's radius
BAR = 50  # pt: the most that the scale bar measures
# The scale bar stands for one of these lengths in mm.
LENGTHS = [mm * 10**power for power in range(5) for mm in (10, 15, 20, 25, 30, 40, 50, 60, 75)]

Knobs = Iterable[tuple[str, int | Point]]  # Each has a name, and is the handle of a piece or a ring on a point.


def scene_page(scene: Scene, view: Transform, knobs: Knobs = ()) -> Page:
    canvas = Canvas(FIELD, view, STYLE)
    draw_live(canvas, scene, knobs)
    _scale_bar(canvas)
    return Page(WIDTH, HEIGHT, canvas.shapes, canvas.labels, STYLE, view, canvas.crowded)


def draw_live(canvas: Canvas, scene: Scene, knobs: Knobs, things: Container[int] | None = None) -> None:
    canvas.only_clear = len(scene.pieces) > 1 or bool(scene.questions)
    for name, on in knobs:
        with canvas.drawing(name):
            if isinstance(on, int):
                _handle(UnitOnPage(canvas, scene, on))
            else:
                canvas.ring(canvas.view.to_page(on), 4, BLACK)
    draw_scene(canvas, scene, things)


def chart_page(chart: TurnChart) -> Page:
    """Draw the chart of turns on a page that is tall enough for any edition, so that the switch moves nothing."""
    canvas = Canvas(Rect(0, 0, WIDTH, CHART_HEIGHT), Transform(1), STYLE)
    draw_turn_chart(canvas, chart)
    return Page(WIDTH, CHART_HEIGHT, canvas.shapes, canvas.labels, STYLE, canvas.view)


def _scale_bar(canvas: Canvas) -> None:
    scale = canvas.view.scale
    length = max((mm for mm in LENGTHS if mm * scale <= BAR + 1e-9), default=LENGTHS[0])
    left, right, y = 4, 4 + length * scale, FOOT / 2 - 3
    canvas.lines([[(left, y + 4), (left, y), (right, y), (right, y + 4)]], Ink(LABELS, line=BLACK, width=0.8), False)
    text = lettering("{length} mm", length=length)
    canvas.write(text, 9 + BAR + canvas.measure(text, 99, 0.9)[1] / 2, y + 2, size=0.9)


def _handle(drawn: UnitOnPage) -> None:
    """Draw a knob on a stalk behind the unit, to turn it by."""
    if drawn.unit.base.is_round:
        return
    canvas, rear = drawn.canvas, drawn.side(Arc.REAR)
    knob = rear + drawn.outward[Arc.REAR] * HANDLE_REACH
    canvas.lines([[rear, knob]], Ink(LINES, line=drawn.line, width=0.9))
    canvas.ring(knob, KNOB, drawn.line)
    canvas.lines([curve(knob, 3, 80, 270)], Ink(MARKS, line=drawn.line, width=0.9), keep_clear=False)
    canvas.area([knob + np.array([(-0.8, 4.8), (2.2, 2.8), (-0.8, 1.2)])], Ink(MARKS, drawn.line))


EDGE = 4  # pt that stay free all round the field
MARKER = 7  # pt
CLOSEST = 2  # pt to the mm
DRIFT = 20  # pt: the farthest that a lone unit's centre moves on the page
SPOT = Rect(0, 0, 0, 0)


class NeededArea(NamedTuple):
    """This part of the table must be in the picture, with some points to spare across and down."""

    ground: Rect
    across: float = 0
    down: float = 0


def framing(frame: Rect) -> Transform:
    """Return a view with `frame` in its middle, for a picture in which nothing changes its size."""
    return view_at(min(CLOSEST, _fitting([NeededArea(frame)], frame.middle, FIELD.middle)), frame.middle, FIELD.middle)


class UnitView:
    """This view follows a lone unit as sliders change it. The unit grows until it fills the picture, and then stays so.

    `turns` says whether a slider sets its facing. The unit as it first is can then turn with no change of scale.
    """

    def __init__(self, first: Scene, turns: bool, aside: float) -> None:
        unit = first.pieces[0].unit
        self.origin, self.spot = unit.centre, Point(FIELD.middle.x + aside, FIELD.middle.y)
        # So many points stay free for labels, across and down.
        self.spare = (72, 38) if first.pieces[0].needs_room else (38, 31)
        areas = [NeededArea(_disc(unit.centre, _radius(unit)) if turns else around(unit.corners), *self.spare)]
        if first.marker:  # The marker must be able to go all the way round.
            areas.append(NeededArea(_disc(self.origin, math.dist(first.marker, self.origin)), MARKER, MARKER))
        self.closest = min(CLOSEST, self._fitting(areas, self.origin))
        if not turns:  # Leave the unit room to grow.
            self.closest = min(self.closest, 0.8 * self._fitting(areas[:1], self.origin))

    def of(self, scene: Scene) -> Transform:
        """Return the view of a scene.

        The centre's place on the page depends on its place on the table, never on the scale.
        """
        unit, *others = (piece.unit for piece in scene.pieces)
        x = self.spot.x + _eased((unit.centre.x - self.origin.x) * self.closest)
        y = self.spot.y + _eased((unit.centre.y - self.origin.y) * self.closest)
        rest = [*(NeededArea(around(other.corners), 24, 24) for other in others), *_spots(scene)]
        own = self._fitting([NeededArea(around(unit.corners), *self.spare)], unit.centre)
        return view_at(min(self.closest, own, _fitting(rest, unit.centre, Point(x, y))), unit.centre, Point(x, y))

    def _fitting(self, areas: list[NeededArea], centre: Point) -> float:
        """Return the largest scale that shows the areas wherever the centre may drift to as the unit grows."""
        x, y = self.spot
        return min(_fitting(areas, centre, Point(x + DRIFT, y - DRIFT)), _fitting(areas, centre, self.spot))


class TableView:
    """This view holds the table still while units move on it, and shrinks it smoothly as one of them reaches the edge.

    `movers` are the places among the pieces of those that can be moved or turned. A `room` must be on show too.
    """

    def __init__(self, first: Scene, movers: Collection[int], room: Rect | None) -> None:
        self.movers = movers
        is_a_pair = len(first.pieces) == 2 and not room
        self.home = first.pieces[0].unit.centre if is_a_pair else None  # The enemy can be dragged round this point.
        areas = list(self._needed_areas(first, room))
        self.origin = around([corner for area in areas for corner in area.ground.corners]).middle
        self.closest = min(CLOSEST if room else 1, 0.98 * _fitting(areas, self.origin, FIELD.middle))

    def of(self, scene: Scene, room: Rect | None) -> Transform:
        scale = min(self.closest, _fitting(self._needed_areas(scene, room), self.origin, FIELD.middle))
        return view_at(scale, self.origin, FIELD.middle)

    def _needed_areas(self, scene: Scene, room: Rect | None) -> Iterator[NeededArea]:
        units = [piece.unit for piece in scene.pieces]
        for index, unit in enumerate(units):
            yield from _room_to_turn(unit, unit.centre) if index in self.movers else [NeededArea(around(unit.corners))]
        if room:
            yield NeededArea(room)
        if self.home:  # the enemy must fit in each of the unit's arcs
            unit, enemy = units[:2]
            apart = max(unit.width, unit.depth) / 2 + INCH + enemy.depth / 2
            for corner in _disc(self.home, apart).corners[::2]:
                yield from _room_to_turn(enemy, corner)
        yield from _spots(scene)


def kept_in_view(view: Transform, point: Point, room: Unit | Rect = SPOT) -> Point:
    """Return the nearest place at which a rectangle stays in the picture, or a unit and its handle however it turns."""
    areas = _room_to_turn(room, Point(0, 0)) if isinstance(room, Unit) else [NeededArea(room, MARKER, MARKER)]
    # One more mm allows for a drag's rounding.
    across = max(area.ground.width / 2 + area.across / view.scale for area in areas) + 1
    down = max(area.ground.height / 2 + area.down / view.scale for area in areas) + 1
    left, bottom, right, top = view.rect_to_table(grown(FIELD, -EDGE))
    return Point(min(max(point.x, left + across), right - across), min(max(point.y, bottom + down), top - down))


def _room_to_turn(unit: Unit, at: Point) -> list[NeededArea]:
    handle = HANDLE_REACH + KNOB
    return [NeededArea(_disc(at, _radius(unit))), NeededArea(_disc(at, unit.depth / 2), handle, handle)]


def _spots(scene: Scene) -> list[NeededArea]:
    points = [scene.marker, *(note.at for note in scene.notes)]
    areas = [NeededArea(_disc(scene.locate(at), 0), MARKER, MARKER) for at in points if at]
    if scene.lines or scene.shapes or scene.terrain or any(each.stages[1:] for each in scene.rulings.values()):
        areas.append(NeededArea(ground(scene)))
    return areas


def _radius(unit: Unit) -> float:
    return unit.width / 2 if unit.base.is_round else math.hypot(unit.width, unit.depth) / 2


def _disc(at: Point, radius: float) -> Rect:
    return Rect.about(*at, 2 * radius, 2 * radius)


def _eased(shift: float) -> float:
    """Soften a shift on the page: a small one stays nearly as it is, and a large one never reaches DRIFT."""
    return shift / math.hypot(1, shift / DRIFT)


def _fitting(areas: Iterable[NeededArea], anchor: Point, spot: Point) -> float:
    """Return the largest scale that shows every area while `anchor` on the table lies at `spot` on the page."""
    field, scales = grown(FIELD, -EDGE), [math.inf]
    for box, across, down in areas:
        mm = anchor.x - box.left, box.right - anchor.x, anchor.y - box.bottom, box.top - anchor.y
        pt = spot.x - field.left, field.right - spot.x, spot.y - field.bottom, field.top - spot.y
        sides = zip(mm, pt, (across, across, down, down), strict=True)
        scales += [(room - spare) / needed for needed, room, spare in sides if needed > 0]
    return min(scales)


def view_at(scale: float, anchor: Point, spot: Point) -> Transform:
    """Return the view at a scale in which `anchor` on the table lies at `spot` on the page."""
    return Transform(scale, spot.x - scale * anchor.x, spot.y - scale * anchor.y)
