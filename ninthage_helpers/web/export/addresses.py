"""What becomes of a notebook's links and pictures in a page that needs no other file."""

import base64
import mimetypes
import os
import posixpath
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from urllib.parse import unquote

LARGEST = 20_000_000  # bytes, for a file that goes into a page

Attachments = Mapping[str, Mapping[str, str]]


def link_to(address: str, source: Path, name: str, pages: Collection[str]) -> dict[str, str] | None:
    """The attributes of a link on the page `name`, or None if it would lead nowhere."""
    if re.match(r"https?://|mailto:|#|/", address):
        return {"href": address}
    path, mark, anchor = address.partition("#")
    page = re.sub(r"\.ipynb$", ".html", path)
    if posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(page))) in {*pages, "index.html"}:
        return {"href": page + mark + anchor}
    file = source.parent / unquote(path)
    held = None if path.endswith(".ipynb") else _held(file, "application/octet-stream")
    return {"href": held, "download": file.name} if held else None


def embedded(address: str, source: Path, attachments: Attachments) -> str | None:
    """A picture or a sound from the notebook, or from a file by it, as an address that holds it."""
    if re.match(r"data:(image|audio|video)/|https?://", address):
        return address
    name = address.removeprefix("attachment:")
    if found := attachments.get(name) or attachments.get(unquote(name)):
        kind, data = next(iter(found.items()))
        return f"data:{kind};base64,{data}"
    kind = mimetypes.guess_type(unquote(name))[0] or ""
    return _held(source.parent / unquote(name), kind) if re.match("image|audio|video", kind) else None


def _held(file: Path, kind: str) -> str | None:
    """A hidden file is never published."""
    if not os.path.isfile(file) or file.name.startswith(".") or file.stat().st_size > LARGEST:  # noqa: PTH113
        return None
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
