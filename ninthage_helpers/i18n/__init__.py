"""Languages, and the one now in use."""

import gettext
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files import PACKAGE

LOCALE = PACKAGE / "locale"
LANGUAGES = ("en", *sorted(path.stem for path in LOCALE.glob("*.po")))  # those that ship, lessons and all


@dataclass(frozen=True, eq=False)
class Language:
    code: str  # names the output folder and picks a note's text
    numbers: str  # the locale that writes its numbers
    messages: Mapping[str, Sequence[str]]
    plural: str = "n != 1"  # gettext's rule for which form a number takes
    file: str = ""  # This is the name of its .po file, and English has none.
    # For each translation that has lost a {word}, this gives its line in the file.
    bad_placeholders: Mapping[str, int] = field(default_factory=dict)
    is_shipped: bool = True
    entries: frozenset[str] = frozenset()  # every English text that its file has, translated or not

    @property
    def codes(self) -> list[str]:
        """Return the keys under which a figure file may hold its text, best first: de_de, then de."""
        names = [self.code] if self.numbers == ENGLISH.numbers else [self.code, self.numbers]
        exact = [name.lower().replace("-", "_") for name in names]
        return [*exact, *(name.partition("_")[0] for name in exact)]


class Gaps(NamedTuple):
    """These are the English texts that a language lacks, each once and in order."""

    labels: dict[str, None]  # These are our own labels.
    notes: dict[str, None]  # These are a figure's own texts.
    # These are a figure's own texts that are written once for all languages, and so may stay as they are.
    plain: dict[str, None]


LanguageLike = Language | str | Path | None
ENGLISH = Language("en", "en_GB", {})
_plural_rule = cache(gettext.c2py)
_default = ENGLISH
_chosen: ContextVar[Language | None] = ContextVar("language", default=None)
_lettering: ContextVar[tuple[Language, Gaps] | None] = ContextVar("lettering", default=None)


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
    """Return the language that a code or a `.po` file means, or with neither, the one in use."""
    if lang is None:
        return _chosen.get() or _default
    if isinstance(lang, Language):
        return lang
    name = str(lang).strip()
    if name.lower().endswith(".po"):
        return _read(Path(name))
    if name.lower() not in LANGUAGES:
        cause = N_("There is no language “{name}”. Use {known} or the path of a .po file.")
        raise InputError(_(cause, name=name, known=", ".join(LANGUAGES)))
    return _built_in(name.lower())


def language_name(code: str) -> str:
    """Return what a language calls itself."""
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
    """Translate a message into the language in use, or leave it in English, and fill in its values."""
    return _fill(language().messages.get(message, (message,))[0], values, language())


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    lang = language()
    forms = lang.messages.get(singular)
    form = forms[min(_plural_rule(lang.plural)(n), len(forms) - 1)] if forms else (singular if n == 1 else plural)
    return _fill(form, {"n": n, **values}, lang)


@contextmanager
def lettered_in(lang: Language) -> Iterator[Gaps]:
    """Within the block, letter pictures in one language while errors stay in another, and gather the words that it
    lacks.
    """
    gaps = Gaps({}, {}, {})
    token = _lettering.set((lang, gaps))
    try:
        yield gaps
    finally:
        _lettering.reset(token)


def lettering_language() -> Language:
    chosen = _lettering.get()
    return chosen[0] if chosen else language()


def lettering(message: str, /, **values: object) -> str:
    """Translate words that go on a picture. A figure must not mix languages, so a missing translation is an error."""
    return _fill(translation(message), values, lettering_language())


def translation(message: str, own: bool = False, required: bool = True) -> str:
    """Look up a text for a picture. `own` marks a figure's own text, and only a `required` one has to be translated."""
    lang, gaps = _lettering.get() or (language(), None)
    if message in lang.messages:
        return lang.messages[message][0]
    if message in lang.bad_placeholders:
        raise placeholder_error(lang.file, lang.bad_placeholders[message], message)
    if lang.file or own:
        found = gaps or Gaps({}, {}, {})
        lacking = found.notes if own else found.labels
        (lacking if required else found.plain)[message] = None
        if gaps is None and required and not own:  # on a live picture, a figure's own words may stay in English
            raise InputError(about_gaps(lang, found))
    return message


def about_gaps(lang: Language, gaps: Gaps) -> str:
    """Write a line for each text that a figure needs and the language lacks."""
    label = N_("{file} has no translation of the label “{label}”. Fill in its msgstr, with no “fuzzy” mark.")
    note = N_('The note “{note}” has no text in “{lang}”. Add {key} = "…" to it, or translate it in the .po file.')
    lines = [_(label, file=lang.file, label=each) for each in gaps.labels]
    key = lang.code if re.fullmatch(r"[\w-]+", lang.code, re.ASCII) else f'"{lang.code}"'  # as TOML wants it
    return "\n".join(lines + [_(note, note=each, lang=lang.code, key=key) for each in gaps.notes])


def located(path: Path, line: int | None, cause: str) -> str:
    return _("{file}, line {line}: {cause}", file=path, line=str(line), cause=cause) if line else f"{path}: {cause}"


def placeholder_error(file: str, line: int, label: str) -> InputError:
    cause = N_("{file}, line {line}: copy the words in braces exactly as they stand in “{label}”.")
    return InputError(_(cause, file=file, line=str(line), label=label))


def N_(message: str) -> str:
    """Mark a message for the translators' template where it is defined. It is translated later, where it is used."""
    return message


def number(value: float, digits: int = 1) -> str:
    """Write a number as the language does: 5,825 and 62.5 in English, but 5 825 and 62,5 in Russian."""
    return _number(round(value, digits) + 0, lettering_language().numbers)


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("{first} and {last}", first=", ".join(items[:-1]), last=items[-1])


@lru_cache(maxsize=1024)
def _number(value: float, locale: str) -> str:
    from babel.numbers import format_decimal

    return format_decimal(value, locale=locale, decimal_quantization=False)


def _fill(text: str, values: Mapping[str, object], lang: Language) -> str:
    numbers = {key: value for key, value in values.items() if isinstance(value, int | float)}
    return text.format_map({**values, **{key: _number(round(n, 1) + 0, lang.numbers) for key, n in numbers.items()}})


@cache
def _built_in(code: str) -> Language:
    return ENGLISH if code == "en" else _read(LOCALE / f"{code}.po")


def _read(path: Path) -> Language:
    from .language_file import read_language  # It is imported late, since it words its errors through this module.

    return read_language(path)
