"""Base contact in words."""

from ..i18n import _
from ..rules.contact import Contact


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
