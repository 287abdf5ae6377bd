"""Reading text as people save it, writing it whole or not at all, and finding what the package ships."""

import json
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

PACKAGE = Path(__file__).parent
# A regular expression for a LaTeX command, which TOML and gettext would misread as an escape such as \t and a word.
# After \n only these words count, since nearly any other is the start of a second line, as "i" and "e" can be.
LATEX_COMMAND = (
    r"\\(?:(?!u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|n)[a-z]{2}[a-zA-Z]*"
    r"|n(?:abla|atural|[ew]+arrow|eq|ew(?:line|page|command)|[gl]eq|o(?:tin|indent|break\w*)|ormal(?:size|font))"
    r"(?![^\W_]|\.\w))"
)


def shipped(folder: str) -> Path:
    """Return the folder `notebooks` or `figures`: the checkout's own, or the copy inside an installed package."""
    installed = PACKAGE / "shipped" / folder
    return installed if installed.is_dir() else PACKAGE.parent / folder


def decode(data: bytes, charset: str | None = None) -> str:
    """Decode text in a stated charset or in any Unicode form, with Unix line ends, or raise UnicodeDecodeError."""
    text = data.decode(charset or json.detect_encoding(data))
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
        with suppress(OSError):  # On a read-only disk this fails too, and would hide the real file's name.
            draft.unlink()
