"""Questions that a ruling answers: on a move, a line of sight, base contact, cover and a charge."""

from dataclasses import replace
from functools import partial
from random import Random

import shapely

from ..i18n import N_, _, number
from ..rules import FLANKS, INCH, USUAL_HEIGHTS, Arc, Character, Point, Rect, Unit, clockwise, rules_of
from ..rulings import Charge, Cover, Limit, Move, Need, PairRuling, Ruling, Side, Sight, Table, Terrain, Thing, solid
from ..rulings.table import contact, move, sight
from ..scenes import Scene, scene_of
from ..words import TERRAIN_NAMES, height_name
from ..words.move import about_gaps
from .question import Draft, DrillQuestion, Option, frame_round, rock, without_its_answer


def _scene_of(ruling: Ruling) -> Scene:
    """Make the scene of a ruling, in which each piece of terrain is labelled with its kind."""
    scene = scene_of(ruling)
    terrain = (replace(each, name=_(TERRAIN_NAMES[each.terrain.kind][0])) for each in scene.terrain)
    return replace(scene, terrain=tuple(terrain))


def _turns_on_a_shift(ruling: PairRuling, mm: float) -> bool:
    """Tell whether a small shift of the enemy changes the verdict, which then could not be judged by eye."""
    (unit, enemy), (x, y) = ruling.units, ruling.other.centre
    tables = (ruling.table.placed(enemy, (x + shift, y)) for shift in (-mm, mm))
    return any(type(ruling)(table, unit, table.units[1]).verdict != ruling.verdict for table in tables)


def is_it_legal(rng: Random, edition: int) -> Draft | None:
    faults = [(), (Limit.FARTHEST,), (Limit.AT_THE_END,), (Limit.ON_THE_WAY,), None]
    (wanted,) = rng.choices(faults, (16, 4, 1, 2, 1))
    unit = Unit(rng.randint(3, 8), rng.randint(3, 6), centre=(0, 0))
    march = move(unit, 1, edition=edition, kind="march")
    free = march.forward(rng.randint(2, 4)).wheel(rng.choice([-1, 1]) * rng.randint(30, 80))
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
            continue  # This test is far quicker than the whole ruling.
        ruling = replace(move(unit, max(rate, 1), [near], edition, kind="march"), steps=free.steps)
        way, end = ruling.gap_on_the_way, ruling.gap_at_the_end
        assert way and end
        is_plain = min(abs(way.inches - 0.5), abs(end.inches - 1)) >= 0.05
        if is_plain and 0.1 < way.inches < 1 and (wanted is None or ruling.broken == wanted):
            break
    else:
        return None
    shown = _scene_of(ruling)
    asked = without_its_answer(shown)
    hint = _("The front corner is not the only limit.") if Limit.COST not in ruling.broken else ""
    passing = _("On the way it may come nearer than 1″.")
    options = (
        Option(_("Legal"), bool(ruling), ruling.why if ruling else f"{ruling.why} {hint}".strip(), shown),
        Option(_("Not legal"), not bool(ruling), f"{ruling.why} {passing}" if ruling else ruling.why, shown),
    )
    text = " ".join([_facts(ruling), about_gaps(way, end, edition), _("Is this move legal?")])
    same_gaps = round(way.inches, 2) == round(end.inches, 2)
    guesses = [unit.ranks > unit.files, abs(free.steps[1].amount) > 55, ruling.rate > 7, same_gaps, same_gaps]
    by_cost_alone = bool(ruling) or Limit.COST in ruling.broken
    wins = [bool(ruling), by_cost_alone, by_cost_alone, *(guess != bool(ruling) for guess in guesses)]
    return Draft(lambda: DrillQuestion("moves", text, asked, options, frame_round(shown, 28)), wins)


MARCH_FACTS = N_(
    "It may march {rate}″. The move costs {cost}″, and a corner ends {farthest}″ from the nearest starting corner."
)
MOVE_FACTS = N_("It may move {rate}″. The move costs {cost}″, and the farthest model ends {farthest}″ from its start.")


def _facts(ruling: Move) -> str:
    said = MARCH_FACTS if rules_of(ruling.edition).corners_limit_a_move else MOVE_FACTS
    return _(said, rate=ruling.rate, cost=number(ruling.cost, 2), farthest=number(ruling.farthest, 2))


