"""A charge: its roll, and the search for a way that has room."""
