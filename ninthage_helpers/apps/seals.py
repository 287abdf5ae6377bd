"""Writing a command's pictures and pages, without destroying a file that it did not write or that has been changed.

Each file carries a seal, which is a digest of the rest of it. So there is no record to keep, copy or lose.
"""

import hashlib
import re
import zlib
from itertools import count
from pathlib import Path

from ..files import write
from ..i18n import N_, _

SET_ASIDE = "set-aside"
FORMS = {  # For each kind of file: how the seal is written, and what it stands before.
    ".html": (b'<meta name="generator" content="%s">', b'\n<meta name="viewport"'),
    ".svg": (b"<!-- %s -->\n", b"</svg>"),
    ".pdf": (b"%%%s\n", b"startxref"),
    ".pdf_tex": (b"%% %s\n", b"\\endgroup"),
    ".png": (b"tEXtComment\0%s", b"\0\0\0\0IEND"),
}


def sealed(data: bytes, suffix: str) -> bytes:
    before, anchor, after = data.rpartition(FORMS[suffix][1])
    words = b"ninthage-helpers " + hashlib.sha256(data).hexdigest()[:16].encode()
    return before + _seal(words, suffix) + anchor + after


def _seal(words: bytes, suffix: str) -> bytes:
    seal = FORMS[suffix][0] % words
    return (len(seal) - 4).to_bytes(4) + seal + zlib.crc32(seal).to_bytes(4) if suffix == ".png" else seal


def _read(path: Path) -> bytes:
    data = path.read_bytes()
    return data if path.suffix in (".pdf", ".png") else data.replace(b"\r\n", b"\n")  # Git may have changed line ends.


def without_its_seal(path: Path) -> bytes:
    data = _read(path)
    found = re.search(rb"ninthage-helpers [0-9a-f]{16}", data)
    return data.replace(_seal(found[0], path.suffix), b"", 1) if found else data


def is_as_we_wrote_it(path: Path) -> bool:
    return path.is_file() and sealed(without_its_seal(path), path.suffix) == _read(path)


class OutputFolder:
    """This writes sealed files, and first moves any that is someone's work to a folder of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.moved: list[str] = []

    def write(self, name: str, data: bytes) -> None:
        path = self.folder / name
        if path.is_file() and not is_as_we_wrote_it(path) and _read(path) != data:
            aside = self.folder / SET_ASIDE / name
            names = (aside.with_stem(f"{aside.stem}-{n}") if n > 1 else aside for n in count(1))
            write(next(each for each in names if not each.exists()), path.read_bytes())
            self.moved.append(name)
        write(path, sealed(data, path.suffix))

    def report(self) -> list[str]:
        """Say in a line what was set aside, if anything was."""
        said = N_("These files were edited, or were not ours, and are now in {folder}: {names}")
        names = ", ".join(self.moved[:5]) + "…" * (len(self.moved) > 5)
        return [_(said, folder=self.folder / SET_ASIDE, names=names)] if self.moved else []
