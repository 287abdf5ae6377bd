"""`draw` and `load`, and the picture that they return."""

import base64
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files import write
from ..i18n import N_, Gaps, LanguageLike, _, about_gaps, language, lettered_in, speaking
from ..keywords import one_of
from ..rules import Position, Shown, Unit
from ..rulings import Ruling, Table
from ..scenes import Figure, Scene, Show, about_panel, panel_of, with_edition_and_marker, with_layers
from . import paint, tex
from .layout import lay_out
from .shapes import Page
from .style import ScreenStyle, Style, as_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Bundle = tuple[dict[str, object], dict[str, object]]  # what a notebook shows, and its metadata, by type
FORMATS = ("svg", "pdf", "png", "tex")
SCREEN_DPI = 200
SCREEN_ZOOM = 1.6  # CSS pixels to the point
ON_SCREEN = ScreenStyle(font_size=10.5)


class Picture:
    """A picture is a figure in one language and style. It shows itself in a notebook."""

    def __init__(self, figure: Figure, style: Style | None = None, lang: LanguageLike = None) -> None:
        self.figure, self.style, self.lang = figure, as_style(style), language(lang)
        self.is_styled = style is not None

    @property
    def units(self) -> tuple[Unit, ...]:
        return tuple(piece.unit for scene in self.figure.scenes for piece in scene.pieces)

    @property
    def table(self) -> Table:
        """Return the table of the first panel that shows one."""
        if not self.figure.scenes:
            raise InputError(_("This figure shows the turn sequence, and has no table."))
        return self.figure.scenes[0].table

    @property
    def svg(self) -> str:
        return paint.to_svg(self.page)

    @property
    def caption(self) -> str:
        """Say in a few sentences what the picture shows."""
        with speaking(self.lang):
            return " ".join(map(about_panel, self.figure.panels))

    def save(self, path: str | Path) -> None:
        """Write what the file's ending names: .svg, .pdf, .png, .pdf_tex (with its PDF), or .toml, a figure file."""
        with speaking(self.lang):
            path = _as_path(path)
            kind = one_of(path.suffix[1:].lower().removeprefix("pdf_"), (*FORMATS, "toml"))
            made = self.files(path.stem, kind)
            if kind != "toml" and self.page.is_cramped:
                warnings.warn(about_cramped(self.page), stacklevel=2)
        for name, data in made.items():
            write(path if name.lower() == path.name.lower() else path.with_name(name), data)

    def files(self, name: str, kind: str, as_draft: bool = False) -> dict[str, bytes]:
        if kind == "toml":
            from ..figure_files.saving import as_text

            return {f"{name}.toml": as_text(self.figure, f"{name}.toml").encode()}
        page = self.draft[0] if as_draft else self.page
        if kind == "tex":
            words, pdf = tex.overlay(page, f"{name}-tex.pdf"), paint.to_pdf(page._replace(labels=[]))
            return {f"{name}.pdf_tex": words.encode(), f"{name}-tex.pdf": pdf}
        if kind == "svg":
            return {f"{name}.svg": paint.to_svg(page).encode()}
        return {f"{name}.{kind}": paint.to_pdf(page) if kind == "pdf" else paint.to_png(page, self.style.dpi)}

    @cached_property
    def draft(self) -> tuple[Page, Gaps]:
        """Lay out the page with English wherever the language has no words, and return it with those words."""
        with lettered_in(self.lang) as gaps:
            page = lay_out(self.figure, self.style)
        macros = {self.lang.messages.get(text, [text])[0]: name for text, name in self.figure.macros.items()}
        labels = [label._replace(macro=macros.get(" ".join(label.lines), label.macro)) for label in page.labels]
        return page._replace(labels=labels), gaps

    @cached_property
    def page(self) -> Page:
        with speaking(self.lang):
            page, gaps = self.draft
            if gaps.labels or gaps.notes:
                raise InputError(about_gaps(self.lang, gaps))
        return page

    def _repr_mimebundle_(self, **kwargs: object) -> Bundle:
        return bundle(self._on_screen(), self.caption)

    def _on_screen(self) -> Page:
        """Lay out the page with labels that a phone can show, unless it has a style or a width for print."""
        if self.is_styled or self.figure.width or len(self.figure.panels) > 1:
            return self.page
        with suppress(InputError):  # Its labels do not fit.
            page = Picture(self.figure, ON_SCREEN, self.lang).page
            if not page.is_cramped and not page.crowded:
                return page
        return self.page


