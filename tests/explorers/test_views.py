"""What a lesson says stays still stays still on the page, and what moves goes the right way."""

from itertools import pairwise

import pytest

from ninthage_helpers import Arc, Character, Unit, relation
from ninthage_helpers.activity import Moved, Pointed
from ninthage_helpers.drawing.live_page import FIELD
from ninthage_helpers.explorers.choosing import explorer_for
from ninthage_helpers.rules.geometry import Point
from ninthage_helpers.scenes.from_objects import panel_of, with_layers
from tests.helpers import FIGURE_1_LAYERS

BLOCK, ENEMY = Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(75, 85), facing=205)
UNITS = [
    Unit(3, 5, 3, characters=[Character("25x25")]),
    Unit(1, 5, characters=[Character("50x100")]),
    Unit(12, 2, base="25x50"),
    Unit(1, 20, centre=(300, -200)),
    Unit(),
]


def alone(unit, controls=None):
    return explorer_for(with_layers(panel_of([unit]), FIGURE_1_LAYERS), controls, "")


def sweep(explorer, slider, values, side=0):
    """The centre's place on the page, and the scale, at each value."""
    for value in values:
        state = explorer.update(explorer.first, Moved(slider, value))
        view = explorer.frame(state).page.view
        yield (*view.to_page(state.requests[side].unit.centre).round(6), view.scale)


@pytest.mark.parametrize("unit", UNITS)
def test_the_centre_and_the_scale_hold_through_a_whole_turn(unit):
    assert len(set(sweep(alone(unit), "facing", range(0, 360, 7)))) == 1


@pytest.mark.parametrize(("slider", "side"), [("facing", 0), ("enemy_facing", 1)])
def test_they_hold_with_two_units_too(slider, side):
    explorer = explorer_for(panel_of([relation(BLOCK, ENEMY)]), None, "")
    assert len(set(sweep(explorer, slider, range(0, 360, 7), side))) == 1


@pytest.mark.parametrize("controls", [None, ["ranks", "files"]])
def test_the_centre_goes_right_with_each_file_and_back_with_each_rank(controls):
    explorer = alone(UNITS[0], controls)
    for before, after in pairwise(sweep(explorer, "files", range(1, 21))):
        assert after[0] > before[0] and after[1] == before[1] and after[2] <= before[2]
    for before, after in pairwise(sweep(explorer, "ranks", range(1, 21))):
        assert after[1] < before[1] and after[0] == before[0] and after[2] <= before[2]


def test_an_enemy_on_a_slider_never_goes_backwards():
    explorer = explorer_for(panel_of([relation(BLOCK, ENEMY)]), None, "")
    places = [x for x, _y, _scale in sweep(explorer, "enemy_x", range(-520, 670, 10), side=1)]
    assert places == sorted(places) and FIELD.left < places[0] and places[-1] < FIELD.right


@pytest.mark.parametrize("enemy", [ENEMY, Unit(5, 3, base="25x50", centre=(250, 0)), Unit(base="75", centre=(92, -5))])
def test_an_enemy_can_be_dragged_into_each_arc_and_its_handle_stays_in_the_picture(enemy):
    explorer = explorer_for(panel_of([relation(BLOCK, enemy)]), None, "")
    first = explorer.frame(explorer.first)
    view, (grip,) = first.page.view, [each for each in first.grips if each.name == "enemy"]
    for arc, far, facing in zip(Arc, [(0, 999), (999, 0), (0, -999), (-999, 0)], [180, 270, 0, 90], strict=True):
        state = explorer.update(explorer.first, Pointed(grip, Point(*far), view))
        state = explorer.update(state, Moved("enemy_facing", facing))
        ruling, frame = relation(BLOCK, state.requests[1].unit), explorer.frame(state)
        assert ruling.located == (arc,) and ruling.distance > 1 and frame.page.view == view
        for each in frame.grips:
            x, y = view.to_page(each.at)
            assert FIELD.left + 6 < x < FIELD.right - 6 and FIELD.bottom + 6 < y < FIELD.top - 6
