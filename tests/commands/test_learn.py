import shutil
import socket
from importlib import import_module

import pytest

from tests.helpers import ROOT, ninthage

learn = import_module("ninthage_helpers.commands.learn")


@pytest.fixture
def release(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "notebooks", tmp_path / "release")
    monkeypatch.setattr(learn, "shipped", lambda _folder: tmp_path / "release")
    return tmp_path / "release"


def test_edits_are_kept_and_untouched_lessons_renewed(tmp_path, release):
    mine = tmp_path / "mine"
    learn.copy_lessons(mine)
    (mine / "en/00_start.ipynb").write_text("my edit")
    assert learn.copy_lessons(mine) == []
    for lang in ("en", "ru"):
        (release / lang / "00_start.ipynb").write_text("newer")
    assert learn.copy_lessons(mine) == ["en/00_start.ipynb"]
    assert [(mine / lang / "00_start.ipynb").read_text() for lang in ("en", "ru")] == ["my edit", "newer"]


def test_edits_are_kept_when_our_record_is_damaged(tmp_path, release):
    learn.copy_lessons(tmp_path)
    (tmp_path / "en/00_start.ipynb").write_text("my edit")
    (tmp_path / ".ninthage/copied.json").write_text("{")
    learn.copy_lessons(tmp_path)
    assert (tmp_path / "en/00_start.ipynb").read_text() == "my edit"


def test_bad_options_exit_2(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = ninthage("learn", "--dir", tmp_path, "--port", taken.getsockname()[1])
    assert (result.returncode, "is taken" in result.stderr) == (2, True)
    result = ninthage("learn", "--dir", tmp_path, "--lang", "de")
    assert (result.returncode, result.stderr.strip()) == (2, "The lessons come in en and ru, not in “de”.")
