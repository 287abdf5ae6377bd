import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
import shapely
from shapely.affinity import rotate, translate

from ninthage_helpers import Character, Terrain, Unit, sight
from ninthage_helpers.rules.geometry import Rect
from tests.rulings.tables import lit_ground, patch

ARCHERS, ENEMY = Unit(2, 5, centre=(0, 0)), Unit(2, 5, centre=(0, 200), facing=180)


def wall(left, right, near=90, far=110):
    return Terrain([(left, near), (right, near), (right, far), (left, far)])


def test_the_books_hard_cover():
    target = Unit(2, 5, base="25x25", centre=(121.93, 157.79), facing=186.45)
    rock = Terrain([(63.1, 119), (83.4, 112.1), (70.6, 64.4), (22.3, 76.4), (21.6, 78.8), (34, 125.1), (38.1, 125.2)])
    models = [Unit(centre=(6.07 + 20 * file, 36.07)) for file in (1, 2, 3)]
    assert [sight(model, target, [rock], edition=2).visible for model in models] == [False, True, True]
    assert sight(Unit(2, 3, centre=(46.07, 26.07)), target, [rock]).models == {(1, 2), (1, 3), (2, 2), (2, 3)}


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_a_gap_of_1_mm_is_seen_through_and_a_seam_is_not(edition):
    assert sight(ARCHERS, ENEMY, [wall(-300, 7), wall(8, 300)], edition).visible
    assert not sight(ARCHERS, ENEMY, [wall(-300, 7), wall(7, 300)], edition).visible
    assert not sight(ARCHERS, ENEMY, [wall(-300, 7), wall(7, 300, 110, 130)], edition).visible  # corner to corner
    giants = [Unit(1, 8, centre=(x, 100), height="gigantic") for x in (-80, 80)]
    assert not sight(ARCHERS, ENEMY, giants, edition).visible
    discs = [Unit(base="100", centre=(x, 100), height="large") for x in (-50, 50)]
    assert not sight(Unit(), ENEMY, discs, edition).visible
    assert sight(Unit(), ENEMY, [discs[0], discs[1].placed((51, 100))], edition).visible


def test_a_line_that_only_grazes_is_not_stopped():
    assert [sight(ARCHERS, ENEMY, [wall(-300, right)]).visible for right in (50, 50.01)] == [True, False]


def test_heights():
    own = {1: "small small medium medium medium Large", 2: "standard standard tall large large Gigantic"}
    own[3] = "0 1 2 3 4 5"
    for edition, ours, between, theirs in product((1, 2, 3), range(6), range(6), range(6)):
        unit, screen, enemy = (
            Unit(1, files, centre=(0, y), height=height)
            for files, y, height in ((2, 0, ours), (9, 90, between), (2, 180, theirs))
        )
        a, b, c = (own[edition].split().index(own[edition].split()[each]) for each in (ours, between, theirs))
        assert sight(unit, enemy, [screen], edition).visible != (b > max(a, c) if edition == 1 else b >= max(a, c))


def test_cavalry_is_large_in_the_1st_edition_only_and_a_height_reads_back_as_given():
    screen = Unit(1, 9, centre=(0, 90), height="cavalry")
    trolls, riders = (Unit(1, 2, centre=(0, 0), height=height) for height in ("large", "Cavalry"))
    assert sight(trolls, ENEMY, [screen], 2) and not sight(riders, ENEMY, [screen], 2)
    assert (
        "the target's Small, and that of the unit in between Medium"
        in sight(riders, ENEMY, [replace(screen, height=3)], 1).why
    )
    assert (riders.height, Unit(height=2).height) == ("cavalry", 2)


def test_a_blocked_sight_names_what_blocks_and_the_heights_if_they_decide():
    house, well = replace(wall(-300, 7), name="House"), replace(wall(20, 30, 40, 50), name="Well")
    giant = Unit(1, 8, centre=(87, 100), height="gigantic", name="Giant")
    assert sight(ARCHERS, ENEMY, [house, well, giant]).why == (
        "The unit cannot see the enemy. Every line of sight is blocked by House and Giant. "
        "A unit blocks the view only if it is taller than both the viewer and the target. "
        "The viewer's height is Small, the target's Small, and that of the unit in between Large."
    )
    assert sight(ARCHERS, ENEMY, [giant, wall(-300, 300, 130, 140)]).why.endswith("is blocked by impassable terrain.")


def test_an_empty_corner_never_blocks_and_is_seen_in_the_2nd_edition_only():
    ragged = Unit(2, 3, 1, "40x40", centre=(0, 100), facing=90, height="large")  # empty at x < 0 and y < 120
    assert not sight(Unit(centre=(-20, -40)), Unit(centre=(-20, 250)), [ragged]).visible
    assert sight(Unit(centre=(-20, -40)), Unit(centre=(-20, 80)), [ragged]).visible
    corner_only = sight(Unit(2, 5, centre=(0, 0)), Unit(2, 3, 1, "25x25", centre=(180, 105), facing=180), edition=2)
    assert corner_only.visible and "not enough to shoot" in corner_only.why
    assert not sight(corner_only.unit, corner_only.other, edition=1).visible


