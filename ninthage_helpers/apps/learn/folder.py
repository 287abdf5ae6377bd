"""The learner's own folder of lessons: laying it, and renewing it without losing an edit."""

import json
from collections.abc import Container
from itertools import count
from pathlib import Path

from ...files import write
from ...rules import EDITIONS
from .. import editions, lessons
from ..lessons import CHOSEN, FOLDERS, Notebook, folder_of

OWN = ".ninthage"  # our records and JupyterLab's settings, inside the lesson folder


def originals() -> dict[str, Notebook]:
    """Return each lesson as it is laid, by its path in a learner's folder."""
    return {f"{top}/{name}": each for top, holds in FOLDERS.items() for name, each in editions.course(*holds).items()}


def copy_lessons(folder: Path) -> list[str]:
    """Add missing lessons, renew those that were only run, and list those that are out of date but edited."""
    record = folder / OWN / "wording.json"
    laid, kept = _read_record(record), []
    _part_the_editions(folder, laid)
    _move_the_tables_import(folder, laid)
    for name, lesson in originals().items():
        copy, fresh = folder / name, lessons.wording(lesson)
        before = laid.get(name)
        if (now := wording_of(copy)) in (None, before, fresh):
            if now != fresh:  # an open tab would find its file changed
                _write(copy, lesson)
            laid[name] = fresh
        elif before != fresh:
            kept.append(name)
    write(record, json.dumps(laid, indent=1).encode())
    return kept


def _move_the_tables_import(folder: Path, laid: dict[str, str]) -> None:
    """Bring an edited copy of the free table's page up to date, in the one line that names a module of ours."""
    from_then, from_now = b"ninthage_helpers.widgets.play import", b"ninthage_helpers.apps.play.position import"
    for path in folder.glob("*/table*.ipynb"):
        if from_then in path.read_bytes() and wording_of(path) != laid.get(path.relative_to(folder).as_posix()):
            write(path, path.read_bytes().replace(from_then, from_now))


def _part_the_editions(folder: Path, laid: dict[str, str]) -> None:
    """Make three plain notebooks of each edited lesson that holds all three editions, with the edits in all of them."""
    for lang in (top for top, (_lang, edition) in FOLDERS.items() if edition == 1):
        for path in sorted((folder / lang).glob("[!.]*.ipynb")):
            if wording_of(path) in ("", laid.get(f"{lang}/{path.name}")):
                continue
            lesson = lessons.read_notebook(path)
            if lessons.is_a_lesson(lesson) and editions.is_for_every_edition(lesson):
                _part(folder, path, lang)


def _part(folder: Path, path: Path, lang: str) -> None:
    from nbformat.sign import NotebookNotary

    notary, lesson = NotebookNotary(), lessons.read_whole(path)
    was_run_here = notary.check_signature(lesson)
    write(folder / OWN / "with-three-editions" / lang / path.name, path.read_bytes())
    for edition in reversed(EDITIONS):  # The file itself goes last, so that an interruption loses nothing.
        target = folder / folder_of(lang, edition) / path.name
        if edition == 1 or not target.exists():
            _write(target, editions.in_the_course(lesson, path.name, lang, edition, chosen_edition(folder)))
            if was_run_here:  # It then still runs when it is opened.
                notary.sign(lessons.read_whole(target))


def choose_edition(folder: Path, edition: int) -> None:
    write(folder / OWN / CHOSEN, b"%d" % edition)


def chosen_edition(folder: Path) -> int:
    return lessons.edition_in(folder / OWN / CHOSEN) or 1


def restore(folder: Path, name: str) -> Path | None:
    """Put our lesson back. If the learner has a version of their own there, keep it beside ours and return where."""
    original, record = originals()[name], folder / OWN / "wording.json"
    kept = keep_beside(folder / name, unless={lessons.wording(original)})
    _write(folder / name, original)
    write(record, json.dumps(_read_record(record) | {name: lessons.wording(original)}, indent=1).encode())
    return kept


def keep_beside(notebook: Path, unless: Container[str | None]) -> Path | None:
    """Copy a notebook that is about to be replaced, unless it has one of those wordings. Return the copy's path."""
    if not notebook.exists() or wording_of(notebook) in unless:
        return None
    names = (notebook.with_stem(f"{notebook.stem}-mine-{n}") for n in count(1))
    kept = next(path for path in names if not path.exists())
    write(kept, notebook.read_bytes())
    return kept


def wording_of(path: Path) -> str | None:
    """Return the digest of a file's wording: None if it is missing, and empty if it is no notebook."""
    try:
        return lessons.wording(lessons.read_notebook(path))
    except FileNotFoundError:
        return None
    except (KeyError, TypeError, ValueError):
        return ""


def _write(path: Path, notebook: Notebook) -> None:
    write(path, json.dumps(notebook, indent=1, ensure_ascii=False).encode())


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}
