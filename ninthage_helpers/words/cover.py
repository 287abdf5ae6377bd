"""Cover in words: who cannot shoot, the cover against the rest, what gives it, and the distance."""

from collections import Counter
from collections.abc import Iterator

import shapely

from ..i18n import N_, _, listed, ngettext, number
from ..rules import Unit, rules_of
from ..rulings import Cause, Cover, Degree, Reason, Shot, Terrain, are_skirmishers, height_of_unit, is_overlooked
from ..rulings.extents import is_a_hill
from .heights import about_heights, about_hills, about_the_word_large, book_name
from .names import all_called, as_percent, called, the_target, the_unit
from .ruling import Claims, about_engagement, about_misplacement, if_close, paragraph
from .sight import why_unseen

VERDICTS: dict[Degree, str] = {
    "hard": N_("Hard cover for {target} against {unit}: −2 to hit."),
    "soft": N_("Soft cover for {target} against {unit}: −1 to hit."),
    "none": N_("No cover for {target} against {unit}."),
}
COUNTS: dict[Degree, str] = {
    "hard": N_("hard (−2) for {models}"),
    "soft": N_("soft (−1) for {models}"),
    "none": N_("none for {models}"),
}
NOT_COUNTED = (Reason.IGNORED, Reason.NOT_INSIDE, Reason.TOO_TALL, Reason.HILL_HIDES_TOO_LITTLE)


def about_cover(cover: Cover) -> str:
    if cover.sight.misplacement:
        return about_misplacement(cover, cover.sight.misplacement)
    return paragraph(cover, _about_shooting(cover, cover.worst) if cover.worst else _about_no_shot(cover))


def _about_no_shot(cover: Cover) -> Iterator[str]:
    yield _("{unit} cannot shoot at {target}.", unit=the_unit(cover), target=the_target(cover))
    if cover.engaged == cover.unit:
        yield _("A unit in contact with an enemy is engaged, and does not shoot.")
        yield from about_engagement(cover.unit, cover.causes[0])
    elif cover.engaged:
        yield _("The target is engaged in combat, and cannot be shot at.")
        yield from about_engagement(cover.other, cover.causes[0])
    elif not cover.sight:
        yield from why_unseen(cover.sight)
    elif things := all_called(cover.causes[0].things):
        yield _("With {things} in the way, nobody in the first two ranks sees any model of the target.", things=things)
    else:
        yield _("Nobody in the first two ranks has any model of the target in its front arc.")


def _about_shooting(cover: Cover, shot: Shot) -> Iterator[str]:
    names, counts = {"unit": the_unit(cover), "target": the_target(cover)}, Counter(cover.models.values())
    obscured, *rest = cover.causes
    yield from (_about_the_blind(cover, cause) for cause in rest if cause.reason is Reason.NO_MODEL_SEEN)
    if len(counts) == 1:
        yield _(VERDICTS[shot.cover], **names)
        if obscured.things:
            yield _how_much(obscured, shot) + "."
    else:
        models = {degree: ngettext("{n} shooter", "{n} shooters", n) for degree, n in counts.items()}
        groups = listed([_(COUNTS[degree], models=models[degree]) for degree in COUNTS if degree in models])
        yield _("The cover for {target} against {unit} is {groups}.", groups=groups, **names)
        yield _("For the worst placed, {reason}.", reason=_how_much(obscured, shot))
    if shot.cover == "none":
        yield from _about_too_little(cover, shot, obscured)
    elif shot.cover == "hard" and any(isinstance(each, Unit) for each in obscured.things):
        yield _("A unit gives hard cover unless the shooter or the target is taller.")
        yield from about_heights(cover, obscured)
    for cause in rest:
        if cause.reason is Reason.NOT_HARD:
            yield from _why_not_hard(cover, cause, shot)
        elif cause.reason in NOT_COUNTED and (shot.cover == "none" or cause.reason is not Reason.IGNORED):
            yield from _about_ignoring(cover, cause)
    if any(isinstance(each, Terrain) and each.effects.covers_only_inside for each in obscured.things):
        yield from about_the_word_large([cover.other], cover.edition)
    yield from if_close(*cover.causes)
    yield _("The distance is {inches}″, and we do not check the weapon's range.", inches=number(cover.distance, 2))


def _how_much(cause: Cause, shot: Shot) -> str:
    """Say in a clause how much of the target is obscured, and by what."""
    facts = _facts(cause)
    if shot.tested.area:
        return _("{percent}% of the target is hidden by {things}", **facts)
    if shot.tested.length:
        return _("{percent}% of the side shot at is hidden by {things}", **facts)
    if shapely.get_num_coordinates(shot.tested) == 1:
        return _("the line to the nearest point of the round base crosses {things}", **facts)
    by_count = (
        N_("only one of the three lines is blocked by {things}"),
        N_("two of the three lines are blocked by {things}"),
        N_("all three lines are blocked by {things}"),
    )
    return _(by_count[round(3 * cause.number) - 1], **facts)


