"""`explore`: the way in to every explorer."""

from collections.abc import Iterable
from dataclasses import replace

from ..drawing.picture import Picture, Show, draw, pieces
from ..errors import InputError
from ..figures.figure import FIGURE_1_LAYERS, some_of
from ..i18n import LanguageLike, _, speaking
from ..rules.formation import Character
from ..rules.geometry import as_point
from ..rules.turns import Game, game
from ..rules.units import Unit
from . import explorer, timeline

FIGURE_1 = Unit(ranks=3, files=5, last_rank=3, base="20x20", characters=[Character("25x25", side="right")])


def explore(
    thing: Unit | Game | Picture = FIGURE_1,
    /,
    *,
    show: Show | None = None,
    controls: str | Iterable[str] | None = None,
    edition: int | None = None,
    marker: tuple[float, float] | None = None,
    lang: LanguageLike = None,
) -> explorer.Explorer | timeline.Timeline:
    """A live picture of a unit, of a game's turns, or of a loaded figure's first panel.

    `show` lists its layers, and `controls` its sliders and buttons.
    """
    with speaking(lang):
        picture = thing if isinstance(thing, Picture) else draw(thing, show=FIGURE_1_LAYERS)
        panel = picture._figure.panels[0]
        panel = replace(
            panel,
            pieces=panel.pieces if show is None else pieces([piece.unit for piece in panel.pieces], show),
            edition=panel.edition if edition is None else edition,
            marker=panel.marker if marker is None else as_point(marker),
        )
        if panel.turns:
            names = timeline.CONTROLS if controls is None else some_of(controls, timeline.CONTROLS)
            return timeline.Timeline(game(panel.edition), names)
        usual = explorer.USUAL_CONTROLS + explorer.MARKER_CONTROLS * bool(panel.marker)
        names = usual if controls is None else some_of(controls, explorer.CONTROLS)
        if not panel.marker and set(names) & set(explorer.MARKER_CONTROLS):
            raise InputError(_("The marker's sliders need a marker. Add one, such as marker=(50, 80)."))
        reset = _("Back to Figure 1") if thing == FIGURE_1 and show is None else _("Start again")
        return explorer.Explorer(panel, names, reset)
