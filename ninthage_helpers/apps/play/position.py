"""The page of `ninthage play`. What is on it is kept on disk, or the page says at once that it is not.

Every change passes through `KeptPosition.redraw`, which does three things. It first takes up whatever another tab has
kept. It refuses a change that a figure file could not hold. And it writes the rest, or shows why it could not.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...activity import Moved
from ...errors import InputError
from ...explorers.free.state import FreeTableState, as_figure
from ...explorers.free.table import FreeTable, sample, starting_from
from ...figure_files.reading import from_bytes, read
from ...figure_files.saving import as_text
from ...i18n import N_, _
from ...widgets.free_table import ExploredPosition
from ..lessons import CHOSEN, KEPT_IN, PLAYED_EDITION, PLAYED_FILE, edition_in
from .kept_file import Kept, KeptFile, digest


class KeptPosition(ExploredPosition):
    def __init__(self, free: FreeTable, kept: Path, played: Path | None = None) -> None:
        self.activity, self.file, self.played = free, KeptFile(kept), played
        self.former_file = KeptFile(kept.with_name(f"former-{kept.name}"))
        self._former: FreeTableState | None = None  # That file holds this position.
        self.text = _text_of(free.first)  # This is always the page's position, as a figure file.
        self.began_as, state = digest(self.text), free.first
        with suppress(OSError):  # The first redraw meets it again, and says so.
            state = self._reopened(free.first)
        super().__init__(free, state)

    def redraw(self, change: Callable[[FreeTableState], FreeTableState], moved: str = "") -> None:
        super().redraw(lambda state: self._kept(state, change), moved)

    def _kept(self, before: FreeTableState, change: Callable[[FreeTableState], FreeTableState]) -> FreeTableState:
        state, warning = None, ""
        try:
            news = self.file.news()
            state = self._taken_up(news, before) if news else self._changed(before, change)
            state = self._with_its_former(state)
            if state.held is None:
                self.file.write(Kept(self.text, str(self.played or ""), self.began_as))
        except OSError as error:  # If the file cannot even be read, it is not written either.
            state = state or self._changed(before, change)
            said = N_("Your position is NOT being kept: {cause}. Before you close this page, save it under “Keep”.")
            cause = f"{error.strerror} ({self.file.path.parent})"
            warning = _(said, cause=cause)
        return state if state.warning == warning or state.held else replace(state, warning=warning)

    def _with_its_former(self, state: FreeTableState) -> FreeTableState:
        """Keep the position that a state has replaced, or give it the one that an earlier page kept."""
        if state.former is not None and state.former is not self._former:
            KeptFile(self.former_file.path).write(Kept(_text_of(state.former)))
        elif state.former is None and state.held is None and (kept := self.former_file.read()):
            with suppress(InputError):
                state = replace(state, former=starting_from(from_bytes(self.former_file.path, kept.text)))
        self._former = state.former
        return state

    def _changed(self, before: FreeTableState, change: Callable[[FreeTableState], FreeTableState]) -> FreeTableState:
        """Make a change, unless a figure file could not hold its outcome."""
        after = change(before)
        is_the_same = not before.is_mid_drag and (after.position, after.source) == (before.position, before.source)
        try:
            self.text = self.text if after.held or is_the_same else _text_of(after)
        except InputError as error:
            return before.refusing(str(error).partition(": ")[2])
        return after

    def _reopened(self, first: FreeTableState) -> FreeTableState:
        """Return the position as the player last left it, or the first one if they have not changed it."""
        own = self.file.news()
        kept = own or (self.played and self.file.forerunner(self.played, self.began_as))
        if not kept or (digest(kept.text) == kept.began_as and not first.notice):
            return first
        state, notice = self._opened(kept, first, is_own=bool(own)), first.notice
        if self.played and kept.began_as not in ("", self.began_as):
            said = N_("{file} has changed. This is still your position; “Start again” under “Keep” opens the file.")
            notice = notice or _(said, file=self.played.name)
        return replace(state, notice=state.notice or notice)

    def _taken_up(self, kept: Kept, before: FreeTableState) -> FreeTableState:
        """Return the position that another tab has kept. Undo brings back this tab's own, if that was not kept."""
        state = self._opened(kept, before, is_own=True)
        notice = _("This position was changed in another tab, and here it is. Anything that you just did was not done.")
        unkept = (before.snapshot,) if before.warning else ()
        return state if state.notice else replace(state, notice=notice, past=unkept)

    def _opened(self, kept: Kept, otherwise: FreeTableState, is_own: bool) -> FreeTableState:
        """Open a kept position. If it is damaged, set its file aside, and return the other state with a notice."""
        try:
            state = starting_from(from_bytes(self.file.path, kept.text))
            self.activity.frame(state)
            _text_of(state)
        except Exception:  # Whatever is wrong with it, the page must open.
            where = self.file.set_aside() if is_own else self.file.path.parent
            notice = _("The kept position could not be opened. Its file is safe here: {file}", file=where)
            return replace(otherwise, notice=notice)
        self.text = kept.text
        return state


def _text_of(state: FreeTableState) -> bytes:
    return as_text(as_figure(state)).encode()


def own_table() -> ExploredPosition:
    """Make the table of `ninthage play`, from the file that it was given or a sample, as the player last left it."""
    given, folder = os.environ.get(PLAYED_FILE), os.environ.get(KEPT_IN)
    played = Path(given) if given else None
    edition = (edition_in(Path(folder, CHOSEN)) if folder else None) or 3
    try:
        free = FreeTable(read(played) if played else sample(edition))
        free.frame(free.first)
        _text_of(free.first)
    except InputError as error:  # The file has been moved or spoilt since the command began.
        free = FreeTable(sample(edition))
        free.first = replace(free.first, notice=str(error))
    if folder is None:
        return ExploredPosition(free)
    position = KeptPosition(free, KeptFile.of(played, Path(folder)).path, played)
    if asked := edition_in(request := Path(folder, PLAYED_EDITION)):
        request.unlink(missing_ok=True)  # A reload must not take back a later press of the page's own switch.
        if asked != position.table.edition:
            position.handle(Moved("edition", asked))
    return position
