"""Part one teaches each statement of the text that the course was ordered from, and shows the geometry at work."""

import nbformat
import pytest

from ninthage_helpers import Character, Unit, draw, explore, load
from ninthage_helpers.apps.lessons import without_the_code_sections
from ninthage_helpers.drawing.style import BASES, GROUND, TINTS, TROOPS
from tests.helpers import ROOT, compiled, needs_tex, ninthage, run_cells

FIGURE_1 = ROOT / "figures/figure-1.toml"
# Each statement in our words, the lesson and section that teach it, and what one cell there says in each language.
STATEMENTS = {
    "The footprint is the ground under all the bases.": (
        "02",
        "The footprint",
        "ground under the bases of all",
        "Отпечаток подразделения** — это",
    ),
    "In the figure it is the green zone.": ("02", "The footprint", "the green zone", "зелёная зона"),
    "The centre is where the diagonals cross.": (
        "03",
        "Finding",
        "where they cross",
        "Центр подразделения** — точка их пересечения",
    ),
    "The diagonals start at the corners.": ("03", "Finding", "the footprint's corners", "из углов отпечатка"),
    "A unit has a facing.": ("04", "Four arcs", "**facing**", "**ориентация**"),
    "It has four arcs of sight.": ("04", "Four arcs", "front, rear and two flanks", "четыре **сектора обзора**"),
    "Their lines leave the corners at 135°.": ("04", "Four arcs", "at **135°**", "под **135°**"),
    "Each arc opens 90°.": ("04", "Four arcs", "opens **90°**", "раскрыт на **90°**"),
    "Each arc starts from its own side.": ("04", "Four arcs", "the side that it is named for", "по которой назван"),
    "A round base has no arcs.": ("04", "Round bases", "**no arcs**", "**нет секторов**"),
    "It sees from any point, any way.": (
        "04",
        "Round bases",
        "**line of sight** from any point",
        "**Линию видимости**",
    ),
    "A unit has ranks and files.": ("01", "Ranks and files", "columns are **files**", "вглубь — **колонны**"),
    "The last rank may be short.": ("01", "Ranks and files", "last rank may be short", "только последний ряд"),
    "A character may join on another base.": ("01", "Characters", "On any other base", "На любой другой подставке"),
    "The game goes by turns.": ("05", "Turns and", "**turn-based**", "**пошаговая игра**"),
    "It lasts six of them.": ("05", "Turns and", "**6 game turns**", "**6 игровых ходов**"),
    "The players take one each in a game turn.": ("05", "Turns and", "two **player turns**", "двух **ходов игрока**"),
    "It ends when both have had six.": ("05", "Turns and", "each player has had six", "каждый сделал по шесть"),
    "A player fights one round in a turn.": (
        "05",
        "Turns and",
        "one **round of close combat**",
        "один **раунд ближнего боя**",
    ),
    "The four phases have a strict order.": (
        "05",
        "Turns and",
        "strict order: movement, magic, shooting, close",
        "движения, магии, стрельбы и ближнего боя",
    ),
}


def lesson(number, lang="en"):
    (path,) = ROOT.glob(f"notebooks/{lang}/{number}_*.ipynb")
    return path


def texts(number, lang="en"):
    return [cell.source for cell in nbformat.read(lesson(number, lang), 4).cells if cell.cell_type == "markdown"]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_each_statement_has_a_cell_that_teaches_it(statement):
    number, section, english, russian = STATEMENTS[statement]
    place = next(n for n, text in enumerate(texts(number)) if english in text)
    headings = [text for text in texts(number)[: place + 1] if text.startswith("## ")]
    assert headings[-1].startswith(f"## {section}") and russian in texts(number, "ru")[place]


@pytest.mark.parametrize("number", ["02", "03", "04", "05"])
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_lesson_sets_its_rule_apart(number, lang):
    assert sum("\n> " in text for text in texts(number, lang)) == 1


def test_plain_shapely_agrees_with_the_package(capsys):
    _all = [*run_cells(lesson("02")), *run_cells(lesson("03"))]
    assert capsys.readouterr().out.splitlines() == [
        f"Area, mm²: {13 * 20 * 20 + 25 * 25}.0",
        "The same as unit.footprint: True",
        "shapely: (62.5, -30.0)  unit.centre: (62.5, -30.0)",
    ]
    slider, answer = [shown for _cell, shown in run_cells(lesson("04")) if shown][-1].children
    for x in range(-100, 251):
        slider.value = x
        is_in_front = -50 <= x <= 125 + 50
        assert answer.value == f"shapely: {is_in_front}, unit.arcs_at: {is_in_front}"


@pytest.mark.parametrize("number", ["02", "03", "04"])
def test_a_page_that_hides_code_leaves_those_sections_out(number, tmp_path):
    kept = without_the_code_sections(nbformat.read(lesson(number), 4))
    assert "shapely" not in "".join(cell.source for cell in kept) and kept[-1].source.startswith("---")
    ninthage("export", lesson(number), "--still", "--out", tmp_path)
    html = (tmp_path / f"{lesson(number).stem}.html").read_text("utf-8")
    assert "Who was right?" in html and "Work it out" not in html


def test_figure_1_is_green_on_white():
    inks = [shape.ink for shape in load(FIGURE_1).page.shapes]
    assert not [ink for ink in inks if ink.level in (TINTS, GROUND)]
    assert {ink.fill for ink in inks if ink.level == BASES} <= {None, *TROOPS["green"]}


