"""A figure's own words, in the language in use."""

from collections.abc import Mapping

from ..errors import InputError
from ..i18n import _, language, translation
from .keywords import normal

Words = str | Mapping[str, str]  # the same in every language, or one text for each


def in_language(words: Words) -> str:
    """The text for the language in use. A language that has none may translate the English in its `.po` file."""
    if isinstance(words, str):
        return words
    lang = language()
    if (code := normal(lang.code)) in words:
        return words[code]
    if "en" in words and words["en"] in lang.messages:
        return translation(words["en"])
    raise InputError(
        _(
            'The note “{note}” has no text in “{lang}”. Add {lang} = "…" to it, or translate it in the .po file.',
            note=words.get("en") or next(iter(words.values())),
            lang=lang.code,
        )
    )
