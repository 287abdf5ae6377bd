"""The geometry and turn order of The 9th Age: rules, pictures and live explorers. Unofficial."""

import logging
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .drawing import Style
    from .drawing.picture import draw, load
    from .errors import RuleError
    from .i18n import set_language
    from .rules import Arc, Base, Character, Unit, game, set_edition
    from .rulings import Table, Terrain
    from .rulings.table import contact, move, relation, sight
    from .widgets.drill import drill
    from .widgets.explore import explore

__all__ = ["Arc", "Base", "Character", "RuleError", "Style", "Table", "Terrain", "Unit"]
__all__ += ["contact", "draw", "drill", "explore", "game", "load", "move", "relation", "sight"]
__all__ += ["set_edition", "set_language"]

# A learner's very first picture would come under matplotlib's red line about its font cache.
logging.getLogger("matplotlib.font_manager").addFilter(lambda record: "building the font cache" not in str(record.msg))


def __getattr__(name: str) -> object:
    """Import a public name on first use, from the lightest module that has it, so that the rules need no matplotlib."""
    homes = "errors", "i18n", "rules", "rulings.table", "drawing.picture", "widgets.explore", "widgets.drill"
    for home in homes if name in __all__ else ():
        if found := getattr(import_module(f".{home}", __name__), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
