"""Checking one notebook, as a copy in a temporary folder."""

from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import nbformat

from ...files import write
from ...i18n import _, speaking
from ..lessons import drop_widgets, language_of, read_whole
from ..running.process import NoAnswer, run_apart


@dataclass
class Result:
    failures: list[str] = field(default_factory=list)
    unlike: list[str] = field(default_factory=list)  # versions of matplotlib whose pictures were not compared
    lang: str = "en"
    cells: int = 0
    pictures: int = 0
    controls: int = 0
    outputs: dict[str, list[object]] = field(default_factory=dict)  # for an update, by the code cell's index


def check(path: Path, differences: Path, update: bool, stop: Event) -> Result:
    """Check one notebook, or update its stored outputs. Difference images get names that start with `differences`."""
    as_found, notebook = path.read_bytes(), read_whole(path)
    lang = language_of(notebook)
    arguments = str(differences.resolve()), "update" if update else "compare", lang
    try:
        result = Result(**run_apart(f"{__package__}.checker", path, notebook, stop, *arguments))
    except NoAnswer as cause:
        return Result([str(cause)])
    if update and not result.failures:
        if path.read_bytes() != as_found:
            with speaking(lang):
                said = _("it was saved again while the check ran, so nothing was stored. Run the update once more.")
            return Result([said], lang=lang)
        _store(notebook, result, path)
    return result


def _store(notebook: nbformat.NotebookNode, result: Result, path: Path) -> None:
    for index, cell in enumerate(cell for cell in notebook.cells if cell.cell_type == "code"):
        if str(index) in result.outputs:
            cell.outputs, cell.execution_count = nbformat.from_dict(result.outputs[str(index)]), index + 1
    drop_widgets(notebook)
    write(path.resolve(), f"{nbformat.writes(notebook)}\n".encode())
