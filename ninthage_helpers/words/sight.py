"""A line of sight in words: the ruling first, then its reason."""

from collections.abc import Iterator

from ..i18n import N_, _
from ..rules import Unit, rules_of
from ..rulings import Cause, Reason, Sight, Thing
from .heights import about_heights, about_hills
from .names import all_called, the_target, the_unit
from .ruling import Claims, about_misplacement, if_close, paragraph

SEEN = {
    Reason.OPEN: N_("{unit} can see {target}, in the front arc and with nothing in the way."),
    Reason.SEEN_PAST: N_("{unit} can see {target} past {things}. One free line is enough."),
    Reason.SEEN_THROUGH: N_("{unit} can see {target} across {things}. Such terrain does not block sight."),
    Reason.SEEN_THROUGH_SKIRMISHERS: N_("{unit} can see {target} through {things}. Skirmishers never block sight."),
    Reason.SEEN_OVER: N_("{unit} can see {target} over {things}."),
    Reason.SEEN_BY_A_HILL: N_("{unit} can see {target} over {things}, thanks to the hill."),
}


def about_sight(sight: Sight) -> str:
    if sight.misplacement:
        return about_misplacement(sight, sight.misplacement)
    if sight:
        return paragraph(sight, _about_seeing(sight, sight.causes[0]))
    verdict = _("{unit} cannot see {target}.", unit=the_unit(sight), target=the_target(sight))
    return paragraph(sight, [verdict, *why_unseen(sight)])


def _about_seeing(sight: Sight, cause: Cause) -> Iterator[str]:
    names = {"unit": the_unit(sight), "target": the_target(sight), "things": all_called(cause.things)}
    if cause.reason is Reason.OPEN and sight.unit.base.is_round:
        yield _("{unit} can see {target}, with nothing in the way. A round base sees all round.", **names)
    else:
        yield _(SEEN[cause.reason], **names)
    if cause.reason is Reason.SEEN_OVER:
        yield _when_a_model_blocks(sight.edition)
        yield from about_heights(sight, cause)
    elif cause.reason is Reason.SEEN_BY_A_HILL:
        yield about_hills(sight.edition)
    if not sight.sees_a_model:
        yield _("Only an empty part of its rectangle is seen, which is not enough to shoot.")
    yield from if_close(cause)


def why_unseen(sight: Sight) -> Iterator[str]:
    """Say why a unit does not see its target, once it has been said that it does not."""
    (cause,), rules = sight.causes, rules_of(sight.edition)
    if cause.reason is Reason.OUT_OF_ARC:
        yield _("No part of the target is inside the front arc.")
        yield from if_close(cause)
        return
    yield _("Every line of sight is blocked by {things}.", things=all_called(cause.things))
    if cause.ends and any(end.is_raised for end in cause.ends):
        yield _("The models in the way are on a hill too.")
    if cause.parts:
        yield _when_a_model_blocks(sight.edition)
        yield from about_heights(sight, cause)
    if rules.rectangles_block and any(map(_has_an_empty_part, cause.things)):
        yield _("In this edition a unit blocks with its whole rectangle, empty parts too.")


def _when_a_model_blocks(edition: int) -> str:
    if rules_of(edition).equal_height_blocks:
        return _("A unit blocks the view unless the viewer or the target is taller.")
    return _("A unit blocks the view only if it is taller than both the viewer and the target.")


def _has_an_empty_part(thing: Thing) -> bool:
    return isinstance(thing, Unit) and not thing.base.is_round and thing.footprint_area < thing.width * thing.depth - 1


def claims_of_sight(sight: Sight) -> Claims:
    return Claims({"seen": bool(sight), "hidden": not sight, "empty_corner": bool(sight) and not sight.sees_a_model})
