"""`drill`, and the live drill that it returns."""

import secrets

from ..course.drills.drill import Drill, Progress, drill_on
from ..course.drills.topics import TESTS, TOPICS
from ..figures.keywords import one_of
from ..i18n import LanguageLike, speaking
from ..rules.editions import rules_of
from .live import Live


class LiveDrill(Live[Progress]):
    def __init__(self, asked: Drill, seeded: Drill) -> None:
        super().__init__(asked)
        self.seeded = seeded

    def stored(self) -> tuple[Drill, Progress]:
        return self.seeded, self.state if self.seeded is self.activity else self.seeded.first

    @property
    def score(self) -> tuple[int, int]:
        """Right answers, and answers given."""
        return self.state.right, self.state.answered


def drill(topic: str, *, seed: int = 1, fresh: bool = False, edition: int = 1, lang: LanguageLike = None) -> LiveDrill:
    """Endless questions on one topic, or a test of ten.

    Args:
        topic: "units", "footprint", "centre", "arcs", "turns" or "located", or "test" on those; "moves", "sight" or
            "contact", or "test_2" on those; "cover" or "charges", or "test_3" on those; or "editions".
        seed: A seed always gives the same questions.
        fresh: Ask new questions on every visit. The still picture that a notebook stores stays the seed's.
        edition: 1, 2 or 3: where its switch starts.
        lang: "en", "ru" or a .po file.

    >>> quiz = drill("arcs")
    >>> quiz.controls["option_1"].click()
    >>> right, answered = quiz.score
    >>> answered
    1
    """
    with speaking(lang):
        rules_of(edition)
        topic = one_of(topic, (*TOPICS, *TESTS))
        seeded = drill_on(topic, seed, edition)
        return LiveDrill(drill_on(topic, secrets.randbits(64), edition) if fresh else seeded, seeded)
