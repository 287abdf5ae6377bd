"""The contents, and the bar at the top of a lesson, for the app and the export alike."""

import posixpath
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ..i18n import _, language_name
from .lessons import GLOSSARY


class WebPage(NamedTuple):
    source: Path
    name: str  # its path among the pages
    lang: str
    title: str
    part: str = ""
    edition: int | None = None  # A page of a lesson for every edition has one.
    lesson: str = ""  # Such a page is remembered in a browser by this name, which is the same in each edition.


def href(name: str, start: str) -> str:
    return quote(posixpath.relpath(name, posixpath.dirname(start) or "."))


def link(page: WebPage, here: str) -> str:
    """Write a link to a lesson, by which memory.js also knows it."""
    current, lesson = ' aria-current="page"' if page.name == here else "", escape(page.lesson or page.name)
    return f'<a href="{href(page.name, here)}" data-page="{lesson}"{current}>{escape(page.title)}</a>'


def contents(pages: Sequence[WebPage], heading: str, entry: Callable[[WebPage], str]) -> str:
    """List some pages part by part. `heading` is the tag for a part's title."""
    parts = []
    for part, group in groupby(pages, key=lambda page: page.part):
        items = "".join(f"<li>{entry(page)}</li>" for page in group)
        parts.append((f"<{heading}>{escape(part)}</{heading}>" if part else "") + f"<ul>{items}</ul>")
    return "".join(parts)


def top_bar(page: WebPage, pages: Sequence[WebPage], home: str = "") -> str:
    """Make the bar with the contents and the links. `home` names a page that lists all the others."""
    own, title = [each for each in pages if each.lang == page.lang], escape(_("Contents"))
    links = [(home, page.lang, _("Home"))] if home not in ("", page.name) else []
    links += [(each.name, each.lang, each.title) for each in own if each.source.name == GLOSSARY != page.source.name]
    twins = (each for each in pages if each.lang != page.lang and each.source.name == page.source.name)
    links += [(each.name, each.lang, language_name(each.lang)) for each in twins]
    row = "".join(f'<a href="{href(name, page.name)}" lang="{lang}">{escape(text)}</a>' for name, lang, text in links)
    listed = contents(own, "b", partial(link, here=page.name))
    return f'<nav class="ninthage-top"><details><summary>{title}</summary>{listed}</details>{row}</nav>'
