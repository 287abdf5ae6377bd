"""The explorer for what `explore` was given."""

from collections.abc import Iterable, Sequence

from ..errors import InputError
from ..figures.keywords import some_of
from ..figures.scene import Panel, Scene, TurnChart
from ..i18n import _
from ..rules.contact import Contact
from ..rules.moves import Move
from ..rules.sight import Sight
from . import explorer, marker, timeline, touching
from .explorer import Explorer
from .moving import MoveExplorer, move_controls, with_steps
from .seeing import SightExplorer, sight_controls
from .timeline import Timeline
from .touching import ContactExplorer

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


def ruling_explorer(
    ruling: Move | Sight | Contact, controls: str | Iterable[str] | None
) -> MoveExplorer | SightExplorer | ContactExplorer:
    def chosen(known: Sequence[str], usual: Sequence[str]) -> Sequence[str]:
        return usual if controls is None else some_of(controls, known)

    if isinstance(ruling, Move):
        known = move_controls(with_steps(ruling))
        return MoveExplorer(with_steps(ruling), chosen(known, known))
    if isinstance(ruling, Sight):
        return SightExplorer(ruling, chosen(sight_controls(ruling), sight_controls(ruling)))
    if ruling.unit.base.is_round:
        raise InputError(_("A round base has no side to slide along. Give it second: contact(unit, round_one)."))
    return ContactExplorer(ruling, chosen(touching.CONTROLS, ["slide", "side", "edition"]))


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
