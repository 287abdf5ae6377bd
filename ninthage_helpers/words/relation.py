"""A relation in words: the ruling first, then its reason."""

import math
from contextlib import suppress

from ..errors import InputError
from ..i18n import _, listed, number
from ..rules.arcs import Arc
from ..rules.editions import rules_of
from ..rules.relation import Relation
from .claims import Claims, distance_as_answer
from .sight import about_sight
from .units import ARC_LABELS, IN_ARC, about_round_base


def about_relation(relation: Relation) -> str:
    rules = rules_of(relation.edition)
    round_bases = relation.unit.base.is_round + relation.other.base.is_round
    if relation.overlap:
        if rules.measures_to_rectangle and round_bases == 1:
            return _("The round base overlaps the other unit's boundary, so no arc applies. Move them apart.")
        if rules.measures_to_rectangle and not round_bases:
            return _("The units overlap (this edition counts a whole rectangle), so no arc applies. Move them apart.")
        return _("The units' bases overlap, so no arc applies. Move them apart.")
    said = [about_located(relation)]
    if len(relation.inside) > 1 or (relation.inside and not relation.located):
        said.append(_("It is inside the {arcs}.", arcs=listed([_(ARC_LABELS[arc]).lower() for arc in relation.inside])))
    said.append(_about_view(relation))
    inches = number(relation.distance, 2)
    if not rules.measures_to_rectangle or round_bases == 2:
        said.append(_("It is {inches}″ away, from base to base.", inches=inches))
    elif round_bases:
        said.append(_("It is {inches}″ away, from the round base's edge to the other unit's boundary.", inches=inches))
    else:
        said.append(_("It is {inches}″ away; this edition measures to the rectangle.", inches=inches))
    return " ".join(said)


def about_a_friends_place(relation: Relation) -> str:
    if relation.overlap:
        return _("The units' bases overlap, so no arc applies. Move them apart.")
    said = [_("The friend is {inches}″ away.", inches=number(relation.distance, 2))]
    if relation.located:
        said.append(_("It is located {where}.", where=listed([_(IN_ARC[arc]) for arc in relation.located])))
    return " ".join(said)


def _about_view(relation: Relation) -> str:
    if not relation.in_view:
        return _("It is not in view: no part of it is inside the front arc.")
    if relation.others:
        with suppress(InputError):  # there is too much on the table for a line of sight
            sight = relation.table.sight(*relation.units)
            if not sight.is_misplaced and not sight.visible:
                return about_sight(sight)
    return _("The enemy is in view, if nothing is in the way.")


def as_percent(share: float) -> str:
    """Write a share as a percentage in whole numbers, unless that would pass for none, a tie or all."""
    for digits in range(3):
        if round(100 * share, digits) not in (0, 50, 100):
            return number(100 * share, digits)
    return number(100 * share, 0)


def about_located(relation: Relation) -> str:
    unit, other, located = relation.unit, relation.other, relation.located
    if unit.base.is_round:
        return about_round_base(relation.edition)
    if not located:
        return _("The enemy stands in an empty part of the rectangle, and so is located in no arc (our reading).")
    where = listed([_(IN_ARC[arc]) for arc in located])
    if len(located) > 1:
        return _("A tie, to be decided at random: the enemy lies equally {where}.", where=where)
    rules = rules_of(relation.edition)
    if rules.locates_by_point(other.base):
        point = _("its centre") if other.base.is_round else _("the midpoint of its front edge")
        point = point if rules.located_by_midpoint else _("its centre (our reading)")
        if len(unit.arcs_at(other.midpoint)) > 1 and rules.is_silent_on_ties_and_round_bases:
            return _(
                "The enemy is located {where}: {point} is on the line, and we give a tie to the flank (our reading).",
                where=where,
                point=point,
            )
        if len(unit.arcs_at(other.midpoint)) > 1:
            return _(
                "The enemy is located {where}: {point} is on the line, and a tie goes to the flank.",
                where=where,
                point=point,
            )
        return _("The enemy is located {where}: {point} lies there.", where=where, point=point)
    share = relation.shares[located[0]]
    percent = as_percent(share)
    if math.isclose(share, 1):
        return _("The enemy is located {where}: all of its front edge lies there.", where=where)
    if share > 0.5:
        return _(
            "The enemy is located {where}: most of its front edge, {percent}%, lies there.",
            where=where,
            percent=percent,
        )
    return _(
        "The enemy is located {where}, with the largest share of its front edge: {percent}% (our reading).",
        where=where,
        percent=percent,
    )


def claims_of_relation(relation: Relation) -> Claims:
    answers = {str(arc): arc in relation.located for arc in Arc} | {"none": not relation.located}
    answers |= {f"inside_{arc}": arc in relation.inside for arc in Arc}
    answers |= {"overlap": relation.overlap, distance_as_answer(relation.distance): True}
    return Claims(answers, {"distance": f"{number(relation.distance, 2)}″"})
