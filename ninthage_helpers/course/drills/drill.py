"""A drill: a question on a picture, a button for each option, and a running score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from ...drawing.live_page import chart_page, scene_page
from ...drawing.views import framing
from ...figures.scene import TurnChart
from ...i18n import _
from ...rules.editions import EDITIONS
from ...rules.geometry import Point
from ..activity import Activity, Event, Frame, Grip, Moved, Pointed, Pressed
from ..controls import Button, Row, Text, edition_switch
from .question import Option, Question
from .topics import ALIKE_IN_ALL_EDITIONS, TESTS, TOPICS, questions

MOST_OPTIONS = 4


@dataclass(frozen=True)
class Progress:
    """A drill's state."""

    number: int = 0  # of the question, in the drill's endless list
    chosen: int | None = None  # the option
    right: int = 0
    answered: int = 0
    missed: frozenset[str] = frozenset()  # topics
    edition: int = 1
    set_aside: tuple["Progress", ...] = ()  # in other editions, so that the switch wipes no score


class Drill(Activity[Progress]):
    def __init__(self, topic: str, seed: int, edition: int) -> None:
        self.first, self.topic = Progress(edition=edition), topic
        self.editions = [edition] if topic == "editions" else list(EDITIONS)
        self._coming = {each: questions(topic, seed, each) for each in self.editions}
        self._made: dict[int, list[Question]] = {each: [] for each in self.editions}

    def question(self, state: Progress) -> Question:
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
            page = scene_page(panel, framing(question.frame))
        if chosen is None:
            return Frame(panel, page, "", grips=tuple(self._points(question)))
        if chosen.is_right:
            return Frame(panel, page, _("Right!") + " " + chosen.why, "right")
        return Frame(panel, page, _("Not quite.") + " " + chosen.why, "wrong")

    def _points(self, question: Question) -> Iterator[Grip]:
        """Numbered points can be clicked too."""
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

    def still(self, state: Progress) -> str:
        question = self.question(state)
        return "\n".join([question.text, *(f"○ {option.text}" for option in question.options)])

    def answer(self, state: Progress) -> str:
        right = self.question(state).answer
        return right.why if right.text.isdigit() else f"{right.text}. {right.why}"


class MixedTest(Drill):
    """Ten questions over the whole course, and then the lessons to go back to."""

    def __init__(self, topic: str, seed: int, edition: int) -> None:
        super().__init__(topic, seed, edition)
        self.length = len(TESTS[topic])

    def _next(self, state: Progress) -> Progress:
        if state.chosen is None:  # no question may be passed over
            return state
        if state.answered == self.length:
            return Progress(state.number + 1, edition=state.edition, set_aside=state.set_aside)
        return super()._next(state)

    def _next_button(self, state: Progress) -> Button:
        """At the end it does nothing, so that one more tap does not wipe the result."""
        button = super()._next_button(state)
        return (
            replace(button, disabled=True, tone="") if state.chosen is None or state.answered == self.length else button
        )

    def _rows(self, state: Progress) -> list[Row]:
        lessons: tuple[tuple[str, str], ...] = ()
        if state.answered < self.length:
            number = state.answered + 1 if state.chosen is None else state.answered
            text = _("Question {n} of {all}", n=number, all=self.length)
        elif state.missed:
            text = _("Revisit: {lessons}", lessons="")
            lessons = tuple((_(topic.title), topic.lesson) for name, topic in TOPICS.items() if name in state.missed)
        else:
            text = _("No lesson needs revisiting. Well done!")
        is_over = state.answered == self.length
        again = Button("again", _("Take a new test") if is_over else "", "next", disabled=not is_over, once=True)
        return [*super()._rows(state), Text("progress", text, bold=True, lessons=lessons), again]


def drill_on(topic: str, seed: int, edition: int) -> Drill:
    return MixedTest(topic, seed, edition) if topic in TESTS else Drill(topic, seed, edition)


def _in_edition(state: Progress, edition: int) -> Progress:
    known = {each.edition: each for each in (*state.set_aside, replace(state, set_aside=()))}
    return replace(known.pop(edition, Progress(edition=edition)), set_aside=tuple(known.values()))


def _option_button(options: tuple[Option, ...], index: int, chosen: int | None) -> Button:
    button = Button(f"option_{index + 1}", "", "answer", index, disabled=chosen is not None)
    if index >= len(options):
        return replace(button, disabled=True)
    option = options[index]
    if chosen is not None and option.is_right:
        return replace(button, title=f"✓ {option.text}", tone="success")
    if index == chosen:
        return replace(button, title=f"✗ {option.text}", tone="danger")
    return replace(button, title=option.text)
