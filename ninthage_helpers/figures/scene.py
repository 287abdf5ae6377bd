"""What one panel shows: a scene on the table, or the chart of turns."""

from dataclasses import dataclass
from functools import cached_property

from ..rules.editions import rules_of
from ..rules.geometry import Point
from ..rules.relations import Relation, relation
from ..rules.turns import Step
from ..rules.units import Unit
from .layers import needs
from .texts import Words

COLOURS = ("green", "purple", "blue", "orange", "yellow", "grey")


@dataclass(frozen=True)
class Piece:
    """A unit, and how it is shown."""

    unit: Unit
    show: tuple[str, ...] = ()
    colour: str | None = None  # one of COLOURS, or "#rrggbb"; by default the next of COLOURS
    full_rank: int = 5  # the models that make one, which the troops' type decides
    marks_front: bool = True  # a question may leave the facing marker out


@dataclass(frozen=True)
class Note:
    """Words under the panel, or with `at`, a dot on the table and its label."""

    text: Words
    at: Point | None = None


@dataclass(frozen=True)
class Scene:
    pieces: tuple[Piece, ...] = ()
    notes: tuple[Note, ...] = ()
    edition: int = 1
    marker: Point | None = None

    def __post_init__(self) -> None:
        rules_of(self.edition)

    @cached_property
    def relations(self) -> dict[int, Relation]:
        """How each piece that shows a ruling stands to the first, by its place among the pieces."""
        return {
            index: relation(self.pieces[0].unit, piece.unit, self.edition)
            for index, piece in enumerate(self.pieces)
            if index > 0 and needs(piece.show).relation
        }


@dataclass(frozen=True)
class TurnChart:
    edition: int = 1
    notes: tuple[Note, ...] = ()
    step: Step | None = None  # the step to pick out
    veiled: bool = False  # shows that step alone, for a question

    def __post_init__(self) -> None:
        rules_of(self.edition)


Panel = Scene | TurnChart
