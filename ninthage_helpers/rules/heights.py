"""One scale of heights for the three editions."""

from numbers import Integral

from ..errors import RuleError
from ..i18n import _

Height = int | str
LARGE_CAVALRY = "large cavalry"
NAMED = {"standard": 1, "cavalry": 2, "large": 3, LARGE_CAVALRY: 3, "gigantic": 5}
SCALE: tuple[Height, ...] = (0, 1, 2, 3, LARGE_CAVALRY, 4, 5)  # Each step of it is one kind of troops.
USUAL_HEIGHTS: dict[Height, Height] = {1: "standard", 2: "cavalry", 3: "large", 5: "gigantic"}
FULL_RANKS = dict(zip(SCALE, (5, 5, 5, 3, 3, 3, 1), strict=True))  # So many models make a full rank.


def checked_height(height: object) -> Height:
    """Check a height, and return it as it was given: as a number, or as a word."""
    plain = " ".join(str(height).lower().replace("_", " ").replace("-", " ").split())
    if plain in NAMED:
        return plain
    if isinstance(height, Integral | str) and str(height).strip() in map(str, SCALE):
        return int(plain)
    words = _("A height is a number from 0 to 5, or “standard”, “cavalry”, “large”, “large cavalry” or “gigantic”.")
    raise RuleError(_("“{word}” is not known here.", word=str(height).strip().lower()[:60]) + " " + words)


def on_the_scale(height: Height) -> Height:
    """Return the step of the scale that a height means, however it was given."""
    return height if height in SCALE else NAMED[str(height)]
