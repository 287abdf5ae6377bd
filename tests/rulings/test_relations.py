import math
import random
from types import SimpleNamespace

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely.affinity import rotate

from ninthage_helpers import Arc, Character, Unit, load, relation
from tests.helpers import ROOT, facings, points, units

editions = pytest.mark.parametrize("edition", [1, 2, 3])
BLOCK = Unit(2, 5).placed((0, 0))  # 100 x 40: its right-hand front line is y = x - 30


def turned(unit, angle, by=(0, 0)):
    """As if the whole table were turned about its origin, and then moved."""
    x, y = rotate(shapely.Point(unit.centre), -angle, origin=(0, 0)).coords[0]
    return unit.placed((x + by[0], y + by[1]), unit.facing + angle)


@st.composite
def pairs(draw):
    """Near enough for every kind of ruling to come up, round bases too."""
    either = units() | st.builds(Unit, base=st.sampled_from(["60", "75"]))
    near = st.tuples(st.floats(-250, 250), st.floats(-250, 250))
    return tuple(draw(either).placed(draw(near)) for _ in range(2))


@editions
def test_the_books_answer_key(edition):
    a, *others = load(ROOT / "tests/cases/located-in-an-arc.toml").units
    b, c, d = (relation(a, other, edition=edition) for other in others)
    assert (b.inside, b.located, b.in_view) == (("right_flank", "rear"), ("right_flank",), False)
    assert (c.inside, c.located, c.in_view) == (("front",), ("front",), True)
    assert (d.inside, d.located, d.in_view) == (("front", "left_flank"), ("left_flank",), True)
    assert b.distance == pytest.approx({1: 1.834, 2: 1.253, 3: 1.253}[edition], abs=0.0005)
    assert math.dist(*b.closest) == pytest.approx(25.4 * b.distance)
    assert math.dist(b.closest[1], b.other.centre) == pytest.approx(32)


@editions
def test_the_front_edge_decides_not_the_centre_or_the_nearest_corner(edition):
    column = Unit(5, 3).placed((130, 62), 270)  # its front edge runs up x = 80 from y = 32 to 92
    ruling = relation(BLOCK, column, edition)
    assert BLOCK.arcs_at(column.centre) == BLOCK.arcs_at(ruling.closest[1]) == (Arc.RIGHT_FLANK,)
    assert ruling.located == (Arc.FRONT,)
    assert ruling.shares == pytest.approx({Arc.FRONT: 0.7, Arc.RIGHT_FLANK: 0.3})
    assert ("most of its front edge, 70%" if edition == 1 else "the middle of its front edge") in ruling.why


def test_across_three_arcs_the_editions_can_disagree():
    wide = Unit(1, 20).placed((45, 35), 180)  # its front edge runs along y = 25 from x = -155 to 245
    first, second = relation(BLOCK, wide), relation(BLOCK, wide, 2)
    assert first.shares == pytest.approx({Arc.LEFT_FLANK: 0.25, Arc.FRONT: 0.275, Arc.RIGHT_FLANK: 0.475})
    assert (first.located, second.located) == ((Arc.RIGHT_FLANK,), (Arc.FRONT,))


def test_an_exact_tie_at_any_facing():
    rng = random.Random(6)
    for n in range(1000):
        out, angle, by = rng.uniform(90, 400), rng.uniform(0, 360), (rng.uniform(-900, 900), rng.uniform(-600, 600))
        facing = (225, rng.uniform(0, 360), 135, 0)[n % 4]  # square on, any way, with its front edge on the line
        enemy = Unit(base="60") if n % 4 == 3 else Unit(2, 4)
        back = 0 if n % 4 == 3 else 20
        centre = (50 + out - back * math.sin(math.radians(facing)), 20 + out - back * math.cos(math.radians(facing)))
        pair = turned(BLOCK, angle, by), turned(enemy.placed(centre, facing), angle, by)
        assert relation(*pair, edition=1).located == (Arc.FRONT, Arc.RIGHT_FLANK)
        assert relation(*pair, edition=2).located == (Arc.RIGHT_FLANK,)


@editions
def test_touching_a_line_is_inside_the_arc(edition):
    def in_view(base, x, y):
        return [
            relation(turned(BLOCK, a), turned(Unit(base=base, centre=(x, y)), a), edition).in_view
            for a in range(0, 360, 7)
        ]

    assert all(in_view("20x20", 110, 60)) and not any(in_view("20x20", 110.001, 60))
    assert all(in_view("60", 100 + 30 * math.sqrt(2), 70)) and not any(in_view("60", 100.001 + 30 * math.sqrt(2), 70))


