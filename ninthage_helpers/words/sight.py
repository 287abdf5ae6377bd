"""A line of sight and cover in words: the ruling first, then its reason."""

import shapely

from ..i18n import N_, _, listed
from ..rules.editions import rules_of
from ..rules.extents import Thing, as_polygon, opaque, share_ground
from ..rules.hills import is_on_a_hill, models_on_a_hill
from ..rules.ruling import PairRuling
from ..rules.sight import Sight, blockers_for
from ..rules.units import Height, Unit, level_of
from .claims import Claims

HEIGHT_NAMES = (N_("swarm"), N_("standard"), N_("cavalry"), N_("large"), N_("chariot"), N_("gigantic"))
TERRAIN_NAMES = {  # as they read after “stopped by”
    "impassable": N_("impassable terrain"),
    "hill": N_("a hill"),
    "forest": N_("a forest"),
    "field": N_("a field"),
    "ruins": N_("ruins"),
    "water": N_("water"),
}


def height_name(height: Height) -> str:
    return _(HEIGHT_NAMES[level_of(height)])


def about_sight(sight: Sight) -> str:
    if sight.overlap:
        return _("The unit or the enemy stands on something else, so there is no ruling. Move them apart.")
    if sight.is_misplaced:
        return _("The unit or the enemy is not wholly on the table, so there is no ruling. Move it onto the table.")
    if sight.line is None and not sight.blocked_by:
        return _("The enemy cannot be seen: no part of it is inside the front arc.")
    if sight.line is None:
        return _about_blocking(sight)
    said = [_("The enemy can be seen: one free line is enough.")]
    line, rules = shapely.LineString(sight.line), rules_of(sight.edition)
    units = [each for each in sight.others if isinstance(each, Unit)]
    passed = [each for each in units if share_ground(as_polygon(opaque(each, sight.edition)), line)]
    on_level_ground = blockers_for(sight.table, sight.unit, sight.other, is_raised=False)
    if any(each in on_level_ground for each in passed):
        said.append(about_hills(sight.edition))
    elif passed:
        said.append(
            _("The unit in between is lower than one of the two, so it does not block.")
            if rules.equal_height_blocks
            else _("The unit in between is not taller than both, so it does not block.")
        )
        end = max((each.height for each in sight.units), key=level_of)
        if taller := next((each.height for each in passed if level_of(each.height) > level_of(end)), None):
            said.append(_about_one_height(end, taller))
    if not sight.sees_a_model:
        said.append(_("Only an empty part of its rectangle is seen, which is not enough to shoot."))
    return " ".join([*said, *about_units_half_on_a_hill(sight)])


def about_seeing_a_friend(sight: Sight) -> str:
    if sight:
        return _("The friend can be seen.")
    things = listed([*dict.fromkeys(map(called, sight.blocked_by))]) if sight.blocked_by else ""
    return _("The friend cannot be seen.") + (" " + _("In the way: {things}.", things=things) if things else "")


def _about_blocking(sight: Sight) -> str:
    things = listed([*dict.fromkeys(map(called, sight.blocked_by))])
    said = [_("The enemy cannot be seen. Every line to it is stopped by {things}.", things=things)]
    units = [each for each in sight.blocked_by if isinstance(each, Unit)]
    if any(is_on_a_hill(each, sight.table) for each in units):
        said.append(_("The unit in the way is on a hill."))
    elif heights := sorted({each.height for each in units}, key=level_of):
        ours, theirs = (height_name(each.height) for each in sight.units)
        named = {"between": listed([*dict.fromkeys(map(height_name, heights))]), "ours": ours, "theirs": theirs}
        said.append(
            _("Heights decide: what is in the way ({between}) is no lower than either end ({ours}, {theirs}).", **named)
            if rules_of(sight.edition).equal_height_blocks
            else _(
                "Heights decide: what is in the way ({between}) is taller than both ends ({ours}, {theirs}).", **named
            )
        )
        end = max((each.height for each in sight.units), key=level_of)
        said += [_about_one_height(heights[0], end)] if level_of(heights[0]) < level_of(end) else []
    if rules_of(sight.edition).rectangles_block and any(map(_has_an_empty_part, sight.blocked_by)):
        said.append(_("In this edition a unit blocks with its whole rectangle, empty parts too."))
    return " ".join([*said, *about_units_half_on_a_hill(sight)])


def _has_an_empty_part(thing: Thing) -> bool:
    return isinstance(thing, Unit) and not thing.base.is_round and thing.footprint_area < thing.width * thing.depth - 1


def _about_one_height(lower: Height, taller: Height) -> str:
    one, other = height_name(lower), height_name(taller)
    return _("In this edition “{one}” and “{other}” are the same height.", one=one, other=other)


def about_hills(edition: int) -> str:
    if rules_of(edition).hill_gives_the_greatest_height:
        return _("A model on a hill counts as of the greatest height.")
    return _("To or from a model on a hill, units that are not on one are ignored.")


def about_units_half_on_a_hill(ruling: PairRuling) -> list[str]:
    """Own up to our reading, if it may matter: a unit between the two has only some of its models on a hill."""
    between = shapely.convex_hull(shapely.union(ruling.unit.rectangle, ruling.other.rectangle))
    units = (each for each in ruling.others if isinstance(each, Unit) and between.intersects(each.rectangle))
    if any(0 < len(models_on_a_hill(each, ruling.table)) < each.models for each in units):
        return [_("A unit in between is partly on a hill. We go by most of its models, but the book goes by each one.")]
    return []


def called(thing: Thing) -> str:
    """Return a thing's name, as it reads after “stopped by”."""
    if thing.name:
        return thing.name
    return _("a unit in between") if isinstance(thing, Unit) else _(TERRAIN_NAMES[thing.kind])


def claims_of_sight(sight: Sight) -> Claims:
    is_seen = sight.visible
    return Claims({"seen": is_seen, "hidden": not is_seen, "empty_corner": is_seen and not sight.sees_a_model})
