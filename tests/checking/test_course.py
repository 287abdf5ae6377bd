import re

from tests.helpers import ROOT, ninthage


def test_the_whole_course_passes_with_every_picture_compared(tmp_path):
    result = ninthage("check", cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "skipped" not in result.stdout, "install with constraints.txt, or run: make notebooks"
    stored = [path.read_text("utf-8") for path in ROOT.glob("notebooks/*/*.ipynb")]
    assert result.stdout.count("ok   ") == len(stored)
    assert sum(map(int, re.findall(r"pictures (\d+)", result.stdout))) == "".join(stored).count('"image/png": "')
    assert not list(tmp_path.iterdir())
