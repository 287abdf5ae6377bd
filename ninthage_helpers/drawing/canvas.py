"""One panel being drawn: it collects shapes, then finds each label a spot that is clear of everything else."""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress, islice
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from ..rules import Rect
from . import fonts
from .shapes import XY, InkedPath, Label, Points, Polyline, Transform, around, compound, curve, grid_over, grown
from .style import BLACK, LINES, MARKS, WHITE, Ink, Style

Taken = shapely.Geometry | NDArray[np.object_]  # shapely's type hints give one shape this type.
Wrapped = tuple[str, ...]
Spot = tuple[XY, XY, float]  # a point, a direction of length 1 (or none, to sit on the point), a gap
CLEARANCE = 1.5  # pt between a label and anything else
PLAINLY_NEARER = 0.4  # A name stands so many em nearer to its own unit than to any other.
NEAR = 0.8  # A bystander's name stands within so many em of its unit, or is left out.
FAR = 1.5  # Among several units, a name that stands more em than this from its own is joined to it by a line.
HOPELESS = 10  # with this many labels crowded, searching on for the rest only costs time
POINTER_STRIKES = 0.5  # A spot whose only fault is that its pointer crosses a label counts as so many clashes.
OFF_ITS_SPOT = 1000  # A spot that was slid back onto the page counts as so many clashes, so it is a last resort.
OVER_EVIDENCE = 100  # A needed label that hides a ruling's evidence counts as so many clashes more.
OVER_WORDS = 2 * OFF_ITS_SPOT  # To hide another label is worse than any other spot on the page.
COMPASS = [(math.sin(math.radians(a)), math.cos(math.radians(a))) for a in (45, 315, 135, 225, 90, 270, 0, 180)]


@dataclass
class PendingLabel:
    """A pending label is yet to be placed, and lists the spots that it would like, best first."""

    text: str
    spots: Iterable[Spot]
    turn: float = 1  # a lower turn picks its spot earlier
    colour: str = BLACK
    bold: bool = False
    size: float = 1  # This multiplies the style's font size.
    wrap: float = 7.5  # Lines break at about so many em.
    over_bases: bool = False
    points_at: XY | None = None  # joined to the label by a line when the two are apart
    macro: str = ""
    # If the label names a line or an area, it needs no pointer while it is near that.
    along: shapely.Geometry | None = None
    stands_on: shapely.Geometry | None = None  # This is the only ground that the label may lie on.
    # The label must stand nearer to this unit than to any other, or else gets a pointer to it.
    names: shapely.Geometry | None = None
    upright: bool = False  # reads from the bottom up
    is_letter: bool = False  # The label is a unit's letter.
    gives_way: bool = False  # it is left out if a later label has nowhere to go but over it
    is_optional: bool = False  # This name is left out unless it plainly stands by its own unit.
    is_needed: bool = False  # The label is never left out, since it gives a ruling's reason or the key to its colours.
    is_backed: bool = False  # The label has a white patch behind it wherever it stands.
    part: str = ""


