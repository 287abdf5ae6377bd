"""A learner's note in JupyterLab is easy to add, and no second tab, restart or stopped server loses it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, free_port, open_lesson, serving, wait_until_live

pytestmark = pytest.mark.slow
UNSAVED = (
    "[...jupyterapp.shell.widgets('main')].filter((tab) => tab.context?.model.dirty).map((tab) => tab.context.path)"
)


@pytest.fixture
def window(browser):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.clock.install()
        yield context


def show(page, lesson, live):
    page.evaluate(f"jupyterapp.commands.execute('docmanager:open', {{path: 'en/{lesson}.ipynb'}}).then(() => 0)")
    wait_until_live(page, live)


def add_note(page, words):
    page.locator(".jp-NotebookPanel-toolbar:visible [data-command='notebook:insert-cell-below']").click()
    expect(page.locator(".jp-Cell.jp-mod-active .cm-focused")).to_be_visible()
    page.keyboard.type(words)


def save(page):
    with page.expect_response(lambda response: response.request.method == "PUT" and ".ipynb" in response.url):
        page.keyboard.press("Control+s")
    page.wait_for_function(f"!{UNSAVED}.length")


def pass_an_autosave(window, page):
    """JupyterLab autosaves every two minutes. The browser's clock is wound on, and then the request is given time."""
    window.clock.fast_forward("02:10")
    page.wait_for_timeout(2000)


def notes_in(path):
    cells = json.loads(path.read_bytes())["cells"]
    return [(cell["cell_type"], "".join(cell["source"])) for cell in cells if not cell["id"].startswith("cell-")]


def foot_line(page):
    return page.locator(".ninthage-trouble:visible")


def test_an_old_tab_never_saves_a_lesson_that_nobody_changed(window, tmp_path):
    port, old, new = free_port(), window.new_page(), window.new_page()
    first = tmp_path / "en/00_start.ipynb"
    with serving(tmp_path, port=port) as course:
        open_lesson(old, course, "en/00_start", live=1)
        show(old, "01_units", live=3)
        old.wait_for_timeout(1500)  # JupyterLab stores its tabs a moment later
        old.evaluate("history.replaceState(null, '', '/lab/tree/en/01_units.ipynb')")
    as_laid = first.read_bytes()
    with serving(tmp_path, port=port) as course:
        new.goto(course.address, timeout=PATIENCE)
        wait_until_live(new, 1)
        with old.expect_navigation(timeout=PATIENCE):
            old.get_by_role("button", name="Start it again").click()
        wait_until_live(old, 3)
        expect(old.locator(".lm-DockPanel-tabBar")).to_contain_text("00_start")
        pass_an_autosave(window, old)
        assert first.read_bytes() == as_laid
        assert (old.evaluate(UNSAVED), new.evaluate(UNSAVED)) == ([], [])

        add_note(new, "Ask about arcs")
        pass_an_autosave(window, new)
        assert notes_in(first) == [("markdown", "Ask about arcs")]
        expect(new.locator(".jp-Dialog")).to_have_count(0)

        show(old, "00_start", live=1)
        add_note(old, "Bring a tape")
        save(old)
        expect(foot_line(old)).to_contain_text("kept as 00_start-mine-1.ipynb")
        expect(foot_line(new)).to_contain_text("What you saved here is kept as 00_start-mine-1.ipynb")

        show(new, "00_start-mine-1", live=1)
        add_note(new, "And dd is no command")
        save(new)
    assert notes_in(first) == [("markdown", "Bring a tape")]
    assert notes_in(tmp_path / "en/00_start-mine-1.ipynb") == [
        ("markdown", "And dd is no command"),
        ("markdown", "Ask about arcs"),
    ]


