"""Handing a page to matplotlib: as SVG, PDF or PNG, or as ordinary artists on the user's Axes."""

import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial

import matplotlib
import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ..errors import InputError
from ..i18n import N_, _
from . import fonts
from .shapes import InkedPath, Page, compound, grown, rounded
from .style import IN_GREY, LABELS, PAPER, WHITE, Ink

Grouping = Callable[[str], AbstractContextManager[object]]  # This puts what is painted in it into a named group.
MOST_PIXELS = 100_000_000
LONGEST_SIDE = 14_400  # pt: the most that a PDF page may measure


def to_svg(page: Page, in_parts: bool = False) -> str:
    """Paint a page as SVG with live text. Every slider step comes here, so it uses the renderer without a Figure.

    `in_parts` puts the drawing of each thing in groups of its own class, so that a page can move it.
    """
    out = io.StringIO()
    with fonts.svg_settings():
        metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        renderer = RendererSVG(page.width, page.height, out, metadata=metadata)
        _paint(page, renderer, group=partial(_group, renderer) if in_parts else nullcontext)
        renderer.finalize()
    return out.getvalue()


@contextmanager
def _group(renderer: RendererSVG, part: str) -> Iterator[None]:
    if part:
        renderer.writer.start("g", {"class": part})
    yield
    if part:
        renderer.writer.end("g")


def to_pdf(page: Page) -> bytes:
    if max(page.width, page.height) > LONGEST_SIDE:
        raise InputError(_("A PDF page can measure at most 5,080 mm. Bring the units closer, or drop true scale."))
    from matplotlib.figure import Figure

    class Painting(Artist):
        def draw(self, renderer: RendererBase) -> None:
            _paint(page, renderer)

    out = io.BytesIO()
    with fonts.own_settings(), rc_context({"pdf.fonttype": fonts.pdf_type(page.style.font)}):
        figure = Figure(figsize=(page.width / 72, page.height / 72))
        figure.add_artist(Painting())
        figure.savefig(out, format="pdf", metadata=dict.fromkeys(("Creator", "Producer", "CreationDate")))
    return out.getvalue()


def to_png(page: Page, dpi: float, for_notebook: bool = False) -> bytes:
    """Paint a page as PNG. One for a notebook names the matplotlib that drew it, which `ninthage check` reads.

    It also has a palette, which makes it a third of the size: IPython keeps every output for as long as it runs.
    """
    if (pixels := page.width * page.height * (dpi / 72) ** 2) > MOST_PIXELS:
        cause = N_("The picture would have {size} megapixels, and the limit is 100. Lower the dpi.")
        raise InputError(_(cause, size=pixels / 1e6))
    size, out = (round(page.width * dpi / 72), round(page.height * dpi / 72)), io.BytesIO()
    with fonts.own_settings():
        renderer = RendererAgg(*size, dpi)
        _paint(page._replace(width=size[0] * 72 / dpi, height=size[1] * 72 / dpi), renderer, dpi / 72)
    image, info = Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB"), PngInfo()
    if for_notebook:
        image = image.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
        info.add_text("Software", f"Matplotlib version{matplotlib.__version__}")  # as matplotlib words it
    image.save(out, "png", dpi=(dpi, dpi), pnginfo=info)
    return out.getvalue()


