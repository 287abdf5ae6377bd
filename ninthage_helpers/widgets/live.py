"""Playing an activity with ipywidgets: events go in, and frames come out."""

import os
from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any, ClassVar, Generic
from weakref import WeakValueDictionary

import anywidget
import ipywidgets
import traitlets

from ..activity import Activity, Event, Moved, Pointed, Pressed, State
from ..controls import Button, Choice, Control, Row, Tabs, Text, decimal_sign, each_control, play_words
from ..drawing import Bundle, Picture, paint, with_caption
from ..drawing.fonts import LOCK
from ..drawing.live_page import FOOT
from ..drawing.picture import bundle
from ..i18n import _, language, speaking
from ..rules import Point
from ..scenes import Figure
from ..stills import WIDGET_VIEW
from .ipy import Widget, follow, widget_for

HERE = Path(__file__).parent


class Screen(anywidget.AnyWidget):
    _esm = "".join((HERE / name).read_text("utf-8") for name in ("controls.js", "editor.js", "screen.js"))
    _css = (HERE / "screen.css").read_text("utf-8")
    # The picture, its sentence and its grips go in one message, so that they are never out of step.
    frame: Any = traitlets.Dict({"svg": "", "caption": "", "tone": "", "grips": []}).tag(sync=True)
    words = traitlets.Dict().tag(sync=True)
    pointer = traitlets.Dict().tag(sync=True, echo_update=False)


class Live(ipywidgets.Box, Generic[State]):
    """This widget is a picture with a sentence under it, and controls that redraw both."""

    on_show: ClassVar[MutableMapping[str, "Live[Any]"]] = WeakValueDictionary()  # by widget id, for the export

    def __init__(self, activity: Activity[State], state: State | None = None) -> None:
        super().__init__()
        self.add_class("ninthage")
        if activity.is_free:
            self.add_class("ninthage-free")
        self.activity, self.state, self.lang = activity, state or activity.first, language()
        self.controls: dict[str, Widget] = {}
        choices = (each for each in each_control(activity.controls(self.state)) if isinstance(each, Choice))
        titles = {each.name: [title for title, _value in each.options] for each in choices}
        lacking = _("This slider does not have “{typed}”. It has: {known}.", typed="{typed}", known="{known}")
        words = {"play": play_words(), "choices": titles, "lacking": lacking, "decimal": decimal_sign()}
        self.screen = Screen(words=words)
        self.screen.observe(lambda change: self.reported(change.new, []), "pointer")
        self.screen.on_msg(lambda _screen, report, buffers: self.reported(report, buffers))
        self._following: dict[str, tuple[Widget, Control]] = {}  # each widget, and the control that it shows
        self._busy = False
        rows = [self._row(row) for row in activity.controls(self.state)]
        self.children = [self.screen, ipywidgets.VBox(rows).add_class("ninthage-controls")]
        self.redraw(lambda state: state)

    @property
    def picture(self) -> str:
        """Return the SVG on show."""
        return str(self.screen.frame["svg"])

    @property
    def caption(self) -> str:
        """Return the sentence under the picture."""
        return str(self.screen.frame["caption"])

    def save(self, path: str | Path) -> None:
        """Write what is on show as a picture for print, or as a figure file if the name ends in .toml."""
        self.for_print().save(path)

    def for_print(self) -> Picture:
        return Picture(Figure((self.shown.panel,)), lang=self.lang)

    def handle(self, event: Event) -> None:
        self.redraw(lambda state: self.activity.update(state, event), getattr(event, "control", ""))

    def redraw(self, change: Callable[[State], State], moved: str = "") -> None:
        """Change the state and draw it once. The controls that follow it start no redraw of their own."""
        with LOCK, speaking(self.lang):
            if self._busy:
                return
            self._busy = True
            try:
                self.state = change(self.state)
                self.shown = frame = self.activity.frame(self.state)
                svg, grips = paint.to_svg(frame.page), [grip.on(frame.page) for grip in frame.grips]
                caption = self.activity.caption_after(self.state, moved) or frame.caption
                self.screen.frame = {"svg": svg, "caption": caption, "tone": frame.tone, "grips": grips}
                self._follow(moved)  # after the picture, which is what the learner is waiting for
            except Exception as error:  # a notebook shows nothing of a callback's error, so put it on the page
                caption = _("The picture could not be drawn: {cause}", cause=str(error))
                self.screen.frame = {"svg": "", "caption": caption, "tone": "wrong", "grips": []}
                raise
            finally:
                self._busy = False

    def _row(self, row: Row) -> Widget:
        if isinstance(row, Tabs):
            pages = [ipywidgets.VBox([self._row(control) for control in page]) for page in row.pages]
            return ipywidgets.Tab(pages, titles=row.titles)
        widget, name = widget_for(row), row.name
        self._following[name] = widget, row
        if not isinstance(row, Text):
            self.controls[name] = widget
        if isinstance(row, Button):
            widget.on_click(lambda _button: self.handle(Pressed(row)))
        elif name in self.controls:
            widget.observe(lambda change: self.handle(Moved(name, change.new)), "value")
        return widget

    def _follow(self, moved: str) -> None:
        """Bring each control into line with the state.

        The one that was `moved` is always reset, as its move may be refused.
        """
        for control in each_control(self.activity.controls(self.state)):
            widget, before = self._following[control.name]
            if control != before or control.name == moved:
                follow(widget, control)
                self._following[control.name] = widget, control

    def reported(self, report: dict[str, Any], buffers: list[memoryview]) -> None:
        """Act on a message from screen.js."""
        page, grip = self.shown.page, next((each for each in self.shown.grips if each.name == report["grip"]), None)
        if grip is None:  # it was on a picture that has since gone
            return
        if "at" in report:
            x, y = report["at"]
            at = Point(*page.view.to_table((x * page.width, (1 - y) * page.height)).tolist())
            self.handle(Pointed(grip, at, page.view, bool(report.get("dragging"))))
        else:
            right, up = report["nudge"]
            self.handle(Pointed(grip, Point(grip.at.x + right, grip.at.y + up), page.view, nudge=right + grip.up * up))

    def stored(self) -> tuple[Activity[State], State]:
        """Return the activity and the state of which a notebook keeps a still."""
        return self.activity, self.state

    def _repr_mimebundle_(self, **kwargs: object) -> Bundle:
        view = super()._repr_mimebundle_(**kwargs)[WIDGET_VIEW]
        if "VOILA_REQUEST_URL" in os.environ:  # The app saves no notebook, and a still costs a tenth of a second.
            return {"text/plain": self.caption, WIDGET_VIEW: view}, {}
        with speaking(self.lang):
            activity, state = self.stored()
            frame = self.shown if activity is self.activity else activity.frame(state)
            words = frame.still_caption or frame.caption
            page = with_caption(frame.page, words)
            data, metadata = bundle(page, words)
            ours: dict[str, object] = {"picture_share": round((frame.page.height - FOOT) / page.height, 4)}
            ours["controls"] = " ".join(self.controls)  # By these the check sees that one has been lost.
            ours |= {"answer": frame.answer} if frame.answer else {}
        self.on_show[self.model_id] = self
        return {**data, WIDGET_VIEW: view}, {**metadata, "ninthage": ours}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.caption}>"
