"""Which edition rules so? One position is put to all three, and the question quotes what only one of them says."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from ..i18n import N_, _, number
from ..rules import EDITIONS, INCH, Phase, Step, Unit, game
from ..rulings import Move, Ruling, Table
from ..rulings.table import move, relation, sight
from ..scenes import Panel, Piece, Scene, TurnChart, scene_of
from ..words import about_game, about_next, edition_names, said_by_edition, step_name, troops_of
from .question import DrillQuestion, Option, frame_round, without_its_answer


class Verdict(NamedTuple):
    statement: str
    why: str
    panel: Panel


class Case(NamedTuple):
    text: str
    panel: Panel  # It must look the same in every edition.
    verdicts: dict[int, Verdict]


def which_edition(rng: Random, _edition: int) -> Iterator[DrillQuestion]:
    """Yield questions without end, in which each edition is the right answer equally often."""
    deck = [(right, case) for right, cases in CASES.items() for case in cases]
    while True:
        for right, case in rng.sample(deck, len(deck)):
            yield next(filter(None, (_question(case(rng), right) for _try in count())))


def _question(case: Case, right: int) -> DrillQuestion | None:
    statement = case.verdicts[right].statement
    if [verdict.statement for verdict in case.verdicts.values()].count(statement) > 1:
        return None
    options = []
    for edition, (_statement, why, panel) in case.verdicts.items():
        options.append(Option(edition_names()[edition], edition == right, said_by_edition(edition, why), panel))
    text = _("{case} “{claim}” In which edition?", case=case.text, claim=statement).strip()
    frame = frame_round(case.panel, 35) if isinstance(case.panel, Scene) else None
    return DrillQuestion("editions", text, case.panel, tuple(options), frame)


def _case(text: str, ruling: Ruling, statement: Callable[..., str]) -> Case:
    rulings = {each: replace(ruling, table=Table(ruling.table, edition=each)) for each in EDITIONS}
    verdicts = {each: Verdict(statement(ruled), ruled.why, scene_of(ruled)) for each, ruled in rulings.items()}
    asked = without_its_answer(scene_of(rulings[1]))
    if ruling.stages[1:]:  # a move's track would show what the edition measures
        ends = Piece(ruling.stages[-1]), Piece(ruling.unit, colour="green", ghost=True)
        asked = replace(asked, pieces=(*ends, *asked.pieces[1:]), questions=())
    return Case(text, asked, verdicts)


def _legal(ruling: Move) -> str:
    return _("The move is legal.") if ruling else _("The move is not legal.")


def _seen(is_seen: object) -> str:
    return _("Green sees purple.") if is_seen else _("Green does not see purple.")


WHEEL_COSTS = {
    1: N_("That costs {cost}″, the curve that the outer corner travels."),
    2: N_("That costs {cost}″, the straight line between the outer corner's two places."),
    3: N_("That costs {cost}″, as far as the outer corner gets straight ahead."),
}


def _wheel(rng: Random) -> Case:
    """Ask about a quarter turn, whose three costs lie far apart. Each statement says what the cost is the length of."""
    unit, degrees = Unit(2, rng.randint(4, 8)), 90
    text = _("A unit {width}″ wide wheels {degrees}°.", width=number(unit.width / INCH, 2), degrees=degrees)
    wheel = move(unit, 20, kind="march").wheel(rng.choice([-1, 1]) * degrees)
    return _case(text, wheel, lambda ruled: _(WHEEL_COSTS[ruled.edition], cost=number(ruled.cost, 2)))


def _step(rng: Random) -> Case:
    start, inches = move(Unit(rng.randint(2, 3), rng.randint(5, 6)), 6, kind="advance"), rng.randint(2, 3)
    if rng.random() < 0.5:
        text = _("In an advance of up to 6″, the unit steps {inches}″ back.", inches=inches)
        return _case(text, start.back(inches), _legal)
    text = _("In an advance of up to 6″, the unit pivots and then goes {inches}″ forward.", inches=inches + 2)
    return _case(text, start.pivot(rng.choice([-90, -45, 45, 90])).forward(inches + 2), _legal)


def _heights(rng: Random) -> Case:
    green, blue, purple = (rng.choice([1, 1, 2, 3, 4]) for _unit in range(3))
    blue = rng.choice([blue, max(green, purple), max(green, purple) - 1])
    unit, enemy = Unit(2, 3, centre=(0, 0), height=green), Unit(2, 3, centre=(0, 170), facing=180, height=purple)
    named = {"green": troops_of(green), "blue": troops_of(blue), "purple": troops_of(purple)}
    text = _("Green is {green}, blue is {blue}, and purple is {purple}.", **named)
    return _case(text, sight(unit, enemy, [Unit(1, 7, centre=(0, 85), height=blue)]), _seen)


def _notch(rng: Random) -> Case:
    side = rng.choice([-1, 1])
    trolls = Unit(2, 3, [2 + side], "40x40", centre=(46 * side, 67), facing=45 * side, height=3)
    unit, enemy = Unit(centre=(0, -rng.randint(20, 40))), Unit(centre=(0, rng.randint(150, 170)), facing=180)
    text = _("The blue unit is taller than both, and its last rank is short.")
    return _case(text, sight(unit, enemy, [trolls]), _seen)


def _tie(rng: Random) -> Case:
    side, far = rng.choice([-1, 1]), rng.randint(50, 70)
    enemy = Unit(2, 4, centre=(side * (50 + far), 20 + far), facing=180 + 45 * side)
    ruling = relation(Unit(2, 5, centre=(0, 0)), enemy)
    text = _("An arc line cuts the enemy's front edge exactly in half.")
    case = _case(text, ruling, lambda ruled: _("A die decides its arc.") if len(ruled.located) > 1 else "")
    return case._replace(panel=Scene((Piece(ruling.unit, ("arcs",)), Piece(enemy))))


def _phases(rng: Random) -> Case:
    now = Step(rng.randint(1, 6), rng.randint(1, 2), Phase.SHOOTING)
    verdicts = {}
    for each in EDITIONS:
        following = game(each).after(now)
        verdicts[each] = Verdict(about_next(following), about_game(game(each), now), TurnChart(each, step=following))
    return Case(_("Now: {step}.", step=step_name(now)), TurnChart(step=now, hides_answer=True), verdicts)


CASES = {  # For each edition, these are the cases on which it can differ from both others.
    1: (_wheel, _phases, _heights, _tie),
    2: (_wheel, _phases, _heights, _heights),
    3: (_wheel, _phases, _step, _notch),
}
