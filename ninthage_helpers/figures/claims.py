"""What a figure's words rely on: the answers that it expects, and the numbers that it takes from its rulings."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from ..errors import InputError
from ..i18n import _
from ..rules.ruling import Ruling
from .kinds import kind_of

NUMBER = re.compile(r"\{(\w+\.\w+)\}")


def answers_of(ruling: Ruling) -> list[str]:
    """The words that `expect` may state."""
    return kind_of(type(ruling)).claims(ruling).answers


def check(ruling: Ruling, expected: Collection[str]) -> None:
    if not set(expected) <= set(answers := answers_of(ruling)):
        said = _(
            "The figure expects “{expected}”, but the answer is now “{answer}”. Change the units, or the words.",
            expected=", ".join(expected),
            answer=", ".join(answers),
        )
        raise InputError(f"{said} {' → '.join(unit.name or '?' for unit in ruling.units)}: {ruling.why}")


def with_numbers(text: str, rulings: Iterable[Ruling]) -> str:
    """Fills in {cover.share} and its like. Any other braces are only text."""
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
