"""Terrain, cover and charges in a figure file."""

import json

import pytest

from ninthage_helpers import Table, Unit, draw, load
from ninthage_helpers.explorers.free.table import FreeTable
from ninthage_helpers.i18n import speaking
from ninthage_helpers.widgets.free_table import ExploredPosition
from tests.helpers import ninthage

FILE = """\
edition = 3
[[unit]]
name = "Archers"
files = 2
centre = ["10in", "10in"]
[[unit]]
name = "Orcs"
files = 5
centre = ["10in", "20in"]
facing = 180
[[terrain]]
kind = "Forest"
centre = ["10in", "15in"]
size = ["8in", "2in"]
[[ask]]
question = "cover"
unit = "Archers"
other = "Orcs"
[[ask]]
question = "charge"
unit = "Orcs"
other = "Archers"
speed = "3in"
swift = true
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "night.toml").write_text(FILE)
    return tmp_path / "night.toml"


def test_both_are_measured_in_each_language_and_survive_saving(path):
    facts = json.loads(ninthage("measure", path, "--json").stdout)
    shots = [[1, 1, "soft"], [1, 2, "soft"]]
    assert facts["covers"] == [{"unit": "Archers", "other": "Orcs", "models": shots, "distance": 9.213}]
    (charge,) = facts["charges"]  # 10″ between the centres, less 20 mm
    assert [charge[key] for key in ("possible", "side", "distance", "needs", "chance")] == [
        True,
        "front",
        9.213,
        7,
        0.889,
    ]
    said = ninthage("measure", path, "--lang", "ru").stdout
    assert "«Archers» стреляет в подразделение «Orcs»" in said
    assert "«Orcs» может напасть на подразделение «Archers» с фронта" in said
    picture = load(path)
    assert picture.table.terrain[0].outline.bounds == pytest.approx([25.4 * inches for inches in (6, 14, 14, 16)])
    picture.save(path)
    assert load(path).svg == picture.svg and load(path).caption == picture.caption


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Forest"', '"swamp"', "line 12: .*“swamp” is not known"),
        ('size = ["8in", "2in"]\n', "", "line 11: .*“centre” with “size”"),
        ('speed = "3in"\n', "", "line 19: .*needs the unit's speed"),
        ('other = "Orcs"\n', 'other = "Orcs"\nswift = true\n', "line 19: .*does not take “swift”"),
    ],
)
def test_a_slip_gets_its_line_and_its_cause(path, old, new, message):
    path.write_text(FILE.replace(old, new))
    with pytest.raises(ValueError, match=message):
        load(path)


def test_rulings_use_the_names_of_their_language_and_fall_back_on_english(path):
    named = FILE.replace('name = "Orcs"', 'name.en = "Orcs"\nname.ru = "Орки"')
    path.write_text(named.replace('kind = "Forest"', 'kind = "Forest"\nname.en = "Wood"\nname.ru = "Роща"'), "utf-8")
    said = ninthage("measure", path, "--lang", "ru", "--sight").stdout
    assert "подразделение «Орки»" in said and "на пути «Роща»" in said and " 2 Орки" in said
    assert "на пути «Роща»" in load(path, lang="ru").caption and load(path, lang="ru").table["Wood"]
    with speaking("ru"):
        assert "на пути «Роща»" in ExploredPosition(FreeTable(load(path).figure)).caption
    path.write_text(FILE.replace('name = "Orcs"', 'name.en = "Orcs"').replace("Orcs", "Goblins"))
    with speaking("ru"):
        assert "«Goblins»" in ExploredPosition(FreeTable(load(path).figure)).caption


def test_measure_says_that_places_without_inches_are_mm(path):
    path.write_text(FILE.replace('["10in", "10in"]', "[10, 10]").replace('["10in", "20in"]', "[10, 20]"))
    assert 'line 9: [unit 2 centre] This unit stands on unit 1. Give it a centre, in mm or as [0, "8in"]' in (
        ninthage("measure", path).stderr
    )


def test_a_question_about_units_of_one_name_is_saved_by_their_numbers(tmp_path):
    first, second, third = (Unit(name="Orcs", centre=(0, y)) for y in (0, 100, 300))
    draw(Table(first, second, third).sight(third, second)).save(tmp_path / "orcs.toml")
    (ruling,) = load(tmp_path / "orcs.toml").figure.scenes[0].rulings.values()
    assert [unit.centre.y for unit in ruling.units] == [300, 100]
