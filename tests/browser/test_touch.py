"""`ninthage play` and the app under a finger, at a phone's size."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import caption, open_lesson, readout, serving
from tests.browser.playing import Player

pytestmark = pytest.mark.slow
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
CROWD = """edition = 3
shape = [{ table = true }]
unit = [
  { name = "Knights", models = 15, files = 5, base = "25x50", centre = [600, 400] },
  { name = "Hero", centre = [690, 400] },
  { name = "Giant", base = "50x75", centre = [1200, 800], facing = 180 },
]
ask = [
  { question = "charge", unit = 1, other = 3, speed = 4 },
  { question = "sight", unit = 1, other = 2 },
  { question = "sight", unit = 1, other = 3 },
]
"""


def swipe(page, start, by):
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        at = [{"x": start[0] + by[0] * step / 8, "y": start[1] + by[1] * step / 8}]
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": at})
        page.wait_for_timeout(20)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("touch")
    (folder / "crowd.toml").write_text(CROWD)
    with serving(folder / "lessons", folder / "crowd.toml", "--lang", "ru", verb="play") as served:
        yield served


@pytest.fixture
def player(browser, course):
    with browser.new_context(**PHONE) as context:
        player = Player(context.new_page(), course)
        player.tab(2)
        player.press("reset")
        player.control("view").locator("button").last.tap()
        player.tab(0)
        player.page.wait_for_timeout(500)
        yield player


def select(player, name):
    player.page.touchscreen.tap(*middle(player.grip(name)))
    expect(player.field("name")).to_have_value(name)


def test_a_tap_takes_what_is_drawn_under_it_and_a_small_thing_from_beside_it(player):
    select(player, "Knights")
    x, y = middle(player.grip("Hero"))
    player.page.touchscreen.tap(x + 12, y)
    expect(player.field("name")).to_have_value("Hero")


def test_a_value_belongs_to_what_was_selected_when_it_was_typed(player):
    select(player, "Knights")
    player.field("models").tap()
    player.page.keyboard.type("12")
    swipe(player.page, middle(player.grip("Giant")), (-30, 0))
    expect(player.field("name")).to_have_value("Giant")
    expect(player.field("models")).to_have_value("1")
    select(player, "Knights")
    expect(player.field("models")).to_have_value("12")


def test_escape_cancels_a_value_and_the_wheel_changes_none(player):
    select(player, "Knights")
    player.field("facing").click()
    player.page.mouse.wheel(0, 120)
    player.page.keyboard.type("77")
    player.page.keyboard.press("Escape")
    expect(player.field("facing")).to_have_value("0")
    player.type(name="Riders")
    expect(player.grip("Riders")).to_have_css("rotate", "0deg")


def test_a_double_click_drops_one_question(player):
    player.tab(1)
    player.control("drop").dblclick()
    player.page.wait_for_timeout(700)
    expect(player.field("asked").locator("option")).to_have_count(2)


def test_undo_stays_in_sight_and_no_menu_is_cut_off(player):
    select(player, "Knights")
    player.field("base").scroll_into_view_if_needed()
    expect(player.control("undo")).to_be_in_viewport(ratio=1)
    cut_off = """(menus) => menus.flatMap((menu) => {
      const pen = document.createElement("canvas").getContext("2d");
      pen.font = getComputedStyle(menu).font;
      const texts = [...menu.options].map(({ text }) => text);
      return texts.filter((text) => pen.measureText(text).width > menu.clientWidth - 24);
    })"""
    for tab in (0, 1):
        player.tab(tab)
        assert player.table.locator("select:visible").evaluate_all(cut_off) == []


def test_a_swipe_that_starts_on_a_slider_scrolls_and_a_sideways_one_slides(browser, course):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(course.address)
        page.add_init_script("setInterval(() => (window.seen ||= /Loading widget/.test(document.body?.innerText)))")
        course.app = True
        explorer = open_lesson(page, course, "ru/00_start", live=1)
        assert not page.evaluate("window.seen")
        track = explorer.locator(".ninthage-control-base .noUi-base")
        track.scroll_into_view_if_needed()
        top = page.evaluate("scrollY")
        swipe(page, middle(track), (3, -90))
        page.wait_for_function(f"scrollY > {top + 30}")
        expect(readout(explorer, "base")).to_have_text("20×20")
        page.wait_for_timeout(600)
        swipe(page, middle(explorer.locator(".ninthage-control-facing .noUi-handle")), (340, 0))
        expect(caption(explorer)).to_contain_text("359°")


def test_a_typed_speed_counts_as_soon_as_a_finger_moves_a_unit(player):
    player.tab(1)
    player.field("speed").tap()
    player.page.keyboard.type("9")
    swipe(player.page, middle(player.grip("Giant")), (-52, 22))
    expect(caption(player.table)).to_contain_text("и хват")  # At speed 9 any roll is enough, and at 4 it is not.