def test_the_2nd_editions_rear_ranks_look_from_where_they_stand():
    column, far_left = Unit(6, 1), Unit(centre=(-120, 200))
    before_the_front = Terrain([(-8, 1), (60, 1), (60, 30), (-8, 30)])
    assert [sight(column, far_left, [before_the_front], edition).visible for edition in (1, 2, 3)] == [
        False,
        True,
        False,
    ]


def test_a_round_base_sees_all_round_and_overlap_gets_a_sentence():
    behind = ENEMY.placed((0, -200))
    assert sight(Unit(base="60"), behind).visible and "front arc" in sight(ARCHERS, behind).why
    ruling = sight(ARCHERS, ENEMY, [wall(-9, 9, 190, 210)])
    assert not ruling.visible and "impassable terrain overlap" in ruling.why


def table(rng):
    def somewhere(near, far):
        return rng.uniform(-110, 110), rng.uniform(near, far)

    def unit(at, height="standard"):
        if rng.random() < 0.25:
            return Unit(base="50", centre=at, height=height)
        return Unit(2, 3, rng.randint(1, 3), centre=at, facing=rng.uniform(-50, 50), height=height)

    def rock(x, y):
        spokes = [(rng.uniform(15, 55), angle) for angle in np.linspace(0, 6.28, 7)[:-1]]
        return Terrain([(x + radius * np.sin(angle), y + radius * np.cos(angle)) for radius, angle in spokes])

    others = [rock(*somewhere(95, 170)) for _n in range(3)] + [unit(somewhere(95, 170), "large") for _n in range(2)]
    return unit((0, 0)), unit(somewhere(265, 300)), others


def ground(thing):
    return thing.outline if isinstance(thing, Terrain) else thing.footprint


def in_front(unit, model, at):
    """Whether a point is in the front arc of the model whose front edge is given in the unit's own frame."""
    (left, right, front), (x, y) = model, unit.own_frame.to_own(at)
    return y - front >= max(left - x, x - right, 0) - 1e-4


def test_sight_agrees_with_rays_wherever_they_are_sure_and_its_line_is_a_witness():
    rng, verdicts = Random(1), []
    for _case in range(120):
        unit, enemy, others = table(rng)
        ruling, solid = sight(unit, enemy, others), shapely.union_all([ground(each) for each in others])
        models = [(20 * file, 20 * file + 20, 0) for file in range(3)]
        ends = shapely.get_coordinates(enemy.footprint.exterior.interpolate(np.linspace(0, 1, 50), normalized=True))
        if unit.base.is_round:
            rays = list(product(shapely.get_coordinates(unit.footprint)[::12], ends))
        else:
            rays = [
                (unit.own_frame.to_table((x, 0)), end)
                for model in models
                for x in np.linspace(*model[:2], 5)
                for end in ends
                if in_front(unit, model, end)
            ]
        if rays and not shapely.intersects(solid.buffer(0.01), shapely.linestrings(rays)).all():
            assert ruling.visible
        if ruling.visible:
            start, end = ruling.line
            assert not shapely.LineString(ruling.line).intersects(solid.buffer(-0.01))
            assert unit.footprint.distance(shapely.Point(start)) < 0.01 > enemy.footprint.distance(shapely.Point(end))
            x, y = unit.own_frame.to_own(start)
            assert unit.base.is_round or any(
                abs(y) < 1e-4 and model[0] - 1e-4 <= x <= model[1] + 1e-4 and in_front(unit, model, end)
                for model in models
            )
        verdicts.append(ruling.visible)
    assert 20 < sum(verdicts) < 100


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_turning_the_table_changes_nothing_fewer_blockers_hide_nothing_and_the_light_agrees(edition):
    rng = Random(edition)

    def carried(thing, angle):
        if isinstance(thing, Terrain):
            return Terrain(translate(rotate(thing.outline, -angle, (0, 0)), 500, -90).exterior.coords[:-1])
        centre = translate(rotate(shapely.Point(thing.centre), -angle, (0, 0)), 500, -90)
        return thing.placed((centre.x, centre.y), thing.facing + angle)

    for _case in range(60):
        (unit, enemy, others), angle = table(rng), rng.uniform(0, 360)
        visible = sight(unit, enemy, others, edition).visible
        moved = [carried(each, angle) for each in (unit, enemy, *others)]
        assert sight(*moved[:2], moved[2:], edition).visible == visible
        assert sight(unit, enemy, others[1:], edition).visible >= visible
        seen = enemy.rectangle if edition > 1 and not enemy.base.is_round else enemy.footprint
        lit = shapely.union_all(lit_ground(unit, tuple(others), edition, Rect(-500, -500, 500, 500)).geoms)
        assert lit.distance(seen) < 3 if visible else not lit.intersects(seen.buffer(-3))


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_on_an_open_table_the_whole_front_arc_is_lit(edition):
    lit = shapely.union_all(lit_ground(ARCHERS, (), edition, Rect(-500, -100, 500, 220)).geoms)
    assert lit.area == pytest.approx((100 + 500) / 2 * 200)


