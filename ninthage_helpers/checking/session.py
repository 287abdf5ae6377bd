"""One notebook under strict nbval, with a pytest plugin that adds our checks. Runs as a process of its own."""

import json
import re
import sys
from collections.abc import Generator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pytest

from . import pictures
from .driver import Driver
from .frontend import TIMEOUT, Frontend
from .run import Result, cell_name


class Plugin:
    def __init__(self, differences: str) -> None:
        self.result, self.differences = Result(), differences
        self.frontend: Frontend | None = None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: Any) -> Generator[None, None, None]:
        if self.frontend is None:
            self.frontend = Frontend(item.parent.kernel.kc)
            item.parent.get_kernel_message = self.frontend.next_for_cell
        self.frontend.cell = cell = cell_name(item.cell_num + 1, item.cell.source)
        try:
            yield
            self.result.cells += 1
            if item.options["check"]:
                self._compare_pictures(item, cell)
        except Exception as error:
            details = re.sub(r"\x1b\[[0-9;]*m", "", getattr(error, "inner_traceback", None) or "")
            self.result.failures.append(f"{cell}: {error}\n{details.strip()[-1500:]}".strip())
        finally:
            self.result.failures += [f"{cell}: {error}" for error in self.frontend.take_hidden_errors()]
            if item is item.session.items[-1] and not item.parent.timed_out and item.parent.kernel.is_alive():
                driver = Driver(self.frontend)
                self.result.failures += driver.drive()
                self.result.controls = len(driver.tried)

    def _compare_pictures(self, item: Any, cell: str) -> None:
        stored, fresh = pictures.among(item.cell.outputs), pictures.among(item.test_outputs)
        if len(stored) != len(fresh):
            self.result.failures.append(f"{cell}: a picture is missing: {len(stored)} stored, {len(fresh)} drawn now")
            return
        for number, (old, new) in enumerate(zip(stored, fresh, strict=True), 1):
            versions = pictures.drawn_by(old), pictures.drawn_by(new)
            if all(versions) and versions[0] != versions[1]:
                self.result.unlike.append(versions[0])
                continue
            self.result.pictures += 1
            if difference := pictures.difference(old, new):
                path = Path(f"{self.differences}-cell-{item.cell_num + 1}-{number}.png")
                path.parent.mkdir(parents=True, exist_ok=True)
                difference.save(path)
                self.result.failures.append(f"{cell}: the picture changed. Stored, fresh and their difference: {path}")


def main(notebook: str, report: str, differences: str) -> None:
    plugin, settings = Plugin(differences), Path(report).with_name("pytest.ini")
    settings.touch()  # in place of any pytest settings in the folder
    options = ["-p", "nbval.plugin", "--nbval", "--nbval-current-env", f"--nbval-cell-timeout={TIMEOUT}"]
    status = pytest.main([notebook, *options, "-c", str(settings), "--noconftest", "--color=no"], plugins=[plugin])
    if status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED) or plugin.result.failures:
        Path(report).write_text(json.dumps(asdict(plugin.result)), "ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
