"""The explorer of a game's turn sequence."""

from dataclasses import replace
from typing import NamedTuple

from ..activity import Activity, Event, Frame, Moved, Pressed
from ..controls import Button, Control, Play, Row, Slider, chosen_controls, edition_switch
from ..drawing import chart_page
from ..i18n import _
from ..keywords import Names
from ..rules import Phase, Step, game, rules_of
from ..scenes import TurnChart, about_panel

CONTROLS = ("step", "back", "next", "play", "edition")


class Moment(NamedTuple):
    edition: int
    number: int  # This counts the phases of the whole game, from 1.

    @property
    def step(self) -> Step:
        return game(self.edition)[self.number - 1]

    def at(self, number: int) -> "Moment":
        return Moment(self.edition, min(max(number, 1), len(game(self.edition))))

    def in_edition(self, edition: int) -> "Moment":
        """Return the moment in another edition's same player turn: the same phase, or else the next that it has, or its
        last. The start of the game stays its start.
        """
        if self.number == 1:
            return Moment(edition, 1)
        order, phases = list(Phase), rules_of(edition).phases
        phase = next((each for each in phases if order.index(each) >= order.index(self.step.phase)), phases[-1])
        return Moment(edition, game(edition).index(replace(self.step, phase=phase)) + 1)


class Timeline(Activity[Moment]):
    def __init__(self, edition: int, controls: Names | None) -> None:
        self.first = Moment(edition, 1)
        self.names = chosen_controls(controls, CONTROLS, CONTROLS)

    def update(self, state: Moment, event: Event) -> Moment:
        match event:
            case Moved("edition", edition):
                return state.in_edition(int(edition))
            case Moved("step" | "play", number):
                return state.at(int(number))
            case Pressed(button):
                return state.at(state.number + (1 if button.does == "next" else -1))
        return state

    def frame(self, state: Moment) -> Frame:
        chart = TurnChart(state.edition, step=state.step)
        return Frame(chart, chart_page(chart), about_panel(chart))

    def controls(self, state: Moment) -> list[Row]:
        last = len(game(state.edition))
        rows: list[Control] = [
            Slider("step", _("Phase of the game"), state.number, 1, last),
            Button("back", _("← Back"), "back", disabled=state.number == 1),
            Button("next", _("Next phase →"), "next", disabled=state.number == last),
            Play("play", state.number, last, "step"),
            edition_switch(state.edition),
        ]
        return [row for row in rows if row.name in self.names]
