"""The free table: its tabs, its view, its files, and undo."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ....drawing.layout import with_caption
from ....drawing.live_page import FIELD, closing_in, framing
from ....drawing.scene import ground
from ....drawing.shapes import Page, Transform, around, grown
from ....errors import InputError
from ....figure_files.reading import from_bytes
from ....i18n import _
from ....rules.geometry import INCH, Rect
from ....rules.table import Table
from ....rules.terrain import Terrain
from ....rules.units import Unit
from ....scenes.facts import named
from ....scenes.from_objects import panel_of
from ....scenes.kinds import kind_of
from ....scenes.scene import Figure, Scene
from ...activity import (
    Button,
    Choice,
    Event,
    Frame,
    Opened,
    Pressed,
    Row,
    Tabs,
    Upload,
    Value,
    each_control,
    edition_switch,
)
from ..explorer import Explorer, Tool
from .asking import QuestionTool
from .editing import FieldsTool
from .state import FreeTableState, asking, opened
from .things import ThingsTool, thing_at

REMEMBERED = 200  # steps that can be undone


class Toolbar(Tool[FreeTableState]):
    """These controls stand under the tabs, and so are always on show."""

    def rows(self, state: FreeTableState) -> Iterator[Row]:
        yield Button("undo", _("Undo"), "undo", disabled=not state.past)
        yield Button("redo", _("Redo"), "redo", disabled=not state.future)
        yield edition_switch(state.scene.edition)
        yield Choice(
            "view", _("Show"), int(state.shows_all), ((_("the question"), 0), (_("the table"), 1)), as_buttons=True
        )

    def moved(self, state: FreeTableState, control: str, value: Value) -> FreeTableState:
        return state.with_scene(edition=value) if control == "edition" else replace(state, shows_all=bool(value))

    def shown(self, state: FreeTableState, scene: Scene, caption: str) -> tuple[Scene, str]:
        return scene, f"{state.notice}\n{caption}".strip()


class FileTool(Tool[FreeTableState]):
    def rows(self, state: FreeTableState) -> Iterator[Row]:
        yield Upload("open", _("Open a position"))
        yield Button("save_file", _("Save the position as a file"), "save", "toml", once=True)
        yield Button("save_picture", _("Save the picture and its ruling"), "save", "png", once=True)
        yield Button("clear", _("New empty table"), "edit")
        yield Button("reset", _("Start again"), "reset")

    def pressed(self, state: FreeTableState, button: str) -> FreeTableState:
        """Clear the table, and give it the usual size."""
        return opened(figure_of(Table(edition=state.scene.edition, size=(72, 48))))


class FreeTable(Explorer[FreeTableState]):
    is_free = True
    pixels: float | None = 700

    def __init__(self, figure: Figure) -> None:
        self.things_tool, self.fields_tool, self.question_tool = ThingsTool(), FieldsTool(), QuestionTool()
        self.file_tool, self.toolbar = FileTool(), Toolbar()
        # The question comes after all that marks the scene, since each new scene is ruled on afresh.
        tools = [self.fields_tool, self.things_tool, self.question_tool, self.file_tool, self.toolbar]
        super().__init__(_with_its_question(opened(figure)), tools, (), _view, "")

    def update(self, state: FreeTableState, event: Event) -> FreeTableState:
        """Apply an event and keep the history for Undo, in which a whole drag is one step.

        A refused edit becomes a notice.
        """
        snapshot = replace(state, past=(), future=(), notice="", held=None, is_mid_drag=False)
        match event:
            case Pressed(Button(does="undo")) if state.past:
                return replace(state.past[-1], past=state.past[:-1], future=(*state.future, snapshot))
            case Pressed(Button(does="redo")) if state.future:
                return replace(state.future[-1], past=(*state.past, snapshot), future=state.future[:-1])
        try:
            if isinstance(event, Opened):
                after = _with_its_question(opened(from_bytes(Path(event.name), event.data)))
            else:
                after = _with_its_question(super().update(replace(state, notice=""), event))
        except InputError as error:
            return replace(state, notice=str(error))
        if (after.scene, after.questions) == (state.scene, state.questions):
            return replace(
                after, past=state.past, future=state.future, is_mid_drag=state.is_mid_drag and bool(after.held)
            )
        past = state.past if state.is_mid_drag else (*state.past[-REMEMBERED:], snapshot)
        return replace(after, past=past, future=(), is_mid_drag=bool(after.held))

    def frame(self, state: FreeTableState) -> Frame:
        frame = super().frame(state)
        return frame._replace(tone="wrong") if state.notice else frame

    def controls(self, state: FreeTableState) -> list[Row]:
        pages = ([self.things_tool, self.fields_tool], [self.question_tool], [self.file_tool])
        rows = tuple(tuple(each_control(row for tool in tools for row in tool.rows(state))) for tools in pages)
        return [Tabs((_("Set up"), _("Ask"), _("Keep")), rows), *self.toolbar.rows(state)]


def answer_pages(figure: Figure) -> Iterator[tuple[str, Page]]:
    """Yield the kind and a picture of each question of a figure, as the free table shows it, with its ruling."""
    for scene in figure.scenes:
        table = FreeTable(Figure((named(scene.with_names_translated()),)))
        table.pixels = 500
        for number, question in enumerate(scene.questions):
            frame = table.frame(_with_its_question(replace(table.first, current=number)))
            yield kind_of(question.kind).name, with_caption(frame.page, frame.caption)


def figure_of(table: Table) -> Figure:
    return Figure((panel_of([table]),))


def sample() -> Figure:
    """Make a small position of the 3rd edition, with a charge to think about."""

    def patch(name: str, kind: str, *inches: float) -> Terrain:
        return Terrain(Rect(*(each * INCH for each in inches)).corners, name, kind)

    things = [
        Unit(2, 5, name=_("Archers"), player=1, centre=("12in", "7in")),
        Unit(2, 5, base="25x50", name=_("Knights"), player=1, height=2, centre=("25in", "7in")),
        Unit(4, 6, base="25x25", name=_("Orcs"), player=2, centre=("14in", "21in"), facing=180),
        Unit(1, 3, base="40x40", name=_("Trolls"), player=2, height=3, centre=("29in", "21in"), facing=200),
    ]
    terrain = [patch(_("Forest"), "forest", 7, 12, 13, 16), patch(_("House"), "impassable", 18, 13, 21, 16)]
    return figure_of(Table(things, terrain, edition=3, size=(40, 28)))


def _with_its_question(state: FreeTableState) -> FreeTableState:
    """Put the question on show into the state's scene, if it can be asked."""
    scene = replace(state.scene, questions=())
    with suppress(InputError):  # The caption says why it cannot be asked.
        scene = asking(state.question, scene)
    return replace(state, scene=scene)


def _view(state: FreeTableState, scene: Scene) -> Transform:
    """Close in on the question, or show the whole table if there is none or if the selected thing is out of view."""
    whole = framing(grown(ground(replace(state.scene, questions=())), 20))
    if state.shows_all or not scene.questions:
        return whole
    (ruling,) = scene.rulings.values()
    close = closing_in(ruling)
    if state.selected is None:
        return close
    selected = thing_at(scene, state.selected)
    middle = around(selected.points).middle if isinstance(selected, Terrain) else selected.centre
    return close if FIELD.holds(around([close.to_page(middle)])) else whole
