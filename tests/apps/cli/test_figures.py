import json
import re
import shutil

import pytest
from babel.messages.pofile import read_po, write_po
from typer.testing import CliRunner

from ninthage_helpers import load
from ninthage_helpers.apps.cli import app
from ninthage_helpers.drawing.scene import PAINTERS
from ninthage_helpers.i18n import LOCALE
from tests.helpers import ROOT, assert_legible, ninthage, texts
from tools import gallery

FIGURE_1 = ROOT / "tests/cases/figure-1.toml"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def german(path, translate=lambda text: f"Ü {text}", template=LOCALE / "template.pot"):
    """A language file made as a translator would: from the template, with the figure labels filled in."""
    with template.open("rb") as file, path.open("wb") as out:
        catalog = read_po(file)
        for entry in catalog:
            if entry.auto_comments:
                entry.string = translate(entry.id)
        write_po(out, catalog)
    return path


def test_the_committed_figures_are_current():
    result = ninthage("figures", "--check", cwd=ROOT)
    assert result.returncode == 0, f"run: make figures\n{result.stdout}{result.stderr}"
    assert (ROOT / "figures/README.md").read_text("utf-8") == gallery.page(ROOT / "figures")
    for lang in ("en", "ru"):
        assert {p.stem for p in (ROOT / "figures" / lang).iterdir()} == {p.stem for p in ROOT.glob("figures/*.toml")}


