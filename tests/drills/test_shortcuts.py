"""No drill can be passed without its rule.

A shortcut takes a question and scores each option. It picks the best, and guesses among equals.
"""

import math
import re
from itertools import islice

import pytest
import shapely
from shapely.affinity import rotate

from ninthage_helpers.drawing.live_page import FIELD, framing
from ninthage_helpers.drills.drill import TOPICS, questions
from tests.drills.test_questions import arc_by_angle

ASKED = 400


def unit(question, n=0):
    return question.panel.pieces[n].unit


def own(question, at):
    """From the centre of the first unit, as if it faced up."""
    centre = unit(question).centre
    x, y = rotate(shapely.Point(at), unit(question).facing, origin=tuple(centre)).coords[0]
    return x - centre.x, y - centre.y


def on_page(question, at):
    return framing(question.frame).to_page(at) - FIELD.middle


def says(answer):
    return lambda question: [option.text == answer(question) for option in question.options]


def has(words):
    return lambda question: [words in option.text for option in question.options]


def inside_if(rule):
    def answer(question):
        return "Inside the block" if rule(*map(int, re.findall(r"\d+", question.text))) else "Beside the block"

    return says(answer)


def least(measure):
    return lambda question: [-round(measure(question, note.at), 6) for note in question.panel.notes]


def block_middle(question):
    block = unit(question)
    return block.own_frame.to_table((10 * block.files, -10 * block.ranks))


def by_diagonals(question):
    x, y = own(question, question.panel.marker)
    x, y = x / unit(question).width, y / unit(question).depth
    return max((y, "Front arc"), (-y, "Rear arc"), (x, "Right flank arc"), (-x, "Left flank arc"))[1]


def by_corners_of_bases(question):
    x, y = own(question, question.panel.marker)
    empty = math.copysign(unit(question).width / 2, x), math.copysign(unit(question).depth / 2, y)
    corners = [own(question, corner) for corner in unit(question).footprint.exterior.coords]
    from_x, from_y = min(corners, key=lambda corner: math.dist(corner, empty))
    if (x - from_x) * math.copysign(1, x) > (y - from_y) * math.copysign(1, y):
        return "Right flank arc" if x > 0 else "Left flank arc"
    return "Front arc" if y > 0 else "Rear arc"


def by_the_page(question):
    x, y = question.panel.marker
    return max((y, "Front arc"), (-y, "Rear arc"), (x, "Right flank arc"), (-x, "Left flank arc"))[1]


def by_most_models(question):
    enemy = unit(question, 1)
    models = [(20 * file + 10, -20 * rank - 10) for rank in range(enemy.ranks) for file in range(enemy.files)]
    arcs = [arc_by_angle(unit(question), enemy.own_frame.to_table(model))[0] for model in models]
    return [arcs.count(option.text) for option in question.options]


def by_nearest_corner(question):
    corner = min(unit(question, 1).corners, key=lambda at: unit(question).footprint.distance(shapely.Point(at)))
    return arc_by_angle(unit(question), corner)[0]


def alike(*parts):
    """How many of the game turn (0), the player (1) and the phase (2) an option shares with the present step."""

    def scores(question):
        now = re.match(r"Now: (.*?)\.", question.text)[1].split(", ")
        steps = [[*option.text.lower().split(", "), "", ""] for option in question.options]
        return [sum(step[n] == now[n] for n in parts) for step in steps]

    return scores


def likest_to_the_rest(question):
    steps = [set(option.text.split(", ")) for option in question.options]
    return [sum(len(step & other) for other in steps) for step in steps]


def to_nook(question, at):
    corners = map(shapely.Point, unit(question).footprint.exterior.coords)
    inner = [corner for corner in corners if unit(question).rectangle.exterior.distance(corner) > 1]
    return min(corner.distance(shapely.Point(at)) for corner in inner)


def all_but_the_last(shortcut):
    return lambda question: [each > min(shortcut(question)) for each in shortcut(question)]


def legal_if(rule):
    return says(lambda q: "Legal" if rule(*map(float, re.findall(r"([\d.]+)″", q.text))) else "Not legal")


def is_between(question):
    things = [piece.unit.footprint for piece in question.panel.pieces[2:]] + [
        f.terrain.outline for f in question.panel.terrain
    ]
    return shapely.intersects(things, shapely.LineString([unit(question).centre, unit(question, 1).centre])).any()


