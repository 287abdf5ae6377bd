"""Reading the notebook of each page, and running it to record its widgets."""

import copy
from collections.abc import Sequence
from pathlib import PurePosixPath
from threading import Event
from typing import NamedTuple
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode

from ...errors import InputError
from ...i18n import _, speaking
from ...stills import WIDGET_VIEW
from .. import lessons
from ..editions import in_edition, in_the_course, is_for_every_edition, with_other_editions
from ..lessons import OURS, cell_names
from ..navigation import WebPage
from ..running.process import NoAnswer, run_apart
from .reel import Recording


class Recorded(NamedTuple):
    notebook: NotebookNode
    recordings: dict[str, Recording]  # by the id of each widget of ours


def recorded(pages: Sequence[WebPage], still: bool, stop: Event, edition: int) -> list[Recorded]:
    """Read the pages of one lesson, and run them one after another in one kernel, in place of their stored outputs.

    With `still`, keep the stored pictures and run nothing.
    """
    path, lesson = pages[0].source, lessons.read_whole(pages[0].source)
    lesson.cells = lessons.without_the_code_sections(lesson)
    for place, cell in enumerate(lesson.cells):
        cell.metadata.setdefault(OURS, {})["place"] = place
    notebooks = [_notebook_of(page, pages, lesson) for page in pages]
    if still:
        return [Recorded(notebook, {}) for notebook in notebooks]
    cells = [each for notebook in notebooks for each in zip(notebook.cells, cell_names(notebook), strict=True)]
    joined = {**lesson, "nbformat_minor": 5, "cells": [{**cell, "id": str(n)} for n, (cell, _name) in enumerate(cells)]}
    try:
        found = run_apart(f"{__package__}.outputs", path, joined, stop, str(1 if pages[0].edition else edition))
    except NoAnswer as cause:
        raise InputError(f"{path}: {cause}") from None
    code = [(cell, name) for cell, name in cells if cell.cell_type == "code"]
    if "failed" in found:
        where = f"{path}: {code[int(found['failed'])][1]}" if found["failed"].isdigit() else path
        if found["error"]:
            raise InputError(f"{where}: " + _("A cell stops with an error: {cause}", cause=found["error"]))
        raise InputError(f"{where}: " + _("A cell did not finish. Run the notebook in JupyterLab to see which."))
    for number, outputs in found["outputs"].items():
        cell, name = code[int(number)]
        cell.outputs = nbformat.from_dict(outputs)
        for view in (output.get("data", {}).get(WIDGET_VIEW, {}) for output in cell.outputs):
            if isinstance(refusal := found["recordings"].get(view.get("model_id")), str):
                raise InputError(f"{path}: {name}: " + _("Its “record” comment is wrong: {cause}", cause=refusal))
    recordings = {key: Recording(*parts) for key, parts in found["recordings"].items()}
    return [Recorded(notebook, recordings) for notebook in notebooks]


def _notebook_of(page: WebPage, twins: Sequence[WebPage], lesson: NotebookNode) -> NotebookNode:
    if page.edition and not is_for_every_edition(lesson):
        notebook = in_the_course(lesson, page.source.name, page.lang, page.edition)
        notebook["cells"] = notebook["cells"][0 if twins[1:] else 1 :]  # Stills alone have no other edition.
    elif page.edition and twins[1:]:
        names = {each.edition: quote(PurePosixPath(each.name).name) for each in twins}
        with speaking(page.lang):
            notebook = with_other_editions(in_edition(lesson, page.edition), page.edition, names.__getitem__)
    else:
        notebook = in_edition(lesson, 1) if page.edition else copy.copy(lesson)
        notebook["cells"] = [cell for cell in notebook["cells"] if cell.get("id") != "cell-hint"]
    whole: NotebookNode = nbformat.from_dict(notebook)
    return whole
