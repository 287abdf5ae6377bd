"""A temporary copy of what a notebook reads, so that running it leaves its own folder as it was."""

import glob
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..i18n import _
from ..lessons import Notebook, read_whole
from .mentions import Mentions

MOST_BYTES, MOST_FILES = 500_000_000, 10_000  # of what the code names
NEIGHBOURS_BYTES = 50_000_000  # of the files beside a notebook, whose names its code may work out as it runs
MOST_LEVELS = 4  # of ../


def mirrored(path: Path, notebook: Notebook, root: Path) -> Path:
    """Returns the copy of the notebook's folder."""
    home = path.resolve().parent
    needs = _Needs(home)
    try:
        needs.gather(notebook)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    files = needs.files | set(_small_neighbours(home))
    for folder in {home, *needs.folders, *(file.parent for file in files)}:
        (root / folder.relative_to(needs.top)).mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, root / file.relative_to(needs.top))
    return root / home.relative_to(needs.top)


class _Needs:
    """The files that a notebook's code names, and those that the modules and notebooks among them name in turn."""

    def __init__(self, home: Path) -> None:
        self.above = [home, *home.parents[:MOST_LEVELS]]
        self.home, self.top = home, self.above[-1]
        self.files: set[Path] = set()
        self.folders: set[Path] = set()  # they must exist, if only to be written to
        self._mentions, self._bytes = Mentions(), 0

    def gather(self, notebook: Notebook) -> None:
        self._read_cells(notebook)
        done = set(self.above)  # the folders on the way up are never copied whole
        while fresh := set(self._named()) - done:
            done |= fresh
            for entry in sorted(fresh):
                self._take(entry)

    def _named(self) -> Iterator[Path]:
        for base in self.above[: self._mentions.levels + 1]:
            for module in self._mentions.modules - sys.stdlib_module_names:
                yield base / f"{module}.py"
                if glob.glob("*.py", root_dir=base / module) or glob.glob("*/__init__.py", root_dir=base / module):  # noqa: PTH207
                    yield base / module
            for pattern in self._mentions.paths:
                yield from self._matches(base, pattern)

    def _matches(self, base: Path, pattern: str) -> Iterator[Path]:
        folder, _slash, last = Path(os.path.normpath(base / pattern)).as_posix().partition("*")[0].rpartition("/")
        if not Path(folder, last).is_relative_to(self.top) and Path(folder) != self.top:
            return
        if os.path.isdir(folder):  # noqa: PTH112
            self.folders.add(Path(folder))
        if "*" not in pattern:
            yield Path(folder, last)
        elif base == self.home or not pattern.startswith("*") or "/" not in pattern:  # never search all that is above
            found = glob.glob(pattern, root_dir=base, recursive=True)  # noqa: PTH207
            entries = (Path(os.path.normpath(base / name)) for name in found)
            yield from (entry for entry in entries if entry.is_file() or Path(folder) not in self.above)

    def _take(self, entry: Path) -> None:
        for file in self._files_in(entry):
            if file not in self.files and os.access(file, os.R_OK) and file.is_file():
                self.files.add(file)
                self._bytes += file.stat().st_size
                if self._bytes > MOST_BYTES or len(self.files) > MOST_FILES:
                    raise InputError(_about_too_much(entry))
                with suppress(InputError):
                    if file.suffix == ".py":
                        self._mentions.read(file.read_text("utf-8-sig", errors="replace"))
                    elif file == entry and file.suffix == ".ipynb":
                        self._read_cells(read_whole(file))

    def _files_in(self, entry: Path) -> Iterator[Path]:
        yield entry
        for folder, inner, names in os.walk(entry):
            is_environment = "pyvenv.cfg" in names
            inner[:] = [] if is_environment else [name for name in inner if not name.startswith(".")]
            self.folders.add(Path(folder))
            yield from () if is_environment else (Path(folder, name) for name in names)

    def _read_cells(self, notebook: Notebook) -> None:
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                self._mentions.read("".join(cell["source"]))


def _small_neighbours(home: Path) -> Iterator[Path]:
    room = NEIGHBOURS_BYTES
    files = (path for path in home.glob("[!.]*") if path.is_file() and os.access(path, os.R_OK))
    for size, path in sorted((path.stat().st_size, path) for path in files)[:MOST_FILES]:
        if (room := room - size) >= 0:
            yield path


def _about_too_much(entry: Path) -> str:
    return _(
        "A notebook runs on a copy of what its code names, and with {name} that is over {size} MB or {count} files. "
        "Name only the files that it needs, or give that one by its full path, which is not copied.",
        name=entry,
        size=MOST_BYTES // 1_000_000,
        count=MOST_FILES,
    )
