"""Our commands beside the plain tools that they stand in for, and on inputs that are large."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import nbformat

from tests.benchmarks.browser import write_notebook
from tests.browser.driving import PATIENCE, chromium, run_all, serving, wait_until_live
from tests.browser.test_plain_jupyter import plain_lab
from tests.helpers import ROOT, ninthage

QUIZ = """import ipywidgets as w
def question(n):
    said, guess, buttons = w.Label(), w.IntSlider(1, max=5), [w.Button(description=each) for each in "abcd"]
    for k, button in enumerate(buttons):
        button.on_click(lambda _, k=k: setattr(said, "value", str(k == (n + guess.value) % 4)))
    return w.HBox([guess, *buttons, said])"""
UNIT = '[[{table}]]\nname = "U{n}"\nranks = 2\nfiles = 5\ncentre = [{x}, {y}]\nshow = {show}\n'


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def beside_nbval(notebooks, folder):
    nbval = [sys.executable, "-m", "pytest", "--nbval", "-c", "/dev/null", "-p", "no:cacheprovider", *notebooks]
    sides = (
        lambda: ninthage("check", *notebooks, cwd=folder).check_returncode(),
        lambda: subprocess.run(nbval, cwd=folder, capture_output=True, check=True),
    )
    ours, theirs = map(median, zip(*([seconds(side) for side in sides] for _round in range(3)), strict=True))
    return f"{ours / theirs:.2f} times nbval's time ({ours:.1f} s)", "under 1", ours < theirs


def checked(sources, folder):
    write_notebook(path := Path(folder, "mine.ipynb"), sources)
    return seconds(lambda: ninthage("check", "--update", path).check_returncode()), path


def first_slider(browser, folder):
    """Seconds from the command to lesson 00's first live slider: under `learn`, and with Run All in a bare Lab."""
    page, start = browser.new_page(), perf_counter()
    with serving(Path(folder, "ours")) as course:
        page.goto(course.address, timeout=PATIENCE)
        wait_until_live(page, 1)
        ours = perf_counter() - start
    nbformat.write(nbformat.read(ROOT / "notebooks/en/00_start.ipynb", 4), Path(folder, "00_start.ipynb"))
    page, start = browser.new_page(), perf_counter()
    with plain_lab(Path(folder)) as lab:
        page.goto(lab.url("00_start"), timeout=PATIENCE)
        run_all(page)
        wait_until_live(page, 1)
        return ours, perf_counter() - start


def units(count, table="unit", show="[]"):
    return "".join(UNIT.format(table=table, n=n, x=175 * (n % 10), y=150 * (n // 10), show=show) for n in range(count))


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield "Checking a notebook of one cell", *beside_nbval([checked(["print(1)"], folder)[1]], folder)
        yield "Checking lessons 00 to 05", *beside_nbval(sorted(ROOT.glob("notebooks/en/0[0-5]*")), folder)
        few, many = (checked([QUIZ, *map("question({})".format, range(n))], folder)[0] for n in (10, 20))
        result = f"{many / few:.1f} times as long as 10 questions ({many:.1f} s)"
        yield "Checking a quiz of 20 sliders and 80 buttons", result, "at most 2", many / few <= 2
        Path(folder, "bands.toml").write_text(units(200, show='["spacing"]'))
        ninthage("figures", "bands.toml", "--lang", "en", cwd=folder).check_returncode()
        size = Path(folder, "figures/en/bands.svg").stat().st_size / 1e6
        yield "A figure of 200 units with their bands", f"{size:.1f} MB", "under 1", size < 1
        Path(folder, "panels.toml").write_text(("[[panel]]\n" + units(24, "panel.unit")) * 8)
        spent = seconds(lambda: ninthage("figures", "panels.toml", "--lang", "en", cwd=folder))
        yield "Refusing eight crowded panels", f"{spent:.1f} s", "", True
    with chromium() as browser:
        times = []
        for _round in range(3):
            with tempfile.TemporaryDirectory() as folder:
                times.append(first_slider(browser, folder))
    ours, bare = map(median, zip(*times, strict=True))
    result = f"{ours / bare:.2f} times a bare JupyterLab's time ({ours:.1f} s)"
    yield "From `ninthage learn` to the first live slider", result, "at most 1.1", ours / bare <= 1.1
