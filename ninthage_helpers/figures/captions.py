"""The sentences that go with a panel: under a live picture, and as a stored one's text."""

from ..rules.turns import game
from ..words.turns import about_game
from ..words.units import about_marker, about_unit
from .kinds import about_ruling
from .scene import Panel, TurnChart
from .texts import in_language


def about_panel(panel: Panel) -> str:
    if isinstance(panel, TurnChart):
        return about_game(game(panel.edition), panel.step)
    panel = panel.with_names_translated()
    if panel.asks:
        return " ".join(map(about_ruling, panel.rulings.values()))
    if not panel.pieces:
        return " ".join(in_language(note.text) for note in panel.notes if not note.at)
    if panel.marker:
        return about_marker(panel.pieces[0].unit, panel.marker, panel.edition)
    return " ".join(
        about_unit(piece.unit, piece.show, panel.edition, piece.full_rank) for piece in panel.pieces if not piece.ghost
    )
