"""The contents, and the bar at the top of a lesson, for the app and the export alike."""

import posixpath
from collections.abc import Sequence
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


def contents(pages: Sequence[WebPage], here: str) -> str:
    items = []
    for part, group in groupby(pages, key=lambda page: page.part):
        items += [f"<li><b>{escape(part)}</b></li>"] if part else []
        for page in group:
            lesson = escape(page.lesson or page.name)
            current = ' aria-current="page"' if page.name == here else ""
            items.append(
                f'<li><a href="{href(page.name, here)}" data-page="{lesson}"{current}>{escape(page.title)}</a></li>'
            )
    return f"<ul>{''.join(items)}</ul>"


def top_bar(page: WebPage, pages: Sequence[WebPage], home: str = "") -> str:
    """Make the bar with the contents and the links. `home` names a page that lists all the others."""
    listed = contents([each for each in pages if each.lang == page.lang], page.name)
    first_page = escape(_("Home"))
    links = [f'<a href="{href(home, page.name)}">{first_page}</a>'] if home not in ("", page.name) else []
    links += [
        f'<a href="{href(each.name, page.name)}">{escape(each.title)}</a>'
        for each in pages
        if each.lang == page.lang and each.source.name == GLOSSARY and each.name != page.name
    ]
    links += [
        f'<a href="{href(each.name, page.name)}" lang="{each.lang}">{language_name(each.lang)}</a>'
        for each in pages
        if each.lang != page.lang and each.source.name == page.source.name
    ]
    title = escape(_("Contents"))
    return f'<nav class="ninthage-top"><details><summary>{title}</summary>{listed}</details>{"".join(links)}</nav>'