def test_a_model_may_be_seen_though_the_line_on_show_ends_on_an_empty_corner():
    ragged = Unit(3, 5, 1, centre=(0, 200))  # its back is turned, and its last rank has one model
    ruling = sight(ARCHERS, ragged, edition=2)
    assert ragged.footprint.distance(shapely.Point(ruling.line[1])) > 10
    assert ruling.sees_a_model and "not enough to shoot" not in ruling.why


def is_lit(unit, others, edition, at):
    return lit_ground(unit, tuple(others), edition, Rect(-400, -400, 400, 400)).intersects(shapely.Point(at))


def test_the_light_behind_a_near_wall_and_behind_a_short_rank():
    assert not is_lit(Unit(1, 10), [wall(60, 140, 10, 14)], 1, (100, 32))
    short = Unit(2, 3, [1, 2], "25x50", [Character("50x50", file=2)], centre=(0, 0))
    rock = Terrain([(55, 123), (75, 105), (73, 84), (52, 66), (40, 87), (29, 126)])
    target = Unit(base="5x5", centre=(170, 205))
    light = lit_ground(short, (rock,), 2, Rect(-400, -400, 400, 400))
    assert sight(short, target, [rock], 2) and any(each.intersects(target.footprint) for each in light.geoms)


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_a_speck_is_seen_just_where_the_ground_is_lit(edition):
    """Half of the specks lie beside the edge of a shadow, where two ways of working it out would part."""
    rng, verdicts = Random(edition), []
    for case in range(24):
        heroes = [Character(rng.choice(["25x25", "50x50", "40x40"]))] * (case % 2)
        unit = Unit(3, 4, rng.sample([1, 2, 3, 4], 2), rng.choice(["20x20", "25x50", "40x60"]), heroes)
        unit = (Unit(base="60") if case % 8 == 7 else unit).placed((0, 0), rng.uniform(-20, 20))
        near = [
            wall(x, x + rng.uniform(9, 90), y, y + 5) for x, y in np.reshape(rng.sample(range(-140, 140), 8), (4, 2))
        ]
        others = [each for each in near + table(rng)[2][1:4] if not ground(each).intersects(unit.rectangle)]
        others = [each if isinstance(each, Terrain) else replace(each, height=5) for each in others]
        light = shapely.union_all(
            shapely.buffer(lit_ground(unit, tuple(others), edition, (-400, -400, 400, 400)).geoms, 1e-3)
        )
        for n in range(30):
            at = shapely.Point(rng.uniform(-300, 300), rng.uniform(-100, 300))
            if n % 2:
                at = translate(
                    light.boundary.interpolate(rng.random(), normalized=True), rng.uniform(-4, 4), rng.uniform(-4, 4)
                )
            speck = Unit(base="1x1", centre=at)
            ruling, spare = sight(unit, speck, others, edition), 1.5 if unit.base.is_round else 0.05
            if not ruling.overlap and max(abs(at.x), abs(at.y)) < 390:
                gap = light.distance(speck.footprint)
                assert gap < spare if ruling.visible else not light.intersects(speck.footprint.buffer(-0.05)), (
                    case,
                    at,
                )
                verdicts.append(ruling.visible)
    assert len(verdicts) / 4 < sum(verdicts) < len(verdicts) * 3 / 4


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak memory as Linux counts it")
def test_the_light_among_59_crags_takes_under_300_mb():
    script = """
import math, re
from ninthage_helpers import Terrain, Unit, draw, sight
spokes = [(12 - 3.6 * (n % 2), n * math.pi / 8) for n in range(16)]
star = [(radius * math.cos(angle), radius * math.sin(angle)) for radius, angle in spokes]
places = [(-225 + n % 10 * 50 + n // 10 % 2 * 25, 120 + n // 10 * 60) for n in range(59)]
crags = [Terrain([(x + dx, y + dy) for dx, dy in star]) for x, y in places]
draw(sight(Unit(4, 10, centre=(0, 0)), Unit(2, 20, centre=(0, 600), facing=180), crags, 2)).svg
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 300_000


@pytest.mark.parametrize("facing", [137, 146, 332])
def test_the_light_of_several_ranks_can_be_drawn_at_any_facing(facing):
    """Neighbours' arcs have edges almost in line, and at these facings their union is no valid shape."""
    spears = Unit(4, 5, centre=(1365, 543), facing=facing)
    lit = lit_ground(spears, [patch(1219, 787, 1320, 889)], 2, (0, 0, 1829, 1219))
    assert shapely.union_all(shapely.get_parts(lit)).covers(shapely.Point(spears.own_frame.to_table((50, 100))))


def test_a_hill_that_only_reaches_behind_the_front_arc_is_not_lit():
    orcs, hill = Unit(5, 6, base="25x25", centre=(819, 782), facing=184), patch(660, 978, 965, 1156, "hill")
    assert not lit_ground(orcs, [hill, patch(300, 300, 400, 400)], 2, (0, 0, 1829, 1219)).intersects(hill.outline)
