"""The labels of a page as LaTeX, to lie over its text-free PDF: the pair that the rulebook's editors use."""

import re

from ..errors import InputError
from ..i18n import _
from .fonts import LEADING
from .paint import rgba
from .shapes import Label, Page

_NAMED = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater", "|": "bar"}
_NAMED |= {'"': "quotedbl", "`": "asciigrave", "'": "quotesingle"}
_ESCAPES = {ord(c): rf"\text{name}{{}}" for c, name in _NAMED.items()} | {ord(c): f"\\{c}" for c in "#$%&_{}"}


def escape(text: str) -> str:
    return re.sub(r"(-(?=-)|,(?=,))", r"\1\\kern0pt", text.translate(_ESCAPES))  # "--" must not become a dash


def overlay(page: Page, pdf: str) -> str:
    if re.search(r'[\\{}%#$&~^"\n]', pdf):
        raise InputError(
            _("LaTeX cannot include a file named “{name}”. Rename it with letters, digits and dashes.", name=pdf)
        )
    defaults = {label.macro: escape(" ".join(label.lines)) for label in page.labels if label.macro}
    lines = [
        r"% Made by ninthage-helpers. Needs graphicx; with color or xcolor the labels keep their colours.",
        r"% To scale it, put \def\svgwidth{<length>} before \input. Label macros that you have defined are used.",
        r"\begingroup",
        r"\providecommand\color[2][]{}",
        r"\providecommand\colorbox[2]{#2}",
        *(rf"\providecommand\{macro}{{{text}}}" for macro, text in defaults.items()),
        rf"\ifx\svgwidth\undefined\setlength\unitlength{{{page.width:.3f}bp}}\else\setlength\unitlength{{\svgwidth}}\fi",
        r"\global\let\svgwidth\undefined",
        r"\setlength\fboxsep{1pt}\hyphenpenalty=10000\relax",
        rf"\begin{{picture}}(1,{page.height / page.width:.5f})",
        rf"\put(0,0){{\includegraphics[width=\unitlength]{{{pdf}}}}}",
        *(_put(label, page) for label in page.labels),
        r"\end{picture}",
        r"\endgroup",
    ]
    return "%\n".join(lines) + "%\n"


def _put(label: Label, page: Page) -> str:
    text = f"\\{label.macro}" if label.macro else r"\\\relax ".join(map(escape, label.lines))
    if len(label.lines) > 1 and label.macro:  # the book's own words: LaTeX breaks them
        text = rf"\parbox{{{label.box.right - label.box.left + label.size / 2:.1f}bp}}{{\centering{text}}}"
    elif len(label.lines) > 1:
        text = rf"\begin{{tabular}}{{@{{}}c@{{}}}}\relax {text}\end{{tabular}}"
    colour = ",".join(f"{part:.3f}" for part in rgba(label.colour, page.style.grey)[:3])
    font = rf"\fontsize{{{label.size:.4g}}}{{{label.size * LEADING:.4g}}}\selectfont"
    if label.bold:
        font += r"\bfseries"
    text = rf"\color[rgb]{{{colour}}}{text}"
    text = rf"\colorbox{{white}}{{{text}}}" if label.backed else text
    x, y = (place / page.width for place in label.box.middle)
    return rf"\put({x:.5f},{y:.5f}){{\makebox(0,0){{{font}{text}}}}}"
