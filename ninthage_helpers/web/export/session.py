"""What the export does with a running notebook: it takes the cells' outputs, and has our widgets recorded."""

import base64
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat.v4 import new_output

from ...lessons import PLAN, WIDGET_VIEW
from ...running.frontend import Frontend, Stopped
from ...running.session import Cell, serve, started

RECORDER = "__import__('importlib').import_module('ninthage_helpers.widgets.live')"
RECORDING_TIMEOUT = 1200  # seconds

Output = dict[str, Any]


def export(cells: list[Cell]) -> dict[str, object]:
    """Run the cells, and return their outputs by cell number with the recordings, or the cell that failed and why."""
    if not cells:
        return {"outputs": {}, "recordings": {}}
    with started() as frontend, tempfile.TemporaryDirectory() as scratch:
        try:
            for item in cells:
                frontend.run(name := str(item.cell_num), item.cell.source)
                errors = [output for output in frontend.outputs[name] if output.output_type == "error"]
                if errors and not item.options["check_exception"]:
                    return {"failed": name, "error": f"{errors[0].ename}: {errors[0].evalue}"}
            outputs = {str(item.cell_num): [*_stills(frontend, frontend.outputs[str(item.cell_num)])] for item in cells}
            plans, report = _plans(cells[0].parent.nb.cells, outputs), Path(scratch, "recordings.json")
            frontend.run("recording", f"{RECORDER}.record_all({plans!r}, {str(report)!r})", RECORDING_TIMEOUT)
        except Stopped:
            return {"failed": frontend.cell, "error": ""}
        for error in (each for each in frontend.outputs["recording"] if each.output_type == "error"):
            return {"failed": "recording", "error": f"{error.ename}: {error.evalue}"}
        return {"outputs": outputs, "recordings": json.loads(report.read_bytes())}


def _stills(frontend: Frontend, outputs: list[Any]) -> Iterator[Output]:
    """Yield some outputs, and before each widget of another library, what that widget shows at first."""
    for output in outputs:
        data = output.get("data", {})
        if WIDGET_VIEW in data and "image/png" not in data:
            yield from _shown_by(frontend, data[WIDGET_VIEW]["model_id"])
        yield output


def _shown_by(frontend: Frontend, widget: str) -> Iterator[Output]:
    state = frontend.widgets.get(widget, {})
    model, value = state.get("_model_name", ""), state.get("value", "")
    if "ninthage" in state.get("_dom_classes", ()):  # ours, in a box of theirs
        yield _display({WIDGET_VIEW: {"model_id": widget}})
    elif "children" in state:
        for child in state["children"]:
            yield from _shown_by(frontend, child.removeprefix("IPY_MODEL_"))
    elif model == "OutputModel":
        yield from _stills(frontend, [*frontend.outputs[widget], *state["outputs"]])
    elif model == "ImageModel" and state["format"] != "url":
        picture = state["['value']"]
        spelt = picture.decode() if "svg" in state["format"] else base64.b64encode(picture).decode()
        yield _display({f"image/{re.sub('jpg', 'jpeg', state['format'])}": spelt})
    elif model.startswith("HTML"):
        yield _display({"text/html": value})
    elif "_options_labels" in state or "value" in state:
        options = state.get("_options_labels", ())
        said = options[state["index"]] if isinstance(state.get("index"), int) else " / ".join(options) or str(value)
        said = ": ".join(filter(None, [state.get("description", "").rstrip(":"), said]))
        if said and "Password" not in model:
            yield _display({"text/plain": said})


def _display(data: dict[str, object]) -> Output:
    return dict(new_output("display_data", data))


def _plans(cells: list[Any], outputs: dict[str, list[Output]]) -> dict[str, str]:
    """Find for each widget on show the `record` comment that stands last before it."""
    found: dict[str, str] = {}
    plan, number = "", 0
    for cell in cells:
        if cell.cell_type == "markdown":
            plan = "".join(PLAN.findall(cell.source)[-1:]) or plan
        elif cell.cell_type == "code":
            for output in outputs.get(str(number), []):
                if view := output.get("data", {}).get(WIDGET_VIEW):
                    found[view["model_id"]], plan = " ".join(plan.split()), ""
            number += 1
    return found


if __name__ == "__main__":
    serve(export)
