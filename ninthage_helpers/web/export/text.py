"""A notebook's text as HTML in which nothing can run, and which needs no other file."""

import base64
import mimetypes
import re
from collections.abc import Callable, Mapping
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

from nbconvert.filters.markdown import markdown2html_mistune

TAGS = re.compile(
    "a|b|blockquote|br|code|dd|del|details|div|dl|dt|em|h[1-6]|hr|i|img|kbd|li|ol|p|pre|s|small|span|strong|sub|summary|"
    "sup|table|tbody|td|tfoot|th|thead|tr|u|ul"
)
ATTRIBUTES = {"alt", "class", "colspan", "id", "lang", "rowspan", "start", "title", "width"}


def as_html(markdown: str, link: Callable[[str], str | None], picture: Callable[[str], str | None]) -> str:
    return cleaned(markdown2html_mistune(markdown.replace("](attachment:", "](attached:")), link, picture)


def cleaned(html: str, link: Callable[[str], str | None], picture: Callable[[str], str | None]) -> str:
    """`link` and `picture` give the address to use for each, or None to leave only its words."""
    cleaner = _Cleaner(link, picture)
    cleaner.feed(html)
    cleaner.close()
    return "".join(cleaner.parts)


def embedded(address: str, folder: Path, attachments: Mapping[str, Mapping[str, str]]) -> str | None:
    """A picture from the notebook or from a file by it, as an address that holds it."""
    name = unquote(address)
    if re.match(r"data:image/|https?://", address):
        return address
    if found := attachments.get(re.sub("^attach(ed|ment):", "", name)):
        kind, data = next(iter(found.items()))
        return f"data:{kind};base64,{data}"
    guessed = mimetypes.guess_type(name)[0] or ""
    if guessed.startswith("image/") and (folder / name).is_file():
        return f"data:{guessed};base64,{base64.b64encode((folder / name).read_bytes()).decode()}"
    return None


class _Cleaner(HTMLParser):
    """Keeps the tags of plain text. Any other is shown as it was typed."""

    def __init__(self, link: Callable[[str], str | None], picture: Callable[[str], str | None]) -> None:
        super().__init__()
        self.link, self.picture = link, picture
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not TAGS.fullmatch(tag):
            self.parts.append(escape(self.get_starttag_text() or ""))
            return
        given = {key: value or "" for key, value in attrs}
        kept: dict[str, str | None] = {key: value for key, value in given.items() if key in ATTRIBUTES}
        if tag == "a":
            kept["href"] = self.link(given.get("href", "").strip())
        elif tag == "img":
            kept["src"] = self.picture(given.get("src", "").strip())
        spelt = "".join(f' {key}="{escape(value)}"' for key, value in kept.items() if value is not None)
        self.parts.append(f"<{tag}{spelt}>")

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append(f"</{tag}>" if TAGS.fullmatch(tag) else escape(f"</{tag}>"))

    def handle_data(self, data: str) -> None:
        self.parts.append(escape(data, quote=False))
