"""The explorer of a table. What can be done with it is up to its tools."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from ...drawing.live_page import scene_page
from ...drawing.shapes import Transform, around
from ...figures.captions import about_panel
from ...figures.scene import Piece, Scene
from ...i18n import _, lettering
from ...rules.geometry import Point
from ...rules.units import Unit
from ..activity import Activity, Event, Frame, Grip, Moved, Pointed, Pressed
from ..controls import Button, Choice, Row, Slider, Value, each_control
from .wish import Wish


@dataclass(frozen=True)
class Setup:
    """An explorer's state."""

    scene: Scene
    wishes: tuple[Wish, ...]  # what was asked of each of its units, which may be more than the rules allow
    bearing: tuple[float, float] = (0, 0)  # the marker's angle and distance
    guess: tuple[Unit, Point] | None = None  # at the centre; it stands until the unit changes
    held: Transform | None = None  # the view does not change under a drag

    def unit(self, index: int) -> Unit:
        return self.scene.pieces[index].unit

    def with_scene(self, **changes: Any) -> Self:
        return replace(self, scene=replace(self.scene, **changes))

    def with_piece(self, index: int, **changes: Any) -> Self:
        pieces = list(self.scene.pieces)
        pieces[index] = replace(pieces[index], **changes)
        return self.with_scene(pieces=tuple(pieces))

    def with_wish(self, index: int, wish: Wish) -> Self:
        wishes = (*self.wishes[:index], wish, *self.wishes[index + 1 :])
        return replace(self, wishes=wishes).with_piece(index, unit=wish.unit)

    def with_placed(self, index: int, unit: Unit) -> Self:
        return self.with_wish(index, replace(self.wishes[index], centre=unit.centre, facing=unit.facing))


AnySetup = TypeVar("AnySetup", bound=Setup)


class Tool(Generic[AnySetup]):
    """Some of an explorer's controls and grips, and what each does. A tool overrides only what it needs."""

    def rows(self, state: AnySetup) -> Iterable[Row]:
        """Its controls. The explorer leaves out the sliders and switches that were not asked for."""
        return ()

    def moved(self, state: AnySetup, control: str, value: Value) -> AnySetup:
        """The state after one of those has moved."""
        return state

    def pressed(self, state: AnySetup, button: str) -> AnySetup:
        """The state after one of its buttons was pressed."""
        return state

    def grips(self, state: AnySetup, view: Transform) -> Iterable[Grip]:
        return ()

    def kept(self, before: AnySetup, after: AnySetup) -> AnySetup:
        """The state after another tool's control has moved, with whatever must follow it."""
        return after

    def shown(self, state: AnySetup, scene: Scene, caption: str) -> tuple[Scene, str]:
        """What is drawn and said, where that is not the state's own scene."""
        return scene, caption

    def still(self, state: AnySetup) -> str:
        """What is said in place of the caption where nothing can be moved, if that is something else."""
        return ""


class Explorer(Activity[AnySetup]):
    def __init__(
        self,
        first: AnySetup,
        tools: Sequence[Tool[AnySetup]],
        names: Collection[str],
        view: Callable[[AnySetup, Scene], Transform],
        reset: str,
    ) -> None:
        """`view` gives the part of the table on show, for a state and the scene that is drawn of it."""
        self.first, self.tools, self.names, self.view, self.reset = first, tools, names, view, reset
        self.owners = {control.name: tool for tool in tools for control in each_control(tool.rows(first))}

    def update(self, state: AnySetup, event: Event) -> AnySetup:
        match event:
            case Pressed(Button(name, does="edit")):
                return self.owners[name].pressed(state, name)
            case Pressed(button):
                return self.first if button.does == "reset" else state
            case Moved(control, value):
                after = self.owners[control].moved(state, control, value)
                for tool in self.tools:
                    after = after if tool is self.owners[control] else tool.kept(state, after)
                return after
            case Pointed(grip, _at, view, dragging):
                gripped: AnySetup = grip.act(state, event)
                return replace(gripped, held=view if dragging else None)
        return state

    def frame(self, state: AnySetup) -> Frame:
        scene, caption = state.scene, "" if self.is_free else about_panel(state.scene)
        for tool in self.tools:
            scene, caption = tool.shown(state, scene, caption)
        shown, refused = scene, [wish for wish in state.wishes if wish.formed.problem]
        if refused:
            caption = _("Not allowed: {rule}\nShown instead: {facts}", rule=refused[0].formed.problem, facts=caption)
            shown = replace(scene, pieces=(*scene.pieces, *map(_left_out, refused)))
        view = state.held or self.view(state, shown)
        grips = tuple(grip for tool in self.tools for grip in tool.grips(state, view))
        page = scene_page(
            shown, view, [(grip.name, grip.knob) for grip in grips if grip.knob is not None], self.is_free
        )
        is_wrong = refused or any(ruling.breaks_a_rule for ruling in scene.rulings.values())
        return Frame(scene, page, caption, "wrong" if is_wrong else "", grips)

    def still(self, state: AnySetup) -> str:
        return "".join(tool.still(state) for tool in self.tools)

    def controls(self, state: AnySetup) -> list[Row]:
        every = (row for tool in self.tools for row in tool.rows(state))
        rows = [row for row in every if not isinstance(row, Slider | Choice) or row.name in self.names]
        rows.append(Button("reset", self.reset, "reset"))
        if "save" in self.names:
            rows.append(Button("save_file", _("Save as a figure file"), "save", "toml", once=True))
            rows.append(Button("save_picture", _("Save as a PDF"), "save", "pdf", once=True))
        return rows


def _left_out(wish: Wish) -> Piece:
    """The character who cannot join stands apart, as a ghost that no ruling takes into account."""
    base, box = wish.character or wish.base, around(wish.unit.corners)
    centre = (box.right + 15 + base.width / 2, box.bottom - base.depth / 2)
    return Piece(Unit(base=base, centre=centre, name=lettering("Cannot join")), colour="black", ghost=True)
