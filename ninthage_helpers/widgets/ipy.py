"""The ipywidget for each kind of control, and keeping it in step with the picture."""

import html
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from ..controls import Button, Choice, Control, Field, Menu, Play, Slider, Text, css_classes

Widget = Any  # ipywidgets ships no types

_shared: dict[str, Widget] = {}


class QuietSlider(ipywidgets.IntSlider):
    # An echo of each move would reach the browser ahead of the picture, and hold it up.
    value = traitlets.CInt().tag(sync=True, echo_update=False)


class QuietFineSlider(ipywidgets.FloatSlider):
    value = traitlets.CFloat().tag(sync=True, echo_update=False)


class TypedText(ipywidgets.Text):
    """A browser's number box would drop what it cannot read, and make 212 of "2 1/2"."""

    value = traitlets.CUnicode().tag(sync=True)


def widget_for(control: Control) -> Widget:
    match control:
        case Slider(step=step) if step != 1:
            limits = {"min": control.least, "max": control.most, "step": step}
            widget = QuietFineSlider(control.value, **limits, readout_format=".1f", **_looks())
        case Slider(least=least, most=most):
            widget = QuietSlider(control.value, min=least, max=most, readout=control.readout, **_looks())
        case Choice(as_buttons=True):
            widget = ipywidgets.ToggleButtons(options=control.options, value=control.value, layout=_looks()["layout"])
        case Choice():
            widget = ipywidgets.SelectionSlider(options=control.options, value=control.value, **_looks())
        case Button():
            widget = ipywidgets.Button()
        case Play():
            widget = ipywidgets.Play(control.value, min=1, max=control.most, interval=1200, show_repeat=False)
        case Menu():
            widget = ipywidgets.Dropdown(options=control.options, value=control.value)
        case Field():
            widget = TypedText(continuous_update=False)
        case Text():
            widget = ipywidgets.HTML()
    widget.tooltip = ""  # a browser shows None as "null"
    for name in css_classes(control):
        widget.add_class(name)
    follow(widget, control)
    return widget


def follow(widget: Widget, control: Control) -> None:
    if isinstance(control, Button | Menu | Field):
        widget.layout.display = "none" if control.hidden else None
    match control:
        case Slider():
            _move(widget, control.value, control.least, control.most)
            widget.description, widget.disabled = control.title, control.disabled
        case Choice():
            widget.description, widget.value, widget.disabled = control.title, control.value, control.disabled
        case Button():
            with widget.hold_sync():
                widget.description, widget.disabled, widget.button_style = control.title, control.disabled, control.tone
        case Play():
            _move(widget, control.value, 1, control.most)
        case Menu() | Field():
            with widget.hold_sync():
                if isinstance(control, Menu) and widget.options != control.options:
                    widget.options = control.options
                widget.description, widget.disabled = control.title, control.hidden
                widget.value = control.text if isinstance(control, Field) else control.value
        case Text():
            widget.value = html.escape(control.text) + "; ".join(_link(*lesson) for lesson in control.lessons)


def _move(slider: Widget, value: float, least: int, most: int) -> None:
    """Move a slider and its bounds, which are widened before the value moves and narrowed after, in separate messages.

    A browser that gets all at once clamps the value to the old bounds, and sends that back as the learner's choice.
    """
    slider.min, slider.max = min(slider.min, least), max(slider.max, most)
    slider.value = value
    slider.min, slider.max = least, most


def _link(title: str, stem: str) -> str:
    """Write a lesson's title, as a link if it lies beside this notebook.

    It opens a new tab, so a test's result stays.
    """
    text = html.escape(title.replace(" ", "\u00a0"))
    return f'<a href="{stem}.ipynb" target="_blank">{text}</a>' if Path(f"{stem}.ipynb").exists() else text


def _looks() -> dict[str, Widget]:
    """Return one layout and style for all sliders, since screen.css sets their looks and ipywidgets never frees a
    widget.
    """
    if not _shared or not all(widget.comm for widget in _shared.values()):
        _shared.update(layout=ipywidgets.Layout(), style=ipywidgets.SliderStyle())
    return _shared
