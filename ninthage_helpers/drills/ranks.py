"""Questions on how many full ranks a unit has."""

from collections.abc import Iterator
from random import Random

from ..i18n import _, listed
from ..rules.formation import Character
from ..rules.units import Unit
from ..scenes.scene import Piece, Scene
from .question import DrillQuestion, Option, frame_round


def how_many_full(rng: Random, edition: int) -> Iterator[DrillQuestion]:
    """Yield questions whose options are always none of the ranks, all but the last, and all of them."""
    while True:
        least = rng.choice([5, 5, 3])
        unit = _unit(rng, least, rng.choice(["none", "all but the last", "all"]))
        if least == 5:
            text = _("How many full ranks do these spearmen have?")
            why = [_("Spearmen need 5 models to a full rank.")]
        else:
            text = _("How many full ranks do these trolls have?")
            why = [_("Trolls need 3 models to a full rank.")]
        counts = [unit.files] * (unit.ranks - 1) + [unit.last_rank]
        why.append(_("These stand in ranks of {counts}.", counts=listed([*map(str, counts)])))
        if unit.characters:
            why.append(_("A character beside the block does not fill a rank."))
        asked = Scene((Piece(unit),), edition=edition)
        shown = Scene((Piece(unit, ("ranks",)),), edition=edition)
        options = tuple(
            Option(str(n), n == unit.full_ranks(), " ".join(why), shown) for n in (0, unit.ranks - 1, unit.ranks)
        )
        yield DrillQuestion("ranks", text, asked, options, frame_round(asked, 40))


def _unit(rng: Random, least: int, full: str) -> Unit:
    """Make a unit of spearmen or trolls with so many full ranks, and no deeper than any edition allows."""
    files = least - 1 if full == "none" else rng.randint(least, least + 2)
    last_rank = rng.randint(least, files) if full == "all" else rng.randint(1, least - 1)
    base, hero = ("20x20", "25x25") if least == 5 else ("40x40", "25x50")
    characters = [Character(hero, side=rng.choice(["left", "right"]))] if rng.random() < 0.4 else []
    return Unit(rng.randint(2, least - 1), files, last_rank, base, characters, height=1 if least == 5 else 3)
