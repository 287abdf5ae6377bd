"""The explorer with all its controls, without a browser."""

import itertools
import math
import random
import re

import pytest
import shapely
from shapely.affinity import rotate

from ninthage_helpers import Table, Terrain, Unit, explore, load
from ninthage_helpers.activity import Opened, Pointed
from ninthage_helpers.apps.play.position import KeptPosition
from ninthage_helpers.explorers.free.table import FreeTable, sample
from ninthage_helpers.rules.geometry import Point
from ninthage_helpers.rulings.placing import misplaced, snapped
from ninthage_helpers.widgets.free_table import ExploredPosition
from tests.helpers import ROOT, ninthage

BOWS = Unit(2, 5, name="Bows", player=1, centre=(300, 100))
WOLVES = Unit(2, 5, name="Wolves", player=2, centre=(300, 400), facing=180)
BARN = Terrain([(500, 200), (600, 200), (600, 300), (500, 300)], "Barn")
MARKED = """edition = 2
title = "Thursday"
[[unit]]
name = "A"
ranks = 1
files = 5
[[unit]]
name = "B"
ranks = 1
files = 5
centre = [50, 244]
facing = 180
[[note]]
text = "Here"
at = "B.centre"
[[ask]]
question = "relation"
unit = "A"
other = "B"
"""


@pytest.fixture
def free():
    return explore(Table([BOWS, WOLVES], [BARN], edition=2, size=(30, 20)))


def set_to(free, **values):
    for name, value in values.items():
        free.controls[name].value = value


def drag(free, grip, by):
    grip = next(each for each in free.shown.grips if each.name == grip)
    start, view = grip.at, free.shown.page.view
    for share, is_held in ((0, True), (0.5, True), (1, True), (1, False)):
        free.handle(Pointed(grip, Point(start.x + share * by[0], start.y + share * by[1]), view, is_held))


def test_a_whole_drag_is_one_step_to_undo_and_redo(free):
    drag(free, "thing_2", (40, 0))
    assert free.table["Wolves"].centre == pytest.approx((340, 400))
    free.controls["undo"].click()
    assert free.table["Wolves"].centre == (300, 400) and free.controls["undo"].disabled
    free.controls["redo"].click()
    assert free.table["Wolves"].centre == pytest.approx((340, 400))


def test_a_unit_dropped_near_another_is_in_true_contact(free):
    drag(free, "thing_2", (10, -254))
    assert free.table["Wolves"].centre == pytest.approx((310, 140))
    assert free.table.contact("Bows", "Wolves")
    set_to(free, unit=0, question="contact")
    assert free.caption.startswith("Pick a target. Bows can see: Wolves.")


def test_copies_stay_on_the_table_and_clear_of_each_other(free):
    set_to(free, selected=1, x=27, base="25")
    for _copy in range(6):
        free.controls["copy"].click()
    assert [unit.models for unit in free.table.units] == [10] * 8 and not [*misplaced(free.table)]


@pytest.mark.parametrize("turn", [0, 33, 200])
@pytest.mark.parametrize(("gap", "askew"), [(8, 0), (-10, 0), (12, 10), (0, -20)])
def test_snapping_squares_a_unit_up_at_any_angle(turn, gap, askew):
    bows = BOWS.placed(facing=turn)
    wolves = WOLVES.placed(rotate(shapely.Point(310, 140 + gap), -turn, BOWS.centre).coords[0], turn + 180 + askew)
    wolves = snapped(wolves, Table([bows, wolves]))
    assert wolves.facing == pytest.approx((turn + 180) % 360)
    assert Table([bows, wolves]).contact(bows, wolves)


def test_a_unit_dropped_far_from_the_others_stays():
    assert snapped(WOLVES, Table([BOWS, WOLVES])) == WOLVES


@pytest.mark.parametrize(
    ("x", "y", "words"), [(21.5, 10, "In the way: Barn"), (12, 4, "In the way: Bows"), (1, 10, "wholly on the table")]
)
def test_a_unit_that_cannot_stand_there_is_named(free, x, y, words):
    assert not [*misplaced(free.table)]
    set_to(free, selected=1, x=x, y=y)
    assert "Wolves" in free.caption and words in free.caption


def test_a_place_is_typed_to_the_centre_or_to_a_corner(free):
    set_to(free, selected=0, anchor="front_left", x=10, y=10, files=6)
    assert free.table["Bows"].centre == pytest.approx((254 + 60, 254 - 20))


