"""The lessons in a JupyterLab that we did not start, and under plain nbval."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from ninthage_helpers.stills import WIDGET_VIEW, leave_our_stills
from tests.browser.driving import PATIENCE, Course, caption, drag_slider, free_port, readout, run_all, wait_until_live
from tests.helpers import ROOT, ninthage


@contextmanager
def plain_lab(folder, *options):
    """`jupyter lab` with nothing of ours but the installed package."""
    port, token = free_port(), secrets.token_hex(16)
    own = {f"JUPYTER_{name}_DIR": str(folder / f".{name}") for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", f"--port={port}", "--ip=127.0.0.1"]
    environment = os.environ | own | {"JUPYTER_TOKEN": token}
    with subprocess.Popen([*command, *options], cwd=folder, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            for _try in range(600):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield Course(f"http://127.0.0.1:{port}/lab?token={token}", False, server, folder)
        finally:
            server.terminate()


def save(page):
    with page.expect_response(lambda response: response.request.method == "PUT" and ".ipynb" in response.url):
        page.keyboard.press("Control+s")


@pytest.mark.slow
def test_a_lesson_that_is_run_and_saved_reopens_with_its_stills_and_passes_the_check(browser, tmp_path):
    shutil.copy(ROOT / "notebooks/en/05_turns.ipynb", tmp_path)
    with browser.new_context(viewport={"width": 1280, "height": 2400}) as context:
        page = context.new_page()
        with plain_lab(tmp_path) as lab:
            page.goto(lab.url("05_turns"), timeout=PATIENCE)
            run_all(page)
            timeline = wait_until_live(page, 2).first
            save(page)
            drag_slider(timeline, "step", 1)
            expect(caption(timeline)).to_contain_text("the game ends")
            expect(page.locator(".ninthage-control-edition")).to_have_count(0)
        assert json.loads((tmp_path / "05_turns.ipynb").read_bytes())["metadata"]["language_info"]["version"]
        with plain_lab(tmp_path) as lab:
            page = context.new_page()
            page.goto(lab.url("05_turns"), timeout=PATIENCE)
            expect(page.locator(".jp-OutputArea img")).to_have_count(3, timeout=PATIENCE)
            assert "model not found" not in page.locator("body").inner_text()
    result = ninthage("check", "05_turns.ipynb", cwd=tmp_path)
    assert result.returncode == 0, result.stdout


@pytest.mark.slow
def test_a_caption_and_a_hint_are_as_bright_as_the_lesson_in_the_dark_theme(browser, tmp_path):
    shutil.copy(ROOT / "notebooks/en/00_start.ipynb", tmp_path)
    settings = tmp_path / ".CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "themes.jupyterlab-settings").write_text('{"theme": "JupyterLab Dark"}')
    with browser.new_context(viewport={"width": 1280, "height": 2400}) as context, plain_lab(tmp_path) as lab:
        page = context.new_page()
        page.goto(lab.url("00_start"), timeout=PATIENCE)
        run_all(page)
        figure = wait_until_live(page, 1).first
        readout(figure, "base").click()
        page.keyboard.type("99\n")
        for words in (page.locator(".jp-RenderedMarkdown p").first, caption(figure), figure.get_by_role("status")):
            expect(words).to_have_css("color", "rgb(255, 255, 255)")


@pytest.mark.slow
def test_plain_nbval_passes_the_lessons(tmp_path):
    """The Russian lessons have the same code, and `ninthage check` runs all of those."""
    lessons = [ROOT / "notebooks/en", ROOT / "notebooks/ru/00_start.ipynb"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", *lessons], cwd=ROOT, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout[-3000:]


def test_the_hook_leaves_other_peoples_widgets_alone_and_imports_nothing_heavy():
    outputs = [{"data": {WIDGET_VIEW: {}}, "metadata": metadata} for metadata in ({"ninthage": {}}, {})]
    content = {"cells": [{"outputs": outputs}], "metadata": {"widgets": {}}}
    leave_our_stills({"type": "notebook", "content": content})
    assert [WIDGET_VIEW in each["data"] for each in outputs] == [False, True] and "widgets" in content["metadata"]
    code = "import sys, ninthage_helpers.stills; print(*[m for m in sys.modules if 'ninthage' in m or 'numpy' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "ninthage_helpers",
        "ninthage_helpers.stills",
    ]
