"""The explorer of a unit, and of a marker that moves round it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import ipywidgets

from ..drawing.stage import Stage
from ..errors import InputError
from ..figures.captions import about_panel
from ..figures.figure import Panel, Piece
from ..i18n import _, label
from ..rules.geometry import Point, clockwise
from ..rules.units import Unit
from .live import Frame, Live, edition_switch, follow, slider
from .unit_controls import NAMES, UnitControls

USUAL_CONTROLS = ("ranks", "files", "last_rank", "base", "character", "place", "facing", "edition")
MARKER_CONTROLS = ("marker_angle", "marker_distance")
CONTROLS = ("layers", *MARKER_CONTROLS, *NAMES, "edition", "save")


class Explorer(Live):
    def __init__(self, panel: Panel, controls: Sequence[str], reset: str) -> None:
        super().__init__()
        self._first, piece = panel, panel.pieces[0]
        self._edition, self._marker, self._layers = panel.edition, panel.marker, len(piece.show)
        self._own = UnitControls(piece.unit, controls)
        if "layers" in controls:
            self._add("layers", slider(_("Layers shown"), 0, 0, self._layers), partial(setattr, self, "_layers"))
        if "marker_angle" in controls:
            self._add("marker_angle", slider(_("Marker round the unit, °"), 0, 0, 359), self._swing_marker)
        if "marker_distance" in controls:
            farthest = max(200, math.ceil(self._marker_from_centre()[1]))
            self._add("marker_distance", slider(_("Marker from the centre, mm"), 0, 0, farthest), self._push_marker)
        for name, control in self._own.controls.items():
            self._add(name, control, partial(self._own.moved, name))
        if "edition" in controls:
            self._add("edition", edition_switch(panel.edition), partial(setattr, self, "_edition"))
        self._add("reset", ipywidgets.Button(description=reset), self._reset)
        self._saved = ""  # said once, under the picture
        if "save" in controls:
            self._add(
                "save_file", ipywidgets.Button(description=_("Save as a figure file")), partial(self._keep, "toml")
            )
            self._add("save_picture", ipywidgets.Button(description=_("Save as a PDF")), partial(self._keep, "pdf"))
        self._stage = Stage(replace(panel, marker=None), self._own.wish["centre"] or Point(0, 0))
        self._open()

    @property
    def unit(self) -> Unit:
        """The unit in the picture."""
        return self._own.unit

    def _reset(self, _value: None) -> None:
        self._own.reset()
        self._edition, self._marker, self._layers = (
            self._first.edition,
            self._first.marker,
            len(self._first.pieces[0].show),
        )

    def _keep(self, ending: str, _value: None) -> None:
        """Save beside the notebook, under a name that is not taken."""
        path = next(path for n in count(1) if not (path := Path(f"my-figure-{n}.{ending}")).exists())
        try:
            self.save(path)
            self._saved = _("Saved {name} in {folder}", name=path, folder=Path.cwd())
        except (InputError, OSError) as error:
            self._saved = _("Not saved: {cause}", cause=error)

    def _marker_from_centre(self) -> tuple[float, float]:
        """Degrees clockwise from up, and mm. Taken from where the centre first was, so that only the marker moves."""
        (x, y), centre = self._marker or self._own.first.centre, self._own.first.centre
        return math.degrees(math.atan2(x - centre.x, y - centre.y)), math.dist((x, y), centre)

    def _swing_marker(self, angle: float, distance: float | None = None) -> None:
        (cos, sin), centre = clockwise(angle), self._own.first.centre
        distance = max(self._marker_from_centre()[1] if distance is None else distance, 1e-3)  # 0 has no angle
        self._marker = Point(centre.x + distance * sin, centre.y + distance * cos)

    def _push_marker(self, distance: float) -> None:
        self._swing_marker(self._marker_from_centre()[0], distance)

    def _frame(self) -> Frame:
        own, first, control = self._own, self._first.pieces[0], self.controls.get
        own.settle()
        angle, distance = self._marker_from_centre()
        follow(control("marker_angle"), value=round(angle) % 360)
        follow(control("marker_distance"), value=round(distance))
        follow(control("layers"), value=self._layers)
        follow(control("edition"), value=self._edition)
        piece = Piece(own.unit, first.show[: self._layers], first.colour)
        panel = replace(
            self._first, pieces=(piece, *self._first.pieces[1:]), edition=self._edition, marker=self._marker
        )
        caption, shown = about_panel(panel), panel
        if own.problem:
            caption = _("Not allowed: {rule}\nShown instead: {facts}", rule=own.problem, facts=caption)
            shown = replace(panel, pieces=(*panel.pieces, *_refused(own)))
        caption, self._saved = f"{caption}\n{self._saved}".strip(), ""
        return Frame(panel, self._stage.page(shown), caption, "wrong" if own.problem else "")


def _refused(own: UnitControls) -> list[Piece]:
    """The character who cannot join, standing apart."""
    if not own.refused:
        return []
    right = max(corner.x for corner in own.unit.corners)
    centre = (right + 15 + own.refused.width / 2, min(corner.y for corner in own.unit.corners) - own.refused.depth / 2)
    return [Piece(Unit(base=own.refused, centre=centre, name=label("Cannot join")), colour="grey")]
