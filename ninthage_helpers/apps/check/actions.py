"""What a learner can do with each kind of widget."""

from typing import NamedTuple

from ...i18n import _
from ..running.frontend import WidgetState

SHORT, SAMPLES = 25, 8  # A slider of up to SHORT steps is tried at every value, and a longer one at SAMPLES steps.


class Action(NamedTuple):
    said: str
    state: WidgetState | None = None
    event: WidgetState | None = None


def actions(state: WidgetState) -> list[Action]:
    """List what a learner can do with a widget, from one end of its range to the other. A label has no actions."""
    model = state.get("_model_name", "")
    if model == "ButtonModel":
        return [Action(_("pressed"), event={"event": "click"})]
    if model == "AnyModel" and "pointer" in state:  # our live picture
        places = [(grip["name"], [grip["at"][0] + 0.05, grip["at"][1] + 0.05]) for grip in state["frame"]["grips"]]
        return [Action(_("moved at “{name}”", name=name), event={"grip": name, "at": at}) for name, at in places]
    if "_options_labels" in state:
        times = {"SelectMultipleModel": 1, "SelectionRangeSliderModel": 2}.get(model)
        indices = (([n] * times if times else n, label) for n, label in enumerate(state["_options_labels"]))
        return [Action(_("set to {value}", value=label), {"index": index}) for index, label in indices]
    return [Action(_("set to {value}", value=str(value)), {"value": value}) for value in _values(model, state)]


def openings(state: WidgetState) -> list[Action]:
    """List the ways to open a page of a Tab or an Accordion, and last the way back to the page that was open."""
    if state.get("_model_name") not in ("TabModel", "AccordionModel"):
        return []
    pages = [*range(len(state["children"])), state["selected_index"]]
    return [Action(_("opened at page {n}", n=(page or 0) + 1), {"selected_index": page}) for page in pages]


def _values(model: str, state: WidgetState) -> list[object]:
    if model in ("CheckboxModel", "ToggleButtonModel"):
        return [False, True]
    if model in ("IntTextModel", "FloatTextModel"):  # a number box with no bounds
        return list(dict.fromkeys([0, 1, state["value"] + (state.get("step") or 1)]))
    has_bounds = "value" in state and all(isinstance(state.get(end), int | float) for end in ("min", "max"))
    if "Progress" in model or model.endswith("InputModel") or not has_bounds:  # Such an input holds a list of tags.
        return []
    low, high = state["min"], state["max"]
    step = state.get("step") or (high - low) / SAMPLES or 1
    steps = int((high - low) / step + 1e-9)
    chosen = range(steps + 1) if steps <= SHORT else [steps * n // SAMPLES for n in range(SAMPLES + 1)]
    values = {round(low + n * step, 10) for n in chosen} | {high}
    if low < 0 < high and abs(low / step - round(low / step)) < 1e-9:
        values.add(0)
    if "base" in state:
        return [state["base"] ** power for power in sorted(values)]
    if "Range" in model:
        return [*([low, value] for value in sorted(values)), [high, high]]
    return [*sorted(values)]
