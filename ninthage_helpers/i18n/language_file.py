"""From a translator's .po file to a Language."""

import gettext
import re
import string
import tomllib
from collections.abc import Container
from pathlib import Path

from babel import Locale, UnknownLocaleError

from ..errors import InputError
from ..files import decode
from . import ENGLISH, LOCALE, Language, _, located, placeholder_error, po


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
    messages, bad_placeholders = {}, {}
    for entry in sorted(entries, key=lambda entry: not entry.context):  # one with no context wins
        english = entry.ids[0]
        if not english or entry.fuzzy or not all(form.strip() for form in entry.forms):
            continue
        wanted = fields_of(entry.ids[-1])
        optional = fields_of("{n}") if len(entry.ids) > 1 else set()  # "one rank" needs no digit
        if any(not fields_of(form) <= wanted for form in entry.forms):
            raise placeholder_error(str(path), entry.line, english)
        if any(wanted - optional - fields_of(form) for form in entry.forms):
            bad_placeholders[english] = entry.line  # an error only for a figure that shows it
        else:
            messages[english] = entry.forms
    messages = {new: messages[old] for new, old in former_texts(messages).items()} | messages
    is_shipped, known = path.parent == LOCALE, frozenset(entry.ids[0] for entry in entries)
    return Language(code, numbers, messages, _plural(header, numbers), path.name, bad_placeholders, is_shipped, known)


def former_texts(known: Container[object]) -> dict[str, str]:
    """Map each reworded message to its former English text, if that is among the keys that a language file has."""
    reworded = tomllib.loads((LOCALE / "reworded.toml").read_text("utf-8"))["text"]
    return {text["now"]: text["was"] for text in reworded if text["was"] in known}


def _entries(path: Path) -> list[po.Entry]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(_("Cannot read the language file {file}: {cause}.", file=path, cause=error.strerror)) from None
    # The header names the file's charset, unless it still has the template's word for it.
    charset = re.search(rb"(?i)charset=(?!charset|utf|(?:us-)?ascii)([\w-]+)", data)
    try:
        return po.entries(text := decode(data, charset[1].decode() if charset else None))
    except (LookupError, UnicodeError):
        raise InputError(_("{file} is in a legacy encoding. Save it as UTF-8.", file=path)) from None
    except po.BadLine as bad:
        cause = _("“{line}” cannot be read.", line=text.split("\n")[bad.args[0] - 1].strip()[:80])
        fix = _('Each msgid needs a msgstr. Put each text in straight quotes, and write a quote within it as \\".')
        raise InputError(located(path, bad.args[0], f"{cause} {fix}")) from None


def _locale(name: str) -> str:
    """Respell a locale's name as Babel does, or return nothing if Babel does not know it."""
    try:
        return str(Locale.parse(name.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        return ""


def _plural(header: str, locale: str) -> str:
    """Return the file's own rule for plurals, or if that is not filled in, the usual one for its language."""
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
