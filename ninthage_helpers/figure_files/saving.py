"""Writing a figure file."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, replace
from pathlib import Path

import numpy as np
import tomlkit

from ..rules.steps import MoveStep
from ..scenes.kinds import kind_of
from ..scenes.marks import Anchor, Line, Models, Note, Shape, TerrainPiece, Translations, standing_at
from ..scenes.scene import Figure, Panel, Question, Scene, TurnChart
from .keys import FORMAT
from .reading import Reader
from .toml import without_latex_lookalikes

Toml = dict[str, object]


def as_text(figure: Figure, name: str = "figure.toml") -> str:
    """Write a figure as TOML that reads back as the same figure, or raise InputError if it would not load."""
    panels = [_panel_keys(panel) for panel in figure.panels]
    head = {"format": FORMAT, "width": figure.width, "columns": figure.columns, "same_frame": figure.same_frame}
    words = {"title": figure.title, "macros": figure.macros, "note": [{"text": text} for text in figure.notes]}
    body = panels[0] if len(panels) == 1 and not figure.notes else {"panel": panels}
    text = without_latex_lookalikes(tomlkit.dumps(_without_blanks({**head, **words, **body})))
    Reader(Path(name), text).figure()  # what could not be loaded is not saved
    return text


def _panel_keys(panel: Panel) -> Toml:
    notes = [_mark_keys(note) | {"text": note.text} for note in panel.notes]
    if isinstance(panel, TurnChart):
        return _without_blanks({"edition": panel.edition, "turns": True, "note": notes})
    terrain = [*map(_terrain_keys, panel.terrain)]
    units = [_unit_keys(index, panel) for index in range(len(panel.pieces))]
    about_two = [question for question in panel.questions if question.is_about_two]
    about_one = tuple(question for question in panel.questions if not question.is_about_two)
    if replace(panel, questions=about_one).asking_what_it_shows().questions == panel.questions:
        about_two = []  # The layers imply them all.
    questions = []
    for question in about_two:
        unit, other = question.pieces
        name = kind_of(question.kind).name
        questions.append({"question": name, "unit": unit + 1, "other": other + 1, **_term_keys(question)})
        for index in question.pieces:
            units[index].setdefault("show", [])  # Without this key, the reader would add the question's usual layers.
    shapes, lines = [*map(_mark_keys, panel.shapes)], [*map(_mark_keys, panel.lines)]
    sections = {"unit": units, "ask": questions, "terrain": terrain, "shape": shapes, "line": lines, "note": notes}
    return _without_blanks({"edition": panel.edition, "marker": panel.marker, **sections})


def _term_keys(question: Question) -> Toml:
    keys = {term.name: term.file_key or term.name for term in kind_of(question.kind).terms}
    return {keys[name]: value for name, value in question.terms}


def _terrain_keys(terrain_piece: TerrainPiece) -> Toml:
    kind = None if terrain_piece.terrain.effects.is_impassable else terrain_piece.terrain.kind
    return _without_blanks(
        {
            "kind": kind,
            "points": terrain_piece.terrain.points,
            "colour": terrain_piece.colour,
            "name": terrain_piece.name,
        }
    )


def _unit_keys(index: int, scene: Scene) -> Toml:
    """Write a unit's keys. A question about that unit alone, as a move is, stands among them."""
    piece = scene.pieces[index]
    own_terms: Toml = {}
    for question in scene.questions:
        if question.pieces == (index,):
            own_terms = _term_keys(question)
    unit = piece.unit
    keys = _without_blanks({"name": piece.name, "id": piece.id, "ranks": unit.ranks, "files": unit.files})
    if not unit.formation.is_full:
        keys["last_rank"] = unit.last_rank
    position: Toml = {"centre": None if unit.centre == unit.formation.box.middle else unit.centre}
    if piece.stands:
        anchor, at = piece.stands
        if standing_at(unit, anchor, scene.locate(at)) == unit:  # If it is no longer there, it has been dragged away.
            position = {"at": at, "anchor": anchor}
    rest = {
        "facing": unit.facing,
        "colour": piece.colour,
        "ghost": piece.ghost,
        "spread": piece.spread,
        "height": None if unit.height == "standard" else str(unit.height),
        "player": unit.player,
        **own_terms,
        "show": piece.show,
        "full_rank": None if piece.full_rank == 5 else piece.full_rank,
        "character": [
            _without_blanks({"base": c.base.spelling, "side": c.side, "file": c.file}) for c in unit.characters
        ],
        "model": [_mark_keys(models) for models in piece.models],
    }
    return keys | _without_blanks({"base": piece.base.spelling, **position, **rest})


def _mark_keys(mark: Line | Shape | Note | Models) -> Toml:
    """Write a mark's fields as keys, leaving out those that have their defaults."""
    given = [
        field.name for field in fields(mark) if field.default is MISSING or getattr(mark, field.name) != field.default
    ]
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
        return value.item()
    if isinstance(value, list | tuple):
        return [_as_toml(each) for each in value]
    if isinstance(value, dict) and not isinstance(value, Translations):
        return {key: _as_toml(each) for key, each in value.items()}
    return value
