"""What is to be recorded of an explorer for the export: the reading of a `record` comment, or a plan without one."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ...activity import Frame, Grip
from ...controls import Choice, Control, Slider, Value
from ...drawing import FIELD
from ...errors import InputError
from ...i18n import _
from ...keywords import one_of
from ...rules import Base, Point

MOST_STATES, USUAL_STATES = 25_000, 1000
PITCH, MARGIN = 52, 16  # pt: the most between two places of a dragged thing, and the least between it and the edge

Setting = Value | Point | None  # None leaves a grip's thing where it starts


class Axis(NamedTuple):
    """An axis is a control, or a grip that no slider stands for, with the settings at which it is recorded."""

    name: str
    settings: tuple[Setting, ...]


class Plan(NamedTuple):
    axes: tuple[Axis, ...]  # every combination of them is recorded, set in this order
    stills: tuple[tuple[tuple[str, Setting], ...], ...] = ()  # the key states, for print
    has_more: bool = False  # the live course can do more than this
    left_out: tuple[str, ...] = ()  # the controls that did not fit, where the author made no choice
    is_alike: bool = False  # The author says that no edition differs in these states.
    thinned: tuple[str, ...] = ()  # each control that has lost values, where the author made no choice, and those left


def plan_from(text: str, controls: Sequence[Control], frame: Frame) -> Plan:
    """Read a lesson's `record` comment, such as "files 1..10; character none 40x40; edition; show files 4"."""
    movable = _movable(controls, frame)
    recorded: dict[str, tuple[Setting, ...]] = {}
    stills, words = [], set()
    for clause in filter(None, (part.strip() for part in text.split(";"))):
        name, _space, rest = clause.partition(" ")
        if name in ("more", "alike"):
            words.add(name)
        elif name == "show":
            chosen = (_axis(*pair.strip().partition(" ")[::2], movable, frame) for pair in rest.split(","))
            stills.append(tuple((axis.name, axis.settings[0]) for axis in chosen))
        else:
            name, settings = _axis(name, rest, movable, frame)
            recorded[name] = (*recorded.get(name, ()), *settings)
    axes = [_with_first(Axis(name, settings), movable[name]) for name, settings in recorded.items()]
    if not axes:
        usual, left_out = _usual(movable, frame)
        return Plan(usual, tuple(stills), "more" in words, left_out, "alike" in words, (*_thinned(usual, movable),))
    if (states := math.prod(len(axis.settings) for axis in axes)) > MOST_STATES:
        cause = _("That is too many states to record. Choose fewer controls, or coarser steps.")
        raise InputError(cause + " " + _("It makes {n}, and the limit is {most}.", n=states, most=MOST_STATES))
    return Plan(tuple(axes), tuple(stills), "more" in words, is_alike="alike" in words)


def _movable(controls: Sequence[Control], frame: Frame) -> dict[str, Slider | Choice | Grip]:
    found = {each.name: each for each in controls if isinstance(each, Slider | Choice)}
    return {**found, **{grip.name: grip for grip in frame.grips if grip.kind != "click"}}


def _axis(name: str, spelt: str, movable: dict[str, Slider | Choice | Grip], frame: Frame) -> Axis:
    control = movable[one_of(name, movable)]
    if isinstance(control, Grip) and not spelt:
        return Axis(control.name, _all_over(control, frame))
    if isinstance(control, Grip):
        across, _by, down = spelt.partition(" by ")
        return Axis(control.name, tuple(Point(x, y) for x, y in product(_numbers(across), _numbers(down))))
    if isinstance(control, Slider):
        return Axis(control.name, tuple(_numbers(spelt) if spelt else _every_value(control)))
    values = {str(value): value for value in _every_value(control)}
    asked = [word if word in values else Base.parse(word).spelling for word in spelt.split()] or values
    return Axis(control.name, tuple(values[word if word in values else one_of(word, values)] for word in asked))


def _every_value(control: Slider | Choice) -> Sequence[Value]:
    if isinstance(control, Slider):
        return range(control.least, control.most + 1)
    return [value for _title, value in control.options]


