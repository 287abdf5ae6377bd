"""The only imports that run up from the rules: those by which a value shows or explains itself."""

from functools import cached_property
from typing import TYPE_CHECKING

from ..i18n import Language, speaking

if TYPE_CHECKING:
    from ..drawing.picture import Bundle


class Shown:
    """A value that shows itself as a picture when it ends a notebook cell."""

    def _repr_mimebundle_(self, **kwargs: object) -> "Bundle":
        from ..drawing.picture import draw

        return draw(self)._repr_mimebundle_()


class Ruling(Shown):
    """An answer that can give its reason, in the language that it was asked in."""

    lang: Language

    @cached_property
    def why(self) -> str:
        """The ruling and its reason, in a few sentences."""
        from ..words.rulings import about_ruling

        with speaking(self.lang):
            return about_ruling(self)

    def __str__(self) -> str:
        return self.why
