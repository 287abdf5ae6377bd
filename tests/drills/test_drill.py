"""Drills as plain state: no widget is made here."""

from itertools import islice

import pytest

from ninthage_helpers import Table, Terrain, drill
from ninthage_helpers.activity import Moved, Pressed
from ninthage_helpers.apps.lessons import titles
from ninthage_helpers.controls import Button
from ninthage_helpers.drills.drill import TESTS, TOPICS, Progress, drill_on, questions
from ninthage_helpers.i18n import _, speaking
from tests.explorers.test_explorer import pressed
from tests.helpers import assert_legible

NEXT = Pressed(Button("next", "", "next"))


def answered(drill, state, rightly):
    n = next(n for n, option in enumerate(drill.question(state).options, 1) if option.is_right == rightly)
    return pressed(drill, state, f"option_{n}")


def test_score_runs_and_a_second_click_does_not_count():
    drill = drill_on("arcs", 1, 1)
    state = answered(drill, answered(drill, drill.first, False), True)
    assert (state.right, state.answered, drill.frame(state).caption[:10]) == (0, 1, "Not quite.")
    state = answered(drill, drill.update(state, NEXT), True)
    assert (state.right, state.answered, drill.frame(state).caption[:6]) == (1, 2, "Right!")


@pytest.mark.parametrize("topic", TOPICS)
def test_a_wrong_answer_is_explained_on_the_same_view(topic):
    with speaking("ru"):
        drill = drill_on(topic, 1, 1)
        state = drill.first
        for _question in range(25):
            asked, shown = drill.frame(state), drill.frame(answered(drill, state, False))
            assert shown.panel != asked.panel and shown.page.view == asked.page.view
            assert_legible(asked.page)
            assert_legible(shown.page)
            state = drill.update(state, NEXT)


def test_the_mixed_test_asks_ten_and_says_what_to_revisit():
    test, topics = drill_on("test", 1, 1), []
    state = test.update(test.first, NEXT)
    assert state == test.first  # no question is passed over
    for number in range(1, 11):
        assert test.controls(state)[-3].text == f"Question {number} of 10"
        topics.append(test.question(state).topic)
        over = answered(test, state, topics[-1] not in ("centre", "units"))
        state = test.update(over, NEXT)
    assert set(topics) == {"units", "footprint", "centre", "arcs", "turns", "located"}
    assert (over.right, over.answered) == (7, 10)
    assert test.controls(over)[-3].lessons == (("01 · Units", "01_units"), ("03 · Centre", "03_centre"))
    buttons = {row.name: row for row in test.controls(over) if isinstance(row, Button)}
    assert buttons["next"].disabled and buttons["again"].title == "Take a new test"
    assert (state.answered, test.controls(state)[-3].text) == (0, "Question 1 of 10")


def test_the_first_test_asks_about_full_ranks_and_names_their_lesson_once():
    test = drill_on("test_1", 1, 1)
    state = answered(test, test.first, False)
    assert "full ranks" in test.question(state).text
    for _number in range(9):
        state = test.update(state, NEXT)
        state = answered(test, state, test.question(state).topic != "units")
    assert (state.right, test.controls(state)[-3].lessons) == (8, (("01 · Units", "01_units"),))


def test_a_fresh_test_has_the_same_topics_in_a_new_order_on_each_paper():
    test = drill("test_1", fresh=True).activity
    topics = [test.question(Progress(number)).topic for number in range(30)]
    papers = {tuple(topics[start : start + 10]) for start in (0, 10, 20)}
    assert len(papers) > 1 and all(sorted(paper) == sorted(TESTS["test_1"]) for paper in papers)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_lessons_to_revisit_go_by_their_titles(lang):
    with speaking(lang):
        assert {f"{stem}.ipynb": _(title) for _ask, title, stem in TOPICS.values()}.items() <= titles(lang).items()


def test_the_edition_switch_asks_that_editions_questions_and_keeps_each_score():
    test = drill_on("test_2", 1, 1)
    first = answered(test, test.first, True)
    third = test.update(first, Moved("edition", 3))
    assert third.answered == 0 and test.question(third).panel.edition == 3
    assert "only the front edge" in test.question(third).text
    back = test.update(answered(test, third, False), Moved("edition", 1))
    assert (back.right, back.answered, test.update(back, Moved("edition", 3)).missed) == (1, 1, {"moves"})


def test_a_new_test_leaves_the_other_editions_scores_alone():
    test = drill("test_2")
    test.controls["option_1"].click()
    test.controls["edition"].value = 2
    for button in ["option_1", "next"] * 9 + ["option_1", "again"]:
        test.controls[button].click()
    assert test.score == (0, 0)
    test.controls["edition"].value = 1
    assert test.score[1] == 1


def test_no_question_on_cover_has_terrain_that_overlaps_or_turns_on_a_hair_of_it():
    for question in islice(questions("cover", 1, 3), 24):
        table = question.panel.table
        assert not table.terrain[0].outline.intersects(table.terrain[1].outline)
        for by in (-1, 1):
            outlines = [(each.outline.buffer(by, join_style="mitre").exterior, each.kind) for each in table.terrain]
            terrain = [Terrain(ring.coords[:-1], kind=kind) for ring, kind in outlines]
            assert Table(table.units, terrain, edition=3).cover(*table.units).models == table.cover(*table.units).models
