"""`ninthage check` on our own lessons. Their code is the same in each language, so each is driven in one."""

import re

import pytest

from tests.helpers import ROOT, ninthage

QUICK = [ROOT / "notebooks/en/00_start.ipynb", ROOT / "notebooks/ru/05_turns.ipynb"]
THE_REST = [path for path in sorted(ROOT.glob("notebooks/ru/*.ipynb")) if path.name not in [q.name for q in QUICK]]


@pytest.mark.parametrize("lessons", [QUICK, pytest.param(THE_REST, marks=pytest.mark.slow)], ids=["two", "the rest"])
def test_lessons_pass_with_every_picture_compared(tmp_path, lessons):
    result = ninthage("check", *lessons, cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "skipped" not in result.stdout, "install with constraints.txt, or run: make notebooks"
    stored = [path.read_text("utf-8") for path in lessons]
    assert result.stdout.count("ok   ") == len(stored)
    assert sum(map(int, re.findall(r"(?:pictures|рисунков) (\d+)", result.stdout))) == "".join(stored).count(
        '"image/png": "'
    )
    assert not list(tmp_path.iterdir())
