"""`explore`: the way in to every explorer."""

from collections.abc import Iterable

from ..drawing.picture import Show, pieces
from ..errors import InputError
from ..figures.figure import FIGURE_1_LAYERS, Panel, some_of
from ..i18n import LanguageLike, _, speaking
from ..rules.formation import Character
from ..rules.geometry import as_point
from ..rules.turns import Game, game
from ..rules.units import Unit
from . import explorer, timeline

FIGURE_1 = Unit(ranks=3, files=5, last_rank=3, base="20x20", characters=[Character("25x25", side="right")])


def explore(
    thing: Unit | Game = FIGURE_1,
    /,
    *,
    show: Show | None = None,
    controls: str | Iterable[str] | None = None,
    edition: int | None = None,
    marker: tuple[float, float] | None = None,
    lang: LanguageLike = None,
) -> explorer.Explorer | timeline.Timeline:
    """A live picture of a unit or of a game's turns, with the layers in `show` and the sliders in `controls`."""
    with speaking(lang):
        if isinstance(thing, Game):
            names = timeline.CONTROLS if controls is None else some_of(controls, timeline.CONTROLS)
            return timeline.Timeline(thing if edition is None else game(edition), names)
        at = None if marker is None else as_point(marker)
        usual = explorer.USUAL_CONTROLS + explorer.MARKER_CONTROLS * bool(at)
        names = usual if controls is None else some_of(controls, explorer.CONTROLS)
        if not at and set(names) & set(explorer.MARKER_CONTROLS):
            raise InputError(_("The marker's sliders need a marker. Add one, such as marker=(50, 80)."))
        shown = pieces([thing], FIGURE_1_LAYERS if show is None else show)
        panel = Panel(shown, edition=1 if edition is None else edition, marker=at)
        reset = _("Back to Figure 1") if thing == FIGURE_1 and show is None else _("Start again")
        return explorer.Explorer(panel, names, reset)
