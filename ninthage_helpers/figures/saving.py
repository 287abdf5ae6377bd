"""Writing a figure file."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, replace
from pathlib import Path

import numpy as np
import tomlkit

from ..rules.move import Move
from .figure import Figure
from .file import Reader
from .kinds import kind_of
from .marks import Feature, Line, Models, Note, Shape
from .places import Anchor, standing_at
from .scene import Panel, Scene, TurnChart
from .schema import FORMAT
from .texts import Translations
from .toml import without_latex_lookalikes

Toml = dict[str, object]


def as_text(figure: Figure, name: str = "figure.toml") -> str:
    """What `read` turns into the same figure."""
    panels = [_panel_table(panel) for panel in figure.panels]
    head = {"format": FORMAT, "width": figure.width, "columns": figure.columns, "same_frame": figure.same_frame}
    words = {"title": figure.title, "macros": figure.macros, "note": [{"text": text} for text in figure.notes]}
    body = panels[0] if len(panels) == 1 and not figure.notes else {"panel": panels}
    text = without_latex_lookalikes(tomlkit.dumps(_filled({**head, **words, **body})))
    Reader(Path(name), text).figure()  # what could not be loaded is not saved
    return text


def _panel_table(panel: Panel) -> Toml:
    notes = [_mark_table(note) | {"text": note.text} for note in panel.notes]
    if isinstance(panel, TurnChart):
        return _filled({"edition": panel.edition, "turns": True, "note": notes})
    terrain = [*map(_terrain_table, panel.terrain)]
    units, asks = [_unit_table(index, panel) for index in range(len(panel.pieces))], []
    moves = tuple(ask for ask in panel.asks if ask.kind is Move)  # which their units' own keys give
    if replace(panel, asks=moves).asking_what_it_shows().asks != panel.asks:
        for kind, (unit, other), terms in (ask for ask in panel.asks if ask not in moves):
            asks.append({"question": kind_of(kind).name, "unit": unit + 1, "other": other + 1, **dict(terms)})
            units[unit].setdefault("show", [])
            units[other].setdefault("show", [])
    shapes, lines = [*map(_mark_table, panel.shapes)], [*map(_mark_table, panel.lines)]
    tables = {"unit": units, "ask": asks, "terrain": terrain, "shape": shapes, "line": lines, "note": notes}
    return _filled({"edition": panel.edition, "marker": panel.marker, **tables})


def _terrain_table(feature: Feature) -> Toml:
    kind = None if feature.terrain.effects.is_impassable else feature.terrain.kind
    return _filled({"kind": kind, "points": feature.terrain.points, "colour": feature.colour, "name": feature.name})


def _unit_table(index: int, scene: Scene) -> Toml:
    piece, move = scene.pieces[index], scene.ruled(Move).get((index,))
    unit = piece.unit
    table = _filled({"name": piece.name, "id": piece.id, "ranks": unit.ranks, "files": unit.files})
    if not unit.formation.is_full:
        table["last_rank"] = unit.last_rank
    position: Toml = {"centre": None if unit.centre == unit.formation.box.middle else unit.centre}
    if piece.stands:
        anchor, at = piece.stands
        if standing_at(unit, anchor, scene.locate(at)) == unit:  # or else it has since been dragged away
            position = {"at": at, "anchor": anchor}
    rest = {
        "facing": unit.facing,
        "colour": piece.colour,
        "ghost": piece.ghost,
        "spread": piece.spread,
        "height": None if unit.height == "standard" else str(unit.height),
        "player": unit.player,
        "rate": None if move is None else move.rate,
        "move": None if move is None else move.kind,
        "show": piece.show,
        "full_rank": None if piece.full_rank == 5 else piece.full_rank,
        "character": [_filled({"base": c.base.spelling, "side": c.side, "file": c.file}) for c in unit.characters],
        "step": [{step.kind: step.amount} for step in (() if move is None else move.steps)],
        "model": [_mark_table(models) for models in piece.models],
    }
    return table | _filled({"base": piece.base.spelling, **position, **rest})


def _mark_table(mark: Line | Shape | Note | Models) -> Toml:
    """A mark's fields are its keys. Those that have their defaults are left out."""
    given = [
        field.name for field in fields(mark) if field.default is MISSING or getattr(mark, field.name) != field.default
    ]
    return _filled({key: getattr(mark, key) for key in given})


def _filled(table: Mapping[str, object]) -> Toml:
    return {key: _plain(value) for key, value in table.items() if value}


def _plain(value: object) -> object:
    if isinstance(value, Anchor):
        spelt = f"{value.unit}.{value.point.replace('_', '-')}"
        return [spelt, value.right, value.ahead] if value.right or value.ahead else spelt
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, list | dict) and not isinstance(value, Translations):
        return [*map(_plain, value)] if isinstance(value, list) else {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple) else value
