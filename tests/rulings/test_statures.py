"""Each model has its own height and its own place on a hill. The rays here use none of the package's rules."""

from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest
import shapely

from ninthage_helpers import Character, Table, Unit, draw, load
from ninthage_helpers.rulings.sight.light import light_of
from tests.rulings.tables import blob, patch

editions = pytest.mark.parametrize("edition", [1, 2, 3])
SPEARS, ORCS = Unit(3, 5, centre=(0, 0), name="A"), Unit(2, 5, centre=(0, 300), facing=180, name="B")
SCREEN = Unit(1, 10, centre=(0, 150))


def test_only_the_models_of_a_screen_that_are_on_a_hill_are_large():
    ogre, orcs = Unit(base="40x40", centre=(60, 0), height=3), Unit(2, 3, centre=(60, 400), facing=180)
    table = Table(ogre, orcs, Unit(2, 10, centre=(0, 200)), patch(-200, 130, 15, 270, "hill"), edition=1)
    assert table.sight(ogre, orcs)


def test_one_rank_of_a_screen_on_the_same_hill_is_enough_to_block():
    bows, hill = Unit(2, 5, centre=(0, 0), name="A"), patch(-130, -60, 130, 70, "hill")
    assert not Table(bows, ORCS, Unit(4, 8, centre=(0, 87)), hill, edition=3).sight("A", "B")
    assert Table(bows, ORCS, Unit(4, 8, centre=(0, 97)), hill, edition=3).sight("A", "B")


@pytest.mark.parametrize("edition", [2, 3])
def test_a_mounted_character_sees_over_infantry_and_is_seen_over_it(edition):
    led = Unit(3, 5, characters=[Character("25x50", side="right", height="cavalry")], centre=(0, 0), name="A")
    table = Table(led, ORCS, SCREEN, edition=edition)
    assert table.sight("A", "B").models == {(1, 6)} and "a character's counts" in table.sight("A", "B").why
    assert table.cover("A", "B").models == {(1, 6): "soft"}
    assert table.sight("B", "A").line[1].x >= 37.5 - 1e-6
    assert not Table(SPEARS, ORCS, SCREEN, edition=edition).sight("A", "B")


def test_a_characters_height_and_a_height_of_0_are_saved_and_read(tmp_path):
    heroes = [Character("25x50", height="large cavalry"), Character("20x20", height=0), Character("40x40")]
    unit = Unit(3, 5, characters=heroes, height=0)
    draw(unit).save(tmp_path / "a.toml")
    assert load(tmp_path / "a.toml").units[0] == unit
    assert Counter(unit.heights.values()) == {0: 12, "large cavalry": 1}


def test_large_cavalry_is_tall_in_the_2nd_edition_alone():
    knights, ogres = (
        Unit(1, 3, base="50x75", centre=(0, 0), height="large cavalry"),
        Unit(1, 5, None, "40x40", height=3),
    )
    tables = (Table(knights, ORCS, ogres.placed((0, 170)), edition=edition) for edition in (1, 2, 3))
    assert [table.sight(knights, ORCS).visible for table in tables] == [True, True, False]


def test_skirmishers_of_the_2nd_edition_give_only_soft_cover_and_shoot_from_every_rank():
    loose = Unit(3, 5, centre=(0, 150), spread=12.5)
    assert (loose.width, loose.depth, str(loose.base)) == (150, 85, "20×20")
    table = Table(SPEARS, ORCS, loose, edition=2)
    assert table.sight("A", "B") and set(table.cover("A", "B").models.values()) == {"soft"}
    assert len(table.cover(loose, ORCS).models) == 15
    assert not Table(table, edition=3).sight("A", "B")


def test_a_height_is_named_as_the_editions_own_book_names_it():
    def why(height, edition):
        rider, boar = (Unit(base="25x50", centre=(0, y), facing=y and 180, height="cavalry") for y in (0, 300))
        dragon = Unit(base="50x100", centre=(0, 150), facing=90, height=height)
        return Table(rider, boar, dragon, edition=edition).sight(rider, boar).why

    assert "in between Medium" in why("large", 1) and "For its Large, give “gigantic”" in why("large", 1)
    assert "cannot see" in why("gigantic", 1) and "in between Large." in why("gigantic", 1)
    assert "height is Standard with Tall" in why("large", 2) and "gigantic" not in why("large", 2)
    assert "height is 2, the target's 2, and that of the unit in between 3." in why("large", 3)


