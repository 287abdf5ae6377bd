"""What the 3rd edition alone does. The brute force here uses shapely's own turning, and none of our geometry."""

from itertools import product
from random import Random

import numpy as np
import pytest
import shapely
from shapely.affinity import rotate, translate

from ninthage_helpers import Terrain, Unit, contact, draw, load, move, relation, sight

INCH = 25.4
BLOCK = Unit(3, 5, centre=(0, 0))


def test_the_3rd_editions_wheels():
    wide = Unit(1, 4, base="25.4x25.4")
    for degrees, costs in [(30, [2.094, 2.071, 2]), (90, [6.283, 5.657, 4])]:
        assert [move(wide, 9, edition=each).wheel(degrees).cost for each in (1, 2, 3)] == pytest.approx(costs, abs=5e-4)


def test_an_advance_opens_with_one_pivot_and_never_goes_back_or_sideways():
    advance, march = (move(BLOCK, 4, edition=3, kind=kind) for kind in ("advance", "march"))
    assert advance.pivot(120).forward(4) and move(BLOCK, 4, edition=3).forward(0).pivot(120).forward(4)
    alone = move(Unit(), 4, edition=3, kind="march")
    for wrong in (advance.forward(1).pivot(9), advance.pivot(9).pivot(9), march.pivot(9), alone.pivot(9)):
        assert wrong.broken == ("steps",) and "pivot" in wrong.why
    assert advance.back(3).broken == advance.sideways(-1).broken == ("steps",)


def test_the_facing_stays_within_90_degrees_of_the_start_or_of_the_pivot():
    start = move(Unit(1, 2), 12, edition=3)
    assert start.wheel(60).wheel(30) and start.wheel(90).wheel(-90).wheel(-90) and start.pivot(180).wheel(90)
    assert start.wheel(60).wheel(31).broken == start.wheel(60).wheel(40).wheel(-90).broken == ("steps",)


def test_each_corner_ends_within_twice_the_mobility_of_some_starting_corner():
    def swung(kind, rate):  # 100 mm by 240: its rear corners end at (-140, 0) and (-140, 100)
        return move(Unit(12, 5), rate, edition=3, kind=kind).wheel(90)

    assert swung("march", 8).farthest == pytest.approx((140**2 + 100**2) ** 0.5 / INCH)  # 6.77″, from (0, 0)
    assert [swung("march", rate).broken for rate in (6.8, 6.7)] == [(), ("farthest",)]
    assert swung("advance", 4).legal  # it costs 3.94″, and the limit is 8″
    line = move(Unit(1, 12), 4, edition=3)  # an outer model is 110 mm from the centre
    assert line.pivot(130) and "change places" not in line.pivot(130).why


def test_a_pivot_is_illegal_only_if_no_changing_of_places_could_keep_the_models_within_reach():
    def pivoted(files, degrees, **keys):
        return move(Unit(2, files, base="25x25", **keys), 4, edition=3).pivot(degrees)

    about_face = pivoted(10, 180).forward(4)
    assert about_face and "change places" not in about_face.why
    # A corner model of 13 files is 151 mm from the centre. It goes 213 mm to its own place, or 138 mm to the nearest.
    for unsure in (pivoted(13, 90), pivoted(10, 180, last_rank=3)):
        assert unsure and "must change places, so that none goes over 8″" in unsure.why
    # With 20 files even the nearest is 237.5 - 12.5 mm away.
    assert pivoted(20, 90).broken[0] == "farthest" and "carries some model at least 8.86″" in pivoted(20, 90).why


def test_only_the_front_edge_keeps_apart_on_the_way_but_all_of_it_after_a_pivot_and_at_the_end():
    deep, neighbour = Unit(6, 4), Unit(3, 3, centre=(-60, -55))
    swings = [move(deep, 12, [neighbour], edition).wheel(70) for edition in (2, 3)]
    assert [each.forward(4).broken for each in swings] == [("on_the_way",), ()]
    assert swings[1].broken == ("at_the_end",)
    behind = Unit(1, 5, centre=(0, -70))  # 30 mm from the rear, and 10 from the flank once the block has pivoted
    assert move(BLOCK, 8, [behind], 3).pivot(90).forward(8).broken == ("on_the_way",)


def test_a_unit_that_starts_near_a_friend_may_leave_but_not_move_into_contact_or_end_on_it():
    ahead = [move(BLOCK, 4, [Unit(centre=(0, 52.7))], edition) for edition in (2, 3)]
    assert [each.forward(0.5).legal for each in ahead] == [True, False] and ahead[1].forward(0.4)
    assert move(BLOCK, 4, [Unit(centre=(0, -40), facing=180)], 3).forward(2)
    assert not move(BLOCK, 4, [Unit(3, 1, centre=(-65, 0))], 3).wheel(20)  # its rear ends on the neighbour


