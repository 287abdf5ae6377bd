"""Which files go with a notebook's copy."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from ninthage_helpers.apps.running import workspace
from ninthage_helpers.errors import InputError

FILES = {
    "club/lessons/small.txt": "",
    "club/lessons/maps/a.png": "",
    "club/lessons/maps/b.txt": "",
    "club/lessons/out/old.txt": "",
    "club/army.txt": "",
    "club/sizes.py": "from pathlib import Path\nPath(__file__).with_name('base.txt')  # not Documents",
    "club/base.txt": "",
    "club/code/a.py": "",
    "club/sys/a.py": "",
    "club/math/notes.txt": "",
    "club/tools/__init__.py": "",
    "club/tools/.git/HEAD": "",
    "club/tools/env/pyvenv.cfg": "",
    "club/Documents/list.csv": "",
    "club/Documents/private.txt": "",
    "far.txt": "",
}


@pytest.fixture
def copied(tmp_path):
    for name, text in FILES.items():
        (tmp_path / "home" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "home" / name).write_text(text)

    def copied(code):
        notebook = new_notebook(cells=[new_code_cell(code)])
        home = workspace.mirrored(tmp_path / "home/club/lessons/a.ipynb", notebook, tmp_path / "copy").parents[1]
        found = {path.relative_to(home).as_posix() for path in (tmp_path / "copy").rglob("*") if path.is_file()}
        return {name.removeprefix("club/") for name in found} - {"lessons/small.txt"}

    return copied


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("import sys, code\nsys.path.append('..')  # my code is in Documents\nDocuments = maps = 1", ""),
        ("print('*' * 9, f'{1}/{2}', f'{3}s', 'See ../Documents for the maps', '..')", ""),
        ("%%markdown\nThe maps are in .. Documents", ""),
        ("print('Documents')", ""),
        ("open('../army.txt')", "army.txt"),
        (r"open('..\\..\\far.txt')", "far.txt"),
        ("sys.path.append('..')\nimport sizes\nfrom tools.x import y", "sizes.py base.txt tools/__init__.py"),
        ("Path.cwd().parent / 'Documents' / 'list.csv'", "Documents/list.csv"),
        ("os.path.join(os.pardir, 'Documents', name + '.csv')", "Documents/list.csv"),
        ("top = Path.cwd().parents[1]\nopen(f'{top}/far.txt')", "far.txt"),
        ("open('maps/{}.png'.format(n))", "lessons/maps/a.png"),
        ("Path().rglob('*.png')", "lessons/maps/a.png"),
        ("os.listdir('maps')", "lessons/maps/a.png lessons/maps/b.txt"),
        ("%%time\nopen('../army.txt')", "army.txt"),
        ("!cat ../army.txt\n%run ../code/a", "army.txt code/a.py"),
        ("open('../army.txt'", ""),
    ],
)
def test_only_what_a_string_or_an_import_names_is_copied(copied, code, names):
    assert copied(code) == set(names.split())


def test_a_folder_that_is_written_to_is_there_but_empty(copied, tmp_path):
    assert copied("open('out/new.txt', 'w')") == set()
    assert [path.name for path in (tmp_path / "copy").rglob("lessons/*")] in (
        ["out", "small.txt"],
        ["small.txt", "out"],
    )


def test_too_much_is_refused_by_name_but_a_large_neighbour_is_only_passed_over(copied, tmp_path):
    with (tmp_path / "home/club/lessons/film.mp4").open("wb") as film:
        film.truncate(workspace.MOST_BYTES + 1)
    assert copied("pass") == set()
    with pytest.raises(InputError, match=r"a.ipynb: .*film.mp4 that is over 500 MB"):
        copied("open('film.mp4')")
