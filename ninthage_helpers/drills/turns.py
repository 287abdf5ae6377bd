"""What comes next in the game?"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ..i18n import _
from ..rules import GAME_TURNS, Step, game, rules_of
from ..scenes import TurnChart
from ..words import about_next, step_name
from .question import DrillQuestion, Option


def what_next(rng: Random, edition: int) -> Iterator[DrillQuestion]:
    """Yield questions on the next phase, with options so balanced that none is the odd one out or the most like the
    rest.
    """
    phases = rules_of(edition).phases
    for now in _moments(rng, edition):
        turn = now.game_turn
        right = game(edition).after(now)
        offered: list[Step | None]
        if right and now.phase is not phases[-1]:
            decoy = rng.choice([phase for phase in phases if phase is not right.phase])
            offered = [Step(turn, who, phase) for who in (1, 2) for phase in (right.phase, decoy)]
        else:
            offered = [Step(when, who, phases[0]) for when in (turn, turn + 1) for who in (1, 2)]
            if turn >= GAME_TURNS - 1:
                offered[-1] = None  # the game ends
        rng.shuffle(offered)
        shown = TurnChart(edition, step=right or now)
        said = {step: f"{about_next(right)} {_hint(now, step, right)}".strip() for step in offered}
        options = tuple(Option(_title(step), step == right, said[step], shown) for step in offered)
        text = _("Now: {step}.", step=step_name(now)) + " " + _("What comes next?")
        yield DrillQuestion("turns", text, replace(shown, step=now, hides_answer=True), options)


def _moments(rng: Random, edition: int) -> Iterator[Step]:
    """Yield steps to ask about. In each dozen, half end a player turn, and one of those ends the game."""
    steps, last = game(edition), rules_of(edition).phases[-1]
    ends, rest = ([step for step in steps if (step.phase is last) == is_end] for is_end in (True, False))
    while True:
        yield from rng.sample([*ends[-4:], *rng.sample(ends[:-4], 2), *rng.sample(rest, 6)], 12)


def _title(step: Step | None) -> str:
    name = step_name(step) if step else _("the game ends")
    return name[0].upper() + name[1:]


def _hint(now: Step, chosen: Step | None, right: Step | None) -> str:
    if chosen == right:
        return ""
    if right is None:
        return _("A standard game lasts 6 game turns.")
    if chosen is None:
        return _("The game ends only after the second player's sixth turn.")
    if right.player != now.player:
        return _("A game turn is the first player's turn and then the second's.")
    if chosen.player != now.player:
        return _("A player goes through all the phases before the other starts.")
    return _("The phases keep a strict order, and none is skipped.")
