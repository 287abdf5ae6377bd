"""The order of play: game turns, player turns, phases."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

from ..errors import InputError
from ..i18n import _
from .editions import Phase, edition_in_use, rules_of
from .shown import Shown

GAME_TURNS = 6


@dataclass(frozen=True)
class Step:
    """A step is one phase of one player turn. `player` is the active one: 1 went first, and 2 second."""

    game_turn: int
    player: int
    phase: Phase

    @property
    def reactive_player(self) -> int:
        return 3 - self.player


@dataclass(frozen=True)
class Game(Shown, Sequence[Step]):
    """A game holds every step of a standard game, in order."""

    edition: int

    @cached_property
    def _steps(self) -> tuple[Step, ...]:
        phases = rules_of(self.edition).phases
        return tuple(
            Step(turn, player, phase) for turn in range(1, GAME_TURNS + 1) for player in (1, 2) for phase in phases
        )

    def after(self, step: Step) -> Step | None:
        """Return the step that comes next, or None at the end of the game."""
        if step not in self._steps:
            raise InputError(_("{step} is not a step of this game. Take one from it, as game()[0].", step=repr(step)))
        following = self.index(step) + 1
        return self[following] if following < len(self) else None

    def __len__(self) -> int:
        return len(self._steps)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | Sequence[Step]:
        return self._steps[index]


def game(edition: int | None = None) -> Game:
    """Return the steps of a standard game, in order.

    Args:
        edition: 1, 2 or 3, with 48, 60 or 72 steps. By default the one in use.

    >>> step = game()[4]
    >>> step.game_turn, step.player, str(step.phase)
    (1, 2, 'movement')
    """
    return Game(edition_in_use(edition))
