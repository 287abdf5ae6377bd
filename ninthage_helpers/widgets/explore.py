"""`explore`: the way in to every explorer."""

from collections.abc import Iterable

from ..drawing.picture import Show, pieces
from ..figures.figure import FIGURE_1_LAYERS, Panel, one_of
from ..i18n import LanguageLike, _, speaking
from ..rules.formation import Character
from ..rules.units import Unit
from .explorer import CONTROLS, USUAL_CONTROLS, Explorer

FIGURE_1 = Unit(ranks=3, files=5, last_rank=3, base="20x20", characters=[Character("25x25", side="right")])


def explore(
    unit: Unit = FIGURE_1,
    *,
    show: Show = FIGURE_1_LAYERS,
    controls: Iterable[str] = USUAL_CONTROLS,
    edition: int = 1,
    lang: LanguageLike = None,
) -> Explorer:
    """A live picture of a unit, with the layers in `show` and the sliders in `controls`."""
    with speaking(lang):
        names = [one_of(name, CONTROLS) for name in controls]
        reset = _("Back to Figure 1") if unit == FIGURE_1 else _("Start again")
        return Explorer(Panel(pieces([unit], show), edition=edition), names, lang, reset)
