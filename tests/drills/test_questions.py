"""Each answer is worked out again here, from the geometry on show and without the code that marked it."""

import math
import re
from collections import Counter
from itertools import combinations, islice, pairwise, product

import numpy as np
import pytest
import shapely
from shapely.affinity import rotate, translate

from ninthage_helpers.drills.drill import TOPICS, questions

PHASES = {1: ["movement", "magic", "shooting", "close combat"], 2: ["charge", "movement", "magic", "shooting", "melee"]}
PHASES[3] = ["charge", "movement", "magic", "shooting", "rally", "melee"]


def arc_by_angle(unit, point):
    """The arc, by the bearing from each corner, and how far the point is from the nearest line."""
    x, y = rotate(shapely.Point(point), unit.facing, origin=tuple(unit.centre)).coords[0]
    across, along = x - unit.centre.x, y - unit.centre.y
    bearing = math.degrees(math.atan2(abs(across) - unit.width / 2, abs(along) - unit.depth / 2))
    away = math.hypot(abs(across) - unit.width / 2, abs(along) - unit.depth / 2)
    ends, flanks = "Front" if along > 0 else "Rear", "Right flank" if across > 0 else "Left flank"
    return f"{ends if bearing < 45 else flanks} arc", away * abs(math.sin(math.radians(bearing - 45)))


def ranks(question, _edition):
    unit = question.panel.pieces[0].unit
    assert unit.ranks <= unit.files  # The 3rd edition allows no deeper unit without a full rank.
    half, least = unit.base.width / 2, 3 if "trolls" in question.text else 5
    cells = product(range(unit.ranks), range(unit.files))
    middles = {cell: unit.own_frame.to_table(((2 * cell[1] + 1) * half, -(2 * cell[0] + 1) * half)) for cell in cells}
    models = Counter(rank for (rank, _file), at in middles.items() if unit.footprint.contains(shapely.Point(at)))
    return str(sum(count >= least for count in models.values()))


def units(question, _edition):
    w, d, hero_w, hero_d = map(int, re.findall(r"\d+", question.text))
    return "Beside the block" if hero_w % w or hero_d % d else "Inside the block"


def footprint(question, _edition):
    unit, found = question.panel.pieces[0].unit, []
    for note in question.panel.notes:
        at = shapely.Point(note.at)
        assert min(unit.footprint.exterior.distance(at), unit.rectangle.exterior.distance(at)) >= 5
        if at.within(unit.rectangle) and not at.within(unit.footprint):
            found.append(f"Point {note.text}")
    return " and ".join(found)


def centre(question, _edition):
    notes, middle = question.panel.notes, question.panel.pieces[0].unit.rectangle.centroid.coords[0]
    assert all(math.dist(one.at, other.at) >= 10 for one, other in combinations(notes, 2))
    (right,) = [note for note in notes if math.dist(note.at, middle) < 1e-6]
    return f"Point {right.text}"


def arcs(question, _edition):
    arc, margin = arc_by_angle(question.panel.pieces[0].unit, question.panel.marker)
    assert margin >= 5
    return arc


def turns(question, edition):
    order = [
        f"game turn {n}, {p} player, {f} phase"
        for n in range(1, 7)
        for p in ("first", "second")
        for f in PHASES[edition]
    ]
    now = re.match(r"Now: (.*?)\.", question.text)[1]
    return [*order, "the game ends"][order.index(now) + 1].capitalize()


def located(question, _edition):
    unit, enemy = (piece.unit for piece in question.panel.pieces)
    edge = shapely.LineString(enemy.corners[:2])
    along = [arc_by_angle(unit, edge.interpolate(n / 40, normalized=True).coords[0]) for n in range(41)]
    arc, margin = along[20]
    assert (
        margin >= 5
        and sum(each == arc for each, _margin in along) >= 24
        and not enemy.rectangle.intersects(unit.rectangle)
    )
    return arc


