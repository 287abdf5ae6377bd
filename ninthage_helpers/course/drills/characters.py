"""Does a character stand inside the block or beside it?"""

from collections.abc import Iterator
from random import Random

from ...drawing.shapes import Rect
from ...figures.scene import Piece, Scene
from ...i18n import _
from ...rules.bases import Base
from ...rules.characters import Character
from ...rules.units import Unit
from ...words.units import about_character
from .question import Option, Question

# The characters for each troops' base. Half of the pairs match, and no base of either kind tells which.
PAIRS = {
    "20x20": ("40x40", "40x60", "60x100", "25x50", "50x50", "50x100"),
    "25x25": ("25x25", "25x50", "50x50", "50x75", "50x100", "20x20", "40x40", "40x60", "60x100"),
    "25x50": ("50x50", "50x100", "25x25", "50x75", "60x100"),
    "50x50": ("50x100", "50x75"),
}
BLOCKS = {"20x20": ((3, 4), (5, 6)), "25x25": ((3, 4), (5, 6)), "25x50": ((2,), (4, 5, 6)), "50x50": ((2,), (2, 3))}


def inside_or_beside(rng: Random, edition: int) -> Iterator[Question]:
    pairs = [(troops, hero) for troops, heroes in PAIRS.items() for hero in heroes]
    while True:
        for troops, hero in rng.sample(pairs, len(pairs)):
            ranks, files = map(rng.choice, BLOCKS[troops])
            yield _question(Unit(ranks, files, base=troops), Base.parse(hero), edition)


def _question(alone: Unit, hero: Base, edition: int) -> Question:
    troops, middle = alone.base, alone.centre.x
    joined = Unit(alone.ranks, alone.files, base=troops, characters=[Character(hero)])
    waiting = Unit(base=hero, characters=[Character(hero)], centre=(middle, 20 + hero.depth / 2), name=str(hero))
    place = joined.formation.places[0]
    reason = about_character(place, joined)
    if place.is_beside:
        hint = _("Larger or smaller, a base matches only if it is a whole block of the troops' bases.")
    elif hero != troops:
        hint = _("A base need not equal the troops' to match: a whole block of theirs will do.")
    else:
        hint = ""
    shown = Scene((Piece(joined),), edition=edition)
    options = tuple(
        Option(text, is_right, reason if is_right else f"{reason} {hint}".strip(), shown)
        for text, is_right in ((_("Inside the block"), not place.is_beside), (_("Beside the block"), place.is_beside))
    )
    text = _("The troops are on {troops} bases. Where does a character on a {base} base go?", troops=troops, base=hero)
    asked = Scene((Piece(alone), Piece(waiting, colour="green")), edition=edition)
    return Question("units", text, asked, options, Rect(middle - 140, -110, middle + 140, 130), is_in_its_words=True)
