"""The state of a free table, and the figure that it is opened from and saved as."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ....errors import InputError
from ....figures.figure import Figure
from ....figures.kinds import KINDS, kind_of
from ....figures.layers import LAYERS
from ....figures.places import Anchor, Place
from ....figures.scene import Ask, Scene
from ....figures.texts import in_language
from ....i18n import _
from ....rules.ruling import PairRuling
from ..explorer import Setup
from ..wish import Wish

USUAL_TERMS: dict[str, object] = {"speed": 4, "swift": False, "rate": 8, "kind": "march", "steps": ()}
NO_FIGURE = Figure(())


class Query(NamedTuple):
    """As far as it has been picked. Units go by their index among the pieces."""

    unit: int | None = None
    kind: str = "sight"
    other: int | None = None
    terms: tuple[tuple[str, object], ...] = tuple(USUAL_TERMS.items())  # every kind's, so that a switch loses none

    @classmethod
    def of(cls, ask: Ask) -> "Query":
        unit, other = (*ask.pieces, None)[:2]
        return cls(unit, kind_of(ask.kind).name, other, tuple((USUAL_TERMS | dict(ask.terms)).items()))

    @property
    def is_about_two(self) -> bool:
        return issubclass(self._ruling, PairRuling)

    @property
    def _ruling(self) -> type:
        return next(kind.ruling for kind in KINDS if kind.name == self.kind)

    def takes(self, term: str) -> bool:
        return self.unit is not None and term in self._ruling.__dataclass_fields__  # type: ignore[attr-defined]

    def asked_of(self, scene: Scene) -> Scene:
        """With this as its one question, if it is whole. Raises InputError if it cannot be asked."""
        if self.unit is None or (self.is_about_two and self.other is None):
            return replace(scene, asks=())
        pieces = (self.unit, self.other) if self.other is not None and self.is_about_two else (self.unit,)
        scene = replace(
            scene, asks=(Ask(self._ruling, pieces, tuple(each for each in self.terms if self.takes(each[0]))),)
        )
        _made = scene.rulings
        return scene


@dataclass(frozen=True)
class FreeSetup(Setup):
    source: Figure = NO_FIGURE  # whose other panels, title and notes are saved with it
    questions: tuple[Query, ...] = (Query(),)
    current: int = 0  # the question on show
    selected: int | None = None  # among the pieces and then the terrain
    anchor: str = "centre"  # the point of a unit whose place is typed
    shows_all: bool = False  # of the table, even while there is a question
    notice: str = ""  # why the last thing could not be done
    past: tuple["FreeSetup", ...] = ()
    future: tuple["FreeSetup", ...] = ()
    is_mid_drag: bool = False  # which has already been put in the past

    @property
    def question(self) -> Query:
        return self.questions[self.current]

    def with_question(self, question: Query) -> "FreeSetup":
        return replace(self, questions=(*self.questions[: self.current], question, *self.questions[self.current + 1 :]))


def name_of(scene: Scene, index: int) -> str:
    """Of a piece, or of the terrain after them."""
    if index < len(scene.pieces):
        return in_language(scene.pieces[index].name) or _("Unit {n}", n=index + 1)
    index -= len(scene.pieces)
    return in_language(scene.terrain[index].name) or _("Terrain {n}", n=index + 1)


def wishes_of(scene: Scene) -> tuple[Wish, ...]:
    return tuple(Wish.of(piece.unit, counts_models=False, keeps_centre=True) for piece in scene.pieces)


def opened(figure: Figure) -> FreeSetup:
    """Its first panel that shows a table. The layers that draw its questions are put back when it is saved."""
    if not figure.scenes:
        raise InputError(_("This figure shows the turn sequence, and has no table."))
    scene, pieces = figure.scenes[0], []
    for index, piece in enumerate(scene.pieces):
        answers = answering_layers(scene, index)
        show = tuple(name for name in piece.show if name not in answers and not LAYERS[name].shows)
        pieces.append(replace(piece, show=show, stands=None))
    questions = tuple(map(Query.of, scene.asks)) or (Query(),)
    scene = with_marks_by_id(replace(scene, pieces=tuple(pieces), asks=()))
    return FreeSetup(scene, wishes_of(scene), source=figure, questions=questions)


def as_figure(position: FreeSetup) -> Figure:
    """With every question that can be asked."""
    asks: list[Ask] = []
    for question in position.questions:
        try:
            asks += question.asked_of(position.scene).asks
        except InputError:
            continue
    scene = with_answers(replace(position.scene, asks=tuple(dict.fromkeys(asks))))
    first = position.source.scenes[0]
    return replace(position.source, panels=tuple(scene if each is first else each for each in position.source.panels))


def answering_layers(scene: Scene, index: int) -> list[str]:
    unit, asks = scene.pieces[index].unit, (ask for ask in scene.asks if index in ask.pieces)
    return [name for ask in asks for name in kind_of(ask.kind).layers_on(ask.pieces.index(index), unit)]


def with_answers(scene: Scene) -> Scene:
    shows = (tuple(dict.fromkeys((*piece.show, *answering_layers(scene, n)))) for n, piece in enumerate(scene.pieces))
    return replace(
        scene, pieces=tuple(replace(piece, show=show) for piece, show in zip(scene.pieces, shows, strict=True))
    )


def with_marks_by_id(scene: Scene, gone: int | None = None) -> Scene:
    """A mark that goes by a unit then outlives a change of names. One on a unit that is to go stays where it is."""
    pieces = list(scene.pieces)

    def id_of(name: str) -> str:
        index = scene.index_of(name)
        taken = {piece.id for piece in pieces}
        new = next(f"unit-{n}" for n in range(1, len(pieces) + 2) if f"unit-{n}" not in taken)
        pieces[index] = replace(pieces[index], id=pieces[index].id or new)
        return pieces[index].id

    def held(place: Place) -> Place:
        if not isinstance(place, Anchor):
            return place
        return scene.locate(place) if scene.index_of(place.unit) == gone else place._replace(unit=id_of(place.unit))

    def around(what: str | Place | None) -> str | Place | None:
        if isinstance(what, str):
            return held(Anchor(what)) if scene.index_of(what) == gone else id_of(what)
        return what and held(what)

    notes = tuple(replace(note, at=note.at and held(note.at)) for note in scene.notes)
    lines = tuple(replace(line, points=tuple(map(held, line.points))) for line in scene.lines)
    shapes = tuple(
        replace(each, points=tuple(map(held, each.points)), around=around(each.around)) for each in scene.shapes
    )
    return replace(scene, pieces=tuple(pieces), notes=notes, lines=lines, shapes=shapes)
