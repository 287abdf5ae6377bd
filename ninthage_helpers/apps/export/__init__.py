"""`ninthage export`: lessons as pages that play with no Python and no network."""

from .. import running  # noqa: F401  # It must come before nbformat.
