"""Exploring a line of sight: the heights, and a target to drag."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...drawing.scene import ground
from ...drawing.shapes import Rect, Transform, grown
from ...i18n import N_, _
from ...words.sight import HEIGHT_NAMES
from ..activity import Grip
from ..controls import Choice, Row, Value
from .dragging import DragUnit
from .explorer import Setup
from .subject import Subject

HEIGHTS = {  # each control's piece, and its title
    "height": (0, N_("Your unit's height")),
    "other_height": (2, N_("The blue unit's height")),
    "enemy_height": (1, N_("The enemy's height")),
}


class Seeing(Subject):
    def own(self) -> Sequence[str]:
        """Heights matter only where a third unit could block."""
        return [*HEIGHTS] if len(self.scene.pieces) > 2 else []

    def usual(self) -> Sequence[str]:
        return [*self.own(), "edition"] if self.own() else []

    def room(self, first: Setup) -> Rect:
        return grown(ground(first.scene), 25)

    def rows(self, state: Setup) -> Iterator[Row]:
        options = tuple((_(title), height) for height, title in HEIGHT_NAMES.items())
        for name in self.own():
            index, title = HEIGHTS[name]
            yield Choice(name, _(title), state.unit(index).height, options)

    def moved(self, state: Setup, control: str, value: Value) -> Setup:
        index, _title = HEIGHTS[control]
        wish = state.wishes[index]
        return state.with_wish(index, replace(wish, first=replace(wish.first, height=str(value))))

    def grips(self, state: Setup, view: Transform) -> Iterable[Grip]:
        return () if "enemy_x" in self.names else DragUnit("enemy", 1).grips(state, view)
