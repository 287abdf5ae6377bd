"""Reading a number as a player types it from a tape."""

import re
import unicodedata

from ...errors import InputError
from ...i18n import _

NUMBER = re.compile(
    r"""
    (?P<sign>[-+−–]?) \s*
    (?: (?:(?P<whole>\d{1,9}) [\s-]+)? (?P<above>\d{1,3}) \s*[/⁄]\s* (?P<below>[1-9]\d{0,2})  # 2 1/2
      | (?P<before>\d{0,9}) \s* (?P<sign_of_a_part>[¼-¾⅓⅔⅛-⅞])                               # 2½
      | (?P<decimal>\d{1,9}(?:[.,]\d*)? | [.,]\d+) )
    \s* (?:["″”°]|''|in|inch|inches|дюйм|дюйма|дюймов)?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def typed_number(text: str) -> float:
    """Read a number such as 2,5 or 2 1/2″, and refuse whatever might have been meant as another."""
    found = NUMBER.fullmatch(text.strip())
    if not found or (found["above"] and int(found["above"]) >= int(found["below"])):  # 21/2 has lost its space.
        raise InputError(_("“{typed}” is not a number. Type one such as 12, 2.5 or 2 1/2.", typed=text.strip()[:30]))
    if found["above"]:
        size = int(found["whole"] or 0) + int(found["above"]) / int(found["below"])
    elif found["sign_of_a_part"]:
        size = int(found["before"] or 0) + unicodedata.numeric(found["sign_of_a_part"])
    else:
        size = float(found["decimal"].replace(",", "."))
    value = size if found["sign"] in ("", "+") else -size
    return int(value) if value.is_integer() else value
