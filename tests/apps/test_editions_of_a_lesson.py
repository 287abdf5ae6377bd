"""Lessons that hold all three editions, as learners and teachers have stored them."""

import json
import shutil

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ninthage_helpers.apps.editions import in_edition
from ninthage_helpers.apps.learn.folder import copy_lessons
from tests.helpers import ROOT, ninthage

FOR_EVERY_EDITION = [
    new_markdown_cell(
        '# Phases\n\n<div class="ninthage-only ninthage-in-1">\n\nFour.\n\n</div>\n\n'
        '<div class="ninthage-only ninthage-in-2 ninthage-in-3">\n\n<div>More</div> than four.\n\n</div>'
        "\n\n[On](b.ipynb)"
    ),
    new_code_cell("from ninthage_helpers import *\nset_edition('chosen')\nprint(len(game()), 'phases')"),
]


def words(path):
    return "\n".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])


@pytest.mark.parametrize("was_run", [False, True])
def test_an_edited_lesson_with_three_editions_becomes_three_with_its_note_in_each(tmp_path, monkeypatch, was_run):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    old = nbformat.read(ROOT / "tests/cases/released/04_arcs.ipynb", as_version=4)
    old.cells.insert(1, new_markdown_cell("Ask Olga about flanks."))
    (tmp_path / "en").mkdir()
    nbformat.write(old, copy := tmp_path / "en/04_arcs.ipynb")
    as_saved = copy.read_bytes()
    if was_run:
        NotebookNotary().sign(nbformat.read(copy, as_version=4))
    for _start in range(2):
        copy_lessons(tmp_path)
    first, second, third = (words(tmp_path / top / "04_arcs.ipynb") for top in ("en", "en-2", "en-3"))
    assert all(text.count("Ask Olga") == 1 and "ninthage-only" not in text for text in (first, second, third))
    assert ["no arcs" in first, "one arc" in first, "one arc" in second, "Round bases" in third] == [1, 0, 1, 0]
    assert "set_edition(3)" in third and "cannon" not in third and "(../ru-3/04_arcs.ipynb)" in third
    assert NotebookNotary().check_signature(nbformat.read(tmp_path / "en-3/04_arcs.ipynb", as_version=4)) == was_run
    assert (tmp_path / ".ninthage/with-three-editions/en/04_arcs.ipynb").read_bytes() == as_saved


def test_a_teachers_blocks_are_kept_for_their_editions_alone():
    texts = [in_edition(new_notebook(cells=FOR_EVERY_EDITION), n)["cells"][0]["source"] for n in (1, 3)]
    assert texts == ["# Phases\n\nFour.\n\n[On](b.ipynb)", "# Phases\n\n<div>More</div> than four.\n\n[On](b.ipynb)"]


@pytest.mark.slow
def test_a_teachers_lesson_for_every_edition_is_exported_in_each_and_its_links_stay_there(tmp_path):
    nbformat.write(new_notebook(cells=FOR_EVERY_EDITION), tmp_path / "a.ipynb")
    shutil.copy(ROOT / "tests/cases/released/04_arcs.ipynb", tmp_path / "b.ipynb")
    result = ninthage("export", ".", "--out", "out", "--edition", "3", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    first, third = ((tmp_path / f"out/{name}.html").read_text("utf-8") for name in ("a", "a-edition-3"))
    assert "48 phases" in first and "Four." in first and "than four" not in first and 'href="b.html"' in first
    assert "72 phases" in third and "Four." not in third and 'href="b-edition-3.html">On' in third
    assert (
        '<a href="a.html">1st</a>' in third and 'href="a-edition-3.html"' in (tmp_path / "out/index.html").read_text()
    )
    assert ["Round bases" in (tmp_path / f"out/b{end}.html").read_text("utf-8") for end in ("", "-edition-3")] == [1, 0]
