"""Everything that goes inside one panel of units."""

from ..figures.figure import Panel, in_language
from .layers import LAYERS, Pen, bases
from .marks import curve
from .sheet import Sheet, Wish
from .style import BLACK, BLUE, MARKS, WHITE, Ink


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
            at = sheet.view.to_page(note.at)
            sheet.dot(at, BLACK)
            spots = sheet.beside(at, (0.5, 1.5, 3, 5, 8))
            sheet.ask(Wish(in_language(note.text), spots, turn=0, wrap=12, over_bases=True, points_at=at))
    sheet.place_labels()
