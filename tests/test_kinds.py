"""A kind of ruling needs only its row in the table of kinds, and no other code switches on the kind."""

import json
import subprocess
import sys

import pytest

from ninthage_helpers.drawing.scene import PAINTERS
from ninthage_helpers.scenes.kinds import KINDS, LAYERS
from tests.helpers import ROOT

ASKED = """
[[unit]]
name = "Bows"
centre = [0, 0]
[[unit]]
name = "Orcs"
centre = [0, "10in"]
[[ask]]
question = "range"
unit = "Bows"
other = "Orcs"
reach = "6in"
doubled = true
expect = "in range"
"""
USES = """
import json, sys
from tests.seventh_kind import Range
from ninthage_helpers import draw, explore, load
from ninthage_helpers.activity import Opened
from ninthage_helpers.apps.export.recorder import record
from ninthage_helpers.scenes.facts import as_data

asked, saved = sys.argv[1:]
picture = load(asked)
ruling = Range(picture.table, *picture.table.units, reach=9)
live = explore(ruling)
found = {
    "file": picture.caption,
    "is_drawn": "Reach 6" in picture.svg and "Reach 9" in draw(ruling).svg,
    "measure": as_data(picture.figure)["ranges"],
    "explorer": live.caption,
    "export": [still.caption for still in record(*live.stored(), "edition").stills],
}

free = explore(picture.table)
for name, value in {"unit": 0, "question": "range", "target": 1}.items():
    free.controls[name].value = value
found["free table"] = [free.caption]
free.controls["reach"].value = 5
found["free table"].append(free.caption)
found["on show"] = [name for name in ("reach", "doubled", "speed") if free.controls[name].layout.display != "none"]
free.save(saved)
free.controls["reach"].value = -5
found["refused"] = free.caption
again = explore(picture.table)
again.handle(Opened("saved.toml", open(saved, "rb").read()))
found["reopened"] = [again.caption, again.controls["reach"].value]
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seventh")
    (folder / "asked.toml").write_text(ASKED)
    command = [sys.executable, "-c", USES, folder / "asked.toml", folder / "saved.toml"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


# The two bases are 10″ less 20 mm apart, which is 9.21″.
EXPECTED = {
    "file": "It is in range.",
    "is_drawn": True,
    "measure": [{"unit": "Bows", "other": "Orcs", "in_range": True}],
    "explorer": "It is out of range.",
    "export": ["1st edition: It is out of range."],
    "free table": ["Bows → Orcs: It is in range.", "Bows → Orcs: It is out of range."],
    "refused": "A range is from 0 to 100 inches, and lies between two units.",
    "on show": ["reach", "doubled"],
    "reopened": ["Bows → Orcs: It is out of range.", "5"],
}


@pytest.mark.parametrize("use", EXPECTED)
def test_a_seventh_kind_works_everywhere(found, use):
    assert found[use] == EXPECTED[use]


def test_each_layer_has_a_painter_in_the_same_order():
    assert list(PAINTERS) == list(LAYERS)


def test_no_two_kinds_share_the_name_of_a_term():
    names = [term.name for kind in KINDS for term in kind.terms]
    assert len(names) == len(set(names))
