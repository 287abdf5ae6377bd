import io
from itertools import product

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from matplotlib.figure import Figure
from PIL import Image

from ninthage_helpers import Character, Style, Unit, draw, game, relation
from ninthage_helpers.drawing import paint, style
from ninthage_helpers.scenes.kinds import LAYERS
from tests.helpers import FIGURE_1_LAYERS, assert_legible, texts, units


def drawn(page, **ink):
    """The lines and outlines in one ink, in the table's mm."""
    shapes = [shape for shape in page.shapes if all(getattr(shape.ink, key) == value for key, value in ink.items())]
    return [page.view.to_table(part) for shape in shapes for part in shape.path.to_polygons(closed_only=False)]


def test_figure_1_has_its_labels(figure_1):
    english = " ".join(texts(draw(figure_1, show=FIGURE_1_LAYERS).svg))
    assert english == "135° 90° Centre Front arc Right flank arc Rear arc Left flank arc"
    russian = " ".join(texts(draw(figure_1, show=FIGURE_1_LAYERS, lang="ru").svg))
    assert "Центр Фронтовой сектор Правый фланговый сектор Тыловой сектор Левый фланговый сектор" in russian


def test_figure_1_is_drawn_where_the_rules_say(figure_1):
    page = draw(figure_1, show=FIGURE_1_LAYERS).page
    diagonals = [[(0, 0), (125, -60)], [(125, 0), (0, -60)]]
    assert np.allclose(drawn(page, line=style.RED, width=0.8), diagonals, atol=0.02)
    assert np.allclose(shapely.Polygon(*drawn(page, fill=style.RED)).centroid.coords, [(62.5, -30)], atol=0.02)
    assert np.allclose(shapely.Polygon(*drawn(page, opacity=0.14)).bounds, (100, -25, 125, 0), atol=0.02)
    rays = drawn(page, line=style.BLACK, width=0.7)
    assert np.allclose([ray[1] for ray in rays], [(0, 0), (125, 0), (125, -60), (0, -60)], atol=0.02)
    ways = [(far - near) / abs(far - near)[0] for far, near in rays]
    assert np.allclose(ways, [(-1, 1), (1, 1), (1, -1), (-1, -1)], atol=0.01)


def test_the_lines_drawn_divide_the_block_into_its_models():
    unit = Unit(3, 5, last_rank=[1, 4, 5])
    lines = [shapely.LineString(part.round()) for part in drawn(draw(unit).page, line=style.TROOPS["green"][1])]
    cells = shapely.polygonize(shapely.union_all(lines).geoms).geoms
    assert [cell.area for cell in cells] == [400] * 13


@settings(max_examples=40)
@given(units())
def test_each_arc_label_lies_in_its_arc_and_no_label_touches_a_line_or_the_centre(unit):
    page = draw(unit, show=FIGURE_1_LAYERS, lang="ru").page
    arcs = {"frontarc": "front", "reararc": "rear", "leftflankarc": "left_flank", "rightflankarc": "right_flank"}
    lines = drawn(page, level=style.LINES, dashes=()) + drawn(page, fill=style.RED)
    for label in page.labels:
        box = page.view.to_table(label.box.corners)
        assert not shapely.Polygon(box).intersects(shapely.MultiLineString(lines)), label
        if label.macro in arcs:
            assert {unit.arcs_at(tuple(corner)) for corner in box} == {(arcs[label.macro],)}
    assert_legible(page, least=7)


@pytest.mark.parametrize(("ranks", "files", "lang"), list(product((1, 2, 20), (1, 3, 20), ("en", "ru"))))
def test_labels_are_legible_from_a_lone_model_to_the_largest_block(ranks, files, lang):
    for facing, heroes in product((0, 45, 100), ([], [Character("60x100", side="left")][: files == 1])):
        unit = Unit(ranks, files, base="25x25", characters=heroes).placed(facing=facing)
        assert_legible(draw(unit, show=FIGURE_1_LAYERS, lang=lang).page, least=7)


