"""From a lesson to the plain notebook of one edition.

A text cell of ours keeps in its metadata the marked words that it was built from. There `[[23: these words]]` are for
the 2nd and 3rd editions alone, and `[[12: ## A heading]]` takes its whole section along. `{{These}}` need controls, and
`{{live: these}}` need Python. A teacher's lesson for every edition has HTML blocks in place of those marks.
"""

import copy
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ..i18n import LANGUAGES, _, speaking
from ..words import edition_names, edition_title
from .lessons import FREE_TABLE, OURS, Notebook, code_of, folder_of, lesson_files, read_notebook

FOR_EDITIONS = re.compile(r"\[\[([123]+): (.*?)]]")
INSTRUCTION = re.compile(r"\{\{(live: )?(.+?)}}")
BLOCK = re.compile(r"""<(div|details) class=["'](ninthage-only[^"']*)["']>(?:<summary>[^<]*</summary>)?""")
SETTING = re.compile(r"""set_edition\((?:1|["']chosen["'])\)""")
HINT = re.compile(r'\s*<p class="ninthage-hint">.*</p>')
LINE_OF_EDITIONS = "cell-editions"  # This is the id of the cell that links to the other editions.


def for_edition(marked: str, edition: int) -> str:
    """Keep the marked words of one edition, and drop any line of which nothing is left."""
    kept = partial(FOR_EDITIONS.sub, lambda words: words[2] if str(edition) in words[1] else "")
    return "\n".join(kept(line) for line in marked.split("\n") if kept(line) or not line)


def plain(marked: str, edition: int = 1) -> str:
    return INSTRUCTION.sub(r"\2", for_edition(marked, edition))


def built_from(cell: dict[str, Any]) -> str | None:
    """Return the words that a cell was built from, unless someone has edited it since."""
    marked: str | None = cell["metadata"].get(OURS, {}).get("marked")
    return marked if marked and plain(marked) == "".join(cell["source"]) else None


def is_for_every_edition(notebook: Notebook) -> bool:
    return any("chosen" in setting for setting in SETTING.findall(code_of(notebook)))


def in_edition(notebook: Notebook, edition: int, drawn_in: int = 1) -> Any:
    """Return a copy of a lesson that is of one edition throughout. Outputs that were `drawn_in` another are dropped."""
    found, is_left_out = copy.deepcopy({**notebook, "cells": []}), False
    for cell in copy.deepcopy(notebook["cells"]):
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell["source"] = SETTING.sub(f"set_edition({edition})", source)
            cell.update({} if edition == drawn_in else {"outputs": [], "execution_count": None})
        elif marked := built_from(cell):
            if heading := re.match(r"(?:\[\[([123]+): )?## ", marked):
                is_left_out = str(edition) not in (heading[1] or "123")
            cell["source"], cell["metadata"][OURS]["marked"] = plain(marked, edition), for_edition(marked, edition)
        else:
            cell["source"] = HINT.sub("", _with_blocks_of(edition, source))
        if not is_left_out and f"not-in-edition-{edition}" not in cell["metadata"].get("tags", ()):
            found["cells"].append(cell)
    return found


def _with_blocks_of(edition: int, text: str) -> str:
    """Unwrap the HTML blocks that are for one edition, and drop the others."""
    while block := BLOCK.search(text):
        depth, inside = 1, text[block.end() :]
        for tag in re.finditer(rf"<(/?){block[1]}\b[^>]*>|\Z", inside):
            depth += -1 if tag[1] else 1
            if not depth or not tag[0]:
                break
        kept = inside[: tag.start()].strip("\n") if f"ninthage-in-{edition}" in block[2] else ""
        text = text[: block.start()] + kept + (inside[tag.end() :] if kept else inside[tag.end() :].lstrip("\n"))
    return text.rstrip()


def with_other_editions(notebook: Any, edition: int, address: Callable[[int], str]) -> Any:
    """Begin a notebook with a line that names its edition, and links to the other two."""
    names = edition_names() | {3: _("3rd, which is played now")}
    one, other = (f"[{name}]({address(each)})" for each, name in names.items() if each != edition)
    title = edition_title(edition)
    said = _("**{edition}.** Switch to the {one}, or to the {other}.", edition=title, one=one, other=other)
    line = {"cell_type": "markdown", "id": LINE_OF_EDITIONS, "metadata": {}, "source": said}
    return {**notebook, "nbformat_minor": 5, "cells": [line, *notebook["cells"]]}


def in_the_course(lesson: Notebook, name: str, lang: str, edition: int, drawn_in: int = 1) -> Any:
    """Return a lesson as it lies in the folder of a language and an edition, where its links stay in that edition."""
    notebook = in_edition(lesson, edition, drawn_in)
    notebook["cells"] = [cell for cell in notebook["cells"] if cell.get("id") != "cell-hint"]
    for cell in (each for each in notebook["cells"] if each["cell_type"] == "markdown"):
        for other in LANGUAGES:
            cell["source"] = cell["source"].replace(f"](../{other}/", f"](../{folder_of(other, edition)}/")
    if name == FREE_TABLE:
        return notebook
    with speaking(lang):
        return with_other_editions(notebook, edition, lambda each: f"../{folder_of(lang, each)}/{name}")


def course(lang: str, edition: int) -> dict[str, Any]:
    """Return each lesson of a language and an edition, by its file's name."""
    return {path.name: in_the_course(read_notebook(path), path.name, lang, edition) for path in lesson_files(lang)}
