from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import shapely

from ninthage_helpers import Table, Terrain, Unit
from ninthage_helpers.rules.geometry import Point
from ninthage_helpers.rulings.extents import solid
from ninthage_helpers.rulings.sight.shot import obscured_part
from ninthage_helpers.rulings.sight.statures import Part
from tests.rulings.tables import blob, carried, patch

ONE, TARGET = Unit(centre=(0, -10)), Unit(2, 4, centre=(0, 220), facing=180)  # its front runs along y = 200
editions = pytest.mark.parametrize("edition", [1, 2, 3])


def in_each_edition(*things, unit=ONE, target=TARGET):
    return [Table(unit, target, things, edition=each).cover(unit, target).models.get((1, 1)) for each in (1, 2, 3)]


def test_the_books_hard_cover_for_each_model():
    shooters = Unit(2, 5, centre=(66.07, 26.07), name="A")
    target = Unit(2, 5, base="25x25", centre=(121.93, 157.79), facing=186.45, name="B")
    corners = [
        (63.1, 119),
        (81.2, 113.9),
        (83.4, 112.1),
        (75.2, 78.3),
        (70.6, 64.4),
        (22.3, 76.4),
        (21.6, 78.8),
        (34, 125.1),
    ]
    ruling = Table(shooters, target, Terrain(corners, "Rock"), edition=2).cover("A", "B")
    assert [ruling.models.get((1, file)) for file in (1, 2, 3)] == [None, "hard", "none"]
    assert [ruling.shots[1, file].share for file in (2, 3)] == pytest.approx([0.542, 0.235], abs=0.002)
    assert "54% of the side" in ruling.why and "hidden by Rock" in ruling.why


def test_half_is_enough_of_a_footprint_but_not_of_a_side_and_two_lines_of_three_are():
    assert in_each_edition(patch(0, 199.9, 60, 260, "forest")) == ["soft", "none", "none"]
    assert in_each_edition(patch(-1, 199.9, 60, 260, "forest")) == ["soft"] * 3
    assert in_each_edition(patch(1, 190, 60, 260, "forest")) == ["none", "none", "none"]
    ends = [patch(-50, 190, -30, 199), patch(30, 190, 50, 199)]
    assert in_each_edition(*ends) == ["none", "none", "hard"]


def test_hard_needs_hard_things_alone_and_soft_all_of_them_together():
    rock, forest = patch(-50, 190, -14, 199), patch(14, 190, 50, 199, "forest")
    assert [in_each_edition(*things) for things in ([rock], [forest], [rock, forest])] == [["none"] * 3] * 2 + [
        ["soft"] * 3
    ]
    assert in_each_edition(patch(-50, 190, 15, 199), forest) == ["hard"] * 3


def test_a_field_and_ruins_cover_only_a_unit_in_them_and_not_the_tallest():
    for kind, cover in (("field", "soft"), ("ruins", "hard")):
        assert in_each_edition(patch(-90, 150, 90, 190, kind)) == ["none"] * 3
        assert in_each_edition(patch(-90, 150, 90, 205, kind)) == ["none", cover, cover]
        whole = patch(-90, 150, 90, 300, kind)
        for height, covered in ((3, [cover] * 3), (4, [cover, cover, "none"]), (5, ["none"] * 3)):
            assert in_each_edition(whole, target=Unit(2, 4, centre=(0, 220), facing=180, height=height)) == covered


def test_a_model_ignores_the_terrain_that_it_stands_in_and_a_hill_does_not_obscure_its_own_top():
    assert [in_each_edition(patch(-90, near, 90, 300, "forest")) for near in (-1, 1)] == [["none"] * 3, ["soft"] * 3]
    assert in_each_edition(patch(-90, 150, 90, 300, "hill")) == ["none"] * 3
    assert in_each_edition(patch(-90, 150, 25, 190, "hill")) == ["hard"] * 3
    hook = Terrain(
        [(-90, 150), (25, 150), (25, 190), (-45, 190), (-45, 230), (-35, 230), (-35, 260), (-90, 260)], kind="hill"
    )
    assert in_each_edition(hook) == ["soft", "soft", "hard"]


@pytest.mark.parametrize(
    ("ours", "between", "theirs", "covers"),
    [
        (1, 1, 1, ["hard", "hard", "hard"]),
        (1, 1, 3, ["soft", "soft", "soft"]),
        (3, 1, 3, ["soft", "soft", "none"]),
        (1, 1, 5, ["none", "none", "soft"]),
        (1, 2, 5, ["soft", "none", "soft"]),
        (1, 2, 3, ["hard", "soft", "soft"]),
    ],
)
def test_a_unit_gives_cover_by_its_height(ours, between, theirs, covers):
    unit, target = Unit(centre=(0, -10), height=ours), Unit(2, 4, centre=(0, 220), facing=180, height=theirs)
    assert in_each_edition(Unit(1, 4, centre=(-20, 180), height=between), unit=unit, target=target) == covers


