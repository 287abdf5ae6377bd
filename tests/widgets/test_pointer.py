"""What the browser reports, and what Python makes of it."""

import random

import pytest

from ninthage_helpers import Unit, drill, explore, move
from tests.helpers import assert_legible, texts

BLOCK, ENEMY = Unit(2, 5).placed((0, 0)), Unit(2, 4).placed((75, 85), 205)


def point(live, grip, at, **more):
    page = live.shown.page
    x, y = page.view.to_page(at)
    live.screen._handle_custom_msg({"grip": grip, "at": [x / page.width, 1 - y / page.height], **more}, [])


def nudge(live, grip, right, up):
    live.screen._handle_custom_msg({"grip": grip, "nudge": [right, up]}, [])


def test_drag_turn_and_nudge_keep_the_sliders_in_step():
    explorer = explore(BLOCK, ENEMY)
    view = explorer.shown.page.view
    assert "located in the front arc" in explorer.caption
    point(explorer, "enemy", (130.2, -10.3))
    point(explorer, "enemy_handle", (200, -10))
    nudge(explorer, "enemy", -10, 1)
    nudge(explorer, "enemy_handle", 1, 0)
    assert explorer.enemy == ENEMY.placed((120, -9), 271)
    assert [explorer.controls[f"enemy_{name}"].value for name in ("x", "y", "facing")] == [120, -9, 271]
    assert "located in the right flank arc" in explorer.caption and explorer.shown.page.view == view


def test_nothing_can_be_dragged_out_of_sight_and_the_view_holds():
    explorer, rng = explore(BLOCK, ENEMY, lang="ru"), random.Random(1)
    view = explorer.shown.page.view
    for _ in range(150):
        point(explorer, "enemy", (rng.uniform(-300, 300), rng.uniform(-300, 300)), dragging=rng.random() < 0.5)
        assert explorer.shown.page.view == view
        assert_legible(explorer.shown.page, least=3)  # the scale bar's is one


def test_a_slider_can_take_the_enemy_far_away_and_a_drag_back_does_not_zoom_until_it_ends():
    explorer = explore(BLOCK, ENEMY)
    near = explorer.shown.page.view
    explorer.controls["enemy_y"].value = 600
    far = explorer.shown.page.view
    point(explorer, "enemy", (0, 90), dragging=True)
    assert explorer.shown.page.view == far != near
    point(explorer, "enemy", (0, 90))
    assert explorer.shown.page.view == near


def test_both_units_can_be_set_up():
    explorer = explore(BLOCK, ENEMY, controls=["unit", "enemy"])
    for name, value in {"files": 7, "enemy_base": "60 round", "enemy_x": 0, "enemy_y": 30}.items():
        explorer.controls[name].value = value
    assert (explorer.unit, explorer.enemy.base.is_round) == (Unit(2, 7).placed((0, 0)), True)
    assert "overlap" in explorer.caption


def test_the_marker_is_dragged(figure_1):
    explorer = explore(figure_1, show=["arcs"], marker=(150, 10))
    point(explorer, "marker", (62.5, -110))
    assert explorer.caption == "The marker is in the rear arc."
    assert [explorer.controls[f"marker_{name}"].value for name in ("angle", "distance")] == [180, 80]


def test_a_click_makes_a_gap_and_fills_it(figure_1):
    explorer = explore(figure_1, controls=["last_rank", "gaps"])
    for file in (2, 5):
        point(explorer, f"file_{file}", (0, 0))
    assert explorer.unit.last_rank == (1, 3, 5)
    for file in (1, 3, 5):
        point(explorer, f"file_{file}", (0, 0))
    assert (explorer.unit.last_rank, explorer.controls["last_rank"].value) == ((5,), 1)  # a rank is never empty


def test_a_guess_at_the_centre_is_measured(figure_1):
    explorer = explore(figure_1, controls=["guess", "files"])
    assert "Centre" not in texts(explorer.picture)
    point(explorer, "guess", (59.5, -26))
    assert "Your guess is 5 mm from the centre" in explorer.caption and "Centre" in texts(explorer.picture)
    explorer.controls["files"].value = 6
    assert explorer.caption == "Click where you think the centre is."


def test_a_drills_point_can_be_clicked():
    quiz = drill("centre")
    question = quiz.activity.question(quiz.state)
    point(quiz, f"point_{question.options.index(question.answer) + 1}", (0, 0))
    assert quiz.score == (1, 1)


def test_enemy_sliders_need_an_enemy():
    with pytest.raises(ValueError, match="need an enemy"):
        explore(BLOCK, controls=["enemy_x"])


@pytest.mark.parametrize(("ring", "degrees"), [("corner_left", 1), ("corner_right", -1)])
def test_the_up_key_moves_either_ring_of_a_wheel_up(ring, degrees):
    explorer = explore(move(Unit(2, 5), 8).wheel(0))
    explorer.screen.pointer = {"grip": ring, "nudge": [0, 1]}
    assert explorer.controls["wheel"].value == degrees