@pytest.mark.parametrize(
    "typed",
    [
        {"base": "big"},
        {"models": 0},
        {"files": 2.7},
        {"x": 1500},
        {"name": "wolves"},
        {"x": "2 5"},
        {"x": "21/2"},
        {"x": "2/2"},
        {"y": "1/0"},
        {"y": "3m"},
        {"y": ""},
        {"x": 1e300},
        {"characters": "tall"},
        {"files": 1e9},
    ],
)
def test_a_bad_value_is_explained_and_changes_nothing(free, typed):
    set_to(free, selected=0)
    before = free.caption, {name: free.controls[name].value for name in typed}
    set_to(free, **typed)
    assert free.table["Bows"] == BOWS and free.caption != before[0]
    assert {name: free.controls[name].value for name in typed} == before[1]


def test_a_question_keeps_to_its_units_when_another_is_removed(free):
    set_to(free, selected=1)
    free.controls["copy"].click()
    set_to(free, unit=1, question="relation", target=2, selected=0)
    asked = free.caption
    free.controls["remove"].click()
    assert free.caption == asked and asked.startswith("Wolves 2: located in the front arc of Wolves")


def test_what_is_out_of_view_has_no_name_in_the_picture(free):
    set_to(free, selected=2, x=60)
    assert "Barn" in {label.lines[0] for label in free.shown.page.labels}
    set_to(free, unit=0, question="contact", target=1)
    assert {"Bows", "Wolves", "Barn"} & {label.lines[0] for label in free.shown.page.labels} == {"Bows", "Wolves"}


def test_a_move_is_built_step_by_step(free):
    set_to(free, unit=0, question="move", add_step="forward", step=3)
    set_to(free, add_step="wheel", step=90)
    assert free.ruling.cost == pytest.approx(3 + 100 / 25.4 * 2**0.5)  # the outer corner, in a straight line
    assert not free.ruling
    free.controls["remove_step"].click()
    assert free.ruling.cost == pytest.approx(3) and free.ruling


def test_an_edition_that_rules_otherwise_is_named():
    chariots = Unit(2, 5, name="Chariots", height=4, player=2, centre=(300, 400), facing=180)
    trolls = Unit(1, 12, name="Trolls", height=3, centre=(300, 250), player=1)
    free = explore(Table([BOWS, trolls, chariots], edition=3))
    set_to(free, unit=0, target=2)
    assert free.ruling and "Editions that rule otherwise" in free.caption
    assert "2nd" in free.caption
    set_to(free, edition=2)
    assert not free.ruling


@pytest.mark.parametrize("question", ["sight", "relation", "cover", "charge", "contact", "move"])
def test_each_question_survives_saving_and_opening(question, tmp_path):
    free = ExploredPosition(FreeTable(sample()))
    set_to(free, unit=1, question=question, target=3, speed=7, add_step="wheel", step=-20)
    free.save(tmp_path / "mine.toml")
    again = explore(Table())
    again.handle(Opened("mine.toml", (tmp_path / "mine.toml").read_bytes()))
    assert again.caption == free.caption
    assert again.table.units == free.table.units
    assert [each.outline.bounds for each in again.table.terrain] == [
        pytest.approx(each.outline.bounds) for each in free.table.terrain
    ]


def test_notes_and_the_title_survive_a_new_name_and_a_removal(free, tmp_path):
    free.handle(Opened("marked.toml", MARKED.encode()))
    set_to(free, selected=1, name="Boars")
    free.save(tmp_path / "renamed.toml")
    free.controls["remove"].click()
    free.save(tmp_path / "removed.toml")
    for name in ("renamed", "removed"):
        picture = load(tmp_path / f"{name}.toml")
        (scene,) = picture.figure.scenes
        assert "Here" in picture.svg and picture.figure.title == "Thursday"
        assert scene.locate(scene.notes[0].at) == pytest.approx((50, 244))


def test_every_built_in_figure_opens_or_says_why_not(free):
    for path in sorted(ROOT.glob("figures/*.toml")):
        free.handle(Opened(path.name, path.read_bytes()))
        if scenes := load(path).figure.scenes:
            assert free.table == scenes[0].table and not free.state.notice, path.name
        else:
            assert "has no table" in free.caption


