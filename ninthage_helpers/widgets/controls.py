"""Our sliders, and keeping them in step with the picture."""

from typing import Any

import ipywidgets
import traitlets

from ..i18n import _

_shared: dict[str, Any] = {}


class Slider(ipywidgets.IntSlider):
    # An echo of each move would reach the browser ahead of the picture, and hold it up.
    value = traitlets.CInt().tag(sync=True, echo_update=False)


def slider(description: str, value: float, least: int, most: int, readout: bool = True) -> Any:
    control = Slider(round(value), min=least, max=most, description=description, readout=readout, **_looks())
    return control.add_class("ninthage-circular") if (least, most) == (0, 359) else control


def choice(description: str, options: Any, value: Any) -> Any:
    control = ipywidgets.SelectionSlider(options=options, value=value, description=description, **_looks())
    return control.add_class("ninthage-choice")


def _looks() -> dict[str, Any]:
    """One layout and style for all sliders, since screen.css sets their looks and ipywidgets never frees a widget."""
    if not _shared or not all(widget.comm for widget in _shared.values()):
        _shared.update(layout=ipywidgets.Layout(), style=ipywidgets.SliderStyle())
    return _shared


def edition_switch(edition: int) -> Any:
    options = [(_("1st"), 1), (_("2nd"), 2)]
    return ipywidgets.ToggleButtons(options=options, value=edition, description=_("Edition"), layout=_looks()["layout"])


def follow(control: Any, bounds: tuple[int, int] | None = None, **wanted: Any) -> None:
    """Bring a control, if the explorer has it, into line with the picture.

    Bounds are widened before the value moves and narrowed after, each in a message of its own: a browser that
    gets all at once clamps the value to the old bounds and sends that back as if the learner had chosen it.
    """
    if control is None:
        return
    if bounds:
        control.min, control.max = min(control.min, bounds[0]), max(control.max, bounds[1])
    for key, value in wanted.items():
        setattr(control, key, value)
    if bounds:
        control.min, control.max = bounds
