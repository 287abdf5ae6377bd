"""Just enough of WebDriver BiDi to use a page in Firefox, which Playwright cannot drive."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import websocket

from tests.browser.driving import free_port

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    def __init__(self, socket):
        self.socket, self.count = socket, 0
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.getTree")["contexts"][0]["context"]

    def ask(self, method, **params):
        self.count += 1
        self.socket.send(json.dumps({"id": self.count, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv())).get("id") != self.count:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def value(self, script):
        """Waits until the script gives anything."""
        for _attempt in range(200):
            asked = {
                "expression": f"JSON.stringify({script})",
                "target": {"context": self.context},
                "awaitPromise": False,
            }
            found = json.loads(self.ask("script.evaluate", **asked).get("result", {}).get("value", "null"))
            if found:
                return found
            time.sleep(0.1)
        raise AssertionError(script)

    def drag(self, selector, right=0, down=0):
        """From the middle of an element. With no distance, that is a click."""
        found = f"document.querySelector({selector!r})"
        box = self.value(f"({found}.scrollIntoView({{block: 'center'}}), {found}.getBoundingClientRect())")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        start, end = ({"type": "pointerMove", "x": x + n * right, "y": y + n * down} for n in (0, 1))
        actions = [start, {"type": "pointerDown", "button": 0}, end, {"type": "pointerUp", "button": 0}]
        self.ask(
            "input.performActions",
            context=self.context,
            actions=[{"type": "pointer", "id": "mouse", "actions": actions}],
        )


@contextmanager
def firefox(profile):
    port = free_port()
    # As people have it. Under automation every file would otherwise share one localStorage.
    (profile / "user.js").write_text('user_pref("security.fileuri.strict_origin_policy", true);')
    command = [FIREFOX, "--headless", "--offline", "--profile", str(profile), f"--remote-debugging-port={port}"]
    home = {**os.environ, "HOME": str(profile)}  # it will not start in a HOME of another user's, as GitHub's is
    with subprocess.Popen(command, env=home, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("WebDriver BiDi listening" in line for line in process.stderr)
            address = f"ws://127.0.0.1:{port}/session"
            yield Tab(websocket.create_connection(address, timeout=60, suppress_origin=True, http_no_proxy=["*"]))
        finally:
            process.terminate()
