import pickle

import pytest

from ninthage_helpers import Arc, Table, Terrain, Unit, contact, draw, explore, load, move, relation, sight
from ninthage_helpers.drawing.style import GREEN
from ninthage_helpers.rulings.sight.sight import Sight
from ninthage_helpers.scenes.scene import Piece, Question, Scene, about_panel
from tests.helpers import ROOT

ARCHERS = Unit(2, 5, name="Archers", player=1, centre=("10in", "10in"))
SPEARS = Unit(2, 5, name="Spears", player=2, centre=("10in", "20in"), facing=180)
WOLVES = Unit(1, 5, name="Wolves", player=2, centre=("20in", "20in"), facing=270)
HOUSE = Terrain([("6in", "14in"), ("14in", "14in"), ("14in", "16in"), ("6in", "16in")], name="House")
TABLE = Table(ARCHERS, [SPEARS, WOLVES], HOUSE, edition=2, size=(48, "36in"))


def test_a_table_is_a_value_that_knows_its_things_by_name():
    assert (TABLE.units, TABLE.terrain, TABLE.size) == ((ARCHERS, SPEARS, WOLVES), (HOUSE,), (48, 36))
    assert (TABLE["Archers"], TABLE["house"], ARCHERS.centre) == (ARCHERS, HOUSE, (254, 254))
    assert {TABLE} == {Table(TABLE, edition=2, size=(48, 36)), pickle.loads(pickle.dumps(TABLE))}


def test_any_unit_is_asked_about_any_other_and_the_rest_is_taken_into_account():
    assert [bool(TABLE.sight(*pair)) for pair in (("Archers", "Spears"), (WOLVES, "Spears"))] == [False, True]
    assert TABLE.relation("Spears", "Wolves").located == (Arc.LEFT_FLANK,)
    assert TABLE.relation("Archers", "Spears").distance == pytest.approx(10 - 40 / 25.4)
    assert [bool(TABLE.move("Archers", "8in").forward(inches)) for inches in ("2in", 3)] == [True, False]
    assert not TABLE.contact("Archers", "Spears") and contact(Unit(), Unit(centre=(30, -10)))
    assert "не видит" in TABLE.sight("Archers", "Spears", lang="ru").why


def test_a_ruling_has_its_verdict_in_its_repr_and_cannot_be_changed():
    rulings = TABLE.sight(ARCHERS, SPEARS), TABLE.contact(ARCHERS, SPEARS), TABLE.move(ARCHERS, 4).forward(5)
    assert [repr(each).partition(",")[0] for each in rulings] == [
        "Sight(visible=False",
        "Contact(touching=False",
        "Move(legal=False",
    ]
    assert "FRONT" in repr(TABLE.relation(ARCHERS, SPEARS))
    for ruling, verdict in zip(rulings, ("line", "touching", "broken"), strict=True):
        with pytest.raises(AttributeError):
            setattr(ruling, verdict, True)