def test_measure_leads_with_the_answers_and_has_a_grid_of_sight(tmp_path):
    (tmp_path / "a.toml").write_text(MARKED.replace("facing = 180", "facing = 0"))
    first, _legend, *grid = ninthage("measure", tmp_path / "a.toml", "--sight").stdout.splitlines()
    assert first.startswith("B: located in the front arc of A")
    assert [row.split() for row in grid] == [["1", "2"], ["1", "A", "+"], ["2", "B", "·"]]
    everything = ninthage("measure", tmp_path / "a.toml", "--all").stdout
    assert everything.startswith(first) and "B → A: " in everything


def test_play_refuses_a_bad_file_before_it_starts(tmp_path):
    (tmp_path / "bad.toml").write_text("[[unit]]\nranks = 0\n")
    result = ninthage("play", tmp_path / "bad.toml", "--dir", tmp_path / "lessons", "--no-browser")
    assert result.returncode == 2 and "bad.toml" in result.stderr and not (tmp_path / "lessons").exists()


def press(free, *buttons):
    for button in buttons:
        free.controls[button].click()


def test_a_new_edit_leaves_nothing_to_redo(free):
    set_to(free, selected=0, files=6)
    press(free, "undo")
    assert not free.controls["redo"].disabled
    set_to(free, selected=0, models=15)
    assert free.controls["redo"].disabled
    press(free, "redo")
    assert (free.table["Bows"].ranks, free.table["Bows"].files) == (3, 5)


def test_undo_goes_back_through_each_edit_in_turn_and_redo_forward(free):
    set_to(free, selected=0, files=6)
    set_to(free, files=7)
    set_to(free, files=8)
    files = []
    for button in ("undo", "undo", "undo", "redo", "redo", "undo", "redo", "redo"):
        press(free, button)
        files.append(free.table["Bows"].files)
    assert files == [7, 6, 5, 6, 7, 6, 7, 8]


def test_selecting_is_no_step_to_undo(free):
    set_to(free, selected=1, view=1, anchor="front_left")
    assert free.controls["undo"].disabled


WEDGE = Terrain([(254, 254), (508, 254), (254, 381)], "Wedge")  # 10″ by 5″, with its right angle at the near left


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ({"width": 4}, [(13, 10), (17, 10), (13, 15)]),
        ({"depth": 1}, [(10, 12), (20, 12), (10, 13)]),
        ({"x": 5}, [(0, 10), (10, 10), (0, 15)]),
        ({"y": 2.5}, [(10, 0), (20, 0), (10, 5)]),
        ({"turn": 90}, [(12.5, 17.5), (12.5, 7.5), (17.5, 17.5)]),  # clockwise, as a unit's facing goes
    ],
    ids=str,
)
def test_terrain_is_resized_moved_and_turned_about_its_middle(typed, inches):
    free = explore(Table(WEDGE, size=(30, 20)))
    set_to(free, selected=0, **typed)
    assert [(round(x / 25.4, 6), round(y / 25.4, 6)) for x, y in free.table["Wedge"].points] == inches


def test_the_fields_read_the_selected_terrain():
    free = explore(Table(BOWS, WEDGE, size=(30, 20)))
    set_to(free, selected=1)
    assert [free.controls[name].value for name in ("name", "x", "y", "width", "depth")] == [
        "Wedge",
        "15",
        "12.5",
        "10",
        "5",
    ]


def test_new_terrain_is_selected_and_is_the_one_that_is_edited(free):
    press(free, "add_terrain")
    assert free.controls["name"].value == "Terrain 1"
    assert (free.controls["width"].value, free.controls["depth"].value) == ("4", "4")
    set_to(free, kind="forest", name="Wood")
    assert [(each.name, each.kind) for each in free.table.terrain] == [("Barn", "impassable"), ("Wood", "forest")]
    set_to(free, selected=2)
    press(free, "remove")
    assert [each.name for each in free.table] == ["Bows", "Wolves", "Wood"]


