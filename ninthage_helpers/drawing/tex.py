"""The labels of a page as LaTeX, to lie over its text-free PDF: the pair that the rulebook's editors use."""

import re
import unicodedata
from collections.abc import Iterator

from ..errors import InputError
from ..i18n import N_, _
from .fonts import LEADING
from .paint import rgba
from .shapes import Label, Page

_NAMED = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater", "|": "bar"}
_NAMED |= {"`": "asciigrave", "'": "quotesingle"}
_ESCAPES = {ord(c): rf"\text{name}{{}}" for c, name in _NAMED.items()} | {ord(c): f"\\{c}" for c in "#$%&_{}"}
# Signs that plain pdflatex, or the usual text fonts, lack.
_MATHS = {"″": "''", "′": "'", "−": "-", "≤": r"\leq", "≥": r"\geq", "≈": r"\approx", "≠": r"\neq", "∞": r"\infty"}
_ESCAPES |= {ord(c): rf"\ensuremath{{{maths}}}" for c, maths in _MATHS.items()}
_ESCAPES |= {ord('"'): r"\texttt{\char34}", 0x202F: r"\,", 0x2009: r"\,"}
_IN_PDFLATEX = "ßæÆøØœŒłŁ°×±·§©®µ½¼¾²³–—‘’“”…•€£¿¡→←\u00a0\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"


def escape(text: str) -> str:
    """Escape a text for LaTeX, and pass each distance in inches through the book's own macro for one."""
    parts = re.split(r"(\d+(?:[.,]\d+)?)″", text)
    return "".join(rf"\distance{{{part}}}" if n % 2 else _as_text(part) for n, part in enumerate(parts))


def _as_text(text: str) -> str:
    return re.sub(r"(-(?=-)|,(?=,))", r"\1\\kern0pt", text.translate(_ESCAPES))  # "--" must not become a dash


def advice(page: Page) -> Iterator[str]:
    """Name the signs on a page that would stop plain pdflatex. A page in another script needs LuaLaTeX anyway."""
    typed = unicodedata.normalize("NFD", "".join(line for label in page.labels for line in label.lines))
    lacking = [c for c in dict.fromkeys(typed.translate(_ESCAPES)) if not c.isascii() and c not in _IN_PDFLATEX]
    if lacking and not any(c.isalpha() and "LATIN" not in unicodedata.name(c, "") for c in lacking):
        yield _("Plain pdflatex stops at {signs}. Use LuaLaTeX with a font that has them.", signs=" ".join(lacking))


def overlay(page: Page, pdf: str) -> str:
    if re.search(r'[\\{}%#$&~^"\n]', pdf):
        cause = N_("LaTeX cannot include a file named “{name}”. Rename it with letters, digits and dashes.")
        raise InputError(_(cause, name=pdf))
    lines = [
        r"% Made by ninthage-helpers. Needs graphicx; with color or xcolor the labels keep their colours.",
        r"% To scale it, put \def\svgwidth{<length>} or \def\svgscale{<factor>} before \input.",
        r"\begingroup",
        r"\providecommand\color[2][]{}",
        r"\providecommand\colorbox[2]{#2}",
        r"\providecommand\figbigletter[1]{#1}",
        r"\providecommand\distance[1]{#1\ensuremath{''}}",
        rf"\setlength\unitlength{{{page.width:.3f}bp}}",
        r"\ifx\svgscale\undefined\else\setlength\unitlength{\svgscale\unitlength}\fi",
        r"\ifx\svgwidth\undefined\else\setlength\unitlength{\svgwidth}\fi",
        r"\global\let\svgwidth\undefined\global\let\svgscale\undefined",
        r"\setlength\fboxsep{1pt}\hyphenpenalty=10000\relax",
        rf"\begin{{picture}}(1,{page.height / page.width:.5f})",
        rf"\put(0,0){{\includegraphics[width=\unitlength]{{{pdf}}}}}",
        *(_put(label, page) for label in page.labels),
        r"\end{picture}",
        r"\endgroup",
    ]
    return "%\n".join(lines) + "%\n"


def _put(label: Label, page: Page) -> str:
    text = rf"\rotatebox{{90}}{{{_words(label)}}}" if label.upright else _words(label)
    colour = ",".join(f"{part:.3f}" for part in rgba(label.colour, page.style.grey)[:3])
    font = rf"\fontsize{{{label.size:.4g}}}{{{label.size * LEADING:.4g}}}\selectfont"
    font += r"\bfseries" if label.bold else ""
    text = rf"\color[rgb]{{{colour}}}{text}"
    text = rf"\colorbox{{white}}{{{text}}}" if label.backed else text
    x, y = (place / page.width for place in label.box.middle)
    return rf"\put({x:.5f},{y:.5f}){{\makebox(0,0){{{font}{text}}}}}"


def _words(label: Label) -> str:
    column, align = ("l", "raggedright") if label.is_flush_left else ("c", "centering")
    if label.macro:  # the book's own words if it has them, which LaTeX then breaks into lines
        ours = escape(" ".join(label.lines).removeprefix(label.letter).strip())
        text = rf"\providecommand\{label.macro}{{{ours}}}" + rf"{label.letter} \{label.macro}".strip()
        width = (label.box.height if label.upright else label.box.width) + label.size / 2
        return rf"\parbox{{{width:.1f}bp}}{{\{align} {text}}}" if len(label.lines) > 1 else text
    text = r"\\\relax ".join(map(escape, label.lines))
    if label.is_letter:
        return rf"\figbigletter{{{text}}}"
    return rf"\begin{{tabular}}{{@{{}}{column}@{{}}}}\relax {text}\end{{tabular}}" if len(label.lines) > 1 else text
