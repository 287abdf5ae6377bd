from ninthage_helpers import explore, game


def test_buttons_slider_and_play_move_together():
    timeline = explore(game())
    for _ in range(4):
        timeline.controls["next"].click()
    assert (timeline.step, timeline.controls["step"].value, timeline.controls["play"].value) == (game()[4], 5, 5)
    assert "second player is active" in timeline.caption
    timeline.controls["play"].value = 48
    assert timeline.controls["next"].disabled and "the game ends" in timeline.caption
    timeline.controls["back"].click()
    assert "Next: game turn 6, second player, close combat phase" in timeline.caption


def test_the_edition_switch_keeps_the_moment():
    timeline = explore(game())
    timeline.controls["step"].value = 14
    timeline.controls["edition"].value = 2
    assert (timeline.step.game_turn, timeline.step.player, timeline.step.phase) == (2, 2, "magic")
    timeline.controls["step"].value = 56  # the last charge phase
    timeline.controls["edition"].value = 1
    assert (timeline.controls["step"].value, timeline.controls["step"].max) == (45, 48)
    timeline.controls["step"].value = 3
    for edition in (3, 2, 3):
        timeline.controls["edition"].value = edition
        assert timeline.step.phase == "shooting"
    timeline.controls["next"].click()
    timeline.controls["edition"].value = 1  # which has no rally phase
    assert timeline.step.phase == "close_combat"
