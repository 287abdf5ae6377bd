"""The order of play: game turns, player turns, phases."""

from dataclasses import dataclass
from itertools import pairwise, product

from ..errors import InputError
from ..i18n import _
from .editions import EDITIONS, Phase, edition_in_use, rules_of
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


class Game(Shown, tuple[Step, ...]):
    """A game holds every step of a standard game, in order."""

    @property
    def edition(self) -> int:
        return next(edition for edition in EDITIONS if game(edition) == self)

    def after(self, step: Step) -> Step | None:
        """Return the step that comes next, or None at the end of the game."""
        if step not in self:
            raise InputError(_("{step} is not a step of this game. Take one from it, as game()[0].", step=repr(step)))
        return dict(pairwise(self)).get(step)


def game(edition: int | None = None) -> Game:
    """Return the steps of a standard game, in order.

    Args:
        edition: 1, 2 or 3, with 48, 60 or 72 steps. By default the one in use.

    >>> step = game()[4]
    >>> step.game_turn, step.player, str(step.phase)
    (1, 2, 'movement')
    """
    every = product(range(1, GAME_TURNS + 1), (1, 2), rules_of(edition_in_use(edition)).phases)
    return Game(Step(*each) for each in every)
