"""Faults that show only late or out of sight, and how a failure is worded."""

import re

import nbformat
import pytest

from ninthage_helpers.apps.running.streams import as_stored
from tests.apps.check.test_other_notebooks import written
from tests.helpers import ninthage

SLIDER = "# NBVAL_IGNORE_OUTPUT\nimport asyncio, ipywidgets as w\nfiles, said = w.IntSlider(2, max=3), w.Label()\n"
DEBOUNCED = """waiting = None
async def later(n):
    await asyncio.sleep(0.1)
    said.value = str(20 // n)
def moved(change):
    global waiting
    if waiting: waiting.cancel()
    waiting = START
files.observe(moved, "value")
w.VBox([files, said])"""
CALL = "asyncio.get_event_loop().call_later(0.1, lambda: setattr(said, 'value', str(20 // change.new)))"
PAGES = "box = w.KIND([said, w.Label()])\nbox.observe(lambda change: 1 / (change.new != 1), 'selected_index')\nbox"
BROKEN = {
    "task": SLIDER + DEBOUNCED.replace("START", "asyncio.ensure_future(later(change.new))"),
    "call": SLIDER + DEBOUNCED.replace("START", CALL),
    "tab": SLIDER + PAGES.replace("KIND", "Tab"),
    "accordion": SLIDER + PAGES.replace("KIND", "Accordion"),
}


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verdicts")
    for name, source in BROKEN.items():
        written(folder / f"{name}.ipynb", [source])
    explorer = "from ninthage_helpers import *\nexplore(Unit(2, 5), controls=['ranks', 'files'])"
    written(folder / "lost.ipynb", [explorer])
    assert ninthage("check", "--update", "lost.ipynb", cwd=folder).returncode == 0
    (folder / "lost.ipynb").write_text((folder / "lost.ipynb").read_text("utf-8").replace("'ranks', ", ""), "utf-8")
    for name, source in {"changed": "print(20)", "russian": "print(20)  # set_language('ru')"}.items():
        notebook = written(folder / f"{name}.ipynb", [source])
        notebook.cells[0].outputs = [nbformat.v4.new_output("stream", text="25\n")]
        nbformat.write(notebook, folder / f"{name}.ipynb")
    verdicts = re.split(r"^(?=FAIL|ok  )", ninthage("check", ".", cwd=folder).stdout, flags=re.MULTILINE)[1:]
    return {re.search(r"(\w+)\.ipynb", each)[1]: each for each in verdicts}


@pytest.mark.parametrize("name", BROKEN)
def test_an_error_that_comes_late_or_on_opening_a_page_fails(said, name):
    assert re.match("FAIL.*(set to 0|page 2): ZeroDivisionError", said[name]), said[name]


def test_an_explorer_that_has_lost_a_slider_fails(said):
    assert "lost these controls: ranks." in said["lost"]


def test_a_difference_reads_as_gits_does(said):
    assert said["changed"].split()[-2:] == ["-25", "+20"]


def test_a_russian_lesson_is_reported_in_russian(said):
    assert "вывод отличается от сохранённого" in said["russian"] and "stored" not in said["russian"]


@pytest.mark.parametrize(("printed", "shown"), [("a long line\rshort", "shortg line"), ("ab\bc\r\n", "ac\n")])
def test_printed_text_is_stored_as_it_is_shown(printed, shown):
    assert [each.text for each in as_stored([nbformat.v4.new_output("stream", text=printed)])] == [shown]
