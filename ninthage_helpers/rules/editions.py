"""All that differs between the editions, as data."""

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
    phases: tuple[Phase, ...]
    measures_to_rectangle: bool  # If not, distances run to the bases alone.
    round_base_has_front: bool  # A round base has one arc of 360°. If not, it has no arcs.
    located_by_midpoint: bool  # The middle of an enemy's front edge locates it. If not, most of that edge does.
    tie_is_flank: bool  # If not, a tie is decided at random.
    within_includes_equal: bool
    character_beside_is_a_file: bool
    heights: tuple[int, ...]  # which of the edition's own heights each step of our scale is
    tie_of_heights_is_the_taller: bool  # This holds for a unit with as many models of one height as of another.
    skirmishers_hide_nobody: bool  # They neither block sight nor give hard cover, and they shoot from any rank.
    equal_height_blocks: bool  # If not, only a base that is taller than both ends blocks sight.
    rectangles_block: bool  # A unit blocks sight with its whole rectangle. If not, only its bases do.
    rear_ranks_look_from_their_place: bool  # If not, they look from the front of their file.
    # A wheel costs this measure of the outer front corner's journey.
    wheel_costs: Literal["curve", "chord", "way_forward"]
    front_edge_stays_on_table: bool  # This holds during a move. If not, half of each model must stay on it.
    only_front_edge_keeps_spacing: bool  # This holds during a move, and not at its end.
    near_units_may_touch: bool  # Units that began within 1″, and are not enemies, may touch.
    may_go_back_or_sideways: bool
    advance_opens_with_a_pivot: bool  # Any unit may open an advance so. If not, only single models pivot, at any time.
    most_turn: float  # All of a move's wheels together may turn so many degrees.
    corners_limit_a_move: bool  # Each corner ends within twice its Mobility. If not, each model ends within the rate.
    may_march_through_water: bool
    on_a_hill_by: Literal["most_of_base", "centre", "whole_base"]
    hill_gives_the_greatest_height: bool  # If not, a model on a hill overlooks all units that are not on one.
    # A model ignores the terrain under its own base. If not, it goes by the base that it looks from.
    own_base_stands_in_terrain: bool
    cover_tests: Literal["footprint", "side", "three_points"]
    hill_is_soft_for_a_unit_on_it: bool
    hill_must_give_cover_alone: bool  # If not, what a hill obscures adds to what other things do.
    tallest_covered_inside: int  # A field or ruins cover a unit up to this one of the edition's own heights.
    # Up to this one of its own heights, a model gives no cover to or from the tallest. With None, a model gives none
    # if it is shorter than both ends.
    tallest_that_giants_overlook: int | None
    fights_over_gaps_askew: bool  # If not, only units that stand square to each other have contact across gaps.
    swift_heights: tuple[Height, ...]  # All troops of these heights have Swiftstride.
    charge_roll: tuple[int, int]  # how many dice, and what is added to them
    rerolls_downhill: bool
    charger_looks_from_front_rank: bool
    aligns_by_lifting: bool  # If not, the charger turns about the point of contact, or else an unengaged target does.
    # This is how the most contact is judged. If not, both sides' models count alike, but not those that already fight.
    targets_models_count_first: bool
    may_charge_a_second_enemy: bool
    only_enemies_block_a_path: bool  # The rule on a blocked path is for unengaged enemies, and an unengaged target.
    deep_unit_needs_a_full_rank: bool  # Only a unit that is wide enough for a full rank may have more ranks than files.
    is_silent_on_ties_and_round_bases: bool  # We then rule on them as the 2nd edition does.

    def own_height(self, height: Height) -> int:
        """Return which of the edition's own heights a step of our scale is. The lowest is 0."""
        return self.heights[SCALE.index(height)]

    def locates_by_point(self, enemy: Base) -> bool:
        """Tell whether one point decides where an enemy is located. It does for a round base in any edition."""
        return self.located_by_midpoint or enemy.is_round


FIRST = Edition(
    phases=(Phase.MOVEMENT, Phase.MAGIC, Phase.SHOOTING, Phase.CLOSE_COMBAT),
    measures_to_rectangle=False,
    round_base_has_front=False,
    located_by_midpoint=False,
    tie_is_flank=False,
    within_includes_equal=False,
    character_beside_is_a_file=False,
    heights=(0, 0, 1, 1, 1, 1, 2),  # Small, Medium, Large
    tie_of_heights_is_the_taller=False,
    skirmishers_hide_nobody=False,
    equal_height_blocks=False,
    rectangles_block=False,
    rear_ranks_look_from_their_place=False,
    wheel_costs="curve",
    front_edge_stays_on_table=False,
    only_front_edge_keeps_spacing=False,
    near_units_may_touch=True,
    may_go_back_or_sideways=True,
    advance_opens_with_a_pivot=False,
    most_turn=math.inf,
    corners_limit_a_move=False,
    may_march_through_water=False,
    on_a_hill_by="most_of_base",
    hill_gives_the_greatest_height=True,
    own_base_stands_in_terrain=False,
    cover_tests="footprint",
    hill_is_soft_for_a_unit_on_it=True,
    hill_must_give_cover_alone=True,
    tallest_covered_inside=1,
    tallest_that_giants_overlook=0,
    fights_over_gaps_askew=False,
    swift_heights=(2, LARGE_CAVALRY, 4),
    charge_roll=(2, 0),
    rerolls_downhill=False,
    charger_looks_from_front_rank=False,
    aligns_by_lifting=False,
    targets_models_count_first=False,
    may_charge_a_second_enemy=False,
    only_enemies_block_a_path=True,
    deep_unit_needs_a_full_rank=False,
    is_silent_on_ties_and_round_bases=False,
)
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
