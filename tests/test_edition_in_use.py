"""`set_edition`, and the lessons as they run for the reader of each edition."""

import re
from random import Random

import pytest
from typer.testing import CliRunner

from ninthage_helpers import RuleError, Table, Unit, draw, drill, explore, game, load, move, set_edition
from ninthage_helpers.activity import Moved, Pointed
from ninthage_helpers.apps.cli import app
from ninthage_helpers.apps.learn import servers
from ninthage_helpers.apps.lessons import CHOSEN, KEPT_IN, PLAYED_EDITION
from ninthage_helpers.apps.play.position import own_table
from ninthage_helpers.drills.drill import questions
from ninthage_helpers.rules.geometry import Point
from tests.helpers import ROOT, lesson_explorers


def test_it_is_the_default_everywhere_but_an_argument_and_a_figure_file_win():
    unit = Unit(2, 5)
    set_edition(3)
    assert (len(game()), Table(unit).edition, move(unit, 4).edition, draw(unit).table.edition) == (72, 3, 3, 3)
    assert explore(unit).table.edition == drill("turns").state.edition == 3
    assert (len(game(1)), draw(unit, edition=2).table.edition) == (48, 2)
    assert load(ROOT / "figures/figure-1.toml").table.edition == 1
    with pytest.raises(RuleError, match="Choose 1, 2 or 3"):
        set_edition(4)
    assert len(game()) == 72


@pytest.mark.parametrize(("edition", "phases"), [(3, 72), (1, 48), ("chosen", 48)])
def test_once_it_is_settled_no_picture_has_a_switch_that_it_does_not_ask_for(edition, phases):
    assert all("edition" in each.controls for each in (explore(), explore(game()), drill("turns")))
    set_edition(edition)
    assert len(game()) == phases
    assert not any("edition" in each.controls for each in (explore(), explore(game()), drill("turns")))
    assert "edition" in explore(controls=["edition"]).controls


def test_each_edition_has_a_test_of_its_own():
    firsts = [next(questions("test", 1, edition)).panel for edition in (1, 2, 3)]
    assert firsts[0].pieces != firsts[1].pieces != firsts[2].pieces


def test_play_switches_a_kept_position_to_the_edition_of_its_flag_but_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(servers, "serve", lambda *_arguments: None)
    monkeypatch.setenv(KEPT_IN, str(tmp_path / ".ninthage"))
    own_table().handle(Moved("edition", 1))
    assert CliRunner().invoke(app, ["play", "--dir", str(tmp_path), "--edition", "2"]).exit_code == 0
    table = own_table()
    assert table.table.edition == 2 and not (tmp_path / ".ninthage" / PLAYED_EDITION).exists()
    table.handle(Moved("edition", 3))
    assert own_table().table.edition == 3 and (tmp_path / ".ninthage" / CHOSEN).read_text() == "2"


@pytest.mark.parametrize(
    "stem",
    [path.stem for path in sorted(ROOT.glob("notebooks/source/*.md")) if re.search("; alike", path.read_text("utf-8"))],
)
def test_what_a_lesson_records_once_is_alike_in_every_edition(stem):
    seen = []
    for edition in (1, 2, 3):
        rng, frames = Random(stem), []
        for live, plan in lesson_explorers(stem, edition):
            for name, settings in plan.axes * 4 if plan.is_alike else ():
                setting = rng.choice(settings)
                if isinstance(setting, Point):
                    (grip,) = [each for each in live.shown.grips if each.name == name]
                    live.handle(Pointed(grip, setting, live.shown.page.view))
                elif setting is not None:
                    live.handle(Moved(name, setting))
                frames.append((live.picture, live.caption))
        seen.append(frames)
    assert seen[0] and seen[0] == seen[1] == seen[2]
