"""Reading a figure file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path

from pydantic import ValidationError

from ..errors import InputError
from ..i18n import N_, _
from ..rules.asking import move
from ..rules.bases import Base
from ..rules.characters import Character
from ..rules.geometry import Box
from ..rules.table import Table
from ..rules.terrain import Terrain
from ..rules.units import Unit
from . import claims, toml
from .figure import PANEL_LETTERS, Figure
from .kinds import KINDS, kind_of
from .marks import Feature, Line, Models, Note, Shape
from .places import Anchor, Place, standing_at
from .scene import Ask, Panel, Piece, Scene, TurnChart
from .schema import FORMAT, AskKeys, FileKeys, NoteKeys, PanelKeys, ShapeKeys, TerrainKeys, UnitKeys
from .sharing import as_a_ghost, is_called, whole_panel
from .texts import in_english
from .values import BadKey
from .warnings import Where, doubts_of_keys, doubts_of_notes, doubts_of_scene

MOST_UNITS, MOST_MODELS, MOST_NOTES, MOST_MARKS = 200, 20_000, 200, 200


def read(path: Path) -> Figure:
    """Raises InputError with the file, the line, the cause and the likely fix."""
    return from_bytes(path, toml.bytes_of(path))


def from_bytes(path: Path, data: bytes) -> Figure:
    return Reader(path, toml.text_of(path, data)).figure()


class Reader:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text, self.models = path, text, 0
        as_typed, self.latex = toml.with_latex_as_typed(text)
        self.data = toml.parse(path, as_typed)
        self.doubts: list[tuple[Where, str]] = []
        self.origins: dict[Where, Where] = {}  # of the tables that the panels share
        self.shared: Sequence[UnitKeys] = ()  # the units outside the panels

    def located(self, where: Where, cause: object) -> str:
        where = (*self.origins.get(where[:4], where[:4]), *where[4:])
        names = " ".join(str(part + 1) if isinstance(part, int) else part[:40] for part in where)
        return toml.located(self.path, toml.line_of(self.text, where), f"[{names}] {cause}" if names else str(cause))

    @contextmanager
    def at(self, *where: str | int) -> Iterator[None]:
        """Gives an error its place in the file."""
        try:
            yield
        except (ValidationError, InputError) as error:
            cause: object = error
            if isinstance(error, ValidationError):
                first = error.errors()[0]
                where, cause = first["loc"], first.get("ctx", {}).get("error", first["msg"])
            if isinstance(cause, BadKey):
                where = (*where, cause.key)
            raise InputError(self.located(where, cause)) from None

    def figure(self) -> Figure:
        with self.at():
            stated = next((value for key, value in self.data.items() if toml.key_of(key) == "format"), FORMAT)
            if str(stated).strip() not in (str(FORMAT), f"{FORMAT}.0"):  # before its keys, which may be new ones
                raise BadKey("format", _("This version reads format 1 only. Update ninthage-helpers."))
            file = FileKeys.model_validate(self.data)
            whole = [whole_panel(file, n) for n in range(len(file.panel[: len(PANEL_LETTERS) + 1]))]
            _check_the_whole(file, [panel for panel, _origins in whole])
        self.origins = {where: origin for _panel, origins in whole for where, origin in origins.items()}
        self.shared = file.unit
        captions: tuple[Note, ...] = ()
        if file.panel:
            panels = [self.panel(each, file.edition, ("panel", n)) for n, (each, _origins) in enumerate(whole)]
            captions = self.notes(file.note, Scene(), ())
            self.doubts += doubts_of_notes(captions, (), ())
        else:
            panels = [self.panel(file, file.edition, ())]
        doubts = (*self.about_latex(), *(self.located(*doubt) for doubt in self.doubts))
        doubts = tuple(dict.fromkeys(doubts))[:10]
        under_all = tuple(note.text for note in captions)
        layout, has_asks = (file.width, file.columns, file.same_frame), any(each.ask for each in (file, *file.panel))
        return Figure(tuple(panels), file.title, under_all, *layout, file.macros, doubts, has_asks)

    def about_latex(self) -> Iterator[str]:
        cause = N_(
            "“{command}” is printed as typed, because a figure's text is not LaTeX. "
            "Type the sign itself, or write the backslash twice if it is meant."
        )
        for line, command in self.latex.items():
            yield toml.located(self.path, line, _(cause, command=command[:40]))

    def panel(self, table: PanelKeys, edition: int | None, where: Where) -> Panel:
        edition = table.edition or edition or 1
        with self.at(*where):
            if table.turns == table.has_a_scene and (table.turns or not any(note.at for note in table.note)):
                raise InputError(_("A figure shows either units or the turn sequence. Give [[unit]] or turns = true."))
        self.doubts += doubts_of_keys(table, where)
        if table.turns:
            return TurnChart(edition, self.notes(table.note, Scene(), where))
        scene, asks, expected = Scene(edition=edition, marker=table.marker), [], []
        for n, own in enumerate(table.unit):  # each may stand by one before it
            with self.at(*where, "unit", n, "ghost_of"):
                unit = as_a_ghost(own, self.shared, table.unit) if own.ghost_of.strip() else own
            with self.at(*where, "unit", n, "at"):
                _check_order(unit.at, scene, table.unit[n + 1 :])
            scene = replace(scene, pieces=(*scene.pieces, self.piece(unit, scene, (*where, "unit", n))))
            if unit.step or unit.move or unit.rate is not None or unit.expect:
                asks.append(self.move(unit, scene, (*where, "unit", n)))
                expected.append((unit.expect, (*where, "unit", n, "expect")))
        for n, ask in enumerate(table.ask):
            with self.at(*where, "ask", n):
                asks.append(_ask(ask, scene))
            expected.append((ask.expect, (*where, "ask", n, "expect")))
            scene = _showing(asks[-1], scene, table.unit)
        lines, shapes, terrain = [], [], []
        for n, line in enumerate(table.line):
            with self.at(*where, "line", n, "points"):
                if len(set(map(scene.locate, line.points))) < 2:
                    raise InputError(_("This line has no length. Give it two different points."))
            lines.append(Line(**dict(line)))
        for n, shape in enumerate(table.shape):
            with self.at(*where, "shape", n):
                shapes.append(_shape(shape, scene))
        for n, each in enumerate(table.terrain):
            with self.at(*where, "terrain", n, "points"):
                terrain.append(Feature(_terrain(each, scene), each.name, each.colour))
        notes = self.notes(table.note, scene, where)
        scene = replace(scene, notes=notes, lines=tuple(lines), shapes=tuple(shapes), terrain=tuple(terrain))
        scene = replace(scene, asks=tuple(asks)).asking_what_it_shows()
        with self.at(*where):
            _made = scene.rulings  # too full a table is refused here, with its line
        for asked, (answers, place) in zip(asks, expected, strict=True):
            if answers:
                with self.at(*place):
                    claims.check(scene.rulings[asked], answers)
        self.doubts += doubts_of_scene(scene, where)
        return scene

    def notes(self, tables: Sequence[NoteKeys], scene: Scene, where: Where) -> tuple[Note, ...]:
        for n, note in enumerate(tables):
            with self.at(*where, "note", n):
                if note.at:
                    scene.locate(note.at)
                elif note.symbol != "dot":
                    raise InputError(_("“{key}” is missing. Add it.", key="at"))
                if note.text is None and (note.symbol == "none" or "symbol" not in note.model_fields_set):
                    raise InputError(_("“{key}” is missing. Add it.", key="text"))
        return tuple(Note(note.text or "", note.at, note.symbol, note.colour) for note in tables)

    def piece(self, table: UnitKeys, before: Scene, where: Where) -> Piece:
        unit, stands = self.unit(table, where), None
        with self.at(*where):
            if table.at and table.centre:
                raise BadKey("at", _("“at” takes the place of “centre”. Give one or the other."))
            if table.anchor and not table.at:
                raise InputError(_("“{key}” is missing. Add it.", key="at"))
        if table.at:
            stands = table.anchor or "centre", table.at
            with self.at(*where, "at"):
                unit = standing_at(unit, stands[0], before.locate(table.at))
        models = tuple(Models(**dict(each)) for each in table.model)
        for n, each in enumerate(models):
            with self.at(*where, "model", n):
                _check_models_exist(each, unit)
        names = "" if isinstance(table.name, str) else table.name
        piece = Piece(unit, table.show, table.colour, table.full_rank, spread=table.spread)
        return replace(piece, names=names, id=table.id.strip(), ghost=table.ghost, models=models, stands=stands)

    def move(self, table: UnitKeys, scene: Scene, where: Where) -> Ask:
        """Of the scene's last piece."""
        with self.at(*where, "rate"):
            if table.rate is None:
                raise InputError(_("“{key}” is missing. Add it.", key="rate"))
            made = move(scene.pieces[-1].unit, table.rate, kind=table.move)
        for n, step in enumerate(table.step):
            with self.at(*where, "step", n):
                if len(step.model_fields_set) != 1:
                    raise InputError(_("A step has one of “forward”, “back”, “sideways”, “wheel” and “pivot”."))
                (kind,) = step.model_fields_set
                made = getattr(made, kind)(getattr(step, kind))
        return Ask.of(made, (len(scene.pieces) - 1,))

    def unit(self, table: UnitKeys, where: Where) -> Unit:
        characters = []
        for n, each in enumerate(table.character):
            with self.at(*where, "character", n):
                characters.append(Character(each.base, each.side, each.file))
        with self.at(*where):
            given = table.model_dump(
                include={"ranks", "files", "last_rank", "models"}, exclude_none=True, warnings=False
            )
            if "models" in given and given.keys() & {"ranks", "last_rank"}:
                raise BadKey("models", _("“models” takes the place of “ranks” and “last_rank”. Give one or the other."))
            if table.base.is_round and (table.models or (table.ranks or 1) * (table.files or 1)) > 1:
                hint = _(
                    'One number is a round base, which stands alone. For a block, write "{size}x{size}".',
                    size=format(table.base.width, "g"),
                )
                raise BadKey("base", hint)
            form = Unit.from_models if "models" in given else Unit
            given |= {"name": in_english(table.name), "height": table.height, "player": table.player}
            unit = form(**given, base=table.base, characters=characters)
            if table.spread:
                unit = _spread(unit, table.spread)
            self.models += unit.models
            _check_models(self.models)
            return unit.placed(table.centre, table.facing)


