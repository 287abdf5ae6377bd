"""`make bench`: our explorer beside the usual recipe, in one run. docs/speed.md gives the method."""

import sys

from rich.console import Console
from rich.table import Table

from tests.benchmarks import browser, figures, kernel, memory, opening

PARTS = {"kernel": kernel, "browser": browser, "opening": opening, "memory": memory, "figures": figures}

table = Table("Measured", "Result", "Target", "Met", box=None, pad_edge=False)
for name in sys.argv[1:] or PARTS:
    print(f"Measuring: {name}", file=sys.stderr)
    for what, result, target, met in PARTS[name].rows():
        table.add_row(what, result, target, "yes" if met else "NO")
Console(width=170).print(table)
