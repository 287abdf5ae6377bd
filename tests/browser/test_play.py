"""`ninthage play` in a real browser."""

import pytest
from playwright.sync_api import expect

from ninthage_helpers import load
from tests.browser.driving import caption, centre_of, serving
from tests.browser.playing import Player, Typist

pytestmark = pytest.mark.slow
SET_UP, ASK, KEEP = range(3)


def test_a_position_is_built_asked_saved_reloaded_and_reopened(browser, tmp_path):
    with serving(tmp_path / "lessons", verb="play") as course, browser.new_page() as page:
        player = Player(page, course)
        said = caption(player.table)
        player.tab(KEEP)
        expect(player.control("open")).to_have_attribute("title", "Open a position")
        player.press("clear")
        player.tab(SET_UP)
        player.add("unit", "Unit 1", name="Bows <b>", x=20, y=10)
        player.add("unit", "Unit 1", name="Wolves", x=20, y=20, facing=180)
        player.pick(player="2")
        player.add("terrain", "Terrain 1", name="Barn", x=20, y=15, width=10)

        player.tab(ASK)
        player.pick(unit="Bows <b>")
        expect(said).to_contain_text("Bows <b> can see nobody.")
        player.pick(target="Wolves")
        expect(said).to_contain_text("stopped by Barn")

        x, y = centre_of(player.grip("Barn"))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 0.9 * player.grip("Barn").bounding_box()["width"] / 1.5, y, steps=8)
        expect(said).to_contain_text("can see")  # before it is let go
        page.mouse.up()
        player.press("undo")
        expect(said).to_contain_text("stopped by Barn")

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
        player.tab(KEEP)
        player.press("clear")
        expect(said).to_contain_text("Set up your position")
        (tmp_path / "bad.toml").write_text("[[unit]]\nranks = 0\n")
        for path, words in ((tmp_path / "bad.toml", "bad.toml"), (saved, "8.03″")):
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
            expect(player.field("last_rank")).to_have_value("7")
            player.field("x").clear()
            player.field("x").press_sequentially("2,5")
            expect(player.field("x")).to_have_value("2.5")
    assert given.read_text(encoding="utf-8") == text


def test_the_keyboard_alone_sets_up_and_asks(browser, tmp_path):
    with serving(tmp_path / "lessons", verb="play") as course, browser.new_page() as page:
        player = Typist(page, course)
        said = caption(player.table)
        player.add("unit", "Unit 1", name="Pikes", x=14, y=16)
        player.tab(ASK)
        player.pick(unit="Pikes", question="Charge", target="Orcs")
        expect(said).to_contain_text("2.24″ apart")  # 5″ less half depths of 20 and 50 mm
        player.pick(unit="Archers", question="Cover")
        expect(said).to_contain_text("At hard cover (−2 to hit): 10")  # the pikes are as tall as both
        player.pick(unit="Knights", question="A move", add_step="Wheel")
        player.type(step=-30)
        expect(said).to_contain_text("It costs 2.46″ of 8″")  # 125 mm times the sine of 30°
