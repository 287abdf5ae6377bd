"""What is left at its default is ruled as the book rules it, and the ruling says what it took."""

import pytest

from ninthage_helpers import Character, Table, Unit, contact, draw, load, move, sight
from ninthage_helpers.scenes.claims import answers_of
from tests.helpers import texts
from tests.rulings.tables import patch

editions = pytest.mark.parametrize("edition", [1, 2, 3])
SPEARS = Unit(3, 5, centre=(0, 0), name="A")


def orcs_at(y, **keys):
    return Unit(3, 5, centre=(0, y), facing=180, name="B", **keys)


def test_a_move_with_no_kind_is_undecided_where_the_kinds_differ():
    wheel = move(SPEARS, 4, edition=3).wheel(90)
    assert (wheel.undecided, wheel.legal, bool(wheel)) == (True, None, False)
    assert "As an advance, A can" in wheel.why and "As a march, it cannot. A corner ends 4.24″" in wheel.why
    assert answers_of(wheel) == ["undecided"]
    assert [move(SPEARS, 4, edition=3, kind=kind).wheel(90).legal for kind in ("advance", "march")] == [True, False]
    wading = move(SPEARS, 4, [patch(-90, 40, 90, 60, "water")], 1).forward(4)
    assert wading.legal is None and "no march" in wading.why
    assert [move(SPEARS, 4, edition=3).forward(inches).legal for inches in (4, 5)] == [True, False]
    assert move(SPEARS, 4, edition=3).pivot(90).forward(4).legal is True


@pytest.mark.parametrize("edition", [1, 2])
def test_a_limit_is_cited_under_the_kind_of_move_that_breaks_it(edition):
    column = Unit(10, 2, base="25x25")
    rules = [
        move(column, 8, edition=edition, kind=kind).wheel(90).forward(1).rule for kind in ("march", "advance", None)
    ]
    assert rules == ["March Move", "Advance Move", {1: "Remaining Moves", 2: "Moving Units"}[edition]]


@pytest.mark.parametrize(
    ("height", "swift_in"), [("standard", []), ("cavalry", [1, 2]), (3, []), ("large cavalry", [1, 2]), (4, [1])]
)
def test_swiftstride_comes_with_the_height_where_the_book_gives_it(height, swift_in):
    riders = Unit(1, 5, base="25x50", centre=(0, 0), height=height, name="A")
    for edition in (1, 2, 3):
        table = Table(riders, orcs_at(423), edition=edition)
        plain, swift = (21 / 36, 174 / 216) if edition < 3 else (4 / 6, 32 / 36)
        run = table.charge("A", "B", speed=8)
        assert run.chance == pytest.approx(swift if edition in swift_in else plain)
        assert ("(Swiftstride)" if edition in swift_in else "(no Swiftstride)") in run.why
        assert [table.charge("A", "B", 8, each).chance for each in (False, True)] == pytest.approx([plain, swift])


def test_one_model_on_foot_costs_a_unit_its_swiftstride_and_the_dice_are_always_named():
    led = Unit(1, 5, base="25x50", characters=[Character("20x20", height=1)], height=2, centre=(0, 0), name="A")
    for y in (100, 423, 900):
        assert "two dice (no Swiftstride)" in Table(led, orcs_at(y), edition=2).charge("A", "B", 8).why


@pytest.mark.parametrize("swift", [None, False, True])
def test_swiftstride_is_saved_as_it_was_given(tmp_path, swift):
    run = Table(Unit(1, 5, height=2, name="A"), orcs_at(423), edition=2).charge("A", "B", 8, swift)
    draw(run).save(tmp_path / "a.toml")
    assert load(tmp_path / "a.toml").caption == run.why and ("swift" in (tmp_path / "a.toml").read_text()) == (
        swift is not None
    )


def test_a_charge_downhill_rerolls_in_the_2nd_edition_unless_half_of_the_target_is_on_a_hill():
    hill, under_half = patch(-120, -90, 120, 60, "hill"), patch(-120, 327, 120, 400, "hill")
    orcs = Unit(2, 5, centre=(0, 327), facing=180, name="B")
    assert Table(SPEARS, orcs, hill, edition=2).charge("A", "B", 4).chance == pytest.approx(1 - (15 / 36) ** 2)
    assert Table(SPEARS, orcs, hill, edition=1).charge("A", "B", 4).chance == pytest.approx(21 / 36)
    assert Table(SPEARS, orcs, hill, under_half, edition=2).charge("A", "B", 4).chance == pytest.approx(21 / 36)


@editions
def test_units_with_no_player_that_meet_front_on_are_engaged(edition):
    orcs, spears = orcs_at(300).placed(facing=90), Unit(3, 5, centre=(60, 300), facing=270)
    table = Table(SPEARS, orcs, spears, edition=edition)
    assert table.cover("A", "B").models == {} and "we take the two for enemies" in table.cover("A", "B").why
    assert table.move("B", 4).pivot(0).broken == ("steps",)
    side_by_side = Table(SPEARS, orcs_at(300), Unit(3, 5, centre=(100, 300), facing=180), edition=edition)
    assert side_by_side.cover("A", "B").models
    friends = Table(SPEARS, orcs_at(300, player=2), Unit(3, 5, centre=(0, 360), facing=180, player=2), edition=edition)
    assert friends.cover("A", "B").models


@editions
def test_cover_speaks_of_cover_alone_and_gives_the_distance(edition):
    why = Table(Unit(2, 5, centre=(0, 0), name="A"), orcs_at(1066), edition=edition).cover("A", "B").why
    assert why.startswith("No cover") and "40″" in why and "penalty" not in why and "can shoot" not in why


