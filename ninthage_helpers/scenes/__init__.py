"""What a figure shows, as values, apart from how it is drawn or stored."""

from ..rulings import Ruled
from .anchoring import with_marks_by_id
from .from_objects import Show, panel_of, scene_of, with_edition_and_marker, with_layers
from .kinds import KINDS, LAYERS, Term, kind_named, kind_of, with_its_rule
from .marks import POINTS, USUAL_SIZE, Anchor, Line, Models, Note, Place, Shape, TerrainPiece, standing_at
from .scene import COLOURS, PANEL_LETTERS, Figure, Panel, Piece, Question, Scene, TurnChart, about_panel
from .texts import MACRO, Translations, Words, in_english, in_language, macro_of
