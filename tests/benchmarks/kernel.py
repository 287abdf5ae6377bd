"""Time in Python for one slider step, and what an import loads."""

import subprocess
import sys
from dataclasses import replace
from statistics import median
from time import perf_counter

from ninthage_helpers import Character, Table, Terrain, Unit, contact, explore, move, sight
from tests.benchmarks import baseline

STEPS = 60


def timed(function, *arguments):
    start = perf_counter()
    function(*arguments)
    return 1000 * (perf_counter() - start)


def step(explorer, n):
    """Files, last rank and facing in turn. The facing never comes back, so no state does."""
    name = ("files", "last_rank", "facing")[n % 3]
    control, before = explorer.controls[name], explorer.picture
    value = control.value + (7 if name == "facing" else 1 if n // 3 % 2 else -1)
    spent = timed(setattr, control, "value", value)
    assert explorer.picture != before
    return spent


def full_explorer(ranks, files, last):
    return explore(Unit(ranks, files, last, characters=[Character("25x25")]))


def compare(ranks, files, last):
    """Median ms for ours and for the recipe, taken in turns so that both meet the same machine."""
    explorer = full_explorer(ranks, files, last)
    ours, theirs, seen = [], [], set()
    for n in range(STEPS):
        ours.append(step(explorer, n))
        unit = explorer.unit
        seen.add(unit)
        theirs.append(timed(baseline.redraw, unit.ranks, unit.files, unit.last_rank))
    assert len(seen) == STEPS
    return median(ours), median(theirs)


def drag(explorer, grip, n):
    """To and fro, and never to the same place."""
    x, y = next(each["at"] for each in explorer.screen.frame["grips"] if each["name"] == grip)
    before, to = explorer.picture, [x + (0.012 if n % 2 else -0.008), y + (0.008 if n % 4 < 2 else -0.008)]
    spent = timed(setattr, explorer.screen, "pointer", {"grip": grip, "at": to, "dragging": True})
    assert explorer.picture != before
    return spent


def rock(x, y):
    return Terrain([(x - 25, y - 15), (x, y - 25), (x + 28, y - 8), (x + 18, y + 22), (x - 20, y + 18)])


def table_play():
    """A drag in a line of sight with 6 units and 3 rocks, and a ruling on a full table, against a two-unit drag."""
    unit, enemy = Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(30, 290), facing=190)
    others = [
        Unit(2, 3, 2, centre=(x, y), facing=x / 5, height="large")
        for x, y in ((-150, 200), (-40, 215), (70, 200), (170, 190))
    ]
    others += [rock(x, 105) for x in (-85, 0, 80)]
    pair, busy = explore(unit, enemy.placed((75, 85))), explore(sight(unit, enemy, others))
    army = [
        Unit(3, 5, 4, centre=(-780 + 260 * (n % 7), 260 + 200 * (n // 7)), facing=7 * n, height="large")
        for n in range(28)
    ]
    army += [rock(-640 + 130 * n, 140) for n in range(10)]

    def rule(n):
        target = enemy.placed((-600 + 20 * n, 1100))
        return (
            sight(unit, target, army, 2).why,
            move(unit, 10, army, 2).forward(2).wheel(n).why,
            contact(unit, target).why,
        )

    times = [
        (drag(pair, "enemy", n), drag(busy, "enemy", n), drag(busy, "other_6", n), timed(rule, n)) for n in range(STEPS)
    ]
    two, target, blocker, full = map(median, zip(*times, strict=True))
    for what, ms in (("the target", target), ("a rock", blocker)):
        result = f"{ms / two:.1f} times a two-unit drag ({ms:.1f} ms against {two:.1f})"
        yield f"Dragging {what} among 6 units and 3 rocks", result, "", True
    result = f"{full / blocker:.1f} times that drag ({full:.0f} ms)"
    yield "A sight, a move and a contact among 30 units and 10 rocks", result, "", True


def covers_and_charges():
    """A drag of the target, in each edition in turn, against a drag of two units."""
    unit, enemy = Unit(2, 5, centre=(0, 0)), Unit(2, 4, centre=(30, 290), facing=190)
    pair, kinds = explore(unit, enemy.placed((75, 85))), ("forest", "impassable", "hill")
    few = [Unit(2, 3, 2, centre=at, facing=at[0] / 5) for at in ((-150, 200), (-70, 215), (135, 200), (170, 60))]
    few += [replace(rock(x, 125), kind=kind) for x, kind in zip((0, 115, -90), kinds, strict=True)]
    many = [
        *few,
        *(Unit(3, 5, 4, centre=(-780 + 260 * (n % 7), 460 + 200 * (n // 7)), facing=7 * n) for n in range(24)),
    ]
    many += [replace(rock(-780 + 260 * n, -120), kind=kinds[n % 3]) for n in range(7)]
    screen = Unit(1, 3, centre=(25, 235), height=0)
    hill = Terrain([(-120, -50), (0, -50), (0, 40), (-120, 40)], kind="hill")
    for others, among, most in ((few, "6 units and 3 pieces", 5), (many, "30 units and 10 pieces", 20)):
        tables = [Table(unit, enemy, others, edition=edition) for edition in (1, 2, 3)]
        blocked, hilly = ([Table(each, extra, edition=each.edition) for each in tables] for extra in (screen, hill))
        assert all(table.charge(unit, enemy, speed=4).broken == ("room",) for table in blocked)
        for what, rulings in (
            ("cover", [table.cover(unit, enemy) for table in tables]),
            ("a charge", [table.charge(unit, enemy, speed=4) for table in tables]),
            ("a charge with no room", [table.charge(unit, enemy, speed=4) for table in blocked]),
            ("cover from half on a hill", [table.cover(unit, enemy) for table in hilly]),
            ("sight from half on a hill", [table.sight(unit, enemy) for table in hilly]),
        ):
            explorers = [*map(explore, rulings)]
            times = [[drag(each, "enemy", n) for each in (pair, *explorers)] for n in range(STEPS // 2)]
            two, *ours = map(median, zip(*times, strict=True))
            result = ", ".join(f"{each / two:.1f}" for each in ours) + f" times a two-unit drag ({two:.1f} ms)"
            yield f"Dragging with {what} among {among}, by edition", result, f"at most {most}", max(ours) / two <= most


def loaded(*arguments):
    log = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True, check=True)
    return {name for name in ("matplotlib", "ipywidgets") if name in log.stderr}


def rows():
    for what, unit in (("Figure 1", (3, 5, 3)), ("80 models", (8, 10, 9))):
        ours, theirs = compare(*unit)
        result = f"{theirs / ours:.1f} times faster ({ours:.1f} ms against {theirs:.0f})"
        yield f"Slider step in the kernel, {what}", result, "", True
    explorers = full_explorer(8, 10, 9), full_explorer(20, 40, 39)
    few, many = map(median, zip(*([step(each, n) for each in explorers] for n in range(STEPS)), strict=True))
    ratio = many / few
    yield (
        "800 models against 80",
        f"{ratio:.1f} times the time ({many:.1f} ms against {few:.1f})",
        "at most 3",
        ratio <= 3,
    )
    yield from table_play()
    yield from covers_and_charges()
    heavy = loaded("-c", "import ninthage_helpers") | loaded("-m", "ninthage_helpers", "--help")
    yield "Import and --help load matplotlib or ipywidgets", ", ".join(heavy) or "neither", "neither", not heavy
