"""The edition that holds wherever none is given, and the one that the reader of the course has chosen."""

import os
from pathlib import Path
from typing import Literal

from .editions import EDITIONS, rules_of

KEPT_IN = "NINTHAGE_KEPT_IN"  # Our servers name here the folder in which a reader's choices are kept.
CHOSEN = "edition"  # This file in that folder holds the number of the reader's edition.

_edition, _follows_the_reader = 1, False


def set_edition(edition: int | Literal["chosen"]) -> None:
    """Choose the edition of all that follows. An `edition=` argument wins over it, and a figure file keeps its own.

    Args:
        edition: 1, 2 or 3. In a lesson, "chosen" means the one that is chosen at the top of the page. Where there
            is no such page, it means the 1st.

    >>> from ninthage_helpers import game
    >>> set_edition(3)
    >>> len(game())
    72
    >>> set_edition(1)
    """
    global _edition, _follows_the_reader
    if edition != "chosen":
        _edition, _follows_the_reader = edition_in_use(edition), False
    elif folder := os.environ.get(KEPT_IN):
        _edition, _follows_the_reader = edition_in(Path(folder, CHOSEN)) or 1, True
    else:
        _edition, _follows_the_reader = 1, False


def edition_in_use(edition: int | None = None) -> int:
    """Return the edition that is given, once it is checked, or with None, the one in use."""
    if edition is None:
        return _edition
    rules_of(edition)
    return int(edition)


def follows_the_reader() -> bool:
    """Tell whether the page has a switch for the edition, so that a picture on it needs none of its own."""
    return _follows_the_reader


def edition_in(file: Path) -> int | None:
    """Read an edition's number from a file. Return None if there is no such file, or it holds anything else."""
    try:
        edition = int(file.read_bytes())
    except (OSError, ValueError):
        return None
    return edition if edition in EDITIONS else None
