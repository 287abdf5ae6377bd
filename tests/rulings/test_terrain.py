"""What each kind of terrain does to moves and to sight."""

from random import Random

import pytest
import shapely

from ninthage_helpers import Style, Table, Terrain, Unit, draw, move, sight
from ninthage_helpers.rulings.sight.hills import is_on_a_hill
from tests.rulings.tables import blob, lit_ground, patch

KINDS = ["impassable", "hill", "forest", "field", "ruins", "water"]
ARCHERS, ENEMY = Unit(2, 5, centre=(0, 0)), Unit(2, 5, centre=(0, 200), facing=180)
editions = pytest.mark.parametrize("edition", [1, 2, 3])


@editions
def test_only_impassable_terrain_stops_a_move_and_only_it_and_a_hill_stop_sight(edition):
    belts = [[patch(-300, 60, 300, 90, kind)] for kind in KINDS]
    assert [sight(ARCHERS, ENEMY, belt, edition).visible for belt in belts] == [False, False, True, True, True, True]
    assert [move(ARCHERS, 4, belt, edition, kind="advance").forward(3).legal for belt in belts] == [False] + [True] * 5
    assert [move(ARCHERS, 8, belt, edition, kind="march").forward(8).legal for belt in belts[1:]] == [True] * 4 + [
        edition > 1
    ]
    assert move(ARCHERS, 8, belts[-1], edition).forward(40 / 25.4)  # up to the bank


@editions
def test_a_line_may_go_into_a_hill_or_out_of_it_but_not_through_a_second(edition):
    under_us, under_them = patch(-300, -50, 300, 90, "hill"), patch(-300, 120, 300, 185, "hill")
    assert sight(ARCHERS, ENEMY, [under_us, under_them], edition)
    blocked = sight(ARCHERS, ENEMY, [under_us, patch(-300, 120, 300, 170, "hill")], edition)
    assert not blocked and "blocked by a hill" in blocked.why
    assert sight(
        Unit(1, 5, centre=(0, 0)), ENEMY, [patch(35, -50, 300, 50, "hill"), patch(-300, 20, 35, 50)], edition
    ).models == {(1, 5)}


def test_what_counts_as_on_a_hill_and_what_it_overlooks():
    giants, trolls = (Unit(1, 12, centre=(0, 100), height=height) for height in (5, 3))
    one = Unit(centre=(0, 0))
    for top, expected in [(-1, [False] * 3), (0, [False, True, False]), (9, [True, True, False]), (10, [True] * 3)]:
        hill = patch(-50, -50, 50, top, "hill")
        assert [sight(one, ENEMY, [hill, giants], edition).visible for edition in (1, 2, 3)] == expected
        assert [sight(ENEMY, one, [hill, giants], edition).visible for edition in (1, 2, 3)] == expected
    both = patch(-200, -50, 200, 120, "hill")
    assert [sight(one, ENEMY, [both, trolls], edition).visible for edition in (1, 2, 3)] == [True, False, False]
    assert not sight(one, ENEMY, [Unit(1, 12, centre=(0, 100)), patch(-200, 80, 200, 120, "hill")], 1)


@editions
def test_a_unit_charges_downhill_only_with_more_than_half_of_its_models_on_the_hill(edition):
    block = Unit(2, 4, centre=(0, 0))
    for right, is_on in ((0, False), (20, True)):
        assert is_on_a_hill(block, Table(block, patch(-100, -50, right, 50, "hill"), edition=edition)) == is_on


@editions
def test_among_hills_a_speck_is_seen_just_where_the_ground_is_lit(edition):
    rng, verdicts = Random(edition), []
    for _case in range(8):
        hills = tuple(blob(rng, rng.uniform(-90, 90), y, 30, 70, "hill") for y in (0, 130, 200))
        light = shapely.union_all(
            shapely.buffer(lit_ground(ARCHERS, hills, edition, (-400, -400, 400, 400)).geoms, 1e-3)
        )
        for _speck in range(20):
            speck = Unit(base="1x1", centre=(rng.uniform(-150, 150), rng.uniform(40, 330)))
            verdicts.append(sight(ARCHERS, speck, hills, edition).visible)
            assert light.intersects(speck.footprint.buffer(0.05 if verdicts[-1] else -0.05)) == verdicts[-1]
    assert 30 < sum(verdicts) < 130


def test_each_kind_looks_like_itself_in_grey_and_an_unknown_one_gets_a_sentence():
    def lines(kind):
        page = draw(Table(patch(0, 0, 120, 80, kind)), style=Style(grey=True)).page
        return b"".join(shape.path.vertices.tobytes() for shape in page.shapes)

    assert len(set(map(lines, KINDS))) == len(KINDS)
    with pytest.raises(ValueError, match=r"“wall” is not known.*forest.*We do not work out walls"):
        Terrain([(0, 0), (9, 0), (9, 9)], kind="Wall")
