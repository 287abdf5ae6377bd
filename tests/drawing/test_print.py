import io
import re
import xml.etree.ElementTree as ET

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from ninthage_helpers import Style, Unit, contact, draw, load
from ninthage_helpers.drawing import paint
from tests.helpers import FIGURE_1_LAYERS, ROOT, compiled, needs_tex, pdf_text, texts
from tools import gallery

MM = 72 / 25.4
AWKWARD = "$5 <b>&_{x}%"


def test_width_and_label_size_are_exact(tmp_path, figure_1):
    picture = draw(figure_1, show=FIGURE_1_LAYERS, style=Style(width=101.6, font_size=7, dpi=150))
    for kind in ("svg", "pdf", "png"):
        picture.save(tmp_path / f"f.{kind}")
    assert ET.parse(tmp_path / "f.svg").getroot().get("width") == "288pt"
    assert set(re.findall(r"font-size: (\w+)", picture.svg)) == {"7px"}
    assert pypdfium2.PdfDocument(tmp_path / "f.pdf")[0].get_width() == pytest.approx(288)
    assert Image.open(tmp_path / "f.png").width == 600
    assert b"/FontFile2" in (tmp_path / "f.pdf").read_bytes() and b"/Type3" not in (tmp_path / "f.pdf").read_bytes()


def test_true_scale_prints_a_20_mm_base_as_20_mm(tmp_path):
    draw(Unit(base="20x20"), style=Style(true_scale=True)).save(tmp_path / "base.pdf")
    page = pypdfium2.PdfDocument(tmp_path / "base.pdf")[0]
    pixels = np.asarray(page.render(scale=20).to_pil().convert("RGB"), int)
    green = pixels[..., 1] > pixels[..., 0] + 20
    outline = 0.5 / MM  # half of it lies outside the base on either side
    for extent in (green.any(axis=0), green.any(axis=1)):
        assert extent.sum() / 20 / MM - outline == pytest.approx(20, abs=0.05)
    ruler = (pixels.max(axis=2) < 128).sum(axis=1).max() / 20 / MM
    assert ruler == pytest.approx(100, abs=0.2)
    assert "this ruler measures 100 mm" in pdf_text(tmp_path / "base.pdf")


@needs_tex
def test_figure_1_compiles_in_russian_with_the_books_macros_and_svgwidth(tmp_path, figure_1):
    picture = draw(figure_1, show=FIGURE_1_LAYERS, lang="ru")
    picture.save(tmp_path / "figure-1.pdf_tex")
    assert pdf_text(tmp_path / "figure-1-tex.pdf") == ""
    book = compiled(tmp_path, r"\newcommand\reararc{Тыл книги}\def\svgwidth{100mm}\input{figure-1.pdf_tex}")
    text = pdf_text(book)
    for words in (
        "Фронтовой сектор",
        "Левый фланговый сектор",
        "Правый фланговый сектор",
        "Центр",
        "90°",
        "135°",
        "Тыл книги",
    ):
        assert words in text
    assert "Тыловой" not in text
    left, _bottom, right, _top = next(pypdfium2.PdfDocument(book)[0].get_objects(max_depth=0)).get_bounds()
    assert (right - left) / MM == pytest.approx(100, abs=1)  # the bounds take in the strokes


@needs_tex
def test_a_name_stays_text_in_latex(tmp_path):
    draw(Unit(2, 5, name=AWKWARD), Unit(2, 5, name=r"\par ~^#--", centre=(200, 0))).save(tmp_path / "my name.pdf_tex")
    text = pdf_text(compiled(tmp_path, r"\input{my name.pdf_tex}"))
    assert AWKWARD in text and r"\par ~^#--" in text


