"""The rules' one link to the drawing code."""

from typing import Any


class Shown:
    """A value that shows itself as a picture when it ends a notebook cell."""

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from ..drawing.picture import draw

        value: Any = self
        return draw(value)._repr_mimebundle_()
