"""The exported course on a phone, in Russian, whose words are the longer."""

import re

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from ninthage_helpers.apps.cli import app
from ninthage_helpers.apps.export import recording
from tests.browser.driving import caption
from tests.browser.exported import STEMS, offline_page, opened

pytestmark = pytest.mark.slow
PLAYED = ("02_footprint", "08_review", "12_review")
IS_IN_VIEW = """(element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const ends = [top + 3, top + height - 3].map((y) => document.elementFromPoint(left + width / 2, y));
  return ends.every((found) => element.contains(found));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The Russian course. Only the lessons that are played here are recorded, which saves minutes."""
    folder, recorded = tmp_path_factory.mktemp("site"), recording.recorded

    def only_the_played(twins, _still, *rest):
        return recorded(twins, twins[0].source.stem not in PLAYED, *rest)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recording, "recorded", only_the_played)
        assert CliRunner().invoke(app, ["export", "--lang", "ru", "--out", str(folder)]).exit_code == 0
    return folder / "ru"


@pytest.fixture
def page(browser):
    with offline_page(browser, 390, 720, is_mobile=True) as page:
        yield page


def answer(test, questions):
    for _question in range(questions):
        if test.locator(".ninthage-control-next").is_enabled():
            test.locator(".ninthage-control-next").press("Enter")
        test.locator(".ninthage-control-option_1").press("Enter")


def test_a_test_and_its_result_outlive_a_reload_a_tap_and_a_link_until_they_are_forgotten(page, site):
    opened(page, site, "02_footprint")
    page.locator(".end").evaluate("end => end.scrollIntoView()")
    page.wait_for_timeout(300)
    test = opened(page, site, "08_review")
    answer(test, 7)
    before = test.inner_text()
    assert opened(page, site, "08_review").inner_text() == before and "Вопрос 7 из 10" in before
    answer(test, 3)
    result = test.inner_text()
    test.locator(".ninthage-control-next").click(force=True)
    test.get_by_role("link").first.click()
    page.go_back()
    expect(test).to_have_text(result, use_inner_text=True)
    test.locator(".ninthage-control-again").click()
    expect(test).to_contain_text("Вопрос 1 из 10")

    page.goto((site.parent / "index.html").as_uri())
    marks = "links => links.map((link) => link.dataset.mark).filter(Boolean)"
    assert page.locator("li a").evaluate_all(marks) == ["✓", re.search(r"(\d+) из 10", result)[1] + "/10"]
    expect(page.get_by_role("link", name="Продолжить: 08 ·")).to_be_in_viewport()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Забыть").click()
    page.reload()
    assert page.locator("li a").evaluate_all(marks) == [] and not page.locator(".continue").is_visible()


def test_with_storage_refused_everything_still_plays(page, site):
    refuse = "{ get() { throw new DOMException('refused', 'SecurityError'); } }"
    page.add_init_script(
        f"Object.defineProperty(window, 'localStorage', {refuse}); Object.defineProperty(document, 'cookie', {refuse})"
    )
    test = opened(page, site, "08_review")
    answer(test, 10)
    expect(test.locator(".ninthage-control-again")).to_be_visible()
    assert test.get_by_role("link").first.get_attribute("target") == "_blank"


@pytest.mark.parametrize("size", [(390, 720), (320, 568)])
def test_each_new_question_is_in_view_and_has_the_focus_and_no_caption_is_cut(page, site, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    test = opened(page, site, "12_review")
    for _question in range(9):
        for button in ("option_1", "next"):
            test.locator(f".ninthage-control-{button}").evaluate("button => button.scrollIntoView({block: 'end'})")
            page.wait_for_timeout(100 if button == "next" else 460)  # or it would be a double tap
            assert caption(test).evaluate("text => text.scrollHeight <= text.clientHeight")
            assert test.locator(f".ninthage-control-{button}").evaluate(IS_IN_VIEW)
            test.locator(f".ninthage-control-{button}").tap()
        expect(test.locator(".ninthage-control-prompt")).to_be_focused()
        assert test.locator(".ninthage-control-prompt").evaluate(IS_IN_VIEW)


def test_the_glossary_is_a_tap_from_every_page(site):
    for stem in set(STEMS) - {"glossary"}:
        assert 'Главная</a><a href="glossary.html" lang="ru">Словарь</a>' in (site / f"{stem}.html").read_text("utf-8")
