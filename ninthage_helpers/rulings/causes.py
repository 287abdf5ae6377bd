"""What decides a ruling. The rules work that out once, and both the sentence and the picture show it."""

from enum import Enum
from typing import NamedTuple

from ..rules import Point
from .extents import Thing
from .sight.statures import Ends, Part

TAPE = 1 / 8  # A tape cannot tell apart two lengths that differ by fewer inches than this.
CLOSE_SHARE = 0.02  # Nor can a player tell apart two shares that differ by less than this.


SIGHT = ("Line of Sight",) * 3
SPACING = ("Unit Spacing",) * 3
EDGE = ("Board Edge", "Board Edge", "Table Edge")
CONTACT = ("Bases and Base Contact", "Base Contact between Units and Models", "Contact between Objects")
COVER = ("Cover",) * 3
DECLARING = ("Declaring Charges",) * 3
ALIGNING = ("Aligning Units", "Aligning Units", "Charge Move")
WHEELS = ("Pivots and Wheels", "Pivots and Wheels", "Snaking Forward Move")
ADVANCE = ("Advance Move",) * 3
MARCH = ("March Move",) * 3
MOVING = ("Remaining Moves", "Moving Units", "Movement Phase")
OF_A_MOVE = {"advance": ADVANCE, "march": MARCH}  # Each kind has its own limits, in place of those under MOVING.


class Reason(Enum):
    """Each reason has the headings under which the books of the three editions give its rule."""

    headings: tuple[str, ...]

    def __new__(cls, *headings: str) -> "Reason":
        reason = object.__new__(cls)
        reason._value_, reason.headings = len(cls.__members__), headings  # Reasons with one heading stay apart.
        return reason

    # Any kind of ruling may have these.
    OVERLAP = ("Unit Spacing", "Overlapping Objects", "Unit Spacing")
    OFF_THE_TABLE = EDGE
    # Arcs and sight
    LOCATED = ("Unit Facing and Arcs", "Unit Arcs", "Charge Move")
    OUT_OF_ARC = SIGHT
    BLOCKED = SIGHT
    OPEN = SIGHT
    SEEN_PAST = SIGHT
    SEEN_THROUGH = SIGHT
    SEEN_OVER = SIGHT
    SEEN_BY_A_HILL = ("Hills",) * 3
    SEEN_THROUGH_SKIRMISHERS = (SIGHT[0], "Skirmisher", SIGHT[2])
    # Contact
    TOUCHING = CONTACT
    ACROSS_GAPS = (CONTACT[0], "Base Contact between Models across Gaps", CONTACT[2])
    APART = CONTACT
    # Cover
    SHOOTING_ENGAGED = ("Shooting With a Unit", "Shooting With a Unit", "Choose a unit and a target")
    OBSCURED = COVER
    NOT_HARD = COVER
    IGNORED = COVER
    NOT_INSIDE = COVER
    TOO_TALL = COVER
    HILL_HIDES_TOO_LITTLE = ("Hills",) * 3
    NO_MODEL_SEEN = ("Shooting With a Unit", "Shooting With a Unit", "Who can shoot?")
    # A charge
    CHARGER_ENGAGED = DECLARING
    FRONT_RANK_BLIND = DECLARING
    OUT_OF_RANGE = ("Charge Range",) * 3
    IN_RANGE = DECLARING
    NO_WAY = ("Charge Move",) * 3
    NO_ROOM_TO_ALIGN = ALIGNING
    # The book has these exceptions for a charge with no room, which we do not work out.
    TARGET_TURNS = ALIGNING
    UNALIGNED = (*ALIGNING[:2], "Unaligned Charges")
    SECOND_ENEMY = ("Charge Move", "Multiple Charges", "Charge Move")
    BLOCKED_PATH = ("Blocked Path",) * 3
    # A move has a step that it may not have.
    MOVER_ENGAGED = MOVING
    ROUND_BASE_WHEELS = WHEELS
    BLOCK_PIVOTS = ADVANCE
    MARCH_IS_NOT_FORWARD = MARCH
    TWO_DIRECTIONS = ADVANCE
    NOT_FORWARD = ADVANCE
    MARCH_PIVOTS = MARCH
    PIVOT_IS_NOT_FIRST = ADVANCE
    TURNS_TOO_FAR = WHEELS
    MARCH_THROUGH_WATER = ("Water Movement", *MARCH[1:])
    # A move keeps or breaks a limit.
    COST = MOVING
    FARTHEST = (*MOVING[:2], "Valid Final Position")
    PIVOT_TOO_FAR = (*WHEELS[:2], "Pivot")
    RUNS_INTO = SPACING
    GAP_ON_THE_WAY = SPACING
    GAP_AT_THE_END = SPACING
    REAR_SWINGS = WHEELS
    ENDS_OFF_THE_TABLE = EDGE
    STRAYS_OFF_THE_TABLE = EDGE


class Cause(NamedTuple):
    reason: Reason
    things: tuple[Thing, ...] = ()
    number: float = 0  # This is what was measured: inches, degrees, or a share from 0 to 1.
    limit: float = 0
    is_close: bool = False  # The number decides by less than a player can measure.
    where: tuple[Point, ...] = ()  # It happens at one point of the table, or between two.
    ends: Ends | None = None  # If heights decide, these are the two that the `parts` in between are compared with.
    parts: tuple[Part, ...] = ()


def is_within_a_tape(inches: float, limit: float) -> bool:
    return abs(inches - limit) < TAPE
