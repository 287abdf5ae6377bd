"""The geometry and turn order of The 9th Age: rules, pictures and live explorers. Unofficial."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .drawing.picture import draw, load
    from .drawing.style import Style
    from .errors import RuleError
    from .i18n import set_language
    from .rules.arcs import Arc
    from .rules.asking import contact, move, relation, sight
    from .rules.bases import Base
    from .rules.characters import Character
    from .rules.table import Table
    from .rules.terrain import Terrain
    from .rules.turns import game
    from .rules.units import Unit
    from .widgets.drill import drill
    from .widgets.explore import explore

__all__ = ["Arc", "Base", "Character", "RuleError", "Style", "Table", "Terrain", "Unit"]
__all__ += ["contact", "draw", "drill", "explore", "game", "load", "move", "relation", "set_language", "sight"]


def __getattr__(name: str) -> object:
    """Each name is imported on first use, from the lightest module that has it. So the rules need no matplotlib."""
    light = "errors", "i18n", "rules.arcs", "rules.turns", "rules.terrain", "rules.units", "rules.asking"
    for home in (*light, "drawing.picture", "widgets.drill", "widgets.explore") if name in __all__ else ():
        if found := getattr(import_module(f".{home}", __name__), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