def touching(question):
    ours = unit(question)
    bases = [ours.own_frame.shape_on_table(shapely.box(*box)) for box in ours.formation.stands.values()]
    return str(shapely.dwithin(bases, unit(question, 1).footprint, 1e-6).sum())


POINTS = {
    "rearmost": least(lambda q, at: own(q, at)[1]),
    "leftmost in the unit": least(lambda q, at: own(q, at)[0]),
    "highest": least(lambda q, at: -at.y),
    "leftmost": least(lambda q, at: at.x),
    "at half the picture's height": least(lambda q, at: abs(on_page(q, at)[1])),
    "at half the picture's width": least(lambda q, at: abs(on_page(q, at)[0])),
    "nearest the picture's middle": least(lambda q, at: math.hypot(*on_page(q, at))),
    "between the others": least(lambda q, at: sum(math.dist(at, note.at) for note in q.panel.notes)),
    "nearest the centre of mass": least(lambda q, at: unit(q).footprint.centroid.distance(shapely.Point(at))),
    "nearest the middle model": least(lambda q, at: math.dist(at, block_middle(q))),
    "not the one apart": all_but_the_last(least(lambda q, at: sum(math.dist(at, note.at) for note in q.panel.notes))),
    "nearest a base": least(lambda q, at: unit(q).footprint.distance(shapely.Point(at))),
}


def terrain(question):
    return [each.terrain for each in question.panel.terrain]


def is_between_centres(question, piece):
    return shapely.LineString([unit(question).centre, unit(question, 1).centre]).intersects(piece.outline)


def by_kind(pieces):
    kinds = {each.kind for each in pieces}
    return "Hard cover" if kinds - {"forest", "field"} else "Soft cover" if kinds else "No cover"


