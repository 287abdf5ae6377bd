"""What the check does with a running notebook: it compares the outputs, and has the controls moved."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path
from typing import Any

from nbval.plugin import coalesce_streams

from ..lessons import cell_names
from ..running.frontend import Frontend, Stopped
from ..running.session import Cell, serve, started
from ..stills import WIDGET_VIEW
from . import comparing
from .driver import READS, Driver, read_controls
from .run import UPDATE, Result

NBVAL_HEADING = "assert reference_output == test_output failed:"
EXEMPT = re.compile(r"^[ \t]*#\s*NINTHAGE_EXEMPT\b:?(.*)", re.MULTILINE)


def check(items: list[Cell], differences: str, mode: str) -> dict[str, object]:
    checker = _Checker(differences, mode == "update")
    if not checker.updating:
        checker.result.failures += _as_stored(items)
    if items and not checker.result.failures:
        with started() as frontend:
            items[0].parent.sanitize_patterns.update(comparing.VOLATILE_TEXT)
            checker.run(items, frontend)
    return asdict(checker.result)


def name_of(item: Cell) -> str:
    code = [cell for cell in item.parent.nb.cells if cell.cell_type == "code"]
    return [*cell_names({"cells": code})][int(item.cell_num)]


class _Checker:
    def __init__(self, differences: str, updating: bool) -> None:
        self.result, self.differences, self.updating = Result(), differences, updating

    def run(self, items: list[Cell], frontend: Frontend) -> None:
        failures, read_later, raised = self.result.failures, set[str](), set[int]()
        try:
            frontend.ask(f"{READS}.watch_controls()")
            for item in items:
                frontend.run(name := name_of(item), item.cell.source)
                read_later |= {each for each in read_controls(frontend) if frontend.made_in.get(each) != name}
                errors = [output for output in frontend.outputs[name] if output.output_type == "error"]
                if errors and not item.options["check_exception"]:
                    raised.add(item.cell_num)
                    failures.append(f"{name}: it caused an exception:\n{_plain(errors[0].traceback)}")
                failures += [
                    f"{name}: {error}" for error in frontend.take_errors() if not item.options["check_exception"]
                ]
        except Stopped as cause:
            failures.append(f"{frontend.cell}: {cause}")
            return
        for item in items:  # Outputs are compared only now, since a cell may update an earlier one's.
            fresh = coalesce_streams(deepcopy(frontend.outputs[name_of(item)]))
            self.result.cells += 1
            if self.updating:
                self.result.outputs[str(item.cell_num)] = fresh
                self.result.pictures += len(comparing.encoded_pictures_in(fresh))
            elif item.options["check"] and item.cell_num not in raised:
                failures += self._differences(item, fresh)
        marked = {name_of(item): EXEMPT.findall(item.cell.source) for item in items}
        exempt = {
            cell: [n.strip() for line in lines for n in line.split(",") if n.strip()]
            for cell, lines in marked.items()
            if lines
        }
        driver = Driver(frontend, read_later, exempt)
        failures += driver.drive()
        self.result.controls = len(driver.tried)

    def _differences(self, item: Cell, outputs: list[Any]) -> Iterator[str]:
        name, way_out = name_of(item), f"If the new one is right, {UPDATE}."
        if not item.compare_outputs(outputs, coalesce_streams(item.cell.outputs)):
            diff = _plain(item.comparison_traceback).replace(NBVAL_HEADING, "Lines with + are stored, and with - new:")
            yield f"{name}: its outputs differ from the stored ones. {way_out}\n{diff}"
            return
        try:
            stored, fresh = comparing.pictures_in(item.cell.outputs), comparing.pictures_in(outputs)
        except ValueError as error:
            yield f"{name}: {error}. To store it anew, {UPDATE}."
            return
        if len(stored) != len(fresh):
            yield f"{name}: a picture is missing: {len(stored)} stored, {len(fresh)} drawn now. {way_out}"
            return
        for number, (old, new) in enumerate(zip(stored, fresh, strict=True), 1):
            versions = comparing.drawn_by(old), comparing.drawn_by(new)
            if all(versions) and versions[0] != versions[1]:
                self.result.unlike.append(versions[0])
                continue
            self.result.pictures += 1
            if difference := comparing.difference(old, new):
                path = Path(f"{self.differences}-cell-{item.cell_num + 1}-{number}.png")
                path.parent.mkdir(parents=True, exist_ok=True)
                difference.save(path)
                yield f"{name}: the picture changed. {way_out} Stored, fresh and their difference: {path}"


def _as_stored(items: list[Cell]) -> Iterator[str]:
    if items and "widgets" in items[0].parent.nb.metadata:
        yield f"it is stored with widget state, which shows controls that do nothing. To drop that, {UPDATE}."
    elif dead := [item for item in items if any(map(_hides_our_picture, item.cell.outputs))]:
        cause = "is stored with a widget, so JupyterLab shows “model not found” in place of its picture"
        yield f"{name_of(dead[0])} {cause}. To mend that, {UPDATE}."
    for item in items:
        if item.cell.execution_count is None:
            yield f"{name_of(item)} was saved unexecuted. Run all cells and save, or {UPDATE}."
            return
        for output in item.cell.outputs:
            if output.output_type == "error" and not item.options["check_exception"]:
                way_out = f"Mend it and {UPDATE}; or if it is meant, add the comment # NBVAL_RAISES_EXCEPTION."
                yield f"{name_of(item)} is stored with an error: {output.ename}: {output.evalue}\n{way_out}"


def _hides_our_picture(output: Any) -> bool:
    """Tell whether a stored output has one of our widgets over its still.

    Another library's widget has no still to hide.
    """
    return "ninthage" in output.get("metadata", {}) and WIDGET_VIEW in output.get("data", {})


def _plain(lines: list[object]) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", "\n".join(map(str, lines))).strip()[-1500:]


if __name__ == "__main__":
    serve(check)
