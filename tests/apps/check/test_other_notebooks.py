"""The check on notebooks that are not ours: no false alarm, and no fault missed."""

import re
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tests.helpers import ninthage

pytestmark = pytest.mark.slow
W = "import ipywidgets as w\n"
SOUND = {
    "as_in_jupyter": [
        "2 + 2;",
        "import sys\nfor n in range(3): print(n, flush=True); print('!', file=sys.stderr, flush=True)",
        "from IPython.display import clear_output\nfor n in range(3): clear_output(wait=True); print('turn', n)",
        "shown = display('before', display_id=True)",
        "shown.update('after')",
        "# NBVAL_RAISES_EXCEPTION\n1 / 0",
        "object()",
        "%%time\nn = sum(range(9))",
        "import random, tempfile, warnings\nprint(f'took {random.random():.4f} s')\nwarnings.warn(tempfile.mktemp())",
        "%config InlineBackend.figure_format = 'svg'\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])",
    ],
    "late_effects": [
        W + "@w.interact_manual(n=(1, 5))\ndef show(n=3): print(n * 20)",
        "ranks = w.IntSlider(3, 1, 9)\nranks",
        "print(ranks.value * 5)",
        "files, log, add = w.IntText(5), w.Output(), w.Button()\n"
        "add.on_click(lambda _: log.append_stdout(str(files.value)))\ndisplay(files, add, log)",
        "import threading\nslow, said = w.IntSlider(), w.Label()\n"
        "timer = [threading.Timer(0.5, setattr)]\n"
        "def debounce(change):\n    timer[0].cancel()\n"
        "    timer[0] = threading.Timer(0.5, setattr, (said, 'value', str(change.new)))\n    timer[0].start()\n"
        "slow.observe(debounce, 'value')\ndisplay(slow, said)",
        "# NINTHAGE_EXEMPT: for show\nw.IntSlider(description='for show')",
    ],
    "effects_out_of_sight": [
        W + "@w.interact(files=(4, 6), live=True)\ndef width(files, live):\n    if live: print(files * 20)",
        "%matplotlib widget\nimport matplotlib.pyplot as plt\nline, = plt.plot([0, 1])",
        "def redraw(files=4):\n    line.set_ydata([0, files]); line.figure.canvas.draw_idle()\n"
        "w.interactive(redraw, files=(4, 6))",
    ],
    "sets": ["print({'front', 'rear', 'left: flank', 'right, flank', 'none', ('tie', 1)})"],
    "paths": [
        "print(open('../army.txt').read())",
        "import sys\nsys.path.append('..')\nimport sizes\nsizes.BASE",
        "%run setup.ipynb",
        "print(FILES)",
    ],
}
BROKEN = {
    "middle": (W + "@w.interact(n=(-3, 9))\ndef show(n=1): print(6 / (n - 4))", "“n” set to 4: ZeroDivisionError"),
    "behind_a_button": (
        W + "@w.interact_manual(a=(0, 5), b=(0, 5))\ndef show(a=3, b=3): print(b / (a if b == 3 else 1))",
        "pressed, after “a” was set to 0: ZeroDivisionError",
    ),
    "number_box": (
        W + "box = w.IntText(3)\nbox.observe(lambda c: 1 / c.new, 'value')\nbox",
        "set to 0: ZeroDivisionError",
    ),
    "appears_later": (
        W + "more, box = w.Checkbox(), w.VBox()\ndef grow(change):\n    late = w.Button(description='late')\n"
        "    late.on_click(lambda _: [][0])\n    box.children = [late] * change.new\n"
        "more.observe(grow, 'value')\ndisplay(more, box)",
        "“late” pressed: IndexError",
    ),
    "box_that_freezes_nothing": (
        W + "@w.interact(files=(4, 6), live=True)\ndef width(files, live): print(files * 20)",
        "“live” changes neither",
    ),
    "unwired": (
        W + "idle, count = w.IntSlider(description='idle'), w.Button(description='0')\nprint(idle.value)\n"
        "count.on_click(lambda b: setattr(b, 'description', b.description + '0'))\ndisplay(idle, count)",
        "“idle” changes neither.*NINTHAGE_EXEMPT: idle",
    ),
}
NEVER_RUN = {
    "dies": ("import os\nos._exit(1)", "the kernel died"),
    "flood": ("while True: print('x' * 1000)", "output passed 50 MB"),
    "changed_number": ("print(20)", "outputs differ"),
}