# From each book: a kind of troops' height, with a half for the 2nd edition's rule Tall.
BOOK = {
    1: {0: 0, 1: 0, 2: 1, 3: 1, "large cavalry": 1, 4: 1, 5: 2},
    2: {0: 0, 1: 0, 2: 0.5, 3: 1, "large cavalry": 1.5, 4: 1, 5: 2},
    3: {0: 0, 1: 1, 2: 2, 3: 3, "large cavalry": 3, 4: 4, 5: 5},
}


def models_of(unit, hill, edition):
    """Each model's base, its height, and whether it is on the hill."""
    found = {}
    for (rank, file), box in unit.formation.stands.items():
        base = shapely.Polygon([unit.own_frame.to_table(at) for at in box.corners])
        share = base.intersection(hill).area / base.area
        is_up = {1: share > 0.5, 2: hill.contains(base.centroid), 3: share > 0.999999}[edition]
        height = unit.characters[0].height if file > unit.files else unit.height
        found[rank, file] = base, 2 if is_up and edition == 1 else BOOK[edition][height], is_up
    return found


def rectangle_of(unit, hill, edition):
    """No unit here has more characters than troops, so its height is theirs."""
    is_up = all(each[2] for each in models_of(unit, hill, edition).values())
    return unit.rectangle, BOOK[edition][unit.height], is_up


def seeing_by_rays(table, spare, to_a_model=False):
    """Which of A's models see B, by many rays between each two bases, with all that blocks grown by `spare`."""
    hill, edition, seeing = table.terrain[0].outline, table.edition, set()
    ours, theirs, between = (models_of(each, hill, edition) for each in table.units)
    targets, walls = [*theirs.values()], [*between.values()]
    targets += [rectangle_of(table.units[1], hill, edition)] if edition > 1 and not to_a_model else []
    walls += [rectangle_of(table.units[2], hill, edition)] if edition == 3 else []
    for ((rank, file), (base, height, is_up)), (target, its_height, it_is_up) in product(ours.items(), targets):
        looking, taller = base if edition == 2 else ours[1, file][0], max(height, its_height)
        eyes = np.linspace(*looking.exterior.coords[:2], 5)
        rays = shapely.linestrings([*product(eyes, shapely.get_coordinates(target.exterior.segmentize(3)))])
        blocking = [
            wall.buffer(1e-6)
            for wall, tall, wall_is_up in walls
            if (tall > taller if edition == 1 else tall >= taller and (wall_is_up or not (is_up or it_is_up)))
        ]
        is_free = ~shapely.intersects(shapely.union_all(blocking).buffer(spare), rays)
        if not hill.intersects(looking):
            ends_on_it = shapely.intersects(hill.buffer(-spare), shapely.get_point(rays, 1))
            is_free &= ends_on_it | ~shapely.intersects(hill.buffer(spare), rays)
        if is_free.any():
            seeing.add((rank, file))
    return seeing


def mixed_table(rng, edition, files):
    def formed(ranks, files, heights, centre, facing):
        heroes = [Character("25x45", side="right", height=rng.choice([*BOOK[1]]))] if rng.random() < 0.6 else []
        return Unit(ranks, files, characters=heroes, centre=centre, facing=facing, height=rng.choice(heights))

    hill = blob(rng, rng.uniform(-60, 60), rng.choice([0, 150, 150, 300]) + rng.uniform(-40, 40), 30, 70, "hill")
    bows, orcs = formed(2, 3, [1, 1, 2], (0, 0), 0), formed(2, 3, [0, 1, 2], (0, 300), rng.uniform(0, 360))
    return Table(bows, orcs, formed(2, files, [1, 2, 3], (rng.uniform(-50, 50), 150), 0), hill, edition=edition)


