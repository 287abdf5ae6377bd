import pytest

from ninthage_helpers import RuleError, game


def test_first_edition():
    steps = [(step.game_turn, step.player, step.phase) for step in game()]
    assert len(game()) == 48
    assert steps[:5] == [
        (1, 1, "movement"),
        (1, 1, "magic"),
        (1, 1, "shooting"),
        (1, 1, "close_combat"),
        (1, 2, "movement"),
    ]
    assert (steps[8], steps[-1]) == ((2, 1, "movement"), (6, 2, "close_combat"))


def test_second_edition():
    assert len(game(edition=2)) == 60
    assert [step.phase for step in game(edition=2)[:5]] == ["charge", "movement", "magic", "shooting", "melee"]


def test_what_comes_next_and_who_reacts():
    steps = game()
    assert steps.after(steps[3]) == steps[4]
    assert steps.after(steps[-1]) is None
    assert (steps[0].reactive_player, steps[4].reactive_player) == (2, 1)


def test_third_edition():
    assert len(game(edition=3)) == 72
    assert [step.phase for step in game(3)[:6]] == ["charge", "movement", "magic", "shooting", "rally", "melee"]
    with pytest.raises(RuleError, match="Choose 1, 2 or 3"):
        game(edition=4)
