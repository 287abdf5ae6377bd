"""What one panel shows: a scene on the table, or the chart of turns."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

import shapely

from ..errors import InputError
from ..i18n import _, lettering_language
from ..rules.bases import Base
from ..rules.editions import rules_of
from ..rules.extents import extent
from ..rules.geometry import INCH, Point
from ..rules.ruling import PairRuling, Ruling
from ..rules.table import Table
from ..rules.terrain import polygon_through
from ..rules.turns import Step
from ..rules.units import Unit
from .claims import NUMBER, with_numbers
from .kinds import KINDS
from .layers import LAYERS
from .marks import Feature, Line, Models, Note, Shape
from .places import Anchor, Place
from .texts import MACRO, Translations, Words, in_english, in_language, macro_of

COLOURS = ("green", "purple", "blue", "orange", "yellow", "grey")  # those that units take in turn

Ruled = TypeVar("Ruled", bound=Ruling)


@dataclass(frozen=True)
class Piece:
    """A unit, and how it is shown."""

    unit: Unit
    show: tuple[str, ...] = ()
    colour: str | None = None  # a name, or "#rrggbb"; by default its player's, or the next of COLOURS
    full_rank: int = 5  # the models that make one, which the troops' type decides
    marks_front: bool = True  # a question may leave the facing marker out
    names: Words = ""  # in each language, where the unit's own name is not enough
    id: str = ""  # for anchors, and never drawn
    ghost: bool = False  # where a unit was, or would be
    models: tuple[Models, ...] = ()
    spread: float = 0  # mm between the bases as they are drawn. The unit's own base then takes in its share of that.
    stands: tuple[str, Place] | None = None  # which of its points the file put where

    @property
    def name(self) -> Words:
        return self.names or self.unit.name

    @property
    def base(self) -> Base:
        """As it is drawn."""
        unit, gap = self.unit, self.spread
        width, depth = unit.base.width - gap + gap / unit.files, unit.base.depth - gap + gap / unit.ranks
        return Base(max(round(width, 6), 1), max(round(depth, 6), 1)) if gap else unit.base

    @property
    def needs_room(self) -> bool:
        return any(LAYERS[name].room for name in self.show)


class Ask(NamedTuple):
    """A question about one or two of a scene's pieces, which go by their index. So it outlives a change to them."""

    kind: type[Ruling]
    pieces: tuple[int, ...]
    terms: tuple[tuple[str, object], ...] = ()  # the rest of the question, such as a move's rate and steps

    @classmethod
    def of(cls, ruling: Ruling, pieces: tuple[int, ...]) -> "Ask":
        common = {field.name for field in fields(PairRuling)}
        terms = tuple((field.name, getattr(ruling, field.name)) for field in fields(ruling) if field.name not in common)
        return cls(type(ruling), pieces, terms)


