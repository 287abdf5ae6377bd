"""A line of sight in words: the ruling first, then its reason."""

from collections.abc import Iterator

import shapely

from ..i18n import N_, _
from ..rules.causes import Cause, Reason
from ..rules.editions import rules_of
from ..rules.extents import Thing
from ..rules.hills import is_on_a_hill, models_on_a_hill
from ..rules.ruling import PairRuling
from ..rules.sight import Sight
from ..rules.units import Height, Unit, level_of
from .claims import Claims
from .names import about_misplacement, all_called, called, if_close, paragraph, the_target, the_unit

HEIGHT_NAMES = (N_("swarm"), N_("standard"), N_("cavalry"), N_("large"), N_("chariot"), N_("gigantic"))
SEEN = {
    Reason.SEEN_PAST: N_("{unit} can see {target} past {things}. One free line is enough."),
    Reason.SEEN_THROUGH: N_("{unit} can see {target} across {things}. Such terrain does not block sight."),
    Reason.SEEN_BY_A_HILL: N_("{unit} can see {target} over {things}, thanks to the hill."),
}


def height_name(height: Height) -> str:
    return _(HEIGHT_NAMES[level_of(height)])


def about_sight(sight: Sight) -> str:
    if sight.misplacement:
        return about_misplacement(sight, sight.misplacement)
    if sight:
        return paragraph(sight, _about_seeing(sight, sight.causes[0]))
    verdict = _("{unit} cannot see {target}.", unit=the_unit(sight), target=the_target(sight))
    return paragraph(sight, [verdict, *why_unseen(sight)])


def _about_seeing(sight: Sight, cause: Cause) -> Iterator[str]:
    names = {"unit": the_unit(sight), "target": the_target(sight), "things": all_called(cause.things)}
    if cause.reason is Reason.OPEN:
        yield _("{unit} can see {target}, in the front arc and with nothing in the way.", **names)
    elif cause.reason is Reason.SEEN_OVER:
        yield from _about_seeing_over(sight, cause, names)
    else:
        yield _(SEEN[cause.reason], **names)
    if cause.reason is Reason.SEEN_BY_A_HILL:
        yield about_hills(sight.edition)
    if not sight.sees_a_model:
        yield _("Only an empty part of its rectangle is seen, which is not enough to shoot.")
    yield from about_units_half_on_a_hill(sight)
    yield from if_close(cause)


def _about_seeing_over(sight: Sight, cause: Cause, names: dict[str, str]) -> Iterator[str]:
    end = max(sight.units, key=lambda unit: level_of(unit.height))
    taller = called(end, N_("the viewer") if end is sight.unit else N_("the target"))
    if rules_of(sight.edition).equal_height_blocks:
        yield _(
            "{unit} can see {target} over {things}. A unit must be at least as tall as {taller} to block the view.",
            taller=taller,
            **names,
        )
    else:
        yield _(
            "{unit} can see {target} over {things}. A unit must be taller than {taller} to block the view.",
            taller=taller,
            **names,
        )
    heights = [each.height for each in cause.things if isinstance(each, Unit)]
    yield from (_about_one_height(end.height, each) for each in heights if level_of(each) > level_of(end.height))


def why_unseen(sight: Sight) -> Iterator[str]:
    """Say why a unit does not see its target, once it has been said that it does not."""
    (cause,), rules = sight.causes, rules_of(sight.edition)
    if cause.reason is Reason.OUT_OF_ARC:
        yield _("No part of the target is inside the front arc.")
        yield from if_close(cause)
        return
    yield _("Every line of sight is blocked by {things}.", things=all_called(cause.things))
    units = [each for each in cause.things if isinstance(each, Unit)]
    if any(is_on_a_hill(each, sight.table) for each in units):
        yield _("The unit in the way is on a hill.")
    elif units:
        yield (
            _("A unit blocks the view unless the viewer or the target is taller.")
            if rules.equal_height_blocks
            else _("A unit blocks the view when it is taller than both the viewer and the target.")
        )
        lowest = min((each.height for each in units), key=level_of)
        end = max((each.height for each in sight.units), key=level_of)
        if level_of(lowest) < level_of(end):
            yield _about_one_height(lowest, end)
    if rules.rectangles_block and any(map(_has_an_empty_part, cause.things)):
        yield _("In this edition a unit blocks with its whole rectangle, empty parts too.")
    yield from about_units_half_on_a_hill(sight)


def _has_an_empty_part(thing: Thing) -> bool:
    return isinstance(thing, Unit) and not thing.base.is_round and thing.footprint_area < thing.width * thing.depth - 1


def _about_one_height(lower: Height, taller: Height) -> str:
    one, other = height_name(lower), height_name(taller)
    return _("In this edition “{one}” and “{other}” are the same height.", one=one, other=other)


def about_hills(edition: int) -> str:
    if rules_of(edition).hill_gives_the_greatest_height:
        return _("A model on a hill counts as of the greatest height.")
    return _("When either end is on a hill, units that are not on a hill do not get in the way.")


def about_units_half_on_a_hill(ruling: PairRuling) -> list[str]:
    """Own up to our reading, if it may matter: a unit between the two has only some of its models on a hill."""
    between = shapely.convex_hull(shapely.union(ruling.unit.rectangle, ruling.other.rectangle))
    units = (each for each in ruling.others if isinstance(each, Unit) and between.intersects(each.rectangle))
    if any(0 < len(models_on_a_hill(each, ruling.table)) < each.models for each in units):
        return [
            _("A unit in between is partly on a hill. We go by most of its models, so check each one at the table.")
        ]
    return []


def claims_of_sight(sight: Sight) -> Claims:
    is_seen = sight.visible
    return Claims({"seen": is_seen, "hidden": not is_seen, "empty_corner": is_seen and not sight.sees_a_model})
