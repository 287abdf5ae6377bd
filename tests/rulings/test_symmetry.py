"""No ruling changes when the whole table is turned, shifted or mirrored, even where things stand flush."""

from dataclasses import replace
from random import Random

import pytest

from ninthage_helpers import Character, Table, Terrain, Unit
from tests.rulings.tables import carried, patch

KINDS = ["impassable", "hill", "hill", "forest", "ruins", "field", "water"]
MIRRORED = {"left_flank": "right_flank", "right_flank": "left_flank", "left": "right", "right": "left"}


def flush_table(rng, edition):
    """Every edge lies on a grid of 20 mm, so that things often touch or stand in line."""

    def formed(x, y, facing, **keys):
        files, kind = rng.randint(1, 4), rng.random()
        last = sorted(rng.sample(range(1, files + 1), rng.randint(1, files)))
        heroes = [Character("20x50", side=rng.choice(["left", "right"]))] if kind > 0.85 else []
        unit = Unit(2, files, last, characters=heroes) if kind > 0.12 or "name" in keys else Unit(base="40 round")
        unit = replace(unit, height=rng.choice([1, 1, 3]), centre=(0, 0), facing=facing, **keys)
        left, near, _right, _far = unit.footprint.bounds
        return unit.placed((20 * x - round(left), 20 * y - round(near)))

    def piece():
        x, y = 20 * rng.randint(-5, 4), 20 * rng.randint(-2, 8)
        return patch(x, y, x + 20 * rng.randint(1, 6), y + 20 * rng.randint(1, 3), rng.choice(KINDS))

    things = [formed(-1, -2, 0, name="A", player=1)]
    things.append(formed(rng.randint(-6, 4), rng.randint(0, 8), 90 * rng.randrange(4), name="B", player=2))
    while len(things) < 7:
        spot = rng.randint(-6, 5), rng.randint(-4, 8), 90 * rng.randrange(4)
        thing = formed(*spot, player=rng.randint(1, 2)) if len(things) < 4 else piece()
        if not Table(things, thing, edition=2).sight("A", "B").overlap or rng.random() < 0.02:
            things.append(thing)
    return Table(things, edition=edition)


def mirrored(table):
    def one(thing):
        if isinstance(thing, Terrain):
            return Terrain([(-x, y) for x, y in thing.points], thing.name, thing.kind)
        return replace(
            thing,
            centre=(-thing.centre.x, thing.centre.y),
            facing=-thing.facing,
            last_rank=sorted(thing.files + 1 - file for file in thing.formation.rear_files),
            characters=[replace(each, side=MIRRORED[each.side]) for each in thing.characters],
        )

    return Table(map(one, table), edition=table.edition)


def rulings_on(table, is_mirrored=False):
    def arcs(found):
        return {MIRRORED.get(arc, arc) if is_mirrored else arc for arc in found}

    def model(name, rank, file):
        return rank, table[name].files + 1 - file if is_mirrored else file

    way = -1 if is_mirrored else 1
    relation, charge = table.relation("A", "B"), table.charge("A", "B", speed=4)
    pairs = charge.contact.pairs if charge.contact else ()
    move = table.move("A", 8, "advance")
    return {
        "relation": (arcs(relation.located), arcs(relation.inside), round(relation.distance, 4)),
        "sight": {model("A", *each) for each in table.sight("A", "B").models},
        "contact": {(model("A", *ours), model("B", *theirs)) for ours, theirs in table.contact("A", "B").pairs},
        "cover": {model("A", *each): cover for each, cover in table.cover("A", "B").models.items()},
        "charge": (charge.broken, charge.needs, charge.undecided, bool(charge.blocked_by), bool(pairs)),
        "move": [each.broken for each in (move.forward(40 / 25.4), move.wheel(90 * way), move.pivot(90 * way))],
    }


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_turning_shifting_or_mirroring_the_table_changes_no_ruling(edition):
    rng = Random(edition)
    for _case in range(15):
        table, angle = flush_table(rng, edition), rng.uniform(0, 360)
        expected = rulings_on(table)
        assert rulings_on(carried(table, angle)) == expected
        assert rulings_on(carried(mirrored(table), angle), is_mirrored=True) == expected


@pytest.mark.parametrize(
    ("seed", "edition"),
    [(269, 3), (538, 2), (600, 1), (768, 1)],
    ids=["a corner on a hill's edge", "a side along ruins", "a line that grazes a round base", "a wheel into a friend"],
)
def test_rare_tables_where_rounding_could_decide(seed, edition):
    table = flush_table(Random(seed), edition)
    for angle in (0, 31, 149, 302):
        assert (
            rulings_on(carried(table, angle)) == rulings_on(carried(mirrored(table), angle), True) == rulings_on(table)
        )
