"""Recording an activity's frames, for a page that plays them with no Python."""
