"""What the export does with a running notebook: it takes the cells' outputs, and has our widgets recorded."""

import base64
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat.v4 import new_output

from ...lessons import PLAN, WIDGET_VIEW, follows_the_reader, is_shown
from ...rules.edition_in_use import CHOSEN, KEPT_IN
from ...rules.editions import EDITIONS
from ...running.frontend import TIMEOUT, Frontend, Stopped
from ...running.session import Cell, serve, started

RECORDER = "__import__('importlib').import_module('ninthage_helpers.widgets.live')"
RECORDING_TIMEOUT = 1200  # seconds

Output = dict[str, Any]


class _Failed(Exception):
    """The cell that ran last has raised an error. The message is that error's."""


def export(cells: list[Cell], edition: str) -> dict[str, object]:
    """Run the cells, and return their outputs by cell number with the recordings, or the cell that failed and why.

    A notebook that follows its reader is run once in each edition, and each of its outputs names its `edition`.
    """
    if not cells:
        return {"outputs": {}, "recordings": {}}
    notebook = cells[0].parent.nb
    with started() as frontend, tempfile.TemporaryDirectory() as scratch:
        try:
            if follows_the_reader(notebook):
                _run(frontend, "edition", f"__import__('os').environ[{KEPT_IN!r}] = {scratch!r}")
                runs = {each: _run_in(frontend, cells, each, Path(scratch, CHOSEN)) for each in EDITIONS}
            else:
                if edition != "1":
                    _run(frontend, "edition", f"__import__('ninthage_helpers').set_edition({edition})")
                runs = {int(edition): _run_all(frontend, cells)}
            plans = [_plans(notebook.cells, run, each) for each, run in runs.items()]
            report = Path(scratch, "recordings.json")
            _run(frontend, "recording", f"{RECORDER}.record_all({plans!r}, {str(report)!r})", RECORDING_TIMEOUT)
        except (Stopped, _Failed) as error:
            return {"failed": frontend.cell, "error": str(error) if isinstance(error, _Failed) else ""}
        outputs: dict[str, list[Output]] = {}
        for item in cells:
            name = str(item.cell_num)
            outputs[name] = [output for each, run in runs.items() if is_shown(item.cell, each) for output in run[name]]
        return {"outputs": outputs, **json.loads(report.read_bytes())}


def _run(frontend: Frontend, name: str, code: str, timeout: float = TIMEOUT, may_fail: bool = False) -> None:
    frontend.outputs.pop(name, None)
    frontend.run(name, code, timeout)
    errors = [output for output in frontend.outputs[name] if output.output_type == "error"]
    if errors and not may_fail:
        raise _Failed(f"{errors[0].ename}: {errors[0].evalue}")


def _run_all(frontend: Frontend, cells: list[Cell]) -> dict[str, list[Output]]:
    names = [str(item.cell_num) for item in cells]
    for name, item in zip(names, cells, strict=True):
        _run(frontend, name, item.cell.source, may_fail=item.options["check_exception"])
    return {name: [*_stills(frontend, frontend.outputs[name])] for name in names}


def _run_in(frontend: Frontend, cells: list[Cell], edition: int, choice: Path) -> dict[str, list[Output]]:
    choice.write_bytes(b"%d" % edition)
    run = _run_all(frontend, cells)
    return {name: [{**output, "edition": edition} for output in outputs] for name, outputs in run.items()}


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


def _plans(cells: list[Any], outputs: dict[str, list[Output]], edition: int) -> dict[str, str]:
    """Find for each widget on show the `record` comment that stands last before it."""
    found: dict[str, str] = {}
    plan, number = "", 0
    for cell in cells:
        if cell.cell_type == "markdown" and is_shown(cell, edition):
            plan = "".join(PLAN.findall(cell.source)[-1:]) or plan
        elif cell.cell_type == "code":
            for output in outputs.get(str(number), []) if is_shown(cell, edition) else ():
                if view := output.get("data", {}).get(WIDGET_VIEW):
                    found[view["model_id"]], plan = " ".join(plan.split()), ""
            number += 1
    return found


if __name__ == "__main__":
    serve(export)
