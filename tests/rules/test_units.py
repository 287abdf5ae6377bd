import math
from itertools import product

import pytest
import shapely
from hypothesis import given
from shapely.affinity import rotate

from ninthage_helpers import Base, Character, RuleError, Unit, set_language
from tests.helpers import SIZES, facings, units


def test_figure_1(figure_1):
    assert (figure_1.models, figure_1.full_ranks(), figure_1.footprint.area) == (14, 2, 5825)
    assert figure_1.rectangle.bounds == (0, -60, 125, 0)
    assert (figure_1.centre.x, figure_1.centre.y) == figure_1.centre == (62.5, -30)
    assert math.dist(figure_1.footprint.centroid.coords[0], figure_1.centre) == pytest.approx(10.9, abs=0.05)
    assert (figure_1.count_files(edition=1), figure_1.count_files(edition=2)) == (5, 6)
    assert Unit(3, 5, 3).centre == (50, -30)
    assert Unit.from_models(13, files=5, characters=figure_1.characters) == figure_1


def test_footprint_is_the_ground_under_the_bases(figure_1):
    outline = [(0, 0), (125, 0), (125, -25), (100, -25), (100, -40), (60, -40), (60, -60), (0, -60)]
    assert figure_1.footprint.equals(shapely.Polygon(outline))


@pytest.mark.parametrize(("troops", "hero"), list(product(SIZES, SIZES)), ids=str)
def test_every_pairing_of_usual_bases(troops, hero):
    (w, d), (hero_w, hero_d) = troops, hero
    unit = Unit(3, 5, base=Base(w, d), characters=[Character(Base(*hero))])
    if hero_w % w == 0 and hero_d % d == 0:
        covered, jut = hero_w // w * min(hero_d // d, 3), max(hero_d - 3 * d, 0)
        assert (unit.width, unit.models, unit.count_files(2)) == (5 * w, 16 - covered, 5)
        assert unit.footprint.area == 15 * w * d + hero_w * jut
    else:
        assert (unit.width, unit.models, unit.count_files(2)) == (5 * w + hero_w, 16, 6)
        assert unit.footprint.area == 15 * w * d + hero_w * hero_d
    assert (unit.depth, unit.ranks, unit.full_ranks()) == (max(3 * d, hero_d), 3, 3)


def test_gaps_keep_to_the_files():
    unit = Unit(2, 5, last_rank=[5, 2])
    assert [unit.footprint.contains(shapely.Point(x, -30)) for x in (10, 30, 50, 70, 90)] == [0, 1, 0, 0, 1]
    assert Unit(2, 5, [1, 2]) == Unit(2, 5, 2)


def test_centre_may_lie_on_empty_table():
    unit = Unit(1, 5, characters=[Character("50x100")])
    assert unit.centre == (75, -50)
    assert not unit.footprint.intersects(shapely.Point(unit.centre))


def test_full_ranks():
    assert Unit(3, 4).full_ranks() == 0
    assert Unit(3, 4, characters=[Character("25x25")]).full_ranks() == 0
    assert Unit(3, 6, 5).full_ranks() == 3
    assert Unit(3, 6, 4).full_ranks() == 2
    assert Unit(2, 5, 3, characters=[Character("40x40")]).full_ranks() == 2
    assert Unit(2, 3, base="40x40").full_ranks(of=3) == 2


def where(unit):
    return [(place.box.left, place.box.front) for place in unit.formation.places]


def test_matching_characters_stand_as_far_forward_as_they_can():
    assert where(Unit(3, 5, characters=[Character("20x20")])) == [(40, 0)]
    assert where(Unit(3, 5, characters=[Character("40x40", side="right")])) == [(60, 0)]
    assert where(Unit(3, 5, characters=[Character("20x20", side="left")] * 2)) == [(0, 0), (20, 0)]
    crowd = [Character("40x40", file=1), *[Character("20x20")] * 3, Character("40x40", file=3)]
    assert where(Unit(4, 5, characters=crowd)) == [(0, 0), (40, 0), (60, 0), (80, 0), (40, -20)]


def test_mismatching_characters_take_the_right_if_it_is_free():
    assert where(Unit(2, 5, characters=[Character("25x25")] * 2)) == [(100, 0), (-25, 0)]
    assert where(Unit(2, 5, characters=[Character("25x25"), Character("25x50", side="right")])) == [(-25, 0), (100, 0)]
    assert where(Unit(2, 5, base="25x25", characters=[Character("20x20")])) == [(125, 0)]