def to_axes(page: Page, ax: object) -> None:
    """Paint a page on the user's Axes, whose data coordinates become the table's mm, so that they can plot over it."""
    from matplotlib.axes import Axes
    from matplotlib.patches import PathPatch

    if not isinstance(ax, Axes):
        raise InputError(_("ax= takes one matplotlib Axes, not {value}.", value=repr(ax)[:60]))
    view, grey = page.view, page.style.grey
    to_table = Affine2D().translate(-view.x, -view.y).scale(1 / view.scale)
    ax.update_datalim(view.to_table([(0, 0), (page.width, page.height)]))
    ax.margins(0)
    ax.autoscale_view()  # This leaves any limits that the user has set.
    ax.set_aspect("equal")
    if not any(line.get_visible() for line in (*ax.get_xgridlines(), *ax.get_ygridlines())):
        ax.set_axis_off()
    ax.apply_aspect()
    zoom = ax.bbox.width * 72 / ax.figure.dpi / (abs(ax.viewLim.width) * view.scale)
    for path, ink, _part in (each for each in _shapes(page) if each.ink.level != PAPER):
        patch = PathPatch(path.transformed(to_table), linewidth=ink.width * zoom, zorder=0.4 + ink.level / 100)
        patch.set_facecolor(rgba(ink.fill, grey, ink.opacity) if ink.fill else "none")
        patch.set_edgecolor(rgba(ink.line, grey) if ink.line else "none")
        patch.set_linestyle((0, [dash / ink.width for dash in ink.dashes]) if ink.dashes else "solid")
        ax.add_artist(patch).set_in_layout(False)
    for label in page.labels:
        font = fonts.properties(page.style.font, label.size * zoom, label.bold)
        for line, *at in label.baselines():
            x, y = view.to_table(at)
            align = "left" if label.is_flush_left else "center"
            text = ax.text(x, y, line, font=font, ha=align, va="baseline", parse_math=False, usetex=False)
            text.set(color=rgba(label.colour, grey), rotation=90 if label.upright else 0, rotation_mode="anchor")
            text.set(clip_on=True, in_layout=False)


def _paint(page: Page, renderer: RendererBase, zoom: float = 1, group: Grouping = nullcontext) -> None:
    """Hand a page's shapes and labels to a renderer, which has `zoom` of its own units to the point."""
    grey = page.style.grey
    to_device = Affine2D().scale(zoom)
    gc = renderer.new_gc()
    gc.set_snap(False)
    gc.set_joinstyle("round")
    for path, ink, part in _shapes(page):
        gc.set_foreground(rgba(ink.line or WHITE, grey), isRGBA=True)
        gc.set_linewidth(ink.width if ink.line else 0)
        gc.set_dashes(0, ink.dashes or None)
        with group(part):
            renderer.draw_path(gc, path, to_device, rgba(ink.fill, grey, ink.opacity) if ink.fill else None)
    anchor = Text()  # tells an SVG to stay aligned in whatever font the viewer has
    for label in page.labels:
        anchor.set_horizontalalignment("left" if label.is_flush_left else "center")
        gc.set_foreground(rgba(label.colour, grey), isRGBA=True)
        font = fonts.properties(page.style.font, label.size, label.bold)
        for line, x, y in label.baselines():
            x, y = round(x, 2), round(y, 2)
            anchor.set_position((x * zoom, y * zoom))
            half = 0 if label.is_flush_left else fonts.width(line, page.style.font, label.bold) * label.size / 2
            x, y, angle = (x, y - half, 90) if label.upright else (x - half, y, 0)
            down = page.height - y if renderer.flipy() else y
            text = line if isinstance(renderer, RendererSVG) else fonts.with_boxes(line, page.style.font, label.bold)
            with group(label.part):
                renderer.draw_text(gc, x * zoom, down * zoom, text, font, angle, mtext=anchor)
    gc.restore()


def _shapes(page: Page) -> list[InkedPath]:
    """List a page's shapes in painting order: the paper first, and the patches under labels last."""
    paper = compound([[(0, 0), (page.width, 0), (page.width, page.height), (0, page.height)]], closed=True)
    shapes = [InkedPath(paper, Ink(PAPER, WHITE)), *(shape for shape in page.shapes if len(shape.path))]
    if patches := [rounded(grown(label.box, 1.2), 2.5) for label in page.labels if label.backed]:
        shapes.append(InkedPath(compound(patches, closed=True), Ink(LABELS, WHITE)))
    return sorted(shapes, key=lambda shape: shape.ink.level)


@cache
def rgba(name: str, grey: bool, opacity: float = 1) -> tuple[float, float, float, float]:
    red, green, blue = to_rgb(name)
    if grey:
        red = green = blue = IN_GREY.get(name, 0.299 * red + 0.587 * green + 0.114 * blue)
    return red, green, blue, opacity
