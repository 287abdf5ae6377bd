"""What several test files need."""

import ast
import os
import re
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ET
from itertools import combinations
from pathlib import Path

import nbformat
import pypdfium2
import pytest
from hypothesis import assume
from hypothesis import strategies as st

from ninthage_helpers import Character, RuleError, Unit
from ninthage_helpers.apps.editions import for_edition, in_edition
from ninthage_helpers.apps.export.record_plan import plan_from
from ninthage_helpers.controls import each_control
from ninthage_helpers.drawing.style import troops
from ninthage_helpers.widgets.explore import Explored

ROOT = Path(__file__).parent.parent
SIZES = [(20, 20), (25, 25), (25, 50), (40, 40), (40, 60), (50, 50), (50, 75), (50, 100), (60, 100), (100, 150)]
SPELT = [f"{width}x{depth}" for width, depth in SIZES]
FIGURE_1_LAYERS = ["rectangle", "diagonals", "centre", "arcs", "angles"]

facings = st.floats(0, 360, exclude_max=True)
points = st.tuples(st.floats(-900, 900), st.floats(-600, 600))


@st.composite
def units(draw, most=8):
    """Legal units on rectangular bases, ragged ones too, anywhere on a table."""
    ranks, files, base = draw(st.integers(1, most)), draw(st.integers(1, most)), draw(st.sampled_from(SPELT[:4]))
    joined = st.builds(Character, st.sampled_from(SPELT), side=st.sampled_from([None, "left", "right"]))
    characters, gaps = draw(st.lists(joined, max_size=3)), draw(st.sets(st.integers(1, files)))
    try:
        room = Unit(ranks, files, base=base, characters=characters).formation.rear_room
        unit = Unit(ranks, files, sorted(set(room) - gaps) if ranks > 1 else None, base, characters)
    except RuleError:
        assume(False)
    return unit.placed(draw(points), draw(facings))


def texts(svg):
    return [element.text for element in ET.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def run_cells(path, edition=1):
    """Each cell of a lesson in one edition, and the value that it shows or None, with no kernel."""
    names = {}
    for cell in in_edition(nbformat.read(path, as_version=4), edition)["cells"]:
        shown = None
        if cell.cell_type == "code":
            *statements, last = ast.parse(cell.source).body
            exec(ast.unparse(statements if isinstance(last, ast.Expr) else [*statements, last]), names)
            shown = eval(ast.unparse(last), names) if isinstance(last, ast.Expr) else None
        yield cell, shown


def lesson_explorers(stem, edition=1):
    """Each explorer of an English lesson that has controls, and its plan."""
    found = []
    for cell, shown in run_cells(ROOT / f"notebooks/en/{stem}.ipynb", edition):
        if isinstance(shown, Explored) and shown.controls:
            plan = cell.metadata.get("ninthage", {}).get("record", "")
            found.append((shown, plan_from(plan, [*each_control(shown.activity.controls(shown.state))], shown.shown)))
    return found


def lesson_texts(source, lang, edition):
    """Each text cell of a lesson's source, as the reader of one edition has it."""
    cells = re.findall(rf"<!-- {lang} -->\n(.*?)(?=<!-- |```python|\Z)", source.read_text("utf-8"), re.DOTALL)
    return [for_edition(cell, edition).strip() for cell in cells]


def is_drawn(picture):
    """The bases of its first unit are filled in their colour. Any SVG has a path: the paper is one."""
    piece = picture.figure.scenes[0].pieces[0]
    return f"fill: {troops(piece.colour or 'green')[0]}" in picture.svg


def assert_legible(page, least=1):
    """There are at `least` so many labels, and none leaves the page or runs into another."""
    assert len(page.labels) >= least, [label.lines for label in page.labels]
    for label in page.labels:
        left, bottom, right, top = label.box
        assert 0 <= left < right <= page.width and 0 <= bottom < top <= page.height, label.lines
    assert_labels_apart(page)


def assert_labels_apart(page):
    for one, other in combinations(page.labels, 2):
        a, b = one.box, other.box
        assert a.right <= b.left or b.right <= a.left or a.top <= b.bottom or b.top <= a.bottom, (one, other)


def ninthage(*arguments, cwd=None, **environment):
    command = [sys.executable, "-m", "ninthage_helpers", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env={**os.environ, **environment}, capture_output=True, encoding="utf-8")


needs_tex = pytest.mark.skipif(not shutil.which("lualatex"), reason="LuaLaTeX is not installed; .ci/run installs it")


def pdf_text(path):
    return " ".join(pypdfium2.PdfDocument(path)[0].get_textpage().get_text_bounded().split())


def compiled(folder, body, engine="lualatex"):
    """`body` may be a whole document. LuaLaTeX gets the font that the docs name, and pdflatex none."""
    font = r"\usepackage{fontspec}\setmainfont{DejaVu Sans}" if engine == "lualatex" else ""
    preamble = rf"\documentclass{{article}}\usepackage{{graphicx,color}}{font}\pagestyle{{empty}}"
    whole = body if "documentclass" in body else rf"{preamble}\begin{{document}}\noindent {body}\end{{document}}"
    (folder / "book.tex").write_text(whole, "utf-8")
    result = subprocess.run([engine, "-interaction=nonstopmode", "book.tex"], cwd=folder, capture_output=True)
    assert result.returncode == 0, result.stdout.decode(errors="replace")[-2000:]
    assert b"Missing character" not in (folder / "book.log").read_bytes()
    return folder / "book.pdf"
