"""What a figure file says once: for all its panels, or for a unit and its ghost."""

from collections.abc import Sequence

from ..errors import InputError
from ..i18n import _
from ..scenes import COLOURS, in_english
from .keys import FileKeys, PanelKeys, UnitKeys
from .warnings import Where

BLOCK = ("ranks", "files", "last_rank", "models")
SHARED = ("unit", "terrain", "shape", "line", "ask")
RIVALS = (({"centre"}, {"at", "anchor"}), ({"models"}, {"ranks", "last_rank"}))  # two ways to say one thing
GHOST_KEEPS = {*BLOCK, "base", "character", "spread", "height", "centre", "at", "anchor", "facing", "colour", "player"}


def whole_panel(file: FileKeys, number: int) -> tuple[PanelKeys, dict[Where, Where]]:
    """Return a panel's keys with the shared sections before its own, and where in the file each was written."""
    panel, whole, origins = file.panel[number], {}, dict[Where, Where]()
    for key in SHARED:
        all_keys = [*getattr(file, key)]
        places: list[Where] = [(key, n) for n in range(len(all_keys))]
        identities = [_identity(unit) for unit in file.unit] if key == "unit" else []
        for n, own in enumerate(getattr(panel, key)):
            if identities and _identity(own) and _identity(own) in identities:
                index = identities.index(_identity(own))
                all_keys[index], places[index] = _changed(all_keys[index], own), ("panel", number, key, n)
            else:
                all_keys.append(own)
                places.append(("panel", number, key, n))
        whole[key] = tuple(all_keys)
        origins |= {("panel", number, key, n): place for n, place in enumerate(places)}
    return panel.model_copy(update={**whole, "tints": panel.tints and file.tints}), origins


def as_a_ghost(own: UnitKeys, shared: Sequence[UnitKeys], panel: Sequence[UnitKeys]) -> UnitKeys:
    """Give a ghost the size, place and colour of the unit that its `ghost_of` names, unless it has its own."""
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


def _identity(unit: UnitKeys) -> str:
    return (unit.id.strip() or in_english(unit.name)).casefold()


def _changed(shared: UnitKeys, own: UnitKeys) -> UnitKeys:
    """Return a unit's keys with those of `own` in place of the shared ones. The shared name keeps its translations."""
    given = own.model_fields_set - {"name"}
    kept = set(shared.model_fields_set)
    for one, other in RIVALS:
        if given & one:
            kept -= other
        if given & other:
            kept -= one
    keys = {key: getattr(shared, key) for key in kept} | {key: getattr(own, key) for key in given}
    if "name" in own.model_fields_set:
        keys.setdefault("name", own.name)
    return UnitKeys.model_construct(**keys)
