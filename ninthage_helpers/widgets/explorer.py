"""The explorer of a unit, alone, with a marker, or with an enemy."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets

from ..drawing.layout import lay_out
from ..drawing.marks import View, around
from ..drawing.picture import Picture
from ..drawing.stage import TABLE, Stage
from ..drawing.style import Style
from ..errors import InputError
from ..figures.captions import about_panel
from ..figures.figure import Figure, Note, Panel, Piece
from ..i18n import _, label, speaking
from ..rules.geometry import Point
from ..rules.units import Unit
from . import grips, marker
from .controls import edition_switch, follow, slider
from .keeping import keep
from .live import Frame, Grip, Live
from .unit_controls import NAMES, UnitControls

ENEMY = "enemy_"
CONTROLS = ("layers", *marker.NAMES, *NAMES, *(ENEMY + name for name in NAMES), "edition", "gaps", "guess", "save")


class Explorer(Live):
    def __init__(self, panel: Panel, controls: Sequence[str], reset: str) -> None:
        super().__init__()
        self._first, self._names, self._notice = panel, controls, ""
        self._units = [
            UnitControls(piece.unit, [name for name in NAMES if prefix + name in controls])
            for prefix, piece in zip(("", ENEMY), panel.pieces, strict=False)
        ]
        self._marker = marker.MarkerControls(panel.marker, self.unit.centre, controls) if panel.marker else None
        self._reset(None)
        aside = -30 if "guess" in controls else 0  # or the middle of the picture would be the answer
        self._stage = Stage(replace(panel, marker=None), self._units[0].wish["centre"] or Point(0, 0), aside=aside)
        self._open(*self._rows(reset))

    @property
    def unit(self) -> Unit:
        """The unit in the picture."""
        return self._units[0].unit

    @property
    def enemy(self) -> Unit | None:
        """The second unit in the picture, if there is one."""
        return self._units[1].unit if len(self._units) > 1 else None

    def _rows(self, reset: str) -> list[Any]:
        names, rows = self._names, []
        if "layers" in names:
            layers = slider(_("Layers shown"), 0, 0, self._layers)
            rows.append(self._add("layers", layers, partial(setattr, self, "_layers")))
        if self._marker:
            rows += [self._add(n, each, partial(self._marker.moved, n)) for n, each in self._marker.controls.items()]
        groups = [
            [self._add(prefix + name, each, partial(sliders.moved, name)) for name, each in sliders.controls.items()]
            for prefix, sliders in zip(("", ENEMY), self._units, strict=False)
        ]
        titles = (_("Your unit"), _("The enemy"))
        if len(groups) > 1 and sum(map(len, groups)) > 7:
            rows.append(ipywidgets.Tab([ipywidgets.VBox(group) for group in groups], titles=titles))
        else:
            for title, group in zip(titles, groups, strict=False):
                if len(groups) > 1 and group:
                    rows.append(ipywidgets.HTML(title, _dom_classes=["ninthage-prompt"]))
                rows += group
        if "edition" in names:
            rows.append(self._add("edition", edition_switch(self._edition), partial(setattr, self, "_edition")))
        rows.append(self._add("reset", ipywidgets.Button(description=reset), self._reset))
        if "save" in names:
            for name, title, ending in (
                ("file", _("Save as a figure file"), "toml"),
                ("picture", _("Save as a PDF"), "pdf"),
            ):
                rows.append(
                    self._add(
                        f"save_{name}",
                        ipywidgets.Button(description=title).add_class("ninthage-once"),
                        partial(self._keep, ending),
                    )
                )
        return rows

    def _reset(self, _value: None) -> None:
        for sliders in filter(None, (*self._units, self._marker)):
            sliders.reset()
        self._edition, self._layers = self._first.edition, len(self._first.pieces[0].show)
        self._guess: tuple[Unit, Point] | None = None  # stands until the unit changes

    def preview(self, style: Style | None = None) -> Live:
        """A second picture that follows this one, laid out as it would be printed in a `Style`."""
        with speaking(self._lang):
            return Preview(self, style or Style())

    def _keep(self, ending: str, _value: None) -> None:
        """Save beside the notebook, and hand the file to the browser too."""
        try:
            path = keep(Picture(Figure((self._shown.panel,))), ending)
            self._screen.send({"name": path.name}, [path.read_bytes()])
            self._notice = _("Saved {name} in {folder}", name=path, folder=Path.cwd())
        except (InputError, OSError) as error:
            self._notice = _("Not saved: {cause}", cause=error)

    def _follow(self) -> None:
        for sliders in filter(None, (*self._units, self._marker)):
            sliders.follow()
        follow(self.controls.get("layers"), value=self._layers)
        follow(self.controls.get("edition"), value=self._edition)

    def _frame(self) -> Frame:
        for sliders in self._units:
            sliders.settle()
        panel, caption = self._panel()
        broken = [sliders for sliders in self._units if sliders.problem]
        if broken:
            caption = _("Not allowed: {rule}\nShown instead: {facts}", rule=broken[0].problem, facts=caption)
        caption, self._notice = f"{caption}\n{self._notice}".strip(), ""
        # Where something can be dragged, a unit that a slider can turn has a handle too.
        drags = self._marker or any("x" in sliders.controls for sliders in self._units)
        turns = [bool(drags) and "facing" in sliders.controls for sliders in self._units]
        shown = replace(panel, pieces=(*panel.pieces, *(piece for each in broken for piece in _refused(each))))
        page = self._stage.page(shown, self._held, [n for n, turning in enumerate(turns) if turning])
        return Frame(panel, page, caption, "wrong" if broken else "", tuple(self._grips(page.view, turns)))

    def _panel(self) -> tuple[Panel, str]:
        pieces = list(self._first.pieces)
        pieces[: len(self._units)] = [
            replace(piece, unit=each.unit) for piece, each in zip(pieces, self._units, strict=False)
        ]
        guess = self._guess[1] if self._guess and self._guess[0] == self.unit else None
        waiting = "guess" in self._names and not guess
        pieces[0] = replace(pieces[0], show=() if waiting else pieces[0].show[: self._layers])
        panel = replace(
            self._first, pieces=tuple(pieces), edition=self._edition, marker=self._marker.at if self._marker else None
        )
        if waiting:
            return panel, _("Click where you think the centre is.")
        if guess:
            miss = _("Your guess is {gap} mm from the centre.", gap=math.dist(guess, self.unit.centre))
            return replace(panel, notes=(*panel.notes, Note("?", guess))), f"{miss} {about_panel(panel)}"
        return panel, about_panel(panel)

    def _grips(self, view: View, turns: Sequence[bool]) -> Iterator[Grip]:
        if "guess" in self._names:

            def guess(point: Point) -> None:
                self._guess = self.unit, self._stage.kept_on(view, point)

            at, size = Point(*view.to_table(TABLE.middle)), (TABLE.right - TABLE.left, TABLE.front - TABLE.rear)
            yield Grip("guess", "point", _("Click where you think the centre is."), at, size, 0, guess)
        for name, sliders, turning in zip(("unit", "enemy"), self._units, turns, strict=False):
            yield from grips.unit_grips(name, sliders, self._stage, view, turning)
        if "gaps" in self._names:
            yield from grips.gap_grips(self._units[0], view)
        if self._marker:
            yield grips.marker_grip(self._marker, self._stage, view)


class Preview(Live):
    def __init__(self, explorer: Explorer, style: Style) -> None:
        super().__init__()
        self._explorer, self._style = explorer, style
        explorer._screen.observe(lambda _change: self._update(lambda: None), "frame")
        self._open()

    def _frame(self) -> Frame:
        panel = self._explorer._shown.panel
        return Frame(panel, lay_out(Figure((panel,)), self._style), about_panel(panel))

    def _follow(self) -> None:
        """It has no controls."""


def _refused(sliders: UnitControls) -> list[Piece]:
    """The character who cannot join, standing apart."""
    if not (base := sliders.refused):
        return []
    box = around(sliders.unit.corners)
    centre = (box.right + 15 + base.width / 2, box.rear - base.depth / 2)
    return [Piece(Unit(base=base, centre=centre, name=label("Cannot join")), colour="grey")]
