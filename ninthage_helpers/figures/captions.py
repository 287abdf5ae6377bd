"""The sentences that go with a panel: under a live picture, and as a stored one's text."""

from ..rules.turns import game
from ..words.relations import about_relation
from ..words.turns import about_game
from ..words.units import about_marker, about_unit
from .scene import Panel, TurnChart


def about_panel(panel: Panel) -> str:
    if isinstance(panel, TurnChart):
        return about_game(game(panel.edition), panel.step)
    if panel.relations:
        return " ".join(map(about_relation, panel.relations.values()))
    if panel.marker and panel.pieces:
        return about_marker(panel.pieces[0].unit, panel.marker, panel.edition)
    return " ".join(about_unit(piece.unit, piece.show, panel.edition, piece.full_rank) for piece in panel.pieces)
