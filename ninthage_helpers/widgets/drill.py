"""A drill: a question on a picture, a button for each option, and a running score."""

import html
from functools import partial
from itertools import zip_longest
from pathlib import Path
from random import Random
from typing import Any

import ipywidgets

from ..drawing.stage import Stage, timeline_page
from ..figures.figure import one_of
from ..figures.questions import LESSONS, TEST, TOPICS, Option, questions
from ..i18n import LanguageLike, _, speaking
from ..rules.editions import rules_of
from ..rules.geometry import Point
from .controls import follow
from .live import Frame, Grip, Live

MOST_OPTIONS = 4


class Drill(Live):
    def __init__(self, topic: str, seed: int, edition: int) -> None:
        super().__init__()
        self._questions, self._right, self._answered = questions(topic, seed, edition), 0, 0
        self._chosen: Option | None = None
        self._prompt, self._tally = (ipywidgets.HTML(_dom_classes=[f"ninthage-{name}"]) for name in ("prompt", "tally"))
        for n in range(MOST_OPTIONS):
            self._add(f"option_{n + 1}", ipywidgets.Button(), partial(self._choose, n))
        self._add("next", ipywidgets.Button(description=_("Next question →")), self._next)
        self._next(None)
        self._open(self._prompt, *self.controls.values(), self._tally)

    @property
    def score(self) -> tuple[int, int]:
        """Right answers, and answers given."""
        return self._right, self._answered

    def _next(self, _value: None) -> None:
        self._question = question = next(self._questions)
        self._chosen = None
        if not question.panel.turns:
            # One view for the question and its answer, a little off the middle: the middle would give the centre away.
            aside = Random(str(question.panel.notes)).uniform(-25, 25) if question.topic == "centre" else 0
            self._stage = Stage(question.answer.panel, Point(0, 0), also=question.panel, aside=aside)

    def _choose(self, n: int, _value: object) -> None:
        if self._chosen is None and n < len(self._question.options):  # a double click counts once
            self._chosen = self._question.options[n]
            self._right += self._chosen.is_right
            self._answered += 1

    def _frame(self) -> Frame:
        question, chosen = self._question, self._chosen
        panel = chosen.panel if chosen else question.panel
        page = timeline_page(panel) if panel.turns else self._stage.page(panel, hold=self._stage.first_view)
        if chosen is None:
            points = [(n, note.at) for n, note in enumerate(panel.notes) if note.at]  # these can be clicked too
            grips = [
                Grip(f"point_{n + 1}", "click", question.options[n].text, at, (16, 16), 0, partial(self._choose, n))
                for n, at in points
            ]
            return Frame(panel, page, "", grips=tuple(grips))
        verdict = _("Right!") if chosen.is_right else _("Not quite.")
        return Frame(panel, page, f"{verdict} {chosen.why}", "right" if chosen.is_right else "wrong")

    def _follow(self) -> None:
        self._prompt.value = html.escape(self._question.text)
        for n, option in zip_longest(range(1, MOST_OPTIONS + 1), self._question.options):
            self._show_option(self.controls[f"option_{n}"], option)
        self._tally.value = _("Right answers: {right} of {answered}", right=self._right, answered=self._answered)
        follow(self.controls["next"], button_style="primary" if self._chosen else "")

    def _show_option(self, button: Any, option: Option | None) -> None:
        mark, colour = "", ""
        if option and self._chosen and (option.is_right or option is self._chosen):
            mark, colour = ("✓ ", "success") if option.is_right else ("✗ ", "danger")
        button.layout.display = None if option else "none"
        with button.hold_sync():
            follow(button, description=mark + option.text if option else "", button_style=colour)
            follow(button, disabled=bool(self._chosen or not option))

    def _still(self) -> str:
        return "\n".join([self._question.text, *(f"○ {option.text}" for option in self._question.options)])

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs)
        answer = self._question.answer  # for the export, which folds it under the picture
        return data, {**metadata, "ninthage": {**metadata["ninthage"], "answer": f"{answer.text}. {answer.why}"}}


class MixedTest(Drill):
    """Ten questions over the whole course, and then the lessons to go back to."""

    def __init__(self, seed: int, edition: int) -> None:
        self._missed: set[str] = set()
        super().__init__("test", seed, edition)

    def _next(self, _value: None) -> None:
        if self._answered == len(TEST):
            self._right, self._answered, self._missed = 0, 0, set()
        if self._chosen or not self.children:  # no question may be passed over
            super()._next(None)

    def _follow(self) -> None:
        super()._follow()
        if self._chosen and not self._chosen.is_right:
            self._missed.add(self._question.topic)
        is_over = self._answered == len(TEST)
        title = _("Take a new test") if is_over else _("Next question →")
        follow(self.controls["next"], description=title, disabled=not self._chosen)
        if not is_over:
            state = _("Question {n} of {all}", n=self._answered + (not self._chosen), all=len(TEST))
        elif self._missed:
            links = "; ".join(_link(topic) for topic in LESSONS if topic in self._missed)
            self._tally.value += "<br><b>" + html.escape(_("Revisit: {lessons}", lessons="\0")).replace("\0", links)
            return
        else:
            state = _("No lesson needs revisiting. Well done!")
        self._tally.value += f"<br><b>{html.escape(state)}</b>"


def _link(topic: str) -> str:
    """A lesson's title, as a link if the lesson lies beside this notebook."""
    title = html.escape(_(LESSONS[topic]).replace(" ", "\u00a0"))
    lesson = next(Path().glob(f"{LESSONS[topic][:2]}_*.ipynb"), None)
    return f'<a href="{html.escape(lesson.name)}">{title}</a>' if lesson else title


def drill(topic: str, *, seed: int = 1, edition: int = 1, lang: LanguageLike = None) -> Drill:
    """Endless questions on "units", "footprint", "centre", "arcs", "turns" or "located", or a "test" of ten on all.

    A seed always gives the same questions.
    """
    with speaking(lang):
        rules_of(edition)
        topic = one_of(topic, (*TOPICS, "test"))
        return MixedTest(seed, edition) if topic == "test" else Drill(topic, seed, edition)
