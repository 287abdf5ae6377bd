"""Keeping a scene's marks on their units while those are renamed, reordered or removed."""

from dataclasses import replace

from .marks import Anchor, Place
from .scene import Scene


def with_marks_by_id(scene: Scene, gone: int | None = None) -> Scene:
    """Make each mark go by its unit's id, so that it outlives a renaming.

    Marks on the unit `gone` get a fixed place.
    """
    pieces = list(scene.pieces)

    def id_of(name: str) -> str:
        index = scene.index_of(name)
        taken = {piece.id for piece in pieces}
        new = next(f"unit-{n}" for n in range(1, len(pieces) + 2) if f"unit-{n}" not in taken)
        pieces[index] = replace(pieces[index], id=pieces[index].id or new)
        return pieces[index].id

    def by_id(place: Place) -> Place:
        if not isinstance(place, Anchor):
            return place
        return scene.locate(place) if scene.index_of(place.unit) == gone else place._replace(unit=id_of(place.unit))

    def around(what: str | Place | None) -> str | Place | None:
        if isinstance(what, str):
            return by_id(Anchor(what)) if scene.index_of(what) == gone else id_of(what)
        return what and by_id(what)

    notes = tuple(replace(note, at=note.at and by_id(note.at)) for note in scene.notes)
    lines = tuple(replace(line, points=tuple(map(by_id, line.points))) for line in scene.lines)
    shapes = tuple(replace(s, points=tuple(map(by_id, s.points)), around=around(s.around)) for s in scene.shapes)
    return replace(scene, pieces=tuple(pieces), notes=notes, lines=lines, shapes=shapes)
