"""The drills' topics, and which of them each test asks."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from random import Random
from typing import NamedTuple

from ...i18n import N_
from .arcs import where_located, which_arc
from .characters import inside_or_beside
from .charge import can_it_charge
from .contact import how_many_touch
from .cover import what_cover
from .editions import which_edition
from .move import is_it_legal
from .points import off_the_footprint, which_centre
from .question import Draft, Question, evened
from .sight import can_it_see
from .turns import what_next

Asking = Callable[[Random, int], Iterator[Question]]  # without end, for an edition


class Topic(NamedTuple):
    ask: Asking
    title: str  # of its lesson
    lesson: str  # the stem of that lesson's file


def _evened(draft: Callable[[Random, int], Draft | None], options: int, drafts: int) -> Asking:
    return partial(evened, draft=draft, options=options, drafts=drafts)


TOPICS = {
    "units": Topic(inside_or_beside, N_("01 · Units"), "01_units"),
    "footprint": Topic(_evened(off_the_footprint, 3, 20), N_("02 · Footprint"), "02_footprint"),
    "centre": Topic(_evened(which_centre, 3, 30), N_("03 · Centre"), "03_centre"),
    "arcs": Topic(_evened(which_arc, 2, 12), N_("04 · Arcs"), "04_arcs"),
    "turns": Topic(what_next, N_("05 · Turns"), "05_turns"),
    "located": Topic(_evened(where_located, 2, 8), N_("06 · Front or flank?"), "06_front_or_flank"),
    "moves": Topic(_evened(is_it_legal, 2, 4), N_("09 · Moving"), "09_moving"),
    "sight": Topic(_evened(can_it_see, 2, 6), N_("10 · Line of sight"), "10_line_of_sight"),
    "contact": Topic(_evened(how_many_touch, 3, 8), N_("11 · Base contact"), "11_base_contact"),
    "editions": Topic(which_edition, N_("13 · Playing the 3rd edition"), "13_third_edition"),
    "cover": Topic(_evened(what_cover, 3, 6), N_("14 · Terrain and cover"), "14_terrain_and_cover"),
    "charges": Topic(_evened(can_it_charge, 3, 9), N_("15 · Charging"), "15_charging"),
}
ALIKE_IN_ALL_EDITIONS = ("units", "footprint", "centre", "arcs")
TESTS = {  # the topics of each test's questions
    "test": ("units", "footprint", "centre", "arcs", "turns", "located", "centre", "arcs", "turns", "located"),
    "test_2": ("moves", "sight", "contact") * 3 + ("sight",),
    "test_3": ("cover", "charges") * 5,
}


def questions(topic: str, seed: int, edition: int) -> Iterator[Question]:
    """Without end, and never the same one twice running."""
    topics, last = TESTS.get(topic, (topic,)), None
    sources = {each: TOPICS[each].ask(Random(f"{topic} {each} {seed}"), edition) for each in topics}
    for each in cycle(topics):
        question = next(candidate for candidate in sources[each] if candidate.gist != last)
        yield question
        last = question.gist
