"""What a question is, and how a run of them is kept from being passed by a shortcut."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from random import Random
from typing import NamedTuple

from ..drawing import ground, grown
from ..rules import Character, Point, Rect, Unit, clockwise
from ..rulings import Terrain
from ..scenes import Panel, Scene

CLEAR = 6  # mm: no answer turns on less than this


class Option(NamedTuple):
    text: str
    is_right: bool
    why: str  # what is said when it is chosen
    panel: Panel  # This is shown when the option is chosen.

    @property
    def on_paper(self) -> str:
        if self.text.isdigit():  # With a full stop, it would pass for the answer's own number.
            return f"{self.text} — {self.why}"
        return self.why if self.why.startswith(self.text) else f"{self.text}. {self.why}"


@dataclass(frozen=True)
class DrillQuestion:
    topic: str
    text: str
    panel: Panel
    options: tuple[Option, ...]
    frame: Rect | None = None  # the part of the table on show, which must not depend on the answer
    is_in_its_words: bool = False  # The text is the whole question, and the picture only illustrates it.

    @property
    def gist(self) -> object:
        """Return what makes it the same question to a learner, in whatever order its options come."""
        return self.text if self.is_in_its_words else (self.text, self.panel)

    @property
    def on_paper(self) -> str:
        return "\n".join([self.text, *(f"○ {option.text}" for option in self.options)])

    @property
    def answer(self) -> Option:
        return next(option for option in self.options if option.is_right)


class Draft(NamedTuple):
    """A draft is a question that may be asked, with a note of whether each shortcut would get it right."""

    # This does the costly rest of the work, and returns None if the question proves unfit.
    ask: Callable[[], DrillQuestion | None]
    wins: Sequence[float]  # Each shortcut scores 1 or 0, or the chance of a guess where it gives none of the options.


def balanced(
    rng: Random, edition: int, draft: Callable[[Random, int], Draft | None], options: int, drafts: int
) -> Iterator[DrillQuestion]:
    """Yield questions without end.

    Of each few drafts, ask the one that brings every shortcut's score closest to chance.

    So a shortcut fails as often as a guess, and doing its opposite gains nothing either.
    """
    # `ahead` counts each shortcut's right answers beyond chance.
    chance, ahead = 1 / options, defaultdict[int, float](float)
    while True:
        made = list(islice(filter(None, (draft(rng, edition) for _try in count())), drafts))
        # Without some noise, a shortcut would win and lose by turns.
        blurred = [ahead[n] + rng.gauss(0, 1.5) for n in range(len(made[0].wins))]
        errors = [sum((lead + won - chance) ** 2 for lead, won in zip(blurred, d.wins, strict=True)) for d in made]
        for best in (made[n] for n in sorted(range(drafts), key=errors.__getitem__)[: max(drafts // 3, 1)]):
            if question := best.ask():
                for n, won in enumerate(best.wins):
                    ahead[n] += won - chance
                yield question
                break


def by_order(right: float, wrong: Sequence[float]) -> list[bool]:
    """Say whether the right option is the least by some measure, whether it is the next least, and so on."""
    place = sum(each < right for each in wrong)
    return [place == n for n in range(len(wrong) + 1)]


def frame_round(scene: Scene, margin: float) -> Rect:
    return grown(ground(scene), margin)


def without_its_answer(scene: Scene) -> Scene:
    """Return the scene with nothing drawn that gives its ruling away."""
    return replace(scene.with_pieces(lambda _index, piece: replace(piece, show=())), hides_answer=True)


def rock(rng: Random, at: Point, radius: float) -> Terrain:
    ways = [clockwise(60 * n + rng.uniform(-15, 15)) for n in range(6)]
    return Terrain([(at.x + radius * sin, at.y + radius * cos) for cos, sin in ways])


def ragged_unit(rng: Random) -> Unit:
    """Make a random unit that is never square and never full, since such units hide the usual mistakes."""
    while True:
        files, hero = rng.randint(2, 6), rng.choice(["25x25", "25x50", "25x50", "50x50", "50x75", None])
        characters = [Character(hero, side=rng.choice(["left", "right"]))] if hero else []
        models = rng.randint(1, max(1, files - 2))
        last = range(1, models + 1) if rng.random() < 0.5 else range(files - models + 1, files + 1)
        unit = Unit(rng.randint(2, 7), files, last, "20x20", characters)
        short, long = sorted((unit.width, unit.depth))
        if long >= 1.4 * short and 100 <= long <= 150 and short <= 85 and unit.models >= 8:
            return unit.placed((0, 0), rng.choice([0, 90, 180, 270, *range(15, 360, 30)]))
