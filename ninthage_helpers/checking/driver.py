"""Moving every control of a notebook: both ends of each slider, every option, every button."""

from collections.abc import Iterator
from queue import Empty
from typing import Any, NamedTuple

from .frontend import TIMEOUT, Frontend


class Move(NamedTuple):
    said: str
    state: dict[str, Any] | None = None
    event: dict[str, Any] | None = None


def moves(state: dict[str, Any]) -> list[Move]:
    """What a learner can do with a widget. Nothing, if it is not a control."""
    model = state.get("_model_name", "")
    if model == "ButtonModel":
        return [Move("pressed", event={"event": "click"})]
    if grips := model == "AnyModel" and "pointer" in state and state.get("frame", {}).get("grips"):  # our live picture
        places = [(grip["name"], [grip["at"][0] + 0.05, grip["at"][1] + 0.05]) for grip in grips]
        return [Move(f"moved at “{name}”", event={"grip": name, "at": at}) for name, at in places]
    if model in ("CheckboxModel", "ToggleButtonModel"):
        return [Move(f"set to {value}", {"value": value}) for value in (False, True)]
    if "_options_labels" in state:
        times = {"SelectMultipleModel": 1, "SelectionRangeSliderModel": 2}.get(model)
        options = enumerate(state["_options_labels"])
        return [Move(f"set to {label}", {"index": [n] * times if times else n}) for n, label in options]
    if {"min", "max", "value"} <= state.keys() and "Progress" not in model and state["min"] is not None:
        low, high = (state["base"] ** state[end] if "base" in state else state[end] for end in ("min", "max"))
        values = [[low, low], [low, high], [high, high]] if "Range" in model else [low, high]
        return [Move(f"set to {value}", {"value": value}) for value in values]
    return []


class Driver:
    def __init__(self, frontend: Frontend) -> None:
        self.frontend, self.widgets = frontend, frontend.widgets
        self.controls = [widget for widget, state in self.widgets.items() if moves(state)]
        self.names = {control: self._name(control) for control in self.controls}
        self.tried: set[str] = set()
        self._failures: dict[tuple[str, str], str] = {}  # one for each control and cause
        self._doing = ""

    def drive(self) -> list[str]:
        try:
            idle = [control for control in self.controls if not self._does_something(control)]
            # A reset, say, does something only after another control has moved.
            idle = [
                control for control in idle if not any(self._does_something(control) for _ in self._states(control))
            ]
            for end in (0, -1):  # all at one end at once
                for control in self.controls:
                    for move in [moves(self.widgets[control])[end]] if self._usable(control) else []:
                        self._make(control, move)
        except Empty:
            return [*self._failures.values(), f"{self._doing}: no answer in {TIMEOUT} s"]
        broken = {control for control, _cause in self._failures}
        dead = [control for control in idle if control in self.tried - broken]
        return [
            *self._failures.values(),
            *(f"{self.names[control]} changes neither picture nor text, in any state tried" for control in dead),
        ]

    def _does_something(self, control: str) -> bool:
        """Make each of a control's moves, and put it back."""
        if not self._usable(control):
            return False
        self.tried.add(control)
        back = self._way_back(control)
        # A slider's positions are compared with each other, so that merely clearing a message does not count.
        pages = [] if back else [self._page()]
        for move in [*moves(self.widgets[control]), *back]:
            self._make(control, move)
            pages.append(self._page())
        return any(page != pages[0] for page in pages)

    def _states(self, control: str) -> Iterator[None]:
        """Go through the states that one other control can make: its own cell's, then if it was usable, the rest."""
        cell = self.frontend.made_in
        for other in sorted(self.controls, key=lambda other: cell[other] != cell[control]):
            if other != control and self._usable(other) and (cell[other] == cell[control] or control in self.tried):
                back = self._way_back(other)
                try:
                    for move in moves(self.widgets[other]) * (1 if back else 3):
                        self._make(other, move)
                        yield
                finally:
                    for move in back:
                        self._make(other, move)

    def _way_back(self, control: str) -> list[Move]:
        state = self.widgets[control]
        keys = [key for move in moves(state)[:1] for key in move.state or () if key in state]
        return [Move("set back", {key: state[key]}) for key in keys]

    def _make(self, control: str, move: Move) -> None:
        if control not in self.widgets:  # a callback closed it
            return
        self._doing = f"{self.names[control]} {move.said}"
        errors = self.frontend.send(control, move.state, move.event)
        for target, key, value in self._linked(control, move):
            errors += self.frontend.send(target, {key: value})
        for error in errors:
            self._failures.setdefault((control, error.split(":")[0]), f"{self._doing}: {error}")

    def _linked(self, control: str, move: Move) -> list[tuple[str, str, Any]]:
        """What a jslink would pass on in the browser."""
        links = [state for state in self.widgets.values() if state.get("_model_name", "").endswith("LinkModel")]
        ends = [(link["source"], link["target"]) for link in links]
        ends += [(link["target"], link["source"]) for link in links if link["_model_name"] == "LinkModel"]
        return [
            (target.removeprefix("IPY_MODEL_"), to, move.state[key])
            for (source, key), (target, to) in ends
            if source == f"IPY_MODEL_{control}" and move.state and key in move.state
        ]

    def _usable(self, control: str) -> bool:
        state = self.widgets.get(control, {})
        return bool(moves(state)) and not state.get("disabled")

    def _page(self) -> Any:
        """All the pictures and text on show. A control's own value is neither."""
        shown = {
            widget: (state.get("description"), state.get("frame")) if widget in self.names else dict(state)
            for widget, state in self.widgets.items()
        }
        return shown, {place: outputs for place, outputs in self.frontend.printed.items() if outputs}

    def _name(self, control: str) -> str:
        state, prefix = self.widgets[control], "ninthage-control-"
        keys = [name.removeprefix(prefix) for name in state.get("_dom_classes", ()) if name.startswith(prefix)]
        name = keys[0] if keys else state.get("description") or state["_model_name"].removesuffix("Model")
        name = "picture" if "frame" in state else name
        return f"{self.frontend.made_in[control]}: control “{name}”"
