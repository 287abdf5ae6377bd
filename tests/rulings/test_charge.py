import math
import tracemalloc
from itertools import product
from random import Random

import numpy as np
import pytest
import shapely
from shapely.affinity import rotate, translate

from ninthage_helpers import Character, Table, Terrain, Unit
from tests.rulings.tables import blob, carried, patch

INCH = 25.4
KNIGHTS = Unit(2, 5, base="25x50", centre=(0, -50), player=1)  # its front runs along y = 0
editions = pytest.mark.parametrize("edition", [1, 2, 3])


def charge(target, *others, edition=1, unit=KNIGHTS, size=None, **terms):
    return Table(unit, target, others, edition=edition, size=size).charge(unit, target, **{"speed": 4, **terms})


def ahead(inches, x=0, **keys):
    return Unit(3, 5, centre=(x, inches * INCH + 30), facing=180, **keys)


def in_contact(ruling):
    return tuple(len({pair[side] for pair in ruling.contact.pairs}) for side in (0, 1))


def test_the_books_odds():
    for swift, odds in ((False, [100, 83, 67, 50, 33, 17]), (True, [100, 97, 89, 75, 56, 31])):
        rulings = [charge(ahead(4 + needs), edition=3, swift=swift) for needs in range(5, 11)]
        assert [(each.needs, round(100 * each.chance)) for each in rulings] == list(
            zip(range(5, 11), odds, strict=True)
        )
    assert [charge(ahead(11), swift=swift).chance for swift in (False, True)] == [21 / 36, 174 / 216]
    assert [charge(ahead(inches)).broken for inches in (16, 16.001)] == [(), ("range",)]
    assert "16.001″ away" in charge(ahead(16.001)).why and charge(ahead(1)).needs == 2
    from_a_hill = [charge(ahead(11), patch(-99, -150, 99, 50, "hill"), edition=each).why for each in (1, 2, 3)]
    assert ["reroll" in why for why in from_a_hill] == [False, True, False]


@editions
def test_five_files_of_25_against_five_of_20_make_ten_and_a_straight_charge_needs_no_wheel(edition):
    assert in_contact(charge(ahead(8, x=90), edition=edition)) == (5, 5)
    straight = charge(ahead(8), edition=edition)
    assert (
        straight
        and straight.steps == pytest.approx((8, 0, 0))
        and straight.end.centre == pytest.approx((0, 8 * INCH - 50))
    )
    monster = Unit(base="50x50", centre=(7, -25))
    assert in_contact(charge(Unit(2, 8, base="25x25", centre=(0, 200), facing=180), unit=monster, edition=edition)) == (
        1,
        4,
    )


@editions
def test_the_side_is_that_of_the_arc_and_a_round_base_is_met_anywhere(edition):
    assert [charge(ahead(8).placed(facing=way), edition=edition).side for way in (180, 90, 0)] == [
        "front",
        "right_flank",
        "rear",
    ]
    cannon = charge(Unit(base="75", centre=(-120, 200)), edition=edition)
    assert cannon and in_contact(cannon) == (5, 1) and cannon.side == (None if edition == 1 else "front")


def test_sight_is_the_front_ranks_from_the_2nd_edition_on():
    assert charge(ahead(2, x=400)).broken[:1] == ("sight",)
    column, far_left = Unit(6, 1), Unit(centre=(-120, 200))
    table = Table(column, far_left, patch(-8, 1, 60, 30), edition=2)
    assert table.sight(column, far_left) and "only the rear ranks see" in table.charge(column, far_left, 4).why


@editions
def test_a_friend_may_be_brushed_but_no_enemy_or_unit_of_no_player(edition):
    for player, broken in ((1, ()), (2, ("room",)), (None, ("room",))):
        lane = [Unit(6, 1, centre=(side * 72.5, 120), player=player) for side in (-1, 1)]
        assert charge(ahead(8), *lane, edition=edition).broken == broken
    no_room = charge(ahead(8), patch(-5, 100, 5, 110), edition=edition)
    assert no_room.end is None and "With only one wheel, every way" in no_room.why
    assert charge(ahead(8), patch(-90, 60, 90, 160, "forest"), edition=edition)
    assert "is engaged" in charge(ahead(0), edition=edition).why


