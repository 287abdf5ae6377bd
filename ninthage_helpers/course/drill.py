"""A drill: a question on a picture, a button for each option, and a running score."""

from dataclasses import dataclass, replace

from ..drawing.steady import chart_page, scene_page
from ..drawing.views import framing
from ..figures.scene import TurnChart
from ..i18n import _
from ..rules.geometry import Point
from .activity import Activity, Event, Frame, Grip, Pointed, Pressed
from .controls import Button, Row, Text
from .questions import TESTS, TOPICS, Option, Question, questions

MOST_OPTIONS = 4


@dataclass(frozen=True)
class Progress:
    """A drill's state."""

    number: int = 0  # of the question, in the drill's endless list
    chosen: int | None = None  # the option
    right: int = 0
    answered: int = 0
    missed: frozenset[str] = frozenset()  # topics


class Drill(Activity[Progress]):
    def __init__(self, topic: str, seed: int, edition: int) -> None:
        self.first, self.topic = Progress(), topic
        self._coming = questions(topic, seed, edition)
        self._made: list[Question] = []

    def question(self, state: Progress) -> Question:
        while len(self._made) <= state.number:
            self._made.append(next(self._coming))
        return self._made[state.number]

    def update(self, state: Progress, event: Event) -> Progress:
        match event:
            case Pressed("next"):
                return self._next(state)
            case Pressed(name) | Pointed(name):
                return self._choose(state, int(name.rpartition("_")[2]) - 1)
        return state

    def _next(self, state: Progress) -> Progress:
        return replace(state, number=state.number + 1, chosen=None)

    def _choose(self, state: Progress, index: int) -> Progress:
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
            grips = [  # numbered points can be clicked too
                Grip(f"point_{n + 1}", "click", question.options[n].text, note.at, (16, 16))
                for n, note in enumerate(panel.notes)
                if isinstance(note.at, Point)
            ]
            return Frame(panel, page, "", grips=tuple(grips))
        if chosen.is_right:
            return Frame(panel, page, _("Right!") + " " + chosen.why, "right")
        return Frame(panel, page, _("Not quite.") + " " + chosen.why, "wrong")

    def controls(self, state: Progress) -> list[Row]:
        question = self.question(state)
        options = [_option_button(question.options, n, state.chosen) for n in range(MOST_OPTIONS)]
        tally = _("Right answers: {right} of {answered}", right=state.right, answered=state.answered)
        return [Text("prompt", question.text, bold=True), *options, self._next_button(state), Text("tally", tally)]

    def _next_button(self, state: Progress) -> Button:
        return Button("next", _("Next question →"), tone="" if state.chosen is None else "primary", once=True)

    def still(self, state: Progress) -> str:
        question = self.question(state)
        return "\n".join([question.text, *(f"○ {option.text}" for option in question.options)])

    def answer(self, state: Progress) -> str:
        right = self.question(state).answer
        return f"{right.text}. {right.why}"


class MixedTest(Drill):
    """Ten questions over the whole course, and then the lessons to go back to."""

    def __init__(self, topic: str, seed: int, edition: int) -> None:
        super().__init__(topic, seed, edition)
        self.length = len(TESTS[topic])

    def _next(self, state: Progress) -> Progress:
        if state.chosen is None:  # no question may be passed over
            return state
        if state.answered == self.length:
            return Progress(state.number + 1)
        return super()._next(state)

    def _next_button(self, state: Progress) -> Button:
        button = replace(super()._next_button(state), disabled=state.chosen is None)
        return replace(button, title=_("Take a new test")) if state.answered == self.length else button

    def controls(self, state: Progress) -> list[Row]:
        lessons: tuple[tuple[str, str], ...] = ()
        if state.answered < self.length:
            number = state.answered + 1 if state.chosen is None else state.answered
            text = _("Question {n} of {all}", n=number, all=self.length)
        elif state.missed:
            text = _("Revisit: {lessons}", lessons="")
            lessons = tuple((_(topic.title), topic.lesson) for name, topic in TOPICS.items() if name in state.missed)
        else:
            text = _("No lesson needs revisiting. Well done!")
        return [*super().controls(state), Text("progress", text, bold=True, lessons=lessons)]


def drill_on(topic: str, seed: int, edition: int) -> Drill:
    return MixedTest(topic, seed, edition) if topic in TESTS else Drill(topic, seed, edition)


def _option_button(options: tuple[Option, ...], index: int, chosen: int | None) -> Button:
    name = f"option_{index + 1}"
    if index >= len(options):
        return Button(name, "", disabled=True)
    option = options[index]
    if chosen is None:
        return Button(name, option.text)
    if option.is_right:
        return Button(name, f"✓ {option.text}", disabled=True, tone="success")
    if index == chosen:
        return Button(name, f"✗ {option.text}", disabled=True, tone="danger")
    return Button(name, option.text, disabled=True)
