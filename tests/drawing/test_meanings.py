"""A ruling's picture needs no key: each colour keeps one meaning, and each mark says in words what it is."""

import pytest

from ninthage_helpers import Table, Terrain, Unit, draw
from ninthage_helpers.drawing.style import RED

BOWS, ORCS = Unit(2, 5, name="Bows", centre=(0, 0)), Unit(2, 5, name="Orcs", centre=(0, 250), facing=180)


def rock(left, right, kind="impassable"):
    return Terrain([(left, 150), (right, 150), (right, 180), (left, 180)], kind=kind)


def words(ruling):
    return [" ".join(label.lines) for label in draw(ruling).page.labels]


def has_red(ruling):
    page = draw(ruling).page
    return RED in {*(label.colour for label in page.labels), *(c for each in page.shapes for c in each.ink[1:3])}


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_nothing_is_red_unless_it_stops_or_hinders(edition):
    table = Table(BOWS, ORCS, rock(40, 90), edition=edition)
    asked = [table.sight(BOWS, ORCS), table.cover(BOWS, ORCS), table.charge(BOWS, ORCS, 8), table.relation(BOWS, ORCS)]
    assert not any(map(has_red, [*asked, table.move(BOWS, 8, kind="march").forward(2)]))
    assert has_red(Table(BOWS, ORCS, rock(-150, 150), edition=edition).sight(BOWS, ORCS))


@pytest.mark.parametrize(("edition", "roll"), [(1, "roll 5 or more"), (3, "any roll")])
def test_a_charge_into_the_front_shows_the_arc_and_what_the_dice_must_show(edition, roll):
    said = words(Table(BOWS, ORCS, edition=edition).charge(BOWS, ORCS, speed=4))  # 210 mm is 8.27″, so it needs 5.
    assert "Front arc" in said and f"8.27″ at speed 4, {roll}" in said


def test_a_height_is_compared_with_someone():
    giant = Unit(base="50x50", name="Giant", centre=(0, 250), facing=180, height=5)
    wall = Unit(1, 20, centre=(0, 120), height=5)
    assert "as tall as Giant" in words(Table(BOWS, giant, wall, edition=3).sight(BOWS, giant))


def test_shooters_are_counted_in_words_and_those_who_cannot_shoot_too():
    line, far = Unit(2, 20, centre=(0, 0)), Unit(centre=(920, 800), facing=180)
    ruling = Table(line, far).cover(line, far)
    assert {f"{len(ruling.models)} with no penalty", f"{40 - len(ruling.models)} cannot shoot"} <= set(words(ruling))


def test_a_band_says_what_it_is_and_far_things_have_none():
    march = Table(BOWS, rock(70, 120), ORCS.placed((600, 0))).move(BOWS, 8, kind="march").forward(7)
    assert "1″ gap to keep" in words(march)
    assert sum(each.ink.opacity == 0.3 for each in draw(march).page.shapes) == 2


def test_each_band_is_drawn_once():
    units = [Unit(centre=(100 * n, 0)) for n in range(10)]
    assert sum(each.ink.opacity == 0.3 for each in draw(units, show=["spacing"]).page.shapes) == 20


def test_a_close_call_says_what_it_is_close_to():
    near = ORCS.placed((0, 41))
    assert "so close to touching" in Table(BOWS, near).contact(BOWS, near).why


def test_the_3rd_editions_roll_is_what_the_die_shows():
    assert "8.27″ at speed 2, roll 3 or more" in words(Table(BOWS, ORCS, edition=3).charge(BOWS, ORCS, speed=2))


def test_a_bystanders_name_is_left_out_rather_than_put_on_terrain():
    wood = Terrain([(100, 0), (400, 0), (400, 260), (100, 260)], kind="forest")
    said = words(Table(BOWS, ORCS, wood, Unit(name="Scout", centre=(250, 130))).sight(BOWS, ORCS))
    assert "Orcs" in said and "Scout" not in said
