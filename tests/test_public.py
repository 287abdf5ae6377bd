"""The public names: what has been released of them, their examples, and their errors."""

import doctest
import inspect
import pickle
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
import typer

import ninthage_helpers
from ninthage_helpers import Base, Style, Unit, contact, draw, drill, explore, game, load, move, relation, sight
from ninthage_helpers.apps.cli import app
from tests.helpers import ROOT

# As released. A later version may add to these, and nothing else. After * come keywords.
SIGNATURES = {
    "Base": "width depth is_round",
    "Base.parse": "text",
    "Base.covers": "self troops",
    "Character": "base side file",
    "Unit": "ranks files last_rank base characters * name centre facing height",
    "Unit.from_models": "models files base characters * name height",
    "Unit.placed": "self centre facing",
    "Unit.arcs_at": "self point edition",
    "Unit.full_ranks": "self of",
    "Unit.count_files": "self edition",
    "relation": "unit other edition * lang",
    "game": "edition",
    "draw": "* show edition marker style lang ax",
    "load": "path * style lang",
    "Style": "* width true_scale dpi font font_size grey captions",
    "explore": "unit enemy * show controls edition marker lang",
    "drill": "topic * seed fresh edition lang",
    "set_language": "lang",
    "Terrain": "points name",
    "move": "unit rate others edition * lang",
    "sight": "unit other others edition * lang",
    "contact": "unit other edition * lang",
}
FLAGS = {
    "learn": "--lang --app --dir --port --browser --no-browser",
    "figures": "--lang --format --out --check --width --true-scale --dpi --font --font-size --grey --draft "
    "--captions --no-captions",
    "measure": "--edition --lang --json",
    "check": "--out --update",
    "export": "--lang --out --still",
}
UNIT, ENEMY = Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(75, 85), facing=205)
OF_A_UNIT = ["models", "ranks", "files", "last_rank", "base", "character", "place", "facing", "x", "y"]


@pytest.mark.parametrize("name", SIGNATURES)
def test_released_arguments_keep_their_names_and_order(name):
    owner, _dot, method = name.partition(".")
    thing = getattr(ninthage_helpers, owner)
    now = inspect.signature(getattr(thing, method) if method else thing).parameters
    positional, _star, keywords = (part.split() for part in SIGNATURES[name].partition("*"))
    assert list(now)[: len(positional)] == positional and set(keywords) <= set(now)
    added = [each for key, each in now.items() if key not in positional + keywords]
    assert all(each.default is not each.empty or each.kind is each.VAR_POSITIONAL for each in added)


@pytest.mark.parametrize("command", FLAGS)
def test_released_flags_exist(command):
    options = typer.main.get_command(app).commands[command].params
    assert set(FLAGS[command].split()) <= {flag for each in options for flag in each.opts + each.secondary_opts}


def test_released_attributes_and_controls_exist():
    asked = [
        *OF_A_UNIT,
        *(f"enemy_{name}" for name in OF_A_UNIT),
        "marker_angle",
        "marker_distance",
        "layers",
        "edition",
    ]
    explorer = explore(UNIT, ENEMY, marker=(0, 90), controls=[*asked, "gaps", "guess", "save", "unit", "enemy"])
    assert set(explorer.controls) == {*asked, "reset", "save_file", "save_picture"}
    assert set(explore(game()).controls) == {"step", "back", "next", "play", "edition"}
    assert set(drill("arcs").controls) == {"option_1", "option_2", "option_3", "option_4", "next", "edition"}
    for thing, names in [
        (ninthage_helpers.Arc, "FRONT RIGHT_FLANK REAR LEFT_FLANK"),
        (UNIT, "ranks files last_rank base characters name centre facing models width depth footprint"),
        (UNIT, "footprint_area rectangle corners midpoint"),
        (relation(UNIT, ENEMY), "inside located shares in_view distance closest overlap within why"),
        (move(UNIT, 8), "forward wheel end cost farthest legal broken why"),
        (sight(UNIT, ENEMY), "visible line overlap why"),
        (contact(UNIT, ENEMY), "touching pairs across_gaps overlap why"),
        (explore(sight(UNIT, ENEMY)), "ruling preview"),
        (game(), "after"),
        (game()[0], "game_turn player reactive_player phase"),
        (draw(UNIT), "save svg caption units"),
        (explorer, "unit enemy picture caption save"),
        (explore(game()), "step picture caption save"),
        (drill("test"), "score picture caption"),
    ]:
        assert [name for name in names.split() if not hasattr(thing, name)] == []
    assert issubclass(ninthage_helpers.RuleError, ValueError)


