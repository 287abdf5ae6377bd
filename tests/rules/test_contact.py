from random import Random

import pytest

from ninthage_helpers import Arc, Character, Unit, contact
from ninthage_helpers.figures.places import standing_at
from ninthage_helpers.rules.geometry import Point
from ninthage_helpers.rules.sides import Side

TOP, BOTTOM = Unit(2, 5, [2, 4], "25x50", centre=(62.5, 90)), Unit(2, 6, centre=(85, 20))
LETTERS = dict(zip([(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 2), (2, 4)], "ABCDEFG", strict=True))


@pytest.mark.parametrize("edition", [1, 2])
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
        unit, edition = Unit(4, 5, rng.sample(range(1, 6), rng.randint(1, 5)), characters=heroes), rng.randint(1, 2)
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
