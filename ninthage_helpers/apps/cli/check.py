"""`ninthage check`."""

import textwrap
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import Annotated

from typer import Exit, Option

from ...errors import InputError
from ...files import shipped
from ...i18n import N_, _, set_language, speaking
from ..lessons import notebooks_in
from .common import Sources, complain, in_parallel


def check(
    sources: Sources = None,
    out: Annotated[Path, Option(help="Where difference images go, if a picture changed.")] = Path("ninthage-check"),
    update: Annotated[bool, Option("--update", help="Store the fresh outputs, if all else is sound.")] = False,
) -> None:
    """Run notebooks, compare their text and pictures with the stored ones, and move every control."""
    from ..check import run

    if update and not sources:
        raise InputError("--update needs the notebooks to be named.")
    paths = list(dict.fromkeys(path for source in sources or [shipped("notebooks")] for path in notebooks_in(source)))
    status, passed, unlike, languages = 0, 0, set[str](), set[str]()

    def checked(path: Path, stop: Event) -> run.Result:
        return run.check(path, out / f"{path.resolve().parent.name}-{path.stem}", update, stop)

    for path, job in in_parallel(checked, paths):
        name = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        try:
            result = job.result()
        except (InputError, OSError) as error:
            complain(error)
            status = 2
            continue
        for failure in result.failures:
            print(f"FAIL {name}: {textwrap.indent(failure, '    ').lstrip()}", flush=True)
        if not result.failures:
            with speaking(result.lang):
                counts = _("cells {cells}, pictures {pictures}, controls {controls}", **vars(result))
            print(f"ok   {name} ({counts})", flush=True)
        status, passed = max(status, bool(result.failures)), passed + (not result.failures)
        unlike.update(result.unlike)
        languages.add(result.lang)
    set_language(languages.pop() if len(languages) == 1 else "en")
    if unlike:
        drawn, installed = ", ".join(sorted(unlike)), version("matplotlib")
        said = N_("Pixel comparison skipped: matplotlib {drawn} drew stored pictures, and {installed} is installed.")
        print(_(said, drawn=drawn, installed=installed))
    print(_("Notebooks that passed: {n} of {all}", n=passed, all=len(paths)))
    raise Exit(int(status))
