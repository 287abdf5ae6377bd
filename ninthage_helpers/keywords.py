"""Words chosen from a known list, however they were typed."""

import difflib
from collections.abc import Collection, Iterable

from .errors import InputError
from .i18n import _

Names = str | Iterable[str]  # a list of words, or one string with commas or spaces between them


def some_of(words: Names, known: Collection[str]) -> tuple[str, ...]:
    """Read known words from a list or from one string, each once, or raise an error for one that is not known."""
    if not isinstance(words, Iterable):
        raise InputError(_("{value} is not a list. Choose among: {words}.", value=repr(words), words=", ".join(known)))
    each = words.replace(",", " ").split() if isinstance(words, str) else words
    return tuple(dict.fromkeys(one_of(word, known) for word in each))


def one_of(word: object, known: Collection[str]) -> str:
    """Read a known word however it was typed, or raise an error that suggests the nearest."""
    if normal(str(word)) not in known:
        raise InputError(about_unknown(str(word), known))
    return normal(str(word))


def about_unknown(word: str, known: Collection[str]) -> str:
    near = difflib.get_close_matches(normal(word), known, n=1)
    fix = _("Did you mean “{word}”?", word=near[0]) if near else _("Choose among: {words}.", words=", ".join(known))
    return _("“{word}” is not known here.", word=word[:60]) + " " + fix


def normal(word: str) -> str:
    word = "_".join(word.lower().replace("-", " ").split())
    return {"center": "centre", "color": "colour", "gray": "grey"}.get(word, word)
