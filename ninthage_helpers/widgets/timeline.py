"""The explorer of a game's turn sequence."""

import math
from collections.abc import Sequence

import ipywidgets

from ..drawing.stage import timeline_page
from ..figures.captions import about_panel
from ..figures.figure import Panel
from ..i18n import _
from ..rules.editions import rules_of
from ..rules.turns import Game, Step, game
from .controls import edition_switch, follow, slider
from .live import Frame, Live

CONTROLS = ("step", "back", "next", "play", "edition")


class Timeline(Live):
    def __init__(self, steps: Game, controls: Sequence[str]) -> None:
        super().__init__()
        self._game, self._number = steps, 1
        if "step" in controls:
            self._add("step", slider(_("Phase of the game"), 1, 1, len(steps)), self._go)
        if "back" in controls:
            self._add("back", ipywidgets.Button(description=_("← Back")), lambda _no: self._go(self._number - 1))
        if "next" in controls:
            self._add("next", ipywidgets.Button(description=_("Next phase →")), lambda _no: self._go(self._number + 1))
        if "play" in controls:
            self._add("play", ipywidgets.Play(1, min=1, max=len(steps), interval=1200, show_repeat=False), self._go)
        if "edition" in controls:
            self._add("edition", edition_switch(steps.edition), self._switch)
        self._open()

    @property
    def step(self) -> Step:
        """The step picked out in the picture."""
        return self._game[self._number - 1]

    def _go(self, number: int) -> None:
        self._number = min(max(number, 1), len(self._game))

    def _switch(self, edition: int) -> None:
        """Stay in the same player turn, as many phases from its end."""
        old, new = (len(rules_of(each).phases) for each in (self._game.edition, edition))
        turn = math.ceil(self._number / old)
        self._game, self._number = game(edition), turn * new - min(turn * old - self._number, new - 1)

    def _follow(self) -> None:
        control, last = self.controls.get, len(self._game)
        for name in ("step", "play"):
            follow(control(name), (1, last), value=self._number)
        follow(control("back"), disabled=self._number == 1)
        follow(control("next"), disabled=self._number == last)

    def _frame(self) -> Frame:
        panel = Panel(turns=True, edition=self._game.edition, step=self.step)
        return Frame(panel, timeline_page(panel), about_panel(panel))
