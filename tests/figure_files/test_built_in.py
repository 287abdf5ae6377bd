"""The figures that we ship."""

import re
from itertools import combinations

import pytest

from ninthage_helpers import Style, load, relation
from tests.helpers import ROOT, assert_legible, compiled, needs_tex, ninthage

SOURCES = sorted((ROOT / "figures").glob("*.toml"))
TOUCHING = [source for source in SOURCES if source.read_text("utf-8").startswith("# touching:")]


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_no_label_touches_a_line_or_another(source, lang):
    """The figures from the book's later chapters must bear its smallest size too."""
    for width in (170, 94) if source in TOUCHING else (None,):
        picture = load(source, lang=lang, style=Style(width=width))
        assert_legible(picture.page)
        assert (picture.page.crowded, picture.page.is_cramped, picture.figure.warnings) == (0, False, ()), width


@pytest.mark.parametrize("source", TOUCHING, ids=lambda path: path.stem)
def test_what_touches_in_the_picture_touches_by_arithmetic(source):
    """The first line of the file lists the pairs that are meant to. All others stand plainly apart."""
    first_line = source.read_text("utf-8").partition("\n")[0]
    meant = {(panel, frozenset(pair)) for panel, *pair in re.findall(r"([a-h]) (\w+)-(\w+)", first_line)}
    found = set()
    for panel, scene in zip("abcdefgh", load(source).figure.scenes, strict=False):
        for one, other in combinations([piece for piece in scene.pieces if not piece.ghost], 2):
            ruling = relation(one.unit, other.unit, edition=2)
            assert not ruling.overlap and (ruling.distance == 0 or ruling.distance * 25.4 > 2.9)
            if ruling.distance == 0:
                found.add((panel, frozenset(piece.unit.name or piece.id for piece in (one, other))))
    assert found == meant


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_no_caption_names_a_colour_since_a_book_may_be_printed_in_grey(source):
    said = " ".join(re.findall(r'text\.(?:en|ru) = "(.*?)"', source.read_text("utf-8")))
    assert not re.findall(r"(?i)\b(?:red|orange|yellow|green|blue|purple)\b", said)
    assert not re.findall(r"(?i)\b(?:красн|оранж|жёлт|зелён|син[иея]|фиолет)", said)


@needs_tex
@pytest.mark.parametrize(("lang", "engine"), [("en", "pdflatex"), ("ru", "lualatex")])
@pytest.mark.slow
def test_all_of_them_compile_into_one_document(tmp_path, lang, engine):
    assert ninthage("figures", "--lang", lang, "--format", "tex", "--out", tmp_path).returncode == 0
    compiled(tmp_path / lang, "".join(rf"\input{{{source.stem}.pdf_tex}}\newpage" + "\n" for source in SOURCES), engine)
