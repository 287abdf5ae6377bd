"""The explorer with all its controls: any position, any question, and its file."""
