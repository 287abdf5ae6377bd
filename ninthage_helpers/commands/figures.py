"""`ninthage figures`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ..errors import InputError
from ..files import shipped, write
from ..i18n import LANGUAGES, _, language, set_language
from .report import complain
from .untranslated import Untranslated

if TYPE_CHECKING:
    from ..drawing.picture import Picture


def figures(
    sources: Annotated[
        list[Path] | None, Argument(metavar="[FILE|DIR ...]", help="Figure files. By default, the built-in set.")
    ] = None,
    lang: Annotated[str, Option(help="en, ru or .po files, with commas between.")] = ",".join(LANGUAGES),
    formats: Annotated[str, Option("--format", help="Any of svg, pdf, png and tex, with commas between.")] = "svg",
    out: Annotated[Path, Option(help="Pictures go to OUT/LANG/NAME.svg and so on.")] = Path("figures"),
    check: Annotated[bool, Option("--check", help="Name stale or missing pictures, and write nothing.")] = False,
    width: Annotated[float | None, Option(metavar="MM", help="The exact width.")] = None,
    true_scale: Annotated[bool, Option("--true-scale", help="1:1, with a ruler to check the print by.")] = False,
    dpi: Annotated[float, Option(metavar="N", help="For PNG.")] = 300,
    font: Annotated[str, Option(metavar="NAME", help="An installed family, or a .ttf file.")] = "DejaVu Sans",
    font_size: Annotated[float, Option(metavar="PT", help="The labels' size.")] = 8,
    grey: Annotated[bool, Option("--grey", help="Greyscale.")] = False,
    captions: Annotated[bool, Option(help="Draw the notes under each picture. A book sets its own.")] = True,
    draft: Annotated[bool, Option("--draft", help="Build with English wherever a translation is missing.")] = False,
) -> None:
    """Build print-quality pictures from figure files."""
    from ..drawing import fonts
    from ..drawing.picture import FORMATS, Picture, about_cramped
    from ..drawing.style import Style
    from ..figures.file import read
    from ..figures.keywords import some_of

    languages = [language(name) for name in dict.fromkeys(name.strip() for name in lang.split(","))]
    set_language(languages[0].code if languages[0].code in LANGUAGES else "en")
    kinds = some_of(formats.strip(", ") or "?", FORMATS)
    style = Style(
        width=width, true_scale=true_scale, dpi=dpi, font=font, font_size=font_size, grey=grey, captions=captions
    )
    fonts.properties(font, font_size, False)  # one error for an unknown font, not one for each figure
    output, failed = _Output(out.expanduser(), check), False
    paths = list({path.resolve(): path for path in _files(sources or [shipped("figures")])}.values())
    untranslated = [Untranslated(each, draft, named=sources or []) for each in languages]
    for number, path in enumerate(paths, 1):
        try:
            figure = read(path)
        except InputError as error:
            complain(error)
            failed = True
            continue
        for doubt in figure.doubts:
            print(doubt, file=sys.stderr)
        for each, lacking in zip(languages, untranslated, strict=True):
            try:
                picture = Picture(figure, style, each)
                page, gaps = picture.draft
                if not lacking.allows(path, gaps):
                    continue
                names = output.take(picture, kinds, each.code, path)
            except Exception as error:  # even a fault of ours must not stop the other figures
                complain(error, about=path)
                failed = True
                continue
            print(f"[{number}/{len(paths)}]", *names, flush=True)
            if page.is_cramped:
                print(f"{path} ({each.code}): {about_cramped(page)}", file=sys.stderr)
            elif page.crowded:
                advice = _("Some labels touch a line or each other. Make the figure wider or the labels smaller.")
                print(f"{path} ({each.code}): {advice}", file=sys.stderr)
    for lacking in untranslated:
        lacking.report()
    raise Exit(2 if failed or any(lacking.has_failed for lacking in untranslated) else int(output.stale))


def _files(sources: list[Path]) -> Iterator[Path]:
    for source in map(Path.expanduser, sources):  # Windows' shells leave ~ as it is
        inside = sorted(path for path in source.glob("[!.]*.[tT][oO][mM][lL]") if path.is_file())
        yield from inside or [source]


class _Output:
    """The output folder: nothing is written outside it, and no name is given to two pictures."""

    def __init__(self, folder: Path, check: bool) -> None:
        self.folder, self.check, self.stale = folder, check, False
        self.owners: dict[str, Path] = {}

    def take(self, picture: "Picture", kinds: tuple[str, ...], lang: str, source: Path) -> list[str]:
        """Write or check all the files of one picture. Returns what to say of each."""
        folder = self.folder / lang
        if folder.resolve().parent != self.folder.resolve():
            raise InputError(_("{folder} leads out of the output folder. Remove it, or choose another.", folder=folder))
        made = {
            folder / name: data
            for kind in kinds
            for name, data in picture.files(source.stem, kind, as_draft=True).items()
        }
        for path in made:
            if owner := self.owners.get(str(path).casefold()):  # Windows and macOS ignore case
                raise InputError(
                    _("{file} is already made from {source}. Rename one of them.", file=path, source=owner)
                )
        self.owners |= {str(path).casefold(): source for path in made}
        return [self._compare(path, data) if self.check else self._write(path, data) for path, data in made.items()]

    def _write(self, path: Path, data: bytes) -> str:
        write(path, data)
        return str(path)

    def _compare(self, path: Path, data: bytes) -> str:
        stored = path.read_bytes() if path.is_file() else None
        if stored is not None and path.suffix in (".svg", ".pdf_tex"):  # Git on Windows may have changed the line ends
            stored = stored.replace(b"\r\n", b"\n")
        if stored == data:
            return "✓"
        self.stale = True
        return _("stale: {file}", file=path) if path.exists() else _("missing: {file}", file=path)
