"""One scale of heights for all editions. Each edition groups its steps in its own way."""

from numbers import Integral

from ..errors import RuleError
from ..i18n import _

Height = int | str
LEVELS = range(6)
FULL_RANKS = (5, 5, 5, 3, 3, 1)  # the models that make one, at each height
NAMED = {"standard": 1, "cavalry": 2, "large": 3, "gigantic": 5}


def checked_height(height: object) -> Height:
    """As it was given: a number, or a word."""
    plain = str(height).strip().lower()
    if plain in NAMED:
        return plain
    if isinstance(height, Integral | str) and plain in map(str, LEVELS):
        return int(plain)
    words = _("A height is a number from 0 to 5, or “standard”, “cavalry”, “large” or “gigantic”.")
    raise RuleError(_("“{word}” is not known here.", word=plain[:60]) + " " + words)


def level_of(height: Height) -> int:
    return NAMED[height] if isinstance(height, str) else height
