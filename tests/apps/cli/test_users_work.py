"""No command garbles or destroys what a user has made."""

import errno
import json
import mimetypes
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from PIL import Image
from typer.testing import CliRunner

from ninthage_helpers import Table, Unit, draw, explore, load
from ninthage_helpers.apps.cli import app
from ninthage_helpers.apps.export import recording
from ninthage_helpers.apps.export.addresses import embedded
from ninthage_helpers.apps.learn import servers
from ninthage_helpers.drawing import fonts
from ninthage_helpers.files import write
from ninthage_helpers.i18n import LOCALE, language
from tests.helpers import ROOT


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)])


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_an_edited_picture_is_set_aside_and_our_own_are_replaced_with_no_trace(tmp_path):
    build = ["figures", "tie", "--lang", "en", "--format", "svg,pdf,png,tex", "--out", tmp_path]
    run(*build)
    made = files_in(tmp_path)
    assert (run(*build, "--width", 160).stderr, files_in(tmp_path), len(made)) == ("", made, 5)
    Image.open(tmp_path / "en/tie.png").verify()
    assert len(pypdfium2.PdfDocument(tmp_path / "en/tie.pdf")) == 1 and ElementTree.parse(tmp_path / "en/tie.svg")
    for copy in ("tie.svg", "tie-2.svg"):
        mine = (tmp_path / "en/tie.svg").read_bytes().replace(b"Front arc", copy.encode())
        (tmp_path / "en/tie.svg").write_bytes(mine)
        result = run(*build)
        assert (result.exit_code, (tmp_path / "set-aside/en" / copy).read_bytes()) == (0, mine)
        assert "set-aside: en/tie.svg" in result.stderr and run(*build, "--check").exit_code == 0


def test_measure_sets_aside_a_picture_that_it_did_not_write(tmp_path):
    (tmp_path / "a.toml").write_text(
        'unit = [{}, {centre = [0, 99]}]\nask = [{question = "sight", unit = 1, other = 2}]'
    )
    (tmp_path / "a-01-sight.png").write_bytes(b"mine")
    assert "set-aside" in run("measure", tmp_path / "a.toml", "--out", tmp_path).stderr
    assert "set-aside" not in run("measure", tmp_path / "a.toml", "--out", tmp_path, "--edition", 3).stderr
    assert (tmp_path / "set-aside/a-01-sight.png").read_bytes() == b"mine"


def test_a_page_that_is_edited_during_an_export_is_set_aside(tmp_path, monkeypatch):
    (tmp_path / "a.ipynb").write_text(json.dumps(new_notebook(cells=[new_markdown_cell("# A")])))
    export, recorded = ["export", tmp_path / "a.ipynb", "--still", "--out", tmp_path], recording.recorded
    run(*export)
    monkeypatch.setattr(recording, "recorded", lambda *all: (write(tmp_path / "a.html", b"mine"), recorded(*all))[1])
    assert (run(*export).exit_code, (tmp_path / "set-aside/a.html").read_bytes()) == (0, b"mine")


@pytest.mark.parametrize(("name", "kind"), [("a.webp", "image/webp"), ("a.OGG", "audio/ogg")])
def test_a_picture_or_sound_is_found_on_a_machine_with_no_table_of_types(tmp_path, monkeypatch, name, kind):
    monkeypatch.setattr(mimetypes, "guess_type", lambda _name: (None, None))
    (tmp_path / name).write_bytes(b"")
    assert embedded(name, tmp_path / "a.ipynb", {}) == f"data:{kind};base64,"


@pytest.mark.parametrize("width", range(6, 20))
@pytest.mark.parametrize(
    "text",
    [
        "单位的中心位于（其外接矩形）两条对角线的交点上，即使最后一排没有站满，这一点也不会改变。",
        "ユニットの「中心」は、対角線が交わる点です。",
    ],
)
def test_chinese_and_japanese_break_with_no_hyphen_and_never_before_a_closing_mark(text, width):
    lines = fonts.wrap(text, fonts.ON_SCREEN, False, width)
    assert "".join(lines) == text and len(lines) > 1
    assert not [line for line in lines if line[0] in "，。、）」ッ" or line[-1] in "（「"]


@pytest.mark.parametrize("name", ["A يرى B", "יחידה"])
def test_text_from_right_to_left_is_refused(name):
    with pytest.raises(ValueError, match="right to left"):
        _svg = draw(Unit(name=name)).svg


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed; .ci/run installs it")
@pytest.mark.parametrize("name", ["ru.po", "template.pot"])
def test_msgfmt_accepts_our_files(tmp_path, name):
    text = (LOCALE / name).read_text("utf-8")
    assert "python-format" not in text
    assert subprocess.run(["msgfmt", "-c", "-o", tmp_path / "a.mo", LOCALE / name], capture_output=True).returncode == 0


