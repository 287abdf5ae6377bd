"""Figure files: from TOML to a Figure, and back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..errors import InputError
from ..i18n import _
from ..rules.characters import Character
from ..rules.units import Unit
from . import toml
from .figure import PANEL_LETTERS, Figure
from .scene import Note, Panel, Piece, Scene, TurnChart
from .schema import FORMAT, BadKey, FileTable, PanelTable, UnitTable

MOST_UNITS, MOST_MODELS, MOST_NOTES = 200, 20_000, 200


def read(path: Path) -> Figure:
    """Raises InputError with the file, the line, the cause and the likely fix."""
    return _Reader(path, toml.read(path)).figure()


class _Reader:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text, self.models = path, text, 0
        self.data = toml.parse(path, text)

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        """Gives an error its place in the file."""
        try:
            yield
        except (ValidationError, InputError) as error:
            cause: object = error
            if isinstance(error, ValidationError):
                first = error.errors()[0]
                place, cause = first["loc"], first.get("ctx", {}).get("error", first["msg"])
            place += (cause.key,) if isinstance(cause, BadKey) else ()
            names = " ".join(str(part + 1) if isinstance(part, int) else part[:40] for part in place)
            where = f"[{names}] " if names else ""
            raise InputError(toml.located(self.path, toml.line_of(self.text, place), f"{where}{cause}")) from None

    def figure(self) -> Figure:
        with self.at():
            stated = next((value for key, value in self.data.items() if toml.key_of(key) == "format"), FORMAT)
            if str(stated).strip() not in (str(FORMAT), f"{FORMAT}.0"):  # before its keys, which may be new ones
                raise BadKey("format", _("This version reads format 1 only. Update ninthage-helpers."))
            file = FileTable.model_validate(self.data)
            tables = file.panel or [file]
            if file.panel and (file.unit or file.turns or file.marker or any(note.at for note in file.note)):
                raise InputError(_("With panels, everything drawn goes inside one: [[panel.unit]], [[panel.note]]."))
            if file.width is not None and not 30 <= file.width <= 5000:
                raise BadKey("width", _("A figure is from 30 to 5,000 mm wide."))
            units, notes = sum(len(each.unit) for each in tables), sum(len(each.note) for each in [file, *file.panel])
            if units > MOST_UNITS or notes > MOST_NOTES or len(tables) > len(PANEL_LETTERS):
                raise InputError(_("A figure can have at most 200 units, 200 notes and 8 panels. Split it."))
            _check_models(sum(len(unit.character) for each in tables for unit in each.unit))
        panels = [self.panel(each, file.edition, ("panel", n) if file.panel else ()) for n, each in enumerate(tables)]
        shared = tuple(note.text for note in file.note) if file.panel else ()
        return Figure(tuple(panels), file.title, shared, file.width)

    def panel(self, table: PanelTable, edition: int | None, place: tuple[str | int, ...]) -> Panel:
        with self.at(*place):
            if table.turns == bool(table.unit):
                raise InputError(_("A figure shows either units or the turn sequence. Give [[unit]] or turns = true."))
        pieces = [
            Piece(self.unit(each, (*place, "unit", n)), each.show, each.colour, each.full_rank)
            for n, each in enumerate(table.unit)
        ]
        notes = tuple(Note(note.text, note.at) for note in table.note)
        edition = table.edition or edition or 1
        return TurnChart(edition, notes) if table.turns else Scene(tuple(pieces), notes, edition, table.marker)

    def unit(self, table: UnitTable, place: tuple[str | int, ...]) -> Unit:
        characters = []
        for n, each in enumerate(table.character):
            with self.at(*place, "character", n):
                characters.append(Character(each.base, each.side, each.file))
        with self.at(*place):
            given = table.model_dump(
                include={"ranks", "files", "last_rank", "models"}, exclude_none=True, warnings=False
            )
            if "models" in given and given.keys() & {"ranks", "last_rank"}:
                raise BadKey("models", _("“models” takes the place of “ranks” and “last_rank”. Give one or the other."))
            form = Unit.from_models if "models" in given else Unit
            unit = form(**given, base=table.base, characters=characters, name=table.name)
            self.models += unit.models
            _check_models(self.models)
            return unit.placed(table.centre, table.facing)


def _check_models(models: int) -> None:
    if models > MOST_MODELS:
        raise InputError(_("A figure can have at most 20,000 models. Split it."))


def as_text(figure: Figure, name: str = "figure.toml") -> str:
    """What `read` turns into the same figure."""
    import tomlkit

    panels = [_panel_table(panel) for panel in figure.panels]
    body = panels[0] if len(panels) == 1 and not figure.notes else {"panel": panels}
    shared = {"note": [{"text": text} for text in figure.notes]}
    text = tomlkit.dumps(_filled({"format": FORMAT, "width": figure.width, "title": figure.title, **shared, **body}))
    _Reader(Path(name), text).figure()  # what could not be loaded is not saved
    return text


def _panel_table(panel: Panel) -> dict[str, Any]:
    notes = [_filled({"at": note.at}) | {"text": note.text} for note in panel.notes]
    if isinstance(panel, TurnChart):
        return _filled({"edition": panel.edition, "turns": True, "note": notes})
    units = [_unit_table(piece) for piece in panel.pieces]
    return _filled({"edition": panel.edition, "marker": panel.marker, "unit": units, "note": notes})


def _unit_table(piece: Piece) -> dict[str, Any]:
    unit = piece.unit
    table = _filled({"name": unit.name, "ranks": unit.ranks, "files": unit.files})
    if not unit.formation.is_full:
        table["last_rank"] = unit.last_rank
    characters = [_filled({"base": c.base.spelling, "side": c.side, "file": c.file}) for c in unit.characters]
    centre = None if unit.centre == unit.formation.box.middle else unit.centre
    rest = {
        "centre": centre,
        "facing": unit.facing,
        "colour": piece.colour,
        "show": piece.show,
        "full_rank": None if piece.full_rank == 5 else piece.full_rank,
        "character": characters,
    }
    return table | _filled({"base": unit.base.spelling, **rest})


def _filled(table: dict[str, Any]) -> dict[str, Any]:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in table.items() if value}
