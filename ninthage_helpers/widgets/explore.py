"""`explore`, and the live widgets that it returns."""

import re
import shlex
import sys
from itertools import count
from pathlib import Path
from typing import Any

from ..activity import Event, Pressed, State
from ..drawing import Picture, Style, as_style
from ..errors import InputError
from ..explorers.choosing import explorer_for, with_its_units_first
from ..explorers.explorer import AnyState, Preview
from ..explorers.timeline import Moment, Timeline
from ..files import write
from ..i18n import LanguageLike, _, language, speaking
from ..keywords import Names
from ..rules import Character, Game, Position, Step, Unit
from ..rulings import Ruling, Table
from ..rulings.table import relation
from ..scenes import Figure, Show, TurnChart, panel_of, with_edition_and_marker, with_layers
from ..words.units import FIGURE_1_LAYERS
from .live import Live

FIGURE_1 = Unit(ranks=3, files=5, last_rank=3, base="20x20", characters=[Character("25x25", side="right")])


class Explored(Live[State]):
    def preview(self, style: Style | None = None) -> Live[State]:
        """Make a second picture that follows this one, laid out as it would be printed in a `Style`."""
        with speaking(self.lang):
            printed = Live(Preview(self.activity, self.state, as_style(style)))
        self.screen.observe(lambda _change: printed.redraw(lambda _state: self.state), "frame")
        return printed

    def handle(self, event: Event) -> None:
        if isinstance(event, Pressed) and event.button.does == "save":
            self._keep(str(event.button.value))
        else:
            super().handle(event)

    def _files(self) -> dict[str, bytes]:
        """Return the bytes that each Save button writes, by the file's ending."""
        picture = self.for_print()
        return {kind: picture.files("figure", kind)[f"figure.{kind}"] for kind in ("toml", "pdf")}

    def _keep(self, ending: str) -> None:
        """Save beside the notebook, and hand the file to the browser too."""
        with speaking(self.lang):
            try:
                notice = self._saved_and_sent(self._files(), ending)
            except InputError as error:
                notice = _("Not saved: {cause}", cause=error)
        # The notice comes first, since a narrow screen shows only the top of a long caption.
        self.screen.frame = {**self.screen.frame, "caption": f"{notice}\n{self.shown.caption}"}

    def _saved_and_sent(self, made: dict[str, bytes], ending: str) -> str:
        """Save the file with this ending, send it to the browser even if saving fails, and return a notice."""
        try:
            path = _saved(made, ending)
        except OSError as error:  # The browser may still have somewhere to put it.
            self.screen.send({"name": f"my-figure.{ending}"}, [made[ending]])
            return _("Your browser has the file, but no copy was saved here: {cause}", cause=error.strerror)
        self.screen.send({"name": path.name}, [made[ending]])
        notice = _("Saved {name} in {folder}", name=path, folder=Path.cwd())
        if ending == "toml" and not self.activity.is_free:
            notice += "\n" + _("To print it life-size, run: {command}", command=_print_command(path))
        return notice


class ExploredTable(Explored[AnyState]):
    @property
    def unit(self) -> Unit:
        """Return the unit in the picture."""
        return self.state.unit(0)

    @property
    def enemy(self) -> Unit | None:
        """Return the second unit in the picture, if there is one."""
        return self.state.unit(1) if len(self.state.requests or self.state.scene.pieces) > 1 else None

    @property
    def table(self) -> Table:
        return self.state.scene.table

    @property
    def ruling(self) -> Ruling | None:
        """Return the first ruling in the picture, if it has one."""
        return next(iter(self.state.scene.rulings.values()), None)


class ExploredGame(Explored[Moment]):
    @property
    def step(self) -> Step:
        """Return the step picked out in the picture."""
        return self.state.step


def explore(
    unit: Unit | Table | Ruling | Game | Picture = FIGURE_1,
    enemy: Unit | None = None,
    *more: object,
    show: Show | None = None,
    controls: Names | None = None,
    edition: int | None = None,
    marker: Position | None = None,
    lang: LanguageLike = None,
) -> ExploredTable[Any] | ExploredGame:
    """Make a live picture, with sliders.

    Args:
        unit: A unit, a table, a ruling, a game, or a loaded figure, of which the first panel is used. A table
            gets all the controls, to change it and ask it anything.
        enemy: A second unit, to be ruled on as seen from the first.
        show: The layers for all the units, or a mapping from each unit to its own.
        controls: The names of the sliders and buttons, such as "files" or "enemy_x".
        edition: 1, 2 or 3. By default that of what is explored, or else the one in use.
        marker: A point that can be dragged, and whose arc is picked out.
        lang: "en", "ru" or a .po file. By default a ruling's or figure's own, or else the one in use.

    >>> explorer = explore(Unit(ranks=3, files=5), show=["centre"], controls=["files"])
    >>> explorer.controls["files"].value = 6
    >>> explorer.unit.centre
    Point(x=60.0, y=-30.0)
    """
    with speaking(lang or getattr(unit, "lang", None)):
        if more:
            raise InputError(_("An explorer has one unit, or two. Put more on a Table, and explore that."))
        if isinstance(unit, Table) and (enemy, show, controls) == (None, None, None):
            from ..explorers.free.table import FreeTable  # These are imported late, since no lesson needs them.
            from .free_table import ExploredPosition

            return ExploredPosition(FreeTable(Figure((with_edition_and_marker(panel_of([unit]), edition, marker),))))
        given = unit if enemy is None else relation(unit, enemy)  # type: ignore[arg-type]  # it takes units alone
        panel = given.figure.panels[0] if isinstance(given, Picture) else panel_of([given])
        panel = with_edition_and_marker(panel, edition, marker)
        if isinstance(panel, TurnChart):
            return ExploredGame(Timeline(panel.edition, controls))
        if isinstance(given, Picture) and given.figure.has_questions and panel.questions:
            panel = with_its_units_first(panel)
        if show is not None or not isinstance(given, Picture | Ruling | Table):
            panel = with_layers(panel, FIGURE_1_LAYERS if show is None else show)
        reset = _("Back to Figure 1") if (given, show) == (FIGURE_1, None) else _("Start again")
        return ExploredTable(explorer_for(panel, controls, reset, given if isinstance(given, Ruling) else None))


def _print_command(path: Path) -> str:
    """Write the command that prints a figure file life-size, so that it works in any folder however the course was
    started.
    """
    lang = language().code if language().is_shipped else "en"
    words = [sys.executable, "-m", "ninthage_helpers", "figures", str(path.resolve()), "--format", "pdf", "--grey"]
    words += ["--true-scale", "--lang", lang, "--out", str(Path("print").resolve())]
    return _for_powershell(words) if sys.platform == "win32" else shlex.join(words)


def _for_powershell(words: list[str]) -> str:
    """Quote a command for PowerShell, which takes curly apostrophes for straight ones, and needs & to run a string."""
    doubled = (re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) for word in words)
    return " ".join(["&", *(word if re.fullmatch(r"[\w-]+", word) else f"'{word}'" for word in doubled)])


def _saved(made: dict[str, bytes], ending: str) -> Path:
    """Save as my-figure-N in the current folder. One number stands for one figure, whatever the ending."""
    for number in count(1):
        paths = {kind: Path(f"my-figure-{number}.{kind}") for kind in made}
        if all(not path.exists() or path.read_bytes() == made[kind] for kind, path in paths.items()):
            break
    write(paths[ending], made[ending])
    return paths[ending]
