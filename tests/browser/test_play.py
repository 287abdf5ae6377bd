"""`ninthage play` in a real browser."""

import pytest
from playwright.sync_api import expect

from ninthage_helpers import load
from tests.browser.driving import caption, centre_of, serving
from tests.browser.playing import Player, Typist

pytestmark = pytest.mark.slow
SET_UP, ASK, KEEP = range(3)
RIVER = """
shape = [{ table = true, size = ["36in", "24in"] }]
unit = [{ name = "Bows", files = 5, centre = ["8in", "18in"] }]
terrain = [
    { name = "Ruin", kind = "ruins", centre = ["18in", "12in"], size = ["2in", "2in"] },
    { name = "River", kind = "water", points = [[0, 0], ["3in", 0], ["36in", "24in"], ["33in", "24in"]] },
]
"""


def test_a_position_is_built_asked_saved_reloaded_and_reopened(browser, tmp_path):
    with serving(tmp_path / "lessons", verb="play") as course, browser.new_page() as page:
        player = Player(page, course)
        said = caption(player.table)
        player.press("clear")
        player.add("unit", "Unit 1", name="Bows <b>", x=20, y=10)
        player.add("unit", "Unit 1", name="Wolves", x=20, y=20, facing=180)
        player.pick(player="2")
        player.add("terrain", "Terrain 1", name="Barn", x=20, y=15, width=10)

        player.tab(ASK)
        player.pick(unit="Bows <b>")
        expect(said).to_contain_text("Bows <b> can see nobody.")
        player.pick(target="Wolves")
        expect(said).to_contain_text("blocked by Barn")

        x, y = centre_of(player.grip("Barn"))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 0.9 * player.grip("Barn").bounding_box()["width"] / 1.5, y, steps=8)
        expect(said).to_contain_text("can see")  # before it is let go
        page.mouse.up()
        player.press("undo")
        expect(said).to_contain_text("blocked by Barn")

        player.pick(question="Arc and distance")
        expect(said).to_contain_text("8.43″")  # 10″ less two half depths of 20 mm
        player.grip("Wolves").focus()
        page.keyboard.press("Shift+ArrowDown")
        expect(said).to_contain_text("8.03″")

        player.tab(KEEP)
        saved = player.download("save_file", tmp_path)
        assert player.download("save_picture", tmp_path).read_bytes().startswith(b"\x89PNG")
        assert [thing.name for thing in load(saved).table] == ["Bows <b>", "Wolves", "Barn"]
        assert "8.03″" in load(saved).caption

        player = Player(page, course)
        expect(said).to_contain_text("8.03″")
        player.press("clear")
        expect(said).to_contain_text("Set up your position")
        player.tab(KEEP)
        (tmp_path / "huge.toml").write_bytes(b"#" * 12_000_000)
        (tmp_path / "bad.toml").write_text("[[unit]]\nranks = 0\n")
        for path, words in ((tmp_path / "huge.toml", "1 MB"), (tmp_path / "bad.toml", "bad.toml"), (saved, "8.03″")):
            with page.expect_file_chooser() as chooser:
                player.press("open")
            chooser.value.set_files(path)
            expect(said).to_contain_text(words)
        assert "traceback" not in page.locator("body").inner_text().lower()


def test_a_given_file_is_left_alone_and_its_changes_outlive_the_server(browser, tmp_path):
    given = tmp_path / "стол.toml"
    given.write_text(text := '[[unit]]\nname = "Пики"\nranks = 2\nfiles = 5\n', encoding="utf-8")
    for files in ("5", "7"):
        with serving(tmp_path / "lessons", given, "--lang", "ru", verb="play") as course, browser.new_page() as page:
            player = Player(page, course)
            player.grip("Пики").click()
            expect(player.field("files")).to_have_value(files)
            player.type(files=7)
            expect(player.control("formation")).to_contain_text("7 колонн")
            player.field("x").clear()
            player.field("x").press_sequentially("2,5")
            expect(player.field("x")).to_have_value("2,5")
    assert given.read_text(encoding="utf-8") == text


