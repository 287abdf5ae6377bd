"""The examples in the README and docs/ are run, and what they name exists."""

import doctest
import re
import shlex
import shutil
import subprocess
import textwrap

import pytest
from typer.testing import CliRunner

from ninthage_helpers import load
from ninthage_helpers.apps.cli import app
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


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Holds what the examples take for granted."""
    shutil.copytree(ROOT / "figures", tmp_path / "figures")
    (tmp_path / "my-lessons").mkdir()
    shutil.copy(ROOT / "notebooks/en/00_start.ipynb", tmp_path / "my-lessons")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@each_page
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
@each_page
def test_commands_run(page, folder):
    """tests/browser starts the servers and records the course, and test_installed.py builds all the figures."""
    quicker = {"export": ["--still"], "figures": ["figure-1"]}
    for program, verb, *rest in commands(page):
        if program == "ninthage" and verb not in ("learn", "play"):
            result = ninthage(verb, *rest, *quicker.get(verb, []))
            assert result.returncode == 0, (verb, rest, result.stdout, result.stderr)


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
