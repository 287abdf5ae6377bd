"""Text that differs on every run, and what stands for it when outputs are compared."""

import re
from collections.abc import Callable

_ITEM = r"""(?:'[^'\n]*'|"[^"\n]*"|\([^()\n]*\)|[^{}()'":,])+"""
_TIME = r"(?:[nµμum]?s|secs?|seconds?|мс|сек|с)"


def _sorted_set(found: re.Match[str]) -> str:
    return "{" + ", ".join(sorted(item.strip() for item in re.findall(_ITEM, found[0]))) + "}"


PATTERNS: dict[str, str | Callable[[re.Match[str]], str]] = {
    rf"\{{{_ITEM}(?:,{_ITEM})+\}}": _sorted_set,
    r"\b0x[0-9a-fA-F]{6,}\b": "ADDRESS",
    r"\b[0-9a-f]{8}(?:[-_]?[0-9a-f]{4}){3}[-_]?[0-9a-f]{12}\b": "ID",
    r"(?m)^(CPU times|Wall time): .*": r"\1: TIME",
    r"(?m)^.* per loop \(mean ± std\. dev\..*": "TIME per loop",
    r"(?m)^The slowest run took .*\n": "",
    rf"\b\d+(?:[.,]\d+(?:e-\d+)?|e-\d+) ?{_TIME}\b": "TIME",
    r"\[\d+:\d\d<[^\]\n]*\]": "[TIME]",  # a progress bar's
    r"(?m)^.*?([^/\\\s]+):\d+: (?=\w*Warning)": "FILE: ",
    r"(?:/tmp|/var/folders|[A-Z]:\\+Users\\+[^\\]+\\+AppData\\+Local\\+Temp)[/\\][^\s'\"]*": "TEMPORARY",
    r"<dc:(date|title)>[^<]*</dc:\1>": "",
    r"\b(?:[mph]|image)[0-9a-f]{10}\b": "ID",  # in matplotlib's SVG
    r"\bT_[0-9a-f]{5}": "ID",  # in a styled table of pandas
}
