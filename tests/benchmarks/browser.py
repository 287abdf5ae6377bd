"""From the mouse to the picture, in JupyterLab in Chromium."""

import shutil
import tempfile
from pathlib import Path
from statistics import median

import nbformat

from tests.benchmarks import baseline
from tests.browser.driving import centre_of, chromium, run_all, serving, wait_until_live
from tests.helpers import ROOT, ninthage

CELLS = {
    "empty": """import ipywidgets as w
slider, label = w.IntSlider(5, min=1, max=20), w.Label("5")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
w.VBox([slider, label])""",
    "recipe": """from IPython.display import Image, display
import baseline
w.interactive(lambda files: display(Image(baseline.redraw(3, files, 3))), files=w.IntSlider(5, min=1, max=20))""",
    "ours": "from ninthage_helpers import explore\nexplore()",
}
FREE_TABLE = """from ninthage_helpers import Table, Terrain, Unit
units = [Unit(4, 5, name=f"U{n}", player=1 + n // 10, centre=(130 + 175 * (n % 10), 400 + n // 10 * 330),
              facing=n // 10 * 180) for n in range(20)]
rocks = [Terrain([(x, 540), (x + 70, 540), (x + 70, 590), (x, 590)], kind=kind)
         for x, kind in zip(range(180, 1700, 280), ["impassable", "forest", "hill"] * 2)]
free = explore(Table(units, rocks, edition=3, size=(72, 48)))
for name, value in {"unit": 5, "question": "charge", "target": 15, "view": 1}.items():
    free.controls[name].value = value
free"""
RESULTS = {"empty": ".widget-vbox > .widget-label", "recipe": "img", "ours": ".ninthage-picture"}
FRAME = 1000 / 60

# Resolves, with the ms since the mouse moved, in the first frame that shows a new result.
WATCH = """(output, selector) => {
  const seen = () => { const e = output.querySelector(selector); return e && (e.src ?? e.innerHTML); };
  const before = seen();
  let start;
  addEventListener("mousemove", (event) => (start = event.timeStamp), { capture: true, once: true });
  window.took = new Promise((resolve) => {
    const watcher = new MutationObserver(async () => {
      if (!seen() || seen() === before) return;
      watcher.disconnect();
      await output.querySelector(selector).decode?.();
      requestAnimationFrame(() => resolve(performance.now() - start));
    });
    watcher.observe(output, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}"""
WATCH_DRAG = """(output) => {
  let released, blank = 0;
  addEventListener("mouseup", (event) => (released = event.timeStamp), { capture: true, once: true });
  window.took = new Promise(function frame(resolve) {
    const angle = output.querySelector(".ninthage-control-facing .widget-readout").textContent;
    blank += !output.querySelector(".ninthage-picture svg path");
    const isLast = released && output.querySelector(".ninthage-caption").textContent.includes(` ${angle}°`);
    if (isLast) resolve([performance.now() - released, blank]);
    else requestAnimationFrame(() => frame(resolve));
  });
}"""


def write_notebook(path, sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)), metadata=kernel), path)


def take(slider):
    """Press the mouse on a slider's handle. Returns the handle's y and the track."""
    x, y = centre_of(slider.locator(".noUi-handle"))
    slider.page.mouse.move(x, y)
    slider.page.mouse.down()
    return y, slider.locator(".noUi-base").bounding_box()


def steps(output, name):
    page, spent = output.page, []
    y, track = take(output.locator(".ninthage-control-files" if name == "ours" else ".widget-hslider"))
    for n, files in enumerate([6, 7, 6, 5, 4, 5] * 3):
        page.wait_for_timeout(100 + 3 * n)  # idle again, and at another moment of the frame
        output.evaluate(WATCH, RESULTS[name])
        page.mouse.move(track["x"] + track["width"] * (files - 1) / 19, y)
        spent.append(page.evaluate("window.took"))
    page.mouse.up()
    return spent


