"""The course in a real browser. A test runs in JupyterLab if its keys, links or layout could interfere."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from ninthage_helpers import Unit, explore, load
from tests.browser.driving import (
    PATIENCE,
    caption,
    centre_of,
    drag_slider,
    fetch,
    open_lesson,
    picture,
    readout,
    serving,
)
from tests.browser.exported import Finger

in_lab = pytest.mark.parametrize("course", [pytest.param("lab", marks=pytest.mark.slow)], indirect=True)
in_app = pytest.mark.parametrize("course", [pytest.param("app", marks=pytest.mark.slow)], indirect=True)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lessons")) as course:
        yield course


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lessons"), "--app") as course:
        yield course


@pytest.fixture
def course(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def page(browser, course):
    """Fails a test that leaves an error on the page, or that reaches beyond our server."""
    with browser.new_context(viewport={"width": 1280, "height": 900}, has_touch=True) as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        yield page
        shown = page.locator("body").inner_text().lower()
        assert not [
            words for words in ("traceback", "error", "model not found", "could not be drawn") if words in shown
        ]
        assert not [url for url in asked if not url.startswith((course.origin, "blob:", "data:"))]


@pytest.mark.parametrize("course", ["lab"], indirect=True)
def test_each_slider_moves_figure_1_and_reset_brings_it_back(page, course):
    explorer = open_lesson(page, course, "ru/00_start", live=1)
    first = picture(explorer)
    drag_slider(explorer, "files", 9 / 19, release=False)
    expect(caption(explorer)).to_contain_text("10 колонн")  # while the button is still down
    page.mouse.up()
    assert picture(explorer) != first
    for name, to, words in [
        ("last_rank", 0, "1 из 10"),
        ("base", 1 / 11, "подставках 25×25"),
        ("character", 6 / 12, "50×50 совместима"),
        ("facing", 1, "359°"),
        ("ranks", 0, "1 ряд,"),
    ]:
        drag_slider(explorer, name, to)
        expect(caption(explorer)).to_contain_text(words)
    before = picture(explorer)
    drag_slider(explorer, "place", 0.5)
    expect(explorer.locator(".ninthage-control-place")).to_contain_text("колонна 5")
    assert picture(explorer) != before
    drag_slider(explorer, "files", 0)
    expect(caption(explorer)).to_contain_text("Так нельзя")
    explorer.get_by_role("button", name="Вернуть").click()
    expect(caption(explorer)).to_contain_text("14 моделей")
    expect(readout(explorer, "last_rank")).to_have_text("3")
    assert picture(explorer) == first


@pytest.mark.parametrize("course", ["lab"], indirect=True)
def test_figure_1_and_its_sliders_are_on_the_first_screen(browser, course):
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        explorer = open_lesson(context.new_page(), course, "ru/00_start", live=1)
        expect(explorer.locator(".ninthage-control-facing")).to_be_in_viewport(ratio=0.9)
        expect(explorer.locator(".ninthage-picture")).to_be_in_viewport(ratio=0.85)


@in_app
def test_explorers_do_not_drive_each_other_and_a_drill_is_marked(page, course):
    one, other, drill = open_lesson(page, course, "en/01_units", live=3).all()
    before = picture(other)
    drag_slider(one, "files", 3 / 19)
    expect(caption(one)).to_contain_text("4 files")
    width, depth, hero_width, hero_depth = map(int, re.findall(r"\d+", drill.locator(".ninthage-prompt").inner_text()))
    wrong = "Inside the block" if hero_width % width or hero_depth % depth else "Beside the block"
    drill.get_by_role("button", name=wrong).click()
    expect(caption(drill)).to_contain_text(f"Not quite. {hero_width}×{hero_depth}")
    expect(drill).to_contain_text("Right answers: 0 of 1")
    assert picture(other) == before
    drag_slider(other, "character", 4 / 12)  # 40×40: the models that it displaces go to the rear
    expect(caption(other)).to_contain_text("14 models in 4 ranks")
    page.get_by_role("link", name="02 · Footprint").click()
    expect(page.get_by_role("heading", name="02 · Footprint")).to_be_visible(timeout=PATIENCE)


def drag(grip, right, down, by):
    page, (x, y) = grip.page, centre_of(grip)
    if by == "mouse":
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + right, y + down, steps=12)
        return page.mouse.up()
    return Finger(page).swipe(x, y, right, down)


@in_lab
def test_an_enemy_is_dragged_from_the_front_to_a_flank(page, course):
    table = open_lesson(page, course, "en/06_front_or_flank", live=5).first
    enemy, handle = table.locator(".ninthage-grip-enemy"), table.locator(".ninthage-grip-enemy_handle")
    scale = explore(Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(75, 85)), controls=["enemy_x"]).shown.page.view.scale
    mm = table.locator(".ninthage-picture").bounding_box()["width"] / 360 * scale
    for by in ("mouse", "touch"):
        expect(caption(table)).to_contain_text("located in the front arc")
        drag(enemy, 55 * mm, 85 * mm, by)
        expect(caption(table)).to_contain_text("located in the right flank arc")
        expect(readout(table, "enemy_x")).to_have_text(re.compile("^(129|130|131)$"))
        drag(handle, 0, 40 * mm, by)
        expect(readout(table, "enemy_facing")).not_to_have_text("205")
        table.get_by_role("button", name="Start again").click()
        expect(readout(table, "enemy_facing")).to_have_text("205")
    enemy.click()
    for key in ("ArrowRight", "Shift+ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(readout(table, "enemy_x")).to_have_text("76")
    expect(readout(table, "enemy_y")).to_have_text("74")


@pytest.mark.parametrize(
    ("lesson", "live", "nth", "grip", "pixels", "words"),
    [
        ("en/09_moving", 5, 1, "corner_left", (40, -10), "It costs 5.9"),
        ("ru/10_line_of_sight", 4, 0, "enemy", (130, 0), "Подразделение видит"),
        ("ru/11_base_contact", 4, 0, "enemy", (-300, 0), "1 модель против"),
    ],
)
@in_app
def test_the_second_part_is_dragged_by_mouse_and_by_touch(page, course, lesson, live, nth, grip, pixels, words):
    explorer = open_lesson(page, course, lesson, live=live).nth(nth)
    first = caption(explorer).inner_text()
    for by in ("mouse", "touch"):
        drag(explorer.locator(f".ninthage-grip-{grip}"), *pixels, by)
        expect(caption(explorer)).not_to_have_text(first)
        expect(caption(explorer)).to_contain_text(re.compile(words))
        explorer.locator(".ninthage-control-reset").click()
        expect(caption(explorer)).to_have_text(first)


@in_app
def test_the_timeline_plays_and_the_app_fits_a_phone_with_no_code(page, course):
    timeline = open_lesson(page, course, "en/05_turns", live=2).first
    timeline.get_by_role("button", name="Play or pause").click()
    expect(readout(timeline, "step")).to_have_text(re.compile(r"^([3-9]|\d\d)$"))
    assert "Now: game turn 1, first player, movement" not in caption(timeline).inner_text()
    page.set_viewport_size({"width": 360, "height": 740})
    assert all(
        box["x"] + box["width"] <= 360 for box in (each.bounding_box() for each in timeline.locator("> *").all())
    )
    assert "import" not in page.locator("body").inner_text()


@pytest.mark.parametrize("course", ["lab", "app"], indirect=True)
def test_the_server_is_on_loopback_and_refuses_a_request_without_the_token(course):
    assert fetch(f"{course.origin}/api/contents")[0] == 403
    assert fetch(f"{course.origin}/api/contents?token=wrong")[0] == 403
    assert fetch(f"{course.origin}/api/contents?token={course.token}")[0] == 200
    assert "/login" in fetch(course.address.split("?")[0])[1]
    sockets = [each for server in psutil.Process(course.process.pid).children() for each in server.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


@in_lab
def test_numbers_can_be_typed(page, course):
    table = open_lesson(page, course, "en/06_front_or_flank", live=5).first

    def typed(name, *keys):
        readout(table, name).click()
        for key in (*keys, "Enter"):
            page.keyboard.press(key)
        return expect(readout(table, name))

    typed("enemy_x", *"120").to_have_text("120")
    typed("enemy_facing", *"-90").to_have_text("270")
    typed("enemy_x", *"-120").to_have_text("−120")
    expect(caption(table)).to_contain_text("located in the left flank arc")
    typed("enemy_x", "End", "Backspace", "5").to_have_text("−125")
    for key in ("6", "Enter", "5", "Enter"):  # with no click between
        page.keyboard.press(key, delay=150)
    expect(readout(table, "enemy_x")).to_have_text("5")
    typed("enemy_x", "6").to_have_text("6")
    typed("enemy_x", "5").to_have_text("5")  # with a second click, which must not join it to the 6
    typed("enemy_facing", *"359").to_have_text("359")
    typed("enemy_facing", *"350").to_have_text("350")  # the handle is now under the number
    wrong = page.locator("[title=null], [title=undefined]")
    assert wrong.evaluate_all("found => found.map((each) => each.outerHTML.slice(0, 200))") == []


@in_app
def test_a_base_that_the_slider_lacks_is_named_and_russian_halves_have_a_comma(page, course):
    figure = open_lesson(page, course, "ru/00_start", live=1)
    readout(figure, "base").click()
    page.keyboard.type("30x30\n")
    expect(figure.get_by_role("status")).to_contain_text("нет значения «30×30». Есть: 20×20, 25×25")
    expect(readout(figure, "base")).to_have_text("20×20")
    wheel = open_lesson(page, course, "ru/09_moving", live=5).nth(1)
    wheel.locator(".ninthage-control-forward .noUi-handle").press("ArrowRight")
    expect(readout(wheel, "forward")).to_have_text("2,5")


@pytest.mark.slow
@pytest.mark.parametrize(("course", "size"), [("lab", (1024, 640)), ("app", (390, 720))], indirect=["course"])
def test_the_picture_stays_in_view_with_each_control(page, course, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    table = open_lesson(page, course, "ru/06_front_or_flank", live=5).nth(3)
    is_on_top = """(element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const ends = [top + 3, top + height - 3].map((y) => document.elementFromPoint(left + width / 2, y));
      return ends.every((found) => element.contains(found));
    }"""
    controls = table.locator(".noUi-handle:visible, button:visible").all()
    assert len(controls) == 12
    for control in controls:
        control.evaluate("element => element.scrollIntoView({block: 'end'})")
        if table.bounding_box()["y"] > 130:
            table.evaluate("element => element.scrollIntoView()")
        page.mouse.wheel(0, 4)
        control.hover(trial=True, force=not control.is_enabled())
        assert table.locator(".ninthage-stage").evaluate(is_on_top), control.evaluate("each => each.outerHTML")
    assert table.locator(".ninthage-grip-enemy_handle").bounding_box()["width"] >= 44


@in_app
def test_a_double_click_on_save_downloads_once_and_the_grey_picture_follows(page, course):
    mine, grey = open_lesson(page, course, "en/07_your_own_figure", live=2).all()
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    drag_slider(mine, "files", 6 / 19)
    expect(caption(grey)).to_contain_text("7 files")
    for button in ("Save as a figure file", "Save as a PDF"):
        with page.expect_download():
            mine.get_by_role("button", name=button).dblclick()
    page.wait_for_timeout(1000)
    assert [download.suggested_filename for download in downloads] == ["my-figure-1.toml", "my-figure-1.pdf"]
    assert load(downloads[0].path()).units[0].files == 7
    assert downloads[1].path().read_bytes().startswith(b"%PDF")


@in_app
def test_a_double_click_on_next_question_answers_nothing(page, course):
    drill = open_lesson(page, course, "en/05_turns", live=2).last
    option, following = drill.locator(".ninthage-control-option_4"), drill.locator(".ninthage-control-next")
    option.click()
    expect(drill).to_contain_text("of 1")
    x, y = centre_of(following)
    page.mouse.click(x, y)
    expect(option).to_be_enabled()
    option.evaluate("(button, y) => (button.style.top = `${y - button.getBoundingClientRect().top - 9}px`)", y)
    option.evaluate("button => Object.assign(button.style, {position: 'relative', zIndex: 9})")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(700)
    expect(option).to_be_enabled()
    page.mouse.click(x, y)
    expect(drill).to_contain_text("of 2")


@in_lab
def test_the_lessons_to_revisit_are_links(page, course):
    test = open_lesson(page, course, "en/08_review", live=1)
    for number in range(1, 11):
        expect(test).to_contain_text(f"Question {number} of 10")
        test.locator(".ninthage-control-option_1").press("Enter")
        expect(test).to_contain_text(re.compile(f"Right answers: \\d+ of {number}"))
        if number < 10:
            test.locator(".ninthage-control-next").press("Enter")
    link = test.get_by_role("link").first
    title = link.inner_text().replace("\u00a0", " ")
    link.click()
    expect(page.get_by_role("heading", name=title)).to_be_visible(timeout=PATIENCE)
