"""A temporary copy of what a notebook may read, so that running it leaves its own folder as it was."""

import os
import re
import shutil
from pathlib import Path

from .lessons import Notebook

LARGEST_NEIGHBOUR = 20_000_000  # bytes, for a file that no code names
MOST_LEVELS = 4  # of ../
READ_FOR_NAMES = (".py", ".ipynb")


def mirrored(path: Path, notebook: Notebook, root: Path) -> Path:
    """Returns the copy of the notebook's folder.

    It holds the files beside the notebook, and from there and above, whatever the notebook or a helper of it names.
    """
    home = path.resolve().parent
    code = "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code")
    folders = [home, *home.parents[:MOST_LEVELS]]
    copies = [root / folder.relative_to(folders[-1]) for folder in folders]
    copies[0].mkdir(parents=True)
    done: set[Path] = set()
    while True:  # a helper may name more
        reaches_up = re.search(r"""["'/\\ ]\.\.["'/\\]|\.parents?\b|pardir|dirname""", code)
        named = set(re.findall(r"[\w-]+", code))
        wanted = [
            (entry, copy / entry.name)
            for folder, copy in zip(folders if reaches_up else [home], copies, strict=False)
            for entry in _entries(folder)
            if entry not in done
            and entry not in folders
            and (_is_named(entry, named) or _is_small_neighbour(entry, home))
        ]
        if not wanted:
            return copies[0]
        for entry, copy in wanted:
            is_named = _is_named(entry, named)
            _copy(entry, copy)
            if is_named or entry.suffix == ".py":
                code += _code_in(copy)
            done.add(entry)


def _entries(folder: Path) -> list[Path]:
    try:
        return [entry for entry in folder.iterdir() if not entry.name.startswith(".") and os.access(entry, os.R_OK)]
    except OSError:
        return []


def _is_named(entry: Path, named: set[str]) -> bool:
    words = re.findall(r"[\w-]+", entry.stem if entry.suffix == ".py" else entry.name)
    return bool(words) and named.issuperset(words)


def _is_small_neighbour(entry: Path, home: Path) -> bool:
    return entry.parent == home and entry.is_file() and entry.stat().st_size <= LARGEST_NEIGHBOUR


def _copy(entry: Path, copy: Path) -> None:
    if entry.is_file():
        shutil.copyfile(entry, copy)
    elif entry.is_dir() and not (entry / "pyvenv.cfg").exists():
        for folder, _folders, names in os.walk(entry):  # not copytree, which would keep a folder read-only
            (inner := copy / Path(folder).relative_to(entry)).mkdir(exist_ok=True)
            for name in names:
                if Path(folder, name).is_file():
                    shutil.copyfile(Path(folder, name), inner / name)


def _code_in(copy: Path) -> str:
    files = copy.rglob("*.py") if copy.is_dir() else [copy] if copy.suffix in READ_FOR_NAMES else []
    return "".join("\n" + file.read_text("utf-8", errors="replace") for file in files)
