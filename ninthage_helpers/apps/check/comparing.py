"""Comparing stored outputs with fresh ones: pictures by their pixels, and text without what differs on every run."""

import base64
import io
import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from PIL import Image

from ...i18n import _

# Two pictures differ if more than a speck changed plainly (a one-digit label has some 100 pixels),
# or if a large part changed faintly (a tint). Levels are out of 255.
PLAINLY, SPECK = 64, 8
FAINTLY, LARGE_PART = 10, 0.02
PICTURE_TYPES = ("image/png", "image/jpeg")


def encoded_pictures_in(outputs: Iterable[Any]) -> list[str]:
    return [out["data"][kind] for out in outputs for kind in PICTURE_TYPES if kind in out.get("data", {})]


def pictures_in(outputs: Iterable[Any]) -> list[Image.Image]:
    try:
        return [Image.open(io.BytesIO(base64.b64decode(encoded))) for encoded in encoded_pictures_in(outputs)]
    except (OSError, ValueError):
        raise ValueError(_("a picture is damaged and cannot be opened")) from None


def drawn_by(picture: Image.Image) -> str:
    """Return the version of matplotlib that signed a picture, if one did."""
    signed = re.match(r"Matplotlib version ?([^\s,]+)", picture.info.get("Software", ""))
    return signed[1] if signed else ""


def difference(stored: Image.Image, fresh: Image.Image) -> Image.Image | None:
    """Return None if two pictures look the same, and otherwise both side by side with what changed in red."""
    size = max(stored.width, fresh.width), max(stored.height, fresh.height)
    old, new = (_on_paper(picture, size) for picture in (stored, fresh))
    change = np.abs(old - new).max(axis=2)
    if stored.size == fresh.size and (change > PLAINLY).sum() <= SPECK and (change > FAINTLY).mean() <= LARGE_PART:
        return None
    in_red = np.where(change[..., None] > FAINTLY, (220, 0, 0), 192 + new // 4)
    return Image.fromarray(np.hstack([old, new, in_red]).astype(np.uint8))


def _on_paper(picture: Image.Image, size: tuple[int, int]) -> Any:
    paper = Image.new("RGBA", size, "white")
    paper.alpha_composite(picture.convert("RGBA"))
    return np.asarray(paper.convert("RGB"), np.int16)


_ITEM = r"""(?:'[^'\n]*'|"[^"\n]*"|\([^()\n]*\)|[^{}()'":,])+"""
_TIME = r"(?:[nµμum]?s|secs?|seconds?|мс|сек|с)"


def _sorted_set(found: re.Match[str]) -> str:
    return "{" + ", ".join(sorted(item.strip() for item in re.findall(_ITEM, found[0]))) + "}"


VOLATILE_TEXT: dict[str, str | Callable[[re.Match[str]], str]] = {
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
