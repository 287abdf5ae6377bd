"""Reading text as people save it, writing it whole or not at all, and finding what the package ships."""

import json
import os
import shutil
import uuid
from pathlib import Path

PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """`notebooks` or `figures`: the checkout's own, or the copy inside an installed package."""
    installed = PACKAGE / "shipped" / folder
    return installed if installed.is_dir() else PACKAGE.parent / folder


def decode(data: bytes) -> str:
    """Text in any Unicode form that an editor offers, with Unix line ends. Raises UnicodeDecodeError otherwise."""
    text = data.decode(json.detect_encoding(data))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write(path: Path, data: bytes) -> None:
    """Replace a file atomically, and keep its permissions. A link in its place is replaced, not followed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        if path.is_file() and not path.is_symlink():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
