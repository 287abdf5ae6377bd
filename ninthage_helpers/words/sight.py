"""A line of sight in words: the ruling first, then its reason."""

import shapely

from ..i18n import N_, _
from ..rules.editions import rules_of
from ..rules.extents import solid
from ..rules.relation import Relation
from ..rules.sight import Sight

HEIGHT_NAMES = {"standard": N_("standard"), "large": N_("large"), "gigantic": N_("gigantic")}


def about_sight(sight: Sight) -> str:
    if sight.overlap:
        return _("The unit or the enemy stands on something else, so there is no ruling. Move them apart.")
    if sight.line is None and not Relation(sight.table, sight.unit, sight.other).in_view:
        return _("The enemy cannot be seen: no part of it is inside the front arc.")
    if sight.line is None:
        return _("The enemy cannot be seen: something stops every line to it.")
    said = [_("The enemy can be seen: one free line is enough.")]
    line = shapely.LineString(sight.line)
    passed = [solid(each) for each in sight.others if each not in sight.blockers]
    if any(shapely.dwithin(line, core, radius) for core, radius in passed):
        said.append(
            _("The unit in between is lower than one of the two, so it does not block.")
            if rules_of(sight.edition).equal_height_blocks
            else _("The unit in between is not taller than both, so it does not block.")
        )
    if not sight.sees_a_model:
        said.append(_("Only an empty part of its rectangle is seen, which is not enough to shoot."))
    return " ".join(said)
