"""One notebook as the body of a page: whole as it stands, played where there is script, and fit to print."""

import base64
import gzip
import hashlib
import io
import json
import posixpath
import re
from collections.abc import Collection, Mapping
from html import escape
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode
from PIL import Image, ImageOps

from ...course.recording.recorder import Recording
from ...i18n import _
from ...lessons import WIDGET_VIEW
from .text import as_html, cleaned, embedded


class Lesson:
    def __init__(self, source: Path, name: str, pages: Collection[str], recordings: Mapping[str, Recording]) -> None:
        """`name` is the page's own path in the export, and `pages` those of all."""
        self.source, self.name, self.pages, self.recordings = source, name, pages, recordings
        self.answers: list[str] = []  # a print gathers them at its end
        self.warnings: list[str] = []

    def body(self, notebook: NotebookNode) -> str:
        parts = []
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                parts.append(self._text(cell))
            parts += map(self._output, cell.get("outputs", []))
        if self.answers:
            numbered = ((escape(_("Answer {n}:", n=n)), answer) for n, answer in enumerate(self.answers, 1))
            title, items = (
                escape(_("Answers")),
                "".join(f"<div><b>{name}</b> {answer}</div>" for name, answer in numbered),
            )
            parts.append(f'<section class="on-paper answers"><h2>{title}</h2>{items}</section>')
        return "\n".join(parts)

    def _text(self, cell: NotebookNode) -> str:
        html = as_html(cell.source, self._link, lambda address: self._picture(address, cell.get("attachments", {})))
        html = re.sub(r'<p class="ninthage-hint">.*?</p>', "", html)
        if html.startswith("<hr>") and cell.source.count("\n") == 2 and ".ipynb)" in cell.source:  # a lesson's links
            return "<nav>" + re.sub(r" · <a>[^<]*</a>|<a>[^<]*</a> · ", "", html) + "</nav>"
        title = re.escape(_("Answer"))
        folded = rf"<details><summary>({title}[^<]*)</summary>(.*?)</details>"
        return re.sub(folded, lambda found: self._folded(found[1], found[2]), html, flags=re.DOTALL)

    def _folded(self, title: str, answer: str) -> str:
        self.answers.append(answer)
        see = escape(_("Answer {n} is at the end.", n=len(self.answers)))
        return (
            f'<details class="on-screen"><summary>{title}</summary>{answer}</details><p class="on-paper see">{see}</p>'
        )

    def _link(self, address: str) -> str | None:
        path, mark, anchor = address.partition("#")
        if path.endswith(".ipynb") and ":" not in path:
            page = path.removesuffix(".ipynb") + ".html"
            is_there = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), unquote(page))) in self.pages
            return page + mark + anchor if is_there else None
        return address if re.match(r"https?://|mailto:|[^:]*$", address) else None

    def _picture(self, address: str, attachments: Mapping[str, Mapping[str, str]]) -> str | None:
        found = embedded(address, self.source.parent, attachments)
        if found is None:
            self.warnings.append(_("The picture {name} was not found.", name=address[:80]))
        return found

    def _output(self, output: NotebookNode) -> str:
        data = output.get("data", {})
        if "ninthage" in output.get("metadata", {}) and "image/png" in data:
            return self._ours(output)
        for kind in ("image/png", "image/jpeg", "image/svg+xml"):
            if kind in data:
                encoded = base64.b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
                width = output.metadata.get(kind, {}).get("width")
                return f"<figure>{_image(kind, encoded, data.get('text/plain', ''), width)}</figure>"
        if WIDGET_VIEW in data:
            name = data.get("text/plain", "?").partition("(")[0]
            self.warnings.append(_("The widget {name} cannot be recorded, and is left out.", name=name))
            return ""
        if "text/markdown" in data:
            return as_html(data["text/markdown"], self._link, lambda address: self._picture(address, {}))
        if "text/html" in data:
            html = re.sub(r"<style.*?</style>", "", data["text/html"], flags=re.DOTALL)
            return cleaned(html, self._link, lambda address: self._picture(address, {}))
        text = output.get("text") if output.get("name") == "stdout" else data.get("text/plain")
        if output.output_type == "error":
            text = f"{output.ename}: {output.evalue}"
        return f"<pre>{escape(text)}</pre>" if text else ""

    def _ours(self, output: NotebookNode) -> str:
        """An explorer or a drill: its stills, and its recording if it has one."""
        recording, stills = self.recordings.get(output.data.get(WIDGET_VIEW, {}).get("model_id")), []
        if recording is None:  # then the notebook's own picture serves
            ours, words = output.metadata["ninthage"], output.data["text/plain"]
            png = _without_caption(output.data["image/png"], float(ours["picture_share"]))
            stills.append(self._still(_image("image/png", png, words, 480), words, ours.get("answer", "")))
        for svg, caption, answer in recording.stills if recording else ():
            picture = _image("image/svg+xml", base64.b64encode(svg.encode()).decode(), caption, 480)
            stills.append(self._still(picture, caption, answer))
        reel = ""
        if recording and recording.reel:
            packed = gzip.compress(
                json.dumps(recording.reel, separators=(",", ":"), ensure_ascii=False).encode(), 6, mtime=0
            )
            digest = hashlib.sha256(packed).hexdigest()[:8]
            reel = (
                f'<script type="application/gzip" data-digest="{digest}">{base64.b64encode(packed).decode()}</script>'
            )
        more = ""
        if recording and recording.has_more:
            said = _("This page has only some of the controls. The live course has them all: run ninthage learn.")
            more = f'<p class="ninthage-do more">{escape(said)}</p>'
        return f'<div class="recorded">{reel}<div class="stills">{"".join(stills)}</div></div>{more}'

    def _still(self, picture: str, caption: str, answer: str) -> str:
        if not answer:
            return f"<figure>{picture}<figcaption>{escape(caption)}</figcaption></figure>"
        folded = self._folded(escape(_("Answer")), escape(answer))
        number = escape(_("Question {n}.", n=len(self.answers)))
        words = f'<figcaption><b class="on-paper">{number} </b>{escape(caption)}</figcaption>'
        return f'<figure class="question">{picture}{words}{folded}</figure>'


def _image(kind: str, encoded: str, words: str, width: object) -> str:
    size = f' width="{escape(str(width))}"' if width else ""
    return f'<img src="data:{kind};base64,{escape("".join(encoded.split()))}"{size} alt="{escape(words)}">'


def _without_caption(png: str, share: float) -> str:
    """A stored explorer has its sentence painted under the picture. A page can do better: real text."""
    image, out = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
    table = image.crop((0, 0, image.width, int(image.height * share)))
    _left, top, _right, bottom = ImageOps.invert(table.convert("RGB")).getbbox() or (0, 0, 0, table.height)
    table.crop((0, top, table.width, bottom)).save(out, "png")  # nothing will grow into the blank space
    return base64.b64encode(out.getvalue()).decode()
