"""Everything that goes inside one panel of units."""

from ..figures.figure import Panel, in_language
from . import layers, pair_layers
from .layers import Pen, bases
from .marks import Points, curve
from .sheet import Sheet, Wish
from .style import BLACK, BLUE, MARKS, WHITE, Ink

LAYERS = layers.LAYERS | pair_layers.LAYERS


def draw_panel(sheet: Sheet, panel: Panel) -> None:
    for index, piece in enumerate(panel.pieces):
        pen = Pen(sheet, panel, index)
        bases(pen)
        for name, layer in LAYERS.items():
            if name in piece.show:
                layer(pen)
    if panel.marker:
        at = sheet.view.to_page(panel.marker)
        ring = curve(at, 0.6 * sheet.em)
        sheet.area([ring], Ink(MARKS, WHITE, BLUE, 1.4))
        sheet.keep_clear(ring)
        sheet.dot(at, BLUE, 0.24)
    for note in panel.notes:
        if note.at:
            _note(sheet, in_language(note.text).strip(), sheet.view.to_page(note.at))
    sheet.place_labels()


def _note(sheet: Sheet, text: str, at: Points) -> None:
    if len(text) == 1:  # a letter stands on its point, in a ring
        sheet.area([curve(at, 0.68 * sheet.em)], Ink(MARKS, WHITE, BLACK, 0.7))
        sheet.write(text, at[0], at[1], size=0.9, bold=True)
    else:
        sheet.dot(at, BLACK)
        sheet.ask(Wish(text, sheet.beside(at, (0.5, 1.5, 3, 5, 8)), turn=0, wrap=12, over_bases=True, points_at=at))
