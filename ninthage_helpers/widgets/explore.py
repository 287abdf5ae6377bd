"""`explore`: the way in to every explorer."""

from collections.abc import Iterable
from dataclasses import replace

from ..drawing.picture import Picture, Show, draw, pieces
from ..errors import InputError
from ..figures.figure import FIGURE_1_LAYERS, Panel, some_of
from ..i18n import LanguageLike, _, speaking
from ..rules.formation import Character
from ..rules.geometry import as_point
from ..rules.relations import relation
from ..rules.turns import Game, game
from ..rules.units import Unit
from . import explorer, timeline
from .explorer import ENEMY
from .marker import NAMES as MARKER_CONTROLS

FIGURE_1 = Unit(ranks=3, files=5, last_rank=3, base="20x20", characters=[Character("25x25", side="right")])
_FORMATION = ("ranks", "files", "last_rank", "base", "character", "place", "facing")
_GROUPS = {"unit": (*_FORMATION, "x", "y"), "enemy": tuple(ENEMY + name for name in (*_FORMATION, "x", "y"))}


def explore(
    unit: Unit | Game | Picture = FIGURE_1,
    enemy: Unit | None = None,
    *,
    show: Show | None = None,
    controls: str | Iterable[str] | None = None,
    edition: int | None = None,
    marker: tuple[float, float] | None = None,
    lang: LanguageLike = None,
) -> explorer.Explorer | timeline.Timeline:
    """A live picture of a unit, of a unit and its enemy, of a game's turns, or of a loaded figure's first panel.

    `show` lists its layers, and `controls` its sliders and buttons.
    """
    with speaking(lang):
        if enemy is not None:
            picture = draw(relation(unit, enemy))  # type: ignore[arg-type]  # it refuses anything but units
        else:
            picture = unit if isinstance(unit, Picture) else draw(unit, show=FIGURE_1_LAYERS)
        panel = picture._figure.panels[0]
        panel = replace(
            panel,
            pieces=panel.pieces if show is None or panel.turns else pieces(picture.units[: len(panel.pieces)], show),
            edition=panel.edition if edition is None else edition,
            marker=panel.marker if marker is None else as_point(marker),
        )
        if panel.turns:
            names = timeline.CONTROLS if controls is None else some_of(controls, timeline.CONTROLS)
            return timeline.Timeline(game(panel.edition), names)
        reset = _("Back to Figure 1") if (unit, enemy, show) == (FIGURE_1, None, None) else _("Start again")
        return explorer.Explorer(panel, _controls(panel, controls), reset)


def _controls(panel: Panel, controls: str | Iterable[str] | None) -> list[str]:
    has_enemy = len(panel.pieces) > 1
    if controls is None:
        usual = ("facing", "enemy_facing", "enemy_x", "enemy_y") if has_enemy else _FORMATION
        return [*usual, *MARKER_CONTROLS * bool(panel.marker), "edition"]
    names = [each for name in some_of(controls, (*explorer.CONTROLS, *_GROUPS)) for each in _GROUPS.get(name, [name])]
    if not panel.marker and set(names) & set(MARKER_CONTROLS):
        raise InputError(_("The marker's sliders need a marker. Add one, such as marker=(50, 80)."))
    if not has_enemy and any(name.startswith(ENEMY) for name in names):
        raise InputError(_("The enemy's sliders need an enemy. Give two units: explore(unit, enemy)."))
    return names