def test_the_numbers_in_its_caption_follow_an_edit(tmp_path):
    edited = FIGURE_1.read_text("utf-8").replace("files = 5", "files = 7").replace('"25x25"', '"25x50"')
    (tmp_path / "a.toml").write_text(edited, "utf-8")
    caption = load(tmp_path / "a.toml", lang="ru").page.labels[-1]
    assert " ".join(caption.lines).startswith("Рядов — 3, колонн — 7, моделей в последнем ряду — 3.")
    assert "подставке 25×50" in " ".join(caption.lines)
    assert len({x for _line, x, _y in caption.baselines()}) == 1 and caption.is_flush_left


def test_white_ground_is_saved(tmp_path):
    load(FIGURE_1).save(tmp_path / "a.toml")
    assert load(tmp_path / "a.toml").svg == load(FIGURE_1).svg


@needs_tex
def test_a_long_caption_is_set_flush_left_in_latex_too(tmp_path):
    (tmp_path / "a.toml").write_text(f'[[unit]]\n[[note]]\ntext = "{"word " * 110}"', "utf-8")
    load(tmp_path / "a.toml").save(tmp_path / "a.pdf_tex")
    assert "{@{}l@{}}" in (tmp_path / "a.pdf_tex").read_text("utf-8")
    compiled(tmp_path, r"\input{a.pdf_tex}")


TWO_FAILURES = """
unit = [{name.en = "Archers", name.ru = "Лучники"}, {name.en = "Orcs", name.ru = "Орки", centre = [0, 100]}]
[[ask]]
question = "sight"
unit = 1
other = 2
expect = "hidden"
[[ask]]
question = "contact"
unit = 1
other = 2
expect = "touching"
"""


def test_every_failing_expect_is_reported_at_once_in_one_language(tmp_path):
    (tmp_path / "a.toml").write_text(TWO_FAILURES, "utf-8")
    said = ninthage("figures", "a.toml", "--lang", "ru", cwd=tmp_path).stderr
    assert '`expect = "hidden"`' in said and '`expect = "touching"`' in said
    assert "Лучники → Орки" in said and "Archers" not in said


def test_an_expect_is_saved_while_it_is_true(tmp_path):
    (tmp_path / "a.toml").write_text(TWO_FAILURES.replace("hidden", "seen").replace("touching", "apart"), "utf-8")
    load(tmp_path / "a.toml").save(tmp_path / "b.toml")
    assert (tmp_path / "b.toml").read_text("utf-8").count("expect") == 2
    explorer = explore(load(tmp_path / "a.toml"), controls=["facing"])
    explorer.controls["facing"].value = 180
    explorer.save(tmp_path / "c.toml")
    assert "apart" in (saved := (tmp_path / "c.toml").read_text("utf-8")) and "seen" not in saved


@pytest.mark.parametrize("edition", [1, 3])
@pytest.mark.parametrize(
    ("control", "value", "said"),
    [
        ("files", 6, "The troops stand in 6 files, and the rectangle is 145 mm wide. The centre is 72.5 mm"),
        ("ranks", 2, "The troops stand in 2 ranks, and the rectangle is 40 mm deep. The centre is 62.5 mm"),
        ("last_rank", 1, "The last rank has 1 of 5. That moves neither"),
        ("character", "40x40", "40×40 matches 20×20, so the character stands inside"),
        ("character", "none", "Without that character, the rectangle is 100 × 60 mm."),
        ("facing", 90, "It is turned 90° clockwise. The arcs turn"),
    ],
)
def test_the_caption_says_in_two_sentences_what_the_last_slider_did(edition, control, value, said):
    explorer = explore(edition=edition)
    assert "5 files" in explorer.caption and explorer.caption.count(". ") == 1
    explorer.controls[control].value = value
    assert explorer.caption.startswith(said) and explorer.caption.count(". ") == 1


def test_each_character_has_sliders_of_his_own():
    explorer = explore(Unit(3, 5, characters=[Character("25x25", side="left"), Character("25x25", side="right")]))
    explorer.controls["character_2"].value = "40x40"
    assert explorer.caption.startswith("40×40 matches")
    explorer.controls["place_2"].value = 2
    assert [(str(each.base), each.side, each.file) for each in explorer.unit.characters] == [
        ("25×25", "left", None),
        ("40×40", None, 2),
    ]
    explorer.controls["character_2"].value = "none"
    assert len(explorer.unit.characters) == 1 and "character_3" not in explorer.controls


def test_a_character_is_of_his_units_colour():
    purple = Unit(2, 5, characters=[Character("25x25")], player=2)
    inks = [shape.ink for shape in draw(purple).page.shapes if shape.ink.level == BASES]
    assert {ink.fill for ink in inks} <= {None, *TROOPS["purple"]}


def test_a_note_quotes_the_units_size_and_white_ground_holds_for_every_panel(tmp_path):
    panel = '[[panel]]\nunit = [{files = 5, show = ["arcs"]}]\nnote = [{text = "{unit.width} by {unit.depth}"}]\n'
    (tmp_path / "a.toml").write_text("tints = false\n" + panel * 2)
    page = load(tmp_path / "a.toml").page
    assert ("a) 100 by 20",) in [each.lines for each in page.labels]
    assert not [each for each in page.shapes if each.ink.level == TINTS]
