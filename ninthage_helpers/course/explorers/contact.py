"""Exploring base contact: an enemy that slides along one of the unit's sides, always touching."""

from collections.abc import Iterable, Iterator, Sequence

from ...drawing.shapes import Rect, Transform, around, grown
from ...errors import InputError
from ...figures.scene import Scene
from ...i18n import N_, _
from ...rules.arcs import Arc, beyond
from ...rules.sides import Side
from ..activity import Grip, Pointed
from ..controls import Choice, Row, Slider, Value
from .dragging import DragUnit
from .explorer import Setup
from .subject import Subject

SIDES = {
    Arc.FRONT: N_("front"),
    Arc.RIGHT_FLANK: N_("right flank"),
    Arc.REAR: N_("rear"),
    Arc.LEFT_FLANK: N_("left flank"),
}


class Touching(Subject):
    def __init__(self, scene: Scene, controls: str | Iterable[str] | None) -> None:
        if scene.pieces[0].unit.base.is_round:
            raise InputError(_("A round base has no side to slide along. Give it second: contact(unit, round_one)."))
        super().__init__(scene, controls)

    def own(self) -> Sequence[str]:
        return "slide", "side"

    def usual(self) -> Sequence[str]:
        return *self.own(), "edition"

    def room(self, state: Setup) -> Rect:
        """For the enemy at each corner of each side that it can go to."""
        unit, enemy = state.unit(0), state.unit(1)
        corners = [*unit.corners, *enemy.corners]
        for side in [Side(unit, arc) for arc in Arc] if "side" in self.names else [_side(state)]:
            spare = enemy.width / 2 if enemy.base.is_round else enemy.width
            corners += [side.at(along, enemy.depth) for along in (-spare, side.length + spare)]
        return grown(around(corners), 4)

    def rows(self, state: Setup) -> Iterator[Row]:
        side, enemy = _side(state), state.unit(1)
        yield Slider("slide", _("Along the side, mm"), side.slide_of(enemy), *side.range_for(enemy))
        yield Choice("side", _("Side"), str(side.arc), tuple((_(title), str(arc)) for arc, title in SIDES.items()))

    def moved(self, state: Setup, control: str, value: Value) -> Setup:
        side = _side(state)
        if control == "slide":
            return _touching(state, side.arc, int(value))
        return _touching(state, Arc(str(value)), side.slide_of(state.unit(1)))

    def kept(self, before: Setup, after: Setup) -> Setup:
        """The block stays where it is, and the enemy stays against it."""
        side, unit = _side(before), after.unit(0)
        if unit.formation != before.unit(0).formation:
            after = after.with_placed(0, unit.placed(before.unit(0).own_frame.to_table(unit.formation.box.middle)))
        return _touching(after, side.arc, side.slide_of(before.unit(1)))

    def grips(self, state: Setup, view: Transform) -> Iterator[Grip]:
        for grip in DragUnit("enemy", 1, ("slide",)).grips(state, view):
            yield grip._replace(act=self._slid)

    def _slid(self, state: Setup, event: Pointed) -> Setup:
        along, _out = _side(state).offsets(event.at)
        return self.moved(state, "slide", round(along - state.unit(1).width / 2))


def _touching(state: Setup, arc: Arc, slide: int) -> Setup:
    return state.with_placed(1, Side(state.unit(0), arc).touched_by(state.unit(1), slide, state.scene.edition))


def _side(state: Setup) -> Side:
    """The one that the enemy faces, or if it stands askew, the one that it is farthest beyond."""
    unit, enemy = state.unit(0), state.unit(1)
    for side in (Side(unit, arc) for arc in Arc):
        faces_it = abs((side.bearing - enemy.facing) % 360 - 180) < 1e-6
        if faces_it and side.offsets(enemy.centre)[1] > side.offsets(unit.centre)[1] - side.length / 2:
            return side
    distances = beyond(unit.formation.box, unit.own_frame.to_own(enemy.centre))
    return Side(unit, max(distances, key=distances.__getitem__))
