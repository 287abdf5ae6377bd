"""Lines, shapes, terrain, ghosts, marked models, anchors and rows of panels."""

import math

import numpy as np
import pytest

from ninthage_helpers import Style, explore, load
from ninthage_helpers.drawing import style
from ninthage_helpers.drawing.marks import course_of
from ninthage_helpers.drawing.style import CLOTH
from tests.drawing.test_pictures import drawn
from tests.helpers import ROOT, is_drawn, texts

SAMPLE = ROOT / "tests/cases/marks.toml"
BLOCK = '[[unit]]\nname = "A"\nranks = 2\nfiles = 5\n'


@pytest.fixture
def loaded(tmp_path):
    def loaded(text, **options):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return load(tmp_path / "mine.toml", **options)

    return loaded


def test_every_word_is_kept_through_load_and_save(tmp_path):
    load(SAMPLE).save(tmp_path / "copy.toml")
    assert load(tmp_path / "copy.toml").figure == load(SAMPLE).figure
    assert '"A.front-left"' in (tmp_path / "copy.toml").read_text("utf-8")


@pytest.mark.parametrize("inches", ['"4in"', "'4\"'", '"4″"', '" 4 IN "', '"4,0 дюйма"', "101.6"])
def test_a_dimension_line_states_its_own_length(loaded, inches):
    line = f'[[line]]\npoints = [[0, 0], [{inches}, 0]]\nends = "dimension"\n'
    assert texts(loaded(line).svg) == ["4″"]
    assert texts(loaded(line + 'text = "> {length}"').svg) == ["> 4″"]


@pytest.mark.parametrize(("bend", "side"), [(180, 1), (-180, -1)])
def test_a_bend_is_part_of_a_circle(loaded, bend, side):
    picture = loaded(f'[[line]]\npoints = [[0, 0], ["2in", 0]]\nends = "dimension"\nbend = {bend}')
    (scene,) = picture.figure.scenes
    course = course_of(scene.lines[0], scene)
    assert np.allclose(np.hypot(course[:, 0] - 25.4, course[:, 1]), 25.4) and (side * course[:, 1] > -1e-9).all()
    assert texts(picture.svg) == ["3.14″"]


def test_marks_follow_their_unit_when_it_is_edited(loaded):
    explorer = explore(loaded(BLOCK + '[[line]]\npoints = ["A.rear-left", "A.rear-right"]\nends = "dimension"'))
    assert "3.94″" in texts(explorer.picture)
    explorer.controls["files"].value = 10
    assert "7.87″" in texts(explorer.picture)


def test_a_unit_stands_by_another_and_an_offset_goes_as_that_one_looks(loaded):
    other = '[[unit]]\nat = ["A.front", 10, "1in"]\nanchor = "front-left"\nfacing = 270\n'
    _first, second = loaded(BLOCK + "centre = [0, 0]\nfacing = 90\n" + other).units
    assert second.corners[0] == pytest.approx((20 + 25.4, -10))


def test_a_band_is_measured_from_the_unit_and_ends_at_the_tables_edge(loaded):
    band = BLOCK + '[[shape]]\naround = "A"\ndistance = "1in"\n'
    (scene,) = loaded(band).figure.scenes
    assert scene.outline(scene.shapes[0]).area == pytest.approx(4000 + 280 * 25.4 + math.pi * 25.4**2, rel=1e-3)
    with pytest.warns(UserWarning, match="not wholly on the table"):
        picture = loaded(band + "[[shape]]\ntable = true")
    (scene,) = picture.figure.scenes
    assert scene.outline(scene.shapes[0]).bounds == pytest.approx((0, 0, 125.4, 25.4))
    assert "fill-opacity: 0.5" in picture.svg


def test_single_models_are_picked_out(loaded):
    page = loaded(BLOCK + '[[unit.model]]\nrank = 2\nfiles = [2, 3]\ncolour = "red"\ntext = "x"').page
    bases = [(*part.min(axis=0), *part.max(axis=0)) for part in drawn(page, fill=style.TROOPS["red"][0])]
    assert np.allclose(bases, [(20, -40, 40, -20), (40, -40, 60, -20)], atol=0.02)
    assert [label.lines for label in page.labels].count(("x",)) == 2


