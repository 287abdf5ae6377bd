"""Installed, not checked out: in a clean environment and another folder. These need the package index."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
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


def requirements():
    return map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])


def declared():
    """The name and the lower bound of each dependency that every machine gets."""
    everywhere = [each for each in requirements() if not each.marker]
    return {each.name: bound.version for each in everywhere for bound in each.specifier if bound.operator == ">="}


def pinned(machine):
    """The lines of constraints.txt that hold on a machine, by the package's name."""
    lines = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines() if line[0] != "#"]
    return {each.name: str(each.specifier) for each in lines if not each.marker or each.marker.evaluate(machine)}


@pytest.mark.parametrize("name", ["matplotlib", "nbconvert", "ipywidgets", "nbval", "voila"])
def test_a_library_whose_insides_we_use_is_held_below_its_next_minor_version(name):
    major, minor, *_rest = pinned({})[name].removeprefix("==").split(".")
    (wanted,) = [each for each in requirements() if each.name == name and not each.marker]
    assert f"{major}.{int(minor) + 1}" not in wanted.specifier


def test_the_workflows_use_no_action_of_node_20():
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "upload-artifact": 6, "deploy-pages": 5}
    workflows = "".join(path.read_text() for path in ROOT.glob(".github/workflows/*.yml"))
    used = re.findall(r"uses: actions/([\w-]+)@v(\d+)", workflows)
    assert len(used) == workflows.count("uses:")
    assert [name for name, version in used if int(version) < first_on_node_24[name]] == []


MACHINES = {
    "macosx_14_0_x86_64": {"sys_platform": "darwin", "platform_machine": "x86_64", "platform_system": "Darwin"},
    "win_arm64": {"sys_platform": "win32", "platform_machine": "ARM64", "platform_system": "Windows", "os_name": "nt"},
}


@pytest.mark.parametrize(("platform", "python"), [("macosx_14_0_x86_64", "3.11"), ("win_arm64", "3.12")])
@pytest.mark.slow
def test_the_machines_with_the_fewest_wheels_need_no_compiler(tmp_path, platform, python):
    """pip reads markers for the machine that it runs on, so they are worked out here for the other one.

    The Python is the oldest that we name, since a pin that needs 3.11.5 would stop `make learn` on Debian 12's 3.11.2.
    """
    machine = MACHINES[platform] | {"python_version": python, "python_full_version": f"{python}.0"}
    wanted = [
        f"{each.name}{each.specifier}" for each in requirements() if not each.marker or each.marker.evaluate(machine)
    ]
    (tmp_path / "pins.txt").write_text("\n".join(name + version for name, version in pinned(machine).items()))
    target = ["--platform", platform, "--python-version", python, "--only-binary", ":all:"]
    run(sys.executable, "-m", "pip", "download", *target, "--constraint", "pins.txt", *wanted, cwd=tmp_path)
    assert list(tmp_path.glob("shapely-*.whl"))
    shutil.rmtree(tmp_path)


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

    if source == "git":  # pip builds the same wheel from it
        return

    run(ninthage, "export", "--still", "--lang", "ru", cwd=work)
    assert "Секторы" in (work / "ninthage-course/ru/04_arcs.html").read_text("utf-8")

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

    assert "элементов управления 8" in run(ninthage, "check", "lessons/ru/00_start.ipynb", cwd=work)
