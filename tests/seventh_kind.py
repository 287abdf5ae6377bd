"""A seventh kind of ruling, added by the recipe in docs/architecture.md: is an enemy within a weapon's range?

It must be imported before the rest of the package reads the tables, so test_kinds.py runs it in a process of its own.
"""

from dataclasses import dataclass

from ninthage_helpers.drawing.scene import PAINTERS
from ninthage_helpers.errors import InputError
from ninthage_helpers.rules.geometry import is_within
from ninthage_helpers.rulings.ruling import PairRuling
from ninthage_helpers.scenes.kinds import KINDS, LAYERS, Kind, Layer, Term
from ninthage_helpers.words.ruling import Claims


@dataclass(frozen=True, repr=False)
class Range(PairRuling):
    FACTS = ("in_range",)

    reach: float = 12
    doubled: bool = False

    def __post_init__(self):
        if self.unit == self.other or not is_within(self.reach, 0, 100):
            raise InputError("A range is from 0 to 100 inches, and lies between two units.")

    @property
    def in_range(self):
        return self.table.relation(self.unit, self.other).within(self.reach * (2 if self.doubled else 1))


def about_range(ruling):
    return "It is in range." if ruling.in_range else "It is out of range."


def claims_of_range(ruling):
    return Claims({"in_range": ruling.in_range, "out_of_range": not ruling.in_range})


def draw_range(drawn):
    for ruling in drawn.rulings(Range).values():
        drawn.canvas.write(f"Reach {ruling.reach:g}", *drawn.centre)


LAYERS["range"] = Layer(implies="range", needs_other_unit=True)
PAINTERS["range"] = draw_range
TERMS = (Term("reach", "Reach, inches", 12), Term("doubled", "Doubled", False, (("No", False), ("Yes", True))))
KINDS.append(Kind("Range", Range, about_range, claims_of_range, (), ("range",), TERMS))
