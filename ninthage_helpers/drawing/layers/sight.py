"""Layers that show what a unit sees."""

import shapely

from ...rules.geometry import INCH
from ...rules.light import lit_ground
from ...rules.sight import Sight, blockers_for, front_arc
from .. import style
from ..style import LINES, RED, TINTS, Ink
from .unit_on_page import UnitOnPage


def light(drawn: UnitOnPage) -> None:
    """What the unit sees, under the bases. Heights are judged for the first target, or else for a standard one."""
    canvas, unit, scene = drawn.canvas, drawn.piece.unit, drawn.scene
    if canvas.is_endless:
        return
    targets = (ruling.other for (viewer, _other), ruling in scene.ruled(Sight).items() if viewer == drawn.index)
    blockers = tuple(blockers_for(scene.table, unit, next(targets, None)))
    reach = canvas.reach(canvas.view.to_page(unit.centre))
    panel: shapely.geometry.base.BaseGeometry = shapely.box(*canvas.view.rect_to_table(canvas.box))
    if size := scene.table.size:  # the light ends at the table's edge, unless none of the table is on show
        panel = panel.intersection(shapely.box(0, 0, size[0] * INCH, size[1] * INCH)) or panel
    arc = panel if unit.base.is_round else front_arc(unit, unit.formation.box, 2 * reach).intersection(panel)
    canvas.region(arc, Ink(TINTS, style.SHADOW))
    canvas.region(lit_ground(unit, blockers, scene.edition, panel.bounds), Ink(TINTS, style.LIGHT))


def line_of_sight(drawn: UnitOnPage) -> None:
    for line in (each.line for each in drawn.rulings(Sight).values() if each.line):
        ends = drawn.canvas.view.to_page(line)
        drawn.canvas.lines([ends], Ink(LINES, line=RED, width=1.2))
        for end in ends:
            drawn.canvas.dot(end, RED, 0.22)
