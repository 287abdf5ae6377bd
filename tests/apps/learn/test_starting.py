"""The commands start on a machine that is busy or has Jupyter settings of its own, and leave nothing behind."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from ninthage_helpers.apps.learn.extensions import AnsweringKernels
from ninthage_helpers.apps.learn.folder import OWN
from ninthage_helpers.errors import InputError
from tests.browser.driving import PATIENCE, fetch, open_lesson, serving
from tests.helpers import ninthage

each_server = pytest.mark.parametrize("options", [(), ("--app",)], ids=["lab", "app"])

# Python runs this at the start of every process. In the first kernels it takes a port that was picked for them.
PORT_THIEF = """
import json, pathlib, socket, sys

if "ipykernel_launcher" in sys.orig_argv:
    starts = pathlib.Path(__file__).with_name("starts")
    with starts.open("a") as file:
        file.write("x")
    if len(starts.read_text()) <= {times}:
        ports = json.loads(pathlib.Path(sys.orig_argv[sys.orig_argv.index("-f") + 1]).read_text())
        held = socket.create_server(("127.0.0.1", ports["{port}_port"]))
"""


def stealing(folder, times, port="shell"):
    """Return the environment variables under which the first so many kernels find a port taken."""
    (thief := folder / "thief").mkdir()
    (thief / "sitecustomize.py").write_text(PORT_THIEF.format(times=times, port=port))
    return {"PYTHONPATH": str(thief)}


def notebook_of(folder, code="1 + 1"):
    cell = nbformat.v4.new_code_cell(code, execution_count=1)
    cell.outputs = [nbformat.v4.new_output("execute_result", {"text/plain": "2"}, execution_count=1)]
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), folder / "small.ipynb")
    return folder / "small.ipynb"


def wait_until(is_done, seconds=60):
    deadline = time.monotonic() + seconds
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


@pytest.mark.parametrize(
    ("verb", "port"),
    [
        ("check", "shell"),
        *(pytest.param("check", port, marks=pytest.mark.slow) for port in ("iopub", "hb")),  # It hangs without these.
        pytest.param("export", "shell", marks=pytest.mark.slow),
    ],
)
def test_a_kernel_whose_port_is_taken_is_started_again(tmp_path, verb, port):
    result = ninthage(verb, notebook_of(tmp_path), cwd=tmp_path, **stealing(tmp_path, 1, port))
    assert result.returncode == 0, result.stdout + result.stderr
    assert (tmp_path / "thief/starts").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("verb", "port"), [("check", "iopub"), ("export", "shell")])
def test_a_kernel_that_dies_twice_is_quoted_and_the_notebook_is_not_blamed(tmp_path, verb, port):
    result = ninthage(verb, notebook_of(tmp_path), cwd=tmp_path, **stealing(tmp_path, 9, port))
    assert result.returncode == 2
    assert "The notebook is not at fault" in result.stderr
    assert "Address already in use" in result.stderr
    assert "File " not in result.stdout + result.stderr
    assert (tmp_path / "thief/starts").read_text() == "xx"


@pytest.mark.slow
@each_server
def test_a_page_says_why_its_kernel_did_not_start_and_gets_a_second_try(browser, tmp_path, options):
    environment = os.environ | stealing(tmp_path, 3, "iopub" if options else "shell")
    with serving(tmp_path / "mine", "--lang", "ru", *options, env=environment) as course, browser.new_page() as page:
        page.goto(course.address, timeout=PATIENCE)
        expect(page.locator("body")).to_contain_text("Блокнот тут ни при чём", timeout=60_000)
        expect(page.locator("body")).to_contain_text("Address already in use")
        open_lesson(page, course, "ru/00_start", live=1)


class SlowToKill(AnsweringKernels):
    """On a busy machine a kernel has time to complain of the interrupt with which its end begins."""

    async def shutdown_kernel(self, kernel_id, **options):
        await self.interrupt_kernel(kernel_id)
        await asyncio.sleep(0.3)
        await super().shutdown_kernel(kernel_id, **options)


@pytest.mark.slow
def test_a_page_quotes_why_its_kernel_hung_and_not_how_it_was_ended(tmp_path):
    (tmp_path / OWN).mkdir()
    kernels = SlowToKill(root_dir=str(tmp_path), connection_dir=str(tmp_path))
    start = kernels.start_kernel(env=os.environ | stealing(tmp_path, 9, "iopub"))
    with ThreadPoolExecutor() as apart, pytest.raises(InputError, match="Address already in use"):
        apart.submit(asyncio.run, start).result()  # Playwright holds this thread's event loop.


THEIR_SETTINGS = """
c.ServerApp.token = c.IdentityProvider.token = c.NotebookApp.token = ''
c.ServerApp.base_url = '/mine/'
c.ServerApp.jpserver_extensions = {'voila.server_extension': False}
c.VoilaConfiguration.strip_sources = False
"""


@pytest.mark.slow
@each_server
def test_the_users_jupyter_settings_change_neither_the_token_nor_the_address(tmp_path, options):
    for folder in (tmp_path / ".jupyter", tmp_path / "shared"):
        folder.mkdir()
        for name in ("jupyter_config", "jupyter_server_config", "jupyter_lab_config", "jupyter_notebook_config"):
            (folder / f"{name}.py").write_text(THEIR_SETTINGS)
        (folder / "jupyter_server_config.json").write_text(json.dumps({"IdentityProvider": {"token": "theirs"}}))
    theirs = {"HOME": str(tmp_path), "JUPYTER_CONFIG_PATH": str(tmp_path / "shared"), "JUPYTER_TOKEN": "theirs"}
    with serving(tmp_path / "mine", *options, env=os.environ | theirs) as course:
        status, address, page = fetch(course.address)
        assert (status, address) == (200, course.address)
        assert "ninthage-notice" in page
        for token in ("", "?token=theirs"):
            assert fetch(f"{course.origin}/api/contents{token}")[0] == 403
        (server,) = psutil.Process(course.process.pid).children()
        assert {each.laddr.ip for each in server.net_connections() if each.status == "LISTEN"} == {"127.0.0.1"}
        assert course.token not in " ".join(server.cmdline())


STOPS = {
    "killed": lambda command: command.kill(),
    "Ctrl+C": lambda command: os.killpg(command.pid, signal.SIGINT),
    "closed terminal": lambda command: os.killpg(command.pid, signal.SIGHUP),
}


@pytest.mark.slow
@pytest.mark.parametrize(("how", "options"), [("killed", ["--app"]), ("Ctrl+C", []), ("closed terminal", [])])
def test_a_stopped_command_leaves_no_process_and_no_file(tmp_path, how, options):
    (runtime := tmp_path / "runtime").mkdir()
    environment = os.environ | {"JUPYTER_RUNTIME_DIR": str(runtime), "TMPDIR": str(runtime)}
    with serving(tmp_path / "mine", *options, env=environment, start_new_session=True) as course:
        assert fetch(urllib.request.Request(f"{course.origin}/api/kernels?token={course.token}", b"{}"))[0] == 201
        started = psutil.Process(course.process.pid).children(recursive=True)
        assert len(started) >= 2
        STOPS[how](course.process)
        try:
            wait_until(lambda: have_ended(started), 20)
        finally:
            for process in (each for each in started if not have_ended([each])):
                process.kill()
    # The secret stays, so that an open tab is still logged in after the next start.
    assert [path.name for path in runtime.iterdir()] == ["jupyter_cookie_secret"]


@pytest.mark.slow
def test_a_killed_check_takes_its_kernel_with_it(tmp_path):
    notebook = notebook_of(tmp_path, f"open({str(tmp_path / 'running')!r}, 'w').close(); __import__('time').sleep(40)")
    command = [sys.executable, "-m", "ninthage_helpers", "check", notebook]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as check:
        wait_until((tmp_path / "running").exists)
        started = psutil.Process(check.pid).children(recursive=True)
        check.kill()
    wait_until(lambda: have_ended(started), 20)
