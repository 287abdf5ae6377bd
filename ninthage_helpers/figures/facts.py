"""A figure's facts, for people and for programs."""

from collections.abc import Iterator
from typing import Any

from ..i18n import _
from ..rules.turns import game
from ..rules.units import Unit
from ..rules.words import about_game, about_unit
from .figure import PANEL_LETTERS, Figure, Panel


def as_lines(figure: Figure) -> Iterator[str]:
    for letter, panel in zip(PANEL_LETTERS, figure.panels, strict=False):
        heading = _("Edition {n}", n=panel.edition)
        yield f"{letter}) {heading}" if len(figure.panels) > 1 else heading
        if panel.turns:
            yield about_game(game(panel.edition))
        for unit in _named(panel):
            yield about_unit(unit, ("ranks", "footprint", "rectangle", "centre"), panel.edition)


def as_data(figure: Figure) -> dict[str, Any]:
    units: list[dict[str, Any]] = []
    for letter, panel in zip(PANEL_LETTERS, figure.panels, strict=False):
        where = {"panel": letter, "edition": panel.edition} if len(figure.panels) > 1 else {}
        units += [_unit_data(unit, panel.edition) | where for unit in _named(panel)]
    return {"edition": figure.panels[0].edition, "units": units}


def _named(panel: Panel) -> list[Unit]:
    """A unit with no name goes by its number in the panel."""
    return [piece.unit._with(name=piece.unit.name or str(n)) for n, piece in enumerate(panel.pieces, 1)]


def _unit_data(unit: Unit, edition: int) -> dict[str, Any]:
    return {
        "name": unit.name,
        "models": unit.models,
        "ranks": unit.ranks,
        "files": unit.count_files(edition),
        "full_ranks": unit.full_ranks(),
        "width": _rounded(unit.width),
        "depth": _rounded(unit.depth),
        "footprint_area": _rounded(unit.footprint_area),
        "centre": [_rounded(unit.centre.x), _rounded(unit.centre.y)],
        "facing": _rounded(unit.facing),
    }


def _rounded(value: float) -> float:
    value = round(float(value), 3)
    return int(value) if value.is_integer() else value
