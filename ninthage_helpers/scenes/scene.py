"""What a figure shows: one or more panels, each a scene on the table or the chart of turns, and their captions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import shapely

from ..errors import InputError
from ..i18n import _, lettering_language
from ..rules import INCH, Point, Step, Unit, edition_in_use, game
from ..rulings import Cover, PairRuling, Relation, Ruled, Ruling, Table, extent, polygon_through
from ..words import about_game, about_marker, about_one_of_several, about_unit
from .claims import NUMBER, answers_of, numbers_of, numbers_of_unit, with_numbers
from .kinds import KINDS, LAYERS, about_ruling, kind_of
from .marks import Anchor, Line, Models, Note, Place, Shape, TerrainPiece
from .texts import MACRO, Translations, Words, in_english, in_language, macro_of

COLOURS = ("green", "purple", "blue", "orange", "yellow", "grey")  # those that units take in turn


@dataclass(frozen=True)
class Piece:
    """A piece is a unit, with how it is shown."""

    unit: Unit
    show: tuple[str, ...] = ()
    colour: str | None = None  # a name, or "#rrggbb"; by default its player's, or the next of COLOURS
    full_rank: int | None = None  # the models that make one, if not as many as the unit's height asks for
    marks_front: bool = True  # a question may leave the facing marker out
    names: Words = ""  # in each language, where the unit's own name is not enough
    id: str = ""  # for anchors, and never drawn
    ghost: bool = False  # where a unit was, or would be
    models: tuple[Models, ...] = ()
    stands: tuple[str, Place] | None = None  # The file put this point of the unit at this place.

    @property
    def name(self) -> Words:
        return self.names or self.unit.name

    def with_name_translated(self) -> "Piece":
        return replace(self, unit=replace(self.unit, name=in_language(self.names))) if self.names else self

    @property
    def needs_room(self) -> bool:
        return any(LAYERS[name].needs_room for name in self.show)


class Question(NamedTuple):
    """A question is what is asked of a scene. It names pieces by their index, and so outlives a change to them.

    On the free table a question may be half made: its units may be None, and it keeps the terms of every kind, so that
    a change of kind loses nothing. A scene holds only whole questions, as `trimmed` gives them.
    """

    kind: type[Ruling]
    unit: int | None = None
    other: int | None = None
    terms: tuple[tuple[str, Any], ...] = ()  # the rest of the question, such as a move's rate and steps, by name

    @classmethod
    def of(cls, ruling: Ruling, unit: int, other: int | None = None) -> "Question":
        """Make the question that a ruling answers, about the pieces with these indices."""
        common = {field.name for field in fields(PairRuling)}
        terms = tuple((field.name, getattr(ruling, field.name)) for field in fields(ruling) if field.name not in common)
        return cls(type(ruling), unit, other, terms)

    @property
    def is_about_two(self) -> bool:
        return issubclass(self.kind, PairRuling)

    @property
    def pieces(self) -> tuple[int, ...]:
        """List the indices of the units that have been picked, the one that asks first."""
        wanted = (self.unit, self.other) if self.is_about_two else (self.unit,)
        return tuple(index for index in wanted if index is not None)

    @property
    def is_whole(self) -> bool:
        return len(self.pieces) == (2 if self.is_about_two else 1)

    def among(self, order: Sequence[int]) -> "Question":
        """Return the question for a scene that has only the pieces with these indices, in this order."""
        now: dict[int | None, int] = {index: place for place, index in enumerate(order)}
        return self._replace(unit=now.get(self.unit), other=now.get(self.other))

    def with_terms(self, **changes: object) -> "Question":
        return self._replace(terms=tuple((dict(self.terms) | changes).items()))

    def trimmed(self) -> "Question":
        """Return the question without the target and the terms that its kind does not take."""
        taken = {field.name for field in fields(self.kind)}
        terms = tuple((name, value) for name, value in self.terms if name in taken)
        return Question(self.kind, self.unit, self.other if self.is_about_two else None, terms)


@dataclass(frozen=True)
class Scene:
    """A scene is a table with the questions that are put to it, and its marks."""

    pieces: tuple[Piece, ...] = ()
    notes: tuple[Note, ...] = ()
    edition: int = 1
    terrain: tuple[TerrainPiece, ...] = ()
    questions: tuple[Question, ...] = ()
    marker: Point | None = None
    lines: tuple[Line, ...] = ()
    shapes: tuple[Shape, ...] = ()
    hides_answer: bool = False  # a drill's question does not give its ruling away
    # The free table keeps questions that cannot be answered yet. Each comes with its place among all the questions.
    unfinished: tuple[tuple[int, Question], ...] = ()
    # A unit that moves is drawn where it starts, and its end is the ghost. Otherwise it is the other way round.
    moves_are_ghosts: bool = field(default=False, compare=False)
    has_tints: bool = True  # The arcs and the rectangle's empty parts are tinted.
    expected: tuple[tuple[Question, tuple[str, ...]], ...] = field(default=(), compare=False)  # by its figure file

    @cached_property
    def table(self) -> Table:
        """Lay the table that the rulings are made on, with the terrain and every unit that is not a ghost."""
        units = [piece.unit for piece in self.pieces if not piece.ghost]
        sizes = (shape.size for shape in self.shapes if shape.table)
        size = next(((round(x / INCH, 9), round(y / INCH, 9)) for x, y in sizes), None)
        return Table(units, [terrain_piece.terrain for terrain_piece in self.terrain], edition=self.edition, size=size)

    @cached_property
    def rulings(self) -> dict[Question, Ruling]:
        """Rule on each question. Every unit stands where it starts, even if another question moves it."""
        rulings = {}
        for question in self.questions:
            units: list[Any] = [self.pieces[index].unit for index in question.pieces]
            rulings[question] = question.kind(self.table, *units, **dict(question.terms))
        return rulings

    def ruled(self, kind: type[Ruled]) -> dict[tuple[int, ...], Ruled]:
        """Return the rulings of one kind, by the indices of the pieces that they are about."""
        return {question.pieces: ruling for question, ruling in self.rulings.items() if isinstance(ruling, kind)}

    @property
    def every_question(self) -> list[Question]:
        """List the questions and the unfinished ones, in the order in which they were put."""
        every = list(self.questions)
        for place, question in self.unfinished:
            every.insert(place, question)
        return every

    def answering_layers(self, index: int) -> tuple[str, ...]:
        """Name the layers that one piece needs to show the answers to the questions."""
        names: list[str] = []
        for question in (each for each in self.questions if index in each.pieces):
            names += kind_of(question.kind).layers_on(question.pieces.index(index), self.pieces[index].unit)
        return tuple(dict.fromkeys(names))

    def with_the_rulings_of(self, other: "Scene") -> "Scene":
        """Take over the rulings of a scene that differs only in what no ruling looks at, to save making them again."""
        vars(self).update(table=other.table, rulings=other.rulings)
        return self

    def still_expected(self, question: Question) -> list[str]:
        """List what the figure file expected of a question, as far as it is true of the scene as it stands now."""
        stated = dict(self.expected).get(question, ())
        return [each.replace("_", " ") for each in stated if each in answers_of(self.rulings[question])]

    def numbers(self) -> dict[str, str]:
        """Return the numbers that a note may quote, of the first unit and of the rulings."""
        return (numbers_of_unit(self.pieces[0].unit) if self.pieces else {}) | numbers_of(self.rulings.values())

    def words_of(self, note: Note) -> Words:
        """Return a note's words, with the numbers that it quotes filled in."""
        if not NUMBER.search(in_english(note.text)):
            return note.text
        words, lang, numbers = note.text, lettering_language(), self.numbers()
        as_it_reads = with_numbers(in_english(words), numbers)
        if as_it_reads in lang.messages and not isinstance(words, str):  # an older language file spells the numbers out
            words = {**words, "en": as_it_reads}
        filled = dict.fromkeys(lang.codes, with_numbers(in_language(words), numbers))
        return Translations(filled | ({MACRO: macro_of(note.text)} if macro_of(note.text) else {}))

    def with_names_translated(self) -> "Scene":
        """Return the scene with its things named in the language in use, so that its rulings name them so too."""
        pieces = tuple(each.with_name_translated() for each in self.pieces)
        terrain = tuple(each.with_name_translated() for each in self.terrain)
        is_same = (pieces, terrain) == (self.pieces, self.terrain)
        return self if is_same else replace(self, pieces=pieces, terrain=terrain)  # `self` keeps its rulings

    def with_pieces(self, change: Callable[[int, Piece], Piece]) -> "Scene":
        """Return the scene with each piece changed by a function of its index and itself."""
        return replace(self, pieces=tuple(change(index, piece) for index, piece in enumerate(self.pieces)))

    def with_piece(self, index: int, **changes: Any) -> "Scene":
        return self.with_pieces(lambda n, piece: replace(piece, **changes) if n == index else piece)

    def with_terrain(self, index: int, /, **changes: Any) -> "Scene":
        changed = replace(self.terrain[index], **changes)
        return replace(self, terrain=(*self.terrain[:index], changed, *self.terrain[index + 1 :]))

    @property
    def real_pieces(self) -> dict[int, Piece]:
        """Return the pieces that are no ghosts, by their indices."""
        return {index: piece for index, piece in enumerate(self.pieces) if not piece.ghost}

    def colour_of(self, index: int) -> str:
        piece = self.pieces[index]
        turn = piece.unit.player - 1 if piece.unit.player else index
        return piece.colour or COLOURS[turn % len(COLOURS)]

    def as_drawn(self, index: int) -> Unit:
        """Return a unit as it is drawn, which for one that moves is usually where it ends."""
        for question, ruling in self.rulings.items():
            if question.unit == index and len(ruling.stages) > 1 and not self.moves_are_ghosts:
                return ruling.stages[-1]
        return self.pieces[index].unit

    def asking_what_it_shows(self) -> "Scene":
        """Add the question that each layer implies, put by the first unit, unless such a question about that piece is
        asked.
        """
        asked = {(question.kind, *question.pieces[1:]) for question in self.questions}
        implied = [
            Question(kind.ruling, 0, index)
            for kind in sorted(KINDS, key=lambda kind: (kind.ruling is Relation, kind.ruling is Cover))
            for index, piece in enumerate(self.pieces[1:], 1)
            if any(LAYERS[name].implies == kind.name for name in piece.show) and (kind.ruling, index) not in asked
        ]
        return replace(self, questions=(*self.questions, *implied))

    def index_of(self, name: str | int) -> int:
        """Find a piece by its id, or else by its name, or else by its number, and return its index.

        An int is always a number.
        """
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
        """Return a shape's ground, which ends at the table's edge if the scene has a table."""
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
    hides_answer: bool = False  # The chart shows that step alone, for a drill's question.


