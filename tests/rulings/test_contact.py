from itertools import product
from random import Random

import numpy as np
import pytest
import shapely
from shapely.affinity import translate

from ninthage_helpers import Arc, Character, Table, Terrain, Unit, contact
from ninthage_helpers.rules.geometry import Point
from ninthage_helpers.rulings.placing import Side
from ninthage_helpers.scenes.marks import standing_at

TOP, BOTTOM = Unit(2, 5, [2, 4], "25x50", centre=(62.5, 90)), Unit(2, 6, centre=(85, 20))
LETTERS = dict(zip([(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 2), (2, 4)], "ABCDEFG", strict=True))


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_the_books_contact_across_gaps(edition):
    pairs = contact(BOTTOM, TOP, edition).pairs
    assert {rank for (rank, _file), _theirs in pairs} == {1}
    assert (
        " ".join(sorted(f"{file}{LETTERS[theirs]}" for (_rank, file), theirs in pairs))
        == "1A 1F 2C 2F 3C 3G 4E 4G 5E 6E"
    )


def test_one_corner_is_enough_and_makes_no_pairs_across_gaps():
    ragged = Unit(2, 3, [1, 3])
    assert contact(ragged, Unit(2, 2, centre=(80, -60))).pairs == {((2, 3), (1, 1))}
    askew = Unit(centre=(30, 10 * 2**0.5), facing=45)
    assert contact(ragged, askew).pairs == {((1, 2), (1, 1))}
    assert not contact(ragged, askew.placed((30, 15))).touching


def test_an_empty_corner_is_touched_in_the_2nd_edition_only(figure_1):
    behind_the_character = Unit(centre=(115, -70))
    assert not contact(figure_1, behind_the_character, 1).touching
    assert contact(figure_1, behind_the_character, 2).pairs == {((1, 6), (1, 1))}


def test_a_character_goes_by_its_front_left_place_and_covers_those_before_it():
    unit = Unit(3, 4, characters=[Character("40x40", file=2), Character("25x25", side="left")])
    assert {ours for ours, _theirs in contact(unit, Unit(1, 6, centre=(30, 10))).pairs} == {
        (1, 0),
        (1, 1),
        (1, 2),
        (1, 4),
    }
    assert {ours for ours, _theirs in contact(unit, Unit(1, 2, centre=(40, -70))).pairs} == {
        (3, 1),
        (3, 2),
        (3, 3),
        (3, 4),
    }


def test_a_round_base_is_met_by_all_that_have_it_straight_ahead():
    unit = Unit(3, 6)
    for x, files in ((70, {2, 3, 4, 5, 6}), (71, {3, 4, 5, 6})):  # at 70 its edges are level with two corners
        assert contact(unit, Unit(base="60", centre=(x, 30))).pairs == {((1, file), (1, 1)) for file in files}
    assert contact(Unit(base="60", centre=(0, 0)), Unit(base="40", centre=(30, 40))).pairs == {((1, 1), (1, 1))}


def test_units_that_overlap_are_not_in_contact():
    ruling = contact(Unit(2, 5), Unit(2, 4))
    assert (ruling.touching, ruling.pairs, "overlap" in ruling.why) == (False, set(), True)


def test_contact_is_symmetric_and_the_same_however_the_table_is_turned():
    rng = Random(1)
    for _case in range(200):
        heroes = [Character(rng.choice(["25x25", "40x40", "50x100"]))] if rng.random() < 0.5 else []
        unit, edition = Unit(4, 5, rng.sample(range(1, 6), rng.randint(1, 5)), characters=heroes), rng.randint(1, 3)
        enemy = Unit(base="60") if rng.random() < 0.2 else Unit(2, 3, 2, rng.choice(["20x20", "25x50"]))
        arc, slide, found = rng.choice(list(Arc)), 5 * rng.randint(-15, 25), []
        for placed in (unit, unit.placed((rng.uniform(-500, 500), 77), rng.uniform(0, 360))):
            touching = Side(placed, arc).touched_by(enemy, slide, edition)
            ruling = contact(placed, touching, edition)
            assert ruling.touching and ruling.pairs == {pair[::-1] for pair in contact(touching, placed, edition).pairs}
            found.append(ruling.pairs)
        assert found[0] == found[1]


def test_a_round_base_does_not_reach_a_model_through_one_before_it():
    """Against the flank, the last rank's fifth model has a gap beside it, and then the comrade in the first file."""
    unit, disc = Unit(2, 5, [1, 5]), Unit(base="30", centre=(-15, -35))
    assert contact(unit, disc).pairs == {((1, 1), (1, 1)), ((2, 1), (1, 1))}