@dataclass(frozen=True)
class Scene:
    """A table, the questions that are put to it, and its marks."""

    pieces: tuple[Piece, ...] = ()
    notes: tuple[Note, ...] = ()
    edition: int = 1
    terrain: tuple[Feature, ...] = ()
    asks: tuple[Ask, ...] = ()
    marker: Point | None = None
    lines: tuple[Line, ...] = ()
    shapes: tuple[Shape, ...] = ()
    veiled: bool = False  # a drill's question does not give its ruling away

    def __post_init__(self) -> None:
        rules_of(self.edition)

    @cached_property
    def table(self) -> Table:
        """A ghost is not on it."""
        units = [piece.unit for piece in self.pieces if not piece.ghost]
        sizes = (shape.size for shape in self.shapes if shape.table)
        size = next(((round(x / INCH, 9), round(y / INCH, 9)) for x, y in sizes), None)
        return Table(units, [feature.terrain for feature in self.terrain], edition=self.edition, size=size)

    @cached_property
    def rulings(self) -> dict[Ask, Ruling]:
        """Each is ruled on with all the other units at their starts."""
        return {
            ask: ask.kind(self.table, *(self.pieces[index].unit for index in ask.pieces), **dict(ask.terms))  # type: ignore[arg-type]
            for ask in self.asks
        }

    def ruled(self, kind: type[Ruled]) -> dict[tuple[int, ...], Ruled]:
        """The rulings of one kind, by the pieces that they are about."""
        return {ask.pieces: ruling for ask, ruling in self.rulings.items() if isinstance(ruling, kind)}

    def words_of(self, note: Note) -> Words:
        """With the numbers that it takes from the rulings."""
        if not NUMBER.search(in_english(note.text)):
            return note.text
        words, lang = note.text, lettering_language()
        as_it_reads = with_numbers(in_english(words), self.rulings.values())
        if as_it_reads in lang.messages and not isinstance(words, str):  # an older language file spells the numbers out
            words = {**words, "en": as_it_reads}
        filled = dict.fromkeys(lang.codes, with_numbers(in_language(words), self.rulings.values()))
        return Translations(filled | ({MACRO: macro_of(note.text)} if macro_of(note.text) else {}))

    def with_names_translated(self) -> "Scene":
        """For rulings that name things in the language in use. A table's own names are the English ones."""
        pieces = tuple(
            replace(each, unit=replace(each.unit, name=in_language(each.names))) if each.names else each
            for each in self.pieces
        )
        terrain = tuple(each.with_name_translated() for each in self.terrain)
        is_same = (pieces, terrain) == (self.pieces, self.terrain)
        return self if is_same else replace(self, pieces=pieces, terrain=terrain)  # `self` keeps its rulings

    def as_drawn(self, index: int) -> Unit:
        """A unit that moves is drawn where it ends."""
        ends = (each.stages[-1] for ask, each in self.rulings.items() if ask.pieces[0] == index and each.stages[1:])
        return next(ends, self.pieces[index].unit)

    def asking_what_it_shows(self) -> "Scene":
        """A layer that draws a ruling on its unit, where none is asked for, asks for the first unit's."""
        asked = {(ask.kind, *ask.pieces[1:]) for ask in self.asks}
        implied = [
            Ask(kind.ruling, (0, index))
            for kind in KINDS
            for index, piece in enumerate(self.pieces[1:], 1)
            if any(LAYERS[name].shows == kind.name for name in piece.show) and (kind.ruling, index) not in asked
        ]
        return replace(self, asks=(*self.asks, *implied))

    def index_of(self, name: str | int) -> int:
        """Of a piece, by its id, or else by its name, or else by its number. An int is always a number."""
        ids, names = [piece.id for piece in self.pieces], [piece.unit.name for piece in self.pieces]
        numbers = [str(number) for number in range(1, len(self.pieces) + 1)]
        for calls in [numbers] if isinstance(name, int) else [ids, names, numbers]:
            found = [index for index, call in enumerate(calls) if call.casefold() == str(name).casefold()]
            if len(found) > 1:
                raise InputError(_("Several units are called “{name}”. Give each an id, and use that.", name=name))
            if found:
                return found[0]
        raise InputError(_("No unit is called “{name}” here. Use the id or name of one in this panel.", name=name))

    def locate(self, place: Place) -> Point:
        return place.on(self.pieces[self.index_of(place.unit)].unit) if isinstance(place, Anchor) else place

    def outline(self, shape: Shape) -> shapely.geometry.base.BaseGeometry:
        """A shape's ground, which ends at the table's edge if the scene has a table."""
        if shape.table:
            return shapely.box(0, 0, *shape.size)
        if isinstance(shape.around, str):
            core, radius = extent(self.pieces[self.index_of(shape.around)].unit, self.edition)
            ground = shapely.buffer(core, radius + shape.distance, quad_segs=24)
        elif shape.around:
            ground = shapely.Point(self.locate(shape.around)).buffer(shape.distance, quad_segs=24)
        else:
            ground = polygon_through(tuple(map(self.locate, shape.points)))
        return next((ground.intersection(self.outline(each)) for each in self.shapes if each.table), ground)


@dataclass(frozen=True)
class TurnChart:
    edition: int = 1
    notes: tuple[Note, ...] = ()
    step: Step | None = None  # the step to pick out
    veiled: bool = False  # shows that step alone, for a question

    def __post_init__(self) -> None:
        rules_of(self.edition)


Panel = Scene | TurnChart
