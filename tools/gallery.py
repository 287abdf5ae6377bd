"""figures/README.md: every built-in figure in every language."""

from html import escape
from pathlib import Path

from ninthage_helpers.figure_files.reading import read
from ninthage_helpers.files import shipped, write
from ninthage_helpers.i18n import LANGUAGES, speaking
from ninthage_helpers.scenes.texts import in_language

HEAD = """\
# The figures

Our own drawings of the rules of *The 9th Age*; unofficial. `make figures` builds them and this page from the
[figure files](../docs/figure-files.md) beside it. For PDF, PNG, LaTeX or another language, see
[the page for editors](../docs/editors.md).

A figure of the book has the book's own name, with `_` between its words, and a figure from the course has `-`. So
`round_base` is the book's and `round-base` is ours. Three of the book's keep an older name: `arcs-edition-2`,
`located-in-an-arc` and `front-rank`.
"""


# The 38 geometric figures of the 2nd edition, by chapter. Ours has the book's name, unless it is given in RENAMED.
BOOK = {
    "Models and units": "arcs located_in_an_arc contact contact_across_gaps round_base",
    "Sight and spacing": "line_of_sight unit_spacing",
    "Setting up a game": "deployment_1_frontline deployment_2_dawnassault deployment_3_counterthrust "
    "deployment_4_encircle deployment_5_refusedflank deployment_6_marchingcolumns",
    "Charge phase": "charge_frontage align maximising_contact multiple_charges_1 multiple_charges_2 combined_charges "
    "blocked_path example_of_charge_phase_one example_of_charge_phase_two",
    "Movement phase": "wheels",
    "Shooting phase": "cover_inside_terrain hard_cover soft_and_hard_cover soft_cover_and_intervening_models",
    "Melee phase": "empty_gaps allocate_attacks splitting_combat simple_pursuit two_units_pursuit pursuit "
    "combat_reforms",
    "Casualties": "removing_rnf_models",
    "Model rules": "front_rank skirmisher area_attack",
}
RENAMED = {"arcs": "arcs-edition-2", "located_in_an_arc": "located-in-an-arc", "front_rank": "front-rank"}


def page(folder: Path) -> str:
    sources = {
        path.stem: path for path in sorted(folder.glob("*.toml"), key=lambda path: (path.stem != "figure-1", path.stem))
    }
    chapters = {
        chapter: [sources.pop(stem) for name in names.split() if (stem := RENAMED.get(name, name)) in sources]
        for chapter, names in BOOK.items()
    }
    drawn = sum(map(len, chapters.values()))
    parts = [HEAD, f"We draw {drawn} of the 2nd edition's 38 geometric figures, grouped here by its chapters.\n"]
    for chapter, paths in {"From the course": list(sources.values()), **chapters}.items():
        if paths:
            parts += [f"## {chapter}\n", *map(_entry, paths)]
    return "\n".join(parts)


def _entry(source: Path) -> str:
    figure, titles, name = read(source), [], escape(source.stem)
    for lang in LANGUAGES:
        with speaking(lang):
            titles.append(escape(in_language(figure.title) or source.stem))
    size = "49%" if len(figure.panels) == 1 else "100%"
    images = [
        f'<img src="{lang}/{name}.svg" alt="{alt}" width="{size}">' for lang, alt in zip(LANGUAGES, titles, strict=True)
    ]
    return f'<h3>{" · ".join(titles)}</h3>\n<p><a href="{name}.toml">{name}.toml</a></p>\n<p>{" ".join(images)}</p>\n'


def build() -> None:
    write(shipped("figures") / "README.md", page(shipped("figures")).encode())
