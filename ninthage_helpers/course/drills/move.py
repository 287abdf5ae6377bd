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
    faults = [(), (Limit.FARTHEST,), (Limit.AT_THE_END,), (Limit.ON_THE_WAY,), None]
    (wanted,) = rng.choices(faults, (16, 4, 1, 2, 1))
    unit = Unit(rng.randint(3, 8), rng.randint(3, 6), centre=(0, 0))
    free = move(unit, 1, edition=edition).forward(rng.randint(2, 4)).wheel(rng.choice([-1, 1]) * rng.randint(30, 80))
    least, most = sorted((free.cost, free.farthest))
    rate = int(most) + 1 if wanted not in ((Limit.FARTHEST,), None) else int(least) + (wanted is not None)
    if wanted == (Limit.FARTHEST,) and not free.cost < rate < free.farthest:
        return None
    if min(abs(free.cost - rate), abs(free.farthest - rate)) < 0.05:
        return None
    for _try in range(16):
        near = _rock_beside(rng, free, wanted)
        at_the_start, at_the_end = (near.outline.distance(each.footprint) for each in (unit, free.end))
        if at_the_start <= INCH or (wanted is not None and (at_the_end <= INCH) != (Limit.AT_THE_END in wanted)):
            continue  # which is far quicker to find than the whole ruling
        ruling = replace(move(unit, max(rate, 1), [near], edition), steps=free.steps)
        way, end = ruling.gap_on_the_way, ruling.gap_at_the_end
        assert way and end
        is_plain = min(abs(way.inches - 0.5), abs(end.inches - 1)) >= 0.05
        if is_plain and 0.1 < way.inches < 1 and (wanted is None or ruling.broken == wanted):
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
    return Draft(lambda: Question("moves", text, asked, options, frame_round(shown, 28)), wins)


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


def _rock_beside(rng: Random, free: Move, wanted: tuple[Limit, ...] | None) -> Terrain:
    """Off one flank of the unit, as it stands at the end or after its step forward."""
    unit, way = free.stages[-1 if wanted == (Limit.AT_THE_END,) else 1], rng.choice([-1, 1])
    box, gap = unit.formation.box, rng.uniform(0.1, 0.55) if wanted == (Limit.ON_THE_WAY,) else rng.uniform(0.4, 1)
    x = box.middle.x + way * (unit.width / 2 + 24 + gap * INCH)
    behind = 40 if rules_of(free.edition).only_front_edge_keeps_spacing else unit.depth + 30
    return rock(rng, unit.own_frame.to_table((x, rng.uniform(-behind, 0))), 24)
