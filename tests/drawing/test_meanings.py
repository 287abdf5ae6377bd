"""A ruling's picture needs no key: each colour keeps one meaning, and each mark says in words what it is."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
import shapely

from ninthage_helpers import Table, Terrain, Unit, draw, move, set_language
from ninthage_helpers.drawing.style import BLACK, BLUE, GREEN, LIGHT, MARKS, RED
from ninthage_helpers.explorers.free.table import FreeTable
from ninthage_helpers.scenes.from_objects import panel_of
from ninthage_helpers.scenes.scene import Figure, Question
from tests.helpers import assert_labels_apart
from tests.rulings.tables import mid_game, nearest_charges, patch

BOWS, ORCS = Unit(2, 5, name="Bows", centre=(0, 0)), Unit(2, 5, name="Orcs", centre=(0, 250), facing=180)


def rock(left, right, kind="impassable"):
    return Terrain([(left, 150), (right, 150), (right, 180), (left, 180)], kind=kind)


def words(ruling):
    return [" ".join(label.lines) for label in draw(ruling).page.labels]


def has_red(ruling):
    page = draw(ruling).page
    return RED in {*(label.colour for label in page.labels), *(c for each in page.shapes for c in each.ink[1:3])}


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_nothing_is_red_unless_it_stops_or_hinders(edition):
    table = Table(BOWS, ORCS, rock(40, 90), edition=edition)
    asked = [table.sight(BOWS, ORCS), table.cover(BOWS, ORCS), table.charge(BOWS, ORCS, 8), table.relation(BOWS, ORCS)]
    assert not any(map(has_red, [*asked, table.move(BOWS, 8, kind="march").forward(2)]))
    assert has_red(Table(BOWS, ORCS, rock(-150, 150), edition=edition).sight(BOWS, ORCS))


@pytest.mark.parametrize(
    ("edition", "roll"), [(1, ": roll 5 or more on two dice"), (3, ", and this edition adds 4: any roll will do")]
)
def test_a_charge_into_the_front_shows_the_arc_and_what_the_dice_must_show(edition, roll):
    said = words(Table(BOWS, ORCS, edition=edition).charge(BOWS, ORCS, speed=4))  # 210 mm is 8.27″, so it needs 5.
    assert "Front arc of Orcs" in said and f"8.27″ speed 4{roll}" in said


def test_a_height_is_compared_with_someone():
    giant = Unit(base="50x50", name="Giant", centre=(0, 250), facing=180, height=5)
    wall = Unit(1, 20, centre=(0, 120), height=5)
    assert "as tall as Giant" in words(Table(BOWS, giant, wall, edition=3).sight(BOWS, giant))


def test_shooters_are_counted_in_words_and_those_who_cannot_shoot_too():
    line, far = Unit(2, 20, centre=(0, 0)), Unit(centre=(920, 800), facing=180)
    ruling = Table(line, far).cover(line, far)
    seeing = len(ruling.models)
    count = f"Shooters: {seeing} with no penalty\xa0(white) {40 - seeing} with the target out of arc\xa0(grey)"
    assert count in words(ruling)


def test_a_band_says_what_it_is_and_far_things_have_none():
    march = Table(BOWS, rock(70, 120), ORCS.placed((600, 0))).move(BOWS, 12, kind="march").forward(11)
    assert "keep 1″ off at the end keep 0.5″ off on the way" in words(march)
    assert sum(each.ink.opacity == 0.3 for each in draw(march).page.shapes) == 2


def test_each_band_is_drawn_once():
    units = [Unit(centre=(100 * n, 0)) for n in range(10)]
    assert sum(each.ink.opacity == 0.3 for each in draw(units, show=["spacing"]).page.shapes) == 20


def test_a_close_call_says_what_it_is_close_to():
    near = ORCS.placed((0, 41))
    assert "so close to touching" in Table(BOWS, near).contact(BOWS, near).why


def test_the_3rd_editions_roll_is_what_the_die_shows():
    assert "8.27″ speed 2, and this edition adds 4: roll 3 or more on one die" in words(
        Table(BOWS, ORCS, edition=3).charge(BOWS, ORCS, speed=2)
    )


def test_a_bystanders_name_is_left_out_rather_than_put_on_terrain():
    wood = Terrain([(100, 0), (400, 0), (400, 260), (100, 260)], kind="forest")
    said = words(Table(BOWS, ORCS, wood, Unit(name="Scout", centre=(250, 130))).sight(BOWS, ORCS))
    assert "Orcs" in said and "Scout" not in said


def test_a_line_through_a_forest_is_not_green_though_it_adds_nothing_to_hard_cover():
    scout = Unit(centre=(0, 0))
    ruling = Table(scout, ORCS, rock(-60, 12), rock(14, 60, "forest"), edition=3).cover(scout, ORCS)
    assert "2 of 3 lines blocked: hard cover" in words(ruling)
    assert GREEN not in {each.ink.line for each in draw(ruling).page.shapes}


def test_where_shooters_differ_the_picture_says_whose_view_it_draws():
    ruling = Table(BOWS, ORCS, rock(-90, 0)).cover(BOWS, ORCS)
    assert {*ruling.models.values()} == {"none", "hard"} and "the worst shooter's view" in words(ruling)


def test_a_move_that_costs_too_much_shows_that_reason_alone():
    march = Table(BOWS, rock(-120, -90)).move(BOWS, 8, kind="march").wheel(30).forward(9)
    assert sorted(words(march)) == [
        "Bows",
        "forward 9″",
        "in all 11.06″\xa0>\xa08″",
        "wheel 2.06″",
    ]  # 100 mm × π/6 is 2.06″.


def test_a_gap_that_is_too_small_is_measured_and_no_patch_hides_a_band():
    near = rock(70, 120)  # 20 mm from the unit's flank, which is 0.79″
    march = Table(BOWS, near).move(BOWS, 12, kind="march")
    assert "ends 0.79″ off, and needs over 1″" in words(march.forward(6))
    page = draw(march.forward(11)).page
    (label,) = (each for each in page.labels if "keep" in each.lines[0])
    assert not shapely.transform(near.outline.buffer(25), page.view.to_page).intersects(shapely.box(*label.box))


def test_the_unit_that_is_in_the_way_keeps_its_name_even_on_terrain():
    wood = Terrain([(-400, 50), (400, 50), (400, 200), (-400, 200)], kind="forest")
    wall = Unit(1, 20, name="Wall", centre=(0, 120), height=5)
    assert "Wall" in words(Table(BOWS, ORCS, wood, wall).sight(BOWS, ORCS))


def test_three_clear_lines_are_counted_and_a_broken_gap_has_its_own_band_alone():
    assert "0 of 3 lines blocked: no cover" in words(Table(BOWS, ORCS, edition=3).cover(BOWS, ORCS))
    march = Table(BOWS, rock(70, 120)).move(BOWS, 8, kind="march").forward(7)
    assert sum(each.ink.opacity == 0.3 for each in draw(march).page.shapes) == 1


def test_a_legal_move_names_only_the_band_that_it_draws():
    march = Table(BOWS, rock(75.6, 120)).move(BOWS, 8, kind="march").forward(6)  # It ends 25.6 mm from the rock.
    (said,) = (" ".join(label.lines) for label in on_a_phone(march).labels if "keep" in label.lines[0])
    assert said == "keep 1″ off at the end"


def on_a_phone(ruling):
    question = Question.of(ruling, *map(ruling.table.units.index, ruling.units))
    free = FreeTable(Figure((replace(panel_of([ruling.table]), questions=(question,)),)))
    free.pixels = 340
    return free.frame(free.first).page


@pytest.mark.parametrize("seed", range(6))
def test_on_a_full_table_a_phone_still_shows_a_charges_roll_and_arc_and_no_words_over_others(seed):
    for charge in nearest_charges(mid_game(Random(seed), edition=1 + seed % 3)):
        page = on_a_phone(charge)
        said = " ".join(line for label in page.labels for line in label.lines)
        assert not charge.possible or ("speed 4" in said and "arc of" in said)
        assert_labels_apart(page)


def test_a_label_with_no_clear_spot_hides_anything_but_other_words():
    set_language("ru")  # Its words are the longer, and this table has a roll that fits nowhere.
    for charge in nearest_charges(mid_game(Random(26), edition=3)):
        assert_labels_apart(on_a_phone(charge))


@pytest.mark.parametrize("seed", [0, 1])
def test_on_a_full_table_no_label_hides_the_charger_at_its_start_or_its_end(seed):
    for charge in (each for each in nearest_charges(mid_game(Random(seed), edition=1 + seed)) if each.possible):
        page = on_a_phone(charge)
        ground = shapely.transform(charge.unit.rectangle | charge.end.rectangle, page.view.to_page)
        assert all((ground & shapely.box(*label.box)).area < ground.area / 10 for label in page.labels)


def test_stripes_say_what_they_are():
    assert "stripes: soft cover" in words(Table(BOWS, ORCS, rock(-150, 150, "forest")).cover(BOWS, ORCS))


def test_shooters_whom_nothing_hinders_keep_their_colour_and_carry_no_number():
    assert sorted(words(Table(BOWS, ORCS).cover(BOWS, ORCS)))[:3] == ["Bows", "Orcs", "Shooters: 10 with no penalty"]


def test_a_forest_that_gives_no_cover_casts_no_stripes():
    scout = Unit(centre=(0, 0))
    rulings = (Table(scout, ORCS, rock(left, 90, "forest")).cover(scout, ORCS) for left in (25, -90))
    assert [any(each.ink.width == 0.45 for each in draw(ruling).page.shapes) for ruling in rulings] == [False, True]


def test_a_shadow_is_named_only_where_there_is_one():
    assert "hidden ground" in words(Table(BOWS, ORCS, rock(20, 150)).sight(BOWS, ORCS))
    assert "hidden ground" not in words(Table(BOWS, ORCS).sight(BOWS, ORCS))


def test_where_one_point_decides_the_arc_no_edge_is_coloured_and_the_distance_is_no_black_line():
    ruling = Table(BOWS, ORCS, edition=2).relation(BOWS, ORCS)
    assert "8.27″ apart" in words(ruling) and not any(each.ink.width == 3 for each in draw(ruling).page.shapes)


def test_only_a_unit_with_empty_places_has_a_dashed_rectangle():
    pages = (draw(Table(BOWS, each).sight(BOWS, each)).page for each in (ORCS, replace(ORCS, last_rank=3)))
    assert [sum(each.ink.dashes == (2.6, 1.8) for each in page.shapes) for page in pages] == [0, 1]


def test_a_charge_out_of_range_names_the_best_roll():
    far = ORCS.placed((0, 421))  # 381 mm is 15″.
    said = words(Table(BOWS, far, edition=3).charge(BOWS, far, speed=4))
    assert "15″\xa0>\xa014″ speed 4, and this edition adds 4: even 6 on one die falls short" in said


def test_a_charge_that_is_undecided_is_not_drawn_as_refused():
    turned, walls = ORCS.placed((0, 250), 215), (patch(-100, 170, -20, 200), patch(70, 30, 300, 200))
    ruling = Table(BOWS, turned, *walls, edition=3).charge(BOWS, turned, speed=8)  # It can touch, but not align.
    assert ruling.undecided and "undecided: no room, but not ruled out" in words(ruling)


def test_each_thing_that_denies_a_charge_room_has_words():
    far = ORCS.placed((0, 400))
    ruling = Table(BOWS, far, patch(40, 150, 140, 180), patch(-200, 280, -40, 310)).charge(BOWS, far, speed=8)
    assert len(ruling.blocked_by) == 2 and "a way round would hit this" in words(ruling)


def test_terrain_that_a_shot_crosses_says_why_it_gives_no_cover():
    assert "no cover: 0% of the target is in it" in words(Table(BOWS, ORCS, rock(-150, 150, "field")).cover(BOWS, ORCS))


def test_a_broken_gap_has_no_band_round_a_bystander():
    march = Table(BOWS, rock(70, 120), rock(-140, -90)).move(BOWS, 8, kind="march").forward(7)
    assert sum(each.ink.opacity == 0.3 for each in draw(march).page.shapes) == 1


def test_a_gap_that_is_broken_twice_has_the_one_band_that_its_label_names():
    march = Table(BOWS, rock(55, 120)).move(BOWS, 12, kind="march").forward(8.2)  # Its rear ends just past the rock.
    assert len(march.causes) == 2 and sum(each.ink.opacity == 0.3 for each in draw(march).page.shapes) == 1


@pytest.mark.parametrize(("edition", "reason"), [(1, "far lower than Giant"), (3, "lower than Bows and Giant")])
def test_a_unit_that_gives_no_cover_has_the_editions_own_reason(edition, reason):
    ogres, giant = replace(BOWS, height=3), Unit(base="50x50", name="Giant", centre=(0, 250), facing=180, height=5)
    ruling = Table(ogres, giant, Unit(1, 20, centre=(0, 120)), edition=edition).cover(ogres, giant)
    assert f"{reason}, so not in the way" in words(ruling)


def test_on_a_crowded_phone_the_count_of_shooters_hides_neither_them_nor_their_view():
    for seed in range(12):
        table = mid_game(Random(seed), edition=1 + seed % 3)
        ruling = next(filter(lambda each: each.models, (table.cover(*pair) for pair in pairwise(table.units))))
        page = on_a_phone(ruling)
        (count,) = (shapely.box(*label.box) for label in page.labels if label.lines[0] == "Shooters:")
        view = shapely.union(ruling.worst.tested, shapely.Point(ruling.worst.point)).convex_hull
        assert not shapely.transform(view | ruling.unit.rectangle, page.view.to_page).intersects(count), seed


def test_a_label_with_no_room_by_its_line_stands_farther_off_and_covers_no_other():
    stone = Terrain([(135, 0), (190, -10), (200, 35), (150, 50)])
    march = move(Unit(3, 5), rate=10, kind="march", others=[stone], edition=3).forward(4).wheel(50).forward(2)
    assert not draw(march).page.crowded


def test_a_lower_unit_says_why_its_cover_is_only_soft():
    ogres = replace(BOWS, height=3)
    ruling = Table(ogres, ORCS, Unit(1, 20, centre=(0, 120)), edition=3).cover(ogres, ORCS)
    assert "lower than Bows, so only soft cover" in words(ruling)


def test_each_thing_that_is_too_near_has_a_band():
    march = Table(BOWS, rock(55, 120), rock(-140, -70)).move(BOWS, 8, kind="march").forward(7)
    assert sum(each.ink.opacity == 0.3 for each in draw(march).page.shapes) == 2


@pytest.mark.parametrize(("things", "is_inside"), [([], True), ([rock(-150, 150, "forest")], False)])
def test_the_shooters_arrowhead_leaves_their_bases_only_to_make_room_for_their_penalties(things, is_inside):
    page = draw(Table(BOWS, ORCS, things).cover(BOWS, ORCS)).page
    ground = shapely.transform(BOWS.rectangle, page.view.to_page).buffer(0.01)
    heads = [shapely.MultiPoint(each.path.vertices[:4]) for each in page.shapes if each.ink[:2] == (MARKS, BLACK)]
    assert any(map(ground.contains, heads)) == is_inside


@pytest.mark.parametrize(
    ("edition", "dice"), [(1, "7 or more on the best two of three"), (3, "3 or more on the better of two")]
)
def test_a_swift_chargers_dice_are_named(edition, dice):
    said = words(Table(BOWS, ORCS, edition=edition).charge(BOWS, ORCS, speed=2, swift=True))
    assert any(each.endswith(f"roll {dice} dice") for each in said)


def test_where_an_equal_height_does_not_block_the_picture_says_that_it_is_the_editions_rule():
    said = words(Table(BOWS, ORCS, Unit(1, 20, centre=(0, 120)), edition=1).sight(BOWS, ORCS))
    assert "as tall as Bows and Orcs, and in this edition only a taller one blocks" in said


@pytest.mark.parametrize(("edition", "is_lit"), [(2, True), (3, False)])
def test_where_three_lines_decide_cover_the_ground_between_them_is_bare(edition, is_lit):
    page = draw(Table(BOWS, ORCS, rock(-10, 150), edition=edition).cover(BOWS, ORCS)).page
    assert (LIGHT in {each.ink.fill for each in page.shapes}) == is_lit


def test_a_distance_is_a_blue_measure_in_a_figure_too():
    page = draw(BOWS, ORCS, show={ORCS: ["distance"]}).page
    (label,) = (each for each in page.labels if "″" in each.lines[0])
    assert (label.lines, label.colour) == (("8.27″",), BLUE)


@pytest.mark.parametrize(("forest", "colour"), [((-90, 0), BLACK), ((-150, 150), RED)])
def test_the_count_of_shooters_is_red_only_if_each_of_them_is_hindered(forest, colour):
    labels = draw(Table(BOWS, ORCS, rock(*forest, "forest")).cover(BOWS, ORCS)).page.labels
    assert [each.colour for each in labels if each.lines[0] == "Shooters:"] == [colour]
