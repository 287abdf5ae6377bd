"""What a layer is given to draw with."""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from itertools import product

import numpy as np
import shapely
from numpy.typing import ArrayLike

from ...figures.scene import COLOURS, Ruled, Scene
from ...rules import arcs as arc_rules
from ...rules.arcs import Arc
from ...rules.ruling import Ruling
from .. import style
from ..canvas import Canvas, Spot
from ..shapes import Points


class UnitOnPage:
    """One unit on one canvas: its corners, middle and directions in the page's points."""

    def __init__(self, canvas: Canvas, scene: Scene, index: int, at_start: bool = False) -> None:
        """A unit that moves is drawn where it ends, unless asked for at its start."""
        piece = scene.pieces[index]
        self.canvas, self.scene, self.edition = canvas, scene, scene.edition
        self.piece, self.index, self.show = piece, index, piece.show
        self.part = f"piece-{index}"
        self.unit = piece.unit if at_start else scene.as_drawn(index)
        turn = piece.unit.player - 1 if piece.unit.player else index
        self.fill, self.line = style.troops(piece.colour or COLOURS[turn % len(COLOURS)])
        self.leads = not any("arcs" in earlier.show for earlier in scene.pieces[:index])  # tints and names the arcs
        self.scale, self.em = canvas.view.scale, canvas.em
        a, b, d, e, x, y = self.unit.own_frame
        self._matrix, self._origin = np.array([[a, d], [b, e]]) * self.scale, canvas.view.to_page((x, y))
        self.outward = dict(zip(Arc, np.array([(b, e), (a, d), (-b, -e), (-a, -d)], float), strict=True))
        self.corners = self.own(self.unit.formation.box.corners)
        self.centre = canvas.view.to_page(self.unit.centre)
        self.width, self.depth = self.unit.width * self.scale, self.unit.depth * self.scale
        self.footprint = self.own(shapely.get_coordinates(self.unit.formation.footprint)[:-1])

    def rulings(self, kind: type[Ruled]) -> dict[int, Ruled]:
        """Those in which this is the other unit, by the index of the one that asks."""
        return {pieces[0]: ruling for pieces, ruling in self.scene.ruled(kind).items() if self.index in pieces[1:]}

    def own(self, points: ArrayLike) -> Points:
        """From the unit's own frame to the page."""
        on_page: Points = np.asarray(points, float) @ self._matrix + self._origin
        return on_page

    def base_of(self, spot: tuple[int, int]) -> shapely.Polygon:
        """One model's, by its rank and file."""
        return shapely.Polygon(
            self.footprint if self.unit.base.is_round else self.own(self.unit.formation.stands[spot].corners)
        )

    def side(self, arc: Arc) -> Points:
        """The middle of a side of the rectangle."""
        half = (self.width if arc in arc_rules.FLANKS else self.depth) / 2
        middle: Points = self.centre + self.outward[arc] * half
        return middle

    def outside(self, arcs: Iterable[Arc], gaps: Iterable[float]) -> list[Spot]:
        """Spots facing the middles of some sides, nearest first. Gaps are in em."""
        sides = [(self.side(arc).tolist(), self.outward[arc].tolist()) for arc in arcs]
        return [(middle, outward, gap * self.em) for gap in gaps for middle, outward in sides]

    def along(self, arc: Arc, gaps: Iterable[float]) -> Iterator[Spot]:
        """Spots facing a side, off its middle."""
        (x, y), (dx, dy) = self.side(arc).tolist(), self.outward[arc].tolist()
        half = (self.depth if arc in arc_rules.FLANKS else self.width) / 2
        for gap, shift in product(gaps, (0.4, -0.4, 0.8, -0.8)):
            yield (x + dy * shift * half, y - dx * shift * half), (dx, dy), gap * self.em

    def all_round(self) -> Iterator[Spot]:
        """The spots of last resort."""
        for gap in (0.5, 1.5, 3, 4.5, 6.5):
            for arc in (Arc.REAR, Arc.RIGHT_FLANK, Arc.LEFT_FLANK, Arc.FRONT):
                yield from self.along(arc, [gap])


@singledispatch
def under_the_bases(ruling: Ruling, drawn: UnitOnPage) -> None:
    """What a ruling draws with its unit whatever the layers are. For most kinds that is nothing."""
