"""A move, a sight or a contact in words: the ruling first, then its reason."""

from functools import singledispatch

import shapely

from ..i18n import N_, _, number
from ..rules.contact import Contact
from ..rules.editions import rules_of
from ..rules.moves import Gap, Limit, Move
from ..rules.obstacles import Obstacle, solid
from ..rules.relations import Relation, relation
from ..rules.shown import Ruling
from ..rules.sight import Sight
from ..rules.units import Unit
from .relations import about_relation

HEIGHT_NAMES = {"standard": N_("standard"), "large": N_("large"), "gigantic": N_("gigantic")}


@singledispatch
def about_ruling(ruling: Ruling) -> str:
    assert isinstance(ruling, Relation)
    return about_relation(ruling)


@about_ruling.register
def about_move(move: Move) -> str:
    way, end = move.gap_on_the_way, move.gap_at_the_end
    if way and way.unit is move.unit and way.inches == 0:
        return _("The unit starts on or against something else, so it cannot move clear. Set them apart.")
    rate, cost, farthest = (_inches(each, move.rate) for each in (move.rate, move.cost, move.farthest))
    spent = _("It costs {cost}″ of {rate}″.", cost=cost, rate=rate)
    ends = _("The farthest model ends {farthest}″ from its start.", farthest=farthest)
    if move.legal:
        return " ".join([_("The move is legal."), spent, ends, *([about_gaps(way, end)] if way and end else [])])
    said = [_("The move is not legal.")]
    said.append(
        _("It costs {cost}″, which is more than {rate}″.", cost=cost, rate=rate) if Limit.COST in move.broken else spent
    )
    if Limit.FARTHEST in move.broken:
        ends = _("A model ends {farthest}″ from its start, which is more than {rate}″.", farthest=farthest, rate=rate)
    said.append(ends)
    if way and Limit.ON_THE_WAY in move.broken:
        said.append(
            _(
                "On the way it comes {gap}″ from {thing}, and must keep 0.5″ away.",
                gap=_inches(way.inches, 0.5),
                thing=_from(way.obstacle),
            )
        )
    if end and Limit.AT_THE_END in move.broken:
        said.append(
            _(
                "It ends {gap}″ from {thing}, and must end more than 1″ away.",
                gap=_inches(end.inches, 1),
                thing=_from(end.obstacle),
            )
        )
    return " ".join(said)


def about_gaps(way: Gap, end: Gap) -> str:
    return _(
        "The least gap is {way}″ on the way and {end}″ at the end.",
        way=_inches(way.inches, 0.5),
        end=_inches(end.inches, 1),
    )


@about_ruling.register
def about_sight(sight: Sight) -> str:
    if sight.overlap:
        return _("The unit or the enemy stands on something else, so there is no ruling. Move them apart.")
    if sight.line is None and not relation(sight.unit, sight.other, sight.edition).in_view:
        return _("The enemy cannot be seen: no part of it is inside the front arc.")
    if sight.line is None:
        return _("The enemy cannot be seen: something stops every line to it.")
    said = [_("The enemy can be seen: one free line is enough.")]
    line = shapely.LineString(sight.line)
    passed = [solid(each) for each in sight.others if each not in sight.blockers]
    if any(shapely.dwithin(line, core, radius) for core, radius in passed):
        said.append(
            _("The unit in between is lower than one of the two, so it does not block.")
            if rules_of(sight.edition).equal_height_blocks
            else _("The unit in between is not taller than both, so it does not block.")
        )
    if not sight.sees_a_model:
        said.append(_("Only an empty part of its rectangle is seen, which is not enough to shoot."))
    return " ".join(said)


@about_ruling.register
def about_contact(contact: Contact) -> str:
    if contact.overlap:
        return _("The units overlap, which is no contact. Move them apart.")
    if not contact.touching:
        return _("The units are not in contact.")
    if not contact.pairs:
        return _("The units' rectangles are in contact, but no models are.")
    ours, theirs = ({pair[side] for pair in contact.pairs} for side in (0, 1))
    said = _("Models in contact: {ours} of the unit's and {theirs} of the enemy's.", ours=len(ours), theirs=len(theirs))
    if contact.across_gaps:
        said += " " + _("Some count across a gap, though their bases do not touch.")
    return said


def _inches(value: float, limit: float) -> str:
    """To two places, or to more if it would then read as the limit."""
    for digits in range(2, 6):
        if round(value, digits) != limit:
            return number(value, digits)
    return number(value, 2)


def _from(obstacle: Obstacle) -> str:
    """A thing's name, as it reads after “from”."""
    if obstacle.name:
        return _("“{name}”", name=obstacle.name)
    return _("another unit") if isinstance(obstacle, Unit) else _("the terrain")
