"""`ninthage figures`, and its report of what a language lacks."""

import sys
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ...errors import InputError
from ...files import shipped
from ...i18n import LANGUAGES, N_, Gaps, Language, _, about_gaps, language, set_language
from ..seals import OutputFolder, without_its_seal
from .common import complain

if TYPE_CHECKING:
    from ...drawing import Page, Picture

FILES = Argument(metavar="[FILE|DIR|NAME ...]", help="Figure files, or built-in ones by name. By default, all those.")
A4 = 210, 297  # mm


LARGER_THAN_A4 = N_(
    "This page is {width} × {height} mm, which is larger than A4. Print it on larger paper, or as a poster on"
    " several sheets, and do not fit it to the page."
)


def figures(
    sources: Annotated[list[Path] | None, FILES] = None,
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
    from ...drawing import Picture, Style, fonts, tex
    from ...drawing.picture import FORMATS
    from ...figure_files.reading import read
    from ...keywords import some_of

    languages = [language(name) for name in dict.fromkeys(name.strip() for name in lang.split(","))]
    set_language(languages[0].code if languages[0].code in LANGUAGES else "en")
    kinds = some_of(formats.strip(", ") or "?", FORMATS)
    style = Style(
        width=width, true_scale=true_scale, dpi=dpi, font=font, font_size=font_size, grey=grey, captions=captions
    )
    fonts.properties(font, font_size, False)  # one error for an unknown font, not one for each figure
    output, failed = _Output(out.expanduser(), check), False
    sources = [_or_built_in(source) for source in sources or []]
    paths = list({path.resolve(): path for path in _files(sources or [shipped("figures")])}.values())
    untranslated = [Untranslated(each, draft, named=sources) for each in languages]
    for number, path in enumerate(paths, 1):
        try:
            figure = read(path)
        except InputError as error:
            complain(error)
            failed = True
            continue
        for warning in figure.warnings:
            print(warning, file=sys.stderr)
        for each, lacking in zip(languages, untranslated, strict=True):
            try:
                picture = lacking.without_new_captions(path, Picture(figure, style, each))
                page, gaps = picture.draft
                if not lacking.allows(path, gaps):
                    continue
                names = output.take(picture, kinds, each.code, path)
            except Exception as error:  # even a fault of ours must not stop the other figures
                complain(error, about=path)
                failed = True
                continue
            print(f"[{number}/{len(paths)}]", *names, flush=True)
            for advice in (*_advice(page, true_scale), *(tex.advice(page) if "tex" in kinds else ())):
                print(f"{path} ({each.code}): {advice}", file=sys.stderr)
    for lacking in untranslated:
        lacking.report()
    for line in output.report():
        print(line, file=sys.stderr)
    raise Exit(2 if failed or any(lacking.has_failed for lacking in untranslated) else int(output.stale))


def _advice(page: "Page", true_scale: bool) -> Iterator[str]:
    """Say what would disappoint someone who prints a page."""
    from ...drawing.picture import about_cramped

    if page.is_cramped:
        yield about_cramped(page)
    elif page.crowded:
        yield _("Some labels touch a line or each other. Make the figure wider or the labels smaller.")
    width, height = (round(side * 25.4 / 72) for side in (page.width, page.height))
    if true_scale and (min(width, height) > A4[0] or max(width, height) > A4[1]):
        yield _(LARGER_THAN_A4, width=width, height=height)


def _or_built_in(source: Path) -> Path:
    """Take a bare name that is no file or folder here for the built-in figure of that name, if there is one."""
    built_in = shipped("figures") / f"{source.name}.toml"
    return built_in if len(source.parts) == 1 and not source.exists() and built_in.is_file() else source


def _files(sources: list[Path]) -> Iterator[Path]:
    for source in map(Path.expanduser, sources):  # Windows' shells leave ~ as it is
        inside = sorted(path for path in source.glob("[!.]*.[tT][oO][mM][lL]") if path.is_file())
        yield from inside or [source]


class _Output(OutputFolder):
    """This writes pictures to the output folder, never outside it, and never two under one name."""

    def __init__(self, folder: Path, check: bool) -> None:
        super().__init__(folder)
        self.check, self.stale = check, False
        self.owners: dict[str, Path] = {}

    def take(self, picture: "Picture", kinds: tuple[str, ...], lang: str, source: Path) -> list[str]:
        """Write or check all the files of one picture, and return what to print about each."""
        folder = self.folder / lang
        if folder.resolve().parent != self.folder.resolve():
            raise InputError(_("{folder} leads out of the output folder. Remove it, or choose another.", folder=folder))
        files = (picture.files(source.stem, kind, as_draft=True) for kind in kinds)
        made = {folder / name: data for each in files for name, data in each.items()}
        for path in made:
            if owner := self.owners.get(str(path).casefold()):  # Windows and macOS ignore case
                cause = N_("{file} is already made from {source}. Rename one of them.")
                raise InputError(_(cause, file=path, source=owner))
        self.owners |= {str(path).casefold(): source for path in made}
        return [self._put(path, data) for path, data in made.items()]

    def _put(self, path: Path, data: bytes) -> str:
        if not self.check:
            self.write(path.relative_to(self.folder).as_posix(), data)
            return str(path)
        if path.is_file() and without_its_seal(path) == data:
            return "✓"
        self.stale = True
        return _("stale: {file}", file=path) if path.exists() else _("missing: {file}", file=path)


PASSED_OVER = N_("{file} lacks words for these newer figures, passed over: {names}. --draft lists the words.")
UNCAPTIONED = N_("{file} lacks the newer captions of these figures, which are built without them: {names}.")


class Untranslated:
    def __init__(self, lang: Language, draft: bool, named: Collection[Path]) -> None:
        """Start an empty report for one language. `named` are the files and folders on the command line."""
        self.lang, self.draft, self.named = lang, draft, named
        self.plain: dict[str, None] = {}
        self.lines: dict[str, Path] = {}  # each complaint, and the first figure to have it
        self.newer: dict[str, list[str]] = {PASSED_OVER: [], UNCAPTIONED: []}  # the figures of which each is said

    @property
    def has_failed(self) -> bool:
        return bool(self.lines) and not self.draft

    def without_new_captions(self, path: Path, picture: "Picture") -> "Picture":
        """Leave out the captions of one of our figures, and note that, if only they are newer than the language."""
        if self.draft or not self._is_newer(path, picture.draft[1]):
            return picture
        bare = type(picture)(picture.figure, replace(picture.style, captions=False), self.lang)
        if bare.draft[1].labels or bare.draft[1].notes:
            return picture
        self.newer[UNCAPTIONED].append(path.stem)
        return bare

    def allows(self, path: Path, gaps: Gaps) -> bool:
        """Note what the language lacks for one figure, and tell whether that figure is to be built."""
        is_whole = not gaps.labels and not gaps.notes
        if not is_whole and not self.draft and self._is_newer(path, gaps) and path not in self.named:
            self.newer[PASSED_OVER].append(path.stem)
            return False
        self.plain.update(gaps.plain)
        for line in about_gaps(self.lang, gaps).splitlines():
            self.lines.setdefault(line, path)
        return is_whole or self.draft

    def report(self) -> None:
        said = [f"{path}: {line}" for line, path in self.lines.items()]
        if self.has_failed and not self.lang.is_shipped:
            said.append(_("To see the figures as they stand, add --draft."))
        file, texts = self.lang.file, ", ".join(f"“{each}”" for each in self.plain)
        said += [_(lacks, file=file, names=", ".join(names)) for lacks, names in self.newer.items() if names]
        if texts:
            said.append(_("{file} does not translate these, so they stay as written: {texts}.", file=file, texts=texts))
        for line in said:
            print(line, file=sys.stderr)

    def _is_newer(self, path: Path, gaps: Gaps) -> bool:
        """Tell whether a figure is ours, and has words that the language file has no entry for."""
        is_ours = (shipped("figures") / path.name).is_file() and not self.lang.is_shipped
        return is_ours and not {*gaps.labels, *gaps.notes} <= self.lang.entries
