import pytest

from ninthage_helpers import drill
from ninthage_helpers.figures.questions import LESSONS, TOPICS
from ninthage_helpers.i18n import _, speaking
from tests.helpers import ROOT, assert_legible


def answer(quiz, rightly):
    n = next(n for n, option in enumerate(quiz._question.options, 1) if option.is_right == rightly)
    quiz.controls[f"option_{n}"].click()


def test_score_runs_and_a_second_click_does_not_count():
    quiz = drill("arcs")
    answer(quiz, False)
    answer(quiz, True)
    assert (quiz.score, quiz.caption[:10]) == ((0, 1), "Not quite.")
    quiz.controls["next"].click()
    answer(quiz, True)
    assert (quiz.score, quiz.caption[:6]) == ((1, 2), "Right!")


@pytest.mark.parametrize("topic", TOPICS)
def test_a_wrong_answer_is_explained_on_the_same_view(topic):
    quiz = drill(topic, lang="ru")
    for _question in range(25):
        asked, view = quiz.picture, quiz._shown.page.view
        assert_legible(quiz._shown.page)
        answer(quiz, False)
        assert quiz.picture != asked and quiz._shown.page.view == view
        assert_legible(quiz._shown.page)
        quiz.controls["next"].click()


def test_an_unknown_topic_is_named():
    with pytest.raises(ValueError, match="Did you mean “arcs”"):
        drill("arc")


def test_the_mixed_test_asks_ten_and_says_what_to_revisit():
    quiz, topics = drill("test"), []
    quiz.controls["next"].click()  # does not pass over a question
    for _question in range(10):
        assert "Revisit" not in quiz._tally.value
        topics.append(quiz._question.topic)
        answer(quiz, topics[-1] not in ("centre", "units"))
        if len(topics) < 10:
            quiz.controls["next"].click()
    assert set(topics) == set(TOPICS) and quiz.score == (7, 10)
    assert "Revisit: 01 · Units; 03 · Centre<" in quiz._tally.value.replace("\u00a0", " ")
    quiz.controls["next"].click()
    assert quiz.score == (0, 0) and "Question 1 of 10" in quiz._tally.value


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_lessons_to_revisit_go_by_their_titles(lang):
    sources = "".join(path.read_text("utf-8") for path in ROOT.glob("notebooks/source/*.md"))
    with speaking(lang):
        assert [title for title in LESSONS.values() if f"# {_(title)}\n" not in sources] == []
