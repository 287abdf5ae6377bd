"""Writing a figure file."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import tomlkit

from ..errors import InputError
from ..rules import Character, Height
from ..rulings import MoveStep
from ..scenes import Figure, Panel, Piece, Question, Scene, Translations, TurnChart, kind_of
from ..scenes.marks import Anchor, Line, Models, Note, Shape, TerrainPiece, standing_at
from .keys import FORMAT
from .reading import Reader
from .round_numbers import with_round_numbers
from .toml import without_latex_lookalikes

Toml = dict[str, object]


def as_text(figure: Figure, name: str = "figure.toml") -> str:
    """Write a figure as TOML that reads back as the same figure, or raise InputError if it would not load."""
    panels = [_panel_keys(panel) for panel in figure.panels]
    if figure.has_round_numbers:
        panels = [*map(with_round_numbers, panels, figure.panels)]
    head = {"format": FORMAT, "width": figure.width, "columns": figure.columns, "same_frame": figure.same_frame}
    words = {"title": figure.title, "macros": figure.macros, "note": [{"text": text} for text in figure.notes]}
    body = panels[0] if len(panels) == 1 and not figure.notes else {"panel": panels}
    text = without_latex_lookalikes(tomlkit.dumps(_without_blanks({**head, **words}) | body))
    Reader(Path(name), text).figure()  # what could not be loaded is not saved
    return text


def _panel_keys(panel: Panel) -> Toml:
    notes = [_mark_keys(note) | {"text": note.text} for note in panel.notes]
    if isinstance(panel, TurnChart):
        return _without_blanks({"edition": panel.edition, "turns": True, "note": notes})
    moves, asked = _moves_and_asks(panel)
    units = [_unit_keys(index, panel, moves.get(index)) for index in range(len(panel.pieces))]
    for index, keys in enumerate(units):
        usual = replace(panel, questions=tuple(asked)).answering_layers(index)
        if usual and usual == panel.pieces[index].show:  # The reader adds these layers, unless a unit has its own.
            del keys["show"]
        elif usual:
            keys.setdefault("show", [])
    asks = [_ask_keys(question, panel) for question in asked]
    for place, question in panel.unfinished:
        asks.insert(place, _ask_keys(question, panel) | {"unfinished": True})
    terrain = [*map(_terrain_keys, panel.terrain)]
    shapes, lines = [*map(_mark_keys, panel.shapes)], [*map(_mark_keys, panel.lines)]
    sections = {"unit": units, "ask": asks, "terrain": terrain, "shape": shapes, "line": lines, "note": notes}
    tints = {} if panel.has_tints else {"tints": False}
    return tints | _without_blanks({"edition": panel.edition, "marker": panel.marker, **sections})


def _moves_and_asks(scene: Scene) -> tuple[dict[int | None, Question], Sequence[Question]]:
    """Part the moves that stand among their units' keys from the questions that need an [[ask]].

    Those moves are read first, in the order of their units. If that is not the order of the questions, none goes there.
    """
    moves = {question.unit: question for question in scene.questions if not question.is_about_two}
    first = tuple(moves[index] for index in range(len(scene.pieces)) if index in moves)
    about_two = tuple(question for question in scene.questions if question.is_about_two)
    if scene.unfinished or first + about_two != scene.questions:
        return {}, scene.questions
    are_implied = replace(scene, questions=first).asking_what_it_shows().questions == scene.questions
    # In these cases its question was put in so many words.
    is_explained = any("cause" in piece.show for piece in scene.pieces) or any(map(scene.still_expected, about_two))
    return moves, () if are_implied and not is_explained else about_two


def _ask_keys(question: Question, scene: Scene) -> Toml:
    indices = {"unit": question.unit, "other": question.other}
    units = {key: _reference(index, scene) for key, index in indices.items() if index is not None}
    return {"question": kind_of(question.kind).name, **units, **_term_keys(question, scene)}


def _reference(index: int, scene: Scene) -> str | int:
    """Refer to a unit by its name, or by its number if that name would not find it."""
    name = scene.pieces[index].unit.name
    with suppress(InputError):
        if name and name == name.strip() and scene.index_of(name) == index:
            return name
    return index + 1


def _term_keys(question: Question, scene: Scene) -> Toml:
    keys = {term.name: term.file_key or term.name for term in kind_of(question.kind).terms}
    terms = {keys[name]: _as_toml(value) for name, value in question.terms if value not in (None, ())}
    return terms | _without_blanks({"expect": scene.still_expected(question)})


def _terrain_keys(piece: TerrainPiece) -> Toml:
    kind = None if piece.terrain.effects.is_impassable else piece.terrain.kind
    return _without_blanks({"name": piece.name, "kind": kind, "points": piece.terrain.points, "colour": piece.colour})


def _unit_keys(index: int, scene: Scene, move: Question | None) -> Toml:
    piece, unit = scene.pieces[index], scene.pieces[index].unit
    keys = _without_blanks({"name": piece.name, "id": piece.id, "ranks": unit.ranks, "files": unit.files})
    if not unit.formation.is_full:
        keys["last_rank"] = unit.last_rank
    rest = {"base": unit.base.spelling, **_place_keys(piece, scene), "facing": unit.facing}
    rest |= {"colour": piece.colour, "ghost": piece.ghost, "spread": unit.spread}
    rest |= {"height": None if unit.height == "standard" else _height(unit.height), "player": unit.player}
    rest |= {**(_term_keys(move, scene) if move else {}), "show": piece.show, "full_rank": piece.full_rank}
    rest |= {"character": [*map(_character_keys, unit.characters)], "model": [*map(_mark_keys, piece.models)]}
    return keys | _without_blanks(rest)


def _character_keys(character: Character) -> Toml:
    return _without_blanks(vars(character) | {"base": character.base.spelling, "height": _height(character.height)})


def _height(height: Height | None) -> Height | None:
    return "0" if height == 0 else height  # A plain 0 would be left out as a blank.


def _place_keys(piece: Piece, scene: Scene) -> Toml:
    unit = piece.unit
    if piece.stands:
        anchor, at = piece.stands
        if standing_at(unit, anchor, scene.locate(at)) == unit:  # If it is no longer there, it has been dragged away.
            return {"at": at, "anchor": anchor}
    return {"centre": None if unit.centre == unit.formation.box.middle else unit.centre}


def _mark_keys(mark: Line | Shape | Note | Models) -> Toml:
    """Write a mark's fields as keys, leaving out those that have their defaults."""
    given = (field.name for field in fields(mark) if getattr(mark, field.name) != field.default)
    return _without_blanks({key: getattr(mark, key) for key in given})


def _without_blanks(keys: Mapping[str, object]) -> Toml:
    return {key: _as_toml(value) for key, value in keys.items() if value}


def _as_toml(value: object) -> object:
    if isinstance(value, Anchor):
        spelt = f"{value.unit}.{value.point.replace('_', '-')}"
        return [spelt, value.right, value.ahead] if value.right or value.ahead else spelt
    if isinstance(value, MoveStep):
        return {value.kind: _as_toml(value.amount)}
    if isinstance(value, np.generic):
        return _as_toml(value.item())
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    if isinstance(value, list | tuple):
        return [_as_toml(each) for each in value]
    if isinstance(value, dict) and not isinstance(value, Translations):
        return {key: _as_toml(each) for key, each in value.items()}
    return value
