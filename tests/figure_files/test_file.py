import codecs
from dataclasses import replace

import pytest
from hypothesis import given, settings

from ninthage_helpers import Character, Unit, draw, explore, load
from ninthage_helpers.errors import InputError
from ninthage_helpers.figure_files.reading import read
from ninthage_helpers.figure_files.saving import as_text
from tests.helpers import FIGURE_1_LAYERS, ROOT, units

CLEAN = (ROOT / "tests/cases/figure-1.toml").read_text("utf-8")
NAMED = CLEAN.replace("ranks", 'name = "Копейщики"\nranks', 1)


def reading(tmp_path, text):
    (path := tmp_path / "mine.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read(path)


def test_figure_1_loads_back(figure_1):
    picture = load(ROOT / "tests/cases/figure-1.toml")
    assert picture.units == (figure_1,)
    assert picture.svg == draw(figure_1, show=FIGURE_1_LAYERS).svg
    assert explore(picture).picture == explore(figure_1).picture


TYPED = {
    "bom and crlf": codecs.BOM_UTF8 + NAMED.replace("\n", "\r\n").encode(),
    "utf-16": NAMED.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + NAMED.encode("utf-16-be"),
    "utf-16 unmarked": NAMED.encode("utf-16-le"),
    "capitals": NAMED.upper().replace("КОПЕЙЩИКИ", "Копейщики"),
    "one heading in capitals": NAMED.replace("[[unit]]", "[[Unit]]"),
    "quoted numbers": NAMED.replace("= 3", '= "3"').replace("= 5", '= " 5 "').replace("= 1", '= "1"'),
    "russian keyboard": NAMED.replace("20x20", "20 х 20 мм"),
    "plural and single brackets": NAMED.replace("[[unit]]", "[unit]").replace(".character", ".characters"),
    "american": NAMED.replace('"centre"', '"Center"'),
    "no-break spaces": NAMED.replace(" = ", "\u00a0=\u00a0"),
    "models": NAMED.replace("last_rank = 3", "").replace("ranks = 3", "models = 13"),
    "format": "format = 1\nturns = False\n" + NAMED,
}


@pytest.mark.parametrize("how", TYPED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, how):
    assert reading(tmp_path, TYPED[how]) == reading(tmp_path, NAMED)


BAD = [
    (NAMED.encode("cp1251"), "line 5: .*legacy encoding.*UTF-8"),
    (CLEAN.replace('"20x20"', "“20x20”"), "line 8: .*curly quotes"),
    (CLEAN.replace('"20x20"', "20x20"), "line 8: .*straight quotes"),
    (CLEAN.replace("files", "fiels"), "line 6: .*“fiels”.*Did you mean “files”"),
    (CLEAN.replace('"arcs"', '"arks"'), "line 9: .*Did you mean “arcs”"),
    (CLEAN.replace("files = 5", "files = 5\nFiles = 6"), "given twice"),
    (CLEAN.replace("files = 5", "files = 5\nfiles = 6"), "line 7: .*given twice"),
    (CLEAN.replace("files = 5", "files = true"), "line 6: .*not a number"),
    (CLEAN.replace("files = 5", "files = 5.5"), "line 6: .*not a whole number"),
    (CLEAN.replace("files = 5", "files = 2"), r"line 4: \[unit 1\] .*Lower last_rank to 2"),
    (CLEAN.replace("files = 5", "facing = 30,4"), "line 6: .*decimal point"),
    (CLEAN.replace("files = 5", "files = 5\nfacing = nan"), "finite"),
    (
        CLEAN.replace("files = 5", "centre = [1, 2, 3]"),
        r"line 6: .*two numbers in square brackets, such as \[200, 150\]",
    ),
    (CLEAN.replace("files = 5", "models = 13"), "line 6: .*one or the other"),
    (CLEAN.replace("right", "top"), r"line 11: \[unit 1 character 1\] .*“left” or “right”"),
    (CLEAN.replace('base = "25x25"', ""), "line 11: .*“base” is missing"),
    (CLEAN + "edition = 2", "line 14: .*above the first table"),
    (CLEAN + '[[unit]]\nbase = "20x"', r"line 15: \[unit 2 base\] .*not a base"),
    ("marker = [1, 2]\n[[panel]]\nturns = true", "inside one"),
    (CLEAN.replace("edition = 1", "edition = 4"), "line 2: .*not covered"),
    ("format = 2\nnew_key = 1", "line 1: .*format 1 only"),
    ("", r"Give \[\[unit\]\]"),
    ("unit = 5", "must be a table"),
    ("[[unit]]\nranks = 99999999\nfiles = 99999999", "2,000 models"),
    ("[[unit]]\n" * 201, "200 units"),
    ("[[unit]]\nranks = 40\nfiles = 50\n" * 11, "line 31: .*20,000 models"),
    ("#" * 1_000_001, "1 MB"),
    ("a." * 400_000 + "a = 1", "line 1: “a.a.*cannot be read"),
    ('a = """' + '\\"""' * 200_000, "line 1: “a = .*cannot be read"),
    ("a = " + "[" * 5000, "cannot be read"),
]


@pytest.mark.parametrize(("text", "message"), BAD, ids=[message for _text, message in BAD])
def test_an_error_names_the_file_the_place_the_cause_and_the_fix(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"mine\.toml.*{message}"):
        reading(tmp_path, text)


SLIPS = {
    "step = [{ forward = .5 }]": "A decimal point needs a digit on each side",
    "facing = -.5": "A decimal point needs a digit on each side",
    "facing = 5.": "A decimal point needs a digit on each side",
    "facing = 05": "cannot start with an extra 0",
    "facing = −5": "plain minus sign",
    "step = [{ forward = 2,5 }]": "Write a decimal point",
    "centre = [0, 120,5]": r"\[200, 150\]. Got \[0, 120, 5\]. .* with a point, as in 120.5",
    "centre = (200, 150)": r"square brackets, as in \[200, 150\]",
    "centre = 200, 150": r"square brackets, as in \[200, 150\]",
    'centre = "200, 150"': r"square brackets, such as \[200, 150\]",
    "centre = [0, 1e9]": "within 100 m. Got",
    "centre = [200 150]": "Put a comma between",
    "centre = [200; 150]": "Put a comma between",
    "step = [{ forward = 1 } { wheel = 5 }]": "Put a comma between",
    'show = ["arcs" "centre"]': "Put a comma between",
    "centre = [200,, 150]": "too many",
    "facing = 5,": "too many",
    "facing = 5;": "too many",
    "facing = 5, ranks = 2": "one key on each line",
    "facing = 30°": "the number alone",
    "centre = [20 mm, 0]": "the number alone",
    "centre = [12in, 0]": "inches in quotes",
    'centre = [12", 0]': "inches in quotes",
    'centre = ["12"", 0]': "inches in quotes",
    'name = "12 in a row",': "too many",
    'name = "«Волки»",': "too many",
    'name = "Wolves”': "curly quotes",
    'name = "100\\%"': "backslash twice",
    "name = Wolves": "straight quotes",
    "centre = [200, 150": "every bracket closed",
    "facing = 1 000": r"cannot be read\.$",
    "facing = 1.2.3": r"cannot be read\.$",
    "facing = 1/2": r"cannot be read\.$",
}


@pytest.mark.parametrize("line", SLIPS)
def test_a_slip_gets_its_own_cause_or_no_hint(tmp_path, line):
    with pytest.raises(InputError, match=f"line 3: .*{SLIPS[line]}"):
        reading(tmp_path, f"[[unit]]\nfiles = 5\n{line}\n")


@pytest.mark.parametrize("quotes", ['"', '"""'])
@pytest.mark.parametrize("command", ["times", "beta", "frac", "rightarrow", "rm", "neq", "newline", "emph", "alpha"])
def test_a_latex_command_is_printed_as_typed_with_a_warning(tmp_path, command, quotes):
    figure = reading(tmp_path, f"[[unit]]  # a \\times in a comment\n[[note]]\ntext = {quotes}5 \\{command} 3{quotes}")
    assert figure.scenes[0].notes[0].text == f"5 \\{command} 3"
    (warning,) = figure.warnings
    assert f"line 3: “\\{command}” is printed as typed" in warning


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"one\ntwo\nunit\ne.g.\nless"', "one\ntwo\nunit\ne.g.\nless"),
        (r'"5 \\times 3"', r"5 \times 3"),
        (r"'5 \times 3'", r"5 \times 3"),
        (r'"5 \u00d7 3\uface\t1 \"a\""', '5 × 3\uface\t1 "a"'),
    ],
)
def test_an_escape_that_is_meant_keeps_its_meaning(tmp_path, typed, meant):
    figure = reading(tmp_path, f"[[unit]]\n[[note]]\ntext = {typed}")
    assert (figure.scenes[0].notes[0].text, figure.warnings) == (meant, ())


