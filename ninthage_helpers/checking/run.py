"""Checking one notebook: first as it is stored, then a copy of it run in a temporary folder."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat

from ..errors import InputError
from ..files import decode

LARGEST_NEIGHBOUR = 20_000_000  # bytes


@dataclass
class Result:
    failures: list[str] = field(default_factory=list)
    unlike: list[str] = field(default_factory=list)  # versions of matplotlib whose pictures were not compared
    cells: int = 0
    pictures: int = 0
    controls: int = 0


def check(path: Path, differences: Path) -> Result:
    """Difference images are saved under names that start with `differences`."""
    try:
        notebook = nbformat.reads(decode(path.read_bytes()), as_version=4)
        failures = list(_as_stored(notebook))
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise InputError(f"this is not a notebook that Jupyter can read ({str(error)[:100]})") from None
    if failures:
        return Result(failures)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, report = Path(scratch, "notebook"), Path(scratch, "result.json")
        _copy_neighbours(path, folder, "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"))
        (folder / "checked.ipynb").write_text(json.dumps(notebook), "ascii")
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
        environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "IPYTHONDIR": str(Path(scratch, "ipython"))}
        module = f"{__package__}.session"
        command = [sys.executable, "-P", "-m", module, "checked.ipynb", str(report), str(differences.resolve())]
        run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
        if not report.exists():
            return Result([f"nbval stopped:\n{(run.stdout + run.stderr).decode(errors='replace')[-2000:]}"])
        return Result(**json.loads(report.read_bytes()))


def cell_name(number: int, source: str) -> str:
    """Code cells count from 1, as Jupyter numbers them after Run All."""
    last = source.strip().split("\n")[-1]
    return f"cell {number} ({last[:50]}{'…' * (len(last) > 50)})"


def _as_stored(notebook: Any) -> Iterator[str]:
    if "widgets" in notebook.metadata:
        yield "it is stored with widget state. Untick Settings → Save Widget State Automatically, run it and save it."
    for number, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), 1):
        if cell.execution_count is None and cell.source.strip():
            yield f"{cell_name(number, cell.source)} was saved unexecuted. Run all cells and save the notebook."
            return
        for output in cell.outputs:
            if output.output_type == "error":
                yield f"{cell_name(number, cell.source)} is stored with an error: {output.ename}: {output.evalue}"


def _copy_neighbours(notebook: Path, folder: Path, code: str) -> None:
    """What the notebook may read: the files beside it, and the folders that its code names."""
    folder.mkdir()
    for path in notebook.parent.iterdir():
        if path.name.startswith(".") or path.suffix == ".ipynb" or not os.access(path, os.R_OK):
            continue
        if path.is_dir() and any(f"{before}{path.name}" in code for before in ('"', "'", "./", "import ", "from ")):
            shutil.copytree(path, folder / path.name, ignore_dangling_symlinks=True)
        elif path.is_file() and (path.stat().st_size <= LARGEST_NEIGHBOUR or path.name in code):
            shutil.copyfile(path, folder / path.name)
