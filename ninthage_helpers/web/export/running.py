"""Running a notebook to record its explorers and drills."""

from pathlib import Path
from threading import Event

import nbformat

from ...course.recording.recorder import Recording, Still
from ...errors import InputError
from ...i18n import _
from ...lessons import WIDGET_VIEW, cell_names
from ...running.process import NoAnswer, run_apart


def recorded(notebook: nbformat.NotebookNode, path: Path, stop: Event) -> dict[str, Recording]:
    """Runs the notebook in place of its stored outputs. Returns a recording for each widget of ours, by its id."""
    try:
        found = run_apart(f"{__package__}.session", path, notebook, stop)
    except NoAnswer as cause:
        raise InputError(f"{path}: {cause}") from None
    named = zip(notebook.cells, cell_names(notebook), strict=True)
    code = dict(enumerate((cell, name) for cell, name in named if cell.cell_type == "code"))
    if "failed" in found:
        where = f"{path}: {code[int(found['failed'])][1]}" if found["failed"].isdigit() else path
        if found["error"]:
            raise InputError(f"{where}: " + _("A cell stops with an error: {cause}", cause=found["error"]))
        raise InputError(f"{where}: " + _("A cell did not finish. Run the notebook in JupyterLab to see which."))
    for number, outputs in found["outputs"].items():
        cell, name = code[int(number)]
        cell.outputs = nbformat.from_dict(outputs)
        for view in (output.get("data", {}).get(WIDGET_VIEW, {}) for output in outputs):
            if isinstance(refusal := found["recordings"].get(view.get("model_id")), str):
                raise InputError(f"{path}: {name}: " + _("Its “record” comment is wrong: {cause}", cause=refusal))
    return {
        key: Recording(reel, [Still(*still) for still in stills], *rest)
        for key, (reel, stills, *rest) in found["recordings"].items()
    }
