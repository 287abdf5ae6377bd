"""Languages: gettext `.po` files read through Babel, and the language now in use."""

import gettext
import io
import string
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from .errors import InputError
from .files import PACKAGE, decode

LOCALE = PACKAGE / "locale"
LANGUAGES = ("en", *sorted(path.stem for path in LOCALE.glob("*.po")))  # those that ship, lessons and all
# A language file is keyed by our English text. Where that has changed, the former text still finds the translation.
FORMERLY = {
    "The troops are on {troops} bases. Where does a character on a {base} base go?": (
        "The troops are on {troops} bases. Where does a character on {base} stand?"
    ),
    "There is no language “{name}”. Use {known} or the path of a .po file.": (
        "There is no language “{name}”. Use en, ru or the path of a .po file."
    ),
    "The lessons come in {known}, not in “{lang}”.": "The lessons come in en and ru, not in “{lang}”.",
}


@dataclass(frozen=True, eq=False)
class Language:
    code: str  # names the output folder and picks a note's text
    numbers: str  # the locale that writes its numbers
    messages: Mapping[str, Sequence[str]]
    plural: str = "n != 1"  # gettext's rule for which form a number takes
    file: str = ""  # English has none


LanguageLike = Language | str | Path | None
ENGLISH = Language("en", "en_GB", {})
_plural_rule = cache(gettext.c2py)
_default = ENGLISH
_chosen: ContextVar[Language | None] = ContextVar("language", default=None)


def set_language(lang: str | Path) -> None:
    """Choose the language of all that follows, errors too. A `lang=` argument wins over it.

    Args:
        lang: "en", "ru" or the path of a .po file.

    >>> from ninthage_helpers import Unit, draw
    >>> set_language("ru")
    >>> draw(Unit()).caption
    'Одна модель на подставке 20×20.'
    >>> set_language("en")
    """
    global _default
    _default = language(lang)


def language(lang: LanguageLike = None) -> Language:
    """The language meant by a code or a `.po` file; with neither, the one in use."""
    if lang is None:
        return _chosen.get() or _default
    if isinstance(lang, Language):
        return lang
    name = str(lang).strip()
    if name.lower().endswith(".po"):
        return _read(Path(name))
    if name.lower() not in LANGUAGES:
        raise InputError(
            _(
                "There is no language “{name}”. Use {known} or the path of a .po file.",
                name=name,
                known=", ".join(LANGUAGES),
            )
        )
    return _built_in(name.lower())


def language_name(code: str) -> str:
    """What a language calls itself."""
    from babel import Locale

    return (Locale.parse(code).get_display_name() or code).capitalize()


@contextmanager
def speaking(lang: LanguageLike) -> Iterator[None]:
    token = _chosen.set(language(lang))
    try:
        yield
    finally:
        _chosen.reset(token)


def _(message: str, /, **values: object) -> str:
    """A message in the language in use, or in English where that has none."""
    return _fill(language().messages.get(message, (message,))[0], values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    lang = language()
    forms = lang.messages.get(singular)
    form = forms[min(_plural_rule(lang.plural)(n), len(forms) - 1)] if forms else (singular if n == 1 else plural)
    return _fill(form, {"n": n, **values})


def lettering(message: str, /, **values: object) -> str:
    """Words that go on a picture. A figure must not mix languages, so a missing one is an error."""
    return _fill(translation(message), values)


def translation(message: str) -> str:
    lang = language()
    if lang.file and message not in lang.messages:
        with speaking(_default):
            raise InputError(
                _(
                    "{file} has no translation of the label “{label}”. Fill in its msgstr, with no “fuzzy” mark.",
                    file=lang.file,
                    label=message,
                )
            )
    return lang.messages.get(message, (message,))[0]


def N_(message: str) -> str:
    """Marks a message for the template where it is defined; it is translated where it is used."""
    return message


def number(value: float, digits: int = 1) -> str:
    """5,825 and 62.5 in English; 5 825 and 62,5 in Russian."""
    return _number(round(value, digits) + 0, language().numbers)


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("{first} and {last}", first=", ".join(items[:-1]), last=items[-1])


@lru_cache(maxsize=1024)
def _number(value: float, locale: str) -> str:
    from babel.numbers import format_decimal

    return format_decimal(value, locale=locale, decimal_quantization=False)


def _fill(text: str, values: Mapping[str, object]) -> str:
    return text.format_map({k: number(v) if isinstance(v, int | float) else v for k, v in values.items()})


@cache
def _built_in(code: str) -> Language:
    return ENGLISH if code == "en" else _read(LOCALE / f"{code}.po")


def _read(path: Path) -> Language:
    from babel import Locale, UnknownLocaleError
    from babel.messages.pofile import PoFileError, read_po

    try:
        # Babel decodes by the header's charset, which may be the template's or an editor's guess: hand it text.
        catalog = read_po(io.StringIO(decode(path.read_bytes())), abort_invalid=True)
        _plural_rule(catalog.plural_expr)
    except UnicodeDecodeError:
        raise InputError(_("{file} is in a legacy encoding. Save it as UTF-8.", file=path)) from None
    except (OSError, PoFileError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(_("Cannot read the language file {file}: {cause}.", file=path, cause=cause)) from None

    messages = {}
    for entry in catalog:
        ids = [entry.id] if isinstance(entry.id, str) else list(entry.id)
        forms = [entry.string or ""] if isinstance(entry.string, str | None) else list(entry.string)
        if ids[0] and all(form.strip() for form in forms) and not entry.fuzzy:
            if any(not _fields(form) <= _fields(ids[-1]) for form in forms):
                raise InputError(
                    _(
                        "{file}, line {line}: copy the words in braces exactly as they stand in “{label}”.",
                        file=path,
                        line=str(entry.lineno),
                        label=ids[0],
                    )
                )
            messages[ids[0]] = forms
    messages = {new: messages[old] for new, old in FORMERLY.items() if old in messages} | messages
    try:
        numbers = str(catalog.locale or Locale.parse(path.stem.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        numbers = ENGLISH.numbers
    return Language(path.stem, numbers, messages, catalog.plural_expr, path.name)


def _fields(text: str) -> set[tuple[str | None, ...]]:
    try:
        return {part[1:] for part in string.Formatter().parse(text) if part[1] is not None}
    except ValueError:  # a lone brace
        return {("{",)}
