"""The client by which the app runs a whole notebook."""

from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type


class _WakefulChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        _events = self.socket and self.socket.events  # reading them wakes whatever waits on the socket


class WakefulClient(AsyncKernelClient):
    """Looks for a reply again after each message that it sends.

    nbclient answers an Output widget while it waits for a cell to end. That send can swallow the socket's one signal
    that the reply has come, and about one `interact` in ten would then hang its page.
    """

    shell_channel_class = Type(_WakefulChannel)
