"""figures/README.md: every built-in figure in every language."""

from html import escape
from pathlib import Path

from ninthage_helpers.figures.file import read
from ninthage_helpers.figures.texts import in_language
from ninthage_helpers.files import shipped, write
from ninthage_helpers.i18n import LANGUAGES, speaking

HEAD = """\
# The figures

Our own drawings of the rules of *The 9th Age*; unofficial. `make figures` builds them and this page from the
[figure files](../docs/figure-files.md) beside it. For PDF, PNG, LaTeX or another language, see
[the page for editors](../docs/editors.md).
"""


def page(folder: Path) -> str:
    parts = [HEAD]
    for source in sorted(folder.glob("*.toml"), key=lambda path: (path.stem != "figure-1", path.stem)):
        figure, titles, name = read(source), [], escape(source.stem)
        for lang in LANGUAGES:
            with speaking(lang):
                titles.append(escape(in_language(figure.title) or source.stem))
        size = "49%" if len(figure.panels) == 1 else "100%"
        images = [
            f'<img src="{lang}/{name}.svg" alt="{alt}" width="{size}">'
            for lang, alt in zip(LANGUAGES, titles, strict=True)
        ]
        parts.append(
            f'<h2>{" · ".join(titles)}</h2>\n<p><a href="{name}.toml">{name}.toml</a></p>\n<p>{" ".join(images)}</p>\n'
        )
    return "\n".join(parts)


def build() -> None:
    write(shipped("figures") / "README.md", page(shipped("figures")).encode())
