"""All that differs between the editions, as data, and the edition that holds wherever none is given."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from ..errors import RuleError
from ..i18n import _
from .bases import Base
from .heights import LARGE_CAVALRY, SCALE, Height


class Phase(StrEnum):
    CHARGE = "charge"
    MOVEMENT = "movement"
    MAGIC = "magic"
    SHOOTING = "shooting"
    RALLY = "rally"
    CLOSE_COMBAT = "close_combat"
    MELEE = "melee"


@dataclass(frozen=True)
class Edition:
    """The defaults are the rules of the 1st edition."""

    phases: tuple[Phase, ...] = (Phase.MOVEMENT, Phase.MAGIC, Phase.SHOOTING, Phase.CLOSE_COMBAT)
    measures_to_rectangle: bool = False  # If not, distances run to the bases alone.
    round_base_has_front: bool = False  # A round base has one arc of 360°. If not, it has no arcs.
    located_by_midpoint: bool = False  # The middle of an enemy's front edge locates it. If not, most of that edge does.
    tie_is_flank: bool = False  # If not, a tie is decided at random.
    within_includes_equal: bool = False
    character_beside_is_a_file: bool = False
    # This says which of the edition's own heights each step of our scale is. The 1st has Small, Medium and Large.
    heights: tuple[int, ...] = (0, 0, 1, 1, 1, 1, 2)
    tie_of_heights_is_the_taller: bool = False  # This holds for a unit with as many models of one height as of another.
    skirmishers_hide_nobody: bool = False  # They neither block sight nor give hard cover, and they shoot from any rank.
    equal_height_blocks: bool = False  # If not, only a base that is taller than both ends blocks sight.
    rectangles_block: bool = False  # A unit blocks sight with its whole rectangle. If not, only its bases do.
    rear_ranks_look_from_their_place: bool = False  # If not, they look from the front of their file.
    # A wheel costs this measure of the outer front corner's journey.
    wheel_costs: Literal["curve", "chord", "way_forward"] = "curve"
    front_edge_stays_on_table: bool = False  # This holds during a move. If not, half of each model must stay on it.
    only_front_edge_keeps_spacing: bool = False  # This holds during a move, and not at its end.
    near_units_may_touch: bool = True  # Units that began within 1″, and are not enemies, may touch.
    may_go_back_or_sideways: bool = True
    # Any unit may open an advance so. If not, only single models pivot, at any time.
    advance_opens_with_a_pivot: bool = False
    most_turn: float = math.inf  # All of a move's wheels together may turn so many degrees.
    # Each corner ends within twice its Mobility. If not, each model ends within the rate.
    corners_limit_a_move: bool = False
    may_march_through_water: bool = False
    on_a_hill_by: Literal["most_of_base", "centre", "whole_base"] = "most_of_base"
    hill_gives_the_greatest_height: bool = True  # If not, a model on a hill overlooks all units that are not on one.
    # A model ignores the terrain under its own base. If not, it goes by the base that it looks from.
    own_base_stands_in_terrain: bool = False
    cover_tests: Literal["footprint", "side", "three_points"] = "footprint"
    hill_is_soft_for_a_unit_on_it: bool = True
    hill_must_give_cover_alone: bool = True  # If not, what a hill obscures adds to what other things do.
    tallest_covered_inside: int = 1  # A field or ruins cover a unit up to this one of the edition's own heights.
    # Up to this one of its own heights, a model gives no cover to or from the tallest. With None, a model gives none
    # if it is shorter than both ends.
    tallest_that_giants_overlook: int | None = 0
    fights_over_gaps_askew: bool = False  # If not, only units that stand square to each other have contact across gaps.
    swift_heights: tuple[Height, ...] = (2, LARGE_CAVALRY, 4)  # All troops of these heights have Swiftstride.
    charge_roll: tuple[int, int] = (2, 0)  # how many dice, and what is added to them
    rerolls_downhill: bool = False
    charger_looks_from_front_rank: bool = False
    # If not, the charger turns about the point of contact, or else an unengaged target does.
    aligns_by_lifting: bool = False
    # This is how the most contact is judged. If not, both sides' models count alike, but not those that already fight.
    targets_models_count_first: bool = False
    may_charge_a_second_enemy: bool = False
    # The rule on a blocked path is for unengaged enemies, and an unengaged target.
    only_enemies_block_a_path: bool = True
    # Only a unit that is wide enough for a full rank may have more ranks than files.
    deep_unit_needs_a_full_rank: bool = False
    is_silent_on_ties_and_round_bases: bool = False  # We then rule on them as the 2nd edition does.

    def own_height(self, height: Height) -> int:
        """Return which of the edition's own heights a step of our scale is. The lowest is 0."""
        return self.heights[SCALE.index(height)]

    def locates_by_point(self, enemy: Base) -> bool:
        """Tell whether one point decides where an enemy is located. It does for a round base in any edition."""
        return self.located_by_midpoint or enemy.is_round


