"""The built-in figures in both languages and all formats, and ten times as many."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.helpers import ROOT


def build(copies):
    """Seconds, and the most resident memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        for source in ROOT.glob("figures/*.toml"):
            for n in range(copies):
                shutil.copy(source, Path(folder, f"{n}-{source.name}"))
        command = [sys.executable, "-m", "ninthage_helpers", "figures", ".", "--format", "svg,pdf,png,tex"]
        start, most = time.perf_counter(), 0
        process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            most = max(most, process.memory_info().rss / 1e6)
            time.sleep(0.02)
        assert process.returncode == 0
        return time.perf_counter() - start, most


def rows():
    (seconds, memory), (ten_seconds, ten_memory) = build(1), build(10)
    yield "The whole set of figures", f"{seconds:.1f} s, {memory:.0f} MB", "20 s, 300 MB", seconds < 20 and memory < 300
    longer, larger = ten_seconds / seconds, ten_memory / memory
    result = f"{longer:.1f} times the time, {larger:.2f} times the memory"
    yield "Ten times as many", result, "about 10, little more", longer < 11 and larger < 1.25
