"""What the commands share: their way of saying that something is wrong, and of choosing lessons' languages."""

import sys

from ..errors import InputError
from ..i18n import LANGUAGES, _, listed


def complain(error: Exception, about: object = None) -> None:
    cause = str(error) if isinstance(error, InputError | OSError) else repr(error)
    if isinstance(error, OSError) and error.filename:
        about, cause = error.filename, str(error.strerror)
    print(f"{about}: {cause}" if about else cause, file=sys.stderr)


def lesson_language(lang: str) -> str:
    if (code := lang.strip().lower()) not in LANGUAGES:
        raise InputError(_("The lessons come in {known}, not in “{lang}”.", known=listed(LANGUAGES), lang=lang))
    return code