def _spread(unit: Unit, gap: float) -> Unit:
    """The block as large as it is with the gaps. The rules take each model to fill its share of that."""
    if unit.characters or unit.base.is_round:
        raise BadKey("spread", _("Only a block with no characters can be spread. Draw a character as a unit."))
    width, depth = unit.base.width + gap - gap / unit.files, unit.base.depth + gap - gap / unit.ranks
    return Unit(
        unit.ranks,
        unit.files,
        unit.last_rank,
        Base(width, depth),
        name=unit.name,
        height=unit.height,
        player=unit.player,
    )


def _ask(table: AskKeys, scene: Scene) -> Ask:
    unit, other = scene.index_of(table.unit), scene.index_of(table.other)
    if unit == other:
        raise BadKey("other", _("A question is about two different units."))
    kind = next(kind.ruling for kind in KINDS if kind.name == table.question)
    terms = {
        key: getattr(table, key) for key in sorted(table.model_fields_set - {"question", "unit", "other", "expect"})
    }
    for key in terms.keys() - {field.name for field in fields(kind)}:
        raise BadKey(key, _("This question does not take “{key}”. Remove it.", key=key))
    units = [scene.pieces[index].unit for index in (unit, other)]
    return Ask.of(kind(Table(units), *units, **terms), (unit, other))


