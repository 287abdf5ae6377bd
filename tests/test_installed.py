"""Installed, not checked out: in a clean environment and another folder. These need the package index."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.browser.driving import fetch, serving
from tests.helpers import ROOT


def run(*command, cwd):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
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
    """Empty at first. The second source finds the dependencies there, which saves half a minute."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", ".", cwd=folder)
    yield folder
    shutil.rmtree(folder)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_commands_work_from_an_installed_package(tmp_path, clone, environment, source):
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, cwd=clone)
        package = next(tmp_path.glob("*.whl"))
        assert not [name for name in zipfile.ZipFile(package).namelist() if re.search("tools/|build/", name)]
    scripts = environment / ("Scripts" if sys.platform == "win32" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", environment)
    run(*pip, "uninstall", "--yes", "ninthage-helpers", cwd=tmp_path)
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package, cwd=tmp_path)
    (work := tmp_path / "work").mkdir()
    ninthage = scripts / "ninthage"

    run(ninthage, "figures", "--lang", "ru", cwd=work)
    built = {path.name: path.read_bytes() for path in work.glob("figures/ru/*")}
    assert built == {path.name: path.read_bytes() for path in ROOT.glob("figures/ru/*")}

    run(ninthage, "export", "--still", cwd=work)
    assert "Секторы" in (work / "ninthage-course/ru/04_arcs.html").read_text("utf-8")

    with serving(work / "lessons", *["--app"] * (source == "git"), command=[ninthage], cwd=work) as course:
        status, _url, body = fetch(f"{course.origin}/api/contents/ru?token={course.token}")
        assert (status, len(json.loads(body)["content"])) == (200, len(list(ROOT.glob("notebooks/ru/*.ipynb"))))
        status, _url, body = fetch(course.address)
        ran_or_will = "14 models in 3 ranks" if course.app else "ninthage-runs"
        assert (status, ran_or_will in body, "function watchLesson" in body) == (200, True, True)

    run(ninthage, "export", "lessons/ru/05_turns.ipynb", "--out", "played", cwd=work)
    assert (work / "played/05_turns.html").read_text("utf-8").count("application/gzip") == 2

    assert "pictures 1, controls 9" in run(ninthage, "check", "lessons/ru/00_start.ipynb", cwd=work)
