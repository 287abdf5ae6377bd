"""The panel for what `draw` or `explore` was given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..i18n import _
from ..keywords import some_of
from ..rules import INCH, Game, Point, Position, Unit, as_point, edition_in_use
from ..rulings import Ruling, Table, Terrain
from .kinds import LAYERS, kind_of
from .marks import Shape, TerrainPiece
from .scene import Panel, Piece, Question, Scene, TurnChart

Show = str | Iterable[str] | Mapping[Unit, Iterable[str]]


def panel_of(things: Sequence[object]) -> Panel:
    """Make the panel for a game, or for units and terrain, which may be in lists and follow a ruling or a table."""
    match things:
        case [Game() as game]:
            return TurnChart(game.edition)
        case [Ruling() as ruling, *more]:
            return scene_of(replace(ruling, table=_with(ruling.table, more)) if more else ruling)
        case [Table() as table, *more]:
            table = _with(table, more)
            return _on(table, map(Piece, table.units))
    units = [unit for thing in things for unit in (thing if isinstance(thing, Iterable) else [thing])]
    if not units or not all(isinstance(unit, Unit | Terrain) for unit in units):
        raise InputError(_("Give one or more units, such as Unit(ranks=3, files=5). Layers go in show=[…]."))
    return panel_of([Table(units)])  # type: ignore[arg-type]  # which has just been checked


def _with(table: Table, more: Sequence[Any]) -> Table:
    new = [thing for thing in Table(*more) if thing not in table.things]
    return Table(table, new, edition=table.edition, size=table.size)


def scene_of(ruling: Ruling) -> Scene:
    """Make the scene that shows a ruling. Its own units come first, and the rest are blue unless they have a player."""
    kind = kind_of(type(ruling))
    asked = [Piece(unit, kind.layers_on(nth, unit)) for nth, unit in enumerate(ruling.units)]
    rest = [Piece(each, colour=None if each.player else "blue") for each in ruling.others if isinstance(each, Unit)]
    return replace(_on(ruling.table, asked + rest), questions=(Question.of(ruling, *range(len(asked))),))


def _on(table: Table, pieces: Iterable[Piece]) -> Scene:
    edge = [Shape(table=True, size=Point(*(side * INCH for side in table.size)))] if table.size else []
    terrain = (TerrainPiece(each, each.name) for each in table.terrain)
    return Scene(tuple(pieces), terrain=tuple(terrain), edition=table.edition, shapes=tuple(edge))


def with_edition_and_marker(panel: Panel, edition: int | None, marker: Position | None) -> Panel:
    if edition is not None:
        panel = replace(panel, edition=edition_in_use(edition))
    if marker is not None and isinstance(panel, Scene):
        panel = replace(panel, marker=as_point(marker))
    return panel


def with_layers(panel: Scene, show: Show) -> Scene:
    """Set the layers of a scene. `show` lists them for all the units, or maps each unit to its own."""
    if isinstance(show, Mapping):
        if not all(isinstance(key, Unit) for key in show):
            raise InputError(_("The keys of show={{…}} are the units themselves, each with its list of layers."))
        layers = [some_of(show.get(piece.unit, ()), LAYERS) for piece in panel.pieces]
    else:
        layers = [some_of(show, LAYERS)] * len(panel.pieces)
    return panel.with_pieces(lambda index, piece: replace(piece, show=layers[index])).asking_what_it_shows()