def _rock_beside(rng: Random, free: Move, wanted: tuple[Limit, ...] | None) -> Terrain:
    """Put a rock off one flank of the unit, as it stands at the end of its move or after its step forward."""
    unit, way = free.stages[-1 if wanted == (Limit.AT_THE_END,) else 1], rng.choice([-1, 1])
    box, gap = unit.formation.box, rng.uniform(0.1, 0.55) if wanted == (Limit.ON_THE_WAY,) else rng.uniform(0.4, 1)
    x = box.middle.x + way * (unit.width / 2 + 24 + gap * INCH)
    behind = 40 if rules_of(free.edition).only_front_edge_keeps_spacing else unit.depth + 30
    return rock(rng, unit.own_frame.to_table((x, rng.uniform(-behind, 0))), 24)


def can_it_see(rng: Random, edition: int) -> Draft | None:
    """Draft a question on sight.

    Something always lies between the two centres, so that heights and the picture both count.
    """
    ours, theirs = rng.choices(list(USUAL_HEIGHTS), (4, 3, 2, 1), k=2)
    unit = Unit(2, rng.randint(3, 5), centre=(0, 0), height=ours)
    enemy = Unit(2, rng.randint(2, 4), height=theirs).placed((rng.uniform(-90, 90), 190), 180 + rng.uniform(-30, 30))
    share = rng.uniform(0.42, 0.58)
    at = Point(share * enemy.centre.x + rng.uniform(-55, 55), share * enemy.centre.y)
    between: Thing
    if rng.random() < 0.25:
        between = rock(rng, at, rng.uniform(45, 60))
        text = _("Can the green unit see the purple enemy past the rock?")
    else:
        (height,) = rng.choices(list(USUAL_HEIGHTS), (1, 3, 3, 4))
        between = Unit(1, rng.randint(3, 7), base="25x25", centre=at, facing=rng.uniform(-15, 15), height=height)
        green, blue, purple = (height_name(each, edition) for each in (ours, height, theirs))
        said = N_("Heights: green is {green}, blue is {blue}, purple is {purple}. Can green see purple?")
        text = _(said, green=green, blue=blue, purple=purple)
    if not shapely.intersects(shapely.LineString([unit.centre, enemy.centre]), solid(between).core):
        return None
    ruling = sight(unit, enemy, [between], edition)
    # Heights alone would otherwise settle nearly every question.
    if ruling.overlap or ruling.causes[0].is_close or (not ruling.blockers and rng.random() < 0.8):
        return None
    left, _bottom, right, _top = shapely.bounds(solid(between).core)
    wins = [ruling.visible, isinstance(between, Terrain) == ruling.visible, (right - left < 120) == ruling.visible]
    has_a_giant = isinstance(between, Unit) and 5 in (ours, between.height, theirs)
    wins.append(has_a_giant != ruling.visible)
    return Draft(partial(_sight_question, ruling, text), wins)


def _sight_question(ruling: Sight, text: str) -> DrillQuestion | None:
    shown = _scene_of(ruling)
    if _turns_on_a_shift(ruling, 12):
        return None
    hint = _("Any point of the front edge may look, and at any part of the enemy.") if ruling.blockers else ""
    options = (
        Option(_("Yes"), ruling.visible, ruling.why, shown),
        Option(_("No"), not ruling.visible, f"{ruling.why} {hint}".strip() if ruling.visible else ruling.why, shown),
    )
    return DrillQuestion("sight", text, without_its_answer(shown), options, Rect(-150, -28, 150, 235))


