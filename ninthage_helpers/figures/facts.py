"""A figure's facts, for people and for programs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import Any

from ..i18n import _
from ..rules.contact import Contact
from ..rules.moves import Move
from ..rules.relations import Relation, relation
from ..rules.sight import Sight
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
        for kind in _rulings(panel).values():
            yield from (f"{' → '.join(names)}: {ruling.why}" for names, ruling in kind)


def as_data(figure: Figure) -> dict[str, Any]:
    units: list[dict[str, Any]] = []
    pairs: list[dict[str, Any]] = []
    asked: dict[str, list[dict[str, Any]]] = {"moves": [], "sights": [], "contacts": []}
    for letter, panel in zip(PANEL_LETTERS, figure.panels, strict=False):
        where = {"panel": letter, "edition": panel.edition} if len(figure.panels) > 1 else {}
        units += [_unit_data(piece, panel.edition) | where for piece in _named(panel)]
        pairs += [_pair_data(each) | where for each in _relations(panel)]
        for key, kind in _rulings(panel).items():
            asked[key] += [
                dict(zip(("unit", "other"), names, strict=False)) | _ruling_data(ruling) | where
                for names, ruling in kind
            ]
    return {"edition": figure.panels[0].edition, "units": units, "pairs": pairs, **asked}


def _rulings(panel: Panel) -> dict[str, list[tuple[list[str], Move | Sight | Contact]]]:
    """Those that the file asks for, each with the names of its units."""
    if isinstance(panel, TurnChart):
        return {}
    names = [piece.unit.name or piece.id or str(n) for n, piece in enumerate(panel.pieces, 1)]
    return {
        "moves": [([names[index]], ruling) for index, ruling in panel.moves.items()],
        "sights": [([names[0], names[index]], ruling) for index, ruling in panel.sights.items()],
        "contacts": [([names[0], names[index]], ruling) for index, ruling in panel.contacts.items()],
    }


def _ruling_data(ruling: Move | Sight | Contact) -> dict[str, Any]:
    if isinstance(ruling, Sight):
        return {"visible": ruling.visible, "line": ruling.line and [list(map(_rounded, at)) for at in ruling.line]}
    if isinstance(ruling, Contact):
        return {"touching": ruling.touching, "pairs": sorted(ruling.pairs)}
    end = {"centre": list(map(_rounded, ruling.end.centre)), "facing": _rounded(ruling.end.facing)}
    spent = {"cost": _rounded(ruling.cost), "farthest": _rounded(ruling.farthest)}
    return {**spent, "legal": ruling.legal, "broken": ruling.broken, "end": end}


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
        "height": unit.height,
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