def test_an_equal_copy_of_a_unit_is_that_unit():
    ours, theirs = Unit(2, 5), Unit(2, 5, centre=(50, 200))
    assert sight(Unit(2, 5), theirs, [ours, theirs]).visible
    assert move(Unit(2, 5), 8, [ours, theirs]).forward(2).legal


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: TABLE["Knights"], "called “Knights”. The names are: Archers, Spears, Wolves, House"),
        (lambda: TABLE.sight("Archers", "House"), "units that stand on it"),
        (lambda: TABLE.sight("Archers", Unit()), "units that stand on it"),
        (lambda: Table(ARCHERS, ARCHERS.placed((0, 0)))["Archers"], "Several things"),
        (lambda: Table("Archers"), "holds units and terrain"),
        (lambda: relation(ARCHERS, 5), "holds units and terrain"),
        (lambda: Table(size=(72, 0)), "width and depth"),
        (lambda: Table(size=72), "width and depth"),
        (lambda: Unit(player=3), "A player is 1 or 2"),
        (lambda: Unit(centre=("12 feet", 0)), "A position is"),
        (lambda: load(ROOT / "figures/turns-edition-1.toml").table, "has no table"),
    ],
)
def test_bad_input_gets_a_clear_sentence(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_table_is_drawn_saved_and_loaded(tmp_path):
    draw(TABLE).save(tmp_path / "mine.toml")
    assert load(tmp_path / "mine.toml").table == TABLE == explore(TABLE).table


def test_a_scene_asks_any_of_its_units_about_any_other():
    pieces = Piece(ARCHERS), Piece(SPEARS, ("line_of_sight",)), Piece(WOLVES)
    scene = Scene(pieces, questions=(Question(Sight, 2, 1),)).asking_what_it_shows()
    assert [each.units for each in scene.rulings.values()] == [(WOLVES, SPEARS)]
    assert about_panel(scene) == sight(WOLVES, SPEARS).why


@pytest.mark.parametrize("show", [["sight"], ["centre"], {}, {ARCHERS: ["arcs"]}])
def test_another_show_never_loses_a_verdict(show):
    for ruling in (TABLE.sight(ARCHERS, SPEARS), TABLE.contact(SPEARS, WOLVES), TABLE.relation(WOLVES, ARCHERS)):
        assert draw(ruling, show=show).caption.startswith(ruling.why)
        assert explore(ruling, show=show).caption.startswith(ruling.why)


def test_a_file_asks_any_unit_about_any_other_and_a_saved_verdict_is_kept(tmp_path):
    draw(TABLE).save(path := tmp_path / "mine.toml")
    path.write_text(path.read_text() + '[[ask]]\nquestion = "sight"\nunit = "Wolves"\nother = 2')
    assert load(path).caption == TABLE.sight(WOLVES, SPEARS).why and f"stroke: {GREEN}" in load(path).svg
    for picture in (load(path), draw(TABLE.sight(ARCHERS, SPEARS), show={ARCHERS: ["centre"]})):
        picture.save(path)
        assert (load(path).caption, load(path).svg) == (picture.caption, picture.svg)
    path.write_text(path.read_text() + '\n[[ask]]\nquestion = "sight"\nunit = 1\nother = 1')
    with pytest.raises(ValueError, match="two different units"):
        load(path)


def test_a_relation_does_not_call_a_hidden_unit_in_view():
    archers, giant = Unit(2, 5, centre=(0, 0)), Unit(base="50x75", centre=(0, 300), height=5)
    house = Terrain([(-200, 100), (200, 100), (200, 150), (-200, 150)], name="House")
    hidden = Table(archers, giant, house).relation(archers, giant)
    assert hidden.in_view and "blocked by House" in hidden.why and "in view" not in hidden.why
    crowd = [Unit(centre=(50 * n, -300)) for n in range(61)]
    assert "in view, if nothing is in the way" in Table(archers, giant, house, crowd).relation(archers, giant).why


def test_placed_moves_one_unit_and_keeps_the_rest_with_the_edition_and_the_size():
    moved = TABLE.placed("Archers", centre=("20in", "10in"), facing=315)
    assert moved == Table(ARCHERS.placed((508, 254), 315), SPEARS, WOLVES, HOUSE, edition=2, size=(48, 36))
    assert moved.sight("Archers", "Spears") and TABLE["Archers"] == ARCHERS
    assert TABLE.placed(WOLVES, facing=0)["Wolves"].centre == WOLVES.centre
    with pytest.raises(ValueError, match="units that stand on it"):
        TABLE.placed("House", (0, 0))


@pytest.mark.parametrize("pair", [("Archers", "Wolves"), ("Wolves", "Archers")])
def test_a_unit_that_is_partly_off_the_table_gets_no_ruling(pair):
    for y, is_off in ((20, False), (19, True)):
        table = TABLE.placed("Archers", (508, y)).placed("Wolves", (508, 200), 180)
        rulings = [table.sight(*pair), table.charge(*pair, speed=4), table.move("Archers", 4).forward(1)]
        assert [bool(each) for each in (*rulings, table.cover(*pair).models)] == [not is_off] * 4
        assert ["There is no ruling" in each.why for each in (*rulings, table.cover(*pair))] == [is_off] * 4
