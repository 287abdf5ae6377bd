"""Everything that goes inside one scene."""

from dataclasses import replace

import shapely

from ..figures.layers import LAYERS
from ..figures.scene import Panel, Scene, TurnChart
from .canvas import Canvas
from .layers import PAINTERS
from .layers.bases import bases
from .layers.unit_on_page import UnitOnPage, under_the_bases
from .marks import course_of, draw_line, draw_note, draw_shape
from .shapes import XY, Points, Rect, around, curve, grown
from .style import BLUE, MARKS, WHITE, Ink
from .terrain import draw_terrain


def draw_scene(canvas: Canvas, scene: Scene) -> None:
    for shape in scene.shapes:
        draw_shape(canvas, shape, scene)
    for index, feature in enumerate(scene.terrain):
        with canvas.drawing(f"terrain-{index}"):
            draw_terrain(canvas, feature)
    on_show, asked = canvas.view.rect_to_table(canvas.box), {index for ask in scene.asks for index in ask.pieces}
    for index, piece in enumerate(scene.pieces):
        if (
            piece.show
            or index in asked
            or grown(on_show, piece.unit.width + piece.unit.depth).holds(around([piece.unit.centre]))
        ):
            _draw_piece(UnitOnPage(canvas, scene, index))
    if scene.marker:
        with canvas.drawing("marker"):
            _draw_marker(canvas, canvas.view.to_page(scene.marker))
    for line in scene.lines:
        draw_line(canvas, line, scene)
    for index, note in enumerate(replace(each, text=scene.words_of(each)) for each in scene.notes):
        if note.at:
            with canvas.drawing(f"note-{index}"):
                draw_note(canvas, note, canvas.view.to_page(scene.locate(note.at)))
    canvas.place_labels()


def _draw_piece(drawn: UnitOnPage) -> None:
    for ask, ruling in drawn.scene.rulings.items():
        if ask.pieces[0] == drawn.index:
            under_the_bases(ruling, drawn)
    with drawn.canvas.drawing(drawn.part):
        bases(drawn)
    for name, layer in PAINTERS.items():
        if name in drawn.show and not (LAYERS[name].corners and drawn.unit.base.is_round):
            with drawn.canvas.drawing(drawn.part if LAYERS[name].clings else ""):
                layer(drawn)


def _draw_marker(canvas: Canvas, at: Points) -> None:
    ring = curve(at, 0.6 * canvas.em)
    canvas.area([ring], Ink(MARKS, WHITE, BLUE, 1.4))
    canvas.keep_clear(ring)
    canvas.dot(at, BLUE, 0.24)


def ground(panel: Panel) -> Rect:
    """The part of the table, in mm, that a panel has things on."""
    if isinstance(panel, TurnChart):
        return Rect(0, 0, 0, 0)
    points: list[XY] = [corner for piece in panel.pieces for corner in piece.unit.corners]
    points += [corner for ruling in panel.rulings.values() for unit in ruling.stages for corner in unit.corners]
    points += [panel.locate(at) for at in (panel.marker, *(note.at for note in panel.notes)) if at]
    points += [corner for feature in panel.terrain for corner in feature.terrain.points]
    for line in panel.lines:
        points += course_of(line, panel).tolist()
    for shape in panel.shapes:
        points += shapely.get_coordinates(panel.outline(shape)).tolist()
    return around(points or [(0, 0)])
