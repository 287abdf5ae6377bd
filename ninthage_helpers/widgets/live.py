"""What every explorer and drill is: a picture with a sentence under it, and controls that redraw both."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets
import traitlets

from ..drawing import paint
from ..drawing.fonts import LOCK
from ..drawing.layout import with_caption
from ..drawing.marks import Page, View
from ..drawing.picture import Picture, bundle
from ..drawing.stage import FOOT
from ..figures.figure import Figure, Panel
from ..i18n import _, language, speaking
from ..lessons import WIDGET_VIEW
from ..rules.geometry import Point


class Screen(anywidget.AnyWidget):
    _esm = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("controls.js", "screen.js"))
    _css = Path(__file__).with_name("screen.css").read_text("utf-8")
    # The picture, its sentence and its grips go in one message, so that they are never out of step.
    frame: Any = traitlets.Dict({"svg": "", "caption": "", "tone": "", "grips": []}).tag(sync=True)
    words = traitlets.Dict().tag(sync=True)
    pointer = traitlets.Dict().tag(sync=True, echo_update=False)


class Grip(NamedTuple):
    """A part of the picture that answers to the pointer."""

    name: str
    kind: str  # "move" is dragged; "click" and "point" are clicked, the second where exactly matters
    hint: str
    at: Point  # mm
    size: tuple[float, float]  # pt
    facing: float
    put: Callable[[Point], object]  # is told where it was dragged to or clicked, in mm
    nudge: Callable[[int, int], object] | None = None  # is told the arrow keys' steps, right and up

    def on(self, page: Page) -> dict[str, Any]:
        """For the browser, in fractions of the picture from its top left."""
        x, y = page.view.to_page(self.at).tolist()
        at, size = [x / page.width, 1 - y / page.height], [self.size[0] / page.width, self.size[1] / page.height]
        return {
            "name": self.name,
            "kind": self.kind,
            "hint": self.hint,
            "at": at,
            "size": size,
            "facing": float(self.facing),
        }


class Frame(NamedTuple):
    panel: Panel
    page: Page
    caption: str
    tone: str = ""  # or "right", or "wrong"
    grips: tuple[Grip, ...] = ()


class Live(ipywidgets.Box):
    """A subclass adds its controls, says what to show in `_frame` and `_follow`, and calls `_open`."""

    def __init__(self) -> None:
        super().__init__(_dom_classes=["ninthage"])
        self.controls: dict[str, Any] = {}
        self._lang, self._screen, self._busy = language(), Screen(), False
        self._screen.words = {"play": [_("Play or pause"), _("Stop and go back to the start")]}
        self._held: View | None = None  # the view does not change under a drag
        self._screen.observe(lambda change: self._update(lambda: self._point(change.new)), "pointer")
        self._screen.on_msg(lambda _screen, report, _buffers: self._update(lambda: self._point(report)))

    @property
    def picture(self) -> str:
        """The SVG on show."""
        return str(self._screen.frame["svg"])

    @property
    def caption(self) -> str:
        """The sentence under it."""
        return str(self._screen.frame["caption"])

    def save(self, path: str | Path) -> None:
        """Write what is on show as a picture for print, or as a figure file if the name ends in .toml."""
        Picture(Figure((self._shown.panel,)), lang=self._lang).save(path)

    def _frame(self) -> Frame:
        raise NotImplementedError

    def _follow(self) -> None:
        """Bring the controls into line with the picture."""
        raise NotImplementedError

    def _add(self, name: str, control: Any, moved: Callable[[Any], object]) -> Any:
        self.controls[name] = control
        control.tooltip = ""  # a browser shows None as "null"
        control.add_class(f"ninthage-control-{name}")  # how `ninthage check` and a browser know it
        if isinstance(control, ipywidgets.Button):
            control.on_click(lambda _button: self._update(lambda: moved(None)))
        else:
            control.observe(lambda change: self._update(lambda: moved(change.new)), "value")
        return control

    def _point(self, report: dict[str, Any]) -> None:
        page = self._shown.page
        self._held = page.view if report.get("dragging") else None
        for grip in self._shown.grips:
            if grip.name == report["grip"] and "at" in report:
                x, y = report["at"]
                grip.put(Point(*page.view.to_table((x * page.width, (1 - y) * page.height)).tolist()))
            elif grip.name == report["grip"] and grip.nudge:
                grip.nudge(*report["nudge"])

    def _open(self, *rows: Any) -> None:
        side = ipywidgets.VBox(rows or list(self.controls.values()), _dom_classes=["ninthage-controls"])
        self.children = [self._screen, side]
        self._update(lambda: None)

    def _update(self, change: Callable[[], object]) -> None:
        """Make a change and redraw once. Controls that follow it are moved meanwhile, and start no redraw."""
        with LOCK, speaking(self._lang):
            if self._busy:
                return
            self._busy = True
            try:
                change()
                self._shown = frame = self._frame()
                svg, grips = paint.to_svg(frame.page), [grip.on(frame.page) for grip in frame.grips]
                self._screen.frame = {"svg": svg, "caption": frame.caption, "tone": frame.tone, "grips": grips}
                self._follow()  # after the picture, which is what the learner is waiting for
            except Exception as error:  # a notebook shows nothing of a callback's error, so put it on the page
                caption = _("The picture could not be drawn: {cause}", cause=str(error))
                self._screen.frame = {"svg": "", "caption": caption, "tone": "wrong", "grips": []}
                raise
            finally:
                self._busy = False

    def _still(self) -> str:
        """The words under the picture on a page where nothing runs."""
        return self.caption

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        with speaking(self._lang):
            words = self._still()
            page = with_caption(self._shown.page, words)
            data, metadata = bundle(page, words)
        metadata["ninthage"] = {"picture_share": round((self._shown.page.height - FOOT) / page.height, 4)}
        return {**data, WIDGET_VIEW: super()._repr_mimebundle_(**kwargs)[WIDGET_VIEW]}, metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.caption}>"
