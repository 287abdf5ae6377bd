"""`explore`, and the live pictures that it returns."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..course.activity import Event, Pressed, State
from ..course.choosing import explorer_for, ruling_explorer
from ..course.explorer import Table
from ..course.preview import Preview
from ..course.table_play import OnShow
from ..course.timeline import Moment, Timeline
from ..drawing.picture import Picture
from ..drawing.style import Style, as_style
from ..errors import InputError
from ..figures.given import Show, panel_of, with_edition_and_marker, with_layers
from ..figures.layers import FIGURE_1_LAYERS
from ..figures.scene import Panel
from ..i18n import LanguageLike, _, speaking
from ..rules.characters import Character
from ..rules.contact import Contact, contact
from ..rules.moves import Move, move
from ..rules.relations import Relation, relation
from ..rules.sight import Sight, sight
from ..rules.turns import Game, Step
from ..rules.units import Unit
from .keeping import keep
from .live import Live

FIGURE_1 = Unit(ranks=3, files=5, last_rank=3, base="20x20", characters=[Character("25x25", side="right")])
SAVED_AS = {Pressed("save_file"): "toml", Pressed("save_picture"): "pdf"}


class Explored(Live[State]):
    def preview(self, style: Style | None = None) -> Live[Panel]:
        """A second picture that follows this one, laid out as it would be printed in a `Style`."""
        with speaking(self.lang):
            printed = Live(Preview(self.shown.panel, as_style(style)))
        self.screen.observe(lambda _change: printed.redraw(lambda _panel: self.shown.panel), "frame")
        return printed

    def handle(self, event: Event) -> None:
        if isinstance(event, Pressed) and event in SAVED_AS:
            self._keep(SAVED_AS[event])
        else:
            super().handle(event)

    def _keep(self, ending: str) -> None:
        """Save beside the notebook, and hand the file to the browser too."""
        with speaking(self.lang):
            try:
                path = keep(self.for_print(), ending)
                self.screen.send({"name": path.name}, [path.read_bytes()])
                notice = _("Saved {name} in {folder}", name=path, folder=Path.cwd())
            except (InputError, OSError) as error:
                notice = _("Not saved: {cause}", cause=error)
        self.screen.frame = {**self.screen.frame, "caption": f"{self.shown.caption}\n{notice}"}


class ExploredUnits(Explored[Table]):
    @property
    def unit(self) -> Unit:
        """The unit in the picture."""
        return self.state.wishes[0].unit

    @property
    def enemy(self) -> Unit | None:
        """The second unit in the picture, if there is one."""
        return self.state.wishes[1].unit if len(self.state.wishes) > 1 else None


class ExploredGame(Explored[Moment]):
    @property
    def step(self) -> Step:
        """The step picked out in the picture."""
        return self.state.step


class ExploredRuling(Explored[OnShow[Any]]):
    @property
    def ruling(self) -> Move | Sight | Contact:
        """The move, sight or contact in the picture."""
        ruling: Move | Sight | Contact = self.state.ruling
        return ruling


def explore(
    unit: Unit | Relation | Move | Sight | Contact | Game | Picture = FIGURE_1,
    enemy: Unit | None = None,
    *more: object,
    show: Show | None = None,
    controls: str | Iterable[str] | None = None,
    edition: int | None = None,
    marker: tuple[float, float] | None = None,
    lang: LanguageLike = None,
) -> ExploredUnits | ExploredGame | ExploredRuling:
    """A live picture, with sliders.

    Args:
        unit: A unit, a relation, move, sight or contact, a game, or a loaded figure, of which the first panel is used.
        enemy: A second unit, to be ruled on as seen from the first.
        show: The layers for all the units, or a mapping from each unit to its own.
        controls: The names of the sliders and buttons, such as "files" or "enemy_x".
        edition: 1 or 2. By default a relation's, game's or figure's own, or else 1.
        marker: A point that can be dragged, and whose arc is picked out.
        lang: "en", "ru" or a .po file. By default a relation's or figure's own, or else the one in use.

    >>> explorer = explore(Unit(ranks=3, files=5), show=["centre"], controls=["files"])
    >>> explorer.controls["files"].value = 6
    >>> explorer.unit.centre
    Point(x=60.0, y=-30.0)
    """
    with speaking(lang or getattr(unit, "lang", None)):
        if more:
            raise InputError(_("An explorer has one unit, or two. Put more in a figure file, and explore that."))
        if isinstance(unit, Move | Sight | Contact):
            if (enemy, show, marker) != (None, None, None):
                raise InputError(_("A move, a sight or a contact is explored with its own units and layers."))
            return ExploredRuling(ruling_explorer(_in_edition(unit, edition), controls))
        panel = with_edition_and_marker(_panel(unit, enemy), edition, marker)
        if show is not None:
            panel = with_layers(panel, show)
        is_figure_1 = (unit, enemy, show) == (FIGURE_1, None, None)
        activity = explorer_for(panel, controls, _("Back to Figure 1") if is_figure_1 else _("Start again"))
        return ExploredGame(activity) if isinstance(activity, Timeline) else ExploredUnits(activity)


def _in_edition(ruling: Move | Sight | Contact, edition: int | None) -> Move | Sight | Contact:
    """Ruled afresh, in the language in use."""
    edition = ruling.edition if edition is None else edition
    if isinstance(ruling, Move):
        return replace(move(ruling.unit, ruling.rate, ruling.others, edition), steps=ruling.steps)
    if isinstance(ruling, Sight):
        return sight(ruling.unit, ruling.other, ruling.others, edition)
    return contact(ruling.unit, ruling.other, edition)


def _panel(unit: Unit | Relation | Game | Picture, enemy: Unit | None) -> Panel:
    if enemy is not None:
        return panel_of([relation(unit, enemy)])  # type: ignore[arg-type]  # it refuses anything but units
    if isinstance(unit, Picture):
        return unit.figure.panels[0]
    panel = panel_of([unit])
    return panel if isinstance(unit, Relation) else with_layers(panel, FIGURE_1_LAYERS)