def _facts(cause: Cause) -> dict[str, str]:
    return {"percent": as_percent(cause.number), "things": all_called(cause.things)}


def _about_too_little(cover: Cover, shot: Shot, obscured: Cause) -> Iterator[str]:
    if obscured.things:
        needed = {
            "footprint": N_("For cover, at least half must be hidden."),
            "side": N_("For cover, more than half must be hidden."),
            "three_points": N_("For cover, two must be blocked."),
        }
        yield _(needed[rules_of(cover.edition).cover_tests])
    elif not any(cause.reason in NOT_COUNTED for cause in cover.causes):
        aside = N_("A model shoots from its best point, and nothing hides the target from there.")
        yield _(aside) if shot.obstructions.every else _("Nothing is in the way.")


def _why_not_hard(cover: Cover, cause: Cause, shot: Shot) -> Iterator[str]:
    if cause.things:
        by_share = N_("Hard cover could come only from {things}, and that hides just {percent}%.")
        by_lines = N_("Hard cover could come only from {things}, and that blocks just one line.")
        yield _(by_share if shot.tested.length else by_lines, **_facts(cause))
        return
    obscured = cover.causes[0]
    for thing in obscured.things:
        if are_skirmishers(thing, cover.edition):
            yield _("Skirmishers give only soft cover.")
        elif isinstance(thing, Unit):
            yield _("A unit that is lower than the shooter or the target gives only soft cover.")
            yield from about_heights(cover, obscured)
        elif is_a_hill(thing):
            yield _("A hill gives only soft cover to a unit that is partly on it.")
        else:
            yield _("Such terrain gives only soft cover.")


def _about_ignoring(cover: Cover, cause: Cause) -> Iterator[str]:
    """Say why something that is in the way gives no cover."""
    (thing,), edition = cause.things, cover.edition
    if cause.reason is Reason.TOO_TALL:
        height = book_name(rules_of(edition).own_height(height_of_unit(cover.other, edition)), edition)
        yield _("The target's height is {height}, which is too tall for a field or ruins to cover.", height=height)
    elif cause.reason is Reason.NOT_INSIDE:
        yield _about_being_outside(cover, cause)
    elif cause.reason is Reason.HILL_HIDES_TOO_LITTLE:
        said = N_("A hill counts only if it hides more than half by itself, and this one hides {percent}%.")
        yield _(said, percent=as_percent(cause.number))
    elif cause.ends and is_overlooked(cause.parts[0], cause.ends, edition):
        yield about_hills(edition)
    elif not isinstance(thing, Terrain):
        yield _("The shot passes over {thing}, too low to give cover.", thing=called(thing))
        yield from about_heights(cover, cause)
    elif thing.effects.cover == "none":
        yield _("Water gives no cover.")
    else:
        yield _("A model ignores the terrain that it stands in, here {thing}.", thing=called(thing))


def _about_being_outside(cover: Cover, cause: Cause) -> str:
    tests, percent = rules_of(cover.edition).cover_tests, as_percent(cause.number)
    if tests == "three_points":
        return _("A field or ruins cover only a unit that touches them, and the target does not.")
    if tests == "footprint":
        return _("A field or ruins give cover with half of the footprint inside, and {percent}% is.", percent=percent)
    said = N_("A field or ruins give cover with more than half of the side shot at inside, and {percent}% is.")
    return _(said, percent=percent)


def _about_the_blind(cover: Cover, cause: Cause) -> str:
    facts = {"blind": len(cover.shooters) - len(cover.shots), "all": len(cover.shooters)}
    if cause.things:
        said = N_("{blind} of the {all} cannot shoot, with {things} hiding the target.")
        return _(said, things=all_called(cause.things), **facts)
    return _("{blind} of the {all} cannot shoot, with no model of the target in the front arc.", **facts)


def claims_of_cover(cover: Cover) -> Claims:
    degree, share = (cover.worst.cover, cover.worst.share) if cover.worst else ("hidden", 1)
    answers = {each: each == degree for each in ("none", "soft", "hard", "hidden")} | {f"{share:.0%}": True}
    if cover.worst_model:  # A file may also expect the share from the first point that settles the cover.
        answers[f"{cover.shots[cover.worst_model].share:.0%}"] = True
    return Claims(answers, {"share": f"{number(100 * share, 0)}%"})
