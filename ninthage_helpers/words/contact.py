"""Base contact in words."""

from ..i18n import _, ngettext
from ..rulings import Contact, Reason, are_friends
from .names import inches_beside, the_other, the_unit
from .ruling import Claims, if_close, paragraph


def about_contact(contact: Contact) -> str:
    (cause,), names = contact.causes, {"unit": the_unit(contact), "other": the_other(contact)}
    ours, theirs = map(len, _models(contact))
    if cause.reason is Reason.OVERLAP:
        said = _("{unit} and {other} overlap, which is no contact. Move them apart.", **names)
    elif cause.reason is Reason.APART:
        gap = inches_beside(cause.number, 0)
        said = _("{unit} and {other} are not in contact: they are {gap}″ apart.", gap=gap, **names)
    elif are_friends(*contact.units):
        said = _("{unit} and {other} touch, but friends do not fight.", **names)
    elif not contact.pairs:
        said = _("{unit} and {other} are in contact by their rectangles, but no models are.", **names)
    else:
        models = ngettext("{n} model", "{n} models", ours)
        said = _("{unit} and {other} are in contact, {models} against {theirs}.", models=models, theirs=theirs, **names)
        if cause.reason is Reason.ACROSS_GAPS:
            said += " " + _("Some count across a gap, though their bases do not touch.")
    return paragraph(contact, [said, *if_close(cause)])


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
