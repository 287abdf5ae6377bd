"""How both servers read and save notebooks."""

import glob
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from traitlets import Bool, Unicode

from ...i18n import _, speaking
from .. import lessons
from ..editions import in_edition, is_for_every_edition
from ..lessons import FOLDERS, FREE_TABLE, OURS
from ..navigation import WebPage, top_bar
from .folder import choose_edition, chosen_edition, keep_beside, originals, restore, wording_of


class LessonContents(AsyncLargeFileManager):
    """This reads and saves notebooks with no dead widgets, and adds to each what our pages need to know of it.

    That advice goes in the notebook's metadata, and is never stored.
    """

    lang = Unicode("en", config=True, help="The language of notebooks outside a language's folder.")
    is_the_app = Bool(False, config=True, help="Code is hidden, and nothing is saved.")

    async def get(self, path: str, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(path, *args, **kwargs)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            self._remember_the_edition_of(model["path"])
            if self.is_the_app and is_for_every_edition(model["content"]):
                model["content"] = nbformat.from_dict(in_edition(model["content"], chosen_edition(Path(self.root_dir))))
            if self.is_the_app:
                model["content"]["cells"] = lessons.without_the_code_sections(model["content"])
            lessons.drop_widgets(model["content"])
            model["content"]["metadata"][OURS] = self._advice(model["content"], model["path"])
        return model

    async def save(self, model: Any, path: str = "") -> Any:
        """Save as Jupyter does, or with `restore`, put our lesson back. Any version that is kept is in `kept_as`."""
        if model.get("restore") and path.strip("/") in _original_wordings():
            kept = restore(Path(self.root_dir), path.strip("/"))
            return await self.get(path, content=False) | {"kept_as": kept and kept.name}
        if model.get("type") == "notebook" and model.get("content"):
            return await self._save_keeping_others(model, path.strip("/"))
        return await super().save(model, path)  # type: ignore[no-untyped-call]

    async def _save_keeping_others(self, model: Any, name: str) -> Any:
        """Our page gives in `replaces` the wording that it last saw on disk. What another tab saved since is kept."""
        lessons.drop_widgets(model["content"])
        model["content"].get("metadata", {}).pop(OURS, None)
        wording, kept = lessons.wording(model["content"]), None
        if "replaces" in model and await self.file_exists(name):
            await self.get(name, content=False)  # refuses a hidden file
            known = {model["replaces"], wording, _original_wordings().get(name)}
            kept = keep_beside(Path(self.root_dir, name), unless=known)
        saved = await super().save(model, name)  # type: ignore[no-untyped-call]
        return saved | {"wording": wording, "kept_as": kept and kept.name}

    def check_and_sign(self, nb: Any, path: str = "", **kwargs: Any) -> None:
        """Sign only a notebook that was run here.

        Jupyter signs any without outputs, so a stranger's code would run unasked.
        """
        if _is_trusted(nb):
            super().check_and_sign(nb, path, **kwargs)  # type: ignore[no-untyped-call]

    def _remember_the_edition_of(self, path: str) -> None:
        top, _slash, name = path.partition("/")
        is_of_one = path in _original_wordings() and name != FREE_TABLE
        if is_of_one and FOLDERS[top][1] != chosen_edition(Path(self.root_dir)):
            choose_edition(Path(self.root_dir), FOLDERS[top][1])

    def _advice(self, notebook: lessons.Notebook, path: str) -> dict[str, Any]:
        file, wording = Path(self.root_dir, path), lessons.wording(notebook)
        lang, edition = FOLDERS.get(path.partition("/")[0], (self.lang, chosen_edition(Path(self.root_dir))))
        with speaking(lang):
            bar = top_bar(WebPage(Path(path), path, lang, ""), [*self._pages(edition)])
        copies = file.parent.glob(f"{glob.escape(file.stem)}-mine-*.ipynb")
        return {
            "runs": _is_trusted(notebook) or lessons.code(notebook) in map(lessons.code, _originals().values()),
            "is_lesson": lessons.is_a_lesson(notebook),
            "wording": wording,
            "original": _original_wordings().get(path),
            "kept": {wording_of(each): each.name for each in copies if each.is_file()},
            "lang": lang,
            "words": _words(lang),
            "top_bar": bar,
        }

    def _pages(self, edition: int) -> Iterator[WebPage]:
        """Yield the pages of one edition: in each language our lessons, and then the learner's own notebooks."""
        for top, lang in ((top, lang) for top, (lang, own) in FOLDERS.items() if own == edition):
            titles, found = lessons.titles(lang), Path(self.root_dir, top).glob("[!.]*.ipynb")
            for path in sorted(found, key=lambda path: (path.name not in titles, path.name)):
                title = titles.get(path.name, path.stem)
                yield WebPage(path, f"{top}/{path.name}", lang, title, lessons.part_of(path.name, lang))


_originals = cache(originals)


@cache
def _original_wordings() -> dict[str, str]:
    return {name: lessons.wording(lesson) for name, lesson in _originals().items()}


def _is_trusted(notebook: lessons.Notebook) -> bool:
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code" and "".join(cell["source"]).strip()]
    return all(cell["metadata"].get("trusted") for cell in code)


def _words(lang: str) -> dict[str, str]:
    with speaking(lang):
        return {
            "loading": _("Opening the page…"),
            "stopped": _("This page has stopped, so its pictures no longer follow the controls."),
            "revive": _("Start it again"),
            "failed": _("A cell of this notebook has an error, so some of its pictures may not move."),
            "changed": _("You have changed this lesson."),
            "restore": _("Get the original back"),
            "restored": _("The original is back. Your version is kept beside it as {name}.", name="{name}"),
            "kept": _("Saved. This file was changed elsewhere too, and that version is kept as {name}.", name="{name}"),
            "overtaken": _("Another tab has saved this file. What you saved here is kept as {name}.", name="{name}"),
            "close": _("Close"),
            "unsaved": _("Not saved: {cause}", cause="{cause}"),
            "no_answer": _("the course does not answer. Start it in the terminal again, and keep this page open."),
            "unreachable": _(
                "The course does not answer. Start it in the terminal as you did before, then press the button again."
            ),
        }
