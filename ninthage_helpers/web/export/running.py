"""Running a notebook to record its explorers and drills."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbval.plugin import find_comment_markers, find_metadata_tags

from ...course.recording.recorder import Recording, Still
from ...errors import InputError
from ...i18n import _
from ...lessons import WIDGET_VIEW
from ...workspace import mirrored
from ..kernel_client import WakefulClient

RECORDER = "ninthage_helpers.widgets.for_export"
PLAN = re.compile(r"<!--\s*record:(.*?)-->", re.DOTALL)
CELL_TIMEOUT, RECORDING_TIMEOUT = 120, 1200  # seconds


def recorded(notebook: nbformat.NotebookNode, path: Path) -> dict[str, Recording]:
    """Runs the notebook in place of its stored outputs. Returns a recording for each widget of ours, by its id."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, report = mirrored(path, notebook, Path(scratch, "mirror")), Path(scratch, "recordings.json")
        client = NotebookClient(notebook, kernel_name="python3", timeout=CELL_TIMEOUT)
        client.km = client.create_kernel_manager()
        client.km.client_factory = WakefulClient
        try:
            with client.setup_kernel(cwd=str(folder), stderr=subprocess.DEVNULL):
                for index, cell in enumerate(notebook.cells):
                    marks = _marks(cell)
                    client.allow_errors = marks.get("check_exception", False)
                    if not marks.get("skip"):
                        client.execute_cell(cell, index)
                call = f"record_all({plans(notebook)!r}, {str(report)!r})"
                notebook.cells.append(nbformat.v4.new_code_cell(f"from {RECORDER} import record_all\n{call}"))
                client.timeout, client.allow_errors = RECORDING_TIMEOUT, False
                client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1)
                notebook.cells.pop()
        except CellExecutionError as error:
            raise InputError(
                _("A cell stops with an error: {cause}", cause=": ".join([error.ename, error.evalue]))
            ) from None
        except (CellTimeoutError, DeadKernelError):
            raise InputError(_("A cell did not finish. Run the notebook in JupyterLab to see which.")) from None
        found = json.loads(report.read_bytes())
    if refused := [cause for cause in found.values() if isinstance(cause, str)]:
        raise InputError("<!-- record: … -->: " + refused[0])
    return {
        key: Recording(reel, [Still(*still) for still in stills], more) for key, (reel, stills, more) in found.items()
    }


def _marks(cell: nbformat.NotebookNode) -> dict[str, bool]:
    """A cell's tags and comments mean here what they mean to `ninthage check`."""
    return dict([*find_metadata_tags(cell.metadata), *find_comment_markers(cell.source)])


def plans(notebook: nbformat.NotebookNode) -> dict[str, str]:
    """For each widget on show, the plan in the last text cell before it that has one."""
    found, plan = {}, ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            plan = "".join(PLAN.findall(cell.source)[-1:]) or plan
        for output in cell.get("outputs", []):
            if view := output.get("data", {}).get(WIDGET_VIEW):
                found[view["model_id"]], plan = " ".join(plan.split()), ""
    return found
