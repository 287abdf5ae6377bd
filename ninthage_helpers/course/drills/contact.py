"""How many models are in contact?"""

from random import Random

from ...figures.from_objects import scene_of
from ...i18n import _, number
from ...rules.arcs import Arc
from ...rules.asking import contact
from ...rules.characters import Character
from ...rules.sides import Side
from ...rules.units import Unit
from .question import Draft, Option, Question, frame_round, veiled


def how_many_touch(rng: Random, edition: int) -> Draft | None:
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
    asked = veiled(shown)
    options = []
    for count in range(lowest, lowest + 3):
        hint = ""
        if count == len(touch) < len(ours):
            hint = _("Models count across a gap too.")
        elif count == squarely < len(ours):
            hint = _("Corner to corner counts too.")
        options.append(Option(number(count), count == len(ours), f"{ruling.why} {hint}".strip(), shown))
    offered = range(lowest, lowest + 3)
    nearest = [min(offered, key=lambda count: abs(count - usual)) for usual in (3, 4, 5, 6, 7)]
    guesses = (len(touch), squarely, *range(enemy.files, enemy.files + 3), *nearest * 2, *offered)
    wins = [each == len(ours) if each in offered else 1 / 3 for each in guesses]
    text = _("How many of the green unit's models are in base contact with the enemy?")
    return Draft(lambda: Question("contact", text, asked, tuple(options), frame_round(asked, 12)), wins)
