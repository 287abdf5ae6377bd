"""TOML as people save and type it, and the line on which a key stands."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files import LATEX_COMMAND, decode
from ..i18n import N_, _, located
from ..keywords import normal

LARGEST = 1_000_000  # bytes
_SECTION = r"(?:unit|character|panel|note|text|title|line|shape|terrain|step|ask)s?"
_HEADING = rf"(?:{_SECTION}|models?|name|macros)"  # as a key, "models" is a count
_HEADER = re.compile(rf"(?im)^[^\S\n]*(\[\[?)[^\S\n]*({_HEADING}(?: ?\. ?{_HEADING})*)[^\S\n]*(\]\]?)")
_KEY = re.compile(r"""^[^\S\n]*(["']?[\w.-]+["']?)[^\S\n]*=[^\S\n]*((?:true|false)\b)?""", re.MULTILINE | re.IGNORECASE)
_STRING = re.compile(r"""("{3}(?:\\.?|[^\\])*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z))""", re.DOTALL)
_COMMENT_OR_TEXT = re.compile(
    r"""#[^\n]*|'{3}.*?(?:'{3,5}|\Z)|'[^'\n]*'?|"{3}(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?""", re.DOTALL
)
_ESCAPE = re.compile(rf"(?P<latex>{LATEX_COMMAND})|\\.")
# A key with so many dots would keep the parser busy for minutes.
_ENDLESS_KEY = re.compile(r"^[^=#.\n]*+(?:\.[^=#.\n]*+){501}", re.MULTILINE)
_TYPING_ERRORS = (  # each pattern is looked for after the first = of a line, with its texts emptied
    (r"[−–—] ?\.?\d", N_("Write a plain minus sign, as in -12.")),
    (r"(?<![\w.])\.\d|\d\.(?![\w.])", N_("A decimal point needs a digit on each side, as in 0.5 or 5.0.")),
    (r"\d ?(?:mm|мм|°)", N_('Write the number alone, or put it in quotes with its unit, as in "20 mm".')),
    (r"(?:^|[=\[,])\s*-?0\d", N_("A number cannot start with an extra 0. Write 5, and not 05.")),
    (r"\(\s*-?\d", N_("Put a list or a position in square brackets, as in [200, 150].")),
    (r"(?:^|=)\s*-?\d+,\d+\s*(?:$|[,}])", N_("Write a decimal point, as in 12.5, and put a list in square brackets.")),
    (r"^[^\[{]*,\s*\S", N_("Write one key on each line, and put a list in square brackets, as in [200, 150].")),
    (r"^[^\[{]*[,;]$|[\]}]\s*;$|[\[{,]\s*,", N_("It has a comma or a semicolon too many. Remove it.")),
    (r'[\[{].*?(?:[\d"\]}](?:\s+|\s*;\s*)[-\w"\[{]|\}\{|\]\[)', N_("Put a comma between the items of a list.")),
)


def bytes_of(path: Path) -> bytes:
    """Read a file's bytes, but only as many as it takes to know that it is too large."""
    if path.is_dir():
        raise InputError(f"{path}: " + _("This is a folder, where a figure file (.toml) was expected."))
    try:
        with path.open("rb") as file:
            return file.read(LARGEST + 1)
    except OSError as error:
        raise InputError(f"{path}: " + _("The file cannot be opened: {cause}.", cause=error.strerror)) from None


def text_of(path: Path, data: bytes) -> str:
    """Decode and tidy a figure file's bytes, and refuse a file that is too large or is not in Unicode."""
    if len(data) > LARGEST:
        raise InputError(f"{path}: " + _("A figure file can be at most 1 MB. Split it into several."))
    try:
        return _tidy(decode(data))
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise InputError(f"{path}: " + _("This is not a figure file, which is text and ends in .toml.")) from None
        cause = _("The file is in a legacy encoding, so its letters cannot be told for certain. Save it as UTF-8.")
        raise InputError(located(path, data.count(b"\n", 0, error.start) + 1, cause)) from None


def parse(path: Path, text: str) -> dict[str, Any]:
    if endless := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, endless.start()) + 1
        raise InputError(located(path, line, _("“{line}” cannot be read.", line=endless[0][:80])))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines, found = text.rstrip("\n").split("\n"), re.search(r"at line (\d+)", str(error))
        line = min(int(found[1]), len(lines)) if found else len(lines)
        cause = _("“{line}” cannot be read.", line=lines[line - 1].strip()[:80])
        fix = _likely_fix(lines[line - 1][:1000], str(error))
        raise InputError(located(path, line, f"{cause} {fix}".strip())) from None


def with_latex_as_typed(text: str) -> tuple[str, dict[int, str]]:
    r"""Double the backslash of each LaTeX command in double quotes, where TOML would read \times as a tab and "imes".

    Also return the first such command of each text, by the number of the line on which that text starts.
    """
    commands: dict[int, str] = {}

    def mended(found: re.Match[str]) -> str:
        latex = [escape[0] for escape in _ESCAPE.finditer(found[0]) if escape["latex"]]
        if not latex or not found[0].startswith('"'):
            return found[0]
        # A command that is the whole text names a macro.
        if len(commands) < 10 and not re.fullmatch(r'"\\[a-zA-Z]+"', found[0]):
            commands[text.count("\n", 0, found.start()) + 1] = latex[0]
        return _ESCAPE.sub(lambda escape: "\\" + escape[0] if escape["latex"] else escape[0], found[0])

    return _COMMENT_OR_TEXT.sub(mended, text), commands


def without_latex_lookalikes(text: str) -> str:
    r"""Respell each escape in written TOML that would be read back as a LaTeX command, such as a tab before "imes"."""

    def respelt(escape: re.Match[str]) -> str:
        if not escape["latex"]:
            return escape[0]
        character = dict(zip("befnrt", "\b\x1b\f\n\r\t", strict=True))[escape[0][1]]
        return f"\\u{ord(character):04x}{escape[0][2:]}"

    return _ESCAPE.sub(respelt, text)


def line_of(text: str, place: Sequence[str | int]) -> int | None:
    """Find the line of a place such as ("unit", 1, "base"), or else of the nearest section round it."""
    lines: dict[tuple[str | int, ...], int] = {}
    counts: dict[tuple[str | int, ...], int] = {}
    section: tuple[str | int, ...] = ()
    for number, line in enumerate(text.split("\n"), 1):
        if header := _HEADER.match(line):
            section, words = (), header[2].split(".")
            for depth, word in enumerate(words, 1):
                section += (word,)
                counts[section] = counts.get(section, -1) + (depth == len(words))
                lines.setdefault(section, number)
                section += (counts[section],)
            lines[section] = number
        elif key := re.match(r"\s*([^=#]+?)\s*=", line[:200]):
            lines.setdefault((*section, key_of(key[1].strip("\"'"))), number)
    return next((lines[found] for n in range(len(place), 0, -1) if (found := tuple(place[:n])) in lines), None)


def key_of(word: str) -> str:
    """Respell a key as the format has it: in lower case, and `[[units]]` as `[[unit]]`."""
    word = normal(word)
    return word.removesuffix("s") if re.fullmatch(_SECTION, word) else word


def _heading_of(word: str) -> str:
    return "model" if key_of(word) == "models" else key_of(word)


def _tidy(text: str) -> str:
    """Mend what TOML itself would refuse or misread: `[[Unit]]` beside `[[unit]]`, `True`, and no-break spaces."""
    parts = _STRING.split(text)
    for n in range(0, len(parts), 2):  # the others are strings of several lines
        part = _HEADER.sub(lambda m: m[1] + ".".join(map(_heading_of, m[2].split("."))) + m[3], parts[n])
        part = _KEY.sub(lambda m: f"{m[1]} = {(m[2] or '').lower()}", part)
        parts[n] = "\n".join(line.rstrip() for line in part.split("\n")) if n == len(parts) - 1 else part
    return "".join(parts)


def _likely_fix(line: str, error: str) -> str:
    """Name the mistake in a line that is no TOML, or return nothing, since a wrong hint would mislead."""
    code = _COMMENT_OR_TEXT.sub(lambda found: "" if found[0].startswith("#") else '""', line).rstrip()
    value = code.partition("=")[2]
    if "overwrite" in error or "twice" in error or "Duplicate" in error:
        return _("It is given twice. Remove one, or start the next unit with [[unit]].")
    if re.search(r'\d ?(?:in\b|″|"")', value) or re.search(r'[=\[,]\s*"[\d.]+""', line):
        return _('Write inches in quotes, as in "12in".')
    if re.search(r"[“”„«»‘’]", code) or (line.count('"') % 2 and re.search("[“”»]", line)):
        return _('It has curly quotes. Retype them as straight ones: "…".')
    if "\\" in error or "hex" in error:
        return _("Write a backslash twice, or put the text in 'single quotes'.")
    for pattern, fix in _TYPING_ERRORS:
        if re.search(pattern, value):
            return _(fix)
    is_unclosed = sum(map(code.count, "[{")) != sum(map(code.count, "]}")) or line.count('"') % 2
    is_bare_text = re.search(r"(?:^|[=\[,])\s*(?!true\b|false\b)[\w-]*[^\W\d][\w .-]*+(?![\w .-]*=)", value)
    if is_unclosed or is_bare_text or ("=" not in code and re.match(r"\s*[^\W\d]", code)):
        return _('Write key = value, with text in straight quotes and every bracket closed, as in base = "20x20".')
    return ""
