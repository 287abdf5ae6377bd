"""Proof that the check can fail: each fault is planted in a copy of a lesson, and must be caught by name."""

import base64
import io
import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image, ImageDraw, PngImagePlugin

from tests.helpers import ROOT, ninthage

pytestmark = pytest.mark.slow
EXPLORER = "explorer = explore()\n"


def cell(notebook):
    return next(cell for cell in notebook.cells if cell.cell_type == "code")


def stored(notebook):
    return cell(notebook).outputs[0].data


def with_code(code):
    def plant(notebook):
        cell(notebook).source = cell(notebook).source.replace("explore()", f"{EXPLORER}{code}\nexplorer")

    return plant


def with_picture(change=lambda image: image, software=None, **saving):
    def plant(notebook):
        image, out = Image.open(io.BytesIO(base64.b64decode(stored(notebook)["image/png"]))), io.BytesIO()
        info = PngImagePlugin.PngInfo()
        info.add_text("Software", software or image.info["Software"])
        change(image.convert("RGB")).save(out, "png", pnginfo=info, **saving)
        stored(notebook)["image/png"] = base64.b64encode(out.getvalue()).decode()

    return plant


def lose_a_label(image):
    """Paints out the scale bar's words, the smallest label that there is."""
    ImageDraw.Draw(image).rectangle((160, 765, 205, 800), fill="white")
    return image


def both(*plants):
    return lambda notebook: [plant(notebook) for plant in plants]


def changed_number(notebook):
    stored(notebook)["text/plain"] = stored(notebook)["text/plain"].replace("62.5", "63.5")


OLD = "Matplotlib version3.0.1, https://matplotlib.org/"
AT_MAXIMUM = 'explorer.controls["files"].observe(lambda change: 1 / (change.new - 20), "value")'
FAULTS = {
    "exception": (with_code("1 / 0"), r"cell 1 .*caused an exception.*ZeroDivisionError"),
    "changed_number": (changed_number, r"cell 1 .*outputs differ.*63\.5"),
    "changed_picture": (with_picture(lose_a_label), "cell 1 .*the picture changed"),
    "changed_tint": (with_picture(lambda image: image.point(lambda level: level - 15)), "cell 1 .*the picture changed"),
    "missing_picture": (lambda notebook: stored(notebook).pop("image/png"), "cell 1 .*a picture is missing"),
    "unwired_slider": (
        with_code('explorer.controls["files"].unobserve_all("value")'),
        "cell 1 .*“files” changes neither",
    ),
    "raises_at_maximum": (with_code(AT_MAXIMUM), "cell 1 .*“files” set to 20: ZeroDivisionError"),
    "button_raises": (with_code('explorer.controls["reset"].on_click(lambda _: {}[0])'), "“reset” pressed: KeyError"),
    "other_matplotlib_and_fault": (both(with_picture(software=OLD), with_code(AT_MAXIMUM)), "“files” set to 20"),
    "unexecuted": (lambda notebook: cell(notebook).update(execution_count=None, outputs=[]), "cell 1 .*unexecuted"),
    "widget_state": (lambda notebook: notebook.metadata.update(widgets={}), "stored with widget state"),
    "stored_error": (
        lambda notebook: cell(notebook).outputs.append(nbformat.v4.new_output("error", ename="Oops", evalue="")),
        "cell 1 .*stored with an error: Oops",
    ),
}
HEALTHY = {
    "other_compressor": both(with_code(""), with_picture(lambda image: image.quantize(256), compress_level=1)),
    "other_matplotlib": both(with_code(""), with_picture(lose_a_label, software=OLD)),
}
TEACHER = """\
import ipywidgets as w
from pathlib import Path

def table(models=10, rank=(1, 4)):
    print(Path("army.txt").read_text(), models // rank)

w.interact(table, rank=w.IntSlider(2, min=%d, max=4, description="rank"))
play, said, again = w.Play(), w.Label(), w.Button(description="again")
turn = w.IntSlider(description="turn")
link = w.jslink((play, "value"), (turn, "value"))
turn.observe(lambda change: setattr(said, "value", str(change.new)), "value")
again.on_click(lambda _: (Path("saved.txt").touch(), setattr(said, "value", "0")))
"""


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """One run of the check over all the copies, and what it said of each."""
    folder = tmp_path_factory.mktemp("planted")
    for name, plant in {**{name: plant for name, (plant, _says) in FAULTS.items()}, **HEALTHY}.items():
        notebook = nbformat.read(ROOT / "notebooks/en/00_start.ipynb", as_version=4)
        plant(notebook)
        nbformat.write(notebook, folder / f"{name}.ipynb")
    (folder / "army.txt").write_text("Elves")
    own = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(TEACHER % 1)])
    NotebookClient(own).execute(cwd=str(folder))
    del own.metadata["widgets"]
    nbformat.write(own, folder / "teacher.ipynb")
    own.cells[0].source = TEACHER % 0
    nbformat.write(own, folder / "teacher_divides_by_zero.ipynb")
    result = ninthage("check", ".", cwd=folder)
    said = {}
    for verdict in re.split(r"^(?=FAIL|ok  )", result.stdout, flags=re.MULTILINE)[1:]:
        name = re.search(r"(\w+)\.ipynb", verdict)[1]
        said[name] = said.get(name, "") + verdict
    return folder, result, said


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(checked, fault):
    _folder, result, said = checked
    assert result.returncode == 1
    assert re.match(rf"FAIL {fault}\.ipynb: .*{FAULTS[fault][1]}", said[fault], re.DOTALL), said[fault]


@pytest.mark.parametrize("name", [*HEALTHY, "teacher"])
def test_a_healthy_notebook_passes(checked, name):
    assert checked[2][name].startswith("ok"), checked[2][name]


def test_another_matplotlib_skips_the_pixels_and_says_so(checked):
    _folder, result, said = checked
    assert "pictures 0, controls 8" in said["other_matplotlib"] and "pictures 1" in said["other_compressor"]
    assert "Pixel comparison skipped: matplotlib 3.0.1" in result.stdout


def test_a_teachers_own_widgets_are_driven_too(checked):
    assert "“rank” set to 0: ZeroDivisionError" in checked[2]["teacher_divides_by_zero"]


def test_only_difference_images_are_left_behind(checked):
    left = [path for path in checked[0].rglob("*.*") if path.suffix != ".ipynb" and path.name != "army.txt"]
    assert sorted(re.search(r"changed_\w+", path.name)[0] for path in left) == ["changed_picture", "changed_tint"]


def test_finding_no_notebook_is_an_error(tmp_path):
    (tmp_path / ".ipynb_checkpoints").mkdir()
    shutil.copy(ROOT / "notebooks/en/00_start.ipynb", tmp_path / ".ipynb_checkpoints")
    result = ninthage("check", tmp_path)
    assert (result.returncode, "no notebook found" in result.stderr) == (2, True)
    (tmp_path / "broken.ipynb").write_text("{")
    result = ninthage("check", tmp_path)
    assert (result.returncode, "broken.ipynb: this is not a notebook" in result.stderr) == (2, True)
