import math
from random import Random

import numpy as np
import pytest
import shapely

from ninthage_helpers import Character, Table, Terrain, Unit, draw, load, move
from tests.helpers import texts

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
    assert wheel.broken == ("on_the_way",) and "passes Rock" in wheel.why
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
        (lambda: Unit(height="tall"), "“standard”, “cavalry”, “large”, “large cavalry” or “gigantic”"),
    ],
)
def test_bad_input_gets_a_clear_sentence(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_unit_that_starts_on_another_is_told_so():
    stuck = move(Unit(2, 5), 8, [Unit(2, 4)]).forward(8)
    assert not stuck.legal and "overlap" in stuck.why


BLOCK, BEHIND = Unit(3, 5), Unit(3, 5, centre=(50, -97.62))  # 0.3″ apart


def wall(left, bottom, right, top, name=""):
    return Terrain([(left, bottom), (right, bottom), (right, top), (left, top)], name)


@pytest.mark.parametrize("edition", [1, 2])
def test_a_unit_that_starts_near_may_stay_or_leave_and_touch_but_not_overlap(edition):
    start = move(BLOCK, 4, [BEHIND], edition)
    assert start and start.forward(0.2) and start.forward(4) and start.back(0.3) and start.sideways(2)
    assert "lawfully as we take it" in start.forward(4).why
    assert start.back(0.31).broken == ("on_the_way",) and "It runs into" in start.back(0.31).why
    alongside = move(BLOCK, 8, [wall(100, -60, 120, 300)], edition)
    assert alongside.forward(5) and alongside.wheel(-30).broken == ("on_the_way",)  # its rear swings into the wall


def test_the_spacing_holds_again_once_the_unit_is_clear():
    bay = Terrain([(105, -60), (200, -60), (200, 230), (105, 230), (105, 200), (190, 200), (190, 0), (105, 0)])
    start = move(BLOCK, 20, [bay])  # it is clear of the near arm after 85 mm, and within 1″ of the far one after 175
    assert [start.forward(mm / INCH).broken for mm in (50, 150, 180, 400)] == [(), (), ("at_the_end",), ("on_the_way",)]


def test_with_no_front_in_contact_only_a_known_enemy_engages_a_unit_or_may_not_be_touched():
    ours = Unit(3, 5, player=1)
    for player, legal in ((None, True), (1, True), (2, False)):
        assert move(ours, 4, [Unit(centre=(10, -70), facing=180, player=player)]).forward(2).legal == legal
        assert move(ours, 4, [Unit(centre=(10, 22.7), player=player)]).forward(0.5).legal == legal
    assert "is engaged" in move(ours, 4, [Unit(centre=(10, -70), player=2)]).forward(2).why


def test_back_and_sideways_are_at_half_in_one_direction_and_no_march():
    start = move(BLOCK.placed((0, 0), 90), 5)
    assert start.back(2.5).end.centre == (-63.5, 0) and start.sideways(2).end.centre == (0, -50.8)
    assert start.back(2.5) and start.sideways(-1).sideways(-1.5) and start.forward(0).back(1)
    assert start.back(2.6).broken == start.sideways(-2.6).broken == ("cost",) and "than 2.5″" in start.back(2.6).why
    for mixed in (start.forward(1).back(1), start.sideways(1).sideways(-1), start.back(1).wheel(10)):
        assert mixed.broken == ("steps",) and "one way only" in mixed.why
    assert [move(BLOCK, 8, kind=kind).back(1).broken for kind in ("advance", "march")] == [(), ("steps",)]


def test_only_a_single_model_pivots_and_only_its_new_place_must_be_clear():
    chariot = Unit(base="50x100", centre=(0, 0))
    turned = move(chariot, 8, kind="march").pivot(90).forward(8).pivot(-45)
    assert turned and (turned.cost, turned.end.centre, turned.end.facing) == (8, (8 * INCH, 0), 45)
    beside = [wall(52, -200, 90, 200)]  # a corner would swing 55.9 mm out
    assert move(chariot, 8, beside).pivot(180) and not move(chariot, 8, beside).pivot(90).pivot(90)
    assert [move(Unit(*block), 8).pivot(90).broken for block in ((1, 2), (2, 1))] == [("steps",)] * 2
    assert move(BLOCK, 8).pivot(90).broken == ("steps",) and move(Unit(base="60"), 4).pivot(90).forward(4)


def test_the_tables_edge():
    def on_table(unit, edition):
        return Table(unit, edition=edition, size=(72, 48)).move(unit, 20)

    facing_it = Unit(2, 5, centre=(200, 20 + 2 * INCH), facing=180)
    assert [on_table(facing_it, 1).forward(inches).broken for inches in (2, 2.01)] == [(), ("edge",)]
    assert move(facing_it, 8).forward(8) and "end wholly on the table" in on_table(facing_it, 2).forward(8).why
    column = Unit(6, 5, centre=(50, 300))  # along the left edge: its rear swings off the table, and comes back
    assert [on_table(column, edition).wheel(90).forward(5).broken for edition in (1, 2)] == [("edge",), ()]
    model = Unit(base="40x40", centre=(25, 300))  # 5 mm from the edge, its centre stays on and its front does not
    there_and_back = [on_table(model, edition).pivot(-90).forward(0.5).pivot(180).forward(2) for edition in (1, 2)]
    assert [each.broken for each in there_and_back] == [(), ("edge",)]


def test_every_thing_that_is_too_near_is_named_and_marked():
    things = [wall(105, 40, 130, 60, "Well"), wall(-30, 100, -5, 120, "Tomb"), wall(0, 220, 100, 240, "Gate")]
    ruling = move(BLOCK, 8, things).forward(8)
    assert all(each.name in ruling.why for each in things)
    assert sum(text.startswith("and needs") for text in texts(draw(ruling).svg)) == 4  # The tomb breaks both.


def test_a_move_that_is_nearest_at_its_end_is_faulted_once():
    ruling = move(BLOCK, 8, [wall(0, 208, 100, 240)]).forward(8)  # It ends 4.8 mm short, which breaks both gaps.
    assert "must end more than 1″ away" in ruling.why and "passes" not in ruling.why


def test_a_move_that_comes_full_circle_is_drawn_and_new_steps_are_saved(tmp_path):
    circle = move(Unit(2, 5), 30).wheel(90).wheel(90).wheel(90).wheel(90)
    assert texts(draw(circle).svg).count("wheel 6.18″") == 4
    stepping = move(Unit(height=0), 8, kind="march").pivot(30).back(1).sideways(-1e-9)
    draw(stepping).save(tmp_path / "mine.toml")
    assert (load(tmp_path / "mine.toml").caption, load(tmp_path / "mine.toml").units[0].height) == (stepping.why, 0)
