"""The explorer for what `explore` was given."""

from collections.abc import Iterable

from ..errors import InputError
from ..figures.keywords import some_of
from ..figures.scene import Panel, Scene, TurnChart
from ..i18n import _
from . import explorer, marker, timeline
from .explorer import Explorer
from .timeline import Timeline

FORMATION = ("ranks", "files", "last_rank", "base", "character", "place", "facing")
GROUPS = {
    "unit": (*FORMATION, "x", "y"),
    "enemy": tuple(f"enemy_{name}" for name in (*FORMATION, "x", "y")),
}


def explorer_for(panel: Panel, controls: str | Iterable[str] | None, reset: str) -> Explorer | Timeline:
    if isinstance(panel, TurnChart):
        return Timeline(panel.edition, timeline.CONTROLS if controls is None else some_of(controls, timeline.CONTROLS))
    if not panel.pieces:
        raise InputError(_("This figure has no unit, so there is nothing to move. It shows itself as it is."))
    return Explorer(panel, _usual(panel) if controls is None else _asked(panel, controls), reset)


def _usual(scene: Scene) -> list[str]:
    names = ["facing", "enemy_facing", "enemy_x", "enemy_y"] if len(scene.pieces) > 1 else [*FORMATION]
    if scene.marker:
        names += marker.NAMES
    return [*names, "edition"]


def _asked(scene: Scene, controls: str | Iterable[str]) -> list[str]:
    asked = some_of(controls, (*explorer.CONTROLS, *GROUPS))
    names = [name for word in asked for name in GROUPS.get(word, [word])]
    if not scene.marker and set(names) & set(marker.NAMES):
        raise InputError(_("The marker's sliders need a marker. Add one, such as marker=(50, 80)."))
    if len(scene.pieces) < 2 and any(name.startswith("enemy_") for name in names):
        raise InputError(_("The enemy's sliders need an enemy. Give two units: explore(unit, enemy)."))
    return names
