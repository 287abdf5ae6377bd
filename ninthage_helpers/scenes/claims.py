"""What a figure's words rely on: the answers that it expects, and the numbers that it takes from its rulings."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from ..errors import InputError
from ..i18n import _
from ..keywords import one_of
from ..rules.ruling import Ruling
from .kinds import KINDS, kind_of

NUMBER = re.compile(r"\{(\w+\.\w+)\}")
WORD = re.compile(r"\D*")  # an answer with no number in it


def answers_of(ruling: Ruling) -> list[str]:
    """Return the words that `expect` may truly state."""
    return [answer for answer, is_true in kind_of(type(ruling)).claims(ruling).answers.items() if is_true]


def check(ruling: Ruling, expected: Collection[str]) -> None:
    answers = kind_of(type(ruling)).claims(ruling).answers
    for word in filter(WORD.fullmatch, expected):  # a slip of the pen is no change in the ruling
        one_of(word, [*filter(WORD.fullmatch, answers)])
    if wrong := [each for each in expected if not answers.get(each)]:
        said = _(
            "The figure expects “{expected}”, but the answer is now “{answer}”. Change the position, or the words.",
            expected=", ".join(wrong).replace("_", " "),
            answer=", ".join(answers_of(ruling)).replace("_", " "),
        )
        raise InputError(f"{said} {' → '.join(unit.name or '?' for unit in ruling.units)}: {ruling.why}")


def with_numbers(text: str, rulings: Iterable[Ruling]) -> str:
    """Fill in each of a note's numbers, such as {cover.share}, from the rulings. Any other braces are only text."""
    if not NUMBER.search(text):
        return text
    known: dict[str, str] = {}
    counted: dict[str, set[object]] = defaultdict(set)
    for ruling in rulings:
        kind = kind_of(type(ruling))
        claims = kind.claims(ruling)
        for name, value in claims.numbers.items():
            known.setdefault(f"{kind.name}.{name}", value)
        for name, things in claims.counted.items():
            counted[f"{kind.name}.{name}"] |= things
    known |= {name: str(len(things)) for name, things in counted.items()}
    return NUMBER.sub(lambda found: known.get(found[1], found[0]), text)


def unfilled(text: str, rulings: Iterable[Ruling]) -> list[str]:
    """List the places in a note that are meant for a ruling's number, as {charge.need} is, but that no ruling fills."""
    kinds = {kind.name for kind in KINDS}
    return [found[0] for found in NUMBER.finditer(with_numbers(text, rulings)) if found[1].split(".")[0] in kinds]
