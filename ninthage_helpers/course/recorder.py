"""Recording an explorer or a drill for the export: choosing its states, and keeping the frame of each."""

import json
import math
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Generic, NamedTuple

import numpy as np

from ..drawing import paint
from ..drawing.live_page import FIELD, HEIGHT, WIDTH
from ..drawing.shapes import Page
from ..errors import InputError
from ..i18n import _
from ..keywords import one_of
from ..rules.bases import Base
from ..rules.geometry import Point
from .activity import (
    Activity,
    Button,
    Choice,
    Control,
    Event,
    Frame,
    Grip,
    Moved,
    Play,
    Pointed,
    Pressed,
    Row,
    Slider,
    State,
    Tabs,
    Text,
    Value,
    each_control,
    play_words,
)
from .drills.drill import TESTS, TOPICS, Drill, MixedTest, Progress

MOST_STATES, USUAL_STATES = 25_000, 1000
PITCH, MARGIN = 52, 16  # pt: the most between two places of a dragged thing, and the least between it and the edge

Setting = Value | Point | None  # None leaves a grip's thing where it starts


class Axis(NamedTuple):
    """An axis is a control, or a grip that no slider stands for, with the settings at which it is recorded."""

    name: str
    settings: tuple[Setting, ...]


class Plan(NamedTuple):
    axes: tuple[Axis, ...]  # every combination of them is recorded, set in this order
    stills: tuple[tuple[tuple[str, Setting], ...], ...] = ()  # the key states, for print
    has_more: bool = False  # the live course can do more than this
    left_out: tuple[str, ...] = ()  # the controls that did not fit, where the author made no choice


def plan_from(text: str, controls: Sequence[Control], frame: Frame) -> Plan:
    """Read a lesson's `record` comment, such as "files 1..10; character none 40x40; edition; show files 4"."""
    movable = _movable(controls, frame)
    recorded: dict[str, tuple[Setting, ...]] = {}
    stills, has_more = [], False
    for clause in filter(None, (part.strip() for part in text.split(";"))):
        name, _space, rest = clause.partition(" ")
        if name == "more":
            has_more = True
        elif name == "show":
            chosen = (_axis(*pair.strip().partition(" ")[::2], movable, frame) for pair in rest.split(","))
            stills.append(tuple((axis.name, axis.settings[0]) for axis in chosen))
        else:
            name, settings = _axis(name, rest, movable, frame)
            recorded[name] = (*recorded.get(name, ()), *settings)
    axes = [_with_first(Axis(name, settings), movable[name]) for name, settings in recorded.items()]
    if not axes:
        usual, left_out = _usual(movable, frame)
        return Plan(usual, tuple(stills), has_more, left_out)
    if (states := math.prod(len(axis.settings) for axis in axes)) > MOST_STATES:
        cause = _("That is too many states to record. Choose fewer controls, or coarser steps.")
        raise InputError(cause + " " + _("It makes {n}, and the limit is {most}.", n=states, most=MOST_STATES))
    return Plan(tuple(axes), tuple(stills), has_more)


def _movable(controls: Sequence[Control], frame: Frame) -> dict[str, Slider | Choice | Grip]:
    found: dict[str, Slider | Choice | Grip] = {
        each.name: each for each in controls if isinstance(each, Slider | Choice)
    }
    return found | {grip.name: grip for grip in frame.grips if grip.kind != "click"}


def _axis(name: str, spelt: str, movable: dict[str, Slider | Choice | Grip], frame: Frame) -> Axis:
    control = movable[one_of(name, movable)]
    if isinstance(control, Grip) and not spelt:
        return Axis(control.name, _all_over(control, frame))
    if isinstance(control, Grip):
        across, _by, down = spelt.partition(" by ")
        return Axis(control.name, tuple(Point(x, y) for x, y in product(_numbers(across), _numbers(down))))
    if isinstance(control, Slider):
        return Axis(control.name, tuple(_numbers(spelt) if spelt else range(control.least, control.most + 1)))
    values = {str(value): value for _title, value in control.options}
    asked = [word if word in values else Base.parse(word).spelling for word in spelt.split()] or values
    return Axis(control.name, tuple(values[word if word in values else one_of(word, values)] for word in asked))


