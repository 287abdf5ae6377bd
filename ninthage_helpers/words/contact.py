"""Base contact in words."""

from ..i18n import _
from ..rules.contact import Contact
from .claims import Claims


def about_contact(contact: Contact) -> str:
    if contact.overlap:
        return _("The units overlap, which is no contact. Move them apart.")
    if not contact.touching:
        return _("The units are not in contact.")
    if not contact.pairs:
        return _("The units' rectangles are in contact, but no models are.")
    ours, theirs = map(len, _models(contact))
    said = _("Models in contact: {ours} of the unit's and {theirs} of the enemy's.", ours=ours, theirs=theirs)
    if contact.across_gaps:
        said += " " + _("Some count across a gap, though their bases do not touch.")
    return said


def about_touching_a_friend(contact: Contact) -> str:
    if contact.overlap:
        return _("The units overlap, which is no contact. Move them apart.")
    return _("The two friends touch.") if contact else _("The units are not in contact.")


def claims_of_contact(contact: Contact) -> Claims:
    ours, theirs = _models(contact)
    answers = {"touching": contact.touching, "apart": not contact.touching}
    answers |= {counts_of(contact): contact.touching, "across_gaps": bool(contact.across_gaps)}
    return Claims(answers, counted={"unit": ours, "other": theirs, "both": ours | theirs})


def counts_of(contact: Contact) -> str:
    """Spell the numbers of each unit's models that are in contact, as 4+5."""
    return "+".join(str(len(models)) for models in _models(contact))


def _models(contact: Contact) -> list[set[object]]:
    """Return the models in contact, as one set for each of the two units."""
    return [{(unit, pair[side]) for pair in contact.pairs} for side, unit in enumerate(contact.units)]
