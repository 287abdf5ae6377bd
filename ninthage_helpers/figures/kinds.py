"""The kinds of ruling: a row for each, under the name that a figure file asks it by."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..rules.contact import Contact
from ..rules.move import Move
from ..rules.relation import Relation
from ..rules.ruling import Ruling
from ..rules.sight import Sight
from ..rules.units import Unit
from ..words.contact import about_contact
from ..words.move import about_move
from ..words.relation import about_relation
from ..words.sight import about_sight
from .layers import LAYERS


class Kind(NamedTuple):
    name: str
    ruling: type[Ruling]
    about: Callable[[Any], str]
    layers: tuple[tuple[str, ...], ...]  # those that show it: on the unit, and on the other one

    def layers_on(self, nth: int, unit: Unit) -> tuple[str, ...]:
        return tuple(name for name in self.layers[nth] if not (LAYERS[name].corners and unit.base.is_round))


KINDS = (
    Kind("move", Move, about_move, (("spacing",),)),
    Kind("sight", Sight, about_sight, (("light",), ("rectangle", "line_of_sight"))),
    Kind("contact", Contact, about_contact, (("rectangle",), ("rectangle", "contact"))),
    Kind("relation", Relation, about_relation, (("rectangle", "arcs"), ("rectangle", "front_edge", "distance"))),
)


def kind_of(ruling: type[Ruling]) -> Kind:
    return next(kind for kind in KINDS if kind.ruling is ruling)


def about_ruling(ruling: Ruling) -> str:
    return kind_of(type(ruling)).about(ruling)
