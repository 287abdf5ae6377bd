"""All that differs between the editions, as data. The 3rd edition is not covered."""

from dataclasses import dataclass
from enum import StrEnum

from ..errors import RuleError
from ..i18n import _
from .bases import Base


class Phase(StrEnum):
    CHARGE = "charge"
    MOVEMENT = "movement"
    MAGIC = "magic"
    SHOOTING = "shooting"
    CLOSE_COMBAT = "close_combat"
    MELEE = "melee"


@dataclass(frozen=True)
class Edition:
    phases: tuple[Phase, ...]
    measures_to_rectangle: bool  # or to the bases alone
    round_base_has_front: bool  # one arc of 360°, or no arcs
    located_by_midpoint: bool  # of the enemy's front edge, or by most of that edge
    tie_is_flank: bool  # or is decided at random
    within_includes_equal: bool
    character_beside_is_a_file: bool
    wheel_costs_the_chord: bool  # or the curve that the outer corner travels
    front_edge_stays_on_table: bool  # during a move; or half of each model
    heights: tuple[int, ...]  # which of the edition's own heights each step of our scale is
    equal_height_blocks: bool  # or only a base that is taller than both ends
    rear_ranks_look_from_their_place: bool  # or from the front of their file

    def locates_by_point(self, enemy: Base) -> bool:
        """A round base has no front edge to share out, so in either edition one point decides."""
        return self.located_by_midpoint or enemy.is_round


EDITIONS = {
    1: Edition(
        phases=(Phase.MOVEMENT, Phase.MAGIC, Phase.SHOOTING, Phase.CLOSE_COMBAT),
        measures_to_rectangle=False,
        round_base_has_front=False,
        located_by_midpoint=False,
        tie_is_flank=False,
        within_includes_equal=False,
        character_beside_is_a_file=False,
        wheel_costs_the_chord=False,
        front_edge_stays_on_table=False,
        heights=(0, 0, 1, 1, 1, 2),  # small, medium, large
        equal_height_blocks=False,
        rear_ranks_look_from_their_place=False,
    ),
    2: Edition(
        phases=(Phase.CHARGE, Phase.MOVEMENT, Phase.MAGIC, Phase.SHOOTING, Phase.MELEE),
        measures_to_rectangle=True,
        round_base_has_front=True,
        located_by_midpoint=True,
        tie_is_flank=True,
        within_includes_equal=True,
        character_beside_is_a_file=True,
        wheel_costs_the_chord=True,
        front_edge_stays_on_table=True,
        heights=(0, 0, 1, 2, 2, 3),  # Standard, Standard with the rule Tall, Large, Gigantic
        equal_height_blocks=True,
        rear_ranks_look_from_their_place=True,
    ),
}


def rules_of(edition: int) -> Edition:
    if isinstance(edition, bool) or edition not in tuple(EDITIONS):
        raise RuleError(_("Edition {edition} is not covered. Choose 1 or 2.", edition=repr(edition)))
    return EDITIONS[edition]
