"""How both servers read and save notebooks."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from traitlets import Unicode

from .. import lessons
from ..i18n import LANGUAGES, _, speaking
from .navigation import WebPage, top_bar

ADVICE = "ninthage"  # the key of the metadata that tells our pages about a notebook. It is never stored.


class LessonContents(AsyncLargeFileManager):
    """No dead widget is read or saved, and each notebook comes with what our page needs to know of it."""

    lang = Unicode("en", config=True, help="The language of notebooks outside a language's folder.")

    async def get(self, path: str, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(path, *args, **kwargs)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            notebook = model["content"]
            lessons.drop_widgets(notebook)
            notebook["metadata"][ADVICE] = self._advice(notebook, model["path"])
        return model

    async def save(self, model: Any, path: str = "") -> Any:
        if model.get("type") == "notebook" and model.get("content"):
            lessons.drop_widgets(model["content"])
            model["content"].get("metadata", {}).pop(ADVICE, None)
        return await super().save(model, path)  # type: ignore[no-untyped-call]

    def check_and_sign(self, nb: Any, path: str = "", **kwargs: Any) -> None:
        """Jupyter signs any notebook without outputs. Here an autosave would so make a stranger's code run unasked."""
        if _is_trusted(nb):
            super().check_and_sign(nb, path, **kwargs)  # type: ignore[no-untyped-call]

    def _advice(self, notebook: lessons.Notebook, path: str) -> dict[str, Any]:
        top = path.partition("/")[0]
        lang = top if top in LANGUAGES else self.lang
        with speaking(lang):
            pages = [page for each in LANGUAGES if top == lang or each == lang for page in self._pages(each)]
            bar = top_bar(WebPage(Path(path), path, lang, ""), pages)
        runs = _is_trusted(notebook) or lessons.code(notebook) in _our_code()
        return {"runs": runs, "lang": lang, "words": _words(lang), "top_bar": bar}

    def _pages(self, lang: str) -> Iterator[WebPage]:
        """Our lessons, and then the learner's own notebooks."""
        titles = lessons.titles(lang)
        found = Path(self.root_dir, lang).glob("[!.]*.ipynb")
        for path in sorted(found, key=lambda path: (path.name not in titles, path.name)):
            title = titles.get(path.name, path.stem)
            yield WebPage(path, f"{lang}/{path.name}", lang, title, lessons.part_of(path.name, lang))


def _is_trusted(notebook: lessons.Notebook) -> bool:
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code" and "".join(cell["source"]).strip()]
    return all(cell["metadata"].get("trusted") for cell in code)


@cache
def _our_code() -> set[str]:
    now = {lessons.code(lessons.read_notebook(path)) for lang in LANGUAGES for path in lessons.lesson_files(lang)}
    return now | {digests["code"] for digests in lessons.first_release().values()}


def _words(lang: str) -> dict[str, str]:
    with speaking(lang):
        return {
            "loading": _("Opening the lesson…"),
            "stopped": _("This lesson has stopped, so its pictures no longer follow the controls."),
            "revive": _("Start it again"),
            "unreachable": _(
                "The course does not answer. Start it in the terminal as you did before, then press the button again."
            ),
        }
