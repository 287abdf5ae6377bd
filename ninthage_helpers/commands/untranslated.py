"""What a language lacks for a run of figures, gathered so that one run lists it all."""

import sys
from collections.abc import Collection
from pathlib import Path

from ..files import shipped
from ..i18n import N_, Gaps, Language, _, about_gaps

# A language file that was complete for version 0.1 has the words of these, and may have none for the later figures.
FIRST_FIGURES = {
    "arcs", "arcs-edition-2", "centre", "empty-corner", "figure-1", "footprint", "front-or-flank", "front-rank",
    "located-in-an-arc", "matching-characters", "mismatching-characters", "ranks-and-files", "round-base", "tie",
    "turns-edition-1", "turns-edition-2",
}  # fmt: skip


class Untranslated:
    def __init__(self, lang: Language, draft: bool, named: Collection[Path]) -> None:
        """`named` are the files and folders on the command line."""
        self.lang, self.draft, self.named = lang, draft, named
        self.plain: dict[str, None] = {}
        self.lines: dict[str, Path] = {}  # each complaint, and the first figure to have it
        self.passed_over: list[str] = []

    @property
    def has_failed(self) -> bool:
        return bool(self.lines) and not self.draft

    def allows(self, path: Path, gaps: Gaps) -> bool:
        """Whether to build a figure that has these gaps."""
        is_whole = not gaps.labels and not gaps.notes
        if not is_whole and not self.draft and self._is_later(path):
            self.passed_over.append(path.stem)
            return False
        self.plain.update(gaps.plain)
        for line in about_gaps(self.lang, gaps).splitlines():
            self.lines.setdefault(line, path)
        return is_whole or self.draft

    def report(self) -> None:
        said = [f"{path}: {line}" for line, path in self.lines.items()]
        if self.has_failed and not self.lang.is_shipped:
            said.append(_("To see the figures as they stand, add --draft."))
        file, names, texts = self.lang.file, ", ".join(self.passed_over), ", ".join(f"“{each}”" for each in self.plain)
        if names:
            lacks = N_("{file} lacks words for these newer figures, passed over: {names}. --draft lists the words.")
            said.append(_(lacks, file=file, names=names))
        if texts:
            said.append(_("{file} does not translate these, so they stay as written: {texts}.", file=file, texts=texts))
        for line in said:
            print(line, file=sys.stderr)

    def _is_later(self, path: Path) -> bool:
        """Whether it is one of our own later figures, and was not asked for by name."""
        is_ours = (shipped("figures") / path.name).is_file()
        return is_ours and path.stem not in FIRST_FIGURES and path not in self.named and not self.lang.is_shipped
