"""A figure is a row of panels; a panel holds units with their layers and notes, or the turn sequence."""

import difflib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ..errors import InputError
from ..i18n import ENGLISH, _, language, translation
from ..rules.editions import rules_of
from ..rules.geometry import Point
from ..rules.relations import Relation, relation
from ..rules.turns import Step
from ..rules.units import Unit

LAYERS = (
    "footprint",
    "rectangle",
    "diagonals",
    "centre",
    "arcs",
    "angles",
    "ranks",
    "mass",
    "long_diagonals",
    "sight",
    "distance",
    "front_edge",
    "midpoint",
    "overlap",
)
FIGURE_1_LAYERS = ("rectangle", "diagonals", "centre", "arcs", "angles")
RULING_LAYERS = {"sight", "distance", "front_edge"}
PANEL_LETTERS = "abcdefgh"
COLOURS = ("green", "purple", "blue", "orange", "yellow", "grey")

Words = str | Mapping[str, str]  # the same in every language, or one text for each


@dataclass(frozen=True)
class Piece:
    unit: Unit
    show: tuple[str, ...] = ()
    colour: str | None = None  # one of COLOURS, or "#rrggbb"; by default the next of COLOURS


@dataclass(frozen=True)
class Note:
    """Words under the panel, or with `at`, a dot on the table and its label."""

    text: Words
    at: Point | None = None


@dataclass(frozen=True)
class Panel:
    pieces: tuple[Piece, ...] = ()
    notes: tuple[Note, ...] = ()
    edition: int = 1
    marker: Point | None = None
    turns: bool = False  # the turn sequence in place of units
    step: Step | None = None  # the step of it to pick out
    veiled: bool = False  # hides the other phases' names, for a question

    def __post_init__(self) -> None:
        rules_of(self.edition)

    @cached_property
    def relations(self) -> dict[int, Relation]:
        """How each piece that shows a ruling stands to the first."""
        ruled = [n for n, piece in enumerate(self.pieces) if n and RULING_LAYERS & set(piece.show)]
        return {n: relation(self.pieces[0].unit, self.pieces[n].unit, self.edition) for n in ruled}


@dataclass(frozen=True)
class Figure:
    panels: tuple[Panel, ...]
    title: Words = ""  # not drawn: the book sets its own captions
    notes: tuple[Words, ...] = ()  # under all the panels
    width: float | None = None  # mm

    def in_edition(self, edition: int) -> "Figure":
        return replace(self, panels=tuple(replace(panel, edition=edition) for panel in self.panels))


def some_of(words: str | Iterable[str], known: Collection[str]) -> tuple[str, ...]:
    """Known words, from a list or from one string."""
    each = words.replace(",", " ").split() if isinstance(words, str) else words
    return tuple(dict.fromkeys(one_of(word, known) for word in each))


def one_of(word: object, known: Collection[str]) -> str:
    """A known word, however it was typed, or an error that suggests the nearest."""
    plain = normal(str(word))
    if plain in known:
        return plain
    near = difflib.get_close_matches(plain, known, n=1)
    fix = _("Did you mean “{word}”?", word=near[0]) if near else _("Choose among: {words}.", words=", ".join(known))
    raise InputError(_("“{word}” is not known here.", word=str(word)[:60]) + " " + fix)


def normal(word: str) -> str:
    word = "_".join(word.lower().replace("-", " ").split())
    return {"center": "centre", "color": "colour", "gray": "grey"}.get(word, word)


def in_language(words: Words) -> str:
    """The text for the language in use. A language that has none may translate the English in its `.po` file."""
    if isinstance(words, str):
        return words
    lang = language()
    if (code := normal(lang.code)) in words:
        return words[code]
    if "en" in words and lang is not ENGLISH and words["en"] in lang.messages:
        return translation(words["en"])
    raise InputError(
        _(
            'The note “{note}” has no text in “{lang}”. Add {lang} = "…" to it, or translate it in the .po file.',
            note=words.get("en") or next(iter(words.values())),
            lang=lang.code,
        )
    )
