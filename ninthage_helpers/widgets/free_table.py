"""The live widget of a whole table, which has all the controls."""

from typing import Any

from ..activity import Opened
from ..drawing import Picture, paint, with_caption
from ..explorers.free.state import FreeTableState, as_figure
from ..explorers.free.table import FreeTable
from .explore import ExploredTable


class ExploredPosition(ExploredTable[FreeTableState]):
    activity: FreeTable

    def reported(self, report: dict[str, Any], buffers: list[memoryview]) -> None:
        if "file" in report:
            self.handle(Opened(report["file"], bytes(buffers[0]) if buffers else b""))
        elif "pixels" in report:  # The picture has been resized, or has come back into view.
            self.activity.pixels = max(report["pixels"], 1)
            self.redraw(lambda state: state)
        else:
            super().reported(report, buffers)

    def for_print(self) -> Picture:
        return Picture(as_figure(self.state), lang=self.lang)

    def _files(self) -> dict[str, bytes]:
        png = paint.to_png(with_caption(self.shown.page, self.shown.caption), 400)
        return {"toml": self.for_print().files("figure", "toml")["figure.toml"], "png": png}
