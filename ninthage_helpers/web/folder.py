"""The learner's own folder of lessons: laying it, and renewing it without losing an edit."""

import json
from collections.abc import Container
from itertools import count
from pathlib import Path

from .. import lessons
from ..files import write
from ..rules.edition_in_use import CHOSEN, edition_in, edition_in_use

OWN = ".ninthage"  # our records and JupyterLab's settings, inside the lesson folder


def copy_lessons(folder: Path) -> list[str]:
    """Add missing lessons, renew those that were only run, and list those that are out of date but edited."""
    record = folder / OWN / "wording.json"
    laid = _read_record(record)
    kept = []
    for name, lesson in lessons.originals().items():
        copy, fresh = folder / name, _wording(lesson)
        before = laid.get(name) or lessons.first_release().get(name, {}).get("wording", fresh)
        if not copy.exists() or _wording(copy) in (before, fresh):
            if not copy.exists() or _wording(copy) != fresh:  # an open tab would find its file changed
                write(copy, lesson.read_bytes())
            laid[name] = fresh
        elif before != fresh:
            kept.append(name)
    write(record, json.dumps(laid, indent=1).encode())
    return kept


def choose_edition(folder: Path, edition: int) -> None:
    write(folder / OWN / CHOSEN, b"%d" % edition_in_use(edition))


def chosen_edition(folder: Path) -> int:
    return edition_in(folder / OWN / CHOSEN) or 1


def restore(folder: Path, name: str) -> Path | None:
    """Put our lesson back. If the learner has a version of their own there, keep it beside ours and return where."""
    copy, original = folder / name, lessons.originals()[name]
    kept = keep_beside(copy, unless={_wording(original)})
    write(copy, original.read_bytes())
    record = folder / OWN / "wording.json"
    write(record, json.dumps(_read_record(record) | {name: _wording(copy)}, indent=1).encode())
    return kept


def keep_beside(notebook: Path, unless: Container[str | None]) -> Path | None:
    """Copy a notebook that is about to be replaced, unless it has one of those wordings. Return the copy's path."""
    if not notebook.exists() or _wording(notebook) in unless:
        return None
    names = (notebook.with_stem(f"{notebook.stem}-mine-{n}") for n in count(1))
    kept = next(path for path in names if not path.exists())
    write(kept, notebook.read_bytes())
    return kept


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def _wording(path: Path) -> str:
    """Return the digest of a file's wording, or nothing if it is no notebook, which is then the learner's to keep."""
    try:
        return lessons.wording(lessons.read_notebook(path))
    except (KeyError, TypeError, ValueError):
        return ""