def moves(question, edition):
    """The unit starts at (0, 0) facing up, goes forward and wheels once. It is carried along in small steps."""
    unit, rock = question.panel.pieces[0].unit, question.panel.terrain[0].terrain.outline
    terms = dict(question.panel.questions[0].terms)
    (_forward, ahead), (_wheel, angle) = terms["steps"]
    width, depth = 20 * unit.files, 20 * unit.ranks
    corner = math.copysign(width / 2, angle), depth / 2 + 25.4 * ahead

    def carried(shape, forward=1, wheel=1):
        return rotate(translate(shape, 0, 25.4 * ahead * forward), -angle * wheel, origin=corner)

    block = shapely.box(-width / 2, -depth / 2, width / 2, depth / 2)
    kept = block if edition < 3 else shapely.LineString([(-width / 2, depth / 2), (width / 2, depth / 2)])
    on_the_way = [carried(kept, n / 40, 0) for n in range(40)] + [carried(kept, 1, n / 80) for n in range(81)]
    gaps = shapely.distance(on_the_way, rock) / 25.4
    models = map(shapely.Point, block.buffer(-10, join_style="mitre").exterior.coords)
    turn = math.radians(abs(angle))
    cost = ahead + width / 25.4 * [turn, 2 * math.sin(turn / 2), math.sin(turn)][edition - 1]
    journeys = [at.distance(carried(at)) for at in models]
    if edition == 3:
        corners = shapely.MultiPoint(block.exterior.coords)
        journeys = [corners.distance(at) for at in carried(corners).geoms]
    found = terms["rate"], cost, max(journeys) / 25.4, gaps.min(), carried(block).distance(rock) / 25.4
    assert [*map(float, re.findall(r"([\d.]+)″", question.text))] == pytest.approx(found, abs=0.011)
    rate, cost, farthest, way, end = found
    assert min(abs(cost - rate), abs(farthest - rate), abs(way - 0.5), abs(end - 1)) > 0.04
    return "Legal" if max(cost, farthest) <= rate and way >= 0.5 and end > 1 else "Not legal"


def sight(question, edition):
    unit, enemy, *between = (piece.unit for piece in question.panel.pieces)
    if between:
        steps = {1: 0, 2: 1, 3: min(edition, 2), 5: 3}
        green, blue, purple = (steps[each.height] for each in (unit, *between, enemy))
        if blue + (edition > 1) <= max(green, purple):
            return "Yes"
    blocker = between[0].footprint if between else question.panel.terrain[0].terrain.outline
    rays = [shapely.LineString([start, end]) for start in unit.corners[:2] for end in enemy.corners]
    return "No" if all(blocker.intersects(ray) for ray in rays) else "Yes"


def contact(question, _edition):
    """The enemy stands square to the front or the rear: count the outermost model of each column that it spans."""
    unit, enemy = (piece.unit for piece in question.panel.pieces)
    xs = [unit.own_frame.to_own(corner).x for corner in enemy.corners]
    columns = {(box.left, box.right) for box in unit.formation.stands.values()}
    return str(sum(left <= max(xs) + 1e-6 and right >= min(xs) - 1e-6 for left, right in columns))


def cover(question, edition):
    """From either front corner, by rays to a grid on the footprint, to points along the front, or to three of those."""
    enemy = question.panel.pieces[1].unit
    left, near, right, far = enemy.footprint.bounds
    xs, ys = np.linspace(left, right, 3 if edition == 3 else 61), np.linspace(near, far, 9) if edition == 1 else [near]
    ends, found = np.array([*product(xs, ys)]), []
    for x in np.linspace(-10, 10, 9):
        rays, hidden = (
            shapely.linestrings([[(x, 10), end] for end in ends]),
            {"hard": False, "soft": False, "wall": False},
        )
        for terrain in (each.terrain for each in question.panel.terrain):
            inside = shapely.intersects_xy(terrain.outline, *ends.T)
            is_in = terrain.outline.intersects(enemy.footprint) if edition == 3 else inside.mean() > 0.5
            if terrain.kind not in ("field", "ruins") or is_in:
                degree = "soft" if terrain.kind in ("forest", "field") else "hard"
                hidden[degree] |= shapely.intersects(terrain.outline, rays)
                hidden["wall"] |= shapely.intersects(terrain.outline, rays) & (terrain.kind in ("hill", "impassable"))
        if edition < 3 or not np.all(hidden["wall"]):
            found.append(int(np.mean(hidden["hard"]) > 0.5) + int(np.mean(hidden["hard"] | hidden["soft"]) > 0.5))
    return ["No cover", "Soft cover", "Hard cover"][min(found, default=2)]


