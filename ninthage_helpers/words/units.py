"""The facts of a unit or a point, in words."""

import math
from collections.abc import Collection, Iterator

import shapely

from ..i18n import N_, _, listed, ngettext
from ..rules.arcs import Arc
from ..rules.editions import rules_of
from ..rules.formation import CharacterPlace
from ..rules.geometry import TOLERANCE, Point
from ..rules.units import Unit

ARC_LABELS = {
    Arc.FRONT: N_("Front arc"),
    Arc.RIGHT_FLANK: N_("Right flank arc"),
    Arc.REAR: N_("Rear arc"),
    Arc.LEFT_FLANK: N_("Left flank arc"),
}
BY_COLOUR = {"green": N_("Green"), "purple": N_("Purple"), "blue": N_("Blue")}
IN_ARC = {
    Arc.FRONT: N_("in the front arc"),
    Arc.RIGHT_FLANK: N_("in the right flank arc"),
    Arc.REAR: N_("in the rear arc"),
    Arc.LEFT_FLANK: N_("in the left flank arc"),
}


def about_unit(
    unit: Unit, show: Collection[str] = (), edition: int = 1, full_rank: int | None = None, has_reformed: bool = False
) -> str:
    """Say what the layers in `show` draw attention to.

    The formation comes first if the picture is about it: it shows a reform, counts the ranks, has all of Figure 1's
    lines, or has nothing else to tell.
    """
    full_rank = full_rank or unit.full_rank
    if unit.base.is_round:
        show = set(show) - {"rectangle", "diagonals", "long_diagonals"}  # it has none
    said = [*_about_layers(unit, show, edition, full_rank)]
    if not said or has_reformed or "ranks" in show or {"centre", "arcs"} <= set(show):
        said[:0] = _about_models(unit, edition, full_rank)
    if unit.facing and not unit.base.is_round:
        said.append(_("It is turned {angle}° clockwise.", angle=unit.facing))
    return (f"{unit.name}: " if unit.name else "") + " ".join(said)


def _about_models(unit: Unit, edition: int, full_rank: int) -> Iterator[str]:
    yield about_formation(unit, edition)
    if not unit.base.is_round:
        yield from dict.fromkeys(about_character(place, unit) for place in unit.formation.places)
    least = min(full_rank, unit.full_rank)
    if rules_of(edition).deep_unit_needs_a_full_rank and unit.ranks > unit.count_files(edition) and unit.files < least:
        yield _("In this edition a unit may choose more ranks than files only if it is wide enough for a full rank.")


def _about_layers(unit: Unit, show: Collection[str], edition: int, full_rank: int) -> Iterator[str]:
    if unit.base.is_round and {"arcs", "sight"} & set(show):
        yield about_round_base(edition)
    if "mass" in show:
        gap = math.dist(unit.footprint.centroid.coords[0], unit.centre)
        yield _("The centre of mass is {gap} mm from the centre.", gap=gap)
    if "long_diagonals" in show:
        yield (
            _("The rectangle is a square, so the diagonals run into the arc lines.")
            if math.isclose(unit.width, unit.depth)
            else _("The rectangle is not a square, so the diagonals miss the arc lines.")
        )
    if "ranks" in show and full_rank == 5:
        yield _("Full ranks (5 models or more): {n}.", n=unit.full_ranks(5))
    elif "ranks" in show:
        yield _("Full ranks (of {least} or more): {n}.", least=full_rank, n=unit.full_ranks(full_rank))
    if "footprint" in show:
        yield _("The footprint covers {area} mm².", area=unit.footprint_area)
    if "rectangle" in show and "footprint" in show:
        area = unit.width * unit.depth
        yield _("The rectangle is {width} × {depth} mm, or {area} mm².", width=unit.width, depth=unit.depth, area=area)
        to_rectangle = rules_of(edition).measures_to_rectangle
        yield (
            _("Distances are measured to the rectangle.") if to_rectangle else _("Distances are measured to the bases.")
        )
    elif "rectangle" in show:
        yield _("The rectangle is {width} × {depth} mm.", width=unit.width, depth=unit.depth)
    if "diagonals" in show and not {"centre", "long_diagonals"} & set(show):
        yield _("The diagonals join the rectangle's opposite corners.")
    if "centre" in show:
        yield _("The centre is {x} mm from the left and {y} mm behind the front.", x=unit.width / 2, y=unit.depth / 2)
        if not unit.formation.footprint.dwithin(shapely.Point(unit.formation.box.middle), TOLERANCE):
            yield _("It lies on empty table.")


