"""`make bench`: our explorer beside the usual recipe, in one run. docs/speed.md gives the method."""

import sys

from tests.benchmarks import browser, commands, figures, kernel, memory, opening

PARTS = {"kernel": kernel, "browser": browser, "opening": opening, "memory": memory, "figures": figures}
PARTS["commands"] = commands

for name in sys.argv[1:] or PARTS:
    for what, result, target, met in PARTS[name].rows():
        verdict = f" (target: {target}, {'met' if met else 'MISSED'})" if target else ""
        print(f"{what}: {result}{verdict}", flush=True)
