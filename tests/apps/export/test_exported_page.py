"""What a teacher's text and outputs become in an exported page."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ninthage_helpers.apps.export.lesson import Lesson
from tests.helpers import ROOT


@pytest.fixture
def page(tmp_path):
    def page(shown, **more):
        """Of a text cell, or of one output's data. Returns its body and the warnings."""
        is_text = isinstance(shown, str)
        cell = new_markdown_cell(shown, **more) if is_text else new_code_cell("it")
        if not is_text:
            cell.outputs = [new_output("display_data", {"text/plain": "<an object>", **shown})]
        lesson = Lesson(tmp_path / "a.ipynb", "a.html", {"a.html": "a.html"}, {})
        return BeautifulSoup(lesson.body(new_notebook(cells=[cell])), "html.parser"), lesson.warnings

    return page


@pytest.mark.parametrize(
    ("shown", "selector"),
    [
        (r"Needs $d \ge 2^k$.", "p math[display=inline] msup"),
        (r"## A wheel of $\pi / 2 < 2$", "h2 math mi"),
        ("| Dice | Odds |\n|---|---|\n| 2 | $1/36$ |", "td math mn"),
        ("| Event | Odds |\n|---|---|\n| Cover | $P(h|c)$ |\n| Open | $|x|$ |", "tr + tr td + td math"),
        (r"$a \not= b$", "math :-soup-contains('≠')"),
        (r"$\boxed{7}$", "menclose[notation=box] mn"),
        (r"$\cancel{6}$", "menclose[notation=updiagonalstrike] mn"),
        (r"$\color{red}{6}$", "[mathcolor=red] mn"),
        (r"$\text{50\% of it}$", "mtext"),
        ("> $$a +\n> b$$", "blockquote math"),
        (r"$$\frac{1}{36}$$", "math[display=block] mfrac"),
        (r"\begin{align} a &= 1 \\ b &< 2 \end{align}", "math mtr + mtr"),
        (r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$", "math mtr + mtr"),
        ("<details><summary>Why</summary>$15.2-8$</details>", "details math"),
        ({"text/latex": r"$\displaystyle \pi / 2$"}, "math mi"),
        ({"image/gif": "R0lG"}, "img[src='data:image/gif;base64,R0lG']"),
        ({"text/html": '<audio controls><source src="data:audio/wav;base64,AA"></audio>'}, "audio[controls] [src]"),
        ('<center><font color="red">Tape</font></center>', "center font[color=red]"),
        ("- [x] dice", "li input[checked]"),
        ('[go](#wheels) <a name="wheels"></a>', "a[href='#wheels'] + a[name=wheels]"),
        ("<details>\n<summary><b>Answer</b></summary>\n\nFive.\n\n</details>", ".on-screen ~ .answers p"),
    ],
)
def test_it_is_shown_as_jupyter_shows_it(page, shown, selector):
    body, warnings = page(shown)
    assert (bool(body.select(selector)), warnings) == (True, [])
    assert not set(body.text) & set("$\\") and "object" not in body.text


@pytest.mark.parametrize("words", ["roll<range", "a&b>c", "<b>", "&amp"])
def test_a_formulas_text_stays_text(page, words):
    body, warnings = page(rf"If $\text{{{words}}}$. This stays whole.")
    assert (body.select_one("p > math mtext").text, warnings) == (words, [])
    assert body.select_one("math").next_sibling == ". This stays whole."


@pytest.mark.parametrize(
    ("typed", "selector", "shown"),
    [
        ("| A | B |\n|---|---|\n| $5 | $6 |", "td + td", "$6"),
        ("```\n$a$\n```", "pre", "$a$\n"),
        ("Code:\n\n    $a$", "pre", "$a$"),
        ("`$a` and `$b`", "code + code", "$b"),
        ('<b title="$a$">x</b>', "b[title='$a$']", "x"),
        ("<marquee>x</marquee> <!-- hidden -->", "p", "<marquee>x</marquee> "),
    ],
)
def test_what_is_no_formula_and_no_plain_tag_is_shown_as_typed(page, typed, selector, shown):
    assert page(typed)[0].select_one(selector).text == shown


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_no_markdown_shows_in_a_lesson_that_is_exported_without_its_neighbours(lang):
    for path in sorted(ROOT.glob(f"notebooks/{lang}/[0-9g]*.ipynb")):
        name = f"{path.stem}.html"
        html = Lesson(path, name, {name: name, "04_arcs.html": "04_arcs.html"}, {}).body(
            nbformat.read(path, as_version=4)
        )
        body = BeautifulSoup(html, "html.parser")
        assert not [mark for mark in ("**", "](", "[←", "`") if mark in body.text], path.name
        if path.stem in ("03_centre", "05_turns"):
            assert [link["href"] for link in body.select("nav a")] == ["04_arcs.html"]
            assert body.select_one("nav").text.strip() == body.select_one("nav a").text


def test_a_price_and_code_are_no_formulas(page):
    body, _warnings = page(r"It costs \$5 or \$6, says `$a + $b`.")
    assert body.text.strip() == "It costs $5 or $6, says $a + $b."


@pytest.mark.parametrize("address", ["<attachment:club table.png>", "attachment:club%20table.png"])
def test_an_attachment_may_have_a_space_in_its_name(page, address):
    body, _warnings = page(f"![table]({address})", attachments={"club table.png": {"image/png": "AAAA"}})
    assert body.select_one("img").get("src") == "data:image/png;base64,AAAA"


def test_a_linked_file_goes_into_the_page_as_a_download(page, tmp_path):
    (tmp_path / "army list.html").write_text("20")
    link = page("[list](army%20list.html)")[0].select_one("a")
    assert (link.get("href"), link.get("download")) == ("data:application/octet-stream;base64,MjA=", "army list.html")


@pytest.mark.parametrize(
    ("shown", "words"),
    [
        ("[list](gone.pdf)", "text cell 1 ([list](gone.pdf)): The link to gone.pdf"),
        ("[next](b.ipynb)", "The link to b.ipynb"),
        ("[key](.secret)", "The link to .secret"),
        ("![map](attachment:gone.png)", "The picture attachment:gone.png"),
        (r"$\nosuchcommand{x}$", "This formula"),
        ("$x^$", "This formula"),
        (r"$\frac{1}{2$", "This formula"),
        (r"$a \not< b$", "This formula"),
        (r"$a & b$", "This formula"),
        (r"$$a \\ b$$", "This formula"),
        (r"$$x \tag{1}$$", "This formula"),
        (r"$$\begin{tikzcd}a\end{tikzcd}$$", "This formula"),
        (r"$$\begin{array}{c|c}1&2\end{array}$$", "This formula"),
        (r"$\text{a \ldots b}$", "This formula"),
        ({"application/javascript": "alert(1)"}, "cell 1 (it): An output (application/javascript)"),
        ({"text/html": '<iframe src="x.html"></iframe>'}, "An output (iframe)"),
    ],
)
def test_what_is_left_out_is_marked_and_named(page, tmp_path, shown, words):
    (tmp_path / ".secret").touch()
    body, (warning,) = page(shown)
    assert words in warning and warning.endswith(body.select_one(".left-out").text)
    assert not body.select("[href], [src]")


@pytest.mark.parametrize(
    "shown",
    [
        r"$\text{<img src=x onerror=alert(1)>}$ $\href{javascript:alert(1)}{x}$",
        '<a href="data:text/html,<script>alert(1)</script>">x</a> <svg onload="alert(1)"></svg>',
        '<math><mtext><table><mglyph><style><img src=x onerror=alert(1)></style> <mrow href="javascript:alert(1)">',
        '<![CDATA[ ><script>alert(1)</script> ]]> <!--><script>alert(1)</script>--> <a href=" JavaScript:alert(1)">',
        '<noscript><p title="</noscript><script>alert(1)</script>"></noscript> <textarea><script>alert(1)</script>',
        {"text/html": '<p onclick="alert(1)">x</p><script>alert(1)</script>'},
    ],
)
def test_script_does_not_run(page, shown):
    assert not page(shown)[0].select("script, svg, [onerror], [onclick], [onload], [href]")
