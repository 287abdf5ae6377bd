"""A figure's facts, for people and for programs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import Any

from ..i18n import _
from ..rules.relations import Relation, relation
from ..rules.turns import game
from ..words.turns import about_game
from ..words.units import about_unit
from .figure import PANEL_LETTERS, Figure
from .scene import Panel, Piece, TurnChart


def as_lines(figure: Figure) -> Iterator[str]:
    for letter, panel in zip(PANEL_LETTERS, figure.panels, strict=False):
        heading = _("Edition {n}", n=panel.edition)
        yield f"{letter}) {heading}" if len(figure.panels) > 1 else heading
        if isinstance(panel, TurnChart):
            yield about_game(game(panel.edition))
        for piece in _named(panel):
            yield about_unit(piece.unit, ("ranks", "footprint", "rectangle", "centre"), panel.edition, piece.full_rank)
        for each in _relations(panel):
            yield f"{each.unit.name} → {each.other.name}: {each.why}"


def as_data(figure: Figure) -> dict[str, Any]:
    units: list[dict[str, Any]] = []
    pairs: list[dict[str, Any]] = []
    for letter, panel in zip(PANEL_LETTERS, figure.panels, strict=False):
        where = {"panel": letter, "edition": panel.edition} if len(figure.panels) > 1 else {}
        units += [_unit_data(piece, panel.edition) | where for piece in _named(panel)]
        pairs += [_pair_data(each) | where for each in _relations(panel)]
    return {"edition": figure.panels[0].edition, "units": units, "pairs": pairs}


def _relations(panel: Panel) -> Iterator[Relation]:
    return (relation(one.unit, other.unit, panel.edition) for one, other in permutations(_named(panel), 2))


def _named(panel: Panel) -> list[Piece]:
    """A unit with no name goes by its id or its number in the panel. A ghost is not there."""
    if isinstance(panel, TurnChart):
        return []
    return [
        replace(piece, unit=replace(piece.unit, name=piece.unit.name or piece.id or str(n)))
        for n, piece in enumerate(panel.pieces, 1)
        if not piece.ghost
    ]


def _unit_data(piece: Piece, edition: int) -> dict[str, Any]:
    unit = piece.unit
    return {
        "name": unit.name,
        "models": unit.models,
        "ranks": unit.ranks,
        "files": unit.count_files(edition),
        "full_ranks": unit.full_ranks(piece.full_rank),
        "width": _rounded(unit.width),
        "depth": _rounded(unit.depth),
        "footprint_area": _rounded(unit.footprint_area),
        "centre": [_rounded(unit.centre.x), _rounded(unit.centre.y)],
        "facing": _rounded(unit.facing),
    }


def _pair_data(pair: Relation) -> dict[str, Any]:
    return {
        "unit": pair.unit.name,
        "other": pair.other.name,
        "inside": pair.inside,
        "located": pair.located,
        "shares": {arc: _rounded(share) for arc, share in pair.shares.items()},
        "in_view": pair.in_view,
        "distance": _rounded(pair.distance),
        "overlap": pair.overlap,
    }


def _rounded(value: float) -> float:
    value = round(float(value), 3)
    return int(value) if value.is_integer() else value
