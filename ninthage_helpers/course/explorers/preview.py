"""A panel as it would be printed, with no controls of its own."""

from ...drawing.layout import lay_out
from ...drawing.style import Style
from ...figures.captions import about_panel
from ...figures.figure import Figure
from ...figures.scene import Panel
from ..activity import Activity, Event, Frame
from ..controls import Row


class Preview(Activity[Panel]):
    def __init__(self, first: Panel, style: Style) -> None:
        self.first, self.style = first, style

    def update(self, state: Panel, event: Event) -> Panel:
        return state

    def frame(self, state: Panel) -> Frame:
        return Frame(state, lay_out(Figure((state,)), self.style), about_panel(state))

    def controls(self, state: Panel) -> list[Row]:
        return []
