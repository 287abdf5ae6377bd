"""Moving every control of a notebook as a learner can, to find errors and controls that are wired to nothing."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from ..running.frontend import Frontend, Stopped, WidgetState

SHORT, SAMPLES = 25, 8  # A slider of up to SHORT steps is tried at every value, and a longer one at SAMPLES steps.


class Action(NamedTuple):
    said: str
    state: WidgetState | None = None
    event: WidgetState | None = None


def actions(state: WidgetState) -> list[Action]:
    """List what a learner can do with a widget, from one end of its range to the other. A label has no actions."""
    model = state.get("_model_name", "")
    if model == "ButtonModel":
        return [Action("pressed", event={"event": "click"})]
    if model == "AnyModel" and "pointer" in state:  # our live picture
        places = [(grip["name"], [grip["at"][0] + 0.05, grip["at"][1] + 0.05]) for grip in state["frame"]["grips"]]
        return [Action(f"moved at “{name}”", event={"grip": name, "at": at}) for name, at in places]
    if "_options_labels" in state:
        times = {"SelectMultipleModel": 1, "SelectionRangeSliderModel": 2}.get(model)
        options = enumerate(state["_options_labels"])
        return [Action(f"set to {label}", {"index": [n] * times if times else n}) for n, label in options]
    return [Action(f"set to {value}", {"value": value}) for value in _values(model, state)]


def _values(model: str, state: WidgetState) -> list[object]:
    if model in ("CheckboxModel", "ToggleButtonModel"):
        return [False, True]
    if model in ("IntTextModel", "FloatTextModel"):  # a number box with no bounds
        return list(dict.fromkeys([0, 1, state["value"] + (state.get("step") or 1)]))
    has_bounds = "value" in state and all(isinstance(state.get(end), int | float) for end in ("min", "max"))
    if "Progress" in model or not has_bounds:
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


DELAY = 1.5  # seconds to wait for a control's late effect
OURS = "ninthage-control-"
READS = f"__import__('importlib').import_module('{__package__}.reads')"


def read_controls(frontend: Frontend) -> set[str]:
    return set(re.findall(r"\w+", frontend.ask(f"{READS}.taken()")))


class Driver:
    def __init__(self, frontend: Frontend, read_later: Collection[str], exempt: Mapping[str, Collection[str]]) -> None:
        """Prepare to move every control.

        `exempt` names, for some cells, controls that need show nothing; no names means all.
        """
        self.frontend, self.widgets, self.exempt = frontend, frontend.widgets, exempt
        self.controls = [widget for widget, state in self.widgets.items() if actions(state)]
        self.read = set(read_later)
        self.tried: set[str] = set()
        self._known = set(self.widgets)
        self._titles = {control: self._title(control) for control in self.controls}
        self._late: set[tuple[str, str]] = set()  # the controls that appeared later: what made each, and its title
        self._failures: dict[tuple[str, str], str] = {}  # one for each control and cause
        self._doing = ""

    def drive(self) -> list[str]:
        try:
            idle = [control for control in self.controls if not self._does_something(control)]
            for control in self.controls:  # a slider's error may wait behind a button
                if self._changes_what_a_button_does(control) and control in idle:
                    idle.remove(control)
            # A reset, say, does something only after another control has moved.
            idle = [each for each in idle if each not in self.read and not self._does_something(each, DELAY)]
            idle = [each for each in idle if not any(self._does_something(each, ends=True) for _ in self._states(each))]
            idle = [each for each in idle if not self._changes_what_another_does(each)]
            for end in (0, -1):  # Then all the controls go to each end at once.
                for control in self.controls:
                    if self._usable(control):
                        self._make(control, actions(self.widgets[control])[end])
        except Stopped as cause:
            return [*self._failures.values(), f"{self._doing}: {cause}"]
        suspects = self.tried & self.frontend.on_show() - {control for control, _cause in self._failures}
        dead = [control for control in idle if control in suspects and not self._is_exempt(control)]
        return [*self._failures.values(), *map(self._about_dead, dead)]

    def _does_something(self, control: str, delay: float = 0, ends: bool = False) -> bool:
        """Make a control's moves, or only its two ends, put it back, and tell whether anything on show changed."""
        if not self._usable(control) or (delay and (self._is_ours(control) or self._is_exempt(control))):
            return False
        self.tried.add(control)
        back, every = self._way_back(control), actions(self.widgets[control])
        # A slider's positions are compared with each other, so that merely clearing a message does not count.
        pages = [] if back else [self._page(control)]
        for action in [*([every[0], every[-1]] if back and (delay or ends) else every), *back]:
            self._make(control, action, delay)
            pages.append(self._page(control))
        return any(page != pages[0] for page in pages)

    def _changes_what_a_button_does(self, control: str) -> bool:
        back = self._way_back(control) if self._usable(control) and not self._is_ours(control) else []
        changes = False
        for button in self.controls if back else ():
            if self._usable(button) and not self._is_ours(button) and not self._way_back(button):
                is_near = self.frontend.made_in[button] == self.frontend.made_in[control]
                every, pages = actions(self.widgets[control]), []
                for action in [*back, *back, *(every if is_near else [every[0], every[-1]]), *back]:
                    self._make(control, action)
                    read_controls(self.frontend)
                    for press in actions(self.widgets.get(button, {})):
                        self._make(button, press, after=f", after “{self._titles[control]}” was {action.said}")
                    self.read |= read_controls(self.frontend)
                    pages.append(self._page(control))
                changes |= pages[0] == pages[1] and any(page != pages[0] for page in pages)
        return changes

    def _changes_what_another_does(self, control: str) -> bool:
        """Tell whether a control changes the effect of another in its cell, as a box that freezes a slider does."""
        back = self._way_back(control) if self._usable(control) and not self._is_ours(control) else []
        cell, every = self.frontend.made_in, actions(self.widgets.get(control, {}))
        for other in self.controls if back else ():
            if other != control and cell[other] == cell[control] and self._usable(other) and self._way_back(other):
                theirs, runs = actions(self.widgets[other]), list[list[object]]()
                moves = [theirs[0], theirs[-1], *self._way_back(other)]
                for action in [*back, *back, every[0], every[-1], *back]:
                    self._make(control, action)
                    runs.append([])
                    for move in moves:
                        self._make(other, move)
                        runs[-1].append(self._page(control))
                if runs[0] == runs[1] and any(run != runs[0] for run in runs):
                    return True
        return False

    def _states(self, control: str) -> Iterator[None]:
        """Go through the states that one other control can make: its own cell's, then if it was usable, the rest."""
        cell = self.frontend.made_in
        for other in sorted(self.controls, key=lambda other: cell[other] != cell[control]):
            if other != control and self._usable(other) and (cell[other] == cell[control] or control in self.tried):
                back = self._way_back(other)
                try:
                    for action in actions(self.widgets[other]) * (1 if back else 3):
                        self._make(other, action)
                        yield
                finally:
                    for action in back:
                        self._make(other, action)

    def _way_back(self, control: str) -> list[Action]:
        state = self.widgets[control]
        keys = [key for action in actions(state)[:1] for key in action.state or () if key in state]
        return [Action("set back", {key: state[key]}) for key in keys]

    def _make(self, control: str, action: Action, delay: float = 0, after: str = "") -> None:
        if control not in self.widgets:  # a callback closed it
            return
        self._doing = f"{self._name(control)} {action.said}{after}"
        self.frontend.cell = self.frontend.made_in[control]
        self.frontend.send(control, action.state, action.event)
        for target, key, value in self._linked(control, action):
            self.frontend.send(target, {key: value})
        self.frontend.linger(delay)
        for error in self.frontend.take_errors():
            self._failures.setdefault((control, error.split(":")[0]), f"{self._doing}: {error}")
        self._try_new_controls(control)

    def _try_new_controls(self, maker: str) -> None:
        """Try the controls that a callback has just made, for errors only, before the next move can take them away."""
        new = [widget for widget in self.widgets if widget not in self._known]
        self._known.update(new)
        for control in filter(self._usable, new):
            title = self._titles[control] = self._title(control)
            if (self._titles[maker], title) not in self._late and len(self._late) < 100:
                self._late.add((self._titles[maker], title))
                self._does_something(control)

    def _linked(self, control: str, action: Action) -> list[tuple[str, str, object]]:
        """List the changes that a jslink would pass on from this action in a browser."""
        links = [state for state in self.widgets.values() if state.get("_model_name", "").endswith("LinkModel")]
        ends = [(link["source"], link["target"]) for link in links]
        ends += [(link["target"], link["source"]) for link in links if link["_model_name"] == "LinkModel"]
        return [
            (target.removeprefix("IPY_MODEL_"), to, action.state[key])
            for (source, key), (target, to) in ends
            if source == f"IPY_MODEL_{control}" and action.state and key in action.state
        ]

    def _usable(self, control: str) -> bool:
        state = self.widgets.get(control, {})
        return bool(actions(state)) and not state.get("disabled")

    def _is_ours(self, control: str) -> bool:
        """Tell whether a control is one of this package's, which act at once and which no teacher's button reads."""
        state = self.widgets[control]
        return "frame" in state or any(name.startswith(OURS) for name in state.get("_dom_classes", ()))

    def _is_exempt(self, control: str) -> bool:
        names = self.exempt.get(self.frontend.made_in[control])
        return names is not None and (not names or self._titles[control] in names)

    def _page(self, moved: str) -> object:
        """Take a snapshot of all that is on show, apart from the value of the control that is being moved."""
        shown = {widget: dict(state) for widget, state in self.widgets.items()}
        for widget, count in self.frontend.told.items():  # a canvas is told to draw itself again
            if widget in shown and not self._is_ours(widget):
                shown[widget]["told"] = count
        for key in ("value", "index"):
            shown.get(moved, {}).pop(key, None)
        return shown, {
            place: [dict(each) for each in outputs] for place, outputs in self.frontend.outputs.items() if outputs
        }

    def _title(self, control: str) -> str:
        state = self.widgets[control]
        ours = [name.removeprefix(OURS) for name in state.get("_dom_classes", ()) if name.startswith(OURS)]
        if "frame" in state:
            return "picture"
        return str(ours[0] if ours else state.get("description") or state["_model_name"].removesuffix("Model"))

    def _name(self, control: str) -> str:
        return f"{self.frontend.made_in[control]}: control “{self._titles[control]}”"

    def _about_dead(self, control: str) -> str:
        way_out = f"Wire it, or give its cell the comment # NINTHAGE_EXEMPT: {self._titles[control]}"
        return f"{self._name(control)} changes neither picture nor text, in any state tried. {way_out}"
