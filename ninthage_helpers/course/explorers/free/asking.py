"""Putting a question to a free table, and showing its answer."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ....errors import InputError
from ....figures.marks import Line
from ....figures.scene import Scene
from ....i18n import N_, Language, _, language, listed
from ....rules.editions import EDITIONS
from ....rules.move import Move
from ....rules.steps import Leg
from ...controls import Button, Field, Menu, Row, Text, Value, edition_switch
from ..explorer import Tool
from ..move import TITLES as STEP_TITLES
from .state import FreeSetup, Query, name_of, with_answers
from .things import NOTHING

QUESTIONS = {
    "sight": N_("Line of sight"),
    "relation": N_("Arc and distance"),
    "cover": N_("Cover"),
    "charge": N_("Charge"),
    "contact": N_("Base contact"),
    "move": N_("A move"),
}


class Questioning(Tool[FreeSetup]):
    def rows(self, state: FreeSetup) -> Iterator[Row]:
        question, scene = state.question, state.scene
        units = [(name_of(scene, index), index) for index, piece in enumerate(scene.pieces) if not piece.ghost]
        listed_units = (("—", NOTHING), *units)  # the same in both menus, so that no entry moves under a quick hand
        yield Menu("unit", _("Unit"), _or_nothing(question.unit), listed_units)
        yield Menu(
            "question", _("Question"), question.kind, tuple((_(title), kind) for kind, title in QUESTIONS.items())
        )
        yield Menu("target", _("Target") if question.is_about_two else "", _or_nothing(question.other), listed_units)
        yield from _terms(question)
        yield Text("otherwise", "\n".join(_otherwise(state).values()))
        kept = tuple((_title(each, scene), number) for number, each in enumerate(state.questions))
        yield Menu("asked", _("Your questions") if len(kept) > 1 else "", state.current, kept)
        yield Button("another", _("Keep it, and ask another"), "edit", disabled=not scene.asks)
        yield Button("drop", _("Drop this question"), "edit", disabled=question.unit is None and len(kept) == 1)

    def moved(self, state: FreeSetup, control: str, value: Value) -> FreeSetup:
        question, index = state.question, None if value == NOTHING else value
        terms: dict[str, Any] = dict(question.terms)
        state = replace(state, selected=None)  # so that the view closes in on the question
        match control:
            case "asked":
                return replace(state, current=int(value))
            case "unit":
                other = None if question.other == index else question.other
                return state.with_question(question._replace(unit=index, other=other))  # type: ignore[arg-type]
            case "target" if index is not None and index == question.unit:  # the two change places
                return state.with_question(question._replace(unit=question.other, other=question.unit))
            case "target":
                return state.with_question(question._replace(other=index))  # type: ignore[arg-type]
            case "question":
                return state.with_question(question._replace(kind=str(value)))
            case "add_step" if index:
                terms["steps"] = _stepped(state, terms["steps"], str(value), 0)
            case "step":
                terms["steps"] = _stepped(state, terms["steps"][:-1], terms["steps"][-1].kind, float(value))
            case "move_kind":
                terms["kind"] = index
            case "swift" | "speed" | "rate":
                terms[control] = bool(value) if control == "swift" else value
        return state.with_question(question._replace(terms=tuple(terms.items())))

    def pressed(self, state: FreeSetup, button: str) -> FreeSetup:
        if button == "another":
            return replace(state, questions=(*state.questions, Query()), current=len(state.questions))
        if button == "drop":
            rest = tuple(each for number, each in enumerate(state.questions) if number != state.current)
            return replace(state, questions=rest or (Query(),), current=max(state.current - 1, 0))
        terms: dict[str, Any] = dict(state.question.terms)
        return state.with_question(
            state.question._replace(terms=tuple((terms | {"steps": terms["steps"][:-1]}).items()))
        )

    def shown(self, state: FreeSetup, scene: Scene, caption: str) -> tuple[Scene, str]:
        scene, answer = self._answered(state, scene)
        return scene, f"{caption}\n{answer}".strip()

    def _answered(self, state: FreeSetup, scene: Scene) -> tuple[Scene, str]:
        question = state.question
        if question.unit is None:
            return scene, _("Set up your position. Then, under “Ask”, pick a unit and a question.")
        try:
            if not question.asked_of(scene).asks:
                scene, caption = _whom_it_sees(scene, question.unit)
                return scene, caption if question.kind == "sight" else _("Pick a target.") + " " + caption
        except InputError as error:
            return scene, str(error)
        scene = with_answers(scene)
        (ruling,) = scene.with_names_translated().rulings.values()
        caption = f"{' → '.join(name_of(scene, index) for index in scene.asks[0].pieces)}: {ruling.why}"
        if editions := [*_otherwise(state)]:
            caption += " " + _("Editions that rule otherwise: {editions}.", editions=listed(editions))
        return scene, caption


def _or_nothing(index: int | None) -> int:
    return NOTHING if index is None else index


def _title(question: Query, scene: Scene) -> str:
    units = (question.unit, question.other if question.is_about_two else None)
    names = " → ".join(name_of(scene, each) for each in units if each is not None)
    return f"{_(QUESTIONS[question.kind])}: {names or '…'}"


def _terms(question: Query) -> Iterator[Row]:
    """A charge's and a move's own controls."""
    terms: dict[str, Any] = dict(question.terms)
    charges, moves, last = question.takes("speed"), question.takes("rate"), terms["steps"][-1:]
    kinds: tuple[tuple[str, Value], ...] = (
        (_("by its steps"), NOTHING),
        (_("advance"), "advance"),
        (_("march"), "march"),
    )
    steps: tuple[tuple[str, Value], ...] = ("—", NOTHING), *((_(title), kind) for kind, title in STEP_TITLES.items())
    yield Field("speed", _("Speed, inches") if charges else "", terms["speed"])
    yield Menu("swift", _("Swiftstride") if charges else "", int(terms["swift"]), ((_("No"), 0), (_("Yes"), 1)))
    yield Menu("move_kind", _("Kind of move") if moves else "", terms["kind"] or NOTHING, kinds)
    yield Field("rate", _("It may move, inches") if moves else "", terms["rate"])
    yield Menu("add_step", _("Add a step") if moves else "", NOTHING, steps)
    step = last[0] if last else Leg("forward", 0)
    sign = "" if step.kind in ("forward", "back") else " " + _("(minus is left)")
    title = f"{len(terms['steps'])}. {_(STEP_TITLES[step.kind])}{sign}"
    yield Field("step", title if moves and last else "", step.amount)
    yield Button(
        "remove_step", _("Remove the last step") if moves and last else "", "edit", disabled=not (moves and last)
    )


def _stepped(state: FreeSetup, before: tuple[Leg, ...], kind: str, amount: float) -> tuple[Leg, ...]:
    """The move itself refuses a step that cannot be."""
    move = Move(state.scene.table, state.unit(state.question.unit or 0), 1, steps=before)
    steps: tuple[Leg, ...] = getattr(move, kind)(amount).steps
    return steps


def _whom_it_sees(scene: Scene, index: int) -> tuple[Scene, str]:
    piece, pieces = scene.pieces[index], list(scene.pieces)
    others = (n for n, each in enumerate(pieces) if not each.ghost and each.unit != piece.unit)
    lines = {n: scene.table.sight(piece.unit, pieces[n].unit).line for n in others}
    seen, name = [name_of(scene, n) for n, line in lines.items() if line], name_of(scene, index)
    caption = (
        _("{name} can see: {others}.", name=name, others=", ".join(seen))
        if seen
        else _("{name} can see nobody.", name=name)
    )
    pieces[index] = replace(piece, show=(*piece.show, "light"))
    drawn = (Line(line, colour="red") for line in lines.values() if line and math.dist(*line) > 1)
    light = _("A unit of standard height would be seen anywhere in the light.")
    return replace(scene, pieces=tuple(pieces), lines=(*scene.lines, *drawn)), f"{caption} {light}"


def _otherwise(state: FreeSetup) -> dict[str, str]:
    """What each edition that rules otherwise says, by its name. That waits for the end of a drag."""
    return _in_other_editions(state.scene, language()) if state.scene.asks and state.held is None else {}


@lru_cache(maxsize=1)  # the caption and the controls both need it
def _in_other_editions(scene: Scene, _lang: Language) -> dict[str, str]:
    scene = scene.with_names_translated()
    rulings = {each: next(iter(replace(scene, edition=each).rulings.values())) for each in EDITIONS}
    return {
        title: _("{edition} edition: {ruling}", edition=title, ruling=rulings[int(edition)].why)
        for title, edition in edition_switch(scene.edition).options
        if rulings[int(edition)].verdict != rulings[scene.edition].verdict
    }
