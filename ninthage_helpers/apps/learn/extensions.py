"""Our changes to Jupyter's server and to Voilà: how kernels are started and talked to, and how text is rendered."""

import asyncio
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Type
from voila.exporter import VoilaMarkdownRenderer

from ..export.addresses import embedded
from ..export.markup import PlainPictures
from ..lessons import FOLDERS
from ..running.lifetime import answers, start_answering
from .folder import OWN

# This expression imports our code and leaves no name behind.
WARM_UP = "__import__('ninthage_helpers.widgets.explore') and __import__('ninthage_helpers.widgets.drill') and None"
PAUSE = 2.5  # seconds in which the page that has just been asked for has the machine to itself


class AnsweringKernels(AsyncMappingKernelManager):
    """This hands a page only a kernel that has answered."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)  # type: ignore[no-untyped-call]
        self._log = Path(self.root_dir, OWN, "kernels.log").open("wb")  # noqa: SIM115  # A restarted kernel needs it.

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        if kwargs.get("kernel_id", "") in self:
            return await super().start_kernel(**kwargs)
        return await start_answering(self, partial(super().start_kernel, **kwargs), self._log)


class _Spare(NamedTuple):
    kind: object  # its folder and its kernel's name
    kernel_id: str
    log_start: int


class WarmKernels(AnsweringKernels):
    """This starts the app's kernels, and keeps one waiting with our imports done, so that lessons open sooner."""

    _spare: _Spare | None = None
    _warming: "asyncio.Task[None] | None" = None

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        wanted = kwargs.get("path"), kwargs.get("kernel_name")
        if kwargs.get("kernel_id") or wanted[0] not in FOLDERS or wanted[1] != "python3":
            return await super().start_kernel(**kwargs)
        kernel_id = await self._take_spare(wanted) or await super().start_kernel(**kwargs)
        if self._warming is None or self._warming.done():
            self._warming = asyncio.create_task(self._warm(wanted, kwargs))
        return kernel_id

    async def _take_spare(self, wanted: object) -> str | None:
        """Return the spare kernel's id if it is the kind that is wanted, and otherwise end it."""
        spare, self._spare = self._spare, None
        if spare is None or spare.kernel_id not in self:
            return None
        if spare.kind == wanted and await answers(self.get_kernel(spare.kernel_id), self._log, spare.log_start):
            self.get_kernel(spare.kernel_id).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]
            return spare.kernel_id
        await self.shutdown_kernel(spare.kernel_id, now=True)  # type: ignore[no-untyped-call]
        return None

    async def _warm(self, wanted: object, kwargs: dict[str, Any]) -> None:
        """Start the spare kernel. Nothing waits for its answer until a page takes it."""
        await asyncio.sleep(PAUSE)
        options = {**kwargs, "stderr": self._log, "extra_arguments": [f"--IPKernelApp.exec_lines={WARM_UP}"]}
        log_start = Path(self._log.name).stat().st_size
        self._spare = _Spare(wanted, await AsyncMappingKernelManager.start_kernel(self, **options), log_start)

    def list_kernels(self) -> list[Any]:
        return [each for each in super().list_kernels() if not self._is_spare(each["id"])]  # type: ignore[no-untyped-call]

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if not self._is_spare(kernel_id):
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    def _is_spare(self, kernel_id: str) -> bool:
        return self._spare is not None and self._spare.kernel_id == kernel_id


class PromptConnection(ZMQChannelsWebsocketConnection):
    """This link between a browser and a kernel sends each message at once.

    By default TCP holds a picture back until the browser acknowledges the small "busy" message before it,
    which during a drag takes 40 ms at every step.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class _WakefulChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        _events = self.socket and self.socket.events  # reading them wakes whatever waits on the socket


class WakefulClient(AsyncKernelClient):
    """The app runs a whole notebook through this client, which looks for a reply again after each message that it
    sends.

    nbclient answers an Output widget while it waits for a cell to end. That send can swallow the socket's one signal
    that the reply has come, and about one `interact` in ten would then hang its page.
    """

    shell_channel_class = Type(_WakefulChannel)


class LinkedPictures(PlainPictures, VoilaMarkdownRenderer):
    """This renderer leaves a picture as a link, which Voilà then serves.

    Voilà's own renderer tries to inline it without awaiting the server's answer, and the page never arrives.
    """

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """nbconvert raises an error, and the page hangs, if an attachment is missing or its name has been quoted."""
        if url.startswith("attachment:"):
            url = embedded(url, Path(), self.attachments) or ""
        return super().image(text, url, title)