@pytest.mark.parametrize("askew", [0.5, 10, 29])
def test_a_unit_that_stands_askew_touches_with_its_corner_alone(askew):
    ragged, enemy = Unit(2, 5, [1, 5]), Unit(1, 5, facing=askew)
    enemy = standing_at(enemy, "front_left", Point(10, -40))
    assert contact(ragged, enemy).pairs == {((2, 1), (1, 1))}


def test_no_gap_runs_through_a_comrade_or_anything_else():
    rider = Unit(2, 5, characters=[Character("25x50", side="right")])
    assert contact(rider, Unit(centre=(-10, -10), facing=90)).pairs == {((1, 1), (1, 1)), ((2, 1), (1, 1))}
    assert not contact(Unit(2, 5, last_rank=[1, 3, 5]), Unit(centre=(-10, -30), facing=90)).across_gaps
    notched, enemy = Unit(2, 3, [1, 3], "40x40"), Unit(1, 3, base="40x40", centre=(60, -100))
    rock = Terrain([(40, -70), (80, -70), (80, -50), (40, -50)])
    pair = (1, 2), (1, 2)
    assert (
        pair in contact(notched, enemy).pairs and pair not in Table(notched, enemy, rock).contact(notched, enemy).pairs
    )


def test_pairs_across_gaps_agree_with_lines_drawn_one_by_one():
    """Every size is a multiple of 5 mm, so lines 2.5 mm apart miss nothing."""
    rng, across = Random(2), 0
    for _case in range(150):
        heroes = [Character(rng.choice(["25x25", "25x50", "40x40"]), side=rng.choice(["left", "right"]))]
        unit, arc = Unit(3, 5, rng.sample(range(1, 6), rng.randint(1, 4)), characters=heroes), rng.choice(list(Arc))
        enemy = Side(unit, arc).touched_by(Unit(1, 3, base="25x25"), 5 * rng.randint(-10, 10), 2)
        ours = {key: shapely.box(*box) for key, box in unit.formation.stands.items()}
        theirs = {key: enemy.own_frame.shape_on_table(shapely.box(*box)) for key, box in enemy.formation.stands.items()}
        dx, dy = {"front": (0, 1), "right_flank": (1, 0), "rear": (0, -1), "left_flank": (-1, 0)}[arc]
        insides, expected = shapely.buffer([*ours.values(), *theirs.values()], -0.01), set()
        for (one, base), (other, target) in product(ours.items(), theirs.items()):
            comrades = shapely.union_all([each for each in ours.values() if each is not base])
            is_covered = comrades.union(base).contains(translate(base, 0.01 * dx, 0.01 * dy))
            low, high = np.maximum(base.bounds[:2], target.bounds[:2]), np.minimum(base.bounds[2:], target.bounds[2:])
            side, along = abs(dx), abs(dy)  # the axis that the lines are spread over, and the one that they run on
            spread = np.arange(low[side] + 2.5, high[side], 5) if low[side] < high[side] else [low[side]]
            lines = [[(at, end)[:: 1 - 2 * side] for end in (low[along], high[along])] for at in spread]
            is_free = any(not shapely.intersects(insides, shapely.LineString(line)).any() for line in lines)
            if base.intersects(target) or (low[side] <= high[side] and is_free and not is_covered):
                expected.add((one, other))
        ruling = contact(unit, enemy, 2)
        assert ruling.pairs == expected
        across += bool(ruling.across_gaps)
    assert across > 60


def test_turning_the_table_changes_no_round_bases_pairs_and_makes_no_overlap():
    counts = set()
    for degrees in range(0, 360, 3):
        notched = Unit(3, 6, [1, 3], "40x40", centre=(785.4771893392893, 634.7683474017282), facing=degrees)
        counts.add(contact(notched, Unit(base="40 round", centre=notched.own_frame.to_table((60, -100)))).pairs)
    assert counts == {frozenset((ours, (1, 1)) for ours in [(2, 2), (3, 1), (3, 3)])}
    one = Unit(4, 5, [1, 4, 5], "40x60", [Character("20x20", side="right")])
    one = one.placed((1393.0873583895507, 7.661204384650233), 210)
    other = Unit(1, 6, centre=(1261.664309935418, 20.029807176506097), facing=120)
    assert contact(one, other, 2).touching and contact(other, one, 2).touching
