"""For maintainers: `python -m ninthage_helpers.build` remakes the built files of a checkout."""