FIRST = Edition()
SECOND = replace(
    FIRST,
    phases=(Phase.CHARGE, Phase.MOVEMENT, Phase.MAGIC, Phase.SHOOTING, Phase.MELEE),
    measures_to_rectangle=True,
    round_base_has_front=True,
    located_by_midpoint=True,
    tie_is_flank=True,
    within_includes_equal=True,
    character_beside_is_a_file=True,
    heights=(0, 0, 1, 2, 3, 2, 4),  # Standard, Standard and Tall, Large, Large and Tall, Gigantic
    tie_of_heights_is_the_taller=True,
    skirmishers_hide_nobody=True,
    equal_height_blocks=True,
    rear_ranks_look_from_their_place=True,
    wheel_costs="chord",
    front_edge_stays_on_table=True,
    may_march_through_water=True,
    on_a_hill_by="centre",
    hill_gives_the_greatest_height=False,
    own_base_stands_in_terrain=True,
    cover_tests="side",
    hill_must_give_cover_alone=False,
    tallest_covered_inside=3,
    tallest_that_giants_overlook=1,
    swift_heights=(2, LARGE_CAVALRY),
    rerolls_downhill=True,
    charger_looks_from_front_rank=True,
    may_charge_a_second_enemy=True,
)
THIRD = replace(
    SECOND,
    phases=(Phase.CHARGE, Phase.MOVEMENT, Phase.MAGIC, Phase.SHOOTING, Phase.RALLY, Phase.MELEE),
    heights=(0, 1, 2, 3, 3, 4, 5),
    tie_of_heights_is_the_taller=False,
    skirmishers_hide_nobody=False,
    rectangles_block=True,
    rear_ranks_look_from_their_place=False,
    wheel_costs="way_forward",
    only_front_edge_keeps_spacing=True,
    near_units_may_touch=False,
    may_go_back_or_sideways=False,
    advance_opens_with_a_pivot=True,
    most_turn=90,
    corners_limit_a_move=True,
    on_a_hill_by="whole_base",
    cover_tests="three_points",
    hill_is_soft_for_a_unit_on_it=False,
    tallest_that_giants_overlook=None,
    fights_over_gaps_askew=True,
    swift_heights=(),
    charge_roll=(1, 4),
    rerolls_downhill=False,
    aligns_by_lifting=True,
    targets_models_count_first=True,
    may_charge_a_second_enemy=False,
    only_enemies_block_a_path=False,
    deep_unit_needs_a_full_rank=True,
    is_silent_on_ties_and_round_bases=True,
)
EDITIONS = {1: FIRST, 2: SECOND, 3: THIRD}


def rules_of(edition: int) -> Edition:
    if isinstance(edition, bool) or edition not in tuple(EDITIONS):
        raise RuleError(_("Edition {edition} is not covered. Choose 1, 2 or 3.", edition=repr(edition)))
    return EDITIONS[edition]


_settled: int | None = None


def set_edition(edition: int | Literal["chosen"] | None) -> None:
    """Settle the edition of all that follows, whose pictures and drills then have no switch for it unless they ask.

    An `edition=` argument wins over it, and a figure file keeps its own.

    Args:
        edition: 1, 2 or 3, or None to leave it open again. "chosen" marks a lesson for every edition: the app and the
            export put their reader's number in its place, and anywhere else it means the 1st.

    >>> from ninthage_helpers import game
    >>> set_edition(3)
    >>> len(game())
    72
    >>> set_edition(None)
    """
    global _settled
    _settled = None if edition is None else edition_in_use(1 if edition == "chosen" else edition)


def edition_in_use(edition: int | None = None) -> int:
    """Return the edition that is given, once it is checked, or with None, the one in use."""
    if edition is None:
        return _settled or 1
    rules_of(edition)
    return int(edition)


def is_settled() -> bool:
    return _settled is not None