class Canvas:
    """A canvas takes places in the page's points, with y running up. Only `region` takes mm on the table.

    What runs past its box is cut off, unless it is a label or was passed to `keep_clear`.
    """

    def __init__(self, box: Rect, view: Transform, style: Style, upright: bool = False) -> None:
        self.upright = upright  # labels to either side of a unit stand on end
        self.box, self.view, self.style = box, view, style
        self.em = style.font_size
        self.shapes: list[InkedPath] = []
        self.labels: list[Label] = []
        self.crowded = 0  # labels that found no clear spot
        self.is_endless = False  # it is drawn on only to find how much room the panel needs
        self.only_clear = False  # A label with no clear spot is left out, and does not take the least bad one.
        self.needed: list[XY] = []  # points that the panel must not cut off
        self.units: list[shapely.Geometry] = []  # the ground of each that has been drawn
        self.patterns: list[shapely.Geometry] = []  # A label on any of this ground needs a white patch.
        self.tinted: list[Taken] = []  # A white patch must not hide this ground, such as a band or a shadow.
        self.symbols: list[Points] = []  # The notes' symbols stand at these points.
        self.banded: list[int] = []  # the id of each obstacle that has its bands already
        self._pending_labels: list[PendingLabel] = []
        self._ground: list[Taken] = []  # where only a label that may lie over bases can go
        self._taken: list[Taken] = []  # where no label can go
        self._part = ""

    def copy(self) -> "Canvas":
        """Return a canvas that has all that this one has, to be drawn on further."""
        other = copy.copy(self)
        vars(other).update({name: each[:] for name, each in vars(self).items() if isinstance(each, list)})
        return other

    @contextmanager
    def drawing(self, part: str) -> Iterator[None]:
        """Within the block, mark every shape and label as belonging to one part of the drawing, which a finger may
        carry.
        """
        self._part = part
        yield
        self._part = ""

    def area(self, polygons: Iterable[Polyline], ink: Ink) -> None:
        self.shapes.append(InkedPath(compound(polygons, closed=True), ink, self._part))

    def region(self, ground: shapely.Geometry, ink: Ink) -> list[Points]:
        """Draw any ground of the table, even with holes or in parts, and return its outlines on the page."""
        parts = [part for part in shapely.get_parts(ground) if isinstance(part, shapely.Polygon) and not part.is_empty]
        rings = shapely.get_rings(shapely.orient_polygons(np.array(parts, dtype=object)))
        points = self.view.to_page(shapely.get_coordinates(rings))
        outlines = np.split(points, np.cumsum(shapely.get_num_coordinates(rings)))[:-1]
        self.area(outlines, ink)
        return outlines

    def lines(self, lines: Sequence[Polyline], ink: Ink, keep_clear: bool = True) -> None:
        self.shapes.append(InkedPath(compound(lines, closed=False), ink, self._part))
        for line in lines if keep_clear else ():
            self.keep_off(line)

    def keep_off(self, line: Polyline) -> None:
        self._taken.append(shapely.linestrings(np.asarray(line)))

    def dot(self, at: Points, colour: str, radius: float = 0.3) -> None:
        self.mark(curve(at, radius * self.em), Ink(MARKS, colour, WHITE, 0.6))

    def ring(self, at: Points, radius: float, colour: str, width: float = 0.9) -> None:
        self.mark(curve(at, radius), Ink(MARKS, WHITE, colour, width))

    def mark(self, outline: Polyline, ink: Ink) -> None:
        """Draw a polygon that no label may cover."""
        self.area([outline], ink)
        self.keep_clear(outline)

    def keep_clear(self, polygon: Polyline, ground: bool = False) -> None:
        (self._ground if ground else self._taken).append(shapely.polygons(np.asarray(polygon)))
        self.needed += around(polygon).corners[::2]

    def clipped(self, shape: shapely.geometry.base.BaseGeometry) -> list[Points]:
        """Return the part of a convex polygon or a straight line that lies in the panel, as a list of one outline or
        none.
        """
        part = shapely.clip_by_rect(shape, *self.box)
        return [] if part.is_empty else [shapely.get_coordinates(part)]

    def shows(self, shape: shapely.geometry.base.BaseGeometry) -> bool:
        """Tell whether enough of a shape, given in points, is in the panel for a label to be seen to belong to it."""
        return self.is_endless or shapely.clip_by_rect(shape, *self.box).area >= min(shape.area / 2, 4 * self.em**2)

    def reach(self, start: XY) -> float:
        """Return a length in mm that is enough for any line from `start` on the page to leave the panel."""
        return max(math.dist(start, corner) for corner in self.box.corners) / self.view.scale

    def measure(self, text: str, wrap: float, size: float = 1, bold: bool = False) -> tuple[Wrapped, float, float]:
        lines = fonts.wrap(text, self.style.font, bold, wrap)
        width = max((fonts.width(line, self.style.font, bold) for line in lines), default=0)
        return lines, width * self._points(size), len(lines) * fonts.LEADING * self._points(size)

    def _points(self, size: float) -> float:
        return max(size, self.style.SMALLEST) * self.em

    def write(self, text: str, x: float, y: float, wrap: float = 99, size: float = 1, **look: Any) -> Rect:
        """Write a label centred on a fixed point, and return the rectangle that it takes. `look` is as for `Label`."""
        lines, width, height = self.measure(text, wrap, size, look.get("bold", False))
        box = Rect.about(x, y, width, height)
        self.labels.append(Label(lines, box, self._points(size), part=self._part, **look))
        self.keep_clear(box.corners)
        return box

    def add_label(self, text: str, spots: Iterable[Spot], *rest: Any, **look: Any) -> PendingLabel:
        """Ask for a label at the best of some spots. The other arguments are those of `PendingLabel`."""
        pending = PendingLabel(text, spots, *rest, **look)
        pending.part = self._part
        self._pending_labels.append(pending)
        return pending

    def beside(self, point: XY, gaps: Iterable[float], ways: Sequence[XY] = COMPASS) -> list[Spot]:
        """List spots round a point, nearest first. Gaps are in em."""
        return [(point, direction, gap * self.em) for gap in gaps for direction in ways]

    def place_labels(self) -> None:
        giving_way: list[Rect] = []
        for pending in sorted(self._pending_labels, key=lambda pending: pending.turn):
            lines, *size = self.measure(pending.text, pending.wrap, pending.size, pending.bold)
            if not lines or (self.is_endless and self.crowded > HOPELESS):
                continue
            width, height = reversed(size) if pending.upright else size
            box, is_clear = self._find_spot(pending, width / 2, height / 2)
            if pending.is_optional and (not is_clear or self._pointer_to(box, pending) is not None):
                continue
            self.crowded += not is_clear
            if is_clear or not self.only_clear or pending.is_needed:
                covered = [each for each in giving_way if shapely.box(*box).intersects(shapely.box(*each))]
                self.labels[:] = [label for label in self.labels if label.box not in covered]
                giving_way += [box] if pending.gives_way else []
                pending.is_backed |= self.only_clear and not is_clear
                self._put(pending, lines, box)
        self._pending_labels.clear()

    def _put(self, pending: PendingLabel, lines: Wrapped, box: Rect) -> None:
        outline = shapely.box(*box)
        is_on_bases = pending.over_bases and any(outline.intersects(each) for each in self._ground)
        backed = pending.is_backed or is_on_bases or self._is_on_terrain(box)
        label = Label(lines, box, self._points(pending.size), pending.colour, pending.bold, backed, pending.macro)
        self.labels.append(label._replace(upright=pending.upright, is_letter=pending.is_letter, part=pending.part))
        self._taken.append(outline)
        self.needed += box.corners[::2]
        if (target := self._pointer_to(box, pending)) is not None:
            self._lead(box, target, pending.colour)

    def _pointer_to(self, box: Rect, pending: PendingLabel) -> XY | None:
        """Return the point that a label in this box must be joined to, or None if it plainly stands by its thing."""
        if pending.along is not None and shapely.dwithin(pending.along, shapely.box(*box), 1.3 * self.em):
            return None
        if pending.points_at is None and pending.names and (self._is_on_terrain(box) or self._strays(box, pending)):
            return np.asarray(shapely.get_coordinates(shapely.centroid(pending.names))[0])
        return pending.points_at

    def _find_spot(self, pending: PendingLabel, half_width: float, half_height: float) -> tuple[Rect, bool]:
        ground = np.array(self._ground, dtype=object)
        if pending.stands_on:
            ground = ground[~shapely.within(ground, shapely.buffer(pending.stands_on, 0.01))]
        elif pending.over_bases:
            ground = ground[:0]
        obstacles = np.concatenate([np.array(self._taken + self.tinted * pending.is_backed, dtype=object), ground])
        limit = grown(self.box, -CLEARANCE)
        # A needed label with no room must leave the evidence on show. It had better hide a line or a bystander.
        spots, words = pending.spots, [shapely.box(*label.box) for label in self.labels if pending.is_needed]
        evidence = np.array([*words, *self.tinted, pending.along] if pending.is_needed else [], dtype=object)
        if pending.points_at is not None and not self.is_endless:  # It is better far off than over another.
            search = partial(self._clear_spots, pending.points_at, half_width, half_height)
            spots = chain(spots, search(obstacles), search(evidence) if pending.is_needed else ())
        clashes: dict[Rect, float] = {}
        is_beside_a_unit, on_terrain = pending.names and not pending.stands_on, []
        for (x, y), (dx, dy), gap in islice(spots, 1 if self.crowded > HOPELESS else None):
            away = gap + abs(dx) * half_width + abs(dy) * half_height
            x, y = x + dx * away, y + dy * away
            box = Rect(x - half_width, y - half_height, x + half_width, y + half_height)
            if not limit.holds(box):
                clashes[box] = math.inf
                continue
            clashes[box] = shapely.intersects(obstacles, shapely.box(*grown(box, CLEARANCE))).sum()
            if not clashes[box] and self._leader_strikes_a_label(box, pending):
                clashes[box] = POINTER_STRIKES
            if not clashes[box] and not self._strays(box, pending):
                if is_beside_a_unit and gap < FAR * self.em and self._is_on_terrain(box):
                    on_terrain.append(box)  # It would pass for the terrain's name, so try the other near spots first.
                else:
                    return (on_terrain[0] if on_terrain and gap > FAR * self.em else box), True
        if clear := [box for box, count in clashes.items() if not count]:
            return next((box for box in clear if not self._strays(box, pending, margin=0)), clear[0]), True
        for box in [box for box, count in clashes.items() if count == math.inf]:  # off the page: slide it back on
            x = min(max(box.middle.x, limit.left + half_width), limit.right - half_width)
            y = min(max(box.middle.y, limit.bottom + half_height), limit.top - half_height)
            slid = Rect(x - half_width, y - half_height, x + half_width, y + half_height)
            # A spot that has moved no farther is still in the same arc.
            is_near = abs(x - box.middle.x) < half_width and abs(y - box.middle.y) < half_height
            count = shapely.intersects(obstacles, shapely.box(*grown(slid, CLEARANCE))).sum()
            if is_near and not count:
                return slid, True
            clashes[slid] = OFF_ITS_SPOT + count if is_near else math.inf
        cost = [OVER_WORDS] * len(words) + [OVER_EVIDENCE] * (len(evidence) - len(words))
        best = min(clashes, key=lambda box: clashes[box] + shapely.intersects(evidence, shapely.box(*box)) @ cost)
        return best, self.only_clear and not pending.is_optional and clashes[best] == POINTER_STRIKES

    def _clear_spots(self, near: XY, half_width: float, half_height: float, obstacles: Taken) -> Iterator[Spot]:
        """Search the whole panel for room for a label, and yield the spots that are nearest to a point."""
        half = np.array([half_width, half_height]) + CLEARANCE
        middles = grid_over(Rect(*(self.box[:2] + half), *(self.box[2:] - half)), 0.8 * self.em)
        taken = shapely.STRtree(shapely.box(*(middles - half).T, *(middles + half).T)).query(obstacles, "intersects")[1]
        for at in sorted(np.delete(middles, taken, axis=0).tolist(), key=partial(math.dist, near))[:40]:
            yield at, (0, 0), 0

    def _is_on_terrain(self, box: Rect) -> bool:
        return any(shapely.intersects(each, shapely.box(*box)) for each in self.patterns)

    def _leader_strikes_a_label(self, box: Rect, pending: PendingLabel) -> bool:
        if not self.labels or (target := self._pointer_to(box, pending)) is None:
            return False
        others = shapely.box(*np.array([label.box for label in self.labels]).T)
        return bool(shapely.crosses(shapely.shortest_line(shapely.box(*box), shapely.Point(target)), others).any())

    def _strays(self, box: Rect, pending: PendingLabel, margin: float = PLAINLY_NEARER) -> bool:
        """Tell whether a name is far from its unit, or is not nearer to it than to any other by `margin` em."""
        if pending.names is None:
            return False
        label = shapely.box(*box)
        gap = shapely.distance(pending.names, label)
        near = compress(self.units, shapely.dwithin(self.units, label, gap + margin * self.em))
        is_by_another = gap > 0 and any(not shapely.covers(pending.names, shapely.centroid(each)) for each in near)
        return bool(is_by_another or (len(self.units) > 2 and gap > (NEAR if pending.is_optional else FAR) * self.em))

    def _lead(self, box: Rect, target: XY, colour: str) -> None:
        x, y = target
        left, bottom, right, top = grown(box, 1)
        nearest = (min(max(x, left), right), min(max(y, bottom), top))
        if math.dist(nearest, target) > 0.9 * self.em:
            self.lines([[nearest, (x, y)]], Ink(LINES, line=colour, width=0.6, dashes=(1, 1)))
