"""Heights in words: by the troops that have them, and as each edition's own book calls them."""

from collections.abc import Iterable, Iterator

from ..i18n import N_, _, listed
from ..rules import SCALE, Height, Unit, on_the_scale, rules_of
from ..rulings import Cause, PairRuling, Thing, height_of_unit, stature_of

TROOPS = (N_("swarms"), N_("infantry"), N_("cavalry"), N_("trolls"), N_("large cavalry"), N_("chariots"), N_("giants"))
IN_THE_BOOK = {  # The 3rd edition only numbers its heights.
    1: (N_("Small"), N_("Medium"), N_("Large")),
    2: (N_("Standard"), N_("Standard with Tall"), N_("Large"), N_("Large with Tall"), N_("Gigantic")),
}


def troops_of(height: Height) -> str:
    """Name the troops that typically have a height."""
    return _(TROOPS[SCALE.index(on_the_scale(height))])


def book_name(own_height: int, edition: int) -> str:
    return _(IN_THE_BOOK[edition][own_height]) if edition in IN_THE_BOOK else str(own_height)


def height_name(height: Height, edition: int) -> str:
    """Name a height as the edition's book does, and by its troops, as in “Medium (trolls)”."""
    return f"{book_name(rules_of(edition).own_height(on_the_scale(height)), edition)} ({troops_of(height)})"


def about_heights(ruling: PairRuling, cause: Cause) -> Iterator[str]:
    """Name the heights of the two ends and of the units in between, if there are any."""
    between = sorted({part.stature.height for part in cause.parts if isinstance(part.thing, Unit)})
    if cause.ends is None or not between:
        return
    edition = ruling.edition
    viewer, target = (book_name(end.height, edition) for end in cause.ends)
    names = listed([book_name(each, edition) for each in between])
    said = N_("The viewer's height is {viewer}, the target's {target}, and that of the unit in between {between}.")
    yield _(said, viewer=viewer, target=target, between=names)
    models = [*zip(ruling.units, cause.ends, strict=True), *((part.thing, part.stature) for part in cause.parts)]
    for unit, stature in models:
        if isinstance(unit, Unit) and stature != stature_of(height_of_unit(unit, edition), stature.is_raised, edition):
            yield _("Each model has its own height, and here a character's counts.")
    if any(stature.is_raised for _unit, stature in models) and rules_of(edition).hill_gives_the_greatest_height:
        yield about_hills(edition)
    yield from about_the_word_large([*ruling.units, *cause.things], edition)


def about_the_word_large(things: Iterable[Thing], edition: int) -> list[str]:
    """Say how to get the 1st edition's Large, if a height was typed as "large", which there is Medium."""
    units = [each for each in things if isinstance(each, Unit)]
    typed = [unit.height for unit in units] + [each.height for unit in units for each in unit.characters]
    if edition == 1 and "large" in typed:
        return [_("The height “large” is a troll's, which this book calls Medium. For its Large, give “gigantic”.")]
    return []


def about_hills(edition: int) -> str:
    if rules_of(edition).hill_gives_the_greatest_height:
        return _("A model on a hill counts as Large.")
    return _("When either end is on a hill, models that are not on a hill do not get in the way.")
