"""Values that show themselves in a notebook."""


class Shown:
    """A value of this class shows itself as a picture when it ends a notebook cell."""

    def _repr_mimebundle_(self, **kwargs: object) -> object:
        from ..drawing.picture import draw

        return draw(self)._repr_mimebundle_()