@pytest.mark.parametrize("name", ninthage_helpers.__all__)
def test_each_public_name_describes_its_arguments_and_has_an_example_that_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    thing = getattr(ninthage_helpers, name)
    if name not in ("Arc", "RuleError"):
        assert [key for key in inspect.signature(thing).parameters if f" {key}: " not in thing.__doc__] in (
            [],
            ["more"],
        )
    names = {each: getattr(ninthage_helpers, each) for each in ninthage_helpers.__all__}
    runner = doctest.DocTestRunner()
    for example in doctest.DocTestFinder().find(thing, globs=names):
        runner.run(example)
    assert ">>>" in thing.__doc__ and (runner.tries > 0, runner.failures) == (True, 0)


BAD = {
    "A style is a Style": lambda: draw(UNIT, style={"grey": True}),
    "A style is a Style, such": lambda: load(ROOT / "figures/figure-1.toml", style="grey"),
    "None is not a list": lambda: draw(UNIT, show=None),
    "5 is not a list": lambda: explore(UNIT, controls=5),
    "3 is not a list": lambda: draw(UNIT, show={UNIT: 3}),
    "are the units themselves": lambda: draw(UNIT, show={"A": ["arcs"]}),
    "one unit, or two": lambda: explore(UNIT, ENEMY, UNIT),
    "one matplotlib Axes": lambda: draw(UNIT, ax="mine"),
    "goes by its name": lambda: load(None),
    "goes by its name in": lambda: draw(UNIT).save(5),
    "A font is": lambda: Style(font=8),
    "number of inches": lambda: relation(UNIT, ENEMY).within("12"),
    "not a step": lambda: game().after(3),
    "not a base": lambda: Base(20, 20).covers(None),
    "Edition 0": lambda: draw(game(), edition=0),
    "Did you mean “arcs”": lambda: drill("arc"),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_input_raises_a_value_error_that_names_it(message):
    with pytest.raises(ValueError, match=message):
        BAD[message]()


def test_a_loaded_figure_and_a_relation_are_explored_in_their_own_language():
    assert "моделей" in explore(load(ROOT / "figures/figure-1.toml", lang="ru")).caption
    assert "Противник" in explore(relation(UNIT, ENEMY, lang="ru")).caption


def test_a_relation_is_drawn_with_a_marker_and_can_be_pickled():
    ruling = relation(UNIT, ENEMY, lang="ru")
    assert draw(ruling, marker=(0, -90)).svg != draw(ruling).svg
    copy = pickle.loads(pickle.dumps(ruling))
    assert (copy, copy.why) == (ruling, ruling.why)
    assert "Front arc" in draw(pickle.loads(pickle.dumps(relation(UNIT, ENEMY)))).svg


def test_a_unit_is_an_ordinary_dataclass_with_a_facing_under_360():
    assert replace(UNIT, ranks=3) == Unit(3, 5, centre=(0, 0))
    assert Unit(facing=0.3 - 0.1 - 0.2).facing == UNIT.placed(facing=-1e-20).facing == 0


@pytest.mark.parametrize(
    ("units", "cause"), [([Unit(name="a" * 2001)], "2,000 characters"), ([UNIT] * 201, "200 units")]
)
def test_what_could_not_be_loaded_is_not_saved(tmp_path, units, cause):
    with pytest.raises(ValueError, match=cause):
        draw(units).save(tmp_path / "mine.toml")
    assert not list(tmp_path.iterdir())


def test_the_rules_are_imported_without_matplotlib_or_widgets():
    script = "import sys; from ninthage_helpers import Arc, Base, Character, Table, Terrain, Unit, game, sight"
    script += "; print([name for name in ('matplotlib', 'ipywidgets') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
    assert len(ninthage_helpers.__all__) == 19


def test_no_name_of_a_type_has_two_meanings():
    sources = "\n".join(path.read_text("utf-8") for path in ROOT.glob("ninthage_helpers/**/*.py"))
    names = Counter(re.findall(r"^(?:class )?([A-Z][a-z]\w*)(?: = |[(:])", sources, re.MULTILINE))
    assert [name for name, times in names.items() if times > 1] == []