def how_many_touch(rng: Random, edition: int) -> Draft | None:
    files = rng.randint(5, 7)
    heroes = [Character("25x25", side=rng.choice(["left", "right"]))] if rng.random() < 0.4 else []
    unit = Unit(rng.randint(2, 3), files, rng.sample(range(1, files + 1), rng.randint(2, files - 2)), characters=heroes)
    unit = unit.placed((0, 0), rng.choice([0, 90, 180, 270]))
    formed = Unit(2, rng.randint(2, 6), base=rng.choice(["20x20", "20x20", "25x25"]))
    side = Side(unit, rng.choice([Arc.REAR] * 5 + [Arc.FRONT]))
    slide = int(side.length) % 20 * rng.randint(0, 1) + 20 * rng.randint(-1, files - 2)
    enemy = side.touched_by(formed, slide, edition)
    ruling = contact(unit, enemy, edition)
    ours = {pair[0] for pair in ruling.pairs}
    touch = {pair[0] for pair in ruling.pairs - ruling.across_gaps}
    start, end = (side.offsets(enemy.centre)[0] + way * enemy.width / 2 for way in (-1, 1))
    bases = (unit.formation.stands[model] for model in ours)
    spans = ([side.offsets(unit.own_frame.to_table(at))[0] for at in base.corners] for base in bases)
    shared = [min(max(span), end) - max(min(span), start) for span in spans]
    squarely = sum(each > 1e-6 for each in shared)
    if len(ours) < 3 or any(1e-6 < each < 5 for each in shared):
        return None
    lowest = len(ours) - rng.randrange(3)
    shown = _scene_of(ruling)
    asked = without_its_answer(shown)
    hints = {squarely: _("Corner to corner counts too."), len(touch): _("Models count across a gap too.")}
    offered, options = range(lowest, lowest + 3), []
    for count in offered:
        why = f"{ruling.why} {hints[count]}" if count in hints and count < len(ours) else ruling.why
        options.append(Option(number(count), count == len(ours), why, shown))
    nearest = [min(offered, key=lambda count: abs(count - usual)) for usual in (3, 4, 5, 6, 7)]
    guesses = (len(touch), squarely, *range(enemy.files, enemy.files + 3), *nearest * 2, *offered)
    wins = [each == len(ours) if each in offered else 1 / 3 for each in guesses]
    text = _("How many of the green unit's models are in base contact with the enemy?")
    return Draft(lambda: DrillQuestion("contact", text, asked, tuple(options), frame_round(asked, 12)), wins)


COVER_TITLES = {"none": N_("No cover"), "soft": N_("Soft cover"), "hard": N_("Hard cover")}
PLAIN_SHARE = 0.08  # The eye can tell a share from a half when they differ by this much.
HAIR = 3  # mm of terrain, on which no answer may turn
TERRAIN_MIX = ("impassable", "impassable", "forest", "forest", "hill", "ruins", "field")


def what_cover(rng: Random, edition: int) -> Draft | None:
    """Draft a question in which one model shoots past two pieces of terrain."""
    unit, enemy = Unit(centre=(0, 0)), Unit(2, 6, centre=(rng.uniform(-25, 25), 200), facing=180)
    terrain = [_terrain(rng, enemy, y) for y in (rng.uniform(70, 90), rng.uniform(122, 135))]
    if terrain[0].outline.dwithin(terrain[1].outline, HAIR):
        return None
    ruling = Table(unit, enemy, terrain, edition=edition).cover(unit, enemy)
    middle = shapely.LineString([unit.centre, enemy.centre])
    on_the_line = [each.effects.cover for each in terrain if middle.intersects(each.outline)]
    if (not on_the_line and rng.random() < 0.5) or not ruling.models:
        return None
    by_the_middle = "hard" if "hard" in on_the_line else "soft" if on_the_line else "none"
    largest = max(terrain, key=lambda each: each.outline.area)
    guesses = [*COVER_TITLES] * 3 + [by_the_middle] * 5 + [each.effects.cover for each in (largest, *terrain)]
    return Draft(partial(_cover_question, ruling), [guess == ruling.models[1, 1] for guess in guesses])


def _turns_on_a_hair(ruling: Cover) -> bool:
    for by in (-2 * HAIR, 2 * HAIR):
        resized = [each.resized(each.size.x + by, each.size.y + by) for each in ruling.table.terrain]
        if Table(*ruling.units, resized, edition=ruling.edition).cover(*ruling.units).models != ruling.models:
            return True
    return False


def _cover_question(ruling: Cover) -> DrillQuestion | None:
    """Make the question, unless it turns on what its picture cannot show."""
    if any(cause.limit and abs(cause.number - cause.limit) < PLAIN_SHARE for cause in ruling.causes):
        return None
    if ruling.worst and not ruling.worst.tested.length and _turns_on_a_hair(ruling):  # It goes by lines alone.
        return None
    if _turns_on_a_shift(ruling, 8):
        return None
    shown, right = _scene_of(ruling), ruling.models[1, 1]
    options = tuple(Option(_(title), each == right, ruling.why, shown) for each, title in COVER_TITLES.items())
    text = _("What cover has the purple enemy against the green model's shot?")
    return DrillQuestion("cover", text, without_its_answer(shown), options, Rect(-150, -20, 150, 245))


