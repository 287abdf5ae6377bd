"""The explorer of base contact: an enemy that slides along one of the unit's sides, always touching."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..drawing.shapes import Transform, around, grown
from ..drawing.views import TableView
from ..i18n import N_, _
from ..rules.arcs import Arc, beyond
from ..rules.contact import Contact, contact
from ..rules.editions import rules_of
from ..rules.geometry import TOLERANCE, Point, clockwise
from ..rules.units import Unit
from . import grips, unit_sliders
from .activity import Grip, Moved, Nudged, Pointed
from .controls import Choice, Control, Slider
from .forming import Wish
from .table_play import RulingExplorer, scene_of

CONTROLS = ("slide", "side", "last_rank", "character", "edition")
SIDES = {
    Arc.FRONT: N_("front"),
    Arc.RIGHT_FLANK: N_("right flank"),
    Arc.REAR: N_("rear"),
    Arc.LEFT_FLANK: N_("left flank"),
}


class Side(NamedTuple):
    """One side of a unit's rectangle. Along it is clockwise, from the corner where it starts."""

    unit: Unit
    arc: Arc

    @property
    def bearing(self) -> float:
        return self.unit.facing + 90 * list(Arc).index(self.arc)

    @property
    def length(self) -> float:
        return self.unit.width if self.arc in (Arc.FRONT, Arc.REAR) else self.unit.depth

    def offsets(self, point: Point) -> tuple[float, float]:
        """How far along the side a point is, and how far out from it."""
        (cos, sin), start = clockwise(self.bearing), self.unit.corners[list(Arc).index(self.arc)]
        x, y = point.x - start.x, point.y - start.y
        return x * cos - y * sin, x * sin + y * cos

    def range_for(self, enemy: Unit) -> tuple[int, int]:
        """Of the enemy's nearer edge along the side: from corner to corner."""
        spare = enemy.width / 2 if enemy.base.is_round else 0
        return math.ceil(spare - enemy.width), math.floor(self.length - spare)

    def slide_of(self, enemy: Unit) -> int:
        least, most = self.range_for(enemy)
        return min(max(round(self.offsets(enemy.centre)[0] - enemy.width / 2), least), most)

    def touched_by(self, enemy: Unit, slide: int, edition: int) -> Unit:
        """The enemy facing this side, and moved in until it meets what the edition measures to."""
        least, most = self.range_for(enemy)
        along, half = min(max(slide, least), most) + enemy.width / 2, enemy.width / 2
        formation, outs = self.unit.formation, []
        for box in [formation.box] if rules_of(edition).measures_to_rectangle else formation.stands.values():
            alongs, heights = zip(*(self.offsets(self.unit.own_frame.to_table(at)) for at in box.corners), strict=True)
            aside = max(min(alongs) - along, along - max(alongs), 0)
            if aside <= half + TOLERANCE:
                outs.append(
                    max(heights) + (math.sqrt(max(half**2 - aside**2, 0)) if enemy.base.is_round else enemy.depth / 2)
                )
        (cos, sin), start = clockwise(self.bearing), self.unit.corners[list(Arc).index(self.arc)]
        out = max(outs)
        return enemy.placed((start.x + along * cos + out * sin, start.y - along * sin + out * cos), self.bearing + 180)


def side_of(ruling: Contact) -> Side:
    """The one that the enemy faces, or if it stands askew, the one that it is farthest beyond."""
    for side in (Side(ruling.unit, arc) for arc in Arc):
        faces_it = abs((side.bearing - ruling.other.facing) % 360 - 180) < 1e-6
        if faces_it and side.offsets(ruling.other.centre)[1] > side.offsets(ruling.unit.centre)[1] - side.length / 2:
            return side
    distances = beyond(ruling.unit.formation.box, ruling.unit.own_frame.to_own(ruling.other.centre))
    return Side(ruling.unit, max(distances, key=distances.__getitem__))


class ContactExplorer(RulingExplorer[Contact]):
    def __init__(self, ruling: Contact, names: Sequence[str]) -> None:
        super().__init__(ruling, names)
        enemy, corners = ruling.other, [*ruling.unit.corners, *ruling.other.corners]
        for side in [Side(ruling.unit, arc) for arc in Arc] if "side" in names else [side_of(ruling)]:
            corners += [at for slide in side.range_for(enemy) for at in side.touched_by(enemy, slide, 2).corners]
        self.view = TableView(scene_of(ruling), (), grown(around(corners), 4))

    def _wish(self, unit: Unit) -> Wish:
        return replace(
            Wish.of(unit, counts_models=False, keeps_centre=False), first=self.first.ruling.unit, centre=None
        )

    def own_controls(self, ruling: Contact) -> list[Control]:
        side = side_of(ruling)
        return [
            Slider("slide", _("Along the side, mm"), side.slide_of(ruling.other), *side.range_for(ruling.other)),
            Choice("side", _("Side"), str(side.arc), tuple((_(title), str(arc)) for arc, title in SIDES.items())),
            *unit_sliders.sliders(self._wish(ruling.unit), ("last_rank", "character")),
        ]

    def moved(self, ruling: Contact, event: Moved) -> Contact:
        side, edition = side_of(ruling), ruling.edition
        slide = side.slide_of(ruling.other)
        match event.control:
            case "slide":
                slide = int(event.value)
            case "side":
                side = Side(ruling.unit, Arc(str(event.value)))
            case "edition":
                edition = int(event.value)
            case name:  # the block stays where it is
                formed = unit_sliders.moved(self._wish(ruling.unit), name, event.value).unit
                side = side._replace(unit=formed.placed(ruling.unit.own_frame.to_table(formed.formation.box.middle)))
        return contact(side.unit, side.touched_by(ruling.other, slide, edition), edition)

    def grips(self, ruling: Contact, view: Transform) -> Iterator[Grip]:
        yield grips.body("enemy", ruling.other, view)._replace(moves=("slide",))

    def gripped(self, ruling: Contact, event: Pointed | Nudged) -> Contact:
        along, _out = side_of(ruling).offsets(grips.aim(event, ruling.other.centre))
        return self.moved(ruling, Moved("slide", round(along - ruling.other.width / 2)))