def test_the_keyboard_alone_sets_up_and_asks(browser, tmp_path):
    with serving(tmp_path / "lessons", verb="play") as course, browser.new_page() as page:
        player = Typist(page, course)
        said = caption(player.table)
        player.add("unit", "Unit 1", name="Pikes", x=14, y=16, facing=0)
        player.pick(player="1")
        player.tab(ASK)
        player.pick(unit="Pikes", question="Charge", target="Orcs")
        expect(said).to_contain_text("At 2.24″")  # 5″ less half depths of 20 and 50 mm
        player.pick(unit="Archers", question="Cover")
        expect(said).to_contain_text("Hard cover")  # the pikes are as tall as both
        player.pick(unit="Knights", question="A move", add_step="Wheel")
        player.type(step=-30)
        expect(said).to_contain_text("It costs 2.46″ of 8″")  # 125 mm times the sine of 30°


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("play")
    (folder / "river.toml").write_text(RIVER)
    with serving(folder / "lessons", folder / "river.toml", verb="play") as served:
        yield served


@pytest.fixture
def player(browser, course):
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        player = Player(page, course)
        player.tab(KEEP)
        player.press("reset")
        player.tab(SET_UP)
        yield player


def test_an_older_tab_takes_up_the_newer_ones_work(browser, course, player):
    with browser.new_page() as page:
        newer = Player(page, course)
        newer.grip("Bows").click()
        newer.type(files=9, models=9)
        expect(newer.control("formation")).to_contain_text("9 files")
    player.press("add_unit")
    expect(caption(player.table)).to_contain_text("changed in another tab")
    reloaded = Player(player.page, course)
    reloaded.grip("Bows").click()
    expect(reloaded.field("files")).to_have_value("9")


def test_after_a_reload_there_is_nothing_to_undo(course, player):
    player.add("unit", "Unit 1", name="Pikes")
    expect(player.grip("Pikes")).to_be_visible()
    reloaded = Player(player.page, course)
    expect(reloaded.control("undo")).to_be_disabled()
    reloaded.page.keyboard.press("Control+z")
    expect(Player(player.page, course).grip("Pikes")).to_be_visible()


def test_a_shaky_click_only_selects_and_one_on_bare_table_deselects(player):
    player.grip("Bows").click()
    player.type(x=8.01)
    expect(player.field("x")).to_have_value("8.01")
    player.page.keyboard.press("Escape")
    expect(player.field("x")).to_be_hidden()
    x, y = centre_of(player.grip("Bows"))
    mouse = player.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 2, y + 1)
    mouse.up()
    expect(player.field("x")).to_be_visible()
    expect(player.field("x")).to_have_value("8.01")
    mouse.click(x + 150, y - 40)  # This is inside the river's bounding box.
    expect(player.field("x")).to_be_hidden()
    mouse.click(*centre_of(player.grip("Ruin")))
    expect(player.field("name")).to_have_value("Ruin")


def test_the_keys_that_everyone_knows(player):
    keys = player.page.keyboard
    player.press("add_unit")
    expect(player.field("name")).to_be_focused()
    keys.type("Trolls 👹\n")
    expect(player.grip("Trolls 👹")).to_be_visible()
    before = float(player.field("x").input_value())
    keys.press("Shift+ArrowRight")
    expect(player.field("x")).to_have_value(f"{round((round(before * 25.4) + 10) / 25.4, 3):g}")
    player.field("files").click()
    keys.type("7")
    keys.press("Tab")
    expect(player.control("formation")).to_contain_text("7 files")
    keys.type("4\n")
    expect(caption(player.table)).to_contain_text("Models: 10")
    player.grip("Trolls 👹").click()
    for key, count in (("Delete", 0), ("Control+z", 1), ("Control+Shift+z", 0)):
        keys.press(key)
        expect(player.grip("Trolls 👹").filter(visible=True)).to_have_count(count)
