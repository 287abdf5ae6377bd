"""Coming back to a lesson: after a save, an update, a stopped server, a restart or a lost connection."""

import re
import urllib.request

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    PATIENCE,
    caption,
    drag_slider,
    fetch,
    free_port,
    open_lesson,
    run_all,
    serving,
    wait_until_live,
)
from tests.helpers import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        yield context.new_page()


def assert_alive(page, words):
    explorer = wait_until_live(page, 1)
    drag_slider(explorer, "files", 6 / 19)
    expect(caption(explorer)).to_contain_text(words)
    expect(page.locator(".ninthage-notice:visible")).to_have_count(0)


def test_an_edited_lesson_is_alive_the_next_day_in_each_language(page, tmp_path):
    lessons = {"en": "7 files", "ru": "7 колонн"}
    with serving(tmp_path) as course:
        for lang in lessons:
            open_lesson(page, course, f"{lang}/00_start", live=1)
            expect(page.get_by_role("heading", name="00 ·")).to_be_in_viewport()
            expect(page.locator(".jp-RenderedMarkdown", has_text="→ Run")).to_have_count(0)
            page.locator(".jp-CodeCell .cm-content").last.click()
            page.keyboard.press("Control+End")
            page.keyboard.type("  # my edit")
            with page.expect_response(lambda response: response.request.method == "PUT" and ".ipynb" in response.url):
                page.keyboard.press("Control+s")
            saved = (tmp_path / lang / "00_start.ipynb").read_text("utf-8")
            assert "my edit" in saved and "image/png" in saved
            assert "widget-view" not in saved and '"runs"' not in saved
        open_lesson(page, course, "en/01_units", live=3)
        page.wait_for_timeout(1500)  # JupyterLab stores its tabs a moment later
    for lang, words in reversed(lessons.items()):
        with serving(tmp_path, "--lang", lang) as course:
            page.goto(course.address, timeout=PATIENCE)
            assert_alive(page, words)
            expect(page.get_by_text("# my edit").locator("visible=true")).to_be_visible()
            expect(page.locator(".lm-DockPanel-tabBar", has_text="01_units")).to_have_count(int(lang == "en"))


def test_another_edition_is_one_click_away_and_the_links_and_the_next_day_stay_in_it(page, tmp_path):
    def reads(page, phases, first):
        expect(page.get_by_text("runs through").locator("visible=true")).to_contain_text(
            f"{phases} phases", timeout=PATIENCE
        )
        timeline = wait_until_live(page, 2).first
        expect(caption(timeline)).to_contain_text(f"Now: game turn 1, first player, {first}")
        return timeline

    with serving(tmp_path) as course:
        open_lesson(page, course, "en/05_turns", live=2)
        reads(page, "four", "movement")
        page.get_by_role("link", name="3rd, which is played now").click()
        reads(page, "six", "charge")
        page.get_by_role("link", name="04 · Arcs").last.click()
        expect(page.get_by_role("heading", name="04 · Arcs")).to_be_visible(timeout=PATIENCE)
        wait_until_live(page, 3)
        expect(page.get_by_role("heading", name="Round bases")).to_have_count(0)
        expect(page.locator(".jp-mod-dirty")).to_have_count(0)
    with serving(tmp_path, "--app") as course:
        assert "/en-3/00_start" in course.address
        open_lesson(page, course, "en-3/05_turns", live=2)
        timeline = reads(page, "six", "charge")
        timeline.get_by_role("button", name="Next phase").click()
        with page.context.expect_page() as beside:
            page.get_by_role("link", name="1st", exact=True).click()
        reads(beside.value, "four", "movement")
        with page.context.expect_page() as beside:
            page.get_by_role("link", name="Glossary").first.click()
        expect(caption(timeline)).to_contain_text("Now: game turn 1, first player, movement")
        beside.value.get_by_role("link", name="unit spacing").click(timeout=PATIENCE)
        wait_until_live(beside.value, 5)
        expect(beside.value.get_by_role("heading", name="Keeping apart")).to_be_in_viewport()


def test_an_edited_copy_from_version_0_1_opens_whole_and_a_strangers_notebook_does_not_run(page, tmp_path):
    old = nbformat.read(ROOT / "tests/cases/released/03_centre.ipynb", as_version=4)
    old.cells[0].source += " My note."
    (tmp_path / "en").mkdir()
    nbformat.write(old, tmp_path / "en/03_centre.ipynb")
    old.cells[1].source += "\nopen('ran.txt', 'w').close()"
    nbformat.write(old, tmp_path / "stranger.ipynb")
    with serving(tmp_path) as course:
        page.goto(course.url("en/03_centre") + "&reset", timeout=PATIENCE)
        run_all(page)
        wait_until_live(page, 5)
        expect(page.get_by_text("My note.").locator("visible=true")).to_be_visible()
        page.get_by_role("button", name="Get the original back").click()
        expect(page.get_by_role("link", name="3rd")).to_be_visible()
        page.get_by_role("link", name="04 · Arcs").click()
        wait_until_live(page, 4)
        page.goto(course.url("stranger") + "&reset", timeout=PATIENCE)
        expect(page.locator(".jp-OutputArea img")).to_have_count(5, timeout=PATIENCE)
        page.get_by_text(re.compile(r"ipykernel\) \| Idle")).wait_for(timeout=PATIENCE)
        page.wait_for_timeout(2500)
        assert not (tmp_path / "ran.txt").exists() and "model not found" not in page.locator("body").inner_text()
        run_all(page)
        wait_until_live(page, 5)
        assert (tmp_path / "ran.txt").exists()


@pytest.mark.parametrize("options", [(), ("--app",)], ids=["lab", "app"])
def test_a_dead_page_says_so_and_one_click_revives_it(page, tmp_path, options):
    port, notice = free_port(), page.locator(".ninthage-notice:visible")

    def assert_dead():
        expect(notice).to_contain_text("Страница остановилась", timeout=10_000)
        assert page.locator(".ninthage").evaluate("element => element.inert")

    with serving(tmp_path, *options, port=port) as course:
        open_lesson(page, course, "ru/00_start", live=1)
        (server,) = psutil.Process(course.process.pid).children()
        server.suspend()  # as a lost connection looks: nothing is closed, and nothing answers
        try:
            assert_dead()
        finally:
            server.resume()
        assert_alive(page, "7 колонн")
        (kernel,) = re.findall(r'"id": "(.*?)"', fetch(f"{course.origin}/api/kernels?token={course.token}")[2])
        restart = urllib.request.Request(f"{course.origin}/api/kernels/{kernel}/restart?token={course.token}", b"")
        assert fetch(restart)[0] == 200
        assert_dead()
        notice.get_by_role("button").click()
        assert_alive(page, "7 колонн")
    assert_dead()
    notice.get_by_role("button").click()
    expect(notice).to_contain_text("Курс не отвечает")
    with serving(tmp_path, *options, port=port):
        notice.get_by_role("button").click()
        assert_alive(page, "7 колонн")
