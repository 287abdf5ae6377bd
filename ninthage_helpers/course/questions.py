"""Drill questions, made from a seed and marked by the rules. The wrong options are mistakes that players make."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, cycle
from random import Random
from typing import NamedTuple

import shapely

from ..figures.scene import Note, Panel, Piece, Scene, TurnChart
from ..i18n import N_, _, lettering
from ..rules import arcs
from ..rules.arcs import Arc
from ..rules.bases import USUAL_BASES, Base
from ..rules.characters import Character
from ..rules.editions import rules_of
from ..rules.geometry import Point, clockwise
from ..rules.relations import relation
from ..rules.turns import GAME_TURNS, Step, game
from ..rules.units import Unit
from ..words import units as words
from ..words.relations import about_located
from ..words.turns import step_name

CLEAR = 6  # mm: no answer turns on less than this
APART = 12  # mm between points to choose from


class Option(NamedTuple):
    text: str
    is_right: bool
    why: str  # what is said when it is chosen
    panel: Panel  # and shown


@dataclass(frozen=True)
class Question:
    topic: str
    text: str
    panel: Panel
    options: tuple[Option, ...]

    @property
    def answer(self) -> Option:
        return next(option for option in self.options if option.is_right)


def ragged_unit(rng: Random) -> Unit:
    """Never square and never full, since such units hide the mistakes."""
    while True:
        files, hero = rng.randint(4, 6), rng.choice(["25x25", "25x50", "25x50", "50x50", "50x75", None])
        characters = [Character(hero, side=rng.choice(["left", "right"]))] if hero else []
        unit = Unit(rng.randint(2, 4), files, rng.randint(1, files - 2), "20x20", characters)
        if unit.width >= 1.4 * unit.depth:
            return unit.placed((0, 0), rng.choice([0, 180, *range(15, 360, 30)]))


def _margins(unit: Unit, own: Point) -> tuple[float, float]:
    """How far a point of the unit's own frame is beyond its side, and from the nearest arc line."""
    second, first = sorted(arcs.beyond(unit.formation.box, own).values())[-2:]
    return first, (first - second) / math.sqrt(2)


def inside_or_beside(rng: Random, edition: int) -> Question:
    troops, matches = rng.choice(USUAL_BASES[:4]), rng.random() < 0.5
    heroes: list[Base] = [base for base in USUAL_BASES[:8] if bool(base.covers(troops)) == matches]
    hero = rng.choice(heroes)
    alone = Unit(3 if troops.depth < 40 else 2, 5 if troops.width < 40 else 3, base=troops)
    joined = Unit(alone.ranks, alone.files, base=troops, characters=[Character(hero)])
    waiting = Unit(
        base=hero, characters=[Character(hero)], centre=(alone.centre.x, 15 + hero.depth / 2), name=str(hero)
    )
    reason = words.about_character(joined.formation.places[0], joined)
    hint = (
        _("A base need not equal the troops' to match: a whole block of theirs will do.")
        if matches
        else _("Larger or smaller, a base matches only if it is a whole block of the troops' bases.")
    )
    shown = Scene((Piece(joined),), edition=edition)
    options = tuple(
        Option(text, right, reason if right else f"{reason} {hint}" if hero != troops else reason, shown)
        for text, right in ((_("Inside the block"), matches), (_("Beside the block"), not matches))
    )
    text = _("The troops are on {troops} bases. Where does a character on {base} stand?", troops=troops, base=hero)
    return Question("units", text, Scene((Piece(alone), Piece(waiting, colour="green")), edition=edition), options)


def on_the_footprint(rng: Random, edition: int) -> Question:
    unit, wanted = ragged_unit(rng), rng.choice([0, 1, 1, 2])
    edges, reach = unit.footprint.exterior.union(unit.rectangle.exterior), unit.rectangle.buffer(16)
    while True:
        point = shapely.Point(rng.uniform(-100, 100), rng.uniform(-100, 100))
        found = 2 - unit.rectangle.contains(point) - unit.footprint.contains(point)
        if found == wanted and reach.contains(point) and edges.distance(point) >= CLEAR:
            break
    asked = Scene((Piece(unit),), edition=edition, marker=Point(point.x, point.y))
    shown = replace(asked, pieces=(Piece(unit, ("footprint", "rectangle")),))
    reason = (
        _("There is a base under the marker, so it is on the footprint."),
        _("No base is under the marker, so it is off the footprint, though the rectangle takes it in."),
        _("The marker is beyond the outermost bases, and so outside the rectangle."),
    )[found]
    texts = (_("On the footprint"), _("In the rectangle, but off the footprint"), _("Outside the rectangle"))
    options = tuple(Option(text, n == found, reason, shown) for n, text in enumerate(texts))
    return Question("footprint", _("Where is the blue marker?"), asked, options)


