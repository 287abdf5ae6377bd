"""Drawing as a user of matplotlib and numpy expects."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from ninthage_helpers import Table, Terrain, Unit, draw, load, move, sight
from tests.helpers import ROOT, texts

NEAR, FAR = Unit(2, 5, name="Near", centre=(0, 0)), Unit(2, 5, name="Far", centre=(900, 1200), facing=180)


def test_two_drawings_both_stay_in_view_through_tight_layout():
    figure = Figure()
    ax = figure.subplots()
    draw(NEAR, ax=ax), draw(FAR, ax=ax)
    figure.tight_layout()  # whose warning is an error here
    figure.draw_without_rendering()
    assert all(ax.viewLim.contains(*corner) for unit in (NEAR, FAR) for corner in unit.corners)
    assert ax.get_position().height > 0.8


def test_the_callers_limits_and_grid_are_left():
    ax = Figure().subplots()
    ax.set(xlim=(-500, 500), ylim=(-100, 300))
    ax.grid(True)
    draw(NEAR, ax=ax)
    assert (ax.get_xlim(), ax.get_ylim(), ax.axison) == ((-500, 500), (-100, 300), True)


def test_draw_takes_a_table_a_loaded_figure_and_a_ruling_with_more_things():
    third = Unit(1, 1, name="Third", centre=(0, 900))
    assert {"Near", "Far"} <= {*texts(draw(Table([NEAR, FAR])).svg)}
    assert {"Near", "Far", "Third"} <= {*texts(draw(sight(NEAR, FAR), third).svg)}
    figure = load(ROOT / "figures/figure-1.toml")
    assert draw(figure).svg == figure.svg


@pytest.mark.parametrize("number", [np.int64, np.int32, np.uint8])
def test_numpys_numbers_are_as_good_as_pythons(number, tmp_path):
    def made(whole, real, points):
        unit = Unit(whole(2), whole(5), whole(3), centre=points([9, 9]), facing=real(30), height=whole(2))
        rock = Terrain(points([(200, 0), (250, 0), (250, 50)]))
        ruling = move(unit, real(8), others=[rock], edition=whole(2)).wheel(real(10)).forward(whole(2))
        draw(ruling).save(tmp_path / "move.toml")
        return ruling.why, (tmp_path / "move.toml").read_text()

    assert made(number, np.float32, np.array) == made(int, float, list)
