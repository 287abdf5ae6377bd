"""What a figure's words rely on: the answers that it expects, and the numbers that it takes from its rulings."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from ..i18n import _, number
from ..keywords import one_of
from ..rules import Unit
from ..rulings import Ruling
from .kinds import KINDS, kind_of

NUMBER = re.compile(r"\{(\w+\.\w+)\}")
WORD = re.compile(r"\D*")  # an answer with no number in it


def answers_of(ruling: Ruling) -> list[str]:
    """Return the words that `expect` may truly state."""
    return [answer for answer, is_true in kind_of(type(ruling)).claims(ruling).answers.items() if is_true]


def failure(ruling: Ruling, expected: Collection[str]) -> str:
    """Say how a ruling differs from what a figure expects of it, or nothing if it does not."""
    answers = kind_of(type(ruling)).claims(ruling).answers
    for word in filter(WORD.fullmatch, expected):  # a slip of the pen is no change in the ruling
        one_of(word, [*filter(WORD.fullmatch, answers)])
    if not (wrong := [each for each in expected if not answers.get(each)]):
        return ""
    said = _("The file says {line}, which is no longer true. Change the position, or the words.", line=_as_line(wrong))
    true = _("What is true now: {line}.", line=_as_line(answers_of(ruling)))
    return f"{said} {' → '.join(unit.name or '?' for unit in ruling.units)}: {ruling.why} {true}"


def _as_line(answers: Sequence[str]) -> str:
    """Write answers as a figure file does, since they are its keywords and no language's words."""
    spelt = [each.replace("_", " ") for each in answers]
    return f"`expect = {json.dumps(spelt if spelt[1:] else ''.join(spelt))}`"


def numbers_of_unit(unit: Unit) -> dict[str, str]:
    counts = {"models": unit.models, "ranks": unit.ranks, "files": unit.files, "width": unit.width}
    counts |= {"depth": unit.depth, "last_rank": len(unit.formation.rear_files)}
    known = {f"unit.{name}": number(value) for name, value in counts.items()} | {"unit.base": str(unit.base)}
    return known | ({"character.base": str(unit.characters[0].base)} if unit.characters else {})


def numbers_of(rulings: Iterable[Ruling]) -> dict[str, str]:
    known: dict[str, str] = {}
    counted: dict[str, set[object]] = defaultdict(set)
    for ruling in rulings:
        kind = kind_of(type(ruling))
        claims = kind.claims(ruling)
        for name, value in claims.numbers.items():
            known.setdefault(f"{kind.name}.{name}", value)
        for name, things in claims.counted.items():
            counted[f"{kind.name}.{name}"] |= things
    return known | {name: str(len(things)) for name, things in counted.items()}


def with_numbers(text: str, known: Mapping[str, str]) -> str:
    """Fill in each of a note's numbers, such as {cover.share}. Any other braces are only text."""
    return NUMBER.sub(lambda found: known.get(found[1], found[0]), text)


def unfilled(text: str, known: Mapping[str, str]) -> list[str]:
    """List the places in a note that are meant for a number, as {charge.need} is, but that nothing fills."""
    subjects = {"unit", "character", *(kind.name for kind in KINDS)}
    return [found[0] for found in NUMBER.finditer(with_numbers(text, known)) if found[1].split(".")[0] in subjects]
