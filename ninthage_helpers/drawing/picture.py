"""`draw` and `load`, and the picture that they return."""

import base64
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from .. import files
from ..errors import InputError
from ..figures.captions import about_panel
from ..figures.figure import LAYERS, Figure, Panel, Piece, one_of, some_of
from ..i18n import LanguageLike, _, language, speaking
from ..rules.geometry import as_point
from ..rules.relations import Relation
from ..rules.turns import Game
from ..rules.units import Unit
from . import paint, tex
from .layout import lay_out
from .marks import Page
from .style import Style

Show = str | Iterable[str] | Mapping[Unit, Iterable[str]]
FORMATS = ("svg", "pdf", "png", "tex")
SCREEN_DPI = 200
SCREEN_ZOOM = 1.6  # CSS pixels to the point


class Picture:
    """A figure in one language and style. It shows itself in a notebook."""

    def __init__(self, figure: Figure, style: Style | None = None, lang: LanguageLike = None) -> None:
        self._figure, self._style, self._lang = figure, style or Style(), language(lang)

    @property
    def units(self) -> tuple[Unit, ...]:
        return tuple(piece.unit for panel in self._figure.panels for piece in panel.pieces)

    @property
    def svg(self) -> str:
        return paint.to_svg(self._page)

    @property
    def caption(self) -> str:
        """The facts shown, in a few sentences."""
        with speaking(self._lang):
            return " ".join(map(about_panel, self._figure.panels))

    def save(self, path: str | Path) -> None:
        """Write what the file's ending names: .svg, .pdf, .png, .pdf_tex (with its PDF), or .toml, a figure file."""
        path = Path(path)
        with speaking(self._lang):
            kind = one_of(path.suffix[1:].lower().removeprefix("pdf_"), (*FORMATS, "toml"))
            made = self._files(path.stem, kind)
        for name, data in made.items():
            files.write(path if name.lower() == path.name.lower() else path.with_name(name), data)

    def _files(self, name: str, kind: str) -> dict[str, bytes]:
        if kind == "toml":
            from ..figures.file import as_text

            return {f"{name}.toml": as_text(self._figure).encode()}
        if kind == "tex":
            words, pdf = tex.overlay(self._page, f"{name}-tex.pdf"), paint.to_pdf(self._page._replace(labels=[]))
            return {f"{name}.pdf_tex": words.encode(), f"{name}-tex.pdf": pdf}
        if kind == "svg":
            return {f"{name}.svg": self.svg.encode()}
        data = paint.to_pdf(self._page) if kind == "pdf" else paint.to_png(self._page, self._style.dpi)
        return {f"{name}.{kind}": data}

    @cached_property
    def _page(self) -> Page:
        with speaking(self._lang):
            return lay_out(self._figure, self._style)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return bundle(self._page, self.caption)


def bundle(page: Page, caption: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """What a notebook stores: a PNG, which shows even when untrusted, and the facts, which nbval compares."""
    png = base64.b64encode(paint.to_png(page, SCREEN_DPI, for_notebook=True)).decode()
    return {"image/png": png, "text/plain": caption}, {"image/png": {"width": round(page.width * SCREEN_ZOOM)}}


def draw(
    *things: Unit | Iterable[Unit] | Relation | Game,
    show: Show = (),
    edition: int | None = None,
    marker: tuple[float, float] | None = None,
    style: Style | None = None,
    lang: LanguageLike = None,
    ax: Any = None,
) -> Picture:
    """Draw units, the relation between two, or a game's turn sequence.

    `show` lists the layers for all the units, or maps each unit to its own. `marker` is a point whose arc is
    picked out. With `ax`, the picture also goes on that matplotlib Axes, whose coordinates become the table's mm.
    """
    with speaking(lang):
        if len(things) == 1 and isinstance(things[0], Game):
            panel = Panel(turns=True, edition=edition or things[0].edition)
        elif len(things) == 1 and isinstance(ruling := things[0], Relation):
            usual = [(ruling.unit, ("arcs",)), (ruling.other, ("front_edge", "distance"))]
            both = tuple(Piece(unit, ("rectangle",) * (not unit.base.is_round) + layers) for unit, layers in usual)
            panel = Panel(
                pieces([ruling.unit, ruling.other], show) if show else both, edition=edition or ruling.edition
            )
            lang = lang or ruling._lang
        else:
            at = None if marker is None else as_point(marker)
            panel = Panel(pieces(things, show), edition=1 if edition is None else edition, marker=at)
        picture = Picture(Figure((panel,)), style, lang)
        if ax is not None:
            paint.to_axes(picture._page, ax)
    return picture


def load(path: str | Path, *, style: Style | None = None, lang: LanguageLike = None) -> Picture:
    """The picture that a figure file describes. Its `.units` are ordinary units."""
    from ..figures.file import read

    with speaking(lang):
        return Picture(read(Path(path)), style)


def pieces(things: Iterable[Any], show: Show) -> tuple[Piece, ...]:
    units = [unit for thing in things for unit in (thing if isinstance(thing, Iterable) else [thing])]
    if not units or not all(isinstance(unit, Unit) for unit in units):
        raise InputError(_("Give one or more units, such as Unit(ranks=3, files=5). Layers go in show=[…]."))
    if isinstance(show, Mapping):
        return tuple(Piece(unit, some_of(show.get(unit, ()), LAYERS)) for unit in units)
    shown = some_of(show, LAYERS)
    return tuple(Piece(unit, shown) for unit in units)