def test_with_the_server_down_no_dialog_stands_before_starting_again(window, tmp_path):
    port, page = free_port(), window.new_page()
    with serving(tmp_path, port=port) as course:
        open_lesson(page, course, "en/00_start", live=1)
        page.locator(".jp-CodeCell .cm-content").last.click()
        page.keyboard.press("Control+End")
        page.keyboard.type("  # my note")
    pass_an_autosave(window, page)
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    expect(foot_line(page)).to_contain_text("Not saved: the course does not answer")
    page.get_by_role("button", name="Get the original back").click()
    expect(foot_line(page)).to_contain_text("press the button again")
    page.get_by_role("link", name="01 · Units").click()
    expect(page.locator(".lm-DockPanel-tabBar .lm-TabBar-tab", has_text="01_units")).to_have_count(0)
    page.wait_for_timeout(1500)
    expect(page.locator(".lm-DockPanel-tabBar .lm-TabBar-tab", has_text="01_units")).to_have_count(0)
    expect(page.locator(".jp-Dialog")).to_contain_text("Cannot open")
    page.locator(".jp-Dialog-button").click()
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    with serving(tmp_path, port=port), page.expect_navigation(timeout=PATIENCE):
        page.get_by_role("button", name="Start it again").click()
    assert "# my note" in (tmp_path / "en/00_start.ipynb").read_text("utf-8")


def test_the_original_of_a_renamed_lesson_comes_back(window, tmp_path):
    page = window.new_page()
    with serving(tmp_path) as course:
        open_lesson(page, course, "en/00_start", live=1)
        page.locator(".jp-CodeCell .cm-content").last.click()
        page.keyboard.press("Control+End")
        page.keyboard.type("  # my note")
        page.evaluate("jupyterapp.shell.currentWidget.context.rename('club.ipynb')")
        page.get_by_role("button", name="Get the original back").click()
        expect(foot_line(page)).to_contain_text("The original is back. Your version is kept beside it as club.ipynb")
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == "en/00_start.ipynb"
    assert "# my note" in (tmp_path / "en/club.ipynb").read_text("utf-8")
    assert "# my note" not in (tmp_path / "en/00_start.ipynb").read_text("utf-8")


def test_plus_adds_a_note_and_only_a_note_makes_a_lesson_unsaved(window, tmp_path):
    page = window.new_page()
    with serving(tmp_path) as course:
        open_lesson(page, course, "en/00_start", live=1)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => 0)")
        assert page.evaluate(UNSAVED) == []
        add_note(page, "Don't forget: add dice")
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-RenderedMarkdown", has_text="Don't forget: add dice")).to_be_visible()
        assert page.evaluate(UNSAVED) == ["en/00_start.ipynb"]
        add_note(page, "Once code")
        page.evaluate("jupyterapp.commands.execute('notebook:change-cell-to-code')")
        page.locator(".jp-CodeCell .cm-content", has_text="Once code").click()
        page.keyboard.press("Escape")
        page.keyboard.press("m")
        expect(page.locator(".jp-MarkdownCell", has_text="Once code")).to_be_visible()
        save(page)
    notes = [note for note in notes_in(tmp_path / "en/00_start.ipynb") if note[1]]
    assert notes == [("markdown", "Don't forget: add dice"), ("markdown", "Once code")]


def test_running_ones_own_notebook_is_still_a_change_to_save(window, tmp_path):
    page = window.new_page()
    cell = {"cell_type": "code", "id": "a", "metadata": {}, "source": "6 * 7", "outputs": [], "execution_count": None}
    (tmp_path / "own.ipynb").write_text(
        json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
    )
    with serving(tmp_path) as course:
        page.goto(course.url("own"), timeout=PATIENCE)
        page.get_by_role("button", name="Select Kernel").click(timeout=PATIENCE)
        page.get_by_text("ipykernel) | Idle").wait_for(timeout=PATIENCE)
        page.wait_for_timeout(1000)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => 0)")
        assert page.evaluate(UNSAVED) == ["own.ipynb"]
        save(page)
    assert '"42"' in (tmp_path / "own.ipynb").read_text()