def test_a_line_may_begin_with_a_word_of_one_letter(tmp_path):
    (tmp_path / "it.po").write_text(r'msgid "Ranks" msgstr "Tutti\ni ranghi\ne le file"')
    assert language(tmp_path / "it.po").messages["Ranks"] == ["Tutti\ni ranghi\ne le file"]


def test_the_hint_for_a_language_with_an_at_sign_can_be_followed(tmp_path):
    (tmp_path / "sr@latin.po").write_text('msgid "" msgstr ""')
    (tmp_path / "a.toml").write_text(figure := '[[unit]]\n[[note]]\ntext.en = "Three ranks"\n')
    said = run("figures", tmp_path / "a.toml", "--lang", tmp_path / "sr@latin.po", "--out", tmp_path).stderr
    (tmp_path / "a.toml").write_text(
        figure + "text." + said.split("Add ")[1].split(" to it")[0].replace("…", "Tri"), "utf-8"
    )
    assert ">Tri<" in load(tmp_path / "a.toml", lang=tmp_path / "sr@latin.po").svg


@pytest.mark.parametrize(("name", "said"), [("«Orcs» ✓", "stops at « » ✓."), ("Émigré — 2″", ""), ("«Орки»", "")])
def test_a_sign_that_stops_pdflatex_is_named(tmp_path, name, said):
    (tmp_path / "a.toml").write_text(f'[[unit]]\nfiles = 9\nname = "{name}"', "utf-8")
    told = run("figures", tmp_path / "a.toml", "--lang", "en", "--format", "tex", "--out", tmp_path).stderr
    assert said in told and bool(told) == bool(said)


@pytest.mark.parametrize(("folder", "place"), [("lessons", "lessons"), (".hidden/lessons", "")])
def test_the_browser_is_sent_to_a_private_page_that_it_can_read(tmp_path, monkeypatch, folder, place):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / folder).mkdir(parents=True)
    with servers.signpost("http://127.0.0.1:1/?token=secret", tmp_path / folder) as page:
        assert (page.parent, page.stat().st_mode & 0o777) == (tmp_path / place, 0o600)
        assert "token=secret" in page.read_text() and page.name[0] != "."
    assert not page.exists()


def test_under_wsl_windows_own_browser_gets_a_path_of_windows(monkeypatch):
    started = []
    monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(subprocess, "Popen", started.append)
    servers.show(Path("/home/ann/open.html"))
    assert started == [["explorer.exe", r"\\wsl.localhost\Ubuntu\home\ann\open.html"]]


def test_the_printed_command_is_quoted_for_powershell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    explorer = explore(controls=["save"])
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "executable", r"C:\Users\Ann O'Neil\python.exe")
    explorer.controls["save_file"].click()
    assert r"run: & 'C:\Users\Ann O''Neil\python.exe' -m ninthage_helpers figures '" in explorer.caption


def test_on_a_read_only_disk_the_error_names_the_real_file(tmp_path, monkeypatch):
    def refuse(path, *_arguments, **_options):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    monkeypatch.setattr(Path, "unlink", refuse)
    with pytest.raises(OSError, match=r"mine\.svg"):
        write(tmp_path / "mine.svg", b"")


def test_a_relation_says_when_the_table_is_too_full_to_rule_on_sight():
    units = [Unit(centre=(0, 60 * n)) for n in range(63)]
    assert "at most 60 other things" in Table(units).relation(units[0], units[2]).why


def test_a_picture_with_no_seal_is_not_set_aside_if_it_is_the_same(tmp_path):
    load(ROOT / "figures/tie.toml").save(tmp_path / "en/tie.svg")
    assert run("figures", "tie", "--lang", "en", "--out", tmp_path).stderr == ""


def test_a_teachers_title_and_last_lines_are_taken_as_jupyter_shows_them(tmp_path):
    last_lines = "---\nSee [the prices](prices.ipynb) first.\nAnd [this one](next.ipynb) later."
    texts = ["```python\n# set things up\n```", "Real title\n=====", last_lines]
    (tmp_path / "a.ipynb").write_text(json.dumps(new_notebook(cells=[*map(new_markdown_cell, texts)])))
    run("export", tmp_path / "a.ipynb", "--still", "--out", tmp_path)
    html = (tmp_path / "a.html").read_text("utf-8")
    assert "<title>Real title</title>" in html and "the prices" in html and "this one" in html
