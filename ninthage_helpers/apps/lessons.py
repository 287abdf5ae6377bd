"""The lessons as notebooks: which ones ship, what their cells say, and how they are stored."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..files import decode, shipped
from ..i18n import LANGUAGES, N_, _
from ..stills import WIDGET_VIEW

if TYPE_CHECKING:
    from nbformat import NotebookNode

PLAN = re.compile(r"<!--\s*record:(.*?)-->", re.DOTALL)  # in a text cell: what the export is to record

PARTS = {  # Each part goes by the name of its first file.
    "00": N_("Part 1. The unit and the turn"),
    "09": N_("Part 2. Moving, seeing and touching"),
    "13": N_("The edition that is played now"),
    "14": N_("Part 3. Cover and charges"),
    "glossary": N_("For reference"),
    "table": N_("Beyond the course"),
}
GLOSSARY, FREE_TABLE = "glossary.ipynb", "table.ipynb"
PLAYED_FILE = "NINTHAGE_FILE"  # This environment variable names the figure file that the free table starts from.
PLAYED_EDITION = "table-edition"  # `play --edition` leaves this file for the free table, which acts on it once.
KEPT_IN = "NINTHAGE_KEPT_IN"  # Our servers name here the folder in which a reader's choices are kept.
CHOSEN = "edition"  # This file in that folder holds the number of the edition that the reader last opened.
OURS = "ninthage"  # Whatever we store in a notebook's, a cell's or an output's metadata goes under this key.
# Each language and edition of the course has a folder.
FOLDERS = {lang + suffix: (lang, n) for lang in LANGUAGES for n, suffix in enumerate(("", "-2", "-3"), 1)}

Notebook = Mapping[str, Any]  # as JSON gives it, or nbformat


def lesson_files(lang: str) -> list[Path]:
    return sorted((shipped("notebooks") / lang).glob("*.ipynb"))


def folder_of(lang: str, edition: int) -> str:
    return next(name for name, holds in FOLDERS.items() if holds == (lang, edition))


def edition_in(file: Path) -> int | None:
    """Read an edition's number from a file. Return None if there is no such file, or it holds anything else."""
    return next((n for n in (1, 2, 3) if file.is_file() and file.read_bytes().strip() == b"%d" % n), None)


def read_notebook(path: Path) -> Notebook:
    notebook: Notebook = json.loads(decode(path.read_bytes()))
    return notebook


def read_whole(path: Path) -> "NotebookNode":
    """Read anyone's notebook and bring it to the present format, or raise InputError."""
    import nbformat

    try:
        notebook: NotebookNode = nbformat.reads(decode(path.read_bytes()), as_version=4)
        _digest(notebook.cells)
    except (ValueError, AttributeError, KeyError, TypeError, nbformat.ValidationError) as error:
        cause = _("this is not a notebook that Jupyter can read ({cause})", cause=str(error)[:100])
        raise InputError(f"{path}: {cause}") from None
    return notebook


def notebooks_in(source: Path) -> list[Path]:
    """List the notebook that is named, or those in a folder and below it, apart from hidden ones."""
    inside = (path for path in source.rglob("*.ipynb") if "/." not in f"/{path.relative_to(source).as_posix()}")
    if found := [source] if source.is_file() else sorted(inside):
        return found
    raise InputError(_("{source}: no notebook found. Give an .ipynb file, or a folder that holds some.", source=source))


@cache
def titles(lang: str) -> dict[str, str]:
    """Return each shipped lesson's title, by its file name."""
    return {path.name: read_notebook(path)["metadata"]["title"] for path in lesson_files(lang)}


def part_of(name: str, lang: str) -> str:
    """Return the title of the part that a file belongs to, in the language in use."""
    if name not in titles(lang):
        return _("Your own notebooks")
    return _(PARTS[max(first for first in PARTS if first <= name)])


def code_of(notebook: Notebook) -> str:
    return "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code")


def language_of(notebook: Notebook, otherwise: str = "en") -> str:
    """Return the language that a notebook's code sets."""
    chosen = re.search(rf"""set_language\(["']({"|".join(LANGUAGES)})["']\)""", code_of(notebook))
    return chosen[1] if chosen else otherwise


def is_a_lesson(notebook: Notebook) -> bool:
    """Tell whether a notebook is one of our lessons, under whatever name and with whatever notes."""
    return any(notebook["metadata"].get("title") in titles(lang).values() for lang in LANGUAGES)


def cell_names(notebook: Notebook) -> Iterator[str]:
    """Name each cell for messages.

    Code cells count from 1, as Jupyter numbers them, and text cells are counted apart.
    """
    counts = Counter[bool]()
    for cell in notebook["cells"]:
        is_code, lines = cell["cell_type"] == "code", "".join(cell["source"]).strip().split("\n")
        counts[is_code] += 1
        line = lines[-1 if is_code else 0].strip()
        name = N_("cell {n} ({line})") if is_code else N_("text cell {n} ({line})")
        yield _(name, n=str(counts[is_code]), line=line if len(line) <= 50 else line[:50] + "…")


def wording(notebook: Notebook) -> str:
    """Return a digest of what the cells say. Running a notebook and saving it does not change this."""
    return _digest(notebook["cells"])


def code(notebook: Notebook) -> str:
    """Return a digest of a notebook's code alone."""
    return _digest(cell for cell in notebook["cells"] if cell["cell_type"] == "code")


def without_the_code_sections(notebook: Notebook) -> list[Any]:
    """List a lesson's cells for a page that hides code, which leaves out the sections that are about their code."""
    return [cell for cell in notebook["cells"] if not cell["metadata"].get(OURS, {}).get("shows_code")]


def drop_widgets(notebook: Notebook) -> None:
    """Remove a notebook's widgets and leave their stills.

    JupyterLab prefers even a dead widget to the picture beside it.
    """
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def _digest(cells: Iterable[Mapping[str, Any]]) -> str:
    sources = ((cell, "".join(cell["source"]).strip()) for cell in cells)
    # Shift+Enter in the last cell adds an empty one, which does not count.
    said = [[cell["cell_type"], source, sorted(cell.get("attachments") or ())] for cell, source in sources if source]
    return hashlib.sha256(json.dumps(said).encode()).hexdigest()
