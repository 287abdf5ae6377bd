"""The explorer of a unit: alone, with a marker, or with an enemy."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..drawing.shapes import Transform, around
from ..drawing.steady import FIELD, scene_page
from ..drawing.views import TableView, UnitView, kept_in_view
from ..figures.captions import about_panel
from ..figures.marks import Note
from ..figures.scene import COLOURS, Piece, Scene
from ..i18n import _, lettering
from ..rules.geometry import Point
from ..rules.units import Unit
from . import grips, marker, unit_sliders
from .activity import Activity, Event, Frame, Grip, Moved, Nudged, Pointed, Pressed
from .controls import Button, Choice, Row, Slider, Tabs, Text, edition_switch
from .forming import Formed, Wish
from .marker import Marker

PREFIXES = ("", "enemy_")  # of the first and the second unit's sliders
BODIES = ("unit", "enemy")  # and the names of their grips
SLIDERS = {prefix + name: (side, name) for side, prefix in enumerate(PREFIXES) for name in unit_sliders.TITLES}
CONTROLS = ("layers", *marker.NAMES, *SLIDERS, "full_rank", "edition", "gaps", "guess", "ghost", "save")


@dataclass(frozen=True)
class Table:
    """An explorer's state."""

    wishes: tuple[Wish, ...]  # the unit's, and the enemy's if there is one
    edition: int
    layers: int  # how many of the first unit's are drawn
    full_rank: int
    marker: Marker | None = None
    guess: tuple[Unit, Point] | None = None  # at the centre; it stands until the unit changes
    held: Transform | None = None  # the view does not change under a drag

    def with_wish(self, side: int, wish: Wish) -> "Table":
        return replace(self, wishes=(*self.wishes[:side], wish, *self.wishes[side + 1 :]))


