"""The one promise of `ninthage play`: what is on the page is kept, or the page says at once that it is not."""

import errno
import hashlib
from random import Random

import numpy as np
import pytest
import shapely

from ninthage_helpers.activity import Moved, Opened, Pointed, Pressed
from ninthage_helpers.apps.lessons import KEPT_IN, PLAYED_FILE
from ninthage_helpers.apps.play import kept_file
from ninthage_helpers.apps.play.position import own_table
from ninthage_helpers.controls import Button, Field, Menu, each_control
from ninthage_helpers.explorers.free.state import opened
from ninthage_helpers.figure_files.reading import read
from ninthage_helpers.rules.geometry import Point

GAME = """
[[unit]]
name = "A"
ranks = 2
files = 5
model = [{ ranks = 1, files = 5, text = "Champion" }]

[[unit]]
name = "B"
files = 5
centre = [50, 200]

[[shape]]
points = ["A.front-left", "A.front-right", "B.rear-right", "B.rear-left"]
"""
NOT_KEPT = "NOT being kept"


class Disk:
    """This holds a played file and the folder in which positions are kept. Writing there can be made to fail."""

    def __init__(self, folder, monkeypatch):
        self.played, self.kept_in, self.is_full, self.monkeypatch = (
            folder / "game.toml",
            folder / "kept",
            False,
            monkeypatch,
        )
        self.played.write_text(GAME)
        write = kept_file.write

        def write_unless_full(path, data):
            if self.is_full:
                raise OSError(errno.ENOSPC, "No space left on device")
            write(path, data)

        monkeypatch.setattr(kept_file, "write", write_unless_full)
        monkeypatch.setenv(KEPT_IN, str(self.kept_in))
        monkeypatch.chdir(folder)

    def page(self, played=None):
        self.monkeypatch.setenv(PLAYED_FILE, str(played or self.played))
        return own_table()


@pytest.fixture
def disk(tmp_path, monkeypatch):
    return Disk(tmp_path, monkeypatch)


def set_to(page, **values):
    for name, value in values.items():
        page.handle(Moved(name, value))


def widened(disk, files=8):
    page = disk.page()
    set_to(page, selected=1, files=files, models=files)
    return page


def facts(state):
    """Return a position as a list of what must be equal, and an array of what must be within rounding."""
    units, terrain = [piece.unit for piece in state.scene.pieces], [each.terrain for each in state.scene.terrain]
    exact = [(each.name, each.ranks, each.files, each.models, each.base, each.height, each.player) for each in units]
    exact += [(each.name, each.kind) for each in terrain]
    exact += [state.scene.edition, state.scene.table.size, [each.trimmed() for each in state.questions]]
    outlines = [*(each.rectangle for each in units), *(each.outline for each in terrain)]
    return exact, shapely.get_coordinates(outlines)


def assert_same(one, other):
    (exact, places), (other_exact, other_places) = facts(one), facts(other)
    assert exact == other_exact
    np.testing.assert_allclose(places, other_places, rtol=0, atol=1e-7)


TYPED = {
    "name": ["Trolls 👹", "兽人", 'say "hi" \\times', "A", "2", "", "Orcs"],
    "base": ["25", "60 round", "25x50", "big"],
    "characters": ["", "25x25", "40x40, 20x20", "tall"],
}


def random_events(page, rng):
    """Yield the events of one action with the mouse or the keys."""
    if rng.random() < 0.2:
        grip, view = rng.choice(page.shown.grips), page.shown.page.view
        to = Point(grip.at.x + rng.uniform(-150, 150), grip.at.y + rng.uniform(-150, 150))
        yield from (
            Pointed(grip, to, view, is_held) for is_held in ((True, False) if grip.kind == "move" else (False,))
        )
        return
    controls = [each for each in each_control(page.activity.controls(page.state)) if not getattr(each, "hidden", False)]
    control = rng.choice(controls)
    if isinstance(control, Button) and control.does == "open":
        yield Opened("file.toml", rng.choice([GAME.encode(), b"[[unit]]\nranks = 0", b"\x89PNG\0"]))
    elif isinstance(control, Button):
        is_rare = control.name in ("clear", "reset", "drop") and rng.random() < 0.7
        if not (control.disabled or control.does == "save" or is_rare):
            yield Pressed(control)
    elif isinstance(control, Field):
        yield Moved(control.name, rng.choice(TYPED.get(control.name, [0, 1, 2, 2.7, 4, 7, 12, 30, 180, -20, 1500])))
    elif isinstance(control, Menu) or control.name in ("edition", "view"):
        yield Moved(control.name, rng.choice(control.options)[1])


