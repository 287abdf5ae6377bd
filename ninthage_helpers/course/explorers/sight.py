"""Exploring a line of sight: the heights, and a target to drag."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...drawing.scene import ground
from ...drawing.shapes import Rect, Transform, around, grown
from ...i18n import N_, _
from ...rules.heights import NAMED, checked_height, level_of
from ...words.sight import height_name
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

    def room(self, state: Setup) -> Rect:
        """A round base looks all round, and the target must fit behind whatever hides it."""
        box, unit, enemy = ground(self.scene), *(piece.unit for piece in self.scene.pieces[:2])
        if not unit.base.is_round:
            return grown(box, 25)
        blockers = ground(replace(self.scene, pieces=(self.scene.pieces[0], *self.scene.pieces[2:]), asks=()))
        return around([*grown(box, 25).corners, *grown(blockers, 12 + math.hypot(enemy.width, enemy.depth)).corners])

    def rows(self, state: Setup) -> Iterator[Row]:
        """The heights that have a word, and any other that a unit began with."""
        words = {level: word for word, level in NAMED.items()}
        levels = sorted({*words, *(level_of(piece.unit.height) for piece in self.scene.pieces[:3])})
        options = tuple((height_name(level), words.get(level, level)) for level in levels)
        for name in self.own():
            index, title = HEIGHTS[name]
            level = level_of(state.unit(index).height)
            yield Choice(name, _(title), words.get(level, level), options)

    def moved(self, state: Setup, control: str, value: Value) -> Setup:
        index, _title = HEIGHTS[control]
        wish = state.wishes[index]
        return state.with_wish(index, replace(wish, first=replace(wish.first, height=checked_height(value))))

    def grips(self, state: Setup, view: Transform) -> Iterable[Grip]:
        return () if "enemy_x" in self.names else DragUnit("enemy", 1).grips(state, view)