class Explorer(Activity[Table]):
    def __init__(self, scene: Scene, names: Sequence[str], reset: str) -> None:
        self.scene, self.names, self.reset = scene, names, reset
        # The sliders of each unit, without their prefix.
        self.sliders = [
            {name for name in unit_sliders.TITLES if prefix + name in names} for prefix in PREFIXES[: len(scene.pieces)]
        ]
        wishes = tuple(
            Wish.of(
                piece.unit,
                counts_models="models" in own or "ghost" in names,
                keeps_centre=bool(own & {"x", "y"}) or "ghost" in names,
            )
            for piece, own in zip(scene.pieces, self.sliders, strict=False)
        )
        first = scene.pieces[0]
        at = Marker.first(scene.marker, first.unit.centre) if scene.marker else None
        self.first = Table(wishes, scene.edition, len(first.show), first.full_rank, at)
        # Where something can be dragged, a unit that a slider can turn has a handle too.
        drags = scene.marker or any("x" in own for own in self.sliders)
        self.handles = [side for side, own in enumerate(self.sliders) if drags and "facing" in own]
        movers = [side for side, own in enumerate(self.sliders) if own & {"x", "y", "facing"}]
        self.view: TableView | UnitView
        if len(scene.pieces) > 1 or self.sliders[0] & {"x", "y"}:
            self.view = TableView(scene, movers)
        else:
            aside = -30 if "guess" in names else 0  # or the middle of the picture would be the answer
            self.view = UnitView(scene, turns=bool(movers), aside=aside)

    def update(self, state: Table, event: Event) -> Table:
        match event:
            case Pressed("reset"):
                return self.first
            case Moved("edition", edition):
                return replace(state, edition=int(edition))
            case Moved("full_rank", models):
                return replace(state, full_rank=int(models))
            case Moved("layers", layers):
                return replace(state, layers=int(layers))
            case Moved(name, value) if name in SLIDERS:
                side, slider = SLIDERS[name]
                return state.with_wish(side, unit_sliders.moved(state.wishes[side], slider, value))
            case Moved(name, value) if state.marker:
                return replace(state, marker=state.marker.moved(name, int(value)))
            case Pointed():
                return replace(self._gripped(state, event), held=event.view if event.dragging else None)
            case Nudged():
                return self._gripped(state, event)
        return state

    def _gripped(self, state: Table, event: Pointed | Nudged) -> Table:
        name, wish = event.grip, state.wishes[0]
        if name == "marker" and state.marker:
            at = kept_in_view(event.view, grips.aim(event, state.marker.at))
            return replace(state, marker=state.marker.moved_to(at))
        if name == "guess":
            return replace(state, guess=(wish.unit, kept_in_view(event.view, grips.aim(event, wish.unit.centre))))
        if name.startswith("file_"):
            return state.with_wish(0, wish.toggled(int(name.removeprefix("file_"))))
        side = BODIES.index(name.removesuffix("_handle"))
        change = grips.turned if name.endswith("_handle") else grips.dragged
        return state.with_wish(side, change(state.wishes[side], event))

    def frame(self, state: Table) -> Frame:
        scene, caption = self._scene(state)
        broken = [wish.formed for wish in state.wishes if wish.formed.problem]
        shown = scene
        if broken:
            caption = _("Not allowed: {rule}\nShown instead: {facts}", rule=broken[0].problem, facts=caption)
            shown = replace(scene, pieces=(*scene.pieces, *(piece for each in broken for piece in _refused(each))))
        page = scene_page(shown, state.held or self.view.of(shown), self.handles)
        return Frame(scene, page, caption, "wrong" if broken else "", tuple(self._grips(state, page.view)))

    def _scene(self, state: Table) -> tuple[Scene, str]:
        pieces = list(self.scene.pieces)
        for side, wish in enumerate(state.wishes):
            pieces[side] = replace(pieces[side], unit=wish.unit)
        unit = pieces[0].unit
        guess = state.guess[1] if state.guess and state.guess[0] == unit else None
        waiting = "guess" in self.names and not guess
        pieces[0] = replace(pieces[0], show=() if waiting else pieces[0].show[: state.layers])
        pieces[0] = replace(pieces[0], full_rank=state.full_rank, marks_front=not waiting)
        at = state.marker.at if state.marker else None
        scene = replace(self.scene, pieces=tuple(pieces), edition=state.edition, marker=at)
        if "ghost" in self.names:
            first = self.scene.pieces[0]
            scene = replace(
                scene, pieces=(*scene.pieces, Piece(first.unit, colour=first.colour or COLOURS[0], ghost=True))
            )
        if waiting:
            return scene, _("Click where you think the centre is.")
        if guess:
            miss = _("Your guess is {gap} mm from the centre.", gap=math.dist(guess, unit.centre))
            return replace(scene, notes=(*scene.notes, Note("?", guess))), f"{miss} {about_panel(scene)}"
        return scene, about_panel(scene)

    def _grips(self, state: Table, view: Transform) -> Iterator[Grip]:
        if "guess" in self.names:
            middle = Point(*view.to_table(FIELD.middle))
            yield Grip("guess", "point", _("Click where you think the centre is."), middle, (FIELD.width, FIELD.height))
        for side, wish in enumerate(state.wishes):
            if "x" in self.sliders[side]:
                yield grips.body(BODIES[side], wish.unit, view)._replace(
                    moves=(f"{PREFIXES[side]}x", f"{PREFIXES[side]}y")
                )
            if side in self.handles and not wish.unit.base.is_round:
                yield grips.handle(f"{BODIES[side]}_handle", wish.unit, view)._replace(
                    moves=(f"{PREFIXES[side]}facing",)
                )
        if "gaps" in self.names:
            yield from grips.gaps(state.wishes[0].unit, view)
        if state.marker:
            yield grips.spot("marker", state.marker.at)._replace(moves=marker.NAMES)

    def controls(self, state: Table) -> list[Row]:
        rows: list[Row] = []
        if "layers" in self.names:
            rows.append(Slider("layers", _("Layers shown"), state.layers, 0, self.first.layers))
        if state.marker:
            rows += [slider for slider in state.marker.sliders() if slider.name in self.names]
        rows += self._unit_rows(state)
        if "full_rank" in self.names:
            options = tuple((str(models), models) for models in dict.fromkeys((5, 3, 1, self.first.full_rank)))
            rows.append(Choice("full_rank", _("Models to a full rank"), state.full_rank, options, as_buttons=True))
        if "edition" in self.names:
            rows.append(edition_switch(state.edition))
        rows.append(Button("reset", self.reset))
        if "save" in self.names:
            rows.append(Button("save_file", _("Save as a figure file"), once=True))
            rows.append(Button("save_picture", _("Save as a PDF"), once=True))
        return rows

    def _unit_rows(self, state: Table) -> list[Row]:
        groups = [
            tuple(unit_sliders.sliders(wish, self.sliders[side], PREFIXES[side]))
            for side, wish in enumerate(state.wishes)
        ]
        if len(groups) == 1:
            return [*groups[0]]
        titles = (_("Your unit"), _("The enemy"))
        if sum(map(len, groups)) > 7:
            return [Tabs(titles, tuple(groups))]
        rows: list[Row] = []
        for name, title, group in zip(BODIES, titles, groups, strict=True):
            if group:
                rows += [Text(f"{name}_heading", title, bold=True), *group]
        return rows


def _refused(formed: Formed) -> list[Piece]:
    """The character who cannot join, standing apart."""
    base = formed.refused
    if base is None:
        return []
    box = around(formed.unit.corners)
    centre = (box.right + 15 + base.width / 2, box.bottom - base.depth / 2)
    return [Piece(Unit(base=base, centre=centre, name=lettering("Cannot join")), colour="grey")]
