"""The app's kernels. One waits with our imports done, so that the next lesson opens sooner."""

import asyncio
from datetime import UTC, datetime
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from ..i18n import LANGUAGES

WARM_UP = "__import__('ninthage_helpers.widgets.explore') and None"  # which leaves no name behind
PAUSE = 2.5  # seconds in which the page that has just been asked for has the machine to itself


class WarmKernels(AsyncMappingKernelManager):
    _spare: tuple[object, str] | None = None  # its folder and kind, and its id
    _warming: "asyncio.Task[None] | None" = None

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        wanted = kwargs.get("path"), kwargs.get("kernel_name")
        if kwargs.get("kernel_id") or wanted[0] not in LANGUAGES or wanted[1] != "python3":
            return await super().start_kernel(**kwargs)
        spare, self._spare = self._spare, None
        if self._warming is None or self._warming.done():
            self._warming = asyncio.create_task(self._warm(wanted, kwargs))
        if spare and spare[1] in self:
            if spare[0] == wanted:
                self.get_kernel(spare[1]).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]
                return spare[1]
            await self.shutdown_kernel(spare[1], now=True)  # type: ignore[no-untyped-call]
        return await super().start_kernel(**kwargs)

    async def _warm(self, wanted: object, kwargs: dict[str, Any]) -> None:
        await asyncio.sleep(PAUSE)
        arguments = [f"--IPKernelApp.exec_lines={WARM_UP}"]
        self._spare = wanted, await super().start_kernel(**kwargs, extra_arguments=arguments)

    def list_kernels(self) -> list[Any]:
        return [each for each in super().list_kernels() if not self._is_spare(each["id"])]  # type: ignore[no-untyped-call]

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if not self._is_spare(kernel_id):
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    def _is_spare(self, kernel_id: str) -> bool:
        return self._spare is not None and self._spare[1] == kernel_id