def about_cramped(page: Page) -> str:
    widest = max(page.labels, key=lambda label: label.box.width if label.box.width < page.width / 2 else 0)
    return _(
        "Labels such as “{label}” leave the drawing too small to read. Make the figure wider or the labels smaller.",
        label=" ".join(widest.lines),
    )


def bundle(page: Page, caption: str) -> Bundle:
    """Return the data of a notebook's output, and its metadata.

    The data are a PNG, which shows even when the notebook is untrusted, and the caption, which nbval compares.
    """
    png = base64.b64encode(paint.to_png(page, SCREEN_DPI, for_notebook=True)).decode()
    return {"image/png": png, "text/plain": caption}, {"image/png": {"width": round(page.width * SCREEN_ZOOM)}}


def draw(
    *things: Shown | Picture | Iterable[Unit],
    show: Show = (),
    edition: int | None = None,
    marker: Position | None = None,
    style: Style | None = None,
    lang: LanguageLike = None,
    ax: "Axes | None" = None,
) -> Picture:
    """Make a picture that shows itself in a notebook, and can be saved for print.

    Args:
        things: Units and terrain, perhaps after a table or a ruling that is to take them in; or one game or loaded
            figure.
        show: The layers for all the units, or a mapping from each unit to its own.
        edition: 1, 2 or 3. By default a table's, ruling's or game's own, or else the one in use.
        marker: A point whose arc of the first unit is picked out.
        style: How it is printed.
        lang: "en", "ru" or a .po file. By default a ruling's own, or else the one in use.
        ax: A matplotlib Axes to draw on as well. Its coordinates become the table's mm.

    >>> draw(Unit(ranks=2, files=5), show=["rectangle"]).caption
    'The rectangle is 100 × 40 mm.'
    """
    first = things[0] if things else None
    if lang is None and isinstance(first, Ruling | Picture):
        lang = first.lang
    with speaking(lang):
        if isinstance(first, Picture) and len(things) == 1:
            figure, style = first.figure, style or (first.style if first.is_styled else None)
        else:
            figure = Figure((panel_of(things),))
        panels = [with_edition_and_marker(panel, edition, marker) for panel in figure.panels]
        if show not in ((), [], {}, ""):  # a ruling has layers of its own
            panels = [with_layers(panel, show) if isinstance(panel, Scene) else panel for panel in panels]
        picture = Picture(replace(figure, panels=tuple(panels)), style)
        if ax is not None:
            paint.to_axes(picture.page, ax)
    return picture


def load(path: str | Path, *, style: Style | None = None, lang: LanguageLike = None) -> Picture:
    """Read a figure file, and return the picture that it describes.

    Args:
        path: A .toml figure file.
        style: How it is printed.
        lang: "en", "ru" or a .po file.

    >>> draw(Unit(ranks=2, files=5)).save("mine.toml")
    >>> load("mine.toml").units[0].models
    10
    """
    from ..figure_files.reading import read

    with speaking(lang):
        figure = read(_as_path(path))
        for warning in figure.warnings:
            warnings.warn(warning, stacklevel=2)
        return Picture(figure, style)


def _as_path(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        cause = N_("A file goes by its name in quotes, such as “mine.toml”, not {value}.")
        raise InputError(_(cause, value=repr(path)[:60]))
    return Path(path)
