"""A recording, looked up as the player does, against the live activity."""

import json
from collections import Counter
from itertools import product

import pytest

from ninthage_helpers import Table, Terrain, Unit, drill, explore, load
from ninthage_helpers.apps.export.record_plan import plan_from
from ninthage_helpers.apps.export.recorder import record
from ninthage_helpers.apps.export.reel import BETWEEN_ELEMENTS
from ninthage_helpers.controls import each_control
from ninthage_helpers.drawing.paint import to_svg
from ninthage_helpers.drills.drill import Progress
from tests.helpers import ROOT


def test_each_place_in_the_grid_holds_the_frame_of_its_own_settings():
    live = explore(Unit(2, 3), show=["rectangle"], controls=["ranks", "files"])
    reel = record(*live.stored(), "ranks 1..3; files 3 4").reel
    assert [axis["values"] for axis in reel["axes"]] == [[1, 2, 3], [3, 4]] and reel["first"] == (1, 0)
    for number, (ranks, files) in zip(reel["grid"], product([1, 2, 3], [3, 4]), strict=True):
        frame = reel["frames"][number]
        assert f"The rectangle is {20 * files} × {20 * ranks} mm" in reel["shared"][frame["caption"]]
        live.controls["ranks"].value, live.controls["files"].value = ranks, files
        assert BETWEEN_ELEMENTS.join(reel["shared"][part] for part in frame["svg"]) == to_svg(live.shown.page, True)


def test_a_recorded_drill_scores_the_answer_that_its_frames_call_right():
    reel = record(drill("turns").activity, Progress(), "").reel
    for question in reel["questions"]:
        answered = reel["frames"][question["frame"] + 1 : question["frame"] + 5]
        assert [n for n, frame in enumerate(answered) if frame["tone"] == "right"] == [question["right"]]
        buttons = [json.loads(reel["shared"][each]) for each in reel["frames"][question["frame"]]["controls"]]
        assert [each["value"] for each in buttons if each.get("does") == "answer"] == [0, 1, 2, 3]
    rights = Counter((question["edition"], question["right"]) for question in reel["questions"])
    assert rights == dict.fromkeys(product([1, 2, 3], range(4)), 6)


def test_a_loaded_figure_with_words_in_two_languages_is_recorded_and_so_is_its_preview():
    live = explore(load(ROOT / "figures/round-base.toml"), controls=["edition"])
    assert len(record(*live.stored(), "").reel["frames"]) == 3
    preview = record(*live.preview().stored(), "").reel
    assert (len(preview["frames"]), preview["follows"], preview["frames"][0]["controls"]) == (3, True, [])


def test_a_released_comment_that_lists_guesses_still_records():
    live = explore(Unit(2, 3), show=["centre"], controls=["guess"])
    recording = record(*live.stored(), "guess -10..90/10 by -70..-10/10; show guess 30 by -50")
    assert len(recording.reel["frames"]) == 2 and recording.stills[1].caption.startswith("Your guess is 30 mm")


def test_with_no_comment_the_target_gets_all_its_places_and_what_does_not_fit_is_named():
    archers, orcs = Unit(2, 5, centre=(0, 0)), Unit(2, 5, centre=(0, 250), facing=180)
    rocks = [Terrain([(x, 100), (x + 60, 100), (x + 60, 150)]) for x in (-130, -30, 70)]
    live = explore(Table(archers, orcs, rocks).sight(archers, orcs))
    usual, asked = record(*live.stored(), ""), record(*live.stored(), "enemy")
    assert usual.reel["axes"] == asked.reel["axes"] and len(usual.reel["frames"]) > 30
    assert (usual.left_out, asked.left_out) == (("other_1", "other_2", "other_3"), ())


def test_with_no_comment_a_facing_has_its_right_angles():
    live = explore(Unit(2, 3), show=[], controls=["ranks", "files", "facing"])
    activity, first = live.stored()
    (*_counts, facing) = plan_from("", activity.controls(first), live.shown).axes
    assert {0, 90, 180, 270} <= set(facing.settings)


@pytest.mark.slow
@pytest.mark.parametrize("topic", ["test_1", "test_2", "test_3"])
def test_on_paper_no_option_is_a_good_guess_and_each_key_begins_with_its_answer(topic):
    places = Counter()
    for _svg, question, answer in record(*drill(topic).stored(), "").stills:
        options = question.split("\n○ ")[1:]
        fitting = [n for n, each in enumerate(options) if answer.startswith(each)]
        places[max(fitting, key=lambda n: len(options[n]))] += 1
    assert places.total() == 10 and max(places.values()) <= 5


def test_a_thinned_slider_keeps_the_values_round_its_start_and_says_so():
    live = explore(Unit.from_models(40, 5), controls=["models", "files", "ranks"], show=["ranks"])
    (models, *_rest) = plan_from("", [*each_control(live.activity.controls(live.state))], live.shown).thinned
    assert models == "models 36 37 38 39 40 41 42 43 44"
