"""`drill`, and the live drill that it returns."""

from ..course.drill import Progress, drill_on
from ..course.questions import TOPICS
from ..figures.keywords import one_of
from ..i18n import LanguageLike, speaking
from ..rules.editions import rules_of
from .live import Live


class LiveDrill(Live[Progress]):
    @property
    def score(self) -> tuple[int, int]:
        """Right answers, and answers given."""
        return self.state.right, self.state.answered


def drill(topic: str, *, seed: int = 1, edition: int = 1, lang: LanguageLike = None) -> LiveDrill:
    """Endless questions on one topic, or a test of ten on all.

    Args:
        topic: "units", "footprint", "centre", "arcs", "turns", "located" or "test".
        seed: A seed always gives the same questions.
        edition: 1 or 2.
        lang: "en", "ru" or a .po file.

    >>> quiz = drill("arcs")
    >>> quiz.controls["option_1"].click()
    >>> right, answered = quiz.score
    >>> answered
    1
    """
    with speaking(lang):
        rules_of(edition)
        return LiveDrill(drill_on(one_of(topic, (*TOPICS, "test")), seed, edition))
