"""The sentences that go with a panel: under a live picture, and as a stored one's text."""

from ..rules.turns import game
from ..rules.verdicts import verdict
from ..rules.words import about_game, about_marker, about_unit
from .figure import Panel


def about_panel(panel: Panel) -> str:
    if panel.turns:
        return about_game(game(panel.edition), panel.step)
    if panel.relations:
        return " ".join(verdict(relation) for relation in panel.relations.values())
    if panel.marker and panel.pieces:
        return about_marker(panel.pieces[0].unit, panel.marker, panel.edition)
    return " ".join(about_unit(piece.unit, piece.show, panel.edition) for piece in panel.pieces)
