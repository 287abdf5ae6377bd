"""Questions on moving, seeing and touching."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import shapely

from ...drawing.shapes import Rect
from ...i18n import _, number
from ...rules.arcs import Arc
from ...rules.characters import Character
from ...rules.contact import contact
from ...rules.geometry import INCH, Point, clockwise
from ...rules.moves import Limit, Move, move
from ...rules.obstacles import Obstacle, solid
from ...rules.sight import sight
from ...rules.terrain import Terrain
from ...rules.units import HEIGHTS, Unit
from ...words.rulings import HEIGHT_NAMES, about_gaps
from ..table_play import scene_of
from ..touching import Side
from .question import Draft, Option, Question, evened, frame_round


def is_it_legal(rng: Random, edition: int) -> Iterator[Question]:
    return evened(rng, lambda: _move_draft(rng, edition), choices=4)


def can_it_see(rng: Random, edition: int) -> Iterator[Question]:
    return evened(rng, lambda: _sight_draft(rng, edition), choices=5)


def how_many_touch(rng: Random, edition: int) -> Iterator[Question]:
    return evened(rng, lambda: _contact_draft(rng, edition), choices=8)


def _move_draft(rng: Random, edition: int) -> Draft | None:
    wanted = rng.choice(
        [(), (), (), (), (), (Limit.FARTHEST,), (Limit.FARTHEST,), (Limit.AT_THE_END,), (Limit.ON_THE_WAY,), None]
    )
    unit = Unit(rng.randint(3, 8), rng.randint(3, 6), centre=(0, 0))
    free = move(unit, 1, edition=edition).forward(rng.randint(2, 4)).wheel(rng.choice([-1, 1]) * rng.randint(30, 80))
    least, most = sorted((free.cost, free.farthest))
    rate = int(most) + 1 if wanted not in ((Limit.FARTHEST,), None) else int(least) + (wanted is not None)
    if wanted == (Limit.FARTHEST,) and not free.cost < rate < free.farthest:
        return None
    for _try in range(8):
        ruling = replace(free, rate=max(rate, 1), others=(_rock_beside(rng, free, wanted == (Limit.AT_THE_END,)),))
        way, end = ruling.gap_on_the_way, ruling.gap_at_the_end
        assert way and end
        margins = (way.inches - 0.5, end.inches - 1, ruling.cost - rate, ruling.farthest - rate)
        if min(map(abs, margins)) >= 0.05 and 0.1 < way.inches < 1 and (wanted is None or ruling.broken == wanted):
            break
    else:
        return None
    facts = _(
        "It may move {rate}″. The move costs {cost}″, and the farthest model ends {farthest}″ from its start.",
        rate=ruling.rate,
        cost=number(ruling.cost, 2),
        farthest=number(ruling.farthest, 2),
    )
    shown = scene_of(ruling)
    asked = replace(shown, pieces=(replace(shown.pieces[0], show=(), judged=False),))
    hint = _("The front corner is not the only limit.") if Limit.COST not in ruling.broken else ""
    near = _("On the way it may come nearer than 1″.")
    options = (
        Option(_("Legal"), ruling.legal, ruling.why if ruling.legal else f"{ruling.why} {hint}".strip(), shown),
        Option(_("Not legal"), not ruling.legal, f"{ruling.why} {near}" if ruling.legal else ruling.why, shown),
    )
    text = " ".join([facts, about_gaps(way, end), _("Is this move legal?")])
    same_gaps = round(way.inches, 2) == round(end.inches, 2)
    guesses = [unit.ranks > unit.files, abs(free.steps[1].amount) > 55, ruling.rate > 7, same_gaps, same_gaps]
    wins = [
        ruling.legal,
        *[ruling.legal or Limit.COST in ruling.broken] * 2,
        *(guess != ruling.legal for guess in guesses),
    ]
    return Draft(Question("moves", text, asked, options, frame_round(shown, 28)), wins)


def _rock_beside(rng: Random, free: Move, at_the_end: bool) -> Terrain:
    """Off one flank of the unit, as it stands at the end or after its step forward."""
    unit, way = free.stages[-1 if at_the_end else 1], rng.choice([-1, 1])
    box = unit.formation.box
    x = box.middle.x + way * (unit.width / 2 + 24 + rng.uniform(0.1, 1.1) * INCH)
    return _rock(rng, unit.own_frame.to_table((x, rng.uniform(box.rear - 30, 0))), 24)


def _rock(rng: Random, at: Point, radius: float) -> Terrain:
    ways = [clockwise(60 * n + rng.uniform(-15, 15)) for n in range(6)]
    return Terrain([(at.x + radius * sin, at.y + radius * cos) for cos, sin in ways])


def _sight_draft(rng: Random, edition: int) -> Draft | None:
    """Something always lies on the line from centre to centre."""
    low = (*HEIGHTS, *HEIGHTS[:2])
    unit = Unit(2, rng.randint(3, 5), centre=(0, 0), height=rng.choice(low))
    enemy = Unit(
        2,
        rng.randint(2, 4),
        centre=(rng.uniform(-90, 90), 190),
        facing=180 + rng.uniform(-30, 30),
        height=rng.choice(low),
    )
    share = rng.uniform(0.42, 0.58)
    at = Point(share * enemy.centre.x + rng.uniform(-30, 30), share * enemy.centre.y)
    between: Obstacle
    if rng.random() < 0.3:
        between = _rock(rng, at, rng.uniform(45, 60))
        text = _("Can the green unit see the purple enemy past the rock?")
    else:
        between = Unit(
            1, rng.randint(4, 7), base="25x25", centre=at, facing=rng.uniform(-15, 15), height=rng.choice(HEIGHTS[1:])
        )
        heights = [_(HEIGHT_NAMES[each.height]) for each in (unit, between, enemy)]
        text = _(
            "Heights: green is {green}, blue is {blue}, purple is {purple}. Can green see purple?",
            green=heights[0],
            blue=heights[1],
            purple=heights[2],
        )
    if not shapely.intersects(shapely.LineString([unit.centre, enemy.centre]), solid(between).core):
        return None
    ruling = sight(unit, enemy, [between], edition)
    shifted = (sight(unit, enemy.placed((enemy.centre.x + dx, enemy.centre.y)), [between], edition) for dx in (-12, 12))
    if ruling.overlap or any(each.visible != ruling.visible for each in shifted):  # it could not be judged by eye
        return None
    shown = scene_of(ruling)
    asked = replace(shown, pieces=tuple(replace(piece, show=()) for piece in shown.pieces))
    hint = _("Any point of the front edge may look, and at any part of the enemy.") if ruling.blockers else ""
    options = (
        Option(_("Yes"), ruling.visible, ruling.why, shown),
        Option(_("No"), not ruling.visible, f"{ruling.why} {hint}".strip() if ruling.visible else ruling.why, shown),
    )
    left, _bottom, right, _top = shapely.bounds(solid(between).core)
    wins = [ruling.visible, isinstance(between, Terrain) == ruling.visible, (right - left < 120) == ruling.visible]
    has_a_giant = isinstance(between, Unit) and HEIGHTS[-1] in (unit.height, between.height, enemy.height)
    wins.append(has_a_giant != ruling.visible)
    return Draft(Question("sight", text, asked, options, Rect(-150, -28, 150, 235)), wins)


def _contact_draft(rng: Random, edition: int) -> Draft | None:
    files = rng.randint(5, 7)
    heroes = [Character("25x25", side=rng.choice(["left", "right"]))] if rng.random() < 0.4 else []
    unit = Unit(rng.randint(2, 3), files, rng.sample(range(1, files + 1), rng.randint(2, files - 2)), characters=heroes)
    unit = unit.placed((0, 0), rng.choice([0, 90, 180, 270]))
    formed = Unit(2, rng.randint(2, 6), base=rng.choice(["20x20", "20x20", "25x25"]))
    side = Side(unit, rng.choice([Arc.REAR] * 5 + [Arc.FRONT]))
    enemy = side.touched_by(
        formed, int(side.length) % 20 * rng.randint(0, 1) + 20 * rng.randint(-1, files - 2), edition
    )
    ruling = contact(unit, enemy, edition)
    ours = {pair[0] for pair in ruling.pairs}
    touch = {pair[0] for pair in ruling.pairs - ruling.across_gaps}
    start, end = (side.offsets(enemy.centre)[0] + way * enemy.width / 2 for way in (-1, 1))
    spans = {
        spot: [side.offsets(unit.own_frame.to_table(at))[0] for at in unit.formation.stands[spot].corners]
        for spot in ours
    }
    shared = [min(max(span), end) - max(min(span), start) for span in spans.values()]
    squarely = sum(each > 1e-6 for each in shared)
    if len(ours) < 3 or any(1e-6 < each < 5 for each in shared):
        return None
    lowest = len(ours) - rng.randrange(3)
    shown = scene_of(ruling)
    asked = replace(shown, pieces=tuple(replace(piece, show=()) for piece in shown.pieces))
    options = []
    for count in range(lowest, lowest + 3):
        hint = ""
        if count == len(touch) < len(ours):
            hint = _("Models count across a gap too.")
        elif count == squarely < len(ours):
            hint = _("Corner to corner counts too.")
        options.append(Option(number(count), count == len(ours), f"{ruling.why} {hint}".strip(), shown))
    offered = range(lowest, lowest + 3)
    about_three = max(3, lowest)
    guesses = (len(touch), squarely, *range(enemy.files, enemy.files + 3), 3, 4, 5, about_three, about_three, *offered)
    wins = [each == len(ours) if each in offered else 1 / 3 for each in guesses]
    text = _("How many of the green unit's models are in base contact with the enemy?")
    return Draft(
        Question("contact", text, asked, tuple(options), frame_round(asked, 12)),
        wins,
    )
