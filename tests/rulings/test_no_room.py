"""A charge with no room gets a plain no and its cause, unless one of the book's exceptions can apply."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import shapely

from ninthage_helpers import Table, Unit
from tests.rulings.tables import mid_game, nearest_charges, patch

SPEARS = Unit(4, 5, centre=(0, 0), player=1)  # Its front runs along y = 40, from x = -50 to 50.
ORCS = Unit(4, 10, centre=(0, 300), facing=180, player=2, height=3)  # Its front runs along y = 260.
HOUNDS = Unit(1, 5, base="25x25", centre=(0, 85), player=1, height=0, name="Hounds")
editions = pytest.mark.parametrize("edition", [1, 2, 3])


def charge(target, *others, edition, unit=SPEARS, size=None, speed=4):
    return Table(unit, target, others, edition=edition, size=size).charge(unit, target, speed=speed)


@editions
def test_a_friend_in_the_way_is_named_and_may_charge_first_unless_it_is_engaged(edition):
    ruling = charge(ORCS, patch(300, 0, 400, 90), HOUNDS, edition=edition)
    assert (ruling.possible, ruling.undecided, ruling.blocked_by) == (False, False, [HOUNDS])
    assert ruling.why == (
        "The unit cannot charge the enemy. "
        "With only one wheel, every way to the enemy's front runs into Hounds. "
        "The friend in the way may charge first, and so leave room."
    )
    fighting_them = Unit(centre=(0, 107.5), facing=180, player=2, height=0)
    for others in ([HOUNDS, fighting_them], [replace(HOUNDS, player=2)]):
        assert charge(ORCS, *others, edition=edition).why.endswith("runs into Hounds.")
    assert charge(ORCS, edition=edition).blocked_by == []


@editions
def test_two_things_that_close_a_gap_are_both_named_and_a_nearer_one_that_could_be_spared_is_not(edition):
    left, right = patch(-900, 200, -45, 210), patch(45, 200, 900, 210)
    pebble = patch(-44, 230, -42, 232)
    assert set(charge(ORCS, left, right, edition=edition).blocked_by) == {left, right}
    wall = Unit(1, 90, centre=(0, 60), height=0, player=1)
    assert charge(ORCS, pebble, wall, edition=edition).blocked_by == [wall]


@editions
def test_with_nothing_in_the_way_the_cause_is_the_chargers_own_place_or_the_tables_edge(edition):
    """The target shows its flank to a wide unit at close quarters, whose middle is in the front arc."""
    target, wide = Unit(1, 5, centre=(-90, 70), facing=60, player=2), Unit(2, 10, centre=(0, 0), player=1)
    ruling = charge(target, edition=edition, unit=wide)
    assert (ruling.broken, ruling.blocked_by) == (("room",), []) and "From where the charger stands" in ruling.why
    by_the_edge = Unit(1, 2, centre=(25, 300), facing=215, player=2)
    ruling = charge(by_the_edge, edition=edition, unit=SPEARS.placed((55, 50)), size=(48, 48))
    assert ruling.blocked_by == [] and "into the table's edge." in ruling.why


@editions
def test_a_unit_that_touches_and_cannot_align_is_undecided_but_an_engaged_target_does_not_turn(edition):
    """In a lane of its own width it can go only straight ahead, where the target stands askew."""
    target = Unit(3, 2, centre=(0, 200), facing=200, player=2)
    lane = [patch(-150, -60, -50, 300), patch(50, -60, 150, 300)]
    ruling = charge(target, *lane, edition=edition)
    assert (ruling.possible, ruling.undecided, ruling.breaks_a_rule) == (None, True, False)
    assert ["turn to meet" in ruling.why, "unaligned" in ruling.why] == [edition < 3, edition == 3]
    assert "second enemy" not in ruling.why and "blocked path" not in ruling.why
    on_its_rear = Unit(centre=target.own_frame.to_table((20, -70)), facing=200, player=1)
    engaged = charge(target, *lane, on_its_rear, edition=edition)
    assert engaged.undecided == (edition == 3) and ("does not turn" in engaged.why) == (edition < 3)
    assert not charge(target, *lane, edition=edition, speed=0, unit=SPEARS.placed((0, -300))).undecided


def test_only_the_2nd_edition_may_charge_a_second_enemy():
    line = [Unit(3, 3, centre=(x, 200), facing=180, player=2) for x in (0, -60, 60)]
    assert ["two enemies at once" in charge(*line, edition=edition).why for edition in (1, 2, 3)] == [
        False,
        True,
        False,
    ]


@editions
@pytest.mark.parametrize("player", [1, 2], ids=["a friend", "an enemy"])
def test_a_blocked_path_needs_the_target_straight_ahead_and_before_the_3rd_edition_an_enemy_in_the_way(edition, player):
    """The charger is located in the flank, which a unit guards, and straight ahead it meets the front."""
    target = Unit(4, 5, centre=(-59.6, 363.3), facing=120, player=2)
    guard = Unit(2, 10, centre=(-122, 275), player=player)
    unit = Unit(2, 2, centre=(0, 20), player=1)
    ruling = charge(target, guard, edition=edition, unit=unit)
    assert ruling.side == "right_flank" and ruling.blocked_by == [guard]
    assert ruling.undecided == ("blocked path" in ruling.why) == (edition == 3 or player == 2)
    assert not charge(target, guard, patch(15, 80, 70, 85), edition=edition, unit=unit).undecided
    assert not charge(target, guard, edition=edition, unit=unit, speed=0).undecided


def sweeps(ruling, pitch):
    """Tell whether the charger plainly can touch the side, by trying wheels and first stretches on a grid.

    Every pose is checked, at every 3° of the wheel and over the whole of each straight stretch.
    """
    unit, target, table = ruling.unit, ruling.other, ruling.table
    nth = ["front", "right_flank", "rear", "left_flank"].index(ruling.side)
    side = shapely.LineString([target.corners[nth], target.corners[(nth + 1) % 4]])
    grounds = [each.rectangle for each in table.units if each not in (unit, target)]
    grounds += [each.outline for each in table.terrain if each.kind == "impassable"]
    edge = shapely.box(0, 0, 72 * 25.4, 48 * 25.4).exterior
    solid = shapely.union_all([*shapely.buffer([*grounds, edge], 1.5), target.rectangle.buffer(-0.01)])
    shapely.prepare(solid)
    left, right, *rear = (complex(*corner) for corner in unit.corners)
    body = np.array([left, right, *(rear if ruling.edition < 3 else (right, left))])
    ahead = (right - left) / abs(right - left) * 1j

    def hull(points):
        return shapely.MultiPoint([(at.real, at.imag) for at in points]).convex_hull

    for first in np.arange(0, 420, pitch):
        start = body + first * ahead
        if solid.intersects(hull([*body[:2], *start])):
            return False
        for pivot, way in ((start[0], 1), (start[1], -1)):
            for turn in np.exp(1j * way * np.radians(range(0, 91, 3))):
                pose = pivot + (start - pivot) * turn
                if solid.intersects(hull(pose)):
                    break
                lane = hull([*pose[:2], *(pose[:2] + 900 * ahead * turn)])
                if lane.intersects(side):
                    mm = hull(pose[:2]).distance(lane.intersection(side))
                    if not solid.intersects(hull([*pose[:2], *(pose[:2] + mm * ahead * turn)])):
                        return True
    return False


@editions
@pytest.mark.slow
def test_in_mid_game_few_charges_are_undecided_and_brute_force_finds_no_way_past_a_plain_no(edition):
    rng, found = Random(edition), Counter()
    for ruling in (each for _table in range(12) for each in nearest_charges(mid_game(rng, edition))):
        verdict = "yes" if ruling else "undecided" if ruling.undecided else "no"
        found[verdict] += 1
        if verdict == "no":
            assert not sweeps(ruling, pitch=6)
            alone = Table(ruling.units, ruling.blocked_by, edition=edition, size=(72, 48))
            assert "room" in alone.charge(*ruling.units, speed=4).broken
        elif found[verdict] <= 20 and ruling:
            found["swept"] += sweeps(ruling, pitch=6)
    assert found["no"] > 25 and found["swept"] >= 16 and found["undecided"] <= 0.03 * (found.total() - found["swept"])
