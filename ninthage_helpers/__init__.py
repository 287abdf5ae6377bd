"""The geometry and turn order of The 9th Age: rules, pictures and live explorers. Unofficial."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .drawing.picture import draw, load
    from .drawing.style import Style
    from .errors import RuleError
    from .i18n import set_language
    from .rules.arcs import Arc
    from .rules.bases import Base
    from .rules.editions import set_edition
    from .rules.formation import Character
    from .rules.turns import game
    from .rules.units import Unit
    from .rulings.table import Table, contact, move, relation, sight
    from .rulings.terrain import Terrain
    from .widgets.drill import drill
    from .widgets.explore import explore

__all__ = ["Arc", "Base", "Character", "RuleError", "Style", "Table", "Terrain", "Unit"]
__all__ += ["contact", "draw", "drill", "explore", "game", "load", "move", "relation", "sight"]
__all__ += ["set_edition", "set_language"]


def __getattr__(name: str) -> object:
    """Import a public name on first use, from the lightest module that has it, so that the rules need no matplotlib."""
    rules = [f"rules.{module}" for module in ("arcs", "editions", "turns", "units")]
    rest = ["rulings.terrain", "rulings.table", "drawing.picture", "widgets.explore", "widgets.drill"]
    for home in ("errors", "i18n", *rules, *rest) if name in __all__ else ():
        if found := getattr(import_module(f".{home}", __name__), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
