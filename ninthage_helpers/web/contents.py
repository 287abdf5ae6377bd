"""How both servers read and save notebooks."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from traitlets import Unicode

from .. import lessons
from ..i18n import LANGUAGES, _, speaking
from .folder import choose_edition, chosen_edition, keep_beside, restore
from .navigation import WebPage, edition_bar, top_bar

ADVICE = "ninthage"  # the key of the metadata that tells our pages about a notebook. It is never stored.


class LessonContents(AsyncLargeFileManager):
    """This reads and saves notebooks with no dead widgets, and adds to each what our pages need to know of it."""

    lang = Unicode("en", config=True, help="The language of notebooks outside a language's folder.")

    async def get(self, path: str, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(path, *args, **kwargs)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            notebook = model["content"]
            lessons.drop_widgets(notebook)
            notebook["metadata"][ADVICE] = self._advice(notebook, model["path"])
        return model

    async def save(self, model: Any, path: str = "") -> Any:
        """Save as Jupyter does, and answer three requests that only our pages make.

        With `edition`, a page tells of the reader's choice. With `restore`, it asks for our lesson back. With
        `replaces`, it gives the wording that it last saw on disk. If another tab has saved other words since, those
        are kept in a file that the answer names in `kept_as`.
        """
        name, folder = path.strip("/"), Path(self.root_dir)
        if "edition" in model:
            choose_edition(folder, model["edition"])
            return await self.get(path, content=False)
        if model.get("restore") and name in lessons.originals():
            kept = restore(folder, name)
            return await self.get(path, content=False) | {"kept_as": kept and kept.name}
        if model.get("type") != "notebook" or not model.get("content"):
            return await super().save(model, path)  # type: ignore[no-untyped-call]
        lessons.drop_widgets(model["content"])
        model["content"].get("metadata", {}).pop(ADVICE, None)
        wording, kept = lessons.wording(model["content"]), None
        if "replaces" in model and await self.file_exists(name):
            await self.get(name, content=False)  # refuses a hidden file
            kept = keep_beside(folder / name, unless={model["replaces"], wording, _original_wording(name)})
        saved = await super().save(model, path)  # type: ignore[no-untyped-call]
        return saved | {"wording": wording, "kept_as": kept and kept.name}

    def check_and_sign(self, nb: Any, path: str = "", **kwargs: Any) -> None:
        """Sign only a notebook that was run here.

        Jupyter signs any without outputs, so a stranger's code would run unasked.
        """
        if _is_trusted(nb):
            super().check_and_sign(nb, path, **kwargs)  # type: ignore[no-untyped-call]

    def _advice(self, notebook: lessons.Notebook, path: str) -> dict[str, Any]:
        top = path.partition("/")[0]
        lang = top if top in LANGUAGES else self.lang
        with speaking(lang):
            pages = [page for each in LANGUAGES if top == lang or each == lang for page in self._pages(each)]
            bar = top_bar(WebPage(Path(path), path, lang, ""), pages)
            edition = chosen_edition(Path(self.root_dir))
            switch = edition_bar(edition) if lessons.follows_the_reader(notebook) else ""
        runs = _is_trusted(notebook) or lessons.code(notebook) in _our_code()
        is_lesson, wording = path in lessons.originals(), lessons.wording(notebook)
        lesson = {"is_lesson": is_lesson, "is_changed": is_lesson and wording != _original_wording(path)}
        page = {"lang": lang, "words": _words(lang), "top_bar": bar, "edition": edition, "edition_bar": switch}
        return {"runs": runs, "wording": wording, "path": path, **page, **lesson}

    def _pages(self, lang: str) -> Iterator[WebPage]:
        """Yield the pages of one language: our lessons, and then the learner's own notebooks."""
        titles = lessons.titles(lang)
        found = Path(self.root_dir, lang).glob("[!.]*.ipynb")
        for path in sorted(found, key=lambda path: (path.name not in titles, path.name)):
            title = titles.get(path.name, path.stem)
            yield WebPage(path, f"{lang}/{path.name}", lang, title, lessons.part_of(path.name, lang))


def _original_wording(name: str) -> str | None:
    original = lessons.originals().get(name)
    return lessons.wording(lessons.read_notebook(original)) if original else None


def _is_trusted(notebook: lessons.Notebook) -> bool:
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code" and "".join(cell["source"]).strip()]
    return all(cell["metadata"].get("trusted") for cell in code)


@cache
def _our_code() -> set[str]:
    now = {lessons.code(lessons.read_notebook(path)) for path in lessons.originals().values()}
    return now | lessons.released_code()


def _words(lang: str) -> dict[str, str]:
    with speaking(lang):
        return {
            "loading": _("Opening the lesson…"),
            "stopped": _("This lesson has stopped, so its pictures no longer follow the controls."),
            "revive": _("Start it again"),
            "failed": _("A cell of this lesson has an error, so some of its pictures may not move."),
            "changed": _("You have changed this lesson."),
            "restore": _("Get the original back"),
            "restored": _("The original is back. Your version is kept beside it as {name}.", name="{name}"),
            "kept": _("Saved. This file was changed elsewhere too, and that version is kept as {name}.", name="{name}"),
            "unsaved": _("Not saved: {cause}", cause="{cause}"),
            "no_answer": _("the course does not answer. Start it in the terminal again, and keep this page open."),
            "unreachable": _(
                "The course does not answer. Start it in the terminal as you did before, then press the button again."
            ),
        }