def test_a_ruling_says_which_readings_are_ours_and_a_narrow_column_gets_a_sentence(tmp_path):
    tie = relation(Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(105, 75), facing=225), 3)
    assert tie.located == ("right_flank",) and "our reading" in tie.why
    cannon = Unit(base="60", centre=(0, 60))
    for ruling in (
        relation(cannon, BLOCK, 3),
        sight(BLOCK, cannon, edition=3),
        contact(BLOCK, cannon, 3),
        move(cannon, 4, edition=3),
    ):
        assert ruling.why.count("has no round bases") == 1
        draw(ruling).save(tmp_path / "mine.toml")
        assert load(tmp_path / "mine.toml").table.edition == 3
    columns = [(Unit(4, 3), 3), (Unit(4, 3, height=3), 3), (Unit(6, 5), 3), (Unit(4, 3), 2)]
    said = ["more ranks than files" in draw(unit, edition=edition).caption for unit, edition in columns]
    assert said == [True, False, False, False]


def test_its_spacing_agrees_with_brute_force():
    rng, verdicts = Random(3), []
    for _case in range(150):
        files, ranks = rng.randint(2, 6), rng.randint(2, 7)
        pivot, ahead, angle, more = (
            rng.choice([0, rng.uniform(-90, 90)]),
            rng.uniform(0, 60),
            rng.uniform(-90, 90),
            rng.uniform(0, 60),
        )
        x, y = rng.uniform(-150, 150), rng.uniform(-70, 170)
        rock, block = shapely.box(x, y, x + 25, y + 25), shapely.box(-10 * files, -10 * ranks, 10 * files, 10 * ranks)
        corner = (10 * files if angle > 0 else -10 * files), 10 * ranks + ahead

        def carried(shape, first, turned, second, pivot=pivot, ahead=ahead, angle=angle, more=more, corner=corner):
            shape = rotate(translate(shape, 0, ahead * first), -angle * turned, origin=corner)
            way = rotate(shapely.Point(0, more * second), -angle, origin=(0, 0))
            return rotate(translate(shape, way.x, way.y), -pivot, origin=(0, 0))

        edge, shares = shapely.LineString([(-10 * files, 10 * ranks), (10 * files, 10 * ranks)]), np.linspace(0, 1, 40)
        moments = [(n, 0, 0) for n in shares] + [(1, n, 0) for n in shares] + [(1, 1, n) for n in shares]
        swept = [edge, *(carried(edge, *moment) for moment in moments), *[carried(block, 0, 0, 0)] * bool(pivot)]
        way, end = shapely.distance(swept, rock).min() / INCH, carried(block, 1, 1, 1).distance(rock) / INCH
        if block.distance(rock) > INCH:
            start = move(Unit(ranks, files, centre=(0, 0)), 30, [Terrain(rock.exterior.coords[:-1])], 3)
            ruling = start.pivot(pivot).forward(ahead / INCH).wheel(angle).forward(more / INCH)
            assert -0.001 < way - ruling.gap_on_the_way.inches < 0.05 and ruling.gap_at_the_end.inches == pytest.approx(
                end, abs=1e-6
            )
            assert abs(way - 0.5) < 0.05 or ruling.legal == (way > 0.5 and end > 1)
            verdicts.append(ruling.legal)
    assert 20 < sum(verdicts) < len(verdicts) - 20


def test_its_sight_agrees_with_brute_force():
    def box(files, ranks, x, y, facing):
        return translate(rotate(shapely.box(-10 * files, -10 * ranks, 10 * files, 10 * ranks), -facing), x, y)

    rng, verdicts = Random(3), []
    for _case in range(150):
        heights = [rng.choice([0, 1, 2, 3]) for _end in range(2)]
        target = 2, 2, rng.uniform(-150, 150), rng.uniform(210, 250), rng.uniform(0, 360)
        obstructions = [((4, 3, rng.uniform(-80, 80), y, rng.uniform(0, 360)), rng.randint(1, 5)) for y in (75, 125)]
        others = [
            Unit(3, 4, 1, centre=(x, y), facing=facing, height=height)
            for (_f, _r, x, y, facing), height in obstructions
        ]
        enemy = Unit(2, 2, 1, centre=target[2:4], facing=target[4], height=heights[1])
        ruling = sight(Unit(3, 2, centre=(0, -30), height=heights[0]), enemy, others, 3)
        walls = shapely.union_all([box(*place) for place, height in obstructions if height >= max(heights)])
        ends = shapely.get_coordinates(box(*target).exterior.segmentize(2))
        rays = [
            [(x, 0), end]
            for left, end in product((-20, 0), ends)
            for x in np.linspace(left, left + 20, 11)
            if end[1] >= max(left - end[0], end[0] - left - 20)
        ]
        is_free = [not shapely.intersects(walls.buffer(by), shapely.linestrings(rays)).all() for by in (0.01, -1.5)]
        assert is_free[0] <= ruling.visible <= is_free[1]
        verdicts.append((ruling.visible, sight(ruling.unit, enemy, others, 2).visible))
    assert min(verdicts.count(each) for each in [(True, True), (False, False), (False, True)]) >= 5


@pytest.mark.parametrize("way", [1, -1])
def test_wheels_to_either_side_may_not_turn_a_unit_past_a_quarter(way):
    turned = move(Unit(2, 5), 20, edition=3, kind="march").wheel(60 * way)
    assert (turned.wheel(30 * way).legal, turned.wheel(31 * way).legal) == (True, False)
