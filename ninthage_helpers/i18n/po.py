"""The syntax of a gettext .po file.

Babel's reader refuses headers that msgfmt accepts, and reads a slip such as a lost quote as a wrong word.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..files import LATEX_COMMAND

_KEYWORD = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?|domain)(?!\w)\s*")
_STRING = re.compile(r'"((?:[^"\\]|\\[abfnrtv"\\0-7]|\\x[0-9a-fA-F])*)"\s*')
_ESCAPE = re.compile(rf"(?:\\[0-7]{{1,3}}|\\x[0-9a-fA-F]{{1,2}})+|(?P<latex>{LATEX_COMMAND})|\\.")
_ESCAPED = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_FOLLOWS = {
    "msgctxt": ("", "msgstr"),
    "msgid": ("", "msgstr", "msgctxt"),
    "msgid_plural": ("msgid",),
    "msgstr": ("msgid", "msgid_plural"),
}


class BadLine(ValueError):
    """Its argument is the number of a line that cannot be read."""


@dataclass
class Entry:
    line: int = 0  # Its msgstr stands on this line.
    fuzzy: bool = False
    context: str = ""
    ids: list[str] = field(default_factory=list)  # the English text, and its plural if it has one
    forms: list[str] = field(default_factory=list)


def entries(text: str) -> list[Entry]:
    """Parse the text of a .po file, or raise BadLine for anything that msgfmt would not read."""
    found: list[Entry] = []
    last, number = "", 0
    for number, fuzzy, keyword, value in _statements(text):
        kind = "msgstr" if keyword.startswith("msgstr") else keyword
        if last not in _FOLLOWS[kind] and not (last == "msgstr" and "[" in keyword):
            raise BadLine(number)
        if last in ("", "msgstr") and kind != "msgstr":
            found.append(Entry(fuzzy=fuzzy))
        if kind == "msgstr":
            found[-1].forms.append(value)
            found[-1].line = found[-1].line or number
        elif kind == "msgctxt":
            found[-1].context = value
        else:
            found[-1].ids.append(value)
        last = kind
    if last not in ("", "msgstr"):
        raise BadLine(number)
    return found


def _statements(text: str) -> Iterator[tuple[int, bool, str, str]]:
    """Yield each keyword's line, whether a fuzzy mark came before it, the keyword, and its strings joined."""
    statements: list[tuple[int, bool, str, list[str]]] = []
    fuzzy = False
    for number, line in enumerate(text.split("\n"), 1):
        rest = line.strip()
        while rest and not rest.startswith("#"):
            if match := _KEYWORD.match(rest):
                statements.append((number, fuzzy, match[1], []))
                fuzzy = False
            elif statements and (match := _STRING.match(rest)):
                statements[-1][3].append(_ESCAPE.sub(_unescaped, match[1]))
            else:
                raise BadLine(number)
            rest = rest[match.end() :]
        if rest.startswith("#~"):  # an entry that is no longer used takes its marks with it
            fuzzy = False
        elif rest.startswith("#,") and "fuzzy" in rest:
            fuzzy = True
    for number, fuzzy, keyword, strings in statements:
        if not strings:
            raise BadLine(number)
        if keyword != "domain":
            yield number, fuzzy, keyword, "".join(strings)


def _unescaped(escape: re.Match[str]) -> str:
    if escape["latex"]:
        return escape[0]
    if escape[0][1] in _ESCAPED:
        return _ESCAPED[escape[0][1]]
    codes = [int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in escape[0].split("\\")[1:]]
    return bytes(code % 256 for code in codes).decode(errors="replace")
