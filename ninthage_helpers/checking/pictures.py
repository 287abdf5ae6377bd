"""Comparing a stored picture with a fresh one, by pixels."""

import base64
import io
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image

# Two pictures differ if more than a speck changed plainly (a one-digit label has some 100 pixels),
# or if a large part changed faintly (a tint). Levels are out of 255.
PLAINLY, SPECK = 64, 8
FAINTLY, LARGE_PART = 10, 0.02
KINDS = ("image/png", "image/jpeg")


def encoded_in(outputs: Iterable[Any]) -> list[str]:
    return [out["data"][kind] for out in outputs for kind in KINDS if kind in out.get("data", {})]


def among(outputs: Iterable[Any]) -> list[Image.Image]:
    try:
        return [Image.open(io.BytesIO(base64.b64decode(encoded))) for encoded in encoded_in(outputs)]
    except (OSError, ValueError):
        raise ValueError("a picture is damaged and cannot be opened") from None


def drawn_by(picture: Image.Image) -> str:
    """The version of matplotlib that signed a picture, if one did."""
    signed = re.match(r"Matplotlib version ?([^\s,]+)", picture.info.get("Software", ""))
    return signed[1] if signed else ""


def difference(stored: Image.Image, fresh: Image.Image) -> Image.Image | None:
    """None if the two look the same. Otherwise both, and beside them what changed, in red."""
    size = max(stored.width, fresh.width), max(stored.height, fresh.height)
    old, new = (_on_paper(picture, size) for picture in (stored, fresh))
    change = np.abs(old - new).max(axis=2)
    if stored.size == fresh.size and (change > PLAINLY).sum() <= SPECK and (change > FAINTLY).mean() <= LARGE_PART:
        return None
    marked = np.where(change[..., None] > FAINTLY, (220, 0, 0), 192 + new // 4)
    return Image.fromarray(np.hstack([old, new, marked]).astype(np.uint8))


def _on_paper(picture: Image.Image, size: tuple[int, int]) -> Any:
    paper = Image.new("RGBA", size, "white")
    paper.alpha_composite(picture.convert("RGBA"))
    return np.asarray(paper.convert("RGB"), np.int16)
