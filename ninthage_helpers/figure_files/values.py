"""The values in a figure file, as people type them."""

import math
import re
from collections.abc import Collection
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, PlainValidator

from ..errors import InputError
from ..i18n import N_, _
from ..keywords import normal, one_of, some_of
from ..rules import INCH, NAMED, Base, Height, Point, as_point, checked_height, edition_in_use
from ..rules.geometry import DIGITS, FARTHEST, parse_mm
from ..rulings.table import checked_size
from ..scenes import COLOURS, MACRO, POINTS, Anchor, Place, Translations, Words
from ..words.ruling import distance_as_answer

LONGEST_TEXT, MOST_POINTS = 2000, 100


class BadKey(InputError):
    """This error lies at one key of a section."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def missing(key: str) -> InputError:
    return InputError(_("“{key}” is missing. Add it.", key=key))


def number(value: object) -> float:
    if isinstance(value, float):
        return value
    if plain := re.fullmatch(rf"{DIGITS} ?(?:mm|мм|°)?", _plain(value)):
        return float(plain[1].replace(",", "."))
    raise InputError(_("{value} is not a number. Write one such as 3 or 12.5.", value=repr(value)[:60]))


def length(value: object) -> float:
    """Read a length in mm from a number of mm, or from inches such as "12in" or "12 дюймов"."""
    return number(parse_mm(_plain(value)) if isinstance(value, str) else value)


def inches(value: object) -> float:
    """Read a rate or a step in inches, where a plain number is inches too."""
    is_plain = isinstance(value, int | float) or re.fullmatch(DIGITS, _plain(value))
    return number(value) if is_plain else length(value) / INCH


def distance(value: object) -> float:
    mm = length(value)
    if not 0 < mm <= FARTHEST:
        raise InputError(_('A distance is more than 0 and at most 100 m, such as 25 or "1in".'))
    return mm


def whole(value: object) -> int:
    if not (read := number(value)).is_integer():
        raise InputError(_("{value} is not a whole number.", value=repr(value)))
    return int(read)


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float) or len(str(value)) > LONGEST_TEXT:
        raise InputError(_("This must be text in quotes, of at most 2,000 characters."))
    return str(value)


def words(value: object) -> Words:
    if not value or not isinstance(value, dict):
        return text(value)
    read = Translations()
    for key, each in value.items():
        if isinstance(each, list | dict | bool):
            raise InputError(_("“{key}” stands among the languages of a text. Move it above that heading.", key=key))
        read[normal(key)] = macro(each) if normal(key) == MACRO else text(each)
    if set(read) == {MACRO}:
        raise InputError(_('A macro needs words to fall back on. Add them, as in text.en = "…".'))
    return read


def macro(value: object) -> str:
    name = text(value).strip().removeprefix("\\")
    if not re.fullmatch(r"(?!end|relax$)[A-Za-z]{1,60}", name):
        cause = N_("“{name}” cannot name a LaTeX macro. Use letters alone, and do not begin with “end”.")
        raise InputError(_(cause, name=name))
    return name


def macros(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        raise InputError(_('Give each label\'s English text and its macro, as in macros.Footprint = "figFootprint".'))
    return {text(label): macro(name) for label, name in value.items()}


def answer(value: object) -> str:
    """Read what a figure expects, and spell it as the rulings do: a word, models as 4+5, a roll, a share, or a
    distance.
    """
    typed = normal(_plain(text(value)))
    bare = typed.replace("_", "")
    if re.fullmatch(r"\d+\+\d+|\d+%", bare):
        return bare
    if roll := re.fullmatch(r"needs(\d+)\+?|(\d+)\+", bare):
        return f"needs_{roll[1] or roll[2]}"
    return distance_as_answer(inches(value)) if bare[:1].isdigit() else typed


def colour(value: object) -> str:
    plain = str(value).strip().lower()
    return plain if re.fullmatch("#[0-9a-f]{6}", plain) else one_of(value, (*COLOURS, "red", "black"))


def height(value: object) -> Height:
    is_a_word = str(value).strip()[:1].isalpha()
    return checked_height(one_of(value, [*map(normal, NAMED)]) if is_a_word else whole(value))


def edition(value: object) -> int:
    return edition_in_use(whole(value))


def position(value: object) -> Point:
    """Read a list of two lengths. The errors speak of square brackets, where those of `as_point` have Python's."""
    typed = repr(value)[:60]
    if not isinstance(value, list) or len(value) != 2:
        cause = _("This takes two numbers in square brackets, such as [200, 150]. Got {value}.", value=typed)
        may_have_a_decimal_comma = isinstance(value, list) and len(value) in (3, 4)
        hint = _("A comma parts two numbers, so write a fraction with a point, as in 120.5.")
        raise InputError(f"{cause} {hint}" if may_have_a_decimal_comma else cause)
    lengths = [length(each) for each in value]
    if not math.hypot(*lengths) <= FARTHEST:
        raise InputError(_("These must be two finite numbers in mm, within 100 m. Got {value}.", value=typed))
    return as_point(lengths)


