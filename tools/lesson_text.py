"""The text of a lesson in each edition.

In a source, `[[23: these words]]` are for the readers of the 2nd and 3rd editions alone. A mark stays within one line,
and holds no other. In a notebook the 1st edition's text stands open, and that of the others is labelled and folded.
Our own pages show the text of the reader's edition, and hide the rest. A mark round a heading, as in
`[[12: ## Round bases]]`, is for the whole section, with its pictures.
"""

import re
from collections import defaultdict
from itertools import groupby

from nbformat import NotebookNode

from ninthage_helpers.i18n import listed
from ninthage_helpers.lessons import NOT_IN, edition_classes
from ninthage_helpers.rules.editions import EDITIONS
from ninthage_helpers.words.names import edition_title

MARK = re.compile(r"\[\[([123]+): (.*?)]]")

MARKED_HEADING = re.compile(r"\[\[([123]+): (## .*?)]]")


def tag_sections(cells: list[NotebookNode]) -> None:
    """Tag the cells from each marked heading up to the next heading with the editions that leave them out."""
    tags: list[str] = []
    for cell in cells:
        if heading := MARKED_HEADING.match(cell.source):
            tags = [NOT_IN.format(edition) for edition in EDITIONS if str(edition) not in heading[1]]
            cell.source = heading[2] + cell.source[heading.end() :]
        elif cell.cell_type == "markdown" and cell.source.startswith("## "):
            tags = []
        if tags:
            cell.metadata["tags"] = tags


def in_edition(text: str, edition: int) -> str:
    """Return a text as the reader of one edition sees it. A line of which nothing is left is dropped."""
    lines = ((line, MARK.sub(lambda mark: mark[2] * (str(edition) in mark[1]), line)) for line in text.split("\n"))
    return "\n".join(seen for line, seen in lines if seen or not line)


def for_every_edition(text: str) -> str:
    """Write each run of paragraphs that have marks once for each version of it, in the language in use."""
    parts = []
    for has_marks, paragraphs in groupby(text.split("\n\n"), key=lambda paragraph: bool(MARK.search(paragraph))):
        run = "\n\n".join(paragraphs)
        versions = defaultdict[str, list[int]](list)
        for edition in EDITIONS:
            versions[in_edition(run, edition)].append(edition)
        parts += [_wrapped(version, editions) for version, editions in versions.items()] if has_marks else [run]
    return "\n\n".join(parts)


def _wrapped(text: str, editions: list[int]) -> str:
    classes = edition_classes(editions)
    if 1 in editions:
        return f'<div class="{classes}">\n\n{text}\n\n</div>'
    label = listed([edition_title(edition) for edition in editions])
    return f'<details class="{classes}"><summary>{label}</summary>\n\n{text}\n\n</details>'
