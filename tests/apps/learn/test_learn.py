import asyncio
import inspect
import json
import logging
import os
import shutil
import socket
import subprocess

import nbformat
import psutil
import pytest
from matplotlib import font_manager

from ninthage_helpers import Unit, draw, explore
from ninthage_helpers.apps import lessons
from ninthage_helpers.apps.learn import servers
from ninthage_helpers.apps.learn.contents import LessonContents
from ninthage_helpers.apps.learn.folder import copy_lessons
from tests.browser.driving import serving
from tests.helpers import ROOT, ninthage, run_cells

START = "en/00_start.ipynb"


@pytest.fixture
def release(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "notebooks", tmp_path / "release")
    monkeypatch.setattr(lessons, "shipped", lambda _folder: tmp_path / "release")
    return tmp_path / "release"


def edit(path, words=""):
    """Also what running and saving does: other outputs, counts and metadata, and an empty last cell."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[2].source += words
    notebook.cells.append(nbformat.v4.new_code_cell("", execution_count=9))
    notebook.metadata.language_info = {"name": "python", "version": "3.99"}
    nbformat.write(notebook, path)


def test_edits_are_kept_and_lessons_that_were_only_run_are_renewed(tmp_path, release):
    mine = tmp_path / "mine"
    copy_lessons(mine)
    edit(mine / START, "my edit")
    edit(mine / "ru/00_start.ipynb")
    (mine / "en/01_units.ipynb").write_text("not a notebook")
    assert copy_lessons(mine) == []
    edit(mine / "ru/00_start.ipynb")
    for lang in ("en", "ru"):
        edit(release / lang / "00_start.ipynb", "newer")
    assert copy_lessons(mine) == [START]
    assert "my edit" in (mine / START).read_text("utf-8") and "newer" in (mine / "ru/00_start.ipynb").read_text("utf-8")
    assert (mine / "en/01_units.ipynb").read_text() == "not a notebook"


@pytest.mark.parametrize("words", ["", "my edit"])
def test_a_copy_from_a_folder_with_no_record_is_kept_whole_and_named(tmp_path, words):
    (tmp_path / "en").mkdir()
    copy = shutil.copy(ROOT / "tests/cases/released/03_centre.ipynb", tmp_path / "en/03_centre.ipynb")
    edit(copy, words)
    before = copy.read_bytes()
    assert (copy_lessons(tmp_path), copy.read_bytes()) == (["en/03_centre.ipynb"], before)


def test_edits_are_kept_when_our_record_is_damaged(tmp_path):
    copy_lessons(tmp_path)
    edit(tmp_path / START, "my edit")
    (tmp_path / ".ninthage/wording.json").write_text("{")
    copy_lessons(tmp_path)
    assert "my edit" in (tmp_path / START).read_text("utf-8")


def test_a_strangers_notebook_gains_no_trust_from_its_metadata_or_an_autosave(tmp_path):
    cell = nbformat.v4.new_code_cell(f"print({str(tmp_path)!r})", metadata={"trusted": True})
    claims = nbformat.v4.new_notebook(cells=[cell], metadata={"ninthage": {"runs": True}})
    (tmp_path / "a.ipynb").write_text(json.dumps(claims))
    contents = LessonContents(root_dir=str(tmp_path))
    contents.notary = nbformat.sign.NotebookNotary(db_file=":memory:", secret=b"test")

    async def reopen():
        runs = []
        for was_run in (False, True, False):
            model = await contents.get("a.ipynb")
            runs.append(model["content"].metadata.ninthage["runs"])
            model["content"].cells[0].metadata.trusted |= was_run
            await contents.save(model, "a.ipynb")
        return runs

    assert asyncio.run(reopen()) == [False, False, True]


@pytest.mark.slow
def test_a_killed_server_is_reported(tmp_path):
    with serving(tmp_path, "--app", stderr=subprocess.PIPE) as course:
        psutil.Process(course.process.pid).children()[0].kill()
        assert (course.process.wait(30), "The server stopped" in course.process.stderr.read()) == (2, True)


@pytest.mark.slow
def test_a_server_that_ignores_the_stop_is_ended(tmp_path):
    with serving(tmp_path, "--app") as course:
        (server,) = psutil.Process(course.process.pid).children()
        server.suspend()
    assert (course.process.returncode, server.is_running()) == (0, False)


def test_the_users_jupyter_path_is_added_to(monkeypatch):
    monkeypatch.setenv("JUPYTER_PATH", "mine")
    variables = servers.environment("token", servers.WEB)
    assert variables["JUPYTER_PATH"].split(os.pathsep) == [str(servers.WEB), "mine"]


def test_the_command_of_lesson_07_works_as_printed_wherever_the_lessons_are(tmp_path, monkeypatch):
    (folder := tmp_path / "club's lessons/ru").mkdir(parents=True)
    monkeypatch.chdir(folder)
    explorer = explore(Unit(2, 5), controls=["save"], lang="ru")
    explorer.controls["save_file"].click()
    notice = explorer.caption.splitlines()[1]
    subprocess.run(notice.rpartition("выполните: ")[2], shell=True, cwd=tmp_path, check=True)
    assert (folder / "print/ru/my-figure-1.pdf").exists()


def test_a_lesson_that_was_only_saved_is_not_written_again(tmp_path):
    copy_lessons(tmp_path)
    edit(tmp_path / START)
    saved = (tmp_path / START).read_bytes()
    copy_lessons(tmp_path)
    assert (tmp_path / START).read_bytes() == saved


def test_matplotlibs_line_about_its_font_cache_is_not_shown(caplog):
    draw(Unit())
    log = logging.getLogger("matplotlib.font_manager")
    log.warning("Matplotlib is building the font cache; this may take a moment.")
    log.warning("Any other warning")
    assert caplog.messages == ["Any other warning"]
    assert "building the font cache" in inspect.getsource(font_manager)


def test_bad_options_exit_2(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = ninthage("learn", "--dir", tmp_path, "--port", taken.getsockname()[1])
    assert (result.returncode, "is taken" in result.stderr) == (2, True)
    result = ninthage("learn", "--dir", tmp_path, "--lang", "de")
    assert (result.returncode, result.stderr.strip()) == (2, "The lessons come in en and ru, not in “de”.")


def test_an_edited_page_of_the_free_table_keeps_its_note_and_still_runs(tmp_path):
    copy_lessons(tmp_path)
    page = tmp_path / "en/table.ipynb"
    page.write_text(page.read_text("utf-8").replace("apps.play.position", "widgets.play"), "utf-8")
    edit(page, "  # my note")
    copy_lessons(tmp_path)
    assert "my note" in page.read_text("utf-8") and any(shown for _cell, shown in run_cells(page))
