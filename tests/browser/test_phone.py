"""The exported course on a phone, in Russian, whose words are the longer."""

import json
import math
import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.driving import caption, centre_of, readout
from tests.browser.exported import STEMS, Finger, exported, offline_page, opened, reels

pytestmark = pytest.mark.slow
FINGER = 44  # px
# Where the first shape of a grip's thing is on the screen, after the next display frame.
DRAWN_AT = """async (box, part) => {
  await new Promise(requestAnimationFrame);
  const { x, y, width, height } = box.querySelector(`g.${part} path[style*="fill: #"]`).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
IS_IN_VIEW = """(element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const ends = [top + 3, top + height - 3].map((y) => document.elementFromPoint(left + width / 2, y));
  return ends.every((found) => element.contains(found));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("site"), "ru")


@pytest.fixture
def page(browser):
    with offline_page(browser, 390, 720, is_mobile=True) as page:
        yield page


def draggable(site):
    for stem in STEMS:
        for nth, reel in enumerate(reels(site, stem)):
            if "axes" in reel:
                first = next(frame for frame in reel["frames"] if frame["at"] == reel["first"])
                grips = json.loads(reel["shared"][first["grips"]])
                yield from ((stem, nth, grip) for grip in grips if grip["kind"] == "move")


def middles(elements):
    return elements.evaluate_all(
        "all => all.map((e) => e.getBoundingClientRect()).map((b) => [b.x + b.width / 2, b.y + b.height / 2])"
    )


def test_every_draggable_thing_stays_under_the_finger_and_settles_near_it(page, site):
    things, finger = list(draggable(site)), Finger(page)
    assert len(things) >= 15
    for stem, nth, grip in things:
        explorer, part = opened(page, site, stem).nth(nth), grip["carries"][0]
        x, y = centre_of(explorer.locator(f".ninthage-grip-{grip['name']}"))
        stage, start = explorer.locator(".ninthage-picture").bounding_box(), explorer.evaluate(DRAWN_AT, part)
        finger.down(x, y)
        places = middles(explorer.locator(".ninthage-places i"))
        right, down = (
            math.copysign(9, stage["x"] + stage["width"] / 2 - x),
            math.copysign(7, stage["y"] + stage["height"] / 2 - y),
        )
        for step in range(2, 10):
            finger.move(x + step * right, y + step * down)
            page.evaluate("new Promise(requestAnimationFrame)")
            wanted = start[0] + step * right, start[1] + step * down
            assert math.dist(explorer.evaluate(DRAWN_AT, part), wanted) < 4, (stem, nth, grip["name"], step)
        finger.up()
        expect(explorer.locator(".ninthage-places i")).to_have_count(0)
        (rest,) = middles(explorer.locator(f".ninthage-grip-{grip['name']}"))
        assert math.dist(rest, min(places, key=lambda at: math.dist(at, (x + 9 * right, y + 9 * down)))) < 2

        if grip["turns"] or stem.startswith("11"):  # it keeps to a track
            spots = [
                [(a + b) / 2 for a, b in zip(at, sorted(places, key=lambda to: math.dist(at, to))[1], strict=True)]
                for at in places
            ]
        else:  # anywhere that leaves the thing a finger from the picture's edge
            lines = [
                [
                    stage[start] + stage[length] * (0.5 + share * (0.5 - size / 2 - FINGER / stage[length]))
                    for share in (-1, -0.6, -0.3, 0.1, 0.4, 0.7, 1)
                ]
                for start, length, size in zip("xy", ("width", "height"), grip["size"], strict=True)
            ]
            spots = product(*lines)
        assert max(min(math.dist(spot, at) for at in places) for spot in spots) <= FINGER, (stem, nth, grip["name"])


def test_the_rock_can_be_dragged_up_to_the_red_dot(page, site):
    passing = opened(page, site, "09_moving").nth(3)
    Finger(page).swipe(*centre_of(passing.locator(".ninthage-grip-other_1")), -15, -65)
    expect(passing.locator(".ninthage-picture")).to_contain_text("Слишком")


def test_a_guess_is_measured_from_the_tap_itself(page, site):
    guess = opened(page, site, "03_centre").nth(2)
    page.touchscreen.tap(*centre_of(guess.locator(".ninthage-grip-guess")))
    (unit,) = guess.locator('g.piece-0 path[style*="fill: #e9eaec"]').all()  # the rectangle, of 125 mm by 80
    box = unit.bounding_box()
    for right, down, mm in [(0, 0, 0), (-0.48, 0, 60), (0.72, 0.6, 102)]:
        at = box["x"] + box["width"] * (0.5 + right), box["y"] + box["height"] * (0.5 + down)
        page.mouse.click(*at)
        assert abs(int(re.search(r"\d+", caption(guess).inner_text())[0]) - mm) <= 1
        assert math.dist(guess.evaluate(DRAWN_AT, "note-0"), at) < 2


def test_a_swipe_scrolls_a_slide_slides_a_typed_number_says_that_it_snapped_and_arrows_go_round(page, site):
    table, finger = opened(page, site, "06_front_or_flank").first, Finger(page)
    slider = table.locator(".ninthage-control-enemy_facing input")
    table.evaluate("box => box.scrollIntoView()")
    box, scrolled = slider.bounding_box(), page.evaluate("scrollY")
    finger.swipe(box["x"] + 20, box["y"] + box["height"] / 2, 3, -120)
    assert page.evaluate("scrollY") > scrolled + 50 and readout(table, "enemy_facing").inner_text() == "205"
    page.wait_for_timeout(800)  # until the page has stopped
    table.evaluate("box => box.scrollIntoView()")
    finger.swipe(box["x"] + box["width"] * 4 / 7, box["y"] + box["height"] / 2, -200, 4)
    expect(readout(table, "enemy_facing")).to_have_text("25")
    slider.tap(position={"x": box["width"] - 8, "y": box["height"] / 2})
    expect(readout(table, "enemy_facing")).to_have_text("340")
    seen = set()
    for _press in range(8):
        table.locator(".ninthage-grip-enemy_handle").press("ArrowRight")
        seen.add(readout(table, "enemy_facing").inner_text())
    assert len(seen) == 8
    readout(table, "enemy_x").click()
    page.keyboard.type("31\n")
    expect(table.locator(".ninthage-control-enemy_x")).to_contain_text("поэтому показано 25")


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
        assert 'Главная</a><a href="glossary.html">Словарь</a>' in (site / f"{stem}.html").read_text("utf-8")
