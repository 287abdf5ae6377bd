"""Checking one notebook, as a copy in a temporary folder."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import nbformat

from ..files import write
from ..lessons import drop_widgets, read_whole
from ..workspace import mirrored

UPDATE = "run ninthage check --update on the notebook"


@dataclass
class Result:
    failures: list[str] = field(default_factory=list)
    unlike: list[str] = field(default_factory=list)  # versions of matplotlib whose pictures were not compared
    cells: int = 0
    pictures: int = 0
    controls: int = 0
    outputs: dict[str, list[object]] = field(default_factory=dict)  # for an update, by the code cell's index


def check(path: Path, differences: Path, update: bool, stop: Event) -> Result:
    """Difference images are saved under names that start with `differences`."""
    notebook = read_whole(path)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = mirrored(path, notebook, Path(scratch, "mirror"))
        report, log = Path(scratch, "result.json"), Path(scratch, "log")
        (folder / "ninthage-checked.ipynb").write_text(json.dumps(notebook), "ascii")
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
        environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "IPYTHONDIR": str(Path(scratch, "ipython"))}
        command = [sys.executable, "-P", "-m", f"{__package__}.session", "ninthage-checked.ipynb", str(report)]
        command += [str(differences.resolve()), "update" if update else "compare"]
        with (
            log.open("wb") as out,
            subprocess.Popen(
                command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=out, stderr=out
            ) as session,
        ):
            while session.poll() is None:
                if stop.wait(0.05):
                    session.terminate()
                    return Result(["stopped"])
        if not report.exists():
            return Result([f"nbval stopped:\n{log.read_bytes().decode(errors='replace')[-2000:]}"])
        result = Result(**json.loads(report.read_bytes()))
    if update and not result.failures:
        _store(notebook, result, path)
    return result


def _store(notebook: nbformat.NotebookNode, result: Result, path: Path) -> None:
    for index, cell in enumerate(cell for cell in notebook.cells if cell.cell_type == "code"):
        if str(index) in result.outputs:
            cell.outputs, cell.execution_count = nbformat.from_dict(result.outputs[str(index)]), index + 1
    drop_widgets(notebook)
    write(path.resolve(), f"{nbformat.writes(notebook)}\n".encode())
