"""A language file is keyed by our English text. Where that has changed, the former text still finds the translation."""

from collections.abc import Container

REWORDED = (  # as it was, and as it is
    (
        "The widget {name} cannot be recorded, and is left out.",
        "The widget {name} cannot be recorded. It works only in the notebook.",
    ),
    (
        "With panels, everything drawn goes inside one: [[panel.unit]], [[panel.note]].",
        "With panels, a marker, the turns and a note with “at” go inside one of them.",
    ),
    (
        "An explorer has one unit, or two. Put more in a figure file, and explore that.",
        "An explorer has one unit, or two. Put more on a Table, and explore that.",
    ),
    (
        "Edition {edition} is not covered. Choose 1 or 2.",
        "Edition {edition} is not covered. Choose 1, 2 or 3.",
    ),
    (
        "That is more than 6,000 states to record. Choose fewer controls, or coarser steps.",
        "That is too many states to record. Choose fewer controls, or coarser steps.",
    ),
    (
        "The figure expects “{expected}”, but the answer is now “{answer}”. Change the units, or the words.",
        "The figure expects “{expected}”, but the answer is now “{answer}”. Change the position, or the words.",
    ),
    (
        "A round base has no corner to wheel about. Set its facing before the move.",
        "A round base has no corner to wheel about. Let it pivot.",
    ),
    (
        "The unit starts on or against something else, so it cannot move clear. Set them apart.",
        "The unit starts on top of something else, so it cannot move clear. Set them apart.",
    ),
    (
        "Orange is in view on an open table; terrain and blocked sight are not covered.",
        "The shaded corner lies in the front arc, so in the 2nd edition the enemy is in view.",
    ),
    (
        "The marker is in view, if the table is open: terrain and blocked sight are not covered.",
        "The marker is in view, if nothing is in the way.",
    ),
    (
        "The enemy is in view on an open table (terrain and blocked sight are not covered).",
        "The enemy is in view, if nothing is in the way.",
    ),
    (
        "The troops are on {troops} bases. Where does a character on {base} stand?",
        "The troops are on {troops} bases. Where does a character on a {base} base go?",
    ),
    (
        "There is no language “{name}”. Use en, ru or the path of a .po file.",
        "There is no language “{name}”. Use {known} or the path of a .po file.",
    ),
    (
        "The lessons come in en and ru, not in “{lang}”.",
        "The lessons come in {known}, not in “{lang}”.",
    ),
    (
        "Champion 1 and character 2 (orange) are in a duel: they strike only each other, and nobody else may strike "
        "them. Pale models cannot attack. The rest may strike the enemy's rank and file; bold ones may choose "
        "champion 5 or character 3 instead.",
        "Champion 1 and character 2 are in a duel: they strike only each other, and nobody else may strike them. Pale "
        "models cannot attack. The rest may strike the enemy's rank and file; bold ones may choose champion 5 or "
        "character 3 instead.",
    ),
    (
        "Bold models are in base contact with the enemy; 1 (yellow) is a character. A must stay on the same side of B "
        "and keep at least as many models in contact; none may move farther than its March Rate.",
        "Bold models are in base contact with the enemy, and model 1 is a character. A must stay on the same side of "
        "B and keep at least as many models in contact; none may move farther than its March Rate.",
    ),
    (
        "A has charged B's rear. Bold models are in contact: by touching, or along a red line across a gap, corner to "
        "corner too. A model with a comrade right behind it is not.",
        "A has charged B's rear. Bold models are in contact: by touching, or along a line across a gap, corner to "
        "corner too. A model with a comrade right behind it is not.",
    ),
    (
        "Bold models are in base contact, be it only at a corner or across a gap (the red lines). Plain ones make "
        "supporting attacks; pale ones cannot attack.",
        "Bold models are in base contact, be it only at a corner or across a gap (along the lines drawn). Plain ones "
        "make supporting attacks; pale ones cannot attack.",
    ),
    (
        "The red dot decides. For unit A: B is located in its right flank, C in its front, and D in its left flank.",
        "The dot decides. For unit A: B is located in its right flank, C in its front, and D in its left flank.",
    ),
    (
        "Much of A stands in B's flank arc. What counts is the middle of its front edge (the dot), and that is in the "
        "front arc.",
        "Part of A stands in B's flank arc. What counts is the middle of its front edge (the dot), and that is in the "
        "front arc.",
    ),
    (
        "Orange is in view if nothing is in the way.",
        "The shaded corner lies in the front arc, so in the 2nd edition the enemy is in view.",
    ),
    (
        "This model is in B's front arc, so B's front is checked. Only a quarter of it is obscured: no cover.",
        "This model is in B's front arc, so B's front is checked. Only {cover.share} of it is obscured: no cover.",
    ),
    (
        "This one is in B's flank arc. Three quarters of the flank are obscured: soft cover, −1 to hit.",
        "This one is in B's flank arc. The forest obscures {cover.share} of the flank: soft cover, −1 to hit.",
    ),
)


def former_texts(known: Container[object]) -> dict[str, str]:
    """Those that a language file has, each by the text that took its place."""
    return {new: old for old, new in REWORDED if old in known}