def test_from_a_hill_units_on_the_ground_give_no_cover_and_only_two_ranks_shoot():
    assert in_each_edition(Unit(1, 4, centre=(-20, 180), height=3), patch(-50, -50, 50, 30, "hill")) == [
        "soft",
        "none",
        "none",
    ]
    deep = Unit(4, 3, centre=(0, -40))
    assert set(Table(deep, TARGET).cover(deep, TARGET).models) == {
        (rank, file) for rank in (1, 2) for file in (1, 2, 3)
    }


def test_round_bases_shoot_and_are_shot_at_and_a_unit_does_not_shoot_at_itself():
    cannon = Unit(base="60", centre=(0, 230))
    assert in_each_edition(patch(-9, 190, 9, 198, "forest"), target=cannon) == ["none", "soft", "soft"]
    assert in_each_edition(patch(-90, 100, 90, 120, "forest"), unit=Unit(base="60", centre=(0, 0))) == ["soft"] * 3
    with pytest.raises(ValueError, match="two different units"):
        Table(ONE).cover(ONE, ONE)


def test_a_forest_whose_edge_crosses_the_target_obscures_all_that_is_inside_it():
    """The edge crosses the flank, x = 80, at y = 14.97, so 45.03 of its 60 mm are in the forest."""
    target = Unit(3, 4, centre=(40, 30), facing=180)
    forest = Terrain([(-12, -8), (112, 22.97), (168, 42), (170, 76), (126, 92), (30, 78), (-14, 48)], kind="forest")
    shooter = Unit(base="25x25", centre=(167.5, -62.5))
    shot = Table(shooter, target, forest, edition=2).cover(shooter, target).worst
    assert (shot.cover, shot.share) == ("soft", pytest.approx(0.75, abs=0.005))


def test_shadows_agree_with_rays_past_large_and_overlapping_things():
    rng, side = Random(5), shapely.LineString([(-50, 200), (50, 200)])
    for _case in range(150):
        wood = blob(rng, rng.uniform(-160, 160), rng.uniform(130, 260), 60, 125, "forest")
        cannon = Unit(base="60", centre=(rng.uniform(-90, 90), rng.uniform(90, 160)))
        eye = Point(rng.uniform(-150, 150), 0)
        rays = shapely.linestrings([[eye, (x, 200)] for x in np.linspace(-49.9, 49.9, 400)])
        stopped = shapely.intersects(wood.outline.union(cannon.footprint), rays).mean()
        assert obscured_part(
            side, eye, tuple(Part(each, solid(each)) for each in (wood, cannon))
        ).length / 100 == pytest.approx(stopped, abs=0.012)


def random_table(rng, edition):
    unit = Unit(2, 3, centre=(0, -20), name="A")
    target = Unit(
        2, 4, rng.randint(1, 4), centre=(rng.uniform(-40, 40), 260), facing=180 + rng.uniform(-25, 25), name="B"
    )
    kinds = rng.choices(["impassable", "forest"], k=3)
    return Table(
        unit,
        target,
        [blob(rng, rng.uniform(-60, 60), rng.uniform(60, 170), 8, 30, kind) for kind in kinds],
        edition=edition,
    )


@editions
def test_cover_agrees_with_sampled_rays_wherever_they_are_sure(edition):
    rng, found = Random(edition), Counter()
    for _case in range(30):
        table = random_table(rng, edition)
        target, models = table["B"], table.cover("A", "B").models
        ends = np.linspace(*target.corners[:2], 3 if edition == 3 else 101)
        if edition == 1:
            grid = np.array([target.own_frame.to_table((x, -y)) for x in range(2, 80, 4) for y in range(2, 40, 4)])
            ends = grid[shapely.contains_xy(target.footprint, *grid.T)]
        hard = shapely.union_all([each.outline for each in table.terrain if each.kind == "impassable"])
        every = shapely.union_all([each.outline for each in table.terrain])
        for (rank, file), cover in models.items():
            y, lefts = (-20 if (rank, edition) == (2, 2) else 0), 20 * file - 50
            rays = np.array(
                [shapely.linestrings([[(x, y), end] for end in ends]) for x in np.linspace(lefts, lefts + 20, 17)]
            )
            by_hard, by_all = (shapely.intersects(ground, rays).mean(axis=1) for ground in (hard, every))
            if edition == 3:  # a point with no free line to one of the three may not see the target
                by_hard, by_all = by_hard[by_hard < 1], by_all[by_hard < 1]
            if len(by_all) and min(abs(by_hard.min() - 0.5), abs(by_all.min() - 0.5)) > 0.04:
                assert cover == ("hard" if by_hard.min() > 0.5 else "soft" if by_all.min() > 0.5 else "none")
                found[cover] += 1
    assert min(found[each] for each in ("none", "soft", "hard")) >= 5


