"""From a scene to a picture. Layers draw on a canvas, and paint.py hands that to matplotlib. Start at picture.py."""

from .layout import lay_out, with_caption
from .live_page import FIELD, HANDLE_REACH, KNOB, Knobs, chart_page, framing, kept_in_view, scene_page
from .picture import Bundle, Picture
from .scene import ground
from .shapes import XY, Page, Transform, around, grown
from .style import Style, as_style
from .table_page import TABLE_FIELD, Backdrop, closing_in, showing
