"""What a figure file may say, but hardly means. Such a figure is built, with a warning."""

from collections.abc import Iterable, Iterator, Mapping

import shapely

from ..i18n import N_, _
from ..rulings import Terrain, misplaced, share_ground
from ..scenes import LAYERS, Note, Scene
from ..scenes.claims import unfilled
from .keys import NoteKeys, PanelKeys, UnitKeys

Where = tuple[str | int, ...]  # in the file, as ("unit", 1, "base")
FileWarning = tuple[Where, str]
SMALLEST_BASE = 10  # mm: anything less was surely meant in inches


UNFILLED = N_("Nothing here gives {name}. Check its spelling, and that this panel has its unit or its question.")


def warnings_of_keys(panel: PanelKeys, where: Where) -> Iterator[FileWarning]:
    """Warn of each key that stands under [note.text], where TOML takes it for a language."""
    # "id" is also the code of Indonesian.
    keys = {*NoteKeys.model_fields, *UnitKeys.model_fields, *PanelKeys.model_fields} - {"id"}
    for n, note in enumerate(panel.note):
        for key in keys & set(note.text) if isinstance(note.text, Mapping) else ():
            cause = _("“{key}” stands among the languages of a text. Move it above that heading.", key=key)
            yield (*where, "note", n), cause


def warnings_of_scene(scene: Scene, where: Where) -> Iterator[FileWarning]:
    for index, piece in enumerate(scene.pieces):
        unit, at = piece.unit, (*where, "unit", index)
        for base in (unit.base, *(character.base for character in unit.characters)):
            if max(base.width, base.depth) < SMALLEST_BASE:
                yield (*at, "base"), _("A base of {base} mm is tiny. Bases are in mm, and an inch is 25.4.", base=base)
        is_a_target = index > 0 or any(0 in question.pieces[1:] for question in scene.questions)
        for name in piece.show:
            if LAYERS[name].needs_other_unit and not is_a_target:
                cause = _("“{layer}” draws nothing on the first unit. Put it on the other one.", layer=name)
                yield (*at, "show"), cause
            elif unit.base.is_round and LAYERS[name].needs_corners:
                yield (*at, "show"), _("“{layer}” draws nothing on a round base.", layer=name)
    for n, shape in enumerate(scene.shapes):
        if scene.outline(shape).is_empty:
            yield (*where, "shape", n), _("This shape lies off the table, and so draws nothing.")
    yield from warnings_of_notes(scene.notes, scene, where)
    yield from _overlaps(scene, where)
    yield from _misplaced(scene, where)


def warnings_of_notes(notes: Iterable[Note], scene: Scene, where: Where) -> Iterator[FileWarning]:
    """Warn of each placeholder in a note, such as `{cover.share}`, that the scene does not fill."""
    for n, note in enumerate(notes):
        for text in note.text.values() if isinstance(note.text, Mapping) else [note.text]:
            for name in unfilled(text, scene.numbers()) if "{" in text else ():
                yield (*where, "note", n), _(UNFILLED, name=name)


def _misplaced(scene: Scene, where: Where) -> Iterator[FileWarning]:
    if scene.terrain or scene.table.size:
        for unit, on in misplaced(scene.table):
            at = (*where, "unit", [piece.unit for piece in scene.pieces].index(unit))
            if isinstance(on, str):
                yield at, _("This unit is not wholly on the table. Move it, or make it a ghost.")
            elif isinstance(on, Terrain):
                yield at, _("This unit stands on impassable terrain. Move it, or make it a ghost.")


def _overlaps(scene: Scene, where: Where) -> Iterator[FileWarning]:
    real = {index: piece.unit.footprint for index, piece in scene.real_pieces.items() if "overlap" not in piece.show}
    indices, tree = [*real], shapely.STRtree([*real.values()])
    cause = N_('This unit stands on unit {other}. Give it a centre, in mm or as [0, "8in"], or make it a ghost.')
    for index, ground in real.items():
        near = (indices[n] for n in sorted(tree.query(ground)))
        if (other := next((n for n in near if n < index and share_ground(ground, real[n])), None)) is not None:
            yield (*where, "unit", index, "centre"), _(cause, other=other + 1)
