"""A drill: a question on a picture, a button for each option, and a running score."""

import html
from functools import partial
from random import Random
from typing import Any

import ipywidgets

from ..drawing.stage import Stage, timeline_page
from ..figures.figure import one_of
from ..figures.questions import TOPICS, Option, questions
from ..i18n import LanguageLike, _, speaking
from ..rules.editions import rules_of
from ..rules.geometry import Point
from .live import Frame, Live, follow

MOST_OPTIONS = 4


class Drill(Live):
    def __init__(self, topic: str, seed: int, edition: int) -> None:
        super().__init__()
        self._questions, self._right, self._answered = questions(topic, seed, edition), 0, 0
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
        self._chosen: Option | None = None
        if not question.panel.turns:
            # One view for the question and its answer, a little off the middle: the middle would give the centre away.
            self._stage = Stage(question.answer.panel, Point(0, 0), also=question.panel)
            view, nudge = self._stage.first_view, Random(str(question.panel.pieces[0].unit.corners))
            self._view = view._replace(x=view.x + nudge.uniform(-25, 25)) if question.topic == "centre" else view

    def _choose(self, n: int, _value: None) -> None:
        if self._chosen is None and n < len(self._question.options):  # a double click counts once
            self._chosen = self._question.options[n]
            self._right += self._chosen.is_right
            self._answered += 1

    def _frame(self) -> Frame:
        question, chosen = self._question, self._chosen
        self._prompt.value = html.escape(question.text)
        self._tally.value = _("Right answers: {right} of {answered}", right=self._right, answered=self._answered)
        for n in range(MOST_OPTIONS):
            self._show_option(
                self.controls[f"option_{n + 1}"], question.options[n] if n < len(question.options) else None
            )
        follow(self.controls["next"], button_style="primary" if chosen else "")
        panel = chosen.panel if chosen else question.panel
        page = timeline_page(panel) if panel.turns else self._stage.page(panel, hold=self._view)
        if chosen is None:
            return Frame(panel, page, "")
        verdict = _("Right!") if chosen.is_right else _("Not quite.")
        return Frame(panel, page, f"{verdict} {chosen.why}", "right" if chosen.is_right else "wrong")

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


def drill(topic: str, *, seed: int = 1, edition: int = 1, lang: LanguageLike = None) -> Drill:
    """Endless questions on "units", "footprint", "centre", "arcs" or "turns". A seed always gives the same ones."""
    with speaking(lang):
        rules_of(edition)
        return Drill(one_of(topic, TOPICS), seed, edition)
