"""What a figure's words rely on: the answers that it expects, and the numbers that it takes from its rulings."""

import re
from collections.abc import Collection, Iterable

from ..errors import InputError
from ..i18n import _, number
from ..rules.charge import Charge
from ..rules.contact import Contact
from ..rules.cover import Cover
from ..rules.move import Move
from ..rules.relation import Relation
from ..rules.ruling import Ruling
from ..rules.sight import Sight
from .kinds import kind_of

NUMBER = re.compile(r"\{(\w+\.\w+)\}")


def answers_of(ruling: Ruling) -> list[str]:
    """The words that `expect` may state."""
    match ruling:
        case Sight():
            return ["seen" if ruling else "hidden"]
        case Contact():
            return ["touching", "+".join(map(str, _in_contact(ruling)))] if ruling else ["apart"]
        case Cover():
            return [ruling.marked.cover if ruling.marked else "hidden"]
        case Charge():
            return ["possible", str(ruling.side)] if ruling else ["impossible"]
        case Move():
            return ["legal"] if ruling else ["illegal", *ruling.broken]
        case Relation():
            return [*map(str, ruling.located)] or ["none"]
    raise NotImplementedError(ruling)


def check(ruling: Ruling, expected: Collection[str]) -> None:
    if not set(expected) <= set(answers := answers_of(ruling)):
        said = _(
            "The figure expects “{expected}”, but the answer is now “{answer}”. Change the units, or the words.",
            expected=", ".join(expected),
            answer=", ".join(answers),
        )
        raise InputError(f"{said} {' → '.join(unit.name or '?' for unit in ruling.units)}: {ruling.why}")


def with_numbers(text: str, rulings: Iterable[Ruling]) -> str:
    """{cover.share} and its like come from the first ruling of that kind. Any other braces are only text."""
    if not NUMBER.search(text):
        return text
    known = {
        f"{kind_of(type(ruling)).name}.{name}": value
        for ruling in reversed([*rulings])
        for name, value in _numbers(ruling).items()
    }
    return NUMBER.sub(lambda found: known.get(found[1], found[0]), text)


def _numbers(ruling: Ruling) -> dict[str, str]:
    match ruling:
        case Contact():
            ours, theirs = _in_contact(ruling)
            return {"unit": str(ours), "other": str(theirs), "both": str(ours + theirs)}
        case Cover():
            return {"share": f"{number(100 * ruling.marked.share if ruling.marked else 100, 0)}%"}
        case Charge():
            return {"distance": f"{number(ruling.distance, 2)}″", "needs": str(ruling.needs)}
        case Move():
            return {"cost": f"{number(ruling.cost, 2)}″", "rate": f"{number(ruling.rate, 2)}″"}
        case Relation():
            return {"distance": f"{number(ruling.distance, 2)}″"}
    return {}


def _in_contact(contact: Contact) -> tuple[int, int]:
    return len({ours for ours, _theirs in contact.pairs}), len({theirs for _ours, theirs in contact.pairs})