def _numbers(spelt: str) -> Iterator[float]:
    for word in spelt.split() or ["?"]:
        found = re.fullmatch(r"(-?\d{1,5})(?:\.\.(-?\d{1,5})(?:/([1-9]\d*|0\.5))?)?", word)
        if not found or int(found[2] or found[1]) < int(found[1]):
            cause = _("“{word}” is no range. Write whole numbers, as 5, 1..10 or 0..345/15.", word=word)
            raise InputError(cause + (" " + _("Put a semicolon between two controls.") if "," in word else ""))
        halves = range(2 * int(found[1]), 2 * int(found[2] or found[1]) + 1, int(2 * float(found[3] or 1)))
        yield from (each / 2 if each % 2 else each // 2 for each in halves)


def _with_first(axis: Axis, control: Slider | Choice | Grip) -> Axis:
    """Add the explorer's first setting to an axis.

    For a guess, keep one click, since the page measures any other itself.
    """
    if isinstance(control, Grip):
        return axis._replace(settings=(None, *([control.at] if control.measures else dict.fromkeys(axis.settings))))
    wanted = {control.value, *axis.settings}
    if isinstance(control, Choice):
        return axis._replace(settings=tuple(value for value in _every_value(control) if value in wanted))
    return axis._replace(settings=tuple(sorted(each for each in wanted if isinstance(each, int | float))))


def _usual(movable: dict[str, Slider | Choice | Grip], frame: Frame) -> tuple[tuple[Axis, ...], tuple[str, ...]]:
    """Plan every control, thinned until the states are few enough. Also return the names of any that were left out.

    The places of a dragged thing are never thinned, since it would then leap. The enemy is the last to be left out.
    """
    every = [name for name, each in movable.items() if not (isinstance(each, Grip) and each.moves)]
    wanted = sorted(every, key=lambda name: (name != "enemy", isinstance(movable[name], Grip)))
    while True:
        for most in (120, 60, 36, 24, 16, 12, 9, 7, 5, 4, 3):
            kept = (name for name in every if name in wanted)
            axes = tuple(_with_first(Axis(name, _spread(movable[name], most, frame)), movable[name]) for name in kept)
            if math.prod(len(axis.settings) for axis in axes) <= USUAL_STATES:
                return axes, tuple(name for name in every if name not in wanted)
        wanted.pop()


def _thinned(axes: Sequence[Axis], movable: dict[str, Slider | Choice | Grip]) -> Iterator[str]:
    for name, settings in axes:
        control = movable[name]
        if not isinstance(control, Grip) and len(settings) < len(_every_value(control)):
            yield f"{name} {' '.join(map(str, settings))}"


def _spread(control: Slider | Choice | Grip, most: int, frame: Frame) -> tuple[Setting, ...]:
    if isinstance(control, Grip):
        return _all_over(control, frame)
    values = _every_value(control)
    if isinstance(control, Choice):
        return tuple(_nearest(values, values.index(control.value), 2 * most))  # A name cannot be guessed from others.
    least, greatest, now = control.least, control.most, round(control.value)
    if control.is_circular:  # in equal steps all the way round
        return tuple(range(0, 360, next(step for step in (3, 15, 30, 45, 90, 120) if step * most >= 360)))
    if greatest - least <= 100:  # a count: its neighbours matter more than its ends
        return tuple(_nearest(values, now - least, most))
    if greatest - least > 360:  # a position: keep to what the first picture shows
        least, greatest = now - 150, now + 150
    return tuple(range(least, greatest + 1, math.ceil((greatest - least + 1) / most)))


def _nearest(values: Sequence[Value], index: int, most: int) -> Sequence[Value]:
    start = max(0, min(index - most // 2, len(values) - most))
    return values[start : start + most]


def _all_over(grip: Grip, frame: Frame) -> tuple[Point, ...]:
    """List places a finger apart, wherever the dragged thing fits in the picture."""
    lines = []
    for middle, whole, size in zip(FIELD.middle, (FIELD.width, FIELD.height), grip.size, strict=True):
        reach = max((whole - size) / 2 - MARGIN, 0)
        lines.append(np.linspace(middle - reach, middle + reach, 1 + math.ceil(2 * reach / PITCH)))
    return tuple(Point(*frame.page.view.to_table(at).round().tolist()) for at in product(*lines))
