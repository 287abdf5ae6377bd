"""Cover in words: who can shoot and at what cover, and then the reason for the marked model."""

from collections import Counter
from collections.abc import Iterator

import shapely

from ..i18n import N_, _, listed, number
from ..rules.cover import Cover, Degree, Shot
from ..rules.extents import Thing
from ..rules.hills import is_on_a_hill
from ..rules.terrain import Terrain
from .claims import Claims
from .relation import as_percent
from .sight import about_hills, about_sight, about_units_half_on_a_hill, called

COUNTS: dict[Degree, str] = {
    "none": N_("With no cover: {n}."),
    "soft": N_("At soft cover (−1 to hit): {n}."),
    "hard": N_("At hard cover (−2 to hit): {n}."),
}


def about_cover(cover: Cover) -> str:
    if cover.sight.is_misplaced:
        return about_sight(cover.sight)
    if cover.engaged == cover.unit:
        return _("No model can shoot.") + " " + _("A unit in contact with an enemy is engaged, and does not shoot.")
    if cover.engaged:
        return _("No model can shoot.") + " " + _("The target is engaged in combat, and cannot be shot at.")
    if cover.marked is None:
        reason = _("Nobody in the first two ranks sees a model.") if cover.sight else about_sight(cover.sight)
        return _("No model can shoot.") + " " + reason
    counts = Counter(cover.models.values())
    said = [_("Models that can shoot: {n} of {all}.", n=counts.total(), all=len(cover.shooters))]
    said += [_(words, n=counts[degree]) for degree, words in COUNTS.items() if counts[degree]]
    said += [_about_shot(cover.marked), *_about_things(cover.marked)]
    if any(each.is_raised for each in cover.shooters.values()) or is_on_a_hill(cover.other, cover.table):
        said.append(about_hills(cover.edition))
    return " ".join([*said, *about_units_half_on_a_hill(cover), _("We do not check the weapon's range.")])


def _about_shot(shot: Shot) -> str:
    percent, points = as_percent(shot.share), shapely.get_num_coordinates(shot.tested)
    if shot.tested.area:
        return _(
            "From the marked point {percent}% of the enemy's footprint is obscured; half is enough.", percent=percent
        )
    if shot.tested.length:
        return _(
            "From the marked point {percent}% of the side shot at is obscured; it takes more than half.",
            percent=percent,
        )
    if points > 1:
        return _("Lines obscured from the marked point: {n} of 3; two are enough.", n=round(3 * shot.share))
    return _("Against a round base one line decides: that to its nearest point.")


def _about_things(shot: Shot) -> Iterator[str]:
    """Say what is in the way of a shot, and why what seems to be in the way does not count."""
    if named := [called(each) for each in shot.things if shot.is_obscured_by(each)]:
        yield _("In the way: {things}.", things=listed([*dict.fromkeys(named)]))
    ignored = [each for each in shot.obstructions.near if each not in shot.obstructions.every and shot.cover != "hard"]
    yield from dict.fromkeys(
        _about_ignoring(each, shot)
        for each in ignored
        if shot.is_obscured_by(each) or each in shot.obstructions.underfoot
    )


def _about_ignoring(thing: Thing, shot: Shot) -> str:
    if not isinstance(thing, Terrain):
        return _("A unit in between is too short to give cover.")
    if thing.effects.cover == "none":
        return _("Water gives no cover.")
    if thing in shot.obstructions.underfoot:
        return _("A model ignores the terrain that it stands in.")
    return _("A field or ruins cover only a unit that is in them, and is not too tall.")


def claims_of_cover(cover: Cover) -> Claims:
    degree, share = (cover.marked.cover, cover.marked.share) if cover.marked else ("hidden", 1)
    answers = {each: each == degree for each in ("none", "soft", "hard", "hidden")} | {f"{share:.0%}": True}
    return Claims(answers, {"share": f"{number(100 * share, 0)}%"})
