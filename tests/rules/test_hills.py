"""A hill raises each model by itself, whether it looks or is seen."""

from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest
import shapely

from ninthage_helpers import Table, Unit
from ninthage_helpers.rules.light import light_of
from tests.rules.tables import blob, carried, patch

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


@editions
def test_a_ruling_owns_up_where_a_unit_in_between_is_partly_on_a_hill(edition):
    for right, is_partly_on in ((-200, True), (200, True), (400, False)):
        table = Table(BOWS, ORCS, TROLLS, patch(-400, -50, right, 250, "hill"), edition=edition)
        assert ["partly on a hill" in ask("A", "B").why for ask in (table.sight, table.cover)] == [is_partly_on] * 2


def bases_of(unit):
    return {
        model: shapely.Polygon([unit.own_frame.to_table(at) for at in box.corners])
        for model, box in unit.formation.stands.items()
    }


def is_raised(base, hill, edition):
    share = base.intersection(hill).area / base.area
    return {1: share > 0.5, 2: hill.contains(base.centroid), 3: share > 0.999999}[edition]


def seeing_by_rays(table, spare):
    """Which of A's models see B, by many rays between each two bases, with all that blocks grown by `spare`."""
    ours, theirs, trolls = (bases_of(each) for each in table.units)
    hill, edition, seeing = table.terrain[0].outline, table.edition, set()
    is_wall_raised = np.mean([is_raised(base, hill, edition) for base in trolls.values()]) > 0.5
    for ((rank, file), base), target in product(ours.items(), theirs.values()):
        looking = base if edition == 2 else ours[1, file]
        eyes = np.linspace(*looking.exterior.coords[:2], 5)
        ends = shapely.get_coordinates(target.exterior.segmentize(2))
        rays = shapely.linestrings([*product(eyes, ends)])
        is_high = is_raised(base, hill, edition) or is_raised(target, hill, edition)
        is_free = ~shapely.intersects(table.units[2].rectangle.buffer(spare), rays)
        is_free |= is_high and (edition == 1 or not is_wall_raised)
        if not hill.intersects(looking):
            ends_on_it = shapely.intersects(hill.buffer(-spare), shapely.get_point(rays, 1))
            is_free &= ends_on_it | ~shapely.intersects(hill.buffer(spare), rays)
        if is_free.any():
            seeing.add((rank, file))
    return seeing


@editions
@pytest.mark.slow
def test_sight_over_and_onto_hills_agrees_with_rays_and_with_the_light(edition):
    rng, found = Random(edition), Counter()
    for _case in range(40):
        bows, orcs = Unit(2, 3, centre=(0, 0), name="A"), Unit(2, 3, centre=(0, 300), facing=rng.uniform(0, 360))
        trolls = Unit(1, 7, centre=(rng.uniform(-60, 60), 150), height=3)
        hill = blob(rng, rng.uniform(-60, 60), rng.choice([0, 150, 300, 300]) + rng.uniform(-40, 40), 30, 70, "hill")
        table = Table(bows, orcs, trolls, hill, edition=edition)
        ruling = table.sight(bows, orcs)
        assert seeing_by_rays(table, 0.01) <= ruling.models <= seeing_by_rays(table, -2)
        light = light_of(table, bows, orcs, (-400, -400, 400, 400))
        assert light.intersects(orcs.rectangle.buffer(0.05 if ruling else -0.05)) == ruling.visible
        found["none" if not ruling else "all" if len(ruling.models) == 6 else "some"] += 1
    assert len(found) == 3
