"""Putting a question to a free table, and showing its answer."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

from ...controls import Button, Field, Menu, Row, Text, Value
from ...errors import InputError
from ...i18n import N_, Language, _, language, listed, number
from ...rules import EDITIONS
from ...rulings import Move, MoveStep, Sight
from ...scenes import KINDS, Line, Question, Scene, Term, kind_named, kind_of, with_its_rule
from ...words import edition_names, said_by_edition
from ..explorer import Tool
from ..move import TITLES as STEP_TITLES
from .state import NEW_QUESTION, TERMS, FreeTableState, asking, name_of, with_answers
from .things import NOTHING


class QuestionTool(Tool[FreeTableState]):
    """This is the tab "Ask".

    Its menu of questions and the controls for their terms are made from the table of kinds.
    """

    def rows(self, state: FreeTableState) -> Iterator[Row]:
        question, scene = state.question, state.scene
        kind = kind_of(question.kind)
        # Both menus list them all, so that no entry moves under a quick hand.
        listed_units = (("—", NOTHING), *((name_of(scene, index), index) for index in scene.real_pieces))
        yield Menu("unit", _("Unit"), _or_nothing(question.unit), listed_units)
        yield Menu("question", _("Question"), kind.name, tuple((_(each.title), each.name) for each in KINDS))
        yield Menu("target", _("Target"), _or_nothing(question.other), listed_units, hidden=not kind.is_about_two)
        on_show = {} if question.unit is None else {term.name: term for term in kind.terms}
        for name, value in question.terms:
            yield from _controls_of(on_show.get(name, TERMS[name]), value, state, hidden=name not in on_show)
        yield Text("otherwise", "\n".join(_otherwise(state).values()))
        kept = tuple((_title(each, scene), nth) for nth, each in enumerate(state.questions))
        yield Menu("asked", _("Your questions"), state.current, kept, hidden=len(kept) == 1)
        yield Button("another", _("Keep it, and ask another"), "edit", disabled=not scene.questions)
        is_blank = question.unit is None and len(kept) == 1
        yield Button("drop", _("Drop this question"), "edit", disabled=is_blank, once=True)

    def moved(self, state: FreeTableState, control: str, value: Value) -> FreeTableState:
        state = replace(state, selected=None)  # The view then closes in on the question.
        if control == "asked":
            return replace(state, current=int(value))
        if control in ("add_step", "which_step", "step"):
            return _with_step_changed(state, control, value)
        return state.with_question(_changed(state, control, value))

    def pressed(self, state: FreeTableState, button: str) -> FreeTableState:
        if button == "another":
            return replace(state, questions=(*state.questions, NEW_QUESTION), current=len(state.questions))
        if button == "drop":
            rest = tuple(each for nth, each in enumerate(state.questions) if nth != state.current)
            return replace(state, questions=rest or (NEW_QUESTION,), current=max(state.current - 1, 0))
        steps, index = _steps_of(state)
        return state.with_question(state.question.with_terms(steps=(*steps[:index], *steps[index + 1 :])))

    def shown(self, state: FreeTableState, scene: Scene, caption: str) -> tuple[Scene, str]:
        scene, answer = self._answered(state, scene)
        return scene, f"{caption}\n{answer}".strip()

    def _answered(self, state: FreeTableState, scene: Scene) -> tuple[Scene, str]:
        question = state.question
        if question.unit is None:
            return scene, _("Set up your position. Then, under “Ask”, pick a unit and a question.")
        try:
            if not asking(question, scene).questions:
                scene, caption = _whom_it_sees(scene, question.unit)
                return scene, caption if question.kind is Sight else _("Pick a target.") + " " + caption
        except InputError as error:
            return scene, str(error)
        scene = with_answers(scene)
        (ruling,) = scene.with_names_translated().rulings.values()
        caption = with_its_rule(ruling, [name_of(scene, index) for index in scene.questions[0].pieces])
        if editions := [*_otherwise(state)]:
            caption += " " + _("Editions that rule otherwise: {editions}.", editions=listed(editions))
        return scene, caption


def _or_nothing(value: Value | None) -> Value:
    return NOTHING if value is None else int(value) if isinstance(value, bool) else value


def _title(question: Question, scene: Scene) -> str:
    names = " → ".join(name_of(scene, index) for index in question.pieces)
    return f"{_(kind_of(question.kind).title)}: {names or '…'}"


def _changed(state: FreeTableState, control: str, value: Value) -> Question:
    """Return the question on show as it is after one of its controls has been set."""
    question = state.question
    picked: Any = None if value == NOTHING else value
    match control:
        case "unit":
            return question._replace(unit=picked, other=None if question.other == picked else question.other)
        case "target" if picked is not None and picked == question.unit:  # The two change places.
            return question._replace(unit=question.other, other=question.unit)
        case "target":
            return question._replace(other=picked)
        case "question":
            return question._replace(kind=kind_named(picked).ruling)
    term = next(term for term in TERMS.values() if control == (term.control or term.name))
    options = (each for _title, each in term.options if each == picked)
    return question.with_terms(**{term.name: next(options, value)})


def _controls_of(term: Term, value: Any, state: FreeTableState, hidden: bool) -> Iterator[Row]:
    name, title = term.control or term.name, _(term.title)
    if term.options:
        options = tuple((_(text), _or_nothing(option)) for text, option in term.options)
        yield Menu(name, title, _or_nothing(value), options, hidden)
    elif isinstance(term.usual, tuple):
        kinds: list[tuple[str, Value]] = [(_(text), kind) for kind, text in STEP_TITLES.items()]
        yield Menu(name, title, NOTHING, (("—", NOTHING), *kinds), hidden)
        yield from _controls_of_a_step(state, hidden or not value)
    else:
        yield Field(name, title, value, hidden=hidden)


def _steps_of(state: FreeTableState) -> tuple[tuple[MoveStep, ...], int]:
    """Return the steps of the question on show, and the index of the one that the controls change."""
    steps = dict(state.question.terms)["steps"]
    return steps, state.step if 0 <= state.step < len(steps) else len(steps) - 1


def _controls_of_a_step(state: FreeTableState, hidden: bool) -> Iterator[Row]:
    steps, index = _steps_of(state)
    steps, index = steps or (MoveStep("forward", 0),), max(index, 0)
    titles = (f"{n}. {_(STEP_TITLES[each.kind])}: {number(each.amount, 2)}" for n, each in enumerate(steps, 1))
    yield Menu("which_step", _("Step to change"), index, tuple((title, n) for n, title in enumerate(titles)), hidden)
    sign = "" if steps[index].kind in ("forward", "back") else " " + _("(minus is left)")
    yield Field("step", f"{index + 1}. {_(STEP_TITLES[steps[index].kind])}{sign}", steps[index].amount, hidden=hidden)
    yield Button("remove_step", _("Remove this step"), "edit", disabled=hidden, once=True, hidden=hidden)


def _with_step_changed(state: FreeTableState, control: str, value: Any) -> FreeTableState:
    """Pick a step, set its size, or add one after it. The rules raise an error for a step that cannot be made."""
    before, index = _steps_of(state)
    steps = list(before)
    if control == "which_step":
        return replace(state, step=value)
    if state.question.unit is None:
        return state
    if control == "step" and steps:
        steps[index] = steps[index]._replace(amount=value)
    elif control == "add_step" and value != NOTHING:
        index += 1
        steps.insert(index, MoveStep(value, 0))
    move = reduce(Move.then, steps, Move(state.scene.table, state.unit(state.question.unit), 1))
    return replace(state.with_question(state.question.with_terms(steps=move.steps)), step=index)


def _whom_it_sees(scene: Scene, index: int) -> tuple[Scene, str]:
    piece, name = scene.pieces[index], name_of(scene, index)
    others = {n: each.unit for n, each in scene.real_pieces.items() if each.unit != piece.unit}
    lines = {n: line for n, other in others.items() if (line := scene.table.sight(piece.unit, other).line)}
    said = N_("{name} can see: {others}.") if lines else N_("{name} can see nobody.")
    caption = _(said, name=name, others=", ".join(name_of(scene, n) for n in lines))
    drawn = (Line(line, colour="green") for line in lines.values() if math.dist(*line) > 1)
    lit = replace(scene.with_piece(index, show=(*piece.show, "light")), lines=(*scene.lines, *drawn))
    return lit, caption + " " + _("A unit of standard height would be seen anywhere in the light.")


def _otherwise(state: FreeTableState) -> dict[str, str]:
    """Return what each edition that rules otherwise says, by its name. During a drag, return nothing, to stay quick."""
    return _in_other_editions(state.scene, language()) if state.scene.questions and state.held is None else {}


@lru_cache(maxsize=1)  # the caption and the controls both need it
def _in_other_editions(scene: Scene, _lang: Language) -> dict[str, str]:
    scene = scene.with_names_translated()
    rulings = {each: next(iter(replace(scene, edition=each).rulings.values())) for each in EDITIONS}
    others = (each for each in rulings.values() if each.verdict != rulings[scene.edition].verdict)
    return {edition_names()[each.edition]: said_by_edition(each.edition, each.why) for each in others}