@pytest.mark.parametrize(("dropped", "left", "on_show"), [(0, [1, 2], 1), (1, [0, 2], 0), (2, [0, 1], 1)])
def test_dropping_a_question_shows_a_neighbour_and_keeps_the_rest(free, dropped, left, on_show):
    kinds, titles = ["sight", "relation", "contact"], ["Line of sight", "Arc and distance", "Base contact"]
    for kind in kinds:
        press(free, *["another"] * (kind != "sight"))
        set_to(free, unit=0, question=kind, target=1)
    set_to(free, asked=dropped)
    press(free, "drop")
    assert [title for title, _number in free.controls["asked"].options] == [f"{titles[n]}: Bows → Wolves" for n in left]
    assert free.controls["question"].value == kinds[on_show]
    assert free.controls["asked"].value == left.index(on_show)


def test_dropping_the_only_question_leaves_an_empty_one(free):
    set_to(free, unit=0, target=1)
    press(free, "drop")
    assert free.ruling is None
    assert (free.controls["asked"].value, free.controls["drop"].disabled) == (0, True)


def test_a_dragged_unit_is_saved_where_it_now_stands_and_not_at_its_anchor(free, tmp_path):
    anchored = MARKED.replace("centre = [50, 244]", 'at = ["A.front", 0, 254]')
    (tmp_path / "anchored.toml").write_text(anchored)
    free.handle(Opened("anchored.toml", anchored.encode()))
    drag(free, "thing_2", (30, 0))
    sliders = explore(load(tmp_path / "anchored.toml"), controls=["enemy_x"])
    sliders.controls["enemy_x"].value = 80
    for explorer in (free, sliders):
        explorer.save(tmp_path / "saved.toml")
        assert load(tmp_path / "saved.toml").table["B"].centre == pytest.approx((80, 254))


@pytest.mark.parametrize(("askew", "facing"), [(25, 180), (26, 206), (-25, 180), (-40, 140)])
def test_a_unit_dropped_far_out_of_square_is_not_turned(askew, facing):
    scout = Unit(centre=(300, 138), facing=180 + askew)
    assert snapped(scout, Table(BOWS, scout)).facing == pytest.approx(facing)


@pytest.mark.parametrize("removed", [0, 1, 2, 3])
def test_removing_any_unit_leaves_the_question_on_the_same_two(removed):
    units = [Unit(name=name, centre=(100 * n, 0)) for n, name in enumerate("ABCD")]
    asker, target = [n for n in range(4) if n != removed][1:]
    free = explore(Table(units))
    set_to(free, unit=asker, target=target, selected=removed)
    press(free, "remove")
    assert free.ruling.units == (units[asker], units[target])


def test_a_unit_given_to_a_player_loses_its_own_colour(free):
    free.handle(Opened("marked.toml", MARKED.replace('name = "A"', 'name = "A"\ncolour = "blue"').encode()))
    assert free.state.scene.pieces[0].colour == "blue"
    set_to(free, selected=0, player=2)
    assert (free.table["A"].player, free.state.scene.pieces[0].colour) == (2, None)


@pytest.mark.parametrize("seed", range(6))
def test_a_units_fields_typed_in_any_order_end_as_they_were_typed(free, seed):
    rng = random.Random(seed)
    files, base = rng.randint(2, 10), rng.choice(["20x20", "25x25"])
    typed = {"models": rng.randint(files, 40), "files": files, "base": base, "characters": rng.choice([base, "25x50"])}
    set_to(free, selected=0)
    for order in itertools.permutations(typed):
        set_to(free, characters="", base="40x40", models=rng.choice([1, 3, 30]), files=rng.randint(1, 12))
        set_to(free, **{name: typed[name] for name in order})
        unit = free.table["Bows"]
        assert (unit.models - 1, unit.files, unit.base.spelling) == (typed["models"], files, base), order
        assert [each.base.spelling for each in unit.characters] == [typed["characters"]]
        assert (free.controls["models"].value, free.controls["files"].value) == (str(typed["models"]), str(files))


def test_the_ranks_are_seen_to_follow(free):
    set_to(free, selected=0, models=22, files=8)
    assert "22 models in 3 ranks and 8 files" in free._following["formation"][0].value


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ("2 1/2", 2.5),
        ("1/2", 0.5),
        ("12-3/8″", 12.375),
        ("2½", 2.5),
        ("7,25", 7.25),
        (' 9" ', 9),
        ("−1 1/4", -1.25),
        ("-2", -2),
    ],
)
def test_a_number_is_read_as_a_tape_gives_it(free, typed, inches):
    set_to(free, selected=0, x=typed)
    assert (free.table["Bows"].centre.x, free.controls["x"].value) == (pytest.approx(inches * 25.4), f"{inches:g}")


