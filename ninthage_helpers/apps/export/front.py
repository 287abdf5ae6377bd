"""The front page of an export: what the course is, a way in, and a small picture and a line for each lesson."""

import base64
import io
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape

from nbformat import NotebookNode
from PIL import Image, ImageOps

from ...i18n import _
from ..lessons import OURS
from ..navigation import WebPage, contents, href, link


def picture_of(notebook: NotebookNode, width: int) -> str:
    """Return an image of a notebook's first picture without its caption, or nothing if it has none."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    for output in (each for each in outputs if "image/png" in each.get("data", {})):
        share = output.metadata.get(OURS, {}).get("picture_share", 1)
        return f'<img src="data:image/png;base64,{without_caption(output.data["image/png"], share, width)}" alt="">'
    return ""


@lru_cache(maxsize=128)  # The entrance has the same pictures as one of the other front pages.
def without_caption(png: str, share: float, width: int | None = None) -> str:
    """Cut the painted sentence and the blank space off a stored still, and shrink it if it is over a width."""
    image, out = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
    drawing = image.crop((0, 0, image.width, int(image.height * share)))
    _left, top, _right, bottom = ImageOps.invert(drawing.convert("RGB")).getbbox() or (0, 0, 0, drawing.height)
    drawing = drawing.crop((0, top, drawing.width, bottom))
    if width:
        drawing = ImageOps.contain(drawing.convert("RGB"), (width, width), Image.Resampling.LANCZOS).quantize(128)
    drawing.save(out, "png")
    return base64.b64encode(out.getvalue()).decode()


def cards(pages: Sequence[WebPage], here: str, notebooks: Mapping[WebPage, NotebookNode]) -> str:
    def card(page: WebPage) -> str:
        line = escape(notebooks[page].metadata.get("summary", ""))
        return f"{picture_of(notebooks[page], 200)}<div>{link(page, here)}<br>{line}</div>"

    return f'<section class="contents">{contents(pages, "h2", card)}</section>'


def way_in(first: WebPage, here: str) -> str:
    """Write the link that starts the course, and the hidden one to continue it. memory.js shows one of them."""
    question = escape(_("Forget your last lesson, the finished ones and your tests?"))
    resume, forget, begin = escape(_("Continue:")), escape(_("Forget my progress")), escape(_("Start"))
    button = f'<button data-question="{question}">{forget}</button>'
    start = f'<p class="start"><a href="{href(first.name, here)}">{begin}</a></p>'
    return f'<p class="continue" hidden><a>{resume} <b></b></a>{button}</p>{start}'