def test_a_macro_may_be_named_with_its_backslash(tmp_path):
    figure = reading(tmp_path, 'macros.Footprint = "\\footprint"\n[[unit]]')
    assert (figure.macros, figure.warnings) == ({"Footprint": "footprint"}, ())


def test_a_tab_or_a_new_line_that_looks_like_latex_survives_saving(tmp_path):
    unit = Unit(name="a\times\nu \\beta")
    draw(unit).save(tmp_path / "saved.toml")
    assert load(tmp_path / "saved.toml").units == (unit,)


@pytest.mark.parametrize("source", sorted((ROOT / "figures").glob("*.toml")), ids=lambda path: path.stem)
def test_a_built_in_figure_survives_being_written_again(tmp_path, source):
    assert reading(tmp_path, as_text(read(source))) == read(source)


@settings(max_examples=40)
@given(unit=units())
def test_any_unit_survives_a_figure_file(tmp_path_factory, unit):
    path = tmp_path_factory.getbasetemp() / "any.toml"
    named = replace(unit, name="a \"b\" ''' \\ [Unit]\n[[Unit]] x=True")
    draw(named).save(path)
    assert load(path).units == (named,)


def test_an_explorer_saves_what_it_shows_and_never_over_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    explorer = explore(Unit(2, 5), show=["centre"], controls=["files", "save"])
    for files in (6, 7):
        explorer.controls["files"].value = files
        explorer.controls["save_file"].click()
    assert explorer.caption.startswith("Saved my-figure-2.toml")
    assert [load(f"my-figure-{n}.toml").svg for n in (1, 2)] == [draw(Unit(2, f), show="centre").svg for f in (6, 7)]
    for button in ("save_picture", "save_picture", "save_file"):
        explorer.controls[button].click()
    assert {path.name for path in tmp_path.iterdir()} == {"my-figure-1.toml", "my-figure-2.toml", "my-figure-2.pdf"}
    assert (tmp_path / "my-figure-2.pdf").read_bytes().startswith(b"%PDF")


def test_a_height_of_0_is_saved(tmp_path):
    draw(Unit(2, 5, characters=[Character("20x20", height=0)], height=0)).save(tmp_path / "a.toml")
    (unit,) = load(tmp_path / "a.toml").units
    assert (unit.height, unit.characters[0].height) == (0, 0)


def test_crowded_panels_are_refused_with_advice_on_columns(tmp_path):
    units = "".join(f'[[panel.unit]]\nname = "Unit {n}"\ncentre = [{175 * n}, 0]\n' for n in range(6))
    (tmp_path / "a.toml").write_text(f"[[panel]]\n{units}" * 8)
    with pytest.raises(ValueError, match="columns = 4"):
        _svg = load(tmp_path / "a.toml").svg
