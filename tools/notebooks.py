"""Lessons: one Markdown source becomes an executed notebook in each language.

In a source, `<!-- en -->` starts a text cell and `<!-- ru -->` its Russian twin. Code cells are shared, and so is a
`<!-- record: … -->` line before one. ninthage_helpers/apps/editions.py explains the marks in the text.
"""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import dropwhile
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient

from ninthage_helpers.apps.editions import for_edition, plain
from ninthage_helpers.apps.lessons import FREE_TABLE, GLOSSARY, OURS, PLAN, drop_widgets, read_notebook, wording
from ninthage_helpers.errors import InputError
from ninthage_helpers.files import shipped, write
from ninthage_helpers.i18n import LANGUAGES, _, language_name, speaking
from ninthage_helpers.rules.editions import EDITIONS

SOURCE = shipped("notebooks") / "source"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
TWINS = re.compile(r'"([^"|\n]+\|[^"\n]+)"')  # a text in code, with a part for each language
SUMMARY = re.compile(r"<!-- summary: (.*) -->\n")  # the lesson's line on the front page, in each language
BUILT = "ninthage_built"  # This key of a notebook's metadata holds the digest of its wording as it was built.


def unexecuted(source: Path, lang: str) -> nbformat.NotebookNode:
    cells, plan, text = [], None, source.read_text("utf-8")
    for cell in jupytext.reads(SUMMARY.sub("", text), fmt="md").cells:
        if cell.cell_type == "code":
            code = TWINS.sub(lambda twins: f'"{twins[1].split("|")[LANGUAGES.index(lang)]}"', cell.source)
            cells.append(nbformat.v4.new_code_cell(code, metadata={OURS: {"record": plan[1].strip()}} if plan else {}))
            plan = None
        else:
            cells += map(_text_cell, _texts(PLAN.sub("", cell.source), lang, source.name))
            plan = PLAN.search(cell.source)
    with speaking(lang):
        heading = "## " + _("Work it out yourself")
        hint = _("To make the pictures move, choose Run → Run All Cells.")
    for cell in dropwhile(lambda cell: not cell.source.startswith(heading), cells):
        cell.metadata.setdefault(OURS, {})["shows_code"] = True
    imports = next(cell for cell in cells if cell.cell_type == "code")
    imports.source = _with_settings(imports.source, lang, has_an_edition=f"{source.stem}.ipynb" != FREE_TABLE)
    cells.append(nbformat.v4.new_markdown_cell(_links(source, lang)))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    if any("explore(" in cell.source or "drill(" in cell.source for cell in cells):
        cells.insert(1, nbformat.v4.new_markdown_cell(f"*{hint}*", id="cell-hint"))
    metadata = {**METADATA, "title": _title(source, lang), BUILT: wording({"cells": cells})}
    if summary := SUMMARY.search(text):
        metadata["summary"] = summary[1].split("|")[LANGUAGES.index(lang)]
    notebook: nbformat.NotebookNode = nbformat.v4.new_notebook(cells=cells, metadata=metadata)
    return notebook


def _text_cell(marked: str) -> nbformat.NotebookNode:
    """Make a cell of the 1st edition's plain words. Each has its marked words too, by which its section is known."""
    cell: nbformat.NotebookNode = nbformat.v4.new_markdown_cell(plain(marked), metadata={OURS: {"marked": marked}})
    return cell


def _with_settings(imports: str, lang: str, has_an_edition: bool) -> str:
    """Add to a lesson's line of imports the calls that set its edition and its language."""
    settings = ({"set_edition": "1"} if has_an_edition else {}) | (
        {"set_language": f'"{lang}"'} if lang != "en" else {}
    )
    if not settings:
        return imports
    imports, *rest = imports.split("\n")
    module, names = imports.split(" import ")
    if module == "from ninthage_helpers":
        lines = [f"{module} import {', '.join(sorted([*names.split(', '), *settings]))}"]
    else:
        lines = [f"from ninthage_helpers import {', '.join(settings)}", imports]
    return "\n".join([*lines, "", *(f"{name}({value})" for name, value in settings.items()), *rest])


