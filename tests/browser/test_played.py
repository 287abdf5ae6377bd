"""The exported course, played from disk with the network off."""

import json
import math
import re
from collections import Counter
from itertools import product
from random import Random
from urllib.parse import urlparse

import pypdfium2
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from ninthage_helpers.activity import Moved, Pointed
from ninthage_helpers.rules.geometry import Point
from tests.browser.driving import caption, centre_of, readout
from tests.browser.exported import STEMS, Finger, exported, offline_page, opened, page_of, played, reels
from tests.browser.firefox import FIREFOX, firefox
from tests.browser.test_lessons import drag
from tests.helpers import lesson_explorers

pytestmark = pytest.mark.slow
DRAWN = re.compile(r"<path .*?/>|<text .*?</text>", re.DOTALL)
FINGER = 44  # px
# Where the first shape of a grip's thing is on the screen, after the next display frame.
DRAWN_AT = """async (box, part) => {
  await new Promise(requestAnimationFrame);
  const { x, y, width, height } = box.querySelector(`g.${part} path[style*="fill: #"]`).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

# Every "try it" and every answer of the lessons: the explorer, what to set in the order of the text, and what the
# sentence must then say. That is one pattern for all editions, or one for each, or None where it lacks the try.
CAN, CANNOT = "can make this move", "cannot make this move"
TRIES = {
    "00_start": [(0, {"files": 6}, "72.5 mm from the left"), (0, {"files": 7, "character": "40x40"}, "in place of 4")],
    "01_units": [
        (0, {"files": 4}, "4 ranks and 4 files.*or more\\): 0"),
        (0, {"files": 4, "full_rank": 3}, "or more\\): 3"),
        (1, {"character": "25x50"}, ["5 files.*beside", *["5 files.*makes 6.*beside"] * 2]),
        (1, {"character": "40x40"}, "inside the block, in place of 4"),
    ],
    "02_footprint": [(0, {"last_rank": 1}, ["5,025.*7,500.*the bases", *["5,025.*7,500.*the rectangle"] * 2])],
    "03_centre": [
        (1, {"last_rank": 2}, "^The centre of mass.*62.5 mm from the left and 30 mm"),
        (1, {"ranks": 2}, "20 mm behind"),
        (1, {"character": "none"}, "50 mm from the left"),
        (2, {"files": 6}, "Click where"),
        (3, {"facing": 90}, "empty table. It is turned 90°"),
    ],
    "04_arcs": [
        (0, {"facing": 180}, "left flank"),
        (1, {"files": 3}, "^The rectangle is a square"),
        (1, {"files": 10}, "not a square"),
        (2, {}, ["no arcs", "360°", None]),
    ],
    "05_turns": [
        (
            0,
            {"step": 7},
            ["^Now: game turn 1, second player, sh", "^Now.*second player, mov", "^Now.*second player, ch"],
        )
    ],
    "06_front_or_flank": [
        (0, {"enemy_x": 150}, "located in the right flank"),
        (1, {}, ["at random", "a tie goes to the flank", "flank"]),
        (1, {"enemy_x": 106}, "located in the right flank"),
        (1, {"enemy_x": 104}, "located in the front"),
        (2, {}, "cannot see"),
        (2, {"enemy_x": 162}, ["cannot see.*2.45″", "can see.*1.93″", "can see.*1.93″"]),
        (2, {"enemy_x": 112}, "can see"),
    ],
    "09_moving": [
        (0, {"files": 7, "facing": 30}, "30 mm behind the front"),
        (1, {"files": 10}, [f"{CANNOT}. It costs 8.18″", f"{CANNOT}. It costs 8.03″", f"{CAN}. It costs 7.57″"]),
        (1, {"wheel": 80}, [f"{CAN}. It costs {cost}″" for cost in (7.5, 7.06, 5.88)]),
        (1, {"wheel": 80, "ranks": 9}, [f"{CANNOT}.*A model ends", f"{CANNOT}.*A model ends", CAN]),
        (1, {"wheel": 80, "ranks": 14}, [CANNOT, CANNOT, f"{CANNOT}.*A corner ends"]),
        (2, {"back": 2}, [CAN, CAN, CANNOT]),
        (2, {"pivot": 90, "forward": 4}, ["Only a single model", "Only a single model", CAN]),
        (2, {"pivot": 90, "forward": 4, "files": 1}, CAN),
        (3, {"forward": 3}, f"{CANNOT}.*It ends 0.71″"),
    ],
    "10_line_of_sight": [
        (1, {}, ["can see", "cannot see", "cannot see"]),
        (1, {"other_height": "large"}, "cannot see"),
        (1, {"other_height": "large", "enemy_height": "large"}, ["can see", "cannot see", "cannot see"]),
    ],
    "11_base_contact": [
        (0, {"slide": 20}, "5 models against"),
        (1, {}, "6 models against"),
        (1, {"character": "none"}, "5 models against"),
        (1, {"side": "right_flank"}, "3 models against.*across a gap"),
        (2, {"slide": 20}, ["5 models against", "5 models against", None]),
    ],
    "13_third_edition": [
        (0, {}, [CANNOT, CANNOT, CAN]),  # It opens in the reader's edition.
        (0, {"edition": 3}, f"{CAN}. It costs 6.94″"),
        (1, {"edition": 3}, CAN),
        (1, {"edition": 3, "forward": 0}, "cannot make.*It runs into"),
        (2, {"edition": 3}, CAN),
        (3, {"edition": 3}, CANNOT),
        (4, {"edition": 3, "wheel_2": 30}, CAN),
        (4, {"edition": 3, "wheel_2": 40}, CANNOT),
        (5, {"edition": 3}, CAN),
        (5, {"edition": 3, "ranks": 14}, "cannot make.*A corner ends"),
        (6, {}, ["can see", "cannot see", "can see"]),
        (6, {"other_height": "standard"}, ["can see", "cannot see", "cannot see"]),
        (7, {"edition": 3}, "whole rectangle"),
    ],
    "14_terrain_and_cover": [
        (0, {}, ["of the target", "of the side shot at", "of the three lines"]),
        *((1, {"kind": kind}, "^Hard cover") for kind in ("impassable", "hill")),
        (1, {"kind": "forest"}, "^Soft cover"),
        *((1, {"kind": kind}, "^No cover") for kind in ("field", "ruins", "water")),
    ],
    "15_charging": [
        (0, {}, [f"10.83″.*total of 7.*a chance of {chance}%" for chance in (58, 58, 67)]),
        (0, {"swift": 1}, [f"a chance of {chance}%" for chance in (81, 81, 89)]),
        (2, {"enemy_facing": 105}, "in the right flank"),
    ],
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return exported(tmp_path_factory.mktemp("site"), "en")


@pytest.fixture
def page(browser):
    with offline_page(browser, 1280, 900) as page:
        yield page


@pytest.fixture
def phone(browser):
    with offline_page(browser, 390, 720, is_mobile=True) as page:
        yield page


def set_in_page(explorer, reel, name, value):
    """By typing a number, moving a slider, or a click on a switch."""
    row, values = (
        explorer.locator(f".ninthage-control-{name}"),
        next(a["values"] for a in reel["axes"] if a["name"] == name),
    )
    if not row.locator("input").count():
        return row.locator("button").nth(values.index(value)).click()
    if isinstance(value, int):
        row.locator(".widget-readout").click()
        row.page.keyboard.type(f"{value}\n")
    else:
        row.locator("input").evaluate("(slider, n) => { slider.value = n; slider.oninput(); }", values.index(value))
    return None


@pytest.mark.parametrize("stem", TRIES)
def test_every_try_it_and_every_answer_can_be_reached_in_each_edition(page, site, stem):
    for edition in (1, 2, 3):
        recorded, explorers = reels(site, stem, edition), opened(page, site, stem, edition)
        expect(explorers).to_have_count(len(recorded))
        for nth, settings, words in TRIES[stem]:
            if not (pattern := words if isinstance(words, str) else words[edition - 1]):
                continue
            explorers.nth(nth).locator(".ninthage-control-reset").evaluate_all("all => all.map((each) => each.click())")
            for name, value in settings.items():
                assert value in next(axis["values"] for axis in recorded[nth]["axes"] if axis["name"] == name)
                set_in_page(explorers.nth(nth), recorded[nth], name, value)
            assert re.search(pattern, caption(explorers.nth(nth)).inner_text()), (edition, nth, settings)


@pytest.mark.parametrize("stem", STEMS)
def test_what_is_played_is_what_the_live_explorer_shows(page, site, stem):
    assert (site / f"{stem}.html").stat().st_size < 3_000_000
    edition, rng = 3 - STEMS.index(stem) % 3, Random(stem)
    explorers = opened(page, site, stem, edition)
    recorded = [
        (n, reel) for n, reel in enumerate(reels(site, stem, edition)) if "axes" in reel and not reel["follows"]
    ]
    for (nth, reel), (live, plan) in zip(recorded, lesson_explorers(stem, edition), strict=True):
        shown = explorers.nth(nth)
        assert shown.locator(".widget-hslider, .ninthage-switch").count() == sum(
            name in live.controls for name, _s in plan.axes
        )
        assert caption(shown).inner_text() == live.caption
        for _state in range(6):
            live.redraw(lambda _state, first=live.activity.first: first)
            view, index, moved = live.shown.page.view, 0, ""
            for name, settings in plan.axes:
                setting = rng.choice(settings)
                index = index * len(settings) + settings.index(setting)
                if isinstance(setting, Point):
                    (grip,) = [each for each in live.shown.grips if each.name == name]
                    live.handle(Pointed(grip, setting, view))
                elif setting is not None and setting != live.controls[name].value:
                    live.handle(Moved(moved := name, setting))
            frame = reel["frames"][reel["grid"][index]]
            played = Counter(DRAWN.findall("\n <".join(reel["shared"][part] for part in frame["svg"])))
            left_out = Counter(DRAWN.findall(live.picture)) - played  # a ring that does nothing there
            assert played <= Counter(DRAWN.findall(live.picture)) and left_out.total() <= 2
            assert reel["shared"][frame["told"].get(moved, frame["caption"])] == live.caption


def test_sliders_clicks_keys_and_the_timeline_work_by_hand(page, site):
    figure = opened(page, site, "00_start")
    figure.get_by_role("slider", name="Files").press("ArrowRight")
    expect(caption(figure)).to_contain_text("6 files")
    readout(figure, "ranks").click()
    page.keyboard.type("99\n")
    expect(caption(figure)).to_contain_text("6 ranks")
    assert figure.locator(".ninthage-picture").get_attribute("aria-label") == caption(figure).inner_text()

    ragged = opened(page, site, "02_footprint").first
    for file in (2, 5, 4):
        ragged.locator(f".ninthage-grip-file_{file}").click()
    expect(caption(ragged)).to_contain_text("6,225 mm²")

    guess = opened(page, site, "03_centre").nth(2)
    page.mouse.click(*centre_of(guess.locator(".ninthage-grip-guess")))
    expect(caption(guess)).to_contain_text("Your guess is")
    guess.get_by_role("slider", name="Files").press("ArrowRight")
    expect(caption(guess)).to_contain_text("Click where")

    timeline = opened(page, site, "05_turns").first
    for button in ("Next phase", "Next phase", "Play or pause"):
        timeline.get_by_role("button", name=button).click()
    expect(caption(timeline)).to_contain_text("Now: game turn 1, first player, close combat")

    contact = opened(page, site, "11_base_contact").first
    contact.locator(".ninthage-grip-enemy").press("ArrowRight")
    expect(readout(contact, "slide")).to_have_text("15")


# Each drag that a lesson asks for: the explorer, the grip, by how many pixels, what the sentence must then say, and the
# editions in which it did not say that before.
DRAGS = [
    ("04_arcs", 0, "marker", (0, 200), "rear arc", "123"),
    ("06_front_or_flank", 0, "enemy", (-100, 230), "located in the rear", "123"),
    ("06_front_or_flank", 2, "enemy", (-60, 0), "can see", "123"),
    ("09_moving", 1, "corner_left", (90, -40), f"{CAN}. It costs (7.5|7.06|5.88)″", "123"),
    ("09_moving", 3, "other_1", (-20, 0), f"{CANNOT}.*must keep 0.5″ away", "123"),
    ("10_line_of_sight", 0, "enemy", (130, 0), "can see", "123"),
    ("10_line_of_sight", 2, "enemy", (-100, -330), "cannot see", "12"),
    ("11_base_contact", 0, "enemy", (-300, 0), "1 model against", "123"),
    ("13_third_edition", 7, "enemy", (-90, 0), "can see", "3"),
    ("14_terrain_and_cover", 0, "other_1", (0, -90), "No cover", "123"),
    ("14_terrain_and_cover", 1, "enemy", (-110, -75), "Hard cover", "123"),
    ("14_terrain_and_cover", 2, "unit", (-85, 0), "No cover", "123"),
    ("15_charging", 0, "enemy", (0, -110), "cannot charge", "123"),
    ("15_charging", 1, "other_1", (-70, -70), "cannot charge.*runs into impassable terrain", "123"),
]


@pytest.mark.parametrize("case", DRAGS, ids=lambda case: f"{case[0]}-{case[1]}")
def test_each_drag_of_the_lessons_ends_as_its_answer_says_in_each_edition(page, site, case):
    stem, nth, grip, by, words, editions = case
    for edition, how in zip(map(int, editions), ("mouse", "touch", "mouse"), strict=False):
        explorer = opened(page, site, stem, edition).nth(nth)
        expect(caption(explorer)).not_to_contain_text(re.compile(words))
        drag(explorer.locator(f".ninthage-grip-{grip}"), *by, how)
        expect(caption(explorer), f"edition {edition}").to_contain_text(re.compile(words))
        explorer.locator(".ninthage-control-reset").click()


def test_a_reader_of_the_3rd_edition_is_shown_no_round_base(page, site):
    for stem in ("04_arcs", "10_line_of_sight", "11_base_contact"):
        for edition, sections in ((3, 0), (2, 1)):
            pictures = opened(page, site, stem, edition)
            expect(page.get_by_role("heading", name="Round bases")).to_have_count(sections)
            expect(pictures).to_have_count(3 + sections)


def test_a_test_is_scored_and_differs_between_visits(page, site):
    assert {len(reel["questions"]) for stem in STEMS for reel in reels(site, stem) if "questions" in reel} == {24, 30}
    visits = []
    for _visit in range(2):
        test, pictures, right = opened(page, site, "08_review"), [], 0
        if visits:
            test.get_by_role("button", name="Take a new test").click()
        for number in range(1, 11):
            expect(test).to_contain_text(f"Question {number} of 10")
            pictures.append(test.locator(".ninthage-picture").inner_html())
            test.locator(".ninthage-control-option_1").press("Enter")
            right += caption(test).inner_text().startswith("Right!")
            if number < 10:
                test.locator(".ninthage-control-next").press("Enter")
        expect(test).to_contain_text(f"Right answers: {right} of 10")
        for edition, answered in ((3, 0), (1, 10)):
            expect(opened(page, site, "08_review", edition).locator(".ninthage-control-tally")).to_contain_text(
                f"of {answered}"
            )
        assert right == 10 or (site / test.get_by_role("link").first.get_attribute("href")).exists()
        visits.append(pictures)
    assert not set(visits[0]) & set(visits[1])


def test_a_print_and_a_page_without_script_are_whole(browser, page, site):
    opened(page, site, "01_units")
    printed = " ".join(
        " ".join(sheet.get_textpage().get_text_bounded() for sheet in pypdfium2.PdfDocument(page.pdf())).split()
    )
    lesson, _heading, answers = printed.rpartition("Answers")
    assert "stands inside the block, in place of 4" in lesson and "Question 8." in lesson
    assert "Move Files" not in lesson and "Four ranks, of 6" not in lesson and "Four ranks, of 6" in answers
    assert re.search(r"Answer 8: \D", answers)
    with browser.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        plain.goto(page.url)
        assert plain.locator("img:visible").count() >= 8 and "Move Files" not in plain.locator("body").inner_text()
        expect(plain.locator(".unplayed")).to_contain_text("Open this page in an up-to-date browser")


def sheets(page):
    return [" ".join(sheet.get_textpage().get_text_bounded().split()) for sheet in pypdfium2.PdfDocument(page.pdf())]


def test_the_edition_is_chosen_once_and_holds_on_the_next_page_and_in_print(page, site):
    page.goto((site.parent / "index.html").as_uri())
    page.get_by_role("link", name="3rd edition", exact=True).click()
    page.get_by_role("link", name="05 · Turns").click()
    text = page.locator("body").inner_text()
    assert "six phases" in text and "four phases" not in text
    page.goto((site / "16_review.html").as_uri())  # A bookmark leads on to the reader's edition.
    page.wait_for_url("**/en-3/16_review.html")
    played(page)
    first, *_rest, answers = sheets(page)
    assert "3rd edition" in first and answers.startswith("Answers Answer 1:") and "plus 4" in answers
    assert "two dice (" not in answers and answers.count("Answer 10:") == 1
    opened(page, site, "13_third_edition", 3)
    assert re.search(f"1st edition: The unit {CANNOT}.*3rd edition: The unit {CAN}", sheets(page)[0])
    page.get_by_role("link", name="Glossary").first.click()
    page.get_by_role("link", name="unit spacing").click()
    assert "/en-3/" in page.url
    expect(page.locator(".ninthage:visible")).to_have_count(5)
    expect(page.get_by_role("heading", name="Keeping apart")).to_be_in_viewport()


def test_no_button_of_a_recorded_drill_is_right_more_often_than_its_share(site):
    for stem, edition in product(STEMS, (1, 2, 3)):
        for reel in (each for each in reels(site, stem, edition) if "questions" in each):
            asked = Counter(each["topic"] for each in reel["questions"])
            rights = Counter((each["topic"], each["options"], each["right"]) for each in reel["questions"])
            assert asked.total() == (30 if reel["test"] else 24)
            assert all(n <= math.ceil(asked[topic] / options) for (topic, options, _right), n in rights.items())


def test_an_older_tab_catches_up_and_wipes_no_answer(page, site):
    older, newer = opened(page, site, "08_review"), opened(page.context.new_page(), site, "08_review")
    for button in ("option_1", "next", "option_2"):
        newer.locator(f".ninthage-control-{button}").press("Enter")
    tally = newer.locator(".ninthage-control-tally").inner_text()
    older.locator(".ninthage-control-option_1").evaluate("button => button.click()")
    assert tally.endswith("of 2") and older.locator(".ninthage-control-tally").inner_text() == tally
    assert opened(page, site, "08_review").locator(".ninthage-control-tally").inner_text() == tally


@pytest.mark.parametrize(
    ("edition", "test"),
    [
        (1, {"dealt": [0, 1, 2, 3], "chosen": [0, 1, 2]}),
        (3, {"dealt": [0, 1, 2, 3], "chosen": [1, 1, 9], "earlier": []}),
    ],
    ids=["the first format", "with the edition"],
)
def test_a_half_done_test_of_a_released_export_keeps_its_score_and_its_edition(page, site, edition, test):
    """The first two options chosen were the right ones in that export, and the third was not."""
    stored = {"1a2b3c4d": {"edition": edition, str(edition): test}, "result": "7/10"}
    page.goto((site.parent / "index.html").as_uri())
    for name, value in (("en/08_review.html", stored), ("edition", {"edition": edition})):
        key = f"ninthage {urlparse(site.parent.as_uri()).path}/ {name}"
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])
    for _visit in range(2):
        page.goto((site / "08_review.html").as_uri())
        expect(page.locator(".ninthage")).to_contain_text(re.compile("Right answers: 2 of 3.*Question 4 of 10"))
    assert page.locator("a[aria-current]").get_attribute("data-mark") == "7/10"
    assert page.locator("body").get_attribute("data-edition") == str(edition)


def test_a_change_of_edition_opens_beside_a_position_that_the_reader_has_set_up(page, site):
    explorer = opened(page, site, "06_front_or_flank").first
    drag(explorer.locator(".ninthage-grip-enemy"), 110, 60, "mouse")
    before = caption(explorer).inner_text()
    with page.context.expect_page() as beside:
        page.get_by_role("link", name="2nd", exact=True).click()
    beside.value.wait_for_url("**/en-2/06_front_or_flank.html")
    assert caption(explorer).inner_text() == before and "flank arc" in before
    page.get_by_role("link", name="07 ·").last.click()
    assert (
        page.url.endswith("/en/07_your_own_figure.html") and page.locator("body").get_attribute("data-edition") == "1"
    )


def test_a_held_marker_has_no_words_of_another_place(page, site):
    explorer = opened(page, site, "04_arcs").first
    x, y = centre_of(explorer.locator(".ninthage-grip-marker"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 12, y + 25, steps=4)
    expect(caption(explorer)).to_be_hidden()
    page.mouse.up()
    expect(caption(explorer)).to_be_visible()


def test_no_page_tells_the_reader_to_do_what_it_cannot(page, site):
    for stem, words in [("07_your_own_figure", "press|buttons below|The buttons"), ("08_review", "new on each visit")]:
        opened(page, site, stem)
        assert not re.search(words, page.locator("body").inner_text())
    first_sheet = pypdfium2.PdfDocument(page.pdf())[0]
    assert "Question 1." in first_sheet.get_textpage().get_text_bounded()
    page.emulate_media(media="print")
    for stem, words in [("03_centre", "Click|Your guess"), ("11_base_contact", r"Answer \d+: \d+\. ")]:
        opened(page, site, stem)
        assert not re.search(words, page.locator("body").inner_text())


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not on PATH; .ci/run installs it")
def test_a_slider_a_drag_a_drill_and_the_memory_work_in_firefox(site, tmp_path):
    def says(words, nth=0):
        assert tab.value(f"[...document.querySelectorAll('.ninthage-caption')].at({nth}).textContent.match(/{words}/)")

    with firefox(tmp_path) as tab:
        tab.goto((site / "06_front_or_flank.html").as_uri())
        tab.value("document.querySelectorAll('.ninthage-picture svg').length === 5")
        tab.drag(".ninthage-control-enemy_x input", right=-400)
        says("located in the left flank")
        tab.drag(".ninthage-grip-enemy", right=170)
        says("located in the front")
        tab.drag(".ninthage-control-option_1")
        says("Right!|Not quite", -1)
        for _visit in range(2):
            tab.goto((site / "08_review.html").as_uri())
            if tab.value("document.querySelector('.ninthage-control-tally').textContent").endswith("of 0"):
                tab.drag(".ninthage-control-option_1")
        assert tab.value("document.querySelector('.ninthage-control-tally').textContent").endswith("of 1")
        tab.goto((site.parent / "index.html").as_uri())
        assert "08 ·" in tab.value("document.querySelector('.continue:not([hidden])').textContent")


def test_a_browser_without_the_has_selector_shows_neither_stills_nor_their_notice(page, site, tmp_path):
    """Firefox ESR 115 plays the pictures, and drops each rule that has :has() in it, as it does any unknown one."""
    (tmp_path / "00_start.html").write_text(
        (site / "00_start.html").read_text("utf-8").replace(":has(", ":no("), "utf-8"
    )
    expect(opened(page, tmp_path, "00_start")).to_be_visible()
    expect(page.locator(".unplayed")).to_be_hidden()
    expect(page.locator(".stills:visible")).to_have_count(0)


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


def test_every_draggable_thing_stays_under_the_finger_and_settles_near_it(phone, site):
    things, finger = list(draggable(site)), Finger(phone)
    assert len(things) >= 15
    for stem, nth, grip in things:
        explorer, part = opened(phone, site, stem).nth(nth), grip["carries"][0]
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
            phone.evaluate("new Promise(requestAnimationFrame)")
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


def test_the_rock_can_be_dragged_up_to_the_red_dot(phone, site):
    passing = opened(phone, site, "09_moving").nth(3)
    drag(passing.locator(".ninthage-grip-other_1"), -11, 0, "mouse")
    expect(passing.locator(".ninthage-picture")).to_contain_text("and needs 0.5″")


def test_a_guess_is_measured_from_the_tap_itself(phone, site):
    guess = opened(phone, site, "03_centre").nth(2)
    phone.touchscreen.tap(*centre_of(guess.locator(".ninthage-grip-guess")))
    (unit,) = guess.locator('g.piece-0 path[style*="fill: #e9eaec"]').all()  # the rectangle, of 125 mm by 80
    box = unit.bounding_box()
    for right, down, mm in [(0, 0, 0), (-0.48, 0, 60), (0.72, 0.6, 102)]:
        at = box["x"] + box["width"] * (0.5 + right), box["y"] + box["height"] * (0.5 + down)
        phone.mouse.click(*at)
        assert abs(int(re.search(r"\d+", caption(guess).inner_text())[0]) - mm) <= 1
        assert math.dist(guess.evaluate(DRAWN_AT, "note-0"), at) < 2


def test_a_swipe_scrolls_a_slide_slides_a_typed_number_says_that_it_snapped_and_arrows_go_round(phone, site):
    table, finger = opened(phone, site, "06_front_or_flank").first, Finger(phone)
    slider = table.locator(".ninthage-control-enemy_facing input")
    table.evaluate("box => box.scrollIntoView()")
    box, scrolled = slider.bounding_box(), phone.evaluate("scrollY")
    finger.swipe(box["x"] + 20, box["y"] + box["height"] / 2, 3, -120)
    assert phone.evaluate("scrollY") > scrolled + 50 and readout(table, "enemy_facing").inner_text() == "205"
    phone.wait_for_timeout(800)  # until the page has stopped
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
    phone.keyboard.type("31\n")
    expect(table.locator(".ninthage-control-enemy_x")).to_contain_text("so it shows 25")


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_every_page_prints_as_many_answers_as_it_asks_questions(site, edition):
    for path in sorted(page_of(site, "00_start", edition).parent.glob("[0-9]*.html")):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        asked, answers = page.select("p.see"), page.select(".answers > div")
        assert len(asked) == len(answers) == len(page.select("details.on-screen")) > 0, path.name
        assert [each.b.text for each in answers] == [f"Answer {n}:" for n in range(1, len(asked) + 1)]


def test_no_page_is_wider_than_a_phone_and_no_table_is_small(phone, site):
    for path in sorted(page_of(site, "00_start").parent.glob("*.html")):
        phone.goto(path.as_uri())
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth"), path.name
        for table in phone.locator("table").all():
            assert table.evaluate("it => it.scrollWidth <= it.clientWidth"), path.name
            expect(table).to_have_css("font-size", "14px")


def test_the_front_page_has_a_way_in_and_a_picture_and_a_line_for_each_lesson(page, site):
    page.goto((site / "index.html").as_uri())
    expect(page.locator(".front img")).to_be_visible()
    expect(page.locator(".contents li").filter(has_text="04 · Arcs")).to_contain_text("Where the front ends")
    expect(page.locator(".contents img")).to_have_count(18)
    page.get_by_role("link", name="Start", exact=True).click()
    expect(page.get_by_role("heading", name="00 · Start here")).to_be_visible()


def test_the_print_preview_follows_the_sliders(page, site):
    mine, preview = opened(page, site, "07_your_own_figure").all()
    before = preview.locator(".ninthage-picture").inner_html()
    mine.get_by_role("slider", name="Files").press("ArrowRight")
    expect(caption(preview)).to_contain_text("6 files")
    assert preview.locator(".ninthage-picture").inner_html() != before


def test_a_guess_can_be_aimed_by_the_keyboard(page, site):
    page.goto(page_of(site, "03_centre").as_uri())
    guess, said = page.locator(".ninthage-grip-guess"), set()
    for _try in range(2):
        guess.press("Shift+ArrowLeft")
        guess.press("Enter")
        said.add(page.locator(".ninthage:has(.ninthage-grip-guess) .ninthage-caption").inner_text())
    assert len(said) == 2