def which_centre(rng: Random, edition: int) -> Question:
    while True:
        unit = ragged_unit(rng)
        middle, depth = unit.files * unit.base.width / 2, unit.base.depth
        mistakes = [
            (
                Point(*unit.footprint.centroid.coords[0]),
                _("That is the centre of mass, where the bases would balance."),
            ),
            (unit.own_frame.to_table((middle, -unit.ranks * depth / 2)), _("That leaves the character out.")),
            (
                unit.own_frame.to_table((middle, (1 - unit.ranks) * depth / 2)),
                _("That leaves out the last rank, and any character beside the block."),
            ),
            (
                unit.own_frame.to_table((unit.formation.box.middle.x, -depth / 2)),
                _("That is the middle of the front rank."),
            ),
        ]
        points = [(unit.centre, ""), *rng.sample(mistakes, 2)]
        if all(math.dist(one[0], other[0]) >= APART for one, other in combinations(points, 2)):
            break
    rng.shuffle(points)
    notes = tuple(Note(str(n), at) for n, (at, _mistake) in enumerate(points, 1))
    asked = Scene((Piece(unit),), notes, edition)
    shown = replace(asked, pieces=(Piece(unit, ("rectangle", "diagonals")),))
    rule = _("The centre is where the rectangle's diagonals cross.")
    options = tuple(
        Option(_("Point {n}", n=n), at == unit.centre, f"{mistake} {rule}".strip(), shown)
        for n, (at, mistake) in enumerate(points, 1)
    )
    return Question("centre", _("Which point is the centre of the unit?"), asked, options)


def which_arc(rng: Random, edition: int) -> Question:
    unit, tricky = ragged_unit(rng), rng.random() < 0.6
    box = unit.formation.box
    while True:
        own = Point(rng.uniform(box.left - 55, box.right + 55), rng.uniform(box.rear - 55, box.front + 55))
        out, from_line = _margins(unit, own)
        if out < 15 or from_line < max(CLEAR, 0.2 * out):  # judged by eye: 9° or more
            continue
        x, y = (own.x - box.middle.x) / unit.width, (own.y - box.middle.y) / unit.depth
        by_diagonals = max(zip((y, x, -y, -x), Arc, strict=True))[1]
        marker = unit.own_frame.to_table(own)
        (right,) = unit.arcs_at(marker, edition)
        if not tricky or by_diagonals is not right:
            break
    asked = Scene((Piece(unit),), edition=edition, marker=marker)
    options = []
    for arc in Arc:
        show, hint = ["rectangle", "arcs"], ""
        if {arc, right} == set(arcs.FLANKS):
            hint = _("Left and right are the unit's own: look the way its triangle points.")
        elif arc is by_diagonals is not right:
            show.append("long_diagonals")
            hint = _("The red dashes continue the diagonals. The arc lines do not: they leave the corners at 135°.")
        elif {arc, right} == {Arc.FRONT, Arc.REAR}:
            hint = _("The black triangle marks the front.")
        elif arc is not right:
            hint = _("The lines start at the rectangle's corners, empty ones too.")
        why = f"{words.about_marker(unit, marker, edition)} {hint}".strip()
        options.append(
            Option(
                lettering(words.ARC_LABELS[arc]), arc is right, why, replace(asked, pieces=(Piece(unit, tuple(show)),))
            )
        )
    return Question("arcs", _("Which arc is the blue marker in?"), asked, tuple(options))


