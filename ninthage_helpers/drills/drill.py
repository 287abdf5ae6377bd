"""A drill: its topics, a question on a picture, a button for each option, and a running score."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple

from ..activity import Activity, Event, Frame, Grip, Moved, Pointed, Pressed
from ..controls import Button, Row, Text, edition_switch
from ..drawing import chart_page, framing, scene_page
from ..i18n import N_, _
from ..rules import EDITIONS, Point, is_settled
from ..scenes import Scene, TurnChart
from ..words.units import BY_COLOUR
from .arcs import where_located, which_arc
from .editions import which_edition
from .question import Draft, DrillQuestion, Option, balanced
from .rulings import can_it_charge, can_it_see, how_many_touch, is_it_legal, what_cover
from .turns import what_next
from .units import how_many_full, inside_or_beside, off_the_footprint, which_centre

# This yields a topic's questions without end, for one edition.
Asking = Callable[[Random, int], Iterator[DrillQuestion]]


class Topic(NamedTuple):
    ask: Asking
    title: str  # This is the title of the topic's lesson.
    lesson: str  # the stem of that lesson's file


def _balanced(draft: Callable[[Random, int], Draft | None], options: int, drafts: int) -> Asking:
    return partial(balanced, draft=draft, options=options, drafts=drafts)


TOPICS = {
    "ranks": Topic(how_many_full, N_("01 · Units"), "01_units"),
    "units": Topic(inside_or_beside, N_("01 · Units"), "01_units"),
    "footprint": Topic(_balanced(off_the_footprint, 3, 20), N_("02 · Footprint"), "02_footprint"),
    "centre": Topic(_balanced(which_centre, 3, 30), N_("03 · Centre"), "03_centre"),
    "arcs": Topic(_balanced(which_arc, 2, 12), N_("04 · Arcs"), "04_arcs"),
    "turns": Topic(what_next, N_("05 · Turns"), "05_turns"),
    "located": Topic(_balanced(where_located, 2, 8), N_("06 · Front or flank?"), "06_front_or_flank"),
    "moves": Topic(_balanced(is_it_legal, 2, 4), N_("09 · Moving"), "09_moving"),
    "sight": Topic(_balanced(can_it_see, 2, 6), N_("10 · Line of sight"), "10_line_of_sight"),
    "contact": Topic(_balanced(how_many_touch, 3, 8), N_("11 · Base contact"), "11_base_contact"),
    "editions": Topic(which_edition, N_("13 · Playing the 3rd edition"), "13_third_edition"),
    "cover": Topic(_balanced(what_cover, 3, 8), N_("14 · Terrain and cover"), "14_terrain_and_cover"),
    "charges": Topic(_balanced(can_it_charge, 3, 9), N_("15 · Charging"), "15_charging"),
}
ALIKE_IN_ALL_EDITIONS = ("ranks", "units", "footprint", "centre", "arcs")
TESTS = {  # the topics of each test's questions
    "test_1": ("ranks", "units", "footprint", "centre", *("arcs", "turns", "located") * 2),
    # The first test of released lessons has no question on ranks. Those lessons still ask for it.
    "test": ("units", "footprint", "centre", "arcs", "turns", "located", "centre", "arcs", "turns", "located"),
    "test_2": ("moves", "sight", "contact") * 3 + ("sight",),
    "test_3": ("cover", "charges") * 5,
}


def questions(topic: str, seed: int, edition: int, shuffles: bool = False) -> Iterator[DrillQuestion]:
    """Yield the questions of a topic or a test without end, and never the same one twice running.

    A test takes its topics in the order of the lessons or, if it `shuffles`, in a new order for each paper.
    """
    topics, last = TESTS.get(topic, (topic,)), None
    paper = f"{seed} {edition}" if topic in TESTS and edition > 1 else seed  # Each edition has a test of its own.
    sources = {each: TOPICS[each].ask(Random(f"{topic} {each} {paper}"), edition) for each in topics}
    order = Random(paper)
    while True:
        for each in order.sample(topics, len(topics)) if shuffles else topics:
            question = next(candidate for candidate in sources[each] if candidate.gist != last)
            yield question
            last = question.gist


MOST_OPTIONS = 4


@dataclass(frozen=True)
class Progress:
    """This is the state of a drill."""

    number: int = 0  # This is the question's place in the drill's endless list.
    chosen: int | None = None  # This is the index of the option that was chosen.
    right: int = 0
    answered: int = 0
    missed: frozenset[str] = frozenset()  # These are the topics with a wrong answer.
    edition: int = 1
    # The progress in other editions waits here, so that the switch wipes no score.
    set_aside: tuple["Progress", ...] = ()


class Drill(Activity[Progress]):
    def __init__(self, topic: str, seed: int, edition: int, shuffles: bool = False) -> None:
        self.first, self.topic, self.seed = Progress(edition=edition), topic, seed
        self.length = len(TESTS.get(topic, ()))  # A test has so many questions.
        self.editions = [edition] if topic == "editions" or is_settled() else list(EDITIONS)
        self._coming = {each: questions(topic, seed, each, shuffles) for each in self.editions}
        self._made: dict[int, list[DrillQuestion]] = {each: [] for each in self.editions}

    def question(self, state: Progress) -> DrillQuestion:
        edition = self.first.edition if self.topic in ALIKE_IN_ALL_EDITIONS else state.edition
        made = self._made[edition]
        while len(made) <= state.number:
            made.append(next(self._coming[edition]))
        return made[state.number]

    def update(self, state: Progress, event: Event) -> Progress:
        match event:
            case Pressed(Button(does="next")):
                return self._next(state)
            case Pressed(Button(does="answer", value=index)):
                return self._choose(int(index), state)
            case Moved("edition", edition):
                return _in_edition(state, int(edition))
            case Pointed(grip):
                chosen: Progress = grip.act(state, event)
                return chosen
        return state

    def _next(self, state: Progress) -> Progress:
        return replace(state, number=state.number + 1, chosen=None)

    def _choose(self, index: int, state: Progress, _event: Event | None = None) -> Progress:
        question = self.question(state)
        if state.chosen is not None or index >= len(question.options):  # a double click counts once
            return state
        state = replace(state, chosen=index, answered=state.answered + 1)
        if question.options[index].is_right:
            return replace(state, right=state.right + 1)
        return replace(state, missed=state.missed | {question.topic})

    def frame(self, state: Progress) -> Frame:
        question = self.question(state)
        chosen = None if state.chosen is None else question.options[state.chosen]
        panel = chosen.panel if chosen else question.panel
        if isinstance(panel, TurnChart):
            page = chart_page(panel)
        else:
            assert question.frame
            page = scene_page(_with_colours_named(panel), framing(question.frame))
        frame = Frame(panel, page, "", still_caption=question.on_paper, answer=question.answer.on_paper)
        if chosen is None:
            return frame._replace(grips=tuple(self._points(question)))
        verdict = _("Right!") if chosen.is_right else _("Not quite.")
        return frame._replace(caption=f"{verdict} {chosen.why}", tone="right" if chosen.is_right else "wrong")

    def _points(self, question: DrillQuestion) -> Iterator[Grip]:
        """Make a grip for each numbered point, so that a click on it gives that answer."""
        for n, (note, option) in enumerate(zip(question.panel.notes, question.options, strict=False)):
            if isinstance(note.at, Point):
                chosen = partial(self._choose, n)
                yield Grip(f"point_{n + 1}", "click", option.text, note.at, (16, 16), chosen, presses=f"option_{n + 1}")

    def controls(self, state: Progress) -> list[Row]:
        return [*self._rows(state), *([edition_switch(state.edition)] if len(self.editions) > 1 else [])]

    def _rows(self, state: Progress) -> list[Row]:
        question = self.question(state)
        options = [_option_button(question.options, n, state.chosen) for n in range(MOST_OPTIONS)]
        tally = _("Right answers: {right} of {answered}", right=state.right, answered=state.answered)
        return [Text("prompt", question.text, bold=True), *options, self._next_button(state), Text("tally", tally)]

    def _next_button(self, state: Progress) -> Button:
        return Button("next", _("Next question →"), "next", tone="" if state.chosen is None else "primary", once=True)


class MixedTest(Drill):
    """A test asks ten questions on several topics, and then names the lessons to go back to."""

    def _next(self, state: Progress) -> Progress:
        if state.chosen is None:  # no question may be passed over
            return state
        if state.answered == self.length:
            return Progress(state.number + 1, edition=state.edition, set_aside=state.set_aside)
        return super()._next(state)

    def _next_button(self, state: Progress) -> Button:
        """Disable the button until an answer is given, and at the end, where one more tap would wipe the result."""
        button, waits = super()._next_button(state), state.chosen is None or state.answered == self.length
        return replace(button, disabled=True, tone="") if waits else button

    def _rows(self, state: Progress) -> list[Row]:
        lessons: tuple[tuple[str, str], ...] = ()
        if state.answered < self.length:
            number = state.answered + 1 if state.chosen is None else state.answered
            text = _("Question {n} of {all}", n=number, all=self.length)
        elif state.missed:
            text = _("Revisit: {lessons}", lessons="")
            missed = ((_(topic.title), topic.lesson) for name, topic in TOPICS.items() if name in state.missed)
            lessons = tuple(dict.fromkeys(missed))
        else:
            text = _("No lesson needs revisiting. Well done!")
        is_over = state.answered == self.length
        again = Button("again", _("Take a new test"), "next", disabled=not is_over, once=True, hidden=not is_over)
        return [*super()._rows(state), Text("progress", text, bold=True, lessons=lessons), again]


def _with_colours_named(scene: Scene) -> Scene:
    """Write its colour beside each of several units. Questions call them so, and paper may be grey."""
    real = scene.real_pieces
    names = {index: _(BY_COLOUR[colour]) for index in real if (colour := scene.colour_of(index)) in BY_COLOUR}
    named = scene.with_pieces(lambda index, piece: replace(piece, names=piece.name or names.get(index, "")))
    return named.with_the_rulings_of(scene) if len(real) > 1 else scene


def drill_on(topic: str, seed: int, edition: int, shuffles: bool = False) -> Drill:
    return (MixedTest if topic in TESTS else Drill)(topic, seed, edition, shuffles)


def _in_edition(state: Progress, edition: int) -> Progress:
    known = {each.edition: each for each in (*state.set_aside, replace(state, set_aside=()))}
    return replace(known.pop(edition, Progress(edition=edition)), set_aside=tuple(known.values()))


def _option_button(options: tuple[Option, ...], index: int, chosen: int | None) -> Button:
    button = Button(f"option_{index + 1}", "", "answer", index, disabled=chosen is not None)
    if index >= len(options):
        return replace(button, disabled=True, hidden=True)
    option = options[index]
    if chosen is not None and option.is_right:
        return replace(button, title=f"✓ {option.text}", tone="success")
    if index == chosen:
        return replace(button, title=f"✗ {option.text}", tone="danger")
    return replace(button, title=option.text)