@pytest.mark.parametrize(
    ("models", "heroes", "shape"),
    [
        (10, [], (2, 5, 5)),
        (11, [], (3, 5, 1)),
        (3, [], (1, 3, 3)),
        (10, ["20x20"], (3, 5, 1)),
        (10, ["40x40"], (3, 5, 4)),
        (2, ["40x40"], (1, 4, 2)),
        (4, ["40x60"], (2, 5, 1)),
        (2, ["40x40"] * 3, (3, 5, 0)),
    ],
)
def test_from_models(models, heroes, shape):
    unit = Unit.from_models(models, files=5, characters=map(Character, heroes))
    assert (unit.ranks, unit.files, unit.last_rank) == shape
    assert unit.models == models + len(heroes)


def test_round_base():
    cannon = Unit(base="60 round")
    assert (cannon.models, cannon.centre, cannon.footprint_area) == (1, (30, -30), math.pi * 900)
    assert cannon.footprint.area == pytest.approx(math.pi * 900, rel=1e-3)


ILLEGAL = [
    (lambda: Unit(0, 5), "ranks must be a whole number"),
    (lambda: Unit(2, 2.5), "files must be a whole number"),
    (lambda: Unit(2, 5, 6), "cannot be wider.*Lower last_rank to 5"),
    (lambda: Unit(2, 5, 0), "cannot be empty"),
    (lambda: Unit(1, 5, 3), "one rank has no gaps"),
    (lambda: Unit(2, 5, [1, 1]), "one in each"),
    (lambda: Unit(2, 5, [2], characters=[Character("40x40", file=1)]), r"Choose among \[3, 4, 5\]"),
    (lambda: Unit(2, 1, base="60"), "unit of one model"),
    (lambda: Character("60"), "round base cannot join"),
    (lambda: Character("20x20", side="top"), "left"),
    (lambda: Character("20x20", side="left", file=1), "not both"),
    (lambda: Unit(2, 1, characters=[Character("40x40")]), "wider than the block"),
    (lambda: Unit(2, 5, characters=[Character("40x40", file=5)]), "from 1 to 4"),
    (lambda: Unit(2, 5, characters=[Character("20x20", file=1)] * 2), "as far forward"),
    (lambda: Unit(1, 1, characters=[Character("20x20")] * 2), "no room"),
    (lambda: Unit(2, 5, characters=[Character("25x25", file=1)]), "Give a side"),
    (lambda: Unit(2, 5, characters=[Character("25x25")] * 3), "one mismatching character"),
    (lambda: Unit(2, 5, characters=[Character("25x25", side="left")] * 2), "one mismatching character"),
    (lambda: Unit.from_models(1, characters=[Character("40x40")] * 3), "Only the last rank"),
    (lambda: Unit(10**9, 10**9), "2,000 models"),
    (lambda: Unit(41, 50, 1), "2,000 models"),
    (lambda: Unit.from_models(10**12), "2,000 models"),
    (lambda: Unit().placed(centre=(math.nan, 0)), "finite"),
    (lambda: Unit().placed(centre=(100_001, 0)), "100 m"),
    (lambda: Unit().placed(facing=math.inf), "finite"),
    (lambda: Unit().arcs_at((0, 0), edition=4), "not covered"),
]


@pytest.mark.parametrize(("make", "message"), ILLEGAL)
def test_an_illegal_unit_names_the_rule_in_both_languages(make, message):
    with pytest.raises(RuleError, match=message):
        make()
    set_language("ru")
    with pytest.raises(ValueError, match=r"[а-я]{4}"):
        make()


def test_the_largest_unit_is_allowed():
    assert Unit(40, 50).models == Unit.from_models(2000, files=7).models == 2000


@given(units())
def test_area_is_the_sum_of_the_bases(unit):
    heroes = sum(hero.base.width * hero.base.depth for hero in unit.characters)
    troops = (unit.models - len(unit.characters)) * unit.base.width * unit.base.depth
    assert unit.footprint.area == pytest.approx(troops + heroes)
    assert unit.footprint.is_valid and unit.footprint.geom_type == "Polygon"


@given(units(), facings)
def test_everything_turns_clockwise_about_the_centre(unit, turn):
    turned = unit.placed(facing=unit.facing + turn)
    assert turned.centre == unit.centre
    for name in ("footprint", "rectangle"):
        expected = rotate(getattr(unit, name), -turn, origin=tuple(unit.centre))
        assert getattr(turned, name).hausdorff_distance(expected) < 1e-6


@given(units())
def test_rectangle_is_the_box_round_the_footprint_and_its_diagonals_cross_at_the_centre(unit):
    upright = unit.placed(facing=0)
    assert upright.rectangle.bounds == pytest.approx(upright.footprint.bounds)
    crossing = shapely.LineString(unit.corners[::2]).intersection(shapely.LineString(unit.corners[1::2]))
    assert math.dist(crossing.coords[0], unit.centre) < 1e-6
