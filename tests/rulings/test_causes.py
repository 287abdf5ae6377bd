"""A ruling knows what decided it, says that and little else, and cites the book's heading."""

import math
import re
import statistics
from dataclasses import replace
from random import Random

import pytest

from ninthage_helpers import Table, Unit, contact, move, relation, sight
from ninthage_helpers.i18n import language
from ninthage_helpers.rulings.causes import Reason
from ninthage_helpers.rulings.charge.no_room import best_attempt
from tests.rulings.tables import mid_game, nearest_charges, patch

INCH = 25.4
CLOSE = "a tape may"
BOWS = Unit(2, 5, centre=(0, -20), name="Bows", player=1)  # Its front runs along y = 0, from x = -50 to 50.
ONE = Unit(centre=(0, -10), name="Scout", player=1)
ORCS = Unit(2, 5, centre=(0, 220), facing=180, name="Orcs", player=2)  # Its front runs along y = 200.
editions = pytest.mark.parametrize("edition", [1, 2, 3])


def rulings_on(table, rng):
    for unit in table.units[::3]:
        enemies = (each for each in table.units if each.player != unit.player)
        enemy = min(enemies, key=lambda each: each.rectangle.distance(unit.rectangle))
        yield from (table.sight(unit, enemy), table.cover(unit, enemy), table.charge(unit, enemy, speed=4))
        yield from (table.relation(unit, enemy), table.contact(unit, enemy))
        yield table.move(unit, 8).forward(rng.randint(0, 5)).wheel(rng.randint(-80, 80)).back(rng.randint(0, 1))


@pytest.fixture(scope="module")
def rulings():
    rng = Random(1)
    return [ruling for edition in (1, 2, 3) for ruling in rulings_on(mid_game(rng, edition), rng)]


def test_rulings_are_short(rulings):
    lengths = [len(ruling.why.split()) for ruling in rulings]
    assert statistics.median(lengths) <= 45
    assert max(lengths) <= 90


def test_a_russian_ruling_has_no_english_in_it(rulings):
    said = [replace(each, lang=language("ru")).why for each in rulings]
    assert [each for each in said if re.search("[a-z]", each)] == []


def test_every_reason_has_a_heading_in_each_edition():
    assert {reason: len(reason.headings) for reason in Reason} == dict.fromkeys(Reason, 3)


def test_the_heading_is_that_of_the_editions_own_book():
    wheels = [move(BOWS, 20, edition=edition, kind="march").wheel(60).wheel(45).rule for edition in (1, 3)]
    assert wheels == ["March Move", "Snaking Forward Move"]
    assert [contact(BOWS, ORCS, edition).rule for edition in (1, 3)] == [
        "Bases and Base Contact",
        "Contact between Objects",
    ]


def test_a_charge_says_why_the_flank_and_not_the_front():
    turned = ORCS.placed(facing=90)
    said = Table(BOWS, turned, edition=3).charge(BOWS, turned, speed=8).why
    assert said.startswith("Bows can charge Orcs in the right flank, because the middle of the charging front lies")


def test_soft_cover_says_how_little_the_hard_thing_hides():
    """From the model's left end, at x = -10, the rock hides the side from x = -50 to -10, and the wood the rest."""
    rock, wood = patch(-60, 99, -10, 101, name="Rock"), patch(-10, 99, 60, 101, "forest", "Wood")
    said = Table(ONE, ORCS, rock, wood, edition=2).cover(ONE, ORCS).why
    assert said.startswith(
        "Soft cover for Orcs against Scout: −1 to hit. 100% of the side shot at is hidden by Rock and"
    )
    assert "only from Rock, and that hides just 40%" in said


def test_the_marked_point_is_the_best_and_not_the_first_that_gives_no_cover():
    """From the model's left end the wall hides the side from x = -50 to -29, and from its right end only to -49."""
    ruling = Table(ONE, ORCS, patch(-60, 99.9, -19.5, 100), edition=2).cover(ONE, ORCS)
    assert ruling.shots[1, 1].share == pytest.approx(0.21, abs=0.005)
    assert ruling.worst.share == pytest.approx(0.01, abs=0.005)


