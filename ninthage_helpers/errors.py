"""The two ways in which input can be wrong. Both carry a message fit to show to a learner."""


class InputError(ValueError):
    """This is raised for a file, an option or an argument that cannot be used."""

    def _render_traceback_(self) -> list[str]:
        """Give IPython one line to print in place of a traceback, since a learner needs the message and not our call
        stack.
        """
        return [f"{type(self).__name__}: {self}"]


class RuleError(InputError):
    """This is raised for a unit or a question that the rules do not allow. The message names the rule and the way out.

    >>> from ninthage_helpers import Unit
    >>> try:
    ...     Unit(ranks=2, files=3, last_rank=4)
    ... except RuleError as error:
    ...     print(error)
    The last rank cannot be wider than the others. Lower last_rank to 3, or add files.
    """
