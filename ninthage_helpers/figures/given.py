"""The panel for what `draw` or `explore` was given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ..errors import InputError
from ..i18n import _
from ..rules.contact import Contact
from ..rules.geometry import as_point
from ..rules.moves import Move
from ..rules.relations import Relation
from ..rules.sight import Sight
from ..rules.terrain import Terrain
from ..rules.turns import Game
from ..rules.units import Unit
from .keywords import some_of
from .layers import LAYERS
from .marks import Feature
from .scene import Panel, Piece, Scene, TurnChart

Show = str | Iterable[str] | Mapping[Unit, Iterable[str]]


def panel_of(things: Sequence[object]) -> Panel:
    """A ruling, a game, or any number of units, pieces of terrain and lists of them."""
    match things:
        case [Game() as game]:
            return TurnChart(game.edition)
        case [Relation() as ruling]:
            pieces = _ruled(ruling.unit, "arcs"), _ruled(ruling.other, "front_edge", "distance")
            return Scene(pieces, edition=ruling.edition)
        case [Move() as move]:
            mover = Piece(move.unit, ("spacing",), rate=move.rate, steps=move.steps)
            return _among([mover], move.others, move.edition, moves={0: move})
        case [Sight() as seen]:
            ends = [Piece(seen.unit, ("light",)), _ruled(seen.other, "line_of_sight")]
            return _among(ends, seen.others, seen.edition, sights={1: seen})
        case [Contact() as fight]:
            return _among([_ruled(fight.unit), _ruled(fight.other, "contact")], (), fight.edition, contacts={1: fight})
    units = [unit for thing in things for unit in (thing if isinstance(thing, Iterable) else [thing])]
    if not units or not all(isinstance(unit, Unit | Terrain) for unit in units):
        raise InputError(_("Give one or more units, such as Unit(ranks=3, files=5). Layers go in show=[…]."))
    return _among([], units, 1)


def with_edition_and_marker(panel: Panel, edition: int | None, marker: tuple[float, float] | None) -> Panel:
    if edition is not None:
        panel = replace(panel, edition=edition)
    if marker is not None and isinstance(panel, Scene):
        panel = replace(panel, marker=as_point(marker))
    return panel


def with_layers(panel: Panel, show: Show) -> Panel:
    """`show` lists the layers for all the units, or maps each unit to its own."""
    if isinstance(panel, TurnChart):
        return panel
    if isinstance(show, Mapping):
        if not all(isinstance(key, Unit) for key in show):
            raise InputError(_("The keys of show={{…}} are the units themselves, each with its list of layers."))
        layers = [some_of(show.get(piece.unit, ()), LAYERS) for piece in panel.pieces]
    else:
        layers = [some_of(show, LAYERS)] * len(panel.pieces)
    pieces = (replace(piece, show=each) for piece, each in zip(panel.pieces, layers, strict=True))
    return replace(panel, pieces=tuple(pieces))


def _among(pieces: list[Piece], others: Iterable[object], edition: int, **known: object) -> Scene:
    """`known` are rulings that the scene need not work out again."""
    units = [Piece(each, colour="blue" if pieces else None) for each in others if isinstance(each, Unit)]
    terrain = tuple(Feature(each, each.name) for each in others if isinstance(each, Terrain))
    scene = Scene((*pieces, *units), edition=edition, terrain=terrain)
    vars(scene).update(known)  # where its cached properties are kept
    return scene


def _ruled(unit: Unit, *layers: str) -> Piece:
    return Piece(unit, layers if unit.base.is_round else ("rectangle", *layers))
