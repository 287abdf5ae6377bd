"""How tall each model stands, by its own height and its own place on a hill, and so whom it hides from whom."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

import shapely

from ...rules import SCALE, Height, Model, Unit, rules_of
from ..extents import Extent, Thing, extent, solid
from ..terrain import Terrain
from .hills import models_on_a_hill

if TYPE_CHECKING:
    from ..table import Table

Degree = Literal["none", "soft", "hard"]


class Stature(NamedTuple):
    height: int  # This is one of the edition's own heights, after whatever a hill does to it.
    is_raised: bool = False  # The model is on a hill.


Ends = tuple[Stature, Stature]  # the model that looks, and what it looks for


class Part(NamedTuple):
    """A part is a piece of terrain, or some neighbouring models of a unit that stand equally tall."""

    thing: Thing
    ground: Extent
    stature: Stature = Stature(0)


def stature_of(height: Height, is_raised: bool, edition: int) -> Stature:
    rules = rules_of(edition)
    is_greatest = is_raised and rules.hill_gives_the_greatest_height
    return Stature(rules.own_height(SCALE[-1] if is_greatest else height), is_raised)


def height_of_unit(unit: Unit, edition: int) -> Height:
    """Return the height of a unit as a whole, which is that of most of its models."""
    return unit.commonest_heights[-1 if rules_of(edition).tie_of_heights_is_the_taller else 0]


def statures_of(unit: Unit, table: "Table") -> dict[Model, Stature]:
    return _statures(unit, models_on_a_hill(unit, table), table.edition)


@lru_cache(maxsize=128)
def _statures(unit: Unit, raised: frozenset[Model], edition: int) -> dict[Model, Stature]:
    return {model: stature_of(height, model in raised, edition) for model, height in unit.heights.items()}


def parts_of(thing: Thing, table: "Table") -> tuple[Part, ...]:
    """Divide a thing by how tall it stands, the lowest part first."""
    if isinstance(thing, Terrain):
        return (Part(thing, solid(thing)),)
    return _parts(thing, models_on_a_hill(thing, table), table.edition)


@lru_cache(maxsize=128)  # It is asked of each unit in between, for each model that looks.
def _parts(unit: Unit, raised: frozenset[Model], edition: int) -> tuple[Part, ...]:
    statures = _statures(unit, raised, edition)
    groups = {each: [model for model in statures if statures[model] == each] for each in sorted({*statures.values()})}
    if len(groups) == 1:
        return (Part(unit, solid(unit), *groups),)
    return tuple(Part(unit, ground, each) for each, models in groups.items() for ground in _grounds_under(unit, models))


def _grounds_under(unit: Unit, models: Iterable[Model]) -> list[Extent]:
    """Unite some models' bases into patches. A hole is filled, since no line reaches it but through its patch."""
    united = shapely.simplify(shapely.union_all([shapely.box(*unit.formation.stands[each]) for each in models]), 0)
    patches = (shapely.Polygon(each.exterior) for each in shapely.get_parts(united))
    return [Extent(unit.own_frame.shape_on_table(each), 0) for each in patches]


def parts_that(counts: Callable[[Part], bool], thing: Thing, table: "Table") -> tuple[Part, ...]:
    """Return the parts of a thing that count. If they all do, they come as one, which is quicker to look past."""
    parts = parts_of(thing, table)
    found = tuple(filter(counts, parts))
    return (Part(thing, solid(thing), parts[0].stature),) if parts[1:] and found == parts else found


def as_a_whole(unit: Unit, table: "Table") -> Part:
    """Return what the edition measures to, at the unit's own height. It is on a hill only if every model is."""
    is_raised = len(models_on_a_hill(unit, table)) == unit.models
    stature = stature_of(height_of_unit(unit, table.edition), is_raised, table.edition)
    return Part(unit, extent(unit, table.edition), stature)


def is_overlooked(part: Part, ends: Ends, edition: int) -> bool:
    """Tell whether a line to or from a hill ignores some models, whatever their height."""
    is_below = isinstance(part.thing, Unit) and not part.stature.is_raised
    return is_below and any(end.is_raised for end in ends) and not rules_of(edition).hill_gives_the_greatest_height


def blocks(part: Part, ends: Ends, edition: int) -> bool:
    """Tell whether a part stops a line of sight that runs through it."""
    rules, taller_end = rules_of(edition), max(ends).height
    if isinstance(part.thing, Terrain):
        return part.thing.effects.is_opaque
    if is_overlooked(part, ends, edition) or are_skirmishers(part.thing, edition):
        return False
    return part.stature.height >= taller_end if rules.equal_height_blocks else part.stature.height > taller_end


def blocking_parts(thing: Thing, ends: Ends, table: "Table") -> tuple[Part, ...]:
    """Return the ground on which a thing stops a line of sight between two ends."""
    edition = table.edition
    if isinstance(thing, Unit) and rules_of(edition).rectangles_block:
        whole = as_a_whole(thing, table)
        if blocks(whole, ends, edition):
            return (whole,)
    return parts_that(lambda part: blocks(part, ends, edition), thing, table)


def cover_from_models(part: Part, ends: Ends, edition: int) -> Degree:
    """Return the cover that some models give, from how tall they, the shooter and the target stand."""
    rules, height, (lower, taller) = rules_of(edition), part.stature.height, sorted(end.height for end in ends)
    if is_overlooked(part, ends, edition):
        return "none"
    if height >= taller and not are_skirmishers(part.thing, edition):
        return "hard"
    if rules.tallest_that_giants_overlook is None:
        return "soft" if height >= lower else "none"
    return "none" if taller == rules.heights[-1] and height <= rules.tallest_that_giants_overlook else "soft"


def are_skirmishers(thing: Thing, edition: int) -> bool:
    return isinstance(thing, Unit) and bool(thing.spread) and rules_of(edition).skirmishers_hide_nobody
