"""What the check does with a running notebook: it compares the outputs, and has the controls moved."""

import difflib
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path
from typing import Any

from nbval.plugin import coalesce_streams

from ...i18n import N_, _, language, set_language
from ...stills import WIDGET_VIEW
from ..lessons import OURS, cell_names, code_of
from ..running.frontend import Frontend, Stopped
from ..running.kernel import Cell, serve, started
from ..running.streams import as_stored
from . import comparing
from .driver import SPY, Driver, read_controls
from .run import Result

UPDATE = N_("run ninthage check --update on the notebook")
WORKS_LATE = re.compile(r"\b(asyncio|threading|async def)\b")
EXEMPT = re.compile(r"^[ \t]*#\s*NINTHAGE_EXEMPT\b:?(.*)", re.MULTILINE)


def check(items: list[Cell], differences: str, mode: str, lang: str) -> dict[str, object]:
    set_language(lang)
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
        self.result, self.differences, self.updating = Result(lang=language().code), differences, updating

    def run(self, items: list[Cell], frontend: Frontend) -> None:
        failures, read_later, raised = self.result.failures, set[str](), set[int]()
        works_late = bool(WORKS_LATE.search(code_of(items[0].parent.nb)))
        try:
            frontend.ask(f"{SPY}.watch_controls()")
            for item in items:
                frontend.run(name := name_of(item), item.cell.source)
                read_later |= {each for each in read_controls(frontend) if frontend.made_in.get(each) != name}
                errors = [output for output in frontend.outputs[name] if output.output_type == "error"]
                if not (may_fail := item.options["check_exception"]) and errors:
                    raised.add(item.cell_num)
                    failures.append(f"{name}: " + _("it caused an exception:") + f"\n{_plain(errors[0].traceback)}")
                failures += (f"{name}: {error}" for error in frontend.take_errors() if not may_fail)
        except Stopped as cause:
            failures.append(f"{frontend.cell}: {cause}")
            return
        for item in items:  # Outputs are compared only now, since a cell may update an earlier one's.
            fresh = coalesce_streams(as_stored(deepcopy(frontend.outputs[name_of(item)])))
            self.result.cells += 1
            if self.updating:
                self.result.outputs[str(item.cell_num)] = fresh
                self.result.pictures += len(comparing.encoded_pictures_in(fresh))
            elif item.options["check"] and item.cell_num not in raised:
                stored = coalesce_streams(as_stored(item.cell.outputs))
                has_help = name_of(item) in frontend.paged and len(stored) > len(fresh)  # JupyterLab stores it last.
                found = self._differences(item, stored[: len(fresh)] if has_help else stored, fresh)
                failures += (f"{name_of(item)}: {each}" for each in found)
        comments = {name_of(item): ",".join(lines) for item in items if (lines := EXEMPT.findall(item.cell.source))}
        exempt = {cell: [name.strip() for name in names.split(",") if name.strip()] for cell, names in comments.items()}
        if works_late:
            frontend.ask(f"{SPY}.watch_late_work()")
        driver = Driver(frontend, read_later, exempt, works_late)
        failures += driver.drive()
        self.result.controls = len(driver.tried)

    def _differences(self, item: Cell, saved: list[Any], outputs: list[Any]) -> Iterator[str]:
        way_out = _("If the new one is right, {update}.", update=_(UPDATE))
        if not item.compare_outputs(outputs, saved):
            heading = _("Lines with - are stored, and with + new:")
            diff = [*difflib.unified_diff(_lines(item, saved), _lines(item, outputs), lineterm="")][3:]
            yield _("its outputs differ from the stored ones.") + f" {way_out}\n{heading}\n{_plain(diff)}"
            return
        if lost := _our_controls(saved) - _our_controls(outputs):
            yield _("it has lost these controls: {names}.", names=", ".join(sorted(lost))) + f" {way_out}"
        try:
            stored, fresh = comparing.pictures_in(saved), comparing.pictures_in(outputs)
        except ValueError as error:
            yield _("{cause}. To store it anew, {update}.", cause=error, update=_(UPDATE))
            return
        if len(stored) != len(fresh):
            said = _("a picture is missing: {stored} stored, {fresh} drawn now.", stored=len(stored), fresh=len(fresh))
            yield f"{said} {way_out}"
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
                where = _("Stored, fresh and their difference: {path}", path=path)
                yield _("the picture changed.") + f" {way_out} {where}"


def _lines(item: Cell, outputs: list[Any]) -> list[str]:
    """List the lines of some outputs as nbval compares them. A picture is named by its type."""
    texts = []
    for output in outputs:
        data = {kind: each for kind, each in output.get("data", {}).items() if kind != WIDGET_VIEW}
        texts += [output.get("text") or output.get("evalue") or ""]
        texts += [f"[{kind}]" if kind in comparing.PICTURE_TYPES else str(data[kind]) for kind in sorted(data)]
    return [line for text in texts for line in item.sanitize(text).splitlines()]


def _our_controls(outputs: list[Any]) -> set[str]:
    return {name for output in outputs for name in output.get("metadata", {}).get(OURS, {}).get("controls", "").split()}


def _as_stored(items: list[Cell]) -> Iterator[str]:
    update = _(UPDATE)
    if items and "widgets" in items[0].parent.nb.metadata:
        said = N_("it is stored with widget state, which shows controls that do nothing. To drop that, {update}.")
        yield _(said, update=update)
    elif dead := [item for item in items if any(map(_hides_our_picture, item.cell.outputs))]:
        said = N_("{cell} is stored with a widget, so JupyterLab shows “model not found” in place of its picture.")
        yield _(said, cell=name_of(dead[0])) + " " + _("To mend that, {update}.", update=update)
    for item in items:
        if item.cell.execution_count is None:
            said = N_("{cell} was saved unexecuted. Run all cells and save, or {update}.")
            yield _(said, cell=name_of(item), update=update)
            return
        for output in item.cell.outputs:
            if output.output_type == "error" and not item.options["check_exception"]:
                way_out = N_("Mend it and {update}; or if it is meant, add the comment # NBVAL_RAISES_EXCEPTION.")
                cause = _("{cell} is stored with an error:", cell=name_of(item))
                yield f"{cause} {output.ename}: {output.evalue}\n{_(way_out, update=update)}"


def _hides_our_picture(output: Any) -> bool:
    """Tell whether a stored output has one of our widgets over its still.

    Another library's widget has no still to hide.
    """
    return "ninthage" in output.get("metadata", {}) and WIDGET_VIEW in output.get("data", {})


def _plain(lines: list[str]) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", "\n".join(map(str, lines))).strip()[-1500:]


if __name__ == "__main__":
    serve(check)
