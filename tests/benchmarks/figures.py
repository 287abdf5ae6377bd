"""The built-in figures in both languages and all formats, and the export of the course."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.helpers import ROOT, ninthage

EVERY = sorted(ROOT.glob("figures/*.toml"))
# The yardstick for the others: the sixteen figures of the first part of the course.
SIXTEEN = [
    ROOT / f"figures/{name}.toml"
    for name in """arcs-edition-2 arcs centre empty-corner figure-1 footprint front-or-flank front-rank
    located-in-an-arc matching-characters mismatching-characters ranks-and-files round-base tie turns-edition-1
    turns-edition-2""".split()  # noqa: SIM905
]


def build(sources):
    """Seconds, and the most resident memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        for n, source in enumerate(sources):
            shutil.copy(source, Path(folder, f"{n}-{source.name}"))
        command = [sys.executable, "-m", "ninthage_helpers", "figures", ".", "--format", "svg,pdf,png,tex"]
        start, most = time.perf_counter(), 0
        process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            most = max(most, process.memory_info().rss / 1e6)
            time.sleep(0.02)
        assert process.returncode == 0
        return time.perf_counter() - start, most


def export():
    """Seconds for the English course, and its largest page in MB."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        ninthage("export", "--lang", "en", "--out", folder).check_returncode()
        return time.perf_counter() - start, max(page.stat().st_size for page in Path(folder).rglob("*.html")) / 1e6


def rows():
    seconds, memory = build(SIXTEEN)
    yield "Sixteen figures", f"{seconds:.1f} s, {memory:.0f} MB", "20 s, 300 MB", seconds < 20 and memory < 300
    all_seconds, all_memory = build(EVERY)
    each = all_seconds / len(EVERY) / (seconds / len(SIXTEEN))
    result = f"{each:.2f} times the time for each ({all_seconds:.0f} s, {all_memory:.0f} MB)"
    yield f"All {len(EVERY)} figures", result, "", True
    exporting, largest = export()
    result = f"{exporting / seconds:.1f} times the sixteen figures ({exporting:.0f} s)"
    yield "Exporting one language", result, "", True
    yield "The largest exported page", f"{largest:.2f} MB", "3 MB", largest <= 3