Panel = Scene | TurnChart


PANEL_LETTERS = "abcdefgh"


@dataclass(frozen=True)
class Figure:
    panels: tuple[Panel, ...]
    title: Words = ""  # not drawn: the book sets its own captions
    notes: tuple[Words, ...] = ()  # under all the panels
    width: float | None = None  # mm
    columns: int | None = None  # by default, all the panels stand in one row
    same_frame: bool = False
    macros: Mapping[str, str] = field(default_factory=dict)  # LaTeX names for the layers' labels, by their English
    warnings: tuple[str, ...] = field(default=(), compare=False)  # warnings about the file that it came from
    has_questions: bool = field(default=False, compare=False)  # that file put its questions by [[ask]]
    has_round_numbers: bool = field(default=False, compare=False)  # It is saved in inches, and not to the last bit.

    @property
    def scenes(self) -> list[Scene]:
        return [panel for panel in self.panels if isinstance(panel, Scene)]

    def in_edition(self, edition: int) -> "Figure":
        return replace(self, panels=tuple(replace(panel, edition=edition_in_use(edition)) for panel in self.panels))


def about_panel(panel: Panel) -> str:
    if isinstance(panel, TurnChart):
        return about_game(game(panel.edition), panel.step)
    panel = panel.with_names_translated()
    if panel.questions:
        layers = {name for piece in panel.pieces for name in piece.show}
        return " ".join(about_ruling(ruling, layers) for ruling in panel.rulings.values())
    if not panel.pieces:
        return " ".join(in_language(note.text) for note in panel.notes if not note.at)
    if panel.marker:
        return about_marker(panel.pieces[0].unit, panel.marker, panel.edition)
    real = panel.real_pieces
    if len(real) > 1 and not any(piece.show or piece.unit.name for piece in real.values()):
        return " ".join(about_one_of_several(each.unit, panel.colour_of(n), panel.edition) for n, each in real.items())
    told = [piece for piece in real.values() if piece.show or piece.unit.name] or real.values()
    has_a_ghost = len(real) < len(panel.pieces)
    return " ".join(about_unit(each.unit, each.show, panel.edition, each.full_rank, has_a_ghost) for each in told)
