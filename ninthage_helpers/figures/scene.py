"""What one panel shows: a scene on the table, or the chart of turns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import shapely

from ..errors import InputError
from ..i18n import _
from ..rules.contact import Contact, contact
from ..rules.editions import rules_of
from ..rules.geometry import INCH, Point
from ..rules.moves import Leg, Move, move
from ..rules.obstacles import Obstacle
from ..rules.relations import Relation, extent, relation
from ..rules.sight import Sight, sight
from ..rules.terrain import polygon_through
from ..rules.turns import Step
from ..rules.units import Unit
from .layers import needs
from .marks import Feature, Line, Models, Note, Shape
from .places import Anchor, Place
from .texts import Words

COLOURS = ("green", "purple", "blue", "orange", "yellow", "grey")  # those that units take in turn
TABLE = shapely.box(0, 0, 72 * INCH, 48 * INCH)


@dataclass(frozen=True)
class Piece:
    """A unit, and how it is shown."""

    unit: Unit
    show: tuple[str, ...] = ()
    colour: str | None = None  # a name, or "#rrggbb"; by default the next of COLOURS
    full_rank: int = 5  # the models that make one, which the troops' type decides
    marks_front: bool = True  # a question may leave the facing marker out
    names: Words = ""  # in each language, where the unit's own name is not enough
    id: str = ""  # for anchors, and never drawn
    ghost: bool = False  # where a unit was, or would be
    models: tuple[Models, ...] = ()
    stands: tuple[str, Place] | None = None  # which of its points the file put where
    rate: float = 0  # inches. With one, the unit makes a move of these steps from where it stands.
    steps: tuple[Leg, ...] = ()
    judged: bool = True  # a question does not show which limit a move breaks

    @property
    def name(self) -> Words:
        return self.names or self.unit.name


@dataclass(frozen=True)
class Scene:
    pieces: tuple[Piece, ...] = ()
    notes: tuple[Note, ...] = ()
    edition: int = 1
    marker: Point | None = None
    lines: tuple[Line, ...] = ()
    shapes: tuple[Shape, ...] = ()
    terrain: tuple[Feature, ...] = ()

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

    @cached_property
    def sights(self) -> dict[int, Sight]:
        """Whether the first piece sees each that shows a line of sight."""
        return {
            index: sight(self.pieces[0].unit, unit, self.obstacles([self.pieces[0].unit, unit]), self.edition)
            for index, unit in self._showing("line_of_sight").items()
        }

    @cached_property
    def contacts(self) -> dict[int, Contact]:
        return {
            index: contact(self.pieces[0].unit, unit, self.edition) for index, unit in self._showing("contact").items()
        }

    @cached_property
    def moves(self) -> dict[int, Move]:
        """Each is ruled on with all the other units at their starts."""
        return {
            index: replace(move(piece.unit, piece.rate, self.obstacles([piece.unit]), self.edition), steps=piece.steps)
            for index, piece in enumerate(self.pieces)
            if piece.rate
        }

    def obstacles(self, apart_from: Sequence[Unit]) -> list[Obstacle]:
        units = [
            piece.unit
            for piece in self.pieces
            if not piece.ghost and not any(piece.unit is each for each in apart_from)
        ]
        return [*units, *(feature.terrain for feature in self.terrain)]

    def _showing(self, layer: str) -> dict[int, Unit]:
        return {index: piece.unit for index, piece in enumerate(self.pieces) if index > 0 and layer in piece.show}

    def unit_called(self, name: str) -> Unit:
        """By its id, or else by its name, or else by its number."""
        for calls in (
            [piece.id for piece in self.pieces],
            [piece.unit.name for piece in self.pieces],
            [str(number) for number in range(1, len(self.pieces) + 1)],
        ):
            found = [
                piece.unit for piece, call in zip(self.pieces, calls, strict=True) if call.casefold() == name.casefold()
            ]
            if len(found) > 1:
                raise InputError(_("Several units are called “{name}”. Give each an id, and use that.", name=name))
            if found:
                return found[0]
        raise InputError(_("No unit is called “{name}” here. Use the id or name of one in this panel.", name=name))

    def locate(self, place: Place) -> Point:
        return place.on(self.unit_called(place.unit)) if isinstance(place, Anchor) else place

    def outline(self, shape: Shape) -> shapely.geometry.base.BaseGeometry:
        """A shape's ground, which ends at the table's edge if the scene has a table."""
        if shape.table:
            return TABLE
        if isinstance(shape.around, str):
            core, radius = extent(self.unit_called(shape.around), self.edition)
            ground = shapely.buffer(core, radius + shape.distance, quad_segs=24)
        elif shape.around:
            ground = shapely.Point(self.locate(shape.around)).buffer(shape.distance, quad_segs=24)
        else:
            ground = polygon_through(tuple(map(self.locate, shape.points)))
        return ground.intersection(TABLE) if any(each.table for each in self.shapes) else ground


@dataclass(frozen=True)
class TurnChart:
    edition: int = 1
    notes: tuple[Note, ...] = ()
    step: Step | None = None  # the step to pick out
    veiled: bool = False  # shows that step alone, for a question

    def __post_init__(self) -> None:
        rules_of(self.edition)


Panel = Scene | TurnChart
