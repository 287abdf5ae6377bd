"""The learner's own folder of lessons: laying it, and renewing it without losing an edit."""

import json
from pathlib import Path

from .. import lessons
from ..files import write
from ..i18n import LANGUAGES

OWN = ".ninthage"  # our records and JupyterLab's settings, inside the lesson folder


def copy_lessons(folder: Path) -> list[str]:
    """Add missing lessons and renew those that were only run. Returns those that are out of date but edited."""
    record = folder / OWN / "wording.json"
    laid = _read_record(record)
    kept = []
    for lang in LANGUAGES:
        for lesson in lessons.lesson_files(lang):
            name = f"{lang}/{lesson.name}"
            copy, fresh = folder / name, _wording(lesson)
            before = laid.get(name) or lessons.first_release().get(name, {}).get("wording", fresh)
            if not copy.exists() or _wording(copy) in (before, fresh):
                _renew(copy, lesson.read_bytes())
                laid[name] = fresh
            elif before != fresh:
                kept.append(name)
    write(record, json.dumps(laid, indent=1).encode())
    return kept


def _renew(copy: Path, lesson: bytes) -> None:
    if not copy.exists() or copy.read_bytes() != lesson:  # JupyterLab asks about a file that is newer than its tab
        write(copy, lesson)


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def _wording(path: Path) -> str:
    """Empty for a file that is no notebook, which is then the learner's to keep."""
    try:
        return lessons.wording(lessons.read_notebook(path))
    except (KeyError, TypeError, ValueError):
        return ""