def _numbers(spelt: str) -> Iterator[float]:
    for word in spelt.split() or ["?"]:
        found = re.fullmatch(r"(-?\d{1,5})(?:\.\.(-?\d{1,5})(?:/([1-9]\d*|0\.5))?)?", word)
        if not found or int(found[2] or found[1]) < int(found[1]):
            cause = _("“{word}” is no range. Write whole numbers, as 5, 1..10 or 0..345/15.", word=word)
            raise InputError(cause + (" " + _("Put a semicolon between two controls.") if "," in word else ""))
        halves = range(2 * int(found[1]), 2 * int(found[2] or found[1]) + 1, int(2 * float(found[3] or 1)))
        yield from (each / 2 if each % 2 else each // 2 for each in halves)


def _with_first(axis: Axis, control: Slider | Choice | Grip) -> Axis:
    """Add the explorer's first setting to an axis.

    For a guess, keep one click, since the page measures any other itself.
    """
    if isinstance(control, Grip):
        return axis._replace(settings=(None, *([control.at] if control.measures else dict.fromkeys(axis.settings))))
    wanted = {control.value, *axis.settings}
    if isinstance(control, Choice):
        return axis._replace(settings=tuple(value for _title, value in control.options if value in wanted))
    return axis._replace(settings=tuple(sorted(each for each in wanted if isinstance(each, int | float))))


def _usual(movable: dict[str, Slider | Choice | Grip], frame: Frame) -> tuple[tuple[Axis, ...], tuple[str, ...]]:
    """Plan every control, thinned until the states are few enough. Also return the names of any that were left out.

    The places of a dragged thing are never thinned, since it would then leap. The enemy is the last to be left out.
    """
    every = [name for name, each in movable.items() if not (isinstance(each, Grip) and each.moves)]
    wanted = sorted(every, key=lambda name: (name != "enemy", isinstance(movable[name], Grip)))
    while True:
        for most in (120, 60, 36, 24, 16, 12, 9, 7, 5, 4, 3):
            kept = (name for name in every if name in wanted)
            axes = tuple(_with_first(Axis(name, _spread(movable[name], most, frame)), movable[name]) for name in kept)
            if math.prod(len(axis.settings) for axis in axes) <= USUAL_STATES:
                return axes, tuple(name for name in every if name not in wanted)
        wanted.pop()


def _spread(control: Slider | Choice | Grip, most: int, frame: Frame) -> tuple[Setting, ...]:
    if isinstance(control, Grip):
        return _all_over(control, frame)
    if isinstance(control, Choice):
        return tuple(value for _title, value in control.options[:most])
    least, greatest, now = control.least, control.most, round(control.value)
    if control.is_circular:  # in equal steps all the way round
        return tuple(range(0, 360, next(step for step in (3, 15, 30, 45, 90, 120) if step * most >= 360)))
    if greatest - least > 360:  # a position: keep to what the first picture shows
        least, greatest = now - 150, now + 150
    if greatest - least < 20 and greatest - least >= most:  # a count: its neighbours matter more than its ends
        least = max(least, min(now - most // 2, greatest - most + 1))
        greatest = least + most - 1
    return tuple(range(least, greatest + 1, math.ceil((greatest - least + 1) / most)))


def _all_over(grip: Grip, frame: Frame) -> tuple[Point, ...]:
    """List places a finger apart, wherever the dragged thing fits in the picture."""
    lines = []
    for middle, whole, size in zip(FIELD.middle, (FIELD.width, FIELD.height), grip.size, strict=True):
        reach = max((whole - size) / 2 - MARGIN, 0)
        lines.append(np.linspace(middle - reach, middle + reach, 1 + math.ceil(2 * reach / PITCH)))
    return tuple(Point(*frame.page.view.to_table(at).round().tolist()) for at in product(*lines))


# So many questions are recorded in a drill's own edition and in each other one, and so many are printed.
QUESTIONS, OTHER_QUESTIONS, PRINTED_QUESTIONS = 30, 20, 4
MOST_LINKED = 6000  # states, past which a click leads to no new one
BETWEEN_ELEMENTS = "\n <"  # matplotlib writes this between two elements of an SVG.

Json = dict[str, object]


class Still(NamedTuple):
    svg: str
    caption: str
    answer: str = ""


class Recording(NamedTuple):
    reel: Json | None  # what the player needs; None if there is nothing to move
    stills: list[Still]  # for print, and for a page with no script
    has_more: bool = False
    left_out: Sequence[str] = ()  # the names of controls that did not fit


class Reel:
    """A reel holds recorded frames.

    They share most of their elements, sentences and controls, so each is stored once.
    """

    def __init__(self) -> None:
        self.frames: list[Json] = []
        self._shared: dict[str, int] = {}

    def add(self, frame: Frame, grips: Sequence[Json], rows: Sequence[Row]) -> Json:
        recorded: Json = {
            "svg": [self._index(part) for part in paint.to_svg(frame.page, in_parts=True).split(BETWEEN_ELEMENTS)],
            "caption": self._index(frame.caption),
            "tone": frame.tone,
            "grips": self._index(json.dumps(grips)),
            "controls": [self._index(json.dumps(_as_json(row))) for row in rows],
        }
        self.frames.append(recorded)
        return recorded

    def as_json(self) -> Json:
        return {"shared": list(self._shared), "frames": self.frames}

    def _index(self, text: str) -> int:
        return self._shared.setdefault(text, len(self._shared))


def record(activity: Activity[State], first: State, plan: str) -> Recording:
    if isinstance(activity, Drill):
        return _record_drill(activity)
    if activity.is_free:
        return Recording(None, [Still(paint.to_svg((frame := activity.frame(first)).page), frame.caption)])
    chosen = plan_from(plan, list(each_control(activity.controls(first))), activity.frame(first))
    return Recorder(activity, first, chosen).recording()


class Recorder(Generic[State]):
    def __init__(self, activity: Activity[State], first: State, plan: Plan) -> None:
        self.activity, self.first, self.plan = activity, first, plan
        frame = activity.frame(first)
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
            recorded |= {"at": self.places[number], "links": links}
        axes = [
            {"name": name, "values": [None if isinstance(s, Point) else s for s in settings]}
            for name, settings in self.plan.axes
        ]
        snapped = _("This page has only some values, so it shows {value}.", value="{value}")
        words = {"play": play_words(), "snapped": snapped}
        whole = reel.as_json() | {"axes": axes, "grid": grid, "first": self._first_place(), "words": words}
        whole["aspect"] = HEIGHT / WIDTH
        stills = [self._still(dict(settings)) for settings in ((), *self.plan.stills)]
        return Recording(whole if len(self.states) > 1 else None, stills, self.plan.has_more, self.plan.left_out)

    def _combinations(self, state: State, place: tuple[int, ...]) -> Iterator[tuple[State, tuple[int, ...]]]:
        if len(place) == len(self.plan.axes):
            yield state, place
            return
        name, settings = self.plan.axes[len(place)]
        now = self._value(state, name)
        for index, setting in enumerate(settings):
            yield from self._combinations(state if setting == now else self._set(state, name, setting), (*place, index))

    def _set(self, state: State, name: str, setting: Setting) -> State:
        if setting is None:
            return state
        return self.activity.update(
            state, Pointed(self.grips[name], setting, self.view) if isinstance(setting, Point) else Moved(name, setting)
        )

    def _value(self, state: State, name: str) -> Setting:
        controls = each_control(self.activity.controls(state))
        return next((each.value for each in controls if each.name == name and isinstance(each, Slider | Choice)), None)

    def _first_place(self) -> list[int]:
        return [settings.index(self._value(self.first, name)) for name, settings in self.plan.axes]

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
            if after in self._numbers or len(self.states) < MOST_LINKED:
                links[name] = self._number(
                    after, place if after in self._numbers else self._nearest_place(after, place)
                )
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
                    kept += [Text(title, title, bold=True), *filter(self._is_shown, page)]
            elif self._is_shown(row):
                kept.append(row)
        following = [*kept[1:], None]
        return [
            row
            for row, after in zip(kept, following, strict=False)
            if not isinstance(row, Text) or isinstance(after, Slider | Choice)
        ]

    def _is_shown(self, control: Control) -> bool:
        if isinstance(control, Slider | Choice):
            return control.name in self.names
        return not (isinstance(control, Button) and control.does == "save")

    def _still(self, settings: dict[str, Setting]) -> Still:
        state = self.first
        for name, setting in settings.items():
            state = self._set(state, name, setting)
        frame = self.activity.frame(state)
        return Still(paint.to_svg(frame.page), self.activity.still_caption(state) or frame.caption)


def _with_only(played: Sequence[Grip], frame: Frame) -> Frame:
    """Remove the knobs that do nothing in the export from a frame's drawing."""
    idle = {grip.name for grip in frame.grips if grip.knob is not None} - {grip.name for grip in played}
    return frame._replace(
        page=frame.page._replace(shapes=[each for each in frame.page.shapes if each.part not in idle])
    )


def _record_drill(drill: Drill) -> Recording:
    reel, asked, stills, gists = Reel(), list[Json](), [], dict[object, int]()
    printed = drill.length if isinstance(drill, MixedTest) else PRINTED_QUESTIONS
    for edition in drill.editions:
        for number in range(QUESTIONS if edition == drill.first.edition else OTHER_QUESTIONS):
            state = Progress(number, edition=edition)
            question, first = drill.question(state), len(reel.frames)
            for each in [state, *(replace(state, chosen=chosen) for chosen in range(len(question.options)))]:
                frame = drill.frame(each)
                reel.add(frame, [grip.on(frame.page) for grip in frame.grips], drill.controls(each))
            right, gist = question.options.index(question.answer), gists.setdefault(question.gist, len(asked))
            asked.append({"topic": question.topic, "edition": edition, "frame": first, "right": right, "gist": gist})
    for state in (replace(drill.first, number=number) for number in range(printed)):
        stills.append(Still(paint.to_svg(drill.frame(state).page), drill.still_caption(state), drill.answer(state)))
    words = {
        "tally": _("Right answers: {right} of {answered}", right="{right}", answered="{answered}"),
        "progress": _("Question {n} of {all}", n="{n}", all="{all}"),
        "revisit": _("Revisit: {lessons}", lessons=""),
        "perfect": _("No lesson needs revisiting. Well done!"),
        "again": _("Take a new test"),
        "lessons": {name: [_(topic.title), topic.lesson] for name, topic in TOPICS.items()},
    }
    test = TESTS[drill.topic] if isinstance(drill, MixedTest) else None
    return Recording(
        reel.as_json() | {"questions": asked, "edition": drill.first.edition, "test": test, "words": words}, stills
    )


def _as_json(row: Row) -> Json:
    """Describe a control for panel.js, which hides a button that has no title."""
    described = {"kind": type(row).__name__, **vars(row)}
    if described.pop("hidden", False):
        described["title"] = ""
    return described
