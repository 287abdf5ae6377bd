"""What decides a ruling. The rules work that out once, and both the sentence and the picture show it."""

from enum import Enum, auto
from typing import NamedTuple

from ..rules.geometry import Point
from .extents import Thing
from .sight.statures import Ends, Part

TAPE = 1 / 8  # A tape cannot tell apart two lengths that differ by fewer inches than this.
CLOSE_SHARE = 0.02  # Nor can a player tell apart two shares that differ by less than this.


class Reason(Enum):
    # Any kind of ruling may have these.
    OVERLAP = auto()
    OFF_THE_TABLE = auto()
    # Arcs and sight
    LOCATED = auto()
    OUT_OF_ARC = auto()
    BLOCKED = auto()
    OPEN = auto()
    SEEN_PAST = auto()
    SEEN_THROUGH = auto()
    SEEN_OVER = auto()
    SEEN_BY_A_HILL = auto()
    SEEN_THROUGH_SKIRMISHERS = auto()
    # Contact
    TOUCHING = auto()
    ACROSS_GAPS = auto()
    APART = auto()
    # Cover
    SHOOTING_ENGAGED = auto()
    OBSCURED = auto()
    NOT_HARD = auto()
    IGNORED = auto()
    NOT_INSIDE = auto()
    TOO_TALL = auto()
    HILL_HIDES_TOO_LITTLE = auto()
    NO_MODEL_SEEN = auto()
    # A charge
    CHARGER_ENGAGED = auto()
    FRONT_RANK_BLIND = auto()
    OUT_OF_RANGE = auto()
    IN_RANGE = auto()
    NO_WAY = auto()
    NO_ROOM_TO_ALIGN = auto()
    # The book has these exceptions for a charge with no room, which we do not work out.
    TARGET_TURNS = auto()
    UNALIGNED = auto()
    SECOND_ENEMY = auto()
    BLOCKED_PATH = auto()
    # A move has a step that it may not have.
    MOVER_ENGAGED = auto()
    ROUND_BASE_WHEELS = auto()
    BLOCK_PIVOTS = auto()
    MARCH_IS_NOT_FORWARD = auto()
    TWO_DIRECTIONS = auto()
    NOT_FORWARD = auto()
    MARCH_PIVOTS = auto()
    PIVOT_IS_NOT_FIRST = auto()
    TURNS_TOO_FAR = auto()
    MARCH_THROUGH_WATER = auto()
    # A move keeps or breaks a limit.
    COST = auto()
    FARTHEST = auto()
    PIVOT_TOO_FAR = auto()
    RUNS_INTO = auto()
    GAP_ON_THE_WAY = auto()
    GAP_AT_THE_END = auto()
    REAR_SWINGS = auto()
    ENDS_OFF_THE_TABLE = auto()
    STRAYS_OFF_THE_TABLE = auto()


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
# The book of each edition gives the rule under this heading.
HEADINGS: dict[Reason, tuple[str, ...]] = {
    Reason.OVERLAP: ("Unit Spacing", "Overlapping Objects", "Unit Spacing"),
    Reason.OFF_THE_TABLE: EDGE,
    Reason.LOCATED: ("Unit Facing and Arcs", "Unit Arcs", "Charge Move"),
    Reason.OUT_OF_ARC: SIGHT,
    Reason.BLOCKED: SIGHT,
    Reason.OPEN: SIGHT,
    Reason.SEEN_PAST: SIGHT,
    Reason.SEEN_THROUGH: SIGHT,
    Reason.SEEN_OVER: SIGHT,
    Reason.SEEN_BY_A_HILL: ("Hills",) * 3,
    Reason.SEEN_THROUGH_SKIRMISHERS: (SIGHT[0], "Skirmisher", SIGHT[2]),
    Reason.TOUCHING: CONTACT,
    Reason.ACROSS_GAPS: (CONTACT[0], "Base Contact between Models across Gaps", CONTACT[2]),
    Reason.APART: CONTACT,
    Reason.SHOOTING_ENGAGED: ("Shooting With a Unit", "Shooting With a Unit", "Choose a unit and a target"),
    Reason.OBSCURED: COVER,
    Reason.NOT_HARD: COVER,
    Reason.IGNORED: COVER,
    Reason.NOT_INSIDE: COVER,
    Reason.TOO_TALL: COVER,
    Reason.HILL_HIDES_TOO_LITTLE: ("Hills",) * 3,
    Reason.NO_MODEL_SEEN: ("Shooting With a Unit", "Shooting With a Unit", "Who can shoot?"),
    Reason.CHARGER_ENGAGED: DECLARING,
    Reason.FRONT_RANK_BLIND: DECLARING,
    Reason.OUT_OF_RANGE: ("Charge Range",) * 3,
    Reason.IN_RANGE: DECLARING,
    Reason.NO_WAY: ("Charge Move",) * 3,
    Reason.NO_ROOM_TO_ALIGN: ALIGNING,
    Reason.TARGET_TURNS: ALIGNING,
    Reason.UNALIGNED: (*ALIGNING[:2], "Unaligned Charges"),
    Reason.SECOND_ENEMY: ("Charge Move", "Multiple Charges", "Charge Move"),
    Reason.BLOCKED_PATH: ("Blocked Path",) * 3,
    Reason.MOVER_ENGAGED: MOVING,
    Reason.ROUND_BASE_WHEELS: WHEELS,
    Reason.BLOCK_PIVOTS: ADVANCE,
    Reason.MARCH_IS_NOT_FORWARD: MARCH,
    Reason.TWO_DIRECTIONS: ADVANCE,
    Reason.NOT_FORWARD: ADVANCE,
    Reason.MARCH_PIVOTS: MARCH,
    Reason.PIVOT_IS_NOT_FIRST: ADVANCE,
    Reason.TURNS_TOO_FAR: WHEELS,
    Reason.MARCH_THROUGH_WATER: ("Water Movement", *MARCH[1:]),
    Reason.COST: MOVING,
    Reason.FARTHEST: (*MOVING[:2], "Valid Final Position"),
    Reason.PIVOT_TOO_FAR: (*WHEELS[:2], "Pivot"),
    Reason.RUNS_INTO: SPACING,
    Reason.GAP_ON_THE_WAY: SPACING,
    Reason.GAP_AT_THE_END: SPACING,
    Reason.REAR_SWINGS: WHEELS,
    Reason.ENDS_OFF_THE_TABLE: EDGE,
    Reason.STRAYS_OFF_THE_TABLE: EDGE,
}