def test_the_rear_may_swing_through_a_rock_in_the_3rd_edition_and_the_end_is_on_the_table():
    target, pen = Unit(3, 5, centre=(190, 190), facing=235), [patch(-90, -200, -63, 400)]
    assert [charge(target, *pen, edition=edition).possible for edition in (1, 2, 3)] == [False, False, True]
    unit, by_the_edge = KNIGHTS.placed((70, 60)), Unit(3, 2, centre=(20, 400), facing=180)
    free, bounded = (charge(by_the_edge, unit=unit, size=size) for size in (None, (72, 48)))
    assert in_contact(free) == (3, 2) and in_contact(bounded) == (2, 2) and bounded.end.rectangle.bounds[0] > -0.02


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Table(KNIGHTS).charge(KNIGHTS, KNIGHTS, speed=4), "cannot charge itself"),
        (lambda: charge(ahead(8, player=1)), "cannot charge a friend"),
        (lambda: charge(ahead(8), speed=None), "needs the unit's speed"),
        (lambda: charge(ahead(8), swift="yes"), "true or false"),
        (lambda: charge(ahead(8), unit=Unit(base="60")), "round base"),
    ],
)
def test_bad_input_gets_a_clear_sentence(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def random_table(rng, edition, is_ragged):
    def formed(**keys):
        ranks, files = rng.randint(2, 3), rng.randint(2, 5)
        heroes = [Character("30x30")] if is_ragged and rng.random() < 0.4 else []
        return Unit(
            ranks, files, rng.randint(1, files) if is_ragged else None, rng.choice(["20x20", "25x25"]), heroes, **keys
        )

    unit = formed(name="A")
    target = formed(name="B", centre=(rng.uniform(-120, 120), rng.uniform(90, 240)), facing=rng.uniform(0, 360))
    rocks = [blob(rng, rng.uniform(-170, 170), rng.uniform(-40, 200), 8, 22) for _n in range(3)]
    unit = unit.placed((0, -unit.depth / 2))
    return Table(
        unit,
        target,
        [each for each in rocks if not each.outline.intersects(unit.rectangle | target.rectangle)],
        edition=edition,
    )


def ground(thing, edition):
    return thing.outline if isinstance(thing, Terrain) else thing.footprint if edition == 1 else thing.rectangle


def replayed(table, first, wheel, second, steps):
    """The charger's body and its front edge at each small step, by shapely's own turning."""
    unit = table["A"]
    whole = shapely.GeometryCollection([ground(unit, table.edition), shapely.LineString(unit.corners[:2])])
    pivot, (dx, dy) = (
        (math.copysign(unit.width / 2, wheel), first),
        (math.sin(math.radians(wheel)), math.cos(math.radians(wheel))),
    )
    shares = np.linspace(0, 1, steps)
    poses = [translate(whole, 0, first * share) for share in shares]
    poses += [rotate(poses[-1], -wheel * share, pivot) for share in shares]
    return poses + [translate(poses[-1], second * share * dx, second * share * dy) for share in shares]


def aligning(arrived, point, turn, edition):
    return [] if edition == 3 else [rotate(arrived, -turn * share, point) for share in np.linspace(0, 1, 15)]


@editions
def test_each_way_is_a_witness_and_turning_the_table_or_clearing_it_spoils_none(edition):
    rng, wheels = Random(edition), []
    for _case in range(60):
        table = random_table(rng, edition, is_ragged=True)
        ruling, target = table.charge("A", "B", speed=10), table["B"]
        turned = carried(table, rng.uniform(0, 360)).charge("A", "B", speed=10)
        assert (turned.broken, turned.side, turned.needs) == (ruling.broken, ruling.side, ruling.needs)
        assert bool(Table(table.things[:2], edition=edition).charge("A", "B", speed=10)) >= bool(ruling)
        if ruling.steps is None:
            continue
        first, wheel, second = ruling.steps
        assert min(first, second) >= 0 and abs(wheel) <= 90 and sum(in_contact(turned)) == sum(in_contact(ruling))
        poses = replayed(table, first * INCH, wheel, second * INCH, 25)
        end_edge = shapely.LineString(ruling.end.corners[:2])
        touched = poses[-1].geoms[1].intersection(ground(target, edition).buffer(1e-4, join_style="mitre"))
        assert not touched.is_empty and end_edge.distance(touched) < 0.01
        side = ["front", "right_flank", "rear", "left_flank"].index(ruling.side)
        assert (ruling.end.facing - target.facing - 90 * side) % 360 == pytest.approx(180)
        turn = (ruling.end.facing - wheel + 180) % 360 - 180
        poses += aligning(poses[-1], shapely.get_coordinates(touched)[0].tolist(), turn, edition)
        assert edition == 3 or poses[-1].geoms[1].hausdorff_distance(end_edge) < 0.1
        solid = shapely.union_all([ground(each, edition).buffer(-0.1) for each in table.things[1:]])
        assert not shapely.intersects(
            solid, [*(pose.geoms[edition == 3] for pose in poses), ground(ruling.end, edition)]
        ).any()
        wheels.append(wheel)
    assert 20 < len(wheels) < 58 and min(wheels) < -10 and max(wheels) > 10


def by_brute_force(table, side):
    """The score of each charge on a coarse grid that is plainly clear. Both units are full blocks."""
    unit, target, edition = table["A"], table["B"], table.edition
    right, left = (np.array(target.corners[(side + n) % 4]) for n in (0, 1))  # as the charger sees them
    length, rocks = math.dist(left, right), shapely.union_all([each.outline.buffer(3) for each in table.terrain])
    ours = np.linspace(0, unit.width, unit.files + 1)
    theirs = np.linspace(0, length, (target.ranks if side % 2 else target.files) + 1)
    for first, wheel in product(range(0, 200, 20), range(-85, 90, 10)):
        edge = replayed(table, first, wheel, 0, 2)[-1].geoms[1]
        met = shapely.get_coordinates(edge.buffer(2000, single_sided=True).intersection(target.rectangle))
        if not len(met):
            continue
        point = min(met, key=lambda at: edge.distance(shapely.Point(at)))
        poses = replayed(table, first, wheel, edge.distance(shapely.Point(point)), 25)
        turn = (target.facing + 90 * side - wheel) % 360 - 180
        if abs(turn) > 88 or shapely.LineString([left, right]).distance(shapely.Point(point)) > 1e-6:
            continue
        at, along = math.dist(left, point), edge.project(shapely.Point(point))
        solid = shapely.union(rocks, target.rectangle.buffer(-0.01))
        if shapely.intersects(
            solid, [pose.geoms[edition == 3] for pose in poses + aligning(poses[-1], tuple(point), turn, edition)]
        ).any():
            continue
        for own in np.linspace(0, unit.width, 21) if edition == 3 else [along]:
            shift = (along - own) * (right - left) / length
            if not translate(rotate(poses[-1].geoms[0], -turn, tuple(point)), *shift).intersects(rocks):
                edges = ours + at - own
                counts = [
                    int(((a[1:] >= b[0]) & (a[:-1] <= b[-1])).sum()) for a, b in ((edges, theirs), (theirs, edges))
                ]
                yield (counts[1], counts[0]) if edition == 3 else (sum(counts),)


@editions
@pytest.mark.slow
def test_brute_force_never_finds_more_contact(edition):
    rng, compared = Random(20 + edition), 0
    for _case in range(12):
        table = random_table(rng, edition, is_ragged=False)
        ruling = table.charge("A", "B", speed=10)
        if best := max(
            by_brute_force(table, ["front", "right_flank", "rear", "left_flank"].index(ruling.side)), default=None
        ):
            ours, theirs = in_contact(ruling)
            assert ((theirs, ours) if edition == 3 else (ours + theirs,)) >= best
            compared += 1
    assert compared >= 5


@editions
@pytest.mark.parametrize(("player", "is_possible"), [(2, False), (1, True)], ids=["an enemy", "a friend"])
def test_a_unit_with_a_third_on_its_rear_may_charge_only_if_that_is_a_friend(edition, player, is_possible):
    on_its_rear = Unit(1, 2, centre=(0, -110), player=player)
    ruling = charge(ahead(8, player=2), on_its_rear, edition=edition)
    assert ruling.possible == is_possible
    assert ("is engaged" in ruling.why) != is_possible


@pytest.mark.parametrize(
    ("rock", "side"),
    [(patch(-80, 35, 55, 45), "right_flank"), (patch(55, -60, 65, 35), "front")],
    ids=["front", "flank"],
)
def test_in_a_tie_the_side_is_the_one_that_has_room(rock, side):
    """The target's front right corner is at (50, 30), and the charger stands squarely on the line from there."""
    target, unit = Unit(3, 5, centre=(0, 0)), Unit(centre=(200, 180), facing=225)
    ruling = charge(target, rock, unit=unit)
    assert ruling.relation.located == ("front", "right_flank")
    assert (ruling.possible, ruling.side) == (True, side)


def test_only_the_3rd_edition_lifts_the_charger_to_more_contact_than_its_way_gives():
    """The fronts are 1 mm apart, too near for a wheel to gain anything, and they share the 67.5 mm from x = -5."""
    target = ahead(1 / INCH, x=45)
    assert [in_contact(charge(target, edition=edition)) for edition in (1, 2, 3)] == [(3, 4), (3, 4), (5, 5)]


def test_the_3rd_edition_counts_the_targets_models_first_and_the_others_both_sides_alike():
    """A low wall leaves two places: under 25 mm of the target's files, or all of its character, who is 100 mm wide."""
    target = Unit(1, 5, characters=[Character("100x150", side="left")], centre=(0, 475), facing=180)
    unit, wall = Unit(1, 4, base="25x25", centre=(0, -12.5)), patch(-76, 397, 1, 399)
    found = [in_contact(charge(target, wall, unit=unit, edition=edition, speed=12)) for edition in (1, 2, 3)]
    assert found == [(4, 1), (4, 1), (1, 2)]


def test_models_that_already_fight_add_nothing_to_the_most_contact_before_the_3rd_edition():
    """A monster 50 mm wide meets four ranks of 20 mm at most. The first rank fights, and the last is the fifth."""
    target, friend = Unit(5, 5, centre=(0, 0), facing=180, player=2), Unit(3, 5, centre=(0, -80), player=1)
    monster = Unit(base="50x50", centre=(-200, -10), facing=90, player=1)
    rulings = [charge(target, friend, unit=monster, edition=edition, speed=6) for edition in (1, 2, 3)]
    ranks = [sorted(theirs[0] for _ours, theirs in each.contact.pairs) for each in rulings]
    assert ranks == [[2, 3, 4, 5], [2, 3, 4, 5], [1, 2, 3, 4]]


@pytest.mark.parametrize("way", [1, -1])
def test_a_narrow_way_at_close_quarters_is_found_in_a_mirror_too(way):
    hero = Character("25x50", side="left" if way > 0 else "right")
    unit = Unit(base="50x100", characters=[hero], centre=(way * 313.42549, 114.592474), facing=way * 25.004208)
    target = Unit(base="50x100", centre=(way * 352.879693, 236.871682), facing=way * 51.406)
    assert charge(target, patch(way * 427.196, 83.79, way * 527.196, 183.79), unit=unit, edition=2)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [((1, 2000), (3, 5)), ((1, 100, None, "1000x1000"), (1, 100, None, "1000x1000")), ((1, 5), (1, 2000))],
    ids=str,
)
def test_the_largest_units_are_ruled_on_in_little_memory(ours, theirs):
    unit, target = Unit(*ours, centre=(0, 0)), Unit(*theirs, facing=180)
    tracemalloc.start()
    try:
        assert charge(target.placed((0, (unit.depth + target.depth) / 2 + 100)), unit=unit, edition=2)
        assert tracemalloc.get_traced_memory()[1] < 200e6
    finally:
        tracemalloc.stop()


def test_units_with_too_many_ways_to_line_up_are_refused_at_once():
    with pytest.raises(ValueError, match="too many models"):
        charge(Unit(1, 300, base="20.07x20", centre=(0, 200), facing=180), unit=Unit(1, 300, centre=(0, 0)))
