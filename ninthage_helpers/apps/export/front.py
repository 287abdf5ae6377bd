"""The front page of an export: what the course is, a way in, and a small picture and a line for each lesson."""

import base64
import io
from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby

from nbformat import NotebookNode
from PIL import Image, ImageOps

from ...i18n import N_, _
from ..lessons import OURS
from ..navigation import WebPage, href

LINES = {  # by the start of each lesson's file name
    "00": N_("Move the sliders of the rulebook's first figure."),
    "01": N_("Ranks, files, and where a character stands."),
    "02": N_("The ground that a unit takes up."),
    "03": N_("The point that a unit turns about."),
    "04": N_("Where the front ends and the flank begins."),
    "05": N_("Who moves when, phase by phase."),
    "06": N_("Which side an enemy must charge."),
    "07": N_("Draw your own unit for a handout."),
    "08": N_("Ten questions on this part."),
    "09": N_("What a wheel costs, and how near you may come."),
    "10": N_("Who sees whom, past terrain and over units."),
    "11": N_("Which models can fight."),
    "12": N_("Ten questions on this part."),
    "13": N_("What has changed since the older books."),
    "14": N_("When a target is harder to hit."),
    "15": N_("Sight, the roll, and room to get there."),
    "16": N_("Ten questions on this part."),
    "gl": N_("Every term, in English and Russian."),
}


def picture_of(notebook: NotebookNode, width: int) -> str:
    """Return an image of a notebook's first picture without its caption, or nothing if it has none."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    for output in (each for each in outputs if "image/png" in each.get("data", {})):
        share = output.metadata.get(OURS, {}).get("picture_share", 1)
        return f'<img src="data:image/png;base64,{without_caption(output.data["image/png"], share, width)}" alt="">'
    return ""


def without_caption(png: str, share: float, width: int | None = None) -> str:
    """Cut the painted sentence and the blank space off a stored still, and shrink it if it is over a width."""
    image, out = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
    table = image.crop((0, 0, image.width, int(image.height * share)))
    _left, top, _right, bottom = ImageOps.invert(table.convert("RGB")).getbbox() or (0, 0, 0, table.height)
    table = table.crop((0, top, table.width, bottom))
    if width:
        table = ImageOps.contain(table.convert("RGB"), (width, width), Image.Resampling.LANCZOS).quantize(128)
    table.save(out, "png")
    return base64.b64encode(out.getvalue()).decode()


def cards(pages: Sequence[WebPage], here: str, notebooks: Mapping[WebPage, NotebookNode], is_course: bool) -> str:
    parts = []
    for part, group in groupby(pages, key=lambda page: page.part):
        items = []
        for page in group:
            link = f'<a href="{href(page.name, here)}" data-page="{escape(page.lesson)}">{escape(page.title)}</a>'
            line = escape(_(LINES[page.source.name[:2]])) if is_course else ""
            items.append(f"<li>{picture_of(notebooks[page], 200)}<div>{link}<br>{line}</div></li>")
        parts.append((f"<h2>{escape(part)}</h2>" if part else "") + f"<ul>{''.join(items)}</ul>")
    return f'<section class="contents">{"".join(parts)}</section>'


def way_in(first: WebPage, here: str) -> str:
    """Write the link that starts the course, and the hidden one to continue it. memory.js shows one of them."""
    question = escape(_("Forget your last lesson, the finished ones and your tests?"))
    resume, forget, begin = escape(_("Continue:")), escape(_("Forget my progress")), escape(_("Start"))
    button = f'<button data-question="{question}">{forget}</button>'
    start = f'<p class="start"><a href="{href(first.name, here)}">{begin}</a></p>'
    return f'<p class="continue" hidden><a>{resume} <b></b></a>{button}</p>{start}'
