"""The stored lessons as pages that need no Python, no script and no network."""

import base64
import io
import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.filters.markdown import markdown2html_mistune
from PIL import Image, ImageOps

from ..files import shipped
from ..i18n import LANGUAGES, _, language_name, speaking

STYLE = Path(__file__).with_name("export.css").read_text("utf-8")


def pages(languages: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each page's path and its HTML."""
    contents = []
    for lang in languages:
        items = []
        for path in sorted((shipped("notebooks") / lang).glob("*.ipynb")):
            notebook = nbformat.read(path, as_version=4)
            items.append(f'<li><a href="{lang}/{path.stem}.html">{escape(notebook.metadata.title)}</a></li>')
            with speaking(lang):
                page = _lesson(notebook, lang, languages)
            yield f"{lang}/{path.stem}.html", page
        with speaking(lang):
            about = _("An unofficial course on the geometry and turn order of The 9th Age.")
        heading = f"<h2>{language_name(lang)}</h2><p>{about}</p>"
        contents.append(f'<section lang="{lang}">{heading}<ul class="contents">{"".join(items)}</ul></section>')
    yield "index.html", _page(languages[0], "The 9th Age", "<h1>The 9th Age</h1>" + "\n".join(contents))


def _lesson(notebook: Any, lang: str, languages: Sequence[str]) -> str:
    index = _("All lessons")
    still = _("The pictures on this page are still; the sliders are in the live course.")
    parts = [f'<header><a href="../index.html">{index}</a> · {still}</header>']
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            text = cell.source
            for absent in set(LANGUAGES) - set(languages):
                text = re.sub(rf" · \[[^]]*]\(\.\./{absent}/[^)]*\)|\[[^]]*]\(\.\./{absent}/[^)]*\) · ", "", text)
            body = markdown2html_mistune(text.replace(".ipynb)", ".html)"))
            parts.append(f"<nav>{body}</nav>" if cell is notebook.cells[-1] else body)
        parts += [_figure(output) for output in cell.get("outputs", []) if "image/png" in output.get("data", {})]
    return _page(lang, notebook.metadata.title, "\n".join(parts))


def _figure(output: Any) -> str:
    """A stored explorer has its sentence painted under the picture. A page can do better: real text."""
    png, words, ours = output.data["image/png"], escape(output.data["text/plain"]), output.metadata.get("ninthage", {})
    if share := ours.get("picture_share"):
        image, out = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
        table = image.convert("RGB").crop((0, 0, image.width, int(image.height * share)))
        _left, top, _right, bottom = ImageOps.invert(table).getbbox() or (0, 0, 0, table.height)
        table.crop((0, top, table.width, bottom)).save(out, "png")  # nothing will grow into the blank space
        png = base64.b64encode(out.getvalue()).decode()
    picture = (
        f'<img src="data:image/png;base64,{png.strip()}" width="{output.metadata["image/png"]["width"]}" alt="{words}">'
    )
    fold = _("Answer")
    caption = f"<figcaption>{words}</figcaption>" if share else ""
    answer = f"<details><summary>{fold}</summary>{escape(ours['answer'])}</details>" if "answer" in ours else ""
    return f"<figure>{picture}{caption}</figure>{answer}"


def _page(lang: str, title: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{STYLE}</style>
<body>
{body}
</body>
</html>
"""