def _terrain(table: TerrainKeys, scene: Scene) -> Terrain:
    points = [*map(scene.locate, table.points)]
    if bool(points) == bool(table.centre) or bool(table.centre) != bool(table.size):
        raise InputError(_("Terrain has either “points”, or “centre” with “size”."))
    if table.centre and table.size:
        (x, y), (width, depth) = scene.locate(table.centre), table.size
        points = [*Box(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2).corners]
    return Terrain(points, in_english(table.name), table.kind)


def _showing(ask: Ask, scene: Scene, units: Sequence[UnitKeys]) -> Scene:
    """A unit that has no `show` of its own gets the layers that draw the answer."""
    pieces = list(scene.pieces)
    for nth, index in enumerate(ask.pieces):
        if "show" not in units[index].model_fields_set:
            show = (*pieces[index].show, *kind_of(ask.kind).layers_on(nth, pieces[index].unit))
            pieces[index] = replace(pieces[index], show=tuple(dict.fromkeys(show)))
    return replace(scene, pieces=tuple(pieces))


def _shape(table: ShapeKeys, scene: Scene) -> Shape:
    kinds = [bool(table.points), table.around is not None, table.table]
    if sum(kinds) != 1 or (table.around is None) != (table.distance == 0):
        raise InputError(_("A shape has either “points”, or “around” with “distance”, or table = true."))
    if "size" in table.model_fields_set and not table.table:
        raise InputError(_("“{key}” is missing. Add it.", key="table = true"))
    shape = Shape(**dict(table))
    scene.outline(shape)  # refuses an unknown unit, and an outline that crosses itself
    return shape


