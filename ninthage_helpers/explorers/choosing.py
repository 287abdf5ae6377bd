"""The tools and the view of an explorer, by what `explore` was given and the controls that it was asked for."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from ..drawing.live_page import TableView, UnitView
from ..errors import InputError
from ..i18n import _
from ..keywords import Names
from ..rules import Unit
from ..rulings import Charge, Contact, Cover, Move, Ruling, Sight
from ..scenes import COLOURS, Piece, Scene, with_marks_by_id
from .dragging import DragTerrain, DragUnit, Handle
from .explorer import Explorer, ExplorerState, Tool, Viewer
from .main_tools import ChargeTool, ContactTool, CoverTool, MainTool, SightTool, UnitsTool
from .move import MoveTool
from .small_tools import GuessTheCentre, LastRankGaps, Layers, Marker, Switches
from .unit_request import UnitRequest
from .unit_sliders import BOTH, PREFIXES, UnitSliders

MAIN_TOOLS = {Move: MoveTool, Sight: SightTool, Contact: ContactTool, Cover: CoverTool, Charge: ChargeTool}


def explorer_for(scene: Scene, controls: Names | None, reset: str, ruling: Ruling | None = None) -> Explorer[Any]:
    """Put together an explorer of a scene from the tools that its controls need.

    `ruling` is the one that it shows, if any.
    """
    if not scene.pieces:
        raise InputError(_("This figure has no unit, so there is nothing to move. It shows itself as it is."))
    main_tool = next((tool for kind, tool in MAIN_TOOLS.items() if type(ruling) is kind), UnitsTool)(scene, controls)
    scene, names, leader = main_tool.scene, main_tool.names, scene.pieces[0]
    sliders = UnitSliders(names)
    first = ExplorerState(scene, tuple(_requests(scene, sliders, is_reform="ghost" in names)))
    tools: list[Tool[ExplorerState]] = [GuessTheCentre()] if "guess" in names else []
    tools += [*_other_things(scene, ruling), Layers(leader), main_tool]
    if scene.marker:
        tools.append(marker := Marker(leader.unit.centre, scene.marker))
        first = marker.put(first, scene.marker)
    tools += [sliders, *_bodies(scene, names), Switches(leader)]
    tools += [LastRankGaps()] if "gaps" in names else []

    view = _view(main_tool, first, sliders)
    if "ghost" in names:
        ghost = Piece(leader.unit, colour=leader.colour or COLOURS[0], ghost=True)
        first = first.with_scene(pieces=(*scene.pieces, ghost))
    return Explorer(first, tools, names, view, reset)


def with_its_units_first(scene: Scene) -> Scene:
    """Put the units of a scene's first question before the rest, since the first two get the controls."""
    asked = scene.questions[0].pieces
    order = [*asked, *(index for index in range(len(scene.pieces)) if index not in asked)]
    if order == sorted(order):
        return scene
    scene = with_marks_by_id(scene)
    pieces = (replace(scene.pieces[index], colour=scene.colour_of(index)) for index in order)
    questions = tuple(each.among(order) for each in scene.questions)
    return replace(scene, pieces=tuple(pieces), questions=questions, unfinished=())


def _view(main_tool: MainTool, first: ExplorerState, sliders: UnitSliders) -> Viewer:
    movers = [index for index, own in enumerate(sliders.groups) if {"x", "y", "facing"} & set(own)]
    if main_tool.room(first) or len(first.scene.pieces) > 1 or {"x", "y"} & set(main_tool.names):
        table = TableView(first.scene, movers, main_tool.room(first))
        return lambda state, scene: table.of(scene, main_tool.room(state))
    aside = -30 if "guess" in main_tool.names else -10  # the middle of the picture must not be the answer to a guess
    unit = UnitView(first.scene, turns=bool(movers), aside=aside)
    return lambda _state, scene: unit.of(scene)


def _requests(scene: Scene, sliders: UnitSliders, is_reform: bool) -> Iterator[UnitRequest]:
    for index, piece in enumerate(scene.pieces):
        own = sliders.groups[index] if index < len(sliders.groups) else []
        keeps_centre = "x" in own or "y" in own or is_reform
        yield UnitRequest.of(piece.unit, "models" in own or is_reform, keeps_centre)


def _bodies(scene: Scene, names: Collection[str]) -> Iterator[Tool[ExplorerState]]:
    """Make the tools that drag each unit with an x slider and, if anything can be dragged, turn each with a facing
    slider.
    """
    anything = scene.marker or any(f"{prefix}x" in names for prefix in PREFIXES)
    for index, name, prefix in BOTH:
        if f"{prefix}x" in names:
            yield DragUnit(name, index, (f"{prefix}x", f"{prefix}y"))
        if anything and f"{prefix}facing" in names:
            yield Handle(f"{name}_handle", index, f"{prefix}facing")


def _other_things(scene: Scene, ruling: Ruling | None) -> Iterator[Tool[ExplorerState]]:
    """Make a tool to drag each other thing that the ruling takes into account."""
    units, terrain = [piece.unit for piece in scene.pieces], [terrain_piece.terrain for terrain_piece in scene.terrain]
    for number, thing in enumerate(() if ruling is None else ruling.others, 1):
        name = f"other_{number}"
        yield DragUnit(name, units.index(thing)) if isinstance(thing, Unit) else DragTerrain(name, terrain.index(thing))
