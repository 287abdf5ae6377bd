"""Is this move legal?"""

from dataclasses import replace
from random import Random

from ...figures.from_objects import scene_of
from ...i18n import _, number
from ...rules.asking import move
from ...rules.editions import rules_of
from ...rules.geometry import INCH
from ...rules.move import Limit, Move
from ...rules.terrain import Terrain
from ...rules.units import Unit
from ...words.move import about_gaps
from .question import Draft, Option, Question, frame_round, rock, veiled


def is_it_legal(rng: Random, edition: int) -> Draft | None:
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
        near = _rock_beside(rng, free, wanted == (Limit.AT_THE_END,))
        ruling = replace(move(unit, max(rate, 1), [near], edition), steps=free.steps)
        way, end = ruling.gap_on_the_way, ruling.gap_at_the_end
        if not (way and end):  # it starts within 1″ of the rock
            continue
        margins = (way.inches - 0.5, end.inches - 1, ruling.cost - rate, ruling.farthest - rate)
        if min(map(abs, margins)) >= 0.05 and 0.1 < way.inches < 1 and (wanted is None or ruling.broken == wanted):
            break
    else:
        return None
    shown = scene_of(ruling)
    asked = veiled(shown)
    hint = _("The front corner is not the only limit.") if Limit.COST not in ruling.broken else ""
    passing = _("On the way it may come nearer than 1″.")
    options = (
        Option(_("Legal"), ruling.legal, ruling.why if ruling.legal else f"{ruling.why} {hint}".strip(), shown),
        Option(_("Not legal"), not ruling.legal, f"{ruling.why} {passing}" if ruling.legal else ruling.why, shown),
    )
    text = " ".join([_facts(ruling), about_gaps(way, end, edition), _("Is this move legal?")])
    same_gaps = round(way.inches, 2) == round(end.inches, 2)
    guesses = [unit.ranks > unit.files, abs(free.steps[1].amount) > 55, ruling.rate > 7, same_gaps, same_gaps]
    wins = [
        ruling.legal,
        *[ruling.legal or Limit.COST in ruling.broken] * 2,
        *(guess != ruling.legal for guess in guesses),
    ]
    return Draft(Question("moves", text, asked, options, frame_round(shown, 28)), wins)


def _facts(ruling: Move) -> str:
    facts = {"rate": ruling.rate, "cost": number(ruling.cost, 2), "farthest": number(ruling.farthest, 2)}
    if rules_of(ruling.edition).corners_limit_a_move:
        return _(
            "It may march {rate}″. The move costs {cost}″, "
            "and a corner ends {farthest}″ from the nearest starting corner.",
            **facts,
        )
    return _(
        "It may move {rate}″. The move costs {cost}″, and the farthest model ends {farthest}″ from its start.", **facts
    )


def _rock_beside(rng: Random, free: Move, at_the_end: bool) -> Terrain:
    """Off one flank of the unit, as it stands at the end or after its step forward."""
    unit, way = free.stages[-1 if at_the_end else 1], rng.choice([-1, 1])
    box = unit.formation.box
    x = box.middle.x + way * (unit.width / 2 + 24 + rng.uniform(0.1, 1.1) * INCH)
    return rock(rng, unit.own_frame.to_table((x, rng.uniform(box.rear - 30, 0))), 24)
