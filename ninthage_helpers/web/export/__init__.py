"""`ninthage export`: lessons as pages that play with no Python and no network."""
