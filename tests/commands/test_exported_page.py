"""What a teacher's text and outputs become in an exported page."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from turbohtml import parse_fragment

from ninthage_helpers.web.export.lesson import Lesson


@pytest.fixture
def page(tmp_path):
    def page(shown, **more):
        """Of a text cell, or of one output's data. Returns its body and the warnings."""
        is_text = isinstance(shown, str)
        cell = new_markdown_cell(shown, **more) if is_text else new_code_cell("it")
        if not is_text:
            cell.outputs = [new_output("display_data", {"text/plain": "<an object>", **shown})]
        lesson = Lesson(tmp_path / "a.ipynb", "a.html", {"a.html"}, {})
        return parse_fragment(lesson.body(new_notebook(cells=[cell]))), lesson.warnings

    return page


@pytest.mark.parametrize(
    ("shown", "selector"),
    [
        (r"Needs $d \ge 2^k$.", "p math[display=inline] msup"),
        (r"## A wheel of $\pi / 2 < 2$", "h2 math mi"),
        ("| Dice | Odds |\n|---|---|\n| 2 | $1/36$ |", "td math mn"),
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


def test_a_price_and_code_are_no_formulas(page):
    body, _warnings = page(r"It costs \$5 or \$6, says `$a + $b`.")
    assert body.text.strip() == "It costs $5 or $6, says $a + $b."


@pytest.mark.parametrize("address", ["<attachment:club table.png>", "attachment:club%20table.png"])
def test_an_attachment_may_have_a_space_in_its_name(page, address):
    body, _warnings = page(f"![table]({address})", attachments={"club table.png": {"image/png": "AAAA"}})
    assert body.select_one("img").attr("src") == "data:image/png;base64,AAAA"


def test_a_linked_file_goes_into_the_page_as_a_download(page, tmp_path):
    (tmp_path / "army list.html").write_text("20")
    link = page("[list](army%20list.html)")[0].select_one("a")
    assert (link.attr("href"), link.attr("download")) == ("data:application/octet-stream;base64,MjA=", "army list.html")


@pytest.mark.parametrize(
    ("shown", "words"),
    [
        ("[list](gone.pdf)", "text cell 1 ([list](gone.pdf)): The link to gone.pdf"),
        ("[next](b.ipynb)", "The link to b.ipynb"),
        ("[key](.secret)", "The link to .secret"),
        ("![map](attachment:gone.png)", "The picture attachment:gone.png"),
        (r"$\nosuchcommand{x}$", "This formula"),
        ("$x^$", "This formula"),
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
        {"text/html": '<p onclick="alert(1)">x</p><script>alert(1)</script>'},
    ],
)
def test_script_does_not_run(page, shown):
    assert not page(shown)[0].select("script, svg, [onerror], [onclick], [onload], [href]")