def test_each_layer_can_be_shown_alone(figure_1):
    enemy, intruder = Unit(2, 4, centre=(150, 40), facing=205), Unit(centre=(120, -55))
    shown = [
        draw(figure_1, enemy, intruder, show=show).svg for show in ([], *LAYERS) if show not in ("charge", "cause")
    ]
    assert len(set(shown)) == len(shown)
    assert texts(shown[0]) == []
    for layer in LAYERS:
        assert_legible(draw(Unit(base="60"), show=layer, edition=2).page, least=0)


def test_the_2nd_edition_numbers_a_character_beside_the_block_as_a_file(figure_1):
    assert ["6" in texts(draw(figure_1, show="ranks", edition=edition).svg) for edition in (1, 2)] == [False, True]


def test_an_unknown_layer_suggests_the_nearest(figure_1):
    with pytest.raises(ValueError, match="Did you mean “diagonals”"):
        draw(figure_1, show=["diagonal"])


@pytest.mark.parametrize(("edition", "lang"), list(product((1, 2, 3), ("en", "ru"))))
def test_turn_sequence(edition, lang):
    picture = draw(game(edition), lang=lang)
    assert sum(text.startswith("5. ") for text in texts(picture.svg)) == 2 * (edition > 1)
    assert_legible(picture.page)


def test_grey_style_has_no_colour_and_keeps_things_apart(figure_1):
    page = draw(figure_1, show=FIGURE_1_LAYERS, style=Style(grey=True)).page
    pixels = np.asarray(Image.open(io.BytesIO(paint.to_png(page, 144))).convert("RGB"), int)
    assert np.ptp(pixels, axis=2).max() == 0
    spots = page.view.to_page([(30, -3), (120, -21), (95, -55), (20, 5)])  # troops, character, empty corner, front
    troops, character, corner, front = (pixels[round(2 * (page.height - y)), round(2 * x), 0] for x, y in spots)
    assert character + 10 < troops < corner - 20 < front - 30


def test_an_axes_gets_the_tables_millimetres(figure_1):
    ax = Figure().subplots()
    draw(figure_1, show=["diagonals", "centre"], ax=ax)
    assert [text.get_text() for text in ax.texts] == ["Centre"]
    assert any(
        np.allclose(patch.get_path().get_extents().extents, (100, -25, 125, 0), atol=0.02) for patch in ax.patches
    )


def test_a_unit_shows_itself(figure_1):
    data, _metadata = figure_1._repr_mimebundle_()
    assert set(data) == {"image/png", "text/plain"}
    assert "25×25 does not match 20×20, so the character stands beside the unit" in data["text/plain"]


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_a_round_base_has_no_rectangle_in_picture_or_words(edition):
    cannon, block = Unit(base="75", centre=(92, -5)), Unit(2, 5, centre=(0, 0))
    picture = draw(cannon, show=["rectangle", "diagonals", "long_diagonals"], edition=edition)
    assert drawn(picture.page, level=style.LINES) == drawn(picture.page, level=style.GROUND) == []
    said = [draw(cannon, show=list(LAYERS), edition=edition).caption]
    for other in (cannon, cannon.placed((60, 0))):
        said += [relation(block, other, edition).why, relation(other, block, edition).why]
    assert "rectangle" not in " ".join(said)
    assert "Overlap" not in draw(block, cannon.placed((85, 55)), show="overlap").svg  # only a square would reach


@pytest.mark.parametrize("facing", [258, *range(0, 360, 25)])
def test_rank_numbers_leave_room_for_the_other_labels(facing):
    heroes = [Character("40x40", side="left"), Character("50x75", side="left")]
    unit = Unit(3, 2, [2], "40x40", heroes, name="Knights of the Realm", facing=facing)
    page = draw(unit, show=["ranks", "footprint"], edition=2).page
    assert_legible(page, least=10)
    assert not page.crowded
