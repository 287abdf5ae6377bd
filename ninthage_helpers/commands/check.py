"""`ninthage check`."""

import os
import textwrap
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ..errors import InputError
from ..files import shipped
from .report import complain


def check(
    sources: Annotated[
        list[Path] | None, Argument(metavar="[NOTEBOOK|DIR ...]", help="By default, the shipped course.")
    ] = None,
    out: Annotated[Path, Option(help="Where difference images go, if a picture changed.")] = Path("ninthage-check"),
) -> None:
    """Run notebooks, compare their text and pictures with the stored ones, and move every control."""
    from ..checking import run

    paths = list(dict.fromkeys(path for source in sources or [shipped("notebooks")] for path in _notebooks(source)))
    status, passed, unlike = 0, 0, set[str]()
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        jobs = [pool.submit(run.check, path, out / f"{path.resolve().parent.name}-{path.stem}") for path in paths]
        for path, job in zip(paths, jobs, strict=True):
            name = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
            try:
                result = job.result()
            except (InputError, OSError) as error:
                complain(error, about=name)
                status = 2
                continue
            for failure in result.failures:
                print(f"FAIL {name}: {textwrap.indent(failure, '    ').lstrip()}", flush=True)
            if not result.failures:
                counts = f"cells {result.cells}, pictures {result.pictures}, controls {result.controls}"
                print(f"ok   {name} ({counts})", flush=True)
            status, passed = max(status, bool(result.failures)), passed + (not result.failures)
            unlike.update(result.unlike)
    if unlike:
        drawn, installed = ", ".join(sorted(unlike)), version("matplotlib")
        print(f"Pixel comparison skipped: matplotlib {drawn} drew stored pictures, and {installed} is installed.")
    print(f"Notebooks that passed: {passed} of {len(paths)}")
    raise Exit(int(status))


def _notebooks(source: Path) -> list[Path]:
    inside = (path for path in source.rglob("*.ipynb") if "/." not in f"/{path.relative_to(source).as_posix()}")
    if found := [source] if source.is_file() else sorted(inside):
        return found
    raise InputError(f"{source}: no notebook found. Give an .ipynb file, or a folder that holds some.")
