"""The steps of a game, in words."""

from ..i18n import N_, _, ngettext
from ..rules import GAME_TURNS, Game, Phase, Step

PHASE_LABELS = {
    Phase.CHARGE: N_("Charge phase"),
    Phase.MOVEMENT: N_("Movement phase"),
    Phase.MAGIC: N_("Magic phase"),
    Phase.SHOOTING: N_("Shooting phase"),
    Phase.RALLY: N_("Rally phase"),
    Phase.CLOSE_COMBAT: N_("Close combat phase"),
    Phase.MELEE: N_("Melee phase"),
}


ROLES = N_("The first player is active, the second reactive."), N_("The second player is active, the first reactive.")


def about_next(step: Step | None) -> str:
    return _("Next: {step}.", step=step_name(step)) if step else _("After this phase the game ends.")


def step_name(step: Step) -> str:
    player = _("first player") if step.player == 1 else _("second player")
    phase = _(PHASE_LABELS[step.phase])
    return _("game turn {n}, {player}, {phase}", n=step.game_turn, player=player, phase=phase[0].lower() + phase[1:])


def about_game(game: Game, step: Step | None = None) -> str:
    if step is None:
        said = N_("A game has {game_turns} game turns: {player_turns} player turns and {phases}.")
        phases = ngettext("{n} phase", "{n} phases", len(game))
        return _(said, game_turns=GAME_TURNS, player_turns=2 * GAME_TURNS, phases=phases)
    return " ".join([_("Now: {step}.", step=step_name(step)), _(ROLES[step.player - 1]), about_next(game.after(step))])