@editions
def test_turning_the_table_changes_no_cover_and_an_obstacle_never_lessens_it(edition):
    rng, order = Random(10 + edition), ["none", "soft", "hard", None]
    for _case in range(20):
        table = random_table(rng, edition)
        models = table.cover("A", "B").models
        assert carried(table, rng.uniform(0, 360)).cover("A", "B").models == models
        fewer = Table(table.things[:-1], edition=edition).cover("A", "B").models
        assert models.keys() <= fewer.keys()
        assert all(order.index(models.get(model)) >= order.index(cover) for model, cover in fewer.items())


@editions
def test_the_reason_names_only_what_is_in_the_way_and_says_why_the_rest_is_not(edition):
    def why(*things, target=TARGET):
        return Table(ONE, target, things, edition=edition).cover(ONE, target).why

    assert " a forest. Such terrain" in why(patch(-99, 120, 99, 300, "hill"), patch(-99, 50, 99, 80, "forest"))
    assert "ignores the terrain that it stands in, here ruins." in why(patch(-99, -50, 99, 300, "ruins"))
    assert "A field or ruins" in why(patch(-99, 50, 99, 80, "ruins"))
    giant = Unit(base="50x50", centre=(0, 220), facing=180, height=5)
    assert "too low to give cover." in why(Unit(1, 9, centre=(0, 100), height=0), target=giant)


def test_a_model_on_the_line_between_two_arcs_shoots_at_the_flank():
    """The target's corner is at (40, 200), and the middle of the model's front edge is on the line from there."""
    unit = Unit(centre=(140, 90))
    by_the_flank, by_the_front = patch(41, 201, 45, 245, "forest"), patch(-45, 195, 39, 199, "forest")
    assert in_each_edition(by_the_flank, unit=unit)[1:] == ["soft", "soft"]
    assert in_each_edition(by_the_front, unit=unit)[1:] == ["none", "none"]


def test_in_the_3rd_edition_a_point_that_does_not_see_the_target_cannot_be_shot_from():
    """A tall unit blocks sight with its whole rectangle, but obscures only with its bases.

    Its empty corner points right, and reaches from x = -79 to -9. Lines from the shooter's left end pass through
    that corner and miss the wood. Wherever the shooter does see the target, it looks through the wood.
    """
    unit, target = Unit(base="200x20", centre=(0, -10)), Unit(centre=(0, 410), facing=180)
    tall, wood = Unit(2, 2, [1], "100x100", centre=(-150, 200), facing=315, height=3), patch(-60, 20, 120, 30, "forest")
    assert in_each_edition(tall, wood, unit=unit, target=target) == ["none", "none", "soft"]


@editions
def test_an_engaged_unit_neither_shoots_nor_is_shot_at(edition):
    bows, orcs = Unit(2, 5, centre=(0, 0), player=1), Unit(2, 5, centre=(0, 250), facing=180, player=2)

    def why(x, y, player, target=orcs):
        ruling = Table(bows, target, Unit(centre=(x, y), player=player), edition=edition).cover(bows, target)
        assert bool(ruling.models) == ("cannot shoot" not in ruling.why)
        return ruling.why

    assert "cannot be shot at" in why(60, 250, player=1) and "No cover" in why(60, 250, player=2)
    assert "does not shoot" in why(0, -30, player=2) and "No cover" in why(0, -30, player=1)
    assert "cannot be shot at" in why(60, 250, player=1, target=replace(orcs, player=None))
    assert "does not shoot" in why(0, -30, player=1, target=Unit(centre=(0, 30)))


def test_from_the_2nd_edition_a_rear_rank_stands_in_terrain_by_its_own_base():
    bows, wood = Unit(2, 1, centre=(0, 0)), patch(-150, 10, 150, 150, "forest")
    rulings = [Table(bows, TARGET, wood, edition=edition).cover(bows, TARGET) for edition in (1, 2, 3)]
    assert [(each.models[1, 1], each.models[2, 1]) for each in rulings] == [("none", "none"), *[("none", "soft")] * 2]


def test_what_a_hill_and_a_forest_both_obscure_counts_once_at_every_angle():
    """Each hides the side from x = -40 to about x = -13, which is a third of it."""
    table = Table(ONE, TARGET, patch(-60, 170, -12, 180, "hill"), patch(-60, 185, -13, 195, "forest"), edition=2)
    for turned in (carried(table, angle) for angle in range(0, 360, 25)):
        shot = turned.cover(*turned.units).worst
        assert shot.cover == "none" and 0.32 < shot.share < 0.36


def test_a_round_base_in_ruins_has_hard_cover_by_its_nearest_point():
    scout, mill = Unit(centre=(0, 0)), Unit(base="60 round", centre=(0, 200))
    ruins = patch(-50, 150, 50, 250, "ruins")
    assert Table(scout, mill, ruins, edition=2).cover(scout, mill).models == {(1, 1): "hard"}
