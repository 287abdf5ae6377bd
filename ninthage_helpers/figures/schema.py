"""The keys of a figure file, format 1. docs/figure-files.md describes them."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, model_validator

from ..errors import InputError
from ..i18n import _
from ..rules.bases import Base
from ..rules.editions import rules_of
from ..rules.geometry import Point, as_point, count
from .keywords import normal, one_of, some_of
from .layers import LAYERS
from .scene import COLOURS
from .texts import Words
from .toml import key_of

FORMAT = 1
LONGEST_TEXT = 500


class BadKey(InputError):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def _number(value: Any) -> float:
    plain = re.fullmatch(r"([-+]?\d{1,15}(?:\.\d*|,\d{1,2})?) ?(?:mm|мм|°)?", str(value).strip().replace("−", "-"))
    if isinstance(value, float) or plain:
        return float(plain[1].replace(",", ".")) if plain else value
    raise InputError(_("{value} is not a number. Write one such as 3 or 12.5.", value=repr(value)[:60]))


def _whole(value: Any) -> int:
    if not (number := _number(value)).is_integer():
        raise InputError(_("{value} is not a whole number.", value=repr(value)))
    return int(number)


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float) or len(str(value)) > LONGEST_TEXT:
        raise InputError(_("This must be text in quotes, of at most 500 characters."))
    return str(value)


def _words(value: Any) -> Words:
    return (
        {normal(lang): _text(text) for lang, text in value.items()}
        if value and isinstance(value, dict)
        else _text(value)
    )


def _colour(value: Any) -> str:
    plain = str(value).strip().lower()
    return plain if re.fullmatch("#[0-9a-f]{6}", plain) else one_of(value, COLOURS)


def _edition(value: Any) -> int:
    rules_of(edition := _whole(value))
    return edition


def _yes(value: Any) -> bool:
    return one_of(value, ("true", "false")) == "true"


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


Whole = Annotated[int, PlainValidator(_whole)]
Number = Annotated[float, PlainValidator(_number)]
Text = Annotated[str, PlainValidator(_text)]
Wording = Annotated[Words, PlainValidator(_words)]
Size = Annotated[Base, PlainValidator(Base.parse)]
Position = Annotated[Point, PlainValidator(lambda v: as_point([*map(_number, v)] if isinstance(v, list) else v))]
LastRank = Annotated[int | list[int], PlainValidator(lambda v: [*map(_whole, v)] if isinstance(v, list) else _whole(v))]
Layers = Annotated[tuple[str, ...], PlainValidator(lambda v: some_of(v if isinstance(v, list) else str(v), LAYERS))]
Many = BeforeValidator(_listed)  # forgives [unit] for [[unit]]


class Table(BaseModel):
    model_config = ConfigDict(defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> dict[str, Any]:
        if not isinstance(table, dict):
            raise InputError(_("This must be a table: a heading in double square brackets, with its keys below."))
        known: dict[str, Any] = {}
        for typed, value in table.items():
            try:
                key = one_of(key_of(typed), cls.model_fields)
            except InputError as error:
                misplaced = key_of(typed) in FileTable.model_fields
                hint = _("“{key}” belongs above the first table. Move it up.", key=typed) if misplaced else str(error)
                raise BadKey(key_of(typed), hint) from None
            if key in known:
                raise BadKey(key, _("“{key}” is given twice. Remove one.", key=key))
            known[key] = value
        for key, field in cls.model_fields.items():
            if field.is_required() and key not in known:
                raise InputError(_("“{key}” is missing. Add it.", key=key))
        return known


class CharacterTable(Table):
    base: Size
    side: Text | None = None
    file: Whole | None = None


class UnitTable(Table):
    name: Text = ""
    ranks: Whole | None = None
    files: Whole | None = None
    last_rank: LastRank | None = None
    models: Whole | None = None
    base: Size = Base(20, 20)
    centre: Position | None = None
    facing: Number = 0
    colour: Annotated[str, PlainValidator(_colour)] | None = None
    show: Layers = ()
    full_rank: Annotated[int, PlainValidator(lambda value: count("full_rank", _whole(value)))] = 5
    character: Annotated[list[CharacterTable], Many] = Field(default_factory=list)


class NoteTable(Table):
    text: Wording
    at: Position | None = None


class PanelTable(Table):
    edition: Annotated[int, PlainValidator(_edition)] | None = None
    turns: Annotated[bool, PlainValidator(_yes)] = False
    marker: Position | None = None
    unit: Annotated[list[UnitTable], Many] = Field(default_factory=list)
    note: Annotated[list[NoteTable], Many] = Field(default_factory=list)


class FileTable(PanelTable):
    format: Whole = FORMAT
    title: Wording = ""
    width: Number | None = None
    panel: Annotated[list[PanelTable], Many] = Field(default_factory=list)