def test_full_ranks_go_by_the_height(tmp_path):
    assert [Unit(2, 3, base="40x40", height=height).full_ranks() for height in range(6)] == [0, 0, 0, 2, 2, 2]
    assert [Unit(2, 1, height=height).full_ranks() for height in (4, 5)] == [0, 2]
    assert Unit(2, 3, height="large").full_ranks(of=5) == 0
    (tmp_path / "a.toml").write_text('[[unit]]\nranks = 2\nfiles = 3\nheight = "large"\nshow = ["ranks"]')
    assert "Full ranks (of 3 or more): 2." in load(tmp_path / "a.toml").caption


def test_an_undecided_charge_is_neither_possible_nor_impossible():
    walls = patch(-160, 70, -55, 200), patch(55, 70, 160, 170)
    unit, orcs = Unit(4, 5, centre=(0, 0)), Unit(3, 7, centre=(0, 260), facing=205)
    run = Table(unit, orcs, walls, edition=3).charge(unit, orcs, 4)
    assert (run.undecided, run.possible, bool(run), answers_of(run)) == (True, None, False, ["undecided"])


@pytest.mark.parametrize("edition", [2, 3])
def test_units_that_meet_at_an_empty_corner_fight_across_the_gap(edition):
    ragged, behind = Unit(3, 5, last_rank=3, centre=(0, 0)), Unit(3, 5, centre=(100, -60))
    assert contact(ragged, behind, edition).pairs == {((2, 5), (1, 1))}
    assert contact(behind, ragged, edition).pairs == {((1, 1), (2, 5))}


def test_a_slide_along_a_flank_does_not_flicker_at_a_characters_corner():
    unit = Unit(3, 5, last_rank=2, characters=[Character("25x25", side="right")])
    for slide in (24, 25):
        enemy = Unit(2, 4, base="25x25", centre=(150, -50 - slide), facing=270)
        assert (3, 2) in {ours for ours, _theirs in contact(unit, enemy, 1).pairs}


def test_units_that_stand_askew_fight_over_the_gap_in_the_3rd_edition_alone():
    orcs, spears = Unit(3, 7, centre=(0, 0), facing=180), Unit(3, 5, centre=(0, 0), facing=5)
    spears = spears.placed((-45 - spears.corners[0].x, -30 - spears.corners[0].y))

    def counts(*others, edition=3):
        pairs = Table(orcs, spears, *others, edition=edition).contact(orcs, spears).pairs
        return [len({pair[side] for pair in pairs}) for side in (0, 1)]

    assert counts() == [6, 5] and counts(edition=2) == [1, 1]
    assert counts(patch(12, -34, 80, -31)) == [4, 3]


@editions
@pytest.mark.parametrize("gap", [1, 2, 5, 9, 30])
def test_a_short_charge_finds_as_much_contact_as_its_mirror_image(edition, gap):
    def most(x):
        unit, enemy = Unit(2, 3, centre=(0, 0)), Unit(2, 5, base="40x40", facing=180, centre=(x, 60 + gap))
        pairs = Table(unit, enemy, edition=edition).charge(unit, enemy, 8).contact.pairs
        return [len({pair[side] for pair in pairs}) for side in (0, 1)]

    assert [most(x) for x in (13, 65, 90)] == [most(-x) for x in (13, 65, 90)]
    assert edition < 3 or most(65) == [3, 3]


def test_a_round_base_of_the_1st_edition_has_no_front_arc_to_see_in():
    assert "arc" not in sight(Unit(base="60 round", centre=(0, 0)), orcs_at(-300), edition=1).why


def test_only_the_step_that_is_wrong_is_marked_and_with_its_own_fault():
    two_ways = texts(draw(move(SPEARS, 8, edition=2).back(1).sideways(2)).svg)
    assert (
        "back 1″" in two_ways
        and " ".join(two_ways).count("a second direction") == 1
        and "such" not in " ".join(two_ways)
    )
    two_pivots = " ".join(texts(draw(move(SPEARS, 8, edition=3).pivot(30).forward(3).pivot(30)).svg))
    assert two_pivots.count("only at the start") == 1


def test_ruins_that_give_no_cover_are_explained_by_the_share_or_the_height():
    def why(edition, ruins, **keys):
        return Table(SPEARS, orcs_at(300, **keys), ruins, edition=edition).cover("A", "B").why

    corner, whole, before = (patch(-90, 200, x, y, "ruins") for x, y in ((-20, 400), (90, 400), (90, 260)))
    assert "half of the footprint inside, and 30% is" in why(1, corner)
    assert "more than half of the side shot at inside, and 30% is" in why(2, corner)
    assert "only a unit that touches them" in why(3, before)
    for edition, name in ((1, "Large"), (2, "Gigantic"), (3, "5")):
        assert f"height is {name}, which is too tall" in why(edition, whole, height=5)


def test_a_hill_of_the_1st_edition_must_hide_more_than_half_by_itself():
    scout, orcs = Unit(base="1x1", centre=(0, 0), name="A"), orcs_at(300)
    hill, rock = patch(-200, 100, -8, 200, "hill"), patch(8, 100, 200, 200)
    ruling = Table(scout, orcs, hill, rock, edition=1).cover("A", "B")
    assert ruling.models == {(1, 1): "none"} and "only if it hides more than half by itself" in ruling.why
    wide = Unit(3, 9, centre=(0, 300), facing=180, name="B")
    assert Table(scout, wide, hill, rock, edition=2).cover("A", "B").models == {(1, 1): "hard"}
    assert Table(scout, wide, hill, rock, edition=1).cover("A", "B").models == {(1, 1): "none"}
