"""The explorer of a line of sight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..drawing.scene import ground
from ..drawing.shapes import Transform, grown
from ..drawing.views import TableView
from ..i18n import _
from ..rules.sight import Sight, sight
from ..rules.units import Unit
from ..words.rulings import HEIGHT_NAMES
from . import grips
from .activity import Grip, Moved, Nudged, Pointed
from .controls import Choice, Control
from .table_play import RulingExplorer, dragged, grips_of, scene_of, with_one_dragged


def sight_controls(ruling: Sight) -> list[str]:
    """Heights matter only where a third unit could block, and the edition hardly matters elsewhere."""
    has_a_unit = any(isinstance(other, Unit) for other in ruling.others)
    return ["height", "other_height", "enemy_height", "edition"] if has_a_unit else []


class SightExplorer(RulingExplorer[Sight]):
    def __init__(self, ruling: Sight, names: Sequence[str]) -> None:
        super().__init__(ruling, names)
        self.view = TableView(scene_of(ruling), (), grown(ground(scene_of(ruling)), 25))

    def own_controls(self, ruling: Sight) -> list[Control]:
        options = tuple((_(title), height) for height, title in HEIGHT_NAMES.items())
        between = [other.height for other in ruling.others if isinstance(other, Unit)] or ["standard"]
        return [
            Choice("height", _("Your unit's height"), ruling.unit.height, options),
            Choice("other_height", _("The blue unit's height"), between[0], options),
            Choice("enemy_height", _("The enemy's height"), ruling.other.height, options),
        ]

    def moved(self, ruling: Sight, event: Moved) -> Sight:
        unit, enemy, others, edition = ruling.unit, ruling.other, list(ruling.others), ruling.edition
        match event.control:
            case "height":
                unit = replace(unit, height=str(event.value))
            case "enemy_height":
                enemy = replace(enemy, height=str(event.value))
            case "other_height":
                index, between = next((n, other) for n, other in enumerate(others) if isinstance(other, Unit))
                others[index] = replace(between, height=str(event.value))
            case _other:
                edition = int(event.value)
        return sight(unit, enemy, others, edition)

    def grips(self, ruling: Sight, view: Transform) -> Iterator[Grip]:
        yield from grips_of(ruling.others, view)
        yield grips.body("enemy", ruling.other, view)

    def gripped(self, ruling: Sight, event: Pointed | Nudged) -> Sight:
        if event.grip == "enemy":
            return sight(ruling.unit, dragged(ruling.other, event), ruling.others, ruling.edition)
        return sight(ruling.unit, ruling.other, with_one_dragged(ruling.others, event), ruling.edition)
