"""The explorer of a table, and its state. What can be done with it is up to its tools."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from ..activity import Activity, Event, Frame, Grip, Moved, Pointed, Pressed, State
from ..controls import Button, Choice, Row, Slider, Value, each_control
from ..drawing import Knobs, Page, Style, Transform, around, lay_out, scene_page
from ..i18n import _, lettering
from ..rules import Point, Unit
from ..scenes import Figure, Piece, Scene, about_panel
from .unit_request import UnitRequest


@dataclass(frozen=True)
class ExplorerState:
    """This is the state of an explorer: its scene, and what its controls must remember beyond that."""

    scene: Scene
    requests: tuple[UnitRequest, ...]  # what was asked of each of its units, which may be more than the rules allow
    bearing: tuple[float, float] = (0, 0)  # the marker's angle and distance
    # This is a guess at the centre of this unit, and stands until the unit changes.
    guess: tuple[Unit, Point] | None = None
    held: Transform | None = None  # During a drag this is the view, which must not change under the pointer.

    def unit(self, index: int) -> Unit:
        return self.scene.pieces[index].unit

    def with_scene(self, **changes: Any) -> Self:
        return replace(self, scene=replace(self.scene, **changes))

    def with_piece(self, index: int, **changes: Any) -> Self:
        return replace(self, scene=self.scene.with_piece(index, **changes))

    def with_request(self, index: int, request: UnitRequest) -> Self:
        requests = (*self.requests[:index], request, *self.requests[index + 1 :])
        return replace(self, requests=requests).with_piece(index, unit=request.unit)

    def with_placed(self, index: int, unit: Unit) -> Self:
        request = self.requests[index]  # A unit that only turns keeps its rule for where it stands.
        centre = request.centre if unit.centre == request.unit.centre else unit.centre
        return self.with_request(index, replace(request, centre=centre, facing=unit.facing))


AnyState = TypeVar("AnyState", bound=ExplorerState)
Viewer = Callable[[Any, Scene], Transform]


class Tool(Generic[AnyState]):
    """A tool gives an explorer some of its controls and grips, and says what each does.

    It overrides only what it needs.
    """

    def rows(self, state: AnyState) -> Iterable[Row]:
        """Return the tool's controls. The explorer leaves out the sliders and switches that were not asked for."""
        return ()

    def moved(self, state: AnyState, control: str, value: Value) -> AnyState:
        """Return the state after one of the tool's controls has been set to a value."""
        return state

    def pressed(self, state: AnyState, button: str) -> AnyState:
        """Return the state after one of the tool's buttons has been pressed."""
        return state

    def grips(self, state: AnyState, view: Transform) -> Iterable[Grip]:
        return ()

    def adjusted(self, before: AnyState, after: AnyState) -> AnyState:
        """Return the state after another tool's control has moved, with whatever this tool must change to follow it."""
        return after

    def shown(self, state: AnyState, scene: Scene, caption: str) -> tuple[Scene, str]:
        """Return the scene and the caption to show, if the tool adds to them or hides a part.

        The state is not changed.
        """
        return scene, caption

    def caption_after(self, state: AnyState, control: str) -> str:
        """Say what one of the tool's controls has just done, or nothing if the caption will do."""
        return ""

    def still_caption(self, state: AnyState) -> str:
        """Return the words that take the caption's place under a still, or nothing if the caption will do."""
        return ""


class Explorer(Activity[AnyState]):
    def __init__(
        self, first: AnyState, tools: Sequence[Tool[AnyState]], names: Collection[str], view: Viewer, reset: str
    ) -> None:
        """Make an explorer with the controls in `names`.

        `view` picks the part of the table to show for a state and its scene.
        """
        self.first, self.tools, self.names, self.view, self.reset = first, tools, names, view, reset
        self.owners = {control.name: tool for tool in tools for control in each_control(tool.rows(first))}

    def update(self, state: AnyState, event: Event) -> AnyState:
        match event:
            case Pressed(Button(name, does="edit")):
                return self.owners[name].pressed(state, name)
            case Pressed(button):
                return self.first if button.does == "reset" else state
            case Moved(control, value):
                after = self.owners[control].moved(state, control, value)
                for tool in self.tools:
                    if tool is not self.owners[control]:
                        after = tool.adjusted(state, after)
                return after
            case Pointed(grip, _at, view, dragging):
                gripped: AnyState = grip.act(state, event)
                return replace(gripped, held=view if dragging else None)
        return state

    def frame(self, state: AnyState) -> Frame:
        scene, caption = state.scene, "" if self.is_free else about_panel(state.scene)
        for tool in self.tools:
            scene, caption = tool.shown(state, scene, caption)
        shown, refused = scene, [request for request in state.requests if request.refusal]
        if refused:
            caption = _("Not allowed: {rule}\nShown instead: {facts}", rule=refused[0].refusal, facts=caption)
            shown = replace(scene, pieces=(*scene.pieces, *map(_left_out, refused)))
        view = state.held or self.view(state, shown)
        grips = tuple(grip for tool in self.tools for grip in tool.grips(state, view))
        page = self.page(state, shown, view, [(grip.name, grip.knob) for grip in grips if grip.knob is not None])
        is_wrong = refused or any(ruling.breaks_a_rule for ruling in scene.rulings.values())
        under_a_still = "".join(tool.still_caption(state) for tool in self.tools)
        return Frame(scene, page, caption, "wrong" if is_wrong else "", grips, under_a_still)

    def page(self, state: AnyState, scene: Scene, view: Transform, knobs: Knobs) -> Page:
        return scene_page(scene, view, knobs)

    def caption_after(self, state: AnyState, control: str) -> str:
        is_plain = control in self.owners and "guess" not in self.names
        return self.owners[control].caption_after(state, control) if is_plain else ""

    def controls(self, state: AnyState) -> list[Row]:
        every = (row for tool in self.tools for row in tool.rows(state))
        rows = [row for row in every if not isinstance(row, Slider | Choice) or row.name in self.names]
        rows.append(Button("reset", self.reset, "reset"))
        if "save" in self.names:
            rows.append(Button("save_file", _("Save as a figure file"), "save", "toml", once=True))
            rows.append(Button("save_picture", _("Save as a PDF"), "save", "pdf", once=True))
        return rows


def _left_out(request: UnitRequest) -> Piece:
    """Make a ghost of the character who cannot join a unit, which stands apart and counts in no ruling."""
    base, box = request.left_out, around(request.unit.corners)
    centre = (box.right + 15 + base.width / 2, box.bottom - base.depth / 2)
    return Piece(Unit(base=base, centre=centre, name=lettering("Cannot join")), colour="black", ghost=True)


class Preview(Activity[State]):
    """This shows what another activity does, laid out for print."""

    leader: Activity[State]

    def __init__(self, leader: Activity[State], first: State, style: Style) -> None:
        self.leader, self.first, self.style = leader, first, style

    def update(self, state: State, event: Event) -> State:
        return self.leader.update(state, event)

    def frame(self, state: State) -> Frame:
        panel = self.leader.frame(state).panel
        return Frame(panel, lay_out(Figure((panel,)), self.style), about_panel(panel))

    def controls(self, state: State) -> list[Row]:
        return []
