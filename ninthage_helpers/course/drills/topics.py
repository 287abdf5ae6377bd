"""The drills' topics, and which of them each test asks."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from random import Random
from typing import NamedTuple

from ...i18n import N_
from .arcs import where_located, which_arc
from .characters import inside_or_beside
from .contact import how_many_touch
from .editions import which_edition
from .move import is_it_legal
from .points import off_the_footprint, which_centre
from .question import Question, evened
from .sight import can_it_see
from .turns import what_next


class Topic(NamedTuple):
    ask: Callable[[Random, int], Iterator[Question]]  # without end, for an edition
    title: str  # of its lesson
    lesson: str  # the stem of that lesson's file


TOPICS = {
    "units": Topic(inside_or_beside, N_("01 · Units"), "01_units"),
    "footprint": Topic(partial(evened, draft=off_the_footprint, choices=20), N_("02 · Footprint"), "02_footprint"),
    "centre": Topic(partial(evened, draft=which_centre, choices=30), N_("03 · Centre"), "03_centre"),
    "arcs": Topic(partial(evened, draft=which_arc, choices=12), N_("04 · Arcs"), "04_arcs"),
    "turns": Topic(what_next, N_("05 · Turns"), "05_turns"),
    "located": Topic(partial(evened, draft=where_located, choices=8), N_("06 · Front or flank?"), "06_front_or_flank"),
    "moves": Topic(partial(evened, draft=is_it_legal, choices=4), N_("09 · Moving"), "09_moving"),
    "sight": Topic(partial(evened, draft=can_it_see, choices=5), N_("10 · Line of sight"), "10_line_of_sight"),
    "contact": Topic(partial(evened, draft=how_many_touch, choices=8), N_("11 · Base contact"), "11_base_contact"),
    "editions": Topic(which_edition, N_("13 · Playing the 3rd edition"), "13_third_edition"),
}
ALIKE_IN_ALL_EDITIONS = ("units", "footprint", "centre", "arcs")
TESTS = {  # the topics of each test's questions
    "test": ("units", "footprint", "centre", "arcs", "turns", "located", "centre", "arcs", "turns", "located"),
    "test_2": ("moves", "sight", "contact") * 3 + ("sight",),
}


def questions(topic: str, seed: int, edition: int) -> Iterator[Question]:
    """Without end, and never the same one twice running."""
    topics, last = TESTS.get(topic, (topic,)), None
    sources = {each: TOPICS[each].ask(Random(f"{topic} {each} {seed}"), edition) for each in topics}
    for each in cycle(topics):
        question = next(candidate for candidate in sources[each] if candidate.gist != last)
        yield question
        last = question.gist
