"""With its caption covered, a ruling's picture still shows the reason."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image

from ninthage_helpers import Style, Table, Unit, contact, draw, explore, load, move, sight
from ninthage_helpers.drawing.paint import rgba
from ninthage_helpers.drawing.style import ARC_STRONG, HARD_SHADOW, LABELS, MARKS, RED, SOFT_SHADOW
from tests.helpers import ninthage, texts
from tests.rulings.tables import patch
from tests.rulings.test_causes import BOWS, ONE, ORCS

TWO_QUESTIONS = """
edition = 3
unit = [
    { name = "Cannon", centre = [-300, 0] },
    { name = "Bows", files = 5, centre = [0, 0] },
    { name = "Orcs", files = 5, centre = [0, 200], facing = 180 },
]
ask = [
    { question = "sight", unit = "Orcs", other = "Bows" },
    { question = "charge", unit = "Bows", other = "Orcs", speed = 4 },
]
"""


def crosses(ruling):
    """Return the point of the table under each red cross."""
    page = draw(ruling).page
    found = (shape.path for shape in page.shapes if (shape.ink.level, shape.ink.fill) == (LABELS, RED))
    return [tuple(page.view.to_table(path.vertices[:-1].mean(axis=0))) for path in found]


def words(ruling):
    return [each.replace("\N{NO-BREAK SPACE}", " ") for each in texts(draw(ruling).svg)]


def inks(ruling):
    return [shape.ink for shape in draw(ruling).page.shapes if len(shape.path)]


def test_when_nobody_can_shoot_the_line_is_crossed_out_at_what_hides_the_target():
    ruling = Table(BOWS, ORCS, patch(-200, 90, 200, 110)).cover(BOWS, ORCS)
    assert crosses(ruling) == [pytest.approx((0, 90), abs=0.5)]


def test_a_charge_with_no_room_is_crossed_out_where_it_stops():
    target, wall = replace(ORCS, height=5), Unit(1, 40, centre=(0, 110), height=0, player=2)
    ((_x, y),) = crosses(Table(BOWS, target, wall).charge(BOWS, target, speed=4))
    assert y == pytest.approx(100, abs=3)


@pytest.mark.parametrize(("facing", "arcs"), [(180, {ARC_STRONG["front"]}), (90, {ARC_STRONG["right_flank"]})])
def test_a_charge_draws_the_arc_that_its_side_turns_on(facing, arcs):
    target = ORCS.placed(facing=facing)
    drawn = inks(Table(BOWS, target, edition=3).charge(BOWS, target, speed=4))
    assert {ink.line for ink in drawn if ink.width == 1} == arcs


def test_soft_and_hard_things_cast_shadows_that_differ_in_grey_too():
    things = patch(-60, 99, -10, 101), patch(-10, 99, 60, 101, "forest")
    assert {SOFT_SHADOW, HARD_SHADOW} <= {ink.fill for ink in inks(Table(ONE, ORCS, things).cover(ONE, ORCS))}
    assert rgba(SOFT_SHADOW, grey=True)[0] - rgba(HARD_SHADOW, grey=True)[0] > 0.25


def test_each_number_that_decides_is_written_beside_its_limit():
    far = ORCS.placed((0, 17 * 25.4 + 20))
    assert "17″ > 16″" in words(Table(BOWS, far).charge(BOWS, far, speed=4))
    assert "105° > 90°" in words(move(BOWS, 20, edition=3).wheel(60).wheel(45))
    assert "in all 5″ > 4″" in words(move(BOWS, 4).forward(5))
    assert "7.87″ apart" in words(contact(BOWS, ORCS))


@pytest.mark.parametrize(("height", "word"), [(0, "lower than"), (1, "as tall as"), (2, "taller than")])
def test_a_unit_in_between_is_compared_with_the_two(height, word):
    ruling = sight(BOWS, ORCS, [Unit(1, 12, centre=(0, 100), height=height)], edition=3)
    assert any(" ".join(label.lines).startswith(f"{word} Bows and Orcs") for label in draw(ruling).page.labels)


def half_behind_a_forest(edition):
    """In the 3rd edition a marked line runs from the middle of one front to the middle of the other."""
    archers, knights = Unit(2, 5, name="Archers", centre=(0, 0)), Unit(2, 5, centre=(330, 0))
    orcs = Unit(4, 6, base="25x25", centre=(50, 355), facing=180)
    return Table(archers, orcs, patch(-125, 125, 25, 225, "forest"), knights, edition=edition).cover(archers, orcs)


@pytest.mark.parametrize("layer", ["cover", "midpoint"])
def test_no_dot_hides_a_facing_marker(layer):
    picture = draw(half_behind_a_forest(3)) if layer == "cover" else draw(BOWS, ORCS, show=[layer])
    marks = [shape for shape in picture.page.shapes if shape.ink.level == MARKS]
    markers, dots = (
        [shapely.MultiPoint(each.path.vertices[:-1]).convex_hull for each in marks if (len(each.path) > 5) == is_round]
        for is_round in (False, True)
    )
    assert len(markers) == len(picture.units) and dots
    assert not shapely.union_all(markers).intersects(shapely.union_all(dots))


def test_small_shooters_are_counted_in_one_label_that_names_their_colours():
    labels = draw(half_behind_a_forest(2), style=Style(width=55)).page.labels
    (counts,) = (label.lines[1:] for label in labels if label.lines[0] == "Shooters:")
    assert [line.partition(" ")[2] for line in counts] == ["at −1, soft cover\xa0(pink)", "with no penalty\xa0(white)"]


def test_no_text_of_a_live_picture_is_under_11_points():
    explorer = explore(Table(BOWS, ORCS, patch(-60, 99, 20, 101, "forest")).cover(BOWS, ORCS))
    assert min(label.size for label in explorer.shown.page.labels) == 11


@pytest.mark.parametrize(("pixels", "points"), [(364, 11), (700, 6)])
def test_the_free_tables_labels_suit_the_width_at_which_it_is_shown(pixels, points):
    free = explore(Table(BOWS, ORCS))
    free.reported({"pixels": pixels}, [])
    assert {label.size for label in free.shown.page.labels} == {points}


def test_measure_writes_a_picture_for_each_question(tmp_path):
    (tmp_path / "game.toml").write_text(TWO_QUESTIONS)
    said = ninthage("measure", tmp_path / "game.toml", "--out", tmp_path / "out").stdout
    assert said.splitlines()[0].endswith("(Edition 3, “Line of Sight”.)")
    files = sorted((tmp_path / "out").iterdir())
    assert [file.name for file in files] == ["game-01-sight.png", "game-02-charge.png"]
    assert not np.array_equal(*(np.asarray(Image.open(file))[:1000] for file in files))


def test_an_explorer_of_a_file_moves_the_units_of_its_question(tmp_path):
    (tmp_path / "game.toml").write_text(TWO_QUESTIONS)
    picture = load(tmp_path / "game.toml")
    explorer = explore(picture)
    assert (explorer.unit.name, explorer.enemy.name) == ("Orcs", "Bows")
    assert explorer.caption == picture.caption


def test_a_picture_of_the_front_edge_alone_says_nothing_of_view_and_distance():
    ruling = Table(BOWS, ORCS).relation(BOWS, ORCS)
    assert draw(ruling).caption == ruling.why and "can see" in ruling.why and "apart" in ruling.why
    caption = draw(ruling, show={BOWS: ["arcs"], ORCS: ["front_edge"]}).caption
    assert "Orcs: located in the front arc of Bows" in caption and "can see" not in caption and "apart" not in caption


def test_soft_cover_shows_how_little_the_hard_thing_hides():
    things = patch(-60, 99, -10, 101), patch(-10, 99, 60, 101, "forest")
    assert "40% < 50%" in words(Table(ONE, ORCS, things, edition=2).cover(ONE, ORCS))


def test_a_name_does_not_stand_midway_between_two_units():
    """The first choice for a name is behind its unit, where another unit stands just as near."""
    for gap in range(10, 40, 2):
        first, second = Unit(2, 5, name="Bows", centre=(0, 0)), Unit(2, 5, centre=(0, -40 - gap))
        page = draw(first, second, Unit(centre=(300, 0))).page
        (name,) = (shapely.box(*label.box) for label in page.labels if label.lines == ("Bows",))
        own, other = (name.distance(shapely.transform(each.rectangle, page.view.to_page)) for each in (first, second))
        assert other > own + 2  # pt
