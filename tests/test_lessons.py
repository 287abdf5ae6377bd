import json
import re
import statistics

import pytest

from ninthage_helpers.checking import comparing
from tests.helpers import ROOT, run_cells
from tools import notebooks

SOURCES = sorted((ROOT / "notebooks/source").glob("*.md"))
each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)


def stored(source, lang):
    return json.loads((ROOT / "notebooks" / lang / f"{source.stem}.ipynb").read_text("utf-8"))["cells"]


@each_lesson
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_built_lessons_are_current_with_their_source(source, lang):
    fresh = [cell.source for cell in notebooks.unexecuted(source, lang).cells]
    assert ["".join(cell["source"]) for cell in stored(source, lang)] == fresh, "run: make notebooks"


@each_lesson
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_stored_pictures_and_sentences_are_todays(source, lang, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for cell, shown in run_cells(ROOT / "notebooks" / lang / f"{source.stem}.ipynb"):
        stored = [out for out in cell.get("outputs", []) if "image/png" in out.get("data", {})]
        assert len(stored) == hasattr(shown, "_repr_mimebundle_")
        if stored:
            fresh = {"data": shown._repr_mimebundle_()[0]}
            assert fresh["data"]["text/plain"] == stored[0].data["text/plain"], "run: make notebooks"
            assert comparing.difference(*comparing.pictures_in([*stored, fresh])) is None, "run: make notebooks"


@pytest.mark.parametrize(
    ("stem", "english", "russian"),
    [
        ("09_moving", "Only a single model may **pivot**", "может лишь одиночная модель"),
        ("09_moving", "a march takes a test", "перед маршем проходят проверку"),
        ("11_base_contact", "A line along a base's edge counts", "даже вдоль края подставки"),
    ],
)
def test_a_rule_that_no_picture_shows_is_said_in_both_languages(stem, english, russian):
    for lang, words in (("en", english), ("ru", russian)):
        assert any(words in "".join(cell["source"]) for cell in stored(ROOT / stem, lang))


def test_no_built_lesson_has_lost_its_source():
    for lang in ("en", "ru"):
        assert sorted(path.stem for path in (ROOT / "notebooks" / lang).glob("*.ipynb")) == [s.stem for s in SOURCES]


@pytest.mark.slow
def test_building_twice_changes_nothing():
    assert notebooks.executed(SOURCES[1], "ru") == notebooks.executed(SOURCES[1], "ru")


@each_lesson
def test_a_lesson_is_short_and_shows_a_picture_early(source):
    cells = stored(source, "en")
    assert any("image/png" in out["data"] for cell in cells[:4] for out in cell.get("outputs", []))
    assert all(len(cell["source"]) <= 4 for cell in cells if cell["cell_type"] == "code")
    texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    words = [len(re.sub(r'<p class="ninthage-hint">.*</p>|<span [^>]*>|<!--.*-->', "", text).split()) for text in texts]
    assert statistics.median(words) <= 50


@each_lesson
def test_russian_lessons_are_russian_throughout(source):
    for cell in stored(source, "ru"):
        shown = [out["data"]["text/plain"] for out in cell.get("outputs", []) if "image/png" in out["data"]]
        for text in shown + [cell["source"]] * (cell["cell_type"] == "markdown"):
            assert re.search("[а-я]{3}", "".join(text)), text


@pytest.mark.parametrize(
    "text",
    [
        "<!-- en -->\n# A\n\nOne.\n\nTwo.\n<!-- ru -->\n# Б\n\nРаз.",
        "<!-- en -->\n# A",
        "# A\n<!-- en -->\nB\n<!-- ru -->\nБ",
    ],
)
def test_an_unpaired_paragraph_is_refused(tmp_path, text):
    (source := tmp_path / "09_new.md").write_text(text, "utf-8")
    with pytest.raises(ValueError, match=r"09_new\.md"):
        notebooks.unexecuted(source, "en")


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_glossary_is_in_alphabetical_order_and_each_term_links_to_its_lesson(lang):
    rows = "".join(stored(ROOT / "glossary", lang)[1]["source"]).splitlines()[2:]
    terms = [re.match(r"\| \[(.+?)]\((\w+\.ipynb)\)", row).groups() for row in rows]
    words = [re.sub(r"[^\w ]", "", term).casefold() for term, _lesson in terms]
    assert words == sorted(words) and len(set(words)) == len(words) > 30
    assert all((ROOT / "notebooks" / lang / lesson).exists() for _term, lesson in terms)
