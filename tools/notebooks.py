"""Lessons: one Markdown source becomes an executed notebook in each language.

In a source, `<!-- en -->` starts a text cell and `<!-- ru -->` its Russian twin. Code cells are shared.
An instruction that needs live controls goes in {{double braces}}, so that a print can leave it out; one
for the live course alone, in {{live: these}}. A `<!-- record: … -->` line before a code cell is for all languages.
lesson_text.py says how to mark the words that hold in some editions only.
"""

import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient

from ninthage_helpers.errors import InputError
from ninthage_helpers.files import shipped, write
from ninthage_helpers.i18n import LANGUAGES, _, language_name, speaking
from ninthage_helpers.lessons import FREE_TABLE, GLOSSARY, PLAN, drop_widgets
from ninthage_helpers.rules.editions import EDITIONS

from .lesson_text import for_every_edition, in_edition, tag_sections

SOURCE = shipped("notebooks") / "source"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def unexecuted(source: Path, lang: str) -> nbformat.NotebookNode:
    cells = []
    for cell in jupytext.reads(source.read_text("utf-8"), fmt="md").cells:
        if cell.cell_type == "code":
            cells.append(nbformat.v4.new_code_cell(cell.source))
        else:
            cells += map(nbformat.v4.new_markdown_cell, _texts(PLAN.sub("", cell.source), lang, source.name))
            if plan := PLAN.search(cell.source):
                next(cell for cell in reversed(cells) if cell.cell_type == "markdown").source += f"\n\n{plan[0]}"
    tag_sections(cells)
    with speaking(lang):
        for cell in cells:
            if cell.cell_type == "markdown":
                cell.source = for_every_edition(cell.source)
        hint = _("To make the pictures move, choose Run → Run All Cells.")  # Our pages and a live explorer hide this.
    cells[0].source += f'\n\n<p class="ninthage-hint"><em>{hint}</em></p>'
    imports = next(cell for cell in cells if cell.cell_type == "code")
    imports.source = _with_settings(imports.source, lang, follows=f"{source.stem}.ipynb" != FREE_TABLE)
    cells.append(nbformat.v4.new_markdown_cell(_links(source, lang)))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    notebook: nbformat.NotebookNode = nbformat.v4.new_notebook(
        cells=cells, metadata={**METADATA, "title": _title(source, lang)}
    )
    return notebook


def _with_settings(imports: str, lang: str, follows: bool) -> str:
    """Add to a lesson's line of imports the calls that set its language, and let it follow the reader's edition."""
    settings = ({"set_edition": "chosen"} if follows else {}) | ({"set_language": lang} if lang != "en" else {})
    if not settings:
        return imports
    module, names = imports.split(" import ")
    if module == "from ninthage_helpers":
        lines = [f"{module} import {', '.join(sorted([*names.split(', '), *settings]))}"]
    else:
        lines = [f"from ninthage_helpers import {', '.join(settings)}", imports]
    return "\n".join([*lines, "", *(f'{name}("{value}")' for name, value in settings.items())])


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

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(one, [(source, lang) for source in sorted(SOURCE.glob(f"{pattern}*.md")) for lang in LANGUAGES]))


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
    ours = [text.replace("<details>", spaced) for text in texts[LANGUAGES.index(lang) :: len(LANGUAGES)]]
    ours = [re.sub(r"\{\{live: (.+?)}}", r'<span class="ninthage-live">\1</span>', text) for text in ours]
    return [re.sub(r"\{\{(.+?)}}", r'<span class="ninthage-do">\1</span>', text) for text in ours]


def _lines_in_each_edition(text: str) -> tuple[int, ...]:
    return tuple(len(list(filter(None, in_edition(text, edition).splitlines()))) for edition in EDITIONS)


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
