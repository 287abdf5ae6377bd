"""Questions that ask for one of three numbered points: off the footprint, or at the centre."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

import shapely

from ...drawing.shapes import Rect
from ...figures.marks import Note
from ...figures.scene import Piece, Scene
from ...i18n import _
from ...rules.geometry import Point
from ...rules.units import Unit
from .question import CLEAR, Draft, Option, Question, by_order, ragged_unit

APART = 12  # mm between points to choose from

Candidate = tuple[Point, str]  # a point on the table, and what is said if it is chosen. The right one is listed first.


def off_the_footprint(rng: Random, edition: int) -> Draft | None:
    unit = ragged_unit(rng)
    ground, box = unit.formation.footprint, shapely.box(*unit.formation.box)
    gap = box.difference(ground).buffer(-CLEAR), _("No base is under it, though the rectangle takes it in.")
    on_a_base = ground.buffer(-CLEAR), _("There is a base under that point, so it is on the footprint.")
    beyond = (
        box.buffer(CLEAR + 9).difference(box.buffer(CLEAR + 1)),
        _("That point is beyond the outermost bases, and so outside the rectangle."),
    )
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
    decoys = [  # as likely as the centre to lie on a line between bases
        ((middle.x + 10 * rng.randint(-3, 3), middle.y + 10 * rng.randint(-3, 3)), "") for _n in range(3)
    ]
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
    unmarked = Piece(unit, marks_front=False)  # the triangle is in line with the centre
    text = _("Which point is the centre of the unit?")
    return _draft(rng, "centre", text, unmarked, ("rectangle", "diagonals"), choices, edition)


def _draft(
    rng: Random, topic: str, text: str, piece: Piece, show: tuple[str, ...], choices: Sequence[Candidate], edition: int
) -> Draft | None:
    points = [at for at, _said in choices]
    if any(math.dist(one, other) < APART for one, other in combinations(points, 2)):
        return None
    shuffled = rng.sample(choices, len(choices))
    asked = Scene((piece,), tuple(Note(str(n), at) for n, (at, _said) in enumerate(shuffled, 1)), edition)
    shown = replace(asked, pieces=(replace(piece, show=show),))
    options = tuple(
        Option(_("Point {n}", n=n), at == points[0], said, shown) for n, (at, said) in enumerate(shuffled, 1)
    )
    room = 22 if topic == "centre" else 4  # the middle of the picture would give the centre away
    x, y = rng.uniform(-2 * room, 2 * room), rng.uniform(-room, room)
    question = Question(topic, text, asked, options, Rect(x - 140, y - 105, x + 140, y + 105))
    return Draft(lambda: question, _by_place(piece.unit, points, Point(x, y)))


def _by_place(unit: Unit, points: Sequence[Point], picture_middle: Point) -> list[bool]:
    """The shortcuts that go by where a point lies: among the others, in the picture, and in the unit."""
    middle = Point(sum(at.x for at in points) / len(points), sum(at.y for at in points) / len(points))
    block = unit.formation.cell(unit.ranks, unit.files)
    landmarks = [
        middle,
        picture_middle,
        unit.footprint.centroid.coords[0],
        unit.own_frame.to_table((block.right / 2, block.rear / 2)),
    ]
    measures = [
        [
            *at,
            *unit.own_frame.to_own(at),
            abs(at.x - picture_middle.x),
            abs(at.y - picture_middle.y),
            *(math.dist(at, landmark) for landmark in landmarks),
        ]
        for at in points
    ]
    return [won for right, *wrong in zip(*measures, strict=True) for won in by_order(right, wrong)]


def _somewhere_in(rng: Random, region: shapely.geometry.base.BaseGeometry) -> Point:
    left, bottom, right, top = region.bounds
    while True:
        at = Point(rng.uniform(left, right), rng.uniform(bottom, top))
        if shapely.contains_xy(region, *at):
            return at


def _to_nook(unit: Unit, own: Point) -> float:
    """How far a point of the unit's own frame is from the nearest inner corner of its footprint."""
    left, rear, right, front = unit.formation.box
    corners = shapely.get_coordinates(unit.formation.footprint).tolist()
    return min(math.dist(own, (x, y)) for x, y in corners if left < x < right and rear < y < front)
