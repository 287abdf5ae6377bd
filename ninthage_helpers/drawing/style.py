"""The one style object, and the one palette."""

from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from ..errors import InputError
from ..i18n import _
from ..rules.arcs import Arc

POINTS_PER_MM = 72 / 25.4


@dataclass(frozen=True, kw_only=True)
class Style:
    """How a figure is printed."""

    width: float | None = None  # mm; by default the figure's own, or else 120 for one panel and 170 for several
    true_scale: bool = False  # 1:1, with a ruler to check the print by
    dpi: float = 300  # for PNG
    font: str = "DejaVu Sans"  # an installed family, or the path of a font file
    font_size: float = 8  # pt
    grey: bool = False

    def __post_init__(self) -> None:
        for name, least, most in (("width", 30, 5000), ("dpi", 10, 10_000), ("font_size", 3, 72)):
            value = getattr(self, name)
            if (value is not None or name != "width") and not (
                isinstance(value, Real) and least <= float(value) <= most
            ):
                raise InputError(
                    _(
                        "{name} must be from {least} to {most}, not {value}.",
                        name=name,
                        least=least,
                        most=most,
                        value=repr(value),
                    )
                )
        if self.true_scale and self.width is not None:
            raise InputError(_("True scale fixes the width. Ask for one or the other."))


class Ink(NamedTuple):
    """How a shape is filled and outlined. A higher `level` is painted later."""

    level: int
    fill: str | None = None
    line: str | None = None
    width: float = 0.5  # pt
    dashes: tuple[float, ...] = ()


# Whatever must be told apart differs in lightness or shape, not in hue alone.
BLACK, GREY, WHITE = "#1c2024", "#5f666d", "#ffffff"
RED, BLUE = "#b3141c", "#14509b"
PALE = "#e9eaec"
TROOPS = {  # fill, outline
    "green": ("#a9d68b", "#2f5a1e"),
    "blue": ("#8db9e6", "#1d4068"),
    "orange": ("#f3b070", "#70400f"),
    "purple": ("#c9a4dc", "#4f2b63"),
    "yellow": ("#eee08a", "#5e5413"),
    "grey": ("#d0d3d6", "#555b61"),
}
CHARACTER = "#ffe08a"
ARC_TINTS = {Arc.FRONT: "#fffbe6", Arc.RIGHT_FLANK: "#e4edf7", Arc.REAR: "#f8f3f5", Arc.LEFT_FLANK: "#e4edf7"}
ARC_PICKED = {Arc.FRONT: "#fbe9a0", Arc.RIGHT_FLANK: "#b9d2ee", Arc.REAR: "#e6ccd8", Arc.LEFT_FLANK: "#b9d2ee"}
ARC_STRONG = {Arc.FRONT: "#b86e00", Arc.RIGHT_FLANK: BLUE, Arc.REAR: "#a8326e", Arc.LEFT_FLANK: BLUE}
SEEN = "#ff8c2b"


def troops(colour: str) -> tuple[str, str]:
    """The fill and outline for a name of ours, or for "#rrggbb"."""
    return TROOPS.get(colour) or (colour, "#" + bytes(part // 3 for part in bytes.fromhex(colour[1:])).hex())


# Levels
TABLE, GROUND, BASES, LINES, MARKS, LABELS = range(6)
