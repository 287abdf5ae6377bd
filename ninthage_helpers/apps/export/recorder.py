"""Recording an explorer for the export: the frame of each planned state."""

import json
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Generic

from ...activity import Activity, Event, Frame, Grip, Moved, Pointed, Pressed, State
from ...controls import Button, Choice, Control, Play, Row, Slider, Tabs, Text, decimal_sign, each_control, play_words
from ...drawing import Page, paint
from ...drawing.live_page import HEIGHT, WIDTH
from ...drills.drill import Drill
from ...errors import InputError
from ...i18n import _, speaking
from ...rules import Point
from ...widgets.live import Live
from ...words import said_by_edition
from .drill_recorder import record_drill
from .record_plan import Plan, Setting, plan_from
from .reel import Json, Recording, Reel, Still

MOST_LINKED = 6000  # states, past which a click leads to no new one


def record(activity: Activity[State], first: State, plan: str) -> Recording:
    if isinstance(activity, Drill):
        return record_drill(activity)
    if activity.is_free:
        return Recording(None, [Still(paint.to_svg((frame := activity.frame(first)).page), frame.caption)])
    leader = activity.leader or activity
    chosen = plan_from(plan, list(each_control(leader.controls(first))), leader.frame(first))
    if activity.leader:
        chosen = Plan(chosen.axes, is_alike=chosen.is_alike)
    return Recorder(activity, first, chosen).recording()


