"""The one style object, and the one palette."""

from dataclasses import dataclass
from os import PathLike
from typing import ClassVar, NamedTuple

from ..errors import InputError
from ..i18n import N_, _
from ..rules import Arc, is_within
from ..rules.geometry import parse_mm

POINTS_PER_MM = 72 / 25.4


@dataclass(frozen=True, kw_only=True)
class Style:
    """A style says how a figure is printed.

    Args:
        width: In mm. By default the figure's own, or else 120 for one panel and 170 for several.
        true_scale: 1:1, with a ruler to check the print by.
        dpi: For PNG.
        font: An installed family, or the path of a font file.
        font_size: Of the labels, in pt.
        grey: Greyscale.
        captions: Whether the notes under the picture are drawn. A book sets its own.

    >>> from ninthage_helpers import Unit, draw
    >>> 'width="360pt"' in draw(Unit(2, 5), style=Style(width=127, grey=True)).svg
    True
    """

    SMALLEST: ClassVar[float] = 0.5  # No text is smaller than this share of the font size.

    width: float | None = None
    true_scale: bool = False
    dpi: float = 300
    font: str = "DejaVu Sans"
    font_size: float = 8
    grey: bool = False
    captions: bool = True

    def __post_init__(self) -> None:
        if self.width is not None:
            object.__setattr__(self, "width", parse_mm(self.width))
            _check_range("width", self.width, 30, 5000)
        _check_range("dpi", self.dpi, 10, 10_000)
        _check_range("font_size", self.font_size, 3, 72)
        if not isinstance(self.font, str | PathLike):
            cause = N_("A font is an installed family's name or a .ttf file, not {value}.")
            raise InputError(_(cause, value=repr(self.font)))
        if self.true_scale and self.width is not None:
            raise InputError(_("True scale fixes the width. Ask for one or the other."))


class ScreenStyle(Style):
    """A picture on a screen may be shrunk to a phone's width, so none of its text is smaller than the rest."""

    SMALLEST = 1


def as_style(style: object) -> Style:
    if not isinstance(style, Style | None):
        raise InputError(_("A style is a Style, such as Style(width=85, grey=True), not {value}.", value=repr(style)))
    return style or Style()


def _check_range(name: str, value: object, least: float, most: float) -> None:
    if not is_within(value, least, most):
        cause = N_("{name} must be from {least} to {most}, not {value}.")
        raise InputError(_(cause, name=name, least=least, most=most, value=repr(value)))


class Ink(NamedTuple):
    """An ink says how a shape is filled and outlined. A higher `level` is painted later."""

    level: int
    fill: str | None = None
    line: str | None = None
    width: float = 0.5  # pt
    dashes: tuple[float, ...] = ()
    opacity: float = 1  # of the fill


# In a ruling's picture, red is what stops or hinders you, green is a clear line, and blue is a length or a remark.
# Whatever must be told apart differs in lightness or shape, not in hue alone.
BLACK, GREY, WHITE = "#1c2024", "#5f666d", "#ffffff"
RED, BLUE, GREEN = "#b3141c", "#14509b", "#2f7d1e"
CLOTH = "#fbfaf4"  # the table
TERRAIN = {  # fill, outline
    "impassable": ("#b5aca0", "#4a433a"),
    "hill": ("#e6cf9a", "#7a5f22"),
    "forest": ("#8fbf88", "#24521f"),
    "field": ("#f1e6a0", "#7a6c14"),
    "ruins": ("#d5cec6", "#5c534a"),
    "water": ("#b5dcf2", "#24608a"),
}
PALE = "#e9eaec"
TROOPS = {  # fill, outline
    "green": ("#a9d68b", "#2f5a1e"),
    "blue": ("#6fa0d8", "#1d4068"),
    "orange": ("#f3b070", "#70400f"),
    "purple": ("#c9a4dc", "#4f2b63"),
    "yellow": ("#eee08a", "#5e5413"),
    "grey": ("#d0d3d6", "#555b61"),
    "red": ("#eb9a94", "#7d1218"),
    "black": ("#7d838a", BLACK),
}
ARC_TINTS = {Arc.FRONT: "#fffbe6", Arc.RIGHT_FLANK: "#e4edf7", Arc.REAR: "#f8f3f5", Arc.LEFT_FLANK: "#e4edf7"}
ARC_PICKED = {Arc.FRONT: "#fbe9a0", Arc.RIGHT_FLANK: "#b9d2ee", Arc.REAR: "#e6ccd8", Arc.LEFT_FLANK: "#b9d2ee"}
ARC_STRONG = {Arc.FRONT: "#b86e00", Arc.RIGHT_FLANK: BLUE, Arc.REAR: "#a8326e", Arc.LEFT_FLANK: BLUE}
SEEN = "#ff8c2b"
LIGHT, SHADOW = "#fff3b8", "#8e949c"
SOFT_SHADOW, HARD_SHADOW = "#dfe3e0", "#868c94"
BAND = "#d98f8f"
# By their own lightness, purple would pass for green, and a shadow or the part in view for a unit.
IN_GREY = {TROOPS["purple"][0]: 0.645, TROOPS["blue"][0]: 0.54, SHADOW: 0.82, SEEN: 0.3}


def troops(colour: str) -> tuple[str, str]:
    """Return the fill and the outline of troops in one of our named colours, or in "#rrggbb"."""
    return TROOPS.get(colour) or (colour, "#" + bytes(part // 3 for part in bytes.fromhex(colour[1:])).hex())


def strong(colour: str | None) -> str:
    """Return the dark form of a colour, for a line or for words."""
    if colour is None or colour.startswith("#"):
        return colour or BLACK
    return {"red": RED, "blue": BLUE, "green": GREEN, "orange": "#b86e00"}.get(colour, TROOPS[colour][1])


# Levels
PAPER, TABLETOP, TINTS, GROUND, BASES, LINES, MARKS, LABELS = range(8)
