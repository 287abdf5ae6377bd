"""Starting the course as a learner does, and using it in Chromium."""

import re
import shutil
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 180_000  # ms for a server or a kernel to start. On a busy machine a new install compiles for a minute.
expect.set_options(timeout=15_000)


class Course:
    def __init__(self, address, app, process, folder):
        self.address, self.app, self.process, self.folder = address, app, process, folder
        self.origin, self.token = re.match(r"(http://[^/]+).*token=(\w+)", address).groups()

    def url(self, lesson):
        return f"{self.origin}/{'voila/render' if self.app else 'lab/tree'}/{lesson}.ipynb?token={self.token}"


def picture(explorer):
    return explorer.locator(".ninthage-picture").inner_html()


def caption(explorer):
    return explorer.locator(".ninthage-caption")


def readout(explorer, name):
    return explorer.locator(f".ninthage-control-{name} .widget-readout")


def fetch(url):
    """The status and body of a request to our own server, after any redirect."""
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60) as response:
            return response.status, response.url, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.url, ""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(folder, *options, port=None, verb="learn", command=(sys.executable, "-m", "ninthage_helpers"), **popen):
    port = port or free_port()
    arguments = [*command, verb, "--no-browser", "--dir", str(folder), "--port", str(port), *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8", **popen) as server:
        try:
            address = next((line.strip() for line in server.stdout if line.startswith("http")), None)
            assert address, "the server stopped"
            socket.create_connection(("127.0.0.1", port)).close()  # A printed address can be opened at once.
            yield Course(address, "--app" in options or verb == "play", server, folder)
        finally:
            server.terminate()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def open_lesson(page, course, lesson, live):
    """Open a lesson, and with no click wait for its `live` explorers and drills."""
    page.goto(course.url(lesson) + ("" if course.app else "&reset"), timeout=PATIENCE)
    return wait_until_live(page, live)


def run_all(page):
    # The toolbar's ring says idle before there is a kernel, when Run All would do nothing.
    page.get_by_text(re.compile(r"ipykernel\) \| Idle")).wait_for(timeout=PATIENCE)
    page.locator(".lm-MenuBar-item", has_text=re.compile("^Run$")).click()
    page.locator(".lm-Menu-item[data-command='runmenu:run-all']").click()


def wait_until_live(page, live):
    explorers = page.locator(".ninthage:visible:not([data-dead])")
    expect(explorers.locator(".ninthage-picture svg")).to_have_count(live, timeout=PATIENCE)
    return explorers


def centre_of(element):
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    element.hover(trial=True)  # waits until it has stopped moving
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_slider(explorer, name, to, steps=8, release=True):
    """Drag a slider's handle with the mouse to a fraction of its track."""
    mouse, slider = explorer.page.mouse, explorer.locator(f".ninthage-control-{name}")
    x, y = centre_of(slider.locator(".noUi-handle"))
    track = slider.locator(".noUi-base").bounding_box()
    mouse.move(x, y)
    mouse.down()
    mouse.move(track["x"] + to * track["width"], y, steps=steps)
    if release:
        mouse.up()
