import pytest

from ninthage_helpers import drill
from ninthage_helpers.figures.questions import TOPICS
from tests.helpers import assert_legible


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
    for _ in range(25):
        asked, view = quiz.picture, quiz._shown.page.view
        assert_legible(quiz._shown.page)
        answer(quiz, False)
        assert quiz.picture != asked and quiz._shown.page.view == view
        assert_legible(quiz._shown.page)
        quiz.controls["next"].click()


def test_an_unknown_topic_is_named():
    with pytest.raises(ValueError, match="Did you mean “arcs”"):
        drill("arc")
