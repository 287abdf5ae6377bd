"""Cover in words: the ruling first, then what gives the cover, and who cannot shoot."""

from collections import Counter
from collections.abc import Iterator

import shapely

from ..i18n import N_, _, listed, ngettext, number
from ..rules.causes import Cause, Reason
from ..rules.cover import Cover, Degree, Shot
from ..rules.editions import rules_of
from ..rules.extents import Thing, is_a_hill
from ..rules.hills import is_on_a_hill
from ..rules.terrain import Terrain
from ..rules.units import Unit
from .claims import Claims
from .names import about_misplacement, all_called, as_percent, called, if_close, paragraph, the_target, the_unit
from .sight import about_hills, about_units_half_on_a_hill, why_unseen

VERDICTS: dict[Degree, str] = {
    "hard": N_("Hard cover: {unit} can shoot at {target}, but at −2 to hit."),
    "soft": N_("Soft cover: {unit} can shoot at {target}, but at −1 to hit."),
    "none": N_("No cover: {unit} can shoot at {target} with no penalty."),
}
COUNTS: dict[Degree, str] = {
    "hard": N_("{models} at −2"),
    "soft": N_("{models} at −1"),
    "none": N_("{models} with no penalty"),
}


def about_cover(cover: Cover) -> str:
    if cover.sight.misplacement:
        return about_misplacement(cover, cover.sight.misplacement)
    return paragraph(cover, _about_shooting(cover, cover.marked) if cover.marked else _about_no_shot(cover))


def _about_no_shot(cover: Cover) -> Iterator[str]:
    yield _("{unit} cannot shoot at {target}.", unit=the_unit(cover), target=the_target(cover))
    if cover.engaged == cover.unit:
        yield _("A unit in contact with an enemy is engaged, and does not shoot.")
    elif cover.engaged:
        yield _("The target is engaged in combat, and cannot be shot at.")
    elif not cover.sight:
        yield from why_unseen(cover.sight)
    elif things := cover.causes[0].things:
        yield _(
            "With {things} in the way, nobody in the first two ranks sees any model of the target.",
            things=all_called(things),
        )
    else:
        yield _("Nobody in the first two ranks has any model of the target in its front arc.")


def _about_shooting(cover: Cover, shot: Shot) -> Iterator[str]:
    names, counts = {"unit": the_unit(cover), "target": the_target(cover)}, Counter(cover.models.values())
    obscured, *rest = cover.causes
    hill_matters = _a_hill_matters(cover)
    if len(counts) == 1:
        yield _(VERDICTS[shot.cover], **names)
        if obscured.things:
            yield _how_much(obscured, shot) + "."
    else:
        models = {degree: ngettext("{n} model", "{n} models", counts[degree]) for degree in COUNTS if counts[degree]}
        groups = listed([_(COUNTS[degree], models=each) for degree, each in models.items()])
        yield _("{unit} can shoot at {target}, but the cover differs by shooter: {groups}.", groups=groups, **names)
        yield _("For the worst placed, {reason}.", reason=_how_much(obscured, shot))
    if shot.cover == "hard" and any(isinstance(each, Unit) for each in obscured.things):
        yield _("A unit gives hard cover unless the shooter or the target is taller.")
    elif shot.cover == "none" and (obscured.things or not hill_matters):
        yield from _about_too_little(cover, shot, obscured)
    for cause in rest:
        if cause.reason is Reason.NOT_HARD:
            yield from _why_not_hard(cause, shot, obscured.things)
        elif cause.reason is Reason.IGNORED and shot.cover == "none" and not hill_matters:
            yield _about_ignoring(cause.things[0], shot)
        elif cause.reason is Reason.NO_MODEL_SEEN:
            yield _about_the_blind(cover, cause)
    if hill_matters:
        yield about_hills(cover.edition)
    yield from about_units_half_on_a_hill(cover)
    yield from if_close(*cover.causes)


def _how_much(cause: Cause, shot: Shot) -> str:
    """Say in a clause how much of the target is obscured, and by what."""
    facts = {"percent": as_percent(cause.number), "things": all_called(cause.things)}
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


def _about_too_little(cover: Cover, shot: Shot, obscured: Cause) -> Iterator[str]:
    if obscured.things:
        needed = {
            "footprint": N_("Cover takes at least half."),
            "side": N_("Cover takes more than half."),
            "three_points": N_("Cover takes two."),
        }
        yield _(needed[rules_of(cover.edition).cover_tests])
    elif not any(cause.reason is Reason.IGNORED for cause in cover.causes):
        is_aside = bool(shot.obstructions.every)
        yield (
            _("A model shoots from its best point, and nothing hides the target from there.")
            if is_aside
            else _("Nothing is in the way.")
        )


def _why_not_hard(cause: Cause, shot: Shot, obscuring: tuple[Thing, ...]) -> Iterator[str]:
    if cause.things:
        facts = {"percent": as_percent(cause.number), "things": all_called(cause.things)}
        yield (
            _("Hard cover could come only from {things}, and that hides just {percent}%.", **facts)
            if shot.tested.length
            else _("Hard cover could come only from {things}, and that blocks just one line.", **facts)
        )
        return
    for thing in obscuring:
        if isinstance(thing, Unit):
            yield _("A unit that is lower than the shooter or the target gives only soft cover.")
        elif is_a_hill(thing):
            yield _("A hill gives only soft cover to a unit that is partly on it.")
        else:
            yield _("Such terrain gives only soft cover.")


def _about_ignoring(thing: Thing, shot: Shot) -> str:
    name = called(thing)
    if not isinstance(thing, Terrain):
        return _("The shot passes over {thing}, too low to give cover.", thing=name)
    if thing.effects.cover == "none":
        return _("Water gives no cover.")
    if thing in shot.obstructions.underfoot:
        return _("A model ignores the terrain that it stands in, here {thing}.", thing=name)
    return _("A field or ruins cover only a unit that is in them, and is not too tall.")


def _about_the_blind(cover: Cover, cause: Cause) -> str:
    facts = {"n": len(cover.shots), "all": len(cover.shooters), "things": all_called(cause.things)}
    if cause.things:
        return _("Only {n} of the {all} can shoot: the rest cannot see the target, with {things} in the way.", **facts)
    return _("Only {n} of the {all} can shoot, since the rest have no model of the target in their front arc.", **facts)


def _a_hill_matters(cover: Cover) -> bool:
    """Tell whether one end of the marked shot is on a hill, and the shot passes a unit."""
    if cover.marked is None or cover.marked_model is None:
        return False
    is_raised = cover.shooters[cover.marked_model].is_raised or is_on_a_hill(cover.other, cover.table)
    return is_raised and bool(cover.marked.in_the_way(each for each in cover.between if isinstance(each, Unit)))


def claims_of_cover(cover: Cover) -> Claims:
    degree, share = (cover.marked.cover, cover.marked.share) if cover.marked else ("hidden", 1)
    answers = {each: each == degree for each in ("none", "soft", "hard", "hidden")} | {f"{share:.0%}": True}
    if cover.marked_model:  # A file may also expect the share from the first point that settles the cover.
        answers[f"{cover.shots[cover.marked_model].share:.0%}"] = True
    return Claims(answers, {"share": f"{number(100 * share, 0)}%"})
