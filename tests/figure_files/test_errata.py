"""After an editor's change to a unit, a built-in figure follows, or the build says what no longer holds."""

import re
import tomllib
from itertools import product
from pathlib import Path
from random import Random

import pytest
import shapely
import tomlkit

from ninthage_helpers import load
from ninthage_helpers.errors import InputError
from ninthage_helpers.figure_files.reading import from_bytes
from ninthage_helpers.rules.geometry import parse_mm
from ninthage_helpers.scenes.claims import answers_of
from tests.helpers import ROOT, texts

RULED = [
    path for path in sorted(ROOT.glob("figures/*.toml")) if any(scene.questions for scene in load(path).figure.scenes)
]


def edits(source):
    """The file's text with one unit made wider, and then with it moved, for each unit in turn."""
    rng, text = Random(source.stem), source.read_text("utf-8")
    for n, how in product(range(len(real_units(tomllib.loads(text)))), ("size", "place")):
        file = tomllib.loads(text)
        unit = real_units(file)[n]
        if how == "size":
            unit["files"] = unit.get("files", 1) + rng.choice((1, 3))
        else:
            key = "at" if "at" in unit else "centre"
            place = unit.get(key, [0, 0])
            *anchor, x, y = [place, 0, 0] if isinstance(place, str) else place
            unit[key] = [*anchor, parse_mm(x) + rng.uniform(-40, 40), parse_mm(y) + rng.uniform(-40, 40)]
        yield f"{how} of {unit}", tomlkit.dumps(file)


def real_units(file):
    units = [unit for table in (file, *file.get("panel", ())) for unit in table.get("unit", ())]
    ghosts = [unit for unit in units if unit.keys() & {"ghost", "ghost_of"}]
    return [unit for unit in units if unit not in ghosts and unit.get("id") not in [g.get("id", "") for g in ghosts]]


def verdicts(figure):
    """Where a figure only says that units touch, more or fewer models may."""
    return [answers_of(each)[0] for scene in figure.scenes for each in scene.rulings.values()]


def ghosts_with_a_unit(figure):
    pieces = [piece for scene in figure.scenes for piece in scene.pieces]
    sizes = [(piece.ghost, piece.colour, piece.unit.player, piece.unit.width, piece.unit.depth) for piece in pieces]
    return {n for n, (is_ghost, *size) in enumerate(sizes) if is_ghost and (False, *size) in sizes}


def arrow_ends_by_a_unit(figure, within):
    return {
        (panel, n, end)
        for panel, scene in enumerate(figure.scenes)
        for n, line in enumerate(scene.lines)
        for end in (0, -1)
        if line.ends == "arrow"
        and any(shapely.Point(scene.locate(line.points[end])).dwithin(p.unit.rectangle, within) for p in scene.pieces)
    }


@pytest.mark.parametrize("source", RULED, ids=lambda path: path.stem)
def test_an_edited_figure_follows_or_fails(source):
    before = load(source).figure
    for what, text in edits(source):
        try:
            after = from_bytes(Path("x"), text.encode())
        except InputError as error:
            assert re.match(r"x, line \d+: ", str(error))
        else:
            assert verdicts(after) == verdicts(before), what
            assert ghosts_with_a_unit(after) >= ghosts_with_a_unit(before), what
            assert arrow_ends_by_a_unit(after, 25) >= arrow_ends_by_a_unit(before, 15), what


def edited(folder, name, old, new, **options):
    text = (ROOT / f"figures/{name}.toml").read_text("utf-8")
    assert old in text
    (folder / "mine.toml").write_text(text.replace(old, new), encoding="utf-8")
    return load(folder / "mine.toml", **options)


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        # C would need 2, and "fail" on 1+2.
        ("example_of_charge_phase_two", "centre = [250, 45]", "centre = [200, 45]", "needs 4"),
        # A would need 9, and "catch" D on 3+5.
        ("example_of_charge_phase_two", "centre = [-120, -215]", "centre = [-120, -265]", "needs 7"),
        # With the rock out of the way, 9 models are not "the most there can be".
        ("maximising_contact", "[[90, -88], [115, -80], [138, -98], [130, -125], [98, -120]]",
         "[[190, -88], [215, -80], [238, -98]]", r"4\+5"),
        ("blocked_path", "at = [138.8, 6.23]", "at = [238.8, 6.23]", "undecided"),  # C prevents nothing
        ("combined_charges", "at = [138, -66]", "at = [238, -66]", "front"),  # C is in the flank
        ("multiple_charges_1", "at = [177, -94]", "at = [277, -94]", "front"),
        ("two_units_pursuit", "at = [0, 110]", "at = [0, 140]", "needs 5"),  # A's 5 no longer reaches E
        ("pursuit", '["start.centre", -10, 60]', '["start.centre", -10, 80]', "1in"),
        ("line_of_sight", "centre = [150, 95]", "centre = [120, 95]", "empty corner"),  # a model of B is seen too
        ("empty-corner", "centre = [162, 56]", "centre = [192, 56]", "empty corner"),
        ("skirmisher", '["A.front-left", -22.5, 0]', '["A.front-left", 10, 0]', r"1\+1"),  # B does not touch C
        ("contact", 'at = "A.front-right"\nanchor', 'at = "A.front"\nanchor', r"1\+1"),  # more than a corner
        ("blocked_path", "ranks = 5", "ranks = 3", "overlap"),  # B could turn after all
        ("wheels", "forward = 3", "forward = 5", "one limit"),  # its corner does not "cover less"
        ("soft_cover_and_intervening_models", "files = 3\nat", "files = 1\nat", "100%"),
        ("line_of_sight", "centre = [-125, 175]", "centre = [-165, 115]", "front"),  # it is not the rock that hides C
        ("soft_and_hard_cover", "files = 8", "files = 7", "60%"),
        ("charge_frontage", "at = [104, -64]", "at = [20, -94]", "inside left flank"),
        ("hard_cover", "facing = -40", "facing = -10", "right flank"),  # the front arc takes in most of B
        ("empty_gaps", "files = 8\nat", "files = 9\nat", r"5\+7"),
        ("contact_across_gaps", "last_rank = [1, 4, 5]", "", "across gaps"),
    ],
)  # fmt: skip
def test_an_edit_that_would_make_a_caption_false_fails(tmp_path, name, old, new, expected):
    with pytest.raises(InputError, match=rf"mine.toml, line \d+: .*says `[^`]*{expected}"):
        edited(tmp_path, name, old, new)


@pytest.mark.parametrize(
    ("name", "old", "new", "english", "russian"),
    [
        ("wheels", "rate = 10", "rate = 12", "A may march 12″", "маршем 12″"),
        # The forest's edge now leaves B's front at x = 32, which is 40% of its 80 mm.
        ("cover_inside_terrain", "[20, 0]", "[32, 0]", "Only 40% of it", "лишь 40%"),
    ],
)
def test_a_captions_number_follows_an_edit(tmp_path, name, old, new, english, russian):
    for lang, words in (("en", english), ("ru", russian)):
        assert words in " ".join(texts(edited(tmp_path, name, old, new, lang=lang).svg))


def test_a_unit_that_reforms_keeps_its_models_in_every_panel(tmp_path):
    scenes = edited(tmp_path, "combat_reforms", "models = 11", "models = 15").figure.scenes
    assert [scene.pieces[1].unit.models for scene in scenes] == [16] * 4
