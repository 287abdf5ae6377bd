"""What a figure's own words may say of a ruling."""

from collections.abc import Mapping, Set
from typing import NamedTuple


class Claims(NamedTuple):
    answers: Mapping[str, bool]  # the words that `expect` may state, the verdicts first, and whether each is true
    numbers: Mapping[str, str] = {}  # for a note, which takes them from its panel's first ruling of the kind
    counted: Mapping[str, Set[object]] = {}  # things that a note may count, over all of those rulings


def distance_as_answer(distance: float) -> str:
    """Spell a distance as `expect` does, in the same way in every language."""
    return f"{round(distance, 2):g}in"
