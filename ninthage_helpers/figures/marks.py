"""What a figure can show beside units: lines, shapes, terrain and notes, and marks on single models."""

from dataclasses import dataclass, replace

from ..rules.geometry import INCH, Point
from ..rules.terrain import Terrain
from .places import Anchor, Place
from .texts import Words, in_language

USUAL_SIZE = Point(72 * INCH, 48 * INCH)
ENDS = ("none", "arrow", "arrows", "dimension")
LINE_STYLES = ("plain", "bold", "dashed", "dotted")
MODEL_STYLES = ("bold", "pale")
SYMBOLS = ("dot", "none", "tick", "cross", "hit", "casualty", "die_1", "die_2", "die_3", "die_4", "die_5", "die_6")


@dataclass(frozen=True)
class Note:
    """Words under the panel, or with `at`, a symbol on the table and its label."""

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
    """A see-through zone: a polygon, or all within a distance of a unit or a place. Or else the table itself."""

    points: tuple[Place, ...] = ()
    around: str | Place | None = None
    distance: float = 0
    table: bool = False
    size: Point = USUAL_SIZE  # of the table, in mm
    style: str = "plain"
    colour: str | None = None
    text: Words = ""

    @property
    def places(self) -> tuple[Place, ...]:
        if self.around is None:
            return self.points
        return (Anchor(self.around) if isinstance(self.around, str) else self.around,)


@dataclass(frozen=True)
class Feature:
    """A piece of terrain, and how it is shown."""

    terrain: Terrain
    name: Words = ""
    colour: str | None = None

    def with_name_translated(self) -> "Feature":
        is_plain = isinstance(self.name, str)
        return self if is_plain else replace(self, terrain=replace(self.terrain, name=in_language(self.name)))


@dataclass(frozen=True)
class Models:
    """Some of a unit's models, and how they are picked out. No ranks or no files means all of them."""

    ranks: tuple[int, ...] = ()
    files: tuple[int, ...] = ()
    style: tuple[str, ...] = ()
    colour: str | None = None
    text: Words = ""
    symbol: str = "none"

    def include(self, rank: int, file: int) -> bool:
        return (not self.ranks or rank in self.ranks) and (not self.files or file in self.files)
