"""Ten notebooks, as different teachers would write them, saved through JupyterLab and then checked and exported."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, serving
from tests.browser.test_plain_jupyter import plain_lab
from tests.helpers import ninthage

pytestmark = pytest.mark.slow
WIDGETS = "import ipywidgets as w\n"
NOTEBOOKS = {
    "shell": ["!echo hello", "!./roll.sh", "%pwd;"],
    "progress": [
        'for n in range(3): print(f"{n}/2", end="\\r", flush=True)',
        'print("a long line\\rshort"); print("ab\\bc", "xyz\\r1\\b2")',
    ],
    "army_list": ['import csv, sys\ncsv.writer(sys.stdout).writerows([["Orcs", 20], ["Wolves", 5]])'],
    "help": ["from ninthage_helpers import Unit", "Unit?", "print(Unit(2, 5).models)\nUnit.placed??"],
    "scoreboard": ["_ = display('one', display_id='x')", "_ = display('two', display_id='x')"],
    "dice": [
        WIDGETS + "rolls, total = w.FloatsInput(value=[1.0], min=0, max=6), w.Label()\n"
        "rolls.observe(lambda change: setattr(total, 'value', str(sum(change.new))), 'value')\nw.VBox([rolls, total])"
    ],
    "handout": [
        WIDGETS + "w.Tab([w.Label('4 inches'), w.Label('8 inches')], titles=['Advance', 'March'])",
        "w.Accordion([w.Label('Five ranks')], titles=['Solution'])",
    ],
    "quiz": [
        WIDGETS
        + "pick, go, said = w.RadioButtons(options=['Front', 'Flank']), w.Button(description='Mark it'), w.Label()\n"
        "go.on_click(lambda _: setattr(said, 'value', str(pick.value == 'Flank')))\nw.VBox([pick, go, said])"
    ],
    "debounced": [
        WIDGETS + "import threading\nfiles, said = w.IntSlider(5, min=1, max=6), w.Label()\n"
        "files.observe(lambda c: threading.Timer(0.05, setattr, [said, 'value', str(20 // c.new)]).start(), 'value')\n"
        "w.VBox([files, said])"
    ],
    "урок": [
        "from ninthage_helpers import Unit, explore, set_language\nset_language('ru')",
        "explore(Unit.from_models(15, 5, '50x50'), show=['ranks'], controls=['models', 'files', 'base'])",
    ],
}
RUN_AND_SAVE = """async (path) => {
  const panel = await jupyterapp.commands.execute("docmanager:open", { path });
  await panel.context.ready;
  await panel.sessionContext.ready;
  await panel.sessionContext.session.kernel.info;
  await jupyterapp.commands.execute("notebook:run-all-cells");
  await panel.context.save();
  await panel.sessionContext.shutdown();
}"""


@pytest.fixture(scope="module")
def saved(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    (folder / "roll.sh").write_text("#!/bin/sh\necho 6\n")
    (folder / "roll.sh").chmod(0o755)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    for name, sources in NOTEBOOKS.items():
        cells = [new_markdown_cell(f"# **{name}**"), *map(new_code_cell, sources)]
        nbformat.write(new_notebook(cells=cells, metadata=kernel), folder / f"{name}.ipynb")
    with plain_lab(folder, "--expose-app-in-browser") as lab, browser.new_context() as context:
        page = context.new_page()
        page.goto(lab.address, timeout=PATIENCE)
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)", timeout=PATIENCE)
        for name in NOTEBOOKS:
            page.evaluate(RUN_AND_SAVE, f"{name}.ipynb")
    return folder


def test_they_all_pass_the_check(saved):
    assert nbformat.read(saved / "help.ipynb", 4).cells[2].outputs, "JupyterLab has stored no help"
    result = ninthage("check", ".", cwd=saved)
    assert (result.returncode, result.stdout.count("ok   ")) == (0, 10), result.stdout
    assert "урок.ipynb (ячеек 2" in result.stdout


def test_their_pages_show_what_jupyter_shows(saved):
    result = ninthage("export", ".", "--out", "site", cwd=saved)
    pages = {name: BeautifulSoup((saved / f"site/{name}.html").read_bytes(), "html.parser") for name in NOTEBOOKS}
    assert [page.title.text for page in pages.values()] == list(NOTEBOOKS)
    assert [each.text for each in pages["progress"].select("pre")] == ["2/2", "shortg line\n2xyz\n"]
    assert [each.text for each in pages["handout"].select("p > b")] == ["Advance", "March"]
    assert pages["handout"].select_one("details.on-screen").text.split() == ["SolutionFive", "ranks"]
    assert [each.text for each in pages["quiz"].select("pre")] == ["Front / Flank", "[ Mark it ]"]
    assert "models 11 12 13 14 15 16 17 18 19;" in result.stderr and "base 20x20" not in result.stderr


def test_the_app_shows_a_page_whatever_its_attachments(browser, tmp_path):
    text = "![a](attachment:снимок.png) ![b](<attachment:my map.png>) ![c](attachment:gone.png)"
    attachments = {name: {"image/png": "AAAA"} for name in ("снимок.png", "my map.png")}
    cells = [new_markdown_cell(text, attachments=attachments), new_code_cell("print(6 * 7)")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    with serving(tmp_path, "--app") as course, browser.new_context() as context:
        page = context.new_page()
        page.goto(course.url("mine"))
        expect(page.get_by_text("42", exact=True)).to_be_visible(timeout=30_000)
        expect(page.locator("img[src='data:image/png;base64,AAAA']")).to_have_count(2)
