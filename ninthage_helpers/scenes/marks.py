"""What a scene can show beside its units, with the words and the places that those marks go by."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..rules import INCH, Point, Unit
from ..rulings import Terrain
from .texts import Words, in_language

HANDS = ("left", "right")
# Each point of a unit's rectangle, as fractions of its width to the right and of its depth forward from the centre.
POINTS = {"centre": (0.0, 0.0), "front": (0, 0.5), "rear": (0, -0.5), "left": (-0.5, 0), "right": (0.5, 0)}
POINTS |= {f"{end}_{side}": (POINTS[side][0], POINTS[end][1]) for end in ("front", "rear") for side in HANDS}


class Anchor(NamedTuple):
    unit: str  # its id, its name or its number in the panel
    point: str = "centre"  # one of POINTS
    right: float = 0  # mm from there, as the unit looks
    ahead: float = 0

    def on(self, unit: Unit) -> Point:
        across, along = POINTS[self.point]
        if unit.base.is_round and across and along:  # it has no corners, so take the rim
            across, along = across / 2**0.5, along / 2**0.5
        x, y = unit.formation.box.middle
        return unit.own_frame.to_table((x + across * unit.width + self.right, y + along * unit.depth + self.ahead))


Place = Point | Anchor


def standing_at(unit: Unit, own_point: str, at: Point) -> Unit:
    """Return the unit moved so that one of its own points lies at a place."""
    offset = Anchor("", own_point).on(unit.placed((0, 0)))
    return unit.placed((at.x - offset.x, at.y - offset.y))


USUAL_SIZE = Point(72 * INCH, 48 * INCH)
ENDS = ("none", "arrow", "arrows", "dimension")
LINE_STYLES = ("plain", "bold", "dashed", "dotted")
MODEL_STYLES = ("bold", "pale")
SYMBOLS = ("dot", "none", "tick", "cross", "hit", "casualty", "die_1", "die_2", "die_3", "die_4", "die_5", "die_6")


@dataclass(frozen=True)
class Note:
    """A note is words under the panel, or with `at`, a symbol on the table and its label."""

    text: Words = ""
    at: Place | None = None
    symbol: str = "dot"
    colour: str | None = None


@dataclass(frozen=True)
class Line:
    points: tuple[Place, ...]
    ends: str = "none"  # a dimension line states its own length
    style: str = "plain"
    bend: float = 0  # each stretch is part of a circle, and turns so many degrees clockwise
    colour: str | None = None
    text: Words = ""


@dataclass(frozen=True)
class Shape:
    """A shape is a see-through zone: a polygon, all within a distance of a unit or a place, or the table itself."""

    points: tuple[Place, ...] = ()
    around: str | Place | None = None
    distance: float = 0
    table: bool = False
    size: Point = USUAL_SIZE  # This is the table's size in mm.
    style: str = "plain"
    colour: str | None = None
    text: Words = ""


@dataclass(frozen=True)
class TerrainPiece:
    """This is a piece of terrain, with how it is shown."""

    terrain: Terrain
    name: Words = ""
    colour: str | None = None

    def with_name_translated(self) -> "TerrainPiece":
        is_plain = isinstance(self.name, str)
        return self if is_plain else replace(self, terrain=replace(self.terrain, name=in_language(self.name)))


@dataclass(frozen=True)
class Models:
    """This picks out some of a unit's models, and says how they are marked. No ranks or no files means all of them."""

    ranks: tuple[int, ...] = ()
    files: tuple[int, ...] = ()
    style: tuple[str, ...] = ()
    colour: str | None = None
    text: Words = ""
    symbol: str = "none"

    def include(self, rank: int, file: int) -> bool:
        return (not self.ranks or rank in self.ranks) and (not self.files or file in self.files)

    def are_in(self, unit: Unit) -> bool:
        """Tell whether a unit has a model in each of these ranks and files."""
        found = [spot for spot in unit.formation.stands if self.include(*spot)]
        ranks, files = {rank for rank, _file in found}, {file for _rank, file in found}
        return bool(found) and ranks >= set(self.ranks) and files >= set(self.files)
