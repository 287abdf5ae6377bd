"""What a figure file says once, outside its panels, for all of them."""

from .schema import FileKeys, PanelKeys, UnitKeys
from .texts import in_english
from .warnings import Where

SHARED = ("unit", "terrain", "shape", "line", "ask")
RIVALS = (({"centre"}, {"at", "anchor"}), ({"models"}, {"ranks", "last_rank"}))  # two ways to say one thing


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


def _call(unit: UnitKeys) -> str:
    return (unit.id.strip() or in_english(unit.name)).casefold()


def _changed(shared: UnitKeys, own: UnitKeys) -> UnitKeys:
    given, kept = own.model_fields_set - {"name"}, set(shared.model_fields_set)
    for one, other in RIVALS:
        kept -= (other if given & one else set()) | (one if given & other else set())
    keys = {key: getattr(shared, key) for key in kept} | {key: getattr(own, key) for key in given}
    return UnitKeys.model_construct(**{"name": own.name} | keys if "name" in own.model_fields_set else keys)
