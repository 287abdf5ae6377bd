"""`drill`, and the live widget that it returns."""

import secrets

from ..drills.drill import TESTS, TOPICS, Drill, Progress, drill_on
from ..i18n import LanguageLike, speaking
from ..keywords import one_of
from ..rules import edition_in_use
from .live import Live


class LiveDrill(Live[Progress]):
    def __init__(self, asked: Drill, seeded: Drill) -> None:
        super().__init__(asked)
        self.seeded = seeded

    def stored(self) -> tuple[Drill, Progress]:
        return self.seeded, self.state if self.seeded is self.activity else self.seeded.first

    @property
    def score(self) -> tuple[int, int]:
        """Return the number of right answers, and the number of answers given."""
        return self.state.right, self.state.answered


def drill(
    topic: str, *, seed: int = 1, fresh: bool = False, edition: int | None = None, lang: LanguageLike = None
) -> LiveDrill:
    """Ask endless questions on one topic, or give a test of ten.

    Args:
        topic: "ranks", "units", "footprint", "centre", "arcs", "turns" or "located", or "test_1" on those ("test"
            leaves out "ranks"); "moves", "sight" or "contact", or "test_2" on those; "cover" or "charges", or "test_3"
            on those; or "editions".
        seed: Within one release, a seed always gives the same questions.
        fresh: Ask new questions on every visit, and a test's topics in a new order. The still picture that a notebook
            stores stays the seed's.
        edition: 1, 2 or 3: where its switch starts. By default the one in use.
        lang: "en", "ru" or a .po file.

    >>> quiz = drill("arcs")
    >>> quiz.controls["option_1"].click()
    >>> right, answered = quiz.score
    >>> answered
    1
    """
    with speaking(lang):
        edition, topic = edition_in_use(edition), one_of(topic, (*TOPICS, *TESTS))
        seeded = drill_on(topic, seed, edition)
        return LiveDrill(drill_on(topic, secrets.randbits(64), edition, shuffles=True) if fresh else seeded, seeded)
