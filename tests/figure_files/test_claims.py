"""Figures whose words stay true, and panels that say only what differs."""

import pytest
import shapely

from ninthage_helpers import Style, load
from ninthage_helpers.errors import InputError
from tests.helpers import needs_tex, texts

TWO = """edition = 2
unit = [
    { name = "Left", files = 4 },
    { name = "B", files = 5, facing = 180, at = "Left.front", anchor = "front" },
]
"""
ASK = 'ask = [{ question = "contact", unit = "Left", other = "B", expect = "%s" }]\n'


@pytest.fixture
def built(tmp_path):
    def built(text, **options):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return load(tmp_path / "mine.toml", **options)

    return built


def test_a_wrong_expectation_names_the_line_and_both_answers(built):
    assert built(TWO + ASK % "4 + 5")
    with pytest.raises(InputError, match=r'mine.toml, line 6: .*"4\+4".*Left → B.*"touching", "4\+5"'):
        built(TWO + ASK % "4+4")


APART = """edition = 2
unit = [{ name = "A", files = 4 }, { name = "B", files = 5, facing = 180, at = [40, "8in"], anchor = "front" }]
"""


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        *(('"relation"', each) for each in ("8", "8.0", '"8.00in"', '"8″"', "'8\"'", '"8,0 in"', '"203.2mm"')),
        *(('"charge", speed = 4', each) for each in ('"Needs 4+"', '"4+"', '["needs_4", "4 +5", "Front"]')),
        ('"cover"', '["none", "0 %"]'),
    ],
)
def test_an_answer_may_be_typed_as_people_type_it(built, question, typed):
    ask = f'ask = [{{ question = {question}, unit = "A", other = "B", expect = {typed} }}]'
    assert built(APART + ask)
    with pytest.raises(InputError, match=r"line 3: .*no longer true"):
        built(APART.replace('"8in"', '"9.5in"') + ask + "\nterrain = [{ centre = [40, 99], size = [60, 9] }]")


@pytest.mark.parametrize(
    ("typed", "words"),
    [('"visible"', "Choose among: seen, hidden"), ('"hiden"', "Did you mean “hidden”"), ("true", "text in quotes")],
)
def test_an_unknown_answer_is_not_taken_for_a_changed_ruling(built, typed, words):
    with pytest.raises(InputError, match=f"line 3: .*{words}"):
        built(APART + f'ask = [{{ question = "sight", unit = "A", other = "B", expect = {typed} }}]')


@pytest.mark.parametrize("number", ["{contact.all}", "{cover.share}"])
def test_a_number_that_no_ruling_gives_gets_a_warning(built, number):
    with pytest.warns(UserWarning, match=f"line 7: .*Nothing here gives {number}"):
        built(TWO + ASK % "touching" + f'note = [{{ text.en = "{{contact.both}}", text.ru = "{number}" }}]')


def test_a_unit_that_stands_by_a_later_one_is_told_the_order(built):
    with pytest.raises(InputError, match=r"line 7: .*“B” comes later in the file"):
        built(TWO + '[[panel]]\nunit = [{ name = "Left", at = "B.rear" }]')


def test_a_panel_changes_only_what_it_says_and_its_numbers_follow(built):
    note = 'note = [{ text.en = "{contact.both} {of.them}", text.ru = "Всего {contact.both}" }]\n'
    text = f'{TWO}{ASK % "touching"}[[panel]]\n{note}[[panel]]\nunit = [{{ name = "b", files = 2 }}]\n{note}'
    assert {"a) 9 {of.them}", "b) 6 {of.them}"} <= {*texts(built(text).svg)}
    assert "b) Всего 6" in texts(built(text, lang="ru").svg)
    with pytest.raises(InputError, match=r"line 6: .*apart"):
        built(text.replace("files = 2", "centre = [0, 300]"))


def test_a_ghost_takes_its_units_size_place_and_colour_as_they_were_first_said(built):
    moved = '[[panel]]\nunit = [{ ghost_of = "b" }, { name = "B", centre = [0, 99] }, { ghost_of = 2, facing = 9 }]'
    _left, real, before, turned = built(TWO + moved).figure.scenes[0].pieces
    assert (real.unit.centre, before.unit.centre, turned.unit.facing) == ((0, 99), pytest.approx((40, 10)), 9)
    assert [(each.ghost, each.colour, each.name, each.unit.files) for each in (before, turned)] == [
        (True, "purple", "", 5)
    ] * 2
    with pytest.raises(InputError, match=r"line 7: .*No unit is called “C”"):
        built(TWO + '[[panel]]\nunit = [{ ghost_of = "C" }]')


@pytest.mark.parametrize(
    ("more", "words"),
    [("terrain = [{ centre = [5, -5], size = [9, 9] }]", "impassable"), ("shape = [{ table = true }]", "on the table")],
)
def test_a_unit_that_cannot_stand_there_gets_a_warning(built, more, words):
    with pytest.warns(UserWarning, match=words):
        built(TWO + more)


def test_a_band_goes_round_a_unit_called_left(built):
    (scene,) = built(TWO + 'shape = [{ around = "Left", distance = 10 }]').figure.scenes
    assert scene.outline(scene.shapes[0]).bounds == pytest.approx((-10, -30, 90, 10))


def test_a_spread_block_grows_by_its_gaps_and_is_saved_as_it_was_given(built, tmp_path):
    picture = built("[[unit]]\nranks = 2\nfiles = 3\nspread = 12.5")
    assert (picture.units[0].width, picture.units[0].depth) == pytest.approx((85, 52.5))
    picture.save(tmp_path / "again.toml")
    assert load(tmp_path / "again.toml").svg == picture.svg


@pytest.mark.parametrize(("x", "crowded"), [(-57, 1), (-90, 0)])
def test_symbols_that_cover_each_other_are_reported(built, x, crowded):
    dice = f'note = [{{ at = [-60, 0], symbol = "die-3" }}, {{ at = [{x}, 0], symbol = "die-4" }}]'
    assert built(TWO + dice).page.crowded == crowded


def test_a_name_stands_by_its_own_unit(built):
    picture = built(
        """width = 60
        unit = [
            { name = "Spears" },
            { name = "Behind", files = 9, at = "Spears.rear", anchor = "front" },
            { name = "Giant", base = "40x40", centre = [-60, 10] },
            { name = "E", centre = [300, 100] },
        ]"""
    )
    (label,) = [shapely.box(*each.box) for each in picture.page.labels if each.lines == ("Spears",)]
    gaps = [label.distance(shapely.Polygon(picture.page.view.to_page(unit.corners))) for unit in picture.units]
    assert gaps[0] <= min(gaps) + 1


@needs_tex
def test_an_opentype_font_is_not_embedded_as_truetype(built, tmp_path):
    built(TWO, style=Style(font="Latin Modern Roman")).save(tmp_path / "a.pdf")
    assert b"/FontFile2" not in (tmp_path / "a.pdf").read_bytes()
    built(TWO).save(tmp_path / "b.pdf")
    assert b"/FontFile2" in (tmp_path / "b.pdf").read_bytes()