def play_at_random(disk, rng, actions):
    tabs, last_kept, seen = [disk.page(), disk.page()], None, set()
    for _action in range(actions):
        chance, number = rng.random(), int(rng.random() < 0.1)
        page = tabs[number]
        if chance < 0.04:
            page.close()
            page = tabs[number] = disk.page()
            if last_kept:
                assert_same(page.state, last_kept)
        elif chance < 0.06 or (disk.is_full and chance < 0.25):
            disk.is_full = not disk.is_full
            continue
        elif chance < 0.08:
            disk.played.write_text(GAME + f"# {rng.random()}\n") if rng.random() < 0.7 else disk.played.unlink(True)
            continue
        else:
            on_disk, events = page.file.read(), list(random_events(page, rng))
            is_behind = on_disk is not None and on_disk.text != page.file.last_seen
            for event in events[: 1 if is_behind else None]:
                page.handle(event)
            if not events:
                continue
            if is_behind:
                assert_same(page.state, last_kept)
        assert page.picture.endswith("</svg>\n")
        seen |= {words for words in (NOT_KEPT, "another tab", "is unchanged") if words in page.caption}
        if NOT_KEPT not in page.caption:
            assert_same(page.state, opened(read(page.file.path)))
            last_kept = page.state
    return seen


@pytest.mark.parametrize(
    ("seed", "actions"), [(0, 300), *(pytest.param(seed, 1000, marks=pytest.mark.slow) for seed in (1, 2, 3))]
)
def test_after_each_random_action_the_position_is_kept_or_the_page_says_that_it_is_not(disk, seed, actions):
    assert play_at_random(disk, Random(seed), actions) == {NOT_KEPT, "another tab", "is unchanged"}


def test_a_reload_leaves_nothing_to_undo(disk):
    widened(disk)
    assert disk.page().controls["undo"].disabled


def test_a_change_to_the_played_file_keeps_the_position_and_is_told(disk):
    widened(disk)
    disk.played.write_text(GAME + "# Thursday\n")
    assert "has changed" not in disk.page().caption
    disk.played.write_text(GAME.replace("ranks = 2", "ranks = 3"))
    page = disk.page()
    assert page.table["B"].files == 8
    assert "game.toml has changed" in page.caption
    page.controls["reset"].click()
    assert page.table["A"].ranks == 3


def test_a_position_that_was_never_changed_follows_its_file(disk):
    disk.page()
    disk.played.write_text(GAME.replace("ranks = 2", "ranks = 3"))
    assert disk.page().table["A"].ranks == 3


def test_a_copy_of_a_file_has_its_own_position_and_a_moved_file_takes_its_position_along(disk):
    widened(disk)
    copy = disk.played.with_name("copy.toml")
    copy.write_text(GAME)
    assert disk.page(copy).table["B"].files == 5
    moved = disk.played.rename(disk.played.with_name("moved.toml"))
    assert disk.page(moved).table["B"].files == 8


def test_a_deleted_file_leaves_its_position_and_a_notice(disk):
    widened(disk)
    disk.played.unlink()
    page = disk.page()
    assert page.table["B"].files == 8
    assert "cannot be opened" in page.caption


def test_a_position_that_was_kept_by_its_files_bytes_opens(disk):
    disk.kept_in.mkdir()
    name = hashlib.sha256(disk.played.read_bytes()).hexdigest()[:12]
    (disk.kept_in / f"table-{name}.toml").write_text('[[unit]]\nname = "兽人"\nfiles = 9\n', encoding="utf-8")
    disk.page()
    disk.played.write_text(GAME + "# Thursday\n")
    assert disk.page().table["兽人"].files == 9


def test_a_damaged_file_is_set_aside(disk):
    path = widened(disk).file.path
    path.write_bytes(damaged := path.read_bytes()[:-30])
    assert "could not be opened" in disk.page().caption
    widened(disk, 9)
    assert [each.read_bytes() for each in disk.kept_in.glob("damaged-*")] == [damaged]


def test_a_full_disk_is_told_until_there_is_room_again(disk):
    page = disk.page()
    disk.is_full = True
    set_to(page, selected=1, files=8, models=8)
    set_to(page, selected=0)
    assert "NOT being kept: No space left" in page.caption
    disk.is_full = False
    set_to(page, selected=1)
    assert NOT_KEPT not in page.caption
    assert disk.page().table["B"].files == 8


def test_an_edit_that_strands_a_mark_drops_the_mark_and_says_so(disk):
    page = disk.page()
    set_to(page, selected=0, files=4)
    assert "so is its mark" in page.caption
    assert disk.page().table["A"].files == 4


def test_a_turn_that_makes_a_shape_cross_itself_is_refused(disk):
    page = disk.page()
    set_to(page, selected=1, facing=180)
    assert page.table["B"].facing == 0
    assert "crosses itself" in page.caption


def test_every_question_comes_back_in_its_place(disk):
    page = disk.page()
    for question in (
        {"unit": 0, "question": "charge", "target": 1},
        {"unit": 1, "question": "move", "add_step": "forward", "step": 2},
        {"unit": 0},
        {"unit": 1, "question": "move", "add_step": "wheel", "step": -30},
        {"question": "cover", "target": 0},
    ):
        set_to(page, **question)
        page.controls["another"].disabled = False
        page.controls["another"].click()
    assert len(page.state.questions) == 6
    assert_same(disk.page().state, page.state)