def about_formation(unit: Unit, edition: int) -> str:
    if unit.base.is_round:
        return _("A round base of {size} mm is always a unit of one model.", size=unit.width)
    models = ngettext("{n} model", "{n} models", unit.models)
    ranks = ngettext("{n} rank", "{n} ranks", unit.ranks)
    files = ngettext("{n} file", "{n} files", unit.count_files(edition))
    said = _(
        "{models} in {ranks} and {files}, on {base} bases.", models=models, ranks=ranks, files=files, base=unit.base
    )
    if unit.models == 1 and not unit.characters:
        return _("One model on a {base} base.", base=unit.base)
    if not unit.formation.is_full:
        said += " " + _(
            "The last rank has {n} of {most}.", n=len(unit.formation.rear_files), most=len(unit.formation.rear_room)
        )
    if unit.count_files(edition) > unit.files:
        said += " " + (
            _("The 2nd edition counts a character beside the block as a file.")
            if edition == 2
            else _("This edition counts a character beside the block as a file.")
        )
    return said


def about_one_of_several(unit: Unit, colour: str, edition: int) -> str:
    """Describe a unit that has no name, and tell it from the others by its colour."""
    said = about_formation(unit, edition)
    return f"{_(BY_COLOUR[colour])}: {said[0].lower()}{said[1:]}" if colour in BY_COLOUR else said


def about_character(place: CharacterPlace, unit: Unit) -> str:
    bases = {"base": place.character.base, "troops": unit.base}
    if place.is_beside:
        return _("{base} does not match {troops}, so the character stands beside the unit.", **bases)
    return ngettext(
        "{base} matches {troops}, so the character stands inside the block, in place of {n} model.",
        "{base} matches {troops}, so the character stands inside the block, in place of {n} models.",
        len(place.files) * sum(rank <= unit.ranks for rank in place.ranks),
        **bases,
    )


def about_round_base(edition: int) -> str:
    if rules_of(edition).is_silent_on_ties_and_round_bases:
        return _("The 3rd edition has no round bases. We give one a front arc of 360°, as the 2nd does.")
    if rules_of(edition).round_base_has_front:
        return _("In the 2nd edition a round base has one arc of 360°, which counts as its front.")
    return _("In the 1st edition a round base has no arcs and sees all round.")


def about_marker(unit: Unit, marker: Point, edition: int) -> str:
    found = [_(IN_ARC[arc]) for arc in unit.arcs_at(marker, edition)]
    if unit.base.is_round and math.dist(marker, unit.centre) < unit.width / 2:
        return _("The marker is on the base itself.")
    if unit.base.is_round:
        return f"{about_round_base(edition)} " + _("The marker is in view, if nothing is in the way.")
    if not found:
        return _("The marker is inside the rectangle, so it is in no arc (our reading).")
    if len(found) > 1:
        return _("The marker is on the line, so it is {where}.", where=listed(found))
    return _("The marker is {where}.", where=found[0])


def why_in_arc(arc: Arc) -> str:
    """Say which two lines a point of an arc lies between."""
    corners = {
        Arc.FRONT: _("the two front corners"),
        Arc.RIGHT_FLANK: _("the two corners on the unit's own right"),
        Arc.REAR: _("the two rear corners"),
        Arc.LEFT_FLANK: _("the two corners on the unit's own left"),
    }
    return _("It lies between the lines that leave {corners} at 135°.", corners=corners[arc])
