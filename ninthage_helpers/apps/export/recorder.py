"""Recording an explorer or a drill for the export: the frame of each planned state, and of each question."""

import json
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Generic, NamedTuple

from ...activity import (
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
    decimal_sign,
    each_control,
    play_words,
)
from ...drawing import paint
from ...drawing.live_page import HEIGHT, WIDTH
from ...drawing.shapes import Page
from ...drills.drill import ALIKE_IN_ALL_EDITIONS, TESTS, TOPICS, Drill, MixedTest, Progress
from ...errors import InputError
from ...i18n import _, speaking
from ...rules.geometry import Point
from ...widgets.live import Live
from ...words.names import edition_names
from .record_plan import Plan, Setting, plan_from

# So many questions of a drill and of a test are recorded in each edition, and so many of a drill are printed.
QUESTIONS, TEST_QUESTIONS, PRINTED_QUESTIONS = 24, 30, 4
SHUFFLED = ("arcs", "turns", "located")  # The options of the other topics have an order of their own.
# The first two formats of a browser's progress hold only the options that were chosen. These are the right options of
# their questions, by which a half-done test keeps its score: in the first format, and then in each edition.
RELEASED_ANSWERS = {
    "test_1": (
        "0110000010100101011012103000010110000010100101012001103000301001110120",
        "010000100111111002011120213022",
        "210011000011031131021200001121",
        "110202001100210211020311030110",
    ),
    "test_2": (
        "0010000021111101000011210101110020010111102101000100200111110020011001",
        "002001001111210100001101201011",
        "012000111010100201001011010211",
        "011002110010101100200120101101",
    ),
    "test_3": (
        "2111002000021000111122020121022111000020020010112122110002021110110201",
        "012100101012002021010222112212",
        "200111020011110020022011221222",
        "110102101220000102222011102122",
    ),
}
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
    serves_every_edition: bool = False
    thinned: Sequence[str] = ()


class Reel:
    """A reel holds recorded frames.

    They share most of their elements, sentences and controls, so each is stored once.
    """

    def __init__(self) -> None:
        self.frames: list[Json] = []
        self._shared: dict[str, int] = {}

    def add(self, frame: Frame, grips: Sequence[Json], rows: Sequence[Row]) -> Json:
        recorded: Json = {
            "svg": [self.index(part) for part in paint.to_svg(frame.page, in_parts=True).split(BETWEEN_ELEMENTS)],
            "caption": self.index(frame.caption),
            "tone": frame.tone,
            "grips": self.index(json.dumps(grips)),
            "controls": [self.index(json.dumps(_as_json(row))) for row in rows],
        }
        self.frames.append(recorded)
        return recorded

    def as_json(self) -> Json:
        return {"shared": list(self._shared), "frames": self.frames}

    def index(self, text: str) -> int:
        return self._shared.setdefault(text, len(self._shared))


def record(activity: Activity[State], first: State, plan: str) -> Recording:
    if isinstance(activity, Drill):
        return _record_drill(activity)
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
        axes = [
            {"name": name, "values": [None if isinstance(s, Point) else s for s in settings]}
            for name, settings in self.plan.axes
        ]
        snapped = _("This page has only some values, so it shows {value}.", value="{value}")
        carried = _("Let go near a dot, and the words will come back.")
        words = {"play": play_words(), "snapped": snapped, "carried": carried, "decimal": decimal_sign()}
        whole = reel.as_json() | {"axes": axes, "grid": grid, "first": self._first_place(), "words": words}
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
        if setting is None:
            return state
        return self.activity.update(
            state, Pointed(self.grips[name], setting, self.view) if isinstance(setting, Point) else Moved(name, setting)
        )

    def _value(self, state: State, name: str) -> Setting:
        controls = each_control(self.leader.controls(state))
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
        caption = self.activity.still_caption(state) or frame.caption
        if "edition" in self.names:  # Paper has no switch to show which edition it is.
            caption = _("{edition} edition: {ruling}", edition=edition_names()[frame.panel.edition], ruling=caption)
        return Still(paint.to_svg(frame.page), caption)


def _with_only(played: Sequence[Grip], frame: Frame) -> Frame:
    """Remove the knobs that do nothing in the export from a frame's drawing."""
    idle = {grip.name for grip in frame.grips if grip.knob is not None} - {grip.name for grip in played}
    return frame._replace(
        page=frame.page._replace(shapes=[each for each in frame.page.shapes if each.part not in idle])
    )


def _record_drill(drill: Drill) -> Recording:
    reel, asked, stills, gists = Reel(), list[Json](), [], dict[object, int]()
    for edition in drill.editions:
        for state in _evened(drill, edition):
            question, first = drill.question(state), len(reel.frames)
            for each in [state, *(replace(state, chosen=chosen) for chosen in range(len(question.options)))]:
                frame = drill.frame(each)
                reel.add(frame, [grip.on(frame.page) for grip in frame.grips], drill.controls(each))
            right, gist = question.options.index(question.answer), gists.setdefault(question.gist, len(asked))
            asked.append({"topic": question.topic, "edition": edition, "frame": first, "right": right, "gist": gist})
            asked[-1] |= {"options": len(question.options), "shuffles": question.topic in SHUFFLED}
    for state in _printed(drill):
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
    whole = reel.as_json() | {"questions": asked, "edition": drill.first.edition, "test": test, "words": words}
    whole["released"] = RELEASED_ANSWERS.get("test_1" if drill.topic == "test" else drill.topic)
    return Recording(whole, stills, serves_every_edition=drill.topic in (*ALIKE_IN_ALL_EDITIONS, "editions"))


def _printed(drill: Drill) -> Iterator[Progress]:
    """Pick the questions for paper, each from the next few of its topic, so that no option is a good guess."""
    length = len(TESTS[drill.topic]) if drill.topic in TESTS else PRINTED_QUESTIONS
    used = Counter[int]()

    def place(state: Progress) -> int:
        return drill.question(state).options.index(drill.question(state).answer)

    for number in range(length):
        candidates = [replace(drill.first, number=number + paper * length) for paper in range(3)]
        chosen = min(candidates, key=lambda state: used[place(state)])
        used[place(chosen)] += 1
        yield chosen


def _evened(drill: Drill, edition: int) -> Iterator[Progress]:
    """Pick the questions to record, so that in each topic each button is the right one equally often."""
    topics, total = TESTS.get(drill.topic, (drill.topic,)), TEST_QUESTIONS if drill.topic in TESTS else QUESTIONS
    wanted = Counter(islice(cycle(topics), total))
    lacking, taken = wanted.copy(), Counter[tuple[str, int]]()  # `taken` counts by topic and right button
    for state in (Progress(number, edition=edition) for number in range(10 * total)):
        question = drill.question(state)
        topic, right = question.topic, question.options.index(question.answer)
        if lacking[topic] and taken[topic, right] < wanted[topic] / len(question.options):
            lacking[topic] -= 1
            taken[topic, right] += 1
            yield state
        if not lacking.total():
            return


def _as_json(row: Row) -> Json:
    """Describe a control for panel.js, which hides a button that has no title."""
    described = {"kind": type(row).__name__, **vars(row)}
    if described.pop("hidden", False):
        described["title"] = ""
    return described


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
