import json
import re
import shutil
import statistics
import subprocess
import sys

import pytest

from ninthage_helpers.apps.check import comparing
from ninthage_helpers.apps.editions import in_edition
from ninthage_helpers.apps.lessons import without_the_code_sections
from ninthage_helpers.rules.editions import EDITIONS
from tests.helpers import ROOT, lesson_texts, run_cells
from tools import notebooks

SOURCES = sorted((ROOT / "notebooks/source").glob("*.md"))
each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)


def stored(source, lang, with_code_sections=True):
    lesson = json.loads((ROOT / "notebooks" / lang / f"{source.stem}.ipynb").read_text("utf-8"))
    return lesson["cells"] if with_code_sections else without_the_code_sections(lesson)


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
        if cell.metadata.get("ninthage", {}).get("shows_code"):  # It has no picture of ours.
            continue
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
    cells = stored(source, "en", with_code_sections=False)
    assert any("image/png" in out["data"] for cell in cells[:6] for out in cell.get("outputs", []))
    assert all(len(cell["source"]) <= 4 for cell in cells if cell["cell_type"] == "code")
    for edition in EDITIONS if source.stem != "glossary" else ():
        words = [len(text.split()) for text in lesson_texts(source, "en", edition)]
        assert statistics.median(words) <= 60, "Shorten the lesson's text cells."
        assert sum(words) <= (1400 if source.stem.startswith("13") else 850), "Shorten the lesson."


@each_lesson
def test_russian_lessons_are_russian_throughout(source):
    for cell in stored(source, "ru", with_code_sections=False):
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
@pytest.mark.parametrize("edition", EDITIONS)
def test_the_glossary_is_in_alphabetical_order_and_each_term_links_to_its_lesson(lang, edition):
    rows = lesson_texts(ROOT / "notebooks/source/glossary.md", lang, edition)[1].splitlines()[2:]
    terms = [re.match(r"\| \[(.+?)]\((\w+\.ipynb)[#)]", row).groups() for row in rows]
    words = [re.sub(r"[^\w ]", "", term).casefold() for term, _lesson in terms]
    assert words == sorted(words) and len(set(words)) == len(words) > 30
    assert all((ROOT / "notebooks" / lang / lesson).exists() for _term, lesson in terms)


ONLY_IN = {  # Some words that the lessons have in one edition and in no other.
    "00_start": ("in the **1st**", "in the **2nd**", "in the **3rd**"),
    "02_footprint": ("You were.", "*Footprint* is", "*Footprint* is"),
    "05_turns": ("four **phases**", "five **phases**", "six **phases**"),
    "09_moving": ("costs 3.09″", "costs 3.01″", "costs 2.78″"),
    "14_terrain_and_cover": ("**half or more**", "**more than half**", "**three lines**"),
}


@each_lesson
@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_with_all_its_tags_stripped_a_lesson_is_of_one_edition(source, lang, edition):
    lesson = json.loads((ROOT / "notebooks" / lang / f"{source.stem}.ipynb").read_text("utf-8"))
    cells = (in_edition(lesson, edition) if edition > 1 else lesson)["cells"]
    texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    assert set(re.findall(r"</?(\w+)", "".join(texts))) <= {"details", "summary", "b", "code"}
    assert not re.search(r"class=|<!--", "".join(texts))

    def stripped(text):
        return re.sub(r"<[^>]*>|\{\{(live: )?|}}", "", text).strip()

    written = {stripped(each) for each in lesson_texts(source, lang, edition)}
    assert [text for text in texts[:-1] if stripped(text) not in written and "→" not in text] == []
    for words in ONLY_IN.get(source.stem, ()) if lang == "en" else ():
        assert (words in "".join(texts)) == (words == ONLY_IN[source.stem][edition - 1])
    code = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    assert re.findall(r"set_edition\((.)\)", code) == [str(edition)] * (source.stem != "table")
    assert edition == 1 or not any(cell.get("outputs") for cell in cells)


@pytest.mark.parametrize(
    "source", [each for each in SOURCES if each.stem[:2] not in ("13", "ta")], ids=lambda path: path.stem
)
def test_no_picture_can_be_switched_away_from_the_text_beside_it(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = [each for _cell, each in run_cells(ROOT / f"notebooks/en/{source.stem}.ipynb", 3)]
    assert not [each for each in shown if "edition" in getattr(each, "controls", ())]


def test_the_build_refuses_to_overwrite_a_notebook_that_was_edited_by_hand(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    monkeypatch.setattr(notebooks, "SOURCE", tmp_path / "notebooks/source")
    edited = tmp_path / "notebooks/en/03_centre.ipynb"
    assert not any(map(notebooks.was_edited, tmp_path.glob("notebooks/*/*.ipynb")))
    edited.write_text(text := edited.read_text("utf-8").replace("A common mistake", "A slip"), "utf-8")
    with pytest.raises(SystemExit, match=r"en/03_centre.ipynb was edited by hand.*source/03_centre.md"):
        notebooks.build()
    assert edited.read_text("utf-8") == text


@each_lesson
def test_no_mark_is_left_in_a_built_lesson(source):
    for lang in ("en", "ru"):
        texts = ["".join(cell["source"]) for cell in stored(source, lang) if cell["cell_type"] == "markdown"]
        assert not re.search(r"\[\[\d|\{\{", "".join(texts))


def test_lesson_00_loads_no_application_no_drill_and_no_free_table():
    code = "".join("".join(cell["source"]) for cell in stored(SOURCES[0], "en") if cell["cell_type"] == "code")
    listing = "import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}\n{listing}"], text=True)
    assert "ninthage_helpers.widgets.live" in loaded
    assert not re.findall(r"ninthage_helpers\.(?:apps|drills|explorers\.free)", loaded)