def _check_order(at: Place | None, before: Scene, later: Sequence[UnitKeys]) -> None:
    if isinstance(at, Anchor) and any(is_called(each, at.unit) for each in later):
        try:
            before.index_of(at.unit)
        except InputError:
            cause = N_("“{name}” comes later in the file. Put it before the unit that stands by it.")
            raise InputError(_(cause, name=at.unit)) from None


def _check_models_exist(models: Models, unit: Unit) -> None:
    found = [spot for spot in unit.formation.stands if models.include(*spot)]
    ranks, files = {rank for rank, _file in found}, {file for _rank, file in found}
    if not found or not ranks >= set(models.ranks) or not files >= set(models.files):
        cause = N_("No model stands there. A character goes by its front-left place, or by file 0 or {last}.")
        raise InputError(_(cause, last=unit.files + 1))


def _check_the_whole(file: FileKeys, panels: Sequence[PanelKeys]) -> None:
    tables = panels or [file]
    units = [unit for table in tables for unit in table.unit]
    if file.panel and (file.turns or file.marker or any(note.at for note in file.note)):
        raise InputError(_("With panels, a marker, the turns and a note with “at” go inside one of them."))
    if file.width is not None and not 30 <= file.width <= 5000:
        raise BadKey("width", _("A figure is from 30 to 5,000 mm wide."))
    notes = sum(len(table.note) for table in [file, *file.panel])
    if len(units) > MOST_UNITS or notes > MOST_NOTES or len(tables) > len(PANEL_LETTERS):
        raise InputError(_("A figure can have at most 200 units, 200 notes and 8 panels. Split it."))
    counts = {key: sum(len(getattr(table, key)) for table in tables) for key in ("line", "shape", "terrain", "ask")}
    for key, found in (counts | {"unit.model": sum(len(unit.model) for unit in units)}).items():
        if found > MOST_MARKS:
            raise InputError(_("A figure can have at most 200 of [[{table}]]. Split it.", table=key))
    _check_models(sum(len(unit.character) for unit in units))


def _check_models(models: int) -> None:
    if models > MOST_MODELS:
        raise InputError(_("A figure can have at most 20,000 models. Split it."))
