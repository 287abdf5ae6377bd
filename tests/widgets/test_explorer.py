import random
from dataclasses import replace

import pytest

from ninthage_helpers import Character, Unit, drill, explore, load, set_language
from ninthage_helpers.drawing import paint
from tests.helpers import assert_legible, texts


def move(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value


def test_a_slider_redraws_at_once_and_reset_returns_to_figure_1(figure_1):
    explorer = explore(figure_1)
    first = explorer.picture
    assert explorer.unit == figure_1
    move(explorer, files=6)
    assert explorer.unit == Unit(3, 6, 3, characters=figure_1.characters)
    assert explorer.picture != first
    assert "6 files, and the rectangle is 145 mm wide" in explorer.caption
    move(explorer, edition=2, facing=40, character="40x40", place=2)
    explorer.controls["reset"].click()
    assert (explorer.unit, explorer.picture, explorer.controls["edition"].value) == (figure_1, first, 1)


def test_one_move_is_one_redraw(monkeypatch):
    explorer, pages = explore(), []
    monkeypatch.setattr(paint, "to_svg", lambda page: pages.append(page) or "")
    move(explorer, files=2)
    assert len(pages) == 1


def test_dependent_sliders_follow_and_return():
    explorer = explore()
    last = explorer.controls["last_rank"]
    move(explorer, files=2)
    assert (last.value, last.max) == (2, 2)
    move(explorer, files=8, ranks=1)
    assert (last.value, last.disabled) == (8, True)
    move(explorer, ranks=3, character="none", base="60 round")
    assert [explorer.controls[name].value for name in ("ranks", "files")] == [1, 1]
    move(explorer, base="25x25")
    assert explorer.unit == Unit(3, 8, 3, "25x25")


def test_place_is_a_side_beside_the_block_and_a_file_inside_it():
    explorer = explore()
    move(explorer, place=1)
    assert explorer.unit.rectangle.bounds[0] == -25
    move(explorer, character="40x40", place=3)
    assert (explorer.unit.characters, explorer.controls["place"].max) == ((Character("40x40", file=3),), 4)


def test_an_illegal_state_is_explained():
    explorer = explore()
    move(explorer, files=1, character="40x40")
    assert "Not allowed: A matching character cannot be wider" in explorer.caption
    assert "Cannot join" in texts(explorer.picture)
    move(explorer, files=2)
    assert "Not allowed" not in explorer.caption


@pytest.mark.parametrize(("show", "share"), [(["arcs"], 0.5), (["centre"], 0.7)])
def test_each_file_leaves_the_unit_at_least_as_wide_until_it_fills_the_picture(figure_1, show, share):
    explorer, widths = explore(figure_1, show=show), []
    for files in range(1, 21):
        move(explorer, files=files)
        page = explorer.shown.page
        widths.append(round(explorer.unit.width * page.view.scale / page.width, 6))
        assert 33 <= page.view.scale * float(texts(explorer.picture)[-1].removesuffix(" mm")) <= 50  # the scale bar
    assert widths == sorted(widths) and widths[-1] > max(share, 1.7 * widths[2])


def test_the_learner_chooses_how_many_models_make_a_full_rank(tmp_path):
    explorer = explore(Unit(3, 4, 2, "40x40"), show=["ranks"], controls=["full_rank"])
    for models, full in ((5, 0), (3, 2), (1, 3)):
        move(explorer, full_rank=models)
        assert explorer.caption.endswith(f": {full}.")
        assert sum(label.bold for label in explorer.shown.page.labels) == full
    explorer.save(tmp_path / "mine.toml")
    assert load(tmp_path / "mine.toml").caption == explorer.caption


def test_a_round_base_asks_nothing_of_disabled_controls():
    explorer = explore()
    move(explorer, base="60 round")
    assert (explorer.shown.tone, explorer.controls["character"].value) == ("", "none")
    move(explorer, base="20x20")
    assert explorer.controls["character"].value == "25x25"


def test_a_fresh_drill_differs_on_each_visit_but_is_stored_the_same():
    visits = [drill("centre", fresh=True) for _visit in range(2)] + [drill("centre") for _visit in range(2)]
    assert len({visit.picture for visit in visits}) == 3
    assert len({visit._repr_mimebundle_()[0]["image/png"] for visit in visits}) == 1


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_any_run_of_moves_leaves_sliders_unit_and_picture_in_step(lang):
    explorer, rng = explore(lang=lang), random.Random(lang)
    sliders = [control for name, control in explorer.controls.items() if name != "reset"]
    for _ in range(400):
        control = rng.choice(sliders)
        if hasattr(control, "options"):
            control.index = rng.randrange(len(control.options))
        else:
            control.value = rng.choice([control.min, control.max, rng.randint(control.min, control.max)])
        unit, values = explorer.unit, {name: getattr(each, "value", None) for name, each in explorer.controls.items()}
        shown = (unit.ranks, unit.files, unit.last_rank, unit.base.spelling, unit.facing)
        assert shown == tuple(values[name] for name in ("ranks", "files", "last_rank", "base", "facing"))
        assert [hero.base.spelling for hero in unit.characters] == [values["character"]] or (
            values["character"] == "none" or explorer.shown.tone == "wrong"
        )
        assert explorer.picture == paint.to_svg(explorer.shown.page)
        assert_legible(explorer.shown.page, least=2 if unit.base.is_round else 7)


def test_a_unit_is_kept_as_given():
    heroes = [Character("50x75", file=2), Character("20x20")]
    unit = Unit(2, 25, [1, 5], "25x25", heroes, name="A", centre=(10, 20), facing=12.5)
    explorer = explore(unit)
    assert (explorer.unit, explorer.controls["files"].max) == (unit, 25)
    move(explorer, ranks=3)
    assert explorer.unit == replace(unit, ranks=3)


def test_explorers_are_apart_and_keep_their_language():
    russian, english = explore(lang="ru"), explore()
    before = english.picture
    set_language("ru")
    move(russian, files=11)
    assert english.picture == before and "11 колонн" in russian.caption
    move(english, files=2)
    assert "2 files" in english.caption


def test_an_error_in_a_redraw_goes_on_the_page_and_is_raised(monkeypatch):
    explorer = explore()
    monkeypatch.setattr(paint, "to_svg", lambda page: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        move(explorer, files=6)
    assert (explorer.picture, "division by zero" in explorer.caption) == ("", True)


def test_it_displays_as_one_bundle():
    data, _metadata = explore()._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}


def test_only_the_controls_asked_for_are_shown(figure_1):
    explorer = explore(figure_1, controls=["models", "files"])
    assert list(explorer.controls) == ["models", "files", "reset"]
    move(explorer, models=21)
    assert (explorer.unit.ranks, explorer.unit.last_rank, explorer.unit.models) == (5, 1, 22)
    move(explorer, models=2)
    assert explorer.controls["files"].value == 2


def test_layers_come_one_at_a_time(figure_1):
    explorer = explore(figure_1, show=["rectangle", "diagonals", "centre"], controls=["layers"])
    assert "Centre" in texts(explorer.picture)
    move(explorer, layers=2)
    assert "Centre" not in texts(explorer.picture) and "diagonals" in explorer.caption


def test_the_marker_stays_while_the_unit_turns(figure_1):
    explorer = explore(figure_1, show=["arcs"], marker=(150, 10))
    assert explorer.caption == "The marker is in the right flank arc."
    move(explorer, facing=180)
    assert explorer.caption == "The marker is in the left flank arc."
    move(explorer, marker_angle=180)
    assert explorer.caption == "The marker is in the front arc."
    move(explorer, marker_distance=0)
    assert "in no arc" in explorer.caption and explorer.controls["marker_angle"].value == 180
