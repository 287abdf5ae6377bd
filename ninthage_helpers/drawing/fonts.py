"""Finding a font, and measuring and wrapping text in it."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import matplotlib
import matplotlib.style
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ..errors import InputError
from ..i18n import N_, _

BUNDLED = "DejaVu Sans"
ON_SCREEN = "DejaVu Sans on a screen"  # This is the same font, but a browser draws whatever letters it lacks.
UNKNOWN_WIDTH = 1.25  # em, for such a letter
LEADING = 1.25  # em from one line to the next
LOCK = threading.RLock()  # matplotlib's settings and fonts are global
SETTINGS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "ninthage",
    "svg.id": None,
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "font.sans-serif": ["Verdana"],  # what an SVG names next: as wide as DejaVu Sans, and on Windows and macOS
}


@contextmanager
def own_settings() -> Iterator[None]:
    """Within the block, use matplotlib's defaults and our settings, whatever the user's matplotlibrc says."""
    with LOCK, matplotlib.style.context(["default", SETTINGS]):
        yield


@contextmanager
def svg_settings() -> Iterator[None]:
    """Within the block, use only our own few settings.

    The SVG renderer reads no others, and copying all would be slow.
    """
    with LOCK:
        theirs: Any = {key: matplotlib.rcParams[key] for key in SETTINGS}
        matplotlib.rcParams.update(SETTINGS)
        try:
            yield
        finally:
            matplotlib.rcParams.update(theirs)


@cache
def _file(font: str, bold: bool) -> tuple[str, str]:
    """Return a font's family name and its file."""
    if font in (BUNDLED, ON_SCREEN):  # matplotlib's own copy, since the system's may be another version
        name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
        return BUNDLED, str(Path(matplotlib.get_data_path(), "fonts", "ttf", name))
    try:
        if Path(font).suffix.lower() in (".ttf", ".otf", ".ttc"):
            return font_manager.get_font(font).family_name, font
        with own_settings():
            wanted = FontProperties(family=[font], weight="bold" if bold else "normal")
            try:
                path = font_manager.findfont(wanted, fallback_to_default=False)
            except ValueError:  # perhaps installed since matplotlib listed the fonts
                path = font_manager.FontManager().findfont(wanted, fallback_to_default=False)
        return font_manager.get_font(path).family_name, path
    except (OSError, RuntimeError, ValueError):
        cause = N_("The font “{font}” was not found. Give an installed family's name, or a .ttf file.")
        raise InputError(_(cause, font=font)) from None


def pdf_type(font: str) -> int:
    """Choose how a PDF embeds a font: as TrueType (42), or as Type 3 if it has PostScript outlines."""
    with Path(_file(font, False)[1]).open("rb") as file:
        return 3 if file.read(4) == b"OTTO" else 42


@lru_cache(maxsize=64)
def properties(font: str, size: float, bold: bool) -> FontProperties:
    family, path = _file(font, bold)
    weight = "bold" if bold else "normal"
    # The user's matplotlibrc would otherwise decide these.
    plain: Any = dict.fromkeys(("style", "variant", "stretch"), "normal")
    return FontProperties(family=[family, "sans-serif"], weight=weight, size=size, fname=path, **plain)


@lru_cache(maxsize=4096)
def _advance(character: str, font: str, bold: bool) -> float | None:
    """Return a character's width in em, or None if the font lacks it."""
    with own_settings():
        if not font_manager.get_font(_file(font, bold)[1]).get_char_index(ord(character)):
            return None
        measure = partial(text_to_path.get_text_width_height_descent, prop=properties(font, 100, bold), ismath=False)
        return (measure(f"|{character}|")[0] - measure("||")[0]) / 100


@lru_cache(maxsize=4096)
def width(text: str, font: str, bold: bool) -> float:
    """Measure a text in em. Kerning is left out, which errs on the wide side and makes a new text cheap to measure."""
    total = 0.0
    for character in text:
        if (advance := _advance(character, font, bold)) is None and font != ON_SCREEN:
            cause = N_("The font “{font}” has no “{glyph}” (U+{code}), which “{text}” needs. Choose another font.")
            raise InputError(_(cause, font=font, glyph=character, code=format(ord(character), "04X"), text=text))
        total += UNKNOWN_WIDTH if advance is None else advance
    return total


def with_boxes(text: str, font: str, bold: bool) -> str:
    """Put a box in place of each letter that a font lacks."""
    return "".join("□" if _advance(character, font, bold) is None else character for character in text)


@lru_cache(maxsize=1024)
def wrap(text: str, font: str, bold: bool, most: float) -> tuple[str, ...]:
    """Break a text into lines of about `most` em. A word is broken only when it would not fit even a long line."""
    if font != ON_SCREEN and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        cause = N_("“{text}” is written from right to left, which we cannot set. Add it in your book's own typesetter.")
        raise InputError(_(cause, text=text[:40]))
    longest = max(most, 11)
    lines: list[str] = []
    for paragraph in unicodedata.normalize("NFC", text).splitlines():
        line = ""
        for gap, word in _words(paragraph):
            if line and width(line, font, bold) + width(gap + word, font, bold) <= most:
                line += gap + word
                continue
            lines += [line] if line else []
            line = word
            while width(line, font, bold) > longest:
                cut = next(n for n in range(1, len(line)) if width(line[: n + 1], font, bold) > longest - 1)
                lines.append(line[:cut] + "-")
                line = line[cut:]
        lines += [line] if line else []
    return tuple(line.replace("\u00a0—", " —") for line in lines)


# Chinese and Japanese may break beside any sign, but not after an opening mark or before a closing one.
_SIGN = "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"
_OPENING = "（［｛〈《「『【〔“‘("
_CLOSING = "、。，．：；！？）］｝〉》」』】〕”’…・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ),.!?:;%″°"
_BREAK = re.compile(rf"(?:(?<={_SIGN})|(?={_SIGN}))(?<![{_OPENING}])(?![{_CLOSING}])")


def _words(paragraph: str) -> Iterator[tuple[str, str]]:
    """Yield each piece of a paragraph that a line may begin with, after the space before it, if it has one."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in paragraph)
    for word in printable.replace(" —", "\u00a0—").split(" "):  # No line starts with a dash.
        yield from ((" " * (n == 0), piece) for n, piece in enumerate(filter(None, _BREAK.split(word))))
