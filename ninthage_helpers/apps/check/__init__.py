"""`ninthage check`: strict nbval, and beyond it the pictures and the controls that nbval passes unseen."""

from .. import running  # noqa: F401  # It must come before nbformat.
