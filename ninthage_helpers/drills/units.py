"""Questions on one unit: its full ranks, where its character stands, its footprint and its centre."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

import shapely

from ..i18n import N_, _, listed
from ..rules import Base, Character, Point, Rect, Unit
from ..scenes import Note, Piece, Scene
from ..words.units import about_character
from .question import CLEAR, Draft, DrillQuestion, Option, by_order, frame_round, ragged_unit

FULL_RANKS_OF = {
    5: (N_("How many full ranks do these spearmen have?"), N_("Spearmen need 5 models to a full rank.")),
    3: (N_("How many full ranks do these trolls have?"), N_("Trolls need 3 models to a full rank.")),
}


def how_many_full(rng: Random, edition: int) -> Iterator[DrillQuestion]:
    """Yield questions whose options are always none of the ranks, all but the last, and all of them."""
    while True:
        least = rng.choice([5, 5, 3])
        unit = _unit(rng, least, rng.choice(["none", "all but the last", "all"]))
        text, why = _(FULL_RANKS_OF[least][0]), [_(FULL_RANKS_OF[least][1])]
        counts = [unit.files] * (unit.ranks - 1) + [unit.last_rank]
        why.append(_("These stand in ranks of {counts}.", counts=listed([*map(str, counts)])))
        if unit.characters:
            why.append(_("A character beside the block does not fill a rank."))
        asked = Scene((Piece(unit),), edition=edition)
        shown, offered = asked.with_piece(0, show=("ranks",)), (0, unit.ranks - 1, unit.ranks)
        options = tuple(Option(str(n), n == unit.full_ranks(), " ".join(why), shown) for n in offered)
        yield DrillQuestion("ranks", text, asked, options, frame_round(asked, 40))


def _unit(rng: Random, least: int, full: str) -> Unit:
    """Make a unit of spearmen or trolls with so many full ranks, and no deeper than any edition allows."""
    files = least - 1 if full == "none" else rng.randint(least, least + 2)
    last_rank = rng.randint(least, files) if full == "all" else rng.randint(1, least - 1)
    base, hero = ("20x20", "25x25") if least == 5 else ("40x40", "25x50")
    characters = [Character(hero, side=rng.choice(["left", "right"]))] if rng.random() < 0.4 else []
    return Unit(rng.randint(2, least - 1), files, last_rank, base, characters, height=1 if least == 5 else 3)


# The characters for each troops' base. Half of the pairs match, and no base of either kind tells which.
PAIRS = {
    "20x20": ("40x40", "40x60", "60x100", "25x50", "50x50", "50x100"),
    "25x25": ("25x25", "25x50", "50x50", "50x75", "50x100", "20x20", "40x40", "40x60", "60x100"),
    "25x50": ("50x50", "50x100", "25x25", "50x75", "60x100"),
    "50x50": ("50x100", "50x75"),
}
BLOCKS = {"20x20": ((3, 4), (5, 6)), "25x25": ((3, 4), (5, 6)), "25x50": ((2,), (4, 5, 6)), "50x50": ((2,), (2, 3))}


def inside_or_beside(rng: Random, edition: int) -> Iterator[DrillQuestion]:
    pairs = [(troops, hero) for troops, heroes in PAIRS.items() for hero in heroes]
    while True:
        for troops, hero in rng.sample(pairs, len(pairs)):
            ranks, files = map(rng.choice, BLOCKS[troops])
            yield _character_question(Unit(ranks, files, base=troops), Base.parse(hero), edition)


def _character_question(alone: Unit, hero: Base, edition: int) -> DrillQuestion:
    troops, middle = alone.base, alone.centre.x
    joined = Unit(alone.ranks, alone.files, base=troops, characters=[Character(hero)])
    waiting = Unit(base=hero, characters=[Character(hero)], centre=(middle, 20 + hero.depth / 2), name=str(hero))
    place = joined.formation.places[0]
    reason = about_character(place, joined)
    if place.is_beside:
        hint = _("Larger or smaller, a base matches only if it is a whole block of the troops' bases.")
    elif hero != troops:
        hint = _("A base need not equal the troops' to match: a whole block of theirs will do.")
    else:
        hint = ""
    shown = Scene((Piece(joined),), edition=edition)
    options = tuple(
        Option(text, is_right, reason if is_right else f"{reason} {hint}".strip(), shown)
        for text, is_right in ((_("Inside the block"), not place.is_beside), (_("Beside the block"), place.is_beside))
    )
    text = _("The troops are on {troops} bases. Where does a character on a {base} base go?", troops=troops, base=hero)
    asked = Scene((Piece(alone), Piece(waiting, colour="green")), edition=edition)
    return DrillQuestion("units", text, asked, options, Rect.about(middle, 10, 280, 240), is_in_its_words=True)


APART = 12  # mm between points to choose from

Candidate = tuple[Point, str]  # a point on the table, and what is said if it is chosen. The right one is listed first.


def off_the_footprint(rng: Random, edition: int) -> Draft | None:
    unit = ragged_unit(rng)
    ground, box = unit.formation.footprint, shapely.box(*unit.formation.box)
    gap = box.difference(ground).buffer(-CLEAR), _("No base is under it, though the rectangle takes it in.")
    on_a_base = ground.buffer(-CLEAR), _("There is a base under that point, so it is on the footprint.")
    rim = box.buffer(CLEAR + 9).difference(box.buffer(CLEAR + 1))
    beyond = rim, _("That point is beyond the outermost bases, and so outside the rectangle.")
    regions = [gap, beyond, on_a_base if rng.random() < 0.15 else beyond]
    choices = []
    for region, said in regions:
        tries = 1 if region is gap[0] else rng.choice([1, 10])  # a wrong point may stand close by the empty part
        spots = [_somewhere_in(rng, region) for _try in range(tries)]
        choices.append((unit.own_frame.to_table(min(spots, key=lambda at: _to_nook(unit, at))), said))
    text = _("Which point is inside the unit's rectangle, but off its footprint?")
    draft = _draft(rng, "footprint", text, Piece(unit), ("footprint", "rectangle"), choices, edition)
    if draft is None:
        return None
    right, *wrong = (unit.footprint.distance(shapely.Point(at)) for at, _said in choices)
    to_nook = [_to_nook(unit, unit.own_frame.to_own(at)) for at, _said in choices]
    off_the_bases = [far for far, to_bases in zip(to_nook[1:], wrong, strict=True) if to_bases > 0]
    nooks = [*by_order(to_nook[0], to_nook[1:]), to_nook[0] < min(off_the_bases)]
    return draft._replace(wins=[*draft.wins, *by_order(right, wrong), *nooks * 2])


def which_centre(rng: Random, edition: int) -> Draft | None:
    unit = ragged_unit(rng)
    block, middle = unit.formation.cell(unit.ranks, unit.files), unit.formation.box.middle
    mass = unit.formation.footprint.centroid
    if math.dist((mass.x, mass.y), middle) < 7:  # taking it for the centre would be no mistake
        return None
    mistakes = [
        ((mass.x, mass.y), _("That is the centre of mass, where the bases would balance.")),
        ((block.right / 2, block.rear / 2), _("That leaves the character out.")),
        ((block.right / 2, block.front / 2), _("That leaves out the last rank, and any character beside the block.")),
    ]
    # These are as likely as the centre to lie on a line between bases.
    decoys = [((middle.x + 10 * rng.randint(-3, 3), middle.y + 10 * rng.randint(-3, 3)), "") for _n in range(3)]
    onward = (APART + 1) / math.dist((mass.x, mass.y), middle)
    decoys.append(((middle.x + (mass.x - middle.x) * onward, middle.y + (mass.y - middle.y) * onward), ""))
    wrong = rng.sample(mistakes + decoys, 2)
    if rng.random() < 0.4:  # two wrong points together, so that the centre may be the one apart
        (x, y), _said = wrong[0]
        wrong[1] = (x + rng.choice([-10, 10]), y + rng.choice([-10, 10])), ""
    if not all(shapely.box(*unit.formation.box).buffer(-4).contains(shapely.Point(at)) for at, _said in wrong):
        return None
    rule = _("The centre is where the rectangle's diagonals cross.")
    choices = [(unit.centre, rule), *((unit.own_frame.to_table(at), f"{said} {rule}".strip()) for at, said in wrong)]
    unmarked = Piece(unit, marks_front=False)  # the arrowhead is in line with the centre
    text = _("Which point is the centre of the unit?")
    return _draft(rng, "centre", text, unmarked, ("rectangle", "diagonals"), choices, edition)


def _draft(
    rng: Random, topic: str, text: str, piece: Piece, show: tuple[str, ...], choices: Sequence[Candidate], edition: int
) -> Draft | None:
    points = [at for at, _said in choices]
    if any(math.dist(one, other) < APART for one, other in combinations(points, 2)):
        return None
    numbered = [*enumerate(rng.sample(choices, len(choices)), 1)]
    asked = Scene((piece,), tuple(Note(str(n), at) for n, (at, _said) in numbered), edition)
    shown = asked.with_piece(0, show=show)
    options = tuple(Option(_("Point {n}", n=n), at == points[0], said, shown) for n, (at, said) in numbered)
    room = 22 if topic == "centre" else 4  # the middle of the picture would give the centre away
    x, y = rng.uniform(-2 * room, 2 * room), rng.uniform(-room, room)
    question = DrillQuestion(topic, text, asked, options, Rect(x - 134, y - 101, x + 134, y + 101))
    return Draft(lambda: question, _by_place(piece.unit, points, Point(x, y)))


def _by_place(unit: Unit, points: Sequence[Point], picture_middle: Point) -> list[bool]:
    """Score the shortcuts that go by where a point lies: among the others, in the picture, and in the unit."""
    middle = Point(sum(at.x for at in points) / len(points), sum(at.y for at in points) / len(points))
    block = unit.formation.cell(unit.ranks, unit.files)
    landmarks = [middle, picture_middle, unit.footprint.centroid.coords[0]]
    landmarks.append(unit.own_frame.to_table((block.right / 2, block.rear / 2)))
    measures = []
    for at in points:
        off_the_middle = abs(at.x - picture_middle.x), abs(at.y - picture_middle.y)
        distances = (math.dist(at, landmark) for landmark in landmarks)
        measures.append([*at, *unit.own_frame.to_own(at), *off_the_middle, *distances])
    return [won for right, *wrong in zip(*measures, strict=True) for won in by_order(right, wrong)]


def _somewhere_in(rng: Random, region: shapely.geometry.base.BaseGeometry) -> Point:
    left, bottom, right, top = region.bounds
    while True:
        at = Point(rng.uniform(left, right), rng.uniform(bottom, top))
        if shapely.contains_xy(region, *at):
            return at


def _to_nook(unit: Unit, own: Point) -> float:
    """Return how far a point of the unit's own frame is from the nearest inner corner of its footprint."""
    left, rear, right, front = unit.formation.box
    corners = shapely.get_coordinates(unit.formation.footprint).tolist()
    return min(math.dist(own, (x, y)) for x, y in corners if left < x < right and rear < y < front)
