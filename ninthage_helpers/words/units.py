"""The facts of a unit or a point, in words."""

import math
from collections.abc import Collection, Iterator

import shapely

from ..i18n import N_, _, listed, ngettext
from ..rules import TOLERANCE, Arc, CharacterPlace, Point, Unit, by_arc, rules_of

FIGURE_1_LAYERS = ("rectangle", "diagonals", "centre", "arcs", "angles")

ARC_LABELS = by_arc(N_("Front arc"), N_("Right flank arc"), N_("Rear arc"), N_("Left flank arc"))
BY_COLOUR = {"green": N_("Green"), "purple": N_("Purple"), "blue": N_("Blue")}
IN_ARC = by_arc(
    N_("in the front arc"), N_("in the right flank arc"), N_("in the rear arc"), N_("in the left flank arc")
)


def about_unit(
    unit: Unit, show: Collection[str] = (), edition: int = 1, full_rank: int | None = None, has_reformed: bool = False
) -> str:
    """Say what the layers in `show` draw attention to.

    The formation comes first if the picture is about it: it shows a reform, counts the ranks, or has nothing else to
    tell. A picture with all of Figure 1's lines gets just the block and its centre.
    """
    full_rank = full_rank or unit.full_rank
    if unit.base.is_round:
        show = set(show) - {"rectangle", "diagonals", "long_diagonals"}  # it has none
    said = [*_about_layers(unit, show, edition, full_rank)]
    if is_like_figure_1(show) and not has_reformed and not unit.base.is_round:
        said = [_about_block(unit), *_about_depth(unit, edition, full_rank), _about_centre(unit)]
    elif not said or has_reformed or "ranks" in show or is_like_figure_1(show):
        said[:0] = _about_models(unit, edition, full_rank)
    if unit.facing and not unit.base.is_round:
        said.append(_("It is turned {angle}° clockwise.", angle=unit.facing))
    return (f"{unit.name}: " if unit.name else "") + " ".join(said)


def is_like_figure_1(show: Collection[str]) -> bool:
    return {"centre", "arcs"} <= set(show) <= set(FIGURE_1_LAYERS)


def about_change(unit: Unit, changed: str, character: int | None, edition: int) -> str:
    """Say in two sentences what a change to one thing about a block has done, or nothing if there is no such news."""
    size = {"width": unit.width, "depth": unit.depth}
    ranks, files = ngettext("{n} rank", "{n} ranks", unit.ranks), ngettext("{n} file", "{n} files", unit.files)
    then = _about_centre(unit)
    match changed:
        case "ranks":
            first = _("The troops stand in {ranks}, and the rectangle is {depth} mm deep.", ranks=ranks, **size)
        case "files":
            first = _("The troops stand in {files}, and the rectangle is {width} mm wide.", files=files, **size)
        case "base":
            first = _("With troops on {base} bases, the rectangle is {width} × {depth} mm.", base=unit.base, **size)
        case "last_rank":
            first, then = _about_last_rank(unit), _("That moves neither the rectangle nor the centre.")
        case "character" | "place" if character is not None:
            first = about_character(unit.formation.places[character], unit)
        case "character":
            first = _("Without that character, the rectangle is {width} × {depth} mm.", **size)
        case "facing":
            first = _("It is turned {angle}° clockwise.", angle=unit.facing)
            then = _("The arcs turn with it, and the centre stays where it was.")
        case _:
            return ""
    return " ".join([first, next(_about_depth(unit, edition, unit.full_rank), then)])


def _about_centre(unit: Unit) -> str:
    return _("The centre is {x} mm from the left and {y} mm behind the front.", x=unit.width / 2, y=unit.depth / 2)


def _about_models(unit: Unit, edition: int, full_rank: int) -> Iterator[str]:
    yield about_formation(unit, edition)
    if not unit.base.is_round:
        yield from dict.fromkeys(about_character(place, unit) for place in unit.formation.places)
    yield from _about_depth(unit, edition, full_rank)


def _about_depth(unit: Unit, edition: int, full_rank: int) -> Iterator[str]:
    least = min(full_rank, unit.full_rank)
    if rules_of(edition).deep_unit_needs_a_full_rank and unit.ranks > unit.count_files(edition) and unit.files < least:
        yield _("In this edition a unit may choose more ranks than files only if it is wide enough for a full rank.")


def _about_layers(unit: Unit, show: Collection[str], edition: int, full_rank: int) -> Iterator[str]:
    if unit.base.is_round and {"arcs", "sight"} & set(show):
        yield about_round_base(edition)
    if "mass" in show:
        gap = math.dist(unit.footprint.centroid.coords[0], unit.centre)
        yield _("The centre of mass is {gap} mm from the centre.", gap=gap)
    if "long_diagonals" in show and math.isclose(unit.width, unit.depth):
        yield _("The rectangle is a square, so the diagonals run into the arc lines.")
    elif "long_diagonals" in show:
        yield _("The rectangle is not a square, so the diagonals miss the arc lines.")
    if "ranks" in show and full_rank == 5:
        yield _("Full ranks (5 models or more): {n}.", n=unit.full_ranks(5))
    elif "ranks" in show:
        yield _("Full ranks (of {least} or more): {n}.", least=full_rank, n=unit.full_ranks(full_rank))
    if "footprint" in show:
        yield _("The footprint covers {area} mm².", area=unit.footprint_area)
    if "rectangle" in show and "footprint" in show:
        area = unit.width * unit.depth
        yield _("The rectangle is {width} × {depth} mm, or {area} mm².", width=unit.width, depth=unit.depth, area=area)
        to_bases = not rules_of(edition).measures_to_rectangle
        yield _("Distances are measured to the bases.") if to_bases else _("Distances are measured to the rectangle.")
    elif "rectangle" in show:
        yield _("The rectangle is {width} × {depth} mm.", width=unit.width, depth=unit.depth)
    if "diagonals" in show and not {"centre", "long_diagonals"} & set(show):
        yield _("The diagonals join the rectangle's opposite corners.")
    if "centre" in show:
        yield _about_centre(unit)
        if not unit.formation.footprint.dwithin(shapely.Point(unit.formation.box.middle), TOLERANCE):
            yield _("It lies on empty table.")


def about_formation(unit: Unit, edition: int) -> str:
    if unit.base.is_round:
        return _("A round base of {size} mm is always a unit of one model.", size=unit.width)
    said = [_about_block(unit), *([] if unit.formation.is_full else [_about_last_rank(unit)])]
    if (files := unit.count_files(edition)) > unit.files:
        said.append(_("This edition counts a character beside the block as a file, which makes {n}.", n=files))
    return " ".join(said)


def _about_block(unit: Unit) -> str:
    if unit.models == 1 and not unit.characters:
        return _("One model on a {base} base.", base=unit.base)
    models = ngettext("{n} model", "{n} models", unit.models)
    ranks, files = ngettext("{n} rank", "{n} ranks", unit.ranks), ngettext("{n} file", "{n} files", unit.files)
    said = N_("{models} in {ranks} and {files}, on {base} bases.")
    if any(each.base != unit.base for each in unit.characters):
        said = N_("{models} in {ranks} and {files}, with the troops on {base} bases.")
    return _(said, models=models, ranks=ranks, files=files, base=unit.base)


def _about_last_rank(unit: Unit) -> str:
    return _("The last rank has {n} of {most}.", n=len(unit.formation.rear_files), most=len(unit.formation.rear_room))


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
