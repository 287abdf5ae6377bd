"""A stand-in for the browser. It mirrors a kernel's widgets from their messages, and moves them by the same messages.

So it needs nothing from a notebook, and works on plain ipywidgets as on ours.
"""

from collections import defaultdict
from typing import Any

TIMEOUT = 120  # seconds for a cell or a callback
OUTPUTS = ("stream", "display_data", "update_display_data", "execute_result", "clear_output", "error")


class Frontend:
    def __init__(self, client: Any) -> None:
        self.client = client
        self.cell = ""  # the one now running
        self.widgets: dict[str, dict[str, Any]] = {}  # the state of each
        self.made_in: dict[str, str] = {}
        self.printed: dict[str, list[Any]] = defaultdict(list)  # by Output widget, or "" outside any
        self._capturing: list[str] = []
        self._hidden_errors: list[str] = []

    def next_for_cell(self, timeout: float | None = None) -> Any:
        """The next message for nbval. As in a browser, what an Output widget captures is not the cell's."""
        while True:
            message = self.client.get_iopub_msg(timeout=timeout)
            self._mirror(message)
            if not (self._capturing and message["msg_type"] in OUTPUTS):
                return message
            self._hidden_errors += _errors(message)

    def take_hidden_errors(self) -> list[str]:
        errors, self._hidden_errors = self._hidden_errors, []
        return errors

    def send(self, widget: str, state: dict[str, Any] | None = None, event: dict[str, Any] | None = None) -> list[str]:
        """Set part of a widget's state or send it an event, and wait for its callbacks. Returns their errors."""
        self.widgets[widget].update(state or {})
        self.printed[""] = []
        data = (
            {"method": "update", "state": state, "buffer_paths": []}
            if state
            else {"method": "custom", "content": event}
        )
        request = self.client.session.msg("comm_msg", {"comm_id": widget, "data": data})
        self.client.shell_channel.send(request)
        errors = []
        while True:
            message = self.client.get_iopub_msg(timeout=TIMEOUT)
            self._mirror(message)
            errors += _errors(message)
            is_ours = message["parent_header"].get("msg_id") == request["header"]["msg_id"]
            if is_ours and message["content"].get("execution_state") == "idle":
                return errors

    def _mirror(self, message: Any) -> None:
        kind, content = message["msg_type"], message["content"]
        widget, data = content.get("comm_id"), content.get("data", {})
        if kind == "comm_open" and content["target_name"] == "jupyter.widget":
            self.widgets[widget], self.made_in[widget] = {}, self.cell
        if kind == "comm_close":
            self.widgets.pop(widget, None)
        elif widget in self.widgets and data.get("method", "update") == "update":
            state = dict(data["state"])
            if "msg_id" in state:  # an Output widget starts or stops capturing
                self._capturing = [each for each in self._capturing if each != widget] + [widget] * bool(
                    state.pop("msg_id")
                )
            binary = zip(data.get("buffer_paths", ()), message["buffers"], strict=False)
            self.widgets[widget] |= state | {str(path): bytes(buffer) for path, buffer in binary}
        elif kind in OUTPUTS:
            place = self._capturing[-1] if self._capturing else ""
            self.printed[place] = [] if kind == "clear_output" else [*self.printed[place], content.get("text", data)]


def _errors(message: Any) -> list[str]:
    content = message["content"]
    if message["msg_type"] == "error":
        return [f"{content['ename']}: {content['evalue']}"]
    if content.get("name") == "stderr" and "Traceback (most recent call last)" in content["text"]:
        return [content["text"].strip().splitlines()[-1]]
    return []
