"""The page of `ninthage play`: a free table that is kept on disk after each change."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ..course.activity import Event, Opened
from ..course.explorers.free.table import FreeTable, sample
from ..errors import InputError
from ..figure_files.reading import read
from ..files import write
from ..i18n import speaking
from ..lessons import KEPT_IN, PLAYED_FILE
from .explore import ExploredPosition


class KeptPosition(ExploredPosition):
    def __init__(self, table: FreeTable, kept: Path) -> None:
        super().__init__(table)
        self.kept = kept
        if kept.is_file():  # one Undo then goes back to where it began
            super().handle(Opened(str(kept), kept.read_bytes()))

    def handle(self, event: Event) -> None:
        before = self.state
        super().handle(event)
        has_changed = before.is_mid_drag or (before.scene, before.questions) != (self.state.scene, self.state.questions)
        if has_changed and self.state.held is None:
            with speaking(self.lang), suppress(InputError):  # past the limits of a file, the last one that fitted stays
                write(self.kept, self.for_print().files("table", "toml")["table.toml"])


def own_table() -> ExploredPosition:
    """Make the table of `ninthage play`, from the file that it was given or a sample, as the player last left it."""
    given, folder = os.environ.get(PLAYED_FILE), os.environ.get(KEPT_IN)
    table = FreeTable(read(Path(given)) if given else sample())
    if folder is None:
        return ExploredPosition(table)
    name = hashlib.sha256(Path(given).read_bytes()).hexdigest()[:12] if given else "sample"
    return KeptPosition(table, Path(folder, f"table-{name}.toml"))
