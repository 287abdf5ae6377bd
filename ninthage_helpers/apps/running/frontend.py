"""A stand-in for the browser: it runs cells, keeps their outputs, and moves widgets by a browser's messages.

So it needs nothing from a notebook, and works on plain ipywidgets as on ours.
"""

import re
import time
from collections import Counter, defaultdict
from queue import Empty
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import output_from_msg

from ...i18n import N_, _
from ...stills import WIDGET_VIEW

TIMEOUT = 120  # seconds for a cell or a callback
SILENCE = 10  # seconds, after which the word that a request is done may have been lost
MOST_OUTPUT = 50_000_000  # One cell or callback may write so many characters.
OUTPUTS = ("stream", "display_data", "execute_result", "error")

Message = dict[str, Any]
WidgetState = dict[str, Any]


class Stopped(Exception):
    """The kernel can go no further."""


class Frontend:
    def __init__(self, client: Any) -> None:
        self.client = client  # jupyter_client's, connected to a kernel
        self.cell = ""  # the one now running, or the last
        self.widgets: dict[str, WidgetState] = {}
        self.made_in: dict[str, str] = {}
        self.outputs: dict[str, list[NotebookNode]] = defaultdict(list)  # by cell, by Output widget, or "" for the log
        self.errors: list[str] = []  # those that no cell shows, since the last `take_errors`
        self.told = Counter[str]()  # how many messages of its own each widget has sent to its script in the browser
        self.paged: set[str] = set()  # the cells that have asked for help, as `Unit?` does
        self._cells: dict[str, str] = {}  # by the id of the request that ran each
        self._capturing: list[str] = []
        self._to_clear: set[str] = set()  # These places are cleared when their next output comes.
        self._displays: dict[str, list[NotebookNode]] = defaultdict(list)
        self._shown: set[str] = set()

    def run(self, cell: str, source: str, seconds: float = TIMEOUT) -> None:
        self.cell = cell
        request = self.client.execute(source, allow_stdin=False, stop_on_error=False)
        self._cells[request] = cell
        self._wait(request, seconds)
        if any(each["source"] == "page" for each in self._reply(request).get("payload", ())):
            self.paged.add(cell)

    def ask(self, expression: str, code: str = "") -> str:
        """Evaluate an expression in the kernel without the notebook's seeing it, and return the value's text."""
        request = self.client.execute(code, silent=True, store_history=False, user_expressions={"it": expression})
        self._wait(request)
        return str(self._reply(request).get("user_expressions", {}).get("it", {}).get("data", {}).get("text/plain", ""))

    def _reply(self, request: str) -> Any:
        while (reply := self.client.get_shell_msg(timeout=TIMEOUT))["parent_header"]["msg_id"] != request:
            pass
        return reply["content"]

    def send(self, widget: str, state: WidgetState | None = None, event: WidgetState | None = None) -> None:
        """Set part of a widget's state or send it an event, and wait for its callbacks."""
        self.widgets[widget].update(state or {})
        self.outputs[""] = []
        update: Message = {"method": "update", "state": state, "buffer_paths": []}
        data = update if state else {"method": "custom", "content": event}
        request = self.client.session.msg("comm_msg", {"comm_id": widget, "data": data})
        self.client.shell_channel.send(request)
        self._wait(request["header"]["msg_id"])

    def linger(self, seconds: float) -> None:
        """Go on listening for some seconds, to catch whatever a timer or a thread does later."""
        self._wait(None, seconds)

    def take_errors(self) -> list[str]:
        errors, self.errors = self.errors, []
        return errors

    def on_show(self) -> set[str]:
        """Return the widgets that were displayed, and all that they hold."""
        found, coming = set[str](), list(self._shown)
        while coming:
            widget = coming.pop()
            if widget not in found:
                found.add(widget)
                held = {key: value for key, value in self.widgets.get(widget, {}).items() if key != "frame"}
                coming += re.findall(r"(?:IPY_MODEL_|'model_id': ')(\w+)", str(held))
        return found

    def _wait(self, request: str | None, seconds: float = TIMEOUT) -> None:
        """Mirror the kernel's messages until a request is done.

        After a long silence, the end of a later request will do too.
        """
        start, size, awaited = time.monotonic(), 0, [request]
        while (waited := time.monotonic() - start) < seconds:
            try:
                message = self.client.get_iopub_msg(timeout=min(0.1, seconds))
            except Empty:
                if not self.client.is_alive():
                    cause = _("the kernel died. Run it in JupyterLab to see where: something ends or crashes Python.")
                    raise Stopped(cause) from None
                if request and waited > SILENCE * len(awaited):
                    awaited.append(self.client.kernel_info())
                continue
            if message["msg_type"] in (*OUTPUTS, "update_display_data"):
                size += 500 + len(message["content"].get("text") or str(message["content"].get("data", "")))
            if size > MOST_OUTPUT:
                raise Stopped(_("its output passed 50 MB, or 100,000 pieces. Print less, or end the loop."))
            self._mirror(message)
            is_idle = message["content"].get("execution_state") == "idle"
            if is_idle and message["parent_header"].get("msg_id") in awaited:
                return
        if request:
            said = N_("no answer in {n} s. Make it quicker, or give the cell the comment # NBVAL_SKIP.")
            raise Stopped(_(said, n=TIMEOUT))

    def _mirror(self, message: Message) -> None:
        kind, content = message["msg_type"], message["content"]
        cell = self._cells.get(message["parent_header"].get("msg_id"), "")
        place = self._capturing[-1] if self._capturing else cell
        display = content.get("transient", {}).get("display_id")
        for output in self._displays.get(display, ()):  # A second display under one id updates the first too.
            output.update(data=content["data"], metadata=content["metadata"])
        if kind.startswith("comm_"):
            self._mirror_widget(message)
        elif kind == "clear_output" and content["wait"]:
            self._to_clear.add(place)
        elif kind == "clear_output":
            self.outputs[place] = []
        elif kind in OUTPUTS:
            if place in self._to_clear:
                self._to_clear.remove(place)
                self.outputs[place] = []
            self.outputs[place].append(output := output_from_msg(message))
            if display:
                self._displays[display].append(output)
            if view := content.get("data", {}).get(WIDGET_VIEW):
                self._shown.add(view["model_id"])
            if not cell or place != cell:
                self.errors += _errors(message)

    def _mirror_widget(self, message: Message) -> None:
        kind, content = message["msg_type"], message["content"]
        widget, data = content.get("comm_id"), content.get("data", {})
        if kind == "comm_open" and content["target_name"] == "jupyter.widget":
            self.widgets[widget], self.made_in[widget] = {}, self.cell
        if kind == "comm_close":
            self.widgets.pop(widget, None)
        elif widget in self.widgets and data.get("method") == "custom":
            self.told[widget] += 1
        elif widget in self.widgets and data.get("method", "update") == "update":
            state = dict(data["state"])
            if "msg_id" in state:  # an Output widget starts or stops capturing
                self._capturing = [each for each in self._capturing if each != widget]
                if state.pop("msg_id"):
                    self._capturing.append(widget)
            binary = zip(data.get("buffer_paths", ()), message["buffers"], strict=False)
            self.widgets[widget] |= state | {str(path): bytes(buffer) for path, buffer in binary}


def _errors(message: Message) -> list[str]:
    content = message["content"]
    if message["msg_type"] == "error":
        return [f"{content['ename']}: {content['evalue']}"]
    if content.get("name") == "stderr" and "Traceback (most recent call last)" in content["text"]:
        return [content["text"].strip().splitlines()[-1]]
    return []
