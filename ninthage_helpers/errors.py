"""The two ways in which input can be wrong. Both carry a message fit to show to a learner."""


class InputError(ValueError):
    """A file, option or argument that cannot be used."""

    def _render_traceback_(self) -> list[str]:
        """What IPython prints in place of a traceback: a learner needs the message, not our call stack."""
        return [f"{type(self).__name__}: {self}"]


class RuleError(InputError):
    """A unit that the rules do not allow. The message names the rule and the way out.

    >>> from ninthage_helpers import Unit
    >>> try:
    ...     Unit(ranks=2, files=3, last_rank=4)
    ... except RuleError as error:
    ...     print(error)
    The last rank cannot be wider than the others. Lower last_rank to 3, or add files.
    """
