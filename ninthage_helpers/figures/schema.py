"""The keys of a figure file, format 1. docs/figure-files.md describes them."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, model_validator

from ..errors import InputError
from ..i18n import _
from ..rules.bases import Base
from ..rules.geometry import count
from ..rules.units import HEIGHTS
from . import values
from .keywords import one_of
from .layers import LAYERS
from .marks import ENDS, LINE_STYLES, MODEL_STYLES, SYMBOLS
from .places import POINTS, Place
from .toml import key_of
from .values import (
    BadKey,
    Colour,
    Inches,
    LastRank,
    Length,
    Many,
    Number,
    Places,
    Position,
    Size,
    Somewhere,
    Text,
    Whole,
    Wholes,
    Wording,
    Yes,
    word_of,
    words_of,
)

FORMAT = 1


class Table(BaseModel):
    model_config = ConfigDict(defer_build=True)
    in_a_unit: ClassVar[bool] = False
    spelt_too: ClassVar[dict[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: object) -> dict[str, object]:
        if not isinstance(table, dict):
            raise InputError(_("This must be a table: a heading in double square brackets, with its keys below."))
        known: dict[str, object] = {}
        for typed, value in table.items():
            key = cls.spelt_too.get(key_of(typed), key_of(typed))
            if key not in cls.model_fields:
                raise BadKey(key, cls._where_it_belongs(typed))
            if key in known:
                raise BadKey(key, _("“{key}” is given twice. Remove one.", key=key))
            known[key] = value
        for key, field in cls.model_fields.items():
            if field.is_required() and key not in known:
                raise InputError(_("“{key}” is missing. Add it.", key=key))
        return known

    @classmethod
    def _where_it_belongs(cls, typed: str) -> str:
        """TOML gives a key to the heading above it, which may not be the one that was meant."""
        key = key_of(typed)
        if cls.in_a_unit and key in UnitTable.model_fields:
            return _("“{key}” is a key of the unit. Move it up, to just under the unit's own heading.", key=typed)
        if key in PanelTable.model_fields:
            return _("“{key}” belongs above the first table, or just under [[panel]]. Move it up.", key=typed)
        if key in FileTable.model_fields:
            return _("“{key}” belongs above the first table. Move it up.", key=typed)
        try:
            one_of(key, cls.model_fields)
        except InputError as error:
            return str(error)
        raise AssertionError(key)


class CharacterTable(Table):
    in_a_unit = True
    base: Size
    side: Text | None = None
    file: Whole | None = None


class ModelTable(Table):
    in_a_unit = True
    spelt_too: ClassVar[dict[str, str]] = {"rank": "ranks", "file": "files"}
    ranks: Wholes = ()
    files: Wholes = ()
    style: Annotated[tuple[str, ...], words_of(MODEL_STYLES)] = ()
    colour: Colour | None = None
    text: Wording = ""
    symbol: Annotated[str, word_of(SYMBOLS)] = "none"


class StepTable(Table):
    in_a_unit = True
    forward: Inches | None = None
    wheel: Number | None = None


class UnitTable(Table):
    name: Wording = ""
    id: Text = ""
    ranks: Whole | None = None
    files: Whole | None = None
    last_rank: LastRank | None = None
    models: Whole | None = None
    base: Size = Base(20, 20)
    centre: Position | None = None
    at: Somewhere | None = None
    anchor: Annotated[str, word_of(POINTS)] | None = None
    facing: Number = 0
    colour: Colour | None = None
    ghost: Yes = False
    height: Annotated[str, word_of(HEIGHTS)] = "standard"
    rate: Inches | None = None
    step: Annotated[list[StepTable], Many] = Field(default_factory=list)
    show: Annotated[tuple[str, ...], words_of(LAYERS)] = ()
    full_rank: Annotated[int, PlainValidator(lambda value: count("full_rank", values.whole(value)))] = 5
    character: Annotated[list[CharacterTable], Many] = Field(default_factory=list)
    model: Annotated[list[ModelTable], Many] = Field(default_factory=list)


class NoteTable(Table):
    text: Wording | None = None
    at: Somewhere | None = None
    symbol: Annotated[str, word_of(SYMBOLS)] = "dot"
    colour: Colour | None = None


class LineTable(Table):
    points: Places
    ends: Annotated[str, word_of(ENDS)] = "none"
    style: Annotated[str, word_of(LINE_STYLES)] = "plain"
    bend: Annotated[float, PlainValidator(values.bend)] = 0
    colour: Colour | None = None
    text: Wording = ""


class ShapeTable(Table):
    points: Places = ()
    around: Annotated[str | Place, PlainValidator(values.unit_or_place)] | None = None
    distance: Annotated[float, PlainValidator(values.distance)] = 0
    table: Yes = False
    style: Annotated[str, word_of((*LINE_STYLES, "none"))] = "plain"
    colour: Colour | None = None
    text: Wording = ""


class TerrainTable(Table):
    points: Places
    name: Wording = ""
    colour: Colour | None = None


class PanelTable(Table):
    edition: Annotated[int, PlainValidator(values.edition)] | None = None
    turns: Yes = False
    marker: Position | None = None
    unit: Annotated[list[UnitTable], Many] = Field(default_factory=list)
    note: Annotated[list[NoteTable], Many] = Field(default_factory=list)
    line: Annotated[list[LineTable], Many] = Field(default_factory=list)
    shape: Annotated[list[ShapeTable], Many] = Field(default_factory=list)
    terrain: Annotated[list[TerrainTable], Many] = Field(default_factory=list)

    @property
    def has_a_scene(self) -> bool:
        return bool(self.unit or self.line or self.shape or self.terrain)


class FileTable(PanelTable):
    format: Whole = FORMAT
    title: Wording = ""
    width: Length | None = None
    columns: Annotated[int, PlainValidator(lambda value: count("columns", values.whole(value)))] | None = None
    same_frame: Yes = False
    macros: Annotated[dict[str, str], PlainValidator(values.macros)] = Field(default_factory=dict)
    panel: Annotated[list[PanelTable], Many] = Field(default_factory=list)
