"""The keys of a figure file, format 1. docs/figure-files.md describes them."""

from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, create_model, model_validator

from ..errors import InputError
from ..i18n import _
from ..keywords import about_unknown
from ..rules import Base, Point
from ..rules.geometry import count
from ..rulings import MOVE_KINDS, checked_kind
from ..scenes import KINDS, LAYERS, POINTS, USUAL_SIZE, Place
from ..scenes.marks import ENDS, LINE_STYLES, MODEL_STYLES, SYMBOLS
from . import values
from .toml import key_of
from .values import BadKey, Many, missing, word_of, words_of

FORMAT = 1


class Keys(BaseModel):
    model_config = ConfigDict(defer_build=True)
    spelt_too: ClassVar[dict[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: object) -> dict[str, object]:
        if not isinstance(given, dict):
            raise InputError(_("This must be a table: a heading in double square brackets, with its keys below."))
        known: dict[str, object] = {}
        for typed, value in given.items():
            key = cls.spelt_too.get(key_of(typed), key_of(typed))
            if key not in cls.model_fields:
                raise BadKey(key, cls._where_it_belongs(typed))
            if key in known:
                raise BadKey(key, _("“{key}” is given twice. Remove one.", key=key))
            known[key] = value
        for key, field in cls.model_fields.items():
            if field.is_required() and key not in known:
                raise missing(key)
        return known

    @classmethod
    def _where_it_belongs(cls, typed: str) -> str:
        """Say what to do with an unknown key.

        TOML gives a key to the heading above it, so it may belong to another table.
        """
        key = key_of(typed)
        if cls in (CharacterKeys, ModelKeys, StepKeys) and key in UnitKeys.model_fields:
            return _("“{key}” is a key of the unit. Move it up, to just under the unit's own heading.", key=typed)
        if key in PanelKeys.model_fields:
            return _("“{key}” belongs above the first table, or just under [[panel]]. Move it up.", key=typed)
        if key in FileKeys.model_fields:
            return _("“{key}” belongs above the first table. Move it up.", key=typed)
        return about_unknown(key, cls.model_fields)


class CharacterKeys(Keys):
    base: values.Size
    side: values.String | None = None
    file: values.Whole | None = None
    height: values.Tallness | None = None


class ModelKeys(Keys):
    spelt_too: ClassVar[dict[str, str]] = {"rank": "ranks", "file": "files"}
    ranks: values.Wholes = ()
    files: values.Wholes = ()
    style: Annotated[tuple[str, ...], words_of(MODEL_STYLES)] = ()
    colour: values.Colour | None = None
    text: values.Wording = ""
    symbol: Annotated[str, word_of(SYMBOLS)] = "none"


class StepKeys(Keys):
    forward: values.Inches | None = None
    back: values.Inches | None = None
    sideways: values.Inches | None = None
    wheel: values.Number | None = None
    pivot: values.Number | None = None


class MoveKeys(Keys):
    """A move stands among its unit's keys, or in a question."""

    rate: values.Inches | None = None
    move: Annotated[str, word_of(MOVE_KINDS)] | None = None
    step: Many[StepKeys] = ()
    expect: values.Answers = ()


class UnitKeys(MoveKeys):
    name: values.Wording = ""
    id: values.String = ""
    ranks: values.Whole | None = None
    files: values.Whole | None = None
    last_rank: values.LastRank | None = None
    models: values.Whole | None = None
    base: values.Size = Base(20, 20)
    centre: values.Coordinates | None = None
    at: values.Somewhere | None = None
    anchor: Annotated[str, word_of(POINTS)] | None = None
    facing: values.Number = 0
    colour: values.Colour | None = None
    ghost: values.Yes = False
    ghost_of: values.String = ""
    height: values.Tallness = "standard"
    player: values.Whole | None = None
    spread: Annotated[float, PlainValidator(values.distance)] = 0
    show: Annotated[tuple[str, ...], words_of(LAYERS)] = ()
    full_rank: Annotated[int, PlainValidator(lambda value: count("full_rank", values.whole(value)))] | None = None
    character: Many[CharacterKeys] = ()
    model: Many[ModelKeys] = ()


class NoteKeys(Keys):
    text: values.Wording | None = None
    at: values.Somewhere | None = None
    symbol: Annotated[str, word_of(SYMBOLS)] = "dot"
    colour: values.Colour | None = None


class LineKeys(Keys):
    points: values.Places
    ends: Annotated[str, word_of(ENDS)] = "none"
    style: Annotated[str, word_of(LINE_STYLES)] = "plain"
    bend: Annotated[float, PlainValidator(values.bend)] = 0
    colour: values.Colour | None = None
    text: values.Wording = ""


class ShapeKeys(Keys):
    points: values.Places = ()
    around: Annotated[str | Place, PlainValidator(values.unit_or_place)] | None = None
    distance: Annotated[float, PlainValidator(values.distance)] = 0
    table: values.Yes = False
    size: Annotated[Point, PlainValidator(values.table_size)] = USUAL_SIZE
    style: Annotated[str, word_of((*LINE_STYLES, "none"))] = "plain"
    colour: values.Colour | None = None
    text: values.Wording = ""


class TerrainKeys(Keys):
    kind: Annotated[str, PlainValidator(checked_kind)] = "impassable"
    points: values.Places = ()
    centre: values.Somewhere | None = None
    size: Annotated[Point, PlainValidator(values.size)] | None = None
    facing: values.Number = 0
    name: values.Wording = ""
    colour: values.Colour | None = None


def _term_keys() -> Any:
    """Make the class that reads the terms of every question about two units, such as `speed` and `swift`."""
    terms = (term for kind in KINDS if kind.is_about_two for term in kind.terms)
    fields: dict[str, Any] = {term.name: (values.Yes if term.options else values.Inches, None) for term in terms}
    return create_model("TermKeys", __base__=MoveKeys, **fields)


class AskKeys(_term_keys()):  # type: ignore[misc]
    question: Annotated[str, word_of([kind.name for kind in KINDS])]
    unit: Annotated[int | str, PlainValidator(values.unit)] | None = None
    other: Annotated[int | str, PlainValidator(values.unit)] | None = None
    unfinished: values.Yes = False


class PanelKeys(Keys):
    edition: Annotated[int, PlainValidator(values.edition)] | None = None
    turns: values.Yes = False
    tints: values.Yes = True
    marker: values.Coordinates | None = None
    unit: Many[UnitKeys] = ()
    note: Many[NoteKeys] = ()
    line: Many[LineKeys] = ()
    shape: Many[ShapeKeys] = ()
    terrain: Many[TerrainKeys] = ()
    ask: Many[AskKeys] = ()

    @property
    def has_a_scene(self) -> bool:
        return bool(self.unit or self.line or self.shape or self.terrain)


class FileKeys(PanelKeys):
    format: values.Whole = FORMAT
    title: values.Wording = ""
    width: Annotated[float, PlainValidator(values.length)] | None = None
    columns: Annotated[int, PlainValidator(lambda value: count("columns", values.whole(value)))] | None = None
    same_frame: values.Yes = False
    macros: Annotated[dict[str, str], PlainValidator(values.macros)] = Field(default_factory=dict)
    panel: Many[PanelKeys] = ()
