"""Recording a drill or a test: its questions, evened out so that no guess pays, for the page and for paper."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from ...drawing import paint
from ...drills.drill import ALIKE_IN_ALL_EDITIONS, TESTS, TOPICS, Drill, MixedTest, Progress
from ...i18n import _
from .reel import Json, Recording, Reel, Still

# So many questions of a drill and of a test are recorded in each edition, and so many of a drill are printed.
QUESTIONS, TEST_QUESTIONS, PRINTED_QUESTIONS = 24, 30, 4
SHUFFLED = ("arcs", "turns", "located")  # The options of the other topics have an order of their own.
STORED_ANSWERS = tomllib.loads(Path(__file__).with_name("stored-answers.toml").read_text("utf-8"))


def record_drill(drill: Drill) -> Recording:
    reel, asked, gists = Reel(), list[Json](), dict[object, int]()
    for edition in drill.editions:
        for state in _evened(drill, edition):
            question, first = drill.question(state), len(reel.frames)
            for each in [state, *(replace(state, chosen=chosen) for chosen in range(len(question.options)))]:
                frame = drill.frame(each)
                reel.add(frame, [grip.on(frame.page) for grip in frame.grips], drill.controls(each))
            right, gist = question.options.index(question.answer), gists.setdefault(question.gist, len(asked))
            asked.append({"topic": question.topic, "edition": edition, "frame": first, "right": right, "gist": gist})
            asked[-1] |= {"options": len(question.options), "shuffles": question.topic in SHUFFLED}
    printed = map(drill.frame, _printed(drill))
    stills = [Still(paint.to_svg(each.page), each.still_caption, each.answer) for each in printed]
    words = {
        "tally": _("Right answers: {right} of {answered}", right="{right}", answered="{answered}"),
        "progress": _("Question {n} of {all}", n="{n}", all="{all}"),
        "revisit": _("Revisit: {lessons}", lessons=""),
        "perfect": _("No lesson needs revisiting. Well done!"),
        "lessons": {name: [_(topic.title), topic.lesson] for name, topic in TOPICS.items()},
    }
    test = TESTS[drill.topic] if isinstance(drill, MixedTest) else None
    whole = reel.as_json() | {"questions": asked, "edition": drill.first.edition, "test": test, "words": words}
    whole["released"] = STORED_ANSWERS.get("test_1" if drill.topic == "test" else drill.topic)
    return Recording(whole, stills, serves_every_edition=drill.topic in (*ALIKE_IN_ALL_EDITIONS, "editions"))


def _printed(drill: Drill) -> Iterator[Progress]:
    """Pick the questions for paper, each from the next few of its topic, so that no option is a good guess."""
    length = len(TESTS[drill.topic]) if drill.topic in TESTS else PRINTED_QUESTIONS
    used = Counter[int]()

    def place(state: Progress) -> int:
        return drill.question(state).options.index(drill.question(state).answer)

    for number in range(length):
        candidates = [replace(drill.first, number=number + paper * length) for paper in range(3)]
        chosen = min(candidates, key=lambda state: used[place(state)])
        used[place(chosen)] += 1
        yield chosen


def _evened(drill: Drill, edition: int) -> Iterator[Progress]:
    """Pick the questions to record, so that in each topic each button is the right one equally often."""
    topics, total = TESTS.get(drill.topic, (drill.topic,)), TEST_QUESTIONS if drill.topic in TESTS else QUESTIONS
    wanted = Counter(islice(cycle(topics), total))
    lacking, taken = wanted.copy(), Counter[tuple[str, int]]()  # `taken` counts by topic and right button
    for state in (Progress(number, edition=edition) for number in range(10 * total)):
        question = drill.question(state)
        topic, right = question.topic, question.options.index(question.answer)
        if lacking[topic] and taken[topic, right] < wanted[topic] / len(question.options):
            lacking[topic] -= 1
            taken[topic, right] += 1
            yield state
        if not lacking.total():
            return
