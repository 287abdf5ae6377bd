"""Two tables that the rest of the package reads: the layers, and the kinds of ruling."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..i18n import N_, _
from ..rules import Unit, rules_of
from ..rulings import Charge, Contact, Cover, Move, PairRuling, Relation, Ruling, Sight
from ..words.charge import about_charge, claims_of_charge
from ..words.contact import about_contact, claims_of_contact
from ..words.cover import about_cover, claims_of_cover
from ..words.move import about_move, claims_of_move
from ..words.relation import about_arcs_alone, about_relation, claims_of_relation
from ..words.ruling import Claims
from ..words.sight import about_sight, claims_of_sight
from ..words.units import about_round_base


class Layer(NamedTuple):
    """This is what the rest of the package knows of a layer. drawing/layers/ has a function of its name."""

    implies: str = ""  # If no question is asked about its unit, the first unit asks one of the kind that has this name.
    needs_other_unit: bool = False  # It shows how its unit stands to another, by default to the first.
    needs_corners: bool = False  # It draws nothing on a round base.
    needs_room: bool = False  # Its lines run out from the unit, and need some length to be seen.
    is_bold: bool = False  # It gives some models a heavy frame or a dark fill.
    dots_front: bool = False  # It may put a dot on the middle of its unit's front, so the facing marker makes way.
    moves_with_unit: bool = False  # In an exported page, it follows the finger that drags its unit.


LAYERS = {
    "footprint": Layer(moves_with_unit=True),
    "rectangle": Layer(needs_corners=True, moves_with_unit=True),
    "diagonals": Layer(needs_corners=True, moves_with_unit=True),
    "long_diagonals": Layer(needs_corners=True, needs_room=True),
    "centre": Layer(moves_with_unit=True),
    "mass": Layer(moves_with_unit=True),
    "arcs": Layer(needs_room=True),
    "angles": Layer(),
    "ranks": Layer(needs_corners=True),
    "sides": Layer(needs_corners=True),
    "sight": Layer("relation", needs_other_unit=True, moves_with_unit=True),
    "distance": Layer("relation", needs_other_unit=True),
    "front_edge": Layer("relation", needs_other_unit=True, dots_front=True, moves_with_unit=True),
    "midpoint": Layer(dots_front=True, moves_with_unit=True),
    "overlap": Layer(needs_other_unit=True),
    "light": Layer(),
    "line_of_sight": Layer("sight", needs_other_unit=True),
    "contact": Layer("contact", needs_other_unit=True, is_bold=True),
    "spacing": Layer(),
    "cover": Layer("cover", needs_other_unit=True, is_bold=True, dots_front=True),
    "charge": Layer(needs_other_unit=True, is_bold=True),  # It implies no charge, since that needs a speed.
    "cause": Layer(),
}


class Term(NamedTuple):
    """A term is a part of a question beyond its units, such as a charge's speed.

    It is a field of the ruling's class. A figure file that leaves it out gets that field's default. In a question about
    two units it is a length, or with `options`, true or false.
    """

    name: str  # No two kinds share a term's name, since the free table keeps one control for each name.
    title: str  # The free table labels its control so.
    usual: Any  # The free table starts with this. A number is in inches, and a tuple is steps.
    options: tuple[tuple[str, Any], ...] = ()  # If it has these titles and values, it is picked from a menu.
    file_key: str = ""  # A figure file calls it so, if not by its name.
    control: str = ""  # The free table calls its control so, if not by its name.


class Kind(NamedTuple):
    """This is all that the rest of the package needs to know of one kind of ruling."""

    title: str  # The free table's menu offers it under this title.
    ruling: type[Ruling]
    about: Callable[[Any], str]  # This explains a ruling in words.
    claims: Callable[[Any], Claims]  # This says what a figure file may expect of a ruling, or quote from it.
    on_unit: tuple[str, ...]  # These layers draw it on the unit that asks, which also gets "cause".
    on_other: tuple[str, ...]  # The other unit gets these, and "rectangle".
    terms: tuple[Term, ...] = ()

    @property
    def name(self) -> str:
        """Return the name by which a figure file asks for it."""
        return self.ruling.__name__.lower()

    @property
    def is_about_two(self) -> bool:
        return issubclass(self.ruling, PairRuling)

    def layers_on(self, nth: int, unit: Unit) -> tuple[str, ...]:
        """Name the layers for the unit that asks (0) or the other one (1), without any that its base cannot have."""
        layers = ("rectangle", *self.on_other) if nth else (*self.on_unit, "cause")
        return tuple(name for name in layers if not (LAYERS[name].needs_corners and unit.base.is_round))


SWIFT_TITLES = ((N_("by its height"), None), (N_("No"), False), (N_("Yes"), True))
MOVE_KIND_TITLES = ((N_("either"), None), (N_("advance"), "advance"), (N_("march"), "march"))
MOVE_TERMS = (
    Term("kind", N_("Kind of move"), "march", MOVE_KIND_TITLES, file_key="move", control="move_kind"),
    Term("rate", N_("It may move, inches"), 8),
    Term("steps", N_("Add a step"), (), file_key="step", control="add_step"),
)
CHARGE_TERMS = Term("speed", N_("Speed, inches"), 4), Term("swift", N_("Swiftstride"), None, SWIFT_TITLES)
RELATION_LAYERS = ("rectangle", "arcs"), ("front_edge", "distance")
KINDS = [  # in the order of the free table's menu
    Kind(N_("Line of sight"), Sight, about_sight, claims_of_sight, ("light",), ("line_of_sight",)),
    Kind(N_("Arc and distance"), Relation, about_relation, claims_of_relation, *RELATION_LAYERS),
    Kind(N_("Cover"), Cover, about_cover, claims_of_cover, (), ("cover",)),
    Kind(N_("Charge"), Charge, about_charge, claims_of_charge, (), ("charge",), CHARGE_TERMS),
    Kind(N_("Base contact"), Contact, about_contact, claims_of_contact, ("rectangle",), ("contact",)),
    Kind(N_("A move"), Move, about_move, claims_of_move, ("spacing",), (), MOVE_TERMS),
]


def kind_named(name: str) -> Kind:
    return next(kind for kind in KINDS if kind.name == name)


def kind_of(ruling: type[Ruling]) -> Kind:
    return next(kind for kind in KINDS if kind.ruling is ruling)


def about_ruling(ruling: Ruling, layers: Iterable[str] = ()) -> str:
    """Explain a ruling of any kind in the language in use, as the caption of a picture with these layers."""
    kind = kind_of(type(ruling))
    showing = [name for name in layers if LAYERS[name].implies == kind.name]
    about: Callable[[Any], str] = about_arcs_alone if showing == ["front_edge"] else kind.about
    said = about(ruling)
    is_silent = rules_of(ruling.edition).is_silent_on_ties_and_round_bases
    if is_silent and any(unit.base.is_round for unit in ruling.units) and about_round_base(ruling.edition) not in said:
        said += " " + _("The 3rd edition has no round bases, so for a round base we follow the 2nd.")
    return said


def with_its_rule(ruling: Ruling, names: Sequence[str]) -> str:
    """Give a ruling in words, then the edition and the book's heading for its rule.

    The `names` of its units come first, unless the words themselves name them all.
    """
    said = [ruling.why]
    if not all(unit.name and unit.name in ruling.why for unit in ruling.units):
        said.insert(0, " → ".join(names) + ":")
    if ruling.rule:
        said.append(_("(Edition {n}, “{heading}”.)", n=ruling.edition, heading=ruling.rule))
    return " ".join(said)
