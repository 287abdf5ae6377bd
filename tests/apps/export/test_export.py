"""The export as files. tests/browser/test_played.py plays it."""

import re
import shutil
from urllib.parse import unquote

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from tests.helpers import ROOT, ninthage


@pytest.mark.parametrize("languages", ["en,ru", "ru"])
def test_the_still_export_stands_alone(tmp_path, languages):
    assert ninthage("export", "--still", "--lang", languages, "--out", tmp_path).returncode == 0
    pages = list(tmp_path.rglob("*.html"))
    assert len(pages) == 1 + len(languages.split(",")) * len(
        [*ROOT.glob("notebooks/source/*.md")]
    )  # No table, but a front
    for page in pages:
        html = page.read_text("utf-8")
        assert "<script" not in html and "from ninthage_helpers import" not in html and "Run All" not in html
        assert page.name == "index.html" or re.search(r'<img src="data:image/png[^>]* alt="\w', html)
        for link in re.findall(r'(?:href|src)="(?!#|data:)([^"]*)"', html):
            file, _mark, heading = link.partition("#")
            assert (page.parent / file).is_file(), (page, link)
            assert not heading or f'id="{unquote(heading)}"' in unquote((page.parent / file).read_text("utf-8")), link
        assert page.name == "index.html" or 'href="index.html"' in html
    first_screen = (tmp_path / "index.html").read_text("utf-8").partition("<section")[0]
    assert ('<a href="ru/index.html"' in first_screen) == ("," in languages)
    assert (tmp_path / "ru/04_arcs.html").read_text("utf-8").count("<summary>Ответ") == 3


@pytest.mark.slow
def test_only_our_own_unchanged_files_are_replaced(tmp_path):
    def exported():
        return ninthage("export", "--still", "--lang", "en", "--out", tmp_path)

    index = tmp_path / "index.html"
    index.write_text("<h1>Our club</h1>")
    refused = exported()
    assert (refused.returncode, "index.html" in refused.stderr, list(tmp_path.iterdir())) == (2, True, [index])
    shutil.copy(ROOT / "tests/cases/released/index.html", index)
    assert exported().returncode == 2  # It has no seal, so nothing shows that it was never edited.
    index.unlink()
    assert exported().returncode == exported().returncode == 0
    index.write_bytes(index.read_bytes().replace(b"<h1>", b"<h1>Our club plays "))
    assert exported().returncode == 2 and "Our club plays" in index.read_text("utf-8")


def test_a_teachers_lessons_are_exported_and_their_text_stays_text(tmp_path):
    (mine := tmp_path / "mine").mkdir()
    Image.new("RGB", (7, 7)).save(mine / "map.png")
    evil = "<script>alert(1)</script> <img src=x onerror=alert(2)> [go](javascript:alert(3))"
    cells = [
        new_markdown_cell(f"# Club `</title>` night\n\n{evil}\n\n![map](map.png) [next](c.ipynb) [broken](b.ipynb)"),
        new_code_cell("from ninthage_helpers import *\nopen('litter', 'w').close()\nprint('<b>said</b>')"),
        new_code_cell("explore(Unit(2, 5, name='<i>Ours</i>'), controls=['files'])"),
        new_code_cell("import ipywidgets\nipywidgets.IntSlider()"),
        new_code_cell("explore(Unit(), controls=['unit'])"),
    ]
    nbformat.write(new_notebook(cells=cells), mine / "a.ipynb")
    plan = [
        new_markdown_cell("<!-- record: flies 1..3 -->"),
        new_code_cell("from ninthage_helpers import *\nexplore()"),
    ]
    nbformat.write(new_notebook(cells=plan), mine / "b.ipynb")
    nbformat.write(new_notebook(cells=[new_markdown_cell("# C")]), mine / "c.ipynb")
    result = ninthage("export", "mine", "--out", "out", cwd=tmp_path)
    html = (tmp_path / "out/a.html").read_text("utf-8")
    body = html[html.index("<body ") : html.index('<script type="module">')]
    assert (
        re.findall(r"<script[^ >]*(?: type=.[\w/]*.)?|<img src=.?x|=.javascript:|<i>|<b>said", body)
        == ['<script type="application/gzip"'] * 2
    )
    for shown in (
        "&lt;script&gt;alert(1)",
        "&lt;b&gt;said",
        'src="data:image/png',
        'href="c.html"',
        "&lt;/title&gt; night",
    ):
        assert shown in html
    assert "The widget IntSlider cannot be recorded" in result.stderr
    assert result.returncode == 2
    assert re.search(
        r"b.ipynb: cell 1 \(explore\(\)\): Its “record” comment is wrong.*Did you mean “files”", result.stderr
    )
    assert "Some controls did not fit" in html and "chooses among them: facing, x, y." in result.stderr
    assert sorted(path.name for path in mine.iterdir()) == ["a.ipynb", "b.ipynb", "c.ipynb", "map.png"]
    for page in tmp_path.glob("out/*.html"):  # b has failed, so nothing may link to it
        assert set(re.findall(r'href="(\w+)\.html"', page.read_text("utf-8"))) <= {"a", "c", "index"}, page


def test_interact_and_the_marks_of_the_check_do_not_stop_an_export(tmp_path):
    cells = [
        new_code_cell("from ipywidgets import interact\ninteract(lambda n: print(n), n=3);"),
        new_code_cell("# NBVAL_SKIP\ninput()"),
        new_code_cell("1 / 0", metadata={"tags": ["nbval-raises-exception"]}),
        new_code_cell("print('the', 'end')"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "sound.ipynb")
    nbformat.write(new_notebook(cells=[cells[2], new_code_cell("1 / 0")]), tmp_path / "broken.ipynb")
    (another := tmp_path / "jupyter/kernels/python3").mkdir(parents=True)
    (another / "kernel.json").write_text('{"argv": ["no-such-python"], "display_name": "", "language": "python"}')
    result = ninthage("export", ".", "--out", "out", cwd=tmp_path, JUPYTER_PATH=str(tmp_path / "jupyter"))
    assert result.returncode == 2 and "Traceback" not in result.stderr
    assert "cell 1 (interact(lambda n: print(n), n=3);): The widget interactive cannot be recorded" in result.stderr
    assert "broken.ipynb: cell 2 (1 / 0): A cell stops" in result.stderr
    html = (tmp_path / "out/sound.html").read_text("utf-8")
    assert "<pre>n: 3</pre><pre>3\n</pre>" in html.replace("</pre>\n", "</pre>")
    assert "ZeroDivisionError" in html and "the end" in html
    assert re.findall(r'href="(\w+\.html)', (tmp_path / "out/index.html").read_text("utf-8")) == ["sound.html"] * 2