def test_panels_stand_in_rows_and_can_share_a_frame(loaded):
    panels = "".join(
        f'[[panel]]\n[[panel.unit]]\nname = "A"\nbase = "50x50"\n[[panel.unit]]\ncentre = [{x}, 0]\n'
        for x in (90, 150, 250)
    )

    def places(head):
        return [label.box.middle for label in loaded(head + panels).page.labels if label.lines == ("A",)]

    (x1, y1), (x2, y2), (x3, y3) = places("columns = 1\nsame_frame = true\n")
    assert x1 == x2 == x3 and y1 > y2 > y3
    assert len({x for x, _y in places("columns = 1\n")}) == 3
    first, second, third = places("columns = 2\n")
    assert first.y == second.y > third.y


def test_captions_can_be_left_out(loaded):
    text = '[[panel]]\n[[panel.unit]]\n[[panel.note]]\ntext = "One"\n' * 2
    assert texts(loaded(text).svg) == ["a) One", "b) One"]
    assert texts(loaded(text, style=Style(captions=False)).svg) == ["a)", "b)"]


LINE = "[[line]]\npoints = [[0, 0], [9, 9]]\n"
REFUSED = {
    "line 6: .*No unit is called “B”": BLOCK + '[[line]]\npoints = ["A", "B.front"]',
    "Did you mean “front_left”": BLOCK + '[[line]]\npoints = ["A", "A.frnot-left"]',
    "Several units are called": BLOCK + BLOCK + 'centre = [0, 99]\n[[note]]\nat = "A"\ntext = "x"',
    "has no length": BLOCK + '[[line]]\npoints = ["A", "A.centre"]',
    "crosses itself": "[[terrain]]\npoints = [[0, 0], [9, 9], [9, 0], [0, 9]]",
    "2 to 100 points": f"[[line]]\npoints = {[[n, n] for n in range(101)]}",
    r"200 of \[\[line": LINE * 201,
    "at most 270°": LINE + "bend = 360",
    "“around” with “distance”": BLOCK + '[[shape]]\naround = "A"',
    "more than 0": BLOCK + '[[shape]]\naround = "A"\ndistance = -5',
    "line 5: .*No model stands there": BLOCK + "[[unit.model]]\nfiles = [5, 6]",
    "Write inches in quotes": "[[unit]]\ncentre = [0, 8in]",
    "cannot name a LaTeX macro": LINE + 'text = {en = "a", macro = "x{}"}',
    "line 5: .*“files” is a key of the unit": '[[unit]]\nranks = 3\n[[unit.character]]\nbase = "25x25"\nfiles = 5',
    r"line 4: .*just under \[\[panel": "[[panel]]\n[[panel.unit]]\nmodels = 5\nedition = 2",
    'line 5: .*write "25x25"': BLOCK + "base = 25",
    "“at” stands among the languages": BLOCK + '[[note]]\n[note.text]\nen = "a"\nat = [1, 2]',
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_mistake_is_refused_by_name(loaded, message):
    with pytest.raises(ValueError, match=message):
        loaded(REFUSED[message])


DOUBTED = {
    "line 5: .*Bases are in mm": BLOCK + 'base = "1x2"',
    "line 5: .*stands on unit 1": BLOCK + "[[unit]]",
    "line 6: .*stands on unit 1.*8in": BLOCK + "[[unit]]\ncentre = [0, 8]",
    "“distance” draws nothing on the first unit": BLOCK + 'show = ["distance"]',
    "“ranks” draws nothing on a round base": '[[unit]]\nbase = 60\nshow = ["ranks"]',
    "“at” stands among the languages": BLOCK + '[[note]]\n[note.text]\nen = "a"\nat = 5',
    "off the table": "[[shape]]\ntable = true\n[[shape]]\naround = [-99, -99]\ndistance = 5",
}


@pytest.mark.parametrize("message", DOUBTED)
def test_a_likely_mistake_is_built_with_a_warning(loaded, message):
    with pytest.warns(UserWarning, match=message):
        picture = loaded(DOUBTED[message])
    assert is_drawn(picture) if picture.units else f"fill: {CLOTH}" in picture.svg
