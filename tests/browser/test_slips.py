"""Ordinary slips in JupyterLab lose nothing."""

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, caption, free_port, open_lesson, readout, serving, wait_until_live
from tests.helpers import ROOT

pytestmark = pytest.mark.slow
CELLS = "jupyterapp.shell.currentWidget.model.toJSON().cells.map((cell) => [cell.cell_type, cell.source])"


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        yield context.new_page()


def damaged(folder):
    """The first explorer of lesson 01 raises."""
    notebook = nbformat.read(ROOT / "notebooks/en/01_units.ipynb", as_version=4)
    cell = next(cell for cell in notebook.cells if "explore(" in cell.source)
    cell.source += "\nmy_slip"
    (folder / "en").mkdir()
    nbformat.write(notebook, folder / "en/01_units.ipynb")


def test_no_stray_key_damages_a_lesson_and_a_damaged_one_comes_back_in_one_step(page, tmp_path):
    damaged(tmp_path)
    with serving(tmp_path) as course:
        explorer = open_lesson(page, course, "en/00_start", live=1)
        before = page.evaluate(CELLS)
        readout(explorer, "base").click()
        page.keyboard.type("25x50\n")
        expect(caption(explorer)).to_contain_text("on 25×50 bases")
        caption(explorer).click()
        page.keyboard.type("xdd2\nm")
        page.get_by_role("heading", name="00 ·").click()
        page.keyboard.type("25x50 dd abc")
        assert page.evaluate(CELLS) == before
        expect(page.locator(".ninthage-trouble")).to_be_hidden()

        page.evaluate("jupyterapp.commands.execute('docmanager:open', {path: 'en/01_units.ipynb'}).then(() => 0)")
        trouble = page.locator(".ninthage-trouble:visible")
        expect(trouble).to_contain_text("You have changed", timeout=PATIENCE)
        text = page.locator(".jp-WindowedPanel-outer:visible").bounding_box()
        assert text["y"] + text["height"] <= trouble.bounding_box()["y"] + 1
        page.get_by_text("ipykernel) | Idle").wait_for(timeout=PATIENCE)
        page.locator(".cm-content", has_text="my_slip").click()
        page.keyboard.press("Control+End")
        page.keyboard.type("  # not yet saved")
        trouble.get_by_role("button", name="Get the original back").click()
        expect(trouble).to_contain_text("01_units-mine-1.ipynb")
        assert "my_slip" not in str(page.evaluate(CELLS))
        trouble.get_by_role("button", name="Close").click()
        expect(trouble).to_have_count(0)
        expect(page.locator(".ninthage-control-full_rank")).to_be_visible(timeout=PATIENCE)
    assert "my_slip  # not yet saved" in (tmp_path / "en/01_units-mine-1.ipynb").read_text("utf-8")
    assert "my_slip" not in (tmp_path / "en/01_units.ipynb").read_text("utf-8")


@pytest.mark.parametrize("options", [(), ("--app",)], ids=["lab", "app"])
def test_one_cells_error_is_announced_and_the_rest_of_the_lesson_runs(page, tmp_path, options):
    damaged(tmp_path)
    notebook = nbformat.read(tmp_path / "en/01_units.ipynb", as_version=4)
    NotebookNotary().sign(notebook)  # as if the learner had run and saved it
    with serving(tmp_path, *options) as course:
        open_lesson(page, course, "en/01_units", live=2)
        expect(page.locator(".ninthage-trouble")).to_contain_text("has an error")


def test_a_note_outlives_a_restart_and_a_hidden_tab_shows_no_notice(page, tmp_path):
    port, notice = free_port(), page.locator(".ninthage-notice:visible")
    with serving(tmp_path, port=port) as course:
        open_lesson(page, course, "en/00_start", live=1)
        with page.expect_response(lambda response: response.request.method == "PUT" and ".ipynb" in response.url):
            page.keyboard.press("Control+s")
        page.locator(".jp-CodeCell .cm-content").last.click()
        page.keyboard.press("Control+End")
        page.keyboard.type("  # my note")
    expect(notice).to_be_visible()
    with serving(tmp_path, port=port) as course:
        with page.expect_navigation(timeout=PATIENCE):
            notice.get_by_role("button").click()
        assert "# my note" in (tmp_path / "en/00_start.ipynb").read_text("utf-8")
        page.get_by_text("ipykernel) | Idle").wait_for(timeout=PATIENCE)
        wait_until_live(page, 1)
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        expect(notice).to_be_visible()
        page.evaluate("jupyterapp.commands.execute('docmanager:open', {path: 'en/05_turns.ipynb'}).then(() => 0)")
        expect(page.locator(".ninthage-control-step")).to_be_visible(timeout=PATIENCE)
        page.wait_for_timeout(2000)
        on_top = """(each) => {
          const { x, y } = each.getBoundingClientRect();
          return each.contains(document.elementFromPoint(x + 9, y + 9));
        }"""
        assert not any(each.evaluate(on_top) for each in page.locator(".ninthage-notice").all())
