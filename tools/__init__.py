"""For maintainers: `python -m tools` remakes the built files of a checkout. Not in the wheel."""