def what_next(rng: Random, edition: int) -> Question:
    steps = game(edition)
    phases = rules_of(edition).phases
    now = Step(rng.randint(1, GAME_TURNS), rng.randint(1, 2), rng.choice([*phases, phases[-1], phases[-1]]))
    right, turn = steps.after(now), now.game_turn
    whole = _("A player goes through all the phases before the other starts.")
    order = _("The phases keep a strict order, and none is skipped.")
    both = _("A game turn is the first player's turn and then the second's.")
    mistakes: dict[Step | None, str] = {replace(now, player=now.reactive_player): whole}
    if now.phase is phases[-1]:
        mistakes |= {
            Step(turn + 1, 1, phases[0]): both,
            Step(turn + 1, 2, phases[0]): both,
            Step(turn, 1, phases[0]): both,
        }
        mistakes |= (
            {None: _("The game ends only after the second player's sixth turn.")} if turn >= GAME_TURNS - 1 else {}
        )
    else:
        mistakes |= {replace(now, phase=phase): order for phase in phases[1:] if phase is not now.phase}
        mistakes |= {Step(turn, now.reactive_player, phases[0]): whole}
    if right is None:
        mistakes = dict.fromkeys(mistakes, _("A standard game lasts 6 game turns."))
    mistakes.pop(right, None)
    choices = [*rng.sample(list(mistakes.items()), min(3, len(mistakes))), (right, "")]
    rng.shuffle(choices)
    reason = _("Next: {step}.", step=step_name(right)) if right else _("After this phase the game ends.")
    shown = TurnChart(edition=edition, step=right or now)
    options = []
    for step, hint in choices:
        name = step_name(step) if step else _("the game ends")
        options.append(Option(name[0].upper() + name[1:], step == right, f"{reason} {hint}".strip(), shown))
    text = _("Now: {step}.", step=step_name(now)) + " " + _("What comes next?")
    return Question("turns", text, replace(shown, step=now, veiled=True), tuple(options))


def where_located(rng: Random, edition: int) -> Question:
    unit, tricky = ragged_unit(rng), rng.random() < 0.6
    formed = Unit(rng.randint(2, 3), rng.randint(3, 4), base=rng.choice(["20x20", "25x25"]))
    while True:  # an enemy across one of the lines, facing more or less along it
        n = rng.randrange(4)
        bearing, out = unit.facing - 45 + 90 * n, rng.uniform(55, 80)
        cos, sin = clockwise(bearing + rng.uniform(-30, 30))
        centre = (unit.corners[n].x + out * sin, unit.corners[n].y + out * cos)
        ruling = relation(unit, enemy := formed.placed(centre, bearing + 180 + rng.uniform(-55, 55)), edition)
        _out, from_line = _margins(unit, unit.own_frame.to_own(enemy.midpoint))
        if len(ruling.inside) != 2 or ruling.distance < 0.5 or from_line < CLEAR:
            continue
        by_centre, by_corner = (unit.arcs_at(point) for point in (enemy.centre, ruling.closest[1]))
        if max(ruling.shares.values()) > 0.62 and (not tricky or {by_centre, by_corner} != {ruling.located}):
            break
    asked = Scene((Piece(unit, ("rectangle", "arcs")), Piece(enemy)), edition=edition)
    shown = replace(asked, pieces=(asked.pieces[0], Piece(enemy, ("front_edge",))))
    options = []
    for arc in ruling.inside:
        hint = ""
        if (arc,) != ruling.located:
            hint = _("Being inside an arc is not enough.")
            hint = _("Its nearest corner does not decide.") if (arc,) == by_corner else hint
            hint = _("Its centre does not decide.") if (arc,) == by_centre else hint
        options.append(
            Option(lettering(words.ARC_LABELS[arc]), not hint, f"{about_located(ruling)} {hint}".strip(), shown)
        )
    return Question("located", _("Which arc of the green unit is the enemy located in?"), asked, tuple(options))


TOPICS: dict[str, Callable[[Random, int], Question]] = {
    "units": inside_or_beside,
    "footprint": on_the_footprint,
    "centre": which_centre,
    "arcs": which_arc,
    "turns": what_next,
    "located": where_located,
}
LESSONS = {
    "units": (N_("01 · Units"), "01_units"),
    "footprint": (N_("02 · Footprint"), "02_footprint"),
    "centre": (N_("03 · Centre"), "03_centre"),
    "arcs": (N_("04 · Arcs"), "04_arcs"),
    "turns": (N_("05 · Turns"), "05_turns"),
    "located": (N_("06 · Front or flank?"), "06_front_or_flank"),
}
TEST = (*TOPICS, "centre", "arcs", "turns", "located")  # the topics of the mixed test's ten questions


def questions(topic: str, seed: int, edition: int) -> Iterator[Question]:
    """Without end, and never the same one twice running."""
    rng, last = Random(f"{topic} {seed}"), None
    for each in cycle(TEST if topic == "test" else [topic]):
        while (question := TOPICS[each](rng, edition)) == last:
            pass
        yield (last := question)