def written(path, sources, run=False):
    notebook = new_notebook(cells=[new_code_cell(source, execution_count=1) for source in sources])
    if run:
        NotebookClient(notebook, allow_errors=True).execute(cwd=str(path.parent))
        notebook.metadata.pop("widgets", None)  # as JupyterLab saves it
    nbformat.write(notebook, path)
    return notebook


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    top = tmp_path_factory.mktemp("teacher")
    (folder := top / "lessons").mkdir()
    (top / "army.txt").write_text("20 spears")
    (top / "base.txt").write_text("20")
    (top / "sizes.py").write_text("BASE = open('../base.txt').read()\nopen('../litter', 'w').close()")
    written(folder / "setup.ipynb", ["FILES = 5"])
    for name, sources in SOUND.items():
        notebook = written(folder / f"{name}.ipynb", sources, run=True)
        notebook.cells.append(new_code_cell("the pupil writes here", metadata={"tags": ["nbval-skip"]}))
        nbformat.write(notebook, folder / f"{name}.ipynb")
    for name, (source, _says) in BROKEN.items():
        written(folder / f"{name}.ipynb", ["# NBVAL_IGNORE_OUTPUT\n" + source])
    for name, (source, _says) in NEVER_RUN.items():
        notebook = written(folder / f"{name}.ipynb", [source])
        notebook.cells[0].outputs = [nbformat.v4.new_output("stream", text="25\n")]
        nbformat.write(notebook, folder / f"{name}.ipynb")
    (top / "litter").unlink()
    before = {path: path.read_bytes() for path in top.rglob("*") if path.is_file()}
    result = ninthage("check", ".", cwd=folder)
    assert {path: path.read_bytes() for path in top.rglob("*") if path.is_file()} == before
    found = {}
    for verdict in re.split(r"^(?=FAIL|ok  )", result.stdout, flags=re.MULTILINE)[1:]:
        name = re.search(r"(\w+)\.ipynb", verdict)[1]
        found[name] = found.get(name, "") + verdict
    return found


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_notebook_passes(said, name):
    assert said[name].startswith("ok"), said[name]


@pytest.mark.parametrize("name", [*BROKEN, *NEVER_RUN])
def test_a_broken_one_fails_for_its_own_cause(said, name):
    assert re.match(f"FAIL.*{(BROKEN | NEVER_RUN)[name][1]}", said[name]), said[name]


def test_update_is_the_way_out_of_a_stale_notebook(tmp_path):
    notebook = new_notebook(cells=[new_code_cell("print(20)")], metadata={"widgets": {}})
    nbformat.write(notebook, tmp_path / "a.ipynb")
    assert ninthage("check", tmp_path).stdout.count("ninthage check --update") == 2
    assert ninthage("check", "--update", tmp_path).returncode == ninthage("check", tmp_path).returncode == 0
    assert nbformat.read(tmp_path / "a.ipynb", as_version=4).cells[0].outputs[0].text == "20\n"


def test_a_lesson_saved_by_plain_jupyterlab_fails_until_it_is_updated(tmp_path):
    written(path := tmp_path / "a.ipynb", ["from ninthage_helpers import explore\nexplore()"], run=True)
    path.chmod(0o640)
    assert "“model not found”" in ninthage("check", path).stdout
    assert ninthage("check", "--update", path).returncode == ninthage("check", path).returncode == 0
    assert "widget-view" not in path.read_text("utf-8") and path.stat().st_mode & 0o777 == 0o640


def test_update_keeps_an_edit_that_is_saved_while_it_runs(tmp_path):
    path = tmp_path / "a.ipynb"
    written(path, [f"with open({str(path)!r}, 'a') as saved: saved.write(' ')"])
    edited, result = path.read_bytes() + b" ", ninthage("check", "--update", path)
    assert (result.returncode, "saved again" in result.stdout, path.read_bytes()) == (1, True, edited)


@pytest.mark.parametrize("command", ["check", "export"])
def test_ctrl_c_stops_a_command_and_its_kernels(tmp_path, command):
    for name in "abc":
        written(tmp_path / f"{name}.ipynb", [f"open({str(tmp_path / 'started')!r}, 'w').close()\nwhile True: pass"])
    with subprocess.Popen(
        [sys.executable, "-m", "ninthage_helpers", command, tmp_path], cwd=tmp_path, stderr=subprocess.PIPE
    ) as check:
        while not (tmp_path / "started").exists():
            assert check.poll() is None
            time.sleep(0.1)
        children = psutil.Process(check.pid).children(recursive=True)
        check.send_signal(signal.SIGINT)
        assert check.wait(30) == 130 and b"Traceback" not in check.stderr.read()  # a cell may run for 120 s
    _gone, alive = psutil.wait_procs(children, 10)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
