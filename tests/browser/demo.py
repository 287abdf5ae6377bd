"""`make demo`: the README's animation, filmed on the real explorer."""

import io
import tempfile

from PIL import Image

from tests.browser.driving import centre_of, chromium, open_lesson, serving
from tests.browser.playing import Player
from tests.helpers import ROOT

DRAGS = [  # a slider, and where its handle stops on the way, as fractions of its track
    ("files", [5 / 19, 6 / 19, 5 / 19]),
    ("ranks", [3 / 19, 4 / 19, 3 / 19]),
    ("character", [3 / 12, 4 / 12]),
    ("place", [3 / 4, 2 / 4]),
    ("facing", [n / 60 for n in range(1, 9)]),
]


def film(explorer):
    page = explorer.page

    def shot(milliseconds):
        page.wait_for_timeout(250)
        return Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB"), milliseconds

    page.add_style_tag(content=".jp-MarkdownCell { visibility: hidden; }")
    centre_of(explorer)
    box = explorer.bounding_box()
    box = {"x": box["x"] - 8, "y": box["y"] - 8, "width": box["width"] + 16, "height": box["height"] + 36}
    yield shot(1800)
    for name, stops in DRAGS:
        slider = explorer.locator(f".ninthage-control-{name}")
        handle, track = (slider.locator(part).bounding_box() for part in (".noUi-handle", ".noUi-base"))
        y = handle["y"] + handle["height"] / 2
        page.mouse.move(handle["x"] + handle["width"] / 2, y)
        page.mouse.down()
        for stop in stops:
            page.mouse.move(track["x"] + stop * track["width"], y)
            yield shot(110 if name == "facing" else 550)
        page.mouse.up()
    yield shot(1500)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(folder, "--app") as course, chromium() as browser:
        tab = browser.new_page(viewport={"width": 840, "height": 900})
        images, durations = zip(*film(open_lesson(tab, course, "en/00_start", live=1)), strict=True)
    images[0].save(ROOT / "docs/explorer.gif", save_all=True, append_images=images[1:], duration=durations, loop=0)
    with tempfile.TemporaryDirectory() as folder, serving(folder, verb="play") as course, chromium() as browser:
        player = Player(browser.new_page(viewport={"width": 1100, "height": 760}), course)
        player.tab(1)
        player.pick(unit="Archers", question="Cover", target="Orcs")
        player.page.wait_for_timeout(500)
        player.table.screenshot(path=ROOT / "docs/play.png")