def test_a_cleared_position_comes_back_after_a_reload(tmp_path):
    def page():
        return KeptPosition(FreeTable(sample()), tmp_path / "kept.toml")

    set_to(first := page(), selected=0, name="Mine")
    first.controls["clear"].click()
    first.controls["clear"].click()
    (second := page()).controls["former"].click()
    assert second.table["Mine"] == page().table["Mine"]


def test_a_unit_with_a_move_is_drawn_and_dragged_where_it_stands(free):
    set_to(free, unit=0, question="move", add_step="forward", step=3)
    assert next(grip.at for grip in free.shown.grips if grip.name == "thing_1") == BOWS.centre
    solid = next(each for each in free.shown.page.shapes if each.part == "piece-0")
    assert free.shown.page.view.to_table(solid.path.vertices[:4].mean(axis=0)) == pytest.approx(BOWS.centre, abs=0.1)


def test_the_thing_that_was_moved_is_the_one_that_is_blamed(free):
    set_to(free, selected=0, y=15.5)
    assert "Bows cannot stand there. In the way: Wolves." in free.caption


def test_no_message_speaks_as_a_figure_file_does(free):
    set_to(free, unit=0, question="charge", target=1, speed=-4)
    said = free.caption
    set_to(free, question="move", rate="-4")
    free.handle(Opened("a.toml", b"edition = 2"))
    assert not re.search(r"speed =|\.0|\[\[", said + free.caption)


def test_during_a_drag_the_other_things_stay_in_the_picture(free):
    grip, before = next(each for each in free.shown.grips if each.name == "thing_1"), free.shown.page
    for step in (5, 10):
        free.handle(Pointed(grip, Point(grip.at.x + step, grip.at.y), before.view, True))
    assert {each.lines for each in free.shown.page.labels} == {each.lines for each in before.labels}
    assert {each.ink for each in free.shown.page.shapes} >= {each.ink for each in before.shapes}


def test_a_unit_is_never_asked_about_itself(free):
    set_to(free, unit=0, target=1)
    set_to(free, target=0)
    assert free.caption.startswith("Wolves can see Bows")
    set_to(free, unit=0)
    assert free.caption.startswith("Bows can see: Wolves.") and free.controls["target"].label == "—"


def test_swiftstride_reaches_the_ruling(free):
    set_to(free, unit=0, question="charge", target=1, speed=4)
    # The gap of 260 mm is 10.24″, so a 7 is needed. Of 216 rolls of three dice, the best two make it in 174.
    assert free.ruling.chance == pytest.approx(21 / 36)
    set_to(free, swift=1)
    assert free.ruling.chance == pytest.approx(174 / 216)


def test_a_new_empty_table_keeps_the_edition_and_the_size(free):
    press(free, "clear")
    assert free.table == Table(edition=2, size=(30, 20))


def test_saving_changes_the_first_panel_and_keeps_the_others(free, tmp_path):
    panels = '[[panel]]\n[[panel.unit]]\nname = "A"\n[[panel]]\n[[panel.unit]]\nname = "B"\nfiles = 3\n'
    free.handle(Opened("panels.toml", panels.encode()))
    set_to(free, selected=0, files=7, models=7)
    free.save(tmp_path / "saved.toml")
    saved = [scene.table.units for scene in load(tmp_path / "saved.toml").figure.scenes]
    assert [(unit.name, unit.files) for (unit,) in saved] == [("A", 7), ("B", 3)]


def test_a_position_that_a_released_version_kept_opens_whole():
    kept = KeptPosition(FreeTable(sample()), ROOT / "tests/cases/released/table-sample.toml")
    archers = kept.table["Archers"]
    assert (archers.files, archers.last_rank, len(archers.characters), len(kept.table.things)) == (6, 4, 1, 6)
    assert [dict(question.trimmed().terms) for question in kept.state.questions] == [
        {"kind": "march", "rate": 8, "steps": (("wheel", -20),)},
        {"speed": 7, "swift": True},
    ]


def test_turned_terrain_keeps_its_size_and_angle_and_does_not_shear(free):
    set_to(free, selected=2, width=4, depth=2, turn=30)
    set_to(free, width=8)
    assert [free.controls[name].value for name in ("width", "depth", "turn")] == ["8", "2", "30"]
    first, second, third, _fourth = free.table["Barn"].points
    assert math.dist(first, third) == pytest.approx(math.hypot(8, 2) * 25.4)
    assert math.dist(first, second) == pytest.approx(8 * 25.4)


