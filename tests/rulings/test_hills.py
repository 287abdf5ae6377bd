"""A hill raises each model by itself, whether it looks or is seen."""

import pytest
import shapely

from ninthage_helpers import Table, Unit
from ninthage_helpers.rulings.sight.light import light_of
from tests.rulings.tables import carried, patch

BOWS, ORCS = Unit(2, 5, centre=(0, 0), name="A"), Unit(4, 5, centre=(0, 400), facing=180, name="B")
TROLLS = Unit(1, 30, centre=(0, 200), height=3)  # They hide any infantry on the ground, in each edition.
editions = pytest.mark.parametrize("edition", [1, 2, 3])


@editions
def test_the_models_on_a_hill_see_shoot_and_charge_though_most_of_their_unit_is_below(edition):
    under_two = patch(-90, 0, -10, 60, "hill")  # the front rank's files 1 and 2
    table = Table(BOWS, ORCS, TROLLS, under_two, edition=edition)
    assert table.sight("A", "B").models == {(1, 1), (1, 2)} and "thanks to the hill" in table.sight("A", "B").why
    assert table.cover("A", "B").models == dict.fromkeys([(1, 1), (1, 2)], "soft" if edition == 1 else "none")
    assert table.charge("A", "B", 4).sees
    under_the_rear = Table(BOWS, ORCS, TROLLS, patch(-90, -60, 90, 0, "hill"), edition=edition)
    assert under_the_rear.sight("A", "B").models == {(2, file) for file in range(1, 6)}
    assert under_the_rear.charge("A", "B", 4).sees == (edition == 1)


@editions
def test_one_model_on_a_hill_is_seen_but_its_unit_keeps_its_cover(edition):
    table = Table(BOWS, ORCS, TROLLS, patch(30, 420, 90, 490, "hill"), edition=edition)
    x, y = table.sight("A", "B").line[1]
    assert 30 - 1e-3 < x < 50.001 and 420 - 1e-3 < y < 440.001
    assert set(table.cover("A", "B").models.values()) == {"hard"}
    light = light_of(table, BOWS, ORCS, (-500, -500, 500, 500))
    assert [light.intersects(shapely.Point(at)) for at in ((40, 430), (70, 470), (0, 430))] == [True, True, False]


@editions
def test_a_unit_flush_behind_a_hill_is_hidden_or_in_hard_cover_at_every_angle(edition):
    orcs = ORCS.placed((0, 240))
    for angle in range(0, 360, 25):
        hidden = carried(Table(BOWS, orcs, patch(-150, 100, 150, 200, "hill"), edition=edition), angle)
        assert not hidden.sight("A", "B")
        peeping = carried(Table(BOWS, orcs, patch(-150, 190, 40, 200, "hill"), edition=edition), angle)
        assert set(peeping.cover("A", "B").models.values()) == {"hard"}