def executed(source: Path, lang: str) -> bytes:
    """Run a lesson and return it with its pictures but no widgets, since a stored widget opens as "model not found"."""
    notebook = unexecuted(source, lang)
    metadata = dict(notebook.metadata)
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, timeout=120, record_timing=False, store_widget_state=False)
        client.execute(cwd=scratch, stderr=subprocess.DEVNULL)
    notebook.metadata = {**metadata, **METADATA}
    drop_widgets(notebook)
    return f"{nbformat.writes(notebook)}\n".encode()


def build(pattern: str = "") -> None:
    def one(job: tuple[Path, str]) -> None:
        source, lang = job
        write(SOURCE.parent / lang / f"{source.stem}.ipynb", executed(source, lang))
        print(f"notebooks/{lang}/{source.stem}.ipynb")

    jobs = [(source, lang) for source in sorted(SOURCE.glob(f"{pattern}*.md")) for lang in LANGUAGES]
    for source, lang in jobs:
        if was_edited(SOURCE.parent / lang / f"{source.stem}.ipynb"):
            sys.exit(
                f"notebooks/{lang}/{source.stem}.ipynb was edited by hand, so nothing was built. "
                f"Make the change in notebooks/source/{source.name}, delete the notebook, and build again."
            )
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(one, jobs))


def was_edited(built: Path) -> bool:
    return built.exists() and wording(notebook := read_notebook(built)) != notebook["metadata"].get(BUILT)


def _texts(markdown: str, lang: str, name: str) -> list[str]:
    before, *parts = re.split(r"^<!-- (\w+) -->$", markdown, flags=re.MULTILINE)
    marks, texts = parts[::2], [text.strip() for text in parts[1::2]]
    if before.strip() or marks != list(LANGUAGES) * (len(marks) // len(LANGUAGES)):
        raise InputError(f"{name}: text needs a part in each of {LANGUAGES}, in that order, near “{markdown[:60]}”")
    for start in range(0, len(texts), len(LANGUAGES)):
        twins = texts[start : start + len(LANGUAGES)]
        if not all(twins) or len(set(map(_lines_in_each_edition, twins))) > 1:
            raise InputError(f"{name}: a paragraph has no twin in the other language, near “{twins[0][:60]}”")
    spaced = '<details style="margin-bottom: 1em">'  # JupyterLab leaves no room under a folded answer
    return [text.replace("<details>", spaced) for text in texts[LANGUAGES.index(lang) :: len(LANGUAGES)]]


def _lines_in_each_edition(text: str) -> tuple[int, ...]:
    return tuple(len(list(filter(None, for_edition(text, edition).splitlines()))) for edition in EDITIONS)


def _title(source: Path, lang: str) -> str:
    return str(re.findall(r"^# (.+)$", source.read_text("utf-8"), flags=re.MULTILINE)[LANGUAGES.index(lang)])


def _links(source: Path, lang: str) -> str:
    lessons, glossary = sorted(source.parent.glob("[0-9]*.md")), (SOURCE / GLOSSARY).with_suffix(".md")
    here = lessons.index(source) if source in lessons else len(lessons)
    links = [f"[← {_title(before, lang)}]({before.stem}.ipynb)" for before in lessons[:here][-1:]]
    links += [f"[{_title(glossary, lang)}]({GLOSSARY})"] if source != glossary else []
    links += [f"[{language_name(other)}](../{other}/{source.stem}.ipynb)" for other in LANGUAGES if other != lang]
    links += [f"**[{_title(after, lang)} →]({after.stem}.ipynb)**" for after in lessons[here + 1 :][:1]]
    return "---\n\n" + " · ".join(links)
