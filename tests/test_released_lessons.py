"""A learner's copy of a released lesson still runs when it is opened, though our lesson's code has changed."""

import pytest

from ninthage_helpers import lessons
from ninthage_helpers.web.contents import _our_code


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(("shooters", "is_ours"), [("archers", True), ("slingers", False)])
def test_the_lesson_on_cover_is_ours_as_it_was_released_with_archers(lang, shooters, is_ours):
    notebook = lessons.read_notebook(lessons.originals()[f"{lang}/14_terrain_and_cover.ipynb"])
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"]).replace("crossbows", shooters)
    assert (lessons.code(notebook) in _our_code()) == is_ours