def charges(question, edition):
    unit, enemy = (piece.unit for piece in question.panel.pieces)
    speed, said = map(float, re.findall(r"\d[\d.]*", question.text))
    distance = unit.rectangle.distance(enemy.rectangle) / 25.4
    assert said == pytest.approx(distance, abs=0.051)
    is_seen = "Front arc" in [arc_by_angle(unit, corner)[0] for corner in enemy.corners]
    if not is_seen or speed + (10 if edition == 3 else 12) < distance:
        return "No"
    return "Yes, into the front" if arc_by_angle(enemy, unit.midpoint)[0] == "Front arc" else "Yes, into a flank"


def editions(question, _edition):
    text, numbers = question.text, [*map(float, re.findall(r"\d[\d.]*(?=[″°])", question.text))]
    if "wheels" in text:
        width, turn, cost = numbers[0], math.radians(numbers[1]), numbers[2]
        holds = [abs(width * each - cost) < 0.02 for each in (turn, 2 * math.sin(turn / 2), math.sin(turn))]
    elif "Next:" in text:
        holds = [f"{phase} phase.”" in text for phase in ("close combat", "melee", "rally")]
    elif "Green is" in text:
        green, blue, purple = map(
            ["swarms", "infantry", "cavalry", "trolls", "chariots"].index, re.findall(r"is (\w+)", text)
        )
        scales = [(0, 0, 1, 1, 1), (0, 0, 1, 2, 2), (0, 1, 2, 3, 4)]
        hidden = [scale[blue] + (n > 0) > max(scale[green], scale[purple]) for n, scale in enumerate(scales)]
        holds = [each == ("does not see" in text) for each in hidden]
    elif "advance" in text:
        holds = [(("back" in text) == (n < 2)) == ("is legal" in text) for n in range(3)]
    elif "last rank" in text:
        unit, enemy, blue = (piece.unit for piece in question.panel.pieces)
        rays = [shapely.LineString(ends) for ends in product(unit.corners[:2], enemy.corners)]
        holds = [shapely.intersects(ground, rays).all() for ground in (blue.footprint, blue.footprint, blue.rectangle)]
    else:
        unit, enemy = (piece.unit for piece in question.panel.pieces)
        holds = [arc_by_angle(unit, enemy.midpoint)[1] < 1e-6, False, False]
    return " and ".join(name for name, each in zip(("1st", "2nd", "3rd"), holds, strict=True) if each)


@pytest.mark.parametrize("topic", TOPICS)
def test_100_questions_each_have_one_plain_answer(topic):
    places = set()
    for seed in range(20):
        for question in islice(questions(topic, seed, edition := 1 + seed % 3), 5):
            texts = [option.text for option in question.options]
            assert 2 <= len(texts) == len(set(texts)) <= 4
            assert [option.text for option in question.options if option.is_right] == [
                globals()[topic](question, edition)
            ]
            assert all(option.why and option.panel != question.panel for option in question.options)
            places.add(question.options.index(question.answer))
    assert len(places) > 1


def test_the_picture_decides_some_questions_on_heights_and_the_heights_others():
    asked = [each for each in islice(questions("sight", 1, 1), 60) if not each.panel.terrain]
    kinds = Counter((bool(ruling.blockers), ruling.visible) for q in asked for ruling in q.panel.rulings.values())
    assert min(kinds[kind] for kind in [(True, True), (True, False), (False, True)]) >= len(asked) / 8, kinds


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_game_ends_within_any_dozen_and_no_question_comes_twice_running(seed):
    assert "The game ends" in [question.answer.text for question in islice(questions("turns", seed, 1), 12)]
    for topic in ("turns", "units"):
        assert all(one.text != other.text for one, other in pairwise(islice(questions(topic, seed, 1), 300)))


def test_a_seed_gives_the_same_questions_and_another_seed_others():
    first, again, other = (list(islice(questions("arcs", seed, 1), 5)) for seed in (7, 7, 8))
    assert first == again != other
