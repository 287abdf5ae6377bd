import math
import random

import pytest
import shapely
from hypothesis import assume, given
from shapely.affinity import rotate

from ninthage_helpers import Arc, Unit
from ninthage_helpers.rules import arcs
from tests.helpers import facings, points, units


@pytest.mark.parametrize(
    ("point", "expected"),
    [
        ((50, 80), ["front"]),
        ((140, -30), ["right_flank"]),
        ((-1, -30), ["left_flank"]),
        ((60, -61), ["rear"]),
        ((135, 10), ["front", "right_flank"]),
        ((-30, -90), ["rear", "left_flank"]),
        ((60, 0), ["front"]),
        ((110, -50), []),  # the empty corner is inside the rectangle
        ((145, -70), ["right_flank"]),  # rear, if the line left the last model's corner
        ((175, 40), ["right_flank"]),  # front, if the line continued the diagonal
    ],
)
def test_arcs_of_figure_1(figure_1, point, expected):
    assert list(figure_1.arcs_at(point)) == list(figure_1.arcs_at(point, edition=2)) == expected


def test_left_and_right_are_the_units_own():
    unit = Unit(2, 5).placed((0, 0), 180)
    assert (unit.arcs_at((-100, 0)), unit.arcs_at((0, -100))) == ((Arc.RIGHT_FLANK,), (Arc.FRONT,))
    assert unit.placed(facing=90).arcs_at((100, 0)) == (Arc.FRONT,)


def test_round_base_has_no_arcs_or_one():
    cannon = Unit(base="60").placed((0, 0))
    assert cannon.arcs_at((0, -50)) == cannon.arcs_at((0, -29), edition=2) == ()
    assert cannon.arcs_at((0, -50), edition=2) == cannon.arcs_at((25, 25), edition=2) == (Arc.FRONT,)


@given(units(), points)
def test_every_point_outside_the_rectangle_has_an_arc(unit, point):
    assume(unit.rectangle.exterior.distance(shapely.Point(point)) > 1e-3)
    assert bool(unit.arcs_at(point)) != unit.rectangle.contains(shapely.Point(point))
    assert unit.arcs_at(unit.centre) == ()


@given(units(), points, facings)
def test_arcs_turn_with_the_unit(unit, point, turn):
    moved = rotate(shapely.Point(point), -turn, origin=tuple(unit.centre))
    assert unit.placed(facing=unit.facing + turn).arcs_at(moved) == unit.arcs_at(point)


def angle(a, corner, b):
    one, other = (math.atan2(point[1] - corner[1], point[0] - corner[0]) for point in (a, b))
    return abs((math.degrees(one - other) + 180) % 360 - 180)


@given(units())
def test_each_arc_line_makes_135_degrees_with_both_sides(unit):
    for n, arc in enumerate(Arc):
        far, near, *_rest = map(unit.own_frame.to_table, arcs.outline(unit.formation.box, arc, 300))
        assert near == unit.corners[n]
        assert [angle(far, near, unit.corners[(n + step) % 4]) for step in (-1, 1)] == pytest.approx([135, 135])
        assert set(unit.arcs_at(far)) == {arc, list(Arc)[n - 1]}


def test_a_point_on_a_line_is_a_tie_at_1000_facings(figure_1):
    rng = random.Random(9)
    for _ in range(1000):
        facing, out, (x, y) = (
            rng.uniform(0, 360),
            rng.uniform(1, 1500),
            (rng.uniform(-900, 900), rng.uniform(-600, 600)),
        )
        unit = figure_1.placed((x, y), facing)
        on, off = (rotate(shapely.Point(x + 62.5 + out, y + 30 + out + e), -facing, origin=(x, y)) for e in (0, 1e-4))
        assert (unit.arcs_at(on), unit.arcs_at(off)) == ((Arc.FRONT, Arc.RIGHT_FLANK), (Arc.FRONT,))
