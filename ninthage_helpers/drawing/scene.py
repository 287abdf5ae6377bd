"""Everything that goes inside one scene."""

from collections.abc import Callable, Container
from dataclasses import replace

import shapely

from ..rules import Rect
from ..rulings import Move
from ..scenes import LAYERS, Panel, Scene, TurnChart
from .canvas import Canvas
from .layers import arcs, cause, contact, move, outlines, sight
from .layers.bases import UnitOnPage, bases
from .marks import course_of, draw_line, draw_note, draw_shape, draw_terrain
from .shapes import XY, around, grown
from .style import BLUE

MODULES = outlines, arcs, sight, contact, move, cause
# Each of the LAYERS is drawn by the function of its name, and in their order.
PAINTERS: dict[str, Callable[[UnitOnPage], None]] = {
    name: next(getattr(module, name) for module in MODULES if hasattr(module, name)) for name in LAYERS
}


def draw_scene(canvas: Canvas, scene: Scene, things: Container[int] | None = None) -> None:
    """Draw a scene's marks and its things, or only some of those. Their indices run through pieces and then terrain."""
    for shape in scene.shapes:
        draw_shape(canvas, shape, scene)
    draw_things(canvas, scene, things)
    if scene.marker:
        with canvas.drawing("marker"):
            canvas.ring(canvas.view.to_page(scene.marker), 0.6 * canvas.em, BLUE, 1.4)
            canvas.dot(canvas.view.to_page(scene.marker), BLUE, 0.24)
    for line in scene.lines:
        draw_line(canvas, line, scene)
    for index, note in enumerate(scene.notes):
        if note.at:
            with canvas.drawing(f"note-{index}"):
                draw_note(canvas, replace(note, text=scene.words_of(note)), canvas.view.to_page(scene.locate(note.at)))
    canvas.place_labels()


def draw_things(canvas: Canvas, scene: Scene, things: Container[int] | None) -> None:
    for index, terrain_piece in enumerate(scene.terrain):
        if things is None or len(scene.pieces) + index in things:
            with canvas.drawing(f"terrain-{index}"):
                draw_terrain(canvas, terrain_piece)
    on_show = canvas.view.rect_to_table(canvas.box)
    asked = {index for question in scene.questions for index in question.pieces}
    for index, piece in enumerate(scene.pieces):
        if things is None or index in things:
            may_be_in_view = grown(on_show, piece.unit.width + piece.unit.depth).holds(around([piece.unit.centre]))
            if may_be_in_view or piece.show or index in asked:
                _draw_piece(UnitOnPage(canvas, scene, index))


def _draw_piece(drawn: UnitOnPage) -> None:
    for question, ruling in drawn.scene.rulings.items():
        if question.unit == drawn.index and isinstance(ruling, Move):  # Its track is drawn whichever layers are on.
            move.track(ruling, drawn)
    with drawn.canvas.drawing(drawn.part):
        bases(drawn)
    for name, layer in PAINTERS.items():
        if name in drawn.show and not (LAYERS[name].needs_corners and drawn.unit.base.is_round):
            with drawn.canvas.drawing(drawn.part if LAYERS[name].moves_with_unit else ""):
                layer(drawn)


def ground(panel: Panel) -> Rect:
    """Return the part of the table, in mm, that a panel has things on."""
    if isinstance(panel, TurnChart):
        return Rect(0, 0, 0, 0)
    points: list[XY] = [corner for piece in panel.pieces for corner in piece.unit.corners]
    points += [corner for ruling in panel.rulings.values() for unit in ruling.stages for corner in unit.corners]
    points += [panel.locate(at) for at in (panel.marker, *(note.at for note in panel.notes)) if at]
    points += [corner for terrain_piece in panel.terrain for corner in terrain_piece.terrain.points]
    for line in panel.lines:
        points += course_of(line, panel).tolist()
    for shape in panel.shapes:
        points += shapely.get_coordinates(panel.outline(shape)).tolist()
    return around(points or [(0, 0)])
