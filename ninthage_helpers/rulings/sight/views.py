"""Where each model looks from, and which lines the same things stop. A line of sight and the light both use this."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import shapely

from ...rules import TOLERANCE, Arc, Model, OwnRect, Unit, arcs, rules_of
from ..extents import Extent, Thing, as_polygon, is_a_hill, shrunk
from ..terrain import Terrain
from .hills import stands_in
from .lines import GRAZE
from .statures import Ends, Part, Stature, as_a_whole, blocking_parts, parts_of, statures_of

if TYPE_CHECKING:
    from ..table import Table


class Eye(NamedTuple):
    """Models with the same eye see alike."""

    box: OwnRect  # The model looks from the front edge of this base.
    stature: Stature


class View(NamedTuple):
    """A view groups the lines from some bases to one aim, all of which the same walls stop."""

    boxes: tuple[OwnRect, ...]
    walls: tuple[Extent, ...]
    aim: Extent
    ends: Ends  # These are the lowest two ends for which the view holds.


class Lookout(NamedTuple):
    """A model sees along any free line from a point of `edge` that ends in `arc`."""

    edge: shapely.LineString
    arc: shapely.Polygon


def eyes_of(unit: Unit, table: "Table") -> dict[Model, Eye]:
    """Return each model's eye. In the 1st and 3rd editions a rear rank looks from the front of its file."""
    boxes, statures, depth = unit.formation.stands, statures_of(unit, table), unit.formation.base.depth
    if not rules_of(table.edition).rear_ranks_look_from_their_place:
        boxes = {model: OwnRect(box.left, -depth, box.right, 0) if box.front else box for model, box in boxes.items()}
    return {model: Eye(box, statures[model]) for model, box in boxes.items()}


def to_be_seen(target: Unit, table: "Table", to_a_model: bool = False) -> list[Part]:
    """List what can be seen of a unit: its models, and the rectangle if the edition counts that."""
    models = parts_of(target, table)
    if to_a_model or not rules_of(table.edition).measures_to_rectangle:
        return [*models]
    whole = as_a_whole(target, table)
    return [whole, *(part for part in models if part.stature != whole.stature)]


def views(
    table: "Table", unit: Unit, eyes: Iterable[Eye], things: Sequence[Thing], aims: Sequence[Part], whole: Extent
) -> Iterator[View]:
    """Group the lines from some eyes to some aims by what stops them. The aims together make up the `whole`."""
    boxes_by_stature: dict[Stature, list[OwnRect]] = {}
    for box, stature in dict.fromkeys(eyes):
        boxes_by_stature.setdefault(stature, []).append(box)
    hills = [each for each in things if isinstance(each, Terrain) and is_a_hill(each)]
    rest = [each for each in things if not is_a_hill(each)]
    found: list[View] = []
    for stature, boxes in sorted(boxes_by_stature.items()):
        own = []
        for aim in aims:
            ends = stature, aim.stature
            walls = tuple(part.ground for each in rest for part in blocking_parts(each, ends, table))
            own.append(View(tuple(boxes), walls, aim.ground, ends))
        if all(each.walls == own[0].walls for each in own[1:]):
            own = [own[0]._replace(aim=whole, ends=min(each.ends for each in own))]
        found = _merged(found, own)
    for view in found:
        yield from _past_hills(unit, view, hills)


def _merged(earlier: list[View], later: list[View]) -> list[View]:
    """Add some views to others, and join those that differ only in their bases."""
    found = [*earlier]
    for view in later:
        same = next((n for n, each in enumerate(earlier) if (each.walls, each.aim) == (view.walls, view.aim)), None)
        if same is None:
            found.append(view)
        else:
            found[same] = found[same]._replace(boxes=tuple(dict.fromkeys(found[same].boxes + view.boxes)))
    return found


def _past_hills(unit: Unit, view: View, hills: Sequence[Terrain]) -> Iterator[View]:
    """Divide a view by the hills that stop its lines. A hill stops a line through it, but not one out of or into it."""
    ahead: dict[tuple[Terrain, ...], list[OwnRect]] = {}
    for box in view.boxes:
        ahead.setdefault(tuple(hill for hill in hills if not stands_in(unit, box, hill)), []).append(box)
    for theirs, boxes in ahead.items():
        yield view._replace(boxes=tuple(boxes), walls=view.walls + _outlines(theirs))
        for hill in theirs:
            top = shapely.intersection(as_polygon(view.aim), shrunk(hill.outline, GRAZE))  # To touch is not to be on.
            if shapely.area(top):
                walls = view.walls + _outlines(each for each in theirs if each is not hill)
                yield View(tuple(boxes), walls, Extent(top, 0), view.ends)


def _outlines(hills: Iterable[Terrain]) -> tuple[Extent, ...]:
    return tuple(Extent(each.outline, 0) for each in hills)


def lookout(unit: Unit, box: OwnRect, reach: float) -> Lookout:
    arc = front_arc(unit, box, reach)
    if box.front:  # in a rear rank, only what is in the unit's own front arc counts
        arc = shapely.convex_hull(arc.intersection(front_arc(unit, unit.formation.box, reach)))  # type: ignore[assignment]
    return Lookout(shapely.LineString([unit.own_frame.to_table(at) for at in box.corners[:2]]), arc)


def front_arc(unit: Unit, box: OwnRect, reach: float) -> shapely.Polygon:
    """Return the front arc of a unit's rectangle or of one base, widened by a tolerance so that touching its line
    counts.
    """
    wider = OwnRect(box.left - TOLERANCE, box.rear, box.right + TOLERANCE, box.front - TOLERANCE)
    return shapely.Polygon([unit.own_frame.to_table(at) for at in arcs.outline(wider, Arc.FRONT, reach - box.front)])
