import re

import pytest

from tests.helpers import ROOT, ninthage


@pytest.mark.parametrize("languages", ["en,ru", "ru"])
def test_the_export_stands_alone(tmp_path, languages):
    assert ninthage("export", "--lang", languages, "--out", tmp_path).returncode == 0
    pages = list(tmp_path.rglob("*.html"))
    assert len(pages) == 1 + len(languages.split(",")) * len(list((ROOT / "notebooks/source").glob("*.md")))
    for page in pages:
        html = page.read_text("utf-8")
        assert "<script" not in html and "from ninthage_helpers import" not in html
        assert page.name == "index.html" or re.search(r'<img src="data:image/png[^>]* alt="\w', html)
        for link in re.findall(r'(?:href|src)="(?!#|data:)([^"]*)"', html):
            assert (page.parent / link).is_file(), (page, link)
    assert (tmp_path / "ru/04_arcs.html").read_text("utf-8").count("<summary>Ответ") == 5
