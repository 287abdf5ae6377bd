"""What becomes of a notebook's links and pictures, in a page that needs no other file."""

import base64
import mimetypes
import os
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from ..navigation import href

# Python knows these only from the machine's own table, which it may not have.
MORE_TYPES = {".webp": "image/webp", ".ogv": "video/ogg", ".m4a": "audio/mp4", ".flac": "audio/flac"}
MORE_TYPES |= dict.fromkeys((".ogg", ".oga"), "audio/ogg")
LARGEST = 20_000_000  # bytes, for a file that goes into a page

Attachments = Mapping[str, Mapping[str, str]]


def link_to(address: str, source: Path, name: str, pages: Mapping[str, str]) -> dict[str, str] | None:
    """Return the attributes of a link on the page `name`, or None if it would lead nowhere.

    `pages` maps each path that a link may mean to the page that it then leads to.
    """
    if re.match(r"https?://|mailto:|#|/", address):
        return {"href": address}
    path, hash_sign, anchor = address.partition("#")
    page = re.sub(r"\.ipynb$", ".html", path)
    if found := pages.get(posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(page)))):
        return {"href": href(found, name) + hash_sign + anchor}
    file = source.parent / unquote(path)
    held = None if path.endswith(".ipynb") else _held(file, "application/octet-stream")
    return {"href": held, "download": file.name} if held else None


def embedded(address: str, source: Path, attachments: Attachments) -> str | None:
    """Return a picture or a sound from the notebook or from a file beside it as a data address, or None if it is
    missing.
    """
    if re.match(r"data:(image|audio|video)/|https?://", address):
        return address
    name = address.removeprefix("attachment:")
    if found := attachments.get(name) or attachments.get(unquote(name)):
        kind, data = next(iter(found.items()))
        return f"data:{kind};base64,{data}"
    kind = MORE_TYPES.get(Path(name).suffix.lower()) or mimetypes.guess_type(unquote(name))[0] or ""
    return _held(source.parent / unquote(name), kind) if re.match("image|audio|video", kind) else None


def _held(file: Path, kind: str) -> str | None:
    """Return a file's bytes as a data address, or None if it is missing, hidden or too large."""
    if not os.path.isfile(file) or file.name.startswith(".") or file.stat().st_size > LARGEST:  # noqa: PTH113
        return None
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