class Recorder(Generic[State]):
    def __init__(self, activity: Activity[State], first: State, plan: Plan) -> None:
        self.activity, self.first, self.plan = activity, first, plan
        self.leader = activity.leader or activity
        frame = self.leader.frame(first)
        self.view, self.grips = frame.page.view, {grip.name: grip for grip in frame.grips}
        self.names = {axis.name for axis in plan.axes}
        self.states: list[State] = []
        self.places: list[tuple[int, ...]] = []  # each state's index on each axis
        self._numbers: dict[Hashable, int] = {}

    def recording(self) -> Recording:
        grid = [self._number(state, place) for state, place in self._combinations(self.first, ())]
        reel = Reel()
        for number, state in enumerate(self.states):  # The list grows as clicks lead to new states.
            frame, rows = self.activity.frame(state), self._rows(state)
            links = self._links(state, self.places[number], frame, rows)
            played = [grip for grip in frame.grips if self._axes(grip) or grip.name in links]
            grips = [self._grip(grip, frame.page) for grip in played]
            recorded = reel.add(_with_only(played, frame), grips, rows)
            told = {name: self.activity.caption_after(state, name) for name, _settings in self.plan.axes}
            told_by = {name: reel.index(words) for name, words in told.items() if words}
            recorded |= {"at": self.places[number], "links": links, "told": told_by}
        values = {name: [None if isinstance(s, Point) else s for s in settings] for name, settings in self.plan.axes}
        axes = [{"name": name, "values": each} for name, each in values.items()]
        snapped = _("This page has only some values, so it shows {value}.", value="{value}")
        carried = _("Let go near a dot, and the words will come back.")
        words = {"play": play_words(), "snapped": snapped, "carried": carried, "decimal": decimal_sign()}
        first = self._nearest_place(self.first, self.places[0])
        whole = reel.as_json() | {"axes": axes, "grid": grid, "first": first, "words": words}
        whole |= {"aspect": HEIGHT / WIDTH, "follows": self.leader is not self.activity}
        stills = [self._still(dict(settings)) for settings in ((), *self.plan.stills)]
        plan, moves = self.plan, len(self.states) > 1
        serves_all = plan.is_alike or "edition" in self.names
        return Recording(whole if moves else None, stills, plan.has_more, plan.left_out, serves_all, plan.thinned)

    def _combinations(self, state: State, place: tuple[int, ...]) -> Iterator[tuple[State, tuple[int, ...]]]:
        if len(place) == len(self.plan.axes):
            yield state, place
            return
        name, settings = self.plan.axes[len(place)]
        now = self._value(state, name)
        for index, setting in enumerate(settings):
            yield from self._combinations(state if setting == now else self._set(state, name, setting), (*place, index))

    def _set(self, state: State, name: str, setting: Setting) -> State:
        if isinstance(setting, Point):
            return self.activity.update(state, Pointed(self.grips[name], setting, self.view))
        return state if setting is None else self.activity.update(state, Moved(name, setting))

    def _value(self, state: State, name: str) -> Setting:
        controls = each_control(self.leader.controls(state))
        return next((each.value for each in controls if each.name == name and isinstance(each, Slider | Choice)), None)

    def _number(self, state: State, place: tuple[int, ...]) -> int:
        if state not in self._numbers:
            self._numbers[state] = len(self.states)
            self.states.append(state)
            self.places.append(place)
        return self._numbers[state]

    def _links(self, state: State, place: tuple[int, ...], frame: Frame, rows: Sequence[Row]) -> dict[str, int]:
        """Find the frame that each click leads to.

        Where there are clicks, a switch is a link too, to keep what they made.
        """
        controls = list(each_control(rows))
        events: dict[str, Event] = {g.name: Pointed(g, g.at, self.view) for g in frame.grips if g.kind == "click"}
        events |= {each.name: Pressed(each) for each in controls if isinstance(each, Button) and each.does != "reset"}
        events |= {each.name: Moved(each.name, each.value + 1) for each in controls if isinstance(each, Play)}
        for each in controls if events else ():
            if isinstance(each, Choice) and each.as_buttons:
                events |= {f"{each.name}={value}": Moved(each.name, value) for _title, value in each.options}
        links = {}
        for name, event in events.items():
            after = self.activity.update(state, event)
            if after in self._numbers:
                links[name] = self._numbers[after]
            elif len(self.states) < MOST_LINKED:
                links[name] = self._number(after, self._nearest_place(after, place))
        return links

    def _nearest_place(self, state: State, otherwise: tuple[int, ...]) -> tuple[int, ...]:
        values = [self._value(state, name) for name, _settings in self.plan.axes]
        found = zip(self.plan.axes, values, otherwise, strict=True)
        return tuple(axis.settings.index(value) if value in axis.settings else index for axis, value, index in found)

    def _axes(self, grip: Grip) -> list[int]:
        """List the indices of the axes that a grip moves along."""
        return [n for n, axis in enumerate(self.plan.axes) if axis.name in (grip.name, *grip.moves)]

    def _grip(self, grip: Grip, page: Page) -> Json:
        on_page = grip.on(page) | {"axes": self._axes(grip), "carries": grip.carries, "turns": grip.knob is not None}
        on_page["up"] = grip.up
        if grip.measures:
            (start, says), mm = grip.measures, [page.width / page.view.scale, page.height / page.view.scale]
            clicked = page.as_fractions(self.grips[grip.name].at)
            on_page["measures"] = {"start": page.as_fractions(start), "clicked": clicked, "mm": mm, "says": says}
        return on_page

    def _rows(self, state: State) -> list[Row]:
        """Return the rows to show, without the controls that are not recorded and without any heading that is left
        alone.
        """
        kept: list[Row] = []
        for row in self.activity.controls(state):
            if isinstance(row, Tabs):  # so few are left that they need no tabs
                for title, page in zip(row.titles, row.pages, strict=True):
                    kept += [Text("heading", title, bold=True), *filter(self._is_shown, page)]
            elif self._is_shown(row):
                kept.append(row)
        with_the_next = zip(kept, [*kept[1:], None], strict=False)
        return [row for row, after in with_the_next if not isinstance(row, Text) or isinstance(after, Slider | Choice)]

    def _is_shown(self, control: Control) -> bool:
        if isinstance(control, Slider | Choice):
            return control.name in self.names
        return not (isinstance(control, Button) and control.does == "save")

    def _still(self, settings: dict[str, Setting]) -> Still:
        state = self.first
        for name, setting in settings.items():
            state = self._set(state, name, setting)
        frame = self.activity.frame(state)
        caption = frame.still_caption or frame.caption
        if "edition" in self.names:  # Paper has no switch to show which edition it is.
            caption = said_by_edition(frame.panel.edition, caption)
        return Still(paint.to_svg(frame.page), caption)


def _with_only(played: Sequence[Grip], frame: Frame) -> Frame:
    """Remove the knobs that do nothing in the export from a frame's drawing."""
    idle = {grip.name for grip in frame.grips if grip.knob is not None} - {grip.name for grip in played}
    shapes = [each for each in frame.page.shapes if each.part not in idle]
    return frame._replace(page=frame.page._replace(shapes=shapes))


def record_all(plans: list[tuple[str, str, str]], path: str) -> None:
    """Write the recording of each of our widgets by its id, given what the author asked of it and its place.

    A place recurs in each edition of a lesson. If its recording serves every edition, that is made only once.
    """
    recordings: dict[str, object] = {}
    by_place: dict[str, Recording] = {}
    plan_of: dict[object, str] = {}  # for each activity, and so for any that follows it
    for model_id, asked, place in plans:
        if live := Live.on_show.get(model_id):
            plan = plan_of.setdefault(live.activity.leader or live.activity, asked)
            with speaking(live.lang):
                try:
                    recordings[model_id] = recording = by_place.get(place) or record(*live.stored(), plan)
                    by_place |= {place: recording} if recording.serves_every_edition else {}
                except InputError as error:
                    recordings[model_id] = str(error)
    Path(path).write_text(json.dumps(recordings, separators=(",", ":")), "ascii")
