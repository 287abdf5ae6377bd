"""Exploring cover: everything can be dragged, and a piece of terrain can change its kind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...i18n import N_, _
from ..controls import Choice, Row, Value
from .explorer import Setup
from .subject import OpenTable

KIND_TITLES = {
    "impassable": N_("rock"),
    "hill": N_("hill"),
    "forest": N_("forest"),
    "field": N_("field"),
    "ruins": N_("ruins"),
    "water": N_("water"),
}


class Covering(OpenTable):
    def own(self) -> Sequence[str]:
        return ["kind"] if self.scene.terrain else []

    def rows(self, state: Setup) -> Iterator[Row]:
        for feature in state.scene.terrain[:1]:
            options = tuple((_(title), kind) for kind, title in KIND_TITLES.items())
            yield Choice("kind", _("Kind of terrain"), feature.terrain.kind, options)

    def moved(self, state: Setup, control: str, value: Value) -> Setup:
        first, *rest = state.scene.terrain
        return state.with_scene(terrain=(replace(first, terrain=replace(first.terrain, kind=str(value))), *rest))
