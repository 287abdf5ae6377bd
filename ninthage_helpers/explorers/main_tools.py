"""The main tool of an explorer, which picks its controls and the part of the table on show.

A kind of ruling with controls of its own has a subclass here. That of a move is in move.py.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..activity import Grip, Pointed
from ..controls import Choice, Row, Slider, Value, chosen_controls
from ..drawing import Transform, around, ground, grown
from ..errors import InputError
from ..i18n import N_, _
from ..keywords import Names
from ..rules import SCALE, USUAL_HEIGHTS, Arc, Rect, beyond, by_arc, checked_height, on_the_scale
from ..rulings import Charge, Side
from ..scenes import Scene
from ..words import KIND_TITLES, troops_of
from .dragging import DragUnit, Handle
from .explorer import ExplorerState, Tool
from .small_tools import MARKER_SLIDERS
from .unit_sliders import BOTH, SLIDERS, for_every_character

FORMATION = ("ranks", "files", "last_rank", "base", "character", "place", "facing")
GROUPS = {group: tuple(prefix + name for name in (*FORMATION, "x", "y")) for _index, group, prefix in BOTH}
COMMON = ("layers", *MARKER_SLIDERS, *SLIDERS, "full_rank", "edition", "gaps", "guess", "ghost", "save", *GROUPS)


class MainTool(Tool[ExplorerState]):
    """Each explorer has one main tool, which goes by the kind of ruling that it shows."""

    own: Sequence[str] = ()  # This names the controls that the tool itself provides.

    def __init__(self, scene: Scene, controls: Names | None) -> None:
        self.scene = scene
        asked = chosen_controls(controls, self.usual(), (*self.own, *COMMON))
        names = [name for word in asked for name in GROUPS.get(word, [word])]
        self.names = for_every_character(names, [piece.unit for piece in scene.pieces])
        if not scene.marker and set(self.names) & set(MARKER_SLIDERS):
            raise InputError(_("The marker's sliders need a marker. Add one, such as marker=(50, 80)."))
        if len(scene.pieces) < 2 and any(SLIDERS[name][0] for name in self.names if name in SLIDERS):
            raise InputError(_("The enemy's sliders need an enemy. Give two units: explore(unit, enemy)."))

    def usual(self) -> Sequence[str]:
        """Name the controls that are on show if none are asked for."""
        return *self.own, "edition"

    def room(self, state: ExplorerState) -> Rect | None:
        """Return the part of the table that must be on show in a state, or None if the picture follows the units."""
        return None


class UnitsTool(MainTool):
    """This main tool explores units as they stand."""

    def usual(self) -> Sequence[str]:
        names = ("facing", "enemy_facing", "enemy_x", "enemy_y") if len(self.scene.pieces) > 1 else FORMATION
        return (*names, *(MARKER_SLIDERS if self.scene.marker else ()), "edition")


class PairTool(MainTool):
    """This main tool explores a question about two units, both of which can be dragged."""

    SPARE = 30  # mm of table on show round them

    def room(self, state: ExplorerState) -> Rect:
        return grown(ground(self.scene), self.SPARE)

    def grips(self, state: ExplorerState, view: Transform) -> Iterator[Grip]:
        for index, name, prefix in BOTH:
            if f"{prefix}x" not in self.names:  # A unit with that slider has a grip already.
                yield from DragUnit(name, index).grips(state, view)
            if f"{prefix}facing" in self.names and not {"x", "enemy_x"} & set(self.names):
                yield from Handle(f"{name}_handle", index, f"{prefix}facing").grips(state, view)


HEIGHTS = {  # each control's piece, and its title
    "height": (0, N_("Your unit's height")),
    "other_height": (2, N_("The blue unit's height")),
    "enemy_height": (1, N_("The enemy's height")),
}


class SightTool(MainTool):
    def __init__(self, scene: Scene, controls: Names | None) -> None:
        self.own = [*HEIGHTS] if len(scene.pieces) > 2 else []  # Heights matter only where a third unit could block.
        super().__init__(scene, controls)

    def usual(self) -> Sequence[str]:
        return super().usual() if self.own else []

    def room(self, state: ExplorerState) -> Rect:
        """Leave room round the scene, and for a round base, which looks all round, room for the target behind each
        blocker.
        """
        box, unit, enemy = ground(self.scene), *(piece.unit for piece in self.scene.pieces[:2])
        if not unit.base.is_round:
            return grown(box, 25)
        blockers = ground(replace(self.scene, pieces=(self.scene.pieces[0], *self.scene.pieces[2:]), questions=()))
        return around([*grown(box, 25).corners, *grown(blockers, 12 + math.hypot(enemy.width, enemy.depth)).corners])

    def rows(self, state: ExplorerState) -> Iterator[Row]:
        """Offer the usual heights, and any other that a unit began with."""
        offered = {*USUAL_HEIGHTS, *(on_the_scale(piece.unit.height) for piece in self.scene.pieces[:3])}
        options = tuple((troops_of(each), USUAL_HEIGHTS.get(each, each)) for each in SCALE if each in offered)
        for name in self.own:
            index, title = HEIGHTS[name]
            height = on_the_scale(state.unit(index).height)
            yield Choice(name, _(title), USUAL_HEIGHTS.get(height, height), options)

    def moved(self, state: ExplorerState, control: str, value: Value) -> ExplorerState:
        index, _title = HEIGHTS[control]
        first = replace(state.requests[index].first, height=on_the_scale(checked_height(value)))
        return state.with_request(index, replace(state.requests[index], first=first))

    def grips(self, state: ExplorerState, view: Transform) -> Iterable[Grip]:
        return () if "enemy_x" in self.names else DragUnit("enemy", 1).grips(state, view)


SIDES = by_arc(N_("front"), N_("right flank"), N_("rear"), N_("left flank"))


class ContactTool(MainTool):
    own = "slide", "side"

    def __init__(self, scene: Scene, controls: Names | None) -> None:
        if scene.pieces[0].unit.base.is_round:
            raise InputError(_("A round base has no side to slide along. Give it second: contact(unit, round_one)."))
        super().__init__(scene, controls)

    def room(self, state: ExplorerState) -> Rect:
        """Leave room for the enemy at each corner of each side that it can go to."""
        unit, enemy = state.unit(0), state.unit(1)
        corners = [*unit.corners, *enemy.corners]
        for side in [Side(unit, arc) for arc in Arc] if "side" in self.names else [_side(state)]:
            spare = enemy.width / 2 if enemy.base.is_round else enemy.width
            corners += [side.at(along, enemy.depth) for along in (-spare, side.length + spare)]
        return grown(around(corners), 4)

    def rows(self, state: ExplorerState) -> Iterator[Row]:
        side, enemy = _side(state), state.unit(1)
        yield Slider("slide", _("Along the side, mm"), side.slide_of(enemy), *side.range_for(enemy))
        yield Choice("side", _("Side"), str(side.arc), tuple((_(title), str(arc)) for arc, title in SIDES.items()))

    def moved(self, state: ExplorerState, control: str, value: Value) -> ExplorerState:
        side = _side(state)
        if control == "slide":
            return _touching(state, side.arc, int(value))
        return _touching(state, Arc(str(value)), side.slide_of(state.unit(1)))

    def adjusted(self, before: ExplorerState, after: ExplorerState) -> ExplorerState:
        """Keep the block where it is when its formation changes, and keep the enemy against it."""
        side, unit = _side(before), after.unit(0)
        if unit.formation != before.unit(0).formation:
            after = after.with_placed(0, unit.placed(before.unit(0).own_frame.to_table(unit.formation.box.middle)))
        return _touching(after, side.arc, side.slide_of(before.unit(1)))

    def grips(self, state: ExplorerState, view: Transform) -> Iterator[Grip]:
        for grip in DragUnit("enemy", 1, ("slide",)).grips(state, view):
            yield grip._replace(act=self._slid)

    def _slid(self, state: ExplorerState, event: Pointed) -> ExplorerState:
        along, _out = _side(state).offsets(event.at)
        return self.moved(state, "slide", round(along - state.unit(1).width / 2))


def _touching(state: ExplorerState, arc: Arc, slide: int) -> ExplorerState:
    return state.with_placed(1, Side(state.unit(0), arc).touched_by(state.unit(1), slide, state.scene.edition))


def _side(state: ExplorerState) -> Side:
    """Return the side that the enemy faces, or if it stands askew, the one that it is farthest beyond."""
    unit, enemy = state.unit(0), state.unit(1)
    for side in (Side(unit, arc) for arc in Arc):
        faces_it = abs((side.bearing - enemy.facing) % 360 - 180) < 1e-6
        if faces_it and side.offsets(enemy.centre)[1] > side.offsets(unit.centre)[1] - side.length / 2:
            return side
    distances = beyond(unit.formation.box, unit.own_frame.to_own(enemy.centre))
    return Side(unit, max(distances, key=distances.__getitem__))


class CoverTool(PairTool):
    SPARE = 6

    def __init__(self, scene: Scene, controls: Names | None) -> None:
        self.own = ["kind"] if scene.terrain else []
        super().__init__(scene, controls)

    def rows(self, state: ExplorerState) -> Iterator[Row]:
        for terrain_piece in state.scene.terrain[:1]:
            options = tuple((_(title), kind) for kind, title in KIND_TITLES.items())
            yield Choice("kind", _("Kind of terrain"), terrain_piece.terrain.kind, options)

    def moved(self, state: ExplorerState, control: str, value: Value) -> ExplorerState:
        terrain = replace(state.scene.terrain[0].terrain, kind=str(value))
        return replace(state, scene=state.scene.with_terrain(0, terrain=terrain))


# The enemy can be dragged farther off than it starts by so many mm, or by this share of its distance if that is more.
FARTHER, FARTHER_SHARE = 130, 0.6


class ChargeTool(PairTool):
    own = "speed", "swift"

    def usual(self) -> Sequence[str]:
        return *super().usual(), "enemy_facing"

    def room(self, state: ExplorerState) -> Rect:
        """Leave room for the enemy to be dragged some inches farther off."""
        box, (start, end) = super().room(state), (piece.unit.centre for piece in self.scene.pieces[:2])
        onward = 1 + max(FARTHER / max(math.dist(start, end), 1), FARTHER_SHARE)
        return around([*box.corners, (start.x + (end.x - start.x) * onward, start.y + (end.y - start.y) * onward)])

    def rows(self, state: ExplorerState) -> Iterator[Row]:
        first, now = (scene.ruled(Charge)[0, 1] for scene in (self.scene, state.scene))
        yield Slider("speed", _("Speed, inches"), round(now.speed or 0), 0, max(math.ceil(first.speed or 0), 12))
        yield Choice("swift", _("Swiftstride"), int(now.has_swiftstride), ((_("No"), 0), (_("Yes"), 1)))

    def moved(self, state: ExplorerState, control: str, value: Value) -> ExplorerState:
        charge, *rest = state.scene.questions
        changed = charge.with_terms(**{control: bool(value) if control == "swift" else value})
        return state.with_scene(questions=(changed, *rest))
