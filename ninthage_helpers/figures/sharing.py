"""What a figure file says once: outside its panels for all of them, or of a unit for its ghost too."""

from collections.abc import Sequence

from ..errors import InputError
from ..i18n import _
from .scene import COLOURS
from .schema import FileKeys, PanelKeys, UnitKeys
from .texts import in_english
from .warnings import Where

SHARED = ("unit", "terrain", "shape", "line", "ask")
RIVALS = (({"centre"}, {"at", "anchor"}), ({"models"}, {"ranks", "last_rank"}))  # two ways to say one thing
GHOST_KEEPS = {
    *("ranks", "files", "last_rank", "models", "base", "character", "spread", "height"),
    *("centre", "at", "anchor", "facing", "colour", "player"),
}


def whole_panel(file: FileKeys, number: int) -> tuple[PanelKeys, dict[Where, Where]]:
    """A panel with the shared tables before its own, and where in the file each of its tables was written."""
    panel, whole, origins = file.panel[number], {}, dict[Where, Where]()
    for key in SHARED:
        tables = [*getattr(file, key)]
        places: list[Where] = [(key, n) for n in range(len(tables))]
        calls = [_call(unit) for unit in file.unit] if key == "unit" else []
        for n, own in enumerate(getattr(panel, key)):
            if calls and _call(own) and _call(own) in calls:
                index = calls.index(_call(own))
                tables[index], places[index] = _changed(tables[index], own), ("panel", number, key, n)
            else:
                tables, places = [*tables, own], [*places, ("panel", number, key, n)]
        whole[key] = tables
        origins |= {("panel", number, key, n): place for n, place in enumerate(places)}
    return panel.model_copy(update=whole), origins


def as_a_ghost(own: UnitKeys, shared: Sequence[UnitKeys], panel: Sequence[UnitKeys]) -> UnitKeys:
    """With the size, place and colour of the unit that its `ghost_of` names, as first said, unless it gives its own."""
    name = own.ghost_of.strip()
    for number, unit in [*enumerate(shared), *enumerate(panel)]:
        if (is_called(unit, name) or name == str(number + 1)) and not unit.ghost_of:
            keys = {key: getattr(unit, key) for key in unit.model_fields_set & GHOST_KEEPS}
            if not unit.player:
                keys.setdefault("colour", COLOURS[number % len(COLOURS)])
            return _changed(UnitKeys.model_construct(**keys, ghost=True), own)
    raise InputError(_("No unit is called “{name}” here. Use the id or name of one in this panel.", name=name))


def is_called(unit: UnitKeys, name: str) -> bool:
    return name.casefold() in (unit.id.strip().casefold(), in_english(unit.name).casefold())


def _call(unit: UnitKeys) -> str:
    return (unit.id.strip() or in_english(unit.name)).casefold()


def _changed(shared: UnitKeys, own: UnitKeys) -> UnitKeys:
    given, kept = own.model_fields_set - {"name"}, set(shared.model_fields_set)
    for one, other in RIVALS:
        kept -= (other if given & one else set()) | (one if given & other else set())
    keys = {key: getattr(shared, key) for key in kept} | {key: getattr(own, key) for key in given}
    return UnitKeys.model_construct(**{"name": own.name} | keys if "name" in own.model_fields_set else keys)
