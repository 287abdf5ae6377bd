"""Opening a lesson in the app, beside a bare page with one slider."""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.benchmarks.browser import CELLS, write_notebook
from tests.browser.driving import chromium, serving

PAGES = {"bare": ".noUi-handle", "en/00_start": ".ninthage-picture svg", "en/03_centre": ".ninthage-picture svg"}


def opening(page, url, selector):
    """Seconds from asking for the page to the first frame with a live control or picture."""
    page.goto("about:blank")
    page.wait_for_timeout(3500)  # the last page's kernel has ended, and the spare one is warm
    start = perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
    return perf_counter() - start


def rows():
    with tempfile.TemporaryDirectory() as folder, serving(folder, "--app") as course, chromium() as browser:
        write_notebook(Path(folder, "bare.ipynb"), [CELLS["empty"]])
        page = browser.new_page()
        rounds = [[opening(page, course.url(name), PAGES[name]) for name in PAGES] for _round in range(6)]
    bare, *lessons = map(median, zip(*rounds[1:], strict=True))  # the first round fills the browser's cache
    for name, seconds in zip(list(PAGES)[1:], lessons, strict=True):
        result = f"{seconds / bare:.2f} times a bare page ({seconds:.2f} s against {bare:.2f})"
        yield f"Opening {name} in the app", result, "at most 1.2", seconds / bare <= 1.2
