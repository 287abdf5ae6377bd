"""A Jupyter server extension by which a saved notebook reopens with its stills. stills.json turns it on.

JupyterLab prefers even a dead widget to the picture beside it, so ours are left out of the file. They stay alive on the
page. Every Jupyter beside the package loads this module as it starts, so it imports nothing.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def leave_our_stills(model: dict[str, Any], **_rest: object) -> None:
    """Drop our widgets from a notebook that is about to be saved, and the widgets' state if no other needs it."""
    if model.get("type") != "notebook" or not model.get("content"):
        return
    outputs = [(cell, output) for cell in model["content"].get("cells", []) for output in cell.get("outputs", [])]
    ours = [output for cell, output in outputs if "ninthage" in cell.get("metadata", {}) | output.get("metadata", {})]
    for output in ours:
        output.get("data", {}).pop(WIDGET_VIEW, None)
    if ours and not any(WIDGET_VIEW in output.get("data", {}) for _cell, output in outputs):
        model["content"].get("metadata", {}).pop("widgets", None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(leave_our_stills)
