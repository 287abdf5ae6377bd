"""From a translator's .po file to a Language."""

import gettext
import re
import string
from pathlib import Path

from babel import Locale, UnknownLocaleError

from ..errors import InputError
from ..files import decode
from . import ENGLISH, LOCALE, Language, _, po, slip

# A language file is keyed by our English text. Where that has changed, the former text still finds the translation.
FORMERLY = {
    "The widget {name} cannot be recorded. It works only in the notebook.": (
        "The widget {name} cannot be recorded, and is left out."
    ),
    "With panels, a marker, the turns and a note with “at” go inside one of them.": (
        "With panels, everything drawn goes inside one: [[panel.unit]], [[panel.note]]."
    ),
    "An explorer has one unit, or two. Put more on a Table, and explore that.": (
        "An explorer has one unit, or two. Put more in a figure file, and explore that."
    ),
    "Edition {edition} is not covered. Choose 1, 2 or 3.": "Edition {edition} is not covered. Choose 1 or 2.",
    "That is too many states to record. Choose fewer controls, or coarser steps.": (
        "That is more than 6,000 states to record. Choose fewer controls, or coarser steps."
    ),
    "A round base has no corner to wheel about. Let it pivot.": (
        "A round base has no corner to wheel about. Set its facing before the move."
    ),
    "The unit starts on top of something else, so it cannot move clear. Set them apart.": (
        "The unit starts on or against something else, so it cannot move clear. Set them apart."
    ),
    "Orange is in view if nothing is in the way.": (
        "Orange is in view on an open table; terrain and blocked sight are not covered."
    ),
    "The marker is in view, if nothing is in the way.": (
        "The marker is in view, if the table is open: terrain and blocked sight are not covered."
    ),
    "The enemy is in view, if nothing is in the way.": (
        "The enemy is in view on an open table (terrain and blocked sight are not covered)."
    ),
    "The troops are on {troops} bases. Where does a character on a {base} base go?": (
        "The troops are on {troops} bases. Where does a character on {base} stand?"
    ),
    "There is no language “{name}”. Use {known} or the path of a .po file.": (
        "There is no language “{name}”. Use en, ru or the path of a .po file."
    ),
    "The lessons come in {known}, not in “{lang}”.": "The lessons come in en and ru, not in “{lang}”.",
}


def read_language(path: Path) -> Language:
    entries = _entries(path)
    header = "".join(entry.forms[0] for entry in entries if entry.ids == [""])
    stated = re.search(r"^Language: *(\S+)", header, re.MULTILINE)
    locale = _locale(stated[1]) if stated else ""
    code = path.stem
    if path.absolute().parent.name == "LC_MESSAGES":  # gettext's own layout
        code = path.absolute().parent.parent.name
    elif code == "messages" and locale:
        code = locale
    numbers = locale or _locale(code) or ENGLISH.numbers
    messages, slips = {}, {}
    for entry in sorted(entries, key=lambda entry: not entry.context):  # one with no context wins
        english = entry.ids[0]
        if not english or entry.fuzzy or not all(form.strip() for form in entry.forms):
            continue
        wanted = fields_of(entry.ids[-1])
        optional = fields_of("{n}") if len(entry.ids) > 1 else set()  # "one rank" needs no digit
        if any(not fields_of(form) <= wanted for form in entry.forms):
            raise slip(str(path), entry.line, english)
        if any(wanted - optional - fields_of(form) for form in entry.forms):
            slips[english] = entry.line  # an error only for a figure that shows it
        else:
            messages[english] = entry.forms
    messages = {new: messages[old] for new, old in FORMERLY.items() if old in messages} | messages
    return Language(code, numbers, messages, _plural(header, numbers), path.name, slips, path.parent == LOCALE)


def _entries(path: Path) -> list[po.Entry]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(_("Cannot read the language file {file}: {cause}.", file=path, cause=error.strerror)) from None
    try:
        text = decode(data)
    except UnicodeDecodeError:
        charset = re.search(rb"charset=([\w-]+)", data)
        try:
            text = decode(data.decode(charset[1].decode() if charset else "utf-8").encode())
        except (LookupError, UnicodeError):
            raise InputError(_("{file} is in a legacy encoding. Save it as UTF-8.", file=path)) from None
    try:
        return po.entries(text)
    except po.BadLine as bad:
        cause = _("“{line}” cannot be read.", line=text.split("\n")[bad.number - 1].strip()[:80])
        fix = _('Each msgid needs a msgstr. Put each text in straight quotes, and write a quote within it as \\".')
        raise InputError(
            _("{file}, line {line}: {cause}", file=path, line=str(bad.number), cause=cause + " " + fix)
        ) from None


def _locale(name: str) -> str:
    """As Babel spells it, or empty if it knows none such."""
    try:
        return str(Locale.parse(name.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        return ""


def _plural(header: str, locale: str) -> str:
    """The file's own rule, or where that is not filled in, the usual one for its language."""
    stated = re.search(r"\bplural *= *([^;\n]+)", header)
    rule = stated[1] if stated else ""
    try:
        gettext.c2py(rule)
    except ValueError:
        from babel.messages.plurals import get_plural

        return get_plural(locale).plural_expr
    return rule


def fields_of(text: str) -> set[tuple[str | None, ...]]:
    try:
        return {part[1:] for part in string.Formatter().parse(text) if part[1] is not None}
    except ValueError:  # a lone brace
        return {("{",)}
