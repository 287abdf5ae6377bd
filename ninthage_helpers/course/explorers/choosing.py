"""The tools and the view of an explorer, by what `explore` was given and the controls that it was asked for."""

from collections.abc import Callable, Collection, Iterable, Iterator

from ...drawing.shapes import Transform
from ...drawing.views import TableView, UnitView
from ...errors import InputError
from ...figures.scene import COLOURS, Piece, Scene
from ...i18n import _
from ...rules.charge import Charge
from ...rules.contact import Contact
from ...rules.cover import Cover
from ...rules.move import Move
from ...rules.ruling import Ruling
from ...rules.sight import Sight
from ...rules.units import Unit
from .charge import Charging
from .contact import Touching
from .cover import Covering
from .dragging import DragTerrain, DragUnit, Handle
from .explorer import Explorer, Setup, Tool
from .marker import Marker
from .move import Moving
from .sight import Seeing
from .small_tools import Guess, LastRankGaps, Layers, Switches
from .subject import Subject
from .unit_sliders import PREFIXES, UnitSliders
from .wish import Wish

SUBJECTS: dict[type[object], type[Subject]] = {
    Move: Moving,
    Sight: Seeing,
    Contact: Touching,
    Cover: Covering,
    Charge: Charging,
}


def explorer_for(
    scene: Scene, controls: str | Iterable[str] | None, reset: str, ruling: Ruling | None = None
) -> Explorer[Setup]:
    """`ruling` is the one that the scene was made from, if it was."""
    if not scene.pieces:
        raise InputError(_("This figure has no unit, so there is nothing to move. It shows itself as it is."))
    subject = SUBJECTS.get(type(ruling), Subject)(scene, controls)
    scene, names, leader = subject.scene, subject.names, scene.pieces[0]
    sliders = UnitSliders(names)
    first = Setup(scene, tuple(_wishes(scene, sliders, is_reform="ghost" in names)))
    tools: list[Tool[Setup]] = [Guess()] if "guess" in names else []
    tools += [*_other_things(scene, ruling), Layers(leader), subject]
    if scene.marker:
        tools.append(marker := Marker(leader.unit.centre, scene.marker))
        first = marker.put(first, scene.marker)
    tools += [sliders, *_bodies(scene, names), Switches(leader)]
    tools += [LastRankGaps()] if "gaps" in names else []

    view = _view(subject, first, sliders)
    if "ghost" in names:
        first = first.with_scene(
            pieces=(*scene.pieces, Piece(leader.unit, colour=leader.colour or COLOURS[0], ghost=True))
        )
    return Explorer(first, tools, names, view, reset)


def _view(subject: Subject, first: Setup, sliders: UnitSliders) -> Callable[[Setup, Scene], Transform]:
    movers = [index for index, own in enumerate(sliders.groups) if {"x", "y", "facing"} & set(own)]
    if subject.room(first) or len(first.scene.pieces) > 1 or {"x", "y"} & set(subject.names):
        table = TableView(first.scene, movers, subject.room(first))
        return lambda state, scene: table.of(scene, subject.room(state))
    aside = -30 if "guess" in subject.names else -10  # the middle of the picture must not be the answer to a guess
    unit = UnitView(first.scene, turns=bool(movers), aside=aside)
    return lambda _state, scene: unit.of(scene)


def _wishes(scene: Scene, sliders: UnitSliders, is_reform: bool) -> Iterator[Wish]:
    for index, piece in enumerate(scene.pieces):
        own = sliders.groups[index] if index < len(sliders.groups) else []
        yield Wish.of(piece.unit, "models" in own or is_reform, keeps_centre="x" in own or "y" in own or is_reform)


def _bodies(scene: Scene, names: Collection[str]) -> Iterator[Tool[Setup]]:
    """A unit with an x slider can be dragged. Where anything can, one with a facing slider has a handle."""
    anything = scene.marker or any(f"{prefix}x" in names for prefix in PREFIXES)
    for index, (name, prefix) in enumerate(zip(("unit", "enemy"), PREFIXES, strict=True)):
        if f"{prefix}x" in names:
            yield DragUnit(name, index, (f"{prefix}x", f"{prefix}y"))
        if anything and f"{prefix}facing" in names:
            yield Handle(f"{name}_handle", index, f"{prefix}facing")


def _other_things(scene: Scene, ruling: Ruling | None) -> Iterator[Tool[Setup]]:
    """All that a ruling takes into account can be dragged."""
    units, terrain = [piece.unit for piece in scene.pieces], [feature.terrain for feature in scene.terrain]
    for number, thing in enumerate(() if ruling is None else ruling.others, 1):
        name = f"other_{number}"
        yield DragUnit(name, units.index(thing)) if isinstance(thing, Unit) else DragTerrain(name, terrain.index(thing))
