"""The server's own process. It reads none of the machine's Jupyter settings, and ends when our command does."""

import os
import signal
import sys
import tempfile
from typing import Any

from ...i18n import set_language
from ..running.lifetime import when_the_command_ends


def main(name: str, lang: str, *options: str) -> None:
    signal.signal(signal.SIGINT, lambda _number, _frame: None)  # Ctrl+C reaches us as the end of the command
    set_language(lang)
    # Any settings file could take the token away or move the address. With this variable Jupyter reads none: it makes
    # an empty temporary folder for its settings, which it never removes.
    os.environ["JUPYTER_NO_CONFIG"] = "1"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        tempfile.tempdir = scratch
        server = _initialised(name, list(options))
        when_the_command_ends(lambda: server.io_loop.add_callback(server.stop))
        server.start()


def _initialised(name: str, options: list[str]) -> Any:
    """Make the server. Its extensions are named here, because Jupyter finds them through the same settings."""
    extensions = {"voila.server_extension": True}
    if name == "lab":
        from jupyterlab.labapp import LabApp

        extensions |= dict.fromkeys(("jupyterlab", "jupyter_lsp", "jupyter_server_terminals"), True)
        LabApp.serverapp_config = {**LabApp.serverapp_config, "jpserver_extensions": extensions}
        return LabApp.initialize_server(options)
    from jupyter_server.serverapp import ServerApp

    server = ServerApp.instance(jpserver_extensions=extensions)
    server.initialize(options, find_extensions=False)
    return server


if __name__ == "__main__":
    main(*sys.argv[1:])
