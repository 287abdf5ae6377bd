"""The explorer of a unit."""

from collections.abc import Sequence
from functools import partial

import ipywidgets

from ..drawing.stage import Stage
from ..figures.captions import about_panel
from ..figures.figure import Panel, Piece
from ..i18n import LanguageLike, _, label
from ..rules.geometry import Point
from ..rules.units import Unit
from .live import Frame, Live, edition_switch, follow
from .unit_controls import NAMES, UnitControls

CONTROLS = (*NAMES, "edition")
USUAL_CONTROLS = ("ranks", "files", "last_rank", "base", "character", "place", "facing", "edition")


class Explorer(Live):
    def __init__(self, panel: Panel, controls: Sequence[str], lang: LanguageLike, reset: str) -> None:
        super().__init__(lang)
        self._first, self.edition = panel, panel.edition
        self._own = UnitControls(panel.pieces[0].unit, controls)
        for name, control in self._own.controls.items():
            self._add(name, control, partial(self._own.moved, name))
        if "edition" in controls:
            self._add("edition", edition_switch(self.edition), partial(setattr, self, "edition"))
        self._add("reset", ipywidgets.Button(description=reset), self._reset)
        self._stage = Stage(panel, self._own.wish["centre"] or Point(0, 0))
        self._open()

    @property
    def unit(self) -> Unit:
        """The unit in the picture."""
        return self._own.unit

    def _reset(self, _value: None) -> None:
        self._own.reset()
        self.edition = self._first.edition
        follow(self.controls.get("edition"), value=self.edition)

    def _frame(self) -> Frame:
        own, first = self._own, self._first.pieces[0]
        own.settle()
        panel = Panel((Piece(own.unit, first.show, first.colour),), edition=self.edition)
        caption = about_panel(panel)
        if own.problem:
            caption = _("Not allowed: {rule}\nShown instead: {facts}", rule=own.problem, facts=caption)
            panel = Panel((*panel.pieces, *_refused(own)), edition=self.edition)
        return Frame(self._stage.page(panel), caption, "wrong" if own.problem else "")


def _refused(own: UnitControls) -> list[Piece]:
    """The character who cannot join, standing apart."""
    if not own.refused:
        return []
    right = max(corner.x for corner in own.unit.corners)
    centre = (right + 15 + own.refused.width / 2, min(corner.y for corner in own.unit.corners) - own.refused.depth / 2)
    return [Piece(Unit(base=own.refused, centre=centre, name=label("Cannot join")), colour="grey")]
