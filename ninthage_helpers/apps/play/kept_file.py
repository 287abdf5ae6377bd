"""The file in which `ninthage play` keeps a position: a figure file, under a comment that says where it came from."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...files import write

HEADING = "# Kept by ninthage play: "


class Kept(NamedTuple):
    text: bytes  # This is the figure file.
    played: str = ""  # The position began as the file with this path.
    began_as: str = ""  # This is the digest of the position that that file had.


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


@dataclass
class KeptFile:
    path: Path
    last_seen: bytes | None = None  # This tab last read or wrote this position there.

    @classmethod
    def of(cls, played: Path | None, folder: Path) -> "KeptFile":
        """Return where the position of a played file is kept, which goes by its path, or that of the sample."""
        name = f"position-{digest(json.dumps(str(played)).encode())}" if played else "table-sample"
        return cls(folder / f"{name}.toml")

    def read(self) -> Kept | None:
        """Return what is kept, or None if nothing is. Raise OSError if the file is there but cannot be read."""
        try:
            data = self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        first, _newline, rest = data.partition(b"\n")
        with suppress(ValueError, TypeError):
            if first.startswith(HEADING.encode()):
                return Kept(rest, *map(str, json.loads(first[len(HEADING) :])))
        return Kept(data)

    def news(self) -> Kept | None:
        """Return what is kept, if this tab has not seen it yet."""
        kept, seen = self.read(), self.last_seen
        self.last_seen = kept.text if kept else None
        return kept if self.last_seen != seen else None

    def write(self, kept: Kept) -> None:
        if kept.text != self.last_seen:
            write(self.path, f"{HEADING}{json.dumps(kept[1:])}\n".encode() + kept.text)
            self.last_seen = kept.text

    def set_aside(self) -> Path:
        """Rename the file, so that nothing overwrites it, and return its new path."""
        self.last_seen = None
        names = (self.path.with_name(f"damaged-{n}-{self.path.name}") for n in count(1))
        return self.path.rename(next(name for name in names if not name.exists()))

    def forerunner(self, played: Path, began_as: str) -> Kept | None:
        """Find a played file's position under another name: that of the file before it was moved, or of its bytes."""
        with suppress(OSError):
            for path in sorted(self.path.parent.glob("position-*.toml"), key=lambda each: -each.stat().st_mtime):
                kept = KeptFile(path).read()
                if kept and kept.began_as == began_as and not Path(kept.played).exists():
                    return kept
            return KeptFile(self.path.with_name(f"table-{digest(played.read_bytes())}.toml")).read()
        return None
