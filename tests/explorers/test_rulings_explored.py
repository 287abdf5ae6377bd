"""The explorers of a move, a sight and a contact, and the answers that their lessons give."""

import json
import pickle
from random import Random

import pytest

from ninthage_helpers import Character, Terrain, Unit, contact, draw, explore, load, move, sight
from ninthage_helpers.drawing.style import RED
from ninthage_helpers.rulings.move.move import Move
from ninthage_helpers.rulings.sight.sight import Sight
from tests.helpers import ROOT, assert_legible, ninthage, run_cells, texts
from tests.widgets.test_explorer import move as set_to
from tests.widgets.test_pointer import nudge, point

BLOCK, ROCK = Unit(3, 5), Terrain([(118, 30), (170, 20), (185, 65), (130, 80)])
ARCHERS, ENEMY = Unit(2, 4, centre=(0, 0)), Unit(2, 3, centre=(0, 190), facing=180)
RULINGS = [
    move(BLOCK, 8, [ROCK, Unit(3, 4, centre=(-85, -20))]).forward(7).wheel(0),
    sight(ARCHERS, ENEMY, [ROCK, Unit(1, 5, base="25x25", centre=(0, 95), height=3)]),
    contact(Unit(3, 5, 2, characters=[Character("25x25")]), Unit(2, 4, base="25x25", centre=(60, -85))),
]


def test_a_front_corner_is_dragged_to_wheel_and_the_lessons_answers_hold():
    explorer = explore(move(BLOCK, 8).forward(2).wheel(45))
    assert "wheel 3.09″" in texts(explorer.picture)
    set_to(explorer, files=10)
    assert "wheel 6.18″" in texts(explorer.picture) and explorer.ruling.broken == ("cost",)
    explorer.controls["reset"].click()
    assert [grip.name for grip in explorer.shown.grips] == ["corner_left"]  # a touch on the other would undo the wheel
    point(explorer, "corner_left", (0, 0))
    point(explorer, "corner_right", (50, 50.8 + 50 * 3**0.5))
    assert explorer.controls["wheel"].value == -60
    set_to(explorer, wheel=80)
    assert explorer.ruling.legal and "costs 7.5″" in explorer.caption
    set_to(explorer, ranks=9)
    assert explorer.ruling.broken == ("farthest",) and explorer.ruling.unit.midpoint == BLOCK.midpoint


def test_an_illegal_move_shows_where():
    explorer = explore(RULINGS[0])
    assert explorer.caption == "The unit can make this move. It costs 7″ of 8″."
    set_to(explorer, forward=3)
    assert "ends 0.71″ off," in texts(explorer.picture) and "It ends 0.71″ from impassable terrain" in explorer.caption
    nudge(explorer, "other_1", 10, 0)
    assert explorer.ruling.legal


def test_a_reform_keeps_the_centre_and_the_models_and_leaves_a_ghost():
    unit = Unit.from_models(20, files=5)
    explorer = explore(unit, show=["centre"], controls=["files", "facing", "ghost"])
    set_to(explorer, files=10)
    assert (explorer.unit.ranks, explorer.unit.centre, explorer.unit.midpoint.y) == (2, unit.centre, -20)
    assert [piece.unit for piece in explorer.shown.panel.pieces if piece.ghost] == [unit]


def test_heights_and_drags_change_what_is_seen():
    explorer, seen = explore(RULINGS[1]), []
    for change in ({}, {"enemy_height": "large"}, {"edition": 2}, {"height": "gigantic"}):
        set_to(explorer, **change)
        seen.append(explorer.ruling.visible)
    assert seen == [False, True, False, True]
    explorer.controls["reset"].click()
    point(explorer, "other_2", (-90, 95))
    assert explorer.ruling.visible


def test_the_enemy_always_touches():
    explorer, rng = explore(RULINGS[2], controls=["slide", "side", "last_rank", "character", "edition"]), Random(1)
    assert "6 models against" in explorer.caption
    for _move in range(150):
        control = explorer.controls[rng.choice(["slide", "slide", "side", "last_rank", "character", "edition"])]
        if hasattr(control, "options"):
            control.index = rng.randrange(len(control.options))
        else:
            control.value = rng.choice([control.min, control.max, rng.randint(control.min, control.max)])
        assert explorer.ruling.touching
        assert_legible(explorer.shown.page)


@pytest.mark.parametrize("ruling", RULINGS, ids=["move", "sight", "contact"])
def test_a_ruling_is_drawn_saved_pickled_and_translated(ruling, tmp_path):
    draw(ruling).save(tmp_path / "mine.toml")
    assert load(tmp_path / "mine.toml").svg == draw(ruling).svg
    assert load(tmp_path / "mine.toml").caption == ruling.why == pickle.loads(pickle.dumps(ruling)).why
    assert not set(explore(ruling, lang="ru").caption.lower()) & set("aeiou")


def test_measure_reports_what_a_file_asks_for():
    def measured(name):
        return json.loads(ninthage("measure", ROOT / f"figures/{name}.toml", "--json").stdout)

    assert [(each["unit"], each["broken"]) for each in measured("wheels")["moves"]] == [("A", []), ("B", ["farthest"])]
    seen = measured("line_of_sight")
    assert {each["other"]: each["visible"] for each in seen["sights"]} == {"B": True, "C": False, "D": True}
    assert all(pair["in_view"] for pair in seen["pairs"] if pair["unit"] == "A")  # that is still the open table
    assert [ours for ours, _theirs in measured("round_base")["contacts"][0]["pairs"]] == [[1, n] for n in range(1, 6)]