def played_steps(browser, folder):
    """The first lesson, exported and opened from disk."""
    ninthage("export", ROOT / "notebooks/en/00_start.ipynb", "--out", folder).check_returncode()
    page, spent = browser.new_page(viewport={"width": 1280, "height": 900}), []
    page.goto(Path(folder, "00_start.html").as_uri())
    slider = page.get_by_role("slider", name="Files")
    _x, y = centre_of(slider)
    track = slider.bounding_box()
    page.mouse.move(track["x"] + track["width"] * 4 / 9, y)
    page.mouse.down()
    for n, files in enumerate([6, 7, 6, 5, 4, 5] * 9):
        page.wait_for_timeout(100 + n)
        page.locator(".ninthage").evaluate(WATCH, RESULTS["ours"])
        page.mouse.move(track["x"] + track["width"] * (files - 1) / 9, y)
        spent.append(page.evaluate("window.took"))
    return spent


def played_drag(browser, folder):
    """The enemy of the first line of sight, by 3 px at a time."""
    ninthage("export", ROOT / "notebooks/en/10_line_of_sight.ipynb", "--out", folder).check_returncode()
    page, spent = browser.new_page(viewport={"width": 1280, "height": 900}), []
    page.goto(Path(folder, "10_line_of_sight.html").as_uri())
    x, y = centre_of(page.locator(".ninthage-grip-enemy").first)
    page.mouse.move(x, y)
    page.mouse.down()
    for n in range(1, 55):
        page.wait_for_timeout(100 + n)
        page.locator(".ninthage").first.evaluate(WATCH, RESULTS["ours"])
        page.mouse.move(x + 3 * n, y + n)
        spent.append(page.evaluate("window.took"))
    return spent


def free_drag(output):
    """The target of a charge, by 3 px at a time."""
    page, spent = output.page, []
    x, y = centre_of(output.locator(".ninthage-grip-thing_16"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 12, y)  # A shorter move is still a click.
    page.wait_for_timeout(500)
    for n in range(1, 55):
        page.wait_for_timeout(100 + n)
        output.evaluate(WATCH, RESULTS["ours"])
        page.mouse.move(x + 3 * (n % 9), y + n / 2)
        spent.append(page.evaluate("window.took"))
    page.mouse.up()
    return spent


def fast_drag(output, start, end):
    page = output.page
    y, track = take(output.locator(".ninthage-control-facing"))
    output.evaluate(WATCH_DRAG)
    for n in range(1, 151):
        page.mouse.move(track["x"] + track["width"] * (start + (end - start) * n / 150), y)
    page.mouse.up()
    return page.evaluate("window.took")


def rows():
    with tempfile.TemporaryDirectory() as folder, serving(folder) as course, chromium() as browser:
        shutil.copy(baseline.__file__, folder)
        write_notebook(Path(folder, "bench.ipynb"), [*CELLS.values(), FREE_TABLE])
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.goto(course.url("bench"))
        run_all(page)
        wait_until_live(page, 2)
        outputs = dict(zip(CELLS, page.locator(".jp-Cell-outputArea").all(), strict=False))
        spent = {name: [] for name in CELLS}
        for name in [*CELLS] * 3:
            spent[name] += steps(outputs[name], name)
        free = median(free_drag(page.locator(".ninthage-free")))
        drags = [fast_drag(outputs["ours"], *ends) for ends in [(0, 0.9), *[(0.9, 0.1), (0.1, 0.9)] * 2]]
        played = median(played_steps(browser, Path(folder, "export")))
        dragged = median(played_drag(browser, Path(folder, "dragged")))
    empty, recipe, ours = (median(spent[name]) for name in CELLS)
    result = f"{recipe / ours:.1f} times faster ({ours:.0f} ms against {recipe:.0f})"
    yield "Slider to picture in Chromium", result, "3 times", recipe / ours >= 3
    result = f"{ours / empty:.1f} times the time ({empty:.0f} ms empty)"
    yield "The same against an empty round trip", result, "", True
    result = f"{free / ours:.1f} times a slider's ({free:.0f} ms)"
    yield "A drag with a charge, among 20 units and 6 pieces of terrain", result, "at most 1.5", free / ours <= 1.5
    late, blank = [late for late, _blank in drags], sum(blank for _late, blank in drags)
    result = f"{median(late):.0f} ms (worst of 5: {max(late):.0f}), {blank} blank frames"
    yield "Release to last picture, a drag of 150 moves", result, "no blank frame", not blank
    result = f"{recipe / played:.1f} times faster than the recipe ({played:.0f} ms)"
    yield "Slider to picture in the export", result, "5 times, one frame", recipe / played >= 5 and played <= FRAME
    yield "A drag in the export", f"{dragged / FRAME:.2f} of a display frame", "one frame", dragged <= FRAME