SHORTCUTS = {
    "ranks": {
        "every row is a full rank": says(lambda q: str(unit(q).ranks)),
        "a character means none": says(lambda q: "0" if unit(q).characters else str(unit(q).ranks - 1)),
        "trolls have all": says(lambda q: str(unit(q).ranks) if "trolls" in q.text else "0"),
    },
    "units": {
        "same size means inside": inside_if(lambda w, d, hero_w, hero_d: (w, d) == (hero_w, hero_d)),
        "same width means inside": inside_if(lambda w, d, hero_w, hero_d: w == hero_w),
        "no smaller means inside": inside_if(lambda w, d, hero_w, hero_d: w <= hero_w and d <= hero_d),
        "a square means inside": inside_if(lambda w, d, hero_w, hero_d: hero_w == hero_d),
        "inside among 20x20": inside_if(lambda w, d, hero_w, hero_d: w == 20),
        "the block is in the middle": lambda q: [abs(on_page(q, unit(q).centre)[0]) < 1, 0.5],
    },
    "footprint": {
        **POINTS,
        "the footprint is the whole rectangle": least(lambda q, at: unit(q).rectangle.contains(shapely.Point(at))),
        "nearest an inner corner": least(to_nook),
        "off the bases, and nearest an inner corner": least(
            lambda q, at: 1000 * unit(q).footprint.contains(shapely.Point(at)) + to_nook(q, at)
        ),
        "any point off the bases": least(lambda q, at: unit(q).footprint.contains(shapely.Point(at))),
    },
    "centre": POINTS,
    "arcs": {
        "a flank": has("flank"),
        "continue the diagonals": says(by_diagonals),
        "lines from the bases' corners": says(by_corners_of_bases),
        "up is the front, and left is my left": says(by_the_page),
        "the longer side": lambda q: [(unit(q).width < unit(q).depth) == flank for flank in has("flank")(q)],
    },
    "turns": {
        "same game turn": alike(0),
        "same player": alike(1),
        "players alternate phase by phase": lambda q: [b - a for a, b in zip(alike(1)(q), alike(2)(q), strict=True)],
        "changes least": alike(0, 1, 2),
        "likest to the other options": likest_to_the_rest,
        "a movement phase": has("movement"),
    },
    "moves": {
        "only the front corner counts": legal_if(lambda rate, cost, farthest, way, end: cost <= rate),
        "keep 1″ on the way too": legal_if(lambda rate, cost, farthest, way, end: way > 1),
        "the same gap twice is not legal": legal_if(lambda rate, cost, farthest, way, end: way != end),
        "a long move is legal": legal_if(lambda rate, cost, farthest, way, end: rate > 7),
        "a deep unit may not": says(lambda q: "Not legal" if unit(q).ranks > unit(q).files else "Legal"),
    },
    "sight": {
        "from centre to centre": says(lambda q: "No" if is_between(q) else "Yes"),
        "a rock hides, and a unit does not": says(lambda q: "No" if q.panel.terrain else "Yes"),
        "a gigantic unit hides": says(lambda q: "No" if "gigantic" in q.text else "Yes"),
        "what is off to one side is seen": says(lambda q: "Yes" if abs(unit(q, 1).centre.x) > 45 else "No"),
    },
    "contact": {
        "only bases that touch": says(touching),
        "as many as the enemy's files": says(lambda q: str(unit(q, 1).files)),
        **{f"nearest to {n}": lambda q, n=n: [-abs(int(each.text) - n) for each in q.options] for n in range(3, 9)},
        "one more": says(lambda q: str(unit(q, 1).files + 1)),
        "two more": says(lambda q: str(unit(q, 1).files + 2)),
    },
    "located": {
        "a flank": has("flank"),
        "the enemy's centre": says(lambda q: arc_by_angle(unit(q), unit(q, 1).centre)[0]),
        "its nearest corner": says(by_nearest_corner),
        "most of its models": by_most_models,
    },
    "cover": {
        "whatever is between the centres": says(
            lambda q: by_kind([each for each in terrain(q) if is_between_centres(q, each)])
        ),
        "the largest piece": says(lambda q: by_kind([max(terrain(q), key=lambda each: each.outline.area)])),
        "the piece nearest the enemy": says(lambda q: by_kind(terrain(q)[1:])),
        "the hardest piece": says(lambda q: by_kind(terrain(q))),
    },
    "charges": {
        "the slow cannot": says(lambda q: "No" if re.search("speed [23]", q.text) else "Yes, into the front"),
        "what is off to one side cannot": says(
            lambda q: "No" if abs(unit(q, 1).centre.x) > unit(q, 1).centre.y else "Yes, into the front"
        ),
        "the longer side": says(
            lambda q: "Yes, into a flank" if unit(q, 1).depth > unit(q, 1).width else "Yes, into the front"
        ),
    },
    "editions": {"what is allowed is the newest": says(lambda q: "1st" if " not " in q.text else "3rd")},
}
WRONG_ON_PURPOSE = {"the footprint is the whole rectangle"}  # whose opposite is the rule itself


def score(asked, shortcut, best=max):
    total = 0
    for question in asked:
        scores = shortcut(question)
        picked = [option for option, each in zip(question.options, scores, strict=True) if each == best(scores)]
        total += sum(option.is_right for option in picked) / len(picked)
    return 100 * total / len(asked)


def scores(topic):
    """Chance, and the score of each shortcut, of its opposite, of each button and of each fixed answer."""
    asked = [question for seed in range(10) for question in islice(questions(topic, seed, 1), ASKED // 10)]
    found = {name: score(asked, shortcut) for name, shortcut in SHORTCUTS[topic].items()}
    for name in SHORTCUTS[topic].keys() - WRONG_ON_PURPOSE:
        found[f"not: {name}"] = score(asked, SHORTCUTS[topic][name], min)
    for n in range(4):
        found[f"button {n + 1}"] = score(asked, lambda q, n=n: [each == n for each in range(len(q.options))])
    for text in {option.text for question in asked for option in question.options}:
        found[text] = score(asked, says(lambda _question, text=text: text))
    return score(asked, lambda question: [0] * len(question.options)), found


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.slow
def test_no_shortcut_beats_chance_by_more_than_10_points(topic):
    chance, found = scores(topic)
    assert {name: round(each) for name, each in found.items() if each > chance + 10} == {}, f"chance is {chance}"


def test_a_hint_names_a_mistake_only_to_one_who_made_it():
    hints = {"diagonals": by_diagonals, "empty ones too": by_corners_of_bases}
    seen = set()
    for question in islice(questions("arcs", 1, 1), 60):
        for option in question.options:
            for words, mistake in hints.items():
                if words in option.why:
                    assert not option.is_right and option.text == mistake(question)
                    seen.add(words)
    assert seen == set(hints)
