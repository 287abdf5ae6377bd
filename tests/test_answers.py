"""Every number in the lessons' answers and recaps, worked out for each edition without the package.

A lesson's function lists the numbers in the order of its text. A plain number there is given by the question or by
the rulebook.
"""

import math
import re
from itertools import product

import pytest

from tests.helpers import ROOT, lesson_texts

INCH = 25.4
PHASES = {1: 4, 2: 5, 3: 6}
ANSWER_OR_RECAP = re.compile(
    r"<summary>(?:Answer|Ответ)[^<]*</summary>(.*?)</details>|\A## (?:Recap|Who was|Коротко|Кто был)(.*)|\A(- .*)",
    re.DOTALL,
)
WORDS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def rank_sizes(models, files):
    return [files] * (models // files) + [models % files] * bool(models % files)


def full_ranks(models, files, least):
    return sum(size >= least for size in rank_sizes(models, files))


def corners(left, top, width, depth, facing=0, to=(0, 0)):
    """The corners of a rectangle, turned clockwise about the origin, which then goes `to` another point."""
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    own = [(left + x, top - y) for x, y in ((0, 0), (width, 0), (width, depth), (0, depth))]
    return [(to[0] + x * cos + y * sin, to[1] - x * sin + y * cos) for x, y in own]


def apart(ours, theirs):
    """The inches between two sets of rectangles: the least from a corner of one set to a side of the other."""

    def to_side(point, start, end):
        along = [b - a for a, b in zip(start, end, strict=True)]
        share = sum((p - a) * step for p, a, step in zip(point, start, along, strict=True)) / math.hypot(*along) ** 2
        return math.dist(point, [a + min(max(share, 0), 1) * step for a, step in zip(start, along, strict=True)])

    pairs = [*product(ours, theirs), *product(theirs, ours)]
    return min(to_side(at, other[n - 1], other[n]) for one, other in pairs for at in one for n in range(4)) / INCH


def wheel(width, degrees, edition):
    angle = math.radians(degrees)
    return width * {1: angle, 2: 2 * math.sin(angle / 2), 3: math.sin(angle)}[edition]


def rolls(edition, swift):
    dice, added = (1, 4) if edition == 3 else (2, 0)
    return [sum(sorted(roll)[-dice:]) + added for roll in product(range(1, 7), repeat=dice + swift)]


def touched(frontage, base):
    """The most models that a front can touch: those that it faces, and one at each corner."""
    return [frontage // base, 2]


def units(_edition):
    return [
        *rank_sizes(13, 4), full_ranks(13, 4, 3),
        40, 40, 40 // 20, 40 // 20, (40 // 20) ** 2,
        len(rank_sizes(22, 6)), *rank_sizes(22, 6), full_ranks(22, 6, 5),
        *rank_sizes(13, 5), full_ranks(13, 5, 5), 5, 3, 1,
    ]  # fmt: skip


def footprint(edition):
    bases = [corners(0, 0, 100, 40), corners(0, -40, 60, 20), corners(100, 0, 25, 25)]
    wizard = corners(-10, 10, 20, 20, facing=315, to=(165, -100))
    return [3 - 1, apart(bases if edition == 1 else [corners(0, 0, 125, 60)], [wizard])]


def centre(_edition):
    middle_model, middle = 5 * 20 / 2, (5 * 20 + 25) / 2
    return [
        20 / 2, 25 / 2,
        5 * 20 + 25, 4 * 20, 4 / 2, 4 / 2 + 1, math.ceil((middle - 25) / 20),
        40, 40 / 2, (40 - 25) / 2,
        middle - middle_model, 2 * (middle - middle_model),
    ]  # fmt: skip


def arcs(_edition):
    return [4, 135, 2 * 135 - 180]


def turns(edition):
    return [1, 2, 6, 2, PHASES[edition], 6 * 2 * PHASES[edition], math.ceil(7 / 2), 6]


def moving(edition):
    fewer = len(rank_sizes(20, 5)) - len(rank_sizes(20, 7))
    return [
        fewer * 20 / 2,
        wheel(200 / INCH, 45, edition), 2, 8,
        2 + wheel(100 / INCH, 80, edition), 3, 14 if edition == 3 else 9, 8,
        *([4] if edition == 3 else [4 / 2, 4]),
        1,
        2 * 4, 4 / 2,
        *([] if edition == 3 else [4]), wheel(4, 90, edition),
        *([2, 90] if edition == 3 else []), 0.5, 1,
    ]  # fmt: skip


def base_contact(_edition):
    last_rank, files = 2, 5
    monster = touched(50, 25)
    return [*touched(60, 20), files + 1, last_rank, files - last_rank, 2, sum(monster), *monster]


def third_edition(_edition):
    return [90, wheel(100 / INCH, 90, 3), 0.5, 1, 90, 90 - 60, 0, 1, PHASES[3], 6 * 2 * PHASES[3]]


def cover(edition):
    return [2, 3, 2, 3, 2, 1] if edition == 3 else [2, 1]


def charging(edition):
    needs, best = math.ceil((330 - 25 - 30) / INCH - 4), max(rolls(edition, False))
    chances = [round(100 * sum(roll >= needs for roll in every) / len(every)) for every in
               (rolls(edition, False), rolls(edition, True))]  # fmt: skip
    trolls = touched(80, 20)
    return [
        needs,
        needs - 1,
        *([needs - 4] if edition == 3 else []),
        *chances,
        *trolls,
        sum(trolls),
        4 + best,
        best,
        best,
    ]


WORKINGS = {
    "01_units": units,
    "02_footprint": footprint,
    "03_centre": centre,
    "04_arcs": arcs,
    "05_turns": turns,
    "07_your_own_figure": lambda _edition: [5, 2],  # the last of five files, and the two buttons
    "09_moving": moving,
    "10_line_of_sight": lambda edition: [] if edition == 1 else [3],  # the three cases that the question puts
    "11_base_contact": base_contact,
    "13_third_edition": third_edition,
    "14_terrain_and_cover": cover,
    "15_charging": charging,
}


def numbers(source, lang, edition):
    """The numbers in the answers and the recap, but not the names of editions and dice. English has some in words."""
    found = [each for text in lesson_texts(source, lang, edition) for each in ANSWER_OR_RECAP.findall(text)]
    said = re.sub(r"\d(?:st|nd|rd)|2?D6(?:\+4)?", "", " ".join(map("".join, found)))
    spelt = re.findall(rf"\d+(?:[.,]\d+)?|\b(?:{'|'.join(WORDS)})\b", said.lower())
    return [WORDS.get(each) or float(each.replace(",", ".")) for each in spelt]


@pytest.mark.parametrize("edition", [1, 2, 3])
@pytest.mark.parametrize("source", sorted(ROOT.glob("notebooks/source/*.md")), ids=lambda path: path.stem)
def test_every_number_in_the_answers_and_the_recap_is_worked_out(source, edition):
    worked_out = [round(each, 2) for each in WORKINGS.get(source.stem, lambda _edition: [])(edition)]
    assert numbers(source, "en", edition) == worked_out
    russian = numbers(source, "ru", edition)  # which spells out other small numbers, and counts editions in digits
    assert [each for each in russian if each not in range(7)] == [each for each in worked_out if each not in range(7)]
