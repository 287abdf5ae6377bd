"""The free table: its tabs, its view, its files, and undo."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...activity import Event, Frame, Moved, Opened, Pointed, Pressed
from ...controls import Button, Choice, Field, Row, Tabs, Value, each_control, edition_switch
from ...drawing import Backdrop, Knobs, Page, Transform, closing_in, ground, grown, showing, with_caption
from ...errors import InputError
from ...figure_files.reading import from_bytes
from ...i18n import _
from ...rules import INCH, Rect, Unit
from ...rulings import Table, Terrain
from ...scenes import Figure, Scene, kind_of, panel_of
from ...scenes.facts import named
from ..explorer import Explorer, Tool
from .asking import QuestionTool
from .editing import FieldsTool, TableTool, typed_number
from .state import FreeTableState, if_it_can_be_asked, opened, size_of_table
from .things import ThingsTool, in_view, thing_at

REMEMBERED = 200  # steps that can be undone
REPLACING = ("clear", "reset", "former")  # These buttons put another position in the place of this one.


class Toolbar(Tool[FreeTableState]):
    """These controls stand above the tabs, and so are always on show, and always in one place."""

    def rows(self, state: FreeTableState) -> Iterator[Row]:
        yield Button("undo", _("Undo"), "undo", disabled=not state.past)
        yield Button("redo", _("Redo"), "redo", disabled=not state.future)
        yield edition_switch(state.scene.edition)
        yield Choice("view", _("Show"), int(state.shows_all), ((_("the question"), 0), (_("the table"), 1)))

    def moved(self, state: FreeTableState, control: str, value: Value) -> FreeTableState:
        return state.with_scene(edition=value) if control == "edition" else replace(state, shows_all=bool(value))

    def shown(self, state: FreeTableState, scene: Scene, caption: str) -> tuple[Scene, str]:
        return scene, "\n".join(filter(None, (state.warning, state.notice, caption)))


class FileTool(Tool[FreeTableState]):
    def rows(self, state: FreeTableState) -> Iterator[Row]:
        yield Button("open", _("Open a position"), "open")
        yield Button("save_file", _("Save the position as a file"), "save", "toml", once=True)
        yield Button("save_picture", _("Save the picture and its ruling"), "save", "png", once=True)
        yield Button("reset", _("Start again"), "reset")


class FreeTable(Explorer[FreeTableState]):
    is_free = True
    pixels: float = 700  # The picture is shown so wide, and its labels are sized to suit.

    def __init__(self, figure: Figure) -> None:
        self.things_tool, self.fields_tool, self.question_tool = ThingsTool(), FieldsTool(), QuestionTool()
        self.table_tool, self.file_tool, self.toolbar = TableTool(), FileTool(), Toolbar()
        self._last_drawn: tuple[FreeTableState, float, Frame] | None = None
        self._backdrop: Backdrop | None = None
        # The question comes after all that marks the scene, since each new scene is ruled on afresh.
        tools = [self.table_tool, self.fields_tool, self.things_tool, self.question_tool, self.file_tool, self.toolbar]
        super().__init__(starting_from(figure), tools, (), _view, "")
        fields = (each for each in each_control(self.controls(self.first)) if isinstance(each, Field))
        self._numbers = {each.name for each in fields if not isinstance(each.value, str)}

    def update(self, state: FreeTableState, event: Event) -> FreeTableState:
        """Apply an event, unless it is refused or its outcome cannot be drawn. A notice then says why."""
        try:
            after = self._with_history(state, event)
            self.frame(after)
        except InputError as error:
            return state.refusing(error, is_dragging=isinstance(event, Pointed) and event.dragging)
        return after

    def _with_history(self, state: FreeTableState, event: Event) -> FreeTableState:
        """Apply an event and keep the history for Undo, in which a whole drag is one step."""
        match event:
            case Pressed(Button(does="undo")) if state.past:
                future = (*state.future, state.snapshot)
                return replace(state.past[-1], past=state.past[:-1], future=future, former=state.former)
            case Pressed(Button(does="redo")) if state.future:
                return replace(state.future[-1], past=(*state.past, state.snapshot), future=state.future[:-1])
            case Opened(name, data):
                after = _position_in(name, data)
            case _:
                if isinstance(event, Moved) and event.control in self._numbers:
                    event = Moved(event.control, typed_number(str(event.value)))
                after = _with_its_question(super().update(replace(state, notice=""), event))
        is_replaced = isinstance(event, Opened) or (isinstance(event, Pressed) and event.button.name in REPLACING)
        is_worth_keeping = (state.scene.pieces or state.scene.terrain) and state.position != self.first.position
        former = replace(state.snapshot, former=None) if is_replaced and is_worth_keeping else state.former
        after = replace(after, former=former, past=state.past, future=state.future)
        if after.position == state.position and after.source == state.source:
            return replace(after, is_mid_drag=state.is_mid_drag and bool(after.held))
        past = state.past if state.is_mid_drag else (*state.past[-REMEMBERED:], state.snapshot)
        return replace(after, past=past, future=(), is_mid_drag=bool(after.held))

    def frame(self, state: FreeTableState) -> Frame:
        """Draw a state. The last frame is remembered, since `update` has just drawn it to see that it can."""
        if self._last_drawn is None or self._last_drawn[0] is not state or self._last_drawn[1] != self.pixels:
            self._last_drawn = state, self.pixels, super().frame(state)
        return self._last_drawn[2]._replace(tone="wrong") if state.notice or state.warning else self._last_drawn[2]

    def page(self, state: FreeTableState, scene: Scene, view: Transform, knobs: Knobs) -> Page:
        """Draw a scene. What stands still during a drag is drawn only at its first step."""
        if state.held is None or state.selected is None:
            self._backdrop = None
            return Backdrop(scene, view, self.pixels).page(scene, knobs)
        if self._backdrop is None or state.selected not in self._backdrop.changing:
            self._backdrop = Backdrop(scene, view, self.pixels, state.selected)
        return self._backdrop.page(scene, knobs)

    def controls(self, state: FreeTableState) -> list[Row]:
        pages = ([self.things_tool, self.fields_tool, self.table_tool], [self.question_tool], [self.file_tool])
        rows = tuple(tuple(each_control(row for tool in tools for row in tool.rows(state))) for tools in pages)
        return [*self.toolbar.rows(state), Tabs((_("Set up"), _("Ask"), _("Keep")), rows)]


def starting_from(figure: Figure) -> FreeTableState:
    return _with_its_question(opened(figure))


def _position_in(name: str, data: bytes) -> FreeTableState:
    try:
        return starting_from(from_bytes(Path(name), data))
    except InputError as error:  # Advice on a file's [[sections]] is for those who write figure files.
        plain = _("{name} holds no position that can be opened here.", name=name)
        raise InputError(plain if "[[" in str(error) else error) from None


def answer_pages(figure: Figure) -> Iterator[tuple[str, Page]]:
    """Yield the kind and a picture of each question of a figure, as the free table shows it, with its ruling."""
    for scene in figure.scenes:
        free = FreeTable(Figure((named(scene.with_names_translated()),)))
        free.pixels = 500
        for number, question in enumerate(scene.every_question):
            if question in scene.questions:
                frame = free.frame(_with_its_question(replace(free.first, current=number)))
                yield kind_of(question.kind).name, with_caption(frame.page, frame.caption)


def sample(edition: int = 3) -> Figure:
    """Make a small position with a charge to think about."""

    def patch(name: str, kind: str, *inches: float) -> Terrain:
        return Terrain(Rect(*(each * INCH for each in inches)).corners, name, kind)

    things = [
        Unit(2, 5, name=_("Archers"), player=1, centre=("12in", "7in")),
        Unit(2, 5, base="25x50", name=_("Knights"), player=1, height=2, centre=("25in", "7in")),
        Unit(4, 6, base="25x25", name=_("Orcs"), player=2, centre=("14in", "21in"), facing=180),
        Unit(1, 3, base="40x40", name=_("Trolls"), player=2, height=3, centre=("29in", "21in"), facing=200),
    ]
    terrain = [patch(_("Forest"), "forest", 7, 12, 13, 16), patch(_("House"), "impassable", 18, 13, 21, 16)]
    return Figure((panel_of([Table(things, terrain, edition=edition, size=(40, 28))]),))


def _with_its_question(state: FreeTableState) -> FreeTableState:
    """Put the question on show into the state's scene, if it can be asked."""
    return replace(state, scene=if_it_can_be_asked(state.question, state.scene))


def _view(state: FreeTableState, scene: Scene) -> Transform:
    """Close in on the question, or show the whole table if there is none or if the selected thing is out of view."""
    if scene.questions and not state.shows_all:
        close = closing_in(*scene.rulings.values())
        if state.selected is None or in_view(thing_at(scene, state.selected), close):
            return close
    return showing(grown(ground(replace(state.scene, questions=())), 10 if size_of_table(scene) else 2 * INCH))
