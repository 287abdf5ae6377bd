"""Opening an exported page, and using it with a finger."""

import base64
import gzip
import json
from contextlib import contextmanager

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from ninthage_helpers.apps import lessons
from tests.helpers import ninthage

STEMS = [path.stem for path in lessons.lesson_files("en") if path.name != lessons.FREE_TABLE]


def exported(folder, lang):
    """Returns the folder of its lessons."""
    result = ninthage("export", "--lang", lang, "--out", folder)
    assert result.returncode == 0, result.stderr
    return folder / lang


@contextmanager
def offline_page(browser, width, height, **options):
    """Fails a test that leaves an error on the page, or that asks the network for anything."""
    size = {"width": width, "height": height}
    with browser.new_context(viewport=size, has_touch=True, offline=True, **options) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or errors.append(request.url))
        yield page
        assert errors == []


def page_of(site, stem, edition=1):
    return site.with_name(site.name + ("" if edition == 1 else f"-{edition}")) / f"{stem}.html"


def reels(site, stem, edition=1):
    scripts = BeautifulSoup(page_of(site, stem, edition).read_text("utf-8"), "html.parser").select(".recorded > script")
    return [json.loads(gzip.decompress(base64.b64decode(each.string))) for each in scripts]


def opened(page, site, stem, edition=1):
    """The explorers and drills of a page once it is played. No edition is remembered from the page before."""
    if page.url.startswith("file:"):
        page.evaluate(
            "for (const key of Object.keys(localStorage)) if (key.endsWith(' edition')) delete localStorage[key]"
        )
    page.goto(page_of(site, stem, edition).as_uri())
    return played(page)


def played(page):
    expect(page.locator(".recorded:has(> script):not(:has(.ninthage-picture svg))")).to_have_count(0)
    return page.locator(".ninthage:visible")


class Finger:
    def __init__(self, page):
        self.screen = page.context.new_cdp_session(page)

    def _send(self, kind, *points):
        self.screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        )

    def down(self, x, y):
        self._send("touchStart", (x, y))

    def move(self, x, y):
        self._send("touchMove", (x, y))

    def up(self):
        self._send("touchEnd")

    def swipe(self, x, y, right, down):
        self.down(x, y)
        for step in range(1, 13):
            self.move(x + right * step / 12, y + down * step / 12)
        self.up()