@needs_tex
@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_any_label_can_be_a_macro_and_inches_letters_and_svgscale_are_the_books(tmp_path, engine):
    (tmp_path / "a.toml").write_text(
        """macros.Footprint = "figFoot"
        [[unit]]
        name = "A"
        ranks = 2
        files = 5
        show = "footprint"
        [[line]]
        points = [[0, -60], ["4in", -60]]
        ends = "dimension"
        [[note]]
        at = [130, 0]
        text = 'say 12" ≥ 3′'
        [[note]]
        text = {en = "Ours", macro = "figNote"}
        [[note]]
        text = {en = "Kept 100%", macro = "figUnset"}""",
        "utf-8",
    )
    load(tmp_path / "a.toml").save(tmp_path / "a.pdf_tex")
    plain = pdf_text(compiled(tmp_path, r"\input{a.pdf_tex}", engine))
    assert re.search("4 ?(′′|00)", plain) and all(words in plain for words in ("Footprint", "Ours", '12"'))
    book = (
        r"\def\figFoot{Feet}\def\figNote{Theirs}\def\figbigletter#1{big#1}\def\distance#1{#1inches}\def\svgscale{0.5}"
    )
    pdf = compiled(tmp_path, book + r"\input{a.pdf_tex}", engine)
    assert [words for words in ("Feet", "Theirs", "bigA", "4inches", "Kept 100%") if words not in pdf_text(pdf)] == []
    left, _bottom, right, _top = next(pypdfium2.PdfDocument(pdf)[0].get_objects(max_depth=0)).get_bounds()
    assert (right - left) / MM == pytest.approx(60, abs=1)


def test_a_name_stays_text_in_svg_pdf_and_html(tmp_path):
    picture = draw(Unit(2, 5, name=AWKWARD + "\x07"))
    picture.save(tmp_path / "name.pdf")
    assert texts(picture.svg) == [AWKWARD] == [pdf_text(tmp_path / "name.pdf")]
    (tmp_path / "a.toml").write_text(f"title = '{AWKWARD}'\n[[unit]]")
    assert "$5 &lt;b&gt;&amp;_{x}%" in gallery.page(tmp_path)


def test_own_font_and_a_glyph_that_it_lacks():
    assert "DejaVu Serif" in draw(Unit(name="Копья"), style=Style(font="DejaVu Serif")).svg
    with pytest.raises(ValueError, match=r"has no “槍” \(U\+69CD\)"):
        draw(Unit(name="槍")).save("never.svg")
    with pytest.raises(ValueError, match="“No Such Font” was not found"):
        draw(Unit(name="A"), style=Style(font="No Such Font")).save("never.svg")


def test_limits_on_the_picture(tmp_path, figure_1):
    with pytest.raises(ValueError, match="megapixels"):
        draw(figure_1, style=Style(dpi=9000)).save(tmp_path / "huge.png")
    with pytest.raises(ValueError, match="labels do not fit"):
        draw(figure_1, show="arcs", style=Style(width=30, font_size=20)).save(tmp_path / "tiny.svg")
    assert not list(tmp_path.iterdir())


def test_in_grey_a_shadow_and_the_part_in_view_do_not_pass_for_a_unit():
    def levels(picture, *points):
        page = picture.page
        pixels = np.asarray(Image.open(io.BytesIO(paint.to_png(page, 144))).convert("L"), int)
        return [pixels[round(2 * (page.height - y)), round(2 * x)] for x, y in page.view.to_page(points)]

    grey = Style(grey=True)
    sight = load(ROOT / "figures/line_of_sight.toml", style=grey)
    light, shadow, unit, rock = levels(sight, (-10, 100), (-90, 160), (45, 157), (-85, 90))
    assert light - 25 > shadow > max(unit, rock) + 25
    half_seen = draw(Unit(centre=(0, 0)), Unit(base="60x60", centre=(70, 60)), show="sight", style=grey)
    in_view, bases = levels(half_seen, (55, 75), (85, 45))
    assert in_view < bases - 50


def test_in_grey_a_line_across_a_gap_has_a_dot_at_each_end():
    ruling = contact(Unit(2, 3, last_rank=[1, 3]), Unit(centre=(30, -50)), 2)
    coloured, grey = (draw(ruling, style=Style(grey=grey)).page.shapes for grey in (False, True))
    assert (len(ruling.across_gaps), len(grey) - len(coloured)) == (1, 2)


def test_in_grey_the_first_three_units_differ_in_lightness():
    svg = draw(*(Unit(centre=(40 * n, 0)) for n in range(3)), style=Style(grey=True)).svg
    fills = [int(level, 16) for level in re.findall(r"fill: #(\w\w)\1\1; stroke", svg)]
    assert len(fills) == 3 and fills[0] - fills[1] > 25 and fills[1] - fills[2] > 25
