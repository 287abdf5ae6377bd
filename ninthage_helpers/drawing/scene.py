"""Everything that goes inside one scene."""

from ..figures.layers import LAYERS
from ..figures.scene import Scene
from ..figures.texts import in_language
from .canvas import Canvas, LabelWish
from .layers import PAINTERS
from .layers.bases import bases
from .layers.unit_on_page import UnitOnPage
from .shapes import Points, curve
from .style import BLACK, BLUE, MARKS, WHITE, Ink


def draw_scene(canvas: Canvas, scene: Scene) -> None:
    for index, piece in enumerate(scene.pieces):
        drawn = UnitOnPage(canvas, scene, index)
        bases(drawn)
        for name, layer in PAINTERS.items():
            if name in piece.show and not (LAYERS[name].corners and piece.unit.base.is_round):
                layer(drawn)
    if scene.marker:
        at = canvas.view.to_page(scene.marker)
        ring = curve(at, 0.6 * canvas.em)
        canvas.area([ring], Ink(MARKS, WHITE, BLUE, 1.4))
        canvas.keep_clear(ring)
        canvas.dot(at, BLUE, 0.24)
    for note in scene.notes:
        if note.at:
            _note(canvas, in_language(note.text).strip(), canvas.view.to_page(note.at))
    canvas.place_labels()


def _note(canvas: Canvas, text: str, at: Points) -> None:
    if len(text) == 1:  # a letter stands on its point, in a ring
        canvas.area([curve(at, 0.68 * canvas.em)], Ink(MARKS, WHITE, BLACK, 0.7))
        canvas.write(text, at[0], at[1], size=0.9, bold=True)
    else:
        canvas.dot(at, BLACK)
        canvas.ask(
            LabelWish(text, canvas.beside(at, (0.5, 1.5, 3, 5, 8)), turn=0, wrap=12, over_bases=True, points_at=at)
        )
