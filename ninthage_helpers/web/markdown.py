"""The text cells of the app."""

from nbconvert.filters.markdown_mistune import IPythonRenderer
from voila.exporter import VoilaMarkdownRenderer


class LinkedPictures(VoilaMarkdownRenderer):
    """Leaves a picture as a link, which Voilà then serves.

    Voilà's own renderer tries to inline it without awaiting the server's answer, and the page never arrives.
    """

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return str(IPythonRenderer.image(self, text, url, title))
