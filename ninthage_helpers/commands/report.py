"""What the commands share: their way of saying that something is wrong, and of choosing lessons' languages."""

import sys

from ..errors import InputError
from ..i18n import LANGUAGES, _


def complain(error: Exception, about: object = None) -> None:
    is_system = isinstance(error, OSError) and error.filename
    cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and is_system else str(error)
    print(f"{about}: {cause}" if about and not is_system else cause, file=sys.stderr)


def lesson_language(lang: str) -> str:
    if (code := lang.strip().lower()) not in LANGUAGES:
        raise InputError(_("The lessons come in en and ru, not in “{lang}”.", lang=lang))
    return code
