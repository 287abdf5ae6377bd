"""Reading a figure file, and saying where in it each error lies."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from ..errors import InputError
from ..i18n import N_, _, located
from ..rules import Character, Unit
from ..rulings.table import move
from ..scenes import PANEL_LETTERS, Figure, Panel, Piece, Question, Scene, TurnChart, claims, in_english
from ..scenes.marks import Anchor, Note, Place, standing_at
from . import sections, toml
from .keys import FORMAT, FileKeys, NoteKeys, PanelKeys, UnitKeys
from .sharing import BLOCK, as_a_ghost, is_called, whole_panel
from .values import BadKey, missing
from .warnings import Where, warnings_of_keys, warnings_of_notes, warnings_of_scene

MOST_UNITS, MOST_MODELS, MOST_NOTES, MOST_MARKS = 200, 20_000, 200, 200


Read = TypeVar("Read")
Unfinished = tuple[tuple[int, Question], ...]


class Asked(NamedTuple):
    question: Question
    expected: tuple[str, ...]
    where: Where


def read(path: Path) -> Figure:
    """Read a figure file, or raise InputError with the file, the line, the cause and the likely fix."""
    return from_bytes(path, toml.bytes_of(path))


def from_bytes(path: Path, data: bytes) -> Figure:
    return Reader(path, toml.text_of(path, data)).figure()


class Reader:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text, self.models = path, text, 0
        as_typed, self.latex = toml.with_latex_as_typed(text)
        self.data = toml.parse(path, as_typed)
        self.warnings: list[tuple[Where, str]] = []
        self.failures: list[str] = []  # of `expect`, which are reported together
        self.origins: dict[Where, Where] = {}  # This says where each section that the panels share was written.
        self.shared: Sequence[UnitKeys] = ()  # the units outside the panels

    def located(self, where: Where, cause: object) -> str:
        where = (*self.origins.get(where[:4], where[:4]), *where[4:])
        names = " ".join(str(part + 1) if isinstance(part, int) else part[:40] for part in where)
        return located(self.path, toml.line_of(self.text, where), f"[{names}] {cause}" if names else str(cause))

    @contextmanager
    def at(self, *where: str | int) -> Iterator[None]:
        """Within the block, add this place in the file to the message of any error."""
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

    def each(self, every: Sequence[Any], where: Where, read: Callable[[Any], Read], *key: str) -> tuple[Read, ...]:
        """Read each section of one kind, and add its place, or that of one of its keys, to any error."""
        found = []
        for n, section in enumerate(every):
            with self.at(*where, n, *key):
                found.append(read(section))
        return tuple(found)

    def figure(self) -> Figure:
        with self.at():
            stated = next((value for key, value in self.data.items() if toml.key_of(key) == "format"), FORMAT)
            # The format is checked before the keys, which may be new ones.
            if str(stated).strip() not in (str(FORMAT), f"{FORMAT}.0"):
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
            self.warnings += warnings_of_notes(captions, Scene(), ())
        else:
            panels = [self.panel(file, file.edition, ())]
        if self.failures:
            raise InputError("\n".join(self.failures))
        warnings = (*self.about_latex(), *(self.located(*warning) for warning in self.warnings))
        warnings = tuple(dict.fromkeys(warnings))[:10]
        under_all = tuple(note.text for note in captions)
        layout = file.width, file.columns, file.same_frame
        has_questions = any(each.ask for each in (file, *file.panel))
        return Figure(tuple(panels), file.title, under_all, *layout, file.macros, warnings, has_questions)

    def about_latex(self) -> Iterator[str]:
        cause = N_(
            "“{command}” is printed as typed, because a figure's text is not LaTeX. "
            "Type the sign itself, or write the backslash twice if it is meant."
        )
        for line, command in self.latex.items():
            yield located(self.path, line, _(cause, command=command[:40]))

    def panel(self, keys: PanelKeys, edition: int | None, where: Where) -> Panel:
        edition = keys.edition or edition or 1
        with self.at(*where):
            has_both = keys.turns and keys.has_a_scene
            has_neither = not keys.turns and not keys.has_a_scene and not any(note.at for note in keys.note)
            if has_both or has_neither:
                raise InputError(_("A figure shows either units or the turn sequence. Give [[unit]] or turns = true."))
        self.warnings += warnings_of_keys(keys, where)
        if keys.turns:
            return TurnChart(edition, self.notes(keys.note, Scene(), where))
        bare, moves = self.units(keys, Scene(edition=edition, marker=keys.marker, has_tints=keys.tints), where)
        asked, unfinished = self.asks(keys, bare, len(moves), where)
        answering = replace(bare, questions=tuple(each.question for each in asked)).answering_layers
        is_set = ["show" in unit.model_fields_set for unit in keys.unit]  # Any other unit shows its answers.
        shown = bare.with_pieces(lambda n, piece: piece if is_set[n] else replace(piece, show=answering(n)))
        questions = tuple(each.question for each in (*moves, *asked))
        marked = self.with_marks(keys, shown, where)
        scene = replace(marked, questions=questions, unfinished=unfinished).asking_what_it_shows()
        with self.at(*where):
            _made = scene.rulings  # too full a table is refused here, with its line
        stated = [each for each in (*moves, *asked) if each.expected]
        self.note_failures(stated, scene)
        self.warnings += warnings_of_scene(scene, where)
        expected = tuple((each.question, each.expected) for each in stated)
        return replace(scene, expected=expected).with_the_rulings_of(scene)

    def units(self, keys: PanelKeys, scene: Scene, where: Where) -> tuple[Scene, list[Asked]]:
        """Put a panel's units into an empty scene in order, since each may stand by an earlier one. List the moves."""
        moves = []
        for n, own in enumerate(keys.unit):
            here = (*where, "unit", n)
            with self.at(*here, "ghost_of"):
                unit = as_a_ghost(own, self.shared, keys.unit) if own.ghost_of.strip() else own
            with self.at(*here, "at"):
                _check_order(unit.at, scene, keys.unit[n + 1 :])
            scene = replace(scene, pieces=(*scene.pieces, self.piece(unit, scene, here)))
            if unit.step or unit.move or unit.rate is not None or unit.expect:
                moves.append(Asked(self.move(unit, scene, here), tuple(unit.expect), here))
        return scene, moves

    def asks(self, keys: PanelKeys, scene: Scene, before: int, where: Where) -> tuple[list[Asked], Unfinished]:
        """Read the whole questions, and the unfinished ones with their places. So many moves come `before` them."""
        asked, unfinished = [], []
        for n, each in enumerate(keys.ask):
            with self.at(*where, "ask", n):
                if each.unfinished:
                    unfinished.append((before + n, sections.as_asked(each, scene)))
                else:
                    asked.append(Asked(sections.whole_question(each, scene), tuple(each.expect), (*where, "ask", n)))
        return asked, tuple(unfinished)

    def with_marks(self, keys: PanelKeys, scene: Scene, where: Where) -> Scene:
        lines = self.each(keys.line, (*where, "line"), partial(sections.line_of, scene=scene), "points")
        shapes = self.each(keys.shape, (*where, "shape"), partial(sections.shape_of, scene=scene))
        terrain = self.each(keys.terrain, (*where, "terrain"), partial(sections.terrain_piece, scene=scene), "points")
        return replace(scene, notes=self.notes(keys.note, scene, where), lines=lines, shapes=shapes, terrain=terrain)

    def note_failures(self, stated: Sequence[Asked], scene: Scene) -> None:
        for question, expected, where in stated:
            with self.at(*where, "expect"):
                if claims.failure(scene.rulings[question], expected):
                    named = scene.with_names_translated().rulings[question]
                    self.failures.append(self.located((*where, "expect"), claims.failure(named, expected)))

    def notes(self, all_keys: Sequence[NoteKeys], scene: Scene, where: Where) -> tuple[Note, ...]:
        return self.each(all_keys, (*where, "note"), partial(sections.note_of, scene=scene))

    def piece(self, keys: UnitKeys, before: Scene, where: Where) -> Piece:
        unit, stands = self.unit(keys, where), None
        with self.at(*where):
            if keys.at and keys.centre:
                raise BadKey("at", _("“at” takes the place of “centre”. Give one or the other."))
            if keys.anchor and not keys.at:
                raise missing("at")
        if keys.at:
            stands = keys.anchor or "centre", keys.at
            with self.at(*where, "at"):
                unit = standing_at(unit, stands[0], before.locate(keys.at))
        models = self.each(keys.model, (*where, "model"), lambda own: sections.marked_models(own, unit))
        names = "" if isinstance(keys.name, str) else keys.name
        piece = Piece(unit, keys.show, keys.colour, keys.full_rank)
        return replace(piece, names=names, id=keys.id.strip(), ghost=keys.ghost, models=models, stands=stands)

    def move(self, keys: UnitKeys, scene: Scene, where: Where) -> Question:
        """Read the move of the unit that was last added to the scene, from that unit's keys."""
        with self.at(*where, "rate"):
            if keys.rate is None:
                raise missing("rate")
            made = move(scene.pieces[-1].unit, keys.rate, edition=scene.edition, kind=keys.move)
        for n, step in enumerate(keys.step):
            with self.at(*where, "step", n):
                made = made.then(sections.move_step(step))
        return Question.of(made, len(scene.pieces) - 1)

    def unit(self, keys: UnitKeys, where: Where) -> Unit:
        characters = self.each(keys.character, (*where, "character"), lambda own: Character(**dict(own)))
        with self.at(*where):
            given = {key: value for key, value in keys if key in BLOCK and value is not None}
            if "models" in given and given.keys() & {"ranks", "last_rank"}:
                raise BadKey("models", _("“models” takes the place of “ranks” and “last_rank”. Give one or the other."))
            if keys.base.is_round and (keys.models or (keys.ranks or 1) * (keys.files or 1)) > 1:
                hint = N_('One number is a round base, which stands alone. For a block, write "{size}x{size}".')
                raise BadKey("base", _(hint, size=format(keys.base.width, "g")))
            form = Unit.from_models if "models" in given else Unit
            given |= {"name": in_english(keys.name), "height": keys.height, "player": keys.player}
            unit = form(**given, base=keys.base, characters=characters)
            self.models += unit.models
            _check_models(self.models)
        with self.at(*where, "spread"):
            unit = replace(unit, spread=keys.spread, centre=None) if keys.spread else unit  # type: ignore[arg-type]
        with self.at(*where):
            return unit.placed(keys.centre, keys.facing)