def test_the_captions_of_our_figures_are_true():
    assert not load(ROOT / "figures/line_of_sight.toml").figure.scenes[0].ruled(Sight)[0, 1].sees_a_model
    passing = load(ROOT / "figures/unit_spacing.toml").figure.scenes[0].ruled(Move)[0,]
    assert passing.legal and passing.gap_on_the_way.inches < 1
    assert not load(ROOT / "figures/hard_cover.toml").figure.scenes[0].ruled(Sight)[0, 1].visible


@pytest.mark.parametrize(
    "ask", [lambda unit: move(unit, 8).forward(2), lambda unit: contact(unit, Unit(centre=(10, 10)))]
)
def test_a_character_who_does_not_fit_is_named_and_comes_back(ask):
    unit = Unit(3, 5, characters=[Character("40x40")])
    explorer = explore(ask(unit), controls=["files"])
    set_to(explorer, files=1)
    assert "cannot be wider than the block" in explorer.caption and "Cannot join" in texts(explorer.picture)
    set_to(explorer, files=5)
    assert explorer.ruling.unit == unit


def test_an_arrow_key_moves_a_unit_wherever_it_stands():
    explorer = explore(sight(ARCHERS, ENEMY.placed((15.4, 190.3))))
    for _press in range(3):
        nudge(explorer, "enemy", 1, 0)
    assert explorer.enemy.centre == (18, 190.3)


def test_a_ruling_takes_any_units_controls_too():
    explorer = explore(RULINGS[1], controls=["enemy_x", "enemy_facing", "other_height"])
    point(explorer, "enemy_handle", (-100, 190))
    point(explorer, "enemy", (90, 190))
    assert explorer.ruling.other == ENEMY.placed((90, 190), 90) and explorer.controls["enemy_x"].value == 90


def test_a_unit_that_moves_is_held_where_it_is_drawn(tmp_path):
    draw(move(BLOCK, 8).forward(3).wheel(30)).save(tmp_path / "mine.toml")
    explorer = explore(load(tmp_path / "mine.toml"), controls=["x", "y", "facing"])
    end = explorer.ruling.end
    assert [grip.at for grip in explorer.shown.grips if grip.name == "unit"] == [end.centre]
    point(explorer, "unit", (60, 70))
    point(explorer, "unit_handle", (60, -200))
    assert (*explorer.ruling.end.centre, explorer.ruling.end.facing) == pytest.approx((60, 70, 0))


def test_a_round_base_cannot_come_to_wheel(tmp_path):
    (path := tmp_path / "mine.toml").write_text('[[unit]]\nbase = "60 round"\nrate = 8\nstep = [{ wheel = 45 }]')
    with pytest.raises(ValueError, match="no corner to wheel"):
        load(path)
    draw(move(BLOCK, 8).wheel(45)).save(path)
    explorer = explore(load(path), controls=["base"])
    set_to(explorer, base="60 round")
    assert not explorer.ruling.legal and "no corner to wheel" in explorer.caption


def test_the_ring_stays_in_the_picture_through_a_drag_and_half_inches_can_be_set():
    explorer = explore(move(BLOCK, 8).forward(2).wheel(45))
    set_to(explorer, files=10, forward=2.5)
    assert explorer.ruling.steps[0].amount == 2.5
    for at in [(150, 500), (-500, 0)]:
        point(explorer, "corner_left", at, dragging=True)
        assert all(0.02 < share < 0.98 for grip in explorer.screen.frame["grips"] for share in grip["at"])


def lesson(stem):
    return [shown for _cell, shown in run_cells(ROOT / f"notebooks/en/{stem}.ipynb") if hasattr(shown, "ruling")]


def test_the_number_on_a_wheel_turns_red_just_as_the_lesson_says():
    assert "turns red when the move costs too much" in (ROOT / "notebooks/en/09_moving.ipynb").read_text("utf-8")
    wheeling = lesson("09_moving")[1]
    for files, cost, is_red in [(5, "3.09″", False), (10, "6.18″", True)]:
        set_to(wheeling, files=files)
        (label,) = [each for each in wheeling.shown.page.labels if each.lines == (f"wheel {cost}",)]
        assert (label.colour == RED) == is_red


def test_the_enemy_can_be_hidden_from_the_cannon():
    cannon = lesson("10_line_of_sight")[-1]
    point(cannon, "enemy", (0, 160))
    assert "blocked by impassable terrain" in cannon.caption


def test_the_ragged_unit_is_touched_on_a_flank_and_keeps_its_last_rank_when_a_character_cannot_join():
    ragged = lesson("11_base_contact")[1]
    set_to(ragged, side="right_flank", slide=-60)  # the enemy's corner is level with the front of the last rank
    assert (3, 2) in {ours for ours, _theirs in ragged.ruling.across_gaps}
    set_to(ragged, character="60 round")
    assert ragged.caption.startswith("Not allowed") and ragged.unit.last_rank == 2
