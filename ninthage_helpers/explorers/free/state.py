"""The state of a free table, and the figure that it is opened from and saved as."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from ...errors import InputError
from ...i18n import _
from ...rules import Point, Unit
from ...rulings import Move
from ...scenes import KINDS, LAYERS, USUAL_SIZE, Figure, Question, Scene, Shape, in_language, with_marks_by_id
from ..explorer import ExplorerState

TERMS = {term.name: term for kind in KINDS for term in kind.terms}
NEW_QUESTION = Question(KINDS[0].ruling, terms=tuple((name, term.usual) for name, term in TERMS.items()))
NO_FIGURE = Figure(())


@dataclass(frozen=True)
class FreeTableState(ExplorerState):
    """This is a position with all its questions. Its scene holds only the one on show, and only if that can be asked.

    It has no sliders, and so no `requests`: an edit either changes a unit or is refused.
    """

    # This figure was opened, and its other panels, title and notes are saved with the position.
    source: Figure = NO_FIGURE
    questions: tuple[Question, ...] = (NEW_QUESTION,)
    current: int = 0  # the question on show
    selected: int | None = None  # This index runs through the pieces and then the terrain.
    step: int = -1  # This step of a move is the one to change. If there is no such step, the last is.
    anchor: str = "centre"  # the point of a unit whose place is typed
    # The unit with this index was last given so many files. It may not have the models to fill them yet.
    typed_files: tuple[int | None, int] | None = None
    former: "FreeTableState | None" = None  # the last position that was cleared away or replaced
    shows_all: bool = False  # The whole table is on show, even while there is a question.
    notice: str = ""  # why the last thing could not be done
    warning: str = ""  # why the position is not being kept
    past: tuple["FreeTableState", ...] = ()
    future: tuple["FreeTableState", ...] = ()
    is_mid_drag: bool = False  # A drag is under way, and its start is already in `past`.

    @property
    def question(self) -> Question:
        return self.questions[self.current]

    def files_of(self, unit: Unit) -> int:
        """Return the files that the selected unit has, or is to have once it has models enough."""
        index, files = self.typed_files or (None, 0)
        return max(files, unit.files) if index == self.selected and not unit.base.is_round else unit.files

    def with_question(self, question: Question) -> "FreeTableState":
        return replace(self, questions=(*self.questions[: self.current], question, *self.questions[self.current + 1 :]))

    def with_placed(self, index: int, unit: Unit) -> Self:
        return self.with_piece(index, unit=unit)

    @property
    def position(self) -> tuple[Scene, tuple[Question, ...]]:
        """Return all that Undo takes back and that is kept, which the selection and the view are not."""
        return replace(self.scene, questions=()), self.questions

    @property
    def snapshot(self) -> "FreeTableState":
        """Return the state as Undo keeps it, at rest and with no history of its own."""
        return replace(self, past=(), future=(), notice="", held=None, is_mid_drag=False)

    def refusing(self, cause: object, is_dragging: bool = False) -> "FreeTableState":
        """Return the state with a notice of why it has not changed. A drag that ends so goes back to its start."""
        notice = f"{cause} " + _("The position is unchanged.")
        if is_dragging:
            return replace(self, notice=notice)
        if self.is_mid_drag:
            return replace(self.past[-1], past=self.past[:-1], notice=notice)
        return replace(self, notice=notice, held=None)


def asking(question: Question, scene: Scene) -> Scene:
    """Return the scene with this one question, or with none if it is half made. Raise InputError if it is refused."""
    scene = replace(scene, questions=(question.trimmed(),) if question.is_whole else ())
    _rulings = scene.rulings  # A ruling checks its question as it is made.
    return scene


def if_it_can_be_asked(question: Question, scene: Scene) -> Scene:
    with suppress(InputError):  # The caption says why it cannot be asked.
        return asking(question, scene)
    return replace(scene, questions=())


def name_of(scene: Scene, index: int) -> str:
    """Return the name of a thing in the language in use. The index runs through the pieces and then the terrain."""
    if index < len(scene.pieces):
        return in_language(scene.pieces[index].name) or _("Unit {n}", n=index + 1)
    index -= len(scene.pieces)
    return in_language(scene.terrain[index].name) or _("Terrain {n}", n=index + 1)


def size_of_table(scene: Scene) -> Point | None:
    return next((shape.size for shape in scene.shapes if shape.table), None)


def with_table(scene: Scene, size: Point = USUAL_SIZE) -> Scene:
    """Return the scene on a table of a size in mm, whether or not it had one."""
    shapes = tuple(replace(shape, size=size) if shape.table else shape for shape in scene.shapes)
    return replace(scene, shapes=shapes if size_of_table(scene) else (Shape(table=True, size=size), *shapes))


def opened(figure: Figure) -> FreeTableState:
    """Make a state from a figure's first scene, without the layers that draw its answers. Saving puts those back."""
    if not figure.scenes:
        raise InputError(_("This figure shows the turn sequence, and has no table."))
    scene, pieces = figure.scenes[0], []
    for index, piece in enumerate(scene.pieces):
        answers = scene.answering_layers(index)
        show = tuple(name for name in piece.show if name not in answers and not LAYERS[name].implies)
        pieces.append(replace(piece, show=show, stands=None))
    questions = tuple(map(_with_every_term, scene.every_question)) or (NEW_QUESTION,)
    scene = with_marks_by_id(replace(scene, pieces=tuple(pieces), questions=(), unfinished=(), moves_are_ghosts=True))
    return FreeTableState(scene, (), source=figure, questions=questions)


def _with_every_term(question: Question) -> Question:
    terms = {"kind": None} | dict(question.terms) if question.kind is Move else dict(question.terms)
    return question._replace(terms=NEW_QUESTION.terms).with_terms(**terms)


def as_figure(position: FreeTableState) -> Figure:
    """Return the figure to save: the one that was opened, with the position and all its questions."""
    every = enumerate(() if position.questions == (NEW_QUESTION,) else position.questions)
    asked = [(place, each.trimmed(), if_it_can_be_asked(each, position.scene).questions) for place, each in every]
    questions = tuple(question for _place, question, is_whole in asked if is_whole)
    unfinished = tuple((place, question) for place, question, is_whole in asked if not is_whole)
    scene = with_answers(replace(position.scene, questions=questions, unfinished=unfinished))
    panels = tuple(scene if each is position.source.scenes[0] else each for each in position.source.panels)
    return replace(position.source, panels=panels, has_round_numbers=True)


def with_answers(scene: Scene) -> Scene:
    """Turn on the layers that draw the answers to the scene's questions."""
    shown = [dict.fromkeys([*piece.show, *scene.answering_layers(index)]) for index, piece in enumerate(scene.pieces)]
    return scene.with_pieces(lambda index, piece: replace(piece, show=tuple(shown[index])))
