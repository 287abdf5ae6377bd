"""What the export does with a running notebook: it takes the cells' outputs, and has our widgets recorded."""

import base64
import json
import re
import tempfile
from collections.abc import Iterator
from html import escape
from itertools import zip_longest
from pathlib import Path
from typing import Any

from nbformat.v4 import new_output

from ...errors import InputError
from ...stills import WIDGET_VIEW
from ..lessons import OURS, PLAN
from ..running.frontend import TIMEOUT, Frontend, Stopped
from ..running.kernel import Cell, serve, started

RECORDER = f"__import__('importlib').import_module('{__package__}.recorder')"
RECORDING_TIMEOUT = 1200  # seconds

Output = dict[str, Any]


def export(cells: list[Cell], edition: str) -> dict[str, object]:
    """Run the cells, and return their outputs by cell number with the recordings, or the cell that failed and why."""
    if not cells:
        return {"outputs": {}, "recordings": {}}
    with started() as frontend, tempfile.TemporaryDirectory() as scratch:
        try:
            if edition != "1":
                _run(frontend, "edition", f"__import__('ninthage_helpers').set_edition({edition})")
            for item in cells:
                _run(frontend, str(item.cell_num), item.cell.source, may_fail=item.options["check_exception"])
            names = (str(item.cell_num) for item in cells)
            outputs = {name: [*_stills(frontend, frontend.outputs[name])] for name in names}
            report, plans = Path(scratch, "recordings.json"), [*_plans(cells[0].parent.nb.cells, outputs)]
            _run(frontend, "recording", f"{RECORDER}.record_all({plans!r}, {str(report)!r})", RECORDING_TIMEOUT)
        except (Stopped, InputError) as error:
            return {"failed": frontend.cell, "error": str(error) if isinstance(error, InputError) else ""}
        return {"outputs": outputs, "recordings": json.loads(report.read_bytes())}


def _run(frontend: Frontend, name: str, code: str, timeout: float = TIMEOUT, may_fail: bool = False) -> None:
    frontend.outputs.pop(name, None)
    frontend.run(name, code, timeout)
    errors = [output for output in frontend.outputs[name] if output.output_type == "error"]
    if errors and not may_fail:
        raise InputError(f"{errors[0].ename}: {errors[0].evalue}")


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
        for page, (child, title) in enumerate(zip_longest(state["children"], state.get("titles", ()), fillvalue="")):
            shown = _shown_by(frontend, child.removeprefix("IPY_MODEL_"))
            if model == "AccordionModel" and page != state["selected_index"]:
                yield from (_display({}, begins_a_fold=title or "…"), *shown, _display({}, ends_a_fold=True))
            else:
                yield from [_display({"text/html": f"<p><b>{escape(title)}</b></p>"})] if title else ()
                yield from shown
    elif model == "ButtonModel":
        yield _display({"text/plain": f"[ {state['description']} ]"})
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
        shows_one = isinstance(state.get("index"), int) and model in ("DropdownModel", "SelectionSliderModel")
        said = options[state["index"]] if shows_one else " / ".join(options) or str(value)
        said = ": ".join(filter(None, [state.get("description", "").rstrip(":"), said]))
        if said and "Password" not in model:
            yield _display({"text/plain": said})


def _display(data: dict[str, object], **metadata: object) -> Output:
    return dict(new_output("display_data", data, metadata=metadata))


def _plans(cells: list[Any], outputs: dict[str, list[Output]]) -> Iterator[tuple[str, str, str]]:
    """Yield each widget's id, the `record` comment that stands last before it, and its place in the lesson."""
    plan, number = "", 0
    for cell in cells:
        ours = cell.metadata.get(OURS, {})
        if cell.cell_type == "markdown":
            plan = "".join(PLAN.findall(cell.source)[-1:]) or plan
        elif cell.cell_type == "code":
            views = (output.get("data", {}).get(WIDGET_VIEW) for output in outputs.get(str(number), []))
            for nth, view in enumerate(filter(None, views)):
                yield view["model_id"], " ".join((plan or ours.get("record", "")).split()), f"{ours['place']} {nth}"
                plan = ""
            number += 1


if __name__ == "__main__":
    serve(export)