def test_a_sight_names_the_unit_that_is_seen_over():
    giant, hounds = replace(ORCS, height=5), Unit(1, 12, centre=(0, 100), name="Hounds")
    said = sight(BOWS, giant, [hounds], edition=3).why
    assert said.startswith("Bows can see Orcs over Hounds. A unit blocks the view unless the viewer or the target is")


def test_russian_puts_several_names_after_one_noun():
    walls = [Unit(1, 4, centre=(x, 100), name=name, height=5) for x, name in ((-40, "А"), (40, "Б"))]
    assert "на пути подразделения «А» и «Б»." in sight(BOWS, ORCS, walls, lang="ru").why


def test_a_move_gives_every_limit_that_it_breaks_and_none_that_it_keeps():
    ruling = move(BOWS, 4, [patch(-60, 140, 60, 160, name="Wall"), patch(90, 0, 99, 200, name="Fence")]).forward(5)
    assert ruling.why == (
        "Bows cannot make this move. It ends 0.51″ from Wall, and must end more than 1″ away. "
        "It costs 5″, which is more than 4″. A model ends 5″ from its start, which is more than 4″."
    )


def test_the_3rd_edition_says_that_the_rear_may_swing():
    column, rock = Unit(8, 5, centre=(0, -80)), patch(-120, -150, -80, -110, name="Rock")
    said = [move(column, 10, [rock], edition).wheel(45).forward(5).why for edition in (2, 3)]
    assert "runs into Rock" in said[0]
    assert "The rear may swing close to or across Rock" in said[1]


@pytest.mark.parametrize(("inches", "is_close"), [(0.12, True), (0.13, False)])
def test_less_than_an_eighth_of_an_inch_is_close(inches, is_close):
    mm = inches * INCH
    far = ORCS.placed((0, 16 * INCH + mm + 20))
    beside_the_line = ORCS.placed((150 + mm * math.sqrt(2), 120))  # The middle of its front is by (150, 100).
    out_of_view = ORCS.placed((240 + mm * math.sqrt(2), 120))  # Its nearest corner to the arc is by (190, 140).
    found = [
        Table(BOWS, far).charge(BOWS, far, speed=4),
        contact(BOWS, ORCS.placed((0, 20 + mm))),
        relation(BOWS, beside_the_line, 2),
        sight(BOWS, out_of_view),
        move(BOWS, 8, [patch(-60, 5 * INCH - mm, 60, 200)]).forward(4),
    ]
    assert [CLOSE in each.why for each in found] == [is_close] * 5


@pytest.mark.parametrize(("right", "is_close"), [(5.5, True), (6.5, False)])
def test_a_share_within_two_percent_of_a_half_is_close(right, is_close):
    """From the model's right end, at x = 10, the wall hides the side up to x = 2 × right − 10: 51% or 53%."""
    assert (CLOSE in Table(ONE, ORCS, patch(-99, 99.9, right, 100), edition=2).cover(ONE, ORCS).why) == is_close


@editions
def test_a_charge_with_no_room_is_attempted_as_far_as_what_stops_it(edition):
    target, low_wall = replace(ORCS, height=5), Unit(1, 40, centre=(0, 110), height=0, player=2)
    attempt = best_attempt(Table(BOWS, target, low_wall, edition=edition).charge(BOWS, target, speed=4).no_room)
    assert attempt.end.midpoint.y == pytest.approx(100, abs=5)
    assert attempt.stopped_at.y == pytest.approx(100, abs=3)


def test_in_the_3rd_edition_a_charge_arrives_near_its_end():
    charges = [each for seed in range(3) for each in nearest_charges(mid_game(Random(seed), 3)) if each]
    lifts = [
        math.dist(step.taken_by(unit).midpoint, each.end.midpoint)
        for each in charges
        for unit, step in each.course[-1:]
    ]
    assert len(lifts) > 20
    assert statistics.median(lifts) < 15
    assert sum(lift > 60 for lift in lifts) <= len(lifts) / 10
