"""The examples in the README and docs/ are run, and what they name exists."""

import doctest
import inspect
import re
import shlex
import shutil
import subprocess
import textwrap

import pytest
import typer
from typer.testing import CliRunner

import ninthage_helpers
from ninthage_helpers import Arc, Character, RuleError, Table, Terrain, Unit, draw, drill, explore, game, load
from ninthage_helpers.apps.cli import app
from ninthage_helpers.drawing.picture import FORMATS
from ninthage_helpers.explorers.main_tools import COMMON
from ninthage_helpers.rulings.charge.charge import Need
from ninthage_helpers.rulings.move.move import Limit
from ninthage_helpers.scenes.kinds import LAYERS
from tests.helpers import ROOT, compiled, is_drawn, needs_tex, ninthage, pdf_text

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)


def blocks(page, language):
    found = re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [textwrap.dedent(block) for block in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def commands(page):
    return [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]


def finite_commands(page):
    return [words[1:] for words in commands(page) if words[0] == "ninthage" and words[1] not in ("learn", "play")]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Holds what the examples take for granted."""
    shutil.copytree(ROOT / "figures", tmp_path / "figures")
    (tmp_path / "my-lessons").mkdir()
    shutil.copy(ROOT / "notebooks/en/00_start.ipynb", tmp_path / "my-lessons")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pages_with(*languages):
    found = [page for page in PAGES if any(blocks(page, each) for each in languages)]
    return pytest.mark.parametrize("page", found, ids=lambda path: path.name)


@pages_with("pycon", "python", "toml", "sh")
def test_examples_run(page, folder):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(session).failed == 0
    exec("".join(blocks(page, "python")), {})
    for text in blocks(page, "toml"):
        (folder / "example.toml").write_text(text, "utf-8")
        assert is_drawn(load("example.toml"))
    for words in commands(page):
        if words[0] == "ninthage":
            assert CliRunner().invoke(app, [*words[1:], "--help"]).exit_code == 0, words  # each option exists
        elif words[0] == "jupyter":
            assert (ROOT / words[-1]).is_file(), words
        elif words != ["pip", "install", "."]:
            assert words[0] == "make", words
            assert subprocess.run([*words, "--dry-run"], cwd=ROOT, capture_output=True).returncode == 0, words


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if finite_commands(page)], ids=lambda path: path.name)
def test_commands_run(page, folder):
    """tests/browser starts the servers and records the course, and test_installed.py builds all the figures."""
    quicker = {"export": ["--still"], "figures": ["figure-1"]}
    for verb, *rest in finite_commands(page):
        result = ninthage(verb, *rest, *quicker.get(verb, []))
        assert result.returncode == 0, (verb, rest, result.stdout, result.stderr)


def test_every_option_that_the_docs_show_exists():
    verbs = typer.main.get_command(app).commands.values()
    known = {flag for verb in verbs for option in verb.params for flag in option.opts + option.secondary_opts}
    shown = {flag for page in PAGES for flag in re.findall(r"`(--[a-z-]+)", page.read_text("utf-8"))}
    assert len(shown) > 20 and shown <= known


def test_every_name_that_the_reference_shows_exists():
    """It is a public name, or an argument, an attribute, a control or a value of something that they make."""
    unit, enemy = Unit(2, 5, name="A", centre=(0, 0)), Unit(2, 4, name="B", centre=(0, 150), facing=180)
    wood = Terrain([(60, 60), (90, 60), (90, 90)], kind="forest")
    table = Table(unit, enemy, wood, Unit(centre=(0, 70)))
    rulings = [getattr(table, each)("A", "B") for each in ("relation", "sight", "contact", "cover")]
    rulings += [
        table.charge("A", "B", 4),
        table.move("A", 8).forward(1).pivot(0).back(0).sideways(0).wheel(5).forward(1),
    ]
    live = [*map(explore, rulings), explore(game()), drill("arcs"), explore(unit, controls=["save"])]
    public = [getattr(ninthage_helpers, name) for name in ninthage_helpers.__all__]
    things = [*public, *rulings, *live, unit, wood, table, game(), game()[0], draw(unit), Character("25x25"), unit.base]
    known = {name for thing in things for name in dir(thing)} | {name for each in live for name in each.controls}
    functions = [
        *public,
        *(getattr(table, each) for each in ("charge", "move", "placed")),
        unit.full_ranks,
        unit.arcs_at,
    ]
    known |= {name for each in functions if each not in (Arc, RuleError) for name in inspect.signature(each).parameters}
    known |= {*ninthage_helpers.__all__, *COMMON, *LAYERS, *Limit, *Need}
    known |= {"ninthage_helpers", "None", "True", "False", "ValueError", "if", "side", "slide"}
    known |= {"Point", "po", "toml", "pdf_tex", *FORMATS}
    prose = re.sub(r"```.*?```", "", (ROOT / "docs/reference.md").read_text("utf-8"), flags=re.DOTALL)
    shown = set(re.findall(r"`\.?(?:\w+\.)?([A-Za-z_]\w*)[`(=]", prose))
    assert len(shown) > 150 and shown - known == set()


@needs_tex
def test_the_latex_example_compiles(folder):
    ninthage("figures", "figures/figure-1.toml", "--format", "tex", "--out", "book")
    (example,) = blocks(ROOT / "docs/editors.md", "latex")
    assert "Фронтовой сектор" in pdf_text(compiled(folder, example))


@each_page
def test_links_and_named_tests_exist(page):
    text = page.read_text("utf-8")
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", text):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), f"{link}#{anchor}"
    tests = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    assert [name for name in re.findall(r"`(test_\w+)`", text) if f"def {name}(" not in tests] == []
