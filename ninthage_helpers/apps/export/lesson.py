"""One notebook as the body of a page: whole as it stands, played where there is script, and fit to print."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path

from bs4 import Tag
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from ...i18n import _
from ...stills import WIDGET_VIEW
from ..editions import INSTRUCTION, LINE_OF_EDITIONS, built_from, for_edition
from ..lessons import cell_names
from ..running.streams import as_stored
from .addresses import Attachments, embedded, link_to
from .formulas import NOT_TYPESET
from .front import without_caption
from .markup import cleaned, from_markdown, parsed
from .reel import Json, Recording

PICTURES = ("image/png", "image/jpeg", "image/svg+xml", "image/gif", "image/webp")
RECORDED = '<div class="recorded">{}<div class="stills">{}</div></div>'
NEEDS_A_PROGRAM = "script, iframe, object, embed, canvas, svg"


class Lesson:
    def __init__(self, source: Path, name: str, pages: Mapping[str, str], recordings: Mapping[str, Recording]) -> None:
        """Prepare to write one page. `name` is its own path in the export, and `pages` are as for `link_to`."""
        self.source, self.name, self.pages, self.recordings = source, name, pages, recordings
        self.answers: list[str] = []  # a print gathers them at its end
        self.warnings: list[str] = []
        self._cell = ""  # This names the cell that is being written.

    def body(self, notebook: NotebookNode) -> str:
        parts = []
        for cell, self._cell in zip(notebook.cells, cell_names(notebook), strict=True):
            if cell.cell_type == "markdown":
                parts.append(self._text(cell))
            parts.append(self._outputs(iter(as_stored(cell.get("outputs", [])))))
        if self.answers:
            numbered = ((escape(_("Answer {n}:", n=n)), answer) for n, answer in enumerate(self.answers, 1))
            title = escape(_("Answers"))
            items = "".join(f"<div><b>{name}</b> {answer}</div>" for name, answer in numbered)
            is_test = any(each.reel and each.reel.get("test") for each in self.recordings.values())
            classes = "on-paper answers of-a-test" if is_test else "on-paper answers"
            parts.append(f'<section class="{classes}"><h2>{title}</h2>{items}</section>')
        return "\n".join(parts)

    def _text(self, cell: NotebookNode) -> str:
        is_ours = cell.get("id", "").startswith("cell-")
        if is_ours and cell.source.startswith("---\n"):
            return self._lesson_links(cell.source)
        marked = built_from(cell)
        words = INSTRUCTION.sub(_instruction, for_edition(marked, 1)) if marked else cell.source
        text = self._piece(from_markdown(words), cell.get("attachments", {}))
        if cell.get("id") == LINE_OF_EDITIONS:
            return f'<div class="ninthage-editions">{text}</div>'
        for summary in text.select("details > summary"):
            if summary.text.strip().startswith(_("Answer")) and (details := summary.parent):
                title = summary.extract().decode_contents()
                details.replace_with(parsed(self._folded(title, details.decode_contents().strip())))
        return str(text)

    def _lesson_links(self, markdown: str) -> str:
        """Make the row of links at a lesson's end. Those to lessons outside this export are dropped with no remark."""
        links = []
        for link in re.split(r"(?<=[)*]) · (?=[\[*])", markdown.split("\n")[-1]):  # a title has such a dot too
            address = "".join(re.findall(r"\]\(([^)]*)\)", link)[:1])
            if not address or link_to(address, self.source, self.name, self.pages):
                links.append(link)
        return f"<nav><hr>{self._piece(from_markdown(' · '.join(links)))}</nav>"

    def _piece(self, html: str, attachments: Attachments | None = None) -> Tag:
        piece = cleaned(html)
        for link in piece.select("a[href]"):
            address = str(link.attrs.pop("href")).strip()
            if found := link_to(address, self.source, self.name, self.pages):
                link.attrs.update(found)
            else:
                said = _("The link to {name} leads out of the export, and is left out.", name=address[:80])
                link.insert_after(" ", parsed(self._left_out(said)))
        for media in piece.select("[src]"):
            address = str(media["src"]).strip()
            if held := embedded(address, self.source, attachments or {}):
                media["src"] = held
            elif (whole := media.css.closest("audio, video") or media).parent:
                said = _("The picture {name} was not found.", name=address[:80])
                whole.replace_with(parsed(self._left_out(said)))
        for formula in piece.select(f".{NOT_TYPESET}"):
            formula.insert_after(" ", parsed(self._left_out(_("This formula could not be typeset."))))
        return piece

    def _left_out(self, said: str, advice: str = "") -> str:
        """Return a mark for the page that says what is left out, and note a warning with `advice` for the author."""
        if (warning := f"{self._cell}: {said} {advice}".strip()) not in self.warnings:
            self.warnings.append(warning)
        return f'<small class="left-out">{escape(said)}</small>'

    def _folded(self, title: str, answer: str) -> str:
        self.answers.append(answer)
        see = escape(_("Answer {n} is at the end.", n=len(self.answers)))
        fold = f'<details class="on-screen"><summary>{title}</summary>{answer}</details>'
        return f'{fold}<p class="on-paper see">{see}</p>'

    def _outputs(self, outputs: Iterator[NotebookNode]) -> str:
        """Write outputs up to the end of the fold that they are in. A closed page of an Accordion is such a fold."""
        parts = []
        for output in outputs:
            if "ends_a_fold" in output.get("metadata", {}):
                break
            title = output.get("metadata", {}).get("begins_a_fold")
            parts.append(self._folded(escape(title), self._outputs(outputs)) if title else self._output(output))
        return "\n".join(parts)

    def _output(self, output: NotebookNode) -> str:
        data = output.get("data", {})
        view = data.get(WIDGET_VIEW, {}).get("model_id")
        if view in self.recordings or ("ninthage" in output.get("metadata", {}) and "image/png" in data):
            return self._ours(output)
        shown = self._shown(output)
        if view:
            name = data.get("text/plain", "?").partition("(")[0]
            said = _("The widget {name} cannot be recorded. It works only in the notebook.", name=name)
            return f"{shown}<p>{self._left_out(said)}</p>"
        return shown

    def _shown(self, output: NotebookNode) -> str:
        data = output.get("data", {})
        for kind in (each for each in PICTURES if each in data):
            encoded = base64.b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            width = output.metadata.get(kind, {}).get("width")
            return f"<figure>{_image(kind, encoded, data.get('text/plain', ''), width)}</figure>"
        if markdown := data.get("text/markdown") or ("text/html" not in data and data.get("text/latex")):
            return str(self._piece(from_markdown(markdown)))
        if "text/html" in data:
            html = parsed(data["text/html"])
            programs = html.select(NEEDS_A_PROGRAM)
            for unseen in html.select(f"head, style, link, meta, title, {NEEDS_A_PROGRAM}"):
                unseen.extract()
            for wrapper in html.select("html, body"):
                wrapper.unwrap()
            return str(self._piece(str(html))) + "".join(self._unshown(each.name) for each in programs[:1])
        if others := sorted(data.keys() - {"text/plain"}):
            return "" if WIDGET_VIEW in others else self._unshown(others[0])
        text = output.get("text") if output.get("name") == "stdout" else data.get("text/plain")
        if output.output_type == "error":
            text = f"{output.ename}: {output.evalue}"
        return f"<pre>{escape(strip_ansi(text))}</pre>" if text else ""

    def _unshown(self, kind: str) -> str:
        said = _("An output ({kind}) is left out. It shows only in the notebook.", kind=kind)
        return f"<p>{self._left_out(said)}</p>"

    def _ours(self, output: NotebookNode) -> str:
        """Write one of our explorers or drills: its stills, and its recording if it has one."""
        recording = self.recordings.get(output.data.get(WIDGET_VIEW, {}).get("model_id"))
        if recording is None:  # then the notebook's own picture serves
            ours, words = output.metadata["ninthage"], output.data["text/plain"]
            png = without_caption(output.data["image/png"], float(ours["picture_share"]))
            return RECORDED.format("", self._still("image/png", png, words, ours.get("answer", "")))
        encoded = ((base64.b64encode(svg.encode()).decode(), *words) for svg, *words in recording.stills)
        stills = "".join(self._still("image/svg+xml", *each) for each in encoded)
        return RECORDED.format(_packed(recording.reel) if recording.reel else "", stills) + self._lacking(recording)

    def _lacking(self, recording: Recording) -> str:
        """Say what the live course has that a recording lacks."""
        more = escape(_("This page has only some of the controls. The live course has them all: run ninthage learn."))
        more = f'<p class="ninthage-do more">{more}</p>' if recording.has_more else ""
        if recording.left_out:
            said = _("Some controls did not fit on this page. They work only in the notebook.")
            advice = _("A “record” comment chooses among them: {names}.", names=", ".join(recording.left_out))
            more += f"<p>{self._left_out(said, advice)}</p>"
        if recording.thinned:
            said = _("The page has only these values: {values}.", values="; ".join(recording.thinned))
            self._left_out(said, _("A “record” comment chooses others."))
        return more

    def _still(self, kind: str, encoded: str, caption: str, answer: str) -> str:
        picture = _image(kind, encoded, caption, 480)
        if not answer:
            return f"<figure>{picture}<figcaption>{escape(caption)}</figcaption></figure>"
        folded = self._folded(escape(_("Answer")), escape(answer))
        number = escape(_("Question {n}.", n=len(self.answers)))
        words = f'<figcaption><b class="on-paper">{number} </b>{escape(caption)}</figcaption>'
        return f'<figure class="question">{picture}{words}{folded}</figure>'


def _packed(reel: Json) -> str:
    packed = gzip.compress(json.dumps(reel, separators=(",", ":"), ensure_ascii=False).encode(), 6, mtime=0)
    digest = hashlib.sha256(json.dumps(reel.get("questions")).encode()).hexdigest()[:12]
    return f'<script type="application/gzip" data-digest="{digest}">{base64.b64encode(packed).decode()}</script>'


def _instruction(marked: re.Match[str]) -> str:
    """Wrap an instruction so that it shows only where it can be followed. One that needs Python never can be."""
    return "" if marked[1] else f'<span class="ninthage-do">{marked[2]}</span>'


def _image(kind: str, encoded: str, words: str, width: object) -> str:
    size = f' width="{escape(str(width))}"' if width else ""
    return f'<img src="data:{kind};base64,{escape("".join(encoded.split()))}"{size} alt="{escape(words)}">'
