"""The kinds of ruling: a row for each, under the name that a figure file asks it by."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..i18n import _
from ..rules.charge import Charge
from ..rules.contact import Contact
from ..rules.cover import Cover
from ..rules.editions import rules_of
from ..rules.move import Move
from ..rules.relation import Relation
from ..rules.ruling import Ruling
from ..rules.sight import Sight
from ..rules.units import Unit
from ..words.charge import about_charge, claims_of_charge
from ..words.claims import Claims
from ..words.contact import about_contact, claims_of_contact
from ..words.cover import about_cover, claims_of_cover
from ..words.friends import about_a_friends_place, about_seeing_a_friend, about_touching_a_friend
from ..words.move import about_move, claims_of_move
from ..words.relation import about_relation, claims_of_relation
from ..words.sight import about_sight, claims_of_sight
from ..words.units import about_round_base
from .layers import LAYERS


class Kind(NamedTuple):
    name: str
    ruling: type[Ruling]
    about: Callable[[Any], str]
    claims: Callable[[Any], Claims]
    layers: tuple[tuple[str, ...], ...]  # those that show it: on the unit, and on the other one
    about_friends: Callable[[Any], str] | None = None  # if it may be asked of them

    def layers_on(self, nth: int, unit: Unit) -> tuple[str, ...]:
        return tuple(name for name in self.layers[nth] if not (LAYERS[name].corners and unit.base.is_round))


KINDS = (
    Kind("move", Move, about_move, claims_of_move, (("spacing",),)),
    Kind(
        "sight",
        Sight,
        about_sight,
        claims_of_sight,
        (("light",), ("rectangle", "line_of_sight")),
        about_seeing_a_friend,
    ),
    Kind(
        "contact",
        Contact,
        about_contact,
        claims_of_contact,
        (("rectangle",), ("rectangle", "contact")),
        about_touching_a_friend,
    ),
    Kind("cover", Cover, about_cover, claims_of_cover, ((), ("rectangle", "cover"))),
    Kind("charge", Charge, about_charge, claims_of_charge, ((), ("rectangle", "charge"))),
    Kind(
        "relation",
        Relation,
        about_relation,
        claims_of_relation,
        (("rectangle", "arcs"), ("rectangle", "front_edge", "distance")),
        about_a_friends_place,
    ),
)


def kind_of(ruling: type[Ruling]) -> Kind:
    return next(kind for kind in KINDS if kind.ruling is ruling)


def about_ruling(ruling: Ruling) -> str:
    kind, players = kind_of(type(ruling)), {unit.player for unit in ruling.units}
    said = (kind.about_friends if kind.about_friends and players in ({1}, {2}) else kind.about)(ruling)
    is_silent = rules_of(ruling.edition).is_silent_on_ties_and_round_bases
    if is_silent and any(unit.base.is_round for unit in ruling.units) and about_round_base(ruling.edition) not in said:
        said += " " + _("The 3rd edition has no round bases, so we treat this one as the 2nd does.")
    return said
