"""Moving every control of a notebook as a learner can, to find errors and controls that are wired to nothing."""

import re
import time
from collections.abc import Collection, Iterator, Mapping

from ...i18n import _
from ..running.frontend import Frontend, Stopped
from .actions import Action, actions, openings

DELAY = 1.5  # seconds to wait for a control's late effect
OURS = "ninthage-control-"
SPY = f"__import__('importlib').import_module('{__package__}.spy')"


def read_controls(frontend: Frontend) -> set[str]:
    return set(re.findall(r"\w+", frontend.ask(f"{SPY}.taken()")))


class Driver:
    def __init__(
        self, frontend: Frontend, read_later: Collection[str], exempt: Mapping[str, Collection[str]], works_late: bool
    ) -> None:
        """Prepare to move every control.

        `exempt` names, for some cells, controls that need show nothing; no names means all. If the notebook
        `works_late`, each move waits for the tasks and timers that it starts.
        """
        self.frontend, self.widgets, self.exempt = frontend, frontend.widgets, exempt
        self.controls = [widget for widget, state in self.widgets.items() if actions(state)]
        self.read, self.works_late = set(read_later), works_late
        self._read_by: dict[str, set[str]] = {}  # the controls that each button has read
        self.tried: set[str] = set()
        self._known = set(self.widgets)
        self._titles = {widget: self._title(widget) for widget in self.widgets}
        self._late: set[tuple[str, str]] = set()  # the controls that appeared later: what made each, and its title
        self._failures: dict[tuple[str, str], str] = {}  # one for each control and cause
        self._doing = ""

    def drive(self) -> list[str]:
        try:
            dead = self._find_the_dead()
            for widget, state in list(self.widgets.items()):
                for action in openings(state):
                    self._make(widget, action)
            for end in (0, -1):  # Then all the controls go to each end at once.
                for control in filter(self._usable, self.controls):
                    self._make(control, actions(self.widgets[control])[end])
        except Stopped as cause:
            return [*self._failures.values(), f"{self._doing}: {cause}"]
        suspects = self.tried & self.frontend.on_show() - {control for control, _cause in self._failures}
        reported = [control for control in dead if control in suspects and not self._is_exempt(control)]
        return [*self._failures.values(), *map(self._about_dead, reported)]

    def _find_the_dead(self) -> list[str]:
        """Move each control alone and before the buttons, and return those that no way of trying shows to be wired."""
        idle = [control for control in self.controls if not self._does_something(control)]
        # Every control is tried before the buttons, since its error may wait behind one.
        heeded = [control for control in self.controls if self._changes_what_a_button_does(control)]
        return [control for control in idle if control not in heeded and not self._shows_a_hidden_effect(control)]

    def _shows_a_hidden_effect(self, control: str) -> bool:
        """Try the slower ways to find what a control does. A reset, say, acts only after another control has moved."""
        return (
            control in self.read
            or any(self._does_something(control, ends=True) for _state in self._states(control, is_near=True))
            or self._does_something(control, DELAY)
            or any(self._does_something(control, ends=True) for _state in self._states(control, is_near=False))
            or self._changes_what_another_does(control)
        )

    def _does_something(self, control: str, delay: float = 0, ends: bool = False) -> bool:
        """Make a control's moves, or only its two ends, put it back, and tell whether anything on show changed."""
        if not self._usable(control) or (delay and (self._our_name(control) or self._is_exempt(control))):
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
        back = self._way_back(control) if self._usable(control) and not self._our_name(control) else []
        changes = False
        for button in self._buttons_for(control) if back else ():
            is_near = self.frontend.made_in[button] == self.frontend.made_in[control]
            every, pages = actions(self.widgets[control]), []
            for action in [*back, *back, *(every if is_near else [every[0], every[-1]]), *back]:
                self._make(control, action)
                self._press(button, _(", after “{name}” was {moved}", name=self._titles[control], moved=action.said))
                pages.append(self._page(control))
            changes |= pages[0] == pages[1] and any(page != pages[0] for page in pages)
        return changes

    def _buttons_for(self, control: str) -> list[str]:
        """List the notebook's own buttons that a control may matter to: those that read it, if any do."""
        theirs = (each for each in self.controls if self._usable(each) and not self._our_name(each))
        buttons = [each for each in theirs if not self._way_back(each)]
        for button in (each for each in buttons if each not in self._read_by):
            self._press(button)
        return [each for each in buttons if control in self._read_by[each]] or buttons

    def _press(self, button: str, after: str = "") -> None:
        """Press a button, and note which controls it reads."""
        read_controls(self.frontend)
        for press in actions(self.widgets.get(button, {})):
            self._make(button, press, after=after)
        self._read_by[button] = self._read_by.get(button, set()) | read_controls(self.frontend)
        self.read |= self._read_by[button]

    def _changes_what_another_does(self, control: str) -> bool:
        """Tell whether a control changes the effect of another in its cell, as a box that freezes a slider does."""
        back = self._way_back(control) if self._usable(control) and not self._our_name(control) else []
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

    def _states(self, control: str, is_near: bool) -> Iterator[None]:
        """Go through the states that one other control can make: of its own cell, or if it was usable, of the rest."""
        cell, place = self.frontend.made_in, self.controls.index
        for other in sorted(self.controls, key=lambda other: abs(place(other) - place(control)))[1:]:
            if self._usable(other) and (cell[other] == cell[control]) == is_near and (is_near or control in self.tried):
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
        return [Action(_("set back"), {key: state[key]}) for key in keys]

    def _make(self, control: str, action: Action, delay: float = 0, after: str = "") -> None:
        if control not in self.widgets:  # a callback closed it
            return
        self._doing = f"{self._name(control)} {action.said}{after}"
        self.frontend.cell = self.frontend.made_in[control]
        self.frontend.send(control, action.state, action.event)
        self._pass_on(control, action)
        self.frontend.linger(delay)
        if self.works_late and not self._our_name(control):
            self._wait_for_late_work()
        for error in self.frontend.take_errors():
            self._failures.setdefault((control, error.split(":")[0]), f"{self._doing}: {error}")
        self._try_new_controls(control)

    def _wait_for_late_work(self) -> None:
        deadline = time.monotonic() + DELAY
        while self.frontend.ask(f"{SPY}.is_unfinished()") == "True" and time.monotonic() < deadline:
            self.frontend.linger(0.02)
        self.frontend.ask(f"{SPY}.unfinished.clear()")  # What is left may never end.

    def _try_new_controls(self, maker: str) -> None:
        """Try the controls that a callback has just made, for errors only, before the next move can take them away."""
        new = [widget for widget in self.widgets if widget not in self._known]
        self._known.update(new)
        self._titles |= {widget: self._title(widget) for widget in new}
        for control in filter(self._usable, new):
            title = self._titles[control]
            if (self._titles[maker], title) not in self._late and len(self._late) < 100:
                self._late.add((self._titles[maker], title))
                self._does_something(control)

    def _pass_on(self, control: str, action: Action) -> None:
        """Make the changes that a jslink would pass on from this action in a browser."""
        links = [state for state in self.widgets.values() if state.get("_model_name", "").endswith("LinkModel")]
        ends = [(link["source"], link["target"]) for link in links]
        ends += [(link["target"], link["source"]) for link in links if link["_model_name"] == "LinkModel"]
        for (source, key), (target, to) in ends:
            if source == f"IPY_MODEL_{control}" and action.state and key in action.state:
                self.frontend.send(target.removeprefix("IPY_MODEL_"), {to: action.state[key]})

    def _usable(self, control: str) -> bool:
        state = self.widgets.get(control, {})
        return bool(actions(state)) and not state.get("disabled")

    def _our_name(self, control: str) -> str:
        """Name a control if it is one of this package's, which act at once and which no teacher's button reads."""
        state = self.widgets[control]
        names = (name.removeprefix(OURS) for name in state.get("_dom_classes", ()) if name.startswith(OURS))
        return "picture" if "frame" in state else next(names, "")

    def _is_exempt(self, control: str) -> bool:
        names = self.exempt.get(self.frontend.made_in[control])
        return names is not None and (not names or self._titles[control] in names)

    def _page(self, moved: str) -> object:
        """Take a snapshot of all that is on show, apart from the value of the control that is being moved."""
        shown = {widget: dict(state) for widget, state in self.widgets.items()}
        for widget, count in self.frontend.told.items():  # a canvas is told to draw itself again
            if widget in shown and not self._our_name(widget):
                shown[widget]["told"] = count
        for key in ("value", "index"):
            shown.get(moved, {}).pop(key, None)
        return shown, {place: [*map(dict, outputs)] for place, outputs in self.frontend.outputs.items() if outputs}

    def _title(self, control: str) -> str:
        state = self.widgets[control]
        theirs: str = state.get("description") or state.get("_model_name", "").removesuffix("Model")
        return self._our_name(control) or theirs

    def _name(self, control: str) -> str:
        return _("{cell}: control “{name}”", cell=self.frontend.made_in[control], name=self._titles[control])

    def _about_dead(self, control: str) -> str:
        way_out = _("Wire it, or give its cell the comment # NINTHAGE_EXEMPT: {name}", name=self._titles[control])
        cause = _("{control} changes neither picture nor text, in any state tried.", control=self._name(control))
        return f"{cause} {way_out}"
