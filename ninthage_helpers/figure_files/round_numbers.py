"""Respelling a written position as a person would: "12in" for 304.79999999999995, and a rectangle by its size."""

from typing import Any

from ..rules import INCH, Point, Rect, Unit
from ..rulings import Terrain
from ..scenes import Anchor, Panel, Scene

ROUNDING = 1e-8  # No number changes by more than this, which is far less than any ruling can tell.
Written = dict[str, Any]


def with_round_numbers(keys: Written, panel: Panel) -> Written:
    if not isinstance(panel, Scene):
        return keys
    units = [{"centre": _place_of(piece.unit), "facing": _facing_of(piece.unit)} for piece in panel.pieces]
    terrain = [{"points": _outline_of(piece.terrain)} for piece in panel.terrain]
    shapes = [{"size": {"size": _point(shape.size)}} for shape in panel.shapes]
    changes = {"unit": units, "terrain": terrain, "shape": shapes}
    return keys | {key: [*map(_respelt, keys.get(key, ()), each)] for key, each in changes.items()}


def _respelt(keys: Written, changes: dict[str, Written]) -> Written:
    """Put some keys in the place of each key that is to change."""
    return {new: value for old in keys for new, value in changes.get(old, {old: keys[old]}).items()}


def _place_of(unit: Unit) -> Written:
    """Place a unit by its centre, or by its front left corner if that has rounder numbers."""
    corner = Anchor("", "front_left").on(unit)
    if _roundness(corner) > _roundness(unit.centre):
        return {"at": _point(corner), "anchor": "front-left"}
    return {"centre": _point(unit.centre)}


def _facing_of(thing: Unit | Terrain) -> Written:
    return {"facing": _number(thing.facing)} if _number(thing.facing) % 360 else {}


def _outline_of(terrain: Terrain) -> Written:
    rectangle = Terrain(Rect.about(*terrain.centre, *terrain.size).corners).turned(terrain.facing)
    if terrain.outline.hausdorff_distance(rectangle.outline) < ROUNDING:
        return {"centre": _point(terrain.centre), "size": _point(terrain.size), **_facing_of(terrain)}
    return {"points": [*map(_point, terrain.points)]}


def _roundness(point: Point) -> int:
    """Score a point 2 if it is round in inches, 1 if it is round in mm, and otherwise 0."""
    return min(2 if _has_two_places(mm / INCH) else int(_has_two_places(mm)) for mm in point)


def _has_two_places(value: float) -> bool:
    return abs(round(value, 2) - value) < ROUNDING / INCH


def _point(point: Point) -> list[float | str]:
    return [f"{_number(mm / INCH)}in" if _has_two_places(mm / INCH) and _number(mm) else _number(mm) for mm in point]


def _number(value: float) -> float:
    rounded = float(round(value, 2) if _has_two_places(value) else value)
    return int(rounded) if rounded.is_integer() else rounded
