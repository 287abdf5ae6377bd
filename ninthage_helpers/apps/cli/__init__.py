"""The `ninthage` command. It exits with 0 for success, 1 for a failed check and 2 for bad input."""

import io
import sys

import typer

from ...errors import InputError
from .check import check
from .common import complain
from .export import export
from .figures import figures
from .learn import learn, play
from .measure import measure

app = typer.Typer(
    help="An unofficial course on the geometry and turn order of The 9th Age.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (learn, play, figures, measure, check, export):
    app.command()(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a file or a pipe in its legacy code page
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        app(prog_name="ninthage")
    except (InputError, OSError) as error:
        complain(error)
        sys.exit(2)
