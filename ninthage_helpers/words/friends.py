"""Rulings on two units of one player, of which neither is “the enemy”."""

from ..i18n import _, listed, number
from ..rules.contact import Contact
from ..rules.relation import Relation
from ..rules.sight import Sight
from .sight import called
from .units import IN_ARC


def about_a_friends_place(relation: Relation) -> str:
    if relation.overlap:
        return _("The units' bases overlap, so no arc applies. Move them apart.")
    said = [_("The friend is {inches}″ away.", inches=number(relation.distance, 2))]
    if relation.located:
        said.append(_("It is located {where}.", where=listed([_(IN_ARC[arc]) for arc in relation.located])))
    return " ".join(said)


def about_seeing_a_friend(sight: Sight) -> str:
    if sight:
        return _("The friend can be seen.")
    things = listed([*dict.fromkeys(map(called, sight.blocked_by))]) if sight.blocked_by else ""
    return _("The friend cannot be seen.") + (" " + _("In the way: {things}.", things=things) if things else "")


def about_touching_a_friend(contact: Contact) -> str:
    if contact.overlap:
        return _("The units overlap, which is no contact. Move them apart.")
    return _("The two friends touch.") if contact else _("The units are not in contact.")
