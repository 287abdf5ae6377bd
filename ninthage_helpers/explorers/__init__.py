"""The explorer of a table and its tools, the timeline, and the preview."""
