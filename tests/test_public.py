"""The public names: their examples, and their errors."""

import doctest
import inspect
import pickle
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

import ninthage_helpers
from ninthage_helpers import Base, Style, Unit, draw, drill, explore, game, load, relation
from tests.helpers import ROOT

UNIT, ENEMY = Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(75, 85), facing=205)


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
