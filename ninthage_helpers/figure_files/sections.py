"""Reading one section of a figure file: a step, a question, a mark or a piece of terrain."""

from dataclasses import replace
from functools import reduce
from typing import Any

from ..errors import InputError
from ..i18n import N_, _
from ..rules import Rect, Unit
from ..rulings import Move, MoveStep, Table, Terrain
from ..scenes import Line, Models, Note, Question, Scene, Shape, TerrainPiece, in_english, kind_named
from .keys import AskKeys, LineKeys, ModelKeys, NoteKeys, ShapeKeys, StepKeys, TerrainKeys
from .values import BadKey, missing


def move_step(keys: StepKeys) -> MoveStep:
    if len(keys.model_fields_set) != 1:
        raise InputError(_("A step has one of “forward”, “back”, “sideways”, “wheel” and “pivot”."))
    (kind,) = keys.model_fields_set
    return MoveStep(kind, getattr(keys, kind))  # type: ignore[arg-type]  # The keys are the kinds of step.


def as_asked(keys: AskKeys, scene: Scene) -> Question:
    """Read a question as it is written, whether or not it can be answered."""
    kind = kind_named(keys.question)
    names = {term.file_key or term.name: term.name for term in kind.terms}
    common = {"question", "unit", "expect", "unfinished", *(["other"] if kind.is_about_two else [])}
    given = sorted(keys.model_fields_set - common)
    for key in (key for key in given if key not in names):
        raise BadKey(key, _("This question does not take “{key}”. Remove it.", key=key))
    terms = ((names[key], tuple(map(move_step, keys.step)) if key == "step" else getattr(keys, key)) for key in given)
    unit, other = (None if name is None else scene.index_of(name) for name in (keys.unit, keys.other))
    if unit is not None and unit == other:
        raise BadKey("other", _("A question is about two different units."))
    return Question(kind.ruling, unit, other, tuple(terms))


def whole_question(keys: AskKeys, scene: Scene) -> Question:
    asked = as_asked(keys, scene)
    for key in ("unit", "other" if asked.is_about_two else "rate"):
        if getattr(keys, key) is None:
            raise missing(key)
    units: list[Any] = [scene.pieces[index].unit for index in asked.pieces]
    ruling = asked.kind(Table(units, edition=scene.edition), *units, **dict(asked.terms))
    if isinstance(ruling, Move):
        ruling = reduce(Move.then, ruling.steps, replace(ruling, steps=()))
    return Question.of(ruling, *asked.pieces)


def terrain_piece(keys: TerrainKeys, scene: Scene) -> TerrainPiece:
    points = [*map(scene.locate, keys.points)]
    if bool(points) == bool(keys.centre) or bool(keys.centre) != bool(keys.size):
        raise InputError(_("Terrain has either “points”, or “centre” with “size”."))
    if keys.centre and keys.size:
        points = [*Rect.about(*scene.locate(keys.centre), *keys.size).corners]
    terrain = Terrain(points, in_english(keys.name), keys.kind)
    return TerrainPiece(terrain.turned(keys.facing) if keys.facing else terrain, keys.name, keys.colour)


def shape_of(keys: ShapeKeys, scene: Scene) -> Shape:
    kinds = [bool(keys.points), keys.around is not None, keys.table]
    if sum(kinds) != 1 or (keys.around is None) != (keys.distance == 0):
        raise InputError(_("A shape has either “points”, or “around” with “distance”, or table = true."))
    if "size" in keys.model_fields_set and not keys.table:
        raise missing("table = true")
    shape = Shape(**dict(keys))
    scene.outline(shape)  # refuses an unknown unit, and an outline that crosses itself
    return shape


def line_of(keys: LineKeys, scene: Scene) -> Line:
    if len(set(map(scene.locate, keys.points))) < 2:
        raise InputError(_("This line has no length. Give it two different points."))
    return Line(**dict(keys))


def note_of(keys: NoteKeys, scene: Scene) -> Note:
    if keys.at:
        scene.locate(keys.at)
    elif keys.symbol != "dot":
        raise missing("at")
    if keys.text is None and (keys.symbol == "none" or "symbol" not in keys.model_fields_set):
        raise missing("text")
    return Note(keys.text or "", keys.at, keys.symbol, keys.colour)


def marked_models(keys: ModelKeys, unit: Unit) -> Models:
    if not (models := Models(**dict(keys))).are_in(unit):
        cause = N_("No model stands there. A character goes by its front-left place, or by file 0 or {last}.")
        raise InputError(_(cause, last=unit.files + 1))
    return models
