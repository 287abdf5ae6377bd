"""Bases, and the ways people spell them."""

import re
import unicodedata
from dataclasses import dataclass
from numbers import Real

from ..errors import RuleError
from ..i18n import N_, _, number
from .geometry import TOLERANCE

_LENGTH = r"(\d+(?:\.\d+|,\d{1,2})?) ?(?:mm|мм)?\.?"  # "1,000" could be either number, and so is refused
_ROUND = r"(?:[ø⌀∅]|round|кругл(?:ая|ый|ые)|круг)"
_RECTANGULAR = re.compile(rf"{_LENGTH} ?(?:[x×х*✕]|на|by) ?{_LENGTH}")
_CIRCULAR = re.compile(rf"(?:{_ROUND},? ?)?{_LENGTH}(?:,? ?{_ROUND}(?: ?(?:mm|мм))?)?")


@dataclass(frozen=True)
class Base:
    """A base is what a model stands on. `Base.parse` reads one as people spell it.

    Args:
        width: The frontage in mm.
        depth: The depth in mm. The two are never sorted.
        is_round: A round base has its diameter as both.

    >>> Base.parse("25×50 mm")
    Base(width=25, depth=50, is_round=False)
    """

    width: float
    depth: float
    is_round: bool = False

    def __post_init__(self) -> None:
        for size in (self.width, self.depth):
            if not (isinstance(size, Real) and 1 <= float(size) <= 1000):
                raise RuleError(_("A base measures from 1 to 1,000 mm each way, not {size}.", size=str(size)))
        if self.is_round and self.width != self.depth:
            raise RuleError(_("A round base has one diameter: give it as both width and depth."))

    @classmethod
    def parse(cls, text: "Base | str | float") -> "Base":
        """Read "25x50", "25×50 mm", "20 х 20 мм", "60Ø", "75 Round", "круглая 60", or a lone diameter."""
        if isinstance(text, Base):
            return text
        spelt = " ".join(unicodedata.normalize("NFKC", str(text)).lower().split())
        if match := _RECTANGULAR.fullmatch(spelt) or _CIRCULAR.fullmatch(spelt):
            sizes = [float(size.replace(",", ".")) for size in match.groups()]
            sizes = [int(size) if size.is_integer() else size for size in sizes]
            return cls(sizes[0], sizes[-1], is_round=len(sizes) == 1)
        cause = N_("“{text}” is not a base. Write frontage × depth in mm, as “25x50”, or a diameter, as “60 round”.")
        raise RuleError(_(cause, text=text))

    def covers(self, troops: "Base | str") -> tuple[int, int] | None:
        """Return the files and ranks of `troops` that this base takes exactly, or None if it does not match them."""
        troops = Base.parse(troops)
        files, ranks = round(self.width / troops.width), round(self.depth / troops.depth)
        error = max(abs(files * troops.width - self.width), abs(ranks * troops.depth - self.depth))
        return None if self.is_round or troops.is_round or error > TOLERANCE else (files, ranks)

    @property
    def spelling(self) -> str:
        """Spell the base for a file, in the same way in every language."""
        return f"{self.width:.12g} round" if self.is_round else f"{self.width:.12g}x{self.depth:.12g}"

    def __str__(self) -> str:
        width, depth = ("1000" if size == 1000 else number(size, 2) for size in (self.width, self.depth))
        return f"Ø{width}" if self.is_round else f"{width}×{depth}"


_USUAL_SIZES = "20x20", "25x25", "25x50", "40x40", "40x60", "50x50", "50x75", "50x100", "60x100", "100x150", "60", "75"
USUAL_BASES = tuple(map(Base.parse, _USUAL_SIZES))
