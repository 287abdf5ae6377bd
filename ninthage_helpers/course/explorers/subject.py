"""What an explorer is about."""

from collections.abc import Iterable, Iterator, Sequence

from ...drawing.scene import ground
from ...drawing.shapes import Rect, Transform, grown
from ...errors import InputError
from ...figures.keywords import some_of
from ...figures.scene import Scene
from ...i18n import _
from ..activity import Grip
from . import marker
from .dragging import DragUnit, Handle
from .explorer import Setup, Tool
from .unit_sliders import PREFIXES, SLIDERS

FORMATION = ("ranks", "files", "last_rank", "base", "character", "place", "facing")
GROUPS = {
    group: tuple(prefix + name for name in (*FORMATION, "x", "y"))
    for group, prefix in zip(("unit", "enemy"), PREFIXES, strict=True)
}
COMMON = ("layers", *marker.NAMES, *SLIDERS, "full_rank", "edition", "gaps", "guess", "ghost", "save", *GROUPS)


class Subject(Tool[Setup]):
    """Units, as they stand. A kind of ruling that has controls of its own has a subclass."""

    def __init__(self, scene: Scene, controls: str | Iterable[str] | None) -> None:
        self.scene = scene
        asked = self.usual() if controls is None else some_of(controls, (*self.own(), *COMMON))
        self.names = [name for word in asked for name in GROUPS.get(word, [word])]
        if not scene.marker and set(self.names) & set(marker.NAMES):
            raise InputError(_("The marker's sliders need a marker. Add one, such as marker=(50, 80)."))
        if len(scene.pieces) < 2 and any(SLIDERS[name][0] for name in self.names if name in SLIDERS):
            raise InputError(_("The enemy's sliders need an enemy. Give two units: explore(unit, enemy)."))

    def own(self) -> Sequence[str]:
        """The names of its own controls."""
        return ()

    def usual(self) -> Sequence[str]:
        """The controls on show if none are asked for."""
        names = ("facing", "enemy_facing", "enemy_x", "enemy_y") if len(self.scene.pieces) > 1 else FORMATION
        return (*names, *(marker.NAMES if self.scene.marker else ()), "edition")

    def room(self, state: Setup) -> Rect | None:
        """The part of the table that must be on show in a state. With none, the picture follows the units."""
        return None


class OpenTable(Subject):
    """A question about two units, both of which can be dragged."""

    def usual(self) -> Sequence[str]:
        return *self.own(), "edition"

    def room(self, state: Setup) -> Rect:
        return grown(ground(self.scene), 30)

    def grips(self, state: Setup, view: Transform) -> Iterator[Grip]:
        for index, (name, prefix) in enumerate(zip(("unit", "enemy"), PREFIXES, strict=True)):
            yield from () if f"{prefix}x" in self.names else DragUnit(name, index).grips(state, view)
            if f"{prefix}facing" in self.names and not {"x", "enemy_x"} & set(self.names):
                yield from Handle(f"{name}_handle", index, f"{prefix}facing").grips(state, view)