def place(value: object) -> Place:
    """Read a place, which is [x, y], or "A.front-left", or ["A.front-left", mm to its right, mm ahead]."""
    if isinstance(value, list) and len(value) == 3 and isinstance(value[0], str):
        right, ahead = position(value[1:])
        return _anchor(value[0])._replace(right=right, ahead=ahead)
    return _anchor(value) if isinstance(value, str) else position(value)


def places(value: object) -> tuple[Place, ...]:
    if not isinstance(value, list) or not 2 <= len(value) <= MOST_POINTS:
        raise InputError(_('This is a list of 2 to 100 points, such as ["A.centre", [120, 80]].'))
    return tuple(map(place, value))


def size(value: object) -> Point:
    """Read a width and a depth, both more than 0."""
    return Point(*map(distance, position(value)))


def table_size(value: object) -> Point:
    size = position(value)
    checked_size([side / INCH for side in size])
    return size


def unit(value: object) -> int | str:
    """Read how a question names a unit: by its number in the panel, or by its id or name."""
    return value if type(value) is int else text(value).strip()


def unit_or_place(value: object) -> str | Place:
    is_anchor = isinstance(value, str) and "." in value and normal(value.rpartition(".")[2]) in POINTS
    is_unit = isinstance(value, int | str) and not is_anchor
    return text(value).strip() if is_unit else place(value)


def bend(value: object) -> float:
    degrees = number(value)
    if not (math.isfinite(degrees) and abs(degrees) <= 270):
        raise InputError(_("A line bends by at most 270° either way."))
    return degrees


def word_of(known: Collection[str]) -> PlainValidator:
    return PlainValidator(lambda value: one_of(value, known))


def words_of(known: Collection[str]) -> PlainValidator:
    return PlainValidator(lambda value: some_of(value if isinstance(value, list) else str(value), known))


def _anchor(typed: str) -> Anchor:
    name, dot, point = text(typed).rpartition(".")
    return Anchor(name.strip(), one_of(point, POINTS)) if dot else Anchor(point.strip())


def _plain(value: object) -> str:
    return " ".join(str(value).replace("−", "-").lower().split())


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


Whole = Annotated[int, PlainValidator(whole)]
Wholes = Annotated[tuple[int, ...], PlainValidator(lambda value: tuple(map(whole, _listed(value))))]
Number = Annotated[float, PlainValidator(number)]
Answers = Annotated[tuple[str, ...], PlainValidator(lambda value: tuple(map(answer, _listed(value))))]
Inches = Annotated[float, PlainValidator(inches)]
Yes = Annotated[bool, PlainValidator(lambda value: one_of(value, ("true", "false")) == "true")]
String = Annotated[str, PlainValidator(text)]
Wording = Annotated[Words, PlainValidator(words)]
Colour = Annotated[str, PlainValidator(colour)]
Tallness = Annotated[Height, PlainValidator(height)]
Size = Annotated[Base, PlainValidator(Base.parse)]
Coordinates = Annotated[Point, PlainValidator(position)]
Somewhere = Annotated[Place, PlainValidator(place)]
Places = Annotated[tuple[Place, ...], PlainValidator(places)]
LastRank = Annotated[int | list[int], PlainValidator(lambda v: [*map(whole, v)] if isinstance(v, list) else whole(v))]
Each = TypeVar("Each")
Many = Annotated[tuple[Each, ...], BeforeValidator(_listed)]  # forgives [unit] for [[unit]]