def test_the_empty_corner_counts_in_the_2nd_edition_only():
    ragged = Unit(2, 4, characters=[Character("50x100", side="left")]).placed(
        (165, 30), 180
    )  # empty corner at (100, 80)
    assert [relation(BLOCK, ragged, edition).in_view for edition in (1, 2)] == [False, True]
    above = Unit(centre=(110, 110))
    assert [relation(above, ragged, e).distance * 25.4 for e in (1, 2)] == pytest.approx([math.hypot(60, 20), 20])


def test_what_a_round_base_sees():
    cannon, behind = Unit(base="60", centre=(0, 0)), Unit(base="40", centre=(0, -100.8))
    first, second = relation(cannon, behind), relation(cannon, behind, 2)
    assert (first.inside, first.located, first.in_view, first.distance) == ((), (), True, pytest.approx(2))
    assert (second.inside, second.located, second.in_view) == ((Arc.FRONT,), (Arc.FRONT,), True)
    assert not relation(Unit(centre=(0, 0)), behind).in_view  # a lone model on a square base has arcs


def test_within():
    enemy = Unit(2, 5).placed((0, 40 + 12 * 25.4), 180)
    first, second = (relation(turned(BLOCK, 33), turned(enemy, 33), edition) for edition in (1, 2))
    assert (first.within(12), first.within(12.01), second.within(12), second.within(11.99)) == (
        False,
        True,
        True,
        False,
    )


@editions
@given(angle=facings)
def test_contact_is_no_overlap_but_a_hair_more_is(edition, angle):
    for enemy, y in ((Unit(2, 4, facing=180), 40), (Unit(base="60"), 50)):
        touching, over = (
            relation(turned(BLOCK, angle), turned(enemy.placed((5, at)), angle), edition) for at in (y, y - 0.001)
        )
        assert (touching.overlap, touching.distance, touching.located) == (False, 0, (Arc.FRONT,))
        assert (over.overlap, over.inside, over.located, over.in_view, over.distance) == (True, (), (), False, 0)
        assert "overlap" in over.why


def test_a_model_in_the_empty_corner(figure_1):
    lurker = Unit(base="10x10", centre=(112, -50))
    first, second = relation(figure_1, lurker), relation(figure_1, lurker, 2)
    assert (first.overlap, first.located, "empty part" in first.why, second.overlap) == (False, (), True, True)


def test_the_reason_keeps_its_language():
    ruling = relation(BLOCK, Unit(2, 4).placed((105, 75), 225), lang="ru")
    assert "решает жребий" in str(ruling) and "2,27″" in ruling.why and "видит" in ruling.why


def ruled(ruling):
    return (
        ruling.overlap,
        set(ruling.inside),
        set(ruling.located),
        ruling.in_view,
        pytest.approx(ruling.distance, abs=1e-6),
    )


@editions
@given(pairs(), facings, points)
def test_moving_or_turning_the_table_changes_no_ruling(edition, pair, angle, by):
    assert ruled(relation(*(turned(unit, angle, by) for unit in pair), edition)) == ruled(relation(*pair, edition))


def mirrored(unit):
    heroes = [
        Character(place.character.base, file=unit.files + 1 - place.files[-1])
        if place.files
        else Character(place.character.base, side="right" if place.box.left < 0 else "left")
        for place in unit.formation.places
    ]
    rear = [unit.files + 1 - file for file in unit.formation.rear_files]
    return Unit(
        unit.ranks, unit.files, rear, unit.base, heroes, centre=(-unit.centre.x, unit.centre.y), facing=-unit.facing
    )


@editions
@given(pairs())
def test_mirroring_swaps_the_flanks(edition, pair):
    swap, ruling = {Arc.LEFT_FLANK: Arc.RIGHT_FLANK, Arc.RIGHT_FLANK: Arc.LEFT_FLANK}, relation(*pair, edition)
    swapped = {key: [swap.get(arc, arc) for arc in getattr(ruling, key)] for key in ("inside", "located")}
    assert ruled(relation(*map(mirrored, pair), edition)) == ruled(
        SimpleNamespace(**{key: getattr(ruling, key) for key in ruling.FACTS} | swapped)
    )


@editions
@given(pairs())
def test_distance_and_overlap_are_symmetric_and_an_enemy_is_inside_where_it_is_located(edition, pair):
    there, back = relation(*pair, edition), relation(*reversed(pair), edition)
    assert (there.distance, there.overlap) == (pytest.approx(back.distance), back.overlap)
    assert set(there.located) <= set(there.inside)
