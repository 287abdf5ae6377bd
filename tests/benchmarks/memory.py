"""Growth of a real kernel's resident memory."""

import subprocess

import psutil
from jupyter_client.manager import start_new_kernel

REDRAWS = "for n in range({}): live.controls['facing'].value = n % 359 + 1; live.controls['files'].value = n % 19 + 2"


def growth(warm_up, cell, times):
    manager, client = start_new_kernel(stderr=subprocess.DEVNULL)

    def run(code):
        assert client.execute_interactive(code, output_hook=lambda _message: None)["content"]["status"] == "ok"
        return psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6

    try:
        run("from ninthage_helpers import explore; live = explore()")
        before = [run(warm_up) for _ in range(3)][-1]
        return [run(cell) for _ in range(times)][-1] - before
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def rows():
    for what, *work in (
        ("2,000 redraws", REDRAWS.format(3), REDRAWS.format(100), 10),
        ("a cell run again 100 times", "explore()", "explore()", 100),
    ):
        megabytes = growth(*work)
        yield f"Memory growth over {what}", f"{megabytes:.1f} MB", "under 20 MB", megabytes < 20
