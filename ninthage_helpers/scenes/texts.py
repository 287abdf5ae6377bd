"""A figure's own texts, in one language or several."""

from collections.abc import Mapping

from ..i18n import lettering_language, translation

# One text for every language, or one for each. The key "macro" is no language: it names a LaTeX macro for the text.
Words = str | Mapping[str, str]
MACRO = "macro"


class Translations(dict[str, str]):
    """This holds a text in each language, and can be hashed, because a scene that holds it may be a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def in_language(words: Words) -> str:
    """Pick a figure's text in the language of the lettering. A translator's .po file may supply one that it lacks."""
    lang = lettering_language()
    if isinstance(words, str):
        has_a_word = any(len(word) > 1 and word.isalpha() for word in words.replace(".", " ").split())
        return translation(words, required=False) if has_a_word and not lang.is_shipped else words
    for code in lang.codes:
        if code in words:
            return words[code]
    return translation(in_english(words), own=True)


def in_english(words: Words) -> str:
    """Pick a figure's text in English, or else in the first language that it has."""
    if isinstance(words, str):
        return words
    return words.get("en") or next(text for key, text in words.items() if key != MACRO)


def macro_of(words: Words) -> str:
    return "" if isinstance(words, str) else words.get(MACRO, "")