@editions
def test_sight_agrees_with_rays_model_by_model_and_with_the_light(edition):
    rng, found = Random(edition), Counter()
    for _case in range(30):
        table = mixed_table(rng, edition, files=6)
        bows, orcs, _screen = table.units
        ruling = table.sight(bows, orcs)
        assert seeing_by_rays(table, 0.01) <= ruling.models <= seeing_by_rays(table, -2)
        light = light_of(table, bows, orcs, (-400, -400, 400, 400))
        assert not ruling or light.intersects(orcs.rectangle.buffer(0.05))
        if not orcs.characters:
            assert ruling or not light.intersects(orcs.rectangle.buffer(-0.05))
        found["none" if not ruling else "all" if len(ruling.models) == bows.models else "some"] += 1
    assert len(found) == 3


def points_tested(table, looking):
    """The points of B to which the edition draws its lines for cover."""
    bows, orcs, _screen = table.units
    if table.edition == 1:
        left, near, right, far = orcs.footprint.bounds
        grid = np.array([*product(np.arange(left + 1.3, right, 3.1), np.arange(near + 1.3, far, 3.1))])
        return grid[shapely.contains_xy(orcs.footprint, *grid.T)]
    middle = np.mean(looking.exterior.coords[:2], axis=0) if table.edition == 2 else np.mean(bows.corners[:2], axis=0)
    sides = [np.array([orcs.corners[n], orcs.corners[(n + 1) % 4]]) for n in range(4)]
    beyond = [np.linalg.det([end - start, middle - start]) / np.hypot(*(end - start)) for start, end in sides]
    return np.linspace(*sides[np.argmax(beyond)], 101 if table.edition == 2 else 3)


def cover_by_rays(table, model, margin):
    """The least cover against one model, where a share must be more than half by `margin`."""
    hill, edition = table.terrain[0].outline, table.edition
    ours, theirs, between = (models_of(each, hill, edition) for each in table.units)
    (base, height, is_up), orcs = ours[model], table.units[1]
    looking = base if edition == 2 else ours[1, model[1]][0]
    it_is_up = np.mean([each[2] for each in theirs.values()]) > 0.5
    lower, taller = sorted([height, 2 if it_is_up and edition == 1 else BOOK[edition][orcs.height]])
    hard, soft = [], []
    for wall, tall, wall_is_up in between.values():
        if edition == 1 or wall_is_up or not (is_up or it_is_up):
            gives_soft = tall >= lower if edition == 3 else not (taller == 2 and tall < 1)
            (hard if tall >= taller else soft if gives_soft else []).append(wall.buffer(1e-6))
    points, found = points_tested(table, looking), []
    for eye in np.linspace(*looking.exterior.coords[:2], 200 if edition == 3 else 9):
        rays = shapely.linestrings([[eye, point] for point in points])
        by_hard, by_soft = (shapely.intersects(shapely.union_all(each), rays) for each in (hard, soft))
        by_hill = shapely.intersects(hill, rays) & ~shapely.intersects_xy(hill, *points.T)
        if not hill.intersects(looking if edition == 1 else base) and (edition > 1 or by_hill.mean() > 0.5 + margin):
            is_soft = edition < 3 and hill.intersects(orcs.footprint if edition == 1 else orcs.rectangle)
            by_hard, by_soft = (by_hard, by_soft | by_hill) if is_soft else (by_hard | by_hill, by_soft)
        found.append(int(by_hard.mean() > 0.5 + margin) + int((by_hard | by_soft).mean() > 0.5 + margin))
    return min(found)


@editions
def test_cover_agrees_with_rays_model_by_model(edition):
    rng, found = Random(edition), Counter()
    for _case in range(25):
        table = mixed_table(rng, edition, files=3)
        models = table.cover(*table.units[:2]).models
        assert seeing_by_rays(table, 0.01, to_a_model=True) <= set(models) <= seeing_by_rays(table, -2, to_a_model=True)
        for model, cover in models.items():
            least, most = (cover_by_rays(table, model, margin) for margin in (0.04, -0.04))
            degree = ("none", "soft", "hard").index(cover)
            assert least <= degree <= most
            found[cover] += 1
    assert len(found) == 3
