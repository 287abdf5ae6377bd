"""A relation in words: the ruling first, then its reason."""

import math
from collections.abc import Iterator

from ..errors import InputError
from ..i18n import N_, _, listed, number
from ..rules import Arc, rules_of
from ..rulings import Relation, are_friends
from .names import all_called, as_percent, the_other, the_target, the_unit
from .ruling import Claims, distance_as_answer, if_close, paragraph
from .units import ARC_LABELS, IN_ARC, about_round_base

# These go by how many of the two units are measured to their bases, and not to their rectangles.
OVERLAPS = (
    N_("The units overlap (this edition counts a whole rectangle), so no arc applies. Move them apart."),
    N_("The round base overlaps the other unit's boundary, so no arc applies. Move them apart."),
    N_("The units' bases overlap, so no arc applies. Move them apart."),
)
DISTANCES = (
    N_("The two are {inches}″ apart, from rectangle to rectangle."),
    N_("The two are {inches}″ apart, from the round base's edge to the other unit's boundary."),
    N_("The two are {inches}″ apart, from base to base."),
)


def about_relation(relation: Relation) -> str:
    to_rectangles = rules_of(relation.edition).measures_to_rectangle
    by_bases = sum(unit.base.is_round or not to_rectangles for unit in relation.units)
    if relation.overlap:
        return _(OVERLAPS[by_bases])
    said = [about_located(relation), *_about_inside(relation), *_about_view(relation)]
    return paragraph(relation, [*said, _(DISTANCES[by_bases], inches=number(relation.distance, 2))])


def about_arcs_alone(relation: Relation) -> str:
    """Say which arcs the other unit is in, and nothing of seeing it or of its distance."""
    if relation.overlap:
        return about_relation(relation)
    return paragraph(relation, [about_located(relation), *_about_inside(relation)])


def _about_inside(relation: Relation) -> Iterator[str]:
    if len(relation.inside) > 1 or (relation.inside and not relation.located):
        yield _("It is inside the {arcs}.", arcs=listed([_(ARC_LABELS[arc]).lower() for arc in relation.inside]))


def _about_view(relation: Relation) -> Iterator[str]:
    names = {"unit": the_unit(relation), "target": the_target(relation)}
    if not relation.in_view:
        yield _("{unit} cannot see {target}, wholly outside the front arc.", **names)
        return
    try:
        sight = relation.table.sight(*relation.units) if relation.others else None
    except InputError as too_much:
        yield _("The enemy is in view, if nothing is in the way.") + f" {too_much}"
        return
    if sight is None or sight.visible:
        yield _("{unit} can see {target}.", **names)
    elif sight.blocked_by:
        yield _("{unit} cannot see {target}.", **names)
        yield _("Every line of sight is blocked by {things}.", things=all_called(sight.blocked_by))
    else:
        yield _("The enemy is in view, if nothing is in the way.")


def about_located(relation: Relation) -> str:
    unit, other = relation.units
    if unit.base.is_round:
        return about_round_base(relation.edition)
    if not relation.located:
        return _("The enemy stands in an empty part of the rectangle, and so is located in no arc (our reading).")
    where = listed([_(IN_ARC[arc]) for arc in relation.located])
    if unit.name.isdecimal():
        where = _("{where} of unit {n}", where=where, n=unit.name)
    elif unit.name:
        where = _("{where} of {unit}", where=where, unit=unit.name)
    if other.name:
        verdict = _("{other}: located {where}", other=the_other(relation), where=where)
    elif are_friends(unit, other):
        verdict = _("The friend is located {where}", where=where)
    else:
        verdict = _("The enemy is located {where}", where=where)
    if len(relation.located) > 1:
        return paragraph(relation, [_("{verdict} alike. This tie is decided at random.", verdict=verdict)])
    reason = why_located(relation, _("its front edge"), _("all of its front edge"))
    said = _("{verdict}, because {reason}.", verdict=verdict, reason=reason)
    return paragraph(relation, [said, *if_close(*relation.causes)])


def why_located(relation: Relation, edge: str, whole_edge: str) -> str:
    """Say in a clause why the other unit is located in its one arc. The other arguments name its front edge."""
    rules, (cause,) = rules_of(relation.edition), relation.causes
    if cause.where:
        point = _("its centre") if relation.other.base.is_round else _("the middle of {edge}", edge=edge)
        point = point if rules.located_by_midpoint else _("its centre (our reading)")
        if len(relation.unit.arcs_at(cause.where[0])) == 1:
            return _("{point} lies in that arc", point=point)
        if rules.is_silent_on_ties_and_round_bases:
            return _("{point} is on the line, and we give a tie to the flank (our reading)", point=point)
        return _("{point} is on the line, and a tie goes to the flank", point=point)
    if math.isclose(cause.number, 1):
        return _("{point} lies in that arc", point=whole_edge)
    facts = {"edge": edge, "percent": as_percent(cause.number)}
    if cause.number > 0.5:
        return _("most of {edge}, {percent}%, lies in that arc", **facts)
    return _("the largest share of {edge}, {percent}%, lies in that arc (our reading)", **facts)


def claims_of_relation(relation: Relation) -> Claims:
    answers = {str(arc): arc in relation.located for arc in Arc} | {"none": not relation.located}
    answers |= {f"inside_{arc}": arc in relation.inside for arc in Arc}
    answers |= {"overlap": relation.overlap, distance_as_answer(relation.distance): True}
    return Claims(answers, {"distance": f"{number(relation.distance, 2)}″"})
