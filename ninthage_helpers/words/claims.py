"""What a figure's own words may say of a ruling."""

from collections.abc import Mapping, Set
from typing import NamedTuple


class Claims(NamedTuple):
    answers: list[str]  # the words that `expect` may state, the verdict first
    numbers: Mapping[str, str] = {}  # for a note, which takes them from its panel's first ruling of the kind
    counted: Mapping[str, Set[object]] = {}  # things that a note may count, over all of those rulings