def test_any_step_of_a_move_can_be_changed(free):
    set_to(free, unit=0, question="move", add_step="forward", step=3)
    set_to(free, add_step="wheel", step=20)
    set_to(free, which_step=0, step=1)
    set_to(free, add_step="pivot")
    assert free.ruling.steps == (("forward", 1), ("pivot", 0), ("wheel", 20))
    press(free, "remove_step")
    assert free.ruling.steps == (("forward", 1), ("wheel", 20))


def test_a_thing_cut_by_the_edge_of_the_picture_is_nudged_by_one_step(free):
    set_to(free, selected=2, x=19, y=10, width=12)
    set_to(free, unit=0, question="contact", target=1)
    free.reported({"grip": "thing_3", "nudge": [1, 0]}, [])
    assert free.table["Barn"].centre == pytest.approx((19 * 25.4 + 1, 254))


def test_a_new_unit_is_on_the_side_of_the_last(free):
    press(free, "add_unit")
    assert (free.table["Unit 1"].player, free.table["Unit 1"].facing) == (2, 180)


def test_a_saved_file_reads_as_a_person_would_write_it(free, tmp_path):
    set_to(free, selected=0, anchor="front_left", facing=10, x=12, y=3.5)
    set_to(free, selected=2, x=20, y=12, width=4, depth=2, turn=30)
    set_to(free, unit=0, question="cover", target=1)
    free.save(tmp_path / "saved.toml")
    text = (tmp_path / "saved.toml").read_text()
    assert 'at = ["12in", "3.5in"]' in text
    assert 'size = ["4in", "2in"]\nfacing = 30\n' in text
    assert not re.search(r"\d{5}|show", text)
    assert load(tmp_path / "saved.toml").caption == free.ruling.why


def test_a_picture_is_refused_as_no_figure_file(free):
    free.handle(Opened("table.png", b"\x89PNG\r\n\x1a\n\0\0\0"))
    assert "This is not a figure file, which is text and ends in .toml. The position is unchanged." in free.caption


def test_a_number_of_models_is_formed_in_the_units_files(free):
    set_to(free, selected=0, files=6, models=27)
    assert (free.table["Bows"].ranks, free.table["Bows"].last_rank) == (5, 3)


def test_a_zone_round_a_unit_keeps_its_shape_when_another_unit_is_removed(tmp_path):
    (path := tmp_path / "zone.toml").write_text(f'{MARKED}[[shape]]\naround = "B"\ndistance = 10\n')
    free = explore(Table([BOWS]))
    free.handle(Opened(path.name, path.read_bytes()))
    set_to(free, selected=0)
    free.controls["remove"].click()
    scene = free.state.scene
    assert len(scene.pieces) == 1
    # B is 100 × 20 mm about (50, 244), and the zone reaches 10 mm beyond it.
    assert scene.outline(scene.shapes[0]).bounds == pytest.approx((-10, 224, 110, 264))


def test_files_that_wait_for_models_belong_to_one_unit(free):
    set_to(free, selected=0, files=14)
    set_to(free, selected=1)
    assert free.controls["files"].value == "5"
    set_to(free, selected=0, files=14)
    free.controls["remove"].click()
    set_to(free, selected=0, models=20)
    assert free.table["Wolves"].files == 5


def test_another_base_leaves_the_gaps_of_a_last_rank():
    free = explore(Table(Unit(2, 5, [1, 5], name="Bows")))
    set_to(free, selected=0, base="25x25")
    assert free.table["Bows"].formation.rear_files == (1, 5)


def test_clearing_the_untouched_table_does_not_lose_the_last_position(free):
    set_to(free, selected=0, name="Mine")
    for button in ("reset", "clear", "former"):
        free.controls[button].click()
    assert free.table["Mine"]


def test_a_second_drag_shows_what_was_changed_after_the_first(free):
    drag(free, "thing_1", (10, 0))
    set_to(free, selected=1, name="Dogs")
    grip = next(each for each in free.shown.grips if each.name == "thing_1")
    free.handle(Pointed(grip, Point(grip.at.x + 5, grip.at.y), free.shown.page.view, True))
    assert ("Dogs",) in {each.lines for each in free.shown.page.labels}
