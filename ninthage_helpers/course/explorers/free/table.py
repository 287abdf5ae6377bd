"""The free table: its tabs, its view, its files, and undo."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ....drawing.live_page import FIELD
from ....drawing.scene import ground
from ....drawing.shapes import Transform, around, grown
from ....drawing.views import framing
from ....errors import InputError
from ....figures.figure import Figure
from ....figures.file import from_bytes
from ....figures.from_objects import panel_of
from ....figures.scene import Scene
from ....i18n import _
from ....rules.geometry import INCH, Box
from ....rules.table import Table
from ....rules.terrain import Terrain
from ....rules.units import Unit
from ...activity import Event, Frame, Opened, Pressed
from ...controls import Button, Choice, Row, Tabs, Upload, Value, each_control, edition_switch
from ..explorer import Explorer, Tool
from .asking import Questioning
from .editing import Editing
from .state import FreeSetup, opened
from .things import Things, thing_at

REMEMBERED = 200  # steps that can be undone


class AtHand(Tool[FreeSetup]):
    """What is under the tabs, and so always at hand."""

    def rows(self, state: FreeSetup) -> Iterator[Row]:
        yield Button("undo", _("Undo"), "undo", disabled=not state.past)
        yield Button("redo", _("Redo"), "redo", disabled=not state.future)
        yield edition_switch(state.scene.edition)
        yield Choice(
            "view", _("Show"), int(state.shows_all), ((_("the question"), 0), (_("the table"), 1)), as_buttons=True
        )

    def moved(self, state: FreeSetup, control: str, value: Value) -> FreeSetup:
        return state.with_scene(edition=value) if control == "edition" else replace(state, shows_all=bool(value))

    def shown(self, state: FreeSetup, scene: Scene, caption: str) -> tuple[Scene, str]:
        return scene, f"{state.notice}\n{caption}".strip()


class Keeping(Tool[FreeSetup]):
    def rows(self, state: FreeSetup) -> Iterator[Row]:
        yield Upload("open", _("Open a position"))
        yield Button("save_file", _("Save the position as a file"), "save", "toml", once=True)
        yield Button("save_picture", _("Save the picture and its ruling"), "save", "png", once=True)
        yield Button("clear", _("New empty table"), "edit")
        yield Button("reset", _("Start again"), "reset")

    def pressed(self, state: FreeSetup, button: str) -> FreeSetup:
        """The empty table has the usual size."""
        return opened(figure_of(Table(edition=state.scene.edition, size=(72, 48))))


class FreeTable(Explorer[FreeSetup]):
    is_free = True

    def __init__(self, figure: Figure) -> None:
        self.things, self.editing, self.asking = Things(), Editing(), Questioning()
        self.keeping, self.at_hand = Keeping(), AtHand()
        # The question comes after all that marks the scene, since each new scene is ruled on afresh.
        tools = [self.editing, self.things, self.asking, self.keeping, self.at_hand]
        super().__init__(_asked(opened(figure)), tools, (), _view, "")

    def update(self, state: FreeSetup, event: Event) -> FreeSetup:
        """Whatever changes the position can be undone, and a whole drag is one step."""
        bare = replace(state, past=(), future=(), notice="", held=None, is_mid_drag=False)
        match event:
            case Pressed(Button(does="undo")) if state.past:
                return replace(state.past[-1], past=state.past[:-1], future=(*state.future, bare))
            case Pressed(Button(does="redo")) if state.future:
                return replace(state.future[-1], past=(*state.past, bare), future=state.future[:-1])
        try:
            if isinstance(event, Opened):
                after = _asked(opened(from_bytes(Path(event.name), event.data)))
            else:
                after = _asked(super().update(replace(state, notice=""), event))
        except InputError as error:
            return replace(state, notice=str(error))
        if (after.scene, after.questions) == (state.scene, state.questions):
            return replace(
                after, past=state.past, future=state.future, is_mid_drag=state.is_mid_drag and bool(after.held)
            )
        past = state.past if state.is_mid_drag else (*state.past[-REMEMBERED:], bare)
        return replace(after, past=past, future=(), is_mid_drag=bool(after.held))

    def frame(self, state: FreeSetup) -> Frame:
        frame = super().frame(state)
        return frame._replace(tone="wrong") if state.notice else frame

    def controls(self, state: FreeSetup) -> list[Row]:
        pages = ([self.things, self.editing], [self.asking], [self.keeping])
        rows = tuple(tuple(each_control(row for tool in tools for row in tool.rows(state))) for tools in pages)
        return [Tabs((_("Set up"), _("Ask"), _("Keep")), rows), *self.at_hand.rows(state)]


def figure_of(table: Table) -> Figure:
    return Figure((panel_of([table]),))


def sample() -> Figure:
    """A small position of the 3rd edition, with a charge to think about."""

    def patch(name: str, kind: str, *inches: float) -> Terrain:
        return Terrain(Box(*(each * INCH for each in inches)).corners, name, kind)

    things = [
        Unit(2, 5, name=_("Archers"), player=1, centre=("12in", "7in")),
        Unit(2, 5, base="25x50", name=_("Knights"), player=1, height=2, centre=("25in", "7in")),
        Unit(4, 6, base="25x25", name=_("Orcs"), player=2, centre=("14in", "21in"), facing=180),
        Unit(1, 3, base="40x40", name=_("Trolls"), player=2, height=3, centre=("29in", "21in"), facing=200),
    ]
    terrain = [patch(_("Forest"), "forest", 7, 12, 13, 16), patch(_("House"), "impassable", 18, 13, 21, 16)]
    return figure_of(Table(things, terrain, edition=3, size=(40, 28)))


def _asked(state: FreeSetup) -> FreeSetup:
    """Its scene has the question on show, if that can be asked."""
    scene = replace(state.scene, asks=())
    with suppress(InputError):  # which the caption gives
        scene = state.question.asked_of(scene)
    return replace(state, scene=scene)


def _view(state: FreeSetup, scene: Scene) -> Transform:
    """Close on the question, unless that would hide what is selected."""
    whole = framing(grown(ground(replace(state.scene, asks=())), 20))
    if state.shows_all or not scene.asks:
        return whole
    (ruling,) = scene.rulings.values()
    corners = [at for unit in (*ruling.units, *ruling.stages) for at in unit.corners]
    close = framing(grown(around(corners), (3 if state.question.is_about_two else 6) * INCH))
    if state.selected is None:
        return close
    selected = thing_at(scene, state.selected)
    middle = around(selected.points).middle if isinstance(selected, Terrain) else selected.centre
    return close if FIELD.holds(around([close.to_page(middle)])) else whole
