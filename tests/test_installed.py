"""Installed, not checked out: in a clean environment and another folder. These need the package index."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, caption, open_lesson, serving
from tests.helpers import ROOT


def run(*command, cwd):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree as it now stands."""
    clone = tmp_path_factory.mktemp("clone")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "test"]):
        run("git", *step, cwd=clone)
    return clone


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Empty at first. The later sources find the dependencies there, which saves half a minute."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", ".", cwd=folder)
    yield folder
    shutil.rmtree(folder)


def declared():
    """Each dependency's name, and its lower bound."""
    lines = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return dict(re.match(r"([\w-]+)>=([\w.]+)", line).groups() for line in lines)


def test_what_is_declared_is_what_is_imported():
    imported = set()
    for path in ROOT.glob("ninthage_helpers/**/*.py"):
        imported.update(re.findall(r"^ *(?:import|from) (\w+)[\w.]*(?: import |$| as )", path.read_text("utf-8"), re.M))
    providers = packages_distributions()
    needed = {providers[name][0].replace("_", "-") for name in imported - sys.stdlib_module_names}
    assert needed | {"jupyterlab-language-pack-ru-RU"} == set(declared())


@pytest.mark.parametrize("source", ["wheel", "git", "oldest"])
@pytest.mark.slow
def test_the_commands_work_from_an_installed_package(tmp_path, browser, clone, environment, source):
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, cwd=clone)
        package = next(tmp_path.glob("*.whl"))
        assert not [name for name in zipfile.ZipFile(package).namelist() if re.search("tools/|build/", name)]
    scripts = environment / ("Scripts" if sys.platform == "win32" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", environment)
    run(*pip, "uninstall", "--yes", "ninthage-helpers", cwd=tmp_path)
    versions = ["--constraint", ROOT / "constraints.txt"]
    if source == "oldest":
        versions = [f"{name}=={lowest}" for name, lowest in declared().items()]
    run(*pip, "install", "--no-compile", *versions, package, cwd=tmp_path)
    (work := tmp_path / "work").mkdir()
    ninthage = scripts / "ninthage"

    assert "--still" in run(ninthage, "export", "--help", cwd=work)

    run(ninthage, "figures", "--lang", "ru", cwd=work)
    built = {path.name: path.read_bytes() for path in work.glob("figures/ru/*")}
    stored = {path.name: path.read_bytes() for path in ROOT.glob("figures/ru/*")}
    assert built.keys() == stored.keys()
    assert built == stored or source == "oldest"  # another matplotlib draws other bytes

    run(ninthage, "export", "--still", "--lang", "ru", cwd=work)
    assert "Секторы" in (work / "ninthage-course/ru/04_arcs.html").read_text("utf-8")
    if source == "git":  # pip builds the same wheel from it, so it is enough that all the files came
        return

    for options in {"wheel": [["--app"]], "oldest": [[], ["--app"]]}[source]:
        with serving(work / "lessons", "--lang", "ru", *options, command=[ninthage], cwd=work) as course:
            page = browser.new_page()
            explorer = open_lesson(page, course, "ru/00_start", 1)
            explorer.get_by_role("slider", name="Колонны").press("ArrowRight")
            expect(caption(explorer)).to_contain_text("6 колонн", timeout=PATIENCE)
            if not course.app:
                expect(page.locator(".lm-MenuBar-item").first).to_have_text("Файл")
            page.close()

    run(ninthage, "export", "lessons/ru/05_turns.ipynb", "--out", "played", cwd=work)
    assert (work / "played/05_turns.html").read_text("utf-8").count("application/gzip") == 2

    assert "controls 9" in run(ninthage, "check", "lessons/ru/00_start.ipynb", cwd=work)
