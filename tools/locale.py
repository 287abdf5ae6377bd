"""The translators' template, gathered from the code, and each language's file brought into line with it."""

import io
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from ninthage_helpers.figure_files.reading import read
from ninthage_helpers.files import PACKAGE, shipped, write
from ninthage_helpers.i18n import LOCALE
from ninthage_helpers.i18n.language_file import former_texts
from ninthage_helpers.scenes.scene import Figure
from ninthage_helpers.scenes.texts import Words
from ninthage_helpers.words.turns import PHASE_LABELS
from ninthage_helpers.words.units import ARC_LABELS

FIGURE_LABEL = "A label on figures: a figure that shows it cannot be built without it."
HEADER = """\
# The words of ninthage-helpers. To add a language, copy template.pot to a file named for it, such as de.po.
# Fill in each msgstr marked as a label on figures; the rest may stay empty. Keep words in {braces} as they are.
#"""


def template(with_notes: bool = True) -> Catalog:
    """Gather every message into the translators' template, with the labels and notes of figures first."""
    labels: set[object] = {*ARC_LABELS.values(), *PHASE_LABELS.values()}
    labels |= {found[2] for found in extract_from_dir(PACKAGE, keywords={"lettering": None})}
    keywords = {"_": None, "N_": None, "lettering": None, "remark": None, "ngettext": (1, 2)}
    found = [(message, file) for file, _line, message, *_rest in extract_from_dir(PACKAGE, keywords=keywords)]
    for tool in extract_from_dir(Path(__file__).parent, keywords=keywords):
        found.append((tool[2], f"tools/{tool[0]}"))
    for source in sorted(shipped("figures").glob("*.toml")) if with_notes else ():
        for text in texts_of(read(source)):
            if not isinstance(text, str):
                found.append((text["en"], f"figures/{source.name}"))
                labels.add(text["en"])
    catalog = _catalog(None)
    for message, file in sorted(found, key=lambda each: each[0] not in labels):
        blank = "" if isinstance(message, str) else ("", "")
        notes = [FIGURE_LABEL] if message in labels else []
        catalog.add(message, blank, [(file.replace("\\", "/"), 0)], auto_comments=notes)
    return catalog


def texts_of(figure: Figure) -> Iterator[Words]:
    """Yield each of a figure's own texts that is drawn."""
    yield from figure.notes
    for panel in figure.panels:
        yield from (note.text for note in panel.notes)
    for scene in figure.scenes:
        yield from (piece.name for piece in scene.pieces)
        yield from (models.text for piece in scene.pieces for models in piece.models)
        yield from (line.text for line in scene.lines)
        yield from (shape.text for shape in scene.shapes)
        yield from (terrain_piece.name for terrain_piece in scene.terrain)


def refreshed(path: Path) -> Catalog:
    with path.open("rb") as file:
        known = read_po(file)
    catalog, formerly = _catalog(path.stem), former_texts({entry.id for entry in known})
    for entry in template(with_notes=False):
        if entry.id:
            old = known.get(entry.id) or known.get(formerly.get(str(entry.id), "?"))
            catalog.add(
                entry.id, old.string if old else entry.string, entry.locations, auto_comments=entry.auto_comments
            )
    return catalog


def as_bytes(catalog: Catalog) -> bytes:
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "50% of" for one, and msgfmt then refuses the file.
    out = io.BytesIO()
    write_po(out, catalog, width=120, include_lineno=False)
    unwanted = (
        b'"POT-Creation',
        b'"PO-Revision',
        b'"Last-Translator',
        b'"Language-Team',
        b'"Report-',
        b'"Generated-By',
    )
    return b"".join(line for line in out.getvalue().splitlines(keepends=True) if not line.startswith(unwanted))


def build() -> None:
    write(LOCALE / "template.pot", as_bytes(template()))
    for path in LOCALE.glob("*.po"):
        write(path, as_bytes(refreshed(path)))


def _catalog(locale: str | None) -> Catalog:
    never = datetime(2000, 1, 1, tzinfo=UTC)
    return Catalog(
        locale, header_comment=HEADER, project="ninthage-helpers", version="1", creation_date=never, fuzzy=False
    )
