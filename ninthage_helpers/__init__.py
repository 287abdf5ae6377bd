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
    from .rules.characters import Character
    from .rules.contact import contact
    from .rules.moves import move
    from .rules.relations import relation
    from .rules.sight import sight
    from .rules.terrain import Terrain
    from .rules.turns import game
    from .rules.units import Unit
    from .widgets.drill import drill
    from .widgets.explore import explore

# Each name is imported on first use, so that the rules and the command line start without matplotlib.
_HOMES = {
    "Arc": "rules.arcs",
    "Base": "rules.bases",
    "Character": "rules.characters",
    "RuleError": "errors",
    "Style": "drawing.style",
    "Terrain": "rules.terrain",
    "Unit": "rules.units",
    "contact": "rules.contact",
    "draw": "drawing.picture",
    "drill": "widgets.drill",
    "explore": "widgets.explore",
    "game": "rules.turns",
    "load": "drawing.picture",
    "move": "rules.moves",
    "relation": "rules.relations",
    "set_language": "i18n",
    "sight": "rules.sight",
}
__all__ = [
    "Arc",
    "Base",
    "Character",
    "RuleError",
    "Style",
    "Terrain",
    "Unit",
    "contact",
    "draw",
    "drill",
    "explore",
    "game",
    "load",
    "move",
    "relation",
    "set_language",
    "sight",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
