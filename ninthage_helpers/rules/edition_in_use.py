"""The edition that holds wherever none is given."""

from typing import Literal

from .editions import rules_of

_settled: int | None = None


def set_edition(edition: int | Literal["chosen"] | None) -> None:
    """Settle the edition of all that follows, whose pictures and drills then have no switch for it unless they ask.

    An `edition=` argument wins over it, and a figure file keeps its own.

    Args:
        edition: 1, 2 or 3, or None to leave it open again. "chosen" marks a lesson for every edition: the app and the
            export put their reader's number in its place, and anywhere else it means the 1st.

    >>> from ninthage_helpers import game
    >>> set_edition(3)
    >>> len(game())
    72
    >>> set_edition(None)
    """
    global _settled
    _settled = None if edition is None else edition_in_use(1 if edition == "chosen" else edition)


def edition_in_use(edition: int | None = None) -> int:
    """Return the edition that is given, once it is checked, or with None, the one in use."""
    if edition is None:
        return _settled or 1
    rules_of(edition)
    return int(edition)


def is_settled() -> bool:
    return _settled is not None
