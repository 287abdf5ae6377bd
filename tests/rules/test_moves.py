import math
from random import Random

import numpy as np
import pytest
import shapely

from ninthage_helpers import Character, Terrain, Unit, move

INCH = 25.4


def test_the_books_wheels():
    wide = (
        move(Unit(1, 5, base="40x40", centre=(139.04, 106.2)), 12, edition=2)
        .forward(75 / INCH)
        .wheel(-45)
        .forward(50 / INCH)
    )
    assert (round(wide.cost, 2), round(wide.farthest, 2), wide.legal) == (10.95, 10.02, True)
    assert (*wide.end.centre, wide.end.facing) == pytest.approx((88.54, 293.12, 315), abs=0.1)
    deep = move(Unit(9, 5, centre=(449.2, 136.26)), 10, edition=2).forward(75 / INCH).wheel(77.36)
    assert (round(deep.cost, 2), round(deep.farthest, 2), deep.broken) == (7.87, 12.23, ("farthest",))
    assert "A model ends 12.23″ from its start, which is more than 10″" in deep.why


def test_the_books_unit_spacing():
    neighbour = Unit(4, 5, [2, 3, 4, 5], centre=(180.42, 130.21), facing=90)
    march = move(Unit(1, 5, base="25x50", centre=(62.93, 25.21)), 12, [neighbour], edition=2).forward(210 / INCH)
    assert (march.gap_on_the_way.inches, march.gap_at_the_end.inches) == pytest.approx((0.590, 1.320), abs=1e-3)
    assert march.legal


def test_the_1st_edition_pays_for_the_curve_and_the_2nd_for_the_chord():
    unit = Unit(2, 5, characters=[Character("27x27")])  # 127 mm, or 5″, with the character
    assert [move(unit, 9, edition=edition).wheel(90).cost for edition in (1, 2)] == pytest.approx(
        [2.5 * math.pi, 5 * 2**0.5]
    )


def test_each_limit_at_exactly_its_value():
    unit = Unit(1, 5)
    assert move(unit, 8).forward(8).legal and move(unit, 8).forward(8.001).broken == ("cost", "farthest")

    def beside(mm):
        return [Unit(centre=(110 + mm, 60))]

    assert move(unit, 8, beside(12.7)).forward(8).legal
    assert move(unit, 8, beside(12.6)).forward(8).broken == ("on_the_way",)
    assert move(unit, 8, beside(25.4)).forward(2.5).broken == ("at_the_end",)
    assert move(unit, 8, beside(25.5)).forward(2.5).legal


def test_a_swinging_rear_corner_counts_and_an_empty_one_in_the_2nd_edition_only():
    rock = Terrain([(-36, -20), (-62, -10), (-62, -30)], name="Rock")
    wheel = move(Unit(4, 5), 12, [rock]).wheel(90)
    assert wheel.broken == ("on_the_way",) and "from “Rock”" in wheel.why
    ragged = Unit(4, 5, last_rank=[5])
    assert [move(ragged, 12, [rock], edition).wheel(90).legal for edition in (1, 2)] == [True, False]


def test_the_least_gap_agrees_with_small_steps_wherever_the_table_lies():
    rng = Random(1)
    for _case in range(40):
        unit, angle = Unit(rng.randint(1, 5), rng.randint(2, 6), centre=(0, 0)), rng.uniform(-90, 90)
        other = Unit(
            base=rng.choice(["50x100", "60 round"]), centre=(rng.uniform(-200, 200), rng.uniform(130, 220)), facing=20
        )
        made = move(unit, 20, [other]).forward(2).wheel(angle)
        stages = [move(unit, 20).forward(2 * share).end for share in np.linspace(0, 1, 30)]
        stages += [move(unit, 20).forward(2).wheel(angle * share).end for share in np.linspace(0, 1, 90)]
        sampled = shapely.distance([stage.footprint for stage in stages], other.footprint).min() / INCH
        assert -0.001 < sampled - made.gap_on_the_way.inches < 0.04
        far = [each.placed((each.centre.y + 300, -each.centre.x - 70), each.facing + 90) for each in (unit, other)]
        again = move(far[0], 20, far[1:]).forward(2).wheel(angle)
        assert (again.broken, again.farthest) == (made.broken, pytest.approx(made.farthest))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: move(Unit(), 0), "more than 0"),
        (lambda: move(Unit(), 8).wheel(91), "at most 90°"),
        (lambda: move(Unit(), 8).forward(-1), "from 0 to 100"),
        (lambda: move(Unit(base="60"), 8).wheel(5), "no corner"),
        (lambda: move(Unit(), 8, others=["rock"]), "holds units and terrain"),
        (lambda: move(Unit(), 8, others=[Unit(centre=(99, n)) for n in range(61)]), "at most 60"),
        (lambda: Terrain([(0, 0), (9, 9), (9, 0), (0, 9)]), "crosses itself"),
        (lambda: Unit(height="tall"), "“standard”, “large” or “gigantic”"),
    ],
)
def test_bad_input_gets_a_clear_sentence(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_unit_that_starts_on_another_is_told_so():
    stuck = move(Unit(2, 5), 8, [Unit(2, 4)]).forward(8)
    assert not stuck.legal and "starts on" in stuck.why
