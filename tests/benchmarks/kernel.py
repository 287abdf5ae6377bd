"""Time in Python for one slider step, and what an import loads."""

import subprocess
import sys
from statistics import median
from time import perf_counter

from ninthage_helpers import Character, Unit, explore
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


def loaded(*arguments):
    log = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True, check=True)
    return {name for name in ("matplotlib", "ipywidgets") if name in log.stderr}


def rows():
    small, medium = compare(3, 5, 3), compare(8, 10, 9)
    for what, (ours, theirs), times in (("Figure 1", small, 8), ("80 models", medium, 12)):
        result = f"{theirs / ours:.1f} times faster ({ours:.1f} ms against {theirs:.0f})"
        yield f"Slider step in the kernel, {what}", result, f"{times} times", theirs / ours >= times
    explorers = full_explorer(8, 10, 9), full_explorer(20, 40, 39)
    few, many = map(median, zip(*([step(each, n) for each in explorers] for n in range(STEPS)), strict=True))
    ratio = many / few
    yield (
        "800 models against 80",
        f"{ratio:.1f} times the time ({many:.1f} ms against {few:.1f})",
        "at most 3",
        ratio <= 3,
    )
    heavy = loaded("-c", "import ninthage_helpers") | loaded("-m", "ninthage_helpers", "--help")
    yield "Import and --help load matplotlib or ipywidgets", ", ".join(heavy) or "neither", "neither", not heavy