def _terrain(rng: Random, enemy: Unit, y: float) -> Terrain:
    kind, share = rng.choice(TERRAIN_MIX), y / enemy.centre.y
    at = Point(share * (enemy.centre.x + rng.uniform(-55, 55)), y)
    radius = rng.uniform(18, 44) * (share + 0.25)
    if kind in ("ruins", "field") and share > 0.5 and rng.random() < 0.5:  # Sometimes the enemy stands in it.
        at, radius = Point(enemy.centre.x + rng.uniform(-50, 50), 185), 55
    return Terrain(rock(rng, at, radius).points, kind=kind)


FRONT, FLANK, NO_CHARGE = range(3)  # These are the options of a question on a charge, in order.


def can_it_charge(rng: Random, edition: int) -> Draft | None:
    """Draft a question in which the enemy stands near an arc line, and near the limit of the charge's range."""
    unit, bearing = Unit(2, 5, base="25x25", centre=(0, 0)), rng.choice([-1, 1]) * rng.uniform(10, 78)
    (cos, sin), far = clockwise(bearing), rng.uniform(330, 450)
    facing = bearing + 180 + rng.choice([-1, 1]) * rng.uniform(25, 65)
    enemy = Unit(rng.randint(2, 5), rng.randint(3, 7), centre=Point(far * sin, far * cos), facing=facing)
    ruling = Table(unit, enemy, edition=edition).charge(unit, enemy, speed=0)
    speed = ruling.needs - max(ruling.rolls) + rng.choice([-1, -1, 0, 0, 1, 1, 2])
    if not 2 <= speed <= 9 or not 0.1 < ruling.distance % 1 < 0.9:
        return None
    ruling = replace(ruling, speed=speed)
    if ruling.chance and ruling.table.relation(unit, enemy).in_view:
        right = FRONT if ruling.relation.located == (Arc.FRONT,) else FLANK
    else:
        right = NO_CHARGE
    by_centre = FRONT if enemy.arcs_at(unit.centre) == (Arc.FRONT,) else FLANK
    is_aside = abs(bearing) > 45
    guesses = [FRONT, FLANK, NO_CHARGE, NO_CHARGE if speed < 4 else FRONT]
    guesses += [NO_CHARGE if is_aside else FRONT] * 2  # A shortcut that is listed twice weighs double.
    guesses += [NO_CHARGE if is_aside else by_centre, FLANK if enemy.depth > enemy.width else FRONT]
    return Draft(partial(_charge_question, ruling), [each == right for each in guesses])


def _charge_question(ruling: Charge) -> DrillQuestion | None:
    """Make the question, unless it cannot be judged by eye, as a lack of room cannot."""
    if not _is_plain(ruling.unit, ruling.other, ruling.edition) or ruling.broken == (Need.ROOM,):
        return None
    right = NO_CHARGE
    if ruling.possible:
        right = FLANK if ruling.side in FLANKS else FRONT
    shown, titles = _scene_of(ruling), (_("Yes, into the front"), _("Yes, into a flank"), _("No"))
    options = tuple(Option(title, n == right, ruling.why, shown) for n, title in enumerate(titles))
    facts = {"speed": ruling.speed, "distance": number(ruling.distance, 1)}
    text = _("The green unit has speed {speed}, and the enemy is {distance}″ away. Can it declare a charge?", **facts)
    return DrillQuestion("charges", text, without_its_answer(shown), options, frame_round(shown, 25))


def _is_plain(unit: Unit, enemy: Unit, edition: int) -> bool:
    """Tell whether the arcs can be judged by eye: turning either unit a little changes nothing."""
    found = set()
    for by in (-7, 7):
        ours, theirs = (each.placed(facing=each.facing + by) for each in (unit, enemy))
        table = Table(ours, theirs, edition=edition)
        found.add((table.relation(ours, theirs).in_view, table.relation(theirs, ours).located))
    return len(found) == 1