def test_the_same_input_gives_the_same_bytes_whatever_the_users_settings(tmp_path):
    settings = (
        "font.family: serif\nfont.style: italic\nsvg.fonttype: path\nsvg.id: x\npdf.fonttype: 3\npdf.compression: 0\n"
    )
    settings += "savefig.bbox: tight\nsavefig.transparent: True\ntext.usetex: True\ntext.hinting: force_autohint\n"
    (tmp_path / "rc").write_text(settings + "path.sketch: 1, 9, 2\nfigure.dpi: 50\nfont.sans-serif: Arial\n")
    odd = {
        "MATPLOTLIBRC": str(tmp_path / "rc"),
        "TZ": "Asia/Tokyo",
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONHASHSEED": "5",
    }
    for out, environment in (("a", {}), ("b", odd)):
        options = ["--lang", "ru", "--format", "svg,pdf,png,tex", "--out", tmp_path / out]
        assert ninthage("figures", FIGURE_1, *options, **environment).returncode == 0
    endings = (".svg", ".pdf", ".png", ".pdf_tex", "-tex.pdf")
    assert set(contents(tmp_path / "a")) == {f"ru/figure-1{ending}" for ending in endings}
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_check_names_stale_and_missing_files_and_writes_nothing(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en/figure-1.svg").write_text("old")
    result = ninthage("figures", FIGURE_1, "--out", ".", "--check", cwd=tmp_path)
    assert result.returncode == 1
    assert "stale: en/figure-1.svg" in result.stdout and "missing: ru/figure-1.svg" in result.stdout
    assert contents(tmp_path) == {"en/figure-1.svg": b"old"}


def test_a_bad_file_or_a_second_of_one_name_does_not_stop_the_others(tmp_path):
    for name, text in {
        "a/bad": "[[unit]]\nrnaks = 2",
        "a/same": "[[unit]]",
        "b/Same": "turns = true",
        "b/z": "[[unit]]",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.toml").write_text(text)
    result = ninthage("figures", "a", "b", "a/same.toml", "gone.toml", "--lang", "en", "--out", "out", cwd=tmp_path)
    assert (result.returncode, set(contents(tmp_path / "out"))) == (2, {"en/same.svg", "en/z.svg"})
    bad, same, gone = result.stderr.splitlines()
    assert "bad.toml, line 2" in bad and "already made from a/same.toml" in same and "gone.toml" in gone


def test_a_crowded_figure_is_built_with_a_warning(tmp_path):
    (tmp_path / "heap.toml").write_text('[[unit]]\nshow = ["centre"]\nname = "Spearmen"\n' * 30)
    result = ninthage("figures", "heap.toml", "--lang", "en", cwd=tmp_path)
    assert (result.returncode, "heap.toml (en): Some labels touch" in result.stderr) == (0, True)


def test_nothing_is_written_outside_the_output_folder(tmp_path):
    for folder in ("out/ru", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "elsewhere/mine").write_text("mine")
    (tmp_path / "out/en").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "out/ru/figure-1.svg").symlink_to(tmp_path / "elsewhere/mine")
    result = ninthage("figures", FIGURE_1, "--out", tmp_path / "out")
    assert (result.returncode, contents(tmp_path / "elsewhere")) == (2, {"mine": b"mine"})


def test_a_new_language_is_one_po_file(tmp_path):
    result = ninthage("figures", "--lang", german(tmp_path / "de.po"), "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    assert len(list(tmp_path.glob("de/*"))) == len(list(ROOT.glob("figures/*.toml")))
    assert "Ü Front arc" in texts((tmp_path / "de/figure-1.svg").read_text("utf-8"))
    assert "a) Ü 1st edition" in texts((tmp_path / "de/round-base.svg").read_text("utf-8"))


BUILT_BY_0_1 = """arcs arcs-edition-2 centre empty-corner figure-1 footprint front-or-flank front-rank located-in-an-arc
matching-characters mismatching-characters ranks-and-files round-base tie turns-edition-1 turns-edition-2"""


def test_a_language_file_of_version_0_1_builds_what_it_built_then(tmp_path):
    old = german(tmp_path / "de.po", template=ROOT / "tests/cases/released/template.pot")
    result = ninthage("figures", "--lang", old, "--out", tmp_path)
    passed_over, uncaptioned = result.stderr.splitlines()[:2]
    assert (result.returncode, "hard_cover" in passed_over, "figure-1" in uncaptioned) == (0, True, True)
    assert {path.stem for path in tmp_path.glob("de/*")} >= set(BUILT_BY_0_1.split())
    assert ninthage("figures", ROOT / "figures/hard_cover.toml", "--lang", old, "--out", tmp_path).returncode == 2


def test_a_language_file_of_version_0_2_builds_what_it_built_then(tmp_path):
    old = german(tmp_path / "de.po", template=ROOT / "tests/cases/released/labels-0.2.pot")
    result = ninthage("figures", "--lang", old, "--out", tmp_path)
    assert (result.returncode, len(list(tmp_path.glob("de/*"))) >= 45, "skirmisher" in result.stderr) == (0, True, True)
    assert "Ü Legal: 4 + 5 = 9" in " ".join(texts((tmp_path / "de/maximising_contact.svg").read_text("utf-8")))


def test_one_run_lists_all_that_is_missing_and_a_draft_is_built(tmp_path):
    half = german(tmp_path / "de.po", lambda text: "" if "flank" in text or text == "Footprint" else f"Ü {text}")
    sources = [FIGURE_1, ROOT / "figures/footprint.toml", "--lang", half, "--out", tmp_path]
    for options, status in (([], 2), (["--draft"], 0)):
        result = ninthage("figures", *sources, *options)
        assert re.findall("“(.*?)”\\. Fill", result.stderr) == ["Right flank arc", "Left flank arc", "Footprint"]
        assert (result.returncode, (tmp_path / "de").exists()) == (status, status == 0)
    assert {"Ü Front arc", "Left flank"} <= set(texts((tmp_path / "de/figure-1.svg").read_text("utf-8")))


def test_errors_come_in_the_first_language(tmp_path):
    (tmp_path / "a.toml").write_text('[[unit]]\n[[note]]\ntext.en = "Mine"')
    (tmp_path / "b.toml").write_text('[[unit]]\nname = "槍"', "utf-8")
    result = ninthage("figures", ".", cwd=tmp_path)
    assert "“Mine” has no text in “ru”" in result.stderr and not re.search("[а-я]", result.stderr)


def test_a_language_file_from_notepad_reads_like_the_clean_one(tmp_path):
    clean = german(tmp_path / "de.po")
    (tmp_path / "at.po").write_bytes(clean.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert load(FIGURE_1, lang=tmp_path / "at.po").svg == load(FIGURE_1, lang=clean).svg


def test_long_labels_wrap(tmp_path):
    wordy = german(tmp_path / "de.po", lambda text: f"{text} der Einheit Flankensichtbereichsbegrenzungslinie")
    page = load(FIGURE_1, lang=wordy).page
    assert_legible(page)
    assert max(len(label.lines) for label in page.labels) >= 4


@pytest.mark.parametrize(
    ("translate", "message"),
    [
        (lambda text: "" if text == "Rear arc" else text, "de.po has no translation of the label “Rear arc”"),
        (lambda text: text.replace("{length}", "{Länge}"), "copy the words in braces"),
    ],
)
def test_a_faulty_language_file_is_named(tmp_path, translate, message):
    result = ninthage("figures", FIGURE_1, "--lang", german(tmp_path / "de.po", translate), "--out", tmp_path / "out")
    assert (result.returncode, message in result.stderr, (tmp_path / "out").exists()) == (2, True, False)


def test_a_note_without_the_language_is_named(tmp_path):
    (tmp_path / "a.toml").write_text('[[unit]]\n[[note]]\ntext.en = "Mine"')
    with pytest.raises(ValueError, match=r"«Mine».*«ru»"):
        load(tmp_path / "a.toml", lang="ru").save(tmp_path / "a.svg")


@pytest.mark.parametrize(
    "options", ["--format gif", "--width 0", "--width 90 --true-scale", "--dpi nan", "--lang xx.po"]
)
def test_bad_options_exit_2_without_a_traceback(tmp_path, options):
    result = ninthage("figures", *options.split(), cwd=tmp_path)
    assert (result.returncode, len(result.stderr.splitlines()), contents(tmp_path)) == (2, 1, {})


def test_measure_rules_on_each_ordered_pair():
    source = ROOT / "tests/cases/located-in-an-arc.toml"
    pairs = json.loads(ninthage("measure", source, "--json", "--edition", "1").stdout)["pairs"]
    expected = {"unit": "A", "other": "B", "inside": ["right_flank", "rear"], "located": ["right_flank"]}
    assert (
        len(pairs) == 12
        and pairs[0].items() >= (expected | {"in_view": False, "distance": 1.834, "overlap": False}).items()
    )
    assert "A → D: D: located in the left flank arc of A" in ninthage("measure", source).stdout


def test_measure(tmp_path):
    shutil.copy(FIGURE_1, tmp_path)
    facts = json.loads(ninthage("measure", "figure-1.toml", "--json", "--edition", "2", cwd=tmp_path).stdout)
    expected = {"models": 14, "files": 6, "width": 125, "depth": 60, "footprint_area": 5825, "centre": [62.5, -30]}
    assert facts["edition"] == 2 and facts["units"][0].items() >= expected.items()
    assert "в 62,5 мм от левого края" in ninthage("measure", FIGURE_1, "--lang", "ru").stdout


def test_a_checkout_with_windows_line_ends_is_not_stale(tmp_path):
    for name in ("tie.toml", "en/tie.svg", "ru/tie.svg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((ROOT / "figures" / name).read_bytes().replace(b"\n", b"\r\n"))
    assert ninthage("figures", "tie.toml", "--check", "--out", ".", cwd=tmp_path).returncode == 0


def test_redirected_output_is_utf_8_whatever_the_code_page():
    result = ninthage("measure", ROOT / "figures/tie.toml", "--lang", "ru", PYTHONIOENCODING="cp1252")
    assert "1-я редакция" in result.stdout


def test_a_fault_of_ours_in_one_figure_does_not_stop_the_next(tmp_path, monkeypatch):
    monkeypatch.setitem(PAINTERS, "mass", lambda drawn: 1 / 0)
    for name, show in {"a": "mass", "b": "centre"}.items():
        (tmp_path / f"{name}.toml").write_text(f'[[unit]]\nshow = ["{show}"]')
    result = CliRunner().invoke(app, ["figures", str(tmp_path), "--lang", "en", "--out", str(tmp_path)])
    assert (result.exit_code, "a.toml: ZeroDivisionError" in result.output) == (2, True)
    assert (tmp_path / "en/b.svg").exists()


def test_a_built_in_figure_goes_by_its_name_and_a_life_size_page_over_a4_gets_a_warning(tmp_path):
    (tmp_path / "wide.toml").write_text("[[unit]]\nranks = 2\nfiles = 16")
    result = ninthage("figures", "footprint", "wide.toml", "--lang", "en", "--true-scale", cwd=tmp_path)
    assert result.returncode == 0 and (tmp_path / "figures/en/footprint.svg").is_file()
    assert [line.split()[0] for line in result.stderr.splitlines() if "larger than A4" in line] == ["wide.toml"]
