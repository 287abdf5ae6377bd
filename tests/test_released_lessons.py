"""A learner's copy of a released lesson still runs when it is opened, though our lesson's code has changed."""

import pytest

from ninthage_helpers import lessons
from ninthage_helpers.web.contents import _our_code

# The code cells of lesson 05 as version 0.3 had them.
RELEASED = {
    "en": ["from ninthage_helpers import drill, explore, game"],
    "ru": ['from ninthage_helpers import drill, explore, game, set_language\n\nset_language("ru")'],
}


@pytest.mark.parametrize("lang", RELEASED)
@pytest.mark.parametrize(("topic", "is_ours"), [("turns", True), ("arcs", False)])
def test_the_lesson_on_turns_is_ours_as_it_was_released_and_keeps_its_own_switch(lang, topic, is_ours):
    sources = [*RELEASED[lang], "explore(game())", f'drill("{topic}", fresh=True)']
    notebook = {"cells": [{"cell_type": "code", "source": source} for source in sources]}
    assert (lessons.code(notebook) in _our_code()) == is_ours
    assert not lessons.follows_the_reader(notebook)