def _check_order(at: Place | None, before: Scene, later: Sequence[UnitKeys]) -> None:
    if isinstance(at, Anchor) and any(is_called(each, at.unit) for each in later):
        try:
            before.index_of(at.unit)
        except InputError:
            cause = N_("“{name}” comes later in the file. Put it before the unit that stands by it.")
            raise InputError(_(cause, name=at.unit)) from None


def _check_the_whole(file: FileKeys, panels: Sequence[PanelKeys]) -> None:
    all_keys = panels or [file]
    units = [unit for keys in all_keys for unit in keys.unit]
    if file.panel and (file.turns or file.marker or any(note.at for note in file.note)):
        raise InputError(_("With panels, a marker, the turns and a note with “at” go inside one of them."))
    if file.width is not None and not 30 <= file.width <= 5000:
        raise BadKey("width", _("A figure is from 30 to 5,000 mm wide."))
    notes = sum(len(keys.note) for keys in [file, *file.panel])
    if len(units) > MOST_UNITS or notes > MOST_NOTES or len(all_keys) > len(PANEL_LETTERS):
        raise InputError(_("A figure can have at most 200 units, 200 notes and 8 panels. Split it."))
    counts = {key: sum(len(getattr(keys, key)) for keys in all_keys) for key in ("line", "shape", "terrain", "ask")}
    for key, found in (counts | {"unit.model": sum(len(unit.model) for unit in units)}).items():
        if found > MOST_MARKS:
            raise InputError(_("A figure can have at most 200 of [[{table}]]. Split it.", table=key))
    _check_models(sum(len(unit.character) for unit in units))


def _check_models(models: int) -> None:
    if models > MOST_MODELS:
        raise InputError(_("A figure can have at most 20,000 models. Split it."))
